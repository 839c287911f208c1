"""Japanese, which Sudachi analyses for loading and for queries alike."""

from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.text.base import Language
from lexdb.text.japanese import describing, entries, frames, searching, words
from lexdb.text.japanese.kinds import folded
from lexdb.text.japanese.particles import PARTICLES, RELATION_ALIASES
from lexdb.text.japanese.tokens import fields, keys, lemmas_of, listed_as, look_up
from lexdb.text.naming import Naming
from lexdb.text.target import FitIn, Inflect, Target
from lexdb.text.traits import Token

if TYPE_CHECKING:  # these need NumPy, which a query that analyses no text does without
    from lexdb.text.names import Clause, Definition, Names, Subjects
    from lexdb.text.passages import Passages
    from lexdb.text.sentence import Sentence
    from lexdb.text.tokens import Tokens


class Japanese(Language):
    code = "ja"
    full_stop = "。"
    frames = frames
    conjugates = True
    weights_file = "japanese.json"
    definitions_name_class = True
    analyses_entries = True
    stopped_letters = searching.STOPPED_LETTERS
    split_terms = searching.SPLIT_TERMS
    grammar_words = searching.GRAMMAR_WORDS
    prepositions = PARTICLES
    relation_aliases = RELATION_ALIASES
    naming = Naming(fillers=("以下", "略称", "通称", "、", ":", "「"), is_unspaced=True)

    def tokens(self, text: str) -> list[str]:
        return keys(text)

    def look_up(self, token: str) -> Token:
        return look_up(token)

    def analyse_tokens(self, tokens: "Tokens", keep_scores: bool = False) -> "Sentence":
        from lexdb.text.japanese.analysis import analysed

        return analysed(tokens)

    def find_names(self, tokens: "Tokens", sentence: "Sentence") -> tuple["Names", "Subjects"]:
        from lexdb.text.japanese.names import find_names

        return find_names(tokens, sentence)

    def short_forms(self, name: str) -> Iterator[str]:
        from lexdb.text.japanese.names import short_forms

        return short_forms(name)

    def definition(self, clause: "Clause") -> "Definition | None":
        from lexdb.text.japanese.openings import definition

        return definition(clause)

    def title_class(self, title: str) -> str:
        last = fields(keys(title.split()[-1])[-1])
        return last.lemma if last.tag == "NN" else ""

    def title_word(self, title: str) -> tuple[str, bool] | None:
        found = keys(title) if " " not in title else []
        if len(found) != 1:
            return title, False
        return fields(found[0]).lemma, fields(found[0]).tag != "PROPN"

    def form(self, written: str) -> str:
        return folded(written)

    def lemmas_by_analysis(self, written: str) -> Iterator[str]:
        return lemmas_of(written)

    def listed_as(self, word: str, pos: int) -> str:
        return listed_as(word, pos)

    def as_part(self, word: str, pos: int) -> str | None:
        return entries.as_part(word, pos)

    def uninflect(self, form: str) -> Iterator[tuple[str, int]]:
        return entries.uninflect(form)

    def may_show(self, spelling: str, lemma: str) -> bool:
        return entries.may_show(spelling, lemma)

    def phrase_forms(self, entry: str) -> list[str]:
        return entries.phrase_forms(entry)

    def constituents(self, phrase: str) -> list[str]:
        return entries.constituents(phrase)

    def defining_words(self, gloss: str) -> dict[str, int]:
        return describing.defining_words(gloss, self)

    def heads(self, word: str) -> Iterator[str]:
        return describing.heads(word)

    def has_slur(self, word: str) -> bool:
        return words.is_offensive(word)

    @cached_property
    def passages(self) -> "Passages":
        from lexdb.text.japanese.whole_words import WholeWords

        return WholeWords(self.analyse_queries)

    def is_whole_word(self, text: str, start: int, end: int, *, strictly: bool) -> bool:
        from lexdb.text.japanese.whole_words import is_whole_word

        return not strictly or is_whole_word(self.passages.around(text, start), start, end)

    def refusal(self, target: Target, namedness: float) -> str | None:
        from lexdb.text.japanese.refusals import refusal

        return refusal(target)

    def wording(self, target: Target, inflect: Inflect) -> FitIn:
        from lexdb.text.japanese.wording import fit_in

        return partial(fit_in, target)

    def other_scripts(self, word: str) -> Iterator[str]:
        yield word.translate(words.TO_KATAKANA)
        yield word.translate(words.TO_HIRAGANA)

    def likely_pos(self, word: str) -> int:
        if word.endswith(("い", "やか", "らか")) and not word.endswith(
            ("匂い", "思い", "合い", "笑い", "勢い")
        ):
            return ADJECTIVE
        return VERB if word.endswith(tuple("うくぐすつぬぶむる")) else NOUN
