"""Japanese words as the tokens that every language has."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB
from lexdb.text.japanese.joining import Joined, words
from lexdb.text.japanese.kinds import folded, unit
from lexdb.text.japanese.sudachi import morphemes
from lexdb.text.traits import CONTENT, ENDS_SENTENCE, PUNCTUATION, Token

PREFIX, SUFFIX = 256, 512  # traits of this language's own, for those that are not joined to a noun

_POS = {"NN": NOUN, "PROPN": NOUN, "VB": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB}
_AFFIXES = {**dict.fromkeys("hf", PREFIX), **dict.fromkeys("xXuH", SUFFIX)}
_KEYS_CACHED = 200_000
_SEPARATOR = "\t"


class Fields(NamedTuple):
    """What a token's key holds. The last three are those of its last morpheme."""

    written: str
    tag: str
    lemma: str
    spelling: str
    is_potential: str  # empty if it is not
    kind: str
    subclass: str
    conjugation: str  # its conjugated form, if it has one


def keys(text: str) -> list[str]:
    """A token's key carries its analysis, because that depends on its sentence."""
    return list(map(_key, words(text)))


@lru_cache(_KEYS_CACHED)
def _key(word: Joined) -> str:
    written, tag, lemma, spelling, last = word
    pos = last.morpheme.pos
    is_potential = "yes" if last.is_potential or (last.kind == "b" and lemma != "できる") else ""
    return _SEPARATOR.join(
        (written, tag, lemma, spelling, is_potential, last.kind, pos[1], pos[5].strip("*"))
    )


@lru_cache(_KEYS_CACHED)
def fields(key: str) -> Fields:
    return Fields(*key.split(_SEPARATOR))


def look_up(key: str) -> Token:
    written, tag, lemma, spelling, _, kind, subclass, _ = fields(key)
    if tag in _POS:
        variant = spelling if spelling != lemma else ""
        return Token(lemma, (lemma,), CONTENT | 1 << _POS[tag], written, variant)
    form = folded(written)
    if tag in ("PUNCT", "SYM"):
        return Token(form, (), PUNCTUATION | ENDS_SENTENCE * (subclass == "句点"), written)
    return Token(form, (form,), _AFFIXES.get(kind, 0) * (tag == "X"), written)


def lemmas_of(written: str) -> Iterator[str]:
    """The lemma of one content word with any auxiliaries, such as 食べました."""
    found = [word.lemma for word in words(written.strip()) if word.is_content]
    if len(found) == 1:
        yield found[0]


def quality_of(noun: str) -> str:
    """The adjective that a noun such as 美しさ is made from. Any other noun is left as it is."""
    parts = list(map(unit, morphemes(noun))) if noun.endswith("さ") else []
    return parts[0].lemma if len(parts) == 2 and parts[0].kind in "ijaq" else noun


def listed_as(word: str, pos: int) -> str:
    """The lemma of a dictionary's entry if it is one word, and otherwise the entry as written."""
    word = folded(word)
    word = word if word.isascii() else word.replace("+", "")
    for before, entry, after in _in_context(word, pos):
        place = len(before)
        for one in words(before + entry + after):
            if place == 0 and one.written == entry and _is_entry(one, pos):
                return one.lemma
            place -= len(one.written)
    return word


def _in_context(word: str, pos: int) -> Iterator[tuple[str, str, str]]:
    """An entry between words that show its part of speech, which Sudachi may miss in it alone."""
    yield "", word, ""
    if pos == NOUN:
        yield "その", word, "を"
    elif pos == VERB:
        yield "それを", word, "。"
        yield "", word + "する", ""
    elif pos == ADJECTIVE:
        yield "", word.removesuffix("な").removesuffix("だ"), "な人"
        yield "とても", word, "。"
    elif pos == ADVERB:
        yield "彼は", word, "歩く"


def _is_entry(word: Joined, pos: int) -> bool:
    """An inflected form, such as 早く or the potential 読める, is an entry of its own."""
    if word.tag not in _POS or (pos in _POS.values() and _POS[word.tag] != pos):
        return False
    inflects = word.last.kind in "vwijsbgZ"
    return not inflects or (word.spelling == word.written and not word.last.is_potential)
