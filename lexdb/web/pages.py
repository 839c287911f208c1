"""What each of the plugin's pages shows, given its query parameters."""

from collections.abc import Callable
from typing import Any, NamedTuple

from lexdb import limits
from lexdb.api.lexicon import Lexicon
from lexdb.records import DescribedSense, Description
from lexdb.web import discovering, in_text
from lexdb.web.arguments import RESULTS, TEXT_CHARACTERS, Arguments, whole_number

# How many of each thing a page shows by default. These were set by eye.
_DESCRIPTORS = 16
_DRAWN_DESCRIPTORS = 20
_SIMILAR_WORDS = 16


def _as_given(_: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    return arguments, None


class Page(NamedTuple):
    answer: Callable[[Lexicon, Arguments], Any]  # what the JSON form shows
    extras: Callable[[Lexicon, Arguments, Any], dict[str, Any]]  # what else the template needs
    tables: tuple[str, ...]  # the tables that the visitor must be allowed to see
    needs: str = "Give a word."  # the error of the JSON form when there is nothing to answer
    # For the HTML form: the parameters that still apply, and what to say of any that do not.
    mend: Callable[[Lexicon, Arguments], tuple[Arguments, str | None]] = _as_given
    download: Callable[[Lexicon, Arguments], str] | None = None  # its CSV form


def _describe(lexicon: Lexicon, arguments: Arguments) -> Any:
    if "word" not in arguments:
        return None
    options: dict[str, Any] = {
        "method": arguments.get("method", "blend"),
        "n": whole_number(arguments, "n", _DESCRIPTORS, RESULTS),
    }
    shown: dict[str, Any] = options | {"kind": arguments.get("kind"), "evidence": True}
    if "other" not in arguments:
        if "context" in arguments:
            limits.check_text(arguments["context"], "sentence", TEXT_CHARACTERS)
        shown |= {name: arguments.get(name) for name in ("context", "sense", "pos")}
        return lexicon.describe(arguments["word"], **shown)
    comparison = lexicon.compare(arguments["word"], arguments["other"], **options)

    def side(word: str, sense: DescribedSense | None) -> Description:
        rank = sense.rank if sense and options["method"] == "blend" else None
        return lexicon.describe(word, sense=rank, **shown)

    return {
        "first": side(arguments["word"], comparison.sense1),
        "second": side(arguments["other"], comparison.sense2),
        "comparison": comparison,
    }


def _describe_extras(lexicon: Lexicon, arguments: Arguments, result: Any) -> dict[str, Any]:
    from lexdb.web import drawing

    if "other" in arguments or not (result and result.descriptors):
        return {}
    shown = result.descriptors[:_DRAWN_DESCRIPTORS]
    return {
        "drawing": drawing.descriptor_map(shown, lexicon.cosines(*(d.descriptor for d in shown)))
    }


def _word(lexicon: Lexicon, arguments: Arguments) -> Any:
    if "word" not in arguments:
        return None
    word = arguments["word"]
    return {
        "word": word,
        "senses": lexicon.synonyms(word).senses,
        "similar": lexicon.associations({"ml": word}, n=_SIMILAR_WORDS),
        "concepts": lexicon.concepts(word),
        "descriptors": lexicon.describe(word).descriptors,
        "note": lexicon.info().note,
    }


def _no_extras(*_: object) -> dict[str, Any]:
    return {}


def _about(lexicon: Lexicon, _: Arguments) -> Any:
    info = lexicon.info()
    return {
        "language": info.language,
        "words": info.words,
        "sources": info.sources,
        "note": info.note,
    }


PAGES = {
    "lexdb": Page(_about, _no_extras, ("sources",)),
    "substitute": Page(
        in_text.substitute,
        in_text.substitute_extras,
        ("synonyms", "word_senses"),
        "Give text and word.",
        in_text.without_stale_choices,
    ),
    "senses": Page(in_text.senses, _no_extras, ("word_senses",), "Give text."),
    "describe": Page(
        _describe,
        _describe_extras,
        (
            "comparative_expressions",
            "descriptor_rankings",
            "descriptors_by_sense",
            "snippets",
            "documents",
        ),
    ),
    "discover": Page(
        discovering.discover,
        discovering.extras,
        ("discoveries", "discovered", "documents", "sources"),
        download=discovering.download,
    ),
    "word": Page(
        _word,
        _no_extras,
        ("synonyms", "synsets", "word_senses", "esa_vectors", "descriptor_rankings"),
    ),
}
