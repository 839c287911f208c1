"""What each HTML element means for the prose in and around it."""

import re
from collections import Counter

from lexdb.text.markup.html_tokens import Tag, Tokenizer


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


# These lie within a sentence, and leave its words as they are.
PHRASING = _names(
    "a abbr acronym b bdi bdo big del dfn em font i ins mark nobr s small span strike strong "
    "sub sup u wbr"
)
_VERBATIM = _names("pre svg math listing plaintext") | set(Tokenizer.CDATA_CONTENT_ELEMENTS)
_HEADINGS = _names("h1 h2 h3 h4 h5 h6")  # a link may point at one by its words
# These end a paragraph. Any other element stands in its sentence as a thing with a name.
BLOCKS = (
    _HEADINGS
    | (_VERBATIM - {"svg", "math"})
    | _names(
        "address article aside blockquote body button caption center col colgroup dd details "
        "dialog div dl dt fieldset figcaption figure footer form head header hgroup hr html label "
        "legend li link main menu meta nav noscript ol optgroup option p section select summary "
        "table tbody td template tfoot th thead tr ul"
    )
)
_NOT_PROSE = (
    _VERBATIM
    | _HEADINGS
    | _names("address blockquote cite code data kbd option q ruby samp time tt var")
)
_NOT_PROSE_CLASS = re.compile(
    r"(?<!\S)(?:notranslate|highlight|code|sourceCode|literal|math|katex|mermaid|gmail_quote"
    r"|language-\S+)(?!\S)"
)
_VOID = _names("area base br col embed hr img input link meta param source track wbr")
# The start of each of these ends any of the listed elements whose end tag was left out.
_ENDS = {
    **dict.fromkeys(
        BLOCKS - {"button", "label", "select", "script", "style", "textarea"}, _names("p")
    ),
    **dict.fromkeys(("dd", "dt"), _names("p dd dt")),
    **dict.fromkeys(("td", "th"), _names("p td th")),
    "li": _names("p li"),
    "tr": _names("p td th tr"),
    "option": _names("option"),
}
_END_CODE = _names("code caption table td th tr")
_DEEPEST = 500  # browsers stop nesting elements at about this depth too


class OpenElements:
    """Tells whether the text that comes next is inside an element that does not hold prose."""

    def __init__(self) -> None:
        self._names: list[str] = []
        self._counts: Counter[str] = Counter()
        self._hidden_at: int | None = None  # the depth of the outermost such element

    @property
    def hidden(self) -> bool:
        return self._hidden_at is not None

    @property
    def depth(self) -> int:
        return len(self._names)

    def follow(self, tag: Tag) -> None:
        if not tag.opens:
            self._close(tag.name)
            return
        while self._names and self._names[-1] in _ENDS.get(tag.name, ()):
            self._close_to(self.depth - 1)
        if tag.closes or tag.name in _VOID:
            return
        if not self.hidden and _hides(tag):
            self._hidden_at = self.depth
        elif self.depth >= _DEEPEST:
            return
        self._names.append(tag.name)
        self._counts[tag.name] += 1

    def end_paragraph(self, depth: int) -> None:
        """Close what a Markdown paragraph left open, which may be a placeholder like <title>."""
        if (_VERBATIM - {"title"}).isdisjoint(self._names[depth:]):
            self._close_to(depth)

    def _close(self, name: str) -> None:
        if not self._counts[name]:
            return
        depth, code = self.depth - 1, self._counts["code"]
        while self._names[depth] != name:
            depth -= 1
        # The end of a paragraph, or of something in one, does not end a block that began inside.
        if (name == "p" or name not in BLOCKS) and not BLOCKS.isdisjoint(self._names[depth + 1 :]):
            return
        self._close_to(depth)
        # A browser carries code on past the end of any element around it but a table's.
        if self._counts["code"] < code and name not in _END_CODE:
            self.follow(Tag("code", {}, opens=True, closes=False))

    def _close_to(self, depth: int) -> None:
        while self.depth > depth:
            self._counts[self._names.pop()] -= 1
        if self._hidden_at is not None and self._hidden_at >= depth:
            self._hidden_at = None


def _hides(tag: Tag) -> bool:
    return (
        tag.name in _NOT_PROSE
        or (tag.attributes.get("translate") or "").lower() == "no"
        or bool(_NOT_PROSE_CLASS.search(tag.attributes.get("class") or ""))
    )
