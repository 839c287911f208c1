"""A word's synonyms, grouped by sense."""

from lexdb.codes import POS, Link, Register
from lexdb.reader import Reader
from lexdb.records import Sense, Synonyms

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
_SENSES = """
    SELECT synsets.pos, sources.name, own.count, gloss, register, (
        SELECT group_concat(word, char(10)) FROM senses JOIN words ON words.id = word_id
        WHERE synset_id = synsets.id AND word_id != own.word_id
    ), synsets.id
    FROM senses AS own JOIN synsets ON synsets.id = own.synset_id
    JOIN sources ON sources.id = source_id
    WHERE own.word_id = ? ORDER BY own.count DESC, own.rank, synsets.id
"""
_RELATED = f"""
    SELECT word FROM synset_links AS link JOIN senses ON senses.synset_id = target_id
    JOIN words ON words.id = word_id
    WHERE link.synset_id = ? AND position = 0
    AND relation IN ({Link.HYPERNYM}, {Link.SIMILAR}, {Link.INSTANCE_OF}) LIMIT 5
"""
_LISTED = """
    SELECT sources.name, pos, word FROM sources CROSS JOIN synonym_links AS link
    JOIN words ON words.id = synonym_id
    WHERE source_id = sources.id AND word_id = ? AND kind != 'wordnet' AND (? OR kind = 'terms')
    ORDER BY sources.id, pos, link.weight DESC, synonym_id
"""


def synonyms(
    reader: Reader, word: str, pos: int | None, *, all_sources: bool, offensive: bool
) -> Synonyms:
    """The user's own terms, then the wordnets' senses, commonest first.

    The other sources' lists follow if they are asked for, or if there is nothing else.
    """
    for spelling in reader.spellings(word):
        number = reader.id_of(spelling)
        if not number:
            continue
        senses = _wordnet_senses(reader, number, pos, offensive)
        listed = _listed(reader, number, pos, all_sources or not senses)
        senses = senses + listed if all_sources else listed + senses
        if not offensive:
            for sense in senses:
                sense.synonyms = [w for w in sense.synonyms if w not in reader.language.offensive]
        if senses:
            return Synonyms(spelling, senses)
    return Synonyms(
        word, [], f"The sources have no synonyms for {word!r}. Add some with: lexdb load thesaurus"
    )


def _wordnet_senses(reader: Reader, word: int, pos: int | None, offensive: bool) -> list[Sense]:
    found: dict[object, Sense] = {}
    for part, source, count, gloss, register, members, synset in reader.all(_SENSES, word):
        if pos in (None, part) and (offensive or not register & Register.OFFENSIVE.value):
            others = members.split("\n") if members else []
            related = [] if others else [row[0] for row in reader.all(_RELATED, synset)]
            sense = Sense(POS[part], source, others, count, gloss, related)
            # Two wordnets may have the same sense. The one with a gloss is shown.
            key = (part, members, count, *related)
            twin = found.get(key)
            if twin and twin.source != source:
                found[key] = sense if gloss else twin
            else:
                found[synset if twin else key] = sense
    return list(found.values())


def _listed(reader: Reader, word: int, pos: int | None, all_sources: bool) -> list[Sense]:
    found: dict[tuple[str, int], Sense] = {}
    for source, part, synonym in reader.all(_LISTED, word, all_sources):
        if pos in (None, part) or part == len(POS):
            empty = Sense(POS[part : part + 1] or None, source, [])
            found.setdefault((source, part), empty).synonyms.append(synonym)
    return list(found.values())
