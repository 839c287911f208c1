"""The manual's examples are run."""

import doctest
import inspect
import json
import re
from http.server import BaseHTTPRequestHandler

import cli_reference
import pytest
from conftest import serving
from doc_examples import PAGES, ROOT, with_real_output

import lexdb
from lexdb import loaders
from lexdb.integrations.read_only import query
from lexdb.loaders.web import harvest

METHODS = {name: getattr(lexdb.Lexicon, name) for name in dir(lexdb.Lexicon) if name[0] != "_"}
FUNCTIONS = (lexdb.open, loaders.init, loaders.load, loaders.unload, loaders.refresh, harvest)
PUBLIC = [
    *(getattr(method, "fget", method) for method in METHODS.values()),
    *FUNCTIONS,
]


class Wiki(BaseHTTPRequestHandler):
    """A wiki with one page, which every search finds."""

    def do_GET(self):
        page = {"pageid": 1, "title": "Swan", "snippet": "It is as white as snow."}
        self.send_response(200)
        self.end_headers()
        found = {"searchinfo": {"totalhits": 1}, "search": [page]}
        self.wfile.write(json.dumps({"query": found}).encode())


def blocks(language):
    return [
        pytest.param(block, id=f"{page.stem}-{i}")
        for page in PAGES
        for i, block in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
        )
    ]


@pytest.mark.parametrize("block", blocks("console"))
def test_commands_print_first_what_is_shown(block):
    assert block == with_real_output(block), "run: python -m tests.doc_examples"


def test_a_later_line_or_a_part_of_one_is_not_accepted():
    command = "$ echo first; echo second\n"
    for shown in ("second\n", "fir\n", ""):
        assert with_real_output(command + shown) == command + "first\n"


@pytest.mark.parametrize("block", blocks("sql"))
def test_recipes_find_something(block, starter):
    assert query(starter, block, {})[1]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```pycon" in page.read_text(encoding="utf-8")],
    ids=lambda page: page.stem,
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize("function", PUBLIC, ids=lambda function: function.__name__)
def test_a_docstring_lists_the_arguments_and_its_example_runs(function, tmp_path, monkeypatch):
    text = inspect.getdoc(function)
    listed = re.findall(r"\w+", " ".join(re.findall(r"^    ([a-z][\w, ]*):", text, re.M)))
    parameters = inspect.signature(function).parameters
    assert set(listed) == parameters.keys() - {"self"}
    assert all(parameter.kind != parameter.VAR_KEYWORD for parameter in parameters.values())

    monkeypatch.chdir(tmp_path)
    with serving(Wiki) as wiki:
        names = {"lexdb": lexdb, "wiki": wiki}
        example = doctest.DocTestParser().get_doctest(text, names, function.__name__, None, 0)
        failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example)
    assert tried
    assert not failed


def test_every_method_is_documented():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    assert [name for name in METHODS if f"`{name}" not in page] == []


def test_the_command_reference_is_current_and_has_examples():
    page = cli_reference.PAGE.read_text(encoding="utf-8")
    assert page == cli_reference.reference(), "run: python -m tests.cli_reference"
    assert page.count("Example:") == page.count("\n## ")


def test_the_source_paths_that_are_named_exist():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for path in re.findall(r"`((?:lexdb|loaders|queries|tests)/[\w./]*)`", text):
            assert (ROOT / path).exists(), f"{page.name}: {path}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file that each of a page's own links leads to, and the heading there, if any."""
    found = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
    return [((page.parent / path if path else page).resolve(), anchor) for path, anchor in found]


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for target, anchor in links(page):
            assert target.exists(), f"{page.name}: {target.name}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {target.name}#{anchor}"


def test_the_readme_links_to_every_page():
    readme, *manual = PAGES
    assert {page.resolve() for page in manual} <= {target for target, _ in links(readme)}
