"""The signals that choose among a word's senses. `weights.json` has their weights.

Each gives a number for every sense of every use. Only the differences within a use matter.
"""

import numpy as np

from lexdb.senses.corpus import InCorpora
from lexdb.senses.graph import SenseGraphs
from lexdb.senses.use import Uses
from lexdb.senses.word import Words
from lexdb.storage.grammar_codes import COMPLEMENTS, LINKS
from lexdb.storage.profiles import FRAME_STEPS
from lexdb.storage.sense_codes import Clue, Mark
from lexdb.support.arrays import Array
from lexdb.support.signals import Signals

SIGNALS = Signals()
signal = SIGNALS.declare

_USUAL_RANK = 0.03  # about the least rank that means something; tuned on SemCor
# Tagged text is older than computing. These two cosines were set by eye: most sentences have a word
# that is about as digital as the second, and anything below the first says no more.
_LEAST_DIGITAL, _USUALLY_DIGITAL = 0.2, 0.35
# A corpus that uses a word in none of its senses says nothing of which is least wrong. These are
# cosines of the word's topic there with its best sense, and were set by eye.
_NO_FIT, _GOOD_FIT = 0.3, 0.6
_POSITION = Clue.FRAME + COMPLEMENTS


@signal("usual.tagged", "Tagged text often has it.")
def tagged(words: Words) -> Array:
    return np.asarray(np.log(words.tagged_shares()))


@signal("usual.untagged", "Tagged text lacks it, so the lack of its clues says little.")
def untagged(words: Words) -> Array:
    return np.asarray(words.senses["tagged"] == 0)


@signal("usual.cited", "Dictionaries often use it in examples and definitions.")
def cited(words: Words) -> Array:
    return np.asarray(np.log1p(words.senses["cited"]))


@signal("usual.links", "The wordnet links it to many synsets.")
def links(words: Words) -> Array:
    return np.asarray(np.log1p(words.senses["links"]))


@signal("usual.topic", "The corpora mostly use the word about its subject.")
def usual_topic(words: Words) -> Array:
    return words.senses["usual_topic"]


@signal("usual.usage", "The corpora mostly use the word as they do its synonyms.")
def usual_usage(words: Words) -> Array:
    return words.senses["usual_usage"]


@signal("listed.often", "Several dictionaries list it.")
def listed(words: Words) -> Array:
    return np.asarray(np.log1p(words.senses["listed"]))


@signal("listed.given", "People gave many substitutes for it.")
def given(words: Words) -> Array:
    return np.asarray(np.log1p(words.senses["given"]))


@signal("new.any", "No wordnet has it.")
def new(words: Words) -> Array:
    return np.asarray(words.senses["synset"] == 0)


@signal("new.digital", "It is a sense of computing or the Internet that no wordnet has.")
def new_digital(words: Words) -> Array:
    return np.asarray(new(words) & (words.senses["marks"] & Mark.DIGITAL.value > 0))


@signal("digital.setting", "It is a sense of computing, and a nearby word belongs to computing.")
def digital(uses: Uses) -> Array:
    is_digital = uses.senses["marks"] & Mark.DIGITAL.value > 0
    nearby = np.maximum(uses.settings.digital, _LEAST_DIGITAL) - _USUALLY_DIGITAL
    return np.asarray(is_digital * uses.runs.spread(nearby))


@signal("corpus.topic", "Your own corpora use the word about its subject.")
def corpus_topic(given: InCorpora) -> Array:
    senses = given.words.senses
    found = np.zeros(len(senses), np.float32)
    for own, topic, likeness in given.topics:
        fits = topic.fits(senses[own])
        fitting = min(max((fits.max() - _NO_FIT) / (_GOOD_FIT - _NO_FIT), 0), 1)
        found[own] = (fits - fits.max()) * (fitting * topic.sureness * likeness)
    return found


@signal("form.named", "It is a name, and the word has a capital.")
def named(uses: Uses) -> Array:
    return np.asarray(uses.senses["is_named"] * uses.runs.spread(uses.settings.capital))


def _declare_topic(kind: str, words: str) -> None:
    @signal(f"topic.{kind}", f"The nearby words are like {words}.")
    def near(uses: Uses) -> Array:
        return np.asarray(getattr(uses, kind)[:, -2])

    @signal(f"topic.{kind}_far", f"The whole passage is like {words}.")
    def far(uses: Uses) -> Array:
        return np.asarray(getattr(uses, kind)[:, -1])

    @signal(f"topic.{kind}_word", f"One nearby word is very like {words}.")
    def one_word(uses: Uses) -> Array:
        alike = np.maximum(getattr(uses, kind)[:, :-2], 0)
        return np.asarray((alike * alike * uses.weights).sum(axis=1))

    @signal(f"topic.{kind}_cue", f"The nearby words that often go with this one are like {words}.")
    def cue(uses: Uses) -> Array:
        weights = uses.weights * uses.runs.spread(uses.around.association)
        return np.asarray((getattr(uses, kind)[:, :-2] * weights).sum(axis=1))


_declare_topic("subject", "those that define it and its neighbours in the wordnet")
_declare_topic("company", "those that it has been seen near")


@signal("arcs.topic", "The words that it has arcs with are like those it has been seen near.")
def arcs_topic(uses: Uses) -> Array:
    arcs, tokens = uses.settings.arcs, uses.around.tokens
    found, columns = (tokens.take(arcs.use, axis=0) == arcs.token[:, None]).nonzero()
    is_linked = np.zeros(tokens.shape, bool)
    is_linked[arcs.use.take(found), columns] = True
    return np.asarray((uses.company[:, :-2] * uses.runs.spread(is_linked)).sum(axis=1))


@signal("arcs.fit", "Its synonyms are like the words that usually stand here.")
def fit(uses: Uses) -> Array:
    return uses.slot_fit()


@signal("arcs.nearest", "It has been seen in the same relation with words like these.")
def nearest(uses: Uses) -> Array:
    return uses.nearest[0]


@signal("arcs.nearest_shared", "So have the senses that are close to it.")
def nearest_shared(uses: Uses) -> Array:
    return uses.nearest[1]


def _declare_seen(name: str, what: str, first: int, last: int) -> None:
    @signal(name, f"It has been seen {what}.")
    def own(uses: Uses) -> Array:
        return uses.summed(uses.own, first, last)


_declare_seen("arcs.seen", "in the same relation with the same word", Clue.ARC, Clue.ARC + LINKS)
_declare_seen("neighbours.left", "after this token", Clue.LEFT, Clue.RIGHT)
_declare_seen("neighbours.right", "before this token", Clue.RIGHT, Clue.FRAME)
_declare_seen("neighbours.left_class", "after such a word", Clue.LEFT_CLASS, Clue.RIGHT_CLASS)
_declare_seen("neighbours.right_class", "before such a word", Clue.RIGHT_CLASS, Clue.ARC)
_declare_seen("frame.seen", "with this frame", Clue.FRAME, _POSITION)
_declare_seen("frame.position", "in this position", _POSITION, Clue.FORM)
_declare_seen("form.seen", "in this form", Clue.FORM, Clue.LEFT_CLASS)


@signal("neighbours.shared", "The senses that are close to it have been seen in such a place.")
def shared(uses: Uses) -> Array:
    return uses.summed(uses.shared, Clue.LEFT, Clue.ARC)


@signal("frame.kin", "Its synonyms often have this frame and position.")
def frame_kin(uses: Uses) -> Array:
    owners, kinds, _ = uses.settings.clues
    is_frame = (kinds >= Clue.FRAME.value) & (kinds < Clue.FORM.value)
    frames, senses = uses.runs.take(owners[is_frame])
    steps = uses.senses["frames"][senses, frames.spread(kinds[is_frame] - Clue.FRAME.value)]
    return uses.by_sense(senses, steps) / FRAME_STEPS


@signal("graph.rank", "The senses of the sentence's other words point to it.")
def rank(graphs: SenseGraphs) -> Array:
    return np.asarray(np.log1p(graphs.of_targets() / _USUAL_RANK))
