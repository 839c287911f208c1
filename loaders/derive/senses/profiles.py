"""Work out the `Profile` of every lemma that has several senses."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lexdb.loaders.derive.senses.collocates import Collocates
from lexdb.loaders.derive.senses.evidence import Evidence
from lexdb.storage import profiles
from lexdb.storage.grammar import SLOT_DIMENSIONS, Grammar
from lexdb.storage.profiles import LENGTH, SEEN, SENSE, TIE, WORD_BITS, Profile
from lexdb.storage.sense_codes import Clue, Mark
from lexdb.support.arrays import Array, row_dots, unit
from lexdb.support.sparse import Matrix, matrix, normalised, row_numbers, strongest, with_values

# These were tuned on SemCor.
_BY_NEIGHBOUR = 0.3  # what a broader, narrower or similar synset's clues count for
_SHARED_CLUES = 40  # the most that a sense takes from others
_SHARED_COMPANY = 0.5
_SUBJECT_AS_COMPANY = 2.0  # a sense that was seldom seen keeps the company of its subject
_TIES = 64
_COLLOCATE_TIE = 0.02
_RAREST_FRAME = 0.004


class Profiler:
    """`wanted` has the senses that get a profile, with those of each lemma together."""

    def __init__(self, evidence: Evidence, grammar: Grammar, wanted: Array, ranks: Array) -> None:
        self._evidence, self._grammar, self._figures = evidence, grammar, evidence.figures
        self._wanted, self._ranks = wanted, ranks
        self._starts = np.flatnonzero(ranks == 0)
        self._lemma = np.cumsum(ranks == 0) - 1
        synsets, around = evidence.senses.synset, evidence.around
        shape = (len(synsets), around.members.shape[0])
        self._synsets = matrix(np.arange(len(synsets)), synsets, synsets > 0, shape)

    def _shared(self, counts: Matrix) -> Matrix:
        """What the other members of each sense's synset have, and those of the synsets near it."""
        around, ours = self._evidence.around, self._synsets[self._wanted]
        by_synset = self._synsets.T.tocsr() @ counts
        few = strongest(with_values(by_synset, np.sqrt(by_synset.data)), _SHARED_CLUES // 2)
        fellows = ours @ by_synset - ours.sum(axis=1)[:, None] * counts[self._wanted]
        return strongest(
            (fellows + _BY_NEIGHBOUR * (ours @ around.near) @ few).tocsr(), _SHARED_CLUES
        )

    @cached_property
    def senses(self) -> Array:
        """The `SENSE` record of each."""
        evidence, wanted, figures = self._evidence, self._wanted, self._figures
        own, rows, pos = evidence.senses, evidence.rows[wanted], evidence.senses.pos[wanted]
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
        subject = unit(evidence.topics(evidence.subject)[wanted])
        seen_near = evidence.company[wanted] + _SHARED_COMPANY * self._shared(evidence.company)
        company = self._centred(evidence.topics(seen_near), seen_near.sum(axis=1))
        company = unit(company + _SUBJECT_AS_COMPANY * subject)
        usage = evidence.usage(evidence.kin, SLOT_DIMENSIONS)[wanted]
        for name, vectors in (("subject", subject), ("company", company), ("usage", usage)):
            found[name][:, : vectors.shape[1]] = np.rint(vectors * LENGTH)
        each, own_usage = np.arange(len(wanted)), figures.syntax[:, :SLOT_DIMENSIONS]
        topics, uses = (unit(vectors.astype(np.float32)) for vectors in (figures.lsa, own_usage))
        found["usual_topic"] = row_dots(subject, each, topics, figures.vector[rows])
        found["usual_usage"] = row_dots(usage, each, uses, figures.syntax_vector[rows, pos])
        found["frames"] = self._frames(evidence.kin[wanted], pos)
        return found

    def _centred(self, sums: Array, weights: Array) -> Array:
        """Take out what the company of every word has in common."""
        return np.asarray(sums - np.outer(weights, sums.sum(axis=0) / max(weights.sum(), 1)), "f4")

    def _frames(self, kin: Matrix, pos: Array) -> Array:
        grammar, rows = self._grammar, row_numbers(kin)
        uses = grammar.use[kin.indices, pos[rows]]
        seen = grammar.uses_seen[uses]
        shape = (kin.shape[0], len(grammar.uses_seen))
        weights = matrix(rows, uses, kin.data * seen / (seen + 50), shape)
        shares = weights @ grammar.frame_shares.astype(np.float32) + 0.1 * grammar.usual_shares[pos]
        shares /= weights.sum(axis=1)[:, None] + 0.1
        return np.asarray(np.rint(np.log(shares + _RAREST_FRAME) * profiles.FRAME_STEPS))

    def seen(self) -> tuple[Array, Array]:
        """The records of all the lemmas, and the lemma of each."""
        clues = self._evidence.clues
        clues = clues.where(clues.clue >= Clue.LEFT)
        standard = self._figures.word[self._evidence.around.sources.row[clues.word]]
        words = np.where(clues.clue >= Clue.ARC, standard, clues.word)
        keys, columns = np.unique(clues.clue << WORD_BITS | words, return_inverse=True)
        counts = matrix(clues.owner, columns, clues.amount, (self._evidence.shape[0], len(keys)))
        both = (counts[self._wanted] + 1j * self._shared(counts)).tocoo()
        order = np.argsort(self._lemma[both.row] * len(keys) + both.col, kind="stable")
        found, senses = np.zeros(both.nnz, SEEN), both.row[order]
        found["key"], found["sense"] = keys[both.col[order]], self._ranks[senses]
        amounts = both.data[order]
        most = np.finfo(np.float16).max
        found["own"], found["shared"] = amounts.real.clip(max=most), amounts.imag.clip(max=most)
        return found, self._lemma[senses]

    def ties(self, collocates: Collocates) -> tuple[Array, Array]:
        """The same for the edges of the graph."""
        evidence, wanted = self._evidence, self._wanted
        shape = (len(wanted), evidence.shape[1])
        in_corpora = matrix(collocates.places, collocates.rows, _COLLOCATE_TIE, shape)
        ties = normalised(evidence.subject[wanted]) + normalised(evidence.company[wanted])
        ties = strongest(ties + in_corpora, _TIES)
        senses, words = row_numbers(ties), self._figures.word[ties.indices]
        order = np.argsort(self._lemma[senses] << WORD_BITS | words, kind="stable")
        found, senses = np.zeros(ties.nnz, TIE), senses[order]
        found["word"], found["sense"] = words[order], self._ranks[senses]
        found["weight"] = ties.data[order]
        return found, self._lemma[senses]

    def profiles(self, collocates: Collocates) -> Iterator[tuple[int, Profile]]:
        """The place of the first sense of each lemma that has several, and its profile."""
        parts = [
            (records, lemmas.searchsorted(np.arange(len(self._starts) + 1)).tolist())
            for records, lemmas in ((self.senses, self._lemma), self.seen(), self.ties(collocates))
        ]
        for i in np.flatnonzero(np.diff(parts[0][1]) > 1).tolist():
            own = (records[bounds[i] : bounds[i + 1]] for records, bounds in parts)
            yield int(self._starts[i]), Profile(*own)
