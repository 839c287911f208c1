"""Change one stored shortlist: add candidates to it, or take out those that are marked wrong."""

import sqlite3
from typing import NamedTuple

import numpy as np

from lexdb.storage import blobs
from lexdb.storage.codes import POS, Link
from lexdb.storage.columns import select
from lexdb.support.arrays import Array

_THESAURUS, _SENSE = (blobs.EVIDENCE_GROUPS.index(group) for group in ("thesaurus", "sense"))
_STORED = """
    SELECT affinities.amounts, others, candidates.amounts FROM candidates
    LEFT JOIN affinities USING (word_id, pos) WHERE word_id = ? AND pos = ?
"""
_WRONG = f"""
    (SELECT coalesce(a.word_id, l.word_id) AS word, coalesce(b.word_id, target_id) AS other
     FROM sources CROSS JOIN word_links AS l
     LEFT JOIN spellings AS a ON a.variant_id = l.word_id
     LEFT JOIN spellings AS b ON b.variant_id = target_id
     WHERE source_id = sources.id AND relation = {Link.WRONG.value})
"""


class _Stored(NamedTuple):
    words: Array
    amounts: Array  # [candidate, group], in whole steps
    affinities: Array  # [sense, candidate]; it has no rows unless the word has several senses


def _read(db: sqlite3.Connection, word: int, pos: int) -> _Stored:
    rows = db.execute(_STORED, [word, pos]).fetchall()
    _, words, amounts = blobs.decode_lists("candidates", rows)
    if rows and rows[0][0]:
        return _Stored(words, amounts, blobs.decode_affinities(rows[0][0], len(words)))
    return _Stored(words, amounts, np.zeros((0, len(words))))


def _write(db: sqlite3.Connection, word: int, pos: int, stored: _Stored, kept: Array) -> None:
    """Store the candidates at some places, in that order."""
    for table in ("candidates", "affinities"):
        db.execute(f"DELETE FROM {table} WHERE word_id = ? AND pos = ?", [word, pos])
    if not len(kept):
        return
    amounts, bounds = stored.amounts[kept].clip(-127, 127), np.array([0, len(kept)])
    (others,), (evidence,) = blobs.encode_lists("candidates", stored.words[kept], amounts, bounds)
    db.execute("INSERT INTO candidates VALUES (?, ?, ?, ?)", [word, pos, others, evidence])
    if len(steps := stored.affinities[:, kept].ravel()):
        (affinities,) = blobs.encode_affinities(steps, np.array([0, len(steps)]))
        db.execute("INSERT INTO affinities VALUES (?, ?, ?)", [word, pos, affinities])


def add_candidates(
    db: sqlite3.Connection, word: int, pos: int, words: Array, evidence: Array
) -> None:
    """Add what a thesaurus says for some candidates, each of which may be new to the list.

    Nothing says which sense a new one stands for, so it gets the average chance in each sense.
    """
    old = _read(db, word, pos)
    new = np.setdiff1d(words, old.words)
    blank = np.zeros((len(new), old.amounts.shape[1]))
    average = np.zeros((len(old.affinities), 1))
    if len(old.words):
        blank[:, _SENSE] = np.median(old.amounts[:, _SENSE])
        powers = np.exp(old.affinities / blobs.AFFINITY_STEPS)
        average = np.log(powers.mean(axis=1, keepdims=True)) * blobs.AFFINITY_STEPS
    both = _Stored(
        np.append(old.words, new),
        np.rint(np.vstack((old.amounts, blank))),
        np.rint(np.hstack((old.affinities, average.repeat(len(new), axis=1)))),
    )
    order = both.words.argsort()
    places = order[both.words.searchsorted(words, sorter=order)]
    both.amounts[places, _THESAURUS] += np.rint(evidence * blobs.EVIDENCE_STEPS)
    _write(db, word, pos, both, order)


def put_in_order(db: sqlite3.Connection, word: int, pos: int) -> None:
    stored = _read(db, word, pos)
    _write(db, word, pos, stored, stored.words.argsort())


def drop_wrong_pairs(db: sqlite3.Connection) -> None:
    words, others = select(db, "word,other", _WRONG)
    for word in np.unique(words).tolist():
        for pos in range(len(POS)):
            stored = _read(db, word, pos)
            if (is_wrong := np.isin(stored.words, others[words == word])).any():
                _write(db, word, pos, stored, np.flatnonzero(~is_wrong))
