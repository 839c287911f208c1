"""The weights of the signals of description. Each signal has one for each `Sort` of topic."""

from pathlib import Path

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.description.signals import SIGNALS
from lexdb.loaders.derive.description.topics import Sort
from lexdb.support.weights import WeightsByPos, checked_weights, read_weights
from lexdb.text.base import Language

SETTING = "descriptors"  # where `lexdb fit descriptors` stores the weights that it fitted


def file_of(language: Language) -> Path:
    """Where lexdb's own weights for a language are."""
    return Path(__file__).with_name(language.weights_file)


def weights_of(writer: Writer) -> WeightsByPos:
    """The weights fitted in a database, or else lexdb's own for its language."""
    file = file_of(writer.language)
    return checked_weights(writer.get(SETTING), file, SIGNALS.by_name, "descriptors")


def starting_weights(writer: Writer) -> WeightsByPos:
    """What a fit starts from. A new signal starts from 0, and a removed one is dropped."""
    known = read_weights(writer.get(SETTING) or file_of(writer.language).read_bytes())
    return {name: known.get(name, [0.0] * len(Sort)) for name in SIGNALS.by_name}
