"""What the dictionaries say of a corpus's words, in the senses that the corpus gives them."""

from typing import NamedTuple

import numpy as np

from lexdb.loaders.discovery.usage.words import CorpusWords
from lexdb.senses.chooser import stored_profile
from lexdb.senses.word import Words
from lexdb.storage import blobs
from lexdb.storage.codes import Link
from lexdb.storage.columns import select
from lexdb.support.arrays import Array, softmax
from lexdb.support.sparse import Matrix, binary, matrix

_BY_TOPIC = 8.0  # the log odds that a sense gains from a cosine of 1 with the topic; set by eye
_ONE_SENSE = np.ones(1, np.float32)
_SYNSETS = "SELECT synset_id FROM known_senses WHERE lemma = ? AND pos = ? ORDER BY rank"


class Listed(NamedTuple):
    """Each array and each matrix has a row for each word."""

    synsets: Matrix  # the share of its uses in the corpus that each synset has
    classes: Matrix  # the same for the synsets that those are kinds of
    opposites: Matrix  # [word, other]: 1 if a wordnet opposes them
    fit: Array  # the cosine of its topic in the corpus with the sense that is most like that
    # [word, other], for each other word that is a candidate for it:
    chances: Matrix  # that the other stands for it in the corpus's senses
    at_large: Matrix  # the same in text of any kind
    evidence: dict[str, Matrix]  # the sum of each of the `EVIDENCE_GROUPS`


class _Senses(NamedTuple):
    synsets: Array
    shares: Array  # in the corpus
    at_large: Array
    fit: float


def listed_for(words: CorpusWords) -> Listed:
    senses = [_senses(words, place) for place in range(len(words))]
    lists = [_candidates(words, place, own) for place, own in enumerate(senses)]
    each, square = np.arange(len(words)), (len(words), len(words))
    others, chances, at_large, amounts = map(np.concatenate, zip(*lists, strict=True))
    owners = each.repeat([len(own[0]) for own in lists])
    sums = amounts.T / blobs.EVIDENCE_STEPS

    db = words.vocabulary.db
    count = db.execute("SELECT coalesce(max(id), 0) + 1 FROM synsets").fetchone()[0]
    ids, shares = (np.concatenate([own[column] for own in senses]) for column in (0, 1))
    members = each.repeat([len(own.synsets) for own in senses])
    synsets = matrix(members[ids > 0], ids[ids > 0], shares[ids > 0], (len(words), count))
    kinds = select(db, "synset_id,target_id", f"synset_links WHERE relation = {Link.HYPERNYM:d}")
    opposed = select(db, "word_id,target_id", f"word_links WHERE relation = {Link.ANTONYM:d}")
    first, second = words.place[np.array(opposed)]
    both = (first >= 0) & (second >= 0)
    return Listed(
        synsets,
        synsets @ matrix(kinds[0], kinds[1], 1, (count, count)),
        binary(matrix(first[both], second[both], 1, square)),
        np.array([own.fit for own in senses]),
        matrix(owners, others, chances, square),
        matrix(owners, others, at_large, square),
        {
            group: matrix(owners, others, column, square)
            for group, column in zip(blobs.EVIDENCE_GROUPS, sums, strict=True)
        },
    )


def _senses(words: CorpusWords, place: int) -> _Senses:
    vocabulary, figures, topic = words.vocabulary, words.figures, words.topics[place]
    entry = vocabulary.language.headword(words.texts[place]), words.pos.item(place)
    if profile := stored_profile(vocabulary, *entry):
        word = Words([profile])
        fits, usual = topic.fits(word.senses), word.shares()
        shares = softmax(np.log(usual) + _BY_TOPIC * topic.sureness * fits)
        return _Senses(word.senses["synset"], shares, usual, float(fits.max()))
    synset = np.array([vocabulary.one(_SYNSETS, *entry) or 0])
    fit = figures.topics(figures.vector[words.rows[place]]).dot(topic.vector)
    return _Senses(synset, _ONE_SENSE, _ONE_SENSE, float(fit))


def _candidates(words: CorpusWords, place: int, senses: _Senses) -> tuple[Array, ...]:
    """Those of a word's candidates that the corpus has: their places, chances and evidence."""
    pos = words.pos.item(place)
    found = words.vocabulary.counts.shortlist(words.ids.item(place), pos)
    if not found:
        none = np.zeros(0, np.int32)
        return none, none, none, np.zeros((0, len(blobs.EVIDENCE_GROUPS)), np.int8)
    candidates, amounts, by_sense = found
    if by_sense is not None and len(by_sense) == len(senses.shares):
        chances, at_large = np.array([senses.shares, senses.at_large]) @ softmax(by_sense)
    else:
        chances = at_large = softmax(blobs.total_evidence(amounts))
    others = words.place[candidates]
    kept = np.flatnonzero((others >= 0) & (words.pos[others] == pos))
    return others[kept], chances[kept], at_large[kept], amounts[kept]
