"""Join those of a word's wordnet senses that a reader would take for one."""

import numpy as np

from lexdb.loaders.derive.description.subjects import closeness
from lexdb.loaders.derive.description.synsets import Synsets
from lexdb.support.arrays import Array, pairs_within
from lexdb.support.sparse import binary, sample

# All of these were set by reading examples.
_ALIKE = 0.52  # the likeness from which two senses are one
_SAME_FIELD, _RELATIVES = 0.12, 0.2  # what these add to the cosine of two senses


def leaders(synsets: Synsets, vectors: Array) -> Array:
    """For each sense, the place of the sense that heads its group, which may be itself.

    A sense joins the most alike of the likelier senses that head a group. A name is not joined to
    its word's other senses, but to the other names of the same synset.
    """
    words, ids, pos, likelihoods = synsets.senses
    found, is_name = np.arange(len(words)), synsets.roles.capitalised[words]
    names = np.flatnonzero(is_name)
    _, firsts, same = np.unique(ids[names], return_index=True, return_inverse=True)
    found[names] = names[firsts[same]]

    order = np.flatnonzero(~is_name)[np.argsort(-likelihoods[~is_name], kind="stable")]
    entries = words[order].astype(np.int64) * 8 + pos[order]
    later, earlier = pairs_within(entries, entries)
    later, earlier = later[earlier < later], earlier[earlier < later]
    likeness = _likeness(synsets, vectors, order[later], order[earlier])
    pairs = np.flatnonzero(likeness >= _ALIKE)
    pairs = pairs[np.lexsort((-likeness[pairs], later[pairs]))]
    for sense, other in zip(
        order[later[pairs]].tolist(), order[earlier[pairs]].tolist(), strict=True
    ):
        if found[sense] == sense and found[other] == other:
            found[sense] = other
    return found


def _likeness(synsets: Synsets, vectors: Array, first: Array, second: Array) -> Array:
    these, those = synsets.senses.synsets[first], synsets.senses.synsets[second]
    fields, up = synsets.fields, synsets.up
    related = binary(up + up.T.tocsr())
    are_relatives = (sample(related, these, those) > 0) | ((up[these] * up[those]).sum(axis=1) > 0)
    return np.asarray(
        closeness(vectors, first, vectors, second)
        + _SAME_FIELD * (fields[these] == fields[those])
        + _RELATIVES * are_relatives
    )
