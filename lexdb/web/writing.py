"""What the writing page offers beside a ranking: groups, reasons, next steps and edits."""

import re
from typing import Any, NamedTuple

from lexdb.api.lexicon import Lexicon
from lexdb.records import RankedSense, Substitute, Substitution, WordSenses
from lexdb.storage.codes import POS
from lexdb.substitution.presenting import FOR
from lexdb.text.languages import language
from lexdb.text.passages import CONTEXT_CHARACTERS, Passages
from lexdb.web.drafts import Span

_CLOSE = 0.8  # A runner-up with this share of the best score is nearly as good. Set by eye.


class Group(NamedTuple):
    sense: RankedSense | None
    substitutes: list[Substitute]


class Verdict(NamedTuple):
    """Why the best substitute won."""

    first: Substitute
    second: Substitute | None
    is_close: bool
    advantage: str | None  # by `blend`, what gained it most over the second


def passages_of(lexicon: Lexicon) -> Passages:
    return language(lexicon.info().language).passages


def words_within(passages: Passages, text: str, start: int, end: int) -> list[Span]:
    """The content words of a span. Only the text around it is read, since a draft may be long."""
    shift = max(start - CONTEXT_CHARACTERS, 0)
    near = passages.content_spans(text[shift : end + CONTEXT_CHARACTERS])
    return [(shift + a, shift + b) for a, b in near if start <= shift + a and shift + b <= end]


def groups(substitutes: list[Substitute], senses: list[RankedSense]) -> list[Group]:
    """A group for each sense, in the order of the senses but with the empty groups last."""
    if not senses:
        return [Group(None, substitutes)]
    found = [Group(sense, [s for s in substitutes if s.sense == sense.key]) for sense in senses]
    return sorted(found, key=lambda group: not group.substitutes)


def verdict(substitutes: list[Substitute]) -> Verdict:
    first, *others = sorted(substitutes, key=lambda found: -found.score)
    if not others:
        return Verdict(first, None, False, None)
    second, theirs = others[0], others[0].signals or {}
    lead = {group: value - theirs[group] for group, value in (first.signals or {}).items()}
    if first.sense == second.sense:
        lead.pop("sense", None)
    advantage = FOR.get(max(lead, key=lead.__getitem__, default=""))
    return Verdict(first, second, second.score >= _CLOSE * first.score, advantage)


def parts_of_speech(lexicon: Lexicon, text: str, result: Substitution) -> list[str]:
    """Those in which the target has substitutes.

    A source may list a word under no part of speech, and so under all. If the target has senses in
    some of them, the others are therefore left out.
    """
    span: dict[str, Any] = {"start": result.start, "end": result.end}
    own = result.pos if result.substitutes else None
    sensed = [pos for pos in POS if lexicon.senses(text, pos=pos, **span).senses]
    return [
        pos
        for pos in POS
        if pos == own
        or (pos in (sensed or POS) and lexicon.substitute(text, pos=pos, n=1, **span).substitutes)
    ]


def reason(result: Substitution) -> str:
    """Why there is no substitute, without the advice for the command line that ends a note."""
    said = (result.note or "Nothing was found.").replace(f" ({result.pos})", "")
    for word in (result.word, result.lemma):
        said = said.replace(repr(word), f"“{word}”")
    return re.split(r"(?<=\.) (?![^“]*”)", said)[0]


def next_steps(lexicon: Lexicon, text: str, result: Substitution) -> dict[str, Any]:
    """For a target that the database lacks: the words within it, or else its near spellings."""
    if result.lemma is not None:
        return {}
    within = words_within(passages_of(lexicon), text, result.start, result.end)
    if within and within != [(result.start, result.end)]:
        return {"within": within}
    near = lexicon.near_spellings(result.word)
    if result.word[0].isupper():
        near = [word[0].upper() + word[1:] for word in near]
    return {"spellings": list(dict.fromkeys(near))}


def senses_in_place(lexicon: Lexicon, text: str, found: Substitute, pos: str | None) -> WordSenses:
    """The senses that a substitute would have in the target's place."""
    text, end = found.apply(text), found.start + len(found.replacement)
    words = words_within(passages_of(lexicon), text, found.start, end) or [(found.start, end)]
    return lexicon.senses(
        text, start=words[0][0], end=words[-1][1], pos=pos, lemma=found.lemma, explain=True
    )
