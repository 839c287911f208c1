"""Decide what is to be described. A *topic* is one sense of a word, or one named thing.

A topic may have wordnet senses, an article, both or neither. Several words may be used for it, and
a word may be used for several topics.
"""

from enum import IntEnum

import numpy as np

from lexdb.loaders.derive.description import articles as matching
from lexdb.loaders.derive.description import grouping, subjects
from lexdb.loaders.derive.description.articles import Articles
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.loaders.derive.description.synsets import TANGIBLE, Synsets
from lexdb.loaders.derive.description.uses import (
    Uses,
    of_capitals,
    of_plurals,
    of_short_forms,
    shortenings,
)
from lexdb.storage.codes import ADJECTIVE, NOUN
from lexdb.support.arrays import Array, ranks
from lexdb.support.sparse import Matrix, matrix, normalised, strongest

# All of these were set by reading examples. A word's first sense weighs 4 or more.
_TANGIBLE = 3  # multiplies the weight of a thing that can be touched, which is most often asked for
_OF_TITLE = 0.6  # what an article adds for its title, as a part of the weight of the word's senses
_OF_QUALIFIED, _OF_SYNONYM = 0.12, 0.12  # the same for the bare word in a title, and for a synonym
_LEAST_WEIGHT = 10  # a word whose senses weigh less is taken to weigh this
_OF_STRANGER = 0.3  # multiplies the second of those, for a common word whose senses lack it
_CORPUS_FIT = 2  # a sense's weight grows by e to this times its cosine with the word's own vector
_POS_SHARPNESS = 0.6  # a part of speech weighs this power of its share of the word's uses
_LEAST_POS_SHARE = 0.3  # that a word with no senses needs, for a list in that part of speech
_STANDS_FOR = 0.25  # a short name is only that if it stood for long ones this share of the time


class Sort(IntEnum):
    """What sort of thing a topic is. Each sort has weights of its own."""

    THING = 0
    ACTION = 1
    QUALITY = 2
    NAME = 3  # also any other title that no wordnet has


class Topics:
    """Arrays and matrices with a row for each topic, and the `uses` that tie them to words."""

    def __init__(self, roles: WordRoles) -> None:
        self.roles, self.articles = roles, Articles(roles)
        self.wordnet = wordnet = Synsets(roles, self.articles.titles)
        senses = wordnet.senses
        heads, groups = np.unique(
            grouping.leaders(wordnet, subjects.placed(roles, wordnet.profiles)), return_inverse=True
        )
        self.words = senses.words[heads].astype(int)  # under which each topic's list is stored
        self._pos = senses.pos[heads]
        self._groups, self._grouped = groups, len(heads)
        self.uses = Uses(senses.words, groups, senses.synsets, self._sense_weights())
        titled, places = self._add_articles()
        self._add_other_words()

        titles, size = self.articles.titles, len(self.words)
        self.senses = self._of_senses(size)  # topics by the places of wordnet senses
        self.synsets = self.senses @ _one_each(senses.synsets, wordnet.size)
        self.fields = np.zeros(size, int)
        self.fields[: len(heads)] = wordnet.fields[senses.synsets[heads]]
        self.titles = matrix(titled, titles[places], 1, (size, roles.corpora.size))
        self.profiles = normalised(self.senses @ wordnet.profiles) + normalised(
            matrix(titled, places, 1, (size, len(titles))) @ self.articles.profiles
        )
        self.vectors = subjects.placed(roles, self.profiles)
        self.has_senses: Array = np.arange(size) < self._grouped
        self.has_article: Array = np.diff(self.titles.indptr) > 0
        is_name = roles.capitalised[self.words] | self.has_article & ~self.has_senses
        by_pos = np.minimum(self._pos, ADJECTIVE)
        self.sorts = np.where(is_name & (self._pos == NOUN), Sort.NAME, by_pos)
        self._add_other_spellings()
        self._share_out()
        self.known_names = np.zeros(roles.corpora.size, bool)
        self.known_names[self.words[self.has_senses | self.has_article]] = True
        self.known_names &= roles.capitalised

    def _sense_weights(self) -> Array:
        """A word's weight is divided among its parts of speech, and then among their senses."""
        words, ids, pos, likelihoods = self.wordnet.senses
        entries = np.unique(words.astype(np.int64) * 8 + pos, return_inverse=True)[1]
        within = likelihoods / np.bincount(entries, likelihoods)[entries]
        of_pos = self.roles.pos_shares[words, np.minimum(pos, 3)] ** _POS_SHARPNESS
        whole = np.bincount(words, likelihoods)[words]
        is_tangible = np.isin(self.wordnet.fields[ids], TANGIBLE) & ~self.roles.capitalised[words]
        return np.asarray(whole * of_pos * within * np.where(is_tangible, _TANGIBLE, 1) + 1e-3)

    def _of_senses(self, size: int) -> Matrix:
        places, weights = np.arange(len(self._groups)), self.uses.weights[: len(self._groups)]
        return normalised(matrix(self._groups, places, weights, (size, len(places))))

    def _new(self, words: Array, pos: Array | int) -> Array:
        numbers = len(self.words) + np.arange(len(words))
        self.words = np.append(self.words, words)
        self._pos = np.append(self._pos, np.broadcast_to(pos, words.shape))
        return numbers

    def _add_articles(self) -> tuple[Array, Array]:
        """An article joins the sense that it is about, or else is a topic by itself.

        Returns parallel arrays of topics, and of the places of their titles.
        """
        roles, articles, wordnet = self.roles, self.articles, self.wordnet
        senses, nouns = self._of_senses(self._grouped), self.uses.where(wordnet.senses.pos == NOUN)
        shares = nouns.weights / np.bincount(nouns.words, nouns.weights)[nouns.words]
        synsets = senses @ _one_each(wordnet.senses.synsets, wordnet.size)
        classes = synsets @ (wordnet.up + wordnet.above) @ wordnet.members
        topics = matching.matched(
            roles,
            articles,
            matching.Candidates(nouns.words, nouns.topics, shares),
            senses @ wordnet.profiles,
            classes + synsets @ wordnet.prominent,
        )
        # A name is stored under its title, or else under its commonest spelling.
        names = nouns.where(roles.capitalised[nouns.words])
        usual = ranks(names.topics, roles.mentioned[names.words]) == 0
        self.words[names.topics[usual]] = names.words[usual]
        titles, bases = articles.titles, articles.bases
        renamed = (topics >= 0) & roles.capitalised[titles]
        renamed &= ranks((topics + 1) * renamed, roles.mentioned[titles]) == 0
        self.words[topics[renamed]] = titles[renamed]
        topics[topics < 0] = self._new(titles[topics < 0], NOUN)

        # The more a word is used in other ways, the more an article has to add to stay in view.
        others = np.bincount(nouns.words, nouns.weights, roles.corpora.size)
        scale = np.maximum(others, _LEAST_WEIGHT * roles.capitalised) + 1e-3
        qualified, is_sense = bases != titles, topics < self._grouped
        of_base = _OF_QUALIFIED * np.where(is_sense | roles.capitalised[bases], 1, _OF_STRANGER)
        borrowers, lent = self._borrowers(topics, synsets)
        self.uses = self.uses.joined(
            Uses.of(titles, topics, _OF_TITLE * scale[titles]),
            Uses.of(bases, topics, of_base * scale[bases]).where(qualified),
            Uses.of(self.words[borrowers], borrowers, _OF_SYNONYM * scale[self.words[borrowers]]),
        )
        return np.append(topics, borrowers), np.append(np.arange(len(titles)), lent)

    def _borrowers(self, topics: Array, synsets: Matrix) -> tuple[Array, Array]:
        """The topics with no article whose main synset has one, and the places of those titles."""
        main, title_of = strongest(synsets, 1).indices, np.full(self.wordnet.size, -1)
        matched = np.flatnonzero(topics < self._grouped)
        title_of[main[topics[matched]]] = matched
        lent = title_of[main]
        lent[topics[matched]] = -1
        return np.flatnonzero(lent >= 0), lent[lent >= 0]

    def _add_other_words(self) -> None:
        """A word with no sense and no article is a topic, unless it only shortens other names."""
        roles = self.roles
        bare = roles.described & ~(roles.is_piece & roles.is_large)
        bare[self.uses.words] = False
        shortened = shortenings(roles).sum(axis=0)
        bare &= shortened <= _STANDS_FOR * (shortened + roles.mentioned)
        words = np.flatnonzero(bare)
        shares = roles.pos_shares[words]
        at, pos = np.nonzero((shares >= _LEAST_POS_SHARE) | (shares == shares.max(axis=1)[:, None]))
        weights = shares[at, pos] * (1 + np.sqrt(roles.mentioned[words[at]]))
        self.uses = self.uses.joined(Uses.of(words[at], self._new(words[at], pos), weights))

    def _add_other_spellings(self) -> None:
        roles, is_tangible = self.roles, np.isin(self.fields, TANGIBLE)
        uses = self.uses.joined(of_short_forms(roles, self.uses, self.has_article, self.has_senses))
        self.uses = uses.joined(
            of_capitals(roles, uses, self.has_article, self.articles.titles),
            of_plurals(roles, uses, is_tangible),
        )

    def _share_out(self) -> None:
        """Turn the weights into shares. The corpora favour the senses that fit a word's company."""
        roles, uses = self.roles, self.uses
        fit = subjects.closeness(
            roles.figures.lsa, roles.vector[uses.words], self.vectors, uses.topics
        )
        weights = uses.weights * np.exp(_CORPUS_FIT * fit)
        self.uses = uses._replace(weights=weights / np.bincount(uses.words, weights)[uses.words])
        # Words by topics.
        shape = (roles.corpora.size, len(self.words))
        self.shares = matrix(uses.words, uses.topics, self.uses.weights, shape)


def _one_each(columns: Array, width: int) -> Matrix:
    """A matrix that has a single 1 in each row."""
    return matrix(np.arange(len(columns)), columns, 1, (len(columns), width))
