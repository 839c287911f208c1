"""Read a target in its sentence: its lemma, part of speech and inflection."""

from bisect import bisect_left
from functools import partial

from lexdb.storage.codes import BASE_TAG, NOUN, TAGS_OF_POS
from lexdb.storage.reader import Analysis
from lexdb.substitution.governing import read_grammar
from lexdb.substitution.likeliest import likeliest
from lexdb.substitution.names import namedness
from lexdb.text.passages import CONTEXT_CHARACTERS
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary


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
    chosen, target.certainty = likeliest(vocabulary, target, options)
    target.lemma, target.pos, target.tag = chosen.lemma, chosen.pos, chosen.tag
    target.word = vocabulary.standard.get(chosen.word, chosen.word)
    if target.index >= 0 and target.sentence.scores is not None:
        target.may_grow = lemma is None
        read_grammar(vocabulary, target)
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
