"""Put a gold set's questions to a database, and score its answers."""

from collections.abc import Sequence
from typing import Any

from lexdb.api.batching import substitute_each
from lexdb.api.lexicon import Lexicon
from lexdb.loaders.training.gold import Item
from lexdb.substitution.options import Options
from lexdb.support.progress import progress
from lexdb.support.stages import in_groups


def substitutes(
    lexicon: Lexicon, items: Sequence[Item], *, tags: bool = True, **options: Any
) -> dict[str, list[str]]:
    """Each item's ranked lemmas. With `tags`, the target's lemma and part of speech are given."""
    rankings, checked = {}, Options(**options)
    fields = ("text", "start", "end", *(("pos", "lemma") if tags else ()))
    with progress("Evaluating", len(items)) as show:
        for group in in_groups(items):
            lexicon.read_ahead(item.text for item in group)
            queries = [{name: getattr(item, name) for name in fields} for item in group]
            for item, result in zip(group, substitute_each(lexicon, queries, checked), strict=True):
                rankings[item.id] = [found.lemma for found in result.substitutes]
            show(len(rankings))
    return rankings


def spearman(lexicon: Lexicon, pairs: Sequence[tuple[str, str, float]]) -> list[dict[str, Any]]:
    """Spearman's correlation for each measure. A pair that it cannot score counts as 0."""
    from scipy.stats import spearmanr

    results = [lexicon.similarity(first, second, concepts=0) for first, second, _ in pairs]
    rows = []
    for measure in ("esa", "lsa", "dsim"):
        scores = [getattr(result, measure) for result in results]
        values = [score or 0 for score in scores]
        rho = spearmanr(values, [pair[2] for pair in pairs])[0] if len(set(values)) > 1 else None
        rows.append(
            {
                "measure": measure,
                "spearman": None if rho is None else round(float(rho), 4),
                "pairs": len(pairs),
                "scored": sum(score is not None for score in scores),
            }
        )
    return rows
