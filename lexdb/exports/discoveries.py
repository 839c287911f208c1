"""Read what was discovered in the user's corpora."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Literal, TypeAlias

from lexdb import limits
from lexdb.errors import QueryError
from lexdb.records import Discoveries, Discovery
from lexdb.storage.codes import SCALE
from lexdb.text.vocabulary import Vocabulary

Kind: TypeAlias = Literal["term", "abbreviation", "clipping", "variant", "alias", "sense", "usage"]

WORTH_CHECKING = 0.3  # the score from which a row is shown to a person
SAFE = 0.7  # the score from which a row is used unseen
COLUMNS = tuple(field.name for field in fields(Discovery))
NO_CORPUS = (
    "This database has no corpus of yours to discover terms in. "
    "Add one with: lexdb load corpus FILE --db PATH"
)

_CORPORA = """
    SELECT name, tokens = 0 OR EXISTS (SELECT 1 FROM sightings WHERE source_id = id)
        OR EXISTS (SELECT 1 FROM discovered WHERE source_id = id)
    FROM sources WHERE kind = 'corpus' AND NOT frozen ORDER BY id
"""
_ROWS = """
    SELECT word, nullif(synonym, ''), d.kind, score, evidence, snippet, title, name
    FROM discovered AS d JOIN sources ON sources.id = d.source_id
    LEFT JOIN documents ON documents.id = document_id
    WHERE score >= ? AND name = coalesce(?, name) AND d.kind = coalesce(?, d.kind)
    ORDER BY synonym = '', score DESC, min(lower(word), lower(synonym)),
        max(lower(word), lower(synonym)), word, name
"""


def own_corpora(vocabulary: Vocabulary) -> dict[str, bool]:
    """The name of each of the user's corpora, and whether its terms were recorded."""
    return {name: bool(is_recorded) for name, is_recorded in vocabulary.all(_CORPORA)}


def advice_to_reload(corpora: dict[str, bool]) -> str | None:
    """What to tell the user of the corpora whose terms were not recorded, if there are any."""
    names = [name for name, is_recorded in corpora.items() if not is_recorded]
    if not names:
        return None
    return (
        f"No terms were recorded for {', '.join(map(repr, names))}, as happens when an older "
        "lexdb loaded a corpus. Load it again: lexdb load corpus FILE --name NAME --db PATH"
    )


def least_stored(min_score: float) -> float:
    """A score as the tables hold it, without the error that multiplying a float brings."""
    if not (isinstance(min_score, int | float) and 0 <= min_score <= 1):
        raise QueryError(f"Give the least score as a number from 0 to 1, not {min_score!r:.20}.")
    return round(min_score * SCALE, 6)


def rows(
    vocabulary: Vocabulary,
    min_score: float,
    source: str | None = None,
    kind: str | None = None,
    offensive: bool = False,
) -> Iterator[Discovery]:
    """The pairs and then the terms, best first. The two directions of a pair are together."""
    for word, synonym, found_by, score, *rest in vocabulary.all(
        _ROWS, least_stored(min_score), source, kind
    ):
        is_rude = not offensive and any(map(vocabulary.is_offensive, filter(None, (word, synonym))))
        if not is_rude and not (synonym and vocabulary.wrong_pairs.has(word, synonym)):
            yield Discovery(word, synonym, found_by, score / SCALE, *rest)


def discover(
    vocabulary: Vocabulary,
    source: str | None,
    kind: str | None,
    word: str | None,
    min_score: float,
    n: int | None,
    offensive: bool,
) -> Discoveries:
    if kind is not None:
        limits.check_choice("kind", kind, Kind)
    corpora = own_corpora(vocabulary)
    if not corpora:
        raise QueryError(NO_CORPUS)
    if source is not None:
        if source not in corpora:
            raise QueryError(f"You have no corpus named {source!r}. Use: {', '.join(corpora)}.")
        corpora = {source: corpora[source]}
    note = advice_to_reload(corpora)
    if note and not any(corpora.values()):
        raise QueryError(note)
    found = list(rows(vocabulary, min_score, source, kind, offensive))
    if word is not None:
        found = _mentioning(vocabulary, word, found)
    if not found:
        note = note or f"Nothing that was discovered fits, with a score of {min_score:g} or more."
    return Discoveries(found[:n], len(found), note)


def _mentioning(vocabulary: Vocabulary, word: str, found: Sequence[Discovery]) -> list[Discovery]:
    """The rows in which either term is the word or a lemma of it, or a phrase that holds that."""
    wanted = {_spaced(lemma) for lemma, _ in vocabulary.lemmas(" ".join(word.split()))}
    return [
        row
        for row in found
        if any(part in _spaced(term or "") for term in (row.word, row.synonym) for part in wanted)
    ]


def _spaced(term: str) -> str:
    return f" {term.lower().replace('-', ' ')} "
