"""Write a synonyms file for Solr, Elasticsearch or any other program that is built on Lucene."""

import logging
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cache, partial

from lexdb.exports import discoveries, search_terms
from lexdb.exports.general import safe_pairs
from lexdb.exports.inflecting import inflected_rules
from lexdb.exports.pairs import is_allowed, own_pairs, ranked_pairs
from lexdb.text.vocabulary import Vocabulary

# These were set by eye.
_GENERAL_SYNONYMS = 3  # for each part of speech
_GENERAL_SCORE = 0.15
_TERMS_NAMED = 5  # in a warning

_SPECIAL = re.compile(r"[\\,=]|^#")

Pair = tuple[str, str]


class _Rules:
    """The terms that each word expands to, with itself first. Each is as it was first written."""

    def __init__(self, identity: Callable[[str], Hashable]) -> None:
        self._identity = identity
        self._terms: dict[Hashable, dict[Hashable, str]] = {}

    def add(self, pairs: Iterable[Pair]) -> None:
        for word, synonym in pairs:
            key = self._identity(word)
            self._terms.setdefault(key, {key: word}).setdefault(self._identity(synonym), synonym)

    def __iter__(self) -> Iterator[list[str]]:
        return iter(
            sorted(list(terms.values()) for terms in self._terms.values() if len(terms) > 1)
        )


def lines(
    vocabulary: Vocabulary, n: int | None, min_score: float | None, wide: bool, verbatim: bool
) -> Iterator[str]:
    """One-way rules that keep the word itself: `word => word, synonym, ...`."""
    is_searchable = cache(partial(search_terms.is_searchable, vocabulary.language))
    suits_all = cache(partial(search_terms.suits_every_analyzer, vocabulary.language))

    def usable(pairs: Iterable[Pair], test: Callable[[str], bool]) -> Iterator[Pair]:
        return (pair for pair in pairs if verbatim or all(map(test, pair)))

    own, corpora = list(_users_pairs(vocabulary, min_score)), discoveries.own_corpora(vocabulary)
    rules = _Rules(str.lower if verbatim else search_terms.tokens)
    rules.add(usable(own, is_searchable))
    most, least = n or _GENERAL_SYNONYMS, _GENERAL_SCORE if min_score is None else min_score
    if wide:
        ranked = ranked_pairs(vocabulary, most, least)
        rules.add(usable(((word, other) for word, _, other in ranked), suits_all))
    elif not corpora:
        rules.add(usable(safe_pairs(vocabulary, most, least), suits_all))
    rules.add(usable(_inflected_pairs(vocabulary, list(rules)), is_searchable))

    yield f"# Synonyms from lexdb. Sources: {_credits(vocabulary)}\n"
    is_empty = True
    for word, *synonyms in rules:
        terms = [_SPECIAL.sub(r"\\\g<0>", " ".join(term.split())) for term in (word, *synonyms[:n])]
        yield f"{terms[0]} => {', '.join(terms)}\n"
        is_empty = False
    unusable = (term for pair in own for term in pair if not (verbatim or is_searchable(term)))
    _warn(list(dict.fromkeys(unusable)), corpora, is_empty and not wide)


def _users_pairs(vocabulary: Vocabulary, min_score: float | None) -> Iterator[Pair]:
    """The user's own terms, and then what was discovered.

    An own term is stored in lower case, so it takes any capitals that it has as a synonym.
    """
    found = discoveries.rows(vocabulary, discoveries.SAFE if min_score is None else min_score)
    discovered = [(row.word, row.synonym) for row in found if row.synonym]
    # Pairs that were loaded back from `discover` keep their order, so that `n` takes the best.
    places = {(word.lower(), synonym): i for i, (word, synonym) in enumerate(discovered)}
    own = sorted(own_pairs(vocabulary), key=lambda pair: places.get(pair, -1))
    written = {synonym.lower(): synonym for _, synonym in own}
    written |= {word.lower(): word for word, _ in discovered}
    yield from ((written.get(word, word), synonym) for word, synonym in own)
    yield from discovered


def _inflected_pairs(vocabulary: Vocabulary, rules: Iterable[list[str]]) -> Iterator[Pair]:
    for word, *synonyms in rules:
        for form, others in inflected_rules(vocabulary, word, synonyms):
            yield from ((form, other) for other in others if is_allowed(vocabulary, form, other))


def _warn(unusable: list[str], corpora: dict[str, bool], is_empty: bool) -> None:
    """Say why something that the user may expect is not in the file."""
    warn = logging.getLogger("lexdb").warning
    if unusable:
        warn(
            f"Left out {len(unusable):,} of your terms, which are numbers, have a stop word or a "
            f"symbol, or would otherwise not survive Lucene's analyzer: "
            f"{', '.join(map(repr, unusable[:_TERMS_NAMED]))}"
            f"{' and others' if len(unusable) > _TERMS_NAMED else ''}. --verbatim keeps them."
        )
    if advice := discoveries.advice_to_reload(corpora):
        warn(advice)
    elif is_empty:
        warn("No synonym is sure enough for a rule. Try a lower --min-score, or --wide.")


def _credits(vocabulary: Vocabulary) -> str:
    rows = vocabulary.all("SELECT DISTINCT iif(credit = '', name, credit), licence FROM sources")
    return " ".join("; ".join(f"{credit} ({licence})" for credit, licence in rows).split())
