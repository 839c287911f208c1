"""What the tagger knows of each form: its readings, and how the corpora use it."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from lexdb.storage.codes import ANY_POS, BASE_TAG, POS_OF_TAG
from lexdb.text.caching import Memo
from lexdb.text.english import morphology, tokens, words
from lexdb.text.sentence import POS_OF_CLASS, TAG_OF_CLASS, WordClass
from lexdb.text.traits import (
    CAN_BE_NOUN,
    CAPITAL,
    CONTENT,
    ENDS_SENTENCE,
    IN_DICTIONARY,
    PUNCTUATION,
    Token,
)

_POS, _INFLECTION = POS_OF_CLASS.tolist(), TAG_OF_CLASS.tolist()
CACHED_TOKENS = 150_000  # more than a shard of a corpus has, which was judged by eye
UNSEEN = "-------"  # the usage of a form that the corpora have too seldom


class Entry(NamedTuple):
    # A digit for how often it has a capital, and one for how often it has each kind of neighbour.
    usage: str
    readings: tuple[tuple[str, int], ...]  # each lemma and `Tag` that the dictionary gives it
    tags: tuple[int, ...]  # those of the readings


def entry_line(form: str, usage: str, readings: Iterable[tuple[str, int]]) -> str:
    return "\t".join([form, usage, *(f"{'' if w == form else w} {tag}" for w, tag in readings)])


class WordList:
    """Sorted lines that are searched by bisection, so that nothing has to be built at start-up."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.get = Memo(self._search, CACHED_TOKENS).__getitem__

    def _search(self, form: str) -> Entry | None:
        key = form + "\t"
        at = bisect_left(self.lines, key)
        if at == len(self.lines) or not self.lines[at].startswith(key):
            return None
        _, usage, *fields = self.lines[at].split("\t")
        readings, tags = [], []
        for field in fields:
            lemma, _, tag = field.rpartition(" ")
            tags.append(int(tag))
            readings.append((lemma or form, tags[-1]))
        return Entry(usage, tuple(readings), tuple(tags))

    def _spelling(self, form: str) -> str:
        """A word that a line end broke is whole again, and "naïve" is the dictionary's "naive"."""
        if tokens.LINE_END_HYPHEN in form and len(form) > 1:
            joined, hyphenated = (form.replace(tokens.LINE_END_HYPHEN, dash) for dash in ("", "-"))
            parts_known = all(map(self.get, hyphenated.split("-")))
            form = hyphenated if parts_known and not self.get(joined) else joined
        plain = tokens.without_accents(form)
        entry = self.get(plain) if len(plain) > 2 else None
        return plain if entry and entry.readings else form

    def look_up(self, written: str) -> Token:
        form = tokens.form(written)
        form = form if form.isascii() else self._spelling(form)
        traits = CAPITAL if written != written.lower() else 0
        if words.is_content(form):
            entry = self.get(form)
            if entry is None or not entry.readings:
                return Token(form, (form,), traits | CONTENT | CAN_BE_NOUN, written)
            for tag in entry.tags:
                traits |= 1 << POS_OF_TAG[tag]
            lemmas = tuple(dict(entry.readings))
            return Token(form, lemmas, traits | CONTENT | IN_DICTIONARY, written)
        if any(map(str.isalnum, form)):
            return Token(form, (form,), traits, written)
        ends = ENDS_SENTENCE if form in (".", "!", "?") else 0
        return Token(form, (), PUNCTUATION | ends, written)

    def lemma(self, form: str, tag: int) -> str:
        """The lemma of a form that has a tag. One that the dictionary lacks is found by rule."""
        if tag == WordClass.AUX:
            return words.AUXILIARY_LEMMAS.get(form, form)
        if (pos := _POS[tag]) == ANY_POS:
            return form
        entry = self.get(form)
        if entry and len(entry.tags) == 1 and POS_OF_TAG[entry.tags[0]] == pos:
            return entry.readings[0][0]
        readings = [
            pair for pair in (entry.readings if entry else ()) if POS_OF_TAG[pair[1]] == pos
        ]
        wanted = _INFLECTION[tag]
        exact = [lemma for lemma, found in readings if found == wanted]
        if tag == WordClass.NNS:  # "things" is also listed as a lemma of its own
            exact.sort(key=lambda lemma: lemma == form and morphology.looks_plural(form))
        if readings:
            return (exact or [lemma for lemma, _ in readings])[0]
        if wanted == BASE_TAG[pos]:
            return form
        stems = [stem for stem, _ in morphology.uninflect(form, [wanted])]
        return next(filter(self.get, sorted(stems, key=len, reverse=True)), form)
