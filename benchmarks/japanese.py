"""Check the Japanese conjugator: python -m benchmarks.japanese TREEBANK

The treebank is UD Japanese GSD, as a .conllu.xz file. Three figures are printed, with the misses.

1. Each verb and adjective has its form read in its sentence. Its dictionary form, as the treebank
   gives it, is then classed and conjugated, and has to give the whole word as it is written.
2. The same, with the form named by the treebank's next token, so that no reading is involved.
3. Each of those lemmas is put into many forms, in which Sudachi has to find it and its auxiliaries.
"""

import lzma
import sys
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from lexdb.storage.codes import ADJECTIVE, VERB
from lexdb.text.japanese.conjugation import ATTRIBUTIVE, PLAIN, Form
from lexdb.text.japanese.conjugation_reading import read
from lexdb.text.japanese.sudachi import morphemes
from lexdb.text.japanese.wording import inflected

# The form that each auxiliary names, where it follows the stem and is spelled in this way.
NAMED_BY: dict[tuple[str, str], Form] = {
    ("た", "た"): ("past",),
    ("た", "だ"): ("past",),
    ("て", "て"): ("te",),
    ("て", "で"): ("te",),
    ("ば", "ば"): ("conditional",),
    ("ず", "ず"): ("ず",),
    ("ない", "ない"): ("negative",),
    ("ます", "ます"): ("polite",),
    ("たい", "たい"): ("たい",),
    ("ながら", "ながら"): ("ながら",),
    ("れる", "れる"): ("passive",),
    ("られる", "られる"): ("passive",),
    ("せる", "せる"): ("causative",),
}
# Some forms, each with the normalised auxiliaries that Sudachi should find after the stem.
OF_VERBS: dict[Form, str] = {
    (PLAIN,): "",
    ("past",): "た",
    ("te",): "て",
    ("conditional",): "ば",
    ("volitional",): "",
    ("negative", "past"): "ない た",
    ("polite", "past negative"): "ます ず です た",
    ("たい", "negative"): "たい 無い",
    ("ながら",): "ながら",
    ("ている", "polite"): "て 居る ます",
    ("passive", "past"): "れる た",
    ("causative", "polite"): "せる ます",
}
OF_ADJECTIVES: dict[Form, str] = {
    (PLAIN,): "",
    ("past",): "た",
    ("negative", "past"): "無い た",
    ("polite",): "です",
    ("conditional",): "ば",
}
ALIKE = {"られる": "れる", "させる": "せる", "で": "て"}


class Item(NamedTuple):
    text: str
    start: int
    end: int
    lemma: str  # the dictionary form, spelled as it is here
    pos: int
    following: tuple[str, str]  # the lemma and the text of the next token


class Score(NamedTuple):
    total: int
    misses: list[str]

    @property
    def share(self) -> float:
        return 1 - len(self.misses) / self.total


def items(path: Path) -> Iterator[Item]:
    """The tokens tagged VERB or ADJ that conjugate. A verbal noun is taken with its する."""
    for block in lzma.decompress(path.read_bytes()).decode().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line[:1].isdigit()]
        text, starts = "".join(r[1] for r in rows), [0, *accumulate(len(r[1]) for r in rows)]
        for i, row in enumerate(rows):
            last = i + (
                row[3] == "VERB" and "サ行変格" in "".join(r[4] for r in rows[i + 1 : i + 2])
            )
            last = i if row[4].startswith("動詞") else last
            conjugates = rows[last][4].startswith(("動詞", "形容詞", "形状詞")) or (
                row[3] == "ADJ" and "形状詞可能" in row[4]
            )
            if row[3] in ("VERB", "ADJ") and conjugates:
                base = rows[last][9].partition("UnidicInfo=")[2].split(",")[3]
                following = next(((r[2], r[1]) for r in rows[last + 1 :]), ("", ""))
                pos = VERB if rows[last][4].startswith("動詞") else ADJECTIVE
                lemma = text[starts[i] : starts[last]] + base
                yield Item(text, starts[i], starts[last + 1], lemma, pos, following)


def regenerated(found: list[Item]) -> Score:
    misses = []
    for item in found:
        parts = morphemes(item.text)
        offsets = [0, *accumulate(len(part.surface) for part in parts)]
        written, made = item.text[item.start : item.end], None
        if item.start in offsets and item.end in offsets:
            stem = offsets.index(item.start), offsets.index(item.end)
            if reading := read(parts, *stem, item.pos == VERB):
                written = item.text[item.start : offsets[reading.stop]]
                # A query takes the choice between な and の from the corpora.
                marker = written[-1] if reading.form == (ATTRIBUTIVE,) else ""
                made = inflected(item.lemma, item.pos, reading.form, marker)
        if made != written:
            misses.append(f"{item.lemma}: {made} for {written}|{item.text[item.end :][:6]}")
    return Score(len(found), misses)


def named_by_treebank(found: list[Item]) -> Score:
    named = [item for item in found if item.following in NAMED_BY]
    misses = []
    for item in named:
        written = item.text[item.start : item.end] + item.following[1]
        if (made := inflected(item.lemma, item.pos, NAMED_BY[item.following])) != written:
            misses.append(f"{item.lemma}: {made} for {written}")
    return Score(len(named), misses)


def read_by_sudachi(found: list[Item]) -> Score:
    """A form that the conjugator declines to make is not counted."""
    total, misses = 0, []
    for lemma, pos in sorted({(item.lemma, item.pos) for item in found}):
        stem = _normalised(lemma)
        for form, auxiliaries in (OF_VERBS if pos == VERB else OF_ADJECTIVES).items():
            if made := inflected(lemma, pos, form):
                total += 1
                if _normalised(made) != stem + auxiliaries.split():
                    misses.append(f"{lemma}: {made} is read as {' '.join(_normalised(made))}")
    return Score(total, misses)


def _normalised(word: str) -> list[str]:
    """Without the だ and は that only a な adjective needs."""
    parts = morphemes(word + "。")[:-1]
    return [
        ALIKE.get(p.normalised, p.normalised) for p in parts if p.normalised not in ("だ", "は")
    ]


def main(path: Path) -> None:
    found = list(items(path))
    for title, check in (
        ("Regenerated from lemma and form", regenerated),
        ("Conjugated as the treebank's next token says", named_by_treebank),
        ("Read back by Sudachi", read_by_sudachi),
    ):
        score = check(found)
        print(f"{title}: {score.share:.2%} of {score.total}")
        for miss in score.misses:
            print("   ", miss)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
