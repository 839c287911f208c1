import json
import os
import re
import signal
import subprocess

import pytest
from conftest import assert_refused, command, run, sql

from lexdb.cli import output
from lexdb.cli.substitute_tables import BRIEFLY
from lexdb.substitution.presenting import AGAINST, FOR

QUERY = ("substitute", "He was a bright boy.", "bright")


def test_every_format_gives_the_same_answer():
    best = json.loads(run(*QUERY, "--json").stdout)["substitutes"][0]["replacement"]
    assert json.loads(run(*QUERY, "--nl").stdout)["substitutes"][0]["replacement"] == best
    assert run(*QUERY, "--csv").stdout.split("\n")[1].split(",")[3] == best
    assert run(*QUERY, "--tsv").stdout.split("\n")[1].split("\t")[3] == best
    assert run(*QUERY).stdout.split("\n")[2].startswith(best)


def test_an_explanation_says_what_counted_for_and_against_each_substitute(small_db):
    query = (*QUERY, "--explain", "--db", small_db)
    substitutes = json.loads(run(*query, "--json").stdout)["substitutes"]
    blocks = re.split(r"\n(?=\S)", run(*query).stdout)[-len(substitutes) :]
    assert any(found["reasons"] for found in substitutes)
    assert any(found["objections"] for found in substitutes)
    short = {FOR[name]: pair[0] for name, pair in BRIEFLY.items()}
    short |= {AGAINST[name]: pair[1] for name, pair in BRIEFLY.items()}
    for found, block in zip(substitutes, blocks, strict=True):
        assert block.startswith(found["replacement"])
        for kind, sentences in (("for", found["reasons"]), ("against", found["objections"])):
            said = f"{kind} {'; '.join(map(short.get, sentences))}"
            assert not sentences or said in " ".join(block.split())


def test_the_papers_methods_are_explained_in_numbers(small_db):
    table = run(*QUERY, "--explain", "--method", "degree", "--db", small_db).stdout
    assert table.splitlines()[1].split() == ["replacement", "score", "incoming", "outgoing"]


@pytest.mark.parametrize("arguments", [("info",), ("describe", "snow"), ("synonyms", "bright")])
def test_simple_commands_start_without_numpy(arguments, small_db):
    result = run(*arguments, "--db", small_db, PYTHONPROFILEIMPORTTIME="1")
    assert result.returncode == 0
    assert "lexdb.api" in result.stderr
    assert "numpy" not in result.stderr


def test_a_batch_goes_on_past_bad_lines():
    lines = [
        '\ufeff{"id": 1, "text": "A big dog.", "word": "big"}\r',
        "not json",
        '{"id": "x", "text": "A big dog.", "word": "cat"}',
        '{"id": 4, "text": "A big dog.", "start": 2, "end": 5, "pos": "JJ"}',
        '{"id": 5, "text": 7, "word": "big"}',
        '{"text": "' + "x" * 2_000_000 + '"}',
    ]
    result = run("substitute", "--batch", "-", "--nl", stdin="\n".join(lines) + "\n\n")
    answers = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 1
    assert [a["id"] for a in answers] == [1, None, "x", 4, 5, None]
    assert ["error" in a for a in answers] == [False, True, True, False, True, True]
    assert answers[0]["substitutes"] == answers[3]["substitutes"] != []


def test_workers_keep_the_order(tmp_path):
    words = ["big", "small", "old"]
    lines = [
        json.dumps({"id": i, "text": f"A {w} dog." + " " * 500, "word": w})
        for i, w in enumerate(words * 300)
    ]
    (tmp_path / "in").write_text("\n".join(lines))
    one, two = (
        run("substitute", "--batch", tmp_path / "in", "--json", "--jobs", n).stdout for n in (1, 2)
    )
    assert one == two
    assert [answer["id"] for answer in json.loads(two)] == list(range(900))


def test_a_batch_answers_each_line_as_it_arrives():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command("similarity", "--batch", "-", "--nl"), **pipes) as process:
        for i in range(5):
            process.stdin.write(json.dumps({"id": i, "word1": "cat", "word2": "dog"}) + "\n")
            assert json.loads(process.stdout.readline())["id"] == i


@pytest.mark.parametrize(
    ("arguments", "saying"),
    [
        (("substitute", "A big dog.", "cat"), "not in the text"),
        ((*QUERY, "--pos", "XYZ"), "Use n, v, a or r"),
        ((*QUERY, "--db", "missing.db"), "lexdb init"),
        ((*QUERY, "--db", __file__), "not a lexdb database"),
        ((*QUERY, "--sources", "encarta"), "wordnet"),
        (("substitute", "--batch", "missing.jsonl"), "Check the path"),
    ],
)
def test_bad_input_gets_one_line(arguments, saying):
    assert_refused(run(*arguments), saying)


def test_an_unwritable_data_folder():
    assert_refused(run(*QUERY, LEXDB_DATA_DIR=f"{__file__}/data"), "LEXDB_DATA_DIR")


def test_two_first_runs_at_once(tmp_path):
    environment = os.environ | {"LEXDB_DATA_DIR": str(tmp_path)}
    runs = [
        subprocess.Popen(command(*QUERY), env=environment, stdout=subprocess.PIPE) for _ in "ab"
    ]
    first, second = (process.communicate()[0] for process in runs)
    assert first == second
    assert b"clever" in first


def test_the_starter_is_read_only(starter):
    assert_refused(run("load", "corpus", __file__, "--db", starter.path), "lexdb init")


def test_foreign_newer_and_damaged_files_are_refused(own_db, tmp_path):
    sql(tmp_path / "other.db", "CREATE TABLE t (x)")
    assert_refused(run("info", "--db", tmp_path / "other.db"), "not a lexdb database")
    (tmp_path / "cut.db").write_bytes(own_db.read_bytes()[:40_000])
    assert_refused(run(*QUERY, "--db", tmp_path / "cut.db"), "damaged")
    sql(own_db, "PRAGMA user_version = 99")
    assert_refused(run("info", "--db", own_db), "Upgrade lexdb")


def test_text_is_never_a_spreadsheet_formula():
    assert (
        output.delimited([["=1+1", " @x", "-y", -0.5, "a=b"]], "csv") == "'=1+1,' @x,'-y,-0.5,a=b\n"
    )


def test_a_closed_input_is_an_empty_one():
    done = subprocess.run(command("rewrite"), capture_output=True, preexec_fn=lambda: os.close(0))
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")


def test_a_closed_pipe_and_ctrl_c_are_quiet():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command("sql", "SELECT * FROM words", "--csv"), **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    with subprocess.Popen(command("describe", "--batch", "-"), bufsize=0, **pipes) as process:
        process.stdin.write(b'{"word": "snow"}\n')
        assert b"white" in process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
