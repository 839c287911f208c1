"""The edits that are never made, whatever their confidence. Each function is one reason."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from lexdb.storage.codes import ADJECTIVE, ADVERB, NOUN, VERB, Tag
from lexdb.storage.grammar_codes import Complement, Relation
from lexdb.substitution.reading import analyse
from lexdb.substitution.rewriting.change import Change, Worded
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
        if change.facts.may_begin_phrase(*forms[start : start + 2])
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
        return facts.vocabulary.word_of(change.word) in facts.vocabulary.language.exact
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


def repeats_a_word(worded: Worded) -> bool:
    """This includes a phrase that begins as the word's own phrase does."""
    first, place = worded.substitute.lemma.partition(" ")[0], worded.change.place
    sentence, tokens = place.target.sentence, place.tokens
    lemmas = sentence.lemmas[tokens.start : tokens.stop].tolist()
    return any(sentence.lemma_names[lemma].partition(" ")[0] == first for lemma in lemmas)


def changes_what_follows(worded: Worded) -> bool:
    return worded.substitute.end != worded.change.target.end


def _edited(worded: Worded) -> tuple[str, int, int] | None:
    """The edited sentence and the substitute's span there, if it is one word for one word."""
    target, found, tokens = worded.change.target, worded.substitute, worded.change.place.tokens
    if found.start != target.start or " " in found.replacement:
        return None
    passage = target.passage
    before = target.text[passage.starts[tokens.start] : found.start]
    text = before + found.replacement + target.text[found.end : passage.ends[tokens[-1]]]
    return text, len(before), len(before + found.replacement)


def reads_otherwise(worded: Worded) -> bool:
    """Whether the word would have another form or frame in the edited sentence."""
    if not (edited := _edited(worded)):
        return False
    change, target = worded.change, worded.change.target
    new = analyse(change.facts.vocabulary, *edited)
    return (new.word, new.tag, new.complement) != (change.word, target.tag, target.complement)


# In each list, the cheapest come first. Those of a target need no scores.
_OF_TARGET = (meant_exactly, may_be_name, is_linking, in_compound)
_OF_CHANGE = (
    in_label,
    in_set_phrase,
    unsure_sense,
    weaker_collocation,
    is_jargon,
    other_register,
    other_polarity,
    other_degree,
    sibling,
    in_listed_phrase,
)
_OF_WORDING = (changes_what_follows, repeats_a_word)


def _first_of(reasons: Iterable[Callable[..., bool]], *judged: object) -> str | None:
    """The name of the first reason that holds."""
    for reason in reasons:
        if reason(*judged):
            return reason.__name__
    return None


def is_ruled_out(vocabulary: Vocabulary, target: Target) -> bool:
    return is_unreadable(target) or bool(_first_of(_OF_TARGET, vocabulary, target))


def of_change(change: Change) -> str | None:
    return _first_of(_OF_CHANGE, change)


def of_wordings(wordings: Sequence[Worded]) -> list[str | None]:
    """The edited sentences of those that have no other veto are analysed together."""
    found = [_first_of(_OF_WORDING, worded) for worded in wordings]
    if free := {at: worded for at, worded in enumerate(wordings) if not found[at]}:
        texts = [edited[0] for edited in map(_edited, free.values()) if edited]
        wordings[0].change.facts.vocabulary.language.passages.read_ahead(texts, besides=True)
    for at, worded in free.items():
        found[at] = _first_of([reads_otherwise], worded)
    return found


def veto(worded: Worded) -> str | None:
    """The name of the first reason not to make an edit."""
    change = worded.change
    return (
        _first_of(_OF_TARGET, change.facts.vocabulary, change.target)
        or of_change(change)
        or of_wordings([worded])[0]
    )
