"""Two ways to write one word: with other hyphens or spaces, or in another spelling."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations

from lexdb.loaders.counting.terms import squeezed
from lexdb.loaders.discovery.found import Corpus, Found
from lexdb.loaders.discovery.wording import times
from lexdb.storage.codes import Link

# These scores were set by reading pairs.
_LISTED, _BY_RULE, _HYPHEN, _SPACE, _DOUBTFUL = 980, 900, 930, 860, 550
_BY_SOUND = 750
_SHORTEST_PART = 3  # letters; a shorter word joins another by chance
_SHORTEST_BY_RULE = 6  # letters; a rule turns a shorter word into another by chance
_LOPSIDED = 30  # a spelling that is this many times as common as the other may be another word

_KATAKANA, _HIRAGANA = re.compile("[ァ-ヺー]+"), re.compile("[ぁ-ゖー]+")
_SPLIT_NUMBER = re.compile(r"\d[- ]\d")


def found_variants(corpus: Corpus) -> Iterator[Found]:
    counts = Counter(corpus.words)
    for seen in corpus.sightings("open compound"):
        counts[seen.term.lower()] += seen.occurrences
    for first, second, score in (*_compounds(corpus, counts), *_spellings(corpus)):
        for word, other in ((first, second), (second, first)):
            evidence = (
                f"The text writes “{word}” {times(counts[word] or corpus.forms(word))} "
                f"and “{other}” {times(counts[other] or corpus.forms(other))}."
            )
            yield Found(word, other, "variant", score, evidence, corpus.place(other))
    yield from _normalised(corpus)


def _normalised(corpus: Corpus) -> Iterator[Found]:
    """The spellings that the analyser counted under a standard one, so they have no count."""
    for variant, standard in corpus.vocabulary.all(
        "SELECT variant.word, standard.word FROM word_links "
        "JOIN words AS variant ON variant.id = word_id "
        "JOIN words AS standard ON standard.id = target_id WHERE source_id = ? AND relation = ?",
        corpus.source,
        int(Link.SPELLING),
    ):
        if count := corpus.words[standard]:
            evidence = (
                f"The analyser reads “{variant}” as a spelling of “{standard}”, "
                f"which occurs {times(count)} in all."
            )
            # A word that is spelled out by its sound may be one of several.
            if corpus.words[variant] or len(variant) < _SHORTEST_PART:
                score = _DOUBTFUL
            elif _KATAKANA.fullmatch(variant + standard):
                score = _LISTED
            else:
                score = _BY_SOUND if _HIRAGANA.fullmatch(variant) else _BY_RULE
            yield Found(variant, standard, "variant", score, evidence)
            yield Found(standard, variant, "variant", score, evidence)


def _compounds(corpus: Corpus, counts: Counter[str]) -> Iterator[tuple[str, str, int]]:
    groups = defaultdict(list)
    for word in sorted(counts):
        groups[squeezed(word)].append(word)
    plural = corpus.vocabulary.language.naming.plural
    for key, spellings in groups.items():
        if plural and key.endswith(plural) and len(groups.get(key.removesuffix(plural), ())) > 1:
            continue
        for first, second in combinations(spellings, 2):
            if score := _score(corpus, counts, first, second):
                yield first, second, score


def _score(corpus: Corpus, counts: Counter[str], first: str, second: str) -> int:
    parts, others = (word.replace("-", " ").split() for word in (first, second))
    if len(parts) < len(others):
        first, second, parts, others = second, first, others, parts
    shortest = min(map(len, parts))
    if " " in first and corpus.words[first]:  # a phrasal verb, such as "set up"
        return _DOUBTFUL
    if parts == others:
        return _HYPHEN if shortest > 1 else _DOUBTFUL
    if len(parts) == len(others) or _SPLIT_NUMBER.search(first):
        return 0
    is_lopsided = counts[second] > _LOPSIDED * counts[first]
    if " " in first:
        is_name = (
            not corpus.written(second).islower() and corpus.written(first).split()[-1].islower()
        )
        return _DOUBTFUL if is_lopsided or is_name or shortest < _SHORTEST_PART else _SPACE
    is_other_word = is_lopsided and corpus.is_in_dictionary(second)
    return _DOUBTFUL if is_other_word or len(second) <= _SHORTEST_PART else _HYPHEN


def _spellings(corpus: Corpus) -> Iterator[tuple[str, str, int]]:
    vocabulary = corpus.vocabulary
    listed = dict(
        vocabulary.all(
            "SELECT variant.word, standard.word FROM spellings "
            "JOIN words AS variant ON variant.id = variant_id "
            "JOIN words AS standard ON standard.id = word_id"
        )
    )
    for variant, standard in listed.items():
        is_used = corpus.words[variant] or corpus.words[standard]
        if is_used and corpus.forms(variant) and corpus.forms(standard):
            yield variant, standard, _LISTED
    for word in corpus.words:
        if len(word) >= _SHORTEST_BY_RULE and word not in listed:
            for standard in vocabulary.language.standard_spellings(word):
                if corpus.words[standard]:
                    are_words = all(map(corpus.is_in_dictionary, (word, standard)))
                    is_name = not (corpus.written(word) + corpus.written(standard)).islower()
                    yield word, standard, _DOUBTFUL if are_words or is_name else _BY_RULE
