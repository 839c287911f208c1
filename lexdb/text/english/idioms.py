"""Where an English idiom could stand, to judge by its word classes alone."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexdb.storage.codes import ADVERB, VERB
from lexdb.text.english import words
from lexdb.text.sentence import WordClass

if TYPE_CHECKING:
    from lexdb.text.passages import Passage

_LETTERS = {"VERB": "V", "NOUN": "N", "ADJ": "J", "ADV": "R", "ADP": "P", "DET": "D"}
_LETTER_OF_CLASS = "".join(_LETTERS.get(tag.universal, "-") for tag in WordClass)
# SemCor mostly tags a listed phrase as one word if it has one of these shapes. It does that only
# half of the time for a verb with a preposition, such as "run into", so that shape is left out.
_SHAPES = {
    # take place, fall asleep, have a look, fall in love, get rid of, catch up with
    **dict.fromkeys("VN VNP VJ VJP VVP VDN VDNP VPN VPNP VPP VRP".split(), VERB),  # noqa: SIM905
    # on purpose, in general, at once, by the way, on the other hand
    **dict.fromkeys("PN PJ PR PDN PDJN".split(), ADVERB),  # noqa: SIM905
}
_LONGEST = max(map(len, _SHAPES))
_AFTER_MODIFIER = (WordClass.NN, WordClass.NNS, WordClass.POS)
_BEFORE_CLAUSE = (WordClass.PRON, WordClass.SCONJ, WordClass.TO, WordClass.ADP)


def idiom_places(passage: "Passage", tokens: range) -> Iterator[tuple[range, int]]:
    """The tokens and the part of speech of each that would cover some tokens, longest first."""
    first = max(tokens.stop - _LONGEST, 0)
    tags = passage.tags[first : tokens.start + _LONGEST]
    letters = "".join([_LETTER_OF_CLASS[tag] for tag in tags])
    for at in range(tokens.start - first + 1):
        if letters[at] in "VP":
            for stop in range(min(at + _LONGEST, len(letters)), tokens.stop - first - 1, -1):
                shape = letters[at:stop]
                if shape in _SHAPES and _ends_there(passage, shape, first + stop):
                    yield range(first + at, first + stop), _SHAPES[shape]


def _ends_there(passage: "Passage", shape: str, stop: int) -> bool:
    """The last word belongs to what follows in "in general terms" and "by the way that it went"."""
    following = passage.tags[stop] if stop < len(passage.tags) else WordClass.PUNCT
    if shape[-1] == "P":  # its noun has to follow
        return following not in (WordClass.PUNCT, WordClass.CCONJ, WordClass.ADP)
    if following in _AFTER_MODIFIER or passage.forms[stop - 1] in words.PARTICLES:
        return False
    if _SHAPES[shape] == VERB:
        return True
    if shape[1] == "D" and following in _BEFORE_CLAUSE:
        return False
    return shape[-1] != "N" or following not in (WordClass.ADP, WordClass.TO)
