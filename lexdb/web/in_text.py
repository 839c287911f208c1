"""The pages about a word in its text: its substitutes, and its senses."""

from typing import Any

from lexdb.api.lexicon import Lexicon
from lexdb.records import Substitution, WordSenses
from lexdb.text.languages import language
from lexdb.web.arguments import (
    GRAPH_VERTICES,
    RESULTS,
    TEXT_CHARACTERS,
    Arguments,
    switch,
    whole_number,
)

# These were set by eye.
_SUBSTITUTES = 10
_SUBSTITUTES_OF_A_SENSE = 4
_DRAWN_SUBSTITUTES = 10
_LOW_SCORE = 0.1  # If no score by `blend` reaches this, the page warns that none is sure.
_FULL_BAR = 0.5  # A bar by `blend` needs this score to be full, even if it is the longest.

_NOT_ITS_SENSE = "The sense that you chose is not one of this word’s, so it was set aside."


def _has_target(arguments: Arguments) -> bool:
    return "text" in arguments and ("word" in arguments or "start" in arguments)


def _is_blend(arguments: Arguments) -> bool:
    return arguments.get("method", "blend") == "blend"


def _without(arguments: Arguments, *names: str) -> Arguments:
    return {name: value for name, value in arguments.items() if name not in names}


def _target(arguments: Arguments) -> dict[str, Any]:
    named = {
        name: arguments[name] for name in ("text", "word", "pos", "lemma") if name in arguments
    }
    return named | {
        name: whole_number(arguments, name, None, TEXT_CHARACTERS) for name in ("start", "end")
    }


def _options(arguments: Arguments) -> dict[str, Any]:
    named = ("method", "graph", "similarity", "sources", "spelling", "sense")
    given: dict[str, Any] = {name: arguments[name] for name in named if name in arguments}
    if _is_blend(arguments):
        given.pop("graph", None)
    by_sense = switch(arguments, "by_sense")
    usual = _SUBSTITUTES_OF_A_SENSE if by_sense else _SUBSTITUTES
    return {
        **_target(arguments),
        **given,
        "by_sense": by_sense,
        "min_sources": whole_number(arguments, "min_sources", 1, RESULTS),
        "n": whole_number(arguments, "n", usual, RESULTS),
        "max_vertices": GRAPH_VERTICES,
    }


def without_stale_choices(lexicon: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    """Drop a choice of sense that the form kept while the text, word or method was changed."""
    if not _is_blend(arguments):
        return _without(arguments, "sense", "by_sense"), None
    if "sense" not in arguments or not _has_target(arguments):
        return _without(arguments, "sense"), None
    found: WordSenses = lexicon.senses(**_target(arguments))
    for sense in found.senses:
        if sense.key.lower() == arguments["sense"].strip().lower():
            return {**_without(arguments, "by_sense"), "sense": sense.key}, None
    return _without(arguments, "sense"), _NOT_ITS_SENSE


def substitute(lexicon: Lexicon, arguments: Arguments) -> Substitution | None:
    if not _has_target(arguments):
        return None
    return lexicon.substitute(**_options(arguments), explain=True)


def substitute_extras(
    lexicon: Lexicon, arguments: Arguments, result: Substitution | None
) -> dict[str, Any]:
    info = lexicon.info()
    names = (s.kind if s.kind == "dictionary" else s.name for s in info.sources if s.has_synonyms)
    shown: dict[str, Any] = {
        "spans": list(language(info.language).passages.content_spans(arguments.get("text", ""))),
        "source_names": list(dict.fromkeys(names)),
        "is_blend": _is_blend(arguments),
        "by_sense": switch(arguments, "by_sense"),
    }
    if result and result.senses:  # Any sense can be chosen, and the result has only some.
        shown["senses"] = lexicon.senses(**_target(arguments), explain=True).senses
    if result and result.substitutes:
        shown |= _pictures(lexicon, arguments, result)
    return shown


def _pictures(lexicon: Lexicon, arguments: Arguments, result: Substitution) -> dict[str, Any]:
    """The drawing of the graph, and the scale of the bars."""
    from lexdb.web import drawing, layers

    best = sorted(result.substitutes, key=lambda found: -found.score)[:_DRAWN_SUBSTITUTES]
    lemmas, top = [found.lemma for found in best], best[0].score
    graph = lexicon.graph(**_options(arguments), only=lemmas)
    if not _is_blend(arguments):
        return {"drawing": drawing.query_graph(graph, lemmas), "full_bar": top}
    return {
        "layers": layers.sense_layers(graph),
        "full_bar": max(top, _FULL_BAR),
        "is_unsure": top < _LOW_SCORE,
    }


def senses(lexicon: Lexicon, arguments: Arguments) -> WordSenses | list[WordSenses] | None:
    """The senses of the target, or of each word of the text if there is no target."""
    if "text" not in arguments:
        return None
    found: WordSenses | list[WordSenses] = lexicon.senses(**_target(arguments), explain=True)
    return found
