"""English inflection and spelling: a dictionary for loading, and rules for the words it lacks."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from operator import itemgetter
from typing import Any, TypeVar

from lexdb.storage.codes import BASE_TAG, NOUN, VERB, Tag
from lexdb.text.english.corrections import BEFORE_OVERRIDES, CORRECTIONS, ONLY_IN_OVERRIDES
from lexdb.text.english.words import PREPOSITIONS

T = TypeVar("T")

_TAGS = {tag.name: tag.value for tag in Tag}
_LEMMAS_CACHED = 400_000  # a refresh looks up each of the starter's 320,000 words several times
_FORMS_CACHED = 100_000  # the dictionary has about 64,000 forms
_LONGEST_ENDING = 4  # letters that a regular inflection can add, as in "stop" and "stopping"

_SUFFIX: dict[int, str] = {
    Tag.NNS: "s",
    Tag.VBZ: "s",
    Tag.VBD: "ed",
    Tag.VBN: "ed",
    Tag.VBG: "ing",
}
_ENDINGS = {"s": ("s", "men"), "ed": ("ed",), "ing": ("ing",)}  # of a form with each suffix
_CONSONANT_Y = re.compile("[^aeiou]y$")
_SHORT_SYLLABLE = re.compile("^[^aeiou]*[aeiou][bdglmnprt]$")
_SAME_IN_PLURAL = re.compile(
    "(?<![su])s$|(?:sheep|deer|fish|craft|cattle|police|offspring|swine|moose)$"
)
# What two spellings of a lemma may differ in: a hyphen, a doubled letter, or their last vowels.
_OPTIONAL_LETTERS = re.compile(r"-|(.)(?=\1)|(?:ie|ey|e|y)$")

_PLURAL = re.compile(r"(?!means|glasses|goods|arms|news|species|series)\w+(?<!ic)(?<![sui])s")
_COMPARED = (Tag.JJR, Tag.JJS, Tag.RBR, Tag.RBS)
# These were set by reading the words on each side of them in the starter's counts.
_RAREST_COMPARISON = 2000  # an -er or -est form needs one use for this many of its lemma
_RAREST_PLURAL = 300  # a noun whose plural is rarer than one use in this many is a mass noun
_TOO_RARE_TO_TELL = 100  # a noun with fewer occurrences may lack its plural by chance

# British spelling to American. A pair counts only if a wordnet has both words in one synset.
_AMERICAN = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=\w\w)(?<!^glam)our", "or"),
        (r"(?<=\w{3})(?<!vert)(?<!pr|ov|rc)is(?=e|ing|ation|able)", "iz"),
        (r"ys(?=e|ing)", "yz"),
        (r"(?<=[tbg])re(?=$|s$|[ -])", "er"),
        (r"(?<=\w\w[aeiou])ll(?=ed|er|ing|or|ous|en|ist)", "l"),
        (r"(?<=fi|ro|ti|pa)l(?=$|ment)|(?<=ki|wi)l(?=ful)|(?<=sta)l(?=ment)", "ll"),
        (r"(?<=def|off|lic)ence|(?<=pret)ence", "ense"),
        (r"(?<=catal)ogue", "og"),
        (r"(?<!arch|lych)(?<!^mon)(?<!^am|^pr)(?<=\w)[ao]e(?=[cdmnst]\w)|^oe(?=[ds])", "e"),
        (r"(?<=m)ou(?=l[dt]|stache)", "o"),
        (r"(?<=dg)e(?=ment)|(?<=^ag)e(?=ing)|(?<=program)me$", ""),
        (r"oeuvre", "euver"),
        (r"^grey", "gray"),
        (r"^scep", "skep"),
        (r"^plough", "plow"),
        (r"^cosy", "cozy"),
        (r"^cheque$", "check"),
        (r"^tyre$", "tire"),
        (r"^practise", "practice"),
        (r"^aeroplane", "airplane"),
        (r"^aluminium", "aluminum"),
        (r"^jewellery", "jewelry"),
        (r"^pyjama", "pajama"),
        (r"^speciality", "specialty"),
        (r"^artefact", "artifact"),
        (r"^sulph", "sulf"),
    ]
]


class _LookUp(Mapping[str, T]):
    """A mapping that answers `get`, `in` and `[]`, but whose keys cannot be listed."""

    def __init__(self, find: Callable[[str], T | None]) -> None:
        self._find = find

    def get(self, word: str, default: Any = None) -> Any:
        return self._find(word) or default

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self._find(word))

    def __getitem__(self, word: str) -> T:
        if found := self._find(word):
            return found
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        raise TypeError("LemmInflect cannot list its words. Look each one up.")

    def __len__(self) -> int:
        raise TypeError("LemmInflect cannot count its words.")


@cache
def _lemminflect() -> Any:
    """Only its `getAllLemmas` and `getAllInflections` are used: others may run a neural network."""
    import lemminflect

    return lemminflect


@cache
def dictionary() -> Mapping[str, Mapping[int, tuple[str, ...]]]:
    """The forms of each lower-case lemma, by tag, with the usual form first."""
    return _LookUp(_forms_of)


@cache
def readings() -> Mapping[str, list[tuple[str, int]]]:
    """The lemma and tag of each way to read a form, with the form as its own lemma first."""
    return _LookUp(_readings_of)


@lru_cache(_LEMMAS_CACHED)
def _forms_of(lemma: str) -> dict[int, tuple[str, ...]] | None:
    if " " in lemma or not lemma.islower() or lemma in ONLY_IN_OVERRIDES:
        return None
    if not (found := _lemminflect().getAllInflections(lemma)):
        return None
    by_tag = {_TAGS[name]: written for name, written in found.items() if name in _TAGS}
    forms = {
        tag: tuple(form for i, form in enumerate(written) if i == 0 or form != lemma)
        for tag, written in (by_tag | BEFORE_OVERRIDES.get(lemma, {})).items()
        if written
    }
    forms |= {tag: (lemma,) for tag in BASE_TAG if tag in forms}
    if forms.get(Tag.NNS) == (lemma,) and not _SAME_IN_PLURAL.search(lemma):
        forms[Tag.NNS] = ()  # a mass noun
    if Tag.VBD in forms:
        forms.setdefault(Tag.VBN, forms[Tag.VBD])
    return forms | CORRECTIONS.get(lemma, {})


@cache
def _corrected_lemmas() -> dict[str, set[str]]:
    """The lemmas of each form of a corrected word, since LemmInflect may not lead back to them."""
    lemmas: dict[str, set[str]] = {}
    for lemma in (*CORRECTIONS, *BEFORE_OVERRIDES):
        for written in (_forms_of(lemma) or {}).values():
            for form in written:
                lemmas.setdefault(form, set()).add(lemma)
    return lemmas


@lru_cache(_FORMS_CACHED)
def _readings_of(form: str) -> list[tuple[str, int]]:
    """LemmInflect suggests lemmas, and each is kept if the dictionary inflects it to this form."""
    lemmas = set(_corrected_lemmas().get(form, ()))
    lemmas.update(*_lemminflect().getAllLemmas(form).values())
    own: list[tuple[str, int]] = []
    others = []
    for lemma in sorted(lemmas | {form} if lemmas else ()):
        for tag, written in (_forms_of(lemma) or {}).items():
            if lemma == form:
                own[:0] = [(lemma, tag)] * written.count(form)
            elif form in written:
                # "undertook" is from "undertake" before "under-take", "boded" from "bode" before
                # "bide", and "gels" from "gel" before "gell", whose usual form is another.
                doubts = ("-" in lemma) != ("-" in form), form[:2] != lemma[:2], form != written[0]
                others += [(doubts, lemma, tag)] * written.count(form)
    return own + [(lemma, tag) for _, lemma, tag in sorted(others, key=itemgetter(0))]


def commoner_spellings_first(
    form: str, found: Sequence[tuple[str, int]], occurrences: Mapping[str, int]
) -> list[tuple[str, int]]:
    """The readings of a form, with a lemma such as "instal" put after its commoner spelling.

    Different words keep their order, since "leave" is commoner than "leaf" only as a verb.
    """

    def is_outnumbered(lemma: str, tag: int) -> bool:
        return lemma != form and any(
            other_tag == tag
            and _OPTIONAL_LETTERS.sub("", other) == _OPTIONAL_LETTERS.sub("", lemma)
            and occurrences.get(other, 0) > occurrences.get(lemma, 0)
            for other, other_tag in found
        )

    return sorted(found, key=lambda reading: is_outnumbered(*reading))


def inflect(lemma: str, tag: int) -> str | None:
    """The regular form. Comparatives have none: only the dictionary knows which words take -er."""
    if tag in BASE_TAG:
        return lemma
    suffix = _SUFFIX.get(tag)
    if suffix is None:
        return None
    if suffix != "ing" and "y" in lemma and _CONSONANT_Y.search(lemma):
        return lemma[:-1] + ("ies" if suffix == "s" else "ied")
    if suffix == "s":
        if tag == Tag.NNS and lemma.endswith("sis"):
            return lemma[:-2] + "es"
        if tag == Tag.NNS and lemma.endswith("s") and not lemma.endswith(("ss", "us", "as")):
            return lemma
        if tag == Tag.NNS and lemma.endswith("man") and not lemma.endswith("human"):
            return lemma[:-2] + "en"
        return lemma + ("es" if lemma.endswith(("s", "x", "z", "ch", "sh")) else "s")
    if lemma.endswith("e") and not (suffix == "ing" and lemma.endswith(("ee", "oe", "ye"))):
        return lemma[:-1] + suffix
    return lemma + (lemma[-1] if _SHORT_SYLLABLE.match(lemma) else "") + suffix


def looks_plural(form: str) -> bool:
    """Whether a noun that is also listed by itself, as "things" is, is taken for a plural."""
    return bool(_PLURAL.fullmatch(form))


def is_usual_form(tag: int, occurrences: Any, of_lemma: Any) -> bool:
    """Whether a form is common enough, beside its lemma, to be written.

    The dictionary has "beautifuler", but people write "more beautiful".
    """
    return tag not in _COMPARED or bool(occurrences * _RAREST_COMPARISON >= of_lemma)


def can_inflect(tag: Any, occurrences: Any, of_lemma: Any) -> Any:
    """Whether a lemma can take this tag, to judge by its counts. A mass noun has no plural."""
    return (tag != Tag.NNS.value) | (occurrences * _RAREST_PLURAL + _TOO_RARE_TO_TELL >= of_lemma)


def uninflect(form: str, among: Collection[int] = _SUFFIX) -> Iterator[tuple[str, int]]:
    """Each lemma and tag of which this would be the regular form."""
    tags = [tag for tag, end in _SUFFIX.items() if tag in among and form.endswith(_ENDINGS[end])]
    if not tags:
        return
    stems = {
        form[:-cut] + end
        for cut in range(1, _LONGEST_ENDING + 1)
        for end in ("", "e", "y", "is", "an")
    }
    for stem in sorted(stems - {form}):
        yield from ((stem, tag) for tag in tags if len(stem) > 1 and inflect(stem, tag) == form)


def american_spellings(word: str) -> Iterator[str]:
    for british, american in _AMERICAN:
        if british.search(word):
            word = british.sub(american, word)
            yield word


def adjectives_of(adverb: str) -> Iterator[str]:
    for ending, stem_end in (("ly", ""), ("ily", "y"), ("ly", "le"), ("ally", ""), ("lly", "ll")):
        if adverb.endswith(ending):
            yield adverb.removesuffix(ending) + stem_end


def head(words: Sequence[str], pos: int) -> int:
    """A verb phrase inflects its first word; a noun phrase its last before any preposition."""
    if pos == VERB:
        return 0
    if pos == NOUN:
        for i in range(1, len(words) - 1):
            if words[i] in PREPOSITIONS:
                return i - 1
    return len(words) - 1
