"""Wiktionary, as the JSON Lines that wiktextract writes: its synonyms, labels and meanings."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson

from lexdb.errors import InputError
from lexdb.loaders.readers.files import Reading, lines
from lexdb.loaders.readers.synonyms.groups import Group, Meaning
from lexdb.loaders.readers.synonyms.thesauri import NAMED_POS
from lexdb.loaders.readers.tally import tallied
from lexdb.storage.codes import ANY_POS
from lexdb.storage.labels import USAGE_LABELS, Label

# Both were set by eye.
_HEDGED = 0.5  # how much a sense counts that is only "sometimes offensive"
_TAG_LISTS_CACHED = 20_000

_UNFIT_TAGS = frozenset({"obsolete", "archaic", "vulgar", "offensive", "derogatory", "slur"})
# A tag is one word as wiktextract normalises it, or a phrase as an editor wrote it.
_WRITTEN_AS = {
    Label.COUNTABLE: r"(?<!not )countable|count noun",
    Label.UNCOUNTABLE: r"uncountable|not countable|mass noun",
    Label.TRANSITIVE: r"(?:ambi|di)?transitive(?:ly)?|ergative",
    Label.INTRANSITIVE: r"(?:ambi|in)transitive(?:ly)?|ergative",
    Label.OBSOLETE: r"obsolete|archaic",
    Label.DEROGATORY: r"derogatory|pejorative|offensive|disparaging|slur|racist",
    Label.OFFENSIVE: r"offensive|slur|racist|vulgar|obscene",
}
_PATTERNS = {label: re.compile(rf"\b(?:{words})\b") for label, words in _WRITTEN_AS.items()}
_HEDGES = "sometimes|often|occasionally|possibly|potentially|mildly|somewhat|slightly"
_HEDGING_PHRASE = re.compile(rf"\b(?:{_HEDGES}|except|outside|originally|formerly|or literary)\b")
_HEDGING_TAGS = frozenset(_HEDGES.split("|"))

_PROPER_NOUNS = ("name", "proper noun", "proper-noun")
_POINTING_TAGS = frozenset({"form-of", "alt-of", "no-gloss", "empty-gloss", "misspelling"})
# A gloss that only points to another word is told by the words before its first "of".
_INFLECTION = (
    r"plural|singular|participle|gerund|tense|past|present|preterite|(?:present|past) indicative"
    r"|subjunctive|imperative|genitive|comparative|superlative|inflection"
)
_VARIANT = (
    r"alternative|alternate|obsolete|archaic|dated|rare|uncommon|(?:non-?)?standard|informal"
    r"|dialect(?:al)?|pronunciation|censored|euphemistic|elongated|aphetic|apocopic|attributive"
    r"|abbreviated|contracted|shortened|superseded|british|american|us|uk"
)
_PROSE = r"(?:an?|the|to|in|of|as|with|about) "  # these words show a gloss to be a definition
_POINTER = re.compile(
    rf"(?:(?!{_PROSE})[\w/-]+,? ){{0,10}}?(?:(?:{_INFLECTION})(?: form| degree)?"
    rf"|(?:{_VARIANT})(?: [\w-]+)? (?:form|typography)|(?:mis)?spelling|eye dialect"
    r"|abbreviation|initialism|acronym|clipping|ellipsis|misconstruction) of "
    r"|(?:short for|contraction of|form of) ",
    re.I,
)
_SYNONYM_OF = re.compile(r"Synonym of ([\w' -]+?)\s*(?:[.(:;,]|$)", re.I)


def _any_word(words: str, flags: int = re.I) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})\b", flags)


_MARGINAL = _any_word(
    r"dated|old-fashioned|historic(?:al|ally)?(?! linguistics)|rare|uncommon|dialect(?:al|s)?"
    r"|regional|provincial|non-?standard|proscribed|poetic(?:al)?"
)
# A label such as "originally Australia" or "sometimes proscribed" does not confine a sense.
_NOT_CONFINING = _any_word("originally|formerly|sometimes|occasionally|also|especially|spelling")
_US_OR_UK = _any_word(
    r"(?<!ern[ -])(?<!Midland )(?:US|U\.S|USA|United States|^American$|UK|Britain|British"
    r"|England|Commonwealth|North[ -]American?|(?:American|British) English)(?<!New[ -]England)",
    0,
)
_REGION = _any_word(
    r"(?:[Nn]orth|[Ss]outh|[Ee]ast|[Ww]est)(?:east|west)?ern|(?:South|East|West)[ -]\w+|Scotland"
    r"|Scottish|Scots|Ireland|Irish|Ulster|Wales|Welsh|Geordie|Yorkshire|Northumbria|Cornwall"
    r"|Cockney|Midlands?|Midwest|Appalachian?|New[ -]England|Hawaii|Louisiana|Canad(?:a|ian)"
    r"|Newfoundland|Australian?(?! rules)|AU|New[ -]Zealand|NZ|Indian?|Pakistan|Philippines?"
    r"|Singapore|Singlish|Malaysia|Hong[ -]Kong|Nigeria|Jamaica|Caribbean|MLE|MTE|AAVE"
    r"|Vernacular|Polari|Sussex|Kent|Liverpool|New York|Quebec|Africa|Kenya|Myanmar|Guyana"
    r"|Trinidad|Bermuda",
    0,
)
# A label names a subject unless it is one of grammar, of register, or of how a sense arose.
_NOT_SUBJECT = _any_word(
    "|".join(_WRITTEN_AS.values())
    + r"|^(?:of|in|with|without|as|to|for|by|on|at|from|when|used|followed|before|after|not|only"
    r"|and|or|but|an?|the|no|usually|especially|specifically|chiefly|mostly|now|also)"
    rf"|{_HEDGES}|originally|formerly|etc|plurale?|singulare?|(?:un|in)?comparable|comparative"
    r"|superlative|reflexive(?:ly)?|attributive(?:ly)?|predicative(?:ly)?|postpositive|copulative"
    r"|auxiliary|modal|stative|impersonal|passive|imperative|collective(?:ly)?|relational"
    r"|conjunctive|interrogative|negative|^(?:particle|manner|degree|heading|physical|focus)$"
    r"|(?:verb|noun|adjective|adverb)s?|capitali[sz]ed|spelling|slang|informal|formal"
    r"|colloquial(?:ly)?|literary$|humorous(?:ly)?|jocular|ironic|sarcastic|childish|endearing"
    r"|euphemis(?:m|tic)|idiomatic|neologism|nonce|emphatic|intensifier|hyperbol(?:e|ic)"
    r"|figurative(?:ly)?|literal(?:ly)?|metonym\w*|metaphor\w*|loosely|broadly|strictly"
    r"|narrowly|particularly|primarily|generally|less common|transferred|affectionate|diminutive"
    r"|gerund|abbreviation|defective|reciprocal|preceded|construed|said of|usage|^\W+$"
)


def wiktextract(path: Path, reading: Reading) -> Iterator[Group]:
    """Only the entries in the database's language are read.

    An entry with no label is yielded too, because its senses lower the shares of the word's others.
    """
    with tallied(path, "entries", 'a wiktextract entry, which has a "word"') as tally:
        for number, line in enumerate(lines(path, reading.encoding), 1):
            if not line.strip():
                continue
            try:
                entry = orjson.loads(line)
                if "redirect" in entry and "word" not in entry:
                    tally.leave_out("redirecting to another")
                elif "word" not in entry:
                    tally.cannot_read(f"line {number}")
                elif (
                    entry.get("lang_code") or reading.language
                ).strip().lower() != reading.language:
                    tally.leave_out("in another language")
                else:
                    group = _group(entry)
                    if group.synonyms or group.meanings or any(group.senses):
                        tally.use()
                    else:
                        tally.leave_out(
                            "with no synonyms in polite, current use, no label and no definition"
                        )
                    yield group
            except (ValueError, TypeError, AttributeError):
                raise InputError(
                    f"{path}, line {number}: expected a wiktextract entry. Check it."
                ) from None


def _listed(holder: Any, key: str) -> list[Any]:
    """A list that may be missing or null."""
    found = holder.get(key) or []
    if not isinstance(found, list):
        raise TypeError(key)
    return found


def _tags(holder: Any) -> tuple[str, ...]:
    return (*_listed(holder, "tags"), *_listed(holder, "raw_tags"))


def _normal(word: str) -> str:
    return unicodedata.normalize("NFC", word).strip()


def _group(entry: Any) -> Group:
    senses = _listed(entry, "senses")
    terms = [
        term
        for holder in (entry, *senses)
        if _UNFIT_TAGS.isdisjoint(_tags(holder))
        for term in _synonyms(holder)
    ]
    shared = _tags(entry)
    pos = (entry.get("pos") or "").strip().lower()
    return Group(
        [_normal(entry["word"])],
        list(dict.fromkeys(terms)),
        NAMED_POS.get(pos, ANY_POS),
        senses=[_labels(shared + _tags(sense)) for sense in senses],
        meanings=[] if pos in _PROPER_NOUNS else list(_meanings(entry, senses)),
    )


def _synonyms(holder: Any) -> list[str]:
    return [
        term
        for synonym in _listed(holder, "synonyms")
        if "word" in synonym and _UNFIT_TAGS.isdisjoint(_tags(synonym))
        if (term := _normal(synonym["word"]))
    ]


def _meanings(entry: Any, senses: Sequence[Any]) -> Iterator[Meaning]:
    """A sense's last gloss is its own, and any before that are those of the senses above it."""
    for sense in senses:
        glosses = [_normal(gloss) for gloss in _listed(sense, "glosses")]
        if not glosses or not glosses[-1]:
            continue
        named = _SYNONYM_OF.match(glosses[-1])
        if not named and _only_points(sense, glosses):
            continue
        # The synonyms of a whole entry belong to a sense only if it has no other.
        terms = _synonyms(sense) + (_synonyms(entry) if len(senses) == 1 else [])
        terms += named.groups() if named else ()
        examples = (_normal(each.get("text") or "") for each in _listed(sense, "examples"))
        marked = labelled(_tags(entry) + _tags(sense))
        yield marked._replace(
            gloss=glosses[-1],
            examples=tuple(filter(None, examples)),
            synonyms={term: 1.0 for term in terms if term != _normal(entry["word"])},
            topics=tuple(dict.fromkeys((*map(_normal, _listed(sense, "topics")), *marked.topics))),
        )


def _only_points(sense: Any, glosses: Sequence[str]) -> bool:
    """Whether the sense is another word's inflection, spelling or abbreviation."""
    return bool(
        sense.get("form_of")
        or sense.get("alt_of")
        or not _POINTING_TAGS.isdisjoint(_tags(sense))
        or _POINTER.match(glosses[0])
        or _POINTER.match(glosses[-1])
    )


@lru_cache(_TAG_LISTS_CACHED)
def labelled(written: tuple[str, ...]) -> Meaning:
    """What Wiktionary's labels say of a sense, as a meaning that has no gloss yet."""
    tags = [tag for tag in map(_normal, written) if tag]
    confining = [tag for tag in tags if not _NOT_CONFINING.search(tag)]
    is_regional = any(map(_REGION.search, confining)) and not any(map(_US_OR_UK.search, tags))
    patterns = (_NOT_SUBJECT, _MARGINAL, _REGION, _US_OR_UK)
    return Meaning(
        labels=_labels(written),
        topics=tuple(dict.fromkeys(t for t in tags if not any(p.search(t) for p in patterns))),
        is_marginal=is_regional or any(map(_MARGINAL.search, confining)),
    )


@lru_cache(_TAG_LISTS_CACHED)
def _labels(written: tuple[str, ...]) -> dict[Label, float]:
    """The labels of a sense that has these tags, and how firmly each is given."""
    tags = [tag.strip().lower() for tag in written]
    found: dict[Label, float] = {}
    for tag in tags:
        hedged = _HEDGING_PHRASE.search(tag) or not _HEDGING_TAGS.isdisjoint(tags)
        for label, pattern in _PATTERNS.items():
            if pattern.search(tag):
                firmness = _HEDGED if hedged and label in USAGE_LABELS else 1.0
                found[label] = max(firmness, found.get(label, 0))
    return found
