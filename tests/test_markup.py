"""Finding the prose in Markdown and HTML. In these texts, "film" must stay and "house" may go."""

import io
import random
import re
import time
from itertools import count, islice

import pytest
from selectolax.lexbor import LexborHTMLParser

from lexdb.errors import QueryError
from lexdb.text.markup import pieces
from lexdb.text.markup.markdown_parser import new_parser

IN_ANY_FORMAT = [
    "A house <code>a film</code>, <kbd>film</kbd>, <samp>film</samp> or <var>film</var> house.",
    "<pre>\nA film.\n\nA film.\n</pre>\n\nA house.",
    "A house <pre>film.\n\nA film.</pre> house.",
    "<script>\n// A film.\n\nif (a<b) film\n</script>\n\n<style>film {}</style>\n\nA house.",
    "<textarea>A <b>film</b>.</textarea>\n\nA house <svg><text>film</text></svg> house.",
    "A house <math><mi>film</mi></math> and <span translate=NO>a <span>b</span> film</span> house.",
    '<div translate="no">\n\nA film.\n\n<div>A film.</div>\n\nA film.\n\n</div>\n\nA house.',
    "<script><!--\nwrite('<script></script> film')\n--></script>\n\nA house.",
    "<p>A house <?php if ($a > 1) film ?> house.</p>",
    "<ul><li translate=no>A film<li>A house</ul>",
    "<p>A house <b><code>film</b> film</code> house.</p>",
    "<!-- A film.\n\nA film. -->\n\nA house <!-- a film.\nA film. --> house.",
    "<div>\n<!-- A film.\n\nA film.\n\n-->\n</div>\n\nA house.",
    '<a title="A film.\nA > film">A house</a> <img alt="a film"> house.',
    "<h2>A film</h2>\n<blockquote><p>A film.</p></blockquote>\n<p>A house <q>a film</q>.</p>",
    "A house $film + film$ and $$ film $$ and \\( film \\) and \\[ film \\] house.",
    "A house $a = film.\nfilm$ house.",
    "It is $5 for a house and $6 for a house, or US$7 for a house.",
    "$$\nfilm\n\nfilm.\n\n- film\n$$\n\nA house.",
    "\\begin{align*}\nfilm\n\n    film\n\nfilm\n\\end{align*}\n\nA house.",
    "\\[\nfilm\n=\nfilm\n\\]\n\nA house.",
    "A house [a film] and [film][a film] and [[a film|the film]] and [a [b] film] house.",
    "A house [a film.\nA film] house.",
    "A house {film}, {{ a film }}, {% if film %}, ${film}, %(film)s and {a {film} film} house.",
    "{% highlight sh %}\nmake film\n\nmake film\n{% endhighlight %}\n\nA house.",
    "A house https://example.org/film?a=film, film@example.org, ~/film and film.txt house.",
    "A house --film, -film, #film, @film, film_name, film(), filmName and a::film house.",
    "A film\u00adset, film&shy;set, set\u2011film, film-\nset or set-\r\nfilm house.",
    "A house \"a film\", “a film”, 'a film', ‘a film’, «a film», „a film“, 「film」 house.",
    "A house &quot;a film&quot; and &ldquo;a film&rdquo; house.",
    "The house's owners' house isn't a '90s house, or a 5\" house.",
    "A house 'it's the boys' film' and “a “b” film” house.",
    'A house: "A film.\nA film.\nA *film*." A house.',
    "“A film.\n\n“A film.\n\n“A film.” A house.",
    '<p>"A film.</p>\n\n<p>A film.</p>\n\n<p>A film." A house.</p>',
    '<p>He said "a film.</p>\n\n<p>A house.</p>\n\n<p>A house "film" house.</p>',
    "From: A film\nSubject: A film\n\nA house.\nfilm: a house.\n:film: a film\n",
    "On Monday a film wrote:\n\nA house.",
]
IN_MARKDOWN = [
    "---\ntitle: A film.\n\nfilm: [film]\n---\nA house.",
    "\ufeff+++\nfilm = 'a'\n# A film.\n+++\nA house.",
    "---\n\nA house, under a rule.",
    "```\nA film.\n\nA film.\n```\nA house.\n~~~~\n~~~\nA film.\n~~~~\nA house.",
    "1. ```sh\n   A film.\n\n   A film.\n   ```\n\n   A house.\n\n       A film.\n\n2. A house.",
    "- A house.\n\n  - A house.\n\n    A house.\n\n        A film.\n\nA house.\n\n    A film.",
    "-\tA house.\n\n\tA house.\n\n\t\tA film.",
    "> A film.\nA film.\n\n> ```\n> film\n> ```\n\nA house.",
    "- > A film.\n\n  A house.",
    "Run a house:\n    make film\n\tmake film\n",
    ">>> a film\nA film.\n\n$ make film.\nA film.\n\nA house.",
    "A house `<script>` house ``a ` film`` house `a film.\nA film` house.",
    "A house <title> film.\n\nA house <film name> house.",
    '[A house](film "A film.\nA film") ![a film](film) <https://a.org/film%20film> house.',
    '[film]: film.\n  "A film"\n\nA house[^film].\n\n[^film]: A house.\n\n    A house.',
    "A house [a](a film) and <film, film> house.",
    "# A film\nA film\n======\nA house.",
    '!!! film "A film"\n\n    A house.\n\n::: film\nA house.\n:::\n',
    "| A house | `film \\| film` | A house |\n|--|--|--|\n| `a film` | b | A house. |",
    "<details>\n```\nmake film\n```\nA house `film` house.\n</details>",
    "A house.\n\n:::{code-block}\nmake film\n\nmake film\n:::\nA house, __film__ and *film.",
    "Subject: A film\n and a film\nA house.",
    "import film from 'film'\n\nA house.",
]


def edited(lines, format, replace):
    """The text after offering an edit for each word, or each pair of words."""
    parts = []
    for piece in pieces(lines, format):
        position = 0
        for prose in piece.prose:
            assert len(prose.locked) == len(prose.text)
            for edit in replace(prose.text):
                if placed := prose.placed(*edit):
                    assert placed[0] >= position
                    parts += piece.source[position : placed[0]], placed[2]
                    position = placed[1]
        parts.append(piece.source[position:])
    return "".join(parts)


def to_home(text):
    return [(*word.span(), "home") for word in re.finditer("film|house", text)]


def pipe(text):
    return iter(list(io.StringIO(text, newline="")))


@pytest.mark.parametrize(
    ("text", "format"),
    [(text, "markdown") for text in IN_ANY_FORMAT + IN_MARKDOWN]
    + [(text, "html") for text in IN_ANY_FORMAT],
)
def test_only_prose_can_be_edited(text, format):
    for line_end in ("\n", "\r\n", "\r"):
        source = re.sub(r"\r?\n", line_end, text)
        for lines in ([source], pipe(source)):
            assert edited(lines, format, to_home) == source.replace("house", "home")


def test_a_heading_that_is_a_sentence_stays_in_a_file():
    text = "Why a film?\n---\nA house.\n"
    assert edited(io.StringIO(text), "markdown", to_home) == text.replace("house", "home")


def only_prose(text, format="markdown"):
    (prose,) = (prose for piece in pieces([text], format) for prose in piece.prose)
    return prose


def test_prose_is_what_a_reader_sees():
    seen = "It is a big café & Xyz is near."
    assert only_prose("- It *is* a&nbsp;[big](b)\n  caf&eacute; &amp; `c` is near.").text == seen
    page = "<p>\n It <i>is</i> a&nbsp;big\n caf&eacute; &amp; <code>c</code>  is near.</p>"
    assert only_prose(page, "html").text == seen


@pytest.mark.parametrize(
    ("source", "old", "new", "result"),
    [
        ("an <em>enormous</em> cat", "an enormous", "a huge", "a <em>huge</em> cat"),
        ("an&nbsp;enormous cat", "an enormous", "a very big", "a&nbsp;very big cat"),
        ("- an\r\n  **enormous** cat", "an enormous", "a huge", "- a\r\n  **huge** cat"),
        ("the caf&eacute; cat", "café", "bar", "the bar cat"),
        ("more *difficult* cats", "more difficult", "harder", None),
        ("un**happy** cats", "unhappy", "sad", None),
        ("un**happy** cats", "happy", "glad", None),
        ("big cats", "big", "*huge*", None),
        ("big. cats", "big", "1", None),
        ("big cats", "big", "", None),
        ("press e now", "e", "east", None),
        ("彼は3軒の**家**を\n購入した。", "購入した", "買った", "彼は3軒の**家**を\n買った。"),
        ("彼は家を購\n入した。", "購入", "取得", None),
        ("彼は「家を購入した」と言った。", "購入", "取得", None),
        ("彼は'映画'と言った。", "映画", "作品", None),
        ("資料は/home/映画にある。", "映画", "作品", None),
    ],
)
def test_an_edit_is_placed_around_markup(source, old, new, result):
    prose = only_prose(source)
    start = re.search(rf"{old}(?![a-z])", prose.text).start()
    placed = prose.placed(start, start + len(old), new)
    assert (placed and source[: placed[0]] + placed[2] + source[placed[1] :]) == result


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize(
    "line", ["It costs $5.\n", "- A *b* `c`.\n", "<p>A cat.</p>\n", "猫だ。\n"]
)
def test_a_finished_sentence_does_not_wait(format, line):
    read = count()
    stream = (line for _ in read)
    assert [piece.source for piece in islice(pieces(stream, format), 3)] == [line] * 3
    assert next(read) == 3


AWKWARD = [
    "[a.\n",
    '"a\n\n',
    "`a.\n",
    "<a b='>\n",
    "<!--\n",
    "<script>\n",
    "$$a\n",
    "> a.\n",
    "a\n",
]


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_what_is_never_closed_does_not_hold_a_stream(format):
    for line in AWKWARD:
        read = count()
        assert next(pieces((line.replace("a", "a" * 30) for _ in read), format)).source
        assert next(read) < 10_000


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_time_grows_with_length(format):
    def seconds(text):
        start = time.process_time()
        assert "".join(piece.source for piece in pieces([text], format)) == text
        return time.process_time() - start

    for unit in ("[a ", "'as' ", "` ``a ", "<a ", "{a ", "$a ", "a", "a-", "a."):
        assert seconds(unit * 8_000) < 20 * seconds(unit * 1_000) + 0.2, unit


def test_an_unknown_format_is_refused():
    with pytest.raises(QueryError, match="markdown, html"):
        pieces([], "latex")


WORDS = ["They purchased", "a huge house", "an enormous film", "quickly", "repair it.", "nearly"]
MARKS = [
    *(" ", " ", " ", " ", "\n", "\n", ".\n", "\n\n", "\r\n", "\t", "&amp;", "&", ";", "&eacute;"),
    *(
        "<em>",
        "</em>",
        "<code>",
        "</code>",
        "<p>",
        "</p>",
        "<div>",
        "<br>",
        "<!--",
        "-->",
        "<",
        ">",
    ),
    *('<a title="', '">', "<pre>", "</pre>", "<script>", "</script>", '"', "'", "=", "&nbsp;"),
]
MARKDOWN_MARKS = [
    *("*", "**", "_", "~~", "`", "``", "[", "]", "](", ")", "![", "]: ", "$", "\\", "|", "  \n"),
    *(
        "\n- ",
        "\n1. ",
        "\n  ",
        "\n    ",
        "\n\n  ",
        "\n\n    ",
        "\n\n      ",
        "\n> ",
        "\n# ",
        "\n\t",
    ),
    *("\n```\n", "\n  ```\n", "\n---\n", "\n|-|-|\n", "\n[quickly]: a\n", "\n[^a]: ", "\n!!! a\n"),
]


def document(chance, format):
    marks = chance.sample(MARKS + MARKDOWN_MARKS * (format == "markdown"), 8)
    marks += [" ", " ", " ", ".\n"]
    return "".join(chance.choice(chance.choice([WORDS, marks])) for _ in range(40))


def html_tree(source):
    """Every node and attribute, and the text of code, but no other text."""

    def shape(node, is_code):
        if node.tag == "-text":
            return node.text_content if is_code else None
        if node.tag == "-comment":
            return node.html
        is_code = is_code or node.tag in ("code", "pre", "script")
        children = [shape(child, is_code) for child in node.iter(include_text=True)]
        return node.tag, node.attributes, children

    return shape(LexborHTMLParser(source).root, False)


PARSER = new_parser()


def markdown_tree(source):
    def shape(token):
        if token.type == "html_block":
            return html_tree(token.content)
        if token.type == "text":
            return None
        content = None if token.type == "inline" else token.content
        children = [shape(child) for child in token.children or ()]
        return token.type, token.map, token.attrs, token.info, content, children

    defined = {}
    return [shape(token) for token in PARSER.parse(source, defined)], defined.get("references")


TREES = {"markdown": markdown_tree, "html": html_tree}


def any_edits(chance):
    def replace(text):
        words = re.finditer(r"[^\W\d_]+(?: [^\W\d_]+)?" if chance.random() < 0.5 else r"\w+", text)
        new = ["copy", "div", "it's", "b c", "é", "well-made cat", "quickly", "a*", "1", "<b"]
        return [(*word.span(), chance.choice(new)) for word in words]

    return replace


@pytest.mark.parametrize("format", TREES)
def test_any_edit_keeps_the_parse_tree(format):
    changed = 0
    for seed in range(500):
        chance = random.Random(seed)
        source = document(chance, format)
        result = edited(pipe(source), format, any_edits(chance))
        assert TREES[format](result) == TREES[format](source), (source, result)
        changed += result != source
    assert changed > 300


@pytest.mark.parametrize("format", TREES)
def test_rewriting_keeps_the_parse_tree(starter, format):
    changed = 0
    for seed in range(60):
        source = document(random.Random(seed), format)
        result = starter.rewrite(source, rate=1, threshold=0.01, format=format)[0].text
        assert TREES[format](result) == TREES[format](source), (source, result)
        changed += result != source
    assert changed > 20
