"""What a wordnet says of how its words are used: which give offence, and where they may stand."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from lexdb.storage.codes import Register
from lexdb.text import languages
from lexdb.text.base import Language


class Member(NamedTuple):
    """A word in a synset."""

    word: str
    rank: int
    tagged: int  # how often the sense occurs in the wordnet's tagged text
    sense: Any  # as `wn.lmf.load` gives it
    key: str  # as `sense_keys` stores it


Members = Mapping[str, Sequence[Member]]  # by the id of the synset

# WN-LMF's codes for an adjective that stands only after a verb, or only directly after a noun.
_AFTER_ONLY = ("p", "ip")


def _rules(language: Language) -> Any:
    """English's rules are the default, since many other wordnets have English definitions."""
    return language.usage_rules or languages.language("en").usage_rules


def _domains(element: Any, members: Members, synset_of: Mapping[str, str], rules: Any) -> set[str]:
    """The usage domains of a synset or sense. Wordnets disagree on which way the relation runs."""
    return {
        member.word
        for relation in element.get("relations", [])
        if relation["relType"] in ("exemplifies", "is_exemplified_by")
        for member in members.get(synset_of.get(relation["target"], relation["target"]), [])
        if member.word in rules.DOMAINS
    }


def register(synset: Any, members: Members, language: Language) -> int:
    """A synset's `Register` flags. One obscene word makes the whole synset offensive."""
    rules = _rules(language)
    definitions = " ".join(definition["text"] for definition in synset.get("definitions", []))
    flags = rules.register(_domains(synset, members, {}, rules), definitions)
    if any(member.word in language.obscene for member in members[synset["id"]]):
        flags |= Register.OFFENSIVE
    return int(flags)


def offensive_senses(members: Members, language: Language) -> set[str]:
    """The ids of the senses that are marked as offensive apart from the rest of their synsets."""
    rules = _rules(language)
    synset_of = {member.sense["id"]: name for name, own in members.items() for member in own}
    return {
        member.sense["id"]
        for own in members.values()
        for member in own
        for domain in _domains(member.sense, members, synset_of, rules)
        if rules.DOMAINS[domain] == Register.OFFENSIVE
    }


def not_before_noun(adjectives: Sequence[Any], members: Members) -> Iterator[tuple[str, str]]:
    """Each adjective that cannot precede a noun, with the words for which that holds.

    "Aglow" never can, and is paired with itself. "Alive" can in some senses, so it is paired with
    the words that are close only to its other senses, such as "living".
    """
    senses: dict[str, list[tuple[bool, Any]]] = defaultdict(list)
    for synset in adjectives:
        for member in members[synset["id"]]:
            senses[member.word].append((member.sense.get("adjposition") in _AFTER_ONLY, synset))
    for word, own in senses.items():
        if all(after_only for after_only, _ in own):
            yield word, word
        elif any(after_only for after_only, _ in own):
            close: dict[bool, set[str]] = {True: set(), False: set()}
            for after_only, synset in own:
                close[after_only].update(_close_words(synset, members))
            yield from ((word, other) for other in sorted(close[True] - close[False]))


def _close_words(synset: Any, members: Members) -> Iterator[str]:
    similar = (r["target"] for r in synset.get("relations", []) if r["relType"] == "similar")
    return (member.word for name in (synset["id"], *similar) for member in members.get(name, []))
