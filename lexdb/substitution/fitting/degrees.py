"""Whether an adjective or an adverb can be compared: "bigger", but not "more former"."""

import numpy as np

from lexdb.storage.codes import TAGS_OF_POS, Pair
from lexdb.substitution.fitting.place import Usages
from lexdb.support.arrays import look_up

# These were set by eye.
_GRADED = 0.002  # the share of a word's uses that are compared or follow a word such as "very"
_MIGHT_HAVE_MISSED = 3  # the starter leaves out a pair of words that was seen this seldom


def is_gradable(usages: Usages, word: int, pos: int) -> bool:
    vocabulary, figures = usages.vocabulary, usages.figures
    adverbs = list(map(vocabulary.id_of, usages.language.degrees))
    forms = figures.first[figures.row[word], TAGS_OF_POS[pos][1:]].tolist()
    graded = sum(figures.occurrences[form] for form in forms if form not in (0, word, *adverbs))
    for adverb in adverbs:
        others, amounts, _ = vocabulary.counts.neighbours(Pair.NEXT, adverb)
        graded += look_up(others, amounts, np.array([word], others.dtype))[0]
    return not adverbs or bool(graded + _MIGHT_HAVE_MISSED >= _GRADED * usages.of(word, pos).seen)
