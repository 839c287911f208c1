"""The map step: count one shard. It runs in any process, on any machine, with no database."""

from collections import Counter, defaultdict
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from lexdb.loaders.counting import grammar
from lexdb.loaders.counting.expressions import Expression, find_expressions
from lexdb.loaders.counting.named import Named
from lexdb.loaders.counting.running_text import Sighting
from lexdb.loaders.counting.sightings import find_sightings
from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.loaders.readers.corpus.documents import Shard
from lexdb.storage.codes import NOT_WORDS, Pair
from lexdb.storage.grammar_codes import LINKS
from lexdb.support.arrays import Array
from lexdb.support.sparse import Cells, row_numbers
from lexdb.text.sentence import Sentence
from lexdb.text.tokens import numbers
from lexdb.text.traits import (
    CAN_BE_NOUN,
    CAPITAL,
    CONTENT,
    IN_DICTIONARY,
    PUNCTUATION,
)

WINDOW = 6  # words; from Masui et al., section 3
_ID_BITS = 32  # a pair is counted as one 64-bit key, with a word's id in each half


class ShardCounts(NamedTuple):
    """A shard's counts, under its own numbers for words and documents."""

    words: list[str]
    headings: list[tuple[str | None, str | None]]
    occurrences: Array  # of the first words; the rest are names, terms and titles
    capitalised: Array
    pairs: dict[Pair, Cells]
    arcs: Array  # four rows: the relation, the head, the dependent and the count
    expressions: list[Expression]
    spellings: Counter[tuple[str, str]]  # how often each variant stands for its standard
    sightings: list[Sighting]


def count_shard(code: str, shard: Shard, *, sightings: bool = True) -> ShardCounts:
    """Without `sightings`, nothing is collected for discovery."""
    read = list(shard())
    text = Tokenised(read, code)
    sentence = text.sentence
    tokens, documents = sentence.types, sentence.texts
    forms, traits = text.form_of[tokens], text.tokens.traits[tokens]
    inside = np.append(False, (traits[:-1] & PUNCTUATION == 0) & (documents[1:] == documents[:-1]))
    named = inside[: len(traits)] & (traits & CAPITAL > 0)
    # What is said of Apple and Mr Baker is not said of apples and bakers.
    traits[named & (traits & IN_DICTIONARY > 0)] = 0
    lemmas = numbers(text.ids, sentence.lemma_names)[sentence.lemmas] * (traits & CONTENT > 0)
    found = defaultdict(list)
    for relation, first, second in chain(
        _neighbours(sentence, forms, lemmas, traits),
        [
            (
                Pair.WINDOW,
                *_nearest_nouns(text.likeliest_lemma_of[tokens], traits, sentence.sentences),
            )
        ],
        grammar.describing_pairs(sentence, lemmas, text.language.prepositions),
        grammar.frames_and_tags(sentence, forms, lemmas),
    ):
        found[relation].append(first.astype(np.int64) << _ID_BITS | second)
    postings, size = text.lemma_counts(), len(text.ids)
    relations, heads, dependents = grammar.counted_arcs(sentence, lemmas)
    ends = heads.astype(np.int64) * size + dependents
    keys, amounts = np.unique(ends * LINKS + relations, return_counts=True)
    arcs = np.array([keys % LINKS, *np.divmod(keys // LINKS, size), amounts], np.int32)
    expressions = list(find_expressions(text))
    sighted = find_sightings(text, read) if sightings else []
    names = Named(text, lemmas)
    for relation, first, second in names.pairs():
        found[relation].append(first.astype(np.int64) << _ID_BITS | second)
    pairs = {relation: _count_keys(np.concatenate(keys)) for relation, keys in found.items()}
    pairs[Pair.DOCUMENT] = Cells(postings.indices, row_numbers(postings), postings.data)
    pairs |= names.of_articles()
    return ShardCounts(
        _drop_unused(list(text.ids), size, pairs),
        text.headings,
        np.bincount(forms, minlength=size),
        np.bincount(forms[named], minlength=size),
        pairs,
        arcs,
        expressions,
        _spellings(sentence),
        sighted,
    )


def _drop_unused(words: list[str], kept: int, pairs: dict[Pair, Cells]) -> list[str]:
    """The first words, and those of the rest that are in a pair. The pairs are renumbered."""
    is_used = np.arange(len(words)) < kept
    named = [relation for relation in pairs if relation >= Pair.IS and relation not in NOT_WORDS]
    for relation in named:
        is_used[pairs[relation].rows] = is_used[pairs[relation].columns] = True
    ids = is_used.cumsum(dtype=np.int32) - 1
    for relation in named:
        rows, columns, amounts = pairs[relation]
        pairs[relation] = Cells(ids[rows], ids[columns], amounts)
    return list(compress(words, is_used.tolist()))


def _spellings(sentence: Sentence) -> Counter[tuple[str, str]]:
    found: Counter[tuple[str, str]] = Counter()
    amounts = np.bincount(sentence.types, minlength=len(sentence.distinct)).tolist()
    for token, amount in zip(sentence.distinct, amounts, strict=True):
        if token.variant:
            found[token.variant, token.form] += amount
    return found


def _count_keys(keys: Array) -> Cells:
    keys, amounts = np.unique(keys, return_counts=True)
    return Cells(
        (keys >> _ID_BITS).astype(np.int32), keys.astype(np.int32), amounts.astype(np.int32)
    )


def _neighbours(sentence: Sentence, forms: Array, lemmas: Array, traits: Array) -> grammar.Pairs:
    """Each occurrence of each kind of neighbour. No pair spans two documents."""
    same = sentence.texts[1:] == sentence.texts[:-1]
    yield Pair.NEXT, forms[:-1][same], forms[1:][same]

    content = np.flatnonzero(lemmas)
    words, sentences = lemmas[content], sentence.sentences[content]
    clauses = np.cumsum(traits & PUNCTUATION > 0, dtype=np.int32)[content] + sentences
    for relation, distance, unit in (
        (Pair.NEXT_CONTENT, 1, clauses),
        (Pair.NEAR, 2, sentences),
        (Pair.NEAR, 3, sentences),
    ):
        same = unit[distance:] == unit[:-distance]
        yield relation, words[:-distance][same], words[distance:][same]


def _nearest_nouns(lemmas: Array, traits: Array, sentences: Array) -> tuple[Array, Array]:
    """The paper's baseline: for each noun, the nearest other noun within six words."""
    nouns = np.flatnonzero(traits & CAN_BE_NOUN)
    if len(nouns) < 2:
        return lemmas[:0], lemmas[:0]
    gaps = np.diff(np.cumsum(traits & PUNCTUATION == 0)[nouns])
    words = lemmas[nouns]
    gaps[(np.diff(sentences[nouns]) > 0) | (words[1:] == words[:-1])] = WINDOW + 1
    before, after = np.append(WINDOW + 1, gaps), np.append(gaps, WINDOW + 1)
    nearest = np.where(after <= before, np.roll(words, -1), np.roll(words, 1))
    close = np.minimum(before, after) <= WINDOW
    return words[close], nearest[close]
