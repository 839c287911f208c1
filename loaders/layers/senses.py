"""Merge the user's senses with the starter's. Those can be made again, so they need no journal."""

from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.senses.store import TABLES, store_senses
from lexdb.loaders.layers.layer import Layer

_MIXED = "senses_mixed"  # the setting that says that the senses drew on a user's sources


def merge_senses(layer: Layer) -> None:
    if layer.has_senses or layer.writer.get(_MIXED):
        store_senses(layer.writer, layer.whole.merged_senses)
        if layer.own:
            layer.writer.set(_MIXED, "1")
        else:
            layer.writer.unset(_MIXED)


def take_out_senses(writer: Writer) -> None:
    for table in TABLES if writer.get(_MIXED) else ():
        writer.db.execute(f"DELETE FROM {table}")
