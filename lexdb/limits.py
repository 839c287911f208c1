"""How much lexdb accepts. Anything larger is refused before it is read in full."""

from typing import Any, get_args

from lexdb.errors import QueryError

TEXT_CHARACTERS = 100_000
WORD_CHARACTERS = 200
BATCH_LINE_BYTES = 1_000_000
RESULTS = 1_000
DESCRIPTORS = 20
DESCRIPTION_CHARACTERS = 4_000
GRAPH_VERTICES = 2_500
DOCUMENT_CHARACTERS = 20_000_000
LINE_CHARACTERS = 20_000_000
DICTIONARY_CHARACTERS = 500_000_000
TAGGED_CHARACTERS = 200_000_000  # in one sense-tagged document, with its markup
EXPANSION = 200  # times a compressed file's size, past the first 200 MB
SYNONYM_PAIRS = 50_000_000
# A row of n equivalent terms makes n * n pairs, so a small file could otherwise fill the memory.
ROW_PAIRS = 1_000_000
PAIRS_PER_TERM = 100  # on average, in a source that has more than FREE_PAIRS
FREE_PAIRS = 5_000_000


def check_text(value: object, name: str = "word", limit: int = WORD_CHARACTERS) -> None:
    """Refuse a query argument that is not text, is too long, or cannot be stored as UTF-8."""
    if not isinstance(value, str):
        raise QueryError(f"Give the {name} as a string.")
    if len(value) > limit:
        raise QueryError(f"The {name} is over the limit of {limit:,} characters. Shorten it.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise QueryError(f"The {name} is not valid Unicode. Pass it as UTF-8.") from None


def check_count(n: int) -> None:
    if not (isinstance(n, int) and 1 <= n <= RESULTS):
        raise QueryError(f"Ask for between 1 and {RESULTS:,} results, not {str(n)[:20]!r}.")


def check_choice(name: str, value: object, choices: Any) -> None:
    if value not in get_args(choices):
        raise QueryError(f"Unknown {name} {value!r}. Use one of: {', '.join(get_args(choices))}.")
