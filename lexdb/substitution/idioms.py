"""Take a word of an idiom as the whole idiom: nothing can stand for the "took" of "took place"."""

from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.storage.grammar_codes import Complement
from lexdb.substitution.fitting import frames
from lexdb.substitution.reading import analyse
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.usage import WITH_PREPOSITION
from lexdb.text.vocabulary import Vocabulary

# A phrase with an article is often meant literally, as "in the air" is. So a wordnet must have seen
# it this often in its tagged text. It was set by reading the phrases in SemCor.
_TAGGED_WITH_ARTICLE = 3
_TAGGED = "SELECT sum(count) FROM known_senses WHERE lemma = ? AND pos = ? AND synset_id"


def whole_target(
    vocabulary: Vocabulary,
    text: str,
    start: int,
    end: int,
    pos: int | None = None,
    lemma: str | None = None,
) -> Target:
    """As `analyse`, but the target is any idiom around the span that suits `pos` and `lemma`."""
    target = analyse(vocabulary, text, start, end, pos, lemma)
    if target.index < 0 or (target.refusal and len(target.tokens) == 1):
        return target
    passage = target.passage
    for tokens, part in vocabulary.language.idiom_places(passage, target.tokens):
        first = passage.sentence.lemma(tokens.start).partition(" ")[0]
        head = first if part == VERB else passage.forms[tokens.start]
        phrase = " ".join([head, *passage.forms[tokens.start + 1 : tokens.stop]])
        is_wanted = pos in (None, part) and lemma in (None, phrase)
        least = _TAGGED_WITH_ARTICLE * (WordClass.DET in passage.tags[tokens.start : tokens.stop])
        if is_wanted and is_listed(vocabulary, phrase, part, least) and is_plain(target, tokens):
            return read_idiom(vocabulary, target, tokens, part, phrase)
    return target


def read_idiom(
    vocabulary: Vocabulary, word: Target, tokens: range, pos: int, phrase: str
) -> Target:
    span = word.passage.starts[tokens[0]], word.passage.ends[tokens[-1]]
    idiom = analyse(vocabulary, word.text, *span, pos, phrase)
    if pos == VERB:
        _read_frame(vocabulary, idiom)
    return idiom


def tagged(vocabulary: Vocabulary, lemma: str, pos: int) -> int | None:
    """How often a lemma was seen in sense-tagged text, or None if no wordnet has it."""
    count: int | None = vocabulary.one(_TAGGED, lemma, pos)
    return count


def is_listed(vocabulary: Vocabulary, phrase: str, pos: int, least_tagged: int = 0) -> bool:
    """Whether a wordnet has a phrase, and there is something to offer for it."""
    word = vocabulary.id_of(phrase)
    count = tagged(vocabulary, phrase, pos) if word else None
    is_known = count is not None and count >= least_tagged
    return is_known and bool(vocabulary.counts.shortlist(word, pos))


def is_plain(target: Target, tokens: range) -> bool:
    """Whether only spaces divide some tokens, so that replacing them all loses no markup."""
    text, passage = target.text, target.passage
    gaps = (text[passage.ends[at - 1] : passage.starts[at]] for at in tokens[1:])
    return all(gap.isspace() and gap.count("\n") < 2 for gap in gaps)


def _read_frame(vocabulary: Vocabulary, idiom: Target) -> None:
    """The analyser gives what follows to an idiom's last word, as in "take care of"."""
    language, passage, last = vocabulary.language, idiom.passage, idiom.tokens[-1]
    idiom.is_idiom, idiom.complement, idiom.marker = True, Complement.NOTHING, None
    if language.is_preposition(passage.forms[last]):
        idiom.complement = Complement.OBJECT
    elif (pos := passage.pos(last)) in (NOUN, ADJECTIVE) and vocabulary.counts.grammar:
        frame = int(passage.sentence.complements[last])
        usage = vocabulary.usage(vocabulary.id_of(passage.sentence.lemma(last)), pos)
        if passage.forms[last + 1 : last + 2] == ["of"] or frames.selects(usage, pos, frame):
            idiom.complement = frame
            idiom.marker = last + 1 if frame in WITH_PREPOSITION else None
