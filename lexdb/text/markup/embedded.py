"""Find the other languages that people embed in prose: formulas, templates and addresses.

They are the same in Markdown and in HTML, and neither parser knows them.
"""

import re

from lexdb.text.markup.draft import STAND_IN

_REACH = 20_000  # characters after which something that was never closed is taken to have ended
_SIGN = re.compile(r"[$\\{`~\[]|<[%?]|://|:::|www\.")
# Whatever opens with one of these lasts until its closer, even in a later paragraph.
_OPENER = r"""
      \\begin\{(?P<environment>[\w*]{1,40})\}
    | \{%-?\s*+(?P<tag>highlight|raw|comment|verbatim|codeblock|capture)\b
    | \{\{[<%]\s*+(?P<shortcode>highlight|code|math|katex|mermaid)\b
    | (?<![^\n\r])(?P<fence>`{3,}+|~{3,}+)(?![^\n\r`]*+`)
    | (?<![^\n\r])(?P<colons>:{3,}+)[ {.]*+(?:code|math|mermaid|literal|raw|eval)
    | (?P<mark>\$\$|\\[(\[]|\{[{%]|\{\#(?=\s)|\{/\*|<%|<\?)
"""
# Each of those starts with one of these, which are much quicker to search for.
OPENER_STARTS = r"```|~~~|:::|\$\$|\\(?:[(\[]|begin)|\{[{%#/]|<[%?]"
_CLOSERS = {
    **{"$$": "$$", r"\(": r"\)", r"\[": r"\]"},
    **{"{{": "}}", "{%": "%}", "{#": "#}", "{/*": "*/}", "<%": "%>", "<?": "?>"},
}
_WHOLE = r"""
      \$?\{(?:[^{}]|\{[^{}]*+\})*+\}                       # a placeholder
    | (?<!`)`++[^`]++`++                                   # code, where no parser has found it
    | (?<![\w$])\$(?=[^\s$])[^$]*+(?<!\s)\$(?!\d)          # a formula, but not two prices
    | \$[ ](?=[^$\n]*[=+^_\\<>])[^$\n]*+(?<=[ ])\$(?![ ]?\d)   # a formula with spaces inside
    | (?<![A-Za-z0-9+.-])(?:[A-Za-z][A-Za-z0-9+.-]*+://|www\.)[^\s<>"“”、。「」（）]*[\w/]
    | (?P<footnote>\[\^[^\s\[\]]++\])
"""
_EMBEDDED = re.compile(f"{_OPENER}|{_WHOLE}", re.X)


class Embedded:
    def __init__(self) -> None:
        self._closer: re.Pattern[str] | None = None
        self._reach = 0

    @property
    def is_open(self) -> bool:
        return self._closer is not None

    def spans(self, text: str) -> list[tuple[int, int, str]]:
        """The spans of a paragraph that are not its own language, each with its stand-in."""
        position = self.skip(text)
        spans = [(0, position, STAND_IN)] if position else []
        if not _SIGN.search(text, position):
            return spans
        while found := _EMBEDDED.search(text, position):
            position = found.end()
            if closer := _closer(found):
                closed = closer.search(text, position)
                position = closed.end() if closed else len(text)
                # In the middle of a line, an unclosed mark is more likely a price or a slip.
                in_line = text[max(found.start() - 1, 0) : found.start()].strip("\n\r")
                if not closed and not (found["mark"] and in_line and text[found.end() :].strip()):
                    self._closer, self._reach = closer, _REACH
            spans.append((found.start(), position, "" if found["footnote"] else STAND_IN))
        return spans

    def skip(self, text: str) -> int:
        """How much of the text belongs to something that an earlier paragraph left open."""
        if not self._closer:
            return 0
        closed = self._closer.search(text)
        self._reach -= len(text)
        if closed or self._reach < 0:
            self._closer = None
        return closed.end() if closed else len(text)


def _closer(opener: re.Match[str]) -> re.Pattern[str] | None:
    if name := opener["environment"]:
        return re.compile(re.escape(rf"\end{{{name}}}"))
    if name := opener["tag"]:
        return re.compile(rf"\{{%-?\s*+end{name}\s*+-?%\}}")
    if name := opener["shortcode"]:
        return re.compile(rf"\{{\{{[<%]\s*+/\s*+{name}\s*+[>%]\}}\}}")
    mark = opener["fence"] or opener["colons"] or _CLOSERS.get(opener["mark"])
    return re.compile(re.escape(mark)) if mark else None
