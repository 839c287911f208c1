"""What a shard says of its names, its terms and the titles of its articles."""

import numpy as np

from lexdb.loaders.counting import grammar
from lexdb.loaders.counting.articles import article_counts
from lexdb.loaders.counting.mentions import Mentions
from lexdb.loaders.counting.titles import Articles
from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.storage.codes import ANY_POS, Pair
from lexdb.storage.grammar_codes import Relation
from lexdb.support.arrays import Array
from lexdb.support.sparse import Cells
from lexdb.text.caching import collector_paused
from lexdb.text.names import Names, covered
from lexdb.text.sentence import POS_OF_CLASS, WordClass
from lexdb.text.tokens import numbers
from lexdb.text.traits import CAPITAL, CONTENT

# These were set by eye.
_REPEATS = 3  # how often a shard must have a name, if nothing says what it is
_REACH = 3  # content words on each side of a name


class Named:
    """`lemmas` has 0 for each token that is not a content word. New words join `text.ids`."""

    @collector_paused()
    def __init__(self, text: Tokenised, lemmas: Array) -> None:
        self._text, self._lemmas = text, lemmas
        names, subjects = text.language.find_names(text.tokens, text.sentence)
        self._articles = Articles(text, names.spellings)
        self._mentions = Mentions(text, names, self._articles)
        self._topics = self._mentions.follow_topics(subjects, lemmas)
        self._apposed = self._classes(names)
        self._words = self._words_of_tokens()
        self._is_kept = self._kept()

    def _classes(self, names: Names) -> tuple[Array, Array]:
        """Each name that has a noun beside it, and that noun, which may have a capital."""
        named, nouns = names.apposed
        text = self._text
        forms = text.form_of[text.sentence.types[nouns]]
        return self._mentions.of_token[named], np.where(
            self._lemmas[nouns], self._lemmas[nouns], forms
        )

    def _words_of_tokens(self) -> Array:
        """The content lemmas, each name at its first token, and adjectives such as "French"."""
        text, mentions, sentence = self._text, self._mentions, self._text.sentence
        words = self._lemmas * (POS_OF_CLASS[sentence.tags] < ANY_POS)
        operators = [text.ids[word] for word in text.language.operators if word in text.ids]
        words[np.isin(words, operators)] = 0
        at = np.flatnonzero(sentence.tags == WordClass.ADJ)
        at = at[text.tokens.traits[sentence.types[at]] & (CAPITAL | CONTENT) == CAPITAL | CONTENT]
        at = at[(sentence.sentences[at - 1] == sentence.sentences[at]) & (at > 0)]
        types, kinds = np.unique(sentence.types[at], return_inverse=True)
        words[at] = numbers(text.ids, (sentence.distinct[i].written for i in types.tolist()))[kinds]
        is_name = ~mentions.is_term
        words[covered(mentions.leads[is_name], mentions.ends[is_name])[0]] = 0
        words[mentions.firsts[is_name]] = mentions.words[is_name]
        return words

    def _kept(self) -> Array:
        """Whether each word is a name or a term that is worth a row."""
        mentions, (relations, heads, _) = self._mentions, self._text.sentence.arcs
        found = np.bincount(mentions.words, minlength=len(self._text.ids)) >= _REPEATS
        found[mentions.of_token[heads[relations == Relation.IS_A]]] = True
        found[self._apposed[0]] = found[mentions.titles] = True
        # A title such as "gold" is a lemma, and is counted as one already.
        is_lemma = [a.is_common and " " not in a.word for a in self._articles.found]
        found[mentions.titles[np.array(is_lemma, bool)]] = found[0] = False
        return found

    def pairs(self) -> grammar.Pairs:
        mentions, is_kept = self._mentions, self._is_kept
        owners = mentions.of_token * is_kept[mentions.of_token]
        places = owners.copy()
        owners[owners == self._lemmas] = 0  # these are counted as lemmas already
        others = self._words * (self._words == self._lemmas)
        others[covered(mentions.firsts, mentions.ends - 1)[0]] = 0  # a black hole is not "black"
        yield from grammar.naming_pairs(
            self._text.sentence,
            owners,
            others,
            np.where(others > 0, others, places),
            self._text.language.prepositions,
        )
        names, nouns = self._apposed
        yield Pair.APPOSED, names[is_kept[names]], nouns[is_kept[names]]
        keep = is_kept[mentions.words]
        yield Pair.MENTION, mentions.words[keep], mentions.spellings[keep]
        yield from self._around(mentions.words[keep], mentions.firsts[keep], mentions.ends[keep])

    def _usable(self) -> Array:
        """The word of each token, without the names that are too rare to keep."""
        mentions, words = self._mentions, self._words.copy()
        words[mentions.firsts[~self._is_kept[mentions.words] & ~mentions.is_term]] = 0
        return words

    def _around(self, names: Array, firsts: Array, ends: Array) -> grammar.Pairs:
        words, sentences = self._usable(), self._text.sentence.sentences
        content = np.flatnonzero(words)
        words, places = np.append(words[content], 0), np.append(sentences[content], -1)
        before, after, own = (
            content.searchsorted(firsts),
            content.searchsorted(ends),
            sentences[firsts],
        )
        for distance in range(_REACH):
            for side in (before - 1 - distance, after + distance):
                at = side.clip(-1, len(content))
                keep = (places[at] == own) & (words[at] != names)
                yield Pair.AROUND, names[keep], words[at[keep]]

    def of_articles(self) -> dict[Pair, Cells]:
        return article_counts(
            self._text, self._articles, self._mentions, self._topics, self._words, self._usable()
        )
