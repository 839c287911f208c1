"""The signals that choose among a word's senses. `weights.json` has their weights."""

import numpy as np

from lexdb.senses.corpus import InCorpora
from lexdb.senses.graph import SenseGraph
from lexdb.senses.use import Use
from lexdb.senses.word import Word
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
_FRAMES = range(Clue.FRAME, Clue.FORM)
_POSITION = Clue.FRAME + COMPLEMENTS


@signal("usual.tagged", "Tagged text often has it.")
def tagged(word: Word) -> Array:
    return np.asarray(np.log(word.tagged_shares))


@signal("usual.untagged", "Tagged text lacks it, so the lack of its clues says little.")
def untagged(word: Word) -> Array:
    return np.asarray(word.senses["tagged"] == 0)


@signal("usual.cited", "Dictionaries often use it in examples and definitions.")
def cited(word: Word) -> Array:
    return np.asarray(np.log1p(word.senses["cited"]))


@signal("usual.links", "The wordnet links it to many synsets.")
def links(word: Word) -> Array:
    return np.asarray(np.log1p(word.senses["links"]))


@signal("usual.topic", "The corpora mostly use the word about its subject.")
def usual_topic(word: Word) -> Array:
    return word.senses["usual_topic"]


@signal("usual.usage", "The corpora mostly use the word as they do its synonyms.")
def usual_usage(word: Word) -> Array:
    return word.senses["usual_usage"]


@signal("listed.often", "Several dictionaries list it.")
def listed(word: Word) -> Array:
    return np.asarray(np.log1p(word.senses["listed"]))


@signal("listed.given", "People gave many substitutes for it.")
def given(word: Word) -> Array:
    return np.asarray(np.log1p(word.senses["given"]))


@signal("new.any", "No wordnet has it.")
def new(word: Word) -> Array:
    return np.asarray(word.senses["synset"] == 0)


@signal("new.digital", "It is a sense of computing or the Internet that no wordnet has.")
def new_digital(word: Word) -> Array:
    return np.asarray(new(word) & (word.senses["marks"] & Mark.DIGITAL.value > 0))


@signal("digital.setting", "It is a sense of computing, and a nearby word belongs to computing.")
def digital(use: Use) -> Array:
    is_digital = use.senses["marks"] & Mark.DIGITAL.value > 0
    return np.asarray(is_digital * (max(use.around.digital, _LEAST_DIGITAL) - _USUALLY_DIGITAL))


@signal("corpus.topic", "Your own corpora use the word about its subject.")
def corpus_topic(given: InCorpora) -> Array:
    fits = given.topic.fits(given.word)
    fitting = min(max((fits.max() - _NO_FIT) / (_GOOD_FIT - _NO_FIT), 0), 1)
    return np.asarray((fits - fits.max()) * (fitting * given.topic.sureness * given.likeness))


@signal("form.named", "It is a name, and the word has a capital.")
def named(use: Use) -> Array:
    return np.asarray(use.senses["is_named"] * use.setting.capital)


def _declare_topic(kind: str, words: str) -> None:
    @signal(f"topic.{kind}", f"The nearby words are like {words}.")
    def near(use: Use) -> Array:
        return np.asarray(getattr(use, kind)[:, -2])

    @signal(f"topic.{kind}_far", f"The whole passage is like {words}.")
    def far(use: Use) -> Array:
        return np.asarray(getattr(use, kind)[:, -1])

    @signal(f"topic.{kind}_word", f"One nearby word is very like {words}.")
    def one_word(use: Use) -> Array:
        alike = np.maximum(getattr(use, kind)[:, :-2], 0)
        return np.asarray((alike * alike).dot(use.around.weights))

    @signal(f"topic.{kind}_cue", f"The nearby words that often go with this one are like {words}.")
    def cue(use: Use) -> Array:
        weights = use.around.weights * use.around.association
        return np.asarray(getattr(use, kind)[:, :-2] @ weights)


_declare_topic("subject", "those that define it and its neighbours in the wordnet")
_declare_topic("company", "those that it has been seen near")


@signal("arcs.topic", "The words that it has arcs with are like those it has been seen near.")
def arcs_topic(use: Use) -> Array | None:
    linked = {arc.token for arc in use.setting.arcs}
    places = [i for i, token in enumerate(use.around.tokens) if token in linked]
    return use.company.take(places, axis=1).sum(axis=1) if places else None


@signal("arcs.fit", "Its synonyms are like the words that usually stand here.")
def fit(use: Use) -> Array | None:
    return use.slot_fit()


@signal("arcs.nearest", "It has been seen in the same relation with words like these.")
def nearest(use: Use) -> Array | None:
    return None if use.nearest is None else use.nearest[0]


@signal("arcs.nearest_shared", "So have the senses that are close to it.")
def nearest_shared(use: Use) -> Array | None:
    return None if use.nearest is None else use.nearest[1]


def _declare_seen(name: str, what: str, first: int, last: int) -> None:
    @signal(name, f"It has been seen {what}.")
    def own(use: Use) -> Array | None:
        return use.summed(use.own, first, last)


_declare_seen("arcs.seen", "in the same relation with the same word", Clue.ARC, Clue.ARC + LINKS)
_declare_seen("neighbours.left", "after this token", Clue.LEFT, Clue.RIGHT)
_declare_seen("neighbours.right", "before this token", Clue.RIGHT, Clue.FRAME)
_declare_seen("neighbours.left_class", "after such a word", Clue.LEFT_CLASS, Clue.RIGHT_CLASS)
_declare_seen("neighbours.right_class", "before such a word", Clue.RIGHT_CLASS, Clue.ARC)
_declare_seen("frame.seen", "with this frame", Clue.FRAME, _POSITION)
_declare_seen("frame.position", "in this position", _POSITION, Clue.FORM)
_declare_seen("form.seen", "in this form", Clue.FORM, Clue.LEFT_CLASS)


@signal("neighbours.shared", "The senses that are close to it have been seen in such a place.")
def shared(use: Use) -> Array | None:
    return use.summed(use.shared, Clue.LEFT, Clue.ARC)


@signal("frame.kin", "Its synonyms often have this frame and position.")
def frame_kin(use: Use) -> Array:
    frames = [kind - _FRAMES.start for kind in use.kinds if kind in _FRAMES]
    steps = use.senses["frames"].take(frames, axis=1).sum(axis=1, dtype=np.float32)
    return np.asarray(steps / FRAME_STEPS)


@signal("graph.rank", "The senses of the sentence's other words point to it.")
def rank(graph: SenseGraph) -> Array:
    return np.asarray(np.log1p(graph.received[graph.words == 0] / _USUAL_RANK))
