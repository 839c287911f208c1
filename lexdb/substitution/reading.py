"""Read a target in its sentence: its lemma, part of speech and inflection."""

import math
from bisect import bisect_left
from functools import partial

from lexdb.storage.codes import BASE_TAG, NOUN, POS, TAGS_OF_POS, VERB, Tag
from lexdb.storage.reader import Analysis
from lexdb.substitution.governing import read_grammar
from lexdb.substitution.names import namedness
from lexdb.text.cues import cues
from lexdb.text.english.cue_weights import WEIGHTS
from lexdb.text.passages import CONTEXT_CHARACTERS
from lexdb.text.sentence import TAG_OF_CLASS, WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_PLAIN = {Tag.JJR: Tag.JJ, Tag.JJS: Tag.JJ, Tag.RBR: Tag.RB, Tag.RBS: Tag.RB}
# The word classes that a token with each `Tag` may have been given.
_CLASSES = [[c for c in WordClass if TAG_OF_CLASS[c] == _PLAIN.get(tag, tag)] for tag in Tag]
# These were set by eye. Other values score the same on CoInCo dev.
_OWN_TAG = 1.5  # the log odds by which the analyser's final tag leads the tagger's best
_OTHER_LEMMA = -3  # those against a lemma that is not the analyser's
_SHARE_POWER = 0.2  # the tagger has already allowed for most of how common a reading is
_LEAST_SHARE = 1e-6


def analyse(
    vocabulary: Vocabulary,
    text: str,
    start: int,
    end: int,
    pos: int | None = None,
    lemma: str | None = None,
) -> Target:
    """A caller who gives the part of speech or the lemma is believed, even of a function word."""
    language = vocabulary.language
    target = _placed(vocabulary, text, start, language.without_possessive(text, start, end))
    if language.conjugates:
        from lexdb.substitution import reading_japanese

        place = partial(_placed, vocabulary, text)
        return reading_japanese.analyse(vocabulary, place, target, pos, lemma)
    form = _form(vocabulary, target)
    options = _options(vocabulary, form, pos, lemma)
    if not options:
        target.pos = pos
        target.refusal = f"{target.written!r} is not in the database" + (
            " with that part of speech." if _options(vocabulary, form, None, lemma) else "."
        )
        return target
    options = language.readings(target, options)
    chosen = _chosen(vocabulary, target, options) if len(options) > 1 else options[0]
    target.lemma, target.pos, target.tag = chosen.lemma, chosen.pos, chosen.tag
    target.word = vocabulary.standard.get(chosen.word, chosen.word)
    if target.index >= 0 and target.sentence.scores is not None:
        read_grammar(vocabulary, target, may_grow=lemma is None)
    if pos is None and lemma is None:
        named = namedness(vocabulary, target, options[0].word) if target.written[0].isupper() else 0
        target.refusal = language.refusal(target, named)
        if target.refusal and vocabulary.is_own_term(options[0].word):
            target.refusal = None
    return target


def _placed(vocabulary: Vocabulary, text: str, start: int, end: int) -> Target:
    passage = vocabulary.language.passages.around(text, start)
    tokens = passage.overlapping(start, end)
    first = bisect_left(passage.starts, start - CONTEXT_CHARACTERS)
    last = bisect_left(passage.starts, end + CONTEXT_CHARACTERS)
    left, right = passage.forms[first : tokens.start], passage.forms[tokens.stop : last]
    whole = bool(tokens)
    if tokens:  # the rest of a token that the target is only a part of is context too
        find = vocabulary.language.token_pattern.findall
        if before := find(text, max(passage.starts[tokens[0]], start - CONTEXT_CHARACTERS), start):
            left += map(vocabulary.form, before)
        if after := find(text, end, min(passage.ends[tokens[-1]], end + CONTEXT_CHARACTERS)):
            right[:0] = map(vocabulary.form, after)
        whole = not (before or after)
    return Target(text, start, end, left[::-1], right, passage, tokens, tokens[0] if whole else -1)


def _form(vocabulary: Vocabulary, target: Target) -> str:
    """The analyser's spelling, which a line end or an accent does not hide, if that is known."""
    written = " ".join(map(vocabulary.form, target.written.split()))
    if target.index >= 0:
        read = " ".join(target.passage.forms[target.tokens.start : target.tokens.stop])
        if read != written and vocabulary.analyses(read):
            return read
    if written.isascii() or vocabulary.id_of(written):
        return written
    return next(filter(vocabulary.analyses, vocabulary.language.other_scripts(written)), written)


def _options(
    vocabulary: Vocabulary, form: str, pos: int | None, lemma: str | None
) -> list[Analysis]:
    options = [a for a in vocabulary.analyses(form) if pos in (None, a.pos)]
    if lemma:
        lemma = " ".join(map(vocabulary.form, lemma.replace("_", " ").split()))
        options = [a for a in options if vocabulary.form(a.lemma) == lemma]
    if options:
        return options
    # The caller knows better than the dictionary, or no dictionary has the word.
    lemma = lemma or form
    known = [a for a in vocabulary.analyses(lemma) if a.lemma == lemma and pos in (None, a.pos)]
    if pos is None:
        pos = known[0].pos if known else NOUN
    word = vocabulary.id_of(lemma)
    tags = [t for t in TAGS_OF_POS[pos] if vocabulary.language.inflect(lemma, t) == form]
    return [Analysis(lemma, word, tag, 1.0) for tag in tags or [BASE_TAG[pos]]] if word else []


def _chosen(vocabulary: Vocabulary, target: Target, options: list[Analysis]) -> Analysis:
    """The reading that is likeliest here, or the commonest if there is no tagger."""
    if target.index < 0 or target.sentence.scores is None:
        odds = [option.share for option in options]
    else:
        odds = _chances(vocabulary, target, options)
    totals: dict[tuple[int, int], float] = {}
    for option, value in zip(options, odds, strict=True):
        totals[option.word, option.pos] = totals.get((option.word, option.pos), 0) + value
    _, chosen = max(
        zip(odds, options, strict=True), key=lambda x: (totals[x[1].word, x[1].pos], x[0])
    )
    target.certainty = totals[chosen.word, chosen.pos] / sum(odds)
    return chosen


def _chances(vocabulary: Vocabulary, target: Target, options: list[Analysis]) -> list[float]:
    """The odds of each reading's part of speech, divided among the readings that have it."""
    odds = [math.exp(_log_odds(target, option)) for option in options]
    totals: dict[int, float] = {}
    for option, value in zip(options, odds, strict=True):
        totals[option.pos] = totals.get(option.pos, 0) + value
    if len(totals) == 1:
        return odds
    scales = {
        pos: math.exp(sum(WEIGHTS.get(name, 0) * value for name, value in found.items()))
        / totals[pos]
        for pos, found in evidence(vocabulary, target, options).items()
    }
    return [value * scales[option.pos] for option, value in zip(options, odds, strict=True)]


def evidence(
    vocabulary: Vocabulary, target: Target, options: list[Analysis]
) -> dict[int, dict[str, float]]:
    """For each part of speech among some readings, the amounts that `WEIGHTS` applies to."""
    found, around = {}, cues(vocabulary, target)
    for pos in dict.fromkeys(option.pos for option in options):
        at, own = target.head(pos), [option for option in options if option.pos == pos]
        scores = _scores(target, at)
        found[pos] = {
            "tagger": max(scores[c] for option in own for c in _CLASSES[option.tag]) - max(scores),
            "analyser": target.passage.pos(at) == pos,
            "share": math.log(max(sum(option.share for option in own), _LEAST_SHARE)),
            **{f"{POS[pos]} {cue}": 1 for cue in around},
        }
    return found


def _scores(target: Target, at: int) -> list[float]:
    """The tagger's log odds for a token. A name counts as a noun."""
    assert target.sentence.scores is not None
    scores: list[float] = target.sentence.scores[at].tolist()
    if scores[own := target.passage.tags[at]] < max(scores):  # a rule of grammar mended its tag
        scores[own] = max(scores) + _OWN_TAG
    scores[WordClass.NN] = max(scores[WordClass.NN], scores[WordClass.PROPN])
    return scores


def _log_odds(target: Target, option: Analysis) -> float:
    """These are only for comparing the readings that have one part of speech."""
    at = target.head(option.pos)
    scores, own = _scores(target, at), target.passage.tags[at]
    best = scores[WordClass.NN if own == WordClass.PROPN else own] = max(scores) + _OWN_TAG
    odds = max(scores[c] for c in _CLASSES[option.tag]) - best
    # Between verbs with one form, as "bath" and "bathe" have, the analyser takes the first listed.
    if target.passage.pos(at) == option.pos != VERB and len(target.tokens) == 1:
        odds += _OTHER_LEMMA * (target.sentence.lemma(at) != option.lemma)
    return odds + _SHARE_POWER * math.log(max(option.share, _LEAST_SHARE))
