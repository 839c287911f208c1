"""Which Japanese words get no substitutes unless the caller gives their part of speech."""

from lexdb.storage.codes import ANY_POS
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target

_KINDS: dict[int, str] = {
    WordClass.NUM: "a number or a counter",
    WordClass.SYM: "a number or a symbol",
    WordClass.PUNCT: "a number or a symbol",
    WordClass.PROPN: "a name",
}


def refusal(target: Target) -> str | None:
    if target.index < 0 or target.passage.pos(target.index) != ANY_POS:
        return None
    kind = _KINDS.get(target.passage.tags[target.index], "a function word")
    return (
        f"{target.written!r} looks like {kind}. Give its part of speech to replace it all the same."
    )
