"""Which words are offensive or archaic. Every query, page and export asks here."""

import re
import sqlite3
from functools import cached_property

from lexdb.storage.codes import ANY_POS, NOUN, SCALE, Link, Register
from lexdb.storage.labels import NEARLY_ALL, Label
from lexdb.text.base import Language

# A word has a register when senses of that register make up more than this share of its use.
# It was chosen by reading the lists that it gives: "screw" stays, and "whitey" goes.
_MARKED_SHARE = 0.6
_MARKED_WORDS = f"""
    SELECT word FROM words WHERE id IN (
        SELECT word_id FROM (
            SELECT word_id, register, count + 1.0 / (max(rank, 1) * max(rank, 1)) AS use
            FROM senses JOIN synsets ON id = synset_id WHERE word_id IN (
                SELECT word_id FROM synsets INDEXED BY marked_synsets CROSS JOIN senses
                WHERE register > 0 AND synset_id = id))
        GROUP BY word_id HAVING total(use * (register & ? > 0)) > {_MARKED_SHARE} * total(use))
"""
# A word with a label is spared if the corpora have its forms more often than both of these. They
# were chosen by reading the lists that they give: "overly" and "asunder" stay, and "sirrah" goes.
_COMMON_OCCURRENCES = 100
_COMMON_RATE = 1.2e-6
# The words that have a label on nearly all their senses. A dictionary may lack a word's usual
# sense, so these are spared: a word that a wordnet's tagged text has in a sense with no register,
# a form of another word, a word that is mostly a name, and a common word.
_LABELLED_WORDS = f"""
    SELECT word_id, word FROM word_labels AS own CROSS JOIN words
    WHERE pos = {ANY_POS} AND label = ? AND share >= {NEARLY_ALL * SCALE} AND id = word_id
    AND NOT EXISTS (
        SELECT 1 FROM senses CROSS JOIN synsets
        WHERE senses.word_id = own.word_id AND id = synset_id AND count > 0 AND register = 0)
    AND NOT EXISTS (SELECT 1 FROM forms WHERE form_id = own.word_id AND word_id != form_id)
    AND (
        SELECT 2 * total(capitalised) <= total(occurrences) AND total(occurrences) <= max(
            {_COMMON_OCCURRENCES}, {_COMMON_RATE} * (
                SELECT total(tokens) FROM sources WHERE kind = 'corpus'))
        FROM word_counts WHERE word_id IN (
            SELECT own.word_id UNION SELECT form_id FROM forms WHERE word_id = own.word_id))
"""
# Whether the first sense of one noun is a kind of some sense of another.
_IS_KIND_OF = f"""
    WITH RECURSIVE classes (id) AS (
        SELECT id FROM senses CROSS JOIN synsets
        WHERE word_id = ? AND rank = 1 AND id = synset_id AND pos = {NOUN}
        UNION SELECT target_id FROM classes CROSS JOIN synset_links
        WHERE synset_id = id AND relation = {Link.HYPERNYM.value})
    SELECT 1 FROM classes CROSS JOIN senses
    WHERE synset_id = id AND word_id = (SELECT id FROM words WHERE word = ?)
"""
# The pairs of words that share only offensive senses, such as "love" and "screw".
TAINTED_PAIRS = f"""
    SELECT own.word_id, other.word_id AS other_id FROM synsets INDEXED BY marked_synsets
    CROSS JOIN senses AS own CROSS JOIN senses AS other
    WHERE register > 0 AND register & {Register.OFFENSIVE.value}
    AND own.synset_id = id AND other.synset_id = id AND NOT EXISTS (
        SELECT 1 FROM senses AS a CROSS JOIN senses AS b CROSS JOIN synsets AS s
        WHERE a.word_id = own.word_id AND b.word_id = other.word_id
        AND b.synset_id = a.synset_id AND s.id = a.synset_id AND s.register = 0
    )
"""
# These three were set by reading the lists that they give.
_SHORTEST_PART = 3  # letters before a root make a compound; fewer make another word, as in "swank"
_LONGEST_ENDING = 2  # letters after a slur, in a word that no dictionary has
_MOST_SENSES = 0.5  # of a word that begins with a slur are offensive if the word is
_PLURAL_ENDING = re.compile("(?:(?<=ch|ss)e|(?<=o)e)?s$")
# Whether a word is mostly a name, is in a wordnet, is a known form, and is mostly labelled.
_STANDING = f"""
    SELECT (SELECT 2 * total(capitalised) > total(occurrences) FROM word_counts WHERE word_id = id),
        EXISTS (SELECT 1 FROM senses WHERE word_id = id),
        EXISTS (SELECT 1 FROM forms WHERE form_id = id),
        EXISTS (
            SELECT 1 FROM sources CROSS JOIN word_labels
            WHERE source_id = sources.id AND word_id = words.id AND pos = {ANY_POS}
            AND label = {Label.OFFENSIVE.value} AND share > {_MOST_SENSES * SCALE})
    FROM words WHERE word = ?
"""
_PARTS = re.compile(r"[^\s\-()/,]+")


class Registers:
    """What the wordnets and dictionaries of one database mark, with the language's own list."""

    def __init__(self, db: sqlite3.Connection, language: Language) -> None:
        self._db = db
        self._listed = frozenset(language.offensive)
        self._beginnings = tuple(self._listed)
        roots = "|".join(map(re.escape, language.obscene))
        self._root = re.compile(f"^(?:.{{{_SHORTEST_PART},}})?(?:{roots})") if roots else None
        self._has_slur = language.has_slur
        self._names = language.names_spelled_as_slurs
        self._persons = language.usage_rules.PEOPLE.PERSONS if language.usage_rules else ()

    def _marked(self, register: Register) -> frozenset[str]:
        return frozenset(word for (word,) in self._db.execute(_MARKED_WORDS, [register.value]))

    def _labelled(self, label: Label) -> dict[int, str]:
        return dict(self._db.execute(_LABELLED_WORDS, [label.value]))

    def _is_person(self, word: int) -> bool:
        return any(self._db.execute(_IS_KIND_OF, [word, name]).fetchone() for name in self._persons)

    @cached_property
    def _offensive(self) -> frozenset[str]:
        """A derogatory word is offensive if it names a person: "fatso" is, but not "buzzword"."""
        derogatory = self._labelled(Label.DEROGATORY)
        insults = (word for number, word in derogatory.items() if self._is_person(number))
        slurs = self._labelled(Label.OFFENSIVE).values()
        return self._marked(Register.OFFENSIVE).union(self._listed, slurs, insults)

    @cached_property
    def archaic(self) -> frozenset[str]:
        return self._marked(Register.ARCHAIC).union(self._labelled(Label.OBSOLETE).values())

    @cached_property
    def tainted(self) -> dict[int, set[int]]:
        """By id, the harmless words that are a word's synonyms only in an offensive sense."""
        found: dict[int, set[int]] = {}
        for word, other in self._db.execute(TAINTED_PAIRS):
            found.setdefault(word, set()).add(other)
        return found

    def is_offensive(self, lemma: str) -> bool:
        """Whether a lemma is an obscenity or a slur, is made from one, or has one in it."""
        if lemma in self._offensive or self._has_slur(lemma):
            return True
        if lemma.isalpha():
            return self._is_listed_or_made(lemma)
        return lemma.lower() in self._offensive or any(
            map(self._is_listed_or_made, _PARTS.findall(lemma))
        )

    def _is_listed_or_made(self, written: str) -> bool:
        """Whether one word is on the language's list, or is made from a word that is."""
        word = written.lower()
        if word in self._listed:
            return written not in self._names
        has_root = bool(self._root and self._root.match(word))
        if not (has_root or word.startswith(self._beginnings)):
            return False
        standing = self._db.execute(_STANDING, [word]).fetchone() or [False] * 4
        is_name, has_sense, is_form, is_labelled = standing
        if (singular := _PLURAL_ENDING.sub("", written)).lower() in self._listed and not has_sense:
            return singular not in self._names
        stems = (word[:-cut] for cut in range(1, _LONGEST_ENDING + 1) if word == written)
        has_slur = any(len(stem) > _SHORTEST_PART and stem in self._listed for stem in stems)
        is_coined = has_slur and not (has_sense or is_form)
        return not is_name and bool(has_root or is_labelled or is_coined)
