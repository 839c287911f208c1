"""Tell what a target governs from what merely follows it.

The analyser gives a word whatever comes next, which evens out over a corpus. In one sentence, a
substitute must not be held to a phrase that could follow any word.
"""

from lexdb.storage.codes import ADJECTIVE, VERB
from lexdb.storage.grammar_codes import Complement, Position
from lexdb.text.english import words
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target

_MONTHS = words.listed("""
    january february march april may june july august september october november december
""")
_SPANS = words.TIMES - {"way"} | words.listed("seconds decade decades century centuries")
# The nouns with which each preposition says when.
_WHEN = {
    "in": _MONTHS | _SPANS,
    "on": words.ADVERBIAL_NOUNS,
    "after": _SPANS,
    "at": words.listed("night noon midnight dawn dusk times"),
}
_QUESTIONS = words.listed("how why where")
_CONJUNCTIONS = words.listed("when whenever while once")
_AFTER_SPAN = words.listed("late early later earlier")
_BEFORE_NOUN = (WordClass.DET, WordClass.NUM, WordClass.ADJ)
_IN_DEGREE = words.listed("a all any no that")  # "a little tired", "all wrong"
_ASKS_FOR_OBJECT = {("what", auxiliary) for auxiliary in ("do", "does", "did")}
_DEGREE_OF_FRAME: dict[int | None, str] = {Complement.CLAUSE: "so", Complement.TO: "too"}
_IN_PREDICATE = (WordClass.AUX, WordClass.ADV, WordClass.NOT, *range(WordClass.VB, WordClass.VBG))
_ENDS_SUBJECT = (WordClass.AUX, WordClass.PUNCT, *range(WordClass.VB, WordClass.VBG + 1))
_LONGEST_PHRASE = 4  # in tokens; set by eye


def own_frame(target: Target, frame: int, governed: int) -> int:
    """The analyser's frame without its adjuncts. Its complement begins at the token `governed`."""
    forms, tags = target.passage.forms, target.passage.tags
    if frame >= Complement.PREPOSITION:
        if target.marker is None or not _is_adjunct(target, target.marker):
            return frame
        return Complement.OBJECT if frame >= Complement.OBJECT_PREPOSITION else Complement.NOTHING
    if target.pos == ADJECTIVE and target.left[:1] == [_DEGREE_OF_FRAME.get(frame)]:
        return Complement.NOTHING  # "so odd that", "too old to"
    if target.pos != VERB or governed >= len(forms):
        return frame
    if frame == Complement.NOTHING and _is_asked_for(target):
        return Complement.OBJECT
    if frame == Complement.CLAUSE:
        skipped = forms[target.tokens.stop : governed]
        if not _QUESTIONS.isdisjoint(skipped):
            return Complement.QUESTION
        return frame if _CONJUNCTIONS.isdisjoint(skipped) else Complement.NOTHING
    if frame == Complement.ADJECTIVE:  # "embraced each other" and "learned Italian" have objects
        named = target.text[target.passage.starts[governed]].isupper() and target.written.islower()
        determined = tags[governed] == WordClass.DET and forms[governed] not in _IN_DEGREE
        return Complement.OBJECT if determined or named else frame
    if frame in (Complement.OBJECT, Complement.OBJECT_ADJECTIVE):
        noun = _head(target, governed)
        late = forms[noun] in _SPANS and not _AFTER_SPAN.isdisjoint(forms[noun + 1 : noun + 2])
        if late and target.position != Position.PASSIVE:
            return Complement.NOTHING  # "left an hour late"
    return frame


def _is_adjunct(target: Target, at: int) -> bool:
    """Whether a preposition brings in the agent of a passive, or says when."""
    forms = target.passage.forms
    if forms[at] == "by":
        return target.position == Position.PASSIVE
    if target.pos != VERB or at + 1 == len(forms):
        return False
    noun = forms[_head(target, at + 1)]
    is_year = len(forms[at + 1]) == len("1999") and forms[at + 1].isdecimal()
    return noun in _WHEN.get(forms[at], ()) or (is_year and forms[at] == "in")


def _is_asked_for(target: Target) -> bool:
    """Whether a question opens with the target's object: "What does this sign mean?"."""
    if target.right[:1] != ["?"]:
        return False
    forms, tags, at = target.passage.forms, target.passage.tags, target.tokens.start - 1
    while at > 0 and tags[at] not in _ENDS_SUBJECT:
        at -= 1
    return at > 0 and (forms[at - 1], forms[at]) in _ASKS_FOR_OBJECT


def _head(target: Target, first: int) -> int:
    """The first token of a noun phrase that is no determiner, number or adjective."""
    tags = target.passage.tags
    tokens = range(first, min(first + _LONGEST_PHRASE, len(tags)))
    return next((i for i in tokens if tags[i] not in _BEFORE_NOUN), first)


def shares_frame(target: Target) -> bool:
    """Whether a clause may be a subject, as in "it is odd that", or an object: "see what I did"."""
    if target.complement == Complement.QUESTION:
        return target.right[:1] == ["what"]
    if target.pos != ADJECTIVE or target.complement not in _DEGREE_OF_FRAME:
        return False
    forms, tags, at = target.passage.forms, target.passage.tags, target.tokens.start - 1
    while at >= 0 and tags[at] in _IN_PREDICATE:
        at -= 1
    return at >= 0 and forms[at] == "it"
