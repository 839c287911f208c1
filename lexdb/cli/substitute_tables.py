"""The tables that `lexdb substitute` prints for people: ranked, by sense, or explained."""

from lexdb.cli import output, targets
from lexdb.records import RankedSense, Substitute, Substitution

_LEAST_SHOWN = 0.001  # a table has three decimals, so it leaves out a signal that is always smaller
_EXPLANATION_WIDTH = 100
# For each group of signals, its reason and its objection in a few words, so that three fit a line.
BRIEFLY = {
    "sense": ("fits the sense", "fits another sense, or none"),
    "wordnet": ("close in a wordnet", "not close in a wordnet"),
    "thesaurus": ("listed in thesauri", "seldom listed in thesauri"),
    "dictionary": ("translated alike", "seldom translated alike"),
    "related": ("several sources agree", "few sources lead to it"),
    "overlap": ("does not repeat the word", "repeats the word"),
    "similarity": ("used as the word is", "used unlike the word"),
    "frequency": ("common and plain", "rare or ambiguous"),
    "domain": ("typical of your corpora", "not typical of your corpora"),
    "inflection": ("usual in this form", "unusual in this form"),
    "neighbours": ("usual beside its neighbours", "unusual beside its neighbours"),
    "grammar": ("fits the grammar", "fits the grammar poorly"),
    "company": ("often near these words", "seldom near these words"),
    "topic": ("on the topic", "off the topic"),
    "plain": ("short and common", "no plainer"),
}


def print_ranked(result: Substitution) -> None:
    """One row for each substitute. The paper's methods have no senses, but may have signals."""
    rows = [
        {"replacement": found.replacement, "score": found.score, "sense": found.label}
        | (found.signals or {})
        for found in result.substitutes
    ]
    signals = [
        name
        for name in (result.substitutes[0].signals or () if rows else ())
        if any(abs((found.signals or {})[name]) >= _LEAST_SHOWN for found in result.substitutes)
    ]
    output.table(rows, ("replacement", "score", "sense", *signals), _title(result), "score")


def print_by_sense(result: Substitution) -> None:
    """One row for each sense. The likeliest has a row even if it has no substitute."""
    rows = [
        output.row_of(sense)
        | {"substitutes": [found.replacement for found in own] or "(none fits)"}
        for sense, own in _groups(result)
        if sense
    ]
    if loose := [found.replacement for found in result.substitutes if found.sense is None]:
        rows.append({"substitutes": loose})
    columns = ("probability", "label", "key", "substitutes")
    output.table(rows, columns, _title(result), "probability")


def print_explained(result: Substitution, chosen: str | None, by_sense: bool) -> None:
    """The sense and what decided it, and then what counted for and against each substitute.

    `chosen` is the key that the user gave, if any.
    """
    senses = result.senses or []
    given = next((s for s in senses if chosen and s.key.lower() == chosen.strip().lower()), None)
    groups = (
        _groups(result) if by_sense else [(given or next(iter(senses), None), result.substitutes)]
    )
    title: str | None = _title(result)
    for place, (sense, own) in enumerate(groups):
        if place:
            print()
        role = "Chosen sense" if sense is given else "Other sense" if place else "Likely sense"
        said = _about(sense, role) if sense else []
        output.lines(said, title, _EXPLANATION_WIDTH)
        rows = [row for found in own for row in _explained(found, sense)]
        output.table(rows, ("replacement", "score", " ", "why"), width=_EXPLANATION_WIDTH)
        title = None


def _title(result: Substitution) -> str:
    return targets.title(result.word, result.lemma, result.pos)


def _groups(result: Substitution) -> list[tuple[RankedSense | None, list[Substitute]]]:
    """Each sense with its substitutes, and last any substitutes that have no sense."""
    senses: list[RankedSense | None] = [*(result.senses or ()), None]
    groups = [
        (sense, [found for found in result.substitutes if found.sense == (sense and sense.key)])
        for sense in senses
    ]
    return [(sense, own) for sense, own in groups if sense or own]


def _about(sense: RankedSense, role: str) -> list[str]:
    said = [f"{role}: {sense.label} ({sense.key}), with probability {sense.probability:.3f}."]
    if sense.definition:
        said.append(f"Definition: {sense.definition}")
    if sense.clues:
        verb = "Decided by" if role == "Likely sense" else "Supported by"
        said.append(f"{verb}: {', '.join(map(_quoted, sense.clues))}.")
    elif role == "Likely sense":
        said.append("No word of the sentence decided it. It is the word's usual sense.")
    return said


def _explained(found: Substitute, sense: RankedSense | None) -> list[output.Row]:
    """A substitute's rows. Its sense is named only if that is not the one above the table."""
    said = {
        "sense": found.label if sense and found.sense != sense.key else None,
        "for": _briefly(found.reasons),
        "against": _briefly(found.objections),
    }
    rows: list[dict[str, object]] = [{" ": kind, "why": why} for kind, why in said.items() if why]
    first, *others = rows or [{"why": "nothing stands out"}]
    return [first | {"replacement": found.replacement, "score": found.score}, *others]


def _briefly(sentences: list[str] | None) -> str:
    from lexdb.substitution.presenting import AGAINST, FOR  # this imports NumPy

    short = {
        long[group]: pair[side]
        for side, long in enumerate((FOR, AGAINST))
        for group, pair in BRIEFLY.items()
        if group in long
    }
    return "; ".join(short.get(sentence, sentence) for sentence in sentences or ())


def _quoted(word: str) -> str:
    return f'"{word}"'
