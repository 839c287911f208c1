"""What every reader of sense-tagged text yields."""

from typing import NamedTuple


class SenseTag(NamedTuple):
    """The sense of the word or phrase that runs from `start` to `end` in its text."""

    start: int
    end: int
    lemma: str  # in lower case, with spaces and not underscores
    pos: int  # NOUN, VERB, ADJECTIVE or ADVERB
    keys: tuple[str, ...]  # WordNet sense keys, such as "run%2:41:00::", of which any is right
    id: str = ""  # the instance's id, where the format has one


class TaggedText(NamedTuple):
    """A document, a definition or an example, with its tags in the order of their starts."""

    text: str
    tags: list[SenseTag]
    defines: str = ""  # if the text is a definition, one sense key of its synset
    is_example: bool = False  # whether it is a dictionary's example
