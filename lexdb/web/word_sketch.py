"""The word page: a word's senses, collocations, descriptors and concepts side by side."""

from collections.abc import Collection
from typing import Any

from lexdb.api.lexicon import Lexicon
from lexdb.records import Collocation
from lexdb.web import next_steps
from lexdb.web.arguments import Arguments

# These were set by eye.
_SIMILAR_WORDS = 16
_COLLOCATES = 6  # in each relation
_RELATIONS_IN_VIEW = 6  # for each part of speech; the others are folded away

# The views that a part of the sketch draws on. A visitor who may not see them does not get it.
_VIEWS_OF_PART = {
    "collocations": ("collocations",),
    "concepts": ("esa_vectors",),
    "descriptors": ("descriptor_rankings",),
    "described_senses": ("descriptor_rankings", "descriptors_by_sense"),
}
OPTIONAL_VIEWS = tuple({view: None for views in _VIEWS_OF_PART.values() for view in views})


def sketch(lexicon: Lexicon, arguments: Arguments) -> dict[str, Any] | None:
    if "word" not in arguments:
        return None
    word = arguments["word"]
    described = lexicon.describe(word)
    return {
        "word": word,
        "senses": lexicon.synonyms(word).senses,
        "similar": lexicon.associations({"ml": word}, n=_SIMILAR_WORDS),
        "collocations": lexicon.collocations(word, n=_COLLOCATES).collocations,
        "concepts": lexicon.concepts(word),
        "descriptors": described.descriptors,
        "described_senses": described.senses,
        "note": lexicon.info().note,
    }


def restrict(result: dict[str, Any] | None, viewable: Collection[str]) -> dict[str, Any] | None:
    """Empty each part that draws on a view which the visitor may not see."""
    hidden = (part for part, views in _VIEWS_OF_PART.items() if set(views) - set(viewable))
    return result and result | {part: [] for part in hidden}


def extras(lexicon: Lexicon, _: Arguments, result: dict[str, Any] | None) -> dict[str, Any]:
    if not result:
        return {}
    word = result["word"]
    if not next_steps.is_known(lexicon, word):
        return {"unknown": next_steps.unknown(lexicon, word)}
    return {
        "spellings": [] if result["senses"] else lexicon.near_spellings(word),
        "uses": _by_use(result["collocations"]),
        "counted_as": lexicon.counted_as(word) if result["concepts"] else [],
    }


def _by_use(collocations: list[Collocation]) -> dict[tuple[str, str], list[list[Any]]]:
    """For each lemma and part of speech, the relations that are in view and then the others.

    A relation is a list of its collocates. Those that were seen most often are in view.
    """
    uses: dict[tuple[str, str], dict[str, list[Collocation]]] = {}
    for found in collocations:
        uses.setdefault((found.lemma, found.pos), {}).setdefault(found.relation, []).append(found)
    grouped = {}
    for use, by_name in uses.items():
        relations = list(by_name.values())
        ranked = sorted(relations, key=lambda rows: -sum(row.frequency for row in rows))
        top = ranked[:_RELATIONS_IN_VIEW]
        grouped[use] = [[r for r in relations if r in top], ranked[_RELATIONS_IN_VIEW:]]
    return grouped
