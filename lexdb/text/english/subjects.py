"""Find what each English sentence is about: the subject of its first finite verb."""

import numpy as np

from lexdb.text.english.classes import FINITE, TAG, classes
from lexdb.text.english.tagged import Tagged
from lexdb.text.names import Subjects

_PRONOUNS = ("he", "she", "it", "they")
_BEFORE_VERB = classes("ADV NOT PUNCT")
_IN_PHRASE = classes("NN NNS PROPN ADJ NUM DET")


def find_subjects(text: Tagged) -> Subjects:
    tags = text.tags
    verbs = np.flatnonzero(FINITE[tags])
    verbs = verbs[(np.diff(text.sentence.sentences[verbs], prepend=-1) != 0) & ~text.opens[verbs]]
    at = text.past(verbs - 1, _BEFORE_VERB, 2, -1)
    # In "the capital of France is", the preposition stands for the subject, as France is not it.
    opener = text.past(at, _IN_PHRASE, 6, -1)
    is_attached = (tags[opener] == TAG.ADP) & ~text.opens[opener] & (tags[at] != TAG.PRON)
    at = np.where(is_attached, opener, at)
    pronouns = np.zeros(len(at), np.intp)
    for number, pronoun in enumerate(_PRONOUNS, 1):
        pronouns[text.among([pronoun], at)] = number
    is_definite = text.among(["the", "this"], at - 1)
    return Subjects(at, pronouns, text.among(_PRONOUNS[:2], at), is_definite)
