"""Find the words of some paragraphs that are worth judging, and the edits that each could take."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from lexdb.records import Edit
from lexdb.storage.codes import ANY_POS, VERB
from lexdb.substitution.options import Options
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting import vetoes
from lexdb.substitution.rewriting.change import Worded
from lexdb.substitution.rewriting.editor import Editor, Wanted
from lexdb.substitution.rewriting.proposals import Choices, Proposal
from lexdb.substitution.rewriting.prospects import Use
from lexdb.text.markup import Prose
from lexdb.text.sentence import TAG_OF_CLASS, WordClass
from lexdb.text.vocabulary import Vocabulary

_SURROGATE = re.compile("[\ud800-\udfff]")  # a Python string may hold these, but SQLite may not
_TAG_OF_CLASS: list[int] = TAG_OF_CLASS.tolist()
_NO_GUESS = Use((0, 0), 0, None, "", "", "", "")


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

    def proposal(self, worded: Worded, confidence: float) -> Proposal | None:
        """None if the change would touch what has to stay."""
        change, found = worded
        passage, place = change.target.passage, change.place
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
    """A content word that has not been read closely yet."""

    paragraph: Paragraph
    start: int
    end: int
    needed: float  # the log odds that an edit to it has to pass
    promising_as: tuple[int, int] | None  # the word and part of speech that it was taken for


def promising_words(
    editor: Editor,
    paragraphs: Sequence[Paragraph],
    simpler: bool,
    draw_needed: Callable[[], float | None],
) -> list[Word]:
    """`draw_needed` gives each content word the log odds for its edit, or None to leave it."""
    vocabulary, passages = editor.vocabulary, editor.vocabulary.language.passages
    passages.read_ahead([paragraph.text for paragraph in paragraphs])
    spans = [
        (paragraph, start, end, needed, guess)
        for paragraph in paragraphs
        for start, end in passages.content_spans(paragraph.text)
        if (needed := draw_needed()) is not None
        and paragraph.locked.find(1, start, end) < 0
        and (guess := _guess(vocabulary, paragraph.text, start))
    ]
    answers = editor.are_promising([span[4] for span in spans], [s[3] for s in spans], simpler)
    return [
        Word(*span[:4], span[4].entry if answer else None)
        for span, answer in zip(spans, answers, strict=True)
        if answer is not False
    ]


def _guess(vocabulary: Vocabulary, text: str, start: int) -> Use | None:
    """A word as the analyser left it, or None for a name.

    `analyse` takes far longer, and nearly always agrees, unless the word is part of a longer one.
    """
    language = vocabulary.language
    if language.conjugates:
        return _NO_GUESS
    passage = language.passages.around(text, start)
    sentence, forms, at = passage.sentence, passage.forms, bisect_left(passage.starts, start)
    word_class, pos = passage.tags[at], passage.pos(at)
    before, after = forms[at - 1] if at else "", forms[at + 1] if at + 1 < len(forms) else ""
    if sentence.scores is None or (pos == VERB and after in language.particles):
        return _NO_GUESS
    if pos == ANY_POS:
        return None if word_class == WordClass.PROPN and text[start].isupper() else _NO_GUESS
    word = vocabulary.id_of(sentence.lemma(at))
    entry, tag = (vocabulary.standard.get(word, word), pos), _TAG_OF_CLASS[word_class]
    return Use(entry, tag, sentence.complements.item(at), before, forms[at], forms[at], after)


def choices_each(editor: Editor, keep: Collection[str], words: Sequence[Word]) -> list[Choices]:
    """The edits that each word could take. Most words have none."""
    found: list[Choices] = [()] * len(words)
    kept = {editor.vocabulary.form(phrase) for phrase in keep}
    for options in dict.fromkeys(word.paragraph.options for word in words):
        some = {at: word for at, word in enumerate(words) if word.paragraph.options == options}
        wanted = _wanted(editor, some, kept, options.simpler)
        for at, own in zip(wanted, editor.judged_each([*wanted.values()], options), strict=True):
            found[at] = [made for each in own if (made := words[at].paragraph.proposal(*each))]
    return found


def _wanted(
    editor: Editor, words: dict[int, Word], kept: Collection[str], simpler: bool
) -> dict[int, Wanted]:
    """Read the words closely, and keep those that are still worth judging."""
    vocabulary, wanted, mistaken = editor.vocabulary, dict[int, Wanted](), dict[int, Use]()
    for at, (paragraph, start, end, needed, promising_as) in words.items():
        target = analyse(vocabulary, paragraph.text, start, end)
        if target.lemma not in kept and not vetoes.is_ruled_out(vocabulary, target):
            wanted[at] = Wanted(target, needed)
            if promising_as != (target.word, target.pos):
                mistaken[at] = Use.of(target)
    needs = [wanted[at].needed for at in mistaken]
    answers = editor.are_promising([*mistaken.values()], needs, simpler)
    for at, is_promising in zip(mistaken, answers, strict=True):
        if not is_promising:
            del wanted[at]
    return wanted
