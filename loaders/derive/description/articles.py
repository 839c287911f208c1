"""What the articles say of their titles, and which wordnet sense each article is about."""

import re
from typing import NamedTuple

import numpy as np

from lexdb.loaders.derive.description import subjects
from lexdb.loaders.derive.description.roles import WordRoles
from lexdb.storage.codes import OF_ARTICLES
from lexdb.support.arrays import Array, pairs_within
from lexdb.support.sparse import Matrix, binary, normalised, unit_rows, with_values

# What follows the name itself in "Mercury (planet)", "Paris, Texas" and "Nike, Inc.".
_QUALIFIER = re.compile(r" ?[(（][^()（）]+[)）]$|, .+$")
# All of these were set by reading examples.
_SAME_CLASS = 0.25  # what is added to the cosine if the article names a class of the sense
_UNQUALIFIED = 0.3  # and if the title is the word alone
_LIKELY = 0.15  # and, at most, for the sense's share of its word
_ABOUT = 0.72  # the score from which the article is about the sense


class Articles:
    """Matrices of titles by descriptors. `titles` lists the rows that have any."""

    def __init__(self, roles: WordRoles) -> None:
        counts = [roles.pairs(relation) for relation in OF_ARTICLES]
        roles.allow_classes(counts[0])
        self.classes, self.opening, self.says, self.words = map(roles.standardised, counts)
        self.titles = np.unique(roles.standard[np.flatnonzero(np.diff(counts[-1].indptr))])
        roles.described[self.titles] = True
        ids, spelled = roles.corpora.ids, roles.corpora.words
        # For each title, the word that it is without its qualifier.
        self.bases = np.array(
            [ids.get(_QUALIFIER.sub("", spelled[i]), i) or i for i in self.titles.tolist()], int
        )
        self.bases = roles.standard[self.bases]
        roles.described[self.bases] = True
        damped = with_values(self.words, np.sqrt(self.words.data))
        parts = (self.classes, self.opening, damped)
        self.profiles: Matrix = sum(normalised(part[self.titles]) for part in parts)


class Candidates(NamedTuple):
    """Parallel arrays: a word, and the number and share of one of its noun senses."""

    words: Array
    topics: Array
    shares: Array


def matched(
    roles: WordRoles, articles: Articles, senses: Candidates, profiles: Matrix, classes: Matrix
) -> Array:
    """For each title, the topic that its article is about, or -1.

    `profiles` and `classes` have a row for each topic.
    """
    titles, found = articles.titles, np.full(len(articles.titles), -1)
    qualified = np.flatnonzero(articles.bases != titles)
    asking = np.append(np.arange(len(titles)), qualified)
    at, offered = pairs_within(np.append(titles, articles.bases[qualified]), senses.words)
    own, topics = asking[at], senses.topics[offered]
    named = (binary(articles.classes[titles[own]]) * classes[topics]).sum(axis=1) > 0
    shared = (unit_rows(articles.profiles)[own] * unit_rows(profiles)[topics]).sum(axis=1)
    vectors = subjects.placed(roles, profiles)
    scores = (
        subjects.closeness(subjects.placed(roles, articles.profiles), own, vectors, topics)
        + shared
        + _SAME_CLASS * named
        + (at < len(titles)) * (_UNQUALIFIED + _LIKELY * senses.shares[offered])
    )
    good = np.flatnonzero(scores >= _ABOUT)
    good = good[np.argsort(-scores[good], kind="stable")]
    is_qualified_name = (roles.capitalised[titles] & (articles.bases != titles)).tolist()
    taken = set()  # "Paris, Texas" is not the Paris that another title has been matched with
    for title, topic in zip(own[good].tolist(), topics[good].tolist(), strict=True):
        if found[title] < 0 and not (is_qualified_name[title] and topic in taken):
            found[title] = topic
            taken.add(topic)
    return found
