"""Analyse English: cut it into sentences, tag them, and find their lemmas, frames and arcs."""

import struct
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from lexdb.storage.codes import ANY_POS, Tag
from lexdb.support.arrays import Array
from lexdb.text.caching import Memo, collector_paused
from lexdb.text.english import complements, words
from lexdb.text.english.arcs import find_arcs
from lexdb.text.english.chunks import Chunks
from lexdb.text.english.classes import BIT, BITS_OF, BOUNDARY, unpacked
from lexdb.text.english.mending import mend_tags
from lexdb.text.english.neighbours import before
from lexdb.text.english.tagger import FEATURES, PADDING, STEPS, Tagger, describe
from lexdb.text.english.wordlist import CACHED_TOKENS, WordList
from lexdb.text.sentence import POS_OF_CLASS, Arcs, Sentence, WordClass
from lexdb.text.tokens import Places, Tokens, numbering, numbers
from lexdb.text.traits import CONTENT, ENDS_SENTENCE, Token

_TOKENS_AT_ONCE = 2**16  # in timings, smaller blocks were slower and larger ones gained little
_PREPOSITIONS = {form: i for i, form in enumerate(words.GOVERNED_PREPOSITIONS)} | {
    variant: words.GOVERNED_PREPOSITIONS.index(form)
    for variant, form in words.PREPOSITION_VARIANTS.items()
}
_BITS_OF_READING: dict[int, int] = {
    **dict.fromkeys((Tag.NN, Tag.NNS), BIT["can_be_noun"]),
    **dict.fromkeys((Tag.VBN, Tag.VBG), BIT["can_be_verb"]),
    Tag.VBZ: BIT["can_be_verb"] | BIT["can_be_third"],
    Tag.VB: BIT["can_be_verb"] | BIT["can_be_base"],
    Tag.VBD: BIT["can_be_verb"] | BIT["can_be_past"],
    Tag.JJ: BIT["can_be_adjective"],
}
_OFTEN_CAPITAL = "2"  # the band of forms that have a capital one time in ten, which was set by eye
_MARKS = struct.Struct(f"=q2h{FEATURES + 1}I")
_FIELDS = np.dtype(
    [("bits", "i8"), ("preposition", "i2"), ("role", "i2"), ("described", "u4", FEATURES + 1)]
)
# The part that a token can play in ending a sentence.
_STOP, _CLOSER, _ABBREVIATION, _LOWER, _OPENER = (1 << i for i in range(5))


def _marks(word_list: WordList, known: Token) -> bytes:
    """A token's `classes.BIT`, place in `GOVERNED_PREPOSITIONS` or -1, role and features."""
    form, written = known.form, known.written
    role = _LOWER if written[0].islower() or form == "," else 0
    if len(form) > 1 and form[-1] == ".":
        role |= _ABBREVIATION
    bits = BITS_OF.get(form, 0) | BIT["capital"] * written[0].isupper()
    if not known.traits & CONTENT:
        ends = bool(known.traits & ENDS_SENTENCE)
        role |= (
            _STOP * ends
            | _CLOSER * (ends or form in ('"', "'", ")", "]"))
            | _OPENER * (form in words.FUNCTION_WORDS and written.istitle() and form != "i")
        )
    elif entry := word_list.get(form):
        for tag in entry.tags:
            bits |= _BITS_OF_READING.get(tag, 0)
        bits |= BIT["often_name"] * (entry.usage[0] >= _OFTEN_CAPITAL)
    return _MARKS.pack(bits, _PREPOSITIONS.get(form, -1), role, *describe(word_list, known))


def _sentence_openings(roles: Array, places: Places) -> Array:
    """Whether each token opens a sentence. A closing quote stays with the sentence before it."""
    earlier = before(roles)
    attached = places.starts == before(places.ends)
    closes = attached & (roles & _CLOSER > 0)
    ended = (earlier & _STOP > 0) | before((earlier & _STOP > 0) & closes)
    opener = roles & _OPENER > 0
    opens = ended & ~attached & (roles & _LOWER == 0) | opener & (earlier & _ABBREVIATION > 0)
    # A heading has no full stop. A wrapped line seldom begins with a word such as "The".
    opens |= (places.line_breaks > 1) | (places.line_breaks > 0) & opener
    opens |= places.texts != before(places.texts)
    opens[:1] = True
    return np.asarray(opens)


def padded(types: Array, opens: Array, padding: int) -> tuple[Array, Array]:
    """The tokens with padding around each sentence, and where each of them is in that."""
    at = np.arange(len(types)) + PADDING * opens.cumsum()
    sequence = np.full(int(at[-1] if len(at) else PADDING) + 1 + PADDING, padding, np.intp)
    sequence[at] = types
    return sequence, at


def _blocks(is_padding: Array) -> list[slice]:
    """Runs of whole sentences, each with the padding on both of its sides."""
    if len(is_padding) <= _TOKENS_AT_ONCE:
        return [slice(None)]
    gaps = np.flatnonzero(is_padding[:-1] & is_padding[1:])
    wanted = gaps.searchsorted(np.arange(0, len(is_padding), _TOKENS_AT_ONCE))
    cuts = np.unique([*gaps.take(wanted, mode="clip"), gaps[-1]]).tolist()
    return [slice(first, last + PADDING) for first, last in pairwise(cuts)]


def _read(
    tags: Array, scores: Array, bits: Array, prepositions: Array, first: int
) -> dict[str, Array]:
    """The fields of `Sentence` and `Arcs` for a tagged block, whose first token has this index."""
    members = unpacked(bits)
    mend_tags(tags, scores, members)
    chunks = Chunks(tags, members)
    chunks.mend_participles()
    begins = complements.beginnings(chunks, prepositions)
    verbs = complements.read_verbs(chunks, begins)
    frames, positions = complements.frames_of(chunks, begins, verbs)
    relations, heads, dependents = Arcs.joined(list(find_arcs(chunks, verbs, prepositions)))
    is_real = tags != BOUNDARY
    real, whole = is_real.nonzero()[0], (is_real[heads] & is_real[dependents]).nonzero()[0]
    index = is_real.cumsum(dtype=np.int32) + (first - 1)
    particles, governed = np.zeros(len(tags), np.int16), np.ones(len(tags), np.int16)
    particles[verbs.at] = (verbs.particles - verbs.at) * (verbs.particles > 0)
    governed[verbs.at] = verbs.governed - verbs.at
    return {
        "tags": tags[real].astype(np.int8),
        "complements": frames[real].astype(np.int8),
        "positions": positions[real].astype(np.int8),
        "particles": particles[real],
        "governed": governed[real],
        "relations": relations[whole].astype(np.int8),
        "heads": index[heads[whole]],
        "dependents": index[dependents[whole]],
    }


class Analyser:
    def __init__(self, tagger: Tagger) -> None:
        self.tagger = tagger
        known = tagger.known
        self.look_up = Memo(known.look_up, CACHED_TOKENS).__getitem__
        self._marks: Memo[str, bytes] = Memo(
            lambda written: _marks(known, self.look_up(written)), CACHED_TOKENS
        )
        self._marks_of_padding = _MARKS.pack(0, -1, 0, *describe(known, None))
        # For each tag, what gives the lemma of a form.
        self._lemmatisers: list[Callable[[str], str]] = [
            Memo(partial(known.lemma, tag=tag.value), CACHED_TOKENS).__getitem__
            if POS_OF_CLASS[tag] != ANY_POS or tag == WordClass.AUX
            else str
            for tag in WordClass
        ]

    @collector_paused()
    def analyse(self, tokens: Tokens, keep_scores: bool, opens: Array | None = None) -> Sentence:
        """`opens` marks the first token of each sentence, where that is already known."""
        distinct, places, types = tokens.distinct, tokens.places(), tokens.sequence
        packed = [*map(self._marks.__getitem__, tokens.keys), self._marks_of_padding]
        marks = np.frombuffer(b"".join(packed), _FIELDS)
        bits, prepositions = marks["bits"].copy(), marks["preposition"].astype(np.intp)
        if opens is None:
            opens = _sentence_openings(marks["role"].astype(np.uint8).take(types), places)
        sequence = padded(types, opens, len(distinct))[0]
        folded, blocks, done = self.tagger.fold(marks["described"]), [], 0
        for part in _blocks(sequence == len(distinct)):
            own = sequence[part]
            tags, scores = self.tagger.tag(folded, own)
            block = _read(tags, scores, bits.take(own), prepositions.take(own), done)
            if keep_scores:
                block["scores"] = scores[tags[PADDING:-PADDING] != BOUNDARY] * np.float32(1 / STEPS)
            blocks.append(block)
            done += len(block["tags"])
        found = blocks[0]
        if len(blocks) > 1:
            found = {name: np.concatenate([block[name] for block in blocks]) for name in found}
        arcs = Arcs(*map(found.pop, Arcs._fields))
        names, lemmas = self._lemmas(distinct, types, found["tags"], found["particles"])
        sentences = opens.cumsum(dtype=np.int32) - 1
        return Sentence(
            distinct,
            types,
            *places[:3],
            sentences,
            lemma_names=names,
            lemmas=lemmas,
            arcs=arcs,
            **found,
        )

    def _lemmas(
        self, distinct: list[Token], types: Array, tags: Array, particles: Array
    ) -> tuple[list[str], Array]:
        """Each token's lemma is worked out once for each tag that it has."""
        keys = types * np.int32(BOUNDARY) + tags
        occurs = np.zeros(len(distinct) * BOUNDARY, bool)
        occurs[keys] = True
        used, table = occurs.nonzero()[0], np.empty(len(occurs), np.int32)
        names = numbering()
        tokens, classes = np.divmod(used, BOUNDARY)
        found = [
            self._lemmatisers[tag](distinct[i].form)
            for i, tag in zip(tokens.tolist(), classes.tolist(), strict=True)
        ]
        table[used] = numbers(names, found)
        lemmas, single = table.take(keys), list(names)
        if not len(verbs := particles.nonzero()[0]):
            return single, lemmas
        phrases = zip(lemmas[verbs].tolist(), types[verbs + particles[verbs]].tolist(), strict=True)
        lemmas[verbs] = numbers(
            names, (f"{single[verb]} {distinct[i].form}" for verb, i in phrases)
        )
        return list(names), lemmas
