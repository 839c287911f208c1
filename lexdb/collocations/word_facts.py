"""A word's definitions, parts of speech and frequency, in the form that Datamuse gives them."""

from collections import Counter
from typing import NamedTuple

from lexdb.collocations.word_list import WordList, key_of
from lexdb.records import Association
from lexdb.storage.codes import VERB, Register
from lexdb.text.vocabulary import Vocabulary

_POS_TAGS = ("n", "v", "adj", "adv")
_OTHER_POS = "u"
_PER = 1_000_000  # tokens
_SENSES = f"""
    SELECT pos, definition FROM known_senses
    WHERE lemma = ? AND NOT marks & {Register.OFFENSIVE.value} ORDER BY rank
"""


class Result(NamedTuple):
    found: Association
    lemma: str  # the spelling that it is stored under
    pos: int | None = None  # the part of speech that the query points to


def with_facts(vocabulary: Vocabulary, words: WordList, result: Result, flags: str) -> Association:
    """The result with what `md` asks for."""
    found, pos = result.found, result.pos
    if not flags:
        return found
    word, tags = _entry(vocabulary, result), list(found.tags or ())
    parts = _parts(vocabulary, word, pos) if "p" in flags or "d" in flags else []
    if "p" in flags:
        is_closed = not vocabulary.language.is_content(vocabulary.form(word))
        if not parts or (is_closed and pos is None and parts[0] != VERB):
            tags.append(_OTHER_POS)
        tags += [_POS_TAGS[part] for part in parts]
    if "f" in flags:
        tags.append(f"f:{_frequency(vocabulary, words, word):.6f}")
    if "d" in flags:
        found.defs, found.headword = _definitions(vocabulary, word, parts)
    found.tags = tags or None
    return found


def _entry(vocabulary: Vocabulary, result: Result) -> str:
    """The spelling to look up. Japanese has one entry for all the spellings of a word."""
    if not vocabulary.language.analyses_entries:
        return result.found.word
    entries = (
        word for word in vocabulary.spellings(result.lemma) if vocabulary.stored_analyses(word)
    )
    return next(entries, result.lemma)


def _senses(vocabulary: Vocabulary, word: str) -> list[tuple[int, str | None]]:
    return vocabulary.all(_SENSES, vocabulary.language.headword(word))


def _parts(vocabulary: Vocabulary, word: str, first: int | None) -> list[int]:
    """A word's parts of speech, commonest first unless another one is to be."""
    shares = Counter({pos: 0.0 for pos, _ in _senses(vocabulary, word)})
    for analysis in vocabulary.analyses(word) or vocabulary.analyses(vocabulary.form(word)):
        shares.update({analysis.pos: analysis.share})
    return sorted(shares, key=lambda pos: (pos != first, -shares[pos], pos))


def _frequency(vocabulary: Vocabulary, words: WordList, word: str) -> float:
    """Occurrences in a million tokens. A long name is counted under its capitals."""
    if (figures := vocabulary.counts.figures) is None or not figures.tokens:
        return 0
    spellings = (vocabulary.form(word), word, word.title())
    counts = (words.occurrences[key_of(vocabulary, spelling)] for spelling in spellings)
    return float(next(filter(None, counts), 0) * _PER / figures.tokens)


def _definitions(
    vocabulary: Vocabulary, word: str, parts: list[int]
) -> tuple[list[str] | None, str | None]:
    """The definitions of a word, or else those of its lemma together with that lemma."""
    for lemma, possible in [(word, None), *vocabulary.lemmas(vocabulary.form(word))]:
        senses = _senses(vocabulary, lemma)
        found = dict.fromkeys(
            f"{_POS_TAGS[part]}\t{definition}"
            for part in parts
            for pos, definition in senses
            if definition and pos == part and (possible is None or pos in possible)
        )
        if found:
            return list(found), None if lemma == word else lemma
    return None, None
