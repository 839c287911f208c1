"""Which Japanese words get no substitutes, and which are not offered as substitutes."""

from lexdb.storage.codes import ANY_POS
from lexdb.storage.grammar_codes import Complement
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target

_KINDS: dict[int, str] = {
    WordClass.NUM: "a number or a counter",
    WordClass.SYM: "a number or a symbol",
    WordClass.PUNCT: "a number or a symbol",
    WordClass.PROPN: "a name",
}
# The light verbs, the copula and the formal nouns, which say nothing by themselves.
_GRAMMAR = frozenset(
    """
    する なる ある いる ござる である ではある でもある だ です しまう
    事 こと もの ところ 為 ため 筈 はず わけ 積もり つもり まま の
    """.split()  # noqa: SIM905
)


def is_grammar(lemma: str) -> bool:
    return lemma in _GRAMMAR


def _is_light(target: Target) -> bool:
    """Whether a verb or an adjective is only grammar here, as in ようになる and ことができる."""
    if target.lemma == "する":
        return bool(target.sentence.complements[target.index] != Complement.OBJECT)
    if target.lemma == "できる":
        return target.left[1:2] in (["こと"], ["事"])
    return target.lemma in ("なる", "ない")


def refusal(target: Target) -> str | None:
    """Why a word gets no substitutes unless the caller gives its part of speech."""
    if target.index < 0 or (target.passage.pos(target.index) != ANY_POS and not _is_light(target)):
        return None
    kind = _KINDS.get(target.passage.tags[target.index], "a function word")
    return (
        f"{target.written!r} looks like {kind}. Give its part of speech to replace it all the same."
    )
