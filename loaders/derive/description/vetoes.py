"""What may not describe a topic, whatever its score."""

import numpy as np

from lexdb.loaders.derive.description.signals.agreement import INHERITED, Scored
from lexdb.loaders.derive.description.signals.pairs import ADJECTIVE_ARCS, VERB_ARCS
from lexdb.loaders.derive.description.stereotypes import Stereotypes
from lexdb.loaders.derive.description.topics import Sort, Topics
from lexdb.storage.codes import BASES, Link
from lexdb.storage.columns import select
from lexdb.support.arrays import Array, ranks
from lexdb.support.sparse import Matrix, sample

_SAME_TOPICS = 0.35  # the cosine that bears out what a common noun inherits; set by eye
_OF_SAME_SUBJECT = 0.3  # the same for a word in the body of an article
_OF_OTHER_SENSE = 0.9  # the `descriptor.other_sense` that rules a descriptor out; set by eye
_SAME_POS = {Sort.ACTION: "descriptor.verb", Sort.QUALITY: "descriptor.adjective"}
_DISTANT = ("wordnet.ancestor", "wordnet.grandparent")
_ROUNDING = 1e-4
_OF_CLASS = ("frames.class", "patterns.apposed", "patterns.is_a")
_DEFINING = tuple(
    f"wordnet.{name}" for name in ("synonym", "parent", "ancestor", "related", "definition")
)


class Vetoes:
    def __init__(self, topics: Topics, used: Matrix) -> None:
        """`used` is topics by the words that are used for them."""
        self._topics, self._used, roles = topics, used, topics.roles
        self._stereotypes = Stereotypes(topics)
        links = f"word_links WHERE relation = {Link.ANTONYM.value}"
        words, opposites = select(roles.db, "word_id,target_id", links)
        self._opposites = roles.evidence(words, opposites, 1)

    def allows(self, ids: Array, rows: Array, descriptors: Array) -> Array:
        """A topic is not described by one of its own names, or by its opposite."""
        barred = self._used[ids] + self._opposites[self._topics.words[ids]]
        return np.asarray(sample(barred, rows, descriptors) == 0)

    def repeats(self, rows: Array, descriptors: Array, scores: Array) -> Array:
        """Of "instrument" and "musical instrument", a list keeps only the better."""
        keys = rows.astype(np.int64) << 32 | self._topics.roles.heads[descriptors]
        return np.asarray(ranks(np.unique(keys, return_inverse=True)[1], scores) > 0)

    def is_borne_out(self, ids: Array, descriptors: Array, scored: Scored, sort: Sort) -> Array:
        """Whether each descriptor rests on evidence that can be trusted for its own topic."""
        s = scored.signals
        own = [name for name in s if name.partition(".")[0] in BASES and name not in INHERITED]
        is_defining = scored.total(*_DEFINING) > 0
        is_stated = is_defining | (scored.total("article.opening", "article.class") > 0)
        # Few people know a distant class such as "geological formation", so texts have to agree.
        is_jargon = (s["descriptor.rare"] > 0) & (s["wordnet.parent"] == 0)
        keep: Array = scored.total(*own) > is_jargon * scored.total(*_DISTANT) + _ROUNDING
        doubtful = self._stereotypes.among(ids, descriptors)
        doubtful |= s["descriptor.other_sense"] > _OF_OTHER_SENSE
        if sort == Sort.THING:
            keep |= (s["descriptor.topic"] > _SAME_TOPICS) & ~is_jargon
        elif sort == Sort.NAME:
            doubtful |= _is_in_passing(scored)
        else:  # a verb near a verb, or an adjective near an adjective, is often its opposite
            keep &= is_defining | (s[_SAME_POS[sort]] < 1 / 2)
        return np.asarray(keep & (is_stated | ~doubtful))


def _is_in_passing(scored: Scored) -> Array:
    """Whether an article has a word only in passing, so that it may be said of something else.

    An actress in a poet's article would be read as the poet's class, and "Spanish" as his nation.
    """
    s = scored.signals
    is_role = (s["descriptor.person"] > 1 / 2) & (s["descriptor.name"] == 0)
    is_stray = (s["descriptor.topic"] < _OF_SAME_SUBJECT) & (s["cooccurrence.around"] == 0)
    is_tied = scored.total(*_OF_CLASS, *VERB_ARCS, *ADJECTIVE_ARCS) > 0
    is_doubtful = is_role | is_stray | (scored.noun < 1 / 2)
    return np.asarray((scored.total("article.words", "article.says") > 0) & is_doubtful & ~is_tied)
