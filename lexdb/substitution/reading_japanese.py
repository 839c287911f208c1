"""Read a Japanese target: its whole word, its lemma and the form that it is in."""

from collections.abc import Callable, Iterator
from itertools import chain, product
from typing import NamedTuple

from lexdb.storage.codes import ADJECTIVE, ADVERB, ANY_POS, BASE_TAG, NOUN, VERB
from lexdb.storage.grammar_codes import Complement
from lexdb.substitution.fitting.japanese import share_before
from lexdb.text.japanese.conjugation import Form
from lexdb.text.japanese.conjugation_stems import without_short_causative
from lexdb.text.japanese.whole_words import PARTICLES, word_at, word_from
from lexdb.text.sentence import WordClass
from lexdb.text.target import Target
from lexdb.text.vocabulary import Vocabulary

# These are shares of a word's uses, and were set by reading the figures of common words.
_MOSTLY, _OFTEN = 0.5, 0.33
# 動かす has far more than this share of the uses of 動く, and 待たす has less.
_MERE_CAUSATIVE = 0.05
_REACH = 2  # the tokens on either side of a word that a longer lemma may add
_UNKNOWN_FORM = "{!r} is in a form that lexdb cannot give to another word."
_COPULA = ("だ", "です", "だっ", "でし", "で", "じゃ", "だろう", "でしょう", "なら")


class _Reading(NamedTuple):
    lemma: str
    pos: int
    tokens: range
    head: int
    form: Form | None


def analyse(
    vocabulary: Vocabulary,
    place: Callable[[int, int], Target],
    pointed: Target,
    pos: int | None,
    lemma: str | None,
) -> Target:
    """`pointed` is the span that was asked about, and `place` makes a target of another span."""
    if not pointed.tokens:
        pointed.refusal = f"{pointed.written!r} is not in the database."
        return pointed
    passage, reader = pointed.passage, _Reader(vocabulary, pointed)
    chosen = reader.chosen(pos, lemma)
    tokens = chosen.tokens if chosen else range(reader.first, reader.last.stop)
    target = place(passage.starts[tokens[0]], passage.ends[tokens[-1]])
    target.index, target.pos = chosen.head if chosen else reader.stem, pos
    if chosen:
        word = vocabulary.id_of(chosen.lemma)
        target.word = vocabulary.standard.get(word, word)
        target.lemma, target.pos, target.form = chosen.lemma, chosen.pos, chosen.form
        target.tag = BASE_TAG[chosen.pos]
    is_own = chosen and vocabulary.is_own_term(target.word)
    is_one_word = len(tokens) == 1 or (tokens == reader.last and reader.own != ANY_POS)
    if pos is None and lemma is None and is_one_word and not is_own:
        target.refusal = vocabulary.language.refusal(target, 0)
    if not (chosen or target.refusal):
        is_listed = pos is not None and reader.chosen(None, lemma)
        ending = " with that part of speech." if is_listed else "."
        target.refusal = f"{target.written!r} is not in the database{ending}"
    elif chosen and chosen.form is None:
        target.refusal = target.refusal or _UNKNOWN_FORM.format(target.written)
    return target


class _Reader:
    """The ways to take the words of a span. A phrase is inflected on its last word."""

    def __init__(self, vocabulary: Vocabulary, pointed: Target) -> None:
        self.vocabulary, self.passage = vocabulary, pointed.passage
        self.first = word_at(self.passage, pointed.tokens[0]).start
        self.last = word_at(self.passage, pointed.tokens[-1])
        # A span such as 本当に ends with a particle, which belongs to the word before it.
        self.has_particle = (
            self.first < self.last.start and self._form_at(self.last.start) in PARTICLES
        )
        if self.has_particle:
            self.last = range(self.last.start - 1, self.last.stop)
        self.stem = self.last.start
        self.own, self.lemma = self.passage.pos(self.stem), pointed.sentence.lemma(self.stem)

    def chosen(self, pos: int | None, lemma: str | None) -> _Reading | None:
        """The likeliest reading that has synonyms, or else the likeliest that is known."""
        parts = self._parts_of_speech() if pos is None else [pos]
        found = [reading for part in parts for reading in self._as(part, lemma)]
        if not lemma:
            special = chain(self._idiom(), self._negative_adjective(), self._short_causative())
            found = [*special, *found, *self._as_listed()]
            found = [reading for reading in found if pos in (None, reading.pos)]
        known = [reading for reading in found if self._is_known(reading)]
        if pos is not None or lemma:  # the caller is believed
            known = known or [each for each in found if self.vocabulary.id_of(each.lemma)]
        # A particle is no part of a longer word, and a listed word is not given up for one.
        is_loose = self.own != ANY_POS or self.passage.tags[self.stem] in (
            WordClass.X,
            WordClass.AUX,
        )
        longer = self._longer() if is_loose and not lemma else ()
        listed = (each for each in longer if pos in (None, each.pos) and self._is_known(each))
        return next(filter(self._has_synonyms, chain(known, listed)), known[0] if known else None)

    def _is_known(self, reading: _Reading) -> bool:
        found = self.vocabulary.analyses(reading.lemma)
        if not found:  # as for a word of a user's list, which no dictionary has
            return bool(self.vocabulary.id_of(reading.lemma))
        return any(a.pos == reading.pos and a.lemma == reading.lemma for a in found)

    def _has_synonyms(self, reading: _Reading) -> bool:
        vocabulary, word = self.vocabulary, self.vocabulary.id_of(reading.lemma)
        return bool(vocabulary.counts.shortlist(vocabulary.standard.get(word, word), reading.pos))

    def _written(self, first: int, stop: int) -> str:
        sentence = self.passage.sentence
        return self.vocabulary.form("".join(sentence.token(i).written for i in range(first, stop)))

    def _form_at(self, token: int) -> str:
        return self.passage.forms[token] if 0 <= token < len(self.passage.forms) else ""

    def _parts_of_speech(self) -> list[int]:
        """Sudachi's class comes first, unless the word is used as another is."""
        own, following = self.own, self._form_at(self.stem + 1)
        if self.has_particle:
            return [ADVERB, ADJECTIVE]
        if own == ANY_POS:
            return [NOUN]
        if own == ADVERB and following == "と" and self._form_at(self.stem + 2) == "する":
            return [ADJECTIVE, ADVERB]  # 堂々とした
        parts = [own]
        if own == NOUN and following in ("の", "に", "な", *_COPULA):  # 純白の, 自由に
            is_adjective = self.vocabulary.share_as(self.lemma, ADJECTIVE) > _MOSTLY
            parts = [ADJECTIVE, NOUN] if is_adjective or following == "な" else [NOUN, ADJECTIVE]
        elif own == ADJECTIVE and following in _COPULA:  # マニアだ
            parts = [ADJECTIVE, NOUN]
        return [ADVERB, *parts] if own != ADVERB and self._is_adverbial() else parts

    def _is_adverbial(self) -> bool:
        """Whether a noun or an adjective describes a predicate, as 故意に, 再三 and 早く do."""
        following = self._form_at(self.stem + 1)
        if self.own == ADJECTIVE:
            form = word_from(self.passage, self.stem, ADJECTIVE).form
            return form == ("adverbial",) and self._form_at(self.last.stop) not in ("する", "なる")
        if self.own != NOUN or self._form_at(self.first - 1) in ("の", "な", "この", "その"):
            return False
        if following in PARTICLES:
            word = self.vocabulary.id_of(self.lemma)
            is_usual = share_before(self.vocabulary, word, following) > _OFTEN
            is_usual = is_usual or self.vocabulary.share_as(self.lemma, NOUN) < _MOSTLY
            return is_usual and self._form_at(self.stem + 2) not in ("する", "なる")
        if self.passage.tags[self.first - 1 : self.first] in ([WordClass.NUM], [WordClass.NN]):
            return False  # it ends a compound, as in 10人以上
        tags = self.passage.tags[self.stem + 1 : self.stem + 2]
        return following == "、" or tags in ([WordClass.VB], [WordClass.ADJ], [WordClass.ADV])

    def _as(self, pos: int, lemma: str | None) -> Iterator[_Reading]:
        word, sentence = word_from(self.passage, self.stem, pos), self.passage.sentence
        if (pos != self.own and word.form is None) or (self.has_particle and len(word.tokens) < 2):
            return
        before, stop = self._written(self.first, self.stem), word.tokens.stop
        lemmas = [before + own for own in (self.lemma, sentence.token(self.stem).variant) if own]
        if pos == ADVERB and self.own != ADVERB:  # it is listed with its ending: 故意に, 早く
            ending = self._written(self.stem + 1, stop)
            if self.own == ADJECTIVE and not ending:
                lemmas = [before + self.lemma[:-1] + "く"]
            else:
                lemmas = [each + ending for each in lemmas] + lemmas
            lemmas.append(self._written(self.first, stop))
        if lemma:
            lemmas = [self.vocabulary.language.listed_as(lemma, pos), self.vocabulary.form(lemma)]
        for each in lemmas:
            yield _Reading(each, pos, range(self.first, stop), self.stem, word.form)

    def _idiom(self) -> Iterator[_Reading]:
        """The verb of 気に入る or 役に立つ has no meaning of its own."""
        noun = self.stem - 2
        follows = self.own == VERB and noun >= 0 and self._form_at(noun + 1) == "に"
        if follows and self.first == self.stem and len(self._written(noun, noun + 1)) == 1:
            word = word_from(self.passage, self.stem, VERB)
            for verb in (self.lemma, word.dictionary_form):
                lemma, tokens = self._written(noun, self.stem) + verb, range(noun, self.last.stop)
                reading = _Reading(lemma, VERB, tokens, self.stem, word.form)
                if self._has_synonyms(reading):
                    yield reading

    def _negative_adjective(self) -> Iterator[_Reading]:
        """つまらない is an adjective, but 知らない is a verb, though dictionaries list both."""
        form = word_from(self.passage, self.stem, VERB).form if self.own == VERB else None
        has_object = self.passage.sentence.complements[self.stem] == Complement.OBJECT
        if not form or form[0] != "negative" or has_object:
            return
        vocabulary, written = self.vocabulary, self._written(self.stem, self.stem + 1)
        is_respelled = "ぁ" <= written[0] <= "ん" < vocabulary.as_written(self.lemma)[0]
        if is_respelled or share_before(vocabulary, vocabulary.id_of(self.lemma), "ない") > _OFTEN:
            yield from self._joined(self.first, self.stem + 1, ADJECTIVE)

    def _short_causative(self) -> Iterator[_Reading]:
        """待たされた is short for 待たせられた, though Sudachi takes 待たす for its lemma."""
        plain = without_short_causative(self.lemma) if self.own == VERB else None
        if not plain or self.first != self.stem:
            return
        word, vocabulary = word_from(self.passage, self.stem, VERB), self.vocabulary
        if word.form and word.form[0] == "passive":
            ids = [vocabulary.id_of(self.lemma), vocabulary.id_of(plain)]
            short_uses, plain_uses = vocabulary.counts.frequency(ids, VERB)
            if short_uses < _MERE_CAUSATIVE * plain_uses:
                yield _Reading(plain, VERB, word.tokens, self.stem, ("causative", *word.form))

    def _as_listed(self) -> Iterator[_Reading]:
        """The word under another spelling, or in a class that also has no inflection."""
        if self.own in (VERB, ADJECTIVE):
            yield from self._joined(self.first, self.stem, self.own)
            return
        whole, tokens = self._written(self.first, self.last.stop), range(self.first, self.last.stop)
        for spelling in (whole, *self.vocabulary.language.other_scripts(whole)):
            found = [(a.lemma, a.pos) for a in self.vocabulary.analyses(spelling)]
            for lemma, pos in found or [(spelling, NOUN)]:
                if pos == ADVERB or (pos == NOUN and len(self.last) == 1):
                    yield _Reading(lemma, pos, tokens, self.stem, ())

    def _longer(self) -> Iterator[_Reading]:
        """The lemmas of several tokens that cover the word, such as 嫌がる and 物足りない."""
        passage = self.passage
        firsts = range(self.first, max(self.first - _REACH, 0) - 1, -1)
        heads = range(self.stem, min(self.stem + _REACH + 1, len(passage.tags)))
        for first, head in product(firsts, heads):
            is_unbroken = passage.ends[first:head] == passage.starts[first + 1 : head + 1]
            if is_unbroken and (first, head) != (self.first, self.stem):
                for pos in (VERB, ADJECTIVE):
                    yield from self._joined(first, head, pos)
                if self.own != ANY_POS and head >= self.last[-1]:
                    for pos in (NOUN, ADVERB):
                        lemma = self._written(first, head + 1)
                        yield _Reading(lemma, pos, range(first, head + 1), self.stem, ())

    def _joined(self, first: int, head: int, pos: int) -> Iterator[_Reading]:
        """Some tokens as one verb or adjective, if the last of them conjugates as one."""
        word = word_from(self.passage, head, pos)
        # The dictionary form of 買える is not the lemma that its form applies to.
        if word.form and word.form[0] != "potential":
            lemma = self._written(first, head) + self.vocabulary.form(word.dictionary_form)
            yield _Reading(lemma, pos, range(first, word.tokens.stop), self.stem, word.form)
