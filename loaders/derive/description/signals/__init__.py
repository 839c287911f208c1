"""The signals of description. Importing a module declares its signals.

A signal's name starts with the basis that it gives a descriptor. Most signals return a matrix of
words or of topics by descriptors, and so also propose descriptors. Those in `pairs`, `spelling`,
`agreement` and `products` only score the proposals.
"""

from lexdb.loaders.derive.description.signal import DECLARED as SIGNALS
from lexdb.loaders.derive.description.signals import (
    agreement,
    articles,
    concepts,
    dictionaries,
    frames,
    pairs,
    patterns,
    products,
    similar,
    spelling,
    wordnet,
)

products.declare()

# The classes that those signals need whose rows are words, and those whose rows are topics.
OF_WORDS = (frames.FrameCounts, patterns.PatternCounts, concepts.Concepts, dictionaries.Entries)
OF_TOPICS = (wordnet.Relatives, articles.Texts)

__all__ = ["OF_TOPICS", "OF_WORDS", "SIGNALS", "agreement", "pairs", "similar", "spelling"]
