"""What a sentence shows of one word's sense. Loading and queries both read it with this."""

from collections.abc import Iterator

from lexdb.storage.codes import ANY_POS, NOUN, VERB
from lexdb.storage.grammar_codes import POS_OF_ENDS, Position
from lexdb.storage.sense_codes import Clue
from lexdb.text.base import Language
from lexdb.text.passages import Passage
from lexdb.text.sentence import POS_OF_CLASS, WordClass
from lexdb.text.traits import CONTENT

_POS_AT_OTHER_END = [ends[1 - side] for ends in POS_OF_ENDS for side in (0, 1)]  # by link
_CONTENT_CLASSES = frozenset(
    tag.value for tag in WordClass if POS_OF_CLASS[tag] < ANY_POS or tag == WordClass.PROPN
)


def pos_at_other_end(link: int) -> int:
    return _POS_AT_OTHER_END[link]


def head_of(tokens: range, pos: int) -> int:
    """A verb phrase is headed by its first token, and any other phrase by its last."""
    return tokens[0 if pos == VERB else -1]


def content_words(passage: Passage) -> dict[int, str]:
    """The lemma of each content word, by its token."""
    sentence = passage.sentence
    names, distinct = sentence.lemma_names, sentence.distinct
    tokens = zip(sentence.types.tolist(), sentence.lemmas.tolist(), passage.tags, strict=True)
    return {
        i: names[lemma]
        for i, (kind, lemma, tag) in enumerate(tokens)
        if tag in _CONTENT_CLASSES and distinct[kind].traits & CONTENT
    }


def arcs(
    language: Language, passage: Passage, tokens: range, head: int, pos: int
) -> Iterator[tuple[int, str, int]]:
    """The link of each arc that a word has, and the lemma and token at its other end.

    A pronoun for a person stands for a common noun for one, so "fired him" is like "fired a woman".
    """
    for relation, *ends in passage.arcs_at(head):
        side = ends.index(head)
        link, other = 2 * relation + side, ends[1 - side]
        if other not in tokens and _POS_AT_OTHER_END[link ^ 1] == pos:
            if passage.pos(other) == _POS_AT_OTHER_END[link]:
                yield link, passage.sentence.lemma(other), other
            elif _POS_AT_OTHER_END[link] == NOUN and passage.forms[other] in language.personal:
                yield link, language.typical_person, other


def surroundings(passage: Passage, tokens: range, head: int) -> list[tuple[int, str]]:
    """A word's form and frame, and the token on each side. A clue with no word has ""."""
    sentence, tags = passage.sentence, passage.tags
    found = [(Clue.FORM + tags[head], ""), (Clue.FRAME + int(sentence.complements[head]), "")]
    if (position := int(sentence.positions[head])) != Position.OTHER:
        found.append((Clue.FRAME + position, ""))
    for at, word, kind in (
        (tokens.start - 1, Clue.LEFT, Clue.LEFT_CLASS),
        (tokens.stop, Clue.RIGHT, Clue.RIGHT_CLASS),
    ):
        if 0 <= at < len(tags) and sentence.sentences[at] == sentence.sentences[head]:
            found += (word.value, passage.forms[at]), (kind + tags[at], "")
        else:
            found.append((kind + WordClass.PUNCT, ""))
    return found
