"""Terms of several words, scored by how often they occur and how closely their words hold."""

from collections.abc import Iterator
from math import log2

from lexdb.loaders.discovery.found import Corpus, Found
from lexdb.loaders.discovery.wording import times
from lexdb.storage.codes import SCALE

# These were set by reading the terms on each side of them.
_FREE_BITS = 2  # words that merely suit each other are together four times as often as by chance
_MOST_BITS = 8  # rare words would have more, though they say no more of a term
_FEWEST_WORDS = 10_000  # a smaller corpus makes each of its words seem common
_PERSON = 0.4  # what is left of the termhood of a phrase that looks like somebody's name
_EVEN = 15  # the termhood at which a phrase is as likely to be a term as not


def found_terms(corpus: Corpus) -> Iterator[Found]:
    total = max(corpus.words.total(), _FEWEST_WORDS)
    for term, count in corpus.terms.items():
        words = term.split(" ")
        halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
        # The likeliest way to have put it together by chance. A language without spaces has none.
        by_chance = max(
            (
                max(corpus.occurrences(a), count) * max(corpus.occurrences(b), count)
                for a, b in halves
            ),
            default=count * count,
        )
        ratio = count * total / by_chance
        termhood = (min(log2(max(ratio, 1)), _MOST_BITS) - _FREE_BITS) * log2(count)
        if corpus.written(term).istitle() and not corpus.is_in_dictionary(words[-1]):
            termhood *= _PERSON
        evidence = f"It occurs as a noun phrase {times(count)}, in different surroundings."
        score = round(SCALE * max(termhood, 0) ** 2 / (termhood**2 + _EVEN**2))
        yield Found(term, "", "term", min(score, SCALE - 1), evidence)
