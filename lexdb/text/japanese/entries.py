"""What the analyser makes of a word that stands alone, as in a dictionary or a query."""

from collections.abc import Iterator

from lexdb.storage.codes import ADJECTIVE, ADVERB, BASE_TAG, NOUN, VERB
from lexdb.text.japanese.joining import words
from lexdb.text.japanese.kinds import unit
from lexdb.text.japanese.sudachi import morphemes
from lexdb.text.japanese.tokens import keys, listed_as, look_up
from lexdb.text.japanese.words import TO_HIRAGANA
from lexdb.text.traits import CONTENT

_POS = {"NN": NOUN, "PROPN": NOUN, "VB": VERB, "ADJ": ADJECTIVE, "ADV": ADVERB}
_DO = "する"
_LAST_IN_PHRASE = frozenset(["に", "と", "で", "も", "て", "ず", "ない", "なく"])


def as_part(word: str, pos: int) -> str | None:
    """An entry's lemma in a part of speech, if it can have that. As a verb, 購入 is 購入する."""
    found = list(words(word))
    if len(found) != 1:
        return listed_as(word, pos) if pos == NOUN else None
    (one,) = found
    own, use = _POS.get(one.tag, NOUN), one.last.morpheme.pos[2]
    if own == VERB and not one.last.morpheme.pos[5].startswith(("終止形", "連体形")):
        own = NOUN  # a verb's stem is listed as a noun
    if pos == VERB and own == NOUN and use.startswith("サ変"):
        return listed_as(word + _DO, VERB)
    fits = own == pos or (pos == ADJECTIVE and "形状詞可能" in use)
    return listed_as(word, pos) if fits else None


def uninflect(form: str) -> Iterator[tuple[str, int]]:
    """The lemma and tag of one word with its auxiliaries, or of another spelling of a word."""
    found = list(words(form))
    if found and [one for one in found if one.is_content] == found[:1]:
        first = found[0]
        if first.lemma != form:
            yield first.lemma, BASE_TAG[_POS[first.tag]]


def may_show(spelling: str, lemma: str) -> bool:
    """A spelling has to end as its lemma does, since Sudachi reads 感じた as the old 感ずる."""
    ending = "じる" if lemma.endswith("じる") else lemma[-1:]
    return not "ぁ" <= ending[:1] <= "ゖ" or spelling.translate(TO_HIRAGANA).endswith(ending)


def phrase_forms(entry: str) -> list[str]:
    """The tokens of a compound, an idiom or an adverb such as 非常に.

    An entry such as 発表される or ジャズの is only a form of a word, and has no count of its own.
    """
    tokens = [look_up(key) for piece in entry.split() for key in keys(piece)]
    content = [token.traits & CONTENT for token in tokens]
    if any(content) and (content[-1] or tokens[-1].form in _LAST_IN_PHRASE):
        return [token.form for token in tokens]
    return [entry]


def constituents(phrase: str) -> list[str]:
    """The lemmas of a phrase's content words, or else of the parts of its one compound word."""
    found = list(words(phrase))
    lemmas = [one.lemma for one in found if one.is_content] or [one.lemma for one in found[:1]]
    if lemmas != [phrase]:
        return [lemma for lemma in lemmas if lemma != _DO] or lemmas
    parts = [unit(morpheme).lemma for morpheme in morphemes(phrase)]
    return [part for part in parts if part != _DO] if len(parts) > 1 else []
