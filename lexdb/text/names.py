"""The names and terms that a language finds in a text, and what it reads in a definition."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lexdb.support.arrays import Array
from lexdb.text.traits import Token

NOWHERE = np.zeros(0, np.intp)


class Names(NamedTuple):
    """Spans of tokens that do not overlap. The first six fields have a value for each span."""

    spellings: Sequence[str] = ()
    firsts: Array = NOWHERE
    ends: Array = NOWHERE  # the token after its last
    leads: Array = NOWHERE  # the first token that stands for it in an arc, which may be a title
    is_term: Array = NOWHERE > 0
    is_placed: Array = NOWHERE > 0  # whether it follows a word such as "in"
    apposed: tuple[Array, Array] = (NOWHERE, NOWHERE)  # a name's token, and a noun for its class


class Subjects(NamedTuple):
    """The first subject of each sentence that has one, in order."""

    at: Array = NOWHERE  # its last token
    pronouns: Array = NOWHERE  # 0, or a number for each pronoun that can stand for a topic
    is_personal: Array = NOWHERE > 0  # whether it is a pronoun for one person
    is_definite: Array = NOWHERE > 0  # whether it is a bare noun with a word such as "the"


class Clause(NamedTuple):
    """A sentence without what it has in brackets."""

    tokens: Sequence[Token]
    tags: Sequence[int]
    lemmas: Sequence[str]


class Definition(NamedTuple):
    """What a clause says that its subject is."""

    predicate: int  # the token that the subject ends before
    classes: dict[str, int]  # each with its prominence, from 10 down
    refers_back: bool = False  # whether the subject is a pronoun, or is left out


def prominence(place: int) -> int:
    """The weight of a class, given how many the definition named before it. Set by eye."""
    return max(9 - place, 3) if place else 10


def spelled(texts: Sequence[str], documents: Array, starts: Array, ends: Array) -> Iterator[str]:
    """Some spans of characters, with single spaces."""
    for document, start, end in zip(
        documents.tolist(), starts.tolist(), ends.tolist(), strict=True
    ):
        written = texts[document][start:end]
        yield (
            written if written.isprintable() and "  " not in written else " ".join(written.split())
        )


def runs(member: Array, joined: Array) -> tuple[Array, Array]:
    """The first token and the end of each run. `joined` marks those that may go on with one."""
    goes_on = np.append(False, member[:-1] & member[1:] & joined[1:])[: len(member)]
    ends = np.flatnonzero(member & ~np.append(goes_on[1:], False)) + 1
    return np.flatnonzero(member & ~goes_on), ends


def covered(firsts: Array, ends: Array) -> tuple[Array, Array]:
    """Every token of some spans, and the span that it is in."""
    lengths = ends - firsts
    spans = np.arange(len(firsts)).repeat(lengths)
    return np.arange(len(spans)) + (ends - lengths.cumsum())[spans], spans
