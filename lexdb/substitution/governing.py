"""Read what a target governs: its frame, and the particle that makes it a phrasal verb."""

from lexdb.storage.codes import ADJECTIVE, ANY_POS, VERB
from lexdb.storage.grammar_codes import FIRST_LINK, Complement, Position, Relation
from lexdb.substitution.fitting import frames
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.usage import WITH_PREPOSITION, Usage
from lexdb.text.vocabulary import Vocabulary

_TAKES_OF = 0.07  # the share of a verb's uses with an object and "of"; set by eye
# How often a noun has to stand between a verb and its particle: as a count, and for each time that
# it follows them both. These were set by reading running text.
_LEAST_SPLIT, _SPLIT_SHARE = 3, 0.15


def read_grammar(vocabulary: Vocabulary, target: Target) -> None:
    """Note what the target governs and how it stands. A phrasal verb takes in its particle."""
    sentence, at, may_grow = target.sentence, target.head(target.pos), target.may_grow
    target.index = at
    if target.passage.pos(at) not in (target.pos, ANY_POS):
        if target.pos == ADJECTIVE and vocabulary.language.position(target) == Position.ATTRIBUTIVE:
            target.position = Position.ATTRIBUTIVE
        return
    target.position = vocabulary.language.position(target)
    complement, governed = int(sentence.complements[at]), at + int(sentence.governed[at])
    particle = at + int(sentence.particles[at])
    if particle > at and particle not in target.tokens:
        grown = may_grow and len(target.tokens) == 1 and _grow(vocabulary, target, particle)
        if not (grown or _qualifies_number(vocabulary, target, particle)):
            target.kept_particle = target.passage.forms[particle]
            return  # the frame is that of a phrase which is not being replaced
    elif (
        may_grow
        and _is_particle(vocabulary, target, complement)
        and _grow(vocabulary, target, governed)
    ):
        complement = Complement.OBJECT
    elif governed in target.tokens:  # as in "depends on", whose object follows
        if governed != target.tokens[-1] or complement < Complement.PREPOSITION:
            return
        complement = Complement.OBJECT
    if target.passage.pos(at) == target.pos:
        target.complement = (
            _with_of(vocabulary, target) if complement == Complement.OBJECT else complement
        )
        target.marker = vocabulary.language.marker(target, governed)
        frame = vocabulary.language.own_frame(target, target.complement, governed)
        if frame != target.complement:
            target.complement, target.marker = frame, None


def _qualifies_number(vocabulary: Vocabulary, target: Target, particle: int) -> bool:
    """The "over" of "collected over $2,000" belongs to the amount."""
    following = target.passage.tags[particle + 1 : particle + 2]
    is_amount = following in ([WordClass.NUM], [WordClass.SYM])
    return is_amount and target.passage.forms[particle] in vocabulary.language.prepositions


def _is_particle(vocabulary: Vocabulary, target: Target, frame: int) -> bool:
    """In "put on her coat", "on" is no preposition, since "put" would then lack its object."""
    follows = target.right[:1] and target.right[0] in vocabulary.language.particles
    if not follows or frame not in WITH_PREPOSITION or len(target.tokens) > 1:
        return False
    if (usage := _usage(vocabulary, target)) is None:
        return False
    may_split = frames.transitivity(usage) >= frames.TRANSITIVE
    return frames.needs_object(usage) or (may_split and _splits(vocabulary, target, frame))


def _splits(vocabulary: Vocabulary, target: Target, frame: int) -> bool:
    """It is none in "turn on the radio" either, since the corpora have "turn the radio on"."""
    relation = Relation.VERB_PREPOSITION + frame - Complement.PREPOSITION
    noun = target.sentence.dependent(target.index, relation)
    if noun is None or not (phrase := vocabulary.id_of(f"{target.lemma} {target.right[0]}")):
        return False
    own = vocabulary.lemma_of(target.sentence.lemma(noun))

    def seen(verb: int, link: int) -> float:
        nouns, counts, _ = vocabulary.counts.neighbours(FIRST_LINK + 2 * link, verb)
        return float(counts[nouns == own].sum())

    least = max(_LEAST_SPLIT, _SPLIT_SHARE * seen(target.word, relation))
    return seen(phrase, Relation.OBJECT) >= least


def _usage(vocabulary: Vocabulary, target: Target) -> Usage | None:
    return vocabulary.verb_usage(target.word) if target.pos == VERB else None


def _with_of(vocabulary: Vocabulary, target: Target) -> int:
    """The analyser gives "of" to the noun before it, but "accused the man of" is the verb's."""
    noun = target.sentence.dependent(target.index, Relation.OBJECT) or 0
    if noun > target.index and target.passage.forms[noun + 1 : noun + 2] == ["of"]:
        frame = Complement.OBJECT_PREPOSITION + vocabulary.language.prepositions.index("of")
        if (usage := _usage(vocabulary, target)) and usage.at_least(frame) >= _TAKES_OF:
            return frame
    return Complement.OBJECT


def _grow(vocabulary: Vocabulary, target: Target, particle: int) -> bool:
    """Nothing that stands for "give" can be followed by "up", so "give up" is replaced whole."""
    phrase = f"{target.lemma} {target.passage.forms[particle]}"
    word = vocabulary.id_of(phrase)
    if not any(a.word == word and a.pos == VERB for a in vocabulary.stored_analyses(phrase)):
        return False
    target.lemma, target.word = phrase, vocabulary.standard.get(word, word)
    if (
        particle == target.index + 1
        and target.text[target.end : target.passage.starts[particle]].isspace()
    ):
        target.end, target.right = target.passage.ends[particle], target.right[1:]
        target.tokens = range(target.index, particle + 1)
    else:
        target.particle = particle
    return True
