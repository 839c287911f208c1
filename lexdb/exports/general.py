"""The general synonyms that are safe to search with in any text.

A search matches every use of a synonym, in whatever sense. So the two words must share a synset,
and each must mostly have that sense. That leaves out broader classes and most siblings.
Two spellings of one word are safe too, unless one of them is also another word, as "check" is.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import NamedTuple

from lexdb.exports.discoveries import least_stored
from lexdb.exports.pairs import is_allowed
from lexdb.storage.codes import ADVERB, Link, Pair
from lexdb.storage.figures import WordFigures, cosines
from lexdb.storage.grammar_codes import AND_OF_POS, FIRST_LINK
from lexdb.text.vocabulary import Vocabulary

# These were set by reading samples of the pairs that they give.
_BACK = 0.1  # the score that the word needs as a synonym of its synonym
_RAREST = 5  # occurrences in 100M tokens; too little is known of a rarer word
_COMMONER = 15  # a synonym that is this many times as common as the word is a broader one
_PHRASE_COMMONER = 5  # a phrase that is this much commoner is also used literally: "big tree"
_NAMED = 0.35  # the share of a word's occurrences that may have a capital
_SHORTEST = 3  # in letters of the alphabet, since a shorter word abbreviates many things
_MOSTLY, _NEARLY_ALWAYS = 0.55, 0.85  # shares of a word's uses that are in the shared senses
_ALIKE, _VERY_ALIKE = 0.45, 0.65  # means of the cosines of the words' syntax and topic vectors
_COORDINATED = 2.5  # how often a conjunction may join the two, in a thousand of their uses
_PADDING = 50  # uses that are added to those of each word, so that a rare pair says little

_MUTUAL = """
    SELECT own.word_id, own.synonym_id, own.pos FROM ranked_synonyms AS own
    WHERE rank <= :n AND score >= :score AND EXISTS (
        SELECT 1 FROM ranked_synonyms WHERE word_id = own.synonym_id AND pos = own.pos
        AND score >= min(:back, :score)
        AND synonym_id IN (
            own.word_id, (SELECT word_id FROM spellings WHERE variant_id = own.word_id)))
    ORDER BY word_id, score DESC, pos, rank
"""
_SENSES = "SELECT pos, synset_id, count + 1.0 / rank FROM known_senses WHERE lemma = ?"
# The 23 in a sense key is WordNet's file of quantities.
_IS_QUANTITY = """
    SELECT 1 FROM senses JOIN words ON id = word_id LEFT JOIN sense_keys USING (synset_id, position)
    WHERE synset_id = ? AND (word GLOB '[0-9]*' OR key GLOB '%1:23:*')
"""
_HAS_CONJUNCTIONS = "SELECT 1 FROM link_names WHERE relation = 'and'"
_ARE_OPPOSITES = f"""
    SELECT 1 FROM sources CROSS JOIN word_links
    WHERE source_id = id AND relation = {Link.ANTONYM.value} AND word_id = ? AND target_id = ?
"""


class _Word(NamedTuple):
    id: int  # of its standard spelling, as is its row in the figures
    row: int
    text: str


def safe_pairs(vocabulary: Vocabulary, n: int, min_score: float) -> Iterator[tuple[str, str]]:
    """Each word with its other spellings, and with those of its `n` best synonyms that are safe."""
    if not (figures := vocabulary.counts.figures):
        return
    judge = _Judge(vocabulary, figures)
    bounds = {"n": n, "score": least_stored(min_score), "back": least_stored(_BACK)}
    spellings = [pair for pair in vocabulary.standard.items() if judge.is_one_word(*pair)]
    ranked = vocabulary.db.execute(_MUTUAL, bounds).fetchall()
    for word, synonym in chain(
        spellings,
        ((standard, variant) for variant, standard in spellings),
        ((word, synonym) for word, synonym, pos in ranked if judge.is_safe(word, synonym, pos)),
    ):
        pair = vocabulary.word_of(word), vocabulary.word_of(synonym)
        if is_allowed(vocabulary, *pair):
            yield pair


def _is_code(text: str) -> bool:
    """Whether a term may stand for many things: "pa", "vol.", "element 108", or a single kanji."""
    return len(text) < (_SHORTEST if text.isascii() else 2) or bool(re.search(r"[\d.]", text))


class _Judge:
    def __init__(self, vocabulary: Vocabulary, figures: WordFigures) -> None:
        self._vocabulary, self._figures = vocabulary, figures
        self._has_corpus = bool(vocabulary.counts.corpora)
        self._has_conjunctions = bool(vocabulary.one(_HAS_CONJUNCTIONS))
        self._has_tagged_senses = bool(vocabulary.one("SELECT 1 FROM known_senses WHERE count > 0"))
        self._plain_word = cache(self._read_plain_word)
        self._sense_shares = cache(self._read_sense_shares)

    def is_one_word(self, variant: int, standard: int) -> bool:
        """Whether two spellings mean the same. One that no dictionary lists means nothing else."""
        pos = int(self._figures.frequency[self._figures.row[standard]].argmax())
        word, text = self._plain_word(standard, pos), self._vocabulary.word_of(variant)
        if not word or _is_code(text) or text.isascii() != word.text.isascii():
            return False
        other = word._replace(text=text)
        return not self._sense_shares(text) or self._in_shared_senses(word, other, pos) >= _MOSTLY

    def is_safe(self, first: int, second: int, pos: int) -> bool:
        word = self._plain_word(first, pos)
        synonym = word and self._plain_word(second, pos)
        if not (word and synonym) or self._is_broader(word, synonym, pos):
            return False
        share, likeness = self._in_shared_senses(word, synonym, pos), None
        if share >= _MOSTLY:
            likeness = self._likeness(word, synonym, pos)
        # With no tagged text the shares are guesses, so the corpora have to bear them out.
        if share >= _NEARLY_ALWAYS and self._has_tagged_senses:
            is_alike = likeness is None or likeness >= _ALIKE
        else:
            is_alike = likeness is not None and likeness >= _VERY_ALIKE
        return is_alike and not self._are_contrasted(word, synonym, pos)

    def _read_plain_word(self, number: int, pos: int) -> _Word | None:
        """None for a rare word, a name, an abbreviation, or a word that works as grammar does."""
        vocabulary, figures = self._vocabulary, self._figures
        number = vocabulary.standard.get(number, number)
        row = figures.row.item(number)
        is_rare = figures.frequency.item(row, pos) * figures.per_100m < _RAREST
        if is_rare and self._has_corpus:
            return None
        text, language = vocabulary.word_of(number), vocabulary.language
        is_name = text != text.lower() or figures.named.item(row) > _NAMED
        is_connective = pos == ADVERB and not any(language.adjectives_of(text))
        is_name &= not language.capitalises_nouns
        if is_name or is_connective or _is_code(text) or text in language.exact:
            return None
        return _Word(number, row, text)

    def _is_broader(self, word: _Word, synonym: _Word, pos: int) -> bool:
        """Whether the synonym is far commoner, or one of the two is a word of the other.

        A phrase that is far commoner than the other has uses that no dictionary lists.
        """
        own, theirs = (self._figures.frequency.item(each.row, pos) for each in (word, synonym))
        is_part = word.text in synonym.text.split() or synonym.text in word.text.split()
        most = _PHRASE_COMMONER if " " in synonym.text else _COMMONER
        is_literal = " " in word.text and own > _PHRASE_COMMONER * theirs
        return bool(is_part or is_literal or theirs > most * own)

    def _read_sense_shares(self, text: str) -> dict[tuple[int, int], float]:
        """The share of a written word's uses that each part of speech and synset has."""
        vocabulary = self._vocabulary
        uses = defaultdict[int, dict[int, float]](lambda: defaultdict(float))
        for pos, synset, weight in vocabulary.all(_SENSES, vocabulary.language.headword(text)):
            uses[pos][synset] += weight
        readings = vocabulary.analyses(text)
        total = sum(each.share for each in readings)
        found: dict[tuple[int, int], float] = {}
        for pos, synsets in uses.items():
            own = sum(each.share for each in readings if (each.lemma, each.pos) == (text, pos))
            scale = (own / total if total else 1 / len(uses)) / sum(synsets.values())
            found |= {(pos, synset): scale * weight for synset, weight in synsets.items() if synset}
        return found

    def _in_shared_senses(self, word: _Word, synonym: _Word, pos: int) -> float:
        """The lesser of the two words' shares of use in the senses that both have.

        It is 0 if they share none in this part of speech, or if they name a quantity.
        """
        own, theirs = self._sense_shares(word.text), self._sense_shares(synonym.text)
        shared = sorted(own.keys() & theirs.keys())
        if all(part != pos for part, _ in shared):
            return 0
        if any(self._vocabulary.one(_IS_QUANTITY, synset) for _, synset in shared):
            return 0
        return min(sum(shares[sense] for sense in shared) for shares in (own, theirs))

    def _likeness(self, word: _Word, synonym: _Word, pos: int) -> float | None:
        """How alike the corpora's uses of the two are. None if they have no vectors."""
        figures = self._figures
        spaces = ((figures.syntax, figures.syntax_vector[:, pos]), (figures.lsa, figures.vector))
        found = [
            cosines(vectors, places[[word.row]], places[[synonym.row]]).item()
            for vectors, places in spaces
            if places[word.row] and places[synonym.row]
        ]
        return sum(found) / len(found) if found else None

    def _are_contrasted(self, word: _Word, synonym: _Word, pos: int) -> bool:
        """Whether the two are opposites, or are often listed together, as unlike things are."""
        vocabulary, link, seen = self._vocabulary, FIRST_LINK + 2 * AND_OF_POS[pos], 0.0
        # Where a language has no arcs for conjunctions, two nouns that are close stand in for them.
        for end in (link, link + 1) if self._has_conjunctions else (Pair.WINDOW.value,):
            others, amounts, _ = vocabulary.counts.neighbours(end, word.id)
            seen += float(amounts[others == synonym.id].sum())
        uses = self._figures.frequency[[word.row, synonym.row], pos].astype(float) + _PADDING
        is_coordinated = 1000 * seen / math.sqrt(uses.prod()) > _COORDINATED
        return is_coordinated or bool(vocabulary.one(_ARE_OPPOSITES, word.id, synonym.id))
