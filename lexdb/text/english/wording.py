"""Word an English substitute so that it drops into its sentence."""

import re
from dataclasses import dataclass

from lexdb.storage.codes import BASE_TAG, NOUN, POS_OF_TAG, VERB, Tag
from lexdb.storage.grammar_codes import Complement, Relation
from lexdb.text.english import morphology, words
from lexdb.text.english.articles import article
from lexdb.text.sentence import WordClass
from lexdb.text.target import NO_REPAIR, Inflect, Repair, Target

_DEGREE: dict[int, str] = {Tag.JJR: "more", Tag.RBR: "more", Tag.JJS: "most", Tag.RBS: "most"}
_GRADED = {(word, BASE_TAG[POS_OF_TAG[tag]]): tag for tag, word in _DEGREE.items()}
_OF_ADJECTIVE: dict[int, int] = {Tag.RBR: Tag.JJR, Tag.RBS: Tag.JJS}
_HAS_DEGREE = words.listed("more most less least better best worse worst")
_BEFORE_SUPERLATIVE = words.POSSESSIVES | words.listed("the 's ' second third very")
_OBJECT_PRONOUNS = words.listed("me him her it us them you")
# These may follow a verb's object. The other particles are as often prepositions, which may not.
_SEPARABLE = words.listed("up down off out away back apart aside together forward")
_ARTICLES = (["a"], ["the"])
_QUOTES = ('"', "'", "(", "[")
_OPEN_QUOTE = re.compile(r"(?:^|\s)['‘]\w")
_LONGEST_QUOTE = 80  # in characters; set by eye


@dataclass(slots=True)
class _Edit:
    """A replacement that grows over the words beside it as they have to change."""

    text: str
    start: int
    end: int
    first: int  # the first token that it covers


class Wording:
    """Words any substitute for one target. What lies around the target is read only once."""

    __slots__ = (
        "_after_article",
        "_after_degree",
        "_has_capital",
        "_inflect",
        "_is_possessive",
        "_stands_apart",
        "_target",
    )

    def __init__(self, target: Target, inflect: Inflect) -> None:
        self._target, self._inflect, left = target, inflect, target.left
        self._after_article = "a" in left[:3]
        self._after_degree = bool(left) and left[0] in ("more", "most")
        self._has_capital = target.text[target.start].isupper()
        self._is_possessive = target.tag == Tag.NNS and target.right[:1] in (["'"], ["'s"])
        self._stands_apart = target.particle is None and not (
            self._after_article or self._after_degree or self._has_capital or self._is_possessive
        )

    def fit_in(self, lemma: str, repair: Repair) -> tuple[str, int, int] | None:
        target, inflect, parts = self._target, self._inflect, lemma.split(" ")
        if len(parts) > 1 and parts[0] in ("a", "an", "the") and target.left[:1] in _ARTICLES:
            del parts[0]
        tag = Tag.NN if repair.as_mass else Tag.NNS if repair.as_plural else target.tag
        inflected = _inflected(parts, tag, target, inflect)
        if self._stands_apart and repair is NO_REPAIR and len(inflected) == 1:
            return inflected[0], target.start, target.end  # no word beside it has to change
        edit = _Edit("", target.start, target.end, target.tokens.start)
        graded = self._after_degree and _take_degree(target, edit, parts, inflect)
        if not (graded or _take_complement(target, edit, inflected, repair)):
            return None
        if self._is_possessive:
            _take_possessive(target, edit)
        if target.text[edit.start].isupper():
            edit.text = _in_case_of(target, edit.text)
        if self._after_article:
            _take_article(target, edit, repair.as_mass)
        return edit.text, edit.start, edit.end


def _in_case_of(target: Target, replacement: str) -> str:
    if target.written.isupper() and len(target.written) > 1:
        return replacement.upper()
    return replacement[0].upper() + replacement[1:]


def _take_degree(target: Target, edit: _Edit, parts: list[str], inflect: Inflect) -> bool:
    """Write "harder" for "more hard". "Most" is a superlative only after a word such as "the"."""
    passage, at, left = target.passage, target.tokens.start - 1, target.left
    tag = _GRADED.get((left[0], target.tag))
    if tag is None or len(parts) > 1 or target.index < 0 or passage.tags[at] != WordClass.ADV:
        return False
    if left[0] == "most" and _BEFORE_SUPERLATIVE.isdisjoint(left[1:2]):
        return False
    if left[1:3] == ["and", "more"] or not (form := _compared(parts[0], tag, inflect)):
        return False
    # Any markup between the two words stays, before the new one.
    edit.text = target.text[passage.ends[at] : target.start].lstrip() + form
    edit.start, edit.first = passage.starts[at], at
    after = target.tokens.stop
    if target.right[:1] in (["and"], ["or"], [","]) and len(target.right) > 1:
        shared = passage.tags[after + 1 : after + 2] == [passage.tags[target.index]]
        if (
            shared
            and target.right[1] not in _HAS_DEGREE
            and not target.right[1].endswith(("er", "est"))
        ):
            edit.text += f"{target.text[target.end : passage.ends[after]]} {left[0]}"
            edit.end = passage.ends[after]  # "harder and more dangerous"
    return True


def _take_complement(target: Target, edit: _Edit, parts: list[str], repair: Repair) -> bool:
    """Put the substitute's particle or preposition in its place. False if there is none for it."""
    text, passage, after = target.text, target.passage, target.tokens.stop
    if repair.replaces_marker:
        return target.particle is None and _replace_marker(target, edit, parts, repair.marker)
    parts = [*parts, repair.marker] if repair.marker else parts
    separable = target.pos == VERB and len(parts) == 2 and parts[1] in _SEPARABLE
    edit.text = " ".join(parts)
    if target.particle is not None:  # "turned the job down"
        between = text[target.end : passage.starts[target.particle]].rstrip()
        edit.end = passage.ends[target.particle]
        edit.text = f"{parts[0]}{between} {parts[1]}" if separable else edit.text + between
    elif len(parts) > 1 and target.index >= 0 and [parts[-1]] == target.right[:1]:
        edit.end = passage.ends[after]  # "rely on" before "on"
        edit.text = " ".join(parts[:-1]) + text[target.end : edit.end]
    elif (separable or _is_resultative(target, parts)) and _before_pronoun(target):  # "put it off"
        edit.end = passage.ends[after]
        edit.text = f"{parts[0]}{text[target.end : edit.end]} {' '.join(parts[1:])}"
    return True


def _is_resultative(target: Target, parts: list[str]) -> bool:
    """Whether a phrase has its object after its verb, as "take it into account" has."""
    inner = len(parts) == 3 and parts[1] in words.PREPOSITIONS
    return target.pos == VERB and inner and words.is_content(parts[2])


def _replace_marker(target: Target, edit: _Edit, parts: list[str], marker: str) -> bool:
    """Whatever stands between the target and its marker stays: "charged the man with"."""
    passage, at = target.passage, target.marker
    if at is None or at + 1 == len(passage.starts):
        return False
    if not marker and len(parts) > 1 and parts[-1] in words.PREPOSITIONS - _SEPARABLE:
        *parts, marker = parts  # "leads directly to"
    between, edit.end = target.text[target.end : passage.starts[at]], passage.ends[at]
    adjacent = at == target.tokens.stop
    if len(parts) > 1 and not adjacent and _before_pronoun(target):
        return False
    if target.complement in (Complement.BARE, Complement.OBJECT_BARE):  # "allowed us to stay"
        marker += " " + target.text[passage.starts[at] : edit.end]
    elif not marker and not adjacent and (target.complement or 0) >= Complement.PREPOSITION:
        return False  # an adverb cannot stand between a verb and its object
    edit.text = " ".join(parts) + (between + marker if marker else between.rstrip())
    return True


def _before_pronoun(target: Target) -> bool:
    after = target.tokens.stop
    if target.index < 0 or not target.right or target.right[0] not in _OBJECT_PRONOUNS:
        return False
    is_subject = target.complement == Complement.CLAUSE  # "found out it was late"
    return target.passage.tags[after] == WordClass.PRON and not is_subject


def _take_possessive(target: Target, edit: _Edit) -> None:
    """Write "men's" for "boys'", unless the apostrophe closes a quotation."""
    text, ending = target.text, target.right[0]
    if text[edit.end : edit.end + 1] not in ("'", "’"):
        return
    quoted = ending == "'" and _OPEN_QUOTE.search(
        text[max(edit.start - _LONGEST_QUOTE, 0) : edit.end]
    )
    if not quoted and edit.text.endswith("s") != (ending == "'"):
        edit.text += text[edit.end] + ("s" if ending == "'" else "")
        edit.end += len(ending)


def _take_article(target: Target, edit: _Edit, as_mass: bool) -> None:
    text, passage, at = target.text, target.passage, edit.first - 1
    at -= at > 0 and passage.forms[at] in _QUOTES
    inside = bool(target.tokens) and passage.starts[edit.first] < edit.start  # "a well-known"
    if at < 0 or inside or passage.forms[at] != "a" or not _is_article(target, at):
        return
    start, end = passage.starts[at], passage.ends[at]
    written, between = text[start:end], text[end : edit.start]
    shouted = target.written.isupper()
    if as_mass:
        capital = edit.text[0].upper() if written[0] == "A" else edit.text[0]
        edit.text, edit.start = between.lstrip() + capital + edit.text[1:], start
    elif (wanted := article(edit.text.lower() if shouted else edit.text)) != written.lower():
        if written[0] == "A":
            wanted = wanted.upper() if shouted else wanted.capitalize()
        edit.text, edit.start = wanted + between + edit.text, start


def _is_article(target: Target, at: int) -> bool:
    """The letter A has its capital inside a sentence, or has a verb after it."""
    passage, sentences = target.passage, target.sentence.sentences
    if target.tag in (Tag.VB, Tag.VBZ, Tag.VBD):
        return False
    if target.text[passage.starts[at] : passage.ends[at]] != "A" or target.written[0].isupper():
        return True
    opens = at == 0 or sentences[at - 1] != sentences[at]
    previous = target.text[passage.starts[at - 1] : passage.starts[at]]
    return opens or "\n" in previous or not previous[0].isalpha()


def _inflected(parts: list[str], tag: int, target: Target, inflect: Inflect) -> list[str]:
    if parts[0] == "be" and target.pos == VERB and (form := _finite_be(target)):
        return [form, *parts[1:]]
    if tag in BASE_TAG:
        return parts
    if tag in _DEGREE:
        if parts[0] in _HAS_DEGREE:
            return parts
        form = _compared(parts[0], tag, inflect) if len(parts) == 1 else None
        return [form] if form else [_DEGREE[tag], *parts]
    pos = POS_OF_TAG[tag]
    head = morphology.head(parts, pos) if len(parts) > 1 else 0
    if pos == NOUN and len(parts) == 2 and parts[1] in _SEPARABLE:
        head = 1
    return [*parts[:head], inflect(parts[head], tag) or parts[head], *parts[head + 1 :]]


def _compared(word: str, tag: int, inflect: Inflect) -> str | None:
    """An adverb without -ly, such as "quick", is compared as its adjective is."""
    as_adjective = None if word.endswith("ly") else _OF_ADJECTIVE.get(tag)
    return inflect(word, tag) or (inflect(word, as_adjective) if as_adjective else None)


def _finite_be(target: Target) -> str | None:
    """The form of "be" that agrees with the subject, where other verbs have only one form."""
    if target.index < 0 or target.tag not in (Tag.VB, Tag.VBD):
        return None
    passage, subject = target.passage, target.sentence.dependent(target.index, Relation.SUBJECT)
    subject = max(target.index - 1, 0) if subject is None else subject
    if target.tag == Tag.VBD:
        plural = (
            passage.forms[subject] in ("we", "you", "they")
            or passage.tags[subject] == WordClass.NNS
        )
        return "were" if plural else "was"
    if passage.tags[target.index] != WordClass.VBP:
        return None
    return "am" if passage.forms[subject] == "i" else "are"
