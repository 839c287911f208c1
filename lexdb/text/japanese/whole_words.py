"""Find the whole of a Japanese word in a passage: its stem with all of its auxiliaries."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from lexdb.storage.codes import ADJECTIVE, ADVERB, VERB
from lexdb.text.japanese.conjugation import Form
from lexdb.text.japanese.conjugation_reading import read
from lexdb.text.japanese.sudachi import Morpheme, morphemes
from lexdb.text.passages import Passage, Passages

PARTICLES = ("に", "と")  # those that end an adverb, as in すぐに and ゆっくりと
_CONTEXT = 40  # the most tokens that are read on either side of a word
_LONGEST = 16  # in tokens
_KEPT = 256


class WholeWord(NamedTuple):
    tokens: range  # the first is its stem
    form: Form | None  # None if it is in a form that cannot be given to another word
    dictionary_form: str = ""  # of a verb or an adjective, as it is spelled here


@lru_cache(_KEPT)
def _morphemes(text: str) -> tuple[list[Morpheme], list[int]]:
    """The morphemes of a text, with the offset of each and that of the end."""
    parts = morphemes(text)
    return parts, [0, *accumulate(len(part.surface) for part in parts)]


def _run(passage: Passage, stem: int) -> range:
    """The tokens of the sentence around a stem that no white space divides from it."""

    def joined(i: int) -> bool:
        return passage.ends[i - 1] == passage.starts[i] and passage.forms[i - 1] != "。"

    first, stop = stem, stem + 1
    while first > max(stem - _CONTEXT, 0) and joined(first):
        first -= 1
    while stop < min(stem + _CONTEXT, len(passage.starts)) and joined(stop):
        stop += 1
    return range(first, stop)


@lru_cache(_KEPT)
def word_from(passage: Passage, stem: int, pos: int) -> WholeWord:
    """The word that begins at a token, taken as some part of speech."""
    alone = range(stem, stem + 1)
    if pos == ADVERB and stem + 1 in _run(passage, stem) and passage.forms[stem + 1] in PARTICLES:
        return WholeWord(range(stem, stem + 2), ())
    if pos not in (VERB, ADJECTIVE):
        return WholeWord(alone, ())
    run = _run(passage, stem)
    parts, offsets = _morphemes("".join(passage.sentence.token(i).written for i in run))
    origin = passage.starts[run.start]
    start, end = passage.starts[stem] - origin, passage.ends[stem] - origin
    if start not in offsets or end not in offsets:
        return WholeWord(alone, None)
    first, stop = offsets.index(start), offsets.index(end)
    if not (reading := read(parts, first, stop, pos == VERB)):
        return WholeWord(alone, None)
    tokens = passage.overlapping(origin + start, origin + offsets[reading.stop])
    if passage.ends[tokens[-1]] != origin + offsets[reading.stop]:
        return WholeWord(alone, None)
    return WholeWord(tokens, reading.form_of_lemma, reading.word.text)


def word_at(passage: Passage, token: int) -> range:
    """The tokens of the word that a token is a part of."""
    for stem in range(max(token - _LONGEST, 0), token + 1):
        if token in (tokens := word_from(passage, stem, passage.pos(stem)).tokens):
            return tokens
    return range(token, token + 1)


def is_whole_word(passage: Passage, start: int, end: int) -> bool:
    """Whether a span begins where a word does, and ends with its stem or an auxiliary."""
    tokens = passage.overlapping(start, end)
    if not tokens or passage.starts[word_at(passage, tokens[0]).start] != start:
        return False
    written = passage.sentence.token(tokens[-1]).written
    rest = written[len(written) - (passage.ends[tokens[-1]] - end) :]
    is_verbal_noun = passage.pos(tokens[-1]) == VERB and rest.startswith(("し", "す", "さ", "でき"))
    return not rest or is_verbal_noun


class WholeWords(Passages):
    def content_spans(self, text: str) -> Iterator[tuple[int, int]]:
        done = 0
        for start, _ in super().content_spans(text):
            if start >= done:
                passage = self.around(text, start)
                stem = passage.overlapping(start, start + 1).start
                done = passage.ends[word_from(passage, stem, passage.pos(stem)).tokens[-1]]
                yield start, done
