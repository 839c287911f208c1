"""Put a dictionary's entries under the lemmas that the language's analyser counts."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, cached_property

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.readers.synonyms.groups import Group
from lexdb.storage.codes import ANY_POS, VERB, Link


class Listing:
    """Respells the groups of one source, and keeps the spellings that they had."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._language = writer, (language := writer.language)
        self._listed_as, self._as_part = cache(language.listed_as), cache(language.as_part)
        self._spellings: set[tuple[str, str]] = set()  # a variant, and its lemma

    @cached_property
    def _uses(self) -> dict[str, int]:
        counts = (
            "SELECT word, sum(occurrences) FROM word_counts JOIN words ON id = word_id GROUP BY id"
        )
        return dict(self._writer.db.execute(counts))

    def _by_use(self, lemmas: Iterable[str]) -> list[str]:
        """The commonest in the corpora comes first."""
        return sorted(lemmas, key=lambda lemma: -self._uses.get(lemma, 0))

    def respelled(self, groups: Iterable[Group]) -> Iterator[Group]:
        if not self._language.analyses_entries:
            yield from groups
            return
        for group in groups:
            yield (listed := self._respelled(group))
            if group.pos == ANY_POS and group.synonyms:  # its verbal nouns also hold as verbs
                verbs = self._respelled(group._replace(pos=VERB, is_tentative=True))
                if {*verbs.words, *verbs.synonyms} - {*listed.words, *listed.synonyms}:
                    yield verbs

    def _respelled(self, group: Group) -> Group:
        words, synonyms = (self._lemmas(some, group) for some in (group.words, group.synonyms))
        if group.glosses:  # its words are the spellings of one entry
            # A further spelling that is commoner than the first was taken for another word.
            most = self._uses.get(words[0])
            words = self._by_use(w for w in words if not most or self._uses.get(w, 0) <= most)
            self._spellings.update((other, words[0]) for other in words[1:])
        if group.is_basic:
            self._writer.ids.numbers(words)
        for written in group.spellings if words else ():
            self._spellings.add((self._language.form(written), words[0]))
        if group.is_tentative and len({*words, *synonyms}) < 2:
            return Group([], [])
        return group._replace(words=words, synonyms=synonyms)

    def _lemmas(self, words: Sequence[str], group: Group) -> list[str]:
        found: dict[str, None] = {}
        for word in words:
            ways = [self._lemma(way, group) for way in (word, *group.variants.get(word, ()))]
            if lemmas := self._by_use(filter(None, ways)):
                found[lemmas[0]] = None
                self._spellings.update((other, lemmas[0]) for other in lemmas[1:])
        return list(found)

    def _lemma(self, word: str, group: Group) -> str | None:
        """A name or an abbreviation keeps its capitals."""
        lemma = (self._as_part if group.is_tentative else self._listed_as)(word, group.pos)
        return word if lemma == word.lower() else lemma

    def store(self, source: int, wanted: Container[str] | None) -> None:
        """Store the other spellings of some words, or of all."""
        writer = self._writer
        writer.db.executemany(
            f"INSERT OR IGNORE INTO word_links VALUES ({source}, {Link.SPELLING}, ?, ?)",
            [
                (writer.ids[variant], writer.ids[lemma])
                for variant, lemma in sorted(self._spellings)
                if variant != lemma and (wanted is None or lemma in wanted)
            ],
        )
