"""A file as people save it gives the same database as a clean one, or a message that says why."""

import bz2
import gzip
import io
import json
import lzma
import sqlite3
import unicodedata
from contextlib import closing, suppress

import pytest
from conftest import run, saved, sql
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb import loaders
from lexdb.loaders import Reading
from lexdb.loaders.readers.corpus import documents, formats
from lexdb.loaders.readers.synonyms.formats import FORMATS as SYNONYM_FORMATS

ROWS = [("Café", "A café; it is, they say, warm."), ("Two", "More words")]
CSV = 'title,text\nCafé,"A café; it is, they say, warm."\nTwo,More words\n'
JSONL = "".join(json.dumps({"title": t, "text": x}, ensure_ascii=False) + "\n" for t, x in ROWS)
PAGE = "<page><title>{}</title><ns>{}</ns><revision><text>{}</text></revision></page>\n"


def read(path, **options):
    found = (d for shard in formats.shards(path, Reading(**options)) for d in shard())
    return [
        tuple(unicodedata.normalize("NFC", " ".join((s or "").split())) for s in (d.title, d.text))
        for d in found
    ]


@pytest.mark.parametrize(
    ("name", "contents"),
    [
        ("a.jsonl", JSONL),
        ("a.jsonl", "\ufeff" + JSONL.replace('"text"', '"Text"').replace("\n", "\r\n\r\n")),
        ("a.jsonl.gz", gzip.compress(JSONL.encode())),
        ("a.csv.bz2", bz2.compress(CSV.encode())),
        ("A.CSV.XZ", lzma.compress(CSV.encode())),
        (
            "a.csv",
            "\ufeffOur corpus,\n,\n" + CSV.upper()[:11] + CSV[11:].replace("\n", "\r\n,\r\n"),
        ),
        ("a.csv", 'Title;Text\nCafé;"A café; it is, they say, warm."\nTwo;More words\n'),
        ("a.csv", unicodedata.normalize("NFD", CSV)),
        ("a.tsv", "title\ttext\n" + "".join(f"{t}\t{x}\n" for t, x in ROWS)),
        (
            "a.xml",
            "<mediawiki>\n"
            + PAGE.format("Talk:x", 1, "no")
            + PAGE.format(
                "Café", 0, "A {{x}}[[c|café]]; it is, they say, warm.&lt;ref&gt;r&lt;/ref&gt;"
            )
            + PAGE.format("Two", 0, "More words[[File:a|[[b]]]]")
            + "</mediawiki>",
        ),
    ],
    ids=range(10),
)
def test_the_same_documents(tmp_path, name, contents):
    assert read(saved(tmp_path, name, contents)) == ROWS


def test_parquet_and_sqlite(tmp_path):
    import pandas as pd

    frame = pd.DataFrame(ROWS, columns=["Heading", "prose"])
    frame.to_parquet(tmp_path / "a.parquet", row_group_size=1)
    assert read(tmp_path / "a.parquet", text_column="prose", title_column="heading") == ROWS
    with closing(sqlite3.connect(tmp_path / "a.db")) as db:
        frame.to_sql("t", db)
    assert read(tmp_path / "a.db", query="SELECT prose AS text, heading AS title FROM t") == ROWS


def test_a_plain_file_is_read_in_stretches(tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "SHARD_CHARACTERS", 100)
    assert read(saved(tmp_path, "a.jsonl", JSONL * 20)) == ROWS * 20
    with pytest.raises(lexdb.InputError, match="line 41"):
        read(saved(tmp_path, "a.jsonl", JSONL * 20 + "{"))


def test_a_folder_says_what_it_skips(tmp_path, caplog):
    saved(tmp_path, "a.md", "Plain words")
    saved(
        tmp_path,
        "b.html",
        "<title>B</title><nav>no</nav><p>One <b>bo</b>ld</p><p>two</p><script>no</script>",
    )
    saved(tmp_path, "c.png", b"\x89PNG\0")
    assert read(tmp_path) == [("a", "Plain words"), ("B", "One bold two")]
    assert "Skipped a file (.png)" in caplog.text


@pytest.mark.parametrize("gap", ["\n\n", "\n", " "])
def test_a_book_is_split_and_loses_no_word(tmp_path, gap):
    book = gap.join(f"Sentence number {i} ends here." for i in range(5000))
    parts = read(saved(tmp_path, "book.txt", book))
    assert 5 < len(parts) < 20
    assert " ".join(text for _, text in parts).split() == book.split()


def test_aozora_loses_its_ruby_and_notes(tmp_path):
    text = f"題\r\n作者\r\n\r\n{'-' * 30}\r\n記号\r\n{'-' * 30}\r\n"
    text += "白い｜雪《ゆき》［＃注］と※［＃「口＋世」、U+546D、1-2］\r\n底本：本"
    assert read(saved(tmp_path, "a.txt", text.encode("cp932")), format="aozora") == [
        ("題", "白い雪と呭")
    ]


def test_warc_pages_are_decoded_as_they_say_and_a_cut_file_is_refused(tmp_path):
    from warcio.statusandheaders import StatusAndHeaders
    from warcio.warcwriter import WARCWriter

    writer = WARCWriter(stream := io.BytesIO(), gzip=False)
    headers = StatusAndHeaders(
        "200 OK", [("Content-Type", "text/html; charset=latin-1")], "HTTP/1.1"
    )
    page = io.BytesIO("<title>T</title><p>A café is here</p>".encode("latin-1"))
    writer.write_record(
        writer.create_warc_record("http://example.org/", "response", page, http_headers=headers)
    )
    assert read(saved(tmp_path, "a.warc", stream.getvalue())) == [("T", "A café is here")]
    with pytest.raises(lexdb.InputError, match="middle of a record"):
        read(saved(tmp_path, "a.warc", stream.getvalue()[:-12]))


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("enwiki-excerpt.xml.bz2", "is a political philosophy"),
        ("wikipedia-ray-charles.zim", "Ray Charles Robinson"),
        ("whirlwind.warc.gz", "Escopete"),
        ("whirlwind.warc.wet.gz", "Escopete"),
        ("aozora-lemon.txt", "不吉な塊が私の心を始終圧えつけていた"),
    ],
)
def test_real_samples(shared, name, phrase):
    assert any(phrase in text for _, text in read(shared / "data/formats" / name))


@pytest.mark.parametrize(
    ("name", "contents", "saying"),
    [
        ("a.txt", "café".encode("cp1252"), "--encoding"),
        ("a.txt", "words".encode("utf-16-le"), "--encoding"),
        ("a.csv", "id,review\n1,fine\n", "--text-column"),
        ("a.csv", "title,text\na,one, two\n", "line 2: more cells"),
        ("a.csv", 'title,text\na,"one\nb,two\n', "Check its quotes"),
        ("a.jsonl", '{"text": 5}', "not a string"),
        ("a.txt.gz", gzip.compress(b"words " * 99)[:-9], "Cannot read"),
        ("a.xml", '<!DOCTYPE x [<!ENTITY a "aaaa">]><mediawiki>&a;</mediawiki>', "entities"),
        ("a.parquet", "words", "not a whole Parquet"),
        ("a.zim", "words", "not a whole ZIM"),
        ("a.db", "words", "--query"),
    ],
    ids=range(11),
)
def test_the_message_names_the_cause(tmp_path, name, contents, saying):
    with pytest.raises(lexdb.InputError, match=saying):
        read(saved(tmp_path, name, contents))


def test_standard_input_with_an_encoding(empty_db):
    assert (
        run(
            "load", "corpus", "-", "--db", empty_db, "--encoding", "ascii", stdin="two cats"
        ).returncode
        == 0
    )
    assert sql(empty_db, "SELECT documents FROM document_frequencies WHERE word = 'cat'") == [(1,)]


BOTH_WAYS = {("bug", "glitch"), ("glitch", "bug")}


@pytest.mark.parametrize(
    ("name", "contents", "pairs"),
    [
        ("a.csv", "bug,glitch\n", BOTH_WAYS),
        ("a.csv", "\ufeffOur terms;\r\n\r\nTerm;Synonym\r\nbug;glitch\r\n;\r\n", BOTH_WAYS),
        ("a.tsv", "note\tsynonym\tword\nx\tglitch\tbug\n", BOTH_WAYS),
        ("a.txt", "# a comment\nbug, glitch\n", BOTH_WAYS),
        ("a.txt", "TV, telly => set\\, box\n", {("tv", "set, box"), ("telly", "set, box")}),
        (
            "a.dat",
            "ISO8859-1\nbug|1\n(noun)|pépin|insect (generic term)|fix (antonym)\n".encode(
                "latin-1"
            ),
            {("bug", "pépin")},
        ),
        (
            "a.jsonl",
            '{"word": "bug", "senses": [{"synonyms": [{"word": "glitch"}]}]}\n'
            '{"word": "x", "lang_code": "fr", "synonyms": [{"word": "y"}]}',
            {("bug", "glitch")},
        ),
    ],
    ids=range(7),
)
def test_thesauri(empty_db, tmp_path, name, contents, pairs):
    loaders.load(empty_db, "thesaurus", [saved(tmp_path, name, contents)])
    assert set(sql(empty_db, "SELECT word, synonym FROM synonyms")) == pairs


def test_a_table_of_three_unnamed_columns_is_ambiguous(empty_db, tmp_path):
    file = saved(tmp_path, "a.csv", "1,bug,glitch\n")
    with pytest.raises(lexdb.InputError, match="--columns"):
        loaders.load(empty_db, "thesaurus", [file])
    loaders.load(empty_db, "thesaurus", [file], reading=Reading(columns="2,3"))
    assert set(sql(empty_db, "SELECT word, synonym FROM synonyms")) == BOTH_WAYS


PIECES = [
    "text",
    "word",
    "synonym",
    "UTF-8",
    "=>",
    "#1.",
    " N. ",
    "] /",
    " /",
    "(1) ",
    '{"word":',
    '{"text":',
    '"senses":',
    "<mediawiki>",
    "<page>",
    "［＃",
    "※",
    *'\n\n\t,;|"\\[]{}()1',
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_no_parser_crashes(tmp_path_factory, text):
    file = saved(tmp_path_factory.getbasetemp(), "fin-eng.dict", text)
    saved(file.parent, "fin-eng.index", text)
    for name in ("text", "html", "aozora", "csv", "tsv", "jsonl", "mediawiki"):
        with suppress(lexdb.InputError):
            assert all(
                isinstance(body, str) for _, body in read(file, format=name, encoding="utf-8")
            )
    for known in SYNONYM_FORMATS.values():
        with suppress(lexdb.InputError):
            assert all(
                isinstance(word, str)
                for group in known.read(file, Reading())
                for word in group.synonyms
            )


def test_an_error_in_standard_input_names_it(empty_db):
    result = run("load", "corpus", "-", "--db", empty_db, stdin='{"text": "a"}\n{"text": 3}\n')
    assert "standard input, line 2" in result.stderr


@pytest.mark.parametrize(
    "headers",
    [
        "WARC-Type: conversion\r\nContent-Type: text/plain",
        "WARC-Type: response\r\nContent-Length: 2",
    ],
)
def test_a_warc_record_without_its_length_or_address_is_refused(tmp_path, headers):
    file = saved(tmp_path, "a.warc", f"WARC/1.0\r\n{headers}\r\n\r\nhi\r\n\r\n".encode())
    with pytest.raises(lexdb.InputError, match="not a whole WARC"):
        read(file)


def test_half_a_surrogate_pair_in_wikitext_is_replaced(tmp_path):
    page = "<page><title>A</title><revision><text>a &amp;#55296; b</text></revision></page>"
    assert read(saved(tmp_path, "a.xml", f"<mediawiki>{page}</mediawiki>")) == [("A", "a ? b")]
