"""Store a wordnet: its synsets, senses and relations, and its synonyms in `synonym_links`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexdb.loaders.counting.uses import Example
from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.ingest import wordnet_usage
from lexdb.loaders.ingest.meanings import MeaningWriter
from lexdb.loaders.ingest.synonyms import store_groups
from lexdb.loaders.ingest.wordnet_borrowing import borrow, read_lender
from lexdb.loaders.ingest.wordnet_links import (
    SYNSET_LINKS,
    related_synsets,
    synset_links,
    word_links,
)
from lexdb.loaders.ingest.wordnet_members import members_of, parts_of_speech, read_wordnets
from lexdb.loaders.ingest.wordnet_usage import Member, Members
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.loaders.readers.synonyms.lmf import export_installed
from lexdb.loaders.readers.synonyms.wordnets import Wordnet
from lexdb.loaders.readers.tally import Tally, tallied
from lexdb.storage.codes import ADJECTIVE, Link, Register

__all__ = ["export_installed", "load_wordnet"]

_LAST_RANK = 99  # an arbitrary rank that is meant to follow all of a word's real senses


class _Synset(NamedTuple):
    """A row of `synsets`, and its senses."""

    pos: int
    register: int
    gloss: str | None
    members: Sequence[Member]


def load_wordnet(
    writer: Writer,
    source: int,
    path: Path,
    encoding: str | None,
    beside: Sequence[Path] = (),
    relations: Path | None = None,
    jobs: int | None = 1,
) -> int:
    """Store the wordnets at `path`, and return the number of their senses.

    `beside` has the other paths of the same load, where the base of an extension may be found.
    `relations` is a wordnet to borrow relations from.
    """
    found = read_wordnets(writer, source, path, encoding, beside)
    if relations:
        lender = read_lender(relations, writer.folder)
        for wordnet in found:
            borrow(wordnet, lender)
    groups: list[Group] = []
    with tallied(path, "senses", "a sense whose synset is in the wordnet") as tally:
        size = sum(_store(writer, source, wordnet, groups, tally, jobs) for wordnet in found)
    store_groups(writer, source, groups)
    return size


def _store(
    writer: Writer,
    source: int,
    wordnet: Wordnet,
    groups: list[Group],
    tally: Tally,
    jobs: int | None,
) -> int:
    """Store one wordnet, and add its synonyms to `groups`. Returns the number of senses."""
    members = members_of(wordnet)
    parts = parts_of_speech(wordnet)
    _count_senses(wordnet, members, parts, tally)
    kept = _own_synsets(wordnet, members)
    synsets = [s for s in wordnet.synsets if s["id"] in parts and s["id"] in kept]
    numbers = {synset["id"]: n for n, synset in enumerate(synsets, writer.next_id("synsets"))}
    rows = [
        _Synset(
            parts[synset["id"]],
            wordnet_usage.register(synset, members, writer.language),
            synset["definitions"][0]["text"] if synset.get("definitions") else None,
            members[synset["id"]],
        )
        for synset in synsets
    ]
    groups += (group for row in rows for group in _groups(row, wordnet))
    offensive = wordnet_usage.offensive_senses(members, writer.language)
    size = _store_synsets(writer, source, _set_apart(rows, offensive))
    for between in (synset_links(synsets, numbers), related_synsets(synsets, members, numbers)):
        _insert(writer, "synset_links VALUES (?,?,?)", between)
    meanings = MeaningWriter(writer, source, jobs)
    _store_examples(meanings, synsets, rows)

    words = {member.word for row in rows for member in row.members}
    adjectives = [synset for synset in wordnet.synsets if parts.get(synset["id"]) == ADJECTIVE]
    positions = (
        (Link.NOT_BEFORE_NOUN.value, writer.ids[word], writer.ids[other])
        for word, other in wordnet_usage.not_before_noun(adjectives, members)
        if word in words
    )
    for links in (word_links(writer, wordnet, words), positions):
        _insert(writer, f"word_links VALUES ({source},?,?,?)", links)
    in_glosses = meanings.finder.in_definitions(row.gloss or "" for row in rows)
    defining = (
        (synset, writer.ids[word], prominence)
        for found, synset in zip(in_glosses, numbers.values(), strict=False)
        for word, prominence in found.items()
    )
    _insert(writer, "definition_words VALUES (?,?,?)", defining)
    return size


def _insert(writer: Writer, target: str, rows: Iterable[tuple[object, ...]]) -> None:
    writer.db.executemany(f"INSERT OR IGNORE INTO {target}", rows)


def _store_synsets(writer: Writer, source: int, rows: Sequence[_Synset]) -> int:
    first = writer.next_id("synsets")
    tables.insert(
        writer.db,
        "synsets",
        id=list(range(first, first + len(rows))),
        source_id=source,
        pos=[row.pos for row in rows],
        register=[row.register for row in rows],
        gloss=[row.gloss for row in rows],
    )
    senses = [
        (number, position, writer.ids[member.word], member.rank, member.tagged)
        for number, row in enumerate(rows, first)
        for position, member in enumerate(row.members)
    ]
    _insert(writer, "senses VALUES (?,?,?,?,?)", senses)
    keys = (
        (number, position, member.key)
        for number, row in enumerate(rows, first)
        for position, member in enumerate(row.members)
    )
    _insert(writer, "sense_keys VALUES (?,?,?)", keys)
    return len(senses)


def _store_examples(
    meanings: MeaningWriter, synsets: Sequence[Any], rows: Sequence[_Synset]
) -> None:
    """An example counts for whichever member of its synset it uses."""
    meanings.count_examples(
        [
            Example(
                example["text"],
                row.pos,
                {m.word: meanings.keyed(m.word, row.pos, m.key) for m in row.members},
            )
            for synset, row in zip(synsets, rows, strict=True)
            for example in synset.get("examples", [])
        ]
    )
    meanings.store()


def _count_senses(
    wordnet: Wordnet, members: Members, parts: Mapping[str, int], tally: Tally
) -> None:
    for entry in wordnet.entries:
        for sense in entry.get("senses", []):
            if sense["id"] in wordnet.borrowed:
                continue
            if sense["synset"] in parts:
                tally.use()
            elif sense["synset"] in members:
                tally.leave_out("not of a noun, verb, adjective or adverb")
            else:
                tally.cannot_read(repr(sense["id"]))


def _own_synsets(wordnet: Wordnet, members: Members) -> set[str]:
    """The synsets that this source states or adds to, and those that they link to.

    An extension keeps its own copy of these, so that it and its base can each be unloaded.
    """
    own = {name for name in members if name not in wordnet.borrowed or name in wordnet.extended}
    for entry in wordnet.entries:
        for sense in entry.get("senses", []):
            changed = sense["id"] in wordnet.extended or sense["id"] not in wordnet.borrowed
            if changed or (entry["id"] in wordnet.extended and entry.get("forms")):
                own.add(sense["synset"])
    return own | {
        relation["target"]
        for synset in wordnet.synsets
        if synset["id"] in own
        for relation in synset.get("relations", [])
        if relation["relType"] in SYNSET_LINKS
    }


def _groups(row: _Synset, wordnet: Wordnet) -> Iterator[Group]:
    """A synset's pairs, less those that an extension's base has already given."""
    old = [member.word for member in row.members if member.sense["id"] in wordnet.borrowed]
    new = [member.word for member in row.members if member.sense["id"] not in wordnet.borrowed]
    yield Group(new, old + new, row.pos)
    if old:
        yield Group(old, new, row.pos)


def _set_apart(rows: Sequence[_Synset], offensive: set[str]) -> list[_Synset]:
    """Move each offensive sense of an ordinary synset to an offensive copy, after all the rows.

    This is needed because a register is stored for a synset, and not for a sense. The copy also
    has the ordinary words, for each of which it is ranked as the last sense.
    """
    kept, copies = [], []
    for row in rows:
        ordinary = [member for member in row.members if member.sense["id"] not in offensive]
        if len(ordinary) == len(row.members) or row.register & Register.OFFENSIVE:
            kept.append(row)
            continue
        marked = row._replace(register=row.register | Register.OFFENSIVE.value)
        kept.append(row._replace(members=ordinary) if ordinary else marked)
        if ordinary:
            least = [
                m._replace(rank=_LAST_RANK, tagged=0, key="") if m in ordinary else m
                for m in row.members
            ]
            copies.append(marked._replace(members=least))
    return kept + copies
