"""Signals from the token on each side of the target: smoothed pointwise mutual information.

A content word and a function word tell different things, so each has weights of its own.
"""

import numpy as np

from lexdb.substitution.blend.context import InSentence, Neighbour, Together
from lexdb.substitution.blend.signal import signal
from lexdb.support.arrays import Array

SUMMARY = "It is often seen beside the tokens on either side."
AGAINST = "It is seldom seen beside the tokens on either side."

_SMOOTHING = np.float32(1)  # added to the seen and the expected count; tuned


def _pmi(together: Together) -> Array:
    pmi: Array = np.log((together.seen + _SMOOTHING) / (together.expected + _SMOOTHING))
    return pmi


def _declare(side: str, kind: str) -> None:
    name, is_content = f"neighbours.{side}_{kind}", kind == "word"
    token = f"the {'content' if is_content else kind} word on its {side}"

    @signal(name, f"In any form, it is often seen with {token}.")
    def in_any_form(sentence: InSentence) -> Array:
        near: Neighbour = getattr(sentence, side)
        return np.asarray(_pmi(near.in_any_form) * (near.is_content == is_content))

    @signal(f"{name}_form", f"In this form, it is often seen with {token}.")
    def in_this_form(sentence: InSentence) -> Array:
        near: Neighbour = getattr(sentence, side)
        return np.asarray(_pmi(near.in_this_form) * (near.is_content == is_content))

    if is_content:

        @signal(f"neighbours.{side}_seen", f"It has been seen with {token}.")
        def at_all(sentence: InSentence) -> Array:
            near: Neighbour = getattr(sentence, side)
            return np.asarray((near.in_any_form.seen > 0) & near.is_content)


for _side in ("left", "right"):
    _declare(_side, "word")
    _declare(_side, "function")
