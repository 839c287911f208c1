"""The queries about a word in its text, as a request gives them: its substitutes and senses."""

from typing import Any

from lexdb.api.batching import substitute_each
from lexdb.api.lexicon import Lexicon
from lexdb.errors import QueryError
from lexdb.records import Substitution, WordSenses
from lexdb.substitution.options import Options
from lexdb.web.arguments import (
    DRAFT_CHARACTERS,
    GRAPH_VERTICES,
    RESULTS,
    TEXT_CHARACTERS,
    Arguments,
    switch,
    whole_number,
)
from lexdb.web.gathering import Job

# These were set by eye.
_SUBSTITUTES = 10
_SUBSTITUTES_OF_A_SENSE = 4


def has_text(arguments: Arguments) -> bool:
    return bool(arguments.get("text", "").strip())


def has_target(arguments: Arguments) -> bool:
    return has_text(arguments) and ("word" in arguments or "start" in arguments)


def is_blend(arguments: Arguments) -> bool:
    return arguments.get("method", "blend") == "blend"


def target_in(arguments: Arguments) -> dict[str, Any]:
    named = {
        name: arguments[name] for name in ("text", "word", "pos", "lemma") if name in arguments
    }
    return named | {
        name: whole_number(arguments, name, None, DRAFT_CHARACTERS) for name in ("start", "end")
    }


def options_in(arguments: Arguments) -> dict[str, Any]:
    named = ("method", "graph", "similarity", "sources", "spelling", "sense")
    given: dict[str, Any] = {name: arguments[name] for name in named if name in arguments}
    if is_blend(arguments):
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


def substitute(lexicon: Lexicon, arguments: Arguments) -> Substitution | None:
    if not has_target(arguments):
        return None
    return lexicon.substitute(**target_in(arguments), **options_in(arguments))


def substitute_job(lexicon: Lexicon, arguments: Arguments) -> tuple[Job, dict[str, Any]] | None:
    """A long text or one of the paper's methods is slow, and would hold up the rest of a group."""
    is_short = len(arguments.get("text", "")) <= TEXT_CHARACTERS
    if not (is_short and has_target(arguments) and is_blend(arguments)):
        return None
    target, options = target_in(arguments), Options(**options_in(arguments))
    return Job(_substitute_each, (lexicon, options)), target


def _substitute_each(
    lexicon: Lexicon, options: Options, targets: list[dict[str, Any]]
) -> list[Substitution]:
    lexicon.read_ahead(target["text"] for target in targets)
    return substitute_each(lexicon, targets, options)


def senses(lexicon: Lexicon, arguments: Arguments) -> WordSenses | list[WordSenses] | None:
    """The senses of the target, or of each word of the text if there is no target."""
    if not has_text(arguments):
        return None
    if not has_target(arguments) and len(arguments["text"]) > TEXT_CHARACTERS:
        raise QueryError(
            f"The text is over the limit of {TEXT_CHARACTERS:,} characters for the senses of every "
            "word. Shorten it, or choose one word on the Substitute page."
        )
    found: WordSenses | list[WordSenses] = lexicon.senses(**target_in(arguments), explain=True)
    return found
