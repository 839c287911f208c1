"""How an English word stands in its phrase, where that takes more than its neighbour to tell."""

from lexdb.storage.codes import ADJECTIVE, Tag
from lexdb.storage.grammar_codes import PREPOSITIONS, Complement, Position
from lexdb.text.english import words
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target

# "Her", "this" and "some" are not among these, since they may be objects: "it kept her awake".
_OPENS_NOUN_PHRASE = words.ARTICLES | words.listed("my your its our their thy every another")
_JOINS = words.listed(", and or but yet \" '")
_NOUNS = (WordClass.NN, WordClass.NNS, WordClass.PROPN)
_IN_NOUN_PHRASE = (*_NOUNS, WordClass.ADJ, WordClass.ADV, WordClass.VBN, WordClass.VBG)
_OPENERS = (WordClass.DET, WordClass.PRPS, WordClass.POS)
_GOVERNORS = range(WordClass.VB, WordClass.VBG + 1)
_AFTER_OBJECT = (WordClass.ADP, WordClass.TO)
_FOR_ANY_NOUN = words.POSSESSIVES | words.listed("the some any no 's")
_OBJECTS = words.listed("me him us them")
_AMOUNTS = words.listed("some more enough")  # these go with a mass noun or a plural
_ASKING = words.listed("which what whose")  # these go with any noun
_MARKERS: dict[int, tuple[int, ...]] = {
    **dict.fromkeys((Complement.TO, Complement.OBJECT_TO), (WordClass.TO,)),
    **dict.fromkeys((Complement.BARE, Complement.OBJECT_BARE), (WordClass.VB, WordClass.VBP)),
}
_LONGEST_OBJECT = 8  # in tokens; set by eye


def position(target: Target) -> int:
    found = int(target.sentence.positions[target.index])
    if target.tag == Tag.NN and found == Position.OTHER and _AMOUNTS.intersection(target.left[:1]):
        return Position.BARE
    if found == Position.BARE and _ASKING.intersection(target.left[:1]):
        return Position.OTHER
    if target.pos != ADJECTIVE or found == Position.ATTRIBUTIVE:
        return found
    return Position.ATTRIBUTIVE if _is_before_noun(target) else found


def marker(target: Target, governed: int) -> int | None:
    passage, frame = target.passage, target.complement or 0
    for i in range(governed, min(governed + _LONGEST_OBJECT, len(passage.tags))):
        form = words.PREPOSITION_VARIANTS.get(passage.forms[i], passage.forms[i])
        if frame >= Complement.PREPOSITION:
            if form == words.GOVERNED_PREPOSITIONS[(frame - Complement.PREPOSITION) % PREPOSITIONS]:
                return i
        elif passage.tags[i] in _MARKERS.get(frame, ()):
            return i
    return None


def _is_before_noun(target: Target) -> bool:
    """Whether an adjective follows a determiner, or opens a list: "bright and happy boys"."""
    forms, tags = target.passage.forms, target.passage.tags
    before = target.tokens.start - 1
    while before >= 0 and (tags[before] == WordClass.ADV or forms[before] in "\"'"):
        before -= 1
    if before >= 0 and forms[before] in _OPENS_NOUN_PHRASE:
        return True
    for i in range(target.tokens.stop, len(tags)):
        if forms[i] in ("one", "ones"):
            return forms[i - 1] not in _JOINS
        if tags[i] == WordClass.ADJ and target.sentence.positions[i] == Position.ATTRIBUTIVE:
            return True
        if forms[i] not in _JOINS and tags[i] not in (WordClass.ADJ, WordClass.ADV):
            break
    return False


def takes_any_number(target: Target) -> bool:
    """Whether nothing agrees with the number of a noun, except an "a" just before it."""
    forms, tags, first = target.passage.forms, target.passage.tags, target.tokens.start
    if target.position == Position.COUNTED:
        return target.left[:1] == ["a"] and target.left[1:2] not in (["such"], ["what"], ["quite"])
    # A verb, a relative clause, a number or a word such as "these" or "much" would.
    after = target.tokens.stop
    if after < len(tags) and forms[after] not in ".!?;" and tags[after] not in _AFTER_OBJECT:
        return False
    opener = next((i for i in range(first - 1, -1, -1) if tags[i] not in _IN_NOUN_PHRASE), -1)
    if not (words.PLURAL_AMOUNTS | words.MASS_AMOUNTS).isdisjoint(forms[opener + 1 : first]):
        return False
    if opener >= 0 and tags[opener] in _OPENERS:
        opener = opener - 1 if forms[opener] in _FOR_ANY_NOUN else -1
    governed = opener >= 0 and (
        tags[opener] in _GOVERNORS or tags[opener] == WordClass.ADP or forms[opener] in _OBJECTS
    )
    return governed and forms[opener] not in ("of", "between", "among")
