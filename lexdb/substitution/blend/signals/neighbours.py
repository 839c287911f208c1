"""Signals from the token on each side of the target: smoothed pointwise mutual information.

A content word and a function word tell different things, so each has weights of its own.
"""

import numpy as np

from lexdb.substitution.blend.context import InSentence, Neighbour
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is often seen beside the tokens on either side."
AGAINST = "It is seldom seen beside the tokens on either side."

_SMOOTHING = np.float32(1)  # added to the seen and the expected count; tuned


def _pmi(seen: Array, expected: Array) -> Array:
    pmi: Array = np.log((seen + _SMOOTHING) / (expected + _SMOOTHING))
    return pmi


def _declare(side: str, kind: str) -> None:
    name, is_content = f"neighbours.{side}_{kind}", kind == "word"
    token = f"the {'content' if is_content else kind} word on its {side}"

    @signal(name, f"In any form, it is often seen with {token}.")
    def in_any_form(sentence: InSentence) -> Array | None:
        near: Neighbour = getattr(sentence, side)
        if near.is_content != is_content:
            return None
        return _pmi(np.add.reduce(near.seen), np.add.reduce(near.expected))

    @signal(f"{name}_form", f"In this form, it is often seen with {token}.")
    def in_this_form(sentence: InSentence) -> Array | None:
        near: Neighbour = getattr(sentence, side)
        if near.is_content != is_content:
            return None
        return _pmi(near.seen[sentence.tag], near.expected[sentence.tag])

    if is_content:

        @signal(f"neighbours.{side}_seen", f"It has been seen with {token}.")
        def at_all(sentence: InSentence) -> Array | None:
            near: Neighbour = getattr(sentence, side)
            return np.sign(np.add.reduce(near.seen)) if near.is_content else None


for _side in ("left", "right"):
    _declare(_side, "word")
    _declare(_side, "function")
