"""The three ways to rank a word's descriptors. Each yields them best first."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Literal, TypeAlias

from lexdb.records import Descriptor
from lexdb.storage.codes import (
    ADJECTIVE,
    BASES,
    CORPUS_SCALE,
    KINDS,
    SCALE,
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

_BASES_OF = [
    [name for bit, name in enumerate(BASES) if mask >> bit & 1] for mask in range(2 ** len(BASES))
]
_FRAME_COUNTS = f"""
    SELECT i.scale, word, frame, frequency, iwf
    FROM expressions AS e JOIN sources ON sources.id = source_id
    JOIN descriptor_iwf AS i ON i.descriptor_id = e.descriptor_id
        AND i.scale = iif(kind = 'web', source_id, {CORPUS_SCALE})
    JOIN words ON words.id = e.descriptor_id WHERE word_id = ?
"""
_RANKED = """
    SELECT word, score, kind, basis, coalesce((
        SELECT sum(frequency) FROM expressions AS e JOIN sources ON sources.id = source_id
        WHERE e.word_id = r.word_id AND e.descriptor_id = r.descriptor_id
        GROUP BY iif(sources.kind = 'web', source_id, 0) ORDER BY min(sources.kind = 'web') LIMIT 1
    ), 0)
    FROM ranked_descriptors AS r JOIN words ON words.id = descriptor_id
    WHERE word_id = ? AND sense = ? ORDER BY rank
"""
_FIRST_LIST = "SELECT topic_id, sense FROM described_senses WHERE word_id = ? AND rank = 1"


def score(frequency: int, iwf: float) -> float:
    """Equation 1: score(y | X) = F(y | X) * IWF(y)."""
    return frequency * iwf


def blend(vocabulary: Vocabulary, word: int, alpha: int) -> list[Descriptor]:
    """The stored ranking. An `alpha` above 1 keeps only pairs seen that often in frames."""
    first = next(iter(vocabulary.all(_FIRST_LIST, word)), (word, 0))
    rows = [row for row in vocabulary.all(_RANKED, *first) if alpha <= 1 or row[4] >= alpha]
    total = sum(row[1] for row in rows)
    return [
        Descriptor(
            name, value / SCALE, value / total, frequency, KINDS[kind], list(_BASES_OF[basis])
        )
        for name, value, kind, basis, frequency in rows
    ]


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
    kinds = {found.descriptor: found.kind for found in blend(vocabulary, word, 1)} if scales else {}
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


METHODS = {"blend": blend, "murasaki": murasaki, "window": window}
