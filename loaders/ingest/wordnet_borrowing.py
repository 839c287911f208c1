"""Give a wordnet the relations of another, through the interlingual indexes of their synsets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from lexdb.errors import InputError
from lexdb.loaders.ingest.wordnet_links import SYNSET_LINKS
from lexdb.loaders.readers.synonyms import lmf
from lexdb.loaders.readers.synonyms.wordnets import Wordnet

_OPPOSED_SENSES = 3  # only a word's first senses give it antonyms; set by eye


def read_lender(path: Path, folder: Path) -> Wordnet:
    """The wordnet whose relations are borrowed. It may be in any language."""
    if not path.exists():
        raise InputError(f"There is no file or folder {path}. Check the path.")
    lender = Wordnet()
    for resource in lmf.read(path, None, folder):
        for lexicon in resource.lexicons:
            lender.add(lexicon)
    return lender


def borrow(wordnet: Wordnet, lender: Wordnet) -> None:
    """Add the lender's links and antonyms, and order each word's senses by the lender's counts."""
    own = {s["ili"]: s for s in wordnet.synsets if s.get("ili") not in (None, "", "in")}
    twins = {s["id"]: own[s["ili"]] for s in lender.synsets if s.get("ili") in own}
    if not twins:
        raise InputError(
            "The two wordnets share no interlingual index (ili). Check the file of --relations."
        )
    for synset in lender.synsets:
        for relation in synset.get("relations", []) if synset["id"] in twins else ():
            if relation["relType"] in SYNSET_LINKS and relation["target"] in twins:
                borrowed = relation | {"target": twins[relation["target"]]["id"]}
                twins[synset["id"]].setdefault("relations", []).append(borrowed)

    theirs = {s["id"]: twins[s["synset"]]["id"] for s in _senses(lender) if s["synset"] in twins}
    counts = Counter[str]()
    for sense in _senses(lender):
        counts[theirs.get(sense["id"], "")] += sum(c["value"] for c in sense.get("counts", []))
    leading = defaultdict(list)
    for entry in wordnet.entries:
        senses = entry.get("senses", [])
        if not any(sense.get("counts") or sense.get("n") for sense in senses):
            senses.sort(key=lambda sense: -counts[sense["synset"]])
        for sense in senses[:_OPPOSED_SENSES]:
            leading[sense["synset"]].append(sense)
    _oppose(wordnet, lender, theirs, leading)


def _senses(wordnet: Wordnet) -> Iterator[Any]:
    return (sense for entry in wordnet.entries for sense in entry.get("senses", []))


def _oppose(
    wordnet: Wordnet, lender: Wordnet, theirs: dict[str, str], leading: dict[str, list[Any]]
) -> None:
    """The words of two opposite synsets are antonyms, unless they share a synset too."""
    synsets = {
        sense["id"]: {each["synset"] for each in entry["senses"]}
        for entry in wordnet.entries
        for sense in entry.get("senses", [])
    }
    opposite = {
        (theirs[sense["id"]], theirs[relation["target"]])
        for sense in _senses(lender)
        for relation in sense.get("relations", [])
        if relation["relType"] == "antonym" and {sense["id"], relation["target"]} <= theirs.keys()
    }
    for first, second in sorted(opposite):
        for sense, other in product(leading[first], leading[second]):
            if synsets[sense["id"]].isdisjoint(synsets[other["id"]]):
                antonym = {"relType": "antonym", "target": other["id"]}
                sense.setdefault("relations", []).append(antonym)
