"""Label a descriptor from its signals: what kind it is, and what it rests on."""

from collections.abc import Mapping

import numpy as np

from lexdb.loaders.derive.description.signals.agreement import Scored
from lexdb.loaders.derive.description.topics import Sort
from lexdb.storage.codes import BASES, KINDS
from lexdb.support.arrays import Array
from lexdb.text.base import Language

# The votes for each kind. All of these were set by reading the errors on half of BLESS.
_BROADER = 1.5  # multiplies the evidence that a noun is a class
_OF_LESSER_SENSE = 0.7  # this much evidence of a class may come from a sense that is seldom meant
_IS_A_DISCOUNT = 3  # divides the evidence of "X is a Y"
_USUAL_CLASS = 3  # the `descriptor.class` above which weaker evidence of a class is believed
_USUAL_PART, _USUAL_MATERIAL = 3, 4  # the totals from which a word is often one of those
_CLEARLY = 2  # the evidence that any other class of such a name needs
_PEER = 3  # how fast a noun stops being a part as it is used more like the word
_METAPHOR = 0.5  # for a noun that any frame likens to the word
_RELATED = 0.45  # for any noun, so another kind has to beat this

Votes = dict[str, Array]


def kinds(signals: Mapping[str, Array], sort: Sort, language: Language) -> Array:
    """The kind that a descriptor's evidence and its part of speech speak for most."""
    scored = Scored(signals)
    if sort in (Sort.THING, Sort.NAME):
        votes = _of_noun(scored, sort, language)
    else:
        votes = _of_action(scored) if sort == Sort.ACTION else _of_quality(scored)
    codes = np.array([KINDS.index(kind) for kind in votes])
    return np.asarray(codes[np.argmax(list(votes.values()), axis=0)])


def _of_action(scored: Scored) -> Votes:
    s = scored.signals
    return {
        "related": np.full(len(scored.noun), _RELATED / 2),
        "broader": _BROADER * scored.total("wordnet.parent", "wordnet.ancestor"),
        "subject": s["patterns.subject"],
        "object": s["patterns.object"],
        "manner": s["patterns.manner"] + s["descriptor.adverb"] / 2,
        "metaphor": s["frames.epitome"],
    }


def _of_quality(scored: Scored) -> Votes:
    s = scored.signals
    return {
        "related": np.full(len(scored.noun), _RELATED / 2),
        "bearer": scored.total("patterns.modifies", "patterns.said_of"),
        "metaphor": 2 * s["frames.epitome"],
    }


def _of_noun(scored: Scored, sort: Sort, language: Language) -> Votes:
    s, noun = scored.signals, np.sqrt(np.maximum(scored.noun, 0))
    adjective, verb, adverb = (s[f"descriptor.{pos}"] for pos in ("adjective", "verb", "adverb"))
    part, broader = _as_part(scored), _as_class(scored, language)
    if sort == Sort.NAME:  # a name that has an article is in the classes that the article gives
        part = s["wordnet.part"]
        listed = scored.total("article.class", "wordnet.parent", "wordnet.ancestor") > 0
        broader = broader * (listed | (s["topic.has_class"] == 0) | (broader > _CLEARLY))
    action = scored.total("patterns.object_of", "patterns.does", "patterns.used_for")
    return {
        "broader": noun * broader * _BROADER,
        "attribute": (adjective + adverb) * (1 + scored.total("patterns.modifier", "patterns.is"))
        + s["frames.quality"] * (adjective > 0),
        "instance": noun * (s["frames.instance"] + s["wordnet.child"]),
        "metaphor": noun * (s["frames.likeness"] > 0) * (_METAPHOR + s["frames.likeness"] / 4),
        "part": noun * part,
        "action": verb * (1 / 2 + 2 * action + s["frames.quality"]),
        "related": noun * _RELATED,
    }


def _as_class(scored: Scored, language: Language) -> Array:
    s = scored.signals
    stated = scored.total("frames.class", "patterns.class_head", "patterns.apposed")
    hinted = s["patterns.is_a"] / _IS_A_DISCOUNT + s["similar.broader"] / 4
    return np.asarray(
        np.maximum(scored.total("wordnet.parent", "wordnet.ancestor") - _OF_LESSER_SENSE, 0)
        + scored.total("patterns.ending", "article.class")
        + stated
        + s["descriptor.inside"] * (s["descriptor.article_class"] > _USUAL_CLASS) / 2
        + s["wordnet.genus"] * language.definitions_name_class
        + hinted * np.where(s["descriptor.class"] > _USUAL_CLASS, 1, 1 / 2)
    )


def _as_part(scored: Scored) -> Array:
    """What a thing "has" is a part if things of that kind can be. Otherwise a bank has money."""
    s = scored.signals
    often_part = np.minimum(s["descriptor.part"] / _USUAL_PART, 1) + s["descriptor.names_part"]
    often_material = np.minimum(s["descriptor.made_of"] / _USUAL_MATERIAL, 1) ** 2
    has = scored.total("patterns.has", "patterns.of")
    is_peer = np.minimum(_PEER * s["descriptor.peer"] + s["cooccurrence.and"] / 4, 1)
    could_be = (often_part * (1 + has) + has) * np.sqrt(s["descriptor.part_field"])
    return np.asarray(
        scored.total("wordnet.part", "wordnet.inherited_part", "patterns.made_of")
        + has * (s["descriptor.tangible"] + 1 / 4) / 4
        + (could_be + often_material * s["topic.made"]) * (1 - is_peer)
    )


def bases(signals: Mapping[str, Array]) -> Array:
    """A bit for each basis. "frames" and "web" are set only if this very pair was harvested."""
    bits = np.zeros(len(signals["web.seen"]), int)
    for name, values in signals.items():
        basis = name.partition(".")[0]
        if name in ("frames.instance", "frames.epitome"):  # the frame described the descriptor
            basis = "patterns"
        elif basis == "frames" and name != "frames.seen":
            continue
        if basis in BASES:
            bits |= (values > 0) << BASES.index(basis)
    return bits
