"""Divide HTML into tags and text as it arrives, with the place of each text."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

_PENDING_CHARACTERS = 2_000  # an unfinished comment, script or tag is shortened past this
_NOT_A_COMMENT_END = re.compile(r"--\s(?=\s*+>)")  # html.parser would take it for one
_PHP = re.compile(r"<(?=\?(?:php|=))")  # it is passed on as text, since it outlasts its first ">"
_TAG_START = re.compile(
    r"""(<[^\s/>]{1,50})(?:[^=]++|=\s*+(?:"[^"]*+"|'[^']*+'|(?=[^"'])))*+(=\s*+["']?)?"""
)


class Tag(NamedTuple):
    name: str
    attributes: dict[str, str | None]
    opens: bool
    closes: bool


class Tokenizer(HTMLParser):
    CDATA_CONTENT_ELEMENTS = (  # type: ignore[misc]
        *("script", "style", "textarea", "title"),
        *("xmp", "iframe", "noembed", "noframes"),
    )

    def __init__(self) -> None:
        super().__init__()
        self._tokens: list[Tag | slice] = []
        self._origin = 0
        self._in_inner_script = False

    @property
    def is_inside_markup(self) -> bool:
        return bool(self.rawdata or self.cdata_elem)

    def tokens(self, html: str) -> list[Tag | slice]:
        """The tags that this part of a document completes, and the slices of it that are text."""
        self._tokens, self._origin = [], self.getpos()[1] + len(self.rawdata)
        html = _PHP.sub("_", _NOT_A_COMMENT_END.sub("--_", html))
        # With no line feeds a column is an offset, and with no entities a text keeps its length.
        # A marked section becomes a comment, as it is in a browser.
        self.rawdata += html.replace("\n", " ").replace("&", "_").replace("<![", "<!_")
        self.goahead(False)  # in newer Pythons, `feed` may put the parsing off until a later call
        if len(self.rawdata) > _PENDING_CHARACTERS:
            self.rawdata = self._shortened(self.rawdata)
        return self._tokens

    def _shortened(self, pending: str) -> str:
        """The parser reads unfinished markup again at each call, so only its state is kept."""
        tag = _TAG_START.match(pending)
        if self.cdata_elem or not tag or pending[1] in "!?":
            return f"{pending[:4]} {pending[-20:]}"
        return f"{tag[1]} x{tag[2] or ' '}"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tokens.append(Tag(tag, dict(attrs), opens=True, closes=False))

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tokens.append(Tag(tag, dict(attrs), opens=True, closes=True))

    def handle_endtag(self, tag: str) -> None:
        if not self._in_inner_script:
            self._tokens.append(Tag(tag, {}, opens=False, closes=True))
        self._in_inner_script = False

    def handle_data(self, data: str) -> None:
        start = self.getpos()[1] - self._origin
        if self.cdata_elem == "script":
            # A script that is wrapped in a comment may write another, whose end is not its own.
            _, opener, comment = data.rpartition("-->")[2].partition("<!--")
            self._in_inner_script = bool(opener) and "<script" in comment.lower()
        elif start >= 0 and not self.cdata_elem:
            self._tokens.append(slice(start, start + len(data)))
