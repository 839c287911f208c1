"""Store the synonyms from thesauri, bilingual dictionaries and wordnets in `synonym_links`."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import product

import numpy as np

from lexdb import limits
from lexdb.errors import InputError
from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.readers.synonyms.formats import choose_format
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.storage.codes import ANY_POS, SCALE, Link
from lexdb.support.arrays import Array, ranges
from lexdb.text.vocabulary import Vocabulary

__all__ = ["choose_format", "store_groups", "store_pairs"]

_QUOTED_CHARACTERS = 40  # how much of an overlong term an error shows; set by eye


def _check_group(group: Group) -> None:
    longest = max((*group.words, *group.synonyms), key=len)
    if len(longest) > limits.WORD_CHARACTERS:
        raise InputError(
            f"A term is over the limit of {limits.WORD_CHARACTERS} characters: "
            f"{longest[:_QUOTED_CHARACTERS]!r}. Check --format."
        )
    if (pairs := len(group.words) * len(group.synonyms)) > limits.ROW_PAIRS:
        raise InputError(
            f"The synonyms of {group.words[0]!r} make {pairs:,} pairs, which is over the limit of "
            f"{limits.ROW_PAIRS:,} for one row. Split the row, or map its terms to one: a, b => c"
        )


def store_groups(writer: Writer, source: int, groups: Iterable[Group]) -> int:
    """Store every pair of each group, adding up the weights of repeats. Returns their number."""
    words: list[str] = []
    synonyms: list[str] = []
    shapes: list[tuple[int, int, int, float]] = []
    wrong: list[tuple[str, str]] = []
    pairs = terms_read = 0
    for group in groups:
        if group.words and group.synonyms:
            pairs += len(group.words) * len(group.synonyms)
            terms_read += max(len(group.words), len(group.synonyms))
            _check_group(group)
            if pairs > limits.SYNONYM_PAIRS:
                raise InputError(
                    f"The source is over the limit of {limits.SYNONYM_PAIRS:,} pairs. Split it."
                )
            if group.is_wrong:
                wrong += product(group.words, group.synonyms)
                continue
            words += group.words
            synonyms += group.synonyms
            shapes.append((len(group.words), len(group.synonyms), group.pos, group.weight))
    if pairs > max(limits.FREE_PAIRS, limits.PAIRS_PER_TERM * terms_read):
        raise InputError(
            f"The source's rows are so long that {terms_read:,} terms make {pairs:,} pairs, which "
            f"is over the limit of {limits.PAIRS_PER_TERM} for each term. Split the rows, or map "
            "their terms to one: a, b => c"
        )
    marked = _store_wrong(writer, source, wrong) if wrong else 0
    if not shapes:
        return marked
    word_counts, synonym_counts, pos, weights = (
        np.array(column) for column in zip(*shapes, strict=True)
    )
    # Each word is repeated once for each synonym in its group.
    group_of_word = np.repeat(np.arange(len(shapes)), word_counts)
    repeats = synonym_counts[group_of_word]
    first_synonyms = (np.cumsum(synonym_counts) - synonym_counts)[group_of_word]
    return marked + store_pairs(
        writer,
        source,
        np.repeat(writer.numbers(words), repeats),
        np.repeat(pos[group_of_word], repeats),
        writer.numbers(synonyms)[ranges(first_synonyms, repeats)],
        np.repeat(weights[group_of_word], repeats),
    )


def _store_wrong(writer: Writer, source: int, pairs: Sequence[tuple[str, str]]) -> int:
    """Store pairs that are not synonyms, in both directions. Returns how many were listed."""
    ways = cache(Vocabulary(writer.db).wrong_pairs.ways_to_write)
    found = {pair for word, other in pairs for pair in product(ways(word), ways(other))}
    found |= {(other, word) for word, other in found}
    links = sorted(pair for pair in found if pair[0].lower() != pair[1].lower())
    tables.insert(
        writer.db,
        "word_links",
        source_id=source,
        relation=Link.WRONG.value,
        word_id=writer.numbers([word for word, _ in links]),
        target_id=writer.numbers([other for _, other in links]),
    )
    return len(set(pairs))


def store_pairs(
    writer: Writer, source: int, words: Array, pos: Array, synonyms: Array, weights: Array
) -> int:
    """Store parallel arrays as links, except from a word to itself. Returns how many there are."""
    size, kinds, keep = writer.size, ANY_POS + 1, words != synonyms
    keys = ((words.astype(np.int64) * kinds + pos) * size + synonyms)[keep]
    keys, repeats = np.unique(keys, return_inverse=True)  # SciPy would take too long to import
    sums = np.bincount(repeats, weights[keep])
    entries, synonym_ids = np.divmod(keys, size)
    word_ids, pos = np.divmod(entries, kinds)
    tables.insert(
        writer.db,
        "synonym_links",
        source_id=source,
        word_id=word_ids,
        pos=pos,
        synonym_id=synonym_ids,
        weight=np.maximum(np.rint(sums * SCALE), 1).astype(np.int64),
    )
    return len(keys)
