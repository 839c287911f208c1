"""SemCor's tagfiles, which are SGML with or without quotes around the attributes."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from lexdb import limits
from lexdb.errors import InputError
from lexdb.loaders.readers.files import over_limit
from lexdb.loaders.readers.tagged.keys import sense_tag
from lexdb.loaders.readers.tagged.members import Member
from lexdb.loaders.readers.tagged.prose import as_prose
from lexdb.loaders.readers.tagged.records import TaggedText
from lexdb.loaders.readers.tally import Tally

_ELEMENT = re.compile(r"<(wf|punc|s|/context)\b([^<>]*)>([^<]*)")
_ATTRIBUTE = re.compile(r'\b(lemma|lexsn|wnsn|pn|rdf)=(?:"([^"]*)"|(\S*))')
_CLASSES_OF_NAMES = ("person", "group", "location")


class _Token(NamedTuple):
    word: str
    attributes: str
    line: int


def semcor(member: Member, tally: Tally) -> Iterator[TaggedText]:
    """One text for each <context>."""
    sentences: list[list[_Token]] = [[]]
    size = 0
    for number, line in enumerate(member.lines(), 1):
        size += len(line)
        if size > limits.TAGGED_CHARACTERS:
            raise over_limit(f"A document of {member.path}", limits.TAGGED_CHARACTERS)
        for name, attributes, word in _ELEMENT.findall(line):
            if name == "s":
                sentences.append([])
            elif name == "/context":
                yield _document(sentences, member, tally)
                sentences, size = [[]], 0
            elif word := word.strip():
                word = html.unescape(word) if word.endswith(";") or "&amp;" in word else word
                sentences[-1].append(_Token(word, attributes, number))
            else:
                tally.cannot_read(f"{member.path.name}, line {number}", reason="with no word")
    if any(sentences):
        raise InputError(f"{member.path} ends before </context>. Check that it is whole.")


def _document(sentences: Sequence[Sequence[_Token]], member: Member, tally: Tally) -> TaggedText:
    text, spans = as_prose([token.word for token in sentence] for sentence in sentences)
    tags = []
    for token, span in zip(chain.from_iterable(sentences), spans, strict=True):
        if "lexsn" not in token.attributes:
            continue
        given = {
            name: quoted or bare for name, quoted, bare in _ATTRIBUTE.findall(token.attributes)
        }
        lemma = html.unescape(given.get("lemma", ""))
        if "pn" in given or given.get("rdf") in _CLASSES_OF_NAMES:
            tally.leave_out("giving only the class of a name")
        elif not (senses := _current_senses(given.get("lexsn", ""), given.get("wnsn", ""))):
            tally.leave_out("of a sense that WordNet has dropped")
        else:
            try:
                tags.append(sense_tag(span, lemma, (f"{lemma}%{sense}" for sense in senses)))
                tally.use()
            except ValueError:
                place = f"{member.path.name}, line {token.line}"
                tally.cannot_read(place, reason="with a malformed sense key")
    return TaggedText(text, tags)


def _current_senses(senses: str, numbers: str) -> list[str]:
    """Both lists have semicolons. A sense that is no longer in WordNet has the number 0."""
    dropped = {place for place, number in enumerate(numbers.split(";")) if number == "0"}
    return [sense for place, sense in enumerate(senses.split(";")) if place not in dropped]
