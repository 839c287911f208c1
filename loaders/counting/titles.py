"""Tell which documents are articles, and read what the opening of each says that it is about."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from lexdb.loaders.counting.tokenised import Tokenised
from lexdb.support.arrays import Array
from lexdb.text.names import Clause, covered
from lexdb.text.sentence import WordClass
from lexdb.text.traits import CAPITAL, PUNCTUATION

# These were all set by eye.
_TITLE_WORDS, _TITLE_LETTERS = 10, 90
_OPENING_TOKENS = 200
_OPENING_SENTENCES = 5  # how many are searched for a definition
_LONGEST_BRACKET = 80  # tokens
_ENCYCLOPEDIC = 0.5  # where this share of documents define their titles, all are articles
_MENTIONED, _NAMED = 0.4, 0.8  # the shares of a title's letters that a subject may have
_SPARE_WORDS = 4  # how much longer than the title the subject of a later sentence may be
_FALLBACK = 6  # the prominence of a class that only the title gives

_FILE_NAME = re.compile(r"_|^\S*/\S*[/.\d]|\.(?:txt|md|html?|rst|pdf|xml|jsonl?)$")
_QUALIFIED = re.compile(r"(.+?)\s*[(（]([^()（）]+)[)）]")
_KEEPS_CAPITAL = re.compile(r".[A-Z]|\w{1,3} [A-Z]")  # "DNA" and "The Ashes"
_WORD = re.compile(r"\w+")


@dataclass
class Article:
    document: int
    word: str  # what it is counted under
    bare: str  # its title without a qualifier
    qualifier: str
    classes: dict[str, int] = field(default_factory=dict)
    first: int = 0  # the first token of the sentence that defines it
    predicate: int = 0  # the token where that sentence's subject has ended
    is_defined: bool = False
    is_common: bool = False  # whether the text uses the title as a common noun


class Articles:
    """A shard's articles, and the spans of tokens in which each repeats its title."""

    def __init__(self, text: Tokenised, terms: Iterable[str]) -> None:
        self._text, self._sentence = text, text.sentence
        self.bounds = self._sentence.texts.searchsorted(np.arange(len(text.headings) + 1))
        found = list(self._titled())
        self._read_openings(found)
        if sum(article.is_defined for article in found) < _ENCYCLOPEDIC * len(text.headings):
            found = [article for article in found if article.is_defined]
        self.found = found
        self.documents = np.array([article.document for article in found], np.intp)
        self.of_document = np.full(len(text.headings), -1)
        self.of_document[self.documents] = np.arange(len(found))
        self.firsts, self.ends = self._read_titles()
        compounds = {*terms, *(name for article in found for name in article.classes)}
        for article in found:
            article.classes = _without_modifiers(article.classes, compounds)
            if not article.classes:
                article.classes = dict.fromkeys(self._classes_in_title(article), _FALLBACK)

    def _titled(self) -> Iterator[Article]:
        texts = self._text.tokens.texts
        for document, (written, _) in enumerate(self._text.headings):
            title = " ".join(unicodedata.normalize("NFC", written or "").split())
            parts = _QUALIFIED.fullmatch(title)
            bare, qualifier = parts.groups() if parts else (title, "")
            if bare.count(" ") >= _TITLE_WORDS or len(bare) > _TITLE_LETTERS:
                continue
            if not _WORD.search(bare) or _FILE_NAME.search(bare):
                continue
            if ", " in bare and not texts[document].removeprefix("The ").startswith(bare):
                name, _, place = bare.partition(", ")
                bare = name if name and place.rpartition(" ")[2][0].isupper() else bare
            if self.bounds[document] < self.bounds[document + 1]:
                yield Article(document, title, bare, qualifier, first=int(self.bounds[document]))

    def _read_openings(self, articles: list[Article]) -> None:
        """Set `opening`, the first tokens outside brackets, and `clauses`, their sentences."""
        sentence = self._sentence
        documents = np.array([article.document for article in articles], np.intp)
        firsts = self.bounds[documents]
        at, owners = covered(
            firsts, np.minimum(firsts + _OPENING_TOKENS, self.bounds[documents + 1])
        )
        outside = ~self._bracketed(at, owners)
        opens = np.diff(sentence.sentences[at], prepend=-1) != 0
        at, owners, opens = at[outside], owners[outside], opens[outside]
        opens |= np.diff(owners, prepend=-1) != 0
        self.opening, self.clauses = at, opens.cumsum()
        cuts = np.append(np.flatnonzero(opens), len(at))
        own = owners[opens].searchsorted(np.arange(len(articles) + 1)).tolist()
        tokens = np.fromiter(sentence.distinct, object)[sentence.types[at]]
        lemmas = np.array(sentence.lemma_names, object)[sentence.lemmas[at]]
        tags, edges = sentence.tags[at], cuts.tolist()
        for article, (low, high) in zip(articles, pairwise(own), strict=True):
            spans = pairwise(edges[low : min(high, low + _OPENING_SENTENCES) + 1])
            self._define(
                article,
                (
                    (
                        at[a:b],
                        Clause(tokens[a:b].tolist(), tags[a:b].tolist(), lemmas[a:b].tolist()),
                    )
                    for a, b in spans
                ),
            )

    def _define(self, article: Article, clauses: Iterable[tuple[Array, Clause]]) -> None:
        """Take the classes of the first sentence that says what the title is."""
        parts, is_named = _WORD.findall(article.bare.lower()), False
        for place, (at, clause) in enumerate(clauses):
            if not (found := self._text.language.definition(clause)):
                continue
            subject = "".join([token.written for token in clause.tokens[: found.predicate]]).lower()
            share = sum(len(part) for part in parts if part in subject) / sum(map(len, parts))
            # "Armenia is a country" does not define "Geography of Armenia".
            is_other = share > 0 and len(parts) > 2 and parts[0] not in subject
            if is_other and self._text.language.title_class(article.bare) not in subject:
                continue
            is_brief = found.predicate <= len(parts) + _SPARE_WORDS or (place < 2 and not is_named)
            is_about = not place or (share > _MENTIONED and is_brief)
            if is_about and not is_named:
                article.first, article.predicate = int(at[0]), int(at[found.predicate])
            if found.classes and (is_about or found.refers_back):
                article.classes = found.classes
                article.is_defined = share > _NAMED and not is_named and place < 2
                return
            is_named |= is_about and share > _MENTIONED

    def _bracketed(self, at: Array, owners: Array) -> Array:
        """Whether each of some tokens is in brackets that close."""
        steps = {"(": 1, "（": 1, ")": -1, "）": -1}
        of_type = np.array([steps.get(token.form, 0) for token in self._sentence.distinct], np.int8)
        signs = of_type[self._sentence.types[at]]
        marks = np.flatnonzero(signs)
        changes, waiting = np.zeros(len(at) + 1, np.int32), list[tuple[int, int]]()
        for mark, sign, owner in zip(
            *(a.tolist() for a in (marks, signs[marks], owners[marks])), strict=True
        ):
            if sign > 0:
                waiting.append((mark, owner))
            elif waiting:
                first, opener = waiting.pop()
                if opener == owner and mark - first <= _LONGEST_BRACKET:
                    changes[first] += 1
                    changes[mark + 1] -= 1
        return changes.cumsum()[:-1] > 0

    def _occurrences(self) -> tuple[Array, Array, Array, Array]:
        """The article, first token and end of each title in a text, and whether it is exact."""
        sentence, texts, hits = self._sentence, self._text.tokens.texts, []
        for number, article in enumerate(self.found):
            text, bare = texts[article.document], article.bare
            for spelling in dict.fromkeys((bare, bare[0].lower() + bare[1:], bare.lower())):
                start = text.find(spelling)
                while start >= 0:
                    hits.append((number, start, start + len(spelling)))
                    start = text.find(spelling, start + len(spelling))
        owners, starts, stops = np.array(hits, np.int64).reshape(-1, 3).T
        places = sentence.texts.astype(np.int64) << 32 | sentence.starts
        offsets = self.documents[owners] << 32
        firsts, ends = places.searchsorted(offsets | starts), places.searchsorted(offsets | stops)
        keep = (ends > firsts) & (places.take(firsts, mode="clip") == offsets | starts)
        owners, firsts, ends, stops = owners[keep], firsts[keep], ends[keep], stops[keep]
        spare = sentence.ends[ends - 1] - stops
        keep = (spare == 0) | (spare <= 2) & (sentence.tags[ends - 1] == WordClass.NNS)
        return owners[keep], firsts[keep], ends[keep], spare[keep] == 0

    def _read_titles(self) -> tuple[Array, Array]:
        """Lower each title that is used as a common noun. Gives the spans that repeat a title."""
        sentence, language, size = self._sentence, self._text.language, len(self.found)
        owners, firsts, ends, is_exact = self._occurrences()
        traits = self._text.tokens.traits
        has_capital = traits[sentence.types[firsts]] & CAPITAL > 0
        is_inner = sentence.sentences[firsts] == sentence.sentences[firsts - 1]
        is_inner &= (traits[sentence.types[firsts - 1]] & PUNCTUATION == 0) & (firsts > 0)
        is_noun = sentence.tags[ends - 1] <= WordClass.NNS
        is_plain = is_noun & (sentence.tags[firsts] != WordClass.PROPN)
        # A first word has a capital anyway, so only its tag is evidence, and that is weak.
        votes = np.where(has_capital, np.where(is_inner, -1, np.where(is_plain, 0.1, -0.3)), 1)
        is_common = np.bincount(owners, votes, size) > 0
        lemmas = np.full(size, -1)
        single = is_exact & (ends - firsts == 1) & is_noun
        lemmas[owners[single]] = sentence.lemmas[firsts[single]]
        for article, common, lemma in zip(
            self.found, is_common.tolist(), lemmas.tolist(), strict=True
        ):
            rest = article.word[len(article.bare) :]
            if known := language.title_word(article.bare):
                bare, article.is_common = known
                article.bare, article.word = bare, article.word if rest else bare
            elif common and not rest.startswith(",") and (lowered := self._lowered(article)):
                article.bare = sentence.lemma_names[lemma] if lemma >= 0 else lowered
                article.word, article.is_common = article.bare + rest, True
        is_common = np.array([article.is_common for article in self.found], bool)
        keep = has_capital | is_common[owners]
        keep |= np.array([not article.bare[0].isupper() for article in self.found], bool)[owners]
        firsts, order = np.unique(firsts[keep], return_index=True)
        return firsts, ends[keep][order]

    def _lowered(self, article: Article) -> str | None:
        """A title as a common phrase. One with a name in it must be written so in the text."""
        bare, text = article.bare, self._text.tokens.texts[article.document]
        if _KEEPS_CAPITAL.match(bare):
            return None
        lowered = bare[0].lower() + bare[1:]
        if lowered in text or lowered.islower():
            return lowered
        return bare.lower() if bare.lower() in text else None

    def _classes_in_title(self, article: Article) -> Iterator[str]:
        """The head of a name's qualifier, or its own if the text has that as a common noun."""
        language = self._text.language
        if article.qualifier and not article.is_common:
            head = language.title_class(article.qualifier)
            is_common = head in article.qualifier
        else:
            head = language.title_class(article.bare)
            text = self._text.tokens.texts[article.document]
            # The last word of "Ann Baker" is no class, as it is never used without the rest.
            is_common = (
                head not in article.bare.lower().rpartition(" ")[2]
                or text.startswith("The " + article.bare)
                or text.count(head) > text.count(article.bare) * (head in article.bare)
            )
        if head and is_common and head != article.bare.lower():
            yield head


def _without_modifiers(classes: dict[str, int], compounds: Collection[str]) -> dict[str, int]:
    """A "film and stage actor" is no film, which shows if "film actor" is a known compound."""
    names = list(classes)
    if len(names) < 3 or " " not in names[-1]:
        return classes
    head = names[-2]
    if not any(
        f"{name} {head}" in compounds and name != names[-1].split()[0] for name in names[:-2]
    ):
        return classes
    if any(name[-2:] == head[-2:] for name in names[:-2]):  # "a singer and record producer"
        return classes
    most = max(classes.values())
    joined = (f"{name} {head}" for name in names[:-2] if " " not in name)
    return {head: most, **dict.fromkeys([*joined, names[-1]], most - 2)}
