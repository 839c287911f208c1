"""Correct tags that English grammar rules out.

The tagger weighs each token by itself, so a run of its tags may not fit together. Each rule first
finds the few tokens that it may apply to, since most sentences have none.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lexdb.support.arrays import Array
from lexdb.text.english.chunks import REMARK
from lexdb.text.english.classes import ADVERB, BOUNDARY, NOUN, TAG, classes
from lexdb.text.english.neighbours import after, before, next_where, previous_where
from lexdb.text.english.tagger import PADDING, STEPS

_DOUBT = 4 * STEPS  # a lead in log odds that grammar may overrule, which was set by eye
_FINITE = classes("VBZ VBD AUX")
_ANY_VERB = classes("VB VBP VBZ VBD VBN VBG AUX BOUNDARY")
_CLAUSE_VERB = classes("VB VBP VBZ VBD AUX BOUNDARY")
_COMMON_NOUN = classes("NN NNS")
_ENDS_SUBJECT = classes("NN NNS PROPN VBN")
_PAST = classes("VBD VBN")
_PRESENT = classes("VB VBP")
_NOT_YET_PAST = classes("VB VBP VBN")
_AFTER_AUXILIARY = classes("VB VBP VBD VBN AUX")
_BEFORE_INFINITIVE = classes("TO AUX")
_BEFORE_BASE = classes("BOUNDARY TO AUX NOT")
_OPENS_NOUN_PHRASE = classes("DET PRPS ADJ NN NNS NUM")
_CLOSES_PHRASE = classes("BOUNDARY ADP AUX SCONJ VBZ VBD")
_SUBJECT = classes("DET PRPS PRON PROPN")
_SINGULAR = classes("NN PROPN")
_OPENS_OBJECT = classes("DET PRPS PRON")
_BEFORE_CLAUSE = classes("BOUNDARY SCONJ")
_BEFORE_SUBJECT = classes("BOUNDARY PUNCT CCONJ")
_STARTS_ANEW = _ANY_VERB | classes("SCONJ TO PUNCT")
_BEFORE_NON_FINITE = classes("TO ADP SCONJ")
_OPENS_CLAUSE = classes("PRON CCONJ")
_ENDS_PHRASE = classes("BOUNDARY PUNCT CCONJ")
_MISTAKEN_FOR_NAME = classes("VB VBP VBD VBN ADJ AUX")


class _Text(NamedTuple):
    """Padded sentences. `earlier` and `later` are the neighbours' tags before any was mended."""

    tags: Array
    earlier: Array
    later: Array
    has: dict[str, Array]
    scores: Array  # the tagger's, which lack the padding at both ends


def _verbs_after_this(text: _Text, at: Array) -> None:
    """ "This" does not agree with a plural noun, so in "this results in" that is a verb."""
    tags, _, later, has, _ = text
    at = at[(tags[at] == TAG.DET) & has["can_be_verb"][at + 1] & ~NOUN[later[at + 1]]]
    tags[at], tags[at + 1] = TAG.PRON, TAG.VBZ


def _nouns_after_article(text: _Text, at: Array) -> None:
    """An article needs a noun, so the last word of "a dwarf." is one."""
    tags, _, later, has, _ = text
    at = at + 1
    closed = _CLOSES_PHRASE[later[at]] | (later[at] == TAG.PUNCT) & (later[at + 1] == BOUNDARY)
    tags[at[closed & has["can_be_noun"][at]]] = TAG.NN


def _letters(text: _Text, at: Array) -> None:
    """A capital A is a letter after a word, as in "vitamin A", and before a finite verb."""
    tags, earlier, later, has, _ = text
    opening = (earlier[at - 1] == BOUNDARY) & has["can_be_noun"][at - 1]
    labels = (NOUN[earlier[at]] | opening) & ~has["capital"][at + 1]
    tags[at[labels | (later[at] == TAG.AUX)]] = TAG.PROPN
    tags[at[labels & opening] - 1] = TAG.NN
    tags[at[labels & opening & (later[at] == TAG.VBN)] + 1] = TAG.VBD


def _opening_names(text: _Text, at: Array) -> None:
    """No order or question has a finite verb as its second word, so the first is the subject.

    Such a word is a name if it is a modal, or if the corpora often give it a capital.
    """
    tags, _, later, has, _ = text
    past = has["can_be_past"][at + 1] & ~has["can_be_base"][at + 1]
    verb = (later[at] == TAG.VBZ) | (later[at] == TAG.VBD) | past & _OPENS_OBJECT[later[at + 1]]
    named = np.where(tags[at] == TAG.AUX, has["modal"][at] & past, has["often_name"][at])
    # "Turn left" and "Stay tuned" are orders after all.
    named = named & verb | (tags[at] == TAG.VB) & _FINITE[later[at]] & ~has["stop"][at + 2]
    named &= has["capital"][at]
    tags[at[named]] = TAG.PROPN
    tags[at[named & past] + 1] = TAG.VBD


def _opening_people(text: _Text, at: Array) -> None:
    """What may be a name is one if "his" or "her" refers to it: "Rose opened her bag"."""
    tags, _, later, has, _ = text
    referred = has["his_or_her"][next_where(has["his_or_her"] | (tags == BOUNDARY), at)]
    tags[at[referred & _FINITE[later[at]] & (later[at] != TAG.AUX) & has["capital"][at]]] = (
        TAG.PROPN
    )


def _missing_verbs(text: _Text, at: Array) -> None:
    """A sentence with a full stop has a verb, so a doubtful noun is that verb: "Water boils."."""
    tags, earlier, later, has, scores = text
    verb = np.where(tags[at] == TAG.NNS, TAG.VBZ, TAG.VBD)
    close = scores[at - PADDING, tags[at]] - scores[at - PADDING, verb] < _DOUBT
    close |= _OPENS_OBJECT[later[at]]
    agrees = np.where(verb == TAG.VBZ, has["can_be_third"][at], has["can_be_past"][at])
    agrees &= (verb == TAG.VBD) | (earlier[at] != TAG.NNS)
    if len(at := at[(found := close & agrees & ~has["capital"][at])]):
        limits = _CLAUSE_VERB[tags]
        last = next_where(limits, at)
        lone = (tags[previous_where(limits, at)] == BOUNDARY) & (tags[last] == BOUNDARY)
        lone &= has["stop"][last - 1]
        tags[at[lone]] = verb[found][lone]


def _lone_participles(text: _Text, at: Array) -> None:
    """A sentence with a full stop has a finite verb, as "The coach yelled at us." does."""
    tags, earlier, _, has, _ = text
    last = next_where(_CLAUSE_VERB[tags] & ~_BEFORE_NON_FINITE[earlier] | (tags == BOUNDARY), at)
    lone = (tags[previous_where(_ANY_VERB[tags], at)] == BOUNDARY) & (tags[last] == BOUNDARY)
    first = previous_where(tags == BOUNDARY, at) + 1
    # A caption such as "Photo taken in May." seldom opens with an article.
    tags[at[lone & has["stop"][last - 1] & _OPENS_OBJECT[tags[first]]]] = TAG.VBD


def _opening_nouns(text: _Text, at: Array) -> None:
    """No order has a second verb in its clause, so "Demand for oil is rising" opens with a noun."""
    tags, _, _, has, _ = text
    verb = next_where(_STARTS_ANEW[tags] | _OPENS_CLAUSE[tags] | has["question"], at)
    has_verb = (tags[verb] == TAG.VBZ) | (tags[verb] == TAG.AUX) & ~has["can_be_base"][verb]
    tags[at[has_verb]] = TAG.NN


def _joined_verbs(text: _Text, at: Array) -> None:
    """ "And" joins like with like, as in "sings and dances" and "designs and builds"."""
    tags, earlier, later, has, _ = text
    second = (earlier[at] == TAG.VBZ) & (later[at] == TAG.NNS) & has["can_be_third"][at + 1]
    first = (earlier[at] == TAG.NNS) & (later[at] == TAG.VBZ) & has["can_be_third"][at - 1]
    verbless = tags[previous_where(_ANY_VERB[tags], at)] == BOUNDARY
    tags[at[second] + 1] = TAG.VBZ
    tags[at[first & verbless & _SINGULAR[earlier[at - 1]]] - 1] = TAG.VBZ


def _perfects(text: _Text, at: Array) -> None:
    """ "Have" is an auxiliary if its participle comes after a question's subject or a remark."""
    tags, earlier, later, has, _ = text
    last, verb = next_where(tags == BOUNDARY, at) - 1, next_where(_ANY_VERB[tags], at)
    opens = (earlier[at] == BOUNDARY) | has["question"][at - 1] & (earlier[at] == TAG.ADV)
    asks = opens & _SUBJECT[later[at]] & has["question_mark"][last]
    resumes = has["comma"][at + 1] & has["comma"][verb - 1] & (verb > at + 2)
    tags[at[(asks | resumes) & (_PAST[tags[verb]] | has["can_be_past"][verb])]] = TAG.AUX
    # The remark may have a verb of its own, but "all I have, he said, went" has no perfect.
    if len(at := at[has["comma"][at + 1] & ~has["past_verb"][at]]):
        closing = next_where(has["comma"] | (tags == BOUNDARY), at + 1)
        resumes = has["comma"][closing] & (closing <= at + 1 + REMARK) & _PAST[later[closing]]
        embedded = (earlier[at] == TAG.PRON) & ~_BEFORE_SUBJECT[earlier[at - 1]]
        tags[at[resumes & ~embedded]] = TAG.AUX


def _main_verbs(text: _Text, at: Array) -> None:
    """An auxiliary needs a verb, so "has" is itself the verb of "it has a good view"."""
    tags, earlier, _, has, _ = text
    verb = next_where(_ANY_VERB[tags] | (tags == TAG.PUNCT), at)
    at = at[~_AFTER_AUXILIARY[tags[verb]] & ~has["question_mark"][verb] & ~has["subject"][at + 1]]
    present = np.where(has["singular_verb"][at], TAG.VBZ, TAG.VBP)
    present[_BEFORE_BASE[earlier[at]]] = TAG.VB
    tags[at] = np.where(has["past_verb"][at], TAG.VBD, present)


def _infinitives(text: _Text, at: Array) -> None:
    """A verb follows the "to" of an infinitive, and a modal that comes after its subject."""
    tags, earlier, _, has, _ = text
    modal = has["modal"][at - 1] & ~has["have_or_do"][at - 1] & has["subject"][at - 2]
    tags[at[(earlier[at] == TAG.TO) | modal]] = TAG.VB


def _pasts(text: _Text, at: Array) -> None:
    """Tell the past tense of a verb such as "hit" from its base form and its participle."""
    tags, _, later, has, _ = text
    previous = previous_where(~ADVERB[tags], at)
    opener = previous_where(_STARTS_ANEW[tags], at)
    present, has_object = _PRESENT[tags[at]], _OPENS_OBJECT[later[at]]
    # The present would end in -s after a singular subject, unless that is the last of a list.
    singular = _SINGULAR[tags[previous]] | has["third_person"][previous]
    first = _BEFORE_CLAUSE[tags[opener]] & (previous_where(tags == TAG.CCONJ, at) <= opener)
    # A participle with no auxiliary has no object.
    past = first & singular & (present | has_object)
    # "He stood up and hit the wall" keeps to one tense.
    joined = (tags[previous] == TAG.CCONJ) & (tags[previous_where(_ANY_VERB[tags], at)] == TAG.VBD)
    tags[at[past | joined & (present | has_object)]] = TAG.VBD


def _listed_participles(text: _Text, at: Array) -> None:
    """The words that are listed with a participle are participles: "washed, waxed and dried"."""
    tags, later, has = text.tags, text.later, text.has
    at = at[(has["comma"][at - 1] | has["and"][at - 1]) & _ENDS_PHRASE[later[at]]]
    at = at[~has["can_be_base"][at]]
    for _ in range(2):  # a list may have three
        tags[at[tags[at - 2] == TAG.VBN]] = TAG.VBN


def _compounds(text: _Text, at: Array) -> None:
    """A word that the dictionary has only as a noun is one before another: "a cereal bowl"."""
    has = text.has
    nouns = ~(has["can_be_adjective"][at] | has["can_be_verb"][at] | has["capital"][at])
    text.tags[at[nouns & NOUN[text.later[at]]]] = TAG.NN


def _particles(text: _Text, at: Array) -> None:
    """The last word of "picked the box up" is no noun."""
    tags, earlier, later, _, _ = text
    tags[at[NOUN[earlier[at]] & _ENDS_PHRASE[later[at]]]] = TAG.RP


def _predicates(text: _Text, at: Array) -> None:
    """What ends a clause after "be" is an adjective, if it can be: "The answer is right."."""
    tags, earlier, later, has, _ = text
    described = has["be"][at - 1] & (earlier[at] == TAG.AUX) & ~has["particle"][at]
    tags[at[described & (later[at] == TAG.PUNCT) & (later[at + 1] == BOUNDARY)]] = TAG.ADJ


def mend_tags(tags: Array, scores: Array, has: dict[str, Array]) -> None:
    """Change the tags of padded sentences in place. `has` comes from `classes.unpacked`."""
    earlier, later = before(tags), after(tags)
    text = _Text(tags, earlier, later, has, scores)

    def apply(rule: Callable[[_Text, Array], None], where: Array) -> None:
        if len(at := where.nonzero()[0]):
            rule(text, at)

    apply(_verbs_after_this, has["singular"] & (later == TAG.NNS))
    apply(_nouns_after_article, has["a"] & (later == TAG.ADJ))
    apply(_letters, has["a"] & has["capital"])
    opens = earlier == BOUNDARY
    apply(_opening_names, opens & _MISTAKEN_FOR_NAME[tags])
    apply(_opening_people, opens & has["often_name"] & (tags == TAG.NN))
    apply(_opening_nouns, opens & (tags == TAG.VB) & has["can_be_noun"] & (later == TAG.ADP))
    apply(_joined_verbs, has["and"])
    common = _COMMON_NOUN[tags]
    apply(_missing_verbs, has["can_be_verb"] & common & _ENDS_SUBJECT[before(tags)])
    apply(_perfects, has["have"] & (tags != TAG.AUX))
    apply(_main_verbs, has["have_or_do"] & (tags == TAG.AUX) & _OPENS_NOUN_PHRASE[later])
    apply(_infinitives, has["can_be_base"] & _BEFORE_INFINITIVE[earlier] & common)
    apply(_pasts, has["can_be_past"] & _NOT_YET_PAST[tags])
    apply(_lone_participles, has["can_be_past"] & (tags == TAG.VBN) & NOUN[earlier])
    adjective = tags == TAG.ADJ
    apply(_listed_participles, has["can_be_past"] & adjective)
    apply(_compounds, has["can_be_noun"] & adjective)
    apply(_particles, has["particle"] & (tags == TAG.NN) & ~has["capital"])
    apply(_predicates, has["can_be_adjective"] & (tags == TAG.ADV) & (earlier == TAG.AUX))
