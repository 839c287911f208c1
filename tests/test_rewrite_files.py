"""What `lexdb rewrite` does with each kind of file, by its name or its content."""

import gzip
import io
import subprocess

import pytest
from conftest import assert_refused, command, run

from lexdb.cli import prose_input, prose_kinds
from lexdb.errors import InputError
from lexdb.loaders.readers import files

SENTENCE = "They purchased it.\n"
EDITING = ("rewrite", "--rate", 1, "--simpler")


def read(path, format=None, encoding="utf-8"):
    with prose_input.opened(str(path), encoding, format, reread=False) as source:
        return source.format, "".join(source.lines())


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        ("a.rst", "reStructuredText"),
        ("a.rst.txt", "reStructuredText"),
        ("a.TEX", "LaTeX"),
        ("a.adoc", "AsciiDoc"),
        *((name, "lexdb augment") for name in ("a.csv", "a.xlsx", "a.jsonl", "a.yml", "a.b.py")),
    ],
)
def test_a_name_is_refused_unless_a_format_is_given(tmp_path, name, saying):
    (path := tmp_path / name).write_text(SENTENCE)
    with pytest.raises(InputError, match=saying):
        read(path)
    assert read(path, "text") == ("text", SENTENCE)


@pytest.mark.parametrize("may_wait", [True, False])
@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('{"label": "negative", "text": "It broke."}\n', "JSON"),
        ('[\n  {\n    "text": "It broke."\n  }\n]\n', "JSON"),
        ("text,label\nIt broke.,negative\nIt works.,positive\n", "a table"),
        ('\ufefflabel,text\r\nnegative,"It broke, again."\r\n', "a table"),
        ("negative\tIt broke.\npositive\tIt works.\n", "a table"),
        ("Reviews\n\nlabel;text\nnegative;It broke.\npositive;It works.\n", "a table"),
        ("label, text\nnegative, It broke\npositive, It works\n", "a table"),
        ("#!/bin/sh\n# Make the image.\nmake image\n", "source code"),
        ('# A note.\n"""Make it.\n\nIt is a big job.\n"""\n', "source code"),
        ("def price(cost):\n    # Add the tax.\n    return cost\n", "source code"),
        ("title: A big day.\nlabel: negative\n", "YAML"),
        ("---\ntitle: A big day.\nlabel: negative\n", "YAML"),
        ('<?xml version="1.0"?>\n<label>negative</label>\n', "XML"),
        ("% A note.\n\\documentclass{article}\n", "LaTeX"),
        ("<!DOCTYPE html>\n<p>It broke.</p>\n", "html"),
        ("Hi, Ann,\nIt cost 1,200 pounds, sadly.\n", "markdown"),
        ("---\ntitle: A big day.\nlabel: negative\n---\nIt broke.\n", "markdown"),
        ("From: Ann\nSubject: It broke\n\nIt broke.\n", "markdown"),
        ("# Usage\n\n    import os\n    a = 1\n\n```\nb = 2\n```\n", "markdown"),
        ("a|b\n-|-\nIt broke.|c\n", "markdown"),
        ("[NAME] broke it.\n", "markdown"),
        ("\tIt broke.\n\tIt works.\n", "markdown"),
        ("1.\tIt broke.\n2.\tIt works.\n", "markdown"),
        ("- price: high\n- quality: good\n", "markdown"),
        ("git is a big tool\n", "markdown"),
        ("<reviews>\n<label>negative</label>\n", "XML"),
        (".. code:: sh\n\n  make image\n\nIt broke.\n", "reStructuredText"),
        ("", "markdown"),
    ],
)
def test_without_a_name_the_first_lines_decide(text, kind, may_wait):
    head = prose_kinds.head(io.StringIO(text, newline=""), may_wait=may_wait)
    found = prose_kinds.by_content(head)
    assert (found if isinstance(found, str) else found.name).startswith(kind)


def test_a_table_on_a_pipe_is_refused():
    result = run(*EDITING, stdin=f"label,text\nnegative,{SENTENCE}")
    assert_refused(result, "lexdb augment")
    assert not result.stdout


def test_a_late_fault_of_encoding_is_refused_as_in_load_before_any_output(tmp_path):
    (path := tmp_path / "a.txt").write_bytes((SENTENCE * 2000 + "We haven’t.").encode("cp1252"))
    with pytest.raises(InputError) as loading:
        list(files.lines(path))
    result = run(*EDITING, path)
    assert_refused(result, str(loading.value))
    assert not result.stdout


def test_what_is_not_text_is_refused(tmp_path):
    for name, data, saying in (
        ("a.md.gz", gzip.compress(SENTENCE.encode()), "Decompress"),
        ("a.pdf", b"%PDF-1.4\n", "a PDF document"),
        ("a.txt", b"a\0b", "NUL"),
    ):
        (path := tmp_path / name).write_bytes(data)
        with pytest.raises(InputError, match=saying):
            read(path)
    with pytest.raises(InputError, match="Unknown encoding"):
        read(path, encoding="klingon")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.html", "<div>\r\n\r\n    They purchased it.<pre>They\r\npurchased</pre>", "utf-8"),
        ("a.md", "\ufeff---\ra: purchased\r---\rThey purchased it.\r\r    a purchased b", "utf-8"),
        ("a.txt", "They purchased it.\r\nWe haven’t.", "cp1252"),
    ],
)
def test_every_other_byte_of_a_file_stays(tmp_path, name, text, encoding):
    (path := tmp_path / name).write_bytes(text.encode(encoding))
    output = subprocess.check_output(command(*EDITING, path, "--encoding", encoding))
    assert output == text.replace("purchased it", "bought it").encode(encoding)
