"""Decide which page should answer what was typed into the home page's box."""

from lexdb.api.lexicon import Lexicon
from lexdb.text.languages import code_of_script
from lexdb.web.arguments import Arguments

# These were set by eye. Whatever is longer is taken to be a draft, and stays out of addresses.
_DESCRIPTION_CHARACTERS = 200
_TERM_CHARACTERS = 60
_JAPANESE_TERM_CHARACTERS = 12
_TERM_WORDS = 2
_NAME_WORDS = 5


def destination(arguments: Arguments) -> tuple[str, dict[str, str]] | None:
    """A page and its parameters, or None if the home page has to answer."""
    typed = arguments.get("q", "").strip()
    kept = {"db": arguments["db"]} if "db" in arguments else {}
    if not typed:
        return None
    if arguments.get("go") == "find":
        is_short = len(typed) <= _DESCRIPTION_CHARACTERS
        return ("describe", {"description": typed} | kept) if is_short else None
    if _is_term(typed):
        return "word", {"word": typed} | kept
    return "substitute", {"text": typed} | kept


def extras(_: Lexicon, arguments: Arguments, __: object) -> dict[str, str]:
    """Why the home page is shown again, if its form was sent."""
    if "q" in arguments:
        return {
            "problem": f"A description can have up to {_DESCRIPTION_CHARACTERS} characters. "
            "Shorten it, or choose Look up to work on it as a draft."
        }
    return {"problem": "Type a word or a sentence, or try an example."} if "go" in arguments else {}


def looks_like_a_name(typed: str) -> bool:
    words = typed.split()
    return words[0][0].isupper() and words[-1][0].isupper() and len(words) <= _NAME_WORDS


def _is_term(typed: str) -> bool:
    words = typed.split()
    if code_of_script(typed) == "ja":
        return len(typed) <= _JAPANESE_TERM_CHARACTERS and not typed.endswith(tuple("。！？!?"))
    if len(typed) > _TERM_CHARACTERS or (len(words) > 1 and typed.endswith(tuple(".!?"))):
        return False
    return len(words) <= _TERM_WORDS or looks_like_a_name(typed)
