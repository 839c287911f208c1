"""How a language says that two names mean the same thing."""

from collections.abc import Collection
from typing import NamedTuple


class Naming(NamedTuple):
    """The defaults suit a language of which nothing is known. Brackets work in any language."""

    aliases: Collection[str] = ()  # phrases that bring in another name, as "also known as" does
    expansions: Collection[str] = ()  # those that only spell a name out, as "stands for" does
    alternatives: Collection[str] = ()  # those that may join any two things, as "or" does
    fillers: Collection[str] = ()  # words that may stand between a name and any of those phrases
    articles: Collection[str] = ()
    plural: str = ""  # the ending of a plural abbreviation
    suffixes: Collection[str] = ()  # the endings that make one word from another
    is_unspaced: bool = False  # if so, a short form keeps characters and not initials
