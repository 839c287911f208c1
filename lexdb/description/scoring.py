"""The paper's two ways to rank a word's descriptors. Each gives them best first."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Literal, TypeAlias

from lexdb.records import Descriptor
from lexdb.storage.codes import (
    ADJECTIVE,
    CORPUS_SCALE,
    KINDS,
    VERB,
    WINDOW_SCALE,
    Pair,
)
from lexdb.text.vocabulary import Vocabulary

Method: TypeAlias = Literal["blend", "murasaki", "window"]
Kind: TypeAlias = Literal[
    "broader",
    "attribute",
    "instance",
    "metaphor",
    "part",
    "action",
    "related",
    "subject",
    "object",
    "manner",
    "bearer",
]

_FRAME_COUNTS = f"""
    SELECT i.scale, word, frame, frequency, iwf
    FROM expressions AS e JOIN sources ON sources.id = source_id
    JOIN descriptor_iwf AS i ON i.descriptor_id = e.descriptor_id
        AND i.scale = iif(kind = 'web', source_id, {CORPUS_SCALE})
    JOIN words ON words.id = e.descriptor_id WHERE word_id = ?
"""
_STORED_KINDS = """
    SELECT word, kind FROM ranked_descriptors JOIN words ON words.id = descriptor_id
    WHERE word_id = ? ORDER BY sense DESC
"""


def score(frequency: int, iwf: float) -> float:
    """Equation 1: score(y | X) = F(y | X) * IWF(y)."""
    return frequency * iwf


def murasaki(vocabulary: Vocabulary, word: int, alpha: int) -> list[Descriptor]:
    """The paper's method. The corpora and each search service are scored separately.

    Their counts are on different scales, so it is their shares that are averaged.
    `score` and `frequency` are those of the corpora where they have the pair.
    """
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    frames: dict[str, Counter[str]] = defaultdict(Counter)
    iwfs = {}
    for scale, name, frame, frequency, iwf in vocabulary.all(_FRAME_COUNTS, word):
        counts[scale][name] += frequency
        frames[name][frame] += frequency
        iwfs[scale, name] = iwf
    scales = [
        (scale, scores)
        for scale in sorted(counts)
        if (scores := {y: score(f, iwfs[scale, y]) for y, f in counts[scale].items() if f >= alpha})
    ]
    kinds = {y: KINDS[kind] for y, kind in vocabulary.all(_STORED_KINDS, word)} if scales else {}
    found: dict[str, Descriptor] = {}
    for scale, scores in scales:
        total = sum(scores.values()) * len(scales)
        for name, value in scores.items():
            if name not in found:
                kind = kinds.get(name) or _kind_by_frame(vocabulary, name, frames[name])
                found[name] = Descriptor(name, value, 0, counts[scale][name], kind, [])
            found[name].share += value / total
            if (basis := "frames" if scale == CORPUS_SCALE else "web") not in found[name].basis:
                found[name].basis.append(basis)
    return sorted(found.values(), key=lambda d: (-d.share, d.descriptor))


def _kind_by_frame(vocabulary: Vocabulary, descriptor: str, counts: Mapping[str, int]) -> str:
    slots = {frame.name: frame.descriptor for frame in vocabulary.language.frames.FRAMES}
    slot = slots.get(max(counts, key=counts.__getitem__))
    if slot in ("class", "adjective"):
        return "broader" if slot == "class" else "attribute"
    readings = vocabulary.analyses(descriptor)
    pos = readings[0].pos if readings else vocabulary.language.likely_pos(descriptor)
    return {ADJECTIVE: "attribute", VERB: "action"}.get(pos, "metaphor")


def window(vocabulary: Vocabulary, word: int, alpha: int) -> list[Descriptor]:
    """The paper's baseline: equation 1 on the nearest noun within six words."""
    counts: Counter[int] = Counter()
    for source, _, _ in vocabulary.counts.corpora:
        _, others, amounts = vocabulary.counts.pair_counts(source, Pair.WINDOW, word)
        counts.update(dict(zip(others.tolist(), amounts.tolist(), strict=True)))
    rows = vocabulary.all(
        "SELECT words.id, word, iwf FROM json_each(?) CROSS JOIN words ON words.id = value "
        "CROSS JOIN descriptor_iwf ON scale = ? AND descriptor_id = words.id",
        str([other for other, count in counts.items() if count >= alpha]),
        WINDOW_SCALE,
    )
    total = sum(score(counts[other], iwf) for other, _, iwf in rows)
    found = [
        Descriptor(name, value, value / total, counts[other], "related", ["cooccurrence"])
        for other, name, iwf in rows
        for value in [score(counts[other], iwf)]
    ]
    return sorted(found, key=lambda d: (-d.score, d.descriptor))


METHODS = {"murasaki": murasaki, "window": window}
