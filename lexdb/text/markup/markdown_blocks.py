"""Parse the blocks of Markdown a few lines at a time, each time from where the last left off."""

import re
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from lexdb.text.markup.markdown_parser import new_parser

# The kinds of HTML block that end at a closing mark. Any other ends at a blank line.
_HTML_OPENER = re.compile(
    r"<(?:!--|\?|!\[CDATA\[|![a-z]|(?:script|pre|style|textarea)(?![^\s>]))", re.I
)


class _Container(NamedTuple):
    level: int
    indent: int
    is_quotation: bool


class Blocks(NamedTuple):
    """The blocks of some lines, and what is still open after them."""

    tokens: list[Token]
    indents: tuple[int, ...]  # those of the open list items and notes, outermost first
    last: Token | None  # the block that takes in the last line
    is_quoted: bool  # whether that block is in a block quotation

    def reopening(self, last_line: str) -> list[str]:
        """Lines that put the parser back inside the last block, if it may go on."""
        if not self.last or not self.last.map:
            return []
        margin = " " * self.indents[-1]
        if self.is_quoted:
            return [f"{margin}> x"]
        if self.last.type == "inline":
            return [f"{margin}x"]
        if self.last.type == "fence":
            has_more = self.last.map[1] - self.last.map[0] > 1
            return [margin + self.last.markup, *([last_line] if has_more else [])]
        if self.last.type == "html_block":
            opener = _HTML_OPENER.match(self.last.content.lstrip())
            end = self.last.content.removesuffix("\n").rpartition("\n")[2]
            return [margin + (opener[0] if opener else "<div>"), margin + end]
        return []


def parse(lines: list[str], indents: tuple[int, ...]) -> Blocks:
    """Parse lines that have no line ends, inside containers with the given indents."""
    containers = [_Container(level, indent, False) for level, indent in enumerate(indents)]
    tokens: list[Token] = []
    source = "\n".join(lines).replace("\0", "\ufffd") + "\n"
    state = StateBlock(source, _parser(), {"containers": containers}, tokens)
    for level in reversed(range(len(indents))):
        state.level, state.blkIndent = level, indents[level]
        state.listIndent = indents[level - 1] if level else -1
        state.md.block.tokenize(state, state.line, state.lineMax)
    unquoted = list(takewhile(lambda container: not container.is_quotation, containers))
    last = _last_block(tokens)
    is_quoted = len(unquoted) < len(containers) and bool(lines[-1].strip(" \t"))
    if last and last.nesting == 0 and not is_quoted and (last.map or [0, 0])[1] < len(lines):
        last = None
    return Blocks(tokens, tuple(sorted({c.indent for c in unquoted})), last, is_quoted)


def _last_block(tokens: list[Token]) -> Token | None:
    """The last block that holds text, or else the opening of a container that is still empty."""
    opened = [token for token in tokens if token.nesting >= 0]
    if len(opened) > 1 and opened[-2].type == "admonition_title_open":
        return opened[-2]
    return opened[-1] if opened else None


def _note_container(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A rule that matches nothing. It runs as each block starts, and records what it is in."""
    containers = state.env["containers"]
    while containers and containers[-1].level >= state.level:
        containers.pop()
    opened = state.tokens[-1].type if state.tokens else ""
    in_quotation = state.level > 0 and (
        opened == "blockquote_open" or state.parentType == "blockquote"
    )
    containers.append(_Container(state.level, state.blkIndent, in_quotation))
    return False


@cache
def _parser() -> MarkdownIt:
    parser = new_parser()
    parser.options["inline_definitions"] = True
    # These rules look ahead past the end of a piece. Formulas and ":::" are found in the prose
    # instead. Without definition lists, what is indented under a definition is left alone.
    parser.disable(["amsmath", "math_block", "container_any", "deflist"])
    ruler = parser.block.ruler
    ruler.before(ruler.get_all_rules()[0], "note_container", _note_container)
    return parser
