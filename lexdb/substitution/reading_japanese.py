"""Read a Japanese target: its whole word, its lemma and the form that it is in."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lexdb.storage.codes import ADJECTIVE, ANY_POS, BASE_TAG, NOUN, VERB
from lexdb.text.japanese.conjugation import ATTRIBUTIVE, Form
from lexdb.text.japanese.whole_words import word_at, word_from
from lexdb.text.passages import Passage
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_MOSTLY = 0.5  # of a word's uses
_UNKNOWN_FORM = "{!r} is in a form that lexdb cannot give to another word."


class _Reading(NamedTuple):
    lemma: str
    pos: int
    stop: int  # the token after its last
    form: Form | None


def analyse(
    vocabulary: Vocabulary,
    place: Callable[[int, int], Target],
    pointed: Target,
    pos: int | None,
    lemma: str | None,
) -> Target:
    """`pointed` is the span that was asked about, and `place` makes a target of another span."""
    passage = pointed.passage
    if not pointed.tokens:
        pointed.refusal = f"{pointed.written!r} is not in the database."
        return pointed
    first, last = word_at(passage, pointed.tokens[0]).start, word_at(passage, pointed.tokens[-1])
    readings = list(_readings(vocabulary, passage, first, last, pos, lemma))
    known = [reading for reading in readings if _is_known(vocabulary, reading)]
    if pos is not None or lemma:  # the caller is believed
        known = known or [r for r in readings if vocabulary.id_of(r.lemma)]
    # A word that has synonyms only under another reading is taken in that one.
    chosen = next((r for r in known if _has_synonyms(vocabulary, r)), known[0] if known else None)
    target = place(passage.starts[first], passage.ends[(chosen or last).stop - 1])
    target.index, target.pos = last.start, pos
    if chosen:
        word = vocabulary.id_of(chosen.lemma)
        target.word = vocabulary.standard.get(word, word)
        target.lemma, target.pos, target.form = chosen.lemma, chosen.pos, chosen.form
        target.tag = BASE_TAG[chosen.pos]
    if pos is None and lemma is None and (first == last.start or not chosen):
        is_own = chosen and vocabulary.is_own_term(target.word)
        target.refusal = None if is_own else vocabulary.language.refusal(target, 0)
    if not (chosen or target.refusal):
        is_listed = any(vocabulary.id_of(reading.lemma) for reading in readings[:1])
        ending = " with that part of speech." if is_listed else "."
        target.refusal = f"{target.written!r} is not in the database{ending}"
    elif chosen and chosen.form is None:
        target.refusal = target.refusal or _UNKNOWN_FORM.format(target.written)
    return target


def _is_known(vocabulary: Vocabulary, reading: _Reading) -> bool:
    found = vocabulary.analyses(reading.lemma)
    if not found:  # as for a word of a user's list, which no dictionary has
        return bool(vocabulary.id_of(reading.lemma))
    return any(analysis.pos == reading.pos for analysis in found)


def _has_synonyms(vocabulary: Vocabulary, reading: _Reading) -> bool:
    word = vocabulary.id_of(reading.lemma)
    return bool(vocabulary.counts.shortlist(vocabulary.standard.get(word, word), reading.pos))


def _readings(
    vocabulary: Vocabulary,
    passage: Passage,
    first: int,
    last: range,
    pos: int | None,
    lemma: str | None,
) -> Iterator[_Reading]:
    """The ways to take some words, likeliest first. A phrase is inflected on its last word."""
    language, sentence, stem = vocabulary.language, passage.sentence, last.start
    before, whole = (
        vocabulary.form("".join(sentence.token(i).written for i in range(first, stop)))
        for stop in (stem, last.stop)
    )
    token = sentence.token(stem)
    spellings = [before + own for own in (sentence.lemma(stem), token.variant) if own]
    for part in [pos] if pos is not None else _parts_of_speech(vocabulary, passage, stem):
        word = word_from(passage, stem, part)
        if part == passage.pos(stem) or word.form is not None:
            own = [language.listed_as(lemma, part), vocabulary.form(lemma)] if lemma else spellings
            yield from (_Reading(each, part, word.tokens.stop, word.form) for each in own)
    # A dictionary may list the very form: すぐに, 早く, つまらない.
    for spelling in (whole, *language.other_scripts(whole)) if not lemma else ():
        parts = [analysis.pos for analysis in vocabulary.analyses(spelling)] or [NOUN]
        for part in parts if pos is None else [pos]:
            form = _form_as_listed(passage, last, part)
            if form is not None:
                yield _Reading(spelling, part, last.stop, form)


def _parts_of_speech(vocabulary: Vocabulary, passage: Passage, stem: int) -> list[int]:
    """Sudachi calls 純白 a noun in 純白の雪, and 自由 one in 自由に, where each is an adjective."""
    own, following = passage.pos(stem), passage.forms[stem + 1 : stem + 2]
    if own == NOUN and following in (["の"], ["に"], ["だ"], ["です"]):
        is_adjective = vocabulary.share_as(passage.sentence.lemma(stem), ADJECTIVE) > _MOSTLY
        return [ADJECTIVE, NOUN] if is_adjective else [NOUN, ADJECTIVE]
    return [NOUN if own == ANY_POS else own]


def _form_as_listed(passage: Passage, tokens: range, pos: int) -> Form | None:
    """The form of a word that is written as its own lemma, if it can be taken in that way."""
    own = passage.pos(tokens.start)
    form = word_from(passage, tokens.start, own).form
    if pos == ADJECTIVE and own != ADJECTIVE:
        following = range(len(passage.tags))[tokens.stop : tokens.stop + 1]
        return (ATTRIBUTIVE,) if any(passage.pos(i) == NOUN for i in following) else None
    if pos in (VERB, ADJECTIVE):
        return form if pos == own and form and len(form) == 1 else None
    if own in (VERB, ADJECTIVE):
        return () if form == ("adverbial" if pos != NOUN else "continuative",) else None
    return ()
