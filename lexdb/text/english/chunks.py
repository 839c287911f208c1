"""Group tagged tokens into noun phrases and adjective phrases, and follow each verb's auxiliary."""

import numpy as np

from lexdb.support.arrays import Array
from lexdb.text.english.classes import ADVERB, BOUNDARY, FINITE, NOUN, TAG, VERB, classes
from lexdb.text.english.neighbours import after, before, nearest_where, previous_where

REMARK = 6  # the most tokens from one comma to the next, around a remark with a verb; set by eye
_HEAD = classes("NN NNS PROPN PRON NUM DET")
_DETERMINER = classes("DET PRPS POS")
_BEFORE_PARTICIPLE = classes("DET PRPS POS ADJ")
_PARTICIPLE = classes("VBN VBG")
_BEFORE_NOUN_PHRASE = classes("ADP NUM VB VBP VBZ VBG BOUNDARY")
_OPENS_CLAUSE = classes("BOUNDARY PUNCT CCONJ INTJ")
_FINITE_OR_BOUNDARY = FINITE | classes("BOUNDARY")
_DESCRIBED = classes("NN NNS PROPN ADJ")
# [tag, next tag]: whether the first is inside the phrase of the second.
_JOINS = np.any(
    [
        np.outer(classes(first), classes(second))
        for first, second in (
            ("DET PRPS POS", "NN NNS PROPN ADJ NUM VBN VBG ADV SYM"),
            ("NUM ADJ", "NN NNS PROPN ADJ NUM"),
            ("NN NNS PROPN", "NN NNS PROPN POS"),
            ("PROPN", "NUM"),
            ("SYM", "NUM"),
            ("ADV", "ADJ NUM"),
        )
    ],
    axis=0,
)


class Chunks:
    """Arrays over a sequence of tags that has padding around each sentence."""

    def __init__(self, tags: Array, members: dict[str, Array]) -> None:
        self.tags, self.members = tags, members
        self.joins = self._joins()
        is_last = ~self.joins
        earlier, later = nearest_where(is_last)
        self.start, self.end = earlier + 1, before(later)  # the edges of each token's phrase
        self.in_noun_phrase = _HEAD[tags][self.end]
        # A free adverb, which is in no phrase, is passed over when looking for a neighbour.
        self.solid = ~ADVERB[tags] | self.joins
        self.previous, self.next = nearest_where(self.solid)
        self.is_verb = VERB[tags] & is_last
        self.auxiliary = self._auxiliaries()

    def has(self, name: str, at: Array | None = None) -> Array:
        """Whether some tokens are in one of the closed classes."""
        return self.members[name] if at is None else self.members[name][at]

    def _joins(self) -> Array:
        """Whether each token is in the same phrase as the next one."""
        tags = self.tags
        earlier, later = before(tags), after(tags)
        joins: Array = _JOINS.take(tags * len(_JOINS) + later)
        joins |= self.has("before_determiner") & _DETERMINER[later]
        # "the broken window", "a badly made chair" and 'a "real" job'
        # No auxiliary or subject comes before the participle of "proposed rules".
        loose = (tags == TAG.VBN) & (_BEFORE_NOUN_PHRASE[earlier] | before(self.has("dash")))
        inside = (
            loose
            | _BEFORE_PARTICIPLE[earlier]
            | (earlier == TAG.ADV) & _DETERMINER[before(earlier)]
        )
        linking = (
            _PARTICIPLE[tags] & inside | self.has("quote") & _DETERMINER[earlier]
        ) & _DESCRIBED[later]
        # "a long, hard and costly war"
        listing = (self.has("comma") | (tags == TAG.CCONJ)) & (earlier == TAG.ADJ)
        linking |= listing & (
            (later == TAG.ADJ)
            | (later == TAG.VBN) & after(NOUN[later]) & _DETERMINER[before(earlier)]
        )
        if np.count_nonzero(quotes := self.has("quote")):
            closing = before(before(quotes & linking)) & quotes
            linking |= closing & NOUN[later]
        joins |= linking | after(linking)
        # A day stands apart in "the news today" and "was bright today", but not in "a wet Monday".
        alone = (tags == TAG.ADJ) & ~_DETERMINER[earlier] & ~self.has("points_at_time")
        joins &= ~(after(self.has("adverbial")) & (NOUN[tags] | alone))
        return joins

    def _auxiliaries(self) -> Array:
        """The auxiliary that decides each verb's form, or 0, which is padding."""
        tags, found = self.tags, np.zeros(len(self.tags), np.intp)
        is_auxiliary = (tags == TAG.AUX) | self.has("get")
        if not np.count_nonzero(is_auxiliary):
            return found
        at = self.is_verb.nonzero()[0]
        previous = self.previous[at]
        own = previous * is_auxiliary[previous]
        # In a question the subject comes between: "Have the guests at the back chosen?"
        first = self.previous[self.start[previous]]
        attached = (tags[first] == TAG.ADP) & self.in_noun_phrase[first - 1]
        first = np.where(attached, self.previous[self.start[first - 1]], first)
        opens = _OPENS_CLAUSE[tags[first - 1]] | self.has("question", self.start[first - 1])
        asks = (tags[first] == TAG.AUX) & self.in_noun_phrase[previous] & opens
        found[at] = np.where(asks, first, own)
        # A verb that is joined to a participle shares its auxiliary: "was picked and eaten".
        joined = (tags[previous] == TAG.CCONJ) | self.has("comma", previous)
        if np.count_nonzero(joined):
            at, previous = at[joined], previous[joined]
            earlier = previous_where(self.is_verb | _FINITE_OR_BOUNDARY[tags], at)
            listed = (tags[previous] == TAG.CCONJ) | (self.previous[previous] == earlier)
            listed &= tags[earlier] == TAG.VBN
            has_object = self.in_noun_phrase[self.next[at]]
            for _ in range(2):  # a list may have three verbs
                shared = found[earlier]
                found[at] = shared * (listed & (self.has("have", shared) | ~has_object))
            # Commas may set a remark between the two: "She has already, I think, finished."
            opening = previous_where(self.has("comma") | (tags == BOUNDARY), previous)
            waiting = self.previous[opening]
            resumed = self.has("comma", opening) & self.has("comma", previous)
            resumed &= (tags[waiting] == TAG.AUX) & (opening + 1 < previous)
            # A remark with a verb is short, and in "all that she had, he said, went" none waits.
            subject = self.start[self.previous[waiting]]
            embedded = self.in_noun_phrase[subject - 1] | self.has("fronted", subject - 1)
            resumed &= (earlier == waiting) | (previous - opening <= REMARK) & ~embedded
            found[at[resumed]] = waiting[resumed]
        return found

    def mend_participles(self) -> None:
        """The tagger takes a participle that is far from its auxiliary for another form."""
        perfect = self.has("have", self.auxiliary)
        past = (perfect | self.has("be", self.auxiliary)) & (self.tags == TAG.VBD)
        self.tags[past | perfect & self.has("can_be_past")] = TAG.VBN
