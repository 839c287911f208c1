"""The words that stand in one relation to a word, under the names that Datamuse gives them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from lexdb.collocations.word_list import key_of
from lexdb.senses import synonyms
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import ADJECTIVE, NOUN, POS, Link, Pair, Register, Tag
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

# These four were set by eye.
_LEAST_COSINE = 0.3  # Vectors are scored by how far their cosine is above this.
_FREQUENCY_DISCOUNT = 0.25  # A neighbour's count is divided by its own frequency to this power.
_SELDOM = 0.1  # `ml` skips a part of speech with less than this of the commonest one's uses
_USE_POWER = 0.4  # A wordnet's word is scored by how often it is used, to this power.
# A neighbour needs this share of its uses in the part of speech. A word after an adjective is
# seldom a verb, so a noun needs less.
_LEAST_SHARE = {NOUN: 0.2, ADJECTIVE: 0.5}

_LEAST_PROBABILITY = 0.001  # of a frequent follower or predecessor, as Datamuse defines them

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


class Entry(NamedTuple):
    """A word as a dictionary gives it in some relation."""

    word: str
    score: float
    pos: int | None = None


class Found(NamedTuple):
    """Some words by their keys, each with a score above 0 and at most 1."""

    keys: Array
    scores: Array
    entries: Mapping[int, Entry] = {}  # of those that came from a dictionary


NOTHING = Found(np.zeros(0, np.intp), np.zeros(0))


def scaled(keys: Array, scores: Array) -> Found:
    """The words with positive scores, scaled so that the best has 1."""
    kept = scores > 0
    return Found(keys[kept], scores[kept] / scores.max()) if kept.any() else NOTHING


def listed(vocabulary: Vocabulary, entries: Iterable[Entry]) -> Found:
    """The best entry of each word."""
    best = {key_of(vocabulary, e.word): e for e in sorted(entries, key=lambda e: e.score)}
    best.pop(0, None)
    return _found(best)


def _found(entries: Mapping[int, Entry]) -> Found:
    scores = np.array([entry.score for entry in entries.values()])
    return scaled(np.array(list(entries), np.intp), scores)._replace(entries=entries)


def lemmas(vocabulary: Vocabulary, word: str) -> list[int]:
    """The ids of the lemmas that a word may be a form of, commonest first."""
    form = vocabulary.form(word.strip())
    form = form if vocabulary.id_of(form) else form.replace("_", " ")
    return [vocabulary.id_of(lemma) for lemma, _ in vocabulary.lemmas(form)]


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


def _next_to(vocabulary: Vocabulary, relation: Pair, word: str) -> tuple[Array, Array, float]:
    """The tokens seen next to a word, how often each was, and how often the word was seen."""
    for spelling in vocabulary.spellings(vocabulary.form(word.strip())):
        found: tuple[Array, Array, float] = vocabulary.counts.neighbours(
            relation, vocabulary.id_of(spelling)
        )
        if found[2] or len(found[0]):
            break
    return found


def _neighbours(relation: Pair, vocabulary: Vocabulary, word: str) -> Found:
    return scaled(*_next_to(vocabulary, relation, word)[:2])


def _frequent_neighbours(relation: Pair, vocabulary: Vocabulary, word: str) -> Found:
    """The neighbours with which the second word of the pair is likely enough after the first."""
    others, counts, own = _next_to(vocabulary, relation, word)
    figures = vocabulary.counts.figures
    first = figures.occurrences[others] if figures and relation == Pair.PREVIOUS else own
    return scaled(others, counts * (counts >= _LEAST_PROBABILITY * first))


def _shares_as(figures: WordFigures, words: Array, pos: int) -> Array:
    """How much of each word's use is in a part of speech. A plural has its lemma's share."""
    rows = figures.row[words]
    if pos == NOUN:
        nouns = np.flatnonzero(figures.parts[:, NOUN] & (figures.length == 1))
        row_of_lemma = np.zeros(len(figures.row), rows.dtype)
        row_of_lemma[figures.first[nouns, Tag.NNS]] = nouns
        rows = np.where(figures.parts[rows].any(axis=1), rows, row_of_lemma[words])
    by_pos = figures.frequency[rows]
    shares: Array = figures.parts[rows, pos] * by_pos[:, pos] / np.maximum(by_pos.sum(axis=1), 1)
    return shares


def _neighbours_as(relation: Pair, pos: int, vocabulary: Vocabulary, word: str) -> Found:
    """The neighbours that are content words and often have some part of speech."""
    if (figures := vocabulary.counts.figures) is None:
        return NOTHING
    others, counts, _ = _next_to(vocabulary, relation, word)
    shares = _shares_as(figures, others, pos)
    scores = counts * shares / (figures.occurrences[others] + 1) ** _FREQUENCY_DISCOUNT
    fits = shares > _LEAST_SHARE[pos]
    words = map(vocabulary.word_of, others[fits].tolist())
    entries = {
        key: Entry(other, score, pos)
        for key, other, score in zip(
            others[fits].tolist(), words, scores[fits].tolist(), strict=True
        )
        if vocabulary.language.is_content(other)
    }
    return _found(entries)


RELATIONS: dict[str, Callable[[Vocabulary, str], Found]] = {
    "ml": _means_like,
    "rel_syn": _same_sense,
    "rel_ant": _antonyms,
    "rel_spc": partial(_linked, _KINDS, True),
    "rel_gen": partial(_linked, _KINDS, False),
    "rel_com": partial(_linked, _PARTS, True),
    "rel_par": partial(_linked, _PARTS, False),
    "rel_trg": partial(_nearest, space="lsa"),
    "rel_jjb": partial(_neighbours_as, Pair.PREVIOUS, ADJECTIVE),
    "rel_jja": partial(_neighbours_as, Pair.NEXT, NOUN),
    "rel_bga": partial(_frequent_neighbours, Pair.NEXT),
    "rel_bgb": partial(_frequent_neighbours, Pair.PREVIOUS),
    "lc": partial(_neighbours, Pair.NEXT),
    "rc": partial(_neighbours, Pair.PREVIOUS),
}
