"""Read a text as clues: its content words and names, with the lemmas and phrases they are in."""

from typing import NamedTuple

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.text.passages import Passage
from lexdb.text.sentence import WordClass
from lexdb.text.traits import CONTENT
from lexdb.text.vocabulary import Vocabulary

LIST_SEPARATOR = "; "
_LONGEST_PHRASE = 5  # in tokens; set by eye
_HEAD_COMES_LAST = ("ja",)  # the languages in which a noun follows all that describes it
_PERSON = "person"  # the class that a text names by beginning with a pronoun such as "someone"
_NOUNS = (WordClass.NN, WordClass.NNS)
_BEFORE_A_HEAD = (
    *(*_NOUNS, WordClass.PROPN, WordClass.ADJ, WordClass.ADV, WordClass.DET, WordClass.NUM),
    *(WordClass.POS, WordClass.PRPS),
)
_BEFORE_ANY_NOUN = (WordClass.VBG, WordClass.VBN, WordClass.CCONJ, WordClass.PUNCT)
_MAKE_A_PHRASE = frozenset([WordClass.ADV, WordClass.VBG, WordClass.VBN])
# What a phrase with no head noun describes, by the tag of its main word.
_PARTS_AFTER: dict[int, tuple[int, ...]] = {
    **dict.fromkeys((WordClass.TO, WordClass.VB, WordClass.VBP), (VERB,)),
    **dict.fromkeys((WordClass.ADJ, WordClass.ADV, WordClass.VBN, WordClass.NOT), (ADJECTIVE,)),
    WordClass.VBG: (NOUN, ADJECTIVE),
}


class Clue(NamedTuple):
    start: int
    end: int
    pos: int
    words: list[int]  # what it may be counted as, with the likeliest first
    phrases: list[int]  # the entries of several words that it is a part of
    is_head: bool = False


class Reading(NamedTuple):
    """What a description says of the word that it describes."""

    clues: list[Clue]
    classes: list[int]  # the words for the class that its head names
    parts: tuple[int, ...]  # the parts of speech that its form calls for
    is_list: bool  # it is a list of descriptors rather than one phrase


def read_clues(vocabulary: Vocabulary, text: str, passage: Passage) -> dict[int, Clue]:
    """The clues by their first tokens. A name of several words is one clue."""
    tokens = range(len(passage.forms))
    content = [i for i in tokens if passage.sentence.token(i).traits & CONTENT] or list(tokens)
    clues = {
        i: Clue(
            passage.starts[i],
            passage.ends[i],
            passage.pos(i),
            _words(vocabulary, text, passage, i),
            [],
        )
        for i in content
    }
    for first in tokens:
        for last in reversed(tokens[first + 1 : first + _LONGEST_PHRASE]):
            inside = [i for i in range(first, last + 1) if i in clues]
            phrases = _phrases(vocabulary, text, passage, first, last) if inside else []
            is_name = all(text[passage.starts[i]].isupper() for i in (first, last))
            if phrases and is_name and first in clues:
                for i in inside:
                    del clues[i]
                clues[first] = Clue(passage.starts[first], passage.ends[last], NOUN, phrases, [])
                break
            for i in inside:
                clues[i].phrases.extend(phrases)
    return {i: clues[i] for i in sorted(clues) if clues[i].words or clues[i].phrases}


def _ids(vocabulary: Vocabulary, spellings: list[str]) -> list[int]:
    found = (vocabulary.standard.get(word, word) for word in map(vocabulary.id_of, spellings))
    return [word for word in dict.fromkeys(found) if word]


def _words(vocabulary: Vocabulary, text: str, passage: Passage, token: int) -> list[int]:
    written, form = text[passage.starts[token] : passage.ends[token]], passage.forms[token]
    lemmas = [passage.sentence.lemma(token), *(each.lemma for each in vocabulary.analyses(form))]
    name = [written.title()] if vocabulary.counts.namedness(vocabulary.id_of(form)) > 0.5 else []
    if passage.tags[token] == WordClass.PROPN:
        return _ids(vocabulary, [written, *name, *lemmas, form])
    spellings = [*lemmas, form, written, *name]
    return _ids(vocabulary, spellings) or _ids(vocabulary, list(vocabulary.spellings(written)))


def _phrases(
    vocabulary: Vocabulary, text: str, passage: Passage, first: int, last: int
) -> list[int]:
    """The entries that some tokens spell, as they stand or with either end as its lemma."""
    starts, ends, lemma = passage.starts, passage.ends, passage.sentence.lemma
    written = text[starts[first] : ends[last]]
    spellings = [
        written,
        written.lower(),
        written.title(),
        text[starts[first] : starts[last]].lower() + lemma(last),
        lemma(first) + text[ends[first] : ends[last]].lower(),
    ]
    return _ids(vocabulary, spellings)


def read_description(vocabulary: Vocabulary, text: str) -> Reading:
    language = vocabulary.language
    passage = language.passages.around(text, 0)
    clues = read_clues(vocabulary, text, passage)
    if not clues:
        return Reading([], [], (), True)
    tags, classes = passage.tags, []
    is_last = language.code in _HEAD_COMES_LAST
    head = max(clues) if is_last else _first_head(tags)
    is_bare = all(passage.sentence.token(i).traits & CONTENT for i in range(len(tags)))
    is_list = LIST_SEPARATOR in text or (is_bare and not _MAKE_A_PHRASE.intersection(tags))
    leading = tags[max(clues) if is_last else 0]
    parts: tuple[int, ...] = (NOUN,)
    if head in clues and tags[head] in _NOUNS:
        clues[head] = clues[head]._replace(is_head=True)
        classes = clues[head].words[:1] + clues[head].phrases
    elif passage.forms[0] in language.personal:
        classes = _ids(vocabulary, [_PERSON])
    elif not is_list and tags[-1 if is_last else 0] not in (WordClass.DET, WordClass.PRON):
        parts = _PARTS_AFTER.get(leading, (NOUN,))
    distinct = {tuple(clue.words): clue for clue in reversed(clues.values())}
    return Reading(sorted(distinct.values()), classes, parts, is_list)


def _first_head(tags: list[int]) -> int | None:
    """The last common noun of the noun phrase that a text begins with."""
    head = None
    for i, tag in enumerate(tags):
        if tag not in _BEFORE_A_HEAD and (head is not None or not i or tag not in _BEFORE_ANY_NOUN):
            break
        if tag in _NOUNS:
            head = i
        elif head is not None and tag != WordClass.POS:
            break
    return head
