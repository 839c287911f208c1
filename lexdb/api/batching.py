"""Substitutes for several targets at once, which is quicker than a query for each."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from lexdb import limits
from lexdb.api.base import BaseLexicon, with_notice
from lexdb.api.targets import target_of
from lexdb.records import Substitution
from lexdb.substitution.options import Options

_TARGET = ("text", "word", "start", "end", "pos", "lemma")


def substitute_each(
    lexicon: BaseLexicon, queries: Sequence[Mapping[str, Any]], options: Options
) -> list[Substitution]:
    """Each query has the arguments that name a target. One bad query raises an error for all."""
    for query in queries:
        limits.check_text(query["text"], "text", limits.TEXT_CHARACTERS)
    results = []
    for session, some in groupby(queries, lambda query: lexicon._session(query["text"])):
        with session as engine:
            arguments: list[list[Any]] = [list(map(query.get, _TARGET)) for query in some]
            targets = [target_of(engine, *each) for each in arguments]
            found = engine.substituter.substitute_each(targets, options)
            results += [with_notice(engine, result) for result in found]
    return results
