"""How English says that two names mean the same thing."""

from lexdb.text.english.words import ARTICLES, listed
from lexdb.text.naming import Naming

_ADVERBS = listed("""
    also commonly often sometimes usually better otherwise formerly previously originally
    alternatively popularly informally hereinafter hereafter
""")
_CALLED = ("known as", "called", "referred to as", "termed", "named")

NAMING = Naming(
    aliases=(
        *(f"{adverb} {called}" for adverb in sorted(_ADVERBS) for called in _CALLED),
        *("aka", "a.k.a.", "a.k.a", "formerly", "hereinafter", "hereafter"),
        *("short for", "shorthand for", "abbreviated", "abbreviated as", "abbreviated to"),
        *("another name for", "synonym for", "synonym of", "synonymous with"),
    ),
    expansions=(
        *("stands for", "stand for", "standing for", "means", "i.e.", *_CALLED),
        *(f"{noun} {link}" for noun in ("acronym", "abbreviation") for link in ("for", "of")),
    ),
    alternatives=("or", "or simply", "or just"),
    fillers=_ADVERBS | ARTICLES | listed("is are was were which more most now"),
    articles=ARTICLES,
    plural="s",
    suffixes=listed("""
        s es ed ing er or ers ors ic ical al able ible ly ness ment ish ist ism ize ise ify ive y
        ion ation ance ence age ian ity ty ary
    """),
)
