"""The Princeton WordNet Gloss Corpus, in its merged XML files."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexdb.errors import InputError
from lexdb.loaders.readers.tagged.keys import sense_tag, standard_key
from lexdb.loaders.readers.tagged.members import Member, elements
from lexdb.loaders.readers.tagged.prose import Span, as_written
from lexdb.loaders.readers.tagged.records import SenseTag, TaggedText
from lexdb.loaders.readers.tally import Tally
from lexdb.storage.codes import NOUN

_IGNORED = "purposefully_ignored%"


class _Token(NamedTuple):
    element: Element
    span: Span


def glosstag(member: Member, tally: Tally) -> Iterator[TaggedText]:
    """One text for each definition and each example."""
    for synset in elements(member, "synset"):
        try:
            key = standard_key(synset.findtext("keys/sk", ""))
        except ValueError:
            raise InputError(
                f"{member.path}: the synset {synset.get('id')} has no sense key in <keys>. "
                "Check the file, or its --format."
            ) from None
        for part in synset.iterfind("gloss/*"):
            if part.tag == "def":
                found = _tagged(part, tally)._replace(defines=key)
            elif part.tag == "ex":
                # What is outside an example's quotation marks is its author's name, or a note.
                quoted = part.findall("qf")
                found = _tagged(quoted[0] if len(quoted) == 1 else part, tally)
                found = found._replace(is_example=True)
            else:
                continue
            if found.text:
                yield found


def _pieces(parent: Element) -> Iterator[tuple[str, str, Element | None]]:
    """Each word or quotation mark, what separates it from the next, and a word's element."""
    for child in parent:
        if child.tag in ("wf", "cf"):
            yield as_written("".join(child.itertext())), child.get("sep", " "), child
        elif child.tag == "qf":
            mark = "'" if child.get("rend") == "sq" else '"'
            yield mark, "", None
            yield from _pieces(child)
            yield mark, " ", None
        else:
            yield from _pieces(child)


def _tagged(part: Element, tally: Tally) -> TaggedText:
    text = gap = ""
    tokens = []
    for word, separator, element in _pieces(part):
        text += word if word in (",", ";", ")") else gap + word
        gap = separator
        if element is not None:
            tokens.append(_Token(element, (len(text) - len(word), len(text))))
    return TaggedText(text.removesuffix(";"), sorted(_tags(tokens, tally)))


def _tags(tokens: Sequence[_Token], tally: Tally) -> Iterator[SenseTag]:
    """A word holds its own senses, and the first word of a collocation holds those of the whole."""
    for token in tokens:
        for holder in (token.element, *token.element.findall("glob")):
            given = holder.findall("id")
            senses = [sense for sense in given if not sense.get("sk", "").startswith(_IGNORED)]
            if not senses:
                if given:
                    tally.leave_out("purposely given no sense")
                continue
            keys = (sense.get("sk", "") for sense in senses)
            try:
                tag = sense_tag(token.span, senses[0].get("lemma", ""), keys)
            except ValueError:
                tally.cannot_read(holder.get("id", ""), reason="with a malformed sense key")
                continue
            tally.use()
            if holder.tag == "glob" and (runs := _runs(tokens, holder.get("coll", ""))):
                # A collocation that other words interrupt is tagged on the part with its head.
                start, end = runs[-1 if tag.pos == NOUN else 0]
                tag = tag._replace(start=start, end=end)
            yield tag


def _runs(tokens: Sequence[_Token], collocation: str) -> list[Span]:
    """The spans of the unbroken runs of a collocation's words."""
    runs: list[Span] = []
    was_inside = False
    for element, (start, end) in tokens:
        is_inside = element.tag == "cf" and collocation in element.get("coll", "").split(",")
        if is_inside:
            runs.append((runs.pop()[0] if was_inside else start, end))
        was_inside = is_inside
    return runs
