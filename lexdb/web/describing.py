"""The describe page: one word's descriptors, two words compared, or the words for a description."""

from typing import Any

from lexdb.api.lexicon import Lexicon
from lexdb.records import Comparison, DescribedSense, Description, Descriptor, Examples
from lexdb.web import next_steps
from lexdb.web.arguments import RESULTS, Arguments, whole_number

# These were set by eye.
_DESCRIPTORS = 16
_DRAWN_DESCRIPTORS = 20

_CHOOSING_A_SENSE = ("context", "sense", "pos")


def _count(arguments: Arguments) -> Any:
    return whole_number(arguments, "n", _DESCRIPTORS, RESULTS)


def describe(lexicon: Lexicon, arguments: Arguments) -> Any:
    if "description" in arguments:
        return lexicon.examples(arguments["description"], n=_count(arguments))
    if "word" not in arguments:
        return None
    options: dict[str, Any] = {
        "method": arguments.get("method", "blend"),
        "kind": arguments.get("kind"),
        "n": _count(arguments),
    }
    if "other" not in arguments:
        options |= {name: arguments.get(name) for name in _CHOOSING_A_SENSE}
        return lexicon.describe(arguments["word"], evidence=True, **options)
    comparison = lexicon.compare(arguments["word"], arguments["other"], **options)

    def side(word: str, sense: DescribedSense | None) -> Description:
        rank = sense.rank if sense and options["method"] == "blend" else None
        return lexicon.describe(word, sense=rank, evidence=True, **options)

    return {
        "first": side(arguments["word"], comparison.sense1),
        "second": side(arguments["other"], comparison.sense2),
        "comparison": comparison,
    }


def mend(lexicon: Lexicon, arguments: Arguments) -> tuple[Arguments, str | None]:
    """Set aside what the form still holds but no longer applies."""
    tidied, respelling = next_steps.without_punctuation(lexicon, arguments)
    kept, why = dict(tidied), None
    # The form says which word and sentence a sense was chosen for, as either may have been edited.
    was = kept.pop("sense_word", None), kept.pop("sense_context", None)
    if was[0] and was != (kept.get("word"), kept.get("context")):
        kept.pop("sense", None)
    if "other" in kept:
        why = "A comparison takes the two senses that are most alike"
    elif kept.get("method") in ("murasaki", "window"):
        why = f"The method {kept['method']} does not tell senses apart"
    if why and [name for name in _CHOOSING_A_SENSE if kept.pop(name, None)]:
        why += ", so your sentence, sense or part of speech was set aside."
    else:
        why = None
    return kept, " ".join(filter(None, (respelling, why))) or None


def extras(lexicon: Lexicon, arguments: Arguments, result: Any) -> dict[str, Any]:
    if result is None:
        return {}
    if isinstance(result, Examples):
        return {"respelt": next_steps.respelt(lexicon, arguments["description"])}
    if not isinstance(result, Description):
        return _comparison_extras(lexicon, result["comparison"])
    if not result.descriptors:
        return _ways_on(lexicon, result.word)
    from lexdb.web.descriptor_map import descriptor_map

    drawn = result.descriptors[:_DRAWN_DESCRIPTORS]
    seen = (found for found in result.descriptors if found.evidence)
    return {
        "drawing": descriptor_map(drawn, lexicon.cosines(*(d.descriptor for d in drawn))),
        "seen": sorted(seen, key=lambda found: not _is_quoted(found)),
        "more": RESULTS if len(result.descriptors) == _count(arguments) < RESULTS else None,
    }


def _is_quoted(found: Descriptor) -> bool:
    return any(seen.is_quoted for seen in found.evidence or ())


def _ways_on(lexicon: Lexicon, word: str) -> dict[str, Any]:
    """The kinds that a word has when nothing is filtered out, or else what to try instead."""
    senses = lexicon.describe(word, n=RESULTS).senses
    kinds = list(dict.fromkeys(found.kind for sense in senses for found in sense.descriptors))
    return {"kinds_had": kinds} if kinds else {"unknown": next_steps.unknown(lexicon, word)}


def _comparison_extras(lexicon: Lexicon, found: Comparison) -> dict[str, Any]:
    sides = (("word", found.word1, found.sense1), ("other", found.word2, found.sense2))
    shares = [each.share for each in (*found.only1, *found.only2)]
    shares += [share for each in found.shared for share in (each.share1, each.share2)]
    return {
        "lacking": {name: _ways_on(lexicon, word) for name, word, sense in sides if not sense},
        "top": max(shares, default=0),
    }
