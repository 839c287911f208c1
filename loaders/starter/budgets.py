"""How much of a full database each language's starter keeps."""

from typing import NamedTuple

from lexdb.loaders.starter.trimming import Trim
from lexdb.storage.codes import Pair, Space


class Budget(NamedTuple):
    """What a language's starter can afford."""

    unlisted: int  # the occurrences that a word needs if no dictionary has it
    linked: int  # the occurrences that each end of a thesaurus or dictionary link needs
    pairs: dict[Pair, int]  # the occurrences that a pair of each relation needs
    vectors: dict[Space, int]  # how many of the commonest words keep their vectors
    esa_words: int  # how many of the commonest words keep their concepts
    described: int  # the occurrences that a word needs to keep all its descriptors
    rare_descriptors: int  # how many inferred descriptors a rarer word keeps
    rare_candidates: bool  # whether a rare word keeps the candidates that a wordnet gives
    concepts: tuple[int, int] = (200, 400)  # that a word keeps, and that a common one does
    sampling: int = 10  # joint document counts cover one document in this many
    arcs: int = 2  # the occurrences that an arc needs
    window: int = 2  # those that a pair of the paper's baseline needs
    trim: Trim | None = None


# These limits were set by eye to keep the package small, except that the numbers of concepts were
# chosen with the correlation on WordSim-353 in view.
BUDGETS = {
    "en": Budget(
        40, 8, {Pair.NEXT: 2, Pair.NEAR: 6}, dict.fromkeys(Space, 50_000), 28_000, 15, 5, True
    ),
    "ja": Budget(
        unlisted=30,
        linked=5,
        pairs={Pair.NEXT: 5, Pair.NEAR: 10},
        vectors={
            Space.LSA: 24_000,
            Space.NOUN_SYNTAX: 19_000,
            Space.VERB_SYNTAX: 6_000,
            Space.ADJECTIVE_SYNTAX: 2_400,
            Space.ADVERB_SYNTAX: 1_100,
        },
        esa_words=11_000,
        described=20,
        rare_descriptors=1,
        rare_candidates=False,
        concepts=(25, 50),
        sampling=16,
        arcs=3,
        window=6,
        trim=Trim(
            used=5,
            common=500,
            spelled=20,
            candidates=4,
            links=5,
            neighbours=1,
            descriptors=(8, 13),
            dimensions=80,
        ),
    ),
}
