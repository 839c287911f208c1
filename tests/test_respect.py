"""These read the starter's wordnet."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest

from lexdb.loaders.starter.unpack import unpacked_starter
from lexdb.substitution.reading import analyse
from lexdb.substitution.respect.candidates import Respect
from lexdb.text.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def kept():
    """A function that gives those of some candidates which are not withheld."""
    with closing(sqlite3.connect(f"file:{unpacked_starter('en')}?mode=ro", uri=True)) as db:
        vocabulary = Vocabulary(db)
        respect = Respect(vocabulary)

        def judge(text, word, candidates):
            ids = np.array([vocabulary.id_of(candidate) for candidate in candidates])
            assert ids.all()
            start = text.index(word)
            demeans = respect.judge(analyse(vocabulary, text, start, start + len(word)))
            pairs = zip(candidates, ids.tolist(), strict=True)
            return [candidate for candidate, id_ in pairs if not (demeans and demeans(id_))]

        yield judge


@pytest.mark.parametrize(
    ("text", "word", "demeaning", "proper"),
    [
        ("He is a black man.", "black", "colored evil wicked bad sinister", "dark-skinned"),
        ("She is black.", "black", "colored evil gloomy", "dark-skinned"),
        ("The students in the room were black.", "black", "criminal evil", "dark-skinned"),
        ("The elderly need care.", "elderly", "dead ancient", "aged"),
        ("He was blind to the danger.", "blind", "stupid", "unaware"),
        ("The disabled child smiled.", "disabled", "crippled lame unfit damaged", "handicapped"),
        ("The blind pianist bowed.", "blind", "ignorant reckless helpless", "sightless"),
        ("My neighbours are deaf.", "deaf", "obtuse stupid insensitive", "hearing-impaired"),
        ("We met a native woman.", "native", "primitive inbred simple", "indigenous"),
        ("An old woman came in.", "old", "senile decrepit antiquated", "elderly"),
        ("The bright student won.", "bright", "gay white", "clever"),
        ("A sightless man sang.", "sightless", "deaf", "blind"),
        ("He is a dwarf.", "dwarf", "midget runt shrimp goblin", "person"),
        ("The immigrants found work.", "immigrants", "alien intruder invader animal", "migrant"),
        ("The girl ran home.", "girl", "chick wench bird maid", "lass"),
    ],
)
def test_a_word_for_a_group_keeps_only_respectful_substitutes(kept, text, word, demeaning, proper):
    assert kept(text, word, [*demeaning.split(), proper]) == [proper]


@pytest.mark.parametrize(
    ("text", "word", "candidates"),
    [
        ("She bought a black car.", "black", "dark sable"),
        ("The sky was black.", "black", "dark gloomy"),
        ("It was blind luck.", "blind", "pure"),
        ("We found an old vase.", "old", "ancient antique"),
        ("He is a cruel man.", "cruel", "wicked evil savage"),
        ("The thief ran off.", "thief", "crook robber"),
    ],
)
def test_other_words_lose_nothing(kept, text, word, candidates):
    assert kept(text, word, candidates.split()) == candidates.split()
