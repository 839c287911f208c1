"""The stored pairs of synonyms that an export may use."""

from collections.abc import Iterator

from lexdb.exports.discoveries import least_stored
from lexdb.text.vocabulary import Vocabulary

_RANKED = """
    SELECT w.word, pos, s.word FROM ranked_synonyms
    JOIN words AS w ON w.id = word_id JOIN words AS s ON s.id = synonym_id
    WHERE rank <= ? AND score >= ? ORDER BY word_id, pos, rank
"""
_OWN = """
    SELECT w.word, s.word FROM sources CROSS JOIN synonym_links AS link
    JOIN words AS w ON w.id = word_id JOIN words AS s ON s.id = synonym_id
    WHERE kind = 'terms' AND source_id = sources.id ORDER BY w.word, link.weight DESC, s.word
"""


def is_allowed(vocabulary: Vocabulary, word: str, synonym: str) -> bool:
    """Whether neither word is offensive, and the user has not marked the pair as wrong."""
    is_offensive = vocabulary.is_offensive
    return not (
        is_offensive(word) or is_offensive(synonym) or vocabulary.wrong_pairs.has(word, synonym)
    )


def ranked_pairs(
    vocabulary: Vocabulary, n: int, min_score: float
) -> Iterator[tuple[str, int, str]]:
    """Each word and part of speech with each of its `n` best synonyms, in their order."""
    for word, pos, synonym in vocabulary.db.execute(_RANKED, [n, least_stored(min_score)]):
        if is_allowed(vocabulary, word, synonym):
            yield word, pos, synonym


def own_pairs(vocabulary: Vocabulary) -> Iterator[tuple[str, str]]:
    """The pairs of the user's own tables and Solr files."""
    return (pair for pair in vocabulary.all(_OWN) if is_allowed(vocabulary, *pair))
