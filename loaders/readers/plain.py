"""Running text: plain files, HTML and Aozora Bunko."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from lexdb import limits
from lexdb.loaders.readers.documents import Document
from lexdb.loaders.readers.files import Reading, lines, title_of

PART_CHARACTERS = 10_000  # about 1,600 words of English
_STRETCH = re.compile(r"(?s).{1,2000}(?:[.!?]\s|。|\Z)|.{1,2000}\s|\S+")
_BLOCKS = "p,div,li,td,th,br,h1,h2,h3,h4,h5,h6,dt,dd,pre,blockquote,section,caption,option"
_RUBY_OR_NOTE = re.compile("《[^《》]*》|｜|［＃[^［］]*］")
_GAIJI = re.compile(r"※［＃[^［］]*?(?:([12])-(\d\d?)-(\d\d?)|U\+([0-9A-F]{4,5}))[^［］]*］")


def in_parts(source: Iterable[str], title: str) -> Iterator[Document]:
    """Cut a book into documents between paragraphs, or else between lines or sentences."""
    held: list[str] = []
    size = number = 0
    for line in source:
        for piece in _STRETCH.findall(line) if len(line) > 2 * PART_CHARACTERS else [line]:
            held.append(piece)
            size += len(piece)
            if size > (2 * PART_CHARACTERS if piece.strip() else PART_CHARACTERS):
                if not (part := "".join(held)).isspace():
                    number += 1
                    yield Document(part, title if number == 1 else f"{title} ({number})")
                held, size = [], 0
    if (part := "".join(held)).strip():
        yield Document(part, f"{title} ({number + 1})" if number else title)


def text(path: Path, reading: Reading) -> Iterator[Document]:
    return in_parts(lines(path, reading.encoding), title_of(path))


def each_line(path: Path, reading: Reading) -> Iterator[Document]:
    numbered = enumerate(lines(path, reading.encoding), 1)
    return (Document(line, f"{title_of(path)}:{n}") for n, line in numbered if line.strip())


def from_html(markup: str, title: str | None = None, url: str | None = None) -> Document:
    """The text that a reader sees, without the navigation."""
    tree = LexborHTMLParser(markup)
    heading = tree.css_first("title")
    tree.strip_tags(["script", "style", "noscript", "template", "nav", "footer", "rt", "rp"])
    for node in tree.css(_BLOCKS):
        node.insert_before("\n")
        node.insert_after("\n")
    body = tree.body.text() if tree.body else ""
    return Document(body, (heading and heading.text().strip()) or title, url)


def html(path: Path, reading: Reading) -> Iterator[Document]:
    markup = "".join(lines(path, reading.encoding, limits.DOCUMENT_CHARACTERS))
    page = from_html(markup, title_of(path))
    return in_parts(page.text.splitlines(keepends=True), page.title or "")


def aozora(path: Path, reading: Reading) -> Iterator[Document]:
    """Without its ruby, its notes, its key to them and its colophon."""
    whole = "".join(lines(path, reading.encoding or "cp932", limits.DOCUMENT_CHARACTERS))
    heading, _, body = whole.lstrip().partition("\n\n")
    if key := re.match(r"\s*-{20,}\n.*?\n-{20,}\n", body, re.S):
        body = body[key.end() :]
    elif not body.strip():
        body = heading
    body = _RUBY_OR_NOTE.sub("", _GAIJI.sub(_character, body.partition("\n底本：")[0]))
    title = unicodedata.normalize("NFC", heading.partition("\n")[0].strip()[:200])
    return in_parts(body.splitlines(keepends=True), title)


def _character(note: re.Match[str]) -> str:
    """A character that Shift_JIS lacks is named by its place in JIS X 0213, or in Unicode."""
    plane, row, cell, code = note.groups()
    with suppress(ValueError):
        if code:
            return chr(int(code, 16)).encode().decode()
        return (b"\x8f" * (plane == "2") + bytes([int(row) + 160, int(cell) + 160])).decode(
            "euc_jis_2004"
        )
    return "※"
