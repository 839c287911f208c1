"""Read human feature norms, such as those of McRae et al. (2005)."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TypeAlias

from lexdb.errors import InputError, import_extra
from lexdb.loaders.training.gold import read_text

Norms: TypeAlias = dict[str, dict[str, int]]  # concept -> content lemma -> how many people gave it

_NOT_CONTENT = {"use", "used", "does", "eg", "beh", "inbeh", "requires"}
# Japanese features are given as lemmas, with spaces between them.
_JAPANESE_WORD = re.compile(r"[\u3005\u3041-\u9fff]+")


@cache
def _lemma(word: str) -> str:
    return str(import_extra("simplemma", "evaluate").lemmatize(word, lang="en")).lower()


def head(descriptor: str) -> str:
    """A descriptor is judged by its last word."""
    return _lemma(descriptor.split()[-1].lower())


def tab_separated(path: Path) -> Iterator[list[str]]:
    for line in read_text(path).split("\n"):
        fields = [field.strip() for field in line.split("\t")]
        if len(fields) > 1 and fields[0] and fields[0].lower() != "concept":
            yield fields


def read_norms(path: Path) -> Norms:
    """The content words of each concept's features. A concept such as bat_(animal) is left out."""
    stop = (
        import_extra("sklearn.feature_extraction.text", "evaluate").ENGLISH_STOP_WORDS
        | _NOT_CONTENT
    )
    norms: Norms = {}
    for concept, feature, *rest in tab_separated(path):
        if "_" not in concept:
            if rest and not rest[0].isdecimal():
                raise InputError(
                    f"{path}: {rest[0]!r} is not a count of people, for {concept!r}. "
                    "Give the columns as concept, feature and, optionally, a whole number."
                )
            people = int(rest[0]) if rest else 1
            known = norms.setdefault(concept, {})
            known |= dict.fromkeys(_JAPANESE_WORD.findall(feature), people)
            for word in re.findall("[a-z]+", feature.lower()):
                if word not in stop:
                    known[_lemma(word)] = max(people, known.get(_lemma(word), 0))
    if len(norms) < 2:
        raise InputError(f"{path} has no norms. Give a concept, a tab and a feature on each line.")
    return norms


def halves(norms: Norms) -> dict[str, Norms]:
    """Weights are fitted on every second concept, in alphabetical order."""
    concepts = sorted(norms)
    return {
        name: {concept: norms[concept] for concept in concepts[i::2]}
        for i, name in enumerate(("fitted", "held out"))
    }
