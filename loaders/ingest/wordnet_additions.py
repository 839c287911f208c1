"""Take from a wordnet only what it adds to those that the database has."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.ingest import wordnet_usage
from lexdb.loaders.ingest.wordnet_members import (
    members_of,
    parts_of_speech,
    read_wordnets,
)
from lexdb.loaders.readers.synonyms.groups import Group, Meaning

_MEMBERS = """
    SELECT synset_id, gloss, word FROM synsets JOIN senses ON synset_id = synsets.id
    JOIN words ON words.id = word_id
"""


def additions(writer: Writer, source: int, path: Path, encoding: str | None) -> Iterator[Group]:
    """A wordnet as a dictionary, with only the synsets that the database's wordnets do not have.

    A synset that has no definition there, as in a starter, is known by its members alone.
    """
    stored: defaultdict[tuple[int, str | None], set[str]] = defaultdict(set)
    for synset, gloss, word in writer.db.execute(_MEMBERS):
        stored[synset, gloss].add(word)
    known = {(gloss, frozenset(words)) for (_, gloss), words in stored.items()}
    for wordnet in read_wordnets(writer, source, path, encoding, ()):
        members, parts = members_of(wordnet), parts_of_speech(wordnet)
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
