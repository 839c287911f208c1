"""What a starter keeps of the lists of descriptors."""

from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.starter.packed_tables import Table, where
from lexdb.loaders.starter.trimming import Trim
from lexdb.storage.codes import BASES, Pair
from lexdb.storage.columns import select
from lexdb.support.arrays import Array, ranks

# How many descriptors these keep. All three were set by eye.
_OF_RARE_TITLE, _OF_RARE_NAME, _OF_LESSER_SENSE = 10, 6, 12
_FROM_FRAMES = 1 << BASES.index("frames")


class Standing(NamedTuple):
    """Arrays over word ids."""

    uses: Array
    is_title: Array
    mentions: Array  # of a whole name or term
    is_listed: Array  # in a dictionary
    may_describe: Array

    @classmethod
    def of(cls, corpora: CorpusCounts, commonness: Array, listed: Array, kept: Array) -> "Standing":
        every, is_title = np.ones(corpora.size, bool), np.zeros(corpora.size, bool)
        mentions = corpora.pairs(Pair.MENTION, every, every).sum(axis=1)
        articles = f"pair_counts WHERE relation = {Pair.ARTICLE_WORDS.value}"
        is_title[corpora.standard[select(corpora.db, "word_id", articles)[0]]] = True
        counted_as = [corpora.ids.get(word.lower(), 0) for word in corpora.words]
        uses = np.maximum(commonness[counted_as], mentions)
        return cls(uses, is_title, mentions, listed, kept | (mentions > 0))


def pruned(table: Table, words: Standing, described: int, of_rare: int, trim: Trim | None) -> Table:
    """What is inferred of a rare word is mostly noise, so it keeps little but its frames.

    A word is rare below `described` uses. If a dictionary has it, it keeps `of_rare` descriptors.
    """
    table = where(table, words.may_describe[table["descriptor_id"]])
    uses, is_title, mentions, is_listed, _ = (column[table["word_id"]] for column in words)
    most = np.select([is_title, mentions > 0], [_OF_RARE_TITLE, _OF_RARE_NAME], of_rare * is_listed)
    places = _places(table)
    keep = (uses >= described) & ((table["sense"] == 0) | (places < _OF_LESSER_SENSE))
    keep |= (places < most) | (table["basis"] & _FROM_FRAMES > 0)
    if trim:
        keep &= (uses >= trim.used) | is_title
        keep &= places < np.take(trim.descriptors, uses >= trim.common)
    table = where(table, keep)
    return table | {"rank": _places(table) + 1}


def senses_of(lists: Table, senses: Table, synsets: Array) -> Table:
    """The rows of `described_senses` whose lists were kept, with no gap in their ranks.

    The rows of a sense whose synsets are not among `synsets` become one row, with the synset 0.
    """
    kept = np.isin(
        _keys(senses["topic_id"], senses["sense"]), _keys(lists["word_id"], lists["sense"])
    )
    senses = where(senses, kept)
    distinct, same = np.unique(_keys(senses["word_id"], senses["rank"]), return_inverse=True)
    senses["rank"] = ranks(distinct >> 16, -(distinct & 0xFFFF))[same] + 1
    senses["synset_id"] *= np.isin(senses["synset_id"], synsets)
    keys = same.astype(np.int64) << 32 | senses["synset_id"]
    _, firsts, rows = np.unique(keys, return_index=True, return_inverse=True)
    return where(senses, firsts) | {"share": np.bincount(rows, senses["share"])}


def _keys(words: Array, numbers: Array) -> Array:
    return np.asarray(words.astype(np.int64) << 16 | numbers)


def _places(table: Table) -> Array:
    lists = np.unique(_keys(table["word_id"], table["sense"]), return_inverse=True)[1]
    return ranks(lists, -table["rank"])
