"""The all-words format of Raganato et al. 2017: a file of XML, and a file of sense keys."""

from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from lexdb.errors import InputError
from lexdb.loaders.readers.files import plain_name
from lexdb.loaders.readers.tagged.keys import sense_tag, standard_key
from lexdb.loaders.readers.tagged.members import Member, elements
from lexdb.loaders.readers.tagged.prose import as_prose
from lexdb.loaders.readers.tagged.records import TaggedText
from lexdb.loaders.readers.tally import Tally


def keys_beside(path: Path, others: Iterable[Member]) -> Member:
    """X.gold.key.txt goes with X.data.xml. Either may be compressed."""
    name = plain_name(path).name.removesuffix(".xml").removesuffix(".data") + ".gold.key.txt"
    for other in others:
        if other.path.parent == path.parent and plain_name(other.path).name == name:
            return other
    raise InputError(f"{path} has no {name} beside it. Give the file of its sense keys.")


def raganato(member: Member, key_file: Member, tally: Tally) -> Iterator[TaggedText]:
    """One text for each <text>."""
    keys = _keys(key_file)
    is_matched = False
    for document in elements(member, "text"):
        sentences = [list(sentence) for sentence in document.iter("sentence")]
        text, spans = as_prose([(token.text or "").strip() for token in s] for s in sentences)
        tags = []
        for token, span in zip(chain.from_iterable(sentences), spans, strict=True):
            if token.tag != "instance":
                continue
            name = token.get("id", "")
            if name not in keys:
                tally.leave_out(f"with no key in {key_file.path.name}")
            elif span[0] == span[1]:
                tally.cannot_read(name, reason="with no word")
            else:
                tally.use()
                is_matched = True
                tags.append(sense_tag(span, token.get("lemma", ""), keys[name], name))
        yield TaggedText(text, tags)
    if not is_matched:
        raise InputError(
            f"No <instance> of {member.path} is in {key_file.path}. "
            "Give the file of keys that goes with it."
        )


def _keys(member: Member) -> dict[str, list[str]]:
    """The keys of each instance, which may be on one line or on several."""
    found: dict[str, list[str]] = {}
    for number, line in enumerate(member.lines(), 1):
        if not line.strip():
            continue
        try:
            name, first, *others = line.split()
            found.setdefault(name, []).extend(map(standard_key, (first, *others)))
        except ValueError:
            raise InputError(
                f"{member.path}, line {number}: expected an instance's id and its sense keys, "
                "as in d000.s000.t000 run%2:41:00::. Check it."
            ) from None
    return found
