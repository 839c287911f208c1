"""Targets that are answered together, and those that have nothing to rank."""

import pytest
from conftest import sql

import lexdb
from lexdb.api.batching import substitute_each
from lexdb.substitution.options import Options

QUERIES = [
    {"text": "She paid the check into the bank.", "word": "bank"},
    {"text": "She paid the check into the bank.", "word": "the"},
    {"text": "They sat on the bank of the river.", "word": "bank"},
    {"text": "We met a zorblatt there.", "word": "zorblatt"},
    {"text": "They purchased two films.", "start": 5},
    {"text": "He is a bright pupil.", "word": "bright", "pos": "a"},
]


@pytest.mark.parametrize("options", [{}, {"by_sense": True, "explain": True}, {"n": 2}])
def test_a_group_gets_the_answers_of_single_queries(starter, options):
    together = substitute_each(starter, QUERIES, Options(**options))
    assert together == [starter.substitute(**query, **options) for query in QUERIES]
    assert [bool(each.substitutes) for each in together] == [True, False, True, False, True, True]


def test_a_text_gets_the_senses_of_its_single_words(starter):
    text = "The old bank raised its rates, and the market fell. " * 30
    found = starter.senses(text)
    assert len(found) > 150
    assert found == [starter.senses(text, start=each.start) for each in found]


def test_a_note_about_senses_does_not_speak_of_replacing(starter):
    note = starter.senses("The cat sat.", "The").note
    assert "function word" in note
    assert "replace" not in note


def test_a_wrong_key_is_refused_for_a_word_with_no_shortlist(own_db):
    sql(own_db, "DELETE FROM candidates")
    lexicon, text = lexdb.open(own_db), "He is a bright pupil."
    key = lexicon.senses(text, "bright").senses[0].key
    assert lexicon.substitute(text, "bright", sense=key).substitutes == []
    with pytest.raises(lexdb.QueryError, match="has no sense 'wrong'"):
        lexicon.substitute(text, "bright", sense="wrong")


def test_a_filter_may_leave_an_adjective_no_candidate(starter):
    found = starter.substitute("He is a bright pupil.", "bright", min_sources=12)
    assert found.substitutes == []
    assert "no synonym" in found.note
