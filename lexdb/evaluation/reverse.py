"""Score `examples` on finding concepts from their features, beside the window baseline."""

import random
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from lexdb.description import scoring
from lexdb.description.reverse.finder import Finder
from lexdb.loaders.training.feature_norms import halves, read_norms, tab_separated
from lexdb.storage import database
from lexdb.storage.codes import BASES, SCALE, Pair
from lexdb.text.vocabulary import Vocabulary

_TOP = 10
_WINDOW_DESCRIPTORS = 40  # for each word, which is as many as the longest lists of `blend` have
_FEATURE_CODE = re.compile(r"^\w+_-_")  # McRae et al. write "beh_-_flies" and "eg_-_robin"
_DICTIONARY_TABLES = ("definition_words", "clues", "synset_links")


class Riddle(NamedTuple):
    clues: Sequence[str]
    answers: Collection[str]  # any of them is right


def riddles_of_norms(path: Path, features: int, seed: int) -> dict[str, list[Riddle]]:
    """Some features of each concept, drawn at random, for each half of the concepts."""
    listed = defaultdict(list)
    for concept, feature, *_ in tab_separated(path):
        listed[concept.lower()].append(_FEATURE_CODE.sub("", feature).replace("_", " "))

    def riddle(concept: str) -> Riddle:
        own, chance = listed[concept], random.Random(f"{seed} {concept}")
        return Riddle(chance.sample(own, min(features, len(own))), [concept])

    return {part: list(map(riddle, some)) for part, some in halves(read_norms(path)).items()}


def rank_of(finder: Finder, riddle: Riddle) -> int | None:
    """The place of the first right answer, from 1, if it is in the top ten."""
    found = finder.examples(riddle.clues, _TOP, offensive=False).examples
    return next((i for i, each in enumerate(found, 1) if each.word in riddle.answers), None)


def figures_of(ranks: Sequence[int | None]) -> dict[str, float]:
    return {
        "first": round(mean(rank == 1 for rank in ranks) + 0.0, 4),
        "in_top_10": round(mean(rank is not None for rank in ranks) + 0.0, 4),
        "mrr_at_10": round(mean(1 / rank if rank else 0.0 for rank in ranks), 4),
    }


def score_examples(path: Path, parts: dict[str, list[Riddle]]) -> list[dict[str, Any]]:
    """The same look-up over each method's descriptors, with the dictionaries and without.

    Temporary tables hide the database's own, so the file is not changed.
    """
    ranks = {}
    with closing(database.connect(path)) as db:
        db.execute("PRAGMA query_only = 0")
        for method in ("blend", "window"):
            if method == "window":
                _store_window(Vocabulary(db))
            for has_dictionaries in (True, False):
                for table in _DICTIONARY_TABLES:
                    db.execute(f"DROP TABLE IF EXISTS temp.{table}")
                    if not has_dictionaries:
                        db.execute(f"CREATE TEMP TABLE {table} AS SELECT * FROM {table} LIMIT 0")
                finder = Finder(Vocabulary(db))
                own = {part: [rank_of(finder, r) for r in some] for part, some in parts.items()}
                ranks[method, has_dictionaries] = {"all": list(chain(*own.values()))} | own
    return [
        {
            "concepts": part,
            "size": len(found[part]),
            "method": method,
            "evidence": "descriptors and dictionaries" if has_dictionaries else "descriptors",
        }
        | figures_of(found[part])
        for part in ("all", *parts)
        for (method, has_dictionaries), found in ranks.items()
    ]


def _store_window(vocabulary: Vocabulary) -> None:
    """Put every word's ranking by the window baseline in the place of its lists."""
    db = vocabulary.db
    db.execute("CREATE TEMP TABLE described_senses AS SELECT * FROM described_senses LIMIT 0")
    db.execute("CREATE TEMP TABLE ranked_descriptors AS SELECT * FROM ranked_descriptors LIMIT 0")
    db.execute("BEGIN")
    for (word,) in vocabulary.all(
        "SELECT DISTINCT word_id FROM sources CROSS JOIN pair_counts "
        "WHERE source_id = id AND relation = ?",
        Pair.WINDOW.value,
    ):
        best = scoring.window(vocabulary, word, 1)[:_WINDOW_DESCRIPTORS]
        db.executemany(
            "INSERT INTO temp.ranked_descriptors (word_id, rank, descriptor_id, score, sense, "
            f"basis) VALUES (?, ?, ?, ?, 0, {1 << BASES.index('cooccurrence')})",
            [
                (word, rank, vocabulary.id_of(found.descriptor), round(found.share * SCALE))
                for rank, found in enumerate(best, 1)
            ],
        )
    db.execute("CREATE INDEX temp.window_by_word ON ranked_descriptors (word_id, sense)")
    db.execute(
        "CREATE INDEX temp.window_by_descriptor ON ranked_descriptors (descriptor_id, score)"
    )
    db.execute("COMMIT")
