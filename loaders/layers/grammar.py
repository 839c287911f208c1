"""Add the frames and the slots of the user's corpora to the starter's `Grammar`."""

import numpy as np

from lexdb.loaders.derive import grammar as whole
from lexdb.loaders.derive.labels import label_bits
from lexdb.loaders.layers.layer import Layer, worth_adding
from lexdb.storage.grammar import Grammar
from lexdb.storage.grammar_codes import COMPLEMENTS


def merged_grammar(layer: Layer, starter: Grammar) -> Grammar:
    more = ((0, len(layer.figures.word) - len(starter.use)), (0, 0))
    grammar = starter._replace(use=np.pad(starter.use, more), labels=np.pad(starter.labels, more))
    if layer.corpora.weights:
        grammar = _with_slots(layer, _with_frames(layer, grammar))
    if layer.corpora.weights or layer.has_dictionaries:
        rows = layer.figures.row[layer.corpora.standard]
        grammar = grammar._replace(labels=label_bits(layer.writer.db, rows, grammar))
    return grammar


def _with_frames(layer: Layer, grammar: Grammar) -> Grammar:
    counts = whole.frame_counts(layer.corpora, layer.figures)
    seen, use = counts[:, :COMPLEMENTS].sum(axis=1), grammar.use.ravel()
    seen[: grammar.use.shape[1]] = 0  # the row of every word that has none
    new = np.flatnonzero((seen >= whole.LEAST_USES) & (use == 0))
    use[new] = np.arange(len(new)) + len(grammar.uses_seen)
    uses_seen = np.pad(grammar.uses_seen, (0, len(new)))
    shares = np.pad(grammar.frame_shares, ((0, len(new)), (0, 0)))
    at = np.flatnonzero((worth_adding(seen, uses_seen[use]) > 0) & (use > 0))
    both = shares[use[at]] * uses_seen[use[at], None] + counts[at].toarray()
    uses_seen[use[at]] += seen[at]
    shares[use[at]] = both / uses_seen[use[at], None]
    return grammar._replace(uses_seen=uses_seen, frame_shares=shares)


def _with_slots(layer: Layer, grammar: Grammar) -> Grammar:
    """A slot that the starter has keeps its vector, which rests on far more arcs."""
    own = whole.slots(layer.figures, layer.arcs)
    is_new = ~np.isin(own[0], grammar.slot_keys)
    places = grammar.slot_keys.searchsorted(own[0][is_new])
    old = grammar.slot_keys, grammar.slots_seen, grammar.slot_vectors
    keys, seen, vectors = (
        np.insert(theirs, places, ours[is_new], axis=0)
        for theirs, ours in zip(old, own, strict=True)
    )
    return grammar._replace(slot_keys=keys, slots_seen=seen, slot_vectors=vectors)
