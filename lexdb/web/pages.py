"""What each of the plugin's pages shows, given its query parameters."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from lexdb import limits
from lexdb.api.lexicon import Lexicon
from lexdb.web import (
    describing,
    discovering,
    in_text,
    next_steps,
    searching,
    substitute_page,
    word_sketch,
)
from lexdb.web.arguments import DRAFT_CHARACTERS, TEXT_CHARACTERS, Arguments
from lexdb.web.gathering import Job

DRAFT_PAGES = ("substitute", "senses")
DRAFT_FIELDS = ("q", "text", "seen", "use", "accept")  # These may be as long as a draft.


def check_lengths(name: str, arguments: Arguments) -> None:
    for field, value in arguments.items():
        is_draft = name in (*DRAFT_PAGES, "lexdb") and field in DRAFT_FIELDS
        limits.check_text(value, "text", DRAFT_CHARACTERS if is_draft else TEXT_CHARACTERS)


def _as_given(_: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    return arguments, None


def _whole(result: Any, _: Collection[str]) -> Any:
    return result


def _no_job(*_: object) -> None:
    return None


class Page(NamedTuple):
    answer: Callable[[Lexicon, Arguments], Any]  # what the JSON form shows
    extras: Callable[[Lexicon, Arguments, Any], dict[str, Any]]  # what else the template needs
    tables: tuple[str, ...]  # the tables that the visitor must be allowed to see
    needs: str = "Give a word."  # the error of the JSON form when there is nothing to answer
    # For the HTML form: the parameters that still apply, and what to say of any that do not.
    mend: Callable[[Lexicon, Arguments], tuple[Arguments, str | None]] = _as_given
    download: Callable[[Lexicon, Arguments], str] | None = None  # its CSV form
    optional: tuple[str, ...] = ()  # the tables that it shows or links to only if that is allowed
    # The answer, less whatever draws on a table that is not among those that may be seen.
    restrict: Callable[[Any, Collection[str]], Any] = _whole
    # For the JSON form: a job and a query that give the same answer in a group, if there are any.
    as_job: Callable[[Lexicon, Arguments], tuple[Job, Any] | None] = _no_job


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
    "lexdb": Page(_about, searching.extras, ("sources",)),
    "substitute": Page(
        in_text.substitute,
        substitute_page.extras,
        ("synonyms", "word_senses"),
        "Give text and word.",
        substitute_page.without_stale_choices,
        as_job=in_text.substitute_job,
    ),
    "senses": Page(in_text.senses, _no_extras, ("word_senses",), "Give text."),
    "describe": Page(
        describing.describe,
        describing.extras,
        (
            "comparative_expressions",
            "descriptor_rankings",
            "descriptors_by_sense",
            "snippets",
            "documents",
        ),
        "Give a word, or a description.",
        describing.mend,
    ),
    "discover": Page(
        discovering.discover,
        discovering.extras,
        ("discoveries", "discovered", "documents", "sources"),
        download=discovering.download,
    ),
    "word": Page(
        word_sketch.sketch,
        word_sketch.extras,
        ("synonyms", "synsets", "word_senses"),
        mend=next_steps.without_punctuation,
        optional=word_sketch.OPTIONAL_VIEWS,
        restrict=word_sketch.restrict,
    ),
}
