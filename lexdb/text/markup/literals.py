"""Lock the parts of a paragraph that are meant letter for letter."""

import re

from lexdb.text.markup.draft import lock
from lexdb.text.markup.prose import UNSPACED, Prose

_START = r"(?<![^\n\r])"
_REST = r"[^\n\r]*+"
_HYPHENS = "\u00ad\u2010\u2011\u200b-\u200d\u2060"  # with the characters that have no width
_PART = rf"[^\s—–、。「」（）{UNSPACED}]"  # a character of a word, or of punctuation joined to it
_LETTER = rf"[^\W_{UNSPACED}]"
_ARTICLE = r"""(?:a|(?<![a-z][ ])A)\s++[\w"'“‘(]"""
# A sign of a path, an address, an identifier, a call, an option, a hashtag or an entity.
_TECHNICAL = r"""
    [/\\@=$%_\d^`\ufffd] | \w[.:#*+|]\w | :: | \w[(\[<] | [a-z][A-Z] | [&<]\w | \w>
    | (?<![\w-])--?\w | (?<![\w.])[#.:*]\w
"""
_MAIL_HEADER = r"""(?:from|to|b?cc|subject|date|sent|sender|received|references|importance
    |attachments|(?:x|content|reply|in-reply|return|message|mime|list|delivered)(?:-\w++)++)"""

# Each pattern comes after a quick test of whether it is worth running.
_RULES = [
    (re.compile(test, re.X), re.compile(pattern, re.X))
    for test, pattern in (
        (_TECHNICAL, rf"(?<!{_PART}){_PART}*?(?:{_TECHNICAL}){_PART}*+"),
        # Japanese in a path, a hashtag, an identifier or a file's name.
        (
            r"[/\\#＃@_.]",
            rf"[/\\#＃@_][{UNSPACED}]++ | (?<![{UNSPACED}])[{UNSPACED}]++(?=[/\\_]|\.[a-z])",
        ),
        # A word in two halves.
        (
            rf"[{_HYPHENS}]|-[ ]*+[\n\r]",
            rf"(?<!\w)\w++(?:(?:[{_HYPHENS}]++[\n\r]?|-[ ]*+[\n\r][ ]*+)\w*+)++",
        ),
        # A single letter. The article stays free, since it has to agree with the next word.
        ("", rf"(?<![\w'’])(?!{_ARTICLE}){_LETTER}(?!{_LETTER}|[\u0300-\u036f])"),
        (
            ":",
            rf"""{_START}(?:
                  (?i:{_MAIL_HEADER}):{_REST}
                | :[\w -]++:{_REST} | (?:\.\.[ ]|:::){_REST}         # a field or a directive
                | On[ ][^\n\r]{{0,200}}(?:\n[^\n\r]{{0,200}})?wrote: # the start of a reply
                | [A-Za-z][\w-]*+(?:[ ][A-Z][\w-]*+){{0,3}}:(?!\S)   # a field's name
            )
            | \]:{_REST}(?:\n{_REST})?                               # nearly a link's definition
            """,
        ),
        # A prompt, with the output after it, or an assignment.
        (
            r"[$>=]",
            rf"{_START}(?:(?:\$|>>>)[ ](?s:.*+) | >{_REST} | [\w.]++[ ]*+[-+*/:]?={_REST})",
        ),
        # An import or export of MDX.
        (
            "port[ ]",
            r"""\A(?:import[ ][^\n]*["'];?(?![^\n])
            | export[ ](?:const|default|function)\b)(?s:.*+)""",
        ),
        # These would be a tag or a link's destination if their words were different.
        ("<", r"<[^\s<>][^<>]*+>"),
        (r"\]\(", r"\]\((?:[^()]|\([^()]*+\))*+\)?"),
    )
]
_BRACKET = re.compile(r"\\.|[\[\]]")


def lock_literals(prose: Prose) -> None:
    for test, pattern in _RULES:
        if test.search(prose.text):
            for found in pattern.finditer(prose.text):
                lock(prose, *found.span())
    if "]" in prose.text:
        _lock_brackets(prose)


def _lock_brackets(prose: Prose) -> None:
    """Words in square brackets may be a link's label, a wiki link or a placeholder."""
    opened: list[int] = []
    outermost: list[tuple[int, int]] = []
    for bracket in _BRACKET.finditer(prose.text):
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif bracket[0] == "]" and opened:
            start = opened.pop()
            while outermost and outermost[-1][0] > start:
                outermost.pop()
            outermost.append((start, bracket.end()))
    for span in outermost:
        lock(prose, *span)
