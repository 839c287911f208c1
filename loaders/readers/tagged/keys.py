"""WordNet's sense keys, which each corpus writes in its own way."""

import re
from collections.abc import Iterable

from lexdb.loaders.readers.tagged.records import SenseTag
from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB

_POS_OF_TYPE = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}
_SATELLITE = "5"
_KEY = re.compile(r"([^%\s]+)%([1-5])(:\d\d:\d\d:)([^:\s]*?)(?:\((?:a|p|ip)\))?(:(?:\d\d)?)")


def standard_key(written: str) -> str:
    """The key as index.sense has it. Raises ValueError if it is not a sense key.

    Only a satellite adjective has a head word. The tagged glosses give it the type of a plain
    adjective, and SemCor adds a mark such as "(a)" to its head.
    """
    if not (key := _KEY.fullmatch(written.strip().lower())):
        raise ValueError(written)
    lemma, synset_type, numbers, head, head_number = key.groups()
    return f"{lemma}%{_SATELLITE if head else synset_type}{numbers}{head}{head_number}"


def sense_tag(span: tuple[int, int], lemma: str, written: Iterable[str], id: str = "") -> SenseTag:
    """The first key gives the part of speech, and the lemma too if that is empty."""
    keys = tuple(dict.fromkeys(map(standard_key, written)))
    word, _, sense = keys[0].partition("%")
    lemma = (lemma or word).lower().replace("_", " ")
    return SenseTag(*span, lemma, _POS_OF_TYPE[sense[0]], keys, id)
