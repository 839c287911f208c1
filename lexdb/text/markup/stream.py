"""Turn a stream of lines into pieces that are ready to edit."""

from collections.abc import Iterable, Iterator

from lexdb.limits import check_choice
from lexdb.text.markup.formats import Format
from lexdb.text.markup.prose import Piece


def pieces(lines: Iterable[str], format: Format) -> Iterator[Piece]:
    """Divide a text into pieces, each with its prose. Their sources, joined, are the text.

    A piece comes as soon as later lines cannot change how it is read, which is usually at the
    end of a line that ends a sentence.
    """
    # These take some milliseconds to import, which a command that only names a format is spared.
    from lexdb.text.markup import html_text, markdown
    from lexdb.text.markup.collector import Collector

    if format != "markdown":
        check_choice("format", format, Format)
    collector = Collector()
    read = html_text.sources if format == "html" else markdown.sources
    return collector.pieces(read(lines, collector))
