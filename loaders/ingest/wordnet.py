"""Store a wordnet: its synsets, senses and relations, and its synonyms in `synonym_links`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lexdb.loaders.database import sources, tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.ingest import wordnet_usage
from lexdb.loaders.ingest.listed_forms import listed_forms
from lexdb.loaders.ingest.meanings import MeaningWriter
from lexdb.loaders.ingest.synonyms import store_groups
from lexdb.loaders.ingest.wordnet_usage import Member, Members
from lexdb.loaders.readers.synonyms import wordnets
from lexdb.loaders.readers.synonyms.groups import Group, Meaning
from lexdb.loaders.readers.synonyms.lmf import export_installed
from lexdb.loaders.readers.synonyms.wordnets import Wordnet
from lexdb.loaders.readers.tally import Tally, tallied
from lexdb.storage.codes import ADJECTIVE, NOUN, POS, Link, Register
from lexdb.text.plain.language import Plain

__all__ = ["additions", "export_installed", "load_wordnet"]

_POS = {name: pos for pos, name in enumerate(POS)} | {"s": ADJECTIVE}
_SYNSET_LINKS = {
    "hypernym": Link.HYPERNYM,
    "instance_hypernym": Link.INSTANCE_OF,
    "similar": Link.SIMILAR,
    "also": Link.SIMILAR,
    "mero_part": Link.PART,
    "mero_substance": Link.SUBSTANCE,
    "domain_topic": Link.TOPIC,
}
# The relations, of synsets or of senses, that are stored only as `Link.RELATED`.
_RELATED = frozenset(
    ["attribute", "causes", "derivation", "entails", "mero_member", "participle", "pertainym"]
)
_WORD_LINKS = {"antonym": Link.ANTONYM, "pertainym": Link.PERTAINYM}
_MEMBERS = """
    SELECT synset_id, gloss, word FROM synsets JOIN senses ON synset_id = synsets.id
    JOIN words ON words.id = word_id
"""
_ILI = re.compile(r"i\d+")
# Open English WordNet writes the key "bank%2:38:00::" into an id as "bank__2.38.00..".
_SENSE_KEY = re.compile(r"(?:%|__)([1-5])[:.](\d\d)[:.](\d\d)[:.](.*)[:.](\d*)$")
_LAST_RANK = 99  # an arbitrary rank that is meant to follow all of a word's real senses


class _Synset(NamedTuple):
    """A row of `synsets`, and its senses."""

    pos: int
    register: int
    gloss: str | None
    members: Sequence[Member]


def load_wordnet(
    writer: Writer, source: int, path: Path, encoding: str | None, beside: Sequence[Path] = ()
) -> int:
    """Store the wordnets at `path`, and return the number of their senses.

    `beside` has the other paths of the same load, where the base of an extension may be found.
    """
    found = _read(writer, source, path, encoding, beside)
    groups: list[Group] = []
    with tallied(path, "senses", "a sense whose synset is in the wordnet") as tally:
        size = sum(_store(writer, source, wordnet, groups, tally) for wordnet in found)
    store_groups(writer, source, groups)
    return size


def additions(writer: Writer, source: int, path: Path, encoding: str | None) -> Iterator[Group]:
    """A wordnet as a dictionary, with only the synsets that the database's wordnets do not have.

    A synset that has no definition there, as in a starter, is known by its members alone.
    """
    stored: defaultdict[tuple[int, str | None], set[str]] = defaultdict(set)
    for synset, gloss, word in writer.db.execute(_MEMBERS):
        stored[synset, gloss].add(word)
    known = {(gloss, frozenset(words)) for (_, gloss), words in stored.items()}
    for wordnet in _read(writer, source, path, encoding, ()):
        members, parts = _members(wordnet), _parts_of_speech(wordnet)
        offensive = wordnet_usage.offensive_senses(members, writer.language)
        for synset in wordnet.synsets:
            own = members[synset["id"]]
            gloss = "".join(each["text"] for each in synset.get("definitions", [])[:1])
            names = frozenset(member.word for member in own)
            if (gloss, names) in known or (None, names) in known or synset["id"] not in parts:
                continue
            if not wordnet_usage.register(synset, members, writer.language):
                words = [member.word for member in own if member.sense["id"] not in offensive]
                examples = [example["text"] for example in synset.get("examples", [])]
                for word in words:
                    meaning = Meaning(
                        gloss, examples, {other: 1 for other in words if other != word}
                    )
                    yield Group([word], [], parts[synset["id"]], meanings=[meaning])


def _read(
    writer: Writer, source: int, path: Path, encoding: str | None, beside: Sequence[Path]
) -> Sequence[Wordnet]:
    """Read the wordnets at `path`, and record the licence and the credit that they state."""
    found = wordnets.read(path, encoding, writer.folder, writer.language.code, beside)
    if lexicons := [lexicon for wordnet in found for lexicon in wordnet.lexicons]:
        licence, credit = (
            "; ".join(dict.fromkeys(lexicon[key] for lexicon in lexicons))
            for key in ("license", "label")
        )
        sources.update(writer, source, licence=licence, credit=credit)
    return found


def _store(writer: Writer, source: int, wordnet: Wordnet, groups: list[Group], tally: Tally) -> int:
    """Store one wordnet, and add its synonyms to `groups`. Returns the number of senses."""
    members = _members(wordnet)
    parts = _parts_of_speech(wordnet)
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
    for between in (_synset_links(synsets, numbers), _related(synsets, members, numbers)):
        _insert(writer, "synset_links VALUES (?,?,?)", between)
    _store_examples(writer, source, synsets, rows)

    words = {member.word for row in rows for member in row.members}
    adjectives = [synset for synset in wordnet.synsets if parts.get(synset["id"]) == ADJECTIVE]
    positions = (
        (Link.NOT_BEFORE_NOUN.value, writer.ids[word], writer.ids[other])
        for word, other in wordnet_usage.not_before_noun(adjectives, members)
        if word in words
    )
    for links in (_word_links(writer, wordnet, words), positions):
        _insert(writer, f"word_links VALUES ({source},?,?,?)", links)
    defining = (
        (synset, writer.ids[word], prominence)
        for synset, row in zip(numbers.values(), rows, strict=False)
        for word, prominence in writer.language.defining_words(row.gloss or "").items()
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
    writer: Writer, source: int, synsets: Sequence[Any], rows: Sequence[_Synset]
) -> None:
    """An example counts for whichever member of its synset it uses."""
    meanings = MeaningWriter(writer, source)
    meanings.count_examples(
        [
            (
                example["text"],
                row.pos,
                {m.word: meanings.keyed(m.word, row.pos, m.key) for m in row.members},
            )
            for synset, row in zip(synsets, rows, strict=True)
            for example in synset.get("examples", [])
        ]
    )
    meanings.store()


def _members(wordnet: Wordnet) -> Members:
    """Each synset's words in its own order. Those that it does not list come last."""
    order = {name: i for s in wordnet.synsets for i, name in enumerate(s.get("members") or [])}
    indexes = {s["id"]: s["ili"] for s in wordnet.synsets if _ILI.fullmatch(s.get("ili") or "")}
    found: dict[str, list[tuple[int, Member]]] = defaultdict(list)
    for entry in wordnet.entries:
        word = entry["lemma"]["writtenForm"]
        for rank, sense in enumerate(entry.get("senses", []), 1):
            count = sum(c["value"] for c in sense.get("counts", []))
            position = order.get(sense["id"], order.get(entry["id"], len(order)))
            key = _sense_key(sense) or f"#{indexes.get(sense['synset'], sense['synset'])}"
            found[sense["synset"]].append(
                (position, Member(word, sense.get("n") or rank, count, sense, key))
            )
    return {
        s["id"]: [m for _, m in sorted(found[s["id"]], key=lambda x: (x[0], *x[1][:3]))]
        for s in wordnet.synsets
    }


def _sense_key(sense: Any) -> str | None:
    """The part of a WordNet sense key after its lemma, from the sense's identifier or its id."""
    stated = (sense.get("meta") or {}).get("identifier") or ""
    if not (found := _SENSE_KEY.search(stated) or _SENSE_KEY.search(sense["id"])):
        return None
    kind, file, number, head, head_number = found.groups()
    head = head.replace("-ap-", "'").replace("-apos-", "'")
    return f"%{kind}:{file}:{number}:{re.sub(r'[(][a-z]+[)]$', '', head)}:{head_number}"


def _parts_of_speech(wordnet: Wordnet) -> dict[str, int]:
    """The part of speech of each synset of nouns, verbs, adjectives or adverbs.

    A synset that does not state one takes that of its first word.
    """
    of_words = {
        sense["synset"]: entry["lemma"]["partOfSpeech"]
        for entry in reversed(wordnet.entries)
        for sense in entry.get("senses", [])
    }
    named = ((s["id"], s.get("partOfSpeech") or of_words.get(s["id"])) for s in wordnet.synsets)
    return {synset: _POS[name] for synset, name in named if name in _POS}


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
        if relation["relType"] in _SYNSET_LINKS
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


def _synset_links(synsets: list[Any], numbers: dict[str, int]) -> Iterator[tuple[int, int, int]]:
    for synset in synsets:
        for relation in synset.get("relations", []):
            link, target = _SYNSET_LINKS.get(relation["relType"]), numbers.get(relation["target"])
            if link is not None and target:
                yield numbers[synset["id"]], link.value, target


def _related(
    synsets: list[Any], members: Members, numbers: dict[str, int]
) -> Iterator[tuple[int, int, int]]:
    synset_of = {member.sense["id"]: name for name, own in members.items() for member in own}
    for synset in synsets:
        for holder in (synset, *(member.sense for member in members[synset["id"]])):
            for relation in holder.get("relations", []):
                target = numbers.get(synset_of.get(relation["target"], relation["target"]))
                if target and relation["relType"] in _RELATED:
                    first, second = sorted((numbers[synset["id"]], target))
                    yield first, Link.RELATED.value, second


def _word_links(
    writer: Writer, wordnet: Wordnet, stored: set[str]
) -> Iterator[tuple[int, int, int]]:
    entries = wordnet.entries
    words = {s["id"]: e["lemma"]["writtenForm"] for e in entries for s in e.get("senses", [])}
    for entry in entries:
        if entry["id"] in wordnet.borrowed and entry["lemma"]["writtenForm"] not in stored:
            continue
        word = writer.ids[entry["lemma"]["writtenForm"]]
        pos = _POS.get(entry["lemma"]["partOfSpeech"])
        if isinstance(writer.language, Plain) and pos is not None:
            for number, written in listed_forms(entry, pos, writer.language):
                yield number, word, writer.ids[written]
        elif pos == NOUN:
            for form in entry.get("forms", []):
                yield Link.PLURAL.value, word, writer.ids[form["writtenForm"]]
        for sense in entry.get("senses", []):
            for relation in sense.get("relations", []):
                link, target = _WORD_LINKS.get(relation["relType"]), words.get(relation["target"])
                if link is not None and target:
                    yield link.value, word, writer.ids[target]
