import json

import numpy as np
import pytest
from conftest import assert_refused, run, sql

from lexdb.evaluation import runs, scores
from lexdb.loaders.training import gold
from lexdb.loaders.training.fitting import Example, fit_softmax
from lexdb.loaders.training.substitution import refit
from lexdb.substitution.blend.weights import shipped_weights


def test_scores_worked_by_hand(tmp_path):
    (tmp_path / "gold").write_text(
        "a.n 1 :: well-lit 3;clear 1;\na.n 2 :: x 1;y 1;\na.n 3 :: pn 4;z 1;\na.n 4 :: q 2;\n"
    )
    found = scores.score(
        {"1": ["well lit", "clear", "clear"], "2": ["no", "x"]}, gold.read_gold(tmp_path / "gold")
    )
    assert (found["items"], found["attempted"]) == (3, 2)
    assert (found["best_precision"], found["best_recall"]) == (37.5, 25)
    assert (found["oot_precision"], found["oot_recall"]) == (75, 50)
    assert (found["best_mode_precision"], found["best_mode_recall"]) == (100, 50)
    assert (found["p_at_1"], found["gap"]) == (33.33, 41.67)


def test_the_published_baselines(shared):
    folder = shared / "data/gold/semeval2007"
    best, oot = (
        json.loads(
            run("evaluate", "answers", folder / name, folder / "gold.trial", "--json").stdout
        )
        for name in ("BL.out", "BLoutof10.out")
    )
    assert (best["best_recall"], best["best_mode_recall"]) == (10.52, 12.81)
    assert (oot["oot_recall"], oot["oot_mode_recall"]) == (21.57, 29.06)


def test_the_starter_keeps_its_accuracy(starter, shared):
    folder = shared / "data/gold/semeval2007"
    answers = runs.substitutes(starter, gold.read_items(folder / "lexsub_trial.xml"))
    found = scores.score(answers, gold.read_gold(folder / "gold.trial"))
    assert found["best_recall"] > 19
    assert found["oot_recall"] > 49.5
    assert (
        runs.spearman(starter, gold.read_pairs(shared / "data/gold/ws353.tsv"))[0]["spearman"]
        > 0.66
    )


def test_fitting_finds_the_signal_that_matters():
    random = np.random.default_rng(0)
    lists = [
        {"good": random.random(5), "noise": random.random(5), "flat": np.ones(5)}
        for _ in range(200)
    ]
    weights = fit_softmax([Example(s, (s["good"] == s["good"].max()) * 1.0) for s in lists], 1)
    assert weights["good"] > 10 * abs(weights["noise"])
    assert "flat" not in weights


def test_refitting_stores_its_weights(own_db, tmp_path):
    (tmp_path / "items").write_text(
        "bright.J\t1\t1\ta bright student\nbright.J\t2\t1\ta bright sun\n"
    )
    (tmp_path / "gold").write_text("bright.J 1 :: clever 3;\nbright.J 2 :: shining 3;\n")
    setting = "SELECT value FROM settings WHERE name = 'blend'"
    assert sql(own_db, setting) == []
    weights = refit(own_db, [(tmp_path / "items", tmp_path / "gold")])
    assert json.loads(sql(own_db, setting)[0][0]) == {n: list(w) for n, w in weights.items()}
    assert weights != shipped_weights()


@pytest.fixture
def judged(tmp_path):
    """A file of marked sentences and one of JSON Lines. Each holds both its items and its gold."""
    (tmp_path / "marked.tsv").write_text(
        "bright.a\tA [bright] student.\tsmart\tclever\nbright.a\tA [bright] sun.\tzorbly\n"
    )
    line = {"text": "A bright student.", "start": 2, "end": 8, "good": ["smart", "clever"]}
    (tmp_path / "lines.jsonl").write_text(json.dumps(line))
    return tmp_path / "marked.tsv", tmp_path / "lines.jsonl"


def test_a_file_that_holds_its_gold_is_evaluated_alone(small_db, judged, tmp_path):
    def evaluated(*files):
        return run("evaluate", "substitution", *files, "--db", small_db, "--json")

    marked, lines = (json.loads(evaluated(file).stdout) for file in judged)
    assert [(found["items"], found["p_at_1"]) for found in (marked, lines)] == [(2, 50), (1, 100)]
    assert json.loads(evaluated(judged[0], judged[0]).stdout) == marked
    (tmp_path / "items").write_text("bright.J\t1\t1\ta bright student\n")
    assert_refused(evaluated(tmp_path / "items"), "Give its gold file")
    piped = run("evaluate", "substitution", "/dev/stdin", stdin=judged[0].read_text())
    assert_refused(piped, "is a pipe")


def test_fitting_takes_pairs_of_files_among_single_ones(own_db, judged, tmp_path):
    (items := tmp_path / "items").write_text("bright.J\t1\t1\ta bright sun\n")
    (answers := tmp_path / "gold").write_text("bright.J 1 :: shining 3;\n")
    marked, lines = judged
    assert_refused(run("fit", "substitution", marked, items, "--db", own_db), "Give its gold file")
    result = run("fit", "substitution", marked, items, answers, lines, "--db", own_db)
    weights = refit(own_db, [(marked, marked), (items, answers), (lines, lines)])
    assert json.loads(result.stdout) == {name: list(four) for name, four in weights.items()}
