"""Find the prose in Markdown, plain text or HTML, and put edits to it back in the source."""

from lexdb.text.markup.formats import Format
from lexdb.text.markup.lines import has_plenty
from lexdb.text.markup.prose import Piece, Prose
from lexdb.text.markup.stream import pieces

__all__ = ["Format", "Piece", "Prose", "has_plenty", "pieces"]
