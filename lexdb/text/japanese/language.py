"""Japanese tokens. Loading analyses text with SudachiPy; queries need only the database."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar

from lexdb.errors import import_extra
from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.text.base import Language
from lexdb.text.japanese import frames, searching
from lexdb.text.traits import (
    CAN_BE_ADJECTIVE,
    CAN_BE_ADVERB,
    CAN_BE_NOUN,
    CAN_BE_VERB,
    CONTENT,
    ENDS_SENTENCE,
    PUNCTUATION,
    Token,
)

if TYPE_CHECKING:  # these need NumPy, which a query that analyses no text does without
    from lexdb.text.sentence import Sentence
    from lexdb.text.tokens import Tokens

_SENTENCE = re.compile("[^。]{1,4000}。?|。")  # Sudachi refuses input over 49,149 bytes
_TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}
_CONTENT_CLASSES = {
    "名詞": CAN_BE_NOUN,
    "動詞": CAN_BE_VERB,
    "形容詞": CAN_BE_ADJECTIVE,
    "形状詞": CAN_BE_ADJECTIVE,
    "副詞": CAN_BE_ADVERB,
}


def _traits(pos: tuple[str, ...]) -> int:
    if pos[0] in ("補助記号", "記号", "空白"):
        return PUNCTUATION | (ENDS_SENTENCE if pos[1] == "句点" else 0)
    if pos[0] == "接頭辞":
        return frames.PREFIX
    if pos[:2] == ("接尾辞", "名詞的"):
        return frames.SUFFIX
    if pos[0] not in _CONTENT_CLASSES or pos[1] in ("数詞", "助動詞語幹"):
        return 0
    return CONTENT | _CONTENT_CLASSES[pos[0]]


@cache
def _analyser() -> tuple[Callable[[str], Any], Callable[[int], int]]:
    import_extra("sudachidict_small", "ja")
    dictionary = import_extra("sudachipy", "ja").Dictionary(dict="small")
    tokenizer = dictionary.tokenizer()
    return tokenizer.tokenize, cache(lambda number: _traits(dictionary.pos_of(number)))


class Japanese(Language):
    code = "ja"
    token_pattern = re.compile(r"[\u3400-\u9fff々]+|[\u30a1-\u30faー]+|[\u3041-\u3096]+|\w+|\S")
    full_stop = "。"
    frames = frames
    # There are no Japanese norms to fit to. Its frames are rich and its other evidence is thin.
    descriptor_weights: ClassVar[dict[str, float]] = {
        "frames.quality": 0.5,
        "frames.likeness": 0.6,
        "frames.seen": 0.9,
        "web.seen": 0.9,
        "descriptor.adjective": 0,
        "descriptor.frequency": -0.05,
        "descriptor.verb": -0.5,
    }
    stopped_letters = searching.STOPPED_LETTERS
    split_terms = searching.SPLIT_TERMS
    grammar_words = searching.GRAMMAR_WORDS
    prepositions = ("of",)  # の

    def tokens(self, text: str) -> list[str]:
        """Each token carries its analysis, which depends on its sentence."""
        tokenize, traits = _analyser()
        return [
            f"{m.surface()}\t{m.normalized_form()}\t{m.dictionary_form()}\t{traits(m.part_of_speech_id())}"
            for sentence in _SENTENCE.findall(text)
            for m in tokenize(sentence)
        ]

    def look_up(self, token: str) -> Token:
        written, normalised, as_spelled, number = token.split("\t")
        traits = int(number)
        if not traits & CONTENT:
            form = self.form(written) or normalised
            return Token(form, () if traits & PUNCTUATION else (form,), traits, written)
        form, variant = self.form(normalised), self.form(as_spelled)
        if form in frames.EMPTY:
            return Token(form, (form,), 0, written)
        return Token(form, (form,), traits, written, variant if variant != form else "")

    def analyse_tokens(self, tokens: "Tokens", keep_scores: bool = False) -> "Sentence":
        from lexdb.text.japanese.arcs import find_arcs

        sentence = super().analyse_tokens(tokens)
        sentence.arcs = find_arcs(sentence)
        return sentence

    def analyse_queries(self, texts: Sequence[str]) -> list["Sentence"]:
        """Queries have to work without Sudachi, so they are cut where the script changes."""
        from lexdb.text.tokens import Tokens
        from lexdb.text.untagged import untagged

        def look_up(written: str) -> Token:
            form = self.form(written)
            return Token(form, (form,), CONTENT * self.is_content(form), written)

        return untagged(Tokens(texts, self.token_pattern.findall, look_up)).split(len(texts))

    def form(self, written: str) -> str:
        return unicodedata.normalize("NFKC", written).lower()

    def other_scripts(self, word: str) -> Iterator[str]:
        yield word.translate(_TO_KATAKANA)
        yield word.translate(_TO_HIRAGANA)

    def likely_pos(self, word: str) -> int:
        if word.endswith(("い", "やか", "らか")) and not word.endswith(
            ("匂い", "思い", "合い", "笑い", "勢い")
        ):
            return ADJECTIVE
        return VERB if word.endswith(tuple("うくぐすつぬぶむる")) else NOUN
