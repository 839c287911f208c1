"""The choice of a sense on the starter, and what it does to substitutes."""

import re

import pytest


def ask(query, marked, **options):
    before, word, after = re.split(r"[\[\]]", marked)
    span = {"start": len(before), "end": len(before + word)}
    return query(before + word + after, **span, **options)


def lemmas(starter, marked, **options):
    return [found.lemma for found in ask(starter.substitute, marked, **options).substitutes]


@pytest.mark.parametrize(
    ("first", "its_word", "second", "other_word"),
    [
        ("The firm [fired] two managers.", "dismiss", "Troops [fired] their rifles.", "shoot"),
        ("He is a [bright] boy.", "clever", "A [bright] lamp lit the hall.", "brilliant"),
        ("A [bug] crawled on the leaf.", "insect", "We fixed a [bug] in the software.", "error"),
        pytest.param(
            *("He is a [bright] pupil.", "clever", "A [bright] lamp lit the hall.", "brilliant"),
            marks=pytest.mark.xfail(reason="too little ties 'pupil' to cleverness"),
        ),
        pytest.param(
            *("The [plant] needs water.", "flower", "The [plant] employs 400 workers.", "factory"),
            marks=pytest.mark.xfail(reason="water goes with both kinds of plant"),
        ),
    ],
)
def test_the_sentence_decides_the_sense(starter, first, its_word, second, other_word):
    keys = [ask(starter.senses, marked).senses[0].key for marked in (first, second)]
    assert keys[0] != keys[1]
    for marked, wanted, unwanted in ((first, its_word, other_word), (second, other_word, its_word)):
        found = lemmas(starter, marked, n=300)
        assert wanted in found[:5]
        assert unwanted not in found[: found.index(wanted)]


def test_a_sense_of_computing_needs_a_sentence_about_computing(starter):
    online = ask(starter.senses, "Her blog [post] got hundreds of comments.").senses
    assert "%" not in online[0].key  # no wordnet has it
    outdoors = ask(starter.senses, "He tied the horse to a wooden [post].").senses
    assert {sense.key: sense.probability for sense in outdoors}[online[0].key] < 0.05


def test_scores_are_low_where_the_sense_has_no_good_substitute(starter):
    def total(marked):
        return sum(found.score for found in ask(starter.substitute, marked, n=300).substitutes)

    assert total("The show [begins] at noon.") > 2 * total("The video went [viral] overnight.")
    assert total("The show [begins] at noon.") <= 1


def test_a_chosen_sense_overrules_the_sentence(starter):
    marked = "The firm [fired] two managers."
    shooting = ask(starter.senses, "Troops [fired] their rifles.").senses[0].key
    found = ask(starter.substitute, marked, sense=shooting).substitutes
    assert {each.sense for each in found} == {shooting}
    assert found[0].lemma not in lemmas(starter, marked, n=2)


def test_a_numeral_has_its_own_senses(starter):
    assert starter.senses("It cost 100 pounds.", "100", pos="a").senses[0].key.startswith("100%")
