"""Apply what a visitor clicked to the draft that the form sent with it.

The form sends the draft as it is now in `text`, and as the page showed it in `seen`. Every offset
that the page wrote counts from the start of `seen`, so it has to follow whatever was typed since.
"""

import re

import orjson

from lexdb.errors import QueryError
from lexdb.text.passages import Passages
from lexdb.web.arguments import DRAFT_CHARACTERS, Arguments, whole_number, without

Span = tuple[int, int]
Replacement = tuple[int, int, str]  # a span, and the text to put in its place

TARGET = ("word", "start", "end", "pos", "lemma", "sense")
_CLICKS = ("seen", "at", "use", "accept", "accepted", "undo")
_CONTEXTS = (40, 10, 0)  # characters on each side by which a span is recognised; set by eye
_GRAMMAR = 4  # characters on each side of a replacement, enough to hold an article
_NOT_APPLIED = "The text has changed around that word, so nothing was replaced. Choose again."
_WORD_IS_GONE = "The word that you chose is no longer there. Choose another."


def _line_feeds(text: str) -> str:
    return re.sub("\r\n?", "\n", text)


def with_line_feeds(arguments: Arguments) -> Arguments:
    """A browser shows every line end as one character, though its forms send two."""
    changed = {name: _line_feeds(arguments[name]) for name in ("text", "seen") if name in arguments}
    if "seen" not in arguments:
        text = arguments.get("text", "")
        for name in ("start", "end"):
            if re.fullmatch("[0-9]{1,9}", offset := arguments.get(name, "")):
                changed[name] = str(int(offset) - text.count("\r\n", 0, int(offset)))
    return {**arguments, **changed}


def encoded(*replacements: Replacement) -> str:
    """The value of a control that makes these replacements. Values can be joined by commas."""
    return orjson.dumps(replacements).decode()[1:-1]


def decoded(value: str, text: str) -> list[Replacement]:
    """The replacements in the order of the text, which they have to lie in without overlapping."""
    try:
        found = sorted((start, end, new) for start, end, new in orjson.loads(f"[{value}]"))
    except (ValueError, TypeError):
        raise QueryError("Give each replacement as [start, end, text].") from None
    position = 0
    for start, end, new in found:
        is_typed = (type(start), type(end), type(new)) == (int, int, str)
        if not (is_typed and position <= start <= end <= len(text)):
            raise QueryError("Give each replacement as [start, end, text], within the text.")
        position = end
    return found


def word_at(passages: Passages, text: str, caret: int) -> Span | None:
    """The word that a caret is in or before, or else the one that it follows."""
    if not text.strip():
        return None
    passage = passages.around(text, min(caret, len(text) - 1))
    spans = [
        (passage.starts[i], passage.ends[i]) for i in passage.overlapping(caret - 1, caret + 1)
    ]
    return next((s for s in reversed(spans) if any(map(str.isalpha, text[slice(*s)]))), None)


def _is_whole(passages: Passages, text: str, start: int, end: int) -> bool:
    passage = passages.around(text, start)
    return start in passage.starts and end in passage.ends


def _shift(seen: str, text: str, start: int, end: int) -> int | None:
    """How far typing has moved a span. It is None if the span was changed or cannot be told."""
    if text.startswith(seen[:end]):
        return 0
    if text.endswith(seen[start:]):
        return len(text) - len(seen)
    for reach in _CONTEXTS:
        first = max(start - reach, 0)
        piece = seen[first : end + reach]
        if seen.count(piece) == text.count(piece) == 1:
            return text.index(piece) - first
    return None


def _replaced(
    passages: Passages, seen: str, text: str, replacements: list[Replacement]
) -> Arguments | None:
    """The new `text` and its `undo`, or None if typing has touched any of the replacements."""
    new_text, position, undo = "", 0, []
    for start, end, new in replacements:
        shift = _shift(seen, text, max(start - _GRAMMAR, 0), end + _GRAMMAR)
        if shift is None or start + shift < position:
            return None
        if seen != text and not _is_whole(passages, text, start + shift, end + shift):
            return None
        new_text += text[position : start + shift]
        undo.append((len(new_text), len(new_text) + len(new), seen[start:end]))
        new_text, position = new_text + new, end + shift
    return {"text": new_text + text[position:], "undo": encoded(*undo)}


def _with_target(arguments: Arguments, span: Span | None) -> Arguments:
    offsets = {"start": str(span[0]), "end": str(span[1])} if span else {}
    return {**without(arguments, *TARGET), **offsets}


def _followed(passages: Passages, seen: str, arguments: Arguments) -> Arguments:
    """Keep the target on its word. If the word itself was edited, the new word is the target."""
    text = arguments["text"]
    start, end = (whole_number(arguments, n, None, DRAFT_CHARACTERS) for n in ("start", "end"))
    if seen == text or start is None or end is None:
        return arguments
    shift = _shift(seen, text, start, end)
    if shift is not None and _is_whole(passages, text, start + shift, end + shift):
        return {**arguments, "start": str(start + shift), "end": str(end + shift)}
    if shift is None and not text.startswith(seen[:start]):
        return _with_target(arguments, None)
    return _with_target(arguments, word_at(passages, text, start + (shift or 0)))


def after_click(passages: Passages, given: Arguments) -> tuple[Arguments, str | None]:
    """The parameters once a click has had its effect, and what to say if it could have none."""
    arguments, text = without(given, *_CLICKS), given.get("text", "")
    if not text.strip():
        return without(arguments, *TARGET), None
    seen, message = given.get("seen", text), None
    if (caret := whole_number(given, "at", None, len(seen))) is not None:
        arguments = _with_target(arguments, word_at(passages, seen, caret))
    if wanted := given.get("accept" if "accepted" in given else "use"):
        if done := _replaced(passages, seen, text, decoded(wanted, seen)):
            return {**without(arguments, *TARGET), **done}, None
        message = _NOT_APPLIED
    followed = _followed(passages, seen, arguments)
    if "start" in arguments and "start" not in followed:
        message = message or _WORD_IS_GONE
    return followed, message
