"""The words that stand in one relation to a word, under the names that Datamuse gives them."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from lexdb.collocations import neighbours
from lexdb.collocations.found import NOTHING, Entry, Found, lemmas, listed, scaled
from lexdb.senses import synonyms
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import ADJECTIVE, NOUN, POS, Link, Pair, Register
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

# These three were set by eye.
_LEAST_COSINE = 0.3  # Vectors are scored by how far their cosine is above this.
_SELDOM = 0.1  # `ml` skips a part of speech with less than this of the commonest one's uses
_USE_POWER = 0.4  # A wordnet's word is scored by how often it is used, to this power.

_KINDS = (Link.HYPERNYM, Link.INSTANCE_OF)
_PARTS = (Link.PART, Link.SUBSTANCE)
# How much of a word's use in one part of speech a sense has, by its tagged count and its rank.
_USE = "({0}.count + 1.0 / (max({0}.rank, 1) * max({0}.rank, 1)))"
_OWN_SENSES = f"""
    SELECT id, pos, {_USE.format("senses")} FROM senses CROSS JOIN synsets
    WHERE word_id = ? AND id = synset_id AND NOT register & {Register.OFFENSIVE.value}
"""
_LINKED = f"""
    SELECT link.{{own}}, word_id, word, pos, {_USE.format("member")} / (
        SELECT total({_USE.format("sense")}) FROM senses AS sense
        WHERE sense.word_id = member.word_id)
    FROM synset_links AS link CROSS JOIN synsets CROSS JOIN senses AS member CROSS JOIN words
    WHERE relation IN (?, ?) AND link.{{own}} IN (SELECT value FROM json_each(?))
    AND synsets.id = link.{{other}} AND NOT register & {Register.OFFENSIVE.value}
    AND member.synset_id = synsets.id AND words.id = word_id
"""


def _cosines(vocabulary: Vocabulary, words: Sequence[str], space: str) -> tuple[Array, Array]:
    """The words that have a vector in "lsa" or "syntax", and their mean cosines with some."""
    figures = vocabulary.counts.figures
    if figures is None:
        return NOTHING.keys, NOTHING.scores
    vectors = getattr(figures, space)
    places = figures.vector if space == "lsa" else vocabulary.counts.usual_syntax_vectors
    own = places[figures.row[[lemmas(vocabulary, word)[0] for word in words]]]
    own, rows = own[own > 0], np.flatnonzero(places)
    total = vectors[own].sum(axis=0, dtype=np.int32)
    dots = np.einsum("ij,j->i", vectors, total, dtype=np.int32)[places[rows]]
    return figures.word[rows], dots / (max(float(np.linalg.norm(total)), 1) * VECTOR_LENGTH)


def _nearest(vocabulary: Vocabulary, word: str, space: str) -> Found:
    others, cosines = _cosines(vocabulary, [word], space)
    return scaled(others, cosines - _LEAST_COSINE)


def on_topic(vocabulary: Vocabulary, words: Sequence[str]) -> Found:
    return scaled(*_cosines(vocabulary, words, "lsa"))


def _means_like(vocabulary: Vocabulary, word: str) -> Found:
    """Ranked synonyms, which score above one half, and then words that are used alike."""
    lemma = lemmas(vocabulary, word)[0]
    rows = vocabulary.all(
        "SELECT word, score, pos FROM ranked_synonyms JOIN words ON id = synonym_id "
        "WHERE word_id = ?",
        lemma,
    )
    if figures := vocabulary.counts.figures:  # "bright" is seldom an adverb
        uses = (figures.frequency[figures.row[lemma]] + 1).tolist()
        least = _SELDOM * max((uses[pos] for _, _, pos in rows), default=0)
        rows = [(other, score * uses[pos], pos) for other, score, pos in rows if uses[pos] > least]
    top = max((score for _, score, _ in rows), default=1) or 1
    same = listed(vocabulary, (Entry(w, 0.5 + score / top / 2, pos) for w, score, pos in rows))
    alike = _nearest(vocabulary, word, "syntax")
    new = ~np.isin(alike.keys, [*same.keys, *_antonyms(vocabulary, word).keys])
    keys, scores = (
        np.append(same.keys, alike.keys[new]),
        np.append(same.scores, alike.scores[new] / 2),
    )
    return Found(keys, scores, same.entries)


def _same_sense(vocabulary: Vocabulary, word: str) -> Found:
    found = synonyms.synonyms(vocabulary, word, None, all_sources=False, offensive=False)
    words = [(other, sense.pos) for sense in found.senses for other in sense.synonyms]
    entries = (
        Entry(other, 1 - i / len(words), POS.index(pos) if pos else None)
        for i, (other, pos) in enumerate(words)
    )
    return listed(vocabulary, entries)


def _use(vocabulary: Vocabulary, word: int, share: float = 1) -> float:
    """A score for how often a word is used, in a sense that has some share of its uses."""
    figures = vocabulary.counts.figures
    count = figures.frequency[figures.row[word]].sum() if figures else 0
    return float((1 + count * share) ** _USE_POWER)


def _antonyms(vocabulary: Vocabulary, word: str) -> Found:
    rows = vocabulary.all(
        "SELECT target_id FROM sources CROSS JOIN word_links "
        "WHERE source_id = id AND relation = ? "
        "AND word_id IN (SELECT value FROM json_each(?))",
        Link.ANTONYM.value,
        str(lemmas(vocabulary, word)),
    )
    return listed(vocabulary, (Entry(vocabulary.word_of(w), _use(vocabulary, w)) for (w,) in rows))


def _own_senses(vocabulary: Vocabulary, word: str) -> dict[int, float]:
    """The synsets of the first spelling that has any, each with a weight for how usual it is."""
    for spelling in vocabulary.spellings(word):
        found = {
            synset: use
            for lemma, parts in vocabulary.lemmas(spelling)
            for synset, pos, use in vocabulary.all(_OWN_SENSES, vocabulary.id_of(lemma))
            if parts is None or pos in parts
        }
        if found:
            return found
    return {}


def _linked(links: tuple[Link, Link], forwards: bool, vocabulary: Vocabulary, word: str) -> Found:
    """The members of the synsets one link away. Common words of the usual sense score best."""
    senses = _own_senses(vocabulary, word)
    own, other = ("synset_id", "target_id") if forwards else ("target_id", "synset_id")
    select = _LINKED.format(own=own, other=other)
    entries = (
        Entry(member, senses[synset] * _use(vocabulary, number, share), pos)
        for synset, number, member, pos, share in vocabulary.all(
            select, *map(int, links), str(list(senses))
        )
    )
    return listed(vocabulary, entries)


RELATIONS: dict[str, Callable[[Vocabulary, str], Found]] = {
    "ml": _means_like,
    "rel_syn": _same_sense,
    "rel_ant": _antonyms,
    "rel_spc": partial(_linked, _KINDS, True),
    "rel_gen": partial(_linked, _KINDS, False),
    "rel_com": partial(_linked, _PARTS, True),
    "rel_par": partial(_linked, _PARTS, False),
    "rel_trg": partial(_nearest, space="lsa"),
    "rel_jjb": partial(neighbours.in_part_of_speech, Pair.PREVIOUS, ADJECTIVE),
    "rel_jja": partial(neighbours.in_part_of_speech, Pair.NEXT, NOUN),
    "rel_bga": partial(neighbours.frequent, Pair.NEXT),
    "rel_bgb": partial(neighbours.frequent, Pair.PREVIOUS),
    "lc": partial(neighbours.every, Pair.NEXT),
    "rc": partial(neighbours.every, Pair.PREVIOUS),
}
