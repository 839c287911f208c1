"""`compare`: what one sense of a word shares with one of another, and what sets them apart."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from lexdb import limits
from lexdb.description.describer import Asked, Describer
from lexdb.description.scoring import Kind
from lexdb.records import Comparison, DescribedSense, Descriptor, SharedDescriptor

# These were set by eye.
_LEAST_LIKENESS = 0.02  # is added to every pair's, so that unlike words keep their first senses
_CHANCE_POWER = 0.5  # how much the senses' probabilities count against their likeness


def compare(
    describer: Describer, word1: str, word2: str, n: int, method: str, kind: str | None = None
) -> Comparison:
    """A descriptor is shared if both senses have it. Otherwise it sets one of them apart.

    The senses are chosen by all their descriptors, so a `kind` does not change what is compared.
    """
    if kind is not None:
        limits.check_choice("kind", kind, Kind)
    first, second = (describer.describe(w, Asked(limits.RESULTS, method)) for w in (word1, word2))
    choices: list[Sequence[DescribedSense | None]] = [d.senses or (None,) for d in (first, second)]
    one, other = max(product(*choices), key=lambda pair: _fit(*pair))
    shared = _shared(one, other) if one and other else []
    taken = {found.descriptor for found in shared} | {first.lemma, second.lemma}
    if kind is not None:
        one, other = (sense and _of_kind(sense, kind) for sense in (one, other))
        kept = {found.descriptor for sense in (one, other) if sense for found in sense.descriptors}
        shared = [replace(found, kind=kind) for found in shared if found.descriptor in kept]
    apart = [
        [found for found in sense.descriptors if found.descriptor not in taken][:n] if sense else []
        for sense in (one, other)
    ]
    senses = [s and replace(s, descriptors=s.descriptors[:n]) for s in (one, other)]
    note = first.note or second.note
    return Comparison(word1, word2, shared[:n], apart[0], apart[1], note, senses[0], senses[1])


def _of_kind(sense: DescribedSense, kind: str) -> DescribedSense:
    return replace(sense, descriptors=[found for found in sense.descriptors if found.kind == kind])


def _fit(one: DescribedSense | None, other: DescribedSense | None) -> float:
    """How likely and how alike two senses are. Likeness is the Bhattacharyya coefficient."""
    if one is None or other is None:
        return 0
    likeness = sum(found.share for found in _shared(one, other)) + _LEAST_LIKENESS
    return float(likeness * (one.probability * other.probability) ** _CHANCE_POWER)


def _shared(one: DescribedSense, other: DescribedSense) -> list[SharedDescriptor]:
    theirs = {found.descriptor: found for found in other.descriptors}
    both = [_both(d, theirs[d.descriptor]) for d in one.descriptors if d.descriptor in theirs]
    return sorted(both, key=lambda found: (-found.share, found.descriptor))


def _both(one: Descriptor, other: Descriptor) -> SharedDescriptor:
    return SharedDescriptor(
        one.descriptor,
        math.sqrt(one.score * other.score),
        math.sqrt(one.share * other.share),
        one.frequency + other.frequency,
        max(one, other, key=lambda found: found.share).kind,
        list(dict.fromkeys(one.basis + other.basis)),
        share1=one.share,
        share2=other.share,
    )
