"""`lexdb augment`, `Lexicon.augment`, and sending a `Lexicon` to another process."""

import csv
import gzip
import io
import json
import multiprocessing
import os
import pickle
import pty
import signal
import subprocess
import sys
from datetime import datetime
from decimal import Decimal
from functools import partial

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import assert_refused, command, run, saved
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb.augmenting.copying import copy_with_new_rows
from lexdb.augmenting.opening import opened_table, with_format
from lexdb.augmenting.table import Columns
from lexdb.loaders import Reading

CLEAR = "They purchased a huge house."
LOW = ("--threshold", 0.1)
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def copied(path, change=lambda text: [text.replace("big", "large")], header=True, **reading):
    """The table's bytes with the new rows that `change` makes, whatever lexdb would have chosen."""

    def vary(groups):
        for texts in groups:
            yield [[new for new in change(text) if new != text] if text else [] for text in texts]

    out, columns = io.BytesIO(), Columns(reading.pop("column", "text"), "augmented")
    settled = with_format(str(path), Reading(**reading))
    with opened_table(str(path), settled, columns, 1, has_header=header) as table:
        copy_with_new_rows(table, out, vary, show_progress=False)
    return out.getvalue()


def many_rows(count):
    return "id,text\n" + "".join(f"{i},They purchased {i} huge houses.\n" for i in range(count))


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "exact.csv",
            'id,x,x,text\n007,1.10,NA,big\n"8", =1 ,"",\n',
            "id,x,x,text,augmented\n007,1.10,NA,big,false\n007,1.10,NA,large,true\n"
            '"8", =1 ,"",,false\n',
        ),
        (
            "excel.csv",
            '\ufefftext;n\r\n"big;\n""a""\r\n\r\nb";1,5\r\n\r\nbig, too;2',
            '\ufefftext;n;augmented\r\n"big;\n""a""\r\n\r\nb";1,5;false\r\n'
            '"large;\n""a""\r\n\r\nb";1,5;true\r\n\r\nbig, too;2;false\r\nlarge, too;2;true\r\n',
        ),
        (
            "titled.csv",
            'Reviews,\n\nid, Text\n1, "big, really"\n',
            'Reviews,\n\nid, Text,augmented\n1, "big, really",false\n1, "large, really",true\n',
        ),
        (
            "cases.csv",
            "Text,text\rbig,big\r",
            "Text,text,augmented\rbig,big,false\rbig,large,true\r",
        ),
        (
            "short.csv",
            "id,text,n\n1\n2,big\n3,a,4,\n",
            "id,text,n,augmented\n1,,,false\n2,big,,false\n2,large,,true\n3,a,4,false,\n",
        ),
        ("bare.csv", "text\n", "text,augmented\n"),
        (
            "mark.csv",
            "id,text\n\ufeff1,a\n",
            "id,text,augmented\n\ufeff1,a,false\n",
        ),
        (
            "glue.tsv",
            'n\ttext\n1\t"It is big\n2\tso it is"\n3\t"No," a big "one"\n4\t"big\n',
            'n\ttext\taugmented\n1\t"It is big\tfalse\n1\t"It is large\ttrue\n2\tso it is"\tfalse\n'
            '3\t"No," a big "one"\tfalse\n3\t"No," a large "one"\ttrue\n'
            '4\t"big\tfalse\n4\t"large\ttrue\n',
        ),
        (
            "pandas.tsv",
            'n\ttext\n1\t"big\n\n""b"""\n2\t"a\tb"\n',
            'n\ttext\taugmented\n1\t"big\n\n""b"""\tfalse\n1\t"large\n\n""b"""\ttrue\n'
            '2\t"a\tb"\tfalse\n',
        ),
        (
            "numbers.jsonl",
            '{"z":1e400,"m":{"text":"big"},"text":"big \\u00e9","a":1.10,"b":NaN}\r\n',
            '{"z":1e400,"m":{"text":"big"},"text":"big \\u00e9","a":1.10,"b":NaN,'
            '"augmented":false}\r\n'
            '{"z":1e400,"m":{"text":"big"},"text":"large \\u00e9","a":1.10,"b":NaN,'
            '"augmented":true}\r\n',
        ),
        (
            "missing.jsonl",
            '\ufeff{}\n{"text": null}\n\n{"text": 4}\n { "text": "big é\u2028" } ',
            '\ufeff{"augmented":false}\n{"text": null, "augmented": false}\n\n'
            '{"text": 4, "augmented": false}\n { "text": "big é\u2028", "augmented": false } \n'
            ' { "text": "large é\u2028", "augmented": true } \n',
        ),
        ("empty.jsonl", "", ""),
    ],
)
def test_only_the_text_and_the_mark_are_written_anew(tmp_path, name, before, after):
    assert copied(saved(tmp_path, name, before)).decode() == after


def test_an_integer_of_any_length_is_kept(tmp_path):
    digits = "9" * 5000
    path = saved(tmp_path, "a.jsonl", f'{{"n": {digits}, "text": "big"}}')
    assert copied(path).decode().count(f'"n": {digits},') == 2


CELLS = st.text(' ab,;"\t\r\né\ufeff\u2028', max_size=6)


@given(st.lists(st.tuples(CELLS, CELLS), max_size=5), st.sampled_from(",;"), st.booleans())
def test_a_csv_reader_finds_the_same_cells(tmp_path_factory, rows, delimiter, quote_all):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=int(quote_all))
    writer.writerows([("n", "text"), *((n, f"a{cell}") for n, cell in rows)])
    path = saved(tmp_path_factory.mktemp("csv"), "a.csv", text.getvalue())
    out = io.StringIO(copied(path, lambda text: [f'{text},;"']).decode(), newline="")
    assert list(csv.reader(out, delimiter=delimiter))[1:] == [
        row for n, cell in rows for row in ([n, f"a{cell}", "false"], [n, f'a{cell},;"', "true"])
    ]


def test_a_table_with_no_header_has_numbered_columns(tmp_path):
    path = saved(tmp_path, "a.tsv", 'x\t\t"big\ny\t*\ta"\n')
    assert copied(path, header=False, column="3") == (
        b'x\t\t"big\tfalse\nx\t\t"large\ttrue\ny\t*\ta"\tfalse\n'
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_the_output_has_the_encoding_of_the_input(tmp_path, encoding):
    path = saved(tmp_path, "a.csv", "text\nbig café\n".encode(encoding))
    expected = "text,augmented\nbig café,false\nlarge café,true\n"
    assert copied(path, encoding=encoding) == expected.encode(encoding)


def test_a_new_cell_is_never_a_new_formula_or_unwritable(tmp_path):
    path = saved(tmp_path, "a.csv", "text\nplus one\n=big\n")
    out = copied(path, lambda text: [f"+{text}", f"{text}語"], encoding="ascii")
    assert out == b"text,augmented\nplus one,false\n=big,false\n+=big,true\n"


@pytest.mark.parametrize(
    ("name", "content", "saying"),
    [
        ("a.csv", "id;body\n1;text\n", "no column 'text'. Give --text-column one of: 'id', 'body'"),
        ("a.csv", "text,text\na,b\n", "Two columns are called 'text'"),
        ("a.csv", "text,augmented\na,b\n", "--mark-column"),
        ("a.csv", 'n,text\n1,"a\nb"\n2,a,b\n', "line 4: 3 cells, but the header has 2"),
        ("a.csv", 'n,text\n1,"a\n2,b\n', "line 2: a quoted cell is never closed"),
        ("a.csv", '"n,text\n1,a\n', "line 1: a quoted cell is never closed"),
        ("a.csv", 'n,text\n1,"a" b\n', "line 2: a quoted cell goes on"),
        ("a.csv", b"text\n" + b"a\n" * 9000 + b"caf\xe9\n", "--encoding cp1252.* line 9002"),
        ("a.csv", "text\na\n".encode("utf-16"), "--encoding utf-16"),
        ("a.csv", "\n", "is empty"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b\n', "line 2: Unterminated string"),
        ("a.jsonl", '{"text": "a"}\n"b"\n', "line 2: Not an object"),
        ("a.json", '[\n{"text": "a"}\n]', "line 1: a JSON array"),
        ("a.jsonl", '{"a":' * 10**5, "line 1: Nested too deeply"),
        ("a.jsonl", '{"text": ["a"]}\n', "line 1: the text is not a string"),
        ("a.jsonl", '{"a": 1}\n{"b": 2}\n', "one of: 'a', 'b'"),
        ("a.jsonl", '{"text": "a"}\n{"augmented": 1}\n', "line 2, already has a column"),
        ("a.parquet", "text\na\n", "as Parquet"),
        ("a.xlsx", "text\na\n", "Save it as CSV"),
        ("a.txt", "text\na\n", "--format"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_table_is_refused_with_its_cause(tmp_path, name, content, saying):
    with pytest.raises(lexdb.InputError, match=saying):
        copied(saved(tmp_path, name, content))


def copied_parquet(tmp_path, table, **options):
    pq.write_table(table, tmp_path / "a.parquet", **options)
    return io.BytesIO(copied(tmp_path / "a.parquet"))


@pytest.mark.parametrize(
    "kind", [pa.string(), pa.large_string(), pa.dictionary(pa.int8(), pa.string())], ids=str
)
def test_parquet_keeps_its_types_and_metadata(tmp_path, kind):
    columns = {
        "n": pa.array([2**63 + 1, None, 3], pa.uint64()),
        "text": pa.array(["big", None, ""], kind),
        "price": [Decimal("1.10"), None, Decimal("2.00")],
        "time": pa.array([1, 2, 3], pa.timestamp("ns", "Asia/Tokyo")),
        "nested": [{"a": [1, None]}, None, {"a": []}],
        "label": pa.array(["x", "y", "x"]).dictionary_encode(),
    }
    table = pa.table(columns, metadata={"mine": "kept"})
    out = copied_parquet(tmp_path, table, row_group_size=2, compression="zstd")
    before, after = pq.read_table(tmp_path / "a.parquet"), pq.read_table(out)
    assert after.drop_columns("augmented").schema.equals(before.schema, check_metadata=True)
    first, *others = (row | {"augmented": False} for row in before.to_pylist())
    assert after.to_pylist() == [first, first | {"text": "large", "augmented": True}, *others]
    assert pq.read_metadata(out).row_group(0).column(0).compression == "ZSTD"


def test_a_dictionary_of_texts_gets_room_for_the_new_ones(tmp_path):
    frame = pd.DataFrame({"text": pd.Categorical([f"big {i}" for i in range(100)])})
    after = pd.read_parquet(copied_parquet(tmp_path, pa.Table.from_pandas(frame)))
    assert list(after.text) == [f"{word} {i}" for i in range(100) for word in ("big", "large")]


@pytest.mark.parametrize(("index", "expected"), [(None, [0, 1, 2]), (["a", "b"], ["a", "a", "b"])])
def test_pandas_reads_what_it_wrote(tmp_path, index, expected):
    frame = pd.DataFrame({"text": ["big", None], "n": pd.array([1, None], "Int64")}, index)
    after = pd.read_parquet(copied_parquet(tmp_path, pa.Table.from_pandas(frame)))
    assert list(after.index) == expected
    assert after.dtypes.to_dict() == frame.dtypes.to_dict() | {"augmented": bool}


def test_pandas_reads_a_table_whose_columns_were_numbers(tmp_path):
    pd.DataFrame([["big", 1]]).to_parquet(tmp_path / "a.parquet")
    after = pd.read_parquet(io.BytesIO(copied(tmp_path / "a.parquet", column="0")))
    assert after.to_numpy().tolist() == [["big", 1, False], ["large", 1, True]]


def test_the_features_of_a_hugging_face_data_set_gain_the_mark(tmp_path):
    features = {"text": {"dtype": "string", "_type": "Value"}}
    metadata = {"huggingface": json.dumps({"info": {"features": features}})}
    schema = pq.read_schema(copied_parquet(tmp_path, pa.table({"text": ["a"]}, metadata=metadata)))
    assert json.loads(schema.metadata[b"huggingface"])["info"]["features"] == features | {
        "augmented": {"dtype": "bool", "_type": "Value"}
    }


def test_a_far_date_from_spark_is_kept(tmp_path):
    table = pa.table({"text": ["big"], "until": [datetime(9999, 12, 31)]})
    out = copied_parquet(tmp_path, table, use_deprecated_int96_timestamps=True)
    after = pq.ParquetFile(out, coerce_int96_timestamp_unit="us")
    assert after.schema.column(1).physical_type == "INT96"
    assert after.read()["until"].to_pylist() == [datetime(9999, 12, 31)] * 2


def test_a_parquet_column_of_numbers_is_refused(tmp_path):
    with pytest.raises(lexdb.InputError, match="holds int64, not text"):
        copied_parquet(tmp_path, pa.table({"text": [1]}))


def test_the_command_adds_the_rows_that_python_gives_and_counts_them(starter):
    table = f"text,label\n{CLEAR},negative\n,positive\nQwzx.,huge\n"
    options = ("--format", "csv", "--text-column", "text", "--variants", 3, "--seed", 5, *LOW)
    result = run("augment", *options, stdin=table)
    versions = starter.augment(CLEAR, variants=3, seed=5, threshold=0.1)
    assert len({CLEAR, *versions}) == 4
    assert result.stdout.splitlines() == [
        "text,label,augmented",
        f"{CLEAR},negative,false",
        *(f"{version},negative,true" for version in versions),
        ",positive,false",
        "Qwzx.,huge,false",
    ]
    counts, advice = result.stderr.splitlines()
    assert counts == "Read 3 rows and added 3. 1 could not be varied, and 1 had no text."
    assert "--threshold below 0.1" in advice


def test_a_table_can_be_augmented_twice_and_compressed(tmp_path):
    first = saved(tmp_path, "a.jsonl", json.dumps({"text": CLEAR}))
    second = tmp_path / "b.jsonl.gz"
    assert run("augment", first, "--text-column", "text", "-o", second, *LOW).stdout == ""
    assert len(gzip.decompress(second.read_bytes()).splitlines()) == 2
    assert_refused(run("augment", second, "--text-column", "text"), "--mark-column")
    again = run("augment", second, "--text-column", "text", "--mark-column", "again", *LOW)
    rows = list(map(json.loads, again.stdout.splitlines()))
    assert [(row["augmented"], row["again"]) for row in rows][:3] == [
        (False, False),
        (False, True),
        (True, False),
    ]


def test_the_output_does_not_depend_on_the_number_of_jobs(tmp_path):
    path = saved(tmp_path, "a.csv", many_rows(1000))
    alone, together = (
        run("augment", path, "--text-column", "text", "--jobs", jobs, *LOW) for jobs in (1, 2)
    )
    assert alone.stdout.count("true") > 500
    assert (alone.stdout, alone.stderr) == (together.stdout, together.stderr)


def test_the_output_is_never_the_input_a_database_or_another_format(tmp_path, own_db):
    path = saved(tmp_path, "a.csv", many_rows(1))
    (tmp_path / "link.csv").symlink_to(path)
    augment = partial(run, "augment", path, "--text-column", "text", "-o")
    assert_refused(augment(tmp_path / "link.csv"), "is an input")
    assert_refused(augment(own_db), "is a database")
    assert_refused(augment(tmp_path / "a.parquet"), "the output is csv")
    piped = command("augment", "--format", "csv", "--text-column", "text")
    with path.open("rb") as source, path.open("ab") as appended:
        assert subprocess.run([*piped, "-o", path], stdin=source).returncode == 1
        assert subprocess.run([*piped, path], stdout=appended).returncode == 1
    assert path.read_text() == many_rows(1)


def test_a_fault_late_in_a_file_is_found_before_anything_is_printed(tmp_path):
    path = saved(tmp_path, "a.csv", many_rows(3000) + "1,2,3\n")
    result = run("augment", path, "--text-column", "text")
    assert_refused(result, "line 3002")
    assert result.stdout == ""


def test_a_failure_or_ctrl_c_leaves_the_old_output(tmp_path):
    out = saved(tmp_path, "out.csv", "old")
    arguments = ("augment", "--format", "csv", "--text-column", "text", "-o", out)
    assert_refused(run(*arguments, stdin="n,text\n1,2,3\n"), "Standard input, line 2")
    with subprocess.Popen(command(*arguments), **PIPES) as process:
        process.stdin.write(b"n,text\n" + (b"1" * 999 + b",\n") * 9000)  # more than a pipe holds
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", 130)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.csv", "old")]


@pytest.mark.parametrize("is_interrupted", [True, False])
def test_busy_workers_end_quietly(tmp_path, is_interrupted):
    path = saved(tmp_path, "a.csv", many_rows(50_000))
    arguments = command("augment", path, "--text-column", "text", "--jobs", 2)
    with subprocess.Popen(arguments, **PIPES) as process:
        assert any(line.startswith(b"600,") for line in process.stdout)
        if is_interrupted:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 130 if is_interrupted else 1)


def test_rows_are_printed_before_a_pipe_ends():
    arguments = ("augment", "--format", "csv", "--text-column", "text")
    with subprocess.Popen(command(*arguments), **PIPES) as process:
        process.stdin.write(many_rows(600).encode())
        process.stdin.flush()
        assert process.stdout.readline() == b"id,text,augmented\n"
        process.stdin.close()
        assert process.stdout.read().count(b"false") == 600


@pytest.mark.parametrize("form", ["csv", "parquet"])
def test_a_closed_pipe_is_quiet(tmp_path, form):
    getattr(pd.DataFrame({"text": [CLEAR]}), f"to_{form}")(path := tmp_path / f"a.{form}")
    with subprocess.Popen(command("augment", path, "--text-column", "text"), **PIPES) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_parquet_goes_through_pipes_but_not_to_a_terminal():
    table = pd.DataFrame({"text": [CLEAR]}).to_parquet()
    arguments = command("augment", "--format", "parquet", "--text-column", "text", *LOW)
    piped = subprocess.check_output(arguments, input=table)
    assert list(pd.read_parquet(io.BytesIO(piped)).augmented) == [False, True]
    screen, terminal = pty.openpty()
    result = subprocess.run(arguments, input=table, stdout=terminal, stderr=subprocess.PIPE)
    os.close(screen)
    os.close(terminal)
    assert b"Name a file with -o" in result.stderr


def test_missing_values_get_no_versions(starter):
    own = starter.augment(CLEAR, threshold=0.1)
    texts = [None, CLEAR, float("nan"), pd.NA, "", " ", CLEAR]
    assert len(own) == 1
    assert starter.augment(texts, threshold=0.1) == [[], own, [], [], [], [], own]
    assert starter.augment(pa.array([CLEAR, None]), threshold=0.1) == [own, []]
    assert starter.augment([]) == starter.augment(None) == []


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_a_series_keeps_its_index(starter, dtype):
    series = pd.Series([CLEAR, None, CLEAR], index=[7, 3, 7], name="text", dtype=dtype)
    result = starter.augment(series, variants=2, threshold=0.1)
    assert (result.name, list(result.index)) == ("text", [7, 3, 7])
    assert list(result.explode().dropna().index) == [7] * 4


def test_each_text_goes_to_the_starter_of_its_script(starter):
    texts = [CLEAR, "彼は大きな家を購入した。"]
    apart = [
        lexdb.open(lang=lang).augment(text, threshold=0)
        for lang, text in zip(("en", "ja"), texts, strict=True)
    ]
    assert all(apart)
    assert starter.augment(texts, threshold=0) == apart


def test_odd_text_is_varied_and_otherwise_kept(starter):
    (version,) = starter.augment(f" {CLEAR}\r\n\ud83d\0 ", threshold=0.1)
    assert version.startswith(" They ")
    assert version.endswith(".\r\n\ud83d\0 ")


@pytest.mark.parametrize(
    ("texts", "options", "saying"),
    [
        (["a", 4], {}, "position 1 is of type int"),
        (pd.DataFrame({"text": ["a"]}), {}, "one column"),
        ({"text": ["a"]}, {}, "one column"),
        (["a"], {"variants": 0}, "between 1 and"),
        (["a"], {"jobs": 0}, "jobs"),
        ([], {"rate": 2}, "from 0 to 1"),
    ],
)
def test_bad_arguments_are_refused(starter, texts, options, saying):
    with pytest.raises(lexdb.QueryError, match=saying):
        starter.augment(texts, **options)


def test_a_pickle_is_the_same_before_and_after_queries(small_db):
    for path in (None, small_db):
        before = pickle.dumps(lexicon := lexdb.open(path))
        lexicon.augment([CLEAR])
        assert pickle.dumps(lexicon) == before == pickle.dumps(lexdb.open(path))


@pytest.mark.parametrize("is_named", [True, False])
def test_a_pickle_opens_the_same_file_anywhere(small_db, tmp_path, monkeypatch, is_named):
    monkeypatch.chdir(small_db.parent)
    lexicon = lexdb.open(small_db.name if is_named else None)
    expected = str(lexicon.path.resolve())
    monkeypatch.chdir(tmp_path)
    printed = subprocess.check_output(
        [sys.executable, "-c", "import pickle, sys; print(pickle.load(sys.stdin.buffer).path)"],
        input=pickle.dumps(lexicon),
        env=os.environ | {"LEXDB_DB": "other.db", "LEXDB_DATA_DIR": "other"},
    )
    assert printed.decode().strip() == expected


def test_a_missing_database_fails_the_query_and_not_the_unpickling(own_db):
    with lexdb.open(own_db) as lexicon:
        pickled = pickle.dumps(lexicon)
    own_db.unlink()
    copy = pickle.loads(pickled)
    with pytest.raises(lexdb.DatabaseError):
        copy.info()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_lexicon_works_in_a_pool(starter, method):
    augment, texts = partial(starter.augment, threshold=0.1), [CLEAR, "She purchased food."]
    expected = augment(texts)
    assert all(expected)
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(augment, texts) == expected
