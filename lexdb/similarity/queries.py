"""How alike two words are, in both directions, and why."""

from functools import partial

import numpy as np

from lexdb.records import Concept, Similarity
from lexdb.similarity.relatedness import Relatedness, dsim
from lexdb.support.arrays import Array

_DECIMALS = 6  # set by eye
_DEEPEST = 2  # a phrase is taken apart into words, and those into morphemes
_STAND_INS = 3  # set by eye
# A word's synonyms: first those that are ranked, and then those that the most sources list.
_SYNONYMS = """
    SELECT synonym_id FROM (
        SELECT synonym_id, rank AS place FROM ranked_synonyms WHERE word_id = ?1
        UNION ALL SELECT synonym_id, 1e6 - sum(link.weight)
        FROM sources CROSS JOIN synonym_links AS link
        WHERE source_id = id AND word_id = ?1 GROUP BY synonym_id
    ) ORDER BY place, synonym_id
"""
_SPARE_CONCEPTS = 2  # Set by eye: read this many times `n`, as some titles are merged or left out.


def counted_as(related: Relatedness, written: str) -> int:
    """The id under which corpora and concepts count a written word, or 0."""
    vocabulary = related.vocabulary
    form = vocabulary.form(written.strip())
    known = [vocabulary.lemma_of(form), *map(vocabulary.id_of, vocabulary.spellings(form))]
    with_concepts = (word for word in known if word and len(related.esa_vector(word)[0]))
    if vocabulary.language.analyses_entries:  # a dictionary may list a form that is never counted
        with_concepts = (word for word in known if word and related.has_vectors(word))
    return next(with_concepts, 0) or next(filter(None, known), 0)


def counted_words(related: Relatedness, written: str, depth: int = _DEEPEST) -> list[int]:
    """A word's id. In Japanese, one with no vectors gets its constituents or else its synonyms."""
    word, vocabulary = counted_as(related, written), related.vocabulary
    if related.has_vectors(word) or not vocabulary.language.analyses_entries:
        return [word]
    parts = vocabulary.language.constituents(written.strip()) if depth else []
    found = [each for part in parts for each in counted_words(related, part, depth - 1)]
    if found := list(filter(related.has_vectors, found)):
        return found
    for spelling in vocabulary.spellings(written):
        synonyms = (other for (other,) in vocabulary.all(_SYNONYMS, vocabulary.id_of(spelling)))
        if found := list(filter(related.has_vectors, dict.fromkeys(synonyms))):
            return found[:_STAND_INS]
    return [word]


def _stand_ins(related: Relatedness, written: str, words: list[int]) -> str | None:
    """Say so if other words were compared in place of this one."""
    if words == [counted_as(related, written)]:
        return None
    others = " + ".join(map(related.vocabulary.word_of, words))
    return f"{written!r} has no vectors of its own, and was taken as {others}."


def similarity(related: Relatedness, word1: str, word2: str, concepts: int) -> Similarity:
    """Compare two words by ESA, LSA and DSim. A measure is None if either word lacks its data."""
    words = [counted_words(related, word1), counted_words(related, word2)]
    esa, lsa, joint = related.of_phrases(words)
    has_esa, has_lsa, has_documents = (m.diagonal() > 0 for m in (esa, lsa, joint))
    directional = dsim(joint, esa)

    def known(value: float, *needs: Array) -> float | None:
        return round(float(value), _DECIMALS) if all(need.all() for need in needs) else None

    (first, weights1), (second, weights2) = map(related.esa_of_phrase, words)
    shared, i, j = np.intersect1d(first, second, assume_unique=True, return_indices=True)
    products = weights1[i] * weights2[j]
    best = np.argsort(-products, kind="stable")[:concepts]
    lacking = [
        f"{word!r} has no {what}"
        for what, has in (
            ("concepts", has_esa),
            ("documents", has_documents),
            ("LSA vector", has_lsa),
        )
        for word, present in zip((word1, word2), has, strict=True)
        if not present
    ]
    notes = [
        *map(partial(_stand_ins, related), (word1, word2), words),
        *(f"{what} in the database. Add some with: lexdb load" for what in lacking[:1]),
    ]
    return Similarity(
        word1,
        word2,
        known(esa[0, 1], has_esa),
        known(lsa[0, 1], has_lsa),
        known(directional[0, 1], has_esa, has_documents),
        known(directional[1, 0], has_esa, has_documents),
        _titled(related, shared[best], products[best]),
        " ".join(filter(None, notes)) or None,
    )


def top_concepts(related: Relatedness, word: str, n: int) -> list[Concept]:
    """The `n` concepts that weigh most in a word's ESA vector."""
    concepts, weights = related.esa_of_phrase(counted_words(related, word))
    best = np.argsort(-weights, kind="stable")[: _SPARE_CONCEPTS * n]
    return _titled(related, concepts[best], weights[best])[:n]


def _titled(related: Relatedness, concepts: Array, weights: Array) -> list[Concept]:
    """Give concepts their titles, heaviest first. Articles that share a title are added up."""
    totals: dict[str, float] = {}
    for concept, weight in zip(concepts.tolist(), weights.tolist(), strict=True):
        title = related.vocabulary.one("SELECT title FROM documents WHERE id = ?", concept)
        if not related.vocabulary.is_offensive(title):
            totals[title] = totals.get(title, 0) + weight
    return [
        Concept(title, round(w, _DECIMALS))
        for title, w in sorted(totals.items(), key=lambda x: -x[1])
    ]
