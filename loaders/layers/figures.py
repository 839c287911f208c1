"""Add the user's words and counts to the starter's `WordFigures`."""

import numpy as np

from lexdb.loaders.database import sources
from lexdb.loaders.derive import figures as whole
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.layers.layer import ADDED_FORMS, Layer, worth_adding
from lexdb.storage.codes import BASE_TAG, NEARBY, POS_OF_TAG
from lexdb.storage.columns import among, select
from lexdb.storage.figures import WordFigures
from lexdb.support.arrays import Array

# These were set by eye. The first is the share of all tokens that is added to both of a word's
# counts, so that it has to be seen a few times to be typical of a corpus.
_DOMAIN_PRIOR = 3e-7
_LEAST_OCCURRENCES = 5  # that a word needs for a row, if nothing else gives it one
_BY_ROW = WordFigures._fields[WordFigures._fields.index("word") :]
_VECTORS = ("lsa", "syntax")


def merged_figures(layer: Layer, starter: WordFigures) -> WordFigures:
    writer, db = layer.writer, layer.writer.db
    added = select(db, "f.word_id,f.tag,f.choice,f.form_id", ADDED_FORMS)
    figures = _with_rows(starter, writer.size, np.concatenate([added[0], *_mentioned(layer)]))
    new = np.arange(len(starter.word), len(figures.word))
    ids, tags, choices, forms = added
    figures.parts[figures.row[ids], np.array(POS_OF_TAG)[tags]] = True
    figures.first[figures.row[ids[choices == 0]], tags[choices == 0]] = forms[choices == 0]
    reread = np.union1d(new, figures.row[ids])
    single = reread[figures.length[reread] == 1]
    figures.last[single] = figures.first[single]
    figures.frequency[single] = _frequencies(layer, figures, single, figures.occurrences)
    if layer.corpora.weights or layer.sources("frozen AND kind = 'corpus' AND weight != 1"):
        figures = _with_counts(layer, figures)
    whole.add_phrases(writer, CorpusCounts(writer), figures, new)
    if layer.has_dictionaries:
        figures.senses[:] = whole.sense_counts(db, figures.row, len(figures.word))
    marked = np.arange(len(figures.word)) if layer.has_dictionaries else new
    figures.register[marked] = whole.registers(writer, figures.word[marked])
    return figures


def _mentioned(layer: Layer) -> list[Array]:
    """The words that need a row because a source of the user's lists them, or often uses them."""
    db, own = layer.writer.db, sources.rows_of("synonym_links", layer.own)
    found = select(db, "word_id,synonym_id", f"synonym_links WHERE {own}")
    if layer.has_dictionaries:
        found += select(db, "word_id", f"meanings WHERE {own}")
    if layer.corpora.weights:
        found += select(
            db,
            "word_id",
            f"(SELECT word_id FROM word_counts WHERE {own} AND documents > 0 GROUP BY word_id "
            f"HAVING sum(occurrences) >= {_LEAST_OCCURRENCES}) "
            "WHERE word_id NOT IN (SELECT form_id FROM forms)",
        )
    listed = among("variant_id", np.concatenate(found))
    return found + select(db, "word_id", f"spellings WHERE {listed}")


def _with_rows(starter: WordFigures, size: int, words: Array) -> WordFigures:
    """A copy with room for every word, and with an empty row for each of some that had none."""
    row, occurrences = (np.pad(a, (0, size - len(a))) for a in (starter.row, starter.occurrences))
    new = np.unique(words[(row[words] == 0) & (words > 0)])
    rows = row[new] = np.arange(len(new)) + len(starter.word)
    longer = {
        name: np.concatenate((array, np.zeros((len(new), *array.shape[1:]), array.dtype)))
        for name, array in starter._asdict().items()
        if name in _BY_ROW and name not in _VECTORS
    }
    figures = starter._replace(row=row, occurrences=occurrences, **longer)
    figures.word[rows], figures.length[rows] = new, 1
    figures.first[rows[:, None], BASE_TAG] = new[:, None]
    return figures


def _frequencies(layer: Layer, figures: WordFigures, rows: Array, counts: Array) -> Array:
    """[row, pos] for some rows, given the occurrences of each form."""
    listed = f"forms WHERE {among('word_id', figures.word[rows])}"
    readings = select(layer.writer.db, "word_id,tag,form_id,share", listed)
    return whole.frequencies(figures.row, figures.word, figures.parts, readings, counts)[rows]


def _with_counts(layer: Layer, figures: WordFigures) -> WordFigures:
    """Add the user's corpora, and any weight that was given to one of the starter's."""
    own, every = layer.corpora, CorpusCounts(layer.writer)
    reweighted = {s: w - 1 for s, w in every.weights.items() if s not in own.weights and w != 1}
    before = figures.frequency.sum(axis=1) * own.size_of(own.weights) / float(figures.tokens)
    seen = _by_lemma(layer, figures, own.occurrences)
    counts = worth_adding(own.occurrences, figures.occurrences)
    figures.frequency[:] += _by_lemma(layer, figures, counts)
    capitalised = figures.named * (figures.occurrences[figures.word] + 1)
    figures.occurrences[:] += counts
    if reweighted:
        figures.occurrences[:] += (more := every.weighted_occurrences(reweighted))
        figures.frequency[:] += _by_lemma(layer, figures, more)
        figures.frequency.clip(0, out=figures.frequency)
    is_added = counts[figures.word] > 0
    capitalised += own.capitalised[figures.word] * is_added
    figures.named[is_added] = (capitalised / (figures.occurrences[figures.word] + 1))[is_added]
    nearby = figures.nearby_scale * figures.nearby_scale.sum()
    nearby += worth_adding(own.pair_sums(NEARBY)[figures.word], nearby)
    figures.nearby_scale[:] = whole.nearby_scales(nearby, nearby.sum())
    left_out = own.size_of(own.weights) - counts.sum(dtype=float)
    tokens = np.array(max(every.size_of(every.weights) - left_out, 1), np.float32)
    prior = tokens * _DOMAIN_PRIOR
    figures.domain[:] = np.log((seen.sum(axis=1) + prior) / (before + prior))
    return figures._replace(tokens=tokens)


def _by_lemma(layer: Layer, figures: WordFigures, counts: Array) -> Array:
    """[row, pos] for every row. Each spelling of a word has the sum of all its spellings."""
    db = layer.writer.db
    counted = f"forms WHERE {among('form_id', np.flatnonzero(counts))}"
    readings = select(db, "word_id,tag,form_id,share", counted)
    found = whole.frequencies(figures.row, figures.word, figures.parts, readings, counts)
    whole.share_among_spellings(found, *whole.spelling_rows(db, figures.row))
    return found
