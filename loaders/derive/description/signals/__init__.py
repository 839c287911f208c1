"""The signals of description. Importing a module declares its signals.

A signal's name starts with the basis that it gives a descriptor. Most signals return a matrix of
words by descriptors, and so also propose descriptors. Those in `pairs` only score the proposals.
"""

from lexdb.loaders.derive.description.signal import DECLARED as SIGNALS
from lexdb.loaders.derive.description.signal import FURTHER
from lexdb.loaders.derive.description.signals import (
    concepts,
    frames,
    further,
    pairs,
    patterns,
    similar,
    wordnet,
)

# The classes that the signals of a word's own evidence need. Signals are added up in this order,
# which decides the last digit of a score.
EVIDENCE = (frames.FrameCounts, patterns.PatternCounts, wordnet.Senses, concepts.Concepts)

__all__ = ["EVIDENCE", "FURTHER", "SIGNALS", "further", "pairs", "similar"]
