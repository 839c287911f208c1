"""Further cuts for a starter that cannot afford its dictionaries whole."""

import sqlite3
from typing import NamedTuple

import numpy as np

from lexdb.loaders.starter.packed_tables import Table, where
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import ANY_POS, NOUN, Link
from lexdb.storage.columns import select
from lexdb.storage.labels import Label
from lexdb.support.arrays import Array, ranks, unit
from lexdb.support.sparse import matrix, sample

_LINKS = "(SELECT link.*, kind FROM synonym_links AS link JOIN sources ON id = source_id)"
_LISTED, _ALIKE = (f"{_LINKS} WHERE kind {test} 'distributional'" for test in ("!=", "="))


class Trim(NamedTuple):
    """The limits of those cuts. The first three are occurrences in the corpora."""

    used: int  # that a word needs to be kept for its own sake
    common: int  # from which a word keeps all its synonyms in a wordnet, however rare they are
    spelled: int  # that a word needs to keep its other spellings, antonyms and definitions
    candidates: float  # a shortlist has this many places for each doubling of its word's uses
    links: int  # the most that a word keeps from each thesaurus or dictionary
    neighbours: int  # the same for its distributional synonyms
    descriptors: tuple[int, int]  # the most that a word keeps, and that a common one does
    dimensions: int  # the most that a word vector keeps


def kept_words(db: sqlite3.Connection, trim: Trim, uses: Array) -> Array:
    """A mask of the words that people use, and of the wordnet's synonyms of the common ones."""
    words, synsets = select(db, "word_id,synset_id", "senses")
    kept = uses >= trim.used
    kept[words[np.isin(synsets, synsets[uses[words] >= trim.common])]] = True
    return kept


def dictionaries(tables: dict[str, Table], trim: Trim, kept: Array, uses: Array) -> None:
    """Cut the tables of the wordnets and dictionaries down to some words."""
    senses, keys = (tables[name] for name in ("senses", "sense_keys"))
    places = [t["synset_id"].astype(np.int64) << 16 | t["position"] for t in (senses, keys)]
    stays = kept[senses["word_id"]]
    keys, senses = where(keys, np.isin(places[1], places[0][stays])), where(senses, stays)
    for name, table in (("senses", senses), ("sense_keys", keys)):
        tables[name] = table | {"position": ranks(table["synset_id"], -table["position"])}

    links = tables["synset_links"]
    upward = where(links, links["relation"] == Link.HYPERNYM)
    synsets = np.unique(senses["synset_id"])
    while len(
        above := np.setdiff1d(upward["target_id"][np.isin(upward["synset_id"], synsets)], synsets)
    ):
        synsets = np.append(synsets, above)
    tables["synsets"] = where(tables["synsets"], np.isin(tables["synsets"]["id"], synsets))
    tables["synset_links"] = where(
        links, np.isin(links["synset_id"], synsets) & np.isin(links["target_id"], synsets)
    )

    known = uses >= trim.spelled
    defining = tables["definition_words"]
    wanted = np.isin(defining["synset_id"], senses["synset_id"][known[senses["word_id"]]])
    tables["definition_words"] = where(
        defining, wanted & known[defining["word_id"]] & (defining["prominence"] > 0)
    )
    tables["forms"] = where(tables["forms"], kept[tables["forms"]["word_id"]])
    labels = tables["word_labels"]
    tables["word_labels"] = where(
        labels, kept[labels["word_id"]] | (labels["label"] == Label.OFFENSIVE)
    )
    tables["spellings"] = where(tables["spellings"], known[tables["spellings"]["word_id"]])
    links = tables["word_links"]
    tables["word_links"] = where(
        links,
        np.where(
            links["relation"] == Link.USUAL_SPELLING,
            kept[links["word_id"]],
            known[links["word_id"]] & known[links["target_id"]],
        ),
    )


def has_synonyms(db: sqlite3.Connection, size: int) -> Array:
    """A mask of the words that a wordnet, a thesaurus or a dictionary gives as synonyms."""
    return np.bincount(select(db, "synonym_id", _LISTED)[0], minlength=size) > 0


def _for_each(db: sqlite3.Connection, candidates: Table, column: str, pairs: str) -> Array:
    """Each candidate's value in a table of words and synonyms, or 0 if that does not have it."""
    words, pos, synonyms, values = select(db, f"word_id,pos,synonym_id,{column}", pairs)
    (size,), parts = db.execute("SELECT max(id) + 1 FROM words").fetchone(), ANY_POS + 1
    table = matrix(words * parts + pos, synonyms, values, (size * parts, size))
    lists = candidates["word_id"].astype(np.int64) * parts + candidates["pos"]
    return sample(table, lists, candidates["others"])


def are_only_alike(db: sqlite3.Connection, candidates: Table) -> Array:
    """A mask of the nouns that are only used as the word is, where dictionaries list others.

    Such a noun is more often a sibling of the word than a synonym.
    """
    listed, alike = (_for_each(db, candidates, "weight", some) > 0 for some in (_LISTED, _ALIKE))
    nouns, words = candidates["pos"] == NOUN, candidates["word_id"]
    return np.asarray(nouns & alike & ~listed & np.isin(words, words[listed & nouns]))


def ranked_first(db: sqlite3.Connection, candidates: Table, merit: Array) -> Array:
    """Raise the merit of the candidates in `ranked_synonyms` over all others, in their order."""
    found = _for_each(db, candidates, "rank", "ranked_synonyms")
    return np.where(found > 0, merit.max(initial=0) + 1 + found.max(initial=0) - found, merit)


def shortened(vectors: Array, dimensions: int) -> Array:
    """The first dimensions of some word vectors, which say most, at the usual length."""
    first = unit(vectors[:, :dimensions].astype(np.float32))
    return np.asarray(np.rint(first * VECTOR_LENGTH), np.int8)


def among_best(table: Table, lists: tuple[str, ...], merit: Array, most: Array | int) -> Array:
    """A mask of the best rows in each list. `lists` are the columns that tell one from another."""
    key = np.zeros(len(merit), np.int64)
    for name in lists:
        key = key * (int(table[name].max(initial=0)) + 1) + table[name]
    return np.asarray(ranks(np.unique(key, return_inverse=True)[1], merit) < most)
