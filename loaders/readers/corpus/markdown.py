"""Markdown, as its prose: no front matter, code, maths, addresses or tags."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from lexdb import limits
from lexdb.loaders.readers.corpus.documents import Document
from lexdb.loaders.readers.corpus.pages import from_html
from lexdb.loaders.readers.corpus.plain import in_parts
from lexdb.loaders.readers.files import Reading, lines, title_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

# The bounds on repeats in these patterns keep them from being slow, and were set by eye.

# Front matter opens with a key. Prose between two rules does not, and is kept.
_FRONT_MATTER = re.compile(
    r"""\s*+(?:---[ \t]*\n(?=(?:\s|\#[^\n]*)*+["']?[\w.-]+["']?[ \t]*:)(.*?)^(?:---|\.\.\.)
    |\+\+\+[ \t]*\n(.*?)^\+\+\+)[ \t]*$""",
    re.S | re.M | re.X,
)
_TITLE = re.compile(r"""^title[ \t]*[:=][ \t]*+(?![|>])(["']?)(.{1,300}?)\1[ \t]*$""", re.M | re.I)
_CODE_ELEMENTS = ("pre", "code", "kbd", "samp", "tt")
_FENCE_IN_HTML = re.compile(r"^[ \t]*(`{3,}+|~{3,}+).*?(?:^[ \t]*\1|\Z)", re.S | re.M)
# The code blocks of Jekyll and Hugo.
_HIGHLIGHT = re.compile(
    r"^[ \t]*\{(?:%-?|\{<) *highlight\b.{0,20000}?\{(?:%-? *end|\{< */ *)highlight[^\n]*",
    re.S | re.M,
)
# Markup that CommonMark would leave as text. It is removed before a paragraph is parsed.
_EXTENSIONS = re.compile(
    r"""(?P<code>(?<!`)(`++).{1,2000}?(?<!`)\2(?!`))
    |\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|\{/\*.{0,500}?\*/\}  # templates and MDX comments
    |\{:?[ ]?[\#.][\w-][^{}\n]{0,200}\}|\{[\w:-]+\}(?=`)  # attributes and roles
    |\A\[(?:![A-Za-z]+|[ xX]|TOC)\](?![(\[])  # alerts, check boxes and tables of contents
    |\\\((?=[^\n)]{0,200}[\\^_=](?!\)))[^\n]{1,500}?\\\)|\A\\\[\s.*\\\]\Z  # LaTeX's brackets
    |\A(?:import\s[^\n]*["'];?(?=\n|\Z)|export\s+(?:const|default|function)\b).*  # MDX
    |!\[\[[^\[\]]*\]\]|\[\[(?:[^\[\]|]*\|)?(?P<label>[^\[\]|]*)\]\](?![(\[])  # wiki links""",
    re.S | re.X,
)
_ADDRESS = re.compile(r"\b(?:https?://|ftp://|www\.)[!-~]*[\w/]", re.A)


def markdown(path: Path, reading: Reading) -> Iterator[Document]:
    source = "".join(lines(path, reading.encoding, limits.DOCUMENT_CHARACTERS))
    title = title_of(path)
    if front := _FRONT_MATTER.match(source):
        source = source[front.end() :]
        if named := _TITLE.search(front[1] or front[2] or ""):
            title = named[2].strip("\"' ") or title
    blocks = (_ADDRESS.sub("", block).strip() for block in _prose(_HIGHLIGHT.sub("", source)))
    prose = "\n\n".join(filter(None, blocks))
    return in_parts(prose.splitlines(keepends=True), title)


def _prose(source: str) -> Iterator[str]:
    """Each block is read alone, so that a stray tag cannot hide the rest of the file."""
    tokens = _parser().parse(source)
    for number, token in enumerate(tokens):
        if token.type == "html_block":
            yield from_html(_FENCE_IN_HTML.sub("", token.content), without=_CODE_ELEMENTS).text
        elif token.children and tokens[number - 1].type != "admonition_title_open":
            yield _inline_text(token.children)


def _inline_text(tokens: "list[Token]") -> str:
    has_tags = any(token.type == "html_inline" for token in tokens)
    pieces, in_address = [], False
    for token in tokens:
        if token.markup == "autolink":
            in_address = token.type == "link_open"
        elif token.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif token.type == "html_inline":
            pieces.append(token.content)
        elif token.type == "text" and not in_address:
            pieces.append(escape(token.content) if has_tags else token.content)
        elif token.type in ("code_inline", "math_inline", "math_inline_double", "image"):
            pieces.append(" ")
    text = "".join(pieces)
    return from_html(text, without=_CODE_ELEMENTS).text if has_tags else text


def _remove_extensions(state: "StateCore") -> None:
    for token in state.tokens:
        if token.type == "inline":
            token.content = _EXTENSIONS.sub(lambda m: m["code"] or m["label"] or " ", token.content)


@cache
def _parser() -> "MarkdownIt":
    from lexdb.text.markup.markdown_parser import new_parser

    parser = new_parser()
    parser.core.ruler.before("inline", "remove_extensions", _remove_extensions)
    return parser
