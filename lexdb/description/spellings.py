"""Find the spellings under which a word, a name or a title is described. This needs no NumPy."""

import unicodedata
from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice

from lexdb.text.vocabulary import Vocabulary

_ARTICLE = "the "
# These are shares of a form's uses that have a capital inside a sentence, and were set by eye.
# Beyond them, how the form was typed says less than how it is usually written.
_SELDOM_A_NAME, _MOSTLY_A_NAME = 0.2, 0.9
_LATIN = (*range(0x250), *range(0x1E00, 0x1F00))
# Unicode does not take these apart into a plain letter and a mark.
_PLAIN = str.maketrans("øłđıħ’‘ʻ–—", "oldih'''--")
_NEXT_WORD = "SELECT word FROM words WHERE word >= ? ORDER BY word LIMIT 1"
_CAPITALISED = "SELECT total(capitalised) / total(occurrences) FROM word_counts WHERE word_id = ?"


def described_spellings(
    vocabulary: Vocabulary, typed: str, is_described: Callable[[str], object]
) -> list[str]:
    """The spelling that was meant, and then those that differ from it in letter case."""
    word = " ".join(unicodedata.normalize("NFC", typed).split())
    spaced = " ".join(word.replace("_", " ").split())
    has_article = spaced.lower().startswith(_ARTICLE)
    other = spaced[len(_ARTICLE) :] if has_article else _ARTICLE + spaced
    for text in dict.fromkeys((word, spaced, other)):
        found = _likely(vocabulary, text, is_described) or _loose(vocabulary, text, is_described)
        if found:
            return found
    return []


def _likely(vocabulary: Vocabulary, word: str, is_described: Callable[[str], object]) -> list[str]:
    form = vocabulary.language.headword(word)
    common = list(islice(filter(is_described, vocabulary.spellings(form)), 1))
    capitals = dict.fromkeys((word, word.title(), word.capitalize(), word.upper()))
    names = [name for name in capitals if name != form and is_described(name)]
    is_name = word in names
    if names and common and not (is_name and word.isupper()):
        capitalised = vocabulary.one(_CAPITALISED, vocabulary.id_of(form))
        if capitalised is not None:
            is_name = capitalised >= (_SELDOM_A_NAME if is_name else _MOSTLY_A_NAME)
    return list(dict.fromkeys(names[:1] + common + names[1:] if is_name else common + names))


def _loose(vocabulary: Vocabulary, word: str, is_described: Callable[[str], object]) -> list[str]:
    """The words with the same letters in any case and with any accents, or else its singular's."""
    *first, last = vocabulary.language.headword(word).split(" ")
    singulars = (" ".join([*first, lemma]) for lemma, _ in vocabulary.language.uninflect(last))
    for text in (word, *singulars):
        if found := list(filter(is_described, same_letters(vocabulary, text))):
            return sorted(found, key=lambda other: sum(map(str.__ne__, other, word)))
    return []


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter.lower())[0].translate(_PLAIN)


@cache
def _variants() -> dict[str, list[str]]:
    """The ways to write each plain letter, in their order in the index of words."""
    found: dict[str, list[str]] = {}
    for letter in sorted({*map(chr, _LATIN), *map(chr, _PLAIN)}):
        found.setdefault(_bare(letter), []).append(letter)
    return found


def same_letters(vocabulary: Vocabulary, word: str) -> list[str]:
    """The words that differ from one only in letter case and accents.

    It walks down the index of words a letter at a time, and keeps the beginnings that exist.
    """
    beginnings = [""]
    for letter in word:
        ways = _variants().get(_bare(letter)) or sorted({letter, letter.lower(), letter.upper()})
        beginnings = [
            longer for start in beginnings for longer in _continued(vocabulary, start, ways)
        ]
    return list(filter(vocabulary.id_of, beginnings))


def _continued(vocabulary: Vocabulary, start: str, letters: list[str]) -> Iterator[str]:
    """Each way to add one of some sorted letters to a beginning, so that a word begins so."""
    following = ""
    for letter in letters:
        if following < start + letter:
            following = vocabulary.one(_NEXT_WORD, start + letter) or ""
        if not following.startswith(start) or not following:
            return
        if following.startswith(start + letter):
            yield start + letter
