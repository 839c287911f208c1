"""Name a sense without a definition: by the words closest to it, and by what it goes with."""

import numpy as np

from lexdb.loaders.derive.senses.collocates import TELLING, Collocates
from lexdb.loaders.derive.senses.evidence import Evidence
from lexdb.storage.codes import NOUN, POS
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array, ranks
from lexdb.support.sparse import Matrix, binary, matrix, normalised, row_numbers, with_values

# These were set by reading labels.
_NAMES, _COLLOCATES, _LISTED = 3, 2, 6  # the most words of each kind
_OWN_MEMBER = 0.4  # is added for a member of its own synset, with that word's share of the synset
_FAMILIAR = 60  # a word that occurs this often in 100M tokens counts half
_OF_THE_BEST = 0.4  # a word needs this share of the first one's weight
_FUNCTION_WORD = 0.3  # "can" is a word for dismissing someone, but a reader would not take it so
_OTHER_LINK = 0.5
_FIRM_TRANSLATION = 1500  # thousandths


def labels(evidence: Evidence, wanted: Array, collocates: Collocates) -> list[str]:
    """Such as "operate, manage: business, company"."""
    usual = sum(map(evidence.around.sources.members, range(len(POS))))
    own = (_OWN_MEMBER * binary(usual) + usual)[evidence.senses.synset]
    close = evidence.kin + evidence.others(own)
    lacking = np.diff(close.indptr)[row_numbers(subject := evidence.subject)] == 0
    close += with_values(subject, subject.data * lacking)  # where no word could stand for it
    sources = evidence.around.sources
    is_content = np.array(list(map(sources.language.is_content, sources.text)), bool)
    close = with_values(close, close.data * np.where(is_content, 1, _FUNCTION_WORD)[close.indices])
    names = _best(evidence, _familiar(evidence, close[wanted]), _NAMES)
    pos = evidence.senses.pos[wanted][collocates.places]
    first = np.array([links[0] for links in TELLING])[pos]
    shown = (collocates.links == first) | (pos != NOUN) | (collocates.links == TELLING[NOUN][1])
    strengths = collocates.strengths * shown * np.where(collocates.links == first, 1, _OTHER_LINK)
    shape = (len(wanted), evidence.shape[1])
    company = _best(
        evidence, matrix(collocates.places, collocates.rows, strengths, shape), _COLLOCATES
    )
    return [
        ": ".join(filter(None, (", ".join(words), ", ".join(w for w in others if w not in words))))
        or evidence.around.sources.text[row]
        for words, others, row in zip(names, company, evidence.rows[wanted], strict=True)
    ]


def listed_synonyms(evidence: Evidence, wanted: Array) -> list[list[str]]:
    """What dictionaries give for each sense that no wordnet has. Any other sense gets nothing."""
    # A word that shares one translation is often no synonym, so it needs more than that.
    translated = evidence.words(Clue.TRANSLATED)
    firm = with_values(translated, translated.data * (translated.data >= _FIRM_TRANSLATION))
    given = normalised(firm) + normalised(evidence.words(Clue.SUBSTITUTE))
    listed = binary(evidence.kin).multiply(given + evidence.words(Clue.EQUIVALENT)).tocsr()[wanted]
    is_new = evidence.senses.synset[wanted][row_numbers(listed)] == 0
    return _best(evidence, _familiar(evidence, with_values(listed, listed.data * is_new)), _LISTED)


def _familiar(evidence: Evidence, words: Matrix) -> Matrix:
    figures = evidence.figures
    uses = figures.frequency.sum(axis=1)[words.indices] * figures.per_100m + _FAMILIAR / 4
    return with_values(words, words.data * uses / (uses + _FAMILIAR))


def _best(evidence: Evidence, words: Matrix, most: int) -> list[list[str]]:
    """The heaviest words of each row, apart from any that are offensive or archaic."""
    words = with_values(words, words.data * (evidence.figures.register[words.indices] == 0))
    rows, text = row_numbers(words), evidence.around.sources.text
    places = ranks(rows, words.data)
    best = np.zeros(words.shape[0])
    best[rows[places == 0]] = words.data[places == 0]
    keep = np.flatnonzero((places < most) & (words.data >= _OF_THE_BEST * best[rows]))
    keep = keep[np.argsort(rows[keep] * most + places[keep], kind="stable")]
    found: list[list[str]] = [[] for _ in range(words.shape[0])]
    for row, word in zip(rows[keep].tolist(), words.indices[keep].tolist(), strict=True):
        found[row].append(text[word])
    return found
