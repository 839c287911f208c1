"""A wordnet, read by `wn` -> synsets, senses, their relations and `synonym_links`."""

import re
import tarfile
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from lexdb import limits
from lexdb.codes import ADJECTIVE, POS, Link, Register
from lexdb.errors import InputError
from lexdb.languages import base
from lexdb.loaders import tables
from lexdb.loaders.readers.files import plain_name, xml_lines
from lexdb.loaders.readers.groups import Group
from lexdb.loaders.synonyms import store_groups
from lexdb.loaders.writer import Writer

_POS = {name: pos for pos, name in enumerate(POS)} | {"s": ADJECTIVE}
_SYNSET_LINKS = {
    "hypernym": Link.HYPERNYM,
    "instance_hypernym": Link.INSTANCE_OF,
    "similar": Link.SIMILAR,
    "also": Link.SIMILAR,
    "mero_part": Link.PART,
    "mero_substance": Link.SUBSTANCE,
}
_WORD_LINKS = {"antonym": Link.ANTONYM, "pertainym": Link.PERTAINYM}
_DENIALS = ("not", "no", "never", "without", "lacking", "lack")
_USAGES = {
    "obscenity": Register.OFFENSIVE,
    "ethnic slur": Register.OFFENSIVE,
    "disparagement": Register.OFFENSIVE,
    "archaism": Register.ARCHAIC,
}


def export_installed(specifier: str, path: Path) -> None:
    """Write a lexicon that the user has in `wn`, such as "oewn:2024", to a WN-LMF file."""
    import wn

    try:
        lexicons = wn.lexicons(lexicon=specifier)
    except wn.Error:
        lexicons = []
    if not lexicons:
        raise InputError(
            f"{specifier} is neither a file nor a lexicon in wn. Check the path, or run: "
            f"python -m wn download {specifier}"
        )
    wn.export(lexicons[:1], path, version="1.1")


def _resources(path: Path) -> Iterator[Path]:
    """The WN-LMF file: the path itself, or the one in a package as `wn` distributes them."""
    import wn.project

    if not (path.is_dir() or plain_name(path).suffix == ".tar"):
        yield path
        return
    try:
        for package in islice(wn.project.iterpackages(path), 1):
            yield package.resource_file()
    except (wn.Error, tarfile.TarError, EOFError) as error:
        raise InputError(f"{path} is not a wordnet package ({error}). Check it.") from error


def read_lexicons(path: Path, encoding: str | None, folder: Path) -> list[Any]:
    """`wn.lmf.load` wants a plain file, and leaves the user's `wn` database alone."""
    from wn import lmf

    with tempfile.TemporaryDirectory(dir=folder, prefix=".lexdb-") as scratch:
        plain = Path(scratch) / "wordnet.xml"
        with plain.open("w", encoding="utf-8") as file:
            for resource in _resources(path):
                for line in xml_lines(resource, encoding, limits.DICTIONARY_CHARACTERS):
                    file.write(unicodedata.normalize("NFC", line))
        try:
            return list(lmf.load(plain, progress_handler=None)["lexicons"])
        except (lmf.LMFError, AssertionError, KeyError, ValueError) as error:
            raise InputError(f"{path} is not a WN-LMF wordnet ({error}). Check it.") from error


def load_wordnet(writer: Writer, source: int, path: Path, encoding: str | None) -> int:
    """Returns the number of senses."""
    lexicons = read_lexicons(path, encoding, writer.folder)
    ours = [x for x in lexicons if x["language"].split("-")[0] == writer.language.code]
    if lexicons and not ours:
        raise InputError(
            f"{path} is in '{lexicons[0]['language']}' and the database in "
            f"'{writer.language.code}'. Make another with: lexdb init PATH --lang LANGUAGE"
        )
    for lexicon in ours[:1]:
        writer.db.execute(
            "UPDATE sources SET licence = ?, credit = ? WHERE id = ?",
            [lexicon["license"], lexicon["label"], source],
        )
    synsets = [s for x in ours for s in x.get("synsets", []) if s.get("partOfSpeech") in _POS]
    entries = [entry for x in ours for entry in x.get("entries", []) if "lemma" in entry]
    numbers = {synset["id"]: n for n, synset in enumerate(synsets, writer.next_id("synsets"))}
    members = _members(entries, synsets)
    registers = list(_registers(writer, synsets, members))
    glosses = [s["definitions"][0]["text"] if s.get("definitions") else None for s in synsets]
    pos = [_POS[synset["partOfSpeech"]] for synset in synsets]
    tables.insert(
        writer.db,
        "synsets",
        id=list(numbers.values()),
        source_id=source,
        pos=pos,
        register=registers,
        gloss=glosses,
    )
    senses = [
        (numbers[name], position, writer.ids[word], rank, count)
        for name in numbers
        for position, (word, rank, count) in enumerate(members[name])
    ]
    _insert(writer, "senses VALUES (?,?,?,?,?)", senses)
    _insert(writer, "synset_links VALUES (?,?,?)", _synset_links(synsets, numbers))
    _insert(writer, f"word_links VALUES ({source},?,?,?)", _word_links(writer, entries))
    if writer.language.code == "en":
        defined = zip(numbers.values(), glosses, strict=True)
        _insert(writer, "definition_words VALUES (?,?,?)", _definition_words(writer, defined))
    spelled = ([word for word, _, _ in members[name]] for name in numbers)
    store_groups(writer, source, (Group(w, w, p) for w, p in zip(spelled, pos, strict=True)))
    return len(senses)


def _insert(writer: Writer, target: str, rows: Iterable[tuple[int, ...]]) -> None:
    writer.db.executemany(f"INSERT OR IGNORE INTO {target}", rows)


def _members(entries: list[Any], synsets: list[Any]) -> dict[str, list[tuple[str, int, int]]]:
    """Each synset's words in its own order, with the rank and count of that sense."""
    order = {name: i for synset in synsets for i, name in enumerate(synset.get("members", []))}
    found: dict[str, list[tuple[int, str, int, int]]] = defaultdict(list)
    for entry in entries:
        word = entry["lemma"]["writtenForm"]
        for rank, sense in enumerate(entry.get("senses", []), 1):
            count = sum(c["value"] for c in sense.get("counts", []))
            position = order.get(sense["id"], order.get(entry["id"], 0))
            found[sense["synset"]].append((position, word, sense.get("n") or rank, count))
    return {s["id"]: [member[1:] for member in sorted(found[s["id"]])] for s in synsets}


def _registers(
    writer: Writer, synsets: list[Any], members: dict[str, list[tuple[str, int, int]]]
) -> Iterator[int]:
    """From the usage domains, and from the company that a synset's words keep."""
    for synset in synsets:
        register = 0
        for relation in synset.get("relations", []):
            if relation["relType"] in ("exemplifies", "is_exemplified_by"):
                for word, _, _ in members.get(relation["target"], []):
                    register |= _USAGES.get(word, 0)
        if any(word in writer.language.obscene for word, _, _ in members[synset["id"]]):
            register |= Register.OFFENSIVE
        yield int(register)


def _synset_links(synsets: list[Any], numbers: dict[str, int]) -> Iterator[tuple[int, int, int]]:
    for synset in synsets:
        for relation in synset.get("relations", []):
            link, target = _SYNSET_LINKS.get(relation["relType"]), numbers.get(relation["target"])
            if link is not None and target:
                yield numbers[synset["id"]], link.value, target


def _word_links(writer: Writer, entries: list[Any]) -> Iterator[tuple[int, int, int]]:
    words = {s["id"]: e["lemma"]["writtenForm"] for e in entries for s in e.get("senses", [])}
    for entry in entries:
        word = writer.ids[entry["lemma"]["writtenForm"]]
        if entry["lemma"]["partOfSpeech"] == "n":
            for form in entry.get("forms", []):
                yield Link.PLURAL.value, word, writer.ids[form["writtenForm"]]
        for sense in entry.get("senses", []):
            for relation in sense.get("relations", []):
                link, target = _WORD_LINKS.get(relation["relType"]), words.get(relation["target"])
                if link is not None and target:
                    yield link.value, word, writer.ids[target]


def _defining(clause: list[base.Token]) -> list[base.Token]:
    """The content words of a clause, less those that it denies: "not wet", "certainly not"."""
    content = [
        (i, token)
        for i, token in enumerate(clause)
        if token.traits & (base.CONTENT | base.CAPITAL) == base.CONTENT
        and token.form not in ("manner", "way", "especially", *_DENIALS)
    ]
    denials = [i for i, token in enumerate(clause) if token.form in _DENIALS]
    if denials and len(content) == 1:
        return []
    return [token for i, token in content if not any(0 < i - at <= 3 for at in denials)]


def _definition_words(
    writer: Writer, glosses: Iterable[tuple[int, str | None]]
) -> Iterator[tuple[int, int, int]]:
    language = writer.language
    analysed: dict[str, base.Token] = {}
    for synset, gloss in glosses:
        prominence: dict[str, int] = {}
        for clause in re.sub(r'\([^)]*\)|"[^"]*"', "", gloss or "").split(";"):
            tokens = [
                analysed.get(t) or analysed.setdefault(t, language.analyse(t))
                for t in language.tokens(clause)
            ]
            content = _defining(tokens)
            for i, token in enumerate(content):
                value = 2 if len(content) == 1 else int(i < 2)
                prominence[token.lemmas[0]] = max(value, prominence.get(token.lemmas[0], 0))
        yield from ((synset, writer.ids[word], value) for word, value in prominence.items())
