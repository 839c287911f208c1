"""Read the classes that a Japanese definition gives: Xは、江戸時代後期の儒学者、公卿。"""

import re

from lexdb.text.names import Clause, Definition, prominence
from lexdb.text.sentence import WordClass

_NOUNS = (WordClass.NN.value, WordClass.PROPN.value)
_IN_PHRASE = (*_NOUNS, WordClass.NUM.value, WordClass.X.value)
# What may follow the class: "is", "is one of", "is a kind of", "is the name for" and "means".
_ENDING = re.compile(
    r"(?:(?:など)?の(?:うちの|中の)?(?:[一1１ひ]と?[つ種人派]|ひとり|こと|事|総称|名称|呼称|通称|別名|別称|俗称))*"
    r"(?:であ(?:る|った|り)|だ(?:った)?|です|で|を(?:いう|言う|指す|さす|意味する))?[。．.]?$"
)
_COPULA = re.compile("で(?:あり)?、")
_SEPARATORS = ("、", "・", "，", ",", "および", "及び", "または", "兼")
_NO_CLASS = frozenset(["出身", "生まれ", "一つ", "一種", "一人", "物", "頃", "名", "意味"])


def definition(clause: Clause) -> Definition | None:
    written = [token.written for token in clause.tokens]
    has_topic = "は" in written[1:]
    first = written.index("は", 1) + 1 if has_topic else 0
    heads = _heads(clause, first, _nominal_end(written, first, len(written)))
    # In Xは寺院で、本尊は釈迦如来, the class comes before the first copula.
    for at in range(first + 1, len(written)):
        if written[at] == "で" and _COPULA.match("".join(written[at : at + 3])):
            earlier = _heads(clause, first, _nominal_end(written, first, at))
            is_copula = written[at + 1] != "、" or "は" in written[at:]
            heads = earlier + heads * ("は" not in written[at:]) if earlier and is_copula else heads
            break
    classes: dict[str, int] = {}
    for place, head in enumerate(heads):
        classes.setdefault(clause.lemmas[head], prominence(place))
        if head > first and clause.tags[head - 1] == WordClass.NN:
            classes.setdefault(written[head - 1] + written[head], prominence(place) - 1)
    if not has_topic and not classes:
        return None
    return Definition(max(first - 1, 0), classes, not has_topic and "で" in written[-4:])


def _nominal_end(written: list[str], first: int, end: int) -> int:
    """Where some tokens end without the words that may follow a class."""
    found = _ENDING.search("".join(written[max(first, end - 12) : end]))
    spare = len(found[0]) if found else 0
    while spare > 0:
        end -= 1
        spare -= len(written[end])
    return end


def _heads(clause: Clause, first: int, end: int) -> list[int]:
    """The last noun of each phrase in the list that some tokens end with."""
    tokens, tags, found = clause.tokens, clause.tags, list[int]()
    while end > first and tags[end - 1] in _NOUNS and clause.lemmas[end - 1] not in _NO_CLASS:
        if found and tags[end - 1] == WordClass.PROPN:
            break
        found.append(end - 1)
        while end > first and tokens[end - 1].written not in _SEPARATORS:
            if tags[end - 1] not in _IN_PHRASE and tokens[end - 1].written != "の":
                return found[::-1]
            end -= 1
        # In 京都・奈良の寺院, the list is of places.
        if any(token.written == "の" for token in tokens[end : found[-1]]) and (
            tokens[end - 1].written != "、" or clause.lemmas[end - 2].endswith(("時代", "期"))
        ):
            break
        end -= 1
    return found[::-1]
