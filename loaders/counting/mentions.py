"""Join each mention of a name or a term to the long form, or the title, that it stands for."""

from functools import cache

import numpy as np

from lexdb.loaders.counting.titles import Articles
from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.support.arrays import Array
from lexdb.text.names import Names, Subjects, covered
from lexdb.text.sentence import WordClass
from lexdb.text.tokens import numbers

_PLACE = 0.12  # a name that follows "in" this often is a place, and no surname; set by eye
_AMBIGUOUS = -1


class Mentions:
    """Spans of tokens in order. Words are numbered in `text.ids`."""

    def __init__(self, text: Tokenised, names: Names, articles: Articles) -> None:
        self._text, self._articles, sentence = text, articles, text.sentence
        self.titles = numbers(text.ids, (article.word for article in articles.found))
        self._bare = numbers(text.ids, (article.bare for article in articles.found))
        self.is_common = np.array([article.is_common for article in articles.found], bool)
        spellings = numbers(text.ids, names.spellings)
        placed = np.bincount(spellings, names.is_placed, len(text.ids))
        self._is_place = placed > _PLACE * np.bincount(spellings, minlength=len(text.ids))

        # A title replaces the names inside it, but not a longer name that it is a part of.
        firsts, ends = articles.firsts, articles.ends
        spans = np.full(len(sentence), -1, np.int32)
        at, own = covered(names.firsts, names.ends)
        spans[at] = own
        low, high = np.append(names.firsts, len(sentence)), np.append(names.ends, 0)
        whole = (low[spans[firsts]] >= firsts) & (high[spans[ends - 1]] <= ends)
        firsts, ends = firsts[whole], ends[whole]
        leads = np.minimum(np.append(names.leads, len(sentence))[spans[firsts]], firsts)
        keep = np.ones(len(spellings) + 1, bool)
        keep[spans[covered(firsts, ends)[0]]] = False
        keep, owners = keep[:-1], articles.of_document[sentence.texts[firsts]]
        order = np.append(names.firsts[keep], firsts).argsort()
        self.firsts, self.ends, self.leads, self.spellings, self.is_term = (
            np.append(of_names[keep], of_titles)[order]
            for of_names, of_titles in (
                (names.firsts, firsts),
                (names.ends, ends),
                (names.leads, leads),
                (spellings, self._bare[owners]),
                (names.is_term, self.is_common[owners]),
            )
        )
        self.documents = sentence.texts[self.firsts]
        self.words = self._long_forms()  # what each stands for
        self.of_token = np.zeros(len(sentence), np.int32)  # the word that a token stands for
        at, own = covered(self.leads, self.ends)
        self.of_token[at] = self.words[own]

    def _long_forms(self) -> Array:
        ids, articles, words = self._text.ids, self._articles, list(self._text.ids)
        is_place = self._is_place.tolist()

        @cache
        def short_forms(name: int) -> list[int]:
            found = (ids.get(short, 0) for short in self._text.language.short_forms(words[name]))
            return [i for i in found if i and (not is_place[i] or words[i].isupper())]

        # The keys are a document and a spelling. A title's own claims come before any other.
        of_title: dict[int, int] = {}
        openings = self.firsts.searchsorted([[a.first, a.predicate] for a in articles.found])
        for article, title, bare, (low, high) in zip(
            articles.found,
            self.titles.tolist(),
            self._bare.tolist(),
            openings.tolist(),
            strict=True,
        ):
            own = [bare]
            if not article.is_common:
                parts = article.bare.split(" ")
                for name in self.spellings[low : min(high, low + 2)].tolist():
                    if _is_fuller(words[name], parts):
                        own.append(name)
                own += [short for name in own for short in short_forms(name)]
            of_title.update(dict.fromkeys((article.document << 32 | i for i in own), title))

        keys = self.documents.astype(np.int64) << 32 | self.spellings
        distinct, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        found, longer = np.empty(len(distinct), np.int32), dict[int, int]()
        is_long = (self.ends - self.firsts > 1) & ~self.is_term
        first_seen = dict(zip(distinct.tolist(), firsts.tolist(), strict=True))
        for key in distinct[is_long[firsts]].tolist():
            name = key & 0xFFFFFFFF
            for short in short_forms(name):
                own_key = key - name + short
                if own_key in first_seen:
                    is_later = first_seen[own_key] > first_seen[key] or words[short].isupper()
                    is_only = own_key not in longer and is_later
                    longer[own_key] = of_title.get(key, name) if is_only else _AMBIGUOUS
        joined = {key: name for key, name in longer.items() if name != _AMBIGUOUS} | of_title
        found[:] = [joined.get(key, key & 0xFFFFFFFF) for key in first_seen]
        return found[kinds]

    def follow_topics(self, subjects: Subjects, lemmas: Array) -> Array:
        """Let pronouns and "the city" stand for titles. Gives the subjects that are a title."""
        articles, sentence = self._articles, self._text.sentence
        owners = articles.of_document[sentence.texts[subjects.at]]
        at, pronouns, is_personal, is_definite = (part[owners >= 0] for part in subjects)
        owners = owners[owners >= 0]
        titles, places = self.titles[owners], np.arange(len(at))
        classes = [
            number << 32 | self._text.ids[name]
            for number, article in enumerate(articles.found)
            for name in article.classes
        ]
        is_class = is_definite & np.isin(owners.astype(np.int64) << 32 | lemmas[at], classes)
        defining = sentence.sentences[[article.first for article in articles.found]]
        is_title = (self.of_token[at] == titles) | is_class
        is_title |= (sentence.sentences[at] == defining[owners]) & (pronouns == 0)

        def follows_title(is_rival: Array) -> Array:
            last = np.maximum.accumulate(np.where(is_title | is_rival, places, 0))
            found: Array = is_title[last] & (owners[last] == owners)
            return found

        is_name = (self.of_token[at] > 0) & (lemmas[at] == 0) | (
            sentence.tags[at] == WordClass.PROPN
        )
        direct = follows_title(pronouns == 0) & (pronouns > 0)
        # A title has one pronoun, and only another name takes "he" or "she" away from it.
        votes = np.zeros((len(self.titles), pronouns.max(initial=0) + 1))
        np.add.at(
            votes,
            (owners[direct], pronouns[direct]),
            1 / (1 + at[direct] - articles.bounds[articles.documents[owners[direct]]]) ** 0.5,
        )
        is_own = (pronouns > 0) & (pronouns == votes.argmax(axis=1)[owners])
        is_own &= np.where(is_personal, follows_title(is_name), direct)
        self.of_token[at[is_own | is_class]] = titles[is_own | is_class]
        topics: Array = at[is_title | is_own]
        return topics


def _is_fuller(name: str, title: list[str]) -> bool:
    """Whether a name in the subject of a definition is another form of the title's words."""
    parts = name.split(" ")
    if len(parts) == 1:
        return False
    return title[-1] in parts or (len(title) > 1 and title[0] == parts[0] and len(parts) > 2)
