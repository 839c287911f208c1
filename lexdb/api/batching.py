"""Answers for several targets at once, which is quicker than a query for each."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any, TypeVar

from lexdb import limits
from lexdb.api.base import BaseLexicon, with_notice
from lexdb.api.sensing import senses_of
from lexdb.api.session import Engine
from lexdb.api.targets import Named, targets_of
from lexdb.records import Substitution, WordSenses
from lexdb.substitution.options import Options

if TYPE_CHECKING:
    from lexdb.text.target import Target

Answer = TypeVar("Answer", Substitution, WordSenses)
Query = Mapping[str, Any]  # the arguments that name a target


def substitute_each(
    lexicon: BaseLexicon, queries: Sequence[Query], options: Options
) -> list[Substitution]:
    return _answers(
        lexicon,
        queries,
        lambda engine, targets, _: engine.substituter.substitute_each(targets, options),
    )


def senses_each(lexicon: BaseLexicon, queries: Sequence[Query], explain: bool) -> list[WordSenses]:
    return _answers(
        lexicon,
        queries,
        lambda engine, targets, asked: senses_of(
            engine, targets, [query.get("lemma") for query in asked], explain
        ),
    )


def _answers(
    lexicon: BaseLexicon,
    queries: Sequence[Query],
    answer: "Callable[[Engine, list[Target], list[Query]], list[Answer]]",
) -> list[Answer]:
    """One bad query raises an error for all."""
    for query in queries:
        limits.check_text(query["text"], "text", limits.TEXT_CHARACTERS)
    results = []
    for session, some in groupby(queries, lambda query: lexicon._session(query["text"])):
        with session as engine:
            asked = list(some)
            named = (Named._make(map(query.get, Named._fields)) for query in asked)
            targets = targets_of(engine, named)
            results += [with_notice(engine, result) for result in answer(engine, targets, asked)]
    return results
