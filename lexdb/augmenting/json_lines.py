"""JSON Lines. Only the text is written anew, so numbers, escapes and keys stay as they were."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from lexdb.augmenting.lines import BYTE_ORDER_MARK, Row, TextTable, split_ending
from lexdb.errors import InputError

_KEYS_REMEMBERED = 100  # for the error that lists them; set by eye
# This accepts what Python writes, such as NaN, and as a float an integer of any length.
_DECODER = json.JSONDecoder(parse_int=float)
_BETWEEN = re.compile(r"[\s{:,]*")
_COLON = re.compile(r"\s*:\s*")


class JsonLinesTable(TextTable):
    def parse(self, lines: Iterator[str]) -> Iterator[Row | str]:
        keys: dict[str, None] = {}
        has_column = False
        for number, line in enumerate(lines, 1):
            body, ending = split_ending(line.removeprefix(BYTE_ORDER_MARK))
            if not body.strip():
                yield body + ending
                continue
            place = f"{self.path}, line {number}"
            record = _record(body, place)
            self.columns.check_mark(list(record), f"{place},")
            has_column = has_column or self.columns.text in record
            if len(keys) < _KEYS_REMEMBERED:
                keys |= dict.fromkeys(record)
            text = record.get(self.columns.text)
            if isinstance(text, list | dict):
                raise InputError(f"{place}: the text is not a string. Check it, or --text-column.")
            yield Row(
                text if isinstance(text, str) else None,
                self._marked(body, bool(record), "false"),
                partial(self._new, body),
                ending,
            )
        if keys and not has_column:
            raise self.columns.missing(list(keys), self.path)

    def can_hold(self, text: str) -> bool:
        return True  # any character can be escaped

    def _string(self, text: str, *, escaped: bool) -> str:
        return json.dumps(text, ensure_ascii=escaped or not super().can_hold(text))

    def _marked(self, body: str, has_keys: bool, mark: str) -> str:
        """The line with one more member, which is spaced as the others are."""
        space = " " if '": ' in body else ""
        end = len(body[: body.rindex("}")].rstrip())
        member = f"{self._string(self.columns.mark, escaped=False)}:{space}{mark}"
        return body[:end] + (f",{space}" if has_keys else "") + member + body[end:]

    def _new(self, body: str, text: str) -> str:
        start, end = _spans(body)[self.columns.text]
        value = self._string(text, escaped=body[start:end].isascii())
        return self._marked(body[:start] + value + body[end:], True, "true")


def _record(body: str, place: str) -> dict[str, Any]:
    if body.lstrip().startswith("["):
        raise InputError(
            f"{place}: a JSON array. Give one object on each line, as this does: jq -c '.[]'"
        )
    try:
        record = _DECODER.decode(body)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
    except RecursionError:
        cause = "Nested too deeply"
    else:
        if isinstance(record, dict):
            return record
        cause = "Not an object"
    raise InputError(f"{place}: {cause}. Give one JSON object on each line.")


def _spans(body: str) -> dict[str, tuple[int, int]]:
    """Where each value of a valid object lies. Of two with the same key, the last counts."""
    spans, end = {}, 0
    while body[start := _after(_BETWEEN, body, end)] != "}":
        key, end = _DECODER.raw_decode(body, start)
        _, end = _DECODER.raw_decode(body, start := _after(_COLON, body, end))
        spans[key] = start, end
    return spans


def _after(pattern: re.Pattern[str], body: str, position: int) -> int:
    return match.end() if (match := pattern.match(body, position)) else position
