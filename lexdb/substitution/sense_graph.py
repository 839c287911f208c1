"""The directed graph of `blend`: context words -> the target's senses <-> candidates."""

import numpy as np

from lexdb.arrays import Array, unit
from lexdb.substitution.centrality import DAMPING

SENSE_STEPS = 3  # a stored tie is a logarithm in thirds
WEAKEST_TIE = 3e-4
_SHARPNESS = 12  # how strongly a context word prefers the senses that it is close to
_FLOOR = np.float32(0.003)


def encode_ties(ties: Array) -> Array:
    """P(sense, candidate | target) as a small integer; 0 for no tie."""
    steps: Array = np.rint(np.log(np.maximum(ties / WEAKEST_TIE, 1)) * SENSE_STEPS)
    return steps


def decode_ties(steps: Array) -> Array:
    ties: Array = np.exp(steps / np.float32(SENSE_STEPS)) * WEAKEST_TIE * (steps > 0)
    return ties


def log_share(shares: Array) -> Array:
    """The floor keeps a candidate that no sense is tied to in the running."""
    logs: Array = np.log(shares + _FLOOR)
    return logs


class SenseGraph:
    """Each candidate is tied to its two closest senses, by P(sense, candidate | target)."""

    __slots__ = ("_gathered", "_topics", "from_candidates", "prior", "resting", "to_candidates")

    def __init__(self, senses: Array, steps: Array, vectors: Array) -> None:
        ties = np.zeros((int(senses.max()) + 1, len(senses)), np.float32)
        strengths = decode_ties(steps)
        for column in (1, 0):
            ties[senses[:, column], np.arange(len(senses))] = strengths[:, column]
        mass = ties.sum(axis=1)
        ties, mass = ties[mass > 0], mass[mass > 0]
        self.prior = mass / max(mass.sum(), 1e-9)
        self.to_candidates = ties / mass[:, None]
        self.from_candidates = (ties / np.maximum(ties.sum(axis=0), 1e-9)).T
        self.resting = log_share(self.prior @ self.to_candidates)
        self._topics = unit(self.to_candidates @ vectors) * _SHARPNESS
        round_trip = DAMPING**2 * self.to_candidates @ self.from_candidates
        self._gathered = np.linalg.inv(np.eye(len(mass), dtype=np.float32) - round_trip)

    def from_context(self, context: Array) -> Array:
        """The edges from each context word, which sum to 1."""
        edges: Array = np.exp(context @ self._topics.T) * self.prior
        edges /= np.maximum(edges.sum(axis=1, keepdims=True), np.float32(1e-9))
        return edges

    def sense_ranks(self, context: Array, context_bias: Array, candidate_bias: Array) -> Array:
        """The biased PageRank of the senses, up to a constant factor.

        Every cycle goes sense, candidate, sense, so the walk sums to one small matrix inverse.
        """
        arriving = context_bias @ self.from_context(context) + candidate_bias @ self.from_candidates
        ranks: Array = arriving @ self._gathered
        return ranks

    def ranks(self, context: Array, context_bias: Array, candidate_bias: Array) -> list[Array]:
        """The PageRank of context words, senses and candidates, up to one constant factor."""
        senses = DAMPING * self.sense_ranks(context, context_bias, candidate_bias)
        return [context_bias, senses, candidate_bias + DAMPING * senses @ self.to_candidates]

    def centrality(self, context: Array, context_bias: Array, candidate_bias: Array) -> Array:
        """ln of the rank that the senses pass to each candidate, over what it gets at rest."""
        if len(self.prior) < 2:
            return np.zeros(len(self.resting), np.float32)
        ranks = self.sense_ranks(context, context_bias, candidate_bias)
        gain: Array = log_share(ranks @ self.to_candidates / ranks.sum()) - self.resting
        return gain
