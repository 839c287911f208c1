"""Find the whole of a Japanese word in a passage: its stem with all of its auxiliaries."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple, cast

from lexdb.storage.codes import ADJECTIVE, ADVERB, VERB
from lexdb.text.japanese.conjugation import Form
from lexdb.text.japanese.conjugation_reading import read
from lexdb.text.japanese.sudachi import Morpheme, morphemes
from lexdb.text.passages import Passage, Passages

PARTICLES = ("に", "と")  # those that end an adverb, as in すぐに and ゆっくりと
_EXTENDING = (VERB, ADJECTIVE, ADVERB)  # a word of any other class is one token
_LONGEST = 16  # in tokens


class WholeWord(NamedTuple):
    tokens: range  # the first is its stem
    form: Form | None  # None if it is in a form that cannot be given to another word
    dictionary_form: str = ""  # of a verb or an adjective, as it is spelled here


class _Run(NamedTuple):
    """Tokens of one sentence that no white space divides."""

    tokens: range
    parts: list[Morpheme]
    places: dict[int, int]  # the morpheme that begins at each offset of the text, and at the end
    offsets: list[int]


def _is_joined(passage: Passage, token: int) -> bool:
    """Whether a token is in one run with the one before it."""
    return (
        0 < token < len(passage.starts)
        and passage.ends[token - 1] == passage.starts[token]
        and passage.forms[token - 1] != "。"
    )


def _run(passage: Passage, token: int) -> _Run:
    if found := passage.notes.get(token):
        return cast(_Run, found)
    first, stop = token, token + 1
    while _is_joined(passage, first):
        first -= 1
    while _is_joined(passage, stop):
        stop += 1
    tokens = range(first, stop)
    parts = morphemes("".join(passage.sentence.token(i).written for i in tokens))
    offsets = list(accumulate((len(part.surface) for part in parts), initial=passage.starts[first]))
    run = _Run(tokens, parts, {offset: i for i, offset in enumerate(offsets)}, offsets)
    passage.notes.update(dict.fromkeys(tokens, run))
    return run


def word_from(passage: Passage, stem: int, pos: int) -> WholeWord:
    """The word that begins at a token, taken as some part of speech."""
    if pos not in (VERB, ADJECTIVE):
        has_ending = pos == ADVERB and _is_joined(passage, stem + 1)
        has_ending = has_ending and passage.forms[stem + 1] in PARTICLES
        return WholeWord(range(stem, stem + 1 + has_ending), ())
    if not (found := passage.notes.get((stem, pos))):
        found = passage.notes[stem, pos] = _conjugated(passage, stem, pos == VERB)
    return cast(WholeWord, found)


def _conjugated(passage: Passage, stem: int, is_verb: bool) -> WholeWord:
    run, start, unknown = _run(passage, stem), passage.starts[stem], range(stem, stem + 1)
    first, stop = run.places.get(start), run.places.get(passage.ends[stem])
    if first is None or stop is None or not (reading := read(run.parts, first, stop, is_verb)):
        return WholeWord(unknown, None)
    tokens = passage.overlapping(start, end := run.offsets[reading.stop])
    if passage.ends[tokens[-1]] != end:
        return WholeWord(unknown, None)
    return WholeWord(tokens, reading.form_of_lemma, reading.word.text)


def word_at(passage: Passage, token: int) -> range:
    """The tokens of the word that a token is a part of."""
    for stem in range(max(token - _LONGEST, 0), token + 1):
        pos = passage.pos(stem)
        if pos in _EXTENDING and token in (tokens := word_from(passage, stem, pos).tokens):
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
