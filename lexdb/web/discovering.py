"""The page that lists the terms of the user's corpora, and its download."""

from typing import Any, get_args

from lexdb import limits
from lexdb.api.lexicon import Lexicon
from lexdb.errors import QueryError
from lexdb.exports import worksheet
from lexdb.exports.discoveries import NO_CORPUS, SAFE, WORTH_CHECKING, Kind
from lexdb.records import Discoveries
from lexdb.support.spreadsheet import delimited
from lexdb.web.arguments import RESULTS, Arguments, whole_number

_LAST_OFFSET = 100_000_000


def _corpora(lexicon: Lexicon) -> list[str]:
    sources = lexicon.info().sources
    return [source.name for source in sources if source.kind == "corpus" and not source.frozen]


def _found(lexicon: Lexicon, arguments: Arguments, usual_score: float) -> Discoveries:
    try:
        min_score = float(arguments.get("min_score", usual_score))
    except ValueError:
        raise QueryError("Give the least score as a number from 0 to 1.") from None
    return lexicon.discover(
        arguments.get("source"),
        kind=arguments.get("kind"),
        word=arguments.get("word"),
        min_score=min_score,
    )


def _window(arguments: Arguments) -> tuple[int, int]:
    """The first row to show, from 0, and how many to show."""
    return (
        whole_number(arguments, "offset", 0, _LAST_OFFSET) or 0,
        whole_number(arguments, "n", RESULTS, limits.RESULTS) or RESULTS,
    )


def discover(lexicon: Lexicon, arguments: Arguments) -> Discoveries:
    if not _corpora(lexicon):
        return Discoveries([], 0, NO_CORPUS)
    (offset, n), found = _window(arguments), _found(lexicon, arguments, WORTH_CHECKING)
    found.discoveries = found.discoveries[offset : offset + n]
    return found


def extras(lexicon: Lexicon, arguments: Arguments, _: Discoveries) -> dict[str, Any]:
    offset, n = _window(arguments)
    return {"corpora": _corpora(lexicon), "offset": offset, "size": n}


def download(lexicon: Lexicon, arguments: Arguments) -> str:
    """Every row that fits. The byte order mark tells a spreadsheet that the text is UTF-8."""
    return "\ufeff" + delimited(
        worksheet.table(_found(lexicon, arguments, SAFE).discoveries), "csv"
    )


TEMPLATE_GLOBALS = {
    "discovery_kinds": get_args(Kind),
    "safe_score": SAFE,
    "listed_score": WORTH_CHECKING,
}
