"""Score the choice of senses against sense-tagged text, as Raganato et al. (2017) do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from lexdb import limits
from lexdb.api.lexicon import Lexicon
from lexdb.loaders.readers.tagged.records import SenseTag, TaggedText
from lexdb.storage.codes import POS
from lexdb.support.progress import progress

_POS_NAMES = ("nouns", "verbs", "adjectives", "adverbs")
_ID_PARTS = 3  # a document, a sentence and a token, as in d000.s000.t000
_STRETCH = limits.TEXT_CHARACTERS // 2


class Answer(NamedTuple):
    """The keys of the likeliest sense and of the lemma's first, or None where there is none."""

    tag: SenseTag
    chosen: str | None
    first: str | None


def answers(lexicon: Lexicon, texts: Sequence[TaggedText]) -> Iterator[Answer]:
    """Ask about each tag in its document, giving its lemma and part of speech."""
    with progress("Evaluating", len(texts)) as show:
        for done, text in enumerate(texts):
            for tag in text.tags:
                piece, offset = _around(text.text, tag.start)
                found = lexicon.senses(
                    piece,
                    start=tag.start - offset,
                    end=tag.end - offset,
                    pos=POS[tag.pos],
                    lemma=tag.lemma,
                ).senses
                yield Answer(tag, found[0].key if found else None, _first_sense(lexicon, tag))
            show(done)


def _around(text: str, at: int) -> tuple[str, int]:
    """A document that is too long for a query is cut, far from the offset. Also returns where."""
    if len(text) <= limits.TEXT_CHARACTERS:
        return text, 0
    offset = max(at - at % _STRETCH - _STRETCH // 2, 0)
    return text[offset : offset + limits.TEXT_CHARACTERS], offset


def _first_sense(lexicon: Lexicon, tag: SenseTag) -> str | None:
    with lexicon._session() as engine:
        known = engine.senses.known.of(tag.lemma, tag.pos)[1] if engine.senses else []
    return known[0].key if known else None


def score(given: Sequence[Answer]) -> list[dict[str, Any]]:
    """A row for all the instances, for each part of speech, and for each data set.

    An id such as senseval2.d000.s000.t000 opens with its data set.
    """
    subsets = [("all", list(given))]
    subsets += [(name, [a for a in given if a.tag.pos == i]) for i, name in enumerate(_POS_NAMES)]
    by_set = defaultdict(list)
    for answer in given:
        name, *rest = answer.tag.id.rsplit(".", _ID_PARTS)
        if len(rest) == _ID_PARTS:
            by_set[name].append(answer)
    return [_row(name, some) for name, some in (*subsets, *by_set.items()) if some]


def _row(name: str, some: Sequence[Answer]) -> dict[str, Any]:
    return {
        "subset": name,
        "instances": len(some),
        "attempted": sum(answer.chosen is not None for answer in some),
        "f1": _f1([(answer.chosen, answer.tag) for answer in some]),
        "first_sense_f1": _f1([(answer.first, answer.tag) for answer in some]),
    }


def _f1(pairs: Sequence[tuple[str | None, SenseTag]]) -> float:
    """In percent. Precision is over the instances attempted, and recall over all.

    A sense that no wordnet has is an attempt, and is wrong, since no tag has its key.
    """
    right = [key.lower() in tag.keys for key, tag in pairs if key is not None]
    return round(200 * sum(right) / (len(right) + len(pairs)), 2)
