"""`describe`: find a word's senses, choose among them, and give the descriptors of each."""

import shlex
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from lexdb.description import scoring
from lexdb.description.evidence import expressions
from lexdb.description.lists import Listed, Lists
from lexdb.description.spellings import described_spellings
from lexdb.errors import QueryError
from lexdb.limits import check_choice
from lexdb.records import DescribedSense, Description, Descriptor
from lexdb.storage.codes import KINDS, POS
from lexdb.text.vocabulary import Vocabulary

if TYPE_CHECKING:
    from lexdb.senses.ranking import SenseRanker

# These were set by eye.
_NEXT_SPELLING = 0.05  # the weight of each spelling against the one before it
_SENSES_NAMED = 5  # in an error

_BROADER = KINDS.index("broader")


class Asked(NamedTuple):
    """The options of `Lexicon.describe`."""

    n: int
    method: str = "blend"
    min_frequency: int = 1
    kind: str | None = None
    evidence: bool = False
    offensive: bool = False
    context: str | None = None
    sense: str | int | None = None
    pos: int | None = None


class Describer:
    """`ranker` is called only when there is a sentence to choose by."""

    def __init__(self, vocabulary: Vocabulary, ranker: "Callable[[], SenseRanker | None]") -> None:
        self.vocabulary, self._ranker, self._lists = vocabulary, ranker, Lists(vocabulary)

    def describe(self, word: str, asked: Asked) -> Description:
        check_choice("method", asked.method, scoring.Method)
        if asked.kind is not None:
            check_choice("kind", asked.kind, scoring.Kind)
        if asked.method != "blend":
            return self._by_paper(word, asked)
        senses = self._senses(word, asked)
        if not senses:
            return Description(word, None, [], self._unknown(word))
        chances = self._chances(word, senses, asked.context)
        places = [i for i, sense in enumerate(senses) if asked.pos in (None, sense.pos)]
        if not asked.offensive:
            places = [i for i in places if not senses[i].is_offensive] or places
        total = sum(chances[i] for i in places)
        if asked.context:
            places.sort(key=lambda i: -chances[i])
        records = (self._record(senses[i], i + 1, chances[i] / total, asked) for i in places)
        found = [record for record in records if record.descriptors]
        if asked.sense is not None:
            rank = self._rank_of(str(asked.sense).strip(), word, senses)
            found.sort(key=lambda record: record.rank != rank)
            found = found if found and found[0].rank == rank else []
        if not found:
            return Description(word, senses[0].spelling, [], _no_evidence(word, asked))
        return Description(word, found[0].lemma, found[0].descriptors[:], None, found)

    def _senses(self, word: str, asked: Asked) -> list[Listed]:
        """The senses of each spelling in turn. A list that two spellings have is given once."""
        vocabulary, lists = self.vocabulary, self._lists
        spellings = described_spellings(vocabulary, word, lists.of)
        if asked.context or asked.pos is not None:  # these can show that "saw" is "see"
            spellings += [each.lemma for each in vocabulary.analyses(vocabulary.form(word))]
        distinct: dict[tuple[str, int], Listed] = {}
        for spelling in spellings:
            for sense in lists.of(spelling):
                distinct.setdefault((sense.topic, sense.number), sense)
        return list(distinct.values())

    def _chances(self, word: str, senses: list[Listed], context: str | None) -> list[float]:
        """How likely each sense is. The numbers need not add up to 1."""
        if context and len(senses) > 1 and (ranker := self._ranker()):
            from lexdb.description.context import chances_in

            return chances_in(ranker, context, word, senses)
        order = list(dict.fromkeys(sense.spelling for sense in senses))
        return [max(s.share, 1e-4) * _NEXT_SPELLING ** order.index(s.spelling) for s in senses]

    def _record(self, sense: Listed, rank: int, chance: float, asked: Asked) -> DescribedSense:
        entries = sense.entries
        if asked.min_frequency > 1:
            entries = [entry for entry in entries if entry.frequency >= asked.min_frequency]
        total = sum([entry.score for entry in entries])
        found = (entry.record(total) for entry in entries)
        return DescribedSense(
            sense.known[0].key if sense.known else None,
            self._label(sense),
            POS[sense.pos],
            round(chance, 6),
            self._shown(found, (sense.topic, sense.spelling), asked),
            rank,
            sense.spelling,
        )

    def _shown(
        self, found: Iterable[Descriptor], spellings: Iterable[str], asked: Asked
    ) -> list[Descriptor]:
        vocabulary, kind, offensive = self.vocabulary, asked.kind, asked.offensive
        wanted = (
            each
            for each in found
            if kind in (None, each.kind)
            and (offensive or not vocabulary.is_offensive(each.descriptor))
        )
        shown = list(islice(wanted, asked.n))
        for each in shown if asked.evidence else ():
            evidence = (
                seen
                for spelling in dict.fromkeys(spellings)
                if each.frequency
                for seen in expressions(vocabulary, spelling, each.descriptor)
            )
            each.evidence = sorted(evidence, key=lambda seen: not seen.is_quoted)
        return shown

    def _label(self, sense: Listed) -> str:
        if sense.topic != sense.spelling:
            return sense.topic
        if sense.known and sense.known[0].label:
            return sense.known[0].label
        broader = (entry.descriptor for entry in sense.entries if entry.kind == _BROADER)
        return next((w for w in broader if not self.vocabulary.is_offensive(w)), sense.spelling)

    def _rank_of(self, wanted: str, word: str, senses: list[Listed]) -> int | None:
        """The sense that a rank, a key or a title names. None if it has no descriptors."""
        for rank, sense in enumerate(senses, 1):
            qualifier = sense.topic.partition(" (")[2].removesuffix(")")
            title = sense.topic if sense.topic != sense.spelling else ""
            names = [str(rank), title, qualifier, self._label(sense), *(k.key for k in sense.known)]
            if wanted and wanted.lower() in (name.lower() for name in names):
                return rank
        if any(self._lists.is_key(wanted, sense.spelling) for sense in senses):
            return None
        first = enumerate(senses[:_SENSES_NAMED], 1)
        some = "; ".join(f"{i}" if s.is_offensive else f"{i} ({self._label(s)})" for i, s in first)
        raise QueryError(
            f"{word!r} has no sense {wanted!r}. Give a key, a title or a rank, such as: {some}."
        )

    def _by_paper(self, word: str, asked: Asked) -> Description:
        if asked.context or asked.sense is not None or asked.pos is not None:
            raise QueryError(
                f"The method {asked.method} does not tell senses apart. "
                "Use blend, or give no context, sense or part of speech."
            )
        vocabulary, method = self.vocabulary, scoring.METHODS[asked.method]

        @cache
        def ranked(spelling: str) -> list[Descriptor]:
            number = vocabulary.id_of(spelling)
            return method(vocabulary, number, asked.min_frequency) if number else []

        exact = next(filter(ranked, vocabulary.spellings(word)), None)
        spelling = exact or next(iter(described_spellings(vocabulary, word, ranked)), None)
        if spelling is None:
            return Description(word, None, [], self._unknown(word))
        if not (found := self._shown(ranked(spelling), [spelling], asked)):
            return Description(word, spelling, [], _no_evidence(word, asked))
        sense = DescribedSense(None, spelling, None, 1.0, found[:], 1, spelling)
        return Description(word, spelling, found, None, [sense])

    def _unknown(self, word: str) -> str:
        language = self.vocabulary.language
        if language.frames.FRAMES:
            return _no_evidence(word, Asked(0))
        return (
            f"There is no evidence for {word!r}. lexdb knows no comparative frames in "
            f"{language.code!r}, so load a wordnet or articles that have the word."
        )


def _no_evidence(word: str, asked: Asked) -> str:
    kind = f" of the kind {asked.kind}" if asked.kind else ""
    pos = "" if asked.pos is None else f" ({POS[asked.pos]})"
    sense = "" if asked.sense is None else f" in the sense {asked.sense}"
    return (
        f"There is no evidence{kind} for {word!r}{pos}{sense}. "
        f"Find some with: lexdb harvest {shlex.quote(word)} --db PATH --mediawiki URL, "
        "or: lexdb load corpus FILE --db PATH"
    )
