"""Estimate how much each sense is used, for a wordnet that has no counts to say so."""

import numpy as np

from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.storage.codes import NOUN, SCALE
from lexdb.storage.columns import select
from lexdb.support.arrays import Array
from lexdb.support.sparse import (
    Matrix,
    binary,
    matrix,
    normalised,
    row_numbers,
    sample,
    strongest,
    transposed,
    with_values,
)

# All of these were set by eye.
_SHARPNESS = 10  # a sense counts by e to the power of this times its fit
_FIT_PRIOR = 0.5  # added to the weight of a sense's words, so that one close word proves little
_AGREEMENT = 2  # how much more a sense counts for each member that another source calls a synonym
_MOST_AGREEING = 3
_LENDERS = 3  # the synonyms whose senses a word without any takes
_LEAST_CLOSENESS = 0.05  # the cosine that a synonym counts as having, if it has less
_SENSES_AT_ONCE = 20_000


def usage(roles: WordRoles, members: Matrix, definitions: Matrix, up: Matrix) -> Matrix:
    """A factor for each sense, as words by synsets. `members` is synsets by words.

    A sense counts more if its other members, its definition and its class are used as the word is,
    and if a thesaurus or a dictionary also gives its members as synonyms of the word.
    """
    members, placed = binary(members), roles.vector > 0
    about: Matrix = sum(
        normalised(with_values(words, words.data * placed[words.indices]))
        for words in (members, definitions, up @ members)
    )
    senses = transposed(members)
    words, synsets = row_numbers(senses), senses.indices
    parts = np.array_split(np.arange(len(words)), len(words) // _SENSES_AT_ONCE + 1)
    fit = np.concatenate([_mean_cosines(roles, words[at], about[synsets[at]]) for at in parts])
    agreeing = sample(binary(_synonyms(roles)) @ senses, words, synsets)
    agreement = 1 + _AGREEMENT * np.minimum(agreeing, _MOST_AGREEING)
    return with_values(senses, np.exp(_SHARPNESS * fit) * agreement)


def with_lent_senses(roles: WordRoles, own: Matrix, titles: Array) -> Matrix:
    """A word that the wordnet lacks takes the senses of its synonyms and head, if used alike.

    One of the `titles` does not, since its article says more.
    """
    synonyms, has_senses = _synonyms(roles), np.diff(own.indptr) > 0
    links = synonyms + endings(roles) * SCALE
    words = row_numbers(links)
    wanted = has_senses[links.indices] & ~has_senses[words] & ~np.isin(words, titles)
    wanted &= (roles.described & ~roles.settled)[words]
    links = with_values(links, links.data * wanted)
    ends = roles.joined_vectors(row_numbers(links)), roles.joined_vectors(links.indices)
    closeness = with_values(links, np.maximum(np.einsum("ij,ij->i", *ends), _LEAST_CLOSENESS))
    lenders = normalised(strongest(links * closeness * closeness, _LENDERS))
    return own + (lenders * closeness) @ own


def endings(roles: WordRoles) -> Matrix:
    """The longest noun that ends each word, or else its closest synonym: ファミリーレストラン."""
    ids, is_noun = roles.corpora.ids, roles.usable & (roles.pos_shares[:, NOUN] > 1 / 2)
    closest = strongest(_synonyms(roles), 1)
    synonym_of = dict(zip(row_numbers(closest).tolist(), closest.indices.tolist(), strict=True))
    found = []
    for word in np.flatnonzero(roles.described).tolist():
        spellings = (roles.corpora.words[i] for i in (word, synonym_of.get(word, word)))
        heads = (ids.get(head, 0) for whole in spellings for head in roles.language.heads(whole))
        found += [(word, head) for head in heads if head not in (0, word) and is_noun[head]][:1]
    words, others = np.array(found, int).reshape(-1, 2).T
    return roles.evidence(words, others, 1)


def _synonyms(roles: WordRoles) -> Matrix:
    """The weights of the links from thesauri, dictionaries and lists of terms."""
    words, synonyms, weights = select(
        roles.db,
        "word_id,synonym_id,l.weight",
        "synonym_links AS l JOIN sources ON id = source_id AND "
        "kind IN ('thesaurus', 'dictionary', 'terms')",
    )
    size = roles.corpora.size
    return matrix(roles.standard[words], roles.standard[synonyms], weights, (size, size))


def _mean_cosines(roles: WordRoles, words: Array, others: Matrix) -> Array:
    """For each word, its mean cosine with the other words in its row."""
    others = with_values(others, others.data * (others.indices != words[row_numbers(others)]))
    used = np.unique(others.indices)
    sums = others[:, used] @ roles.joined_vectors(used)
    dots = np.einsum("ij,ij->i", sums, roles.joined_vectors(words))
    return np.asarray(dots / (others.sum(axis=1) + _FIT_PRIOR))
