"""Find the prose in a piece of Markdown, by walking its blocks."""

from itertools import accumulate, pairwise

from markdown_it.token import Token

from lexdb.text.markup import markdown_blocks, markdown_inline
from lexdb.text.markup.collector import Collector
from lexdb.text.markup.html_text import Page


class Document:
    """Reads one piece after another, and remembers the blocks and elements that are open."""

    def __init__(self, collector: Collector) -> None:
        self._collector, self._page = collector, Page(collector)
        self._indents: tuple[int, ...] = (0,)
        self._reopening: list[str] = []
        self._depth = 0  # how many elements were open when the paragraph began
        # These describe the piece that is being read, after the lines that reopen its first block.
        self._lines: list[str] = []
        self._starts: list[int] = []

    @property
    def is_at_top(self) -> bool:
        """Whether nothing is open, apart perhaps from a paragraph."""
        return self._indents == (0,) and not self.is_in_literal

    @property
    def is_in_literal(self) -> bool:
        """Whether code, HTML or a block quotation is open."""
        page = self._page
        in_html = page.elements.hidden or page.tokenizer.is_inside_markup
        return in_html or [line.lstrip() for line in self._reopening] not in ([], ["x"])

    @property
    def in_paragraph(self) -> bool:
        return self._reopening == ["x"]

    def read(self, lines: list[str], *, continues: bool, force: bool) -> bool:
        """Read the lines, unless more are needed to understand them and `force` is not given."""
        if self.is_at_top:
            self._reopening = ["x"] if continues else []
        bare = [line.rstrip("\r\n").removeprefix("\ufeff") for line in lines]
        self._lines = self._reopening + bare
        blocks = markdown_blocks.parse(self._lines, self._indents)
        if not force and _is_unfinished(blocks):
            return False
        offsets = accumulate(map(len, lines), initial=0)
        self._starts = [0] * len(self._reopening)
        self._starts += [
            at + line.startswith("\ufeff") for line, at in zip(lines, offsets, strict=False)
        ]
        self._walk(blocks.tokens, blocks.last)
        self._indents, self._reopening = blocks.indents, blocks.reopening(self._lines[-1])
        return True

    def _walk(self, tokens: list[Token], last: Token | None) -> None:
        quotations = column = 0
        for before, token in pairwise([Token("", "", 0), *tokens]):
            if token.tag == "blockquote":
                quotations += token.nesting
            elif token.type == "tr_open":
                column = 0
            elif token.nesting or not token.map:
                continue
            elif quotations or token.type not in ("inline", "html_block"):
                first = max(token.map[0], len(self._reopening))
                self._collector.skip("\n".join(self._lines[first : token.map[1]]))
            elif token.type == "html_block" or self._page.tokenizer.is_inside_markup:
                self._html(token, goes_on=token is last)
            elif before.type == "paragraph_open":
                self._paragraph(token, goes_on=token is last)
            elif before.type in ("td_open", "th_open"):
                column = self._cell(token.content, token.map[0], column)
            else:
                self._collector.skip_heading(token.content)

    def _placed(self, token: Token) -> tuple[list[str], list[int]]:
        """A block's new lines, without the marks of its containers, and where each starts."""
        texts, starts = [], []
        for number, text in enumerate(token.content.removesuffix("\n").split("\n"), _line(token)):
            if number >= len(self._reopening):
                # The parser may have turned a tab of the indent into spaces.
                words = text.lstrip(" \t")
                column = self._lines[number].replace("\0", "\ufffd").rfind(words)
                texts.append(text)
                starts.append(self._starts[number] + column - (len(text) - len(words)))
        return texts, starts

    def _html(self, token: Token, *, goes_on: bool) -> None:
        for text, start in zip(*self._placed(token), strict=True):
            self._page.read(text + "\n", start)
        self._page.end_paragraph(goes_on=goes_on)

    def _paragraph(self, token: Token, *, goes_on: bool) -> None:
        page = self._page
        page.continues = _line(token) < len(self._reopening)
        if not page.continues:
            self._depth = page.elements.depth
        texts, starts = self._placed(token)
        if texts:
            markdown_inline.read(texts, starts, page)
        page.end_paragraph()
        if not goes_on:
            page.elements.end_paragraph(self._depth)
            self._depth = page.elements.depth

    def _cell(self, content: str, row: int, column: int) -> int:
        """Read a cell that starts at or after `column`, and return the column where it ends."""
        written = content.replace("|", r"\|")
        column = self._lines[row].replace("\0", "\ufffd").index(written, column)
        if row >= len(self._reopening):
            depth = self._page.elements.depth
            markdown_inline.read([written], [self._starts[row] + column], self._page)
            self._page.end_paragraph()
            self._page.elements.end_paragraph(depth)
        return column + len(written)


def _line(token: Token) -> int:
    return token.map[0] if token.map else 0


def _is_unfinished(blocks: markdown_blocks.Blocks) -> bool:
    """Whether the last block could not be taken up again, or may yet be read another way."""
    last = blocks.last
    if not last:
        return False
    if blocks.is_quoted or last.nesting or last.type == "definition":
        return True
    if last.type == "inline":
        ends_paragraph = blocks.tokens[blocks.tokens.index(last) + 1].type == "paragraph_close"
        return not ends_paragraph or markdown_inline.is_unfinished(last.content)
    return last.type == "html_block" and markdown_inline.is_unfinished(last.content)
