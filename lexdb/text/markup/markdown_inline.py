"""Find the prose of one Markdown paragraph or cell, and its place in the source."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from lexdb.text.markup.html_text import Page, as_seen
from lexdb.text.markup.html_tokens import Tag, Tokenizer
from lexdb.text.markup.markdown_parser import new_parser

_Rule = Callable[[StateInline, bool], bool]
_NESTING = 10  # each level makes a run of unclosed brackets slower to parse
_THINGS = ("code_inline", "image", "math_inline", "math_inline_double")
_MATHS_BRACKETS = (r"\(", r"\)", r"\[", r"\]")
_FIELD = re.compile(r"[A-Z][\w-]*+:")
_NAME_END = re.compile(r"[^\W_]++__")  # as in __init__, which Markdown takes for bold
_INDENTED = re.compile(r" {4}| {0,3}\t")
# In text that the parser took for plain, a later line may complete what one of these starts.
_UNCLOSED = re.compile(
    r"`|\[[^\[\]]*+\Z|\][(:]|<[^\s<>][^<>]*+\Z|\{[^{}]*+\Z|\$[^\s\d]|\\\([^()]*+\Z|^\$ ", re.M
)


def is_unfinished(content: str) -> bool:
    """Whether a further line of the paragraph could change how these lines are read."""
    if not _UNCLOSED.search(content):
        return False
    texts = (
        "\0" if token.type == "html_inline" else _as_written(token) or "\0"
        for token in _tokens(content)
    )
    return bool(_UNCLOSED.search("".join(texts)))


def read(lines: list[str], starts: list[int], page: Page) -> None:
    """Add a paragraph to the page's draft, given its lines and where each starts in the piece."""
    content = "\n".join(lines)
    offsets = list(accumulate((len(line) + 1 for line in lines), initial=0))
    set_apart = list(_set_apart(lines))
    position, in_address, in_label = 0, False, False
    for token in _tokens(content):
        # The parser gives no offsets, but only marks of emphasis and links lie between texts.
        written = _as_written(token)
        at = content.find(written, position)
        if at < 0:
            return
        position = token.meta.get("end", at + len(written))
        line = bisect_right(offsets, at) - 1
        start = starts[line] + at - offsets[line]
        if token.type == "html_inline":
            for tag in Tokenizer().tokens(written):
                if isinstance(tag, Tag):
                    page.follow(tag)
        elif token.type in ("link_open", "link_close"):
            in_address = token.nesting > 0 and token.markup == "autolink"
            # In "[a][b](c)", "b" is a label if the file defines it.
            in_label = token.nesting > 0 and content.endswith("]", 0, at)
            if in_address and not page.elements.hidden:
                page.draft.add_locked()
        elif in_address or page.elements.hidden:
            continue
        elif token.type in _THINGS:
            page.draft.add_locked()
        elif token.type == "text":
            is_name = content.endswith("__", 0, at) and _NAME_END.match(content, at)
            locked = bool(set_apart[line] or in_label or is_name)
            page.draft.add(written.replace("\xa0", " "), start, locked=locked)
        elif token.type == "text_special":
            seen = written if written in _MATHS_BRACKETS else as_seen(token.content)
            page.draft.add_for(seen, start, start + len(written))
        elif token.type in ("softbreak", "hardbreak"):
            page.draft.add_for("\n" if token.type == "softbreak" else "\r", start, start + 1)


def _set_apart(lines: list[str]) -> Iterator[bool]:
    """Whether each line is indented as code or as the rest of a header, which Markdown ignores."""
    in_field = False
    for line in lines:
        is_folded = in_field and line.startswith(" ")
        in_field = is_folded or bool(_FIELD.match(line))
        yield is_folded or bool(_INDENTED.match(line))


def _as_written(token: Token) -> str:
    if token.type in ("text", "html_inline"):
        return token.content
    if token.type == "text_special":
        return token.markup
    return "\n" if token.type in ("softbreak", "hardbreak") else ""


def _tokens(content: str) -> list[Token]:
    return _parser().inline.parse(content, _parser(), {}, [])


def _noting_end(rule: _Rule) -> _Rule:
    """Make a rule record, in its last token, where the text that it read ends."""

    def noting(state: StateInline, silent: bool) -> bool:
        count = len(state.tokens)
        if not rule(state, silent):
            return False
        if len(state.tokens) > count:
            state.tokens[-1].meta["end"] = state.pos
            if state.tokens[-1].markup == "autolink":
                state.tokens[-2].content = ""  # it is decoded, so it is not in the source
        return True

    return noting


@cache
def _parser() -> MarkdownIt:
    parser = new_parser()
    parser.options["maxNesting"] = _NESTING
    parser.disable("footnote_ref")  # its definition may be in another piece
    ruler = parser.inline.ruler
    rules = dict(zip(ruler.get_active_rules(), ruler.getRules(""), strict=True))
    for name in ("backticks", "link", "image", "autolink", "math_inline"):
        ruler.at(name, _noting_end(rules[name]))
    return parser
