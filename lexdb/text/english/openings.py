"""Read the classes that an English definition gives: "X is an American singer and actor"."""

from typing import NamedTuple

from lexdb.text.english import morphology, words
from lexdb.text.english.terms import CLASSIFYING_ENDINGS
from lexdb.text.names import Clause, Definition, prominence
from lexdb.text.sentence import WordClass
from lexdb.text.traits import CAN_BE_NOUN, CAPITAL, CONTENT, IN_DICTIONARY


def _tags(names: str) -> frozenset[int]:
    return frozenset(WordClass[name].value for name in names.split())


_COMMON, _PROPER, _ADJECTIVE = _tags("NN NNS"), _tags("PROPN"), _tags("ADJ")
_NOUN = _COMMON | _PROPER
_DETERMINER, _ADVERB, _PARTICIPLE = _tags("DET PRPS POS"), _tags("ADV"), _tags("VBN VBG VBD")
_MODIFIER = _tags("ADJ NUM ADV SYM X") | _DETERMINER
_NOMINAL = _NOUN | _tags("ADJ NUM")
_FINITE = _tags("VBP VBZ VBD AUX")
_VERB = _FINITE | _tags("VB VBN VBG")
_PREPOSITION = WordClass.ADP.value
_PLURAL, _GERUND = WordClass.NNS.value, WordClass.VBG.value

_COPULAS = words.listed("is are was were means denotes describes")
_LINKED = {"refers": "to", "refer": "to", "served": "as", "worked": "as"}
_PRONOUNS = words.listed("he she it they")
_RELATIVES = words.listed("who which that where when")
_REGARDED = words.listed("considered regarded defined described known recognized classified")
# In "a kind of X", the class is X.
_TRANSPARENT = words.listed("""
    one any each either some kind type sort form variety species subspecies genus breed member name
    nickname term word example class category piece style pair
""")
_SAYS_NOTHING = _TRANSPARENT - words.listed("species genus breed member name style class piece") | {
    *("thing", "part", "way", "number", "lot", "today", "something"),
}
_NAMES = words.listed("name nickname term word")
_LINKS = words.listed("given used applied commonly often generally usually")
_SEPARATORS = words.listed(", and or /")
# These were set by eye.
_OUTER = 3  # the prominence of "genus" in "a genus of trees"
_MOST_HEADS = 6


class _Phrase(NamedTuple):
    head: int  # or -1
    end: int


def definition(clause: Clause) -> Definition | None:
    """What the clause says after its first verb "be" that gives a class, or after its first."""
    forms = [token.form for token in clause.tokens]
    found = None
    for at, form in enumerate(forms):
        refers = form in _LINKED and forms[at + 1 : at + 2] == [_LINKED[form]]
        if not (form in _COPULAS or refers) or not at or forms[at - 1] in _RELATIVES:
            continue
        if found and forms[at - 1] != "and":
            break
        classes = _Predicate(clause, forms).classes(at + 1 + refers)
        refers_back = forms[0] in _PRONOUNS and (at < 3 or forms[at - 1] == "and")
        found = Definition(found.predicate if found else at, classes, refers_back)
        if classes:
            break
    return found


class _Predicate:
    def __init__(self, clause: Clause, forms: list[str]) -> None:
        self.tokens, self.lemmas = clause.tokens, clause.lemmas
        self.forms, self.tags = [*forms, "", "", "", ""], [*clause.tags, -1, -1, -1, -1]

    def classes(self, at: int) -> dict[str, int]:
        forms, tags = self.forms, self.tags
        if forms[at] in _RELATIVES | {"how"}:
            return {}
        while tags[at] in _ADVERB or forms[at] in (",", ":", "both", "either", "best"):
            at += 1
        if forms[at] in _REGARDED:
            at += 1 + (forms[at + 1] == "as") + 2 * (forms[at + 1 : at + 3] == ["to", "be"])
        found: dict[str, int] = {}
        for place in range(_MOST_HEADS):
            outer, (head, end) = self._seen_through(at)
            if head < 0 or (place and (tags[end] in _FINITE or self._is_name(at, head))):
                break
            weight = prominence(place if found else 0)
            if (noun := self._noun(head)) not in _SAYS_NOTHING:
                # In "a film, stage and radio actor", the last head may be the only one.
                is_shared = bool(found) and self.tags[head - 1] in _COMMON and head - 1 == at
                found.setdefault(noun, prominence(1) if is_shared else weight)
                if self._is_compound(head):
                    found.setdefault(f"{forms[head - 1]} {noun}", weight - 1)
            if outer >= 0 and self._noun(outer) not in _SAYS_NOTHING | _NAMES:
                found.setdefault(self._noun(outer), _OUTER)
            if not (at := self._next_conjunct(end)):
                break
        return found

    def _seen_through(self, at: int) -> tuple[int, _Phrase]:
        """The phrase that names the class, after the head of any such as "a kind of", or -1."""
        forms, outer, phrase = self.forms, -1, self._phrase(at)
        if forms[at] == "among":
            phrase = self._phrase(at + 1)
        for _ in range(3):
            head, link = phrase
            word = self._noun(head) if head >= 0 else forms[link - 1]
            if head >= 0 and word not in _TRANSPARENT:
                break
            while word in _NAMES and forms[link] in _LINKS:
                link += 1
            if forms[link : link + 2] == ["to", "describe"]:
                link += 1
            elif forms[link] != "of" and not (word in _NAMES and forms[link] in ("for", "to")):
                break
            inner = self._phrase(link + 1 + (forms[link + 1] == "both"))
            if head >= 0 and inner.head >= 0 and self.tags[inner.head] in _PROPER:
                break
            is_single = inner.head < 0 or self.tags[inner.head] != _PLURAL
            if forms[inner.head] == "family" or (word == "member" and is_single):
                if forms[inner.head] == "family" and self.tags[inner.head - 1] in _COMMON:
                    return -1, _Phrase(inner.head - 1, inner.end)
                break
            if inner.head < 0 and forms[inner.end] != "of":
                break
            outer, phrase = head, inner
        return outer, phrase

    def _phrase(self, first: int) -> _Phrase:
        """The noun phrase that begins at a token."""
        forms, tags = self.forms, self.tags
        at, head = first, -1
        while at < len(self.tokens):
            tag, form, later = tags[at], forms[at], tags[at + 1]
            is_headed = head == at - 1 >= 0 and tags[head] in _COMMON
            if (
                is_headed
                and form.endswith("ing")
                and later == _PREPOSITION
                and not self._may_be_noun(at)
            ):
                break  # "a sugar consisting of"
            if tag in _COMMON:
                head = at if self.tokens[at].traits & CONTENT else head
            elif tag in _PROPER:
                if is_headed and not self._goes_on(at):
                    break
                head = at if head < 0 or tags[head] in _PROPER else head
            elif form == "'s" or (form == "'" and is_headed):
                head = -1
            elif tag in _MODIFIER or form in ("any", "one", "most"):
                if head >= 0 and (tag in _DETERMINER or not self._goes_on(at)):
                    break
                if is_headed and tag in _ADVERB:
                    break
            elif tag in _VERB and at > first and self._is_mistagged(at, is_headed):
                head = at
            elif tag in _PARTICIPLE:
                is_inner = later in _COMMON and tag == _GERUND and tags[at + 1] != _PLURAL
                if not (later in _NOMINAL or forms[at + 1] == ",") or (is_headed and not is_inner):
                    break
                if at == first and later not in _COMMON:
                    break
            elif form in _SEPARATORS:
                if at == first or is_headed or not self._goes_on(at + 1):
                    break
                if tags[at - 1] in _PROPER and later in _DETERMINER:
                    break
            elif form == "to" and later in _ADJECTIVE and self._goes_on(at + 1):
                head = -1  # "a medium to large dog"
            elif form not in ('"', "-", "–", "&"):
                break
            at += 1
        last = at - 1
        is_determined = tags[first] in _DETERMINER
        if is_determined and last > max(head, first) and self._may_be_noun(last):
            head = last if head < 0 or tags[head] in _PROPER else head
        if head >= 0 and tags[head] in _PROPER:
            is_office = is_determined or forms[at] in ("of", "from")
            head = head if is_office and self._may_be_noun(head) else -1
        return _Phrase(head, at)

    def _goes_on(self, at: int) -> bool:
        """Whether modifiers lead from a token to a common noun."""
        at += self.forms[at] in ("and", "or")
        while self.tags[at] not in _COMMON:
            is_listed = self.forms[at] in _SEPARATORS and self.tags[at - 1] in _ADJECTIVE
            is_participle = self.tags[at] in _PARTICIPLE and self.tags[at + 1] in _COMMON
            is_joiner = self.forms[at] in ("-", "'s")
            if not (self.tags[at] in _NOMINAL or is_listed or is_participle or is_joiner):
                return False
            at += 1
        return True

    def _is_mistagged(self, at: int, is_headed: bool) -> bool:
        """Whether a token that was tagged as a verb stands where only a noun can."""
        if not self._may_be_noun(at) or self.tags[at + 1] in _DETERMINER:
            return False
        if self.tags[at] in _PARTICIPLE:
            is_last = self.tags[at] == _GERUND and self.tags[at + 1] not in _NOMINAL
            return is_last and self.tags[at - 1] in _ADJECTIVE | _DETERMINER
        return not is_headed or not self.forms[at].endswith("s")

    def _may_be_noun(self, at: int) -> bool:
        wanted = CAN_BE_NOUN | IN_DICTIONARY
        return self.tokens[at].traits & wanted == wanted and self.forms[at] not in words.EMPTY

    def _is_name(self, first: int, head: int) -> bool:
        return self.tags[head] in _PROPER and self.forms[head + 1] != "of"

    def _noun(self, at: int) -> str:
        if self.tags[at] in _COMMON:
            return self.lemmas[at]
        form, lemmas = self.forms[at], self.tokens[at].lemmas
        return min(lemmas, key=len) if lemmas and morphology.looks_plural(form) else form

    def _is_compound(self, head: int) -> bool:
        token, tag = self.tokens[head - 1], self.tags[head - 1]
        if token.traits & (CONTENT | CAPITAL) != CONTENT or token.form in words.EMPTY:
            return False
        is_classifying = tag in _ADJECTIVE and token.form.endswith(CLASSIFYING_ENDINGS)
        return tag in _COMMON or tag == _GERUND or is_classifying

    def _next_conjunct(self, at: int) -> int:
        """Where the next phrase of a list begins, or 0."""
        forms, tags = self.forms, self.tags
        if forms[at] in _SEPARATORS:
            return at + 1 + (forms[at + 1] in ("and", "or"))
        # "the capital of France and its largest city"
        if forms[at] in ("of", "in", "from"):
            at += 1
            at += forms[at] == "the"
            while tags[at] in _PROPER or forms[at] == ",":
                at += 1
            if forms[at] == "and" and tags[at + 1] in _DETERMINER:
                return at + 1
        return 0
