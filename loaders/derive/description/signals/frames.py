"""Signals from the frames that the user's sources filled, such as 'as white as snow'."""

import numpy as np

from lexdb.loaders.derive.description.signal import signal
from lexdb.loaders.derive.description.topics import Topics
from lexdb.support.arrays import Array
from lexdb.support.sparse import (
    Matrix,
    row_numbers,
    transposed,
)


class FrameCounts:
    """How often each pair filled each frame. A search service's hit counts are damped."""

    def __init__(self, topics: Topics) -> None:
        self.roles = roles = topics.roles
        slots = {frame.name: frame.descriptor for frame in roles.language.frames.FRAMES}
        rows = roles.db.execute(
            """SELECT word_id, descriptor_id, frequency, weight, kind = 'web', frame
               FROM expressions JOIN sources ON id = source_id WHERE NOT frozen"""
        ).fetchall()
        words, others, counts, weights, web = np.array([row[:5] for row in rows]).reshape(-1, 5).T
        self._words, self._others = words.astype(int), others.astype(int)
        self._slots = np.array([slots.get(row[5], "") for row in rows], str)
        self.from_web = web > 0
        self._counts = np.where(self.from_web, np.log2(1 + counts), counts) * np.sqrt(weights)

    def where(self, keep: Array) -> Matrix:
        return self.roles.evidence(self._words[keep], self._others[keep], self._counts[keep])

    def asking_for(self, *slots: str) -> Matrix:
        """The counts of the frames that ask for one of these sorts of descriptor."""
        return self.where(np.isin(self._slots, slots))


@signal("frames.class", "A frame names it as the class of the word.")
def as_class(frames: FrameCounts) -> Matrix:
    return frames.asking_for("class")


@signal("frames.quality", "A frame names it as a quality of the word.")
def quality(frames: FrameCounts) -> Matrix:
    return frames.asking_for("adjective", "predicate")


@signal("frames.likeness", "A frame likens it to the word.")
def likeness(frames: FrameCounts) -> Matrix:
    return frames.asking_for("any", "noun")


@signal("frames.instance", "A frame names it as an example of the word.")
def instance(frames: FrameCounts) -> Matrix:
    return transposed(frames.asking_for("class"))


@signal("frames.epitome", "A frame has it as the very thing that is so, or that does so.")
def epitome(frames: FrameCounts) -> Matrix:
    return transposed(frames.asking_for("adjective", "predicate", "any"))


@signal("web.seen", "A search service found the two in a frame.")
def seen_on_the_web(frames: FrameCounts) -> Matrix:
    return frames.where(frames.from_web)


@signal("frames.seen", "A corpus has the two in a frame.")
def seen(frames: FrameCounts) -> Matrix:
    return frames.where(~frames.from_web)


@signal("patterns.class_head", "It is the last word of a class that a frame names.")
def class_head(frames: FrameCounts) -> Matrix:
    """A frame with "musical instrument" is also evidence for "instrument"."""
    classes, corpora = frames.asking_for("class"), frames.roles.corpora
    parts = (corpora.words[i].rpartition(" ") for i in classes.indices.tolist())
    heads = [corpora.ids.get(head, 0) if space else 0 for _, space, head in parts]
    return frames.roles.evidence(row_numbers(classes), np.array(heads, int), classes.data)
