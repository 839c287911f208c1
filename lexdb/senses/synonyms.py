"""A word's synonyms, grouped by sense."""

from dataclasses import replace
from itertools import filterfalse

from lexdb.records import Sense, Synonyms
from lexdb.storage.codes import ANY_POS, POS, Link, Register
from lexdb.text.vocabulary import Vocabulary

_RELATED_WORDS = 5  # Set by eye: how many related words stand in for a sense with no synonyms.

# Words that differ only in their capitals share a row if they have one key in one synset.
_SENSES = """
    SELECT pos, sources.name, count, definition, marks, (
        SELECT group_concat(words.word, char(10)) FROM senses JOIN words ON words.id = word_id
        WHERE synset_id = own.synset_id AND word_id != asked.word
    ), listed, synset_id, key, label
    FROM (SELECT ? AS form, ? AS word) AS asked
    CROSS JOIN known_senses AS own JOIN sources ON sources.id = source_id
    WHERE lemma = form AND (word_id = asked.word OR synset_id IN (
        SELECT synset_id FROM senses WHERE word_id = asked.word
        EXCEPT SELECT synset_id FROM known_senses WHERE lemma = form AND word_id = asked.word
    )) ORDER BY count DESC, synset_id = 0, rank, pos
"""
_IN_WORDNET = """
    SELECT 1 FROM senses JOIN synsets ON id = synset_id WHERE word_id = ? AND pos = coalesce(?, pos)
"""
_RELATED = f"""
    SELECT word FROM synset_links AS link JOIN senses ON senses.synset_id = target_id
    JOIN words ON words.id = word_id
    WHERE link.synset_id = ? AND position = 0
    AND relation IN ({Link.HYPERNYM}, {Link.SIMILAR}, {Link.INSTANCE_OF}) LIMIT {_RELATED_WORDS}
"""
_LISTED = """
    SELECT sources.name, pos, word, synonym_id FROM sources CROSS JOIN synonym_links AS link
    JOIN words ON words.id = synonym_id
    WHERE source_id = sources.id AND word_id = ? AND kind != 'wordnet' AND (? OR kind = 'terms')
    ORDER BY sources.id, pos, link.weight DESC, synonym_id
"""


def synonyms(
    vocabulary: Vocabulary, word: str, pos: int | None, *, all_sources: bool, offensive: bool
) -> Synonyms:
    """List the user's own terms for a word, and then its senses, commonest first.

    An inflected form has the senses of each lemma that it may belong to. The lists of thesauri and
    other sources are included if `all_sources` is set, or if no wordnet has the word. With
    `all_sources`, every list comes after the senses.
    """
    for spelling in vocabulary.spellings(word):
        entries = [
            (lemma, vocabulary.id_of(lemma), part)
            for lemma, parts in (vocabulary.lemmas(spelling) if vocabulary.id_of(spelling) else ())
            for part in ([pos] if parts is None else sorted(p for p in parts if pos in (None, p)))
        ]
        senses = [
            replace(sense, lemma=lemma)
            for lemma, number, part in entries
            for sense in _known_senses(vocabulary, number, part, offensive)
        ]
        in_wordnet = any(vocabulary.one(_IN_WORDNET, number, part) for _, number, part in entries)
        lists = {
            (lemma, sense.source, sense.pos): replace(sense, lemma=lemma)
            for lemma, number, part in entries
            for sense in _listed(vocabulary, number, part, all_sources or not in_wordnet, offensive)
        }
        senses = [*senses, *lists.values()] if all_sources else [*lists.values(), *senses]
        for sense in senses:
            _withhold(vocabulary, sense, offensive)
        senses = [sense for sense in senses if sense.key or sense.synonyms]
        if senses:
            return Synonyms(_headword(spelling, senses), senses)
    return Synonyms(
        word, [], f"The sources have no synonyms for {word!r}. Add some with: lexdb load thesaurus"
    )


def _withhold(vocabulary: Vocabulary, sense: Sense, offensive: bool) -> None:
    """Take out the words that the user marked as wrong, and offensive ones unless allowed."""
    lemma = sense.lemma or ""

    def is_withheld(other: str) -> bool:
        is_rude = not offensive and vocabulary.is_offensive(other)
        return is_rude or vocabulary.wrong_pairs.has(lemma, other)

    sense.synonyms = list(filterfalse(is_withheld, sense.synonyms))
    sense.related = sense.related and list(filterfalse(is_withheld, sense.related))
    sense.label = sense.label and vocabulary.wrong_pairs.mended_label(lemma, sense.label)


def _headword(spelling: str, senses: list[Sense]) -> str:
    """The word as it was found, or its lemma if it has no senses of its own."""
    lemmas = [sense.lemma for sense in senses]
    return spelling if spelling in lemmas else lemmas[0] or spelling


def _known_senses(
    vocabulary: Vocabulary, word: int, pos: int | None, offensive: bool
) -> list[Sense]:
    """A sense that only a dictionary has is left out if it has neither a synonym nor a gloss."""
    found, rows = (
        [],
        vocabulary.all(_SENSES, vocabulary.language.headword(vocabulary.word_of(word)), word),
    )
    for part, source, count, gloss, marks, members, listed, synset, key, label in rows:
        if pos in (None, part) and (offensive or not marks & Register.OFFENSIVE.value):
            others = [name for names in (members, listed) if names for name in names.split("\n")]
            related = [] if others else [row[0] for row in vocabulary.all(_RELATED, synset)]
            if synset or others or gloss:
                found.append(
                    Sense(POS[part], source, others, count, gloss, related, None, key, label)
                )
    return found


def _listed(
    vocabulary: Vocabulary, word: int, pos: int | None, all_sources: bool, offensive: bool
) -> list[Sense]:
    """One entry for each part of speech in each source that lists synonyms without senses."""
    found: dict[tuple[str, int], Sense] = {}
    for source, part, synonym, number in vocabulary.all(_LISTED, word, all_sources):
        hidden = not offensive and vocabulary.is_offensive_for(word, number)
        hidden |= vocabulary.is_plain and vocabulary.standard.get(word) == number  # it is itself
        if (pos in (None, part) or part == ANY_POS) and not hidden:
            empty = Sense(POS[part : part + 1] or None, source, [])
            found.setdefault((source, part), empty).synonyms.append(synonym)
    return list(found.values())
