"""The starter has no discoveries, so those of the user's corpora are merged with nothing."""

from lexdb.loaders.discovery.store import store_discoveries
from lexdb.loaders.layers.layer import Layer


def merge_discoveries(layer: Layer) -> None:
    store_discoveries(layer.writer)
