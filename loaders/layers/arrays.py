"""Merge the arrays that queries index, and store only how they differ from the starter's."""

from lexdb.loaders.derive.figures import store_changes
from lexdb.loaders.layers.figures import merged_figures
from lexdb.loaders.layers.folding import fold_in
from lexdb.loaders.layers.grammar import merged_grammar
from lexdb.loaders.layers.layer import Layer
from lexdb.storage.figures import WordFigures, read_stored
from lexdb.storage.grammar import Grammar


def merge_arrays(layer: Layer) -> None:
    db = layer.writer.db
    figures, grammar = read_stored(db, WordFigures), read_stored(db, Grammar)
    layer.figures = merged_figures(layer, figures)
    if layer.corpora.weights:
        layer.figures = fold_in(layer.corpora, layer.figures)
    layer.grammar = merged_grammar(layer, grammar)
    store_changes(layer.writer, figures, layer.figures)
    store_changes(layer.writer, grammar, layer.grammar)
