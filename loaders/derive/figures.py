"""`arrays`: work out the figures that `WordFigures` describes."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.storage import blobs
from lexdb.storage.codes import (
    BASE_TAG,
    NEARBY,
    NOUN,
    POS_OF_TAG,
    SCALE,
    SYNTAX_OF_POS,
    TAGS_OF_POS,
    VERB,
    Pair,
    Register,
    Space,
    Tag,
)
from lexdb.storage.columns import read_vectors, select
from lexdb.storage.figures import CHANGES, PLACES, WordFigures
from lexdb.support.arrays import Array
from lexdb.support.sparse import sample
from lexdb.text.registers import Registers

_POS_OF_TAG = np.array(POS_OF_TAG)
_PHRASE_WORDS = 4  # a longer phrase is counted by its first four words


def compute_figures(writer: Writer, corpora: CorpusCounts, linked: list[Array]) -> WordFigures:
    """Compute every figure. `linked` are ids that need a row even if no dictionary has them."""
    db, occurrences = writer.db, corpora.occurrences
    ids, tags, choices, forms, shares = select(db, "word_id,tag,choice,form_id,share", "forms")
    with_vectors, lsa = read_vectors(db, Space.LSA)
    uses = [read_vectors(db, space) for space in SYNTAX_OF_POS]
    listed = np.zeros(corpora.size, bool)
    listed[0] = True
    variants, standards = select(db, "variant_id,word_id", "spellings")
    for column in (ids, with_vectors, *(words for words, _ in uses), *linked):
        listed[column] = True
    listed[standards[listed[variants]]] = True
    word = np.flatnonzero(listed)
    row = np.zeros(corpora.size, np.int32)
    row[word] = np.arange(len(word))

    first = np.zeros((len(word), len(Tag)), np.int32)
    first[:, BASE_TAG] = word[:, None]
    first[row[ids[choices == 0]], tags[choices == 0]] = forms[choices == 0]
    parts = np.zeros((len(word), 4), bool)
    parts[row[ids], _POS_OF_TAG[tags]] = True

    vector = np.zeros(len(word), np.int32)
    vector[row[with_vectors]] = np.arange(1, len(with_vectors) + 1)
    lsa = np.pad(lsa, ((1, 0), (0, 0)))
    syntax_vector, syntax = _syntax(uses, row, parts)
    if len(syntax) == 1:  # a starter may keep just the one space
        syntax_vector, syntax = np.repeat(vector[:, None], 4, axis=1), lsa
    nearby = corpora.pair_sums(NEARBY)
    figures = WordFigures(
        tokens=np.array(max(corpora.size_of(corpora.weights), 1), np.float32),
        row=row,
        word=word.astype(np.int32),
        occurrences=occurrences,
        parts=parts,
        frequency=frequencies(row, word, parts, (ids, tags, forms, shares), occurrences),
        domain=np.zeros(len(word), np.float32),
        senses=sense_counts(db, row, len(word)),
        spread=_spread(corpora, word),
        register=registers(writer, word),
        named=(corpora.capitalised / (occurrences + 1))[word],
        length=np.ones(len(word), np.int8),
        first=first,
        last=first.copy(),
        nearby_scale=nearby_scales(nearby[word], nearby.sum()),
        vector=vector,
        lsa=lsa,
        syntax_vector=syntax_vector,
        syntax=syntax,
    )
    add_phrases(writer, corpora, figures, np.arange(len(word)))
    _merge_spellings(writer, figures)
    return figures


def frequencies(
    row: Array, word: Array, parts: Array, readings: Sequence[Array], counts: Array
) -> Array:
    """[row, pos], from the counts of forms. A word that no dictionary has counts as any of them.

    `readings` has the columns word_id, tag, form_id and share of `forms`.
    """
    ids, tags, forms, shares = readings
    cells = row[ids] * 4 + _POS_OF_TAG[tags]
    found = np.bincount(cells, counts[forms] * shares / SCALE, len(word) * 4).reshape(-1, 4)
    return np.where(parts.any(axis=1, keepdims=True), found, counts[word, None]).astype(np.float32)


def sense_counts(db: sqlite3.Connection, row: Array, rows: int) -> Array:
    members, pos = select(db, "word_id,pos", "senses JOIN synsets ON id = synset_id")
    senses = np.bincount(row[members] * 4 + pos, minlength=rows * 4).reshape(-1, 4)
    return senses.clip(max=np.iinfo(np.int8).max).astype(np.int8)


def nearby_scales(sums: Array, total: float) -> Array:
    return np.asarray(sums / np.sqrt(max(total, 1)), np.float32)


def _syntax(uses: list[tuple[Array, Array]], row: Array, parts: Array) -> tuple[Array, Array]:
    """The vectors of all parts of speech in one array, and the place of each in it."""
    places = np.zeros(parts.shape, np.int32)
    stacked = [np.zeros((1, max(vectors.shape[1] for _, vectors in uses)), np.int8)]
    for pos, (words, vectors) in enumerate(uses):
        if len(words):
            places[row[words], pos] = np.arange(len(words)) + sum(map(len, stacked))
            stacked.append(vectors)
    unlisted = ~parts.any(axis=1)  # stored as a noun, but it may be anything
    places[unlisted] = places[unlisted, NOUN, None]
    return places, np.concatenate(stacked)


def _spread(corpora: CorpusCounts, word: Array) -> Array:
    """The mean over the corpora of ln(count / what an even spread would give)."""
    sources = {s: weight for s, weight in corpora.weights.items() if corpora.tokens[s]}
    overall = corpora.weighted_occurrences(sources)[word] / max(corpora.size_of(sources), 1)
    spread = np.zeros(len(word), np.float32)
    for source, weight in sources.items():
        even, seen = (
            overall * corpora.size_of([source]),
            corpora.weighted_occurrences({source: weight}),
        )
        spread += np.log((seen[word] + 1) / (even + 1)) / len(sources)
    return spread


def registers(writer: Writer, word: Array) -> Array:
    marked, texts = Registers(writer.db, writer.language), writer.texts(word)
    offensive = np.fromiter(map(marked.is_offensive, texts), np.int8)
    archaic = np.fromiter((text in marked.archaic for text in texts), np.int8)
    return offensive * Register.OFFENSIVE.value | archaic * Register.ARCHAIC.value


def add_phrases(writer: Writer, corpora: CorpusCounts, figures: WordFigures, among: Array) -> None:
    """Give each phrase among some rows its first and last token in every inflection, and a count.

    A phrase of two words is counted exactly, and a longer one by chaining its neighbouring pairs.
    """
    language = writer.language
    if language.analyses_entries:  # what the corpora have as one token is no phrase
        among = among[figures.occurrences[figures.word[among]] == 0]
    phrases = [
        (row, parts)
        for row, text in zip(among.tolist(), writer.texts(figures.word[among]), strict=True)
        if len(parts := language.phrase_forms(text)) > 1
    ]
    if not phrases:
        return
    rows = np.array([row for row, _ in phrases])
    lengths = np.minimum([len(words) for _, words in phrases], _PHRASE_WORDS)
    padded = (w for _, words in phrases for w in (words + [""] * _PHRASE_WORDS)[:_PHRASE_WORDS])
    tokens = writer.known(list(map(language.form, padded))).reshape(-1, _PHRASE_WORDS)
    figures.length[rows] = lengths
    present = np.zeros(corpora.size, bool)
    present[tokens] = present[figures.first[figures.row[tokens]]] = True
    pairs = corpora.pairs(Pair.NEXT, present, present)
    each = np.arange(len(rows))
    for pos, tags in enumerate(TAGS_OF_POS):
        heads = np.array([language.head(words[:_PHRASE_WORDS], pos) for _, words in phrases])
        lemmas = tokens[each, heads]
        frequency = np.zeros(len(rows), np.float32)
        earlier: list[Array] = []
        for tag in tags if pos in (NOUN, VERB) else tags[:1]:
            inflected = tokens.copy()
            if tag != tags[0]:
                inflected[each, heads] = figures.first[figures.row[lemmas], tag]
            figures.first[rows, tag] = inflected[:, 0]
            figures.last[rows, tag] = inflected[each, lengths - 1]
            count, *onwards = sample(pairs, inflected[:, :-1].T, inflected[:, 1:].T)
            for i, onward in enumerate(onwards, 1):
                share = onward / np.maximum(figures.occurrences[inflected[:, i]], 1)
                count *= np.where(lengths > i + 1, share, 1)
            head = inflected[each, heads]
            frequency += count * np.logical_and.reduce([head != form for form in earlier])
            earlier.append(head)
        figures.frequency[rows, pos] = frequency
    figures.frequency[rows] *= figures.parts[rows] | ~figures.parts[rows].any(axis=1, keepdims=True)


def spelling_rows(db: sqlite3.Connection, row: Array) -> tuple[Array, Array]:
    """The rows of the variant spellings that have one, and those of their standard spellings."""
    variants, standards = (row[ids] for ids in select(db, "variant_id,word_id", "spellings"))
    listed = (variants > 0) & (standards > 0)
    return variants[listed], standards[listed]


def share_among_spellings(frequency: Array, variants: Array, standards: Array) -> None:
    """Give every spelling of a word the sum of the frequencies of all its spellings."""
    np.add.at(frequency, standards, frequency[variants])
    frequency[variants] = frequency[standards]


def _merge_spellings(writer: Writer, figures: WordFigures) -> None:
    variants, standards = spelling_rows(writer.db, figures.row)
    np.logical_or.at(figures.parts, standards, figures.parts[variants])
    share_among_spellings(figures.frequency, variants, standards)
    figures.spread[standards] = np.maximum(figures.spread[standards], 0)
    for places in (figures.vector, figures.syntax_vector):
        places[standards] = np.where(places[standards], places[standards], places[variants])


def _store(writer: Writer, name: str, array: Array) -> None:
    writer.db.execute("REPLACE INTO arrays VALUES (?, ?)", [name, blobs.encode_array(array)])


def store_arrays(writer: Writer, arrays: NamedTuple) -> None:
    for name, array in arrays._asdict().items():
        _store(writer, name, array)


def store_changes(writer: Writer, stored: NamedTuple, arrays: NamedTuple) -> None:
    """Store only how some arrays differ from the stored ones, which are no longer than they are."""
    for (name, old), new in zip(stored._asdict().items(), arrays, strict=True):
        name += CHANGES
        writer.db.execute("DELETE FROM arrays WHERE name IN (?, ?)", [name, name + PLACES])
        if new is old or np.array_equal(old, new):
            continue
        if old.ndim:
            differs = (old != new[: len(old)]).any(axis=tuple(range(1, old.ndim)))
            places = np.append(np.flatnonzero(differs), np.arange(len(old), len(new)))
            if len(places) < len(new) / 2:
                _store(writer, name + PLACES, places.astype(np.int32))
                new = new[places]
        _store(writer, name, new)
