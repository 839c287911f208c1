"""Synonyms that a corpus's counts show: the starter's that fit it, and words that it uses alike."""

from collections.abc import Iterator

import numpy as np

from lexdb.loaders.discovery.found import Corpus, Found
from lexdb.loaders.discovery.usage.pairs import Pairs, pairs_in
from lexdb.loaders.discovery.usage.scoring import scores_of

_LEAST_WORDED = 200  # no pair with a lower score is stored, so none needs its evidence written


def found_by_usage(corpus: Corpus) -> Iterator[Found]:
    """The pairs of the kinds `sense` and `usage`, each in both directions."""
    if not (pairs := pairs_in(corpus.vocabulary, corpus.source)):
        return
    scores, texts = scores_of(pairs), pairs.words.texts
    for pair in np.flatnonzero(scores >= _LEAST_WORDED).tolist():
        ends = texts[pairs.first[pair]], texts[pairs.second[pair]]
        if all(map(corpus.occurrences, ends)):  # a word that is only in code or paths has none
            kind = "sense" if pairs.is_listed[pair] else "usage"
            for direction, (word, synonym) in enumerate((ends, ends[::-1])):
                evidence = _evidence(corpus, pairs, pair, direction, word, synonym)
                yield Found(word, synonym, kind, int(scores[pair]), evidence)


def _evidence(
    corpus: Corpus, pairs: Pairs, pair: int, direction: int, word: str, synonym: str
) -> str:
    listed = "The dictionaries give them as synonyms in the sense used here"
    opening = listed if pairs.is_listed[pair] else "The corpus uses them alike"
    # A pair is kept if either word is among the nearest of the other.
    nearer = direction if pairs.are_near[direction, pair] else 1 - direction
    one, other = (word, synonym) if nearer == direction else (synonym, word)
    return (
        f"{opening}: '{other}' ({corpus.occurrences(other):,} uses) is number "
        f"{pairs.ranks[nearer, pair]:.0f} among the words used most like '{one}' "
        f"({corpus.occurrences(one):,} uses)."
    )
