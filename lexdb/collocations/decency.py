"""Which words to keep out of a list that was drawn from the whole vocabulary.

A pattern reaches rare compounds and inflections that no synonym leads to, so this goes further than
`Vocabulary.is_offensive`.
"""

from functools import cached_property

from lexdb.collocations.word_list import MOSTLY_A_NAME
from lexdb.storage.codes import ANY_POS, SCALE
from lexdb.storage.labels import NEARLY_ALL, Label
from lexdb.text.vocabulary import Vocabulary

# These three were set by reading the lists that they give.
_SHORTEST_PART = 3  # letters before a root make a compound; fewer make another word, as in "swank"
_LONGEST_ENDING = 2  # letters after a slur, in a word that no dictionary has
_MOST = 0.5  # of the senses of a word that begins with a slur are offensive if the word is

_LABELS = f"""
    SELECT word, max(share) FROM sources CROSS JOIN word_labels CROSS JOIN words
    WHERE source_id = sources.id AND pos = {ANY_POS} AND label = {Label.OFFENSIVE.value}
    AND words.id = word_id GROUP BY word
"""


class Decency:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    @cached_property
    def _shares(self) -> dict[str, int]:
        """How many of each word's senses in a thousand a dictionary calls offensive."""
        return dict(self._vocabulary.all(_LABELS))

    def is_rude(self, word: str) -> bool:
        """Whether a word is offensive, or is made from one that is and is not mostly a name."""
        vocabulary = self._vocabulary
        if vocabulary.is_offensive(word):
            return True
        # `is_offensive` has judged the parts that the language lists, and has spared some names.
        parts = set(word.lower().split()).difference(vocabulary.language.offensive)
        return any(
            self._is_rude_form(part, is_name=not word.islower())
            and vocabulary.counts.namedness(vocabulary.id_of(part)) <= MOSTLY_A_NAME
            for part in parts
        )

    def _is_rude_form(self, form: str, *, is_name: bool) -> bool:
        vocabulary = self._vocabulary
        if lemmas := {analysis.lemma for analysis in vocabulary.analyses(form)}:
            return all(map(self._is_rude_lemma, lemmas))
        stems = [form[:-cut] for cut in range(1, _LONGEST_ENDING + 1) if not is_name]
        return self._is_rude_lemma(form) or any(
            len(stem) > _SHORTEST_PART and stem in vocabulary.language.offensive for stem in stems
        )

    def _is_rude_lemma(self, lemma: str) -> bool:
        language, share = self._vocabulary.language, self._shares.get(lemma, 0) / SCALE
        if share >= NEARLY_ALL or lemma in language.offensive:
            return True
        if share > _MOST and lemma.startswith(tuple(language.offensive)):
            return True
        places = (lemma.find(root) for root in language.obscene)
        return any(at == 0 or at >= _SHORTEST_PART for at in places)
