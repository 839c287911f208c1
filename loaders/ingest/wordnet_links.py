"""A wordnet's relations, as rows of `synset_links` and `word_links`."""

from collections.abc import Iterator
from typing import Any

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.ingest.listed_forms import listed_forms
from lexdb.loaders.ingest.wordnet_members import POS_OF_CODE
from lexdb.loaders.ingest.wordnet_usage import Members
from lexdb.loaders.readers.synonyms.wordnets import Wordnet
from lexdb.storage.codes import NOUN, Link
from lexdb.text.plain.language import Plain

SYNSET_LINKS = {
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


def synset_links(synsets: list[Any], numbers: dict[str, int]) -> Iterator[tuple[int, int, int]]:
    for synset in synsets:
        for relation in synset.get("relations", []):
            link, target = SYNSET_LINKS.get(relation["relType"]), numbers.get(relation["target"])
            if link is not None and target:
                yield numbers[synset["id"]], link.value, target


def related_synsets(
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


def word_links(
    writer: Writer, wordnet: Wordnet, stored: set[str]
) -> Iterator[tuple[int, int, int]]:
    entries = wordnet.entries
    words = {s["id"]: e["lemma"]["writtenForm"] for e in entries for s in e.get("senses", [])}
    for entry in entries:
        if entry["id"] in wordnet.borrowed and entry["lemma"]["writtenForm"] not in stored:
            continue
        word = writer.ids[entry["lemma"]["writtenForm"]]
        pos = POS_OF_CODE.get(entry["lemma"]["partOfSpeech"])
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
