"""The edits that are never made, whatever their confidence. Each function is one reason."""

from collections.abc import Callable

from lexdb.storage.codes import ADJECTIVE, NOUN, Tag
from lexdb.storage.grammar_codes import Relation
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting.change import Change, Place
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target

# These were set where the model-labelled edits beyond them stop being mostly good.
_SURE_OF_TAG = 0.8  # how certain a word's lemma and part of speech have to be
_SURE_OF_SENSE = 0.35  # the chance that the word has a sense that the substitute stands for
_SET_PHRASE = 0.03  # the Dice coefficient of two content words that make a phrase
_LEAST_SEEN = 10  # the occurrences that such a phrase needs
_WEAKER, _WEAKER_WITH_OTHERS = 2.0, 2.5  # losses of pointwise mutual information
_COORDINATED = 6.0  # in a thousand uses
_RARER = 2.5  # the logarithm of how many times as rare a substitute may be
_OTHER_REGISTER = 1.0  # the same, for how much less this kind of text uses it
_OTHER_POLARITY, _OTHER_DEGREE = 0.2, 1.2
_FEWEST_WORDS = 3  # in a line that does not end as a sentence does
_LONGEST_TERM = 4  # in words


def is_unreadable(target: Target) -> bool:
    """Whether a word is not worth scoring: a name, a part of a word, or one of doubtful class."""
    return bool(target.refusal) or target.index < 0 or target.certainty < _SURE_OF_TAG


def in_series(place: Place) -> bool:
    """Such a word is meant exactly: "the fourth floor" is not "the next floor"."""
    return place.target.lemma in place.facts.in_series


def in_label(place: Place) -> bool:
    """A greeting, a closing or a caption is too short to show a sense, and is often a formula."""
    tags = place.target.passage.tags[place.tokens.start : place.tokens.stop]
    words = sum(tag != WordClass.PUNCT for tag in tags)
    is_sentence = place.target.passage.forms[place.tokens[-1]] in ".!?。"
    return words < _FEWEST_WORDS - is_sentence


def may_be_name(place: Place) -> bool:
    """A noun with a capital and no article may be a name, even where it opens its sentence."""
    target = place.target
    return target.written[0].isupper() and target.tag == Tag.NN


def in_compound(place: Place) -> bool:
    """Two nouns together are a term, as "home directory" is."""
    target = place.target
    return target.pos == NOUN and any(
        relation == Relation.COMPOUND for relation, _, _ in target.passage.arcs_at(target.index)
    )


def in_listed_phrase(place: Place) -> bool:
    """Whether a dictionary lists the word together with its neighbours."""
    target, vocabulary = place.target, place.facts.vocabulary
    forms, own = target.passage.forms, target.tokens
    spans = (
        forms[start:stop]
        for start in range(max(own.stop - _LONGEST_TERM, place.tokens.start), own.start + 1)
        for stop in range(own.stop, min(start + _LONGEST_TERM, place.tokens.stop) + 1)
        if stop - start > len(own)
    )
    return any(
        all(word[0].isalpha() for word in words) and vocabulary.analyses(" ".join(words))
        for words in spans
    )


def in_set_phrase(place: Place) -> bool:
    """Whether the word and the content word beside it seldom go without each other."""
    own = place.facts.figures.occurrences[place.facts.vocabulary.id_of(place.form)]
    return any(
        is_content and bond.seen >= max(_LEAST_SEEN, _SET_PHRASE * (bond.theirs + own) / 2)
        for bond, is_content in zip(place.bonds.beside, place.beside_content, strict=True)
    )


def unsure_sense(change: Change) -> bool:
    in_sense = change.place.scored.in_sense
    if not in_sense:
        return False
    chances = in_sense.affinities.chances[:, change.at]
    return float(in_sense.probable @ chances / chances.max()) < _SURE_OF_SENSE


def weaker_collocation(change: Change) -> bool:
    words, others, arcs = change.losses
    return max(*words, *arcs, 0, 0) > _WEAKER or max(others, default=0) > _WEAKER_WITH_OTHERS


def sibling(change: Change) -> bool:
    """Two things of one kind are used alike, and are listed together, but are not the same."""
    return change.ties.sibling > 0.5 or change.coordination > _COORDINATED


def other_polarity(change: Change) -> bool:
    facts, word = change.facts, change.target.word
    if change.word in facts.opposites(word):
        return True
    return change.pos == ADJECTIVE and (
        abs(facts.polarity(change.row) - facts.polarity(change.place.row)) > _OTHER_POLARITY
    )


def other_degree(change: Change) -> bool:
    """An extreme adjective is seldom graded, so "tiny" differs from "small" in taking "very"."""
    if change.pos != ADJECTIVE or change.ties.same > 0.5:
        return False
    return abs(change.facts.graded(change.word) - change.facts.graded(change.target.word)) > (
        _OTHER_DEGREE
    )


def other_register(change: Change) -> bool:
    return change.rarity > _RARER or change.register_lost > _OTHER_REGISTER


def repeats_a_word(change: Change) -> bool:
    lemma, sentence = change.offer.substitute.lemma, change.target.sentence
    return any(sentence.lemma(at) == lemma for at in change.place.tokens)


def reads_otherwise(change: Change) -> bool:
    """Whether the analyser finds another form or frame in the edited sentence."""
    target, found, tokens = change.target, change.offer.substitute, change.place.tokens
    if (found.start, found.end) != (target.start, target.end) or " " in found.replacement:
        return False  # its grammar was changed on purpose
    passage = target.passage
    before = target.text[passage.starts[tokens.start] : found.start]
    text = before + found.replacement + target.text[found.end : passage.ends[tokens[-1]]]
    new = analyse(change.facts.vocabulary, text, len(before), len(before + found.replacement))
    return (new.word, new.tag, new.complement) != (change.word, target.tag, target.complement)


# In each list, the cheapest come first.
OF_PLACE: tuple[Callable[[Place], bool], ...] = (
    in_series,
    may_be_name,
    in_compound,
    in_label,
    in_set_phrase,
    in_listed_phrase,
)
OF_CHANGE: tuple[Callable[[Change], bool], ...] = (
    unsure_sense,
    weaker_collocation,
    sibling,
    other_register,
    other_polarity,
    other_degree,
    repeats_a_word,
    reads_otherwise,
)


def veto(change: Change) -> str | None:
    """The name of the first reason not to make an edit."""
    for of_place in OF_PLACE:
        if of_place(change.place):
            return of_place.__name__
    return next((reason.__name__ for reason in OF_CHANGE if reason(change)), None)
