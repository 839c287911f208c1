"""Read a wordnet's file, and find each synset's words, their keys and its part of speech."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lexdb.loaders.database import sources
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.ingest.wordnet_usage import Member, Members
from lexdb.loaders.readers.synonyms import wordnets
from lexdb.loaders.readers.synonyms.wordnets import Wordnet
from lexdb.storage.codes import ADJECTIVE, ANY_POS, POS
from lexdb.text.base import Language

POS_OF_CODE = {name: pos for pos, name in enumerate(POS)} | {"s": ADJECTIVE}
_ILI = re.compile(r"i\d+")
# Open English WordNet writes the key "bank%2:38:00::" into an id as "bank__2.38.00..".
_SENSE_KEY = re.compile(r"(?:%|__)([1-5])[:.](\d\d)[:.](\d\d)[:.](.*)[:.](\d*)$")


def read_wordnets(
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
    for wordnet in found if writer.language.analyses_entries else ():
        _respell(wordnet, writer.language)
    return found


def _respell(wordnet: Wordnet, language: Language) -> None:
    """Put each entry under the lemma that is counted, and join the entries that then agree."""
    joined: dict[tuple[str, str], Any] = {}
    for entry in wordnet.entries:
        lemma, senses = entry["lemma"], entry.setdefault("senses", [])
        pos = POS_OF_CODE.get(lemma["partOfSpeech"], ANY_POS)
        lemma["writtenForm"] = language.listed_as(lemma["writtenForm"], pos)
        first = joined.setdefault((lemma["writtenForm"], lemma["partOfSpeech"]), entry)
        known = {sense["synset"] for sense in first["senses"]}
        first["senses"] += [sense for sense in senses if sense["synset"] not in known]
    wordnet.entries = list(joined.values())


def members_of(wordnet: Wordnet) -> Members:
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


def parts_of_speech(wordnet: Wordnet) -> dict[str, int]:
    """The part of speech of each synset of nouns, verbs, adjectives or adverbs.

    A synset that does not state one takes that of its first word.
    """
    of_words = {
        sense["synset"]: entry["lemma"]["partOfSpeech"]
        for entry in reversed(wordnet.entries)
        for sense in entry.get("senses", [])
    }
    named = ((s["id"], s.get("partOfSpeech") or of_words.get(s["id"])) for s in wordnet.synsets)
    return {synset: POS_OF_CODE[name] for synset, name in named if name in POS_OF_CODE}
