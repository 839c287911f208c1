"""The pages about a word in its text: its substitutes, and its senses."""

import re
from typing import Any

from lexdb.api.batching import substitute_each
from lexdb.api.lexicon import Lexicon
from lexdb.errors import QueryError
from lexdb.records import RankedSense, Substitution, WordSenses
from lexdb.substitution.options import Options
from lexdb.web import drafts, writing
from lexdb.web.arguments import (
    DRAFT_CHARACTERS,
    GRAPH_VERTICES,
    RESULTS,
    TEXT_CHARACTERS,
    Arguments,
    switch,
    whole_number,
    without,
)
from lexdb.web.gathering import Job

# These were set by eye.
_SUBSTITUTES = 10
_SUBSTITUTES_OF_A_SENSE = 4
_SUBSTITUTES_BESIDE_THE_WORD = 6  # for each sense
_DRAWN_SUBSTITUTES = 10
_LOW_SCORE = 0.1  # If no score by `blend` reaches this, the page warns that none is sure.
_FULL_BAR = 0.5  # A bar by `blend` needs this score to be full, even if it is the longest.

_NOT_ITS_SENSE = "The sense that you chose is not one of this word’s, so it was set aside."


def _has_text(arguments: Arguments) -> bool:
    return bool(arguments.get("text", "").strip())


def _has_target(arguments: Arguments) -> bool:
    return _has_text(arguments) and ("word" in arguments or "start" in arguments)


def _is_blend(arguments: Arguments) -> bool:
    return arguments.get("method", "blend") == "blend"


def _target(arguments: Arguments) -> dict[str, Any]:
    named = {
        name: arguments[name] for name in ("text", "word", "pos", "lemma") if name in arguments
    }
    return named | {
        name: whole_number(arguments, name, None, DRAFT_CHARACTERS) for name in ("start", "end")
    }


def _options(arguments: Arguments) -> dict[str, Any]:
    named = ("method", "graph", "similarity", "sources", "spelling", "sense")
    given: dict[str, Any] = {name: arguments[name] for name in named if name in arguments}
    if _is_blend(arguments):
        given.pop("graph", None)
    by_sense = switch(arguments, "by_sense")
    usual = _SUBSTITUTES_OF_A_SENSE if by_sense else _SUBSTITUTES
    return {
        **given,
        "by_sense": by_sense,
        "explain": switch(arguments, "explain", default=True),
        "simpler": switch(arguments, "simpler"),
        "min_sources": whole_number(arguments, "min_sources", 1, RESULTS),
        "n": whole_number(arguments, "n", usual, RESULTS),
        "max_vertices": GRAPH_VERTICES,
    }


def without_stale_choices(lexicon: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    """Apply the visitor's click, and drop the choices that no longer fit the text or the method."""
    arguments, message = drafts.after_click(writing.passages_of(lexicon), arguments)
    arguments = without(arguments, "explain")  # The page always gives reasons.
    if _is_blend(arguments):
        arguments = without(arguments, "graph", "similarity")
    else:
        arguments = without(arguments, "sense", "by_sense", "simpler")
    arguments, set_aside = _with_own_sense(lexicon, _without_punctuation(lexicon, arguments))
    return arguments, message or set_aside


def _without_punctuation(lexicon: Lexicon, arguments: Arguments) -> Arguments:
    """Take "bright," as "bright", unless the database has the word with its punctuation."""
    if not _has_target(arguments):
        return arguments
    found: WordSenses = lexicon.senses(**_target(arguments))
    bare = re.search(r"\w(.*\w)?", found.word, re.S)
    if found.lemma or not bare or bare[0] == found.word:
        return arguments
    start, end = (str(found.start + offset) for offset in bare.span())
    return {**without(arguments, "word"), "start": start, "end": end}


def _with_own_sense(lexicon: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    if "sense" not in arguments or not _has_target(arguments):
        return without(arguments, "sense"), None
    found: WordSenses = lexicon.senses(**_target(arguments))
    for sense in found.senses:
        if sense.key.lower() == arguments["sense"].strip().lower():
            return {**without(arguments, "by_sense"), "sense": sense.key}, None
    return without(arguments, "sense"), _NOT_ITS_SENSE


def substitute(lexicon: Lexicon, arguments: Arguments) -> Substitution | None:
    if not _has_target(arguments):
        return None
    return lexicon.substitute(**_target(arguments), **_options(arguments))


def substitute_job(lexicon: Lexicon, arguments: Arguments) -> tuple[Job, dict[str, Any]] | None:
    """A long text or one of the paper's methods is slow, and would hold up the rest of a group."""
    is_short = len(arguments.get("text", "")) <= TEXT_CHARACTERS
    if not (is_short and _has_target(arguments) and _is_blend(arguments)):
        return None
    target, options = _target(arguments), Options(**_options(arguments))
    return Job(_substitute_each, (lexicon, options)), target


def _substitute_each(
    lexicon: Lexicon, options: Options, targets: list[dict[str, Any]]
) -> list[Substitution]:
    lexicon.read_ahead(target["text"] for target in targets)
    return substitute_each(lexicon, targets, options)


def substitute_extras(
    lexicon: Lexicon, arguments: Arguments, result: Substitution | None
) -> dict[str, Any]:
    text, sources = arguments.get("text", ""), lexicon.info().sources
    names = [s.kind if s.kind == "dictionary" else s.name for s in sources if s.has_synonyms]
    ticked = [name.strip() for name in arguments.get("sources", "").split(",") if name.strip()]
    shown: dict[str, Any] = {
        "source_names": {name: name in ticked for name in names + ticked},
        "is_blend": _is_blend(arguments),
        "by_sense": switch(arguments, "by_sense"),
        "simpler": switch(arguments, "simpler"),
        "is_filtered": bool(ticked) or arguments.get("min_sources", "1") != "1",
    }
    if not _has_text(arguments) or len(text) > DRAFT_CHARACTERS:
        return shown
    if "panel" not in arguments:
        shown["spans"] = list(writing.passages_of(lexicon).content_spans(text))
        shown["undo"] = drafts.decoded(arguments.get("undo", ""), text)
    if "review" in arguments:
        wording: dict[str, Any] = {"spelling": arguments.get("spelling", "auto")}
        shown["edits"] = lexicon.rewrite(text, rate=1, simpler=shown["simpler"], **wording)[0].edits
    return shown | (_of_target(lexicon, arguments, result) if result else {})


def _of_target(lexicon: Lexicon, arguments: Arguments, result: Substitution) -> dict[str, Any]:
    text = arguments["text"]
    shown: dict[str, Any] = {"parts_of_speech": writing.parts_of_speech(lexicon, text, result)}
    if result.senses:  # Any sense can be chosen, and the result has only some.
        shown["senses"] = lexicon.senses(**_target(arguments), explain=True).senses
    if not result.substitutes:
        unfiltered = substitute(lexicon, without(arguments, "sources", "min_sources"))
        shown["is_hidden"] = bool(unfiltered and unfiltered.substitutes)
        shown["reason"] = writing.reason(result)
        return shown | writing.next_steps(lexicon, text, result)
    if "panel" in arguments:
        shown["groups"] = _groups(lexicon, arguments, result, shown.get("senses", []))
    for found in result.substitutes:
        if found.lemma == arguments.get("senses_of"):
            shown["looked_up"] = found, writing.senses_in_place(lexicon, text, found, result.pos)
    shown["verdict"] = writing.verdict(result.substitutes)
    return shown | _pictures(lexicon, arguments, result)


def _groups(
    lexicon: Lexicon, arguments: Arguments, result: Substitution, known: list[RankedSense]
) -> list[writing.Group]:
    if not known or "sense" in arguments:
        return writing.groups(result.substitutes, known)
    grouped = {"n": str(_SUBSTITUTES_BESIDE_THE_WORD), **arguments, "by_sense": "1"}
    found = substitute(lexicon, grouped)
    return writing.groups(found.substitutes if found else [], known)


def _pictures(lexicon: Lexicon, arguments: Arguments, result: Substitution) -> dict[str, Any]:
    """The drawing of the graph, and the scale of the bars."""
    from lexdb.web import drawing, layers

    best = sorted(result.substitutes, key=lambda found: -found.score)[:_DRAWN_SUBSTITUTES]
    lemmas, top = [found.lemma for found in best], best[0].score
    graph = lexicon.graph(**_target(arguments), **_options(arguments), only=lemmas)
    if not _is_blend(arguments):
        return {"drawing": drawing.query_graph(graph, lemmas), "full_bar": top}
    return {
        "layers": layers.sense_layers(graph),
        "full_bar": max(top, _FULL_BAR),
        "is_unsure": top < _LOW_SCORE,
    }


def senses(lexicon: Lexicon, arguments: Arguments) -> WordSenses | list[WordSenses] | None:
    """The senses of the target, or of each word of the text if there is no target."""
    if not _has_text(arguments):
        return None
    if not _has_target(arguments) and len(arguments["text"]) > TEXT_CHARACTERS:
        raise QueryError(
            f"The text is over the limit of {TEXT_CHARACTERS:,} characters for the senses of every "
            "word. Shorten it, or choose one word on the Substitute page."
        )
    found: WordSenses | list[WordSenses] = lexicon.senses(**_target(arguments), explain=True)
    return found
