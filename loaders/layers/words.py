"""Give forms to the words that the user's sources bring, and add their spellings."""

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.derive import forms
from lexdb.loaders.derive.collocations import lemma_counts
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.vectors import MOST_NAMED
from lexdb.loaders.layers.layer import Layer
from lexdb.storage.codes import POS_OF_TAG
from lexdb.storage.columns import select
from lexdb.support.arrays import Array
from lexdb.text.base import Language

# These were set by reading the words on either side of each.
_LEAST_USES = 3  # of a new word in one part of speech
_LEAST_SHARE = 0.25  # that this part of speech has of its uses


def merge_forms(layer: Layer) -> None:
    writer = layer.writer
    if layer.has_dictionaries:
        forms.add_forms(writer)
        forms.add_spellings(writer)
    if layer.sources("NOT frozen AND kind = 'corpus'"):
        forms.add_corpus_spellings(writer)
        taken = np.zeros(writer.size, bool)
        taken[select(writer.db, "form_id", "forms")[0]] = True
        uses = _new_uses(CorpusCounts(writer, layer.own), writer.language, taken)
        rows = forms.form_rows(writer, uses)
        # A new word must not take a form from an old one, as a stray "ha" would take "has".
        is_free = ~np.pad(taken, (0, writer.size - len(taken)))[rows["form_id"]]
        tables.insert(writer.db, "forms", **{name: some[is_free] for name, some in rows.items()})
    writer.save_words()


def _new_uses(own: CorpusCounts, language: Language, taken: Array) -> Array:
    """[word, pos]: the uses of each lemma that no dictionary has, as the analyser read them.

    It takes an unknown form for a lemma, so a form is given to its stem if the corpus has that.
    """
    uses = lemma_counts(own)
    uses[taken | (own.capitalised > MOST_NAMED * own.occurrences)] = 0
    for word in np.flatnonzero(uses.any(axis=1)).tolist():
        text, pos = own.words[word], uses[word].argmax()
        stems = (stem for stem, tag in language.uninflect(text) if POS_OF_TAG[tag] == pos)
        stem = next((i for i in map(own.ids.get, stems) if i and own.occurrences[i]), None)
        if stem and not taken[stem]:
            uses[stem, pos] += uses[word, pos]
        if stem or not text.replace("-", "").isalpha():
            uses[word] = 0
    uses *= (uses >= _LEAST_USES) & (uses >= _LEAST_SHARE * uses.sum(axis=1, keepdims=True))
    return uses
