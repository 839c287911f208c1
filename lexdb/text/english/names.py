"""Find English names, with the nouns that stand beside them and say what they are."""

from collections.abc import Iterator

import numpy as np

from lexdb.support.arrays import Array
from lexdb.text.english import words
from lexdb.text.english.classes import FINITE, NOUN, TAG, classes
from lexdb.text.english.tagged import Tagged
from lexdb.text.english.terms import find_terms
from lexdb.text.names import Names, covered, runs, spelled
from lexdb.text.traits import CAPITAL, CONTENT, IN_DICTIONARY

_LONGEST = 8  # tokens; a longer run of capitals is a heading
_PARTICLES = words.listed("van von de da del della di du der den la le bin ibn al el y &")
_ADDRESSES = words.listed("""
    mr mrs ms dr prof messrs mme mr. mrs. ms. dr. prof. messrs. mme. gen. gov. sen. lt. col. capt.
    sgt. miss sir dame madame monsieur mister aunt uncle
""")
_OFFICES = words.listed("""
    president senator governor chancellor minister premier mayor secretary professor pope emperor
    empress tsar sultan archbishop colonel lieutenant sergeant admiral chairman ambassador reverend
    congressman
""")
# These also begin the names of things, such as "General Motors" and "Prince Edward Island".
_RANKS = words.listed("""
    king queen prince princess duke duchess earl count countess baron lord lady general major
    captain bishop cardinal judge doctor
""")
# After one of these, "of" brings in the thing's own name: "the city of Paris".
_NAMED_WITH_OF = words.listed("""
    city town village island isle state province county kingdom republic municipality borough
    suburb commune canton
""")
_DATES = words.ADVERBIAL_NOUNS | words.listed("""
    january february march april may june july august september october november december
""")
_NO_CLASS = words.EMPTY | words.TIMES | _DATES
_NAME_ENDINGS = words.listed("jr jr. sr sr. i ii iii iv")
_COMPANY_ENDINGS = words.listed("inc inc. ltd ltd. corporation corp. plc llc")
_COMMON = classes("NN NNS")
_IN_PHRASE = classes("NN NNS PROPN ADJ NUM POS")
_AFTER_APPOSITION = classes("PUNCT ADP VBN PRON")


def find_names(text: Tagged) -> Names:
    leads, ends = runs(_name_words(text), ~text.opens)
    firsts, offices = _without_titles(text, leads, ends)
    tags, last = text.tags, ends - 1
    so_far = np.append(0, NOUN[tags].cumsum(dtype=np.int32))
    keep = (so_far[ends] > so_far[firsts]) & (ends - firsts <= _LONGEST)
    keep &= ~text.among(_OFFICES - {"pope"}, last)  # "the Defense Secretary"
    is_word = ends - firsts == 1
    keep &= ~(is_word & text.among(_DATES | _ADDRESSES | _OFFICES | _RANKS | _NAME_ENDINGS, last))
    letters = text.sentence.ends[last] - text.sentence.starts[firsts]
    keep &= letters > 1
    leads, firsts, ends, offices = leads[keep], firsts[keep], ends[keep], offices[keep]
    sentence = text.sentence
    spellings = list(
        spelled(
            text.texts, sentence.texts[firsts], sentence.starts[firsts], sentence.ends[ends - 1]
        )
    )
    held = offices >= 0
    named, nouns = zip((firsts[held], offices[held]), *_apposed(text, leads, ends), strict=True)
    in_name = np.zeros(len(tags), bool)
    in_name[covered(leads, ends)[0]] = True
    terms, term_firsts, term_ends = find_terms(text, in_name)
    firsts = np.append(firsts, term_firsts)
    return Names(
        spellings + terms,
        firsts,
        np.append(ends, term_ends),
        np.append(leads, term_ends - 1),
        np.arange(len(firsts)) >= len(spellings),
        text.among(["in"], firsts - 1),
        (np.concatenate(named), np.concatenate(nouns)),
    )


def _name_words(text: Tagged) -> Array:
    """Whether each token may be a part of a name."""
    tags, opens = text.tags, text.opens
    found = np.zeros(len(tags), bool)
    at = np.flatnonzero(text.traits & CAPITAL)
    is_proper = (tags[at] == TAG.PROPN) | text.among(_ADDRESSES | {"st."}, at)
    is_content = text.traits[at] & CONTENT > 0
    is_first = opens[at] | text.among(words.listed("\" ' : ("), at - 1)
    is_proper &= ~(is_first & text.among(words.CONJUNCTIONS | words.PREPOSITIONS, at))
    found[at] = is_proper | is_content & ~is_first
    # The capital of a first word shows nothing, unless the same two words have theirs elsewhere.
    pairs = text.types[at].astype(np.int64) << 32 | text.types[at + 1]
    doubtful = is_first & is_content & ~is_proper & found[at + 1]
    found[at[doubtful]] = np.isin(pairs[doubtful], pairs[~is_first & found[at + 1]])
    numerals = at[text.among(["i"], at) & found[at - 1] & ~opens[at]]
    found[numerals] = (tags[numerals] != TAG.PRON) | (tags[numerals + 1] == TAG.PUNCT)

    at = np.flatnonzero(found[:-1] & ~found[1:] & ~opens[1:]) + 1  # the token after each run
    is_alone = ~found[at - 2] | opens[at - 1]
    is_known = text.traits[at - 1] & IN_DICTIONARY > 0
    of = text.among(["of"], at) & (is_alone | is_known) & NOUN[tags[at - 1]]
    of &= ~text.among(_OFFICES | _RANKS | _DATES, at - 1)
    particle = text.among(_PARTICLES, at)
    epithet = text.among(["the"], at) & is_alone & (tags[at + 1] == TAG.ADJ) & ~NOUN[tags[at + 2]]
    single = at[(of | particle | epithet) & found[at + 1] & ~opens[at + 1]]
    double = of & text.among(["the"], at + 1) | particle & text.among(_PARTICLES, at + 1)
    double = at[double & found[at + 2] & ~opens[at + 2]]
    found[single] = found[double] = found[double + 1] = True
    return found


def _without_titles(text: Tagged, firsts: Array, ends: Array) -> tuple[Array, Array]:
    """Where each run begins after its titles, and the token of its office, or -1."""
    at, spans = covered(firsts, ends - 1)
    is_office = text.among(_OFFICES, at)
    is_rank = text.among(_RANKS, at) & ((at == firsts[spans]) | (text.tags[at - 1] == TAG.ADJ))
    is_rank &= (text.traits[ends - 1] & IN_DICTIONARY == 0)[spans]
    is_rank &= ~(text.among(["of"], at + 2) & (text.traits[at + 1] & IN_DICTIONARY > 0))
    is_title = (is_office | is_rank | text.among(_ADDRESSES, at)) & (
        text.traits[at + 1] & CAPITAL > 0
    )
    begins, offices = firsts.copy(), np.full(len(firsts), -1)
    np.maximum.at(begins, spans[is_title], at[is_title] + 1)
    is_office = is_title & (is_office | is_rank)
    np.maximum.at(offices, spans[is_office], at[is_office])
    return begins, offices


def _apposed(text: Tagged, firsts: Array, ends: Array) -> Iterator[tuple[Array, Array]]:
    """The last token of some names, and a noun that names the class of each."""
    tags, opens = text.tags, text.opens
    whole = ~NOUN[tags[ends]] & (tags[ends] != TAG.ADJ) | opens[ends]

    # "the physicist Einstein", but not "in the war France lost"
    noun = firsts - 1
    opener = text.past(noun, _IN_PHRASE, 4, -1)
    opener = opener - (tags[opener] == TAG.DET) * ~opens[opener]
    keep = whole & (tags[noun] == TAG.NN) & ~opens[firsts] & ~text.among(_NO_CLASS, noun)
    keep &= ~((tags[opener] == TAG.ADP) & FINITE[tags[ends]])
    yield ends[keep] - 1, noun[keep]

    keep = whole & text.among(["of"], noun) & text.among(_NAMED_WITH_OF, noun - 1)
    yield ends[keep] - 1, noun[keep] - 1

    # "Einstein, a physicist,", but not "In France, a law of 1905 says"
    keep = text.among([","], ends) & text.among(words.ARTICLES, ends + 1)
    firsts, ends = firsts[keep], ends[keep]
    stop = text.past(ends + 2, _IN_PHRASE, 6)
    before = firsts - 1 - text.among(["the"], firsts - 1)
    is_closed = tags[stop] == TAG.PUNCT
    keep = _COMMON[tags[stop - 1]] & _AFTER_APPOSITION[tags[stop]]
    keep &= ~text.among(_NO_CLASS, stop - 1) & (text.traits[stop - 1] & CAPITAL == 0)
    is_free = opens[firsts] | (tags[before] != TAG.ADP) & ~text.among([",", "and"], before)
    keep &= is_free | text.among(["a"], ends + 1) & is_closed & ~opens[before]
    yield ends[keep] - 1, stop[keep] - 1


def short_forms(name: str) -> Iterator[str]:
    """The last word of a name, such as a surname, and its initials."""
    parts = name.split(" ")
    if len(parts) < 2 or name[0].islower():
        return
    if parts[-1].lower() in _COMPANY_ENDINGS:
        yield " ".join(parts[:-1]).rstrip(",")
        return
    if "." not in name:
        yield "".join([part[0] for part in parts if part[0].isupper()])
    is_acronym = parts[-1].isupper() and not _is_ending(parts[-1])
    if "of" not in parts and "the" not in parts and not is_acronym:
        yield parts[0 if len(parts) == 2 else -2] if _is_ending(parts[-1]) else parts[-1]
        if len(parts) > 2 and parts[-2] in _PARTICLES:
            yield from (" ".join(parts[-2:]), f"{parts[-2].title()} {parts[-1]}")


def _is_ending(word: str) -> bool:
    return word.lower() in _NAME_ENDINGS or not word.strip("IVX")
