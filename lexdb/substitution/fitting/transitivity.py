"""Keep a Japanese verb transitive or intransitive, as 開ける and 開く are."""

import numpy as np

from lexdb.storage.codes import NOUN, VERB
from lexdb.storage.grammar_codes import FIRST_LINK, Complement, Relation
from lexdb.storage.labels import Label
from lexdb.substitution.arcs import arcs_of
from lexdb.substitution.fitting.place import Usages
from lexdb.support.arrays import Array, look_up
from lexdb.text.target import Target
from lexdb.text.usage import Usage

# These were set by reading the figures of common verbs. The first two are shares of a verb's active
# uses that have を. An object is often left unsaid, so a transitive verb may have a low share.
_SELDOM, _OFTEN = 0.06, 0.15
_OFTEN_HIDDEN = 0.15  # the share of its uses in the passive, or in another form that hides を
_ALTERNATES = 0.025  # the share of its uses with a noun that is both its subject and its object
_LEAST_SEEN = 10


def keeps_transitivity(usages: Usages, target: Target, word: int) -> bool:
    form, found = target.form or (), is_transitive(usages, word)
    wanted = is_transitive(usages, target.word)
    if target.sentence.complements[target.index] == Complement.OBJECT and "causative" not in form:
        # The を of 道を歩く marks a path, which some other intransitive verbs can have too.
        has_paths = (_with_object(usages.of(word, VERB)) or 0) >= _SELDOM
        return found is not False or (wanted is False and has_paths)
    if form[:1] == ("passive",) or "てある" in form:
        return found is not False or wanted is False
    if target.left[:1] == ["と"] and wanted is not False:  # a quotation stands for the object
        return True
    if wanted is not False and _is_used_intransitively(usages, target, wanted is None):
        wanted = False
    if wanted is False and found is None:  # 開ける is listed as both, but nearly always has を
        verb = usages.of(word, VERB)
        return (_with_object(verb) or 0) < _OFTEN or _alternates(usages, word, verb)
    return wanted is None or found is None or wanted == found


def is_transitive(usages: Usages, word: int) -> bool | None:
    """None if a verb is both, or if neither the dictionaries nor the corpora say."""
    verb = usages.of(word, VERB)
    share = _with_object(verb)
    if verb.is_only(Label.TRANSITIVE, Label.INTRANSITIVE):
        found = True
    elif verb.is_only(Label.INTRANSITIVE, Label.TRANSITIVE):
        found = False
    elif share is None or _SELDOM <= share < _OFTEN or verb.labels >> Label.TRANSITIVE & 1:
        return None
    else:
        found = share >= _OFTEN
    if not found:  # 言う seldom has を, but it is often passive
        is_hidden = verb.at_least(Complement.HIDDEN) >= _OFTEN_HIDDEN
        return None if is_hidden and (share or 0) >= _SELDOM / 2 else False
    # A native verb has a twin for its other use, but many a verb with する serves for both.
    is_suru = usages.vocabulary.word_of(word).endswith("する")
    return None if is_suru and _alternates(usages, word, verb) else True


def _with_object(verb: Usage) -> float | None:
    """The share of its active uses that have を, if it has been seen enough to tell."""
    objects = verb.shares[Complement.OBJECT]
    active = objects + verb.shares[Complement.NOTHING]
    return objects / active if active * verb.seen >= _LEAST_SEEN else None


def _nouns(usages: Usages, verb: int, relation: Relation) -> tuple[Array, Array]:
    return usages.vocabulary.counts.neighbours(FIRST_LINK + 2 * relation, verb)[:2]


def _alternates(usages: Usages, word: int, verb: Usage) -> bool:
    """Whether the corpora have both 問題を解決する and 問題が解決する, or mainly the second."""
    objects, (subjects, counts) = (
        _nouns(usages, word, relation) for relation in (Relation.OBJECT, Relation.SUBJECT)
    )
    both = np.minimum(look_up(*objects, subjects), counts).sum() if len(subjects) else 0
    return bool(both > _ALTERNATES * verb.seen or counts.sum() > objects[1].sum())


def _is_used_intransitively(usages: Usages, target: Target, can_be_both: bool) -> bool:
    """ドアが開いた is intransitive, but in 彼が開いた店 the noun that follows is the object."""
    passage, stop = target.passage, target.tokens.stop
    modifies = stop < len(passage.tags) and passage.pos(stop) == NOUN
    if modifies or target.sentence.complements[target.index] != Complement.NOTHING:
        return False
    arcs = arcs_of(usages.vocabulary, target)
    subjects = np.array([arc.word for arc in arcs if arc.link == 2 * Relation.SUBJECT], np.int32)
    if can_be_both or not len(subjects) or not (target.lemma or "").endswith("する"):
        return can_be_both and bool(len(subjects))
    # The subject of 会議が開始した is elsewhere the verb's object.
    return bool(look_up(*_nouns(usages, target.word, Relation.OBJECT), subjects).any())
