"""Synonyms that a corpus's counts show: the starter's that fit it, and words that it uses alike."""

from collections.abc import Iterable

from lexdb.loaders.discovery.found import Corpus, Found


def found_by_usage(corpus: Corpus) -> Iterable[Found]:
    return []
