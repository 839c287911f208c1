"""Other names that a corpus gives with "also known as" and its kin."""

from collections import Counter
from collections.abc import Iterator

from lexdb.loaders.discovery.found import Corpus, Found
from lexdb.loaders.discovery.wording import times

# These were set by reading pairs.
_GENERAL, _PHRASES, _SUBJECT, _NAMES = 400, 600, 740, 820
_MOST_USES = 15  # a phrase or an acronym that occurs more often than this may have other meanings
_LONGEST_ACRONYM = 3  # letters


def found_aliases(corpus: Corpus) -> Iterator[Found]:
    subjects = corpus.sightings("subject alias")
    sightings = subjects + corpus.sightings("alias")
    counts = Counter[frozenset[str]]()
    for seen in sightings:
        counts[frozenset((seen.term.lower(), seen.other.lower()))] += seen.occurrences
    for i, (term, other, _, place) in enumerate(sightings):
        if not (count := counts.pop(frozenset((term.lower(), other.lower())), 0)):
            continue
        term, other = corpus.written(term), corpus.written(other)
        if _is_general(corpus, term) or _is_general(corpus, other):
            score = _GENERAL
        elif _is_name(corpus, term) and _is_name(corpus, other):
            score = _NAMES
        else:
            are_used = corpus.occurrences(term) and corpus.occurrences(other)
            score = _SUBJECT if i < len(subjects) and are_used else _PHRASES
        evidence = f"The text gives “{other}” as another name for “{term}” {times(count)}."
        yield Found(term, other, "alias", score, evidence, place)
        yield Found(other, term, "alias", score, evidence, place)


def _is_name(corpus: Corpus, name: str) -> bool:
    """Whether none of its words is an ordinary one."""
    return not any(w.islower() and corpus.is_in_dictionary(w) for w in name.split())


def _is_general(corpus: Corpus, name: str) -> bool:
    """Whether a name may mean the other only in the sentence that says so."""
    is_common = corpus.occurrences(name) > _MOST_USES
    if corpus.is_in_dictionary(name.lower()):
        return is_common or name.islower()
    is_short = len(name) <= _LONGEST_ACRONYM
    return len(name) == 1 or (is_common and (is_short or not _is_name(corpus, name)))
