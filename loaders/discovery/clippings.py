"""Clippings: the beginning of a word, used as the whole word is."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from lexdb.loaders.discovery.found import Corpus, Found
from lexdb.loaders.discovery.wording import times
from lexdb.storage import blobs
from lexdb.storage.codes import Pair
from lexdb.support.sparse import Matrix, matrix, unit_rows, with_values

# These were all set by reading pairs.
_FEWEST = 6  # occurrences of each word
_MOST_WORDS = 12_000  # the commonest words are compared, which bounds the time
_SHORTEST = 3  # letters in a clipping, and in what is cut off
_STEM = 2  # full words that share this many more letters are one family, and are not rivals
_NEAR_RANK, _FAR_RANK, _LAST_RANK = 10, 30, 100  # of the full word, among words like the clipping
_LISTED, _NEAR, _FAR, _DOUBTFUL = 920, 900, 780, 500  # scores
_USUAL, _ONLY = 0.6, 0.75  # shares of the weight; the shortest clippings need the higher one
_FEWEST_OF_SHORTEST = 20  # occurrences, since those begin so many words
_POWER = 4  # a full word's weight is this power of its likeness, times the root of its count
_ROWS_AT_ONCE = 200
_COMPANY = (Pair.NEXT_CONTENT, Pair.PREVIOUS_CONTENT, Pair.NEAR)


def found_clippings(corpus: Corpus) -> Iterator[Found]:
    common = corpus.words.most_common(_MOST_WORDS)
    words = sorted(word for word, count in common if count >= _FEWEST and word.isalpha())
    longer = {i: found for i in range(len(words)) if (found := _completions(corpus, words, i))}
    if not longer:
        return
    company = _company(corpus, words)
    shorts, columns = list(longer), company.T.tocsr()
    for start in range(0, len(shorts), _ROWS_AT_ONCE):
        some = shorts[start : start + _ROWS_AT_ONCE]
        for i, likeness in zip(some, (company[some] @ columns).toarray(), strict=True):
            weights = {j: corpus.words[words[j]] ** 0.5 * likeness[j] ** _POWER for j in longer[i]}
            best = max(weights, key=weights.__getitem__)
            rank = max(int((likeness >= likeness[best]).sum()) - 1, 1)
            if not weights[best] or rank > _LAST_RANK:
                continue
            short, full = words[i], words[best]
            stem = full[: len(short) + _STEM]
            family = sum(weight for j, weight in weights.items() if words[j].startswith(stem))
            score = _score(corpus, short, full, rank, family / sum(weights.values()))
            evidence = (
                f"“{short}” ({times(corpus.words[short])}) begins “{full}” "
                f"({times(corpus.words[full])}), which comes number {rank} of {len(words):,} words "
                "for having the same neighbours."
            )
            yield Found(short, full, "clipping", score, evidence, corpus.place(short))
            yield Found(full, short, "clipping", score, evidence, corpus.place(short))


def _score(corpus: Corpus, short: str, full: str, rank: int, share: float) -> int:
    """`share` is that of the full word's family in the weight of all that begin as it does."""
    if share < _USUAL or not corpus.written(short).islower():
        return _DOUBTFUL if rank <= _FAR_RANK else 0
    if corpus.share_a_sense(short, full):
        return _LISTED
    if len(short) == _SHORTEST and (share < _ONLY or corpus.words[short] < _FEWEST_OF_SHORTEST):
        return _DOUBTFUL
    return _NEAR if rank <= _NEAR_RANK else _FAR if rank <= _FAR_RANK else _DOUBTFUL


def _completions(corpus: Corpus, words: list[str], index: int) -> list[int]:
    """The places of the words that one word may have been clipped from."""
    short = words[index]
    if len(short) < _SHORTEST:
        return []
    later = range(bisect_left(words, short) + 1, len(words))
    return [
        j
        for j in takewhile(lambda j: words[j].startswith(short), later)
        if _may_clip(corpus, short, words[j])
    ]


def _may_clip(corpus: Corpus, short: str, full: str) -> bool:
    rest, suffixes = full[len(short) :], corpus.vocabulary.language.naming.suffixes
    if len(rest) < _SHORTEST or not corpus.is_in_dictionary(full):
        return False
    if rest in suffixes or (rest[0] == short[-1] and rest[1:] in suffixes):
        return False
    if len(rest) > _SHORTEST and corpus.is_in_dictionary(rest):  # a compound
        return False
    return not corpus.is_in_dictionary(short) or corpus.share_a_sense(short, full)


def _company(corpus: Corpus, words: list[str]) -> Matrix:
    """A row of unit length for each word, with how strongly it goes with each neighbour."""
    places = {corpus.vocabulary.id_of(word): i for i, word in enumerate(words)}
    rows = [
        row
        for relation in _COMPANY
        for row in corpus.vocabulary.all(
            "SELECT word_id, relation, others, amounts FROM pair_counts "
            "WHERE source_id = ? AND relation = ?",
            corpus.source,
            int(relation),
        )
        if row[0] in places
    ]
    lengths, others, amounts = blobs.decode_lists("pair_counts", rows)
    own = np.repeat(np.array([places[row[0]] for row in rows], int), lengths)
    sides = np.repeat(np.array([_COMPANY.index(row[1]) for row in rows], int), lengths)
    used, columns = np.unique(others.astype(int) * len(_COMPANY) + sides, return_inverse=True)
    # The logarithm keeps boilerplate from outweighing the rest.
    counts = matrix(own, columns, np.log1p(amounts), (len(words), len(used)))
    # A neighbour that few words have says more. Mutual information would favour rare words.
    rarity = np.log(len(words) / np.bincount(counts.indices))
    return unit_rows(with_values(counts, counts.data * rarity[counts.indices]))
