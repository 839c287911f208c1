"""Japanese, which Sudachi analyses for loading and for queries alike."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.text.base import Language
from lexdb.text.japanese import describing, entries, frames, searching, words
from lexdb.text.japanese.kinds import folded
from lexdb.text.japanese.particles import PARTICLES
from lexdb.text.japanese.tokens import keys, listed_as, look_up
from lexdb.text.traits import Token

if TYPE_CHECKING:  # these need NumPy, which a query that analyses no text does without
    from lexdb.text.sentence import Sentence
    from lexdb.text.tokens import Tokens


class Japanese(Language):
    code = "ja"
    full_stop = "。"
    frames = frames
    descriptor_weights_file = "japanese.json"
    has_further_descriptor_signals = True
    analyses_entries = True
    stopped_letters = searching.STOPPED_LETTERS
    split_terms = searching.SPLIT_TERMS
    grammar_words = searching.GRAMMAR_WORDS
    prepositions = PARTICLES

    def tokens(self, text: str) -> list[str]:
        return keys(text)

    def look_up(self, token: str) -> Token:
        return look_up(token)

    def analyse_tokens(self, tokens: "Tokens", keep_scores: bool = False) -> "Sentence":
        from lexdb.text.japanese.analysis import analysed

        return analysed(tokens)

    def form(self, written: str) -> str:
        return folded(written)

    def listed_as(self, word: str, pos: int) -> str:
        return listed_as(word, pos)

    def as_part(self, word: str, pos: int) -> str | None:
        return entries.as_part(word, pos)

    def uninflect(self, form: str) -> Iterator[tuple[str, int]]:
        return entries.uninflect(form)

    def constituents(self, phrase: str) -> list[str]:
        return entries.constituents(phrase)

    def defining_words(self, gloss: str) -> dict[str, int]:
        return describing.defining_words(gloss, self)

    def heads(self, word: str) -> Iterator[str]:
        return describing.heads(word)

    def has_slur(self, word: str) -> bool:
        return words.is_offensive(word)

    def other_scripts(self, word: str) -> Iterator[str]:
        yield word.translate(words.TO_KATAKANA)
        yield word.translate(words.TO_HIRAGANA)

    def likely_pos(self, word: str) -> int:
        if word.endswith(("い", "やか", "らか")) and not word.endswith(
            ("匂い", "思い", "合い", "笑い", "勢い")
        ):
            return ADJECTIVE
        return VERB if word.endswith(tuple("うくぐすつぬぶむる")) else NOUN
