"""What a word's neighbours say of its part of speech, where dictionaries and treebanks disagree.

A treebank calls the participle of "a tormented rooster" a verb, but its synonyms are adjectives.
"""

from collections.abc import Iterator

from lexdb.storage.grammar_codes import Complement, Relation
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

_LINKING = 0.04  # the share of a verb's uses that have an adjective, as "get" has; set by eye
_NOUNS = (WordClass.NN, WordClass.NNS, WordClass.PROPN)
_DETERMINERS = (WordClass.DET, WordClass.PRPS, WordClass.POS)
_VERBS = range(WordClass.VB, WordClass.VBG + 1)
_ADVERBS = (WordClass.ADV, WordClass.NOT)
_PARTICIPLES = (WordClass.VBN, WordClass.VBG)
_TAGGED = {tag.value: f"tagged {tag.name}" for tag in WordClass}
_KINDS: dict[int, str] = {
    **dict.fromkeys(_NOUNS, "noun"),
    **dict.fromkeys(_VERBS, "verb"),
    **dict.fromkeys(_DETERMINERS, "determiner"),
    **dict.fromkeys((WordClass.ADJ, WordClass.NUM), "adjective"),
    **dict.fromkeys((WordClass.ADP, WordClass.SCONJ), "preposition"),
    **dict.fromkeys(_ADVERBS, "adverb"),
    WordClass.AUX: "auxiliary",
    WordClass.PRON: "pronoun",
    WordClass.TO: "to",
    WordClass.CCONJ: "and",
}


def cues(vocabulary: Vocabulary, target: Target) -> tuple[str, ...]:
    """The names of those that apply. A participle has each one again under a name of its own."""
    found = list(dict.fromkeys(_surroundings(vocabulary, target)))  # both sides may give one
    tag = target.passage.tags[target.tokens[-1]]
    if tag in _PARTICIPLES:
        found += [f"participle {cue}" for cue in found]
    return (_TAGGED[tag], *found)


def _surroundings(vocabulary: Vocabulary, target: Target) -> Iterator[str]:
    passage, first, last = target.passage, target.tokens[0], target.tokens[-1]
    tags, sentence, language = passage.tags, target.sentence, vocabulary.language

    def kind(i: int) -> str:
        if not 0 <= i < len(tags):
            return "edge"
        found = _KINDS.get(tags[i], "edge")
        return "be" if found == "auxiliary" and sentence.lemma(i) == language.copula else found

    previous, following = first - 1, kind(last + 1)
    if previous >= 0 and passage.forms[previous] in language.degrees:
        yield "graded"
    if (preceding := kind(previous)) == "adverb":
        yield "after adverb"
    while preceding == "adverb":
        preceding = kind(previous := previous - 1)
    yield f"after {preceding}"
    if preceding == "verb":
        usage = vocabulary.verb_usage(vocabulary.id_of(sentence.lemma(previous)))
        if usage and usage.at_least(Complement.ADJECTIVE) >= _LINKING:
            yield "after linking verb"
    yield f"before {following}"
    if preceding in ("determiner", "adjective", "preposition"):
        yield "inside phrase" if following in ("noun", "adjective") else "ends phrase"
    if preceding == "and":
        yield f"joined to {kind(previous - 1)}"
    if following == "and":
        yield f"joined to {kind(last + 2)}"
    if following == "preposition" and passage.forms[last + 1] in language.prepositions:
        yield f"before '{passage.forms[last + 1]}'"
    arcs = passage.arcs_at(first)
    if any(arc[:2] == (Relation.OBJECT, first) and arc[2] > last for arc in arcs):
        yield "with object"
