"""Signals that follow the sources' links one step further, or that compare the sources."""

import numpy as np

from lexdb.substitution.blend.links import Links, Pool, Product
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array
from lexdb.support.sparse import normalised, strongest, transposed

SUMMARY = "The word's other synonyms lead to it, and several kinds of source agree."
AGAINST = "Few sources lead to it."

# How many links of each word are followed. These bound the memory and time of a build.
_LISTERS, _CLOSE_KIN = 40, 15
# The kinds of evidence that name a candidate outright.
_DIRECT = (
    ("wordnet.synonym",),
    ("wordnet.similar", "wordnet.broader", "wordnet.narrower"),
    ("wordnet.definition", "wordnet.defines"),
    ("thesaurus.lists", "thesaurus.terms", "thesaurus.defined"),
    ("dictionary.agree",),
)


@signal("related.adjectives", "Its adjective is a synonym of this adverb's adjective.")
def adjectives(links: Links) -> Product | None:
    if links.adjectives is None:
        return None
    stems = links.sources.adjectives
    return Product((normalised(stems), links.adjectives.step, transposed(stems)), scale=0.005)


@signal("related.back", "The word is one of its own likeliest synonyms.")
def back(links: Links) -> Product:
    return Product((transposed(links.step),), scale=0.02, proposes=False)


@signal("related.two_steps", "It is a synonym of the word's synonyms.")
def two_steps(links: Links) -> Product:
    return Product((links.step, links.step), scale=0.001)


@signal("related.same_sources", "The words that lead to the word also lead to it.")
def same_sources(links: Links) -> Product:
    listers = strongest(transposed(links.step), _LISTERS)
    return Product((listers, links.step), scale=0.01, proposes=False)


@signal("related.kin", "The sources together put it close to one of the word's senses.")
def kin(links: Links) -> Product:
    return Product((links.by_sense.shares, links.by_sense.kin), scale=0.003)


@signal("related.kin_back", "They put the word close to one of its own senses.")
def kin_back(links: Links) -> Product:
    close = links.by_sense.shares @ strongest(links.by_sense.kin, _CLOSE_KIN)
    return Product((transposed(close),), scale=0.01, proposes=False)


@signal("related.distribution", "It is one of the words that the corpora use most alike.")
def distribution(links: Links) -> Product:
    return Product((links.listed_by("distributional"),), scale=0.2)


@signal("related.kinds", "Several kinds of source name it.")
def kinds(pool: Pool) -> Array:
    named = (np.logical_or.reduce([pool.products[name] > 0 for name in kind]) for kind in _DIRECT)
    return np.asarray(sum(named))


@signal("related.indirect", "No source names it: it may only be used alike, as month and year are.")
def indirect(pool: Pool) -> Array:
    unnamed: Array = np.equal(kinds(pool), 0)
    return unnamed
