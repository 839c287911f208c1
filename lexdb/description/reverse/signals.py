"""The signals by which the reverse dictionary weighs a sense. Each has a value for each sense."""

import numpy as np

from lexdb.description.reverse.matches import Matches
from lexdb.storage.codes import SCALE
from lexdb.storage.sense_codes import Mark
from lexdb.support.arrays import Array
from lexdb.support.signals import Signals

SIGNALS = Signals()
signal = SIGNALS.declare

# These were set by eye.
_WELL_KNOWN = 1000  # occurrences in 100M tokens
_STEM = 4  # the letters that a word has in common with one that is made from it


def _weighed(matches: Matches, values: Array) -> Array:
    total: Array = values @ matches.weights
    return total


@signal("clues.met", "it meets the clues in some way")
def met(matches: Matches) -> Array:
    return _weighed(matches, matches.met)


@signal("clues.all", "it meets every one of several clues")
def all_met(matches: Matches) -> Array:
    least: Array = matches.met.min(axis=1) * (len(matches.clues) > 1)
    return least


@signal("clues.like", "it has a synonym or a derived form of a clue")
def like(matches: Matches) -> Array:
    return _weighed(matches, matches.like)


@signal("descriptors.listed", "the clues are among its descriptors")
def listed(matches: Matches) -> Array:
    return _weighed(matches, matches.listed)


@signal("descriptors.strong", "they have a large share of its descriptors")
def strong(matches: Matches) -> Array:
    return _weighed(matches, matches.strength)


@signal("descriptors.early", "they are among its first descriptors")
def early(matches: Matches) -> Array:
    return _weighed(matches, matches.earliness)


@signal("descriptors.stated", "some source says each clue of it outright")
def all_stated(matches: Matches) -> Array:
    met = np.maximum(matches.stated, matches.in_class)
    least: Array = met.min(axis=1) * (len(matches.clues) > 1)
    return least


@signal("descriptors.stated_of_name", "it is a name, and sources say the clues of it outright")
def stated_of_name(matches: Matches) -> Array:
    stated: Array = _weighed(matches, matches.stated - matches.listed) * matches.is_name
    return stated


@signal("descriptors.close", "its descriptors have the topics of the clues")
def close_descriptors(matches: Matches) -> Array:
    return _weighed(matches, matches.close_in_list)


@signal("descriptors.mutual", "the word is among the descriptors of the clues")
def mutual(matches: Matches) -> Array:
    return _weighed(matches, matches.of_words([clue.described for clue in matches.clues]))


@signal("descriptors.typical", "the word is a typical example of the clues")
def typical(matches: Matches) -> Array:
    return _weighed(matches, matches.of_words([clue.typical for clue in matches.clues]))


@signal("descriptors.any", "it has descriptors")
def described(matches: Matches) -> Array:
    return matches.has_list


@signal("definition.has", "the clues are in its definitions")
def defined(matches: Matches) -> Array:
    return _weighed(matches, matches.defined)


@signal("definition.close", "its definitions have the topics of the clues")
def close_definition(matches: Matches) -> Array:
    return _weighed(matches, matches.close_in_definition)


@signal("definition.said", "its definition says little besides the clues")
def said(matches: Matches) -> Array:
    return matches.definition_said


@signal("wordnet.class", "a clue names a class that it is in")
def in_class(matches: Matches) -> Array:
    return _weighed(matches, matches.in_class)


@signal("wordnet.linked", "a wordnet links it with a clue")
def linked(matches: Matches) -> Array:
    return _weighed(matches, matches.linked)


@signal("wordnet.synonym", "it is a synonym of a clue")
def synonym(matches: Matches) -> Array:
    return _weighed(matches, matches.synonym)


@signal("head.class", "it is in the class that the description's head noun names")
def head_class(matches: Matches) -> Array:
    return matches.in_head_class


@signal("head.opens", "its definition opens with the head noun")
def head_opens(matches: Matches) -> Array:
    opens: Array = matches.opening @ np.array([clue.clue.is_head for clue in matches.clues])
    return opens


@signal("head.pos", "it has the part of speech that the description calls for")
def pos_fits(matches: Matches) -> Array:
    return np.isin(matches.senses.pos, matches.reading.parts)


@signal("corpus.topic", "the word has the topics of the clues")
def topic(matches: Matches) -> Array:
    return _weighed(matches, matches.topics.of_each(matches.counted) @ matches.clue_topics.T)


@signal("corpus.near", "the word is seen near the clues more often than by chance")
def near(matches: Matches) -> Array:
    return _weighed(matches, matches.nearness)


@signal("word.known", "the word is well known")
def known(matches: Matches) -> Array:
    logs: Array = np.log1p(np.minimum(matches.frequency, _WELL_KNOWN))
    return logs


@signal("word.common", "the word is commoner still")
def common(matches: Matches) -> Array:
    logs: Array = np.log(np.maximum(matches.frequency / _WELL_KNOWN, 1))
    return logs


@signal("word.name", "it is a name")
def name(matches: Matches) -> Array:
    return matches.is_name


@signal("word.name_for_name", "it is a name, and so is a clue")
def name_for_name(matches: Matches) -> Array:
    written = (matches.vocabulary.word_of(clue.same[0]) for clue in matches.clues)
    return matches.is_name * any(word != word.lower() for word in written)


@signal("word.phrase", "it has several words, and is not a name")
def phrase(matches: Matches) -> Array:
    return matches.of_spelling(lambda written: " " in written and written.islower())


@signal("word.repeats", "it is made from a word of the description")
def repeats(matches: Matches) -> Array:
    stems = [matches.vocabulary.word_of(clue.same[0]).lower()[:_STEM] for clue in matches.clues]
    return matches.of_spelling(lambda written: any(stem in written.lower() for stem in stems))


@signal("sense.late", "the dictionaries list this sense of the word late")
def late(matches: Matches) -> Array:
    logs: Array = np.log(np.maximum(matches.senses.rank, 1))
    return logs


@signal("sense.usual", "the word is mostly used in this sense")
def usual(matches: Matches) -> Array:
    senses = matches.senses
    _, word = np.unique(senses.word, return_inverse=True)
    weights = senses.tagged + 0.2 + 2 * senses.share / SCALE
    logs: Array = np.log(weights / np.bincount(word, weights)[word])
    return logs


@signal("sense.marginal", "this sense is archaic, rare or offensive")
def marginal(matches: Matches) -> Array:
    marked: Array = matches.senses.marks & (Mark.OFFENSIVE | Mark.ARCHAIC | Mark.MARGINAL) > 0
    return marked


@signal("list.strong", "the description is a list, and has a large share of its descriptors")
def strong_for_list(matches: Matches) -> Array:
    return strong(matches) * matches.reading.is_list


@signal("list.known", "the description is a list, and the word is well known")
def known_for_list(matches: Matches) -> Array:
    return known(matches) * matches.reading.is_list


@signal("phrase.defined", "the description is a phrase, and its definitions have the clues")
def defined_for_phrase(matches: Matches) -> Array:
    return defined(matches) * (not matches.reading.is_list)


@signal("phrase.all", "the description is a phrase, and its definitions have all of the clues")
def all_defined(matches: Matches) -> Array:
    least: Array = matches.defined.min(axis=1) * (not matches.reading.is_list)
    return least


@signal("phrase.near", "the description is a phrase, and the word is seen near its clues")
def near_for_phrase(matches: Matches) -> Array:
    return near(matches) * (not matches.reading.is_list)
