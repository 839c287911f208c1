"""What the editor shows about a word: its sense, that sense's synonyms, and its collocations."""

import re
from collections.abc import Iterator
from itertools import groupby

from lsprotocol import types

from lexdb.lsp.cursor import Cursor
from lexdb.lsp.documents import Document
from lexdb.lsp.lexicon import EditorLexicon
from lexdb.records import RankedSense, WordSenses

# These keep a hover to about a dozen lines.
_SYNONYMS, _RELATIONS, _COLLOCATES, _OTHER_SENSES = 8, 5, 5, 2
_LIKELY = 0.1  # the least probability of another sense that is worth naming
_PARTS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_MARKUP = re.compile(r"[\\`*_\[\]<>&~$|]")


def hover(
    document: Document, cursor: Cursor, lexicon: EditorLexicon, kind: types.MarkupKind
) -> types.Hover | None:
    for start, end in cursor.targets(lexicon):
        word = lexicon.senses(cursor.text, start=start, end=end)
        span = cursor.span(word.start, word.end)
        if word.lemma and span and (lines := list(_lines(word, cursor.text, lexicon))):
            title = f"{word.lemma} ({_PARTS.get(word.pos or '', word.pos)})"
            content = types.MarkupContent(kind, _written(title, lines, kind))
            return types.Hover(content, document.positions.range(*span))
    return None


def _lines(word: WordSenses, text: str, lexicon: EditorLexicon) -> Iterator[tuple[str, str]]:
    """Each line's heading and text."""
    lemma, lexicon = word.lemma or word.word, lexicon.keeping_to(text)
    if word.senses:
        sense, *others = word.senses
        yield "Sense", _described(sense)
        if sense.definition:
            yield "Definition", sense.definition
        for listed in lexicon.synonyms(lemma, word.pos).senses:
            if listed.key == sense.key and (words := listed.synonyms or listed.related):
                yield "Synonyms" if listed.synonyms else "Related", ", ".join(words[:_SYNONYMS])
        for other in others[:_OTHER_SENSES]:
            if other.probability >= _LIKELY:
                yield "Or", _described(other)
    found = lexicon.collocations(lemma, word.pos, n=_COLLOCATES).collocations
    own = [each for each in found if each.lemma == lemma] or found
    relations = [list(some) for _, some in groupby(own, lambda each: each.relation)]
    relations.sort(key=lambda some: -sum(each.frequency for each in some))
    for some in relations[:_RELATIONS]:
        name = some[0].relation.replace("_", " ").capitalize()
        yield name, ", ".join(each.collocate for each in some)


def _described(sense: RankedSense) -> str:
    return f"{sense.label} ({sense.probability:.0%})"


def _written(title: str, lines: list[tuple[str, str]], kind: types.MarkupKind) -> str:
    if kind == types.MarkupKind.PlainText:
        return "\n".join([title, *(f"{name}: {text}" for name, text in lines)])
    items = (f"- **{_escaped(name)}:** {_escaped(text)}" for name, text in lines)
    return "\n".join([f"**{_escaped(title)}**", "", *items])


def _escaped(text: str) -> str:
    """A user's database may hold any text, and it must not turn into a link or an image."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
