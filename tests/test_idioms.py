"""A word of an idiom is replaced with the whole idiom. The expectations are model-labelled."""

import pytest
from conftest import sentences


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The wedding [took] place in June.", "The wedding occurred in June."),
        ("The wedding took [place] in June.", "The wedding happened in June."),
        ("The wedding [took place] in June.", "The wedding occurred in June."),
        ("We [got] rid of the weeds.", "We removed the weeds."),
        ("They [made] fun of his accent.", "They mocked his accent."),
        ("They [made] fun of his accent.", "They laughed at his accent."),
        ("Ten teams [took] part in the cup.", "Ten teams participated in the cup."),
        ("The delay [gave] rise to rumours.", "The delay led to rumours."),
        ("She broke it on [purpose].", "She broke it deliberately."),
        ("Of [course] we agreed.", "Naturally we agreed."),
        ("The bus came at [last].", "The bus came finally."),
        ("He [switched] on the light.", "He turned on the light."),
    ],
)
def test_it_is_replaced_whole(starter, marked, expected):
    assert expected in sentences(starter, marked)[:5]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("He spoke in general terms.", "general"),
        ("I was struck by the way that she sang.", "way"),
        ("It lies in the end of the tube.", "end"),
        ("The wedding **took** place in June.", "took"),
        ("That is what it took\n\nplace it here.", "took"),
        ("She turned on her heel.", "turned"),
    ],
)
def test_words_that_only_look_like_one_stay_apart(starter, text, word):
    assert starter.substitute(text, word).word == word


def test_a_lemma_or_another_part_of_speech_asks_about_the_word_alone(starter):
    text = "The wedding took place in June."
    assert starter.substitute(text, "took", pos="v").word == "took place"
    assert starter.substitute(text, "took", lemma="take").word == "took"
    assert starter.substitute(text, "place", pos="n").word == "place"


def test_a_whole_text_has_each_idiom_once(starter):
    text = "Of course the wedding took place."
    expected = [("of course", 0, 9), ("wedding", 14, 21), ("take place", 22, 32)]
    for results in (starter.senses(text), starter.suggest(text)):
        assert [(each.lemma, each.start, each.end) for each in results] == expected


def test_no_substitute_leaves_a_preposition_that_it_cannot_take(starter):
    found = sentences(starter, "They [made] fun of his accent.")
    assert found
    assert not {"They mocked of his accent.", "They made his accent."} & set(found)


def test_the_opposite_particle_is_offered_only_where_it_means_the_same(starter):
    found = sentences(starter, "Please [turn] off the tap.")
    assert "Please shut off the tap." in found
    assert "Please turn on the tap." not in found
    assert "He filled out the form." in sentences(starter, "He [filled] in the form.")


def test_a_verb_with_a_preposition_gets_the_likelier_of_its_readings(starter):
    assert "We summoned a vet." in sentences(starter, "We [sent] for a vet.")[:3]
    assert "She underwent surgery." in sentences(starter, "She [went] through surgery.")[:3]
    assert sentences(starter, "They [got] on the ferry.")[0] == "They boarded the ferry."
    assert "I gazed into her eyes." in sentences(starter, "I [looked] into her eyes.")[:3]
    assert starter.substitute("We sent for a vet.", "sent", lemma="send").word == "sent"


def test_senses_and_the_graph_have_the_reading_that_the_substitutes_have(starter):
    text = "We sent for a vet."
    senses, found = starter.senses(text, "sent"), starter.substitute(text, "sent")
    assert senses.word == found.word == "sent for"
    assert found.substitutes[0].sense in {sense.key for sense in senses.senses}
    assert found.substitutes[0].lemma in starter.graph(text, "sent")
    assert "sent for" in [word.word for word in starter.senses(text)]


def test_the_second_word_of_a_verbs_idiom_is_not_listed_again(starter):
    words = [word.word for word in starter.senses("They came round the bend.")]
    assert " ".join(words) == "came round bend"


def test_a_phrase_that_needs_an_infinitive_is_not_put_before_a_noun(starter):
    found = starter.substitute("I feel like a sandwich.", "feel like", n=100).substitutes
    assert "want" in [each.lemma for each in found]
    assert "want to" not in [each.lemma for each in found]


@pytest.mark.parametrize(
    ("text", "phrase", "word"),
    [
        ("We dealt with the leak.", "dealt with", "dealt"),
        ("She made up for the delay.", "made up for", "made up"),
        ("I am proud of you.", "proud of", "proud"),
        ("He has bought a car.", "has bought", "bought"),
        ("I sold the car.", "the car", "car"),
    ],
)
def test_function_words_that_are_pointed_at_with_a_word_are_left_in_place(
    starter, text, phrase, word
):
    found = starter.substitute(text, phrase)
    assert found.substitutes
    assert found == starter.substitute(text, word)


@pytest.mark.parametrize("phrase", ["in front of", "stood quietly", "old house"])
def test_a_phrase_with_more_than_that_is_not_narrowed(starter, phrase):
    text = "He stood quietly in front of the old house."
    assert starter.substitute(text, phrase).word == phrase
