"""Label a descriptor from its signals: what kind it is, and what it rests on."""

from collections.abc import Mapping

import numpy as np

from lexdb.storage.codes import BASES, KINDS
from lexdb.support.arrays import Array

# The votes for each kind. All of these were set by eye.
_BROADER = 1.5  # multiplies the evidence that a noun is a class
_IS_A_DISCOUNT = 3  # divides the evidence of "X is a Y"
_USUAL_CLASS = 3  # the `descriptor.class` above which the class of similar words is believed
_USUAL_PART = 3  # the `descriptor.part` at which a word of the definition gets half a vote
_METAPHOR = 0.6  # for a noun that any frame likens to the word
_RELATED = 0.45  # for any noun, so another kind has to beat this


def kinds(signals: Mapping[str, Array]) -> Array:
    """The kind that a descriptor's evidence and its part of speech speak for most."""
    s = signals  # the first pass has no signals from similar words
    adjective, verb, adverb = (
        s["descriptor.adjective"],
        s["descriptor.verb"],
        s["descriptor.adverb"],
    )
    noun = np.sqrt(np.maximum(1 - adjective - verb - adverb, 0))
    broader = (
        s["wordnet.parent"]
        + s["wordnet.ancestor"]
        + s.get("wordnet.genus", 0)
        + s.get("patterns.ending", 0)
        + s["frames.class"]
        + s["patterns.class_head"]
        + s["patterns.is_a"] / _IS_A_DISCOUNT
        + s.get("similar.broader", 0) * (s["descriptor.class"] > _USUAL_CLASS) / 2
    )
    part = (
        s["wordnet.part"]
        + s["wordnet.inherited_part"]
        + s["patterns.made_of"]
        + (s["patterns.has"] + s["patterns.of"]) / 2
    )
    votes = {
        "broader": noun * broader * _BROADER,
        "attribute": (adjective + adverb) * (1 + s["patterns.adjective"] + s["patterns.is"])
        + s["frames.quality"] * (adjective > 0),
        "instance": noun * (s["frames.instance"] + s["wordnet.child"]),
        "metaphor": noun * (s["frames.likeness"] > 0) * (_METAPHOR + s["frames.likeness"]),
        "part": noun
        * (
            part
            + np.minimum(s["descriptor.part"], _USUAL_PART)
            / (2 * _USUAL_PART)
            * (s["wordnet.definition"] > 0)
        ),
        "action": verb
        * (
            1
            + s["patterns.object_of"]
            + s["patterns.verb"]
            + s["patterns.used_for"]
            + s["frames.quality"]
        ),
        "related": noun * _RELATED,
    }
    chosen: Array = np.argmax([votes[kind] for kind in KINDS if kind in votes], axis=0)
    return chosen


def bases(signals: Mapping[str, Array]) -> Array:
    """A bit for each basis. "frames" and "web" are set only if this very pair was harvested."""
    bits = np.zeros(len(signals["web.seen"]), int)
    for name, values in signals.items():
        basis = name.partition(".")[0]
        if name == "frames.instance":  # the frame described the descriptor, not the word
            basis = "patterns"
        elif basis == "frames" and name != "frames.seen":
            continue
        if basis in BASES:
            bits |= (values > 0) << BASES.index(basis)
    return bits
