"""Which English words get no substitutes unless the caller gives their part of speech."""

import re
from collections.abc import Collection
from itertools import takewhile

from lexdb.storage.codes import ANY_POS, NOUN
from lexdb.support.arrays import softmax
from lexdb.text.english import words
from lexdb.text.sentence import POS_OF_CLASS, WordClass
from lexdb.text.target import Target

_OPENS_SENTENCE = re.compile(r"""(?:^|[.!?:…\n“‘(\[>]|(?:^|\s)["'`]+)[\W_]*$""")
_WORD = re.compile(r"[^\W\d_]{4,}")
_YEAR = re.compile(r"\s+(?:1[5-9]|20)\d\d\b")
_CONTENT_CLASSES = [tag for tag in WordClass if POS_OF_CLASS[tag] != ANY_POS]
_ASKS = words.listed("when where why how whenever wherever")
_OPENERS = words.ARTICLES | words.POSSESSIVES
_CLOSING = words.listed(", . ; ! ?")
_ENDS_CLAUSE = (WordClass.SCONJ, WordClass.TO, WordClass.VBD, WordClass.VBZ)
_BARE_VERBS = {WordClass.VB, WordClass.VBP, WordClass.AUX}
# These were set by eye.
_LINE = 80  # the characters on each side that are read to tell a heading
_MOSTLY = 0.5  # a word that has a capital inside a sentence more often than this is a name
_OFTEN = 0.2  # this is enough before another capital
_SELDOM = 0.02  # below this, the tagger is not believed
_LIKELY = 0.25  # the tagger's chance that a word is a name, or has content


def refusal(target: Target, namedness: float) -> str | None:
    written = target.written
    form = written.lower().replace("’", "'")
    if not written[0].isalpha() or form in words.NUMBERS:
        kind = "a number or a symbol"
    elif (form in words.FUNCTION_WORDS or "'" in form) and " " not in form:
        if _has_content(form, target):
            return None
        kind = "a function word"
    elif written[0].isupper() and _is_name(target, namedness):
        kind = "a name"
    else:
        return None
    return f"{written!r} looks like {kind}. Give its part of speech to replace it all the same."


def _has_content(form: str, target: Target) -> bool:
    """Whether a word that is mostly a function word is a noun, verb, adjective or adverb here."""
    if form in _ASKS or "'" in form:
        return False
    if form in words.MODALS and target.pos == NOUN and _stands_as_noun(target):
        return True
    if form in words.AUXILIARIES:  # the dictionary's "are" is only a unit of area
        return _chance(target, [c for c in WordClass if POS_OF_CLASS[c] == target.pos]) > _LIKELY
    # The treebank calls these adverbs too: a word that joins two clauses, and one before a year.
    previous = target.left[0] if target.left else "."
    opens_clause = not previous[-1].isalpha() or previous in words.CONJUNCTIONS
    if form in words.CONJUNCTIONS and opens_clause:
        # With nothing to join it is an adverb: "The truth, though, is simple."
        closed = not target.right or target.right[0] in _CLOSING
        return closed and previous == "," and _chance(target, _CONTENT_CLASSES) > _LIKELY
    if form in words.PREPOSITIONS and _YEAR.match(target.text, target.end):
        return False
    return _chance(target, _CONTENT_CLASSES) > _LIKELY


def _stands_as_noun(target: Target) -> bool:
    """A modal follows no article, and needs a verb, which "the trash can at the door" lacks."""
    if target.index < 1:
        return False
    tags, previous = target.passage.tags, target.passage.forms[target.index - 1]
    if previous in _OPENERS:
        return True
    if tags[target.index - 1] == WordClass.ADJ and not _CLOSING.isdisjoint(target.right[:1]):
        return not _OPENERS.isdisjoint(target.left[1:2])
    # An adverbial may come before its verb: "A firm can at any time withdraw."
    rest = takewhile(lambda tag: tag not in _ENDS_CLAUSE, tags[target.index + 1 :])
    return tags[target.index - 1] in (WordClass.NN, WordClass.ADJ) and (
        tags[target.index + 1 : target.index + 2] == [WordClass.ADP]
        and _BARE_VERBS.isdisjoint(rest)
    )


def _is_name(target: Target, namedness: float) -> bool:
    """A capital marks a name, unless the word opens a sentence or stands in a heading."""
    text, start, end = target.text, target.start, target.end
    if not words.TITLES.isdisjoint(form.rstrip(".") for form in target.left[:1]):
        return True
    before, after = text[max(start - _LINE, 0) : start], text[end : end + _LINE]
    line = f"{before.rpartition(chr(10))[2]} {after.partition(chr(10))[0]}"
    others = [word for word in _WORD.findall(line) if word.lower() not in words.FUNCTION_WORDS]
    if target.written.isupper():  # shouting, or an acronym
        return namedness > _MOSTLY or (end - start < 4 and line != line.upper())
    if len(others) >= 2 and all(word[0].isupper() for word in others) and "." not in line:
        return namedness > _MOSTLY
    if not _OPENS_SENTENCE.search(before):
        return True
    if re.match(r" [A-Z][a-z]", after):
        return namedness > _OFTEN or _chance(target, [WordClass.PROPN]) == 1
    if 0 < namedness < _SELDOM:
        return False
    chance = _chance(target, [WordClass.PROPN])
    return namedness > _MOSTLY or chance > (_MOSTLY if 0 < namedness < _OFTEN else _LIKELY)


def _chance(target: Target, classes: Collection[int]) -> float:
    """The tagger's chance that the target is in one of some classes, or 1 if it was put in one."""
    if target.index < 0 or target.sentence.scores is None:
        return 0
    if target.passage.tags[target.index] in classes:
        return 1
    return float(softmax(target.sentence.scores[target.index])[list(classes)].sum())
