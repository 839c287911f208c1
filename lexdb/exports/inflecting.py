"""Rules for the inflected forms of a word, which an analyzer that has yet to stem would miss."""

from collections.abc import Iterator, Sequence

from lexdb.storage.codes import BASE_TAG, NOUN, POS, TAGS_OF_POS, VERB
from lexdb.text.vocabulary import Vocabulary

# These were set by reading the rules that they give.
# The share of a form's uses that must be of the word: not "leaves" or "building".
_UNAMBIGUOUS = 0.8
_NAMED = 0.5  # a word that has a capital more often than this is a name or an abbreviation

_FORM = """
    SELECT word FROM forms JOIN words ON id = form_id WHERE word_id = ? AND tag = ? AND choice = 0
"""
_IS_SEEN = "SELECT 1 FROM word_counts WHERE word_id = ? AND occurrences > 0"


def usual_pos(vocabulary: Vocabulary, term: str) -> int:
    """A term's commonest part of speech. One that the database cannot read is taken as a noun."""
    form = vocabulary.form(term)
    return max(range(len(POS)), key=lambda pos: vocabulary.share_as(form, pos))


def inflected_rules(
    vocabulary: Vocabulary, word: str, synonyms: Sequence[str]
) -> Iterator[tuple[str, list[str]]]:
    """Each inflection of a noun or a verb, with its synonyms in that inflection.

    A noun that has no plural, such as an abbreviation, stands as it is beside the word's plural.
    """
    pos = usual_pos(vocabulary, word)
    for tag in TAGS_OF_POS[pos] if pos in (NOUN, VERB) else ():
        if tag != BASE_TAG[pos] and (form := _inflected(vocabulary, word, pos, tag)):
            others = (
                _inflected(vocabulary, synonym, pos, tag) or (synonym if pos == NOUN else None)
                for synonym in synonyms
            )
            yield form, list(filter(None, others))


def _inflected(vocabulary: Vocabulary, term: str, pos: int, tag: int) -> str | None:
    """The form of a term, if a corpus has it, and has it mostly as that."""
    words = term.split(" ")
    at = vocabulary.language.head(words, pos)
    head, number = words[at], vocabulary.id_of(words[at])
    form: str | None = vocabulary.one(_FORM, number, tag)
    if not form or form == head or not vocabulary.one(_IS_SEEN, vocabulary.id_of(form)):
        return None
    readings = vocabulary.analyses(form)
    own = sum(each.share for each in readings if (each.word, each.pos) == (number, pos))
    is_doubtful = own < _UNAMBIGUOUS * sum(each.share for each in readings)
    if len(words) == 1 and (is_doubtful or vocabulary.counts.namedness(number) > _NAMED):
        return None
    return " ".join([*words[:at], form, *words[at + 1 :]])
