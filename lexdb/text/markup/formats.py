"""The kinds of markup in which prose can be found."""

from typing import Literal, TypeAlias

# Plain text is read as Markdown, since people put code, links and quotations in it the same way.
Format: TypeAlias = Literal["markdown", "html", "text"]
