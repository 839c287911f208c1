"""Abbreviations that a corpus defines, and whether each can safely be spelled out."""

from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher

from lexdb.loaders.counting import initials
from lexdb.loaders.counting.shortenings import is_shortened
from lexdb.loaders.discovery.found import Corpus, Found, Sighted
from lexdb.loaders.discovery.wording import times
from lexdb.storage.codes import SCALE

# These were all set by reading pairs.
_ALIKE = 0.8  # the share of their letters that two spellings of one long form have in common
_MOST_COMPARED = 20  # the commonest meanings of a short form, which bounds the time
_DOMINANT = 0.75  # the share of the evidence from which one meaning is taken for the only one
_DOUBT = 0.06  # that one definition with plain initials is wrong
_DOUBT_PER_COST = 0.3  # what each unit of `initials.cost` adds to that
_DOUBT_OF_TWO_LETTERS = 0.13  # what is added for so short a form, and again if it has no capital
_DOUBT_OF_FOREIGN = 0.25  # that capitals stand for a name in another script, as WHO may
_RIVAL = 0.65  # a long form that is less likely than this casts no doubt on another
_UNSAFE = 0.55  # what a score is multiplied by where the short form often means something else
_SHARED = 0.8  # the same from the long form, which itself has only one meaning
_PLURAL_ONLY = 4  # a phrase that is this many times as common in the plural stays plural
_MANY_DOCUMENTS = 8  # a short form in fewer is taken to mean what it was defined as
# For a short form of so many letters, the share of its documents that need its long form's words.
_EXPLAINED = {2: 0.4, 3: 0.05}


def found_abbreviations(corpus: Corpus) -> Iterator[Found]:
    by_short = defaultdict(list)
    for seen in corpus.sightings("abbreviation"):
        by_short[seen.term.lower()].append(seen._replace(other=_as_lemma(corpus, seen.other)))
    for definitions in by_short.values():
        meanings = _meanings(_merged(definitions))
        weights = [
            sum(seen.occurrences for seen in wordings) * (_chance(corpus, wordings[0]) >= _RIVAL)
            for wordings in meanings
        ]
        for wordings, weight in zip(meanings, weights, strict=True):
            own, rivals = sum(seen.occurrences for seen in wordings), sum(weights) - weight
            # Another wording that was seen only once may be a slip.
            for seen in (wordings[0], *(seen for seen in wordings[1:] if seen.occurrences > 1)):
                yield from _both_ways(corpus, seen, own, rivals)


def _as_lemma(corpus: Corpus, long: str) -> str:
    """A long form without its sentence's capital, and in the singular if that is in use too."""
    *opening, last = words = long.split(" ")
    if opening and long[1:].islower() and corpus.is_in_dictionary(words[0].lower()):
        opening[0] = opening[0].lower()
    language = corpus.vocabulary.language
    plural = language.naming.plural
    if opening and plural and last.endswith(plural) and language.is_content(opening[-1].lower()):
        before, form = opening[-1].lower(), last.lower()
        for single, _ in language.uninflect(form):
            if corpus.in_a_row(before, single) * _PLURAL_ONLY > corpus.in_a_row(before, form):
                kept = sum(a == b for a, b in zip(form, single, strict=False))
                return " ".join([*opening, last[:kept] + single[kept:]])
    return " ".join([*opening, last])


def _merged(definitions: list[Sighted]) -> list[Sighted]:
    """One for each run of letters, under its commonest spelling and with the count of them all."""
    merged: dict[str, Sighted] = {}
    for seen in definitions:
        first = merged.get(key := initials.letters_of(seen.other), seen._replace(occurrences=0))
        merged[key] = first._replace(occurrences=first.occurrences + seen.occurrences)
    return sorted(merged.values(), key=lambda seen: (-seen.occurrences, len(seen.other)))


def _meanings(definitions: list[Sighted]) -> list[list[Sighted]]:
    """Group the long forms that are worded nearly alike."""
    meanings: list[list[Sighted]] = []
    for seen in definitions:
        for wordings in meanings[:_MOST_COMPARED]:
            match = SequenceMatcher(None, seen.other.lower(), wordings[0].other.lower())
            if match.quick_ratio() >= _ALIKE and match.ratio() >= _ALIKE:
                wordings.append(seen)
                break
        else:
            meanings.append([seen])
    return meanings


def _chance(corpus: Corpus, definition: Sighted) -> float:
    """That the text does define the short form so."""
    short, long, count, _ = definition
    if corpus.vocabulary.language.naming.is_unspaced and not long.isascii():
        doubt = _DOUBT if is_shortened(short, long) else _DOUBT_OF_FOREIGN
    else:
        cost = initials.cost(short, long.split(), corpus.vocabulary.language.is_content)
        doubt = _DOUBT + _DOUBT_PER_COST * min(cost, initials.WORST)
    if len(short) == 2 and not is_shortened(short, long):
        doubt += _DOUBT_OF_TWO_LETTERS * (1 + short.islower())
    return float(1 - doubt ** min(count**0.5, 2))


def _both_ways(corpus: Corpus, definition: Sighted, own: int, rivals: int) -> Iterator[Found]:
    """`own` is how often the short form is given this meaning, and `rivals` any other."""
    short, long, count, place = definition
    evidence = f"The text defines {short} as “{long}” {times(count)}"
    there = back = _chance(corpus, definition)
    if reason := _as_ordinary_word(corpus, short):
        there = back = back * _UNSAFE
    elif own < _DOMINANT * (own + rivals):
        reason = f"as something else {times(rivals)}"
        there, back = there * _UNSAFE, back * _SHARED
    elif reason := _unexplained(corpus, short, long, own):
        there, back = there * _UNSAFE, back * _SHARED
    evidence += f", but {reason}." if reason else "."
    if corpus.occurrences(long):
        long = corpus.written(long)
    yield Found(short, long, "abbreviation", round(SCALE * there), evidence, place)
    yield Found(long, short, "abbreviation", round(SCALE * back), evidence, place)


def _as_ordinary_word(corpus: Corpus, short: str) -> str | None:
    """Why a search for the short form, which ignores capitals, would often find a word."""
    lower = short.lower()
    if short.isalpha() and not corpus.vocabulary.language.is_content(lower):
        return f"“{lower}” is also a function word"
    plain = corpus.as_written[lower] + corpus.as_written[lower.capitalize()]
    if corpus.is_in_dictionary(lower) and plain > (1 - _DOMINANT) * corpus.words[lower]:
        return f"“{lower}” is also an ordinary word, which occurs {times(plain)}"
    return None


def _unexplained(corpus: Corpus, short: str, long: str, defined: int) -> str | None:
    """Why a very short form may have a common meaning that the text never spells out."""
    least = _EXPLAINED.get(len(short))
    if not least or (defined > 1 and len(short) > 2) or corpus.share_a_sense(short, long.lower()):
        return None
    documents = explained = corpus.documents_with(short.lower())
    for word in corpus.words_of(long):
        if word.isalpha() and corpus.vocabulary.language.is_content(word):
            explained = explained & corpus.documents_with(word)
    if len(documents) < _MANY_DOCUMENTS or len(explained) >= least * len(documents):
        return None
    return f"those words are in only {len(explained):,} of the {len(documents):,} documents with it"
