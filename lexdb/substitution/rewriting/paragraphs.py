"""Find the words of some paragraphs that are worth judging, and the edits that each could take."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from lexdb.records import Edit
from lexdb.storage.codes import ANY_POS, VERB
from lexdb.substitution.options import Options
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting.change import Change
from lexdb.substitution.rewriting.editor import Editor, Wanted
from lexdb.substitution.rewriting.proposals import Choices, Proposal
from lexdb.substitution.rewriting.prospects import least_prospect
from lexdb.text.markup import Prose
from lexdb.text.sentence import WordClass
from lexdb.text.vocabulary import Vocabulary

_SURROGATE = re.compile("[\ud800-\udfff]")  # a Python string may hold these, but SQLite may not
_NO_GUESS = (0, 0)


class Paragraph:
    """Some prose in its text."""

    def __init__(
        self, prose: Prose, offset: int, number: int, keep: Collection[str], options: Options
    ) -> None:
        """`offset` is that of its piece, and `number` is its place among the prose of that."""
        self.prose, self.offset, self.number, self.options = prose, offset, number, options
        self.text = _SURROGATE.sub("\ufffd", prose.text)
        self.locked = bytearray(prose.locked)  # 1 for each character that markup or `keep` holds
        for phrase in filter(str.strip, keep):
            pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, phrase.split())) + r"(?!\w)"
            for match in re.finditer(pattern, prose.text, re.I):
                self.locked[match.start() : match.end()] = b"\1" * len(match[0])

    def proposal(self, change: Change, confidence: float) -> Proposal | None:
        """None if the change would touch what has to stay."""
        passage, found, place = change.target.passage, change.offer.substitute, change.place
        if any(self.locked[found.start : found.end]):
            return None
        if not (placed := self.prose.placed(found.start, found.end, found.replacement)):
            return None
        (start, end, replacement), offset = placed, self.offset
        original = self.prose.source[start:end]
        own = passage.overlapping(found.start, found.end)
        beside = (at for at in (own.start - 1, own.stop) if at in place.tokens)
        relied_on = (*beside, *(arc.token for arc in place.arcs))
        return Proposal(
            Edit(offset + start, offset + end, original, replacement, round(confidence, 4)),
            change.word,
            (offset, self.number, passage.starts[place.tokens.start]),
            frozenset(passage.starts[at] for at in own),
            frozenset(passage.starts[at] for at in relied_on),
        )


class Word(NamedTuple):
    paragraph: Paragraph
    wanted: Wanted


def promising_words(
    editor: Editor,
    paragraphs: Sequence[Paragraph],
    keep: Collection[str],
    simpler: bool,
    draw_needed: Callable[[], float | None],
) -> Iterator[Word]:
    """`draw_needed` gives each content word the log odds for its edit, or None to leave it."""
    vocabulary, passages = editor.vocabulary, editor.vocabulary.language.passages
    passages.read_ahead([paragraph.text for paragraph in paragraphs])
    spans = [
        (paragraph, start, end, needed, entry)
        for paragraph in paragraphs
        for start, end in passages.content_spans(paragraph.text)
        if (needed := draw_needed()) is not None
        and not any(paragraph.locked[start:end])
        and (entry := _likely_entry(vocabulary, paragraph.text, start))
    ]
    prospects = editor.prospects([span[-1] for span in spans], simpler)
    kept = {vocabulary.form(phrase) for phrase in keep}
    for (paragraph, start, end, needed, _), prospect in zip(spans, prospects, strict=True):
        if not prospect or prospect.best > least_prospect(needed):
            target = analyse(vocabulary, paragraph.text, start, end)
            if target.lemma not in kept:
                yield Word(paragraph, Wanted(target, needed))


def _likely_entry(vocabulary: Vocabulary, text: str, start: int) -> tuple[int, int] | None:
    """The lemma and part of speech that the analyser gave a word, or None for a name.

    `analyse` takes far longer, and nearly always agrees, unless the word is part of a longer one.
    """
    language = vocabulary.language
    passage = language.passages.around(text, start)
    sentence, at = passage.sentence, bisect_left(passage.starts, start)
    if language.conjugates or sentence.scores is None:
        return _NO_GUESS
    if (pos := passage.pos(at)) == ANY_POS:
        return None if passage.tags[at] == WordClass.PROPN and text[start].isupper() else _NO_GUESS
    if pos == VERB and any(form in language.particles for form in passage.forms[at + 1 : at + 2]):
        return _NO_GUESS
    word = vocabulary.id_of(sentence.lemma(at))
    return vocabulary.standard.get(word, word), pos


def choices_each(editor: Editor, words: Sequence[Word]) -> list[Choices]:
    """The edits that each word could take. Most words have none."""
    found: list[Choices] = [()] * len(words)
    for options in dict.fromkeys(word.paragraph.options for word in words):
        places = [at for at, word in enumerate(words) if word.paragraph.options == options]
        judged = editor.judged_each([words[at].wanted for at in places], options)
        for at, own in zip(places, judged, strict=True):
            found[at] = [made for each in own if (made := words[at].paragraph.proposal(*each))]
    return found
