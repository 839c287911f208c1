"""Words related to a word in one of several ways, under the names that Datamuse gives them."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from lexdb import limits
from lexdb.errors import QueryError
from lexdb.records import Association, Example
from lexdb.senses import synonyms
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.codes import ADJECTIVE, NOUN, Link, Pair
from lexdb.support.arrays import Array
from lexdb.text.vocabulary import Vocabulary

Scores = dict[int, float]  # a score from 0 to 1 for each word id
LookUp = Callable[[str], list[Example]]

# These four were set by eye.
_CANDIDATES = 2 * limits.RESULTS  # More are kept than can be asked for, as some are dropped later.
_LEAST_COSINE = 0.3  # Vectors are scored by how far their cosine is above this.
_FREQUENCY_DISCOUNT = 0.25  # A neighbour's count is divided by its own frequency to this power.
_SCORE_POWER = 0.5  # Each relation's score is raised to this power before they are averaged.

_LEAST_DIVISOR = 1e-9  # This avoids dividing by zero.
_TOP_SCORE = 1000  # Datamuse's scores are whole numbers. This scale for them was set by eye.
_CONTEXT_RELATIONS = ("lc", "rc")


def _lemmas(vocabulary: Vocabulary, word: str) -> list[int]:
    """The ids of the lemmas that a word may be a form of, commonest first."""
    form = vocabulary.form(word.strip())
    form = form if vocabulary.id_of(form) else form.replace("_", " ")
    return [vocabulary.id_of(lemma) for lemma, _ in vocabulary.lemmas(form)]


def _top(words: Array, scores: Array) -> Scores:
    """The words with the highest positive scores, scaled so that the best has 1."""
    best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
    best = best[scores[best] > 0]
    return dict(
        zip(
            words[best].tolist(),
            (scores[best] / scores.max(initial=_LEAST_DIVISOR)).tolist(),
            strict=True,
        )
    )


def _nearest(vocabulary: Vocabulary, word: str, space: str) -> Scores:
    """The words whose vectors are nearest to a word's, in the space "lsa" or "syntax"."""
    figures = vocabulary.counts.figures
    if figures is None:
        return {}
    vectors = getattr(figures, space)
    places = figures.vector if space == "lsa" else vocabulary.counts.usual_syntax_vectors
    own = vectors[places[figures.row[_lemmas(vocabulary, word)[0]]]]
    cosines = np.einsum("ij,j->i", vectors, own, dtype=np.int32) / VECTOR_LENGTH**2
    rows = np.flatnonzero(places)
    return _top(figures.word[rows], cosines[places[rows]] - _LEAST_COSINE)


def means_like(vocabulary: Vocabulary, word: str) -> Scores:
    """Ranked synonyms, which score above one half, and then words that are used alike."""
    rows = vocabulary.all(
        "SELECT synonym_id, max(score) FROM ranked_synonyms WHERE word_id = ? GROUP BY 1",
        _lemmas(vocabulary, word)[0],
    )
    top = max((score for _, score in rows), default=1)
    alike = {other: score / 2 for other, score in _nearest(vocabulary, word, "syntax").items()}
    opposites = antonyms(vocabulary, word)
    alike = {other: score for other, score in alike.items() if other not in opposites}
    found = alike | {other: 0.5 + score / top / 2 for other, score in rows}
    return {
        other: score
        for other, score in found.items()
        if not vocabulary.wrong_pairs.has(word.strip(), vocabulary.word_of(other))
    }


def same_sense(vocabulary: Vocabulary, word: str) -> Scores:
    found = synonyms.synonyms(vocabulary, word, None, all_sources=False, offensive=False)
    words = dict.fromkeys(other for sense in found.senses for other in sense.synonyms)
    return {vocabulary.id_of(other): 1 - i / len(words) for i, other in enumerate(words)}


def antonyms(vocabulary: Vocabulary, word: str) -> Scores:
    rows = vocabulary.all(
        "SELECT target_id FROM sources CROSS JOIN word_links "
        "WHERE source_id = id AND relation = ? "
        "AND word_id IN (SELECT value FROM json_each(?))",
        Link.ANTONYM.value,
        str(_lemmas(vocabulary, word)),
    )
    return {other: 1.0 for (other,) in rows}


def neighbours(relation: Pair, pos: int | None, vocabulary: Vocabulary, word: str) -> Scores:
    """The tokens seen next to a word. `pos` keeps those that mostly have that part of speech."""
    figures, number = vocabulary.counts.figures, vocabulary.id_of(vocabulary.form(word.strip()))
    others, counts, _ = vocabulary.counts.neighbours(relation, number)
    if pos is None or figures is None:
        return _top(others, counts)
    by_pos = figures.frequency[figures.row[others]]
    fits = figures.parts[figures.row[others], pos] & (by_pos[:, pos] > by_pos.sum(axis=1) / 2)
    found = _top(others, counts * fits / (figures.occurrences[others] + 1) ** _FREQUENCY_DISCOUNT)
    return {
        other: s
        for other, s in found.items()
        if vocabulary.language.is_content(vocabulary.word_of(other))
    }


RELATIONS: dict[str, Callable[[Vocabulary, str], Scores]] = {
    "ml": means_like,
    "rel_syn": same_sense,
    "rel_ant": antonyms,
    "rel_trg": partial(_nearest, space="lsa"),
    "rel_jjb": partial(neighbours, Pair.PREVIOUS, ADJECTIVE),
    "rel_jja": partial(neighbours, Pair.NEXT, NOUN),
    "lc": partial(neighbours, Pair.NEXT, None),
    "rc": partial(neighbours, Pair.PREVIOUS, None),
}


def _described(vocabulary: Vocabulary, text: str, look_up: LookUp) -> Scores:
    """What a text describes. Nothing for an entry that has synonyms, or for a single word."""
    has_synonyms = "SELECT 1 FROM ranked_synonyms WHERE word_id = ?"
    if vocabulary.one(has_synonyms, _lemmas(vocabulary, text)[0]):
        return {}
    text = text.replace("_", " ")
    if sum(len(vocabulary.language.tokens(piece)) for piece in text.split()) < 2:
        return {}
    found = look_up(text)
    return {vocabulary.id_of(each.word): each.score / found[0].score for each in found}


def associations(
    vocabulary: Vocabulary, asked: Mapping[str, str], n: int, look_up: LookUp
) -> list[Association]:
    """The best `n` words that stand in every relation asked for.

    When `lc` or `rc` comes with another relation, it changes the order but rules no word out.
    `look_up` is the reverse dictionary, which answers `ml` for a phrase that has no synonyms.
    """
    if not asked or not asked.keys() <= RELATIONS.keys():
        unknown = "".join(f"{name!r} is not supported. " for name in asked if name not in RELATIONS)
        raise QueryError(f"{unknown}Use one or more of: {', '.join(RELATIONS)}.")
    found = {name: RELATIONS[name](vocabulary, word) for name, word in asked.items()}
    if "ml" in asked:
        found["ml"] = _described(vocabulary, asked["ml"], look_up) or found["ml"]
    constraints = [
        scores for name, scores in found.items() if name not in _CONTEXT_RELATIONS
    ] or list(found.values())
    words = set(constraints[0]).intersection(*constraints[1:])
    words -= {
        lemma
        for name, word in asked.items()
        if name not in _CONTEXT_RELATIONS
        for lemma in _lemmas(vocabulary, word)
    }
    mean_scores = {
        w: sum(scores.get(w, 0) ** _SCORE_POWER for scores in found.values()) / len(found)
        for w in words
    }
    results = []
    for word in sorted(mean_scores, key=lambda w: (-mean_scores[w], w)):
        text, figures = vocabulary.word_of(word), vocabulary.counts.figures
        marked = figures and figures.register[figures.row[word]]
        if text[:1].isalpha() and not marked and not vocabulary.is_offensive(text):
            results.append(Association(text, max(round(_TOP_SCORE * mean_scores[word]), 1)))
        if len(results) == n:
            break
    return results
