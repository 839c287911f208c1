"""Words, sentences and drafts from running text, none of which anything was tuned on."""

import json
import lzma
import random
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import running_text
from lexdb.text.languages import language
from lexdb.web.arguments import DRAFT_CHARACTERS

_TARGETS = 2000
_CASES = 100
_CORPUS = {"en": "corpus-en/textbooks.jsonl.xz", "ja": "corpus-ja/wikipedia.jsonl.xz"}


class Case(NamedTuple):
    text: str  # a sentence
    word: str  # one of its content words
    other: str  # a word of another sentence
    draft: str  # as long as the writing page allows
    start: int  # of the word in the draft


class Samples(NamedTuple):
    lang: str
    targets: list[dict]  # each has `text`, `start` and `end`
    cases: list[Case]
    corpus: Path


def _japanese_targets(corpus: Path) -> list[dict]:
    with lzma.open(corpus, "rt", encoding="utf-8") as file:
        text = "\n".join(json.loads(line)["text"] for line in islice(file, 500))
    sentences = [s for s in re.findall("[^。\n]+。", text) if 20 < len(s) < 100]
    chance, passages = random.Random(0), language("ja").passages
    chosen = chance.sample(sentences, _TARGETS)
    passages.read_ahead(chosen)
    targets = []
    for sentence in chosen:
        if spans := list(passages.content_spans(sentence)):
            start, end = chance.choice(spans)
            targets.append({"text": sentence, "start": start, "end": end})
    return targets


def _case(chance: random.Random, targets: list[dict], space: str) -> Case:
    """The draft has the sentence in its middle, and five sentences in each other paragraph."""
    own, other = chance.sample(targets, 2)
    texts = [target["text"] for target in chance.sample(targets, len(targets) // 2)]
    filler = "\n\n".join(space.join(texts[i : i + 5]) for i in range(0, len(texts), 5))
    before = filler[: DRAFT_CHARACTERS // 2] + "\n\n"
    draft = f"{before}{own['text']}\n\n{filler[len(before) :]}"[:DRAFT_CHARACTERS]
    word, other_word = (each["text"][each["start"] : each["end"]] for each in (own, other))
    return Case(own["text"], word, other_word, draft, len(before) + own["start"])


def samples_of(data: Path, lang: str) -> Samples:
    corpus, chance = data / _CORPUS[lang], random.Random(0)
    targets = running_text(data, _TARGETS) if lang == "en" else _japanese_targets(corpus)
    cases = [_case(chance, targets, " " if lang == "en" else "") for _ in range(_CASES)]
    return Samples(lang, targets, cases, corpus)
