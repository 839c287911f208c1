"""Write a thesaurus in the format of MyThes, which LibreOffice reads."""

import re
from itertools import chain
from pathlib import Path

from lexdb.errors import InputError
from lexdb.exports import discoveries
from lexdb.exports.inflecting import usual_pos
from lexdb.exports.pairs import ranked_pairs
from lexdb.storage.outputs import writing_output
from lexdb.text.vocabulary import Vocabulary

_INDEX_OPENING = re.compile(rb"[\w-]+\r?\n\d+\r?\n(?:.*\|\d|\Z)")
_INDEX_OPENING_BYTES = 400  # set by eye, to hold an index's two header lines and its first entry
# MyThes reads each index line into 200 bytes. This leaves room for the offset after the word.
_MYTHES_TERM_BYTES = 180
_POS_NAMES = ("noun", "verb", "adj", "adv")


def _entries(vocabulary: Vocabulary, n: int, min_score: float) -> dict[str, dict[int, list[str]]]:
    """Each word's synonyms by part of speech. Those that were discovered come first."""
    found: dict[str, dict[int, list[str]]] = {}
    discovered = (
        (row.word, usual_pos(vocabulary, row.word), row.synonym)
        for row in discoveries.rows(vocabulary, max(min_score, discoveries.SAFE))
        if row.synonym
    )
    for word, pos, synonym in chain(discovered, ranked_pairs(vocabulary, n, min_score)):
        listed = found.setdefault(word, {}).setdefault(pos, [])
        if synonym not in listed and len(listed) < n:
            listed.append(synonym)
    return found


def mythes_files(path: Path) -> tuple[Path, Path]:
    """The paths of a .dat file and its index.

    The user does not name the index, so it may replace only an earlier index of the same file.
    """
    if path.suffix.lower() != ".dat":
        raise InputError(f"Name the thesaurus with the ending .dat, such as th.dat, not {path}.")
    index = path.with_suffix(".idx")
    if index.exists() and not (path.is_file() and index.is_file() and _is_mythes_index(index)):
        raise InputError(
            f"The index would replace {index}, which is not the index of {path}. "
            "Delete it, or choose another name."
        )
    return path, index


def _is_mythes_index(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_INDEX_OPENING.match(file.read(_INDEX_OPENING_BYTES)))


def mythes(vocabulary: Vocabulary, files: tuple[Path, Path], n: int, min_score: float) -> None:
    """Write a .dat file, and the .idx file of byte offsets in which MyThes looks words up."""
    index = []
    with writing_output(files[1]) as index_file, writing_output(files[0]) as data:
        data.write(b"UTF-8\n")
        for word, by_pos in sorted(_entries(vocabulary, n, min_score).items()):
            if _fits_mythes(word):
                index.append(f"{word}|{data.tell()}\n")
                meanings = [
                    "|".join([f"({_POS_NAMES[pos]})", *kept])
                    for pos, terms in sorted(by_pos.items())
                    if (kept := list(filter(_fits_mythes, terms)))
                ]
                data.write(
                    "".join(f"{line}\n" for line in [f"{word}|{len(meanings)}", *meanings]).encode()
                )
        index_file.write("".join([f"UTF-8\n{len(index)}\n", *index]).encode())


def _fits_mythes(term: str) -> bool:
    """Whether MyThes can hold a term. Its format has no escapes, and its lines are short."""
    return "|" not in term and term.isprintable() and len(term.encode()) < _MYTHES_TERM_BYTES
