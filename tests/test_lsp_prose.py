"""An edited document keeps its positions, and has the prose that `rewrite` finds in it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsp_client import CODECS, position
from lsprotocol import types

from lexdb.lsp.positions import PositionedText
from lexdb.text import markup
from lexdb.text.markup import markdown
from lexdb.text.markup.commits import message_only
from lexdb.text.markup.outline import Outline

CHARACTERS = st.text("a \r\n\f\u2028é花😀", max_size=12)
SENTENCE = "The quick fox runs over the wide field. "
PARAGRAPH = SENTENCE * 8
MARKS = [
    *("```\n", "```py\n", "````\n", "~~~\n", "   ```\n", "$$\n", "<!--\n", "-->\n", "---\n"),
    *("<pre>\n", "</pre>\n", "<div>\n", "</div>\n", "{% raw %}\n", "{% endraw %}\n", "\n"),
]
BLOCKS = [
    *MARKS,
    *[f"{PARAGRAPH}\n\n"] * 8,
    "# A big title\n",
    "    indented code\n\n",
    "> Somebody said so.\n\n",
    "- One item.\n\n  ```\n  some code\n  ```\n\n    More of it.\n\n",
    "Some `inline code`, <b>bold words</b> and [a link](http://example.org/big).\n\n",
    "| big | small |\n|---|---|\n| red | blue |\n\n",
]


def free(offset, prose):
    letters = zip(prose.text, prose.starts, prose.locked, strict=False)
    return {offset + start for letter, start, locked in letters if letter.isalpha() and not locked}


def as_rewrite_reads(text):
    found, offset = set(), 0
    for piece in markup.pieces([text], "markdown"):
        found.update(*(free(offset, prose) for prose in piece.prose))
        offset += len(piece.source)
    return found


def is_prose(outline, at):
    return any(at in free(*found) for found in outline.prose(at, at))


@given(CHARACTERS, st.sampled_from(list(CODECS)), st.data())
def test_positions_follow_edits(text, encoding, data):
    kept = PositionedText(text, encoding)
    for _ in range(5):
        start, end = sorted(data.draw(st.integers(0, len(text))) for _ in range(2))
        new = data.draw(CHARACTERS)
        kept.replace(start, end, new)
        text = text[:start] + new + text[end:]
        assert kept.text == text
        for at in data.draw(st.permutations(range(len(text) + 1))):
            if text[max(at - 1, 0) : at + 1] != "\r\n":
                assert kept.offset(position(text, at, encoding)) == at
                assert kept.range(0, at).end == position(text, at, encoding)


@pytest.mark.parametrize(("line", "column", "at"), [(0, 99, 2), (0, 2, 1), (1, 99, 5), (9, 0, 6)])
def test_a_position_that_does_not_exist_moves_back(line, column, at):
    assert PositionedText("a😀\r\nb\r", "utf-16").offset(types.Position(line, column)) == at


@given(
    st.lists(st.sampled_from(BLOCKS), min_size=15, max_size=30),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.randoms(use_true_random=False),
)
def test_the_prose_is_that_of_rewrite_after_any_edit(blocks, line_end, chance):
    text = "".join(blocks).replace("\n", line_end)
    outline = Outline(text)
    for _ in range(3):
        expected = as_rewrite_reads(text)
        for at in range(len(text) - 1 - chance.randrange(9), 0, -211):
            assert is_prose(outline, at) == (at in expected)
        start = chance.randrange(len(text))
        end = min(start + chance.choice([0, 4, 300]), len(text))
        text = text[:start] + line_end + chance.choice(MARKS) + text[end:]
        outline.edit(text, start, end)


@pytest.mark.parametrize(
    "unit",
    [
        f"{PARAGRAPH}\n\n```\nsome code\n```\n\n",
        f"{SENTENCE}\n",
        f"- {SENTENCE.rstrip('. ')}\n",
        f"  {SENTENCE}\n",
        f"{SENTENCE}Run `big. Small` now. ",
        "big dog ",
        "彼は美しい花を買った。",
    ],
)
def test_little_of_a_long_text_is_parsed(unit, monkeypatch):
    text, parsed, read = unit * (1_000_000 // len(unit)), [], markdown.Reader.read

    def counting(reader, lines, *, force):
        parsed.extend(lines)
        return read(reader, lines, force=force)

    expected, outline = as_rewrite_reads(unit), Outline(text)
    monkeypatch.setattr(markdown.Reader, "read", counting)
    for at in range(0, len(unit), 7):
        parsed.clear()
        assert is_prose(outline, len(text) - 900 * len(unit) + at) == (at in expected)
        assert len("".join(parsed)) < 15_000


def test_a_fence_hides_everything_until_it_is_closed():
    text = f"{PARAGRAPH}\n\n" * 500
    outline = Outline(text)
    assert is_prose(outline, len(text) - 6)
    outline.edit(text := f"```\n{text}", 0, 0)
    assert not is_prose(outline, len(text) - 6)
    outline.edit(text := f"```\n{text}", 0, 0)
    assert is_prose(outline, len(text) - 6)


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("Fix it\n\nBody\n#note\n", "Fix it Body"),
        ("fix: a bug\n", "fix: a bug"),
        ("\nfix: a bug\n", "fix: a bug"),
        ("Fix\r\n\r\nAcked-by: A\r\n  and B\r\n\r\n# note\r\n", "Fix"),
        ("Fix\n\nNote: this is\na sentence\n", "Fix Note: this is a sentence"),
        ("Fix\n\n[a remark]\nSigned-off-by: A\n", "Fix"),
        ("Fix\n\nSee: A\n\nBody\n", "Fix See: A Body"),
        (f"Fix\n\nSee: A\n# {'-' * 24} >8 {'-' * 24}\n\nbig diff\n", "Fix"),
        ("Fix\n\n; Please enter a message.\n;\n; On branch main\n", "Fix"),
    ],
)
def test_a_commit_message_keeps_only_its_prose(text, prose):
    shown = message_only(text)
    assert shown.split() == prose.split()
    assert all(new in (old, "\n") for old, new in zip(text, shown, strict=False))
