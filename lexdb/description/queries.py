"""`describe`, and the queries built on it."""

import math
import shlex
from collections.abc import Sequence
from itertools import islice

from lexdb import limits
from lexdb.description import scoring
from lexdb.errors import QueryError
from lexdb.limits import check_choice
from lexdb.records import (
    Comparison,
    Description,
    Descriptor,
    Example,
    Examples,
    Expression,
    Snippet,
)
from lexdb.storage.codes import BASES, SCALE
from lexdb.text.vocabulary import Vocabulary

# All of these were set by eye.
_SHARED_RATIO = 5  # the most by which two words' shares of a shared descriptor differ
_HARVESTED_FACTOR = 2  # in `examples`, a pair that was seen in a frame counts double
_WORDS_PER_DESCRIPTOR = 1500  # the most that `examples` considers
_WELL_KNOWN = 3000  # the number of documents from which a word counts in full
_HARVESTED = 1 << BASES.index("frames") | 1 << BASES.index("web")


def describe(
    vocabulary: Vocabulary,
    word: str,
    n: int,
    method: str = "blend",
    min_frequency: int = 1,
    kind: str | None = None,
    evidence: bool = False,
    offensive: bool = False,
) -> Description:
    check_choice("method", method, scoring.Method)
    if kind is not None:
        check_choice("kind", kind, scoring.Kind)
    for spelling in vocabulary.spellings(word):
        number = vocabulary.id_of(spelling)
        if number and (found := scoring.METHODS[method](vocabulary, number, min_frequency)):
            wanted = (descriptor for descriptor in found if kind in (None, descriptor.kind))
            shown = (d for d in wanted if offensive or not vocabulary.is_offensive(d.descriptor))
            found = list(islice(shown, n))
            for descriptor in found if evidence else ():
                descriptor.evidence = _evidence(vocabulary, spelling, descriptor.descriptor)
            return Description(word, spelling, found, None if found else _no_evidence(word, kind))
    if not vocabulary.language.frames.FRAMES:
        note = (
            f"There is no evidence for {word!r}. lexdb knows no comparative frames in "
            f"{vocabulary.language.code!r}, so load a wordnet or articles that have the word."
        )
        return Description(word, None, [], note)
    return Description(word, None, [], _no_evidence(word, None))


def _no_evidence(word: str, kind: str | None) -> str:
    return (
        f"There is no evidence{f' of the kind {kind}' if kind else ''} for {word!r}. "
        f"Find some with: lexdb harvest {shlex.quote(word)} --db PATH --mediawiki URL, "
        "or: lexdb load corpus FILE --db PATH"
    )


def _evidence(vocabulary: Vocabulary, word: str, descriptor: str) -> list[Expression]:
    pair = vocabulary.id_of(word), vocabulary.id_of(descriptor)
    frames = {frame.name: frame for frame in vocabulary.language.frames.FRAMES}
    found = {
        (frame, source): Expression(
            frames[frame].filled(word, descriptor), frame, name, frequency, []
        )
        for frame, source, name, frequency in vocabulary.all(
            "SELECT frame, source_id, name, frequency "
            "FROM expressions JOIN sources ON id = source_id "
            "WHERE word_id = ? AND descriptor_id = ? ORDER BY frequency DESC",
            *pair,
        )
    }
    for frame, source, *snippet in vocabulary.all(
        "SELECT frame, s.source_id, title, url, before, expression, after "
        "FROM snippets AS s JOIN documents ON id = document_id "
        "WHERE word_id = ? AND descriptor_id = ?",
        *pair,
    ):
        found[frame, source].snippets.append(Snippet(*snippet))
    return list(found.values())


def compare(vocabulary: Vocabulary, word1: str, word2: str, n: int, method: str) -> Comparison:
    """A descriptor is shared if both have it, and neither has five times the other's share."""
    first, second = (describe(vocabulary, word, limits.RESULTS, method) for word in (word1, word2))
    shares = [{d.descriptor: d.share for d in side.descriptors} for side in (first, second)]

    def ratio(descriptor: Descriptor, other: dict[str, float]) -> float:
        return other.get(descriptor.descriptor, 0) / descriptor.share

    shared = [
        d for d in first.descriptors if 1 / _SHARED_RATIO <= ratio(d, shares[1]) <= _SHARED_RATIO
    ]
    shared.sort(key=lambda d: -d.share * shares[1][d.descriptor])
    apart = [
        [
            d
            for d in side.descriptors
            if ratio(d, other) < 1 / _SHARED_RATIO and d.descriptor != name
        ][:n]
        for side, other, name in (
            (first, shares[1], second.lemma),
            (second, shares[0], first.lemma),
        )
    ]
    return Comparison(word1, word2, shared[:n], apart[0], apart[1], first.note or second.note)


def examples(
    vocabulary: Vocabulary, descriptors: Sequence[str], n: int, offensive: bool
) -> Examples:
    """The words that have the most of the descriptors, and have them most strongly.

    A word with little evidence gives each descriptor a large share, so common words count more.
    """
    if not 1 <= len(descriptors) <= limits.DESCRIPTORS:
        raise QueryError(f"Give between 1 and {limits.DESCRIPTORS} descriptors.")
    found: dict[int, dict[str, float]] = {}
    sizes = {}
    for descriptor in dict.fromkeys(descriptors):
        for spelling in vocabulary.spellings(descriptor):
            rows = vocabulary.all(
                f"""SELECT word_id, score * iif(basis & {_HARVESTED}, {_HARVESTED_FACTOR}, 1),
                   (SELECT total(documents) FROM word_counts AS c WHERE c.word_id = r.word_id)
                   FROM ranked_descriptors AS r WHERE descriptor_id = ?
                   ORDER BY score DESC LIMIT {_WORDS_PER_DESCRIPTOR}""",
                vocabulary.id_of(spelling),
            )
            for word, score, documents in rows:
                found.setdefault(word, {}).setdefault(descriptor, score / SCALE)
                sizes[word] = documents
            if rows:
                break

    def strength(word: int) -> float:
        mean = math.prod(found[word].values()) ** (1 / len(found[word]))
        return float(mean * min(sizes[word] + 1, _WELL_KNOWN) ** 0.5 / _WELL_KNOWN**0.5)

    ranked = sorted(found, key=lambda word: (-len(found[word]), -strength(word), word))
    best = islice(
        (w for w in ranked if offensive or not vocabulary.is_offensive(vocabulary.word_of(w))), n
    )
    results = [
        Example(vocabulary.word_of(word), strength(word), list(found[word])) for word in best
    ]
    note = None if results else "No word has these descriptors. Add text with: lexdb load corpus"
    return Examples(list(descriptors), results, note)
