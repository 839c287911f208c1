"""Count the words of each article under its title."""

import numpy as np

from lexdb.loaders.counting.mentions import Mentions
from lexdb.loaders.counting.titles import Articles
from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.storage.codes import Pair
from lexdb.support.arrays import Array
from lexdb.support.sparse import Cells
from lexdb.text.names import covered

# These were all set by eye.
_MOST_WORDS = 80
_OPENING = (10, 5, 3)  # the weight of the first word of each sentence
_WORDS_PER_STEP = 2  # the weight falls by one after this many words
_OF_SUBJECT = 3  # the weight of a word before the definition's verb


def article_counts(
    text: Tokenised,
    articles: Articles,
    mentions: Mentions,
    topics: Array,
    words: Array,
    kept: Array,
) -> dict[Pair, Cells]:
    """`words` has each token's word or 0, and `kept` has the same without the rare names."""
    sentence, titles = text.sentence, mentions.titles
    owners = articles.of_document[sentence.texts]
    is_other = (owners >= 0) & (words > 0)
    own = mentions.words == np.append(titles, 0)[owners[mentions.firsts]]
    is_other[covered(mentions.firsts[own], mentions.ends[own])[0]] = False
    is_other &= words != np.append(titles, 0)[owners]
    is_topic = np.zeros(sentence.sentences.max(initial=0) + 1, bool)
    is_topic[sentence.sentences[topics]] = True
    at = np.flatnonzero(is_other & (kept > 0))
    said = at[is_topic[sentence.sentences[at]]]
    said = said[mentions.of_token[said] != titles[owners[said]]]
    classes = [
        (number, text.ids[name], weight)
        for number, article in enumerate(articles.found)
        for name, weight in article.classes.items()
    ]
    found = {
        Pair.ARTICLE_CLASS: Cells(*np.array(classes, np.int32).reshape(-1, 3).T),
        Pair.ARTICLE_OPENING: _opening(articles, owners, words, is_other),
        Pair.ARTICLE_SAYS: _commonest(owners[said], words[said]),
        Pair.ARTICLE_WORDS: _commonest(owners[at], words[at]),
    }
    return {pair: Cells(titles[rows], *rest) for pair, (rows, *rest) in found.items()}


def _ranks(groups: Array) -> Array:
    """The place of each of some sorted values among its equals."""
    found: Array = np.arange(len(groups)) - groups.searchsorted(groups)
    return found


def _commonest(owners: Array, words: Array) -> Cells:
    """The commonest words of each article. Of two that are as common, the earlier is kept."""
    keys = owners.astype(np.int64) << 32 | words
    _, firsts, counts = np.unique(keys, return_index=True, return_counts=True)
    order = np.lexsort((firsts, -counts, owners[firsts]))
    order = order[_ranks(owners[firsts[order]]) < _MOST_WORDS]
    return Cells(owners[firsts[order]], words[firsts[order]], counts[order].astype(np.int32))


def _opening(articles: Articles, owners: Array, words: Array, is_other: Array) -> Cells:
    at, clauses = articles.opening, articles.clauses
    firsts = np.array([article.first for article in articles.found], np.intp)
    predicates = np.array([article.predicate for article in articles.found], np.intp)
    defining = np.append(clauses, 0)[at.searchsorted(firsts)]
    at, clauses = at[is_other[at]], clauses[is_other[at]]
    places = clauses - defining[owners[at]]
    keep = (places >= 0) & (places < len(_OPENING))
    at, clauses, places = at[keep], clauses[keep], places[keep]
    in_predicate = at >= predicates[owners[at]]
    weights = np.take(_OPENING, places) - _ranks(2 * clauses + in_predicate) // _WORDS_PER_STEP
    weights = np.where(in_predicate, weights, _OF_SUBJECT).clip(np.where(places, 1, _OF_SUBJECT))
    order = np.argsort(-weights, kind="stable")
    keys = owners[at].astype(np.int64) << 32 | words[at]
    best = order[np.unique(keys[order], return_index=True)[1]]
    return Cells(owners[at[best]], words[at[best]], weights[best].astype(np.int32))
