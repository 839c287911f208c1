"""Analyse Japanese tokens, which carry their own word classes."""

import numpy as np

from lexdb.text.japanese.arcs import find_arcs
from lexdb.text.japanese.tokens import fields
from lexdb.text.sentence import Sentence, WordClass
from lexdb.text.tokens import Tokens
from lexdb.text.untagged import untagged


def analysed(tokens: Tokens) -> Sentence:
    sentence = untagged(tokens)
    tags = np.array([WordClass[fields(key)[1]] for key in tokens.keys], int)
    sentence.tags = tags[sentence.types]
    sentence.arcs = find_arcs(sentence)
    return sentence
