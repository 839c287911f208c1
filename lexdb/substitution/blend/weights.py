"""The weights of each signal: one for each part of speech."""

from pathlib import Path

from lexdb.senses.signals import SIGNALS as SENSE_SIGNALS
from lexdb.storage.database import language_of
from lexdb.storage.reader import Reader
from lexdb.substitution.blend.signals import SIGNALS
from lexdb.support.weights import WeightsByPos, checked_weights, read_weights
from lexdb.text import languages
from lexdb.text.base import Language

SETTING = "blend"  # where `lexdb fit substitution` stores the weights that it fitted
# What each group of the signals that choose a sense is multiplied by, when choosing a substitute.
CHOICE = tuple(sorted({f"choice.{signal.group}" for signal in SENSE_SIGNALS.by_name.values()}))
COVERAGE = tuple(f"coverage.{name}" for name in ("bias", "total", "senses", "affinity", "sure"))
FILE = Path(__file__).with_suffix(".json")


def weight_names() -> list[str]:
    return [*SIGNALS.by_name, *CHOICE, *COVERAGE]


def file_of(language: Language) -> Path:
    return FILE.with_name(language.weights_file)


def shipped_weights() -> WeightsByPos:
    """The contents of `weights.json`, which may lack a signal that has not been fitted yet."""
    return read_weights(FILE.read_bytes())


def weights_of(reader: Reader) -> WeightsByPos:
    """The weights that were fitted in a database, or else those that lexdb comes with."""
    file = file_of(languages.language(language_of(reader.db)))
    return checked_weights(reader.setting(SETTING), file, weight_names(), "substitution")
