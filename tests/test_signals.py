"""Signals and their weights: they have to match, and a database's own weights are announced."""

import copy
import json
from contextlib import closing

import numpy as np
import pytest
from conftest import FIXTURES, assert_refused, run, sql

import lexdb
from lexdb import loaders
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.training.mixture import Mixture
from lexdb.loaders.training.substitution import Trainer, refit
from lexdb.storage import database
from lexdb.storage.codes import ADJECTIVE
from lexdb.substitution.blend.pairs import WordPairs
from lexdb.substitution.blend.scoring import Scorer
from lexdb.substitution.blend.signal import signal
from lexdb.substitution.blend.signals import GROUPS, SIGNALS
from lexdb.substitution.blend.weights import shipped_weights
from lexdb.support.arrays import Array

QUERY = ("a bright student", "bright")


@pytest.fixture
def temporary_signals(monkeypatch):
    """The signals that a test declares are forgotten after it."""
    for name, value in list(vars(SIGNALS).items()):
        monkeypatch.setattr(SIGNALS, name, copy.deepcopy(value))


def store(db, setting, weights):
    sql(db, "REPLACE INTO settings (name, value) VALUES (?, ?)", setting, json.dumps(weights))


def test_every_signal_is_in_a_group_that_explain_can_describe():
    assert {declared.group for declared in SIGNALS.by_name.values()} == {*GROUPS, "affinity"}


def test_a_signal_without_a_weight_names_the_fix(own_db, temporary_signals):
    @signal("frequency.new", "It is new.")
    def new(pairs: WordPairs) -> Array:
        return pairs.log_frequency

    fix = r"no weight for 'frequency.new'. Run: lexdb fit substitution .*--output .*weights.json"
    with pytest.raises(lexdb.DatabaseError, match=fix):
        lexdb.open(own_db).substitute(*QUERY)


def test_a_weight_without_a_signal_names_the_fix(own_db):
    store(own_db, "blend", {**shipped_weights(), "frequency.misspelt": [1] * 4})
    assert_refused(
        run("substitute", *QUERY, "--db", own_db),
        "'frequency.misspelt', which is no signal. Run: lexdb fit substitution",
    )


def test_one_function_and_a_refit_add_a_signal(own_db, tmp_path, temporary_signals):
    last = lexdb.open(own_db).substitute(*QUERY).substitutes[-1].lemma
    ((favourite,),) = sql(own_db, "SELECT id FROM words WHERE word = ?", last)

    @signal("frequency.favourite", "It is the word that the gold set always wants.")
    def is_favourite(pairs: WordPairs) -> Array:
        return np.asarray(pairs.figures.word[pairs.rows] == favourite)

    items, gold = tmp_path / "items", tmp_path / "gold"
    items.write_text("".join(f"bright.J\t{i}\t1\t{QUERY[0]}\n" for i in range(50)))
    gold.write_text("".join(f"bright.J {i} :: {last} 3;\n" for i in range(50)))
    assert refit(own_db, [(items, gold)])["frequency.favourite"][ADJECTIVE] > 0

    lexicon = lexdb.open(own_db)
    best = lexicon.substitute(*QUERY, explain=True).substitutes[0]
    assert best.lemma == last
    assert best.signals["frequency"] > 0
    assert lexicon.info().own_weights == ["substitution"]


def test_weights_can_be_fitted_where_no_source_has_senses(empty_db, tmp_path):
    loaders.load(empty_db, "thesaurus", FIXTURES / "moby.txt")
    loaders.load(empty_db, "corpus", FIXTURES / "articles.jsonl")
    wanted = lexdb.open(empty_db).substitute(*QUERY, pos="a").substitutes[-1].lemma
    marked = tmp_path / "marked.tsv"
    marked.write_text(f"bright.a\ta [bright] student\t{wanted}\t\n" * 50)
    assert refit(empty_db, [(marked, marked)]) != shipped_weights()


def test_the_gradient_of_the_mixture_is_that_of_its_loss(small_db, tmp_path):
    marked = tmp_path / "marked.tsv"
    marked.write_text(
        "bright.a\tShe is a [bright] student.\tclever\tsmart\n"
        "bright.a\tThe [bright] sun lit the room.\tshining\tbrilliant\n"
    )
    with closing(database.connect(small_db)) as db:
        trainer = Trainer(Writer(db, tmp_path), [(marked, marked)])
        scorer = Scorer(trainer.senses, shipped_weights())
        lists, answers = trainer.answers(trainer.poolers[ADJECTIVE], scorer)
        mixture = Mixture(lists, [trainer.question(answer, scorer) for answer in answers])
    assert {"affinity.kin", "choice.topic", "sense.here"} <= mixture.spreads.keys()

    # The totals that it is fitted on are those that a query gives, apart from rounding.
    weights = np.array([shipped_weights()[name][ADJECTIVE] for name in mixture.spreads])
    for fitted, answer in zip(mixture.totals(weights), answers, strict=True):
        unfitted = shipped_weights()["sense.own"][ADJECTIVE] * answer.scored.signal("sense.own")
        assert np.ptp(fitted + unfitted - answer.scored.totals) < 0.3

    point = np.random.default_rng(0).normal(0.3, 0.1, len(weights))
    steps = 0.01 * np.eye(len(point))
    slopes = [(mixture.loss(point + d)[0] - mixture.loss(point - d)[0]) / 0.02 for d in steps]
    assert np.abs(slopes).max() > 0.1
    assert mixture.loss(point)[1] == pytest.approx(slopes, abs=0.02, rel=0.02)


def test_stored_copies_of_the_shipped_weights_are_not_mentioned(own_db):
    store(own_db, "blend", dict(reversed(shipped_weights().items())))
    assert lexdb.open(own_db).info().own_weights == []
    assert run("info", "--db", own_db).stderr == ""
    assert lexdb.open(lang="ja").info().own_weights == []  # Japanese replaces a few of them


@pytest.mark.parametrize(
    ("setting", "ranking"),
    [("blend", "substitution"), ("senses", "senses"), ("descriptors", "descriptors")],
)
def test_info_says_when_stored_weights_differ(own_db, setting, ranking):
    store(own_db, setting, {"any.signal": 1})
    assert f"its own weights for {ranking}, which differ" in run("info", "--db", own_db).stderr
    assert json.loads(run("info", "--db", own_db, "--json").stdout)["own_weights"] == [ranking]
