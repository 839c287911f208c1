"""Match each meaning of a dictionary with a known sense of its word, or make it a new sense."""

import sqlite3

import numpy as np

from lexdb.loaders.derive.senses.evidence import Evidence, Surroundings
from lexdb.loaders.derive.senses.inventory import Clues, Inventory, Senses
from lexdb.storage.codes import POS
from lexdb.storage.columns import select
from lexdb.storage.sense_codes import Clue, Mark
from lexdb.support.arrays import Array, pairs_within, row_dots, top, unit
from lexdb.support.sparse import unit_rows

# These were set by reading the matches of common words.
_BY_WORDS, _BY_TOPIC, _BY_USAGE, _BY_COUNT = 1.0, 0.3, 0.25, 0.015
_SAME = 0.33  # the likeness from which a meaning is taken for a known sense
_NOT_DIGITAL = 0.3  # a post on a blog is defined much as one in the mail is, but is another thing
_MANY_SUBSTITUTES = 60
_PAIRS_AT_ONCE = 200_000
# A bilingual dictionary's definitions are short, so they are matched last.
_IN_TURN = """
    SELECT id FROM sources WHERE id IN (SELECT source_id FROM meanings WHERE key IS NULL)
    ORDER BY kind = 'dictionary', id
"""
_OUT_OF_USE = Mark.ARCHAIC | Mark.MARGINAL | Mark.OFFENSIVE


def match_meanings(
    db: sqlite3.Connection, inventory: Inventory, around: Surroundings, clues: Clues
) -> None:
    """Sources are taken in turn, so that each is also compared with what the earlier ones said."""
    known = len(inventory.keys)
    is_first = [False] * known  # whether a new sense came from the first source to have its lemma
    columns = select(db, "source_id,id,word_id,pos,marks", "meanings WHERE key IS NULL")
    for (source,) in db.execute(_IN_TURN).fetchall():
        keep = (columns[0] == source) & (columns[4] & _OUT_OF_USE == 0)
        ids, words, pos, marks = (column[keep] for column in columns[1:])
        entries = np.array(list(map(inventory.entry, words.tolist(), pos.tolist())), int)
        places = np.full(len(inventory.sense_of_meaning), -1)
        places[ids] = np.arange(len(ids))
        own = clues._replace(owner=places[clues.owner]).where(places[clues.owner] >= 0)
        listed = Evidence(
            around, Senses(entries, words, pos, 0 * ids, 0 * ids, marks, 0 * ids), own
        )
        senses = _closest(listed, Evidence(around, inventory.senses(), inventory.clues(clues)))
        taken = np.bincount(inventory.senses().entry, minlength=len(inventory.entries))
        is_first += (taken[entries[senses < 0]] == 0).tolist()
        for i in np.flatnonzero(senses < 0).tolist():
            word, part = int(words[i]), int(pos[i])
            while inventory.find(word, part, key := f"#{POS[part]}{taken[entries[i]] + 1}") >= 0:
                taken[entries[i]] += 1
            senses[i] = inventory.add(word, part, key, int(marks[i]), source)
        inventory.sense_of_meaning[ids] = senses
    if len(inventory.keys) > known:
        inventory.keep(
            _worth_keeping(
                db, Evidence(around, inventory.senses(), inventory.clues(clues)), known, is_first
            )
        )


def _worth_keeping(
    db: sqlite3.Connection, evidence: Evidence, known: int, is_first: list[bool]
) -> Array:
    """A dictionary has many rare senses. Beside a wordnet's, a new one needs more to back it."""
    senses = evidence.senses
    return np.asarray(
        (np.arange(len(senses.word)) < known)
        | is_first
        | (senses.marks & Mark.DIGITAL > 0)
        | np.isin(senses.source, select(db, "id", "sources WHERE kind = 'wordnet'")[0])
        | (evidence.total(Clue.LISTED) > 1)
        | (evidence.total(Clue.SUBSTITUTE) >= _MANY_SUBSTITUTES)
    )


def _closest(listed: Evidence, known: Evidence) -> Array:
    """The known sense that each listed one is, or -1."""
    ours, theirs = pairs_within(listed.senses.entry, known.senses.entry)
    same_case = listed.senses.word[ours] == known.senses.word[theirs]
    ours, theirs = ours[same_case], theirs[same_case]
    counts = np.maximum(known.senses.tagged, known.total(Clue.TAGGED))
    likeness = _BY_COUNT * np.log1p(counts[theirs])
    likeness -= _NOT_DIGITAL * (
        (listed.senses.marks[ours] & Mark.DIGITAL > 0) & ~known.is_digital[theirs]
    )
    bags = [unit_rows(side.subject + side.kin + 0.5 * side.company) for side in (listed, known)]
    for start in range(0, len(ours), _PAIRS_AT_ONCE):
        some = slice(start, start + _PAIRS_AT_ONCE)
        likeness[some] += _BY_WORDS * bags[0][ours[some]].multiply(bags[1][theirs[some]]).sum(
            axis=1
        )
    first, second = (unit(s.topics(s.subject + 0.5 * s.company)) for s in (listed, known))
    likeness += _BY_TOPIC * row_dots(first, ours, second, theirs)
    first, second = (side.usage(slice(None)) for side in (listed, known))
    likeness += _BY_USAGE * row_dots(first, ours, second, theirs)
    same = _SAME if len(known.figures.lsa) > 1 else _SAME / 2  # with no vectors, only words count
    best = top(ours, likeness, 1) & (likeness >= same)
    found = np.full(len(listed.rows), -1)
    found[ours[best]] = theirs[best]
    return found
