import json
import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest
from conftest import assert_refused, command, run
from hypothesis import given
from hypothesis import strategies as st

import lexdb

TEXT = "They purchased a huge house and quickly started to repair it. The film was nearly over.\n"


def rewritten(lexicon, text, **options):
    return lexicon.rewrite(text, **{"rate": 1} | options)[0]


def test_the_seed_decides(starter):
    first, again, other = (starter.rewrite(TEXT * 3, seed=seed, variants=3) for seed in (1, 1, 2))
    assert first == again != other
    assert len({version.text for version in first}) == 3
    assert rewritten(starter, TEXT, rate=0).text == TEXT


def test_only_confident_edits_are_made(starter):
    edits = rewritten(starter, TEXT).edits
    assert len(edits) >= 3
    assert min(edit.confidence for edit in edits) >= 0.6
    assert len(rewritten(starter, TEXT, threshold=0.79).edits) < len(edits)


def test_keep_takes_lemmas_and_phrases(starter):
    def changed(**options):
        return {edit.original for edit in rewritten(starter, TEXT, **options).edits}

    assert {"purchased", "film"} <= changed()
    assert not {"purchased", "film"} & changed(keep=["purchase", "The film"])


def test_simpler_words_are_commoner(starter):
    assert rewritten(starter, "They purchased it.", simpler=True).text == "They bought it."
    assert rewritten(starter, "They bought it.", simpler=True).text == "They bought it."


def test_code_links_and_fixed_phrases_stay(starter):
    kept = [
        "https://example.org/huge/film",
        "film@example.org",
        "`a huge film`",
        "huge_film(start)",
        '<a title="a huge film">',
        "{film}",
        "high school",
        "kicked the bucket",
        "\n```\nThey purchased a film\n```\n",
        "\n\n    They purchased a film\n",
    ]
    result = rewritten(starter, " . They purchased it. See ".join(["", *kept]), threshold=0.05)
    assert len(result.edits) >= 9
    assert [part for part in kept if part not in result.text] == []


@given(st.lists(st.text(max_size=8) | st.sampled_from(TEXT.split())).map(" ".join))
def test_the_edits_are_all_that_changes(starter, text):
    result = rewritten(starter, text)
    for edit in reversed(result.edits):
        assert text[edit.start : edit.end] == edit.original
        text = text[: edit.start] + edit.replacement + text[edit.end :]
    assert text == result.text


def test_every_other_byte_stays():
    data = b"\xef\xbb\xbfThey  purchased\tit \xc3\xa9.\r\n\r\nno end"
    assert subprocess.check_output(
        command("rewrite", "--rate", 1, "--simpler"), input=data
    ) == data.replace(b"purchased", b"bought")


def test_it_streams():
    with subprocess.Popen(
        command("rewrite", "--rate", 1, "--simpler"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
    ) as process:
        process.stdin.write(b"They purchased it.\n")
        assert process.stdout.readline() == b"They bought it.\n"


@pytest.mark.parametrize("variant", [0, 1])
def test_a_text_gets_the_same_edits_in_one_batch_as_line_by_line(starter, variant):
    lines = [
        TEXT,
        "\n",
        "The colour of the enormous theatre slowly altered.\n",
        "映画を観た。\n",
    ] * 9
    together, singly = (
        list(starter.rewrite_lines(given, seed=3, variant=variant))
        for given in (lines, iter(lines))
    )
    assert together == singly
    assert sum(len(piece.edits) for piece in together) > 9


def test_a_flood_through_a_pipe_is_rewritten_as_a_file_is(starter):
    text = ("# A heading, which is never edited\n" * 100 + TEXT) * 50
    assert run("rewrite", stdin=text).stdout == starter.rewrite(text)[0].text != text


def test_ruling_words_out_early_changes_no_confidence_and_loses_few_edits(starter):
    from lexdb.substitution.reading import analyse
    from lexdb.substitution.rewriting import signals, vetoes

    labelled = Path(__file__).parents[1] / "benchmarks/everyday/edits.tsv"
    lines = [line for line in labelled.read_text(encoding="utf-8").splitlines() if "\t" in line]
    texts = [re.sub(r".*\t|\[| => .*\]", "", line) for line in lines[::50]]
    expected = found = 0
    for text in filter(re.compile(r"[A-Z][a-z ,]+\.").fullmatch, texts):
        with starter._session() as engine:
            editor, vocabulary = engine.editor, engine.vocabulary
            spans = vocabulary.language.passages.content_spans(text)
            judged = {
                (each.substitute.start, each.substitute.replacement): signals.confidence(
                    signals.values_of(each.change), editor.weights
                )
                for span in spans
                for each in editor.best_changes(analyse(vocabulary, text, *span))
                if not vetoes.veto(each)
            }
        edits = rewritten(starter, text, spelling="us").edits
        for edit in edits:
            assert edit.confidence == pytest.approx(judged[edit.start, edit.replacement], abs=1e-4)
        expected += any(confidence > 0.6 for confidence in judged.values())
        found += bool(edits)
    assert found >= 0.85 * expected > 10


def test_the_command_equals_the_method(starter):
    versions = starter.rewrite(TEXT, seed=4, variants=2)
    assert run("rewrite", "--seed", 4, "--variants", 2, stdin=TEXT).stdout == "".join(
        v.text for v in versions
    )
    listed = run("rewrite", "--seed", 4, "--edits", stdin=TEXT).stdout.splitlines()[1:]
    assert [line.split("\t")[3] for line in listed] == [edit.original for edit in versions[0].edits]


def test_substitute_with_no_word_covers_every_content_word():
    found = json.loads(run("substitute", "Mr Baker bought a big car.", "--json").stdout)
    assert [result["word"] for result in found] == ["bought", "big", "car"]


def test_a_member_of_a_closed_series_is_left_alone(starter):
    text = "They purchased the fourth turning north, next month."
    edits = starter.rewrite(text, rate=1, threshold=0.2)[0].edits
    assert edits
    assert not {edit.original for edit in edits} & {"fourth", "north", "month"}


def test_the_shared_cases(starter, shared):
    lines = (shared / "cases/rewrite.jsonl").read_text(encoding="utf-8").splitlines()
    for case in map(json.loads, lines):
        for version in starter.rewrite(case["rewrite"], rate=1, variants=5):
            assert all(kept in version.text for kept in case.get("keep", ())), case
            assert not re.search(case.get("reject", "(?!)"), version.text), case


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("We [need] to leave early.", "meant_exactly"),
        ("[Cheap] Hotel Rome found it for us.", "may_be_name"),
        ("The bread [looks] great.", "is_linking"),
        ("Ask the [film] crew about it.", "in_compound"),
        ("Warm [wishes],", "in_label"),
        ("It was a case of [common] sense.", "in_set_phrase"),
        ("The tea was [warm] when it came.", "other_degree"),
        ("The [film] was long for a movie.", "repeats_a_word"),
    ],
)
def test_a_veto_holds_at_any_threshold(starter, marked, reason):
    from lexdb.substitution.reading import analyse
    from lexdb.substitution.rewriting.vetoes import veto

    before, word, after = re.split(r"[\[\]]", marked)
    text = before + word + after
    with starter._session() as engine:
        target = analyse(engine.vocabulary, text, len(before), len(before + word))
        best, *_ = engine.editor.best_changes(target)
        assert veto(best) == reason
    made = rewritten(starter, text, threshold=0).edits
    assert best.substitute.replacement not in [edit.replacement for edit in made]


def test_the_first_variant_has_the_best_substitutes(starter):
    text = "They purchased it."
    best = starter.substitute(text, "purchased").substitutes[0].apply(text)
    versions = [starter.rewrite(text, rate=1, threshold=0.1, variants=4, seed=s) for s in range(6)]
    assert {some[0].text for some in versions} == {best}
    assert len({version.text for some in versions for version in some}) > 1


def test_edits_in_one_sentence_do_not_clash(starter):
    def changed(text):
        return {edit.original for edit in rewritten(starter, text, threshold=0.4).edits}

    assert "purchased" in changed("They purchased it.")
    assert "films" in changed("They like the old films.")
    assert len(changed("They purchased the old films.") & {"purchased", "films"}) == 1
    both = rewritten(starter, "It was enormous, and the other was immense.", threshold=0.3).edits
    assert len({edit.replacement for edit in both}) == len(both) > 0


def test_simpler_favours_the_plainer_word(starter):
    def ranked(**options):
        result = starter.substitute("It was an arduous task.", "arduous", explain=True, **options)
        return {found.lemma: found for found in result.substitutes}

    usual, plain = ranked(), ranked(simpler=True)
    assert plain["hard"].score > 1.5 * usual["hard"].score
    assert plain["hard"].signals["plain"] > plain["difficult"].signals["plain"]
    assert_refused(
        run("substitute", "A big dog.", "big", "--simpler", "--method", "degree"), "--method"
    )


def test_the_confidence_and_simplicity_can_be_fitted(starter, tmp_path):
    db = shutil.copy(starter.path, tmp_path / "own.db")
    text = "They purchased it."
    swords = {
        "contexts": {"c": {"context": text}},
        "targets": {"t": {"context_id": "c", "target": "purchased", "offset": 5, "pos": "VERB"}},
        "substitutes": {"s": {"target_id": "t", "substitute": "buy"}},
        "substitute_labels": {"s": ["FALSE"] * 9 + ["TRUE"]},
    }
    (tmp_path / "swords.json").write_text(json.dumps(swords))
    (tmp_path / "edits.tsv").write_text(
        "wrong\tThey [purchased => bought] it.\ngood\tI saw the [film => movie].\n"
    )
    (tmp_path / "ranked.txt").write_text("They purchased it .\tpurchased\t1\t1:acquired\n" * 200)
    fitted = run("fit", "rewriting", tmp_path / "swords.json", tmp_path / "edits.tsv", "--db", db)
    assert fitted.returncode == 0, fitted.stderr
    assert run("fit", "simplicity", tmp_path / "ranked.txt", "--db", db).returncode == 0
    with lexdb.open(db) as own:
        assert rewritten(own, text).text == text
        assert own.substitute(text, "purchased", simpler=True).substitutes[0].lemma == "acquire"
        assert own.info().own_weights == ["rewriting", "simplicity"]
    (tmp_path / "edits.tsv").write_text("fine\tno edit\n")
    refused = run("fit", "rewriting", tmp_path / "swords.json", tmp_path / "edits.tsv", "--db", db)
    assert_refused(refused, "line 1")


def test_the_rate_keeps_the_surest_edits(starter):
    text = (TEXT + "She owns a big shop, and seldom answers the difficult questions.\n") * 20
    every, some = (rewritten(starter, text, rate=rate, threshold=0.5).edits for rate in (1, 0.15))
    every.sort(key=lambda edit: edit.confidence)
    made, offered = (Counter(edit.original for edit in edits) for edits in (some, every))
    least, most = (made[edit.original] / offered[edit.original] for edit in (every[0], every[-1]))
    assert least + 0.3 < most
