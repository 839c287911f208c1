"""Fit the English tagger to a treebank."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from lexdb.errors import InputError
from lexdb.loaders.training.clauses import Tagged, plain_sentences
from lexdb.loaders.training.treebank import GoldToken, read_treebank
from lexdb.storage.codes import Pair
from lexdb.storage.columns import select
from lexdb.support.arrays import Array
from lexdb.support.progress import progress
from lexdb.text.english import morphology, tagger
from lexdb.text.english.analyser import padded
from lexdb.text.english.classes import BOUNDARY
from lexdb.text.english.tagger import PADDING, PAIR_ROWS, STEPS, Tagger
from lexdb.text.english.wordlist import UNSEEN, WordList, entry_line
from lexdb.text.sentence import WordClass
from lexdb.text.tokens import numbering, numbers
from lexdb.text.traits import CONTENT
from lexdb.text.vocabulary import Vocabulary

# Neighbours that tell a word's class. How often a form has each kind is a feature of that form,
# which is how the tagger knows a word that the treebank lacks.
_CUES = (
    (Pair.NEXT, "the a his their its"),
    (Pair.NEXT, "to will can would i they we not"),
    (Pair.NEXT, "very more so too most is are"),
    (Pair.NEXT, "has have had been be was"),
    (Pair.PREVIOUS, "the a his it them him"),
    (Pair.PREVIOUS, "of . ,"),
)
# All of these were set by eye. Nearby rates and shares did as well on a held-out part of EWT.
_CAPITAL_BANDS, _CUE_BANDS = (0.02, 0.1, 0.3, 0.55), (0.02, 0.08, 0.25)
_LEAST_OCCURRENCES = 20  # of a form in the corpora, for its shares to mean something
_LEAST_FEATURE = 2  # occurrences in the treebank
_ROUNDS, _BATCH, _RATE = 10, 1000, 0.08  # of AdaGrad on the cross-entropy
_DROPPED = 0.15  # of the features at each step, so that no one of them is relied on
_HIDDEN = 0.3  # how often a content word's spelling is hidden, as if the treebank lacked it
_FOLDS, _FOLD_ROUNDS = 3, 3  # the second pass learns from tags that were given to unseen sentences
_WINDOW = 2 * PADDING + 1


def _word_list(vocabulary: Vocabulary) -> WordList:
    words, occurrences, capitals = select(
        vocabulary.db,
        "word_id,total,capitals",
        "(SELECT word_id, sum(occurrences) AS total, sum(capitalised) AS capitals FROM word_counts "
        f"GROUP BY 1 HAVING total >= {_LEAST_OCCURRENCES})",
    )
    bands = [np.searchsorted(_CAPITAL_BANDS, capitals / occurrences)]
    for relation, cues in _CUES:
        beside = np.zeros(vocabulary.one("SELECT max(id) + 1 FROM words"))
        for cue in filter(None, map(vocabulary.id_of, cues.split())):
            others, amounts, _ = vocabulary.counts.neighbours(relation, cue)
            beside[others] += amounts
        bands.append(np.searchsorted(_CUE_BANDS, beside[words] / occurrences))
    digits = ("".join(map(str, row)) for row in np.transpose(bands).tolist())
    usage = dict(zip(map(vocabulary.word_of, words.tolist()), digits, strict=True))
    readings = morphology.readings()
    uses = dict(
        vocabulary.all(
            "SELECT word, sum(occurrences) FROM word_counts JOIN words ON id = word_id GROUP BY id"
        )
    )
    listed = vocabulary.all("SELECT DISTINCT word FROM forms JOIN words ON id = form_id")
    forms = filter(
        str.isprintable,
        usage.keys() | {form for (form,) in listed if form.islower() and form in readings},
    )
    ordered = {f: morphology.commoner_spellings_first(f, readings.get(f, ()), uses) for f in forms}
    return WordList(sorted(entry_line(f, usage.get(f, UNSEEN), ordered[f]) for f in ordered))


def _with_whole_compounds(sentence: Sequence[GoldToken]) -> Tagged:
    """A treebank cuts "long-term" at its hyphen, and lexdb does not."""
    found: Tagged = []
    first = 0
    for i, token in enumerate(sentence):
        hyphen = i if token.text == "-" else i + 1
        if 0 < hyphen < len(sentence) - 1 and sentence[hyphen].text == "-":
            left, dash, right = sentence[hyphen - 1 : hyphen + 2]
            if not (left.spaced or dash.spaced) and (left.text + right.text).isalnum():
                continue
        parts = sentence[first : i + 1]
        head = next((part for part in parts if not first <= part.head <= i), token)
        modifies = head.relation in ("amod", "compound") and head.tag != WordClass.PROPN
        tag = WordClass.ADJ if len(parts) > 1 and modifies else head.tag
        found.append(("".join(part.text for part in parts), tag))
        first = i + 1
    return found


def _examples(treebank: Sequence[Sequence[GoldToken]], known: WordList) -> Iterator[Tagged]:
    for sentence in treebank:
        yield (cut := [(token.text, token.tag) for token in sentence])
        if (whole := _with_whole_compounds(sentence)) != cut:
            yield whole
    yield from plain_sentences(treebank, known)


def _fit(rows: Array, hideable: Array, tags: Array, size: int, rounds: int) -> Array:
    """The weights of a softmax over tags. Each example is a row of the weights that it adds up."""
    chance = np.random.default_rng(0)
    weights, squares = np.zeros((size, BOUNDARY), np.float32), np.full(size, 1e-3, np.float32)
    total = np.zeros_like(weights)
    for done in range(rounds):
        for at in np.array_split(chance.permutation(len(tags)), len(tags) // _BATCH + 1):
            used, columns = np.unique(rows[at], return_inverse=True)
            kept = (chance.random(rows[at].shape) > _DROPPED).astype(np.float32) / (1 - _DROPPED)
            for place, hidden in enumerate(chance.random((_WINDOW, len(at))) < _HIDDEN):
                first = place * tagger.FEATURES
                kept[hidden & hideable[at, place], first : first + tagger.SPELLING_FEATURES] = 0
            bounds = np.arange(len(at) + 1) * rows.shape[1]
            batch = sparse.csr_array((kept.ravel(), columns.ravel(), bounds), (len(at), len(used)))
            scores = batch @ weights[used]
            errors = np.exp(scores - scores.max(axis=1, keepdims=True))
            errors /= errors.sum(axis=1, keepdims=True)
            errors[np.arange(len(at)), tags[at]] -= 1
            slope = batch.T @ errors
            squares[used] += 4 * (slope * slope).mean(axis=1)
            weights[used] -= _RATE * slope / np.sqrt(squares[used])[:, None]
        # The mean over the later rounds depends less on the order of the last examples.
        if done >= rounds // 2:
            total += weights
    return total / (rounds - rounds // 2)


def fit_tagger(treebank: Path, vocabulary: Vocabulary) -> Tagger:
    """The database's corpora tell the tagger how the words that the treebank lacks are used."""
    if vocabulary.language.code != "en":
        raise InputError("Only English has a tagger to fit. Give an English database.")
    return fit_to_sentences(read_treebank(treebank), _word_list(vocabulary))


def fit_to_sentences(treebank: Sequence[Sequence[GoldToken]], known: WordList) -> Tagger:
    sentences, written = list(_examples(treebank, known)), numbering()
    types = numbers(written, (text for sentence in sentences for text, _ in sentence))
    tags = np.array([tag for sentence in sentences for _, tag in sentence])
    opens = np.array([i == 0 for sentence in sentences for i in range(len(sentence))])
    distinct = list(map(known.look_up, written))
    sequence, at = padded(types, opens, len(distinct))
    hashes = np.array(
        [tagger.describe(known, token)[:-1] for token in [*distinct, None]], np.uint32
    )
    features, counts = np.unique(hashes[sequence], return_counts=True)
    features = np.union1d(features[counts >= _LEAST_FEATURE], np.zeros(1, np.uint32))
    model = Tagger(known, features, np.zeros(0), np.zeros(0))
    own, kinds = model.feature_rows(distinct)
    first_pair = len(features) * _WINDOW
    around = [own[sequence[at + i - PADDING]] * _WINDOW + i for i in range(_WINDOW)]
    content = np.array([token.traits & CONTENT > 0 for token in distinct] + [False])
    hideable = np.array([content[sequence[at + i - PADDING]] for i in range(_WINDOW)]).T

    def examples(earlier: Array | None) -> Array:
        pairs = tagger.combinations(kinds[sequence], earlier)[:, at - PADDING].T
        return np.hstack([*around, pairs.astype(np.int32) + first_pair]).astype(np.int32)

    with progress("Fitting the tagger"):
        rows, size = examples(None), first_pair + PAIR_ROWS
        guessed = np.full(len(sequence), BOUNDARY)
        folds = np.cumsum(opens) * _FOLDS * 30 // (len(sentences) + 1) % _FOLDS
        for fold in range(_FOLDS):
            weights = _fit(
                rows[folds != fold],
                hideable[folds != fold],
                tags[folds != fold],
                size,
                _FOLD_ROUNDS,
            )
            votes: Any = sum(weights[column] for column in rows[folds == fold].T)
            guessed[at[folds == fold]] = votes.argmax(axis=1)
        passes = np.array(
            [_fit(found, hideable, tags, size, _ROUNDS) for found in (rows, examples(guessed))]
        )
    rounded = np.clip(np.rint(passes * STEPS), -127, 127).astype(np.int8)
    by_feature = rounded[:, :first_pair].reshape(2, len(features), _WINDOW, BOUNDARY)
    model.weights = np.ascontiguousarray(by_feature.transpose(1, 0, 2, 3))
    model.pair_weights = np.ascontiguousarray(rounded[:, first_pair:])
    return model
