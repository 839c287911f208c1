"""Work out the `Profile` of every lemma that has several senses."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, starmap

import numpy as np

from lexdb.loaders.derive.senses.collocates import Collocates
from lexdb.loaders.derive.senses.evidence import Evidence
from lexdb.storage import profiles
from lexdb.storage.grammar import SLOT_DIMENSIONS, Grammar
from lexdb.storage.profiles import LENGTH, SEEN, SENSE, TIE, WORD_BITS, Profile
from lexdb.storage.sense_codes import Clue, Mark
from lexdb.support.arrays import Array, row_dots, unit
from lexdb.support.sorting import numbered, stable_order
from lexdb.support.sparse import Matrix, matrix, normalised, row_numbers, strongest, with_values

# These were tuned on SemCor.
_BY_NEIGHBOUR = 0.3  # what a broader, narrower or similar synset's clues count for
_SHARED_CLUES = 40  # the most that a sense takes from others
_SHARED_COMPANY = 0.5
_SUBJECT_AS_COMPANY = 2.0  # a sense that was seldom seen keeps the company of its subject
_TIES = 64
_COLLOCATE_TIE = 0.02
_RAREST_FRAME = 0.004

_SENSES_AT_ONCE = 8000  # set by timing


class Profiler:
    """`order` has the senses, with those of each lemma together. Only rivals get a profile."""

    def __init__(self, evidence: Evidence, grammar: Grammar, order: Array, ranks: Array) -> None:
        self._evidence, self._grammar, self._figures = evidence, grammar, evidence.figures
        self._order, self._places = order, np.flatnonzero(evidence.has_rivals(order))
        self._wanted, self._ranks = order[self._places], ranks[self._places]
        self._starts = np.flatnonzero(self._ranks == 0)
        self._lemma = np.cumsum(self._ranks == 0) - 1
        synsets, around = evidence.senses.synset, evidence.around
        shape = (len(synsets), around.members.shape[0])
        self._synsets = matrix(np.arange(len(synsets)), synsets, synsets > 0, shape)

    def _blocks(self) -> Iterator[slice]:
        """Places in `wanted`, some whole lemmas at a time, which keeps the arrays small."""
        firsts = np.unique(self._starts // _SENSES_AT_ONCE, return_index=True)[1]
        return starmap(slice, pairwise([*self._starts[firsts].tolist(), len(self._wanted)]))

    def _shared(self, counts: Matrix, senses: Array) -> Matrix:
        """What the other members of each sense's synset have, and those of the synsets near it."""
        by_synset = self._synsets.T.tocsr() @ counts
        few = strongest(with_values(by_synset, np.sqrt(by_synset.data)), _SHARED_CLUES // 2)
        ours = self._synsets[senses]
        fellows = ours @ by_synset - ours.sum(axis=1)[:, None] * counts[senses]
        near = _BY_NEIGHBOUR * (ours @ self._evidence.around.near)
        return strongest((fellows + near @ few).tocsr(), _SHARED_CLUES)

    @cached_property
    def senses(self) -> Array:
        """The `SENSE` record of each sense that has rivals."""
        evidence, wanted = self._evidence, self._wanted
        own, rows = evidence.senses, evidence.rows[wanted]
        seen_near, usual = self._company()
        found = np.zeros(len(wanted), SENSE)
        found["synset"], found["marks"] = own.synset[wanted], own.marks[wanted]
        found["marks"] |= evidence.is_digital[wanted] * np.int32(Mark.DIGITAL)
        found["is_named"] = ~evidence.around.sources.lower_case[rows]
        found["tagged"] = np.maximum(own.tagged, evidence.total(Clue.TAGGED))[wanted]
        for name, clue in (
            ("cited", Clue.CITED),
            ("listed", Clue.LISTED),
            ("given", Clue.SUBSTITUTE),
        ):
            found[name] = evidence.total(clue)[wanted]
        near, synsets = evidence.around.near, own.synset[wanted]
        found["links"] = np.diff((near + evidence.around.related).indptr)[synsets]
        found["place"] = self._ranks + 1
        for block in self._blocks():
            self._fill_vectors(found[block], wanted[block], seen_near[block], usual)
        return found

    def _company(self) -> tuple[Matrix, Array]:
        """The words that each has been seen near, and the mean topic of those of all senses."""
        company = self._evidence.company
        seen_near = company[self._order] + _SHARED_COMPANY * self._shared(company, self._order)
        total = self._evidence.topics(seen_near[np.diff(seen_near.indptr) > 0]).sum(axis=0)
        return seen_near[self._places], total / max(seen_near.sum(axis=1).sum(), 1)

    def _fill_vectors(self, found: Array, wanted: Array, seen_near: Matrix, usual: Array) -> None:
        """`usual` is what the company of every word has in common, and is taken out."""
        evidence, figures = self._evidence, self._figures
        rows, pos = evidence.rows[wanted], evidence.senses.pos[wanted]
        subject = unit(evidence.topics(evidence.subject[wanted]))
        company = evidence.topics(seen_near) - np.outer(seen_near.sum(axis=1), usual)
        company = unit(np.asarray(company, np.float32) + _SUBJECT_AS_COMPANY * subject)
        usage = evidence.usage(wanted, SLOT_DIMENSIONS)
        for name, vectors in (("subject", subject), ("company", company), ("usage", usage)):
            found[name][:, : vectors.shape[1]] = np.rint(vectors * LENGTH)
        each, topics = np.arange(len(wanted)), evidence.around.topic_vectors
        uses = evidence.around.syntax_vectors(SLOT_DIMENSIONS)
        found["usual_topic"] = row_dots(subject, each, topics, figures.vector[rows])
        found["usual_usage"] = row_dots(usage, each, uses, figures.syntax_vector[rows, pos])
        found["frames"] = self._frames(evidence.kin[wanted], pos)

    def _frames(self, kin: Matrix, pos: Array) -> Array:
        grammar, rows = self._grammar, row_numbers(kin)
        uses = grammar.use[kin.indices, pos[rows]]
        seen = grammar.uses_seen[uses]
        used, columns = numbered(uses)
        weights = matrix(rows, columns, kin.data * seen / (seen + 50), (kin.shape[0], len(used)))
        shares = weights @ grammar.frame_shares[used].astype(np.float32)
        shares += 0.1 * grammar.usual_shares[pos]
        shares /= weights.sum(axis=1)[:, None] + 0.1
        return np.asarray(np.rint(np.log(shares + _RAREST_FRAME) * profiles.FRAME_STEPS))

    def _clue_counts(self) -> tuple[Array, Matrix]:
        """The keys of the clues that a sentence can have, and how often each sense had each."""
        clues = self._evidence.clues
        clues = clues.where(clues.clue >= int(Clue.LEFT))
        standard = self._figures.word[self._evidence.around.sources.row[clues.word]]
        words = np.where(clues.clue >= int(Clue.ARC), standard, clues.word)
        keys, columns = numbered(clues.clue.astype(np.int64) << WORD_BITS | words)
        return keys, matrix(
            clues.owner, columns, clues.amount, (self._evidence.shape[0], len(keys))
        )

    def _seen(self, places: Array, keys: Array, own: Matrix, shared: Matrix) -> tuple[Array, Array]:
        """The records of the senses at some places in `wanted`, and the lemma of each."""
        both = (own + 1j * shared).tocoo()
        order = stable_order(self._lemma[places][both.row] * len(keys) + both.col)
        found, senses = np.zeros(both.nnz, SEEN), places[both.row[order]]
        found["key"], found["sense"] = keys[both.col[order]], self._ranks[senses]
        amounts = both.data[order]
        most = np.finfo(np.float16).max
        found["own"], found["shared"] = amounts.real.clip(max=most), amounts.imag.clip(max=most)
        return found, self._lemma[senses]

    def _ties(self, places: Array, in_corpora: Matrix) -> tuple[Array, Array]:
        """The same for the edges of the graph."""
        evidence, wanted = self._evidence, self._wanted[places]
        ties = normalised(evidence.subject[wanted]) + normalised(evidence.company[wanted])
        ties = strongest(ties + in_corpora, _TIES)
        senses, words = places[row_numbers(ties)], self._figures.word[ties.indices]
        order = stable_order(self._lemma[senses] * len(self._figures.row) + words)
        found, senses = np.zeros(ties.nnz, TIE), senses[order]
        found["word"], found["sense"] = words[order], self._ranks[senses]
        found["weight"] = ties.data[order]
        return found, self._lemma[senses]

    def profiles(self, collocates: Collocates) -> Iterator[tuple[int, Profile]]:
        """The place of the first sense of each lemma that has several, and its profile."""
        keys, counts = self._clue_counts()
        shared = self._shared(counts, self._wanted)
        shape = (len(self._order), self._evidence.shape[1])
        in_corpora = matrix(collocates.places, collocates.rows, _COLLOCATE_TIE, shape)
        has_several = (np.bincount(self._lemma) > 1)[self._lemma]
        for block in self._blocks():
            places = block.start + np.flatnonzero(has_several[block])
            firsts = places[self._ranks[places] == 0]
            parts = (
                (self.senses[places], self._lemma[places]),
                self._seen(places, keys, counts[self._wanted[places]], shared[places]),
                self._ties(places, in_corpora[self._places[places]]),
            )
            split = (_split(records, own, self._lemma[firsts]) for records, own in parts)
            yield from zip(self._places[firsts].tolist(), map(Profile, *split), strict=True)


def _split(records: Array, owners: Array, lemmas: Array) -> list[Array]:
    """The records of each lemma, which are in the order of their `owners`."""
    bounds = [*owners.searchsorted(lemmas).tolist(), len(records)]
    return [records[start:end] for start, end in pairwise(bounds)]
