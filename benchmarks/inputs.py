"""Inputs for timing, none of which anything was tuned on."""

import json
import lzma
import random
import re
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

from lexdb.text.languages import language

LEXDB = str(Path(sys.executable).with_name("lexdb"))
CORPORA = {"en": ("wikinews", "textbooks", "fiction"), "ja": ("wikipedia", "chat")}


def _opening(data: Path, lang: str, corpus: str) -> list[str]:
    """The first documents of a corpus."""
    with lzma.open(data / f"corpus-{lang}/{corpus}.jsonl.xz", "rt", encoding="utf-8") as file:
        return [json.loads(line)["text"] for line in islice(file, 2000)]


def documents(data: Path, lang: str, size: int) -> list[str]:
    """About `size` bytes of documents, with an equal part from each corpus. Long ones are cut."""
    chance, found = random.Random(0), []
    for name in CORPORA[lang]:
        texts, left = _opening(data, lang, name), size // len(CORPORA[lang])
        for text in chance.sample(texts, len(texts)):
            kept = text.encode()[: min(left, 20_000)]
            found.append(kept.decode(errors="ignore"))
            if not (left := left - len(kept)):
                break
    return found


def paragraphs(data: Path, lang: str, size: int) -> list[str]:
    return [p for text in documents(data, lang, size) for p in text.split("\n") if p.strip()]


def running_text(data: Path, size: int) -> list[dict]:
    """One content word from each of `size` sentences of news, textbooks and fiction."""
    chance, english, targets = random.Random(0), language("en"), []
    for name in CORPORA["en"]:
        sentences = [
            s
            for t in _opening(data, "en", name)
            for s in re.split(r"(?<=[.!?]) ", " ".join(t.split()))
            if 50 < len(s) < 250
        ]
        for sentence in chance.sample(sentences, size // 2):
            if words := [
                m
                for m in re.finditer(r"(?<= )[a-z]{3,}(?=[ ,.])", sentence)
                if english.is_content(m[0])
            ]:
                start, end = chance.choice(words).span()
                targets.append({"text": sentence, "start": start, "end": end})
    return chance.sample(targets, size)


def timed(*command: object, one_core: bool = False) -> tuple[float, float, str]:
    """A whole process's seconds, the peak megabytes of its largest process, and its output."""
    prefix = ["taskset", "-c", "0"] if one_core else []
    began = time.perf_counter()
    done = subprocess.run(
        ["/usr/bin/time", "-f", "%M", *prefix, *map(str, command)], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - began, int(done.stderr.split()[-1]) / 1024, done.stdout
