"""The weight of each signal of description."""

from pathlib import Path

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.description.signals import FURTHER, SIGNALS
from lexdb.support.weights import Weights, checked_weights, read_weights
from lexdb.text.base import Language

SETTING = "descriptors"  # where `lexdb fit descriptors` stores the weights that it fitted


def file_of(language: Language) -> Path:
    """Where lexdb's own weights for a language are."""
    return Path(__file__).with_name(language.weights_file)


def weights_of(writer: Writer) -> Weights:
    """The weights fitted in a database, or else lexdb's own for its language."""
    language = writer.language
    return checked_weights(writer.get(SETTING), file_of(language), _names(language), "descriptors")


def starting_weights(writer: Writer) -> Weights:
    """What a fit starts from. A new signal starts from 0, and a removed one is dropped."""
    known = read_weights(writer.get(SETTING) or file_of(writer.language).read_bytes())
    return {name: known.get(name, 0.0) for name in _names(writer.language)}


def _names(language: Language) -> list[str]:
    further = FURTHER.by_name if language.has_further_descriptor_signals else {}
    return [*SIGNALS.by_name, *further]
