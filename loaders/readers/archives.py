"""Archives of web pages: WARC, WET and Kiwix ZIM."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lexdb import limits
from lexdb.errors import InputError, import_extra
from lexdb.loaders.readers.documents import Document
from lexdb.loaders.readers.files import Reading, opened, over_limit, seekable
from lexdb.loaders.readers.plain import from_html

_CHARSET = re.compile(r"charset=\"?([\w-]+)", re.I)


def warc(path: Path, reading: Reading) -> Iterator[Document]:
    """Pages and plain text, each decoded as its header says. A crawl has some that lie."""
    skipped: Counter[str] = Counter()
    for url, kind, data in _pages(path):
        declared = _CHARSET.search(kind)
        encoding = declared[1] if declared else reading.encoding or "utf-8"
        try:
            text = data.decode(encoding)
            text.encode()  # a few codecs let lone surrogates through
        except (UnicodeError, LookupError):
            skipped[encoding] += 1
            continue
        yield (
            from_html(text, url, url) if kind.startswith("text/html") else Document(text, url, url)
        )
    for encoding, count in skipped.items():
        logging.getLogger("lexdb").warning(
            "Skipped %d pages of %s that are not %s text. "
            "--encoding applies to those that name none.",
            count,
            path.name,
            encoding,
        )


def _pages(path: Path) -> Iterator[tuple[str | None, str, bytes]]:
    """The address, content type and body of each record that holds text."""
    iterator = import_extra("warcio.archiveiterator", "formats")
    with opened(path) as (stream, advance):
        try:
            for record in iterator.ArchiveIterator(stream):
                headers = record.http_headers or record.rec_headers
                kind = headers.get_header("Content-Type", "")
                if (
                    record.rec_type not in ("response", "conversion", "resource")
                    or not kind.startswith(("text/html", "text/plain"))
                    or (record.http_headers and headers.get_statuscode() != "200")
                ):
                    continue
                data = record.content_stream().read(limits.DOCUMENT_CHARACTERS + 1)
                if len(data) > limits.DOCUMENT_CHARACTERS:
                    raise over_limit(f"A record of {path}", limits.DOCUMENT_CHARACTERS)
                record.raw_stream.read(1000)
                if record.raw_stream.limit > 0 and not record.raw_stream.read(1):
                    raise EOFError("it ends in the middle of a record")
                yield record.rec_headers.get_header("WARC-Target-URI"), kind, data
                advance()
        # warcio raises AttributeError on a record that lacks its length or its address.
        except (iterator.ArchiveLoadFailed, AttributeError) as error:
            raise InputError(f"{path} is not a whole WARC file. Check it.") from error


def zim(path: Path, reading: Reading) -> Iterator[Document]:
    reader = import_extra("libzim.reader", "formats")
    try:
        with seekable(path) as plain:
            archive = reader.Archive(plain)
            for number in range(archive.all_entry_count):
                entry = archive._get_entry_by_id(number)  # libzim has no other way to list them
                if not entry.is_redirect and (item := entry.get_item()).mimetype.startswith(
                    "text/html"
                ):
                    if item.size > limits.DOCUMENT_CHARACTERS:
                        raise over_limit(f"{entry.title} in {path}", limits.DOCUMENT_CHARACTERS)
                    page = from_html(bytes(item.content).decode(reading.encoding or "utf-8"))
                    if page.text.strip():
                        yield page._replace(title=entry.title or page.title)
    except (RuntimeError, UnicodeError) as error:
        raise InputError(f"{path} is not a whole ZIM file in UTF-8 ({error}). Check it.") from error
