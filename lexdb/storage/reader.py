"""Cached look-ups of words in one state of a database. They need no NumPy."""

import sqlite3
from collections.abc import Callable
from functools import cache, cached_property, lru_cache
from itertools import count
from typing import Any, NamedTuple, TypeVar

from lexdb.storage.codes import POS_OF_TAG, SCALE

R = TypeVar("R")

# How many answers a cache keeps. They are set so that a long batch stays under 400 MB.
SMALL_ANSWERS = 100_000
LARGE_ANSWERS = 8_000


def cached(size: int, function: Callable[..., R]) -> Callable[..., R]:
    """Cache a bound method, so that the cache goes when its object does."""
    if size < SMALL_ANSWERS:
        return lru_cache(size)(function)
    # A cache this large is seldom full, and it is quicker to empty it then than to track its use.
    misses = count(1)

    @cache
    def remembered(*arguments: Any, **named: Any) -> R:
        if next(misses) % size == 0:
            remembered.cache_clear()
        return function(*arguments, **named)

    return remembered


class Analysis(NamedTuple):
    """One way to read a form: as this inflection of this lemma, in this share of its uses."""

    lemma: str
    word: int
    tag: int
    share: float

    @property
    def pos(self) -> int:
        return POS_OF_TAG[self.tag]


class Reader:
    """A reader is thrown away when the database changes, so no cache needs to be cleared."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.id_of = cached(SMALL_ANSWERS, self._id_of)
        self.word_of = cached(SMALL_ANSWERS, self._word_of)
        self.stored_analyses = cached(SMALL_ANSWERS, self._stored_analyses)

    def all(self, sql: str, *parameters: object) -> list[Any]:
        return self.db.execute(sql, parameters).fetchall()

    def one(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.db.execute(sql, parameters).fetchone()
        return row[0] if row else None

    def setting(self, name: str) -> str | None:
        value: str | None = self.one("SELECT value FROM settings WHERE name = ?", name)
        return value

    @cached_property
    def standard(self) -> dict[int, int]:
        """The standard spelling of each variant, by id."""
        return dict(self.all("SELECT variant_id, word_id FROM spellings"))

    @cached_property
    def variant(self) -> dict[int, int]:
        """The first variant spelling of each word that has one, by id."""
        return {word: variant for variant, word in reversed(self.standard.items())}

    def is_own_term(self, word: int) -> bool:
        """Whether the user's own table or Solr file lists synonyms for a word."""
        return bool(
            self.one(
                "SELECT 1 FROM sources CROSS JOIN synonym_links "
                "WHERE kind = 'terms' AND source_id = id AND word_id = ?",
                word,
            )
        )

    def _id_of(self, word: str) -> int:
        return int(self.one("SELECT id FROM words WHERE word = ?", word) or 0)

    def _word_of(self, word: int) -> str:
        return str(self.one("SELECT word FROM words WHERE id = ?", word))

    def _stored_analyses(self, form: str) -> list[Analysis]:
        rows = self.all(
            "SELECT word, word_id, tag, share FROM forms JOIN words ON id = word_id "
            "WHERE form_id = (SELECT id FROM words WHERE word = ?) "
            "ORDER BY share DESC, word_id, tag",
            form,
        )
        return [Analysis(lemma, word, tag, share / SCALE) for lemma, word, tag, share in rows]
