"""Tell, from its name or its first lines, whether a file is prose that `rewrite` can edit."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from lexdb.errors import InputError
from lexdb.text.markup.formats import Format
from lexdb.text.markup.html_elements import BLOCKS, PHRASING
from lexdb.text.markup.lines import ends_sentence

_HEAD_LINES = 200  # how many lines are looked at
_LINE_CHARACTERS = 2_000  # and how much of each
_TABLE_ROWS = 30
_TABLE_SHARE = 0.7  # of a table's first lines have the same number of cells, despite any title


class Refusal(NamedTuple):
    """A kind of file that editing as prose would damage."""

    name: str
    advice: str = "To vary a column of text in a table or in JSON Lines, use `lexdb augment`."

    def error(self, file: str) -> InputError:
        return InputError(
            f"{file} is {self.name}, which `rewrite` could damage. {self.advice} "
            "If it is prose after all, give --format text."
        )


def _unparsed(name: str) -> Refusal:
    return Refusal(name, "Convert it to Markdown or HTML.")


_TABLE, _JSON, _XML = Refusal("a table"), Refusal("JSON"), Refusal("XML")
_SETTINGS, _CODE = Refusal("YAML, TOML or other structured data"), Refusal("source code")
_LATEX, _RESTRUCTURED = _unparsed("LaTeX"), _unparsed("reStructuredText")
_SUFFIXES: dict[Format | Refusal, str] = {
    "markdown": "md markdown mdown mkd mdx rmd qmd",
    "text": "txt text",
    "html": "html htm xhtml",
    _TABLE: "csv tsv tab psv parquet arrow feather xls xlsx xlsm xlsb ods numbers db sqlite",
    _JSON: "json jsonl ndjson json5 jsonc geojson ipynb",
    _XML: "xml xsd xsl xslt svg rss atom plist xliff xlf tmx dita",
    _SETTINGS: "yaml yml toml ini cfg conf env properties lock po pot bib ics vcf",
    _CODE: "asm bash bat c cc cjs clj cmake cpp cs css cxx dart diff el erl ex exs f90 fish fs go "
    "gradle groovy h hpp hs java jl js jsx kt less lisp lua m mjs mk ml patch php pl pm proto ps1 "
    "py pyi pyx r rb rs sass scala scss sh sql svelte swift tcl tf ts tsx vb vim vue zig zsh",
    _LATEX: "tex ltx latex sty cls rnw",
    _RESTRUCTURED: "rst rest rst.txt",
    _unparsed("AsciiDoc"): "adoc asciidoc",
    _unparsed("Org markup"): "org",
    _unparsed("wiki markup"): "wiki mediawiki textile creole",
    _unparsed("Typst"): "typ",
    _unparsed("Texinfo"): "texi texinfo",
    _unparsed("a manual page"): "man roff pod",
    _unparsed("an RTF document"): "rtf",
}
_BY_SUFFIX = {suffix: kind for kind, listed in _SUFFIXES.items() for suffix in listed.split()}
_CODE_NAMES = ("makefile", "dockerfile", "gemfile", "cmakelists.txt", "requirements.txt")

_STARTS: dict[Format | Refusal, str] = {
    "html": r"(?is:(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+)*+<(?:!doctype\s++html|html|head|body)\b)",
    _XML: r"<\?xml\s|<!DOCTYPE\s|<[\w:-]++[^<>]*\sxmlns[:=]",
    _JSON: r"""(?:\[\s*+)*+\{\s*+(?:"[^"\n]*+"\s*+:|'[^'\n]*+'\s*+:)
        | (?:\[\s*+)++(?:"(?:[^"\\\n]|\\.)*+"\s*+(?:,|\]\s*+\Z)|[\d.-]++\s*+,[^\n]*\]\s*+\Z)""",
    _LATEX: r"(?:\s|%[^\n]*+\n)*+\\(?:documentclass|usepackage|chapter|(?:sub)*section)\b",
    _unparsed("an RTF document"): r"\{\\rtf",
    _CODE: r"""\#!\s*+/ | <\?php | /\*[*!\s] | //[/!\s] | diff[ ]-- | @echo[ ]off
        | (?:\#[^\n]*+\n*+)*+(?:r?\"\"\" | from[ ][\w.]++[ ]import[ ] | import[ ][\w.]++\n)""",
}
_ROOT = re.compile(r"<([a-z][\w:]*+)(?:\s[^<>]*+)?>\s*+<\w")
_HTML_ROOTS = BLOCKS | PHRASING | {"audio", "br", "code", "img", "kbd", "picture", "q", "video"}
_CODE_LINE = re.compile(
    r"""(?:
          import[ ][\w.]++(?:[ ]as[ ]\w++|(?:,[ ][\w.]++)*+)$ | from[ ][\w.]++[ ]import[ ]
        | import[ ].*["'];?$ | \#[ ]*+include[ ]*+[<"] | \#define[ ] | package[ ][\w.]++;?$
        | (?:(?:async|pub|export)[ ])?(?:def|fn|func|function)[ ]\w++\( | class[ ]\w++[(:]
        | (?:(?:const|let|var|export)[ ])?[\w.$\[\]-]++[ ]?[+:]?=[ ]?\S(?!.*[a-z]\.$)
        | [\w.]++\(.*\);?$ | .*\{$ | (?=.*\w\().*;$ | [})\]]++[;,]?$
        | (?:if|elif|for|while|with)[ ].*[(=<>\[].*:$ | (?:else|try):$ | (?:fi|done|esac)$
        | (?:echo|cd|sudo|mkdir|pip|git|npm)[ ].*[^.!?]$ | set[ ]-
        | (?:SELECT|FROM|WHERE|UPDATE|INSERT[ ]INTO|(?:CREATE|ALTER|DROP)[ ][A-Z]++)[ ]
    )""",
    re.X,
)
_SETTING_LINE = re.compile(r"(?:\s++-[ ])?\s*+[a-z_][\w.-]*+:(?:\s|$)|\[[a-z][\w.-]++\]$")
_COMMENT = re.compile(r"\s*+(?:\#(?!include|define)|//|--[ ]|%)")
_PROSE_LINE = re.compile(r"[^\W\d_]{2},?[ ][^\W\d_]++,?[ ][^\W\d_]{2}|[^\W\d_][.!?]$|[。、]")
_DIRECTIVE = re.compile(r"\.\.[ ](?:[\w:-]+::|_[^:]++:)")
_FENCE = re.compile(r"[\s>*\d.)-]*+(?:```|~~~|\$\$|\\\[|\\begin|<pre|<script|<style|<!--)")
# A delimiter between cells, unlike a comma in prose, has no space after it.
_DELIMITERS = {
    ",": r",(?!\s|\d{3}\b)|\D,\d",
    ";": r";\S",
    "\t": r"^(?!(?:\d+[.)]|[-*•])\t).*\S\t",
    "|": r"\S\|\S",
}


def by_name(name: str) -> Format | Refusal | None:
    parts = name.lower().split(".")
    if name.lower() in _CODE_NAMES:
        return _CODE
    suffixes = (".".join(parts[first:]) for first in range(1, len(parts)))
    return next((_BY_SUFFIX[suffix] for suffix in suffixes if suffix in _BY_SUFFIX), None)


def head(lines: Iterable[str], *, may_wait: bool) -> list[str]:
    """The lines to judge by. Without `may_wait`, they stop at the first that is plainly prose."""
    found: list[str] = []
    for line in lines:
        found.append(line)
        if len(found) == _HEAD_LINES or (not may_wait and _settles(found)):
            break
    return found


def _settles(lines: list[str]) -> bool:
    """Whether the last line is a sentence, and not a comment, a setting or a row."""
    first, last = lines[0], lines[-1]
    in_row = any(re.search(p, first) and re.search(p, last) for p in _DELIMITERS.values())
    in_doubt = in_row or _COMMENT.match(last) or _SETTING_LINE.match(last)
    return ends_sentence(last) and not in_doubt and isinstance(by_content(lines), str)


def by_content(lines: list[str]) -> Format | Refusal:
    text = "\n".join(line[:_LINE_CHARACTERS].rstrip() for line in lines)
    text = text.removeprefix("\ufeff").lstrip()
    for kind, start in _STARTS.items():
        if re.match(start, text, re.X):
            return kind
    if (root := _ROOT.match(text)) and root[1] not in _HTML_ROOTS:
        return _XML
    rows = [row for row in text.split("\n") if row]
    if rows[:1] in (["---"], ["+++"]) and not {rows[0], "..."}.isdisjoint(rows[1:]):
        return "markdown"
    if any(_is_table(rows[:_TABLE_ROWS], delimiter) for delimiter in _DELIMITERS):
        return _TABLE
    # Code that is fenced or indented may be a part of a Markdown document, so it does not count.
    unmarked = takewhile(lambda row: not _FENCE.match(row), rows)
    said = [row for row in unmarked if not _COMMENT.match(row)]
    kinds = Counter(_kind_of_line(row) for row in said if not row[0].isspace())
    if said and not said[0][0].isspace() and _SETTING_LINE.match(said[0].removeprefix("- ")):
        kinds[_SETTINGS] += sum(bool(row[0].isspace() and _SETTING_LINE.match(row)) for row in said)
    if kinds["text"] and any(_DIRECTIVE.match(row) for row in said):
        return _RESTRUCTURED
    code, settings = kinds[_CODE], kinds[_SETTINGS]
    # One line such as "note: call her" or "git is slow" is as likely to be prose.
    is_short = len(rows) == 1 and not re.search("[(=]", text)
    if code + settings <= 2 * kinds["text"] or is_short:
        return "markdown"
    return _CODE if code > settings else _SETTINGS


def _kind_of_line(line: str) -> Format | Refusal | None:
    if _SETTING_LINE.match(line):
        return _SETTINGS
    if _CODE_LINE.match(line):
        return _CODE
    return "text" if _PROSE_LINE.search(line) else None


def _is_table(rows: list[str], delimiter: str) -> bool:
    if any(re.fullmatch(r"[-:| ]*\|[-:| ]*", row) for row in rows):
        return False  # this is the rule under the head of a Markdown table
    try:
        records = list(csv.reader(rows, delimiter=delimiter))
    except csv.Error:
        return False
    widths = Counter(len(record) for record in records if len(record) > 1)
    if not widths:
        return False
    ((width, count),) = widths.most_common(1)
    marked = sum(bool(re.search(_DELIMITERS[delimiter], row)) for row in rows)
    has_names = all(re.fullmatch(r" ?[a-z_]+", cell) for cell in records[0])
    if len(records) == 1:
        cells = records[0]
        return bool(marked) and (width > 2 or any(re.fullmatch(r"[a-z0-9_]+", c) for c in cells))
    if count < 2 or count < _TABLE_SHARE * len(records) - 1:
        return False
    return marked >= count or (has_names and len(records[0]) == width)
