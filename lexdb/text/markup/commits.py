"""Hide the parts of a Git commit message that are not prose."""

import re

_MARKS = "#;@!$%^&|:"  # those from which Git chooses one for comments
_SCISSORS = re.compile(r" -{8,} >8 -{8,}(?![^\r\n])")
# Git's own comments, in any language, have a line with nothing but the mark.
_LONE_MARK = re.compile(rf"(?<![^\r\n])([{_MARKS}]) [^\r\n]*+(?:\r\n?|\n)\1(?![^\r\n])")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)?")
_BY_GIT = ("Signed-off-by: ", "(cherry picked from commit ")
_TRAILER = re.compile(r"(?:[A-Za-z0-9-]++|BREAKING CHANGE)[ \t]*+:")


def message_only(text: str) -> str:
    """The text above any scissors line, with line feeds in place of its comments and trailers.

    Everything that is left keeps its offset.
    """
    text = text[: _end(text)]
    lone = _LONE_MARK.search(text)
    marks = ("#", lone[1]) if lone else "#"
    lines: list[str] = _LINE.findall(text)
    kept = [i for i, line in enumerate(lines) if not line.startswith(marks)]
    shown = set(kept[: _before_trailers([lines[i] for i in kept])])
    return "".join(line if i in shown else "\n" * len(line) for i, line in enumerate(lines))


def _end(text: str) -> int:
    for found in _SCISSORS.finditer(text):
        mark = found.start() - 1
        if mark == 0 or (mark > 0 and text[mark - 1] in "\r\n"):
            return mark
    return len(text)


def _before_trailers(lines: list[str]) -> int:
    """How many lines come before the trailers.

    These are the last paragraph, unless it is the subject, if it has nothing else or if Git wrote
    one of them.
    """
    end = max((i + 1 for i, line in enumerate(lines) if line.strip()), default=0)
    start = max((i + 1 for i in range(end) if not lines[i].strip()), default=0)
    last = [line for line in lines[start:end] if not line[0].isspace()]
    are_trailers = all(map(_TRAILER.match, last)) or any(line.startswith(_BY_GIT) for line in last)
    return start if last and are_trailers and "".join(lines[:start]).strip() else len(lines)
