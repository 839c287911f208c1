"""Find the word that is meant when a caller points at it with the function words around it."""

from lexdb.storage.codes import ADJECTIVE, ANY_POS
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_BEFORE = (WordClass.DET, WordClass.PRPS, WordClass.TO, WordClass.AUX)


def own_word(vocabulary: Vocabulary, phrase: Target) -> tuple[int, int] | None:
    """The span of the one content word of a phrase such as "listened to" or "the car".

    None if the phrase has other words, or can be replaced as it is.
    """
    passage, tokens = phrase.passage, phrase.tokens
    if len(tokens) < 2 or phrase.index < 0 or vocabulary.language.conjugates:
        return None
    # No adjective could stand for the whole of "proud of", though a thesaurus may list it.
    is_open = phrase.pos == ADJECTIVE and passage.tags[tokens[-1]] == WordClass.ADP
    if phrase.word and not is_open and vocabulary.counts.shortlist(phrase.word, phrase.pos or 0):
        return None
    own = next((at for at in tokens if passage.tags[at] not in _BEFORE), None)
    if own is None or passage.pos(own) == ANY_POS:
        return None
    particles = vocabulary.language.particles
    after = range(own + 1, tokens.stop)
    if all(passage.tags[at] == WordClass.ADP or passage.forms[at] in particles for at in after):
        return passage.starts[own], passage.ends[own]
    return None
