"""The edits that are never made, whatever their confidence. Each function is one reason."""

from collections.abc import Sequence

import numpy as np

from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB, Tag
from lexdb.storage.grammar_codes import Complement, Relation
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting.change import Change
from lexdb.support.arrays import Array
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These were set where the model-labelled edits beyond them stop being mostly good.
_SURE_OF_TAG = 0.8  # how certain a word's lemma and part of speech have to be
_SURE_OF_SENSE = 0.35  # the chance that the word has a sense that the substitute stands for
_SET_PHRASE = 0.03  # the Dice coefficient of two content words that make a phrase
_LEAST_SEEN = 10  # the occurrences that such a phrase needs
_WEAKER, _WEAKER_WITH_OTHERS = 2.0, 2.5  # losses of pointwise mutual information
_COORDINATED = 6.0  # in a thousand uses
_RARER = 2.5  # the logarithm of how many times as rare a substitute may be
_OTHER_REGISTER = 1.0  # the same, for how much less this kind of text uses it
_JARGON = 0.8  # the same, for how much more it uses a noun than other kinds do
_OTHER_POLARITY, _OTHER_DEGREE = 0.2, 1.2
_FEWEST_WORDS = 3  # in a line that does not end as a sentence does
_LONGEST_TERM = 6  # in words


def is_unreadable(target: Target) -> bool:
    """Whether a word is a name, a function word, a part of a word, or of doubtful class."""
    return bool(target.refusal) or target.index < 0 or target.certainty < _SURE_OF_TAG


def meant_exactly(vocabulary: Vocabulary, target: Target) -> bool:
    """A member of a series, as in "the fourth floor", or a word such as "only" or "need"."""
    return not vocabulary.language.exact.isdisjoint((target.lemma, target.written.lower()))


def in_label(change: Change) -> bool:
    """A greeting, a closing or a caption is too short to show a sense, and is often a formula."""
    place = change.place
    tags = place.target.passage.tags[place.tokens.start : place.tokens.stop]
    words = sum(tag != WordClass.PUNCT for tag in tags)
    is_sentence = place.target.passage.forms[place.tokens[-1]] in ".!?。"
    return words < _FEWEST_WORDS - is_sentence


def may_be_name(vocabulary: Vocabulary, target: Target) -> bool:
    """A capital may mark a name or a title even where it opens a sentence.

    That is so of a noun with no article, and of any word before another capital.
    """
    after = target.text[target.end : target.end + 3]
    if vocabulary.language.capitalises_nouns:
        return False
    return target.written[0].isupper() and (
        target.written.isupper() or target.tag == Tag.NN or (after.istitle() and after[0] == " ")
    )


def is_linking(vocabulary: Vocabulary, target: Target) -> bool:
    """A verb before an adjective says how that is known: by its look, its taste or its sound."""
    return target.complement == Complement.ADJECTIVE


def in_compound(vocabulary: Vocabulary, target: Target) -> bool:
    """Two nouns together are a term, as "home directory" is."""
    return target.pos == NOUN and any(
        relation == Relation.COMPOUND for relation, _, _ in target.passage.arcs_at(target.index)
    )


def is_jargon(change: Change) -> bool:
    """A noun that this kind of text uses far more than others do has its own meaning there."""
    return change.pos == NOUN and change.place.typical > _JARGON


def in_listed_phrase(change: Change) -> bool:
    """Whether a dictionary lists the word together with its neighbours."""
    place, target, vocabulary = change.place, change.target, change.facts.vocabulary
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


def in_set_phrase(change: Change) -> bool:
    """Whether the word and the content word beside it seldom go without each other."""
    place = change.place
    own = place.facts.figures.occurrences[place.facts.vocabulary.id_of(place.form)]
    return any(
        is_content and bond.seen >= max(_LEAST_SEEN, _SET_PHRASE * (bond.theirs + own) / 2)
        for bond, is_content in zip(place.bonds.beside, place.beside_content, strict=True)
    )


def unsure_sense(change: Change) -> bool:
    return change.sense_fit < _SURE_OF_SENSE


def weaker_collocation(change: Change) -> bool:
    words, others, arcs = change.losses
    return max(*words, *arcs, 0, 0) > _WEAKER or max(others, default=0) > _WEAKER_WITH_OTHERS


def sibling(change: Change) -> bool:
    """Two things of one kind are used alike, and are listed together, but are not the same."""
    return change.sibling_sense > 0.5 or change.coordination > _COORDINATED


def other_polarity(change: Change) -> bool:
    facts, word = change.facts, change.target.word
    if change.word in facts.opposites(word):
        return True
    return change.pos == ADJECTIVE and (
        abs(facts.polarity(change.row) - facts.polarity(change.place.row)) > _OTHER_POLARITY
    )


def other_degree(change: Change) -> bool:
    """Whether the two stand at different points of a scale, unless they are one sense.

    A word that has an opposite marks a point of its own, as "warm" and "hot" do. A word beyond it,
    such as "tiny" beyond "small", has none, and seldom takes "very".
    """
    facts, words = change.facts, (change.word, change.target.word)
    if change.pos == ADVERB:
        return change.offer.substitute.lemma in facts.vocabulary.language.exact
    if change.pos == NOUN or change.same_sense > 0.5:
        return False
    new, own = map(facts.opposites, words)
    if change.pos == VERB:
        return bool(new and own) and new.isdisjoint(own)
    if new or own:
        return new.isdisjoint(own)
    return abs(facts.graded(words[0]) - facts.graded(words[1])) > _OTHER_DEGREE


def too_rare(rarity: Array, is_own_term: Array | bool) -> Array:
    """The user's own terms are believed, however rare they are in the corpora."""
    return np.asarray((rarity > _RARER) & np.logical_not(is_own_term))


def other_register(change: Change) -> bool:
    is_own = change.facts.is_own_term(change.target.word)
    return bool(too_rare(change.rarity, is_own)) or (
        not is_own and change.register_lost > _OTHER_REGISTER
    )


def repeats_a_word(change: Change) -> bool:
    """This includes a phrase that begins as the word's own phrase does."""
    first, sentence = change.offer.substitute.lemma.partition(" ")[0], change.target.sentence
    return any(sentence.lemma(at).partition(" ")[0] == first for at in change.place.tokens)


def changes_what_follows(change: Change) -> bool:
    return change.offer.substitute.end != change.target.end


def _edited(change: Change) -> tuple[str, int, int] | None:
    """The edited sentence and the substitute's span there, if it is one word for one word."""
    target, found, tokens = change.target, change.offer.substitute, change.place.tokens
    if found.start != target.start or " " in found.replacement:
        return None
    passage = target.passage
    before = target.text[passage.starts[tokens.start] : found.start]
    text = before + found.replacement + target.text[found.end : passage.ends[tokens[-1]]]
    return text, len(before), len(before + found.replacement)


def reads_otherwise(change: Change) -> bool:
    """Whether the word would have another form or frame in the edited sentence."""
    if not (edited := _edited(change)):
        return False
    target, new = change.target, analyse(change.facts.vocabulary, *edited)
    return (new.word, new.tag, new.complement) != (change.word, target.tag, target.complement)


# Those of a target need no scores. The early ones are quick, and are tried before the costly
# signals. In each list, the cheapest come first.
_OF_TARGET = (meant_exactly, may_be_name, is_linking, in_compound)
_EARLY = (in_label, in_set_phrase, changes_what_follows, other_degree, other_polarity, unsure_sense)
_LATE = (
    weaker_collocation,
    other_register,
    is_jargon,
    sibling,
    repeats_a_word,
    in_listed_phrase,
)


def _veto_of_target(vocabulary: Vocabulary, target: Target) -> str | None:
    return next((reason.__name__ for reason in _OF_TARGET if reason(vocabulary, target)), None)


def is_ruled_out(vocabulary: Vocabulary, target: Target) -> bool:
    return is_unreadable(target) or bool(_veto_of_target(vocabulary, target))


def early_veto(change: Change) -> str | None:
    return next((reason.__name__ for reason in _EARLY if reason(change)), None)


def late_vetoes(changes: Sequence[Change]) -> list[str | None]:
    """The edited sentences of those that have no other veto are analysed together."""
    found = [next((each.__name__ for each in _LATE if each(change)), None) for change in changes]
    if free := {at: change for at, change in enumerate(changes) if not found[at]}:
        texts = [edited[0] for edited in map(_edited, free.values()) if edited]
        changes[0].facts.vocabulary.language.passages.read_ahead(texts)
    for at, change in free.items():
        found[at] = reads_otherwise.__name__ if reads_otherwise(change) else None
    return found


def veto(change: Change) -> str | None:
    """The name of the first reason not to make an edit."""
    of_target = _veto_of_target(change.facts.vocabulary, change.target)
    return of_target or early_veto(change) or late_vetoes([change])[0]
