"""Keep text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

_FORMULA = re.compile(r"(?!-[\d.]+(?:e[+-]?\d+)?\Z)(?:\s*[=+\-@＝＋－＠]|[\t\r\n])")


def as_text(cell: str) -> str:
    """Text that starts like a formula gets an apostrophe. A negative number is left alone."""
    return f"'{cell}" if _FORMULA.match(cell) else cell
