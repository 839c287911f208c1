"""What the substitute page does beyond its query: mend stale choices, and add to the answer."""

import re
from typing import Any

from lexdb.api.lexicon import Lexicon
from lexdb.records import RankedSense, Substitution, WordSenses
from lexdb.web import drafts, writing
from lexdb.web.arguments import (
    DRAFT_CHARACTERS,
    Arguments,
    switch,
    without,
)
from lexdb.web.in_text import has_target, has_text, is_blend, options_in, substitute, target_in

# These were set by eye.
_SUBSTITUTES_BESIDE_THE_WORD = 6  # for each sense
_DRAWN_SUBSTITUTES = 10
_LOW_SCORE = 0.1  # If no score by `blend` reaches this, the page warns that none is sure.
_FULL_BAR = 0.5  # A bar by `blend` needs this score to be full, even if it is the longest.

_NOT_ITS_SENSE = "The sense that you chose is not one of this word’s, so it was set aside."


def without_stale_choices(lexicon: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    """Apply the visitor's click, and drop the choices that no longer fit the text or the method."""
    arguments, message = drafts.after_click(writing.passages_of(lexicon), arguments)
    arguments = without(arguments, "explain")  # The page always gives reasons.
    if is_blend(arguments):
        arguments = without(arguments, "graph", "similarity")
    else:
        arguments = without(arguments, "sense", "by_sense", "simpler")
    arguments, set_aside = _with_own_sense(lexicon, _without_punctuation(lexicon, arguments))
    return arguments, message or set_aside


def _without_punctuation(lexicon: Lexicon, arguments: Arguments) -> Arguments:
    """Take "bright," as "bright", unless the database has the word with its punctuation."""
    if not has_target(arguments):
        return arguments
    found: WordSenses = lexicon.senses(**target_in(arguments))
    bare = re.search(r"\w(.*\w)?", found.word, re.S)
    if found.lemma or not bare or bare[0] == found.word:
        return arguments
    start, end = (str(found.start + offset) for offset in bare.span())
    return {**without(arguments, "word"), "start": start, "end": end}


def _with_own_sense(lexicon: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    if "sense" not in arguments or not has_target(arguments):
        return without(arguments, "sense"), None
    found: WordSenses = lexicon.senses(**target_in(arguments))
    for sense in found.senses:
        if sense.key.lower() == arguments["sense"].strip().lower():
            return {**without(arguments, "by_sense"), "sense": sense.key}, None
    return without(arguments, "sense"), _NOT_ITS_SENSE


def extras(lexicon: Lexicon, arguments: Arguments, result: Substitution | None) -> dict[str, Any]:
    text, sources = arguments.get("text", ""), lexicon.info().sources
    names = [s.kind if s.kind == "dictionary" else s.name for s in sources if s.has_synonyms]
    ticked = [name.strip() for name in arguments.get("sources", "").split(",") if name.strip()]
    shown: dict[str, Any] = {
        "source_names": {name: name in ticked for name in names + ticked},
        "is_blend": is_blend(arguments),
        "by_sense": switch(arguments, "by_sense"),
        "simpler": switch(arguments, "simpler"),
        "is_filtered": bool(ticked) or arguments.get("min_sources", "1") != "1",
    }
    if not has_text(arguments) or len(text) > DRAFT_CHARACTERS:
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
        shown["senses"] = lexicon.senses(**target_in(arguments), explain=True).senses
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
    from lexdb.web import layers, ring

    best = sorted(result.substitutes, key=lambda found: -found.score)[:_DRAWN_SUBSTITUTES]
    lemmas, top = [found.lemma for found in best], best[0].score
    graph = lexicon.graph(**target_in(arguments), **options_in(arguments), only=lemmas)
    if not is_blend(arguments):
        return {"drawing": ring.query_graph(graph, lemmas), "full_bar": top}
    return {
        "layers": layers.sense_layers(graph),
        "full_bar": max(top, _FULL_BAR),
        "is_unsure": top < _LOW_SCORE,
    }
