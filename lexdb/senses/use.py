"""What a signal needs in order to compare words' senses with some uses of those words."""

import numpy as np

from lexdb.senses.sentence import Settings
from lexdb.senses.word import Words, joined
from lexdb.storage.blobs import VECTOR_LENGTH
from lexdb.storage.figures import WordFigures
from lexdb.storage.grammar import SLOT_LENGTH, Grammar
from lexdb.storage.profiles import LENGTH, SEEN, WORD_BITS
from lexdb.storage.sense_codes import Clue
from lexdb.support.arrays import Array, row_dots
from lexdb.support.runs import Runs, matches, sums_by

# These were tuned on SemCor.
# A clue is taken to have been seen this much more often with the senses at large: in the word's own
# counts, and in those that it shares with its synonyms.
_UNSEEN = np.array([[2.0], [4.0]], np.float32)
_FEWEST_CLUES = 3  # each sense is taken to have had this many more
_SHARPNESS = 3  # a power of the cosine of two fillers
_NO_LIKE_FILLER = 0.05

_ARC = Clue.ARC.value
_USE_SHIFT = WORD_BITS + 16  # the number of a use goes above the kind of a clue


class Uses:
    """Each use has a run of senses. A signal gives a value for each sense.

    Evidence comes in two kinds: the sense's own, and that which it shares with close senses.
    """

    def __init__(
        self, figures: WordFigures, grammar: Grammar, words: Words, settings: Settings
    ) -> None:
        self.figures, self.grammar, self.settings = figures, grammar, settings
        self.words, self.runs, self.senses = words, words.runs, words.senses
        self.around = around = settings.around
        self.weights = self.runs.spread(around.weights)
        # [sense, word]: the cosines with each nearby word, then with the near and the far topic.
        self.subject, self.company = self._cosines().transpose(1, 0, 2)
        # Each arc, with each sense of its use.
        self._by_arc, self._arcs_senses = self.runs.take(settings.arcs.use)

        seen, self._seen = joined([profile.seen for profile in words.profiles], SEEN)
        self._keys = seen.owners << _USE_SHIFT | self._seen["key"]
        self._sense_of = seen.spread(self.runs.starts) + self._seen["sense"]
        sizes = [self.by_sense(self._sense_of, self._seen[kind]) for kind in ("own", "shared")]
        # [kind, sense]: the share that each sense has of all its word's clues.
        self._sizes = np.array([self.runs.shares(size + _FEWEST_CLUES) for size in sizes])
        self._weigh_clues()
        self.nearest = self._nearest()

    def _cosines(self) -> Array:
        topics, senses = self.around.topics, self.senses
        _, columns, width = topics.shape
        both = np.stack([senses["subject"][:, :width], senses["company"][:, :width]], 1, dtype="f4")
        vectors, found = both.reshape(-1, width), np.empty((2 * len(both), columns), np.float32)
        for own, of_use in zip(Runs(2 * self.runs.lengths).slices, topics.mT, strict=True):
            vectors[own].dot(of_use, out=found[own])
        return found.reshape(-1, 2, columns) / np.float32(LENGTH)

    def by_sense(self, senses: Array, values: Array) -> Array:
        return sums_by(senses, values, self.runs.size)

    def _counts(self, entries: Array) -> Array:
        """[kind, entry], for some entries of the profiles' `seen`."""
        return np.array([self._seen[kind][entries] for kind in ("own", "shared")], np.float32)

    def _weigh_clues(self) -> None:
        """Find each sense that has been seen with a clue, and ln of how much likelier that is."""
        clues, arcs = self.settings.clues, self.settings.arcs
        uses, kinds, words = map(np.append, clues, (arcs.use, _ARC + arcs.link, arcs.word))
        keys = uses << _USE_SHIFT | kinds << WORD_BITS | words
        found, entries = matches(self._keys, keys, keys + 1)
        self._kinds, self._favoured = found.spread(kinds), self._sense_of.take(entries)
        sizes = self._sizes.take(self._favoured, axis=1)
        self.own, self.shared = np.log1p(self._counts(entries) / (sizes * _UNSEEN))

    def summed(self, odds: Array, first: int, last: int) -> Array:
        """The sum of `own` or of `shared` over the clues of some kinds."""
        is_wanted = (self._kinds >= int(first)) & (self._kinds < int(last))
        return self.by_sense(self._favoured, odds * is_wanted)

    def slot_fit(self) -> Array:
        """The cosine of each sense's words with those that usually stand where the word does."""
        grammar, arcs, senses = self.grammar, self.settings.arcs, self._arcs_senses
        slots = self._by_arc.spread(grammar.slots(arcs.row, arcs.link ^ 1))
        usage = self.senses["usage"][:, : grammar.slot_vectors.shape[1]]
        dots = row_dots(usage, senses, grammar.slot_vectors, slots)
        return self.by_sense(senses, dots) / (LENGTH * SLOT_LENGTH)

    def _nearest(self) -> list[Array]:
        """For each kind, how like the words that a sense has had arcs with are those here."""
        figures, arcs, senses = self.figures, self.settings.arcs, self._arcs_senses
        firsts = arcs.use << _USE_SHIFT | _ARC + arcs.link << WORD_BITS
        fillers, entries = matches(self._keys, firsts, firsts + (1 << WORD_BITS))
        rows = figures.row.take(self._keys.take(entries) - fillers.spread(firsts))
        here = figures.syntax.take(figures.syntax_vector[arcs.row, arcs.pos], axis=0)
        places = figures.syntax_vector[rows, fillers.spread(arcs.pos)]
        cosines = fillers.products(figures.syntax, places, here.astype(np.float32))
        votes = np.maximum(cosines / VECTOR_LENGTH**2, 0) ** _SHARPNESS
        cells = fillers.spread(self._by_arc.starts) + self._seen["sense"][entries]
        sizes = np.sqrt(self._sizes.take(senses, axis=1)) * _NO_LIKE_FILLER
        return [
            self.by_sense(senses, np.log1p(sums_by(cells, votes * counts, len(senses)) / size))
            for counts, size in zip(np.sqrt(self._counts(entries)), sizes, strict=True)
        ]
