"""Add the user's synonyms to the starter's shortlists, and give new words shortlists."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database import sources
from lexdb.loaders.derive import amending, shortlists, vectors
from lexdb.loaders.layers.layer import DICTIONARIES, Layer
from lexdb.storage.codes import ANY_POS, POS, SCALE
from lexdb.storage.columns import among, read_candidates, select
from lexdb.storage.reader import Reader
from lexdb.substitution.blend.signals.domain import TYPICAL_FROM
from lexdb.substitution.blend.signals.thesaurus import TERM_SCALE
from lexdb.substitution.blend.synonym_sources import possible_links
from lexdb.substitution.blend.weights import SETTING, weights_of
from lexdb.support.arrays import Array, unit

REDRAWN = "redrawn"  # the setting that lists the words of the starter's sources that were removed
# These were set by eye.
_DISCOVERED = 0.15  # what a sure discovery counts for, against a term that the user listed
_ONLY_ALIKE = -3  # the evidence for a neighbour, which is more often a sibling than a synonym
_LEAST_DISCOVERED = 500  # its score, in thousandths


class Listed(NamedTuple):
    """Pairs of ids, each with its part of speech and how many listings it is worth."""

    words: Array
    pos: Array
    synonyms: Array
    listings: Array


def merge_shortlists(layer: Layer) -> None:
    redrawn, db = _redraw(layer), layer.writer.db
    weights = weights_of(Reader(db))["thesaurus.terms"]
    terms = _by_pos(layer, _terms(layer))
    terms = [Listed(*(column[~np.isin(some.words, redrawn)] for column in some)) for some in terms]
    added: defaultdict[tuple[int, int], defaultdict[int, float]]
    added = defaultdict(lambda: defaultdict(float))
    for some in (*terms, *_by_pos(layer, _discovered(layer)), *_neighbours(layer)):
        for word, pos, synonym, listings in zip(*(column.tolist() for column in some), strict=True):
            added[word, pos][synonym] += listings
    for (word, pos), own in added.items():
        listed = np.array(list(own.values()))
        evidence = np.where(listed, weights[pos] * np.log1p(listed / TERM_SCALE), _ONLY_ALIKE)
        amending.add_candidates(db, word, pos, np.array(list(own)), evidence)
    amending.drop_wrong_pairs(db)


def _redraw(layer: Layer) -> Array:
    """Draw up again, from the sources of both layers, each shortlist that a sum would not mend.

    Those are the lists of the words in the user's wordnets, thesauri and dictionaries, and in any
    source of the starter's that was reweighted. Weights that the user fitted change every list.
    """
    writer = layer.writer
    stale = [np.fromstring(writer.get(REDRAWN) or "", int, sep=",")]
    if some := layer.sources(f"{DICTIONARIES} OR frozen AND weight != 1"):
        stale.append(sources.synonym_words(writer, some))
    if layer.has_senses:  # a word's affinities need a row for each of its senses
        stale.append(sources.words_with_added_senses(writer, layer.own))
    words = np.arange(writer.size) if writer.get(SETTING) else np.concatenate(stale)
    if not len(words):
        return words
    job = layer.whole
    weights = weights_of(Reader(writer.db))
    words = shortlists.store_shortlists(job.synonyms, job.poolers(), weights, words)
    owners, pos, others, _ = read_candidates(writer.db, words)
    # The rows that were added to the figures are not in the order of their words' ids.
    at = np.flatnonzero((np.diff(others) < 0) & (np.diff(owners * len(POS) + pos) == 0))
    for word, part in set(zip(owners[at].tolist(), pos[at].tolist(), strict=True)):
        amending.put_in_order(writer.db, word, part)
    return words


def _terms(layer: Layer) -> Listed:
    own = sources.rows_of("synonym_links", layer.sources("NOT frozen AND kind = 'terms'"))
    words, pos, synonyms, amounts = select(
        layer.writer.db,
        "word_id,pos,synonym_id,CAST(l.weight * s.weight AS INTEGER)",
        f"synonym_links AS l JOIN sources AS s ON id = source_id WHERE {own}",
    )
    return Listed(words, pos, synonyms, amounts / SCALE)


def _discovered(layer: Layer) -> Listed:
    """Only for words that are typical of the user's corpora, so that others rank as before.

    A pair of the kind `sense` came from the shortlists, and adds nothing to them.
    """
    pairs = layer.writer.db.execute(
        "SELECT lower(word), lower(synonym), max(score) FROM discovered "
        "WHERE kind NOT IN ('term', 'sense') AND score >= ? GROUP BY 1, 2",
        [_LEAST_DISCOVERED],
    ).fetchall()
    words, synonyms = (layer.writer.known([row[i] for row in pairs]) for i in (0, 1))
    listings = np.array([row[2] for row in pairs]) * _DISCOVERED / SCALE
    found = Listed(words, np.full(len(pairs), ANY_POS), synonyms, listings)
    rows = layer.figures.row[[words, synonyms]]
    known = rows.all(axis=0) & (layer.figures.domain[rows[0]] > TYPICAL_FROM)
    return Listed(*(column[known] for column in found))


def _by_pos(layer: Layer, listed: Listed) -> list[Listed]:
    """The pairs in their standard spellings, in each part of speech that they may have."""
    ids = np.array([listed.words, listed.synonyms])
    spelled = f"spellings WHERE {among('variant_id', ids.ravel())}"
    standard = np.arange(len(layer.figures.row))
    variants, standards = select(layer.writer.db, "variant_id,word_id", spelled)
    standard[variants] = standards
    words, synonyms = standard[ids]
    rows, found = layer.figures.row[[words, synonyms]], []
    for pos in range(len(POS)):
        keep = possible_links(layer.figures.parts, rows[0], listed.pos, rows[1], pos, is_terms=True)
        found.append(
            Listed(words[keep], np.full(keep.sum(), pos), synonyms[keep], listed.listings[keep])
        )
    return found


def _neighbours(layer: Layer) -> Iterator[Listed]:
    """The words that are used most like each of the user's words that has no shortlist."""
    figures = layer.figures
    usable = (figures.named <= vectors.MOST_NAMED) & (figures.register == 0)
    typical = np.flatnonzero(usable & (figures.domain > TYPICAL_FROM))
    listed = f"candidates WHERE {among('word_id', figures.word[typical])}"
    typical = np.setdiff1d(typical, figures.row[select(layer.writer.db, "word_id", listed)[0]])
    for pos in range(len(POS)) if len(typical) else ():
        placed = (figures.syntax_vector[:, pos] > 0) & figures.parts[:, pos] & usable
        rows = np.flatnonzero(placed & (figures.domain >= 0))
        own = unit(figures.syntax[figures.syntax_vector[rows, pos]].astype(np.float32))
        for words, others, _ in vectors.nearest(rows, own, np.isin(rows, typical)):
            words, others = (
                figures.word[words[words != others]],
                figures.word[others[words != others]],
            )
            yield Listed(words, np.full(len(words), pos), others, np.zeros(len(words)))
