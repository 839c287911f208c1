"""A row of `sense_profiles`: all that tells the senses of one lemma apart, as arrays."""

from typing import NamedTuple

import numpy as np

from lexdb.storage.grammar import SLOT_DIMENSIONS
from lexdb.storage.grammar_codes import FRAMES
from lexdb.support.arrays import Array

TOPIC_DIMENSIONS = 128
LENGTH = 100  # of a stored vector
FRAME_STEPS = 16  # a logarithm is stored as a whole number of these parts
WORD_BITS = 32  # a clue's key is its kind, shifted by this much, and its word's id

SENSE = np.dtype(
    [
        ("synset", "<i4"),
        ("marks", "<i4"),
        ("is_named", "<f4"),  # it is written with a capital
        ("tagged", "<f4"),  # its count in tagged text
        ("cited", "<f4"),  # its count in examples and definitions
        ("listed", "<f4"),  # how many meanings of dictionaries were matched with it
        ("given", "<f4"),  # how many substitutes people gave for it
        ("links", "<f4"),  # how many synsets it is linked to
        ("place", "<f4"),  # among the senses in the order of their sources, from 1
        ("usual_topic", "<f4"),  # the cosine of `subject` with the word's own LSA vector
        ("usual_usage", "<f4"),  # that of `usage` with its syntax vector
        ("subject", "i1", TOPIC_DIMENSIONS),  # the LSA vector of what it is about
        ("company", "i1", TOPIC_DIMENSIONS),  # that of the words that it was seen near
        ("usage", "i1", SLOT_DIMENSIONS),  # the syntax vector of the words that could stand for it
        ("frames", "i1", FRAMES),  # ln of the share of those words' uses that have each frame
    ]
)
# How often a sense had a clue, and how often the senses that are close to it did.
SEEN = np.dtype([("key", "<i8"), ("sense", "u1"), ("own", "<f2"), ("shared", "<f2")])
# An edge of the graph of senses: how strongly a sense is tied to a word.
TIE = np.dtype([("word", "<i4"), ("sense", "u1"), ("weight", "<f2")])
MOST_SENSES = 256


class Profile(NamedTuple):
    """`senses` is in the order of the ranks in `known_senses`, which the others refer to from 0."""

    senses: Array
    seen: Array  # sorted by key
    ties: Array  # sorted by word

    def encode(self) -> list[bytearray]:
        return [bytearray(records.view(np.uint8).data) for records in self]

    @classmethod
    def decode(cls, *blobs: bytes) -> "Profile":
        return cls(*map(np.frombuffer, blobs, (SENSE, SEEN, TIE)))
