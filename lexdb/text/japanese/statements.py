"""What a Japanese clause says outright of a noun: its class, parts, material and use."""

from collections.abc import Iterator, Sequence

from lexdb.storage.grammar_codes import Relation
from lexdb.text.japanese.arcs import Arc, Clause
from lexdb.text.japanese.phrases import Phrase

_KINDS = frozenset(["一種", "1種", "種", "つ", "一つ", "総称", "仲間"])  # 犬は動物の一種だ
_HAVING = frozenset(["持つ", "有する", "備える"])
_MAKING = frozenset(["できる", "作る", "造る"])
_USING = frozenset(["使う", "用いる", "使用する", "利用する"])


def statements(clause: Clause, lemmas: Sequence[str]) -> Iterator[Arc]:
    """`lemmas` has the lemma of each token."""
    for i, nouns in clause.arguments.items():
        predicate = clause.phrases[i]
        if predicate.ending.is_negated:
            continue
        if predicate.kind == "N":
            yield from _classes(clause, i, nouns, lemmas)
        elif predicate.kind == "V":
            for relation, noun, said in _said(clause, i, nouns, lemmas[predicate.head]):
                if noun and said and not clause.is_time(noun):
                    yield relation, noun.head, said.head
    for i, phrase in enumerate(clause.phrases[1:], 1):
        if lemmas[phrase.head] == "為" and phrase.ending.particle == "の":  # 切るための道具
            purpose, noun = clause.phrases[i - 1], clause.next_noun(i)
            if noun and purpose.kind == "V" and not purpose.ending.is_negated:
                yield Relation.USED_FOR, noun.head, purpose.head


def _classes(
    clause: Clause, i: int, nouns: dict[str, Phrase], lemmas: Sequence[str]
) -> Iterator[Arc]:
    """犬は動物だ, but not 犬は散歩が日課だ."""
    topic, kind = nouns.get("は") or nouns.get("と"), clause.phrases[i]
    if not topic or not topic.ending.is_topic or "が" in nouns:
        return
    if lemmas[kind.head] in _KINDS and clause.phrases[i - 1].ending.particle == "の":
        kind = clause.phrases[i - 1]
    if not clause.is_time(topic) and not clause.is_time(kind):
        yield Relation.IS_A, topic.head, kind.head


def _said(
    clause: Clause, i: int, nouns: dict[str, Phrase], verb: str
) -> Iterator[tuple[Relation, Phrase | None, Phrase | None]]:
    """The noun in question is the verb's topic, or the one that the verb describes."""
    if verb == "ある":
        if (owner := nouns.get("に")) and owner.ending.is_topic:  # 象には牙がある
            yield Relation.HAS, owner, nouns.get("が")
    elif verb in _HAVING:
        yield Relation.HAS, clause.described(i) or nouns.get("は"), nouns.get("を")
    elif verb in _MAKING and "を" not in nouns:
        if verb == "できる" and not clause.phrases[i].ending.particle.startswith(("て", "た")):
            return
        yield (
            Relation.MADE_OF,
            clause.described(i) or nouns.get("は"),
            nouns.get("で") or nouns.get("から"),
        )
    elif verb in _USING and "を" not in nouns:
        yield Relation.USED_FOR, clause.described(i) or nouns.get("は"), nouns.get("に")
