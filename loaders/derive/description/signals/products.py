"""Signals that are the product of two others.

They were chosen one at a time, each for what it added to the fit: the first thirty on half of
McRae's concepts, and the rest on the norms and the output of verbs, adjectives and names.
"""

from lexdb.loaders.derive.description.signal import DECLARED, signal
from lexdb.loaders.derive.description.signals.agreement import Scored
from lexdb.support.arrays import Array

_PAIRS = (
    ("article.opening", "descriptor.for_things"),
    ("article.words", "similar.relatives"),
    ("cooccurrence.after", "similar.field"),
    ("cooccurrence.before", "descriptor.tangible"),
    ("descriptor.adjective", "descriptor.adverb"),
    ("descriptor.adjective", "descriptor.syntax"),
    ("descriptor.adjective", "dictionary.other"),
    ("descriptor.adverb", "descriptor.verb"),
    ("descriptor.ancestor", "descriptor.tangible"),
    ("descriptor.ancestor", "descriptor.verb"),
    ("descriptor.body", "topic.living"),
    ("descriptor.for_things", "descriptor.topic"),
    ("descriptor.for_things", "topic.living"),
    ("descriptor.frequency", "descriptor.rare"),
    ("descriptor.frequency", "descriptor.spread"),
    ("descriptor.part", "descriptor.verb"),
    ("descriptor.peer", "similar.field"),
    ("descriptor.phrase", "descriptor.verb"),
    ("descriptor.phrase", "similar.relatives"),
    ("descriptor.substance", "similar.field"),
    ("descriptor.substance", "topic.made"),
    ("descriptor.tangible", "wordnet.ancestor"),
    ("descriptor.verb", "descriptor.very_common"),
    ("descriptor.verb", "similar.field"),
    ("dictionary.definition", "similar.relatives"),
    ("patterns.compound", "similar.field"),
    ("patterns.of", "similar.field"),
    ("similar.relatives", "wordnet.child_definition"),
    ("similar.widely", "topic.living"),
    ("topic.living", "wordnet.sibling_definition"),
    ("cooccurrence.after", "descriptor.topic"),
    ("cooccurrence.after", "descriptor.person"),
    ("descriptor.adjective", "patterns.object"),
    ("descriptor.topic", "frames.epitome"),
    ("descriptor.verb", "patterns.modifies"),
    ("descriptor.topic", "descriptor.very_common"),
    ("descriptor.topic", "patterns.said_of"),
    ("article.opening", "descriptor.topic"),
    ("descriptor.article_class", "descriptor.inside"),
    ("descriptor.inside", "descriptor.name"),
    ("descriptor.name", "descriptor.person"),
)


def _declare(first: str, second: str) -> None:
    says = " ".join(DECLARED.by_name[name].says for name in (first, second))

    @signal(f"both.{first}*{second}", says)
    def product(scored: Scored) -> Array:
        found: Array = scored.signals[first] * scored.signals[second]
        return found


def declare() -> None:
    """Call this once the other signals have been declared."""
    for pair in _PAIRS:
        _declare(*pair)
