"""Build up a text while remembering where each character came from."""

from array import array
from collections.abc import Iterable, Sequence

from lexdb.text.markup.prose import Prose

STAND_IN = "Xyz"  # takes the place of code or a formula, so that the tagger sees a name there


class Draft:
    def __init__(self) -> None:
        self._parts: list[str] = []
        self._locked = bytearray()
        self._starts, self._ends = array("q"), array("q")

    def add(self, text: str, start: int, *, locked: bool = False) -> None:
        """Add text that stands in the source just as it is."""
        end = start + len(text)
        self._extend(
            text, bytes([locked]) * len(text), range(start, end), range(start + 1, end + 1)
        )

    def add_for(self, text: str, start: int, end: int) -> None:
        """Add what a reader sees in place of an entity, an escape or a line break."""
        size = len(text)
        self._extend(text, bytes([size > 1]) * size, [start] * size, [end] * size)

    def add_locked(self, text: str = STAND_IN) -> None:
        """Add text that needs no place in the source, since it will not be edited."""
        self.add(text, 0, locked=True)

    def add_from(self, prose: Prose, start: int, end: int) -> None:
        part = slice(start, end)
        self._extend(prose.text[part], prose.locked[part], prose.starts[part], prose.ends[part])

    def _extend(
        self, text: str, locked: Iterable[int], starts: Sequence[int], ends: Sequence[int]
    ) -> None:
        self._parts.append(text)
        self._locked.extend(locked)
        self._starts.extend(starts)
        self._ends.extend(ends)

    def __bool__(self) -> bool:
        return bool(self._locked)

    def ends_in_space(self) -> bool:
        return not self._parts or self._parts[-1][-1:].isspace()

    def prose(self) -> Prose:
        return Prose("".join(self._parts), self._locked, self._starts, self._ends)


def with_stand_ins(prose: Prose, spans: Iterable[tuple[int, int, str]]) -> Prose:
    """Put locked text in place of each span. The spans are in order, and do not overlap."""
    draft, position = None, 0
    for start, end, stand_in in spans:
        draft = Draft() if draft is None else draft
        draft.add_from(prose, position, start)
        draft.add_locked(stand_in)
        position = end
    if draft is None:
        return prose
    draft.add_from(prose, position, len(prose.text))
    return draft.prose()


def lock(prose: Prose, start: int, end: int) -> None:
    prose.locked[start:end] = b"\1" * (end - start)
