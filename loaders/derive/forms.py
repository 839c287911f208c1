"""`forms` and `spellings`, from the language's dictionary and the wordnets."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.derive.plain_forms import add_plain_forms
from lexdb.storage.codes import ANY_POS, BASE_TAG, POS_OF_TAG, SCALE, TAGS_OF_POS, Link, Pair, Tag
from lexdb.storage.columns import select
from lexdb.support.arrays import Array
from lexdb.text.plain.language import Plain
from lexdb.text.sentence import TAG_OF_CLASS, WordClass

# All of these were set by eye.
_UNATTESTED = 0.1  # the weight of a part of speech that no wordnet gives the word
_UNTAGGED_SENSE = 0.5  # added to each sense's count in the wordnet's tagged text
_LATER_CHOICE = 0.1  # each further form of one inflection is this much as likely as the last
_LEAST_USES, _LEAST_SHARE = 5, 0.1  # that a corpus needs to give a word a part of speech
_SENSES_PER_SHARED = 2.5  # two spellings of a word share at least one in this many of their senses


def reading_weights(writer: Writer) -> Array:
    """How likely each word is as a lemma of each part of speech: 0 if no source says that it is."""
    ids, pos, counts = select(
        writer.db, "word_id,pos,count", "senses JOIN synsets ON id = synset_id"
    )
    masses = np.zeros((len(writer.ids), 4))
    np.add.at(masses, (ids, pos), counts + _UNTAGGED_SENSE)
    dictionary = writer.language.dictionary()
    for lemma, word in writer.ids.items():
        if known := dictionary.get(lemma):
            for tag in known:
                masses[word, POS_OF_TAG[tag]] += _UNATTESTED * (tag in BASE_TAG)
    return masses


def _listed_parts(writer: Writer) -> Array:
    """[word, pos]: whether a list of synonyms gives the word that part of speech."""
    found = np.zeros((writer.size, ANY_POS + 1), bool)
    words, pos, synonyms = select(
        writer.db,
        "word_id,pos,synonym_id",
        "synonym_links JOIN sources ON id = source_id WHERE kind != 'distributional'",
    )
    found[words, pos] = found[synonyms, pos] = True
    return found[:, :ANY_POS]


def _counted_parts(writer: Writer) -> Array:
    """[word, pos]: the uses that the corpora's analyser found, less those that may be mistakes."""
    corpora, classes = CorpusCounts(writer), TAG_OF_CLASS >= 0
    classes[WordClass.PROPN] = False  # a name is no substitute for a noun
    tagged = corpora.pairs(Pair.TAG, np.ones(corpora.size, bool), classes).tocoo()
    uses = np.zeros((corpora.size, ANY_POS))
    np.add.at(uses, (tagged.row, np.array(POS_OF_TAG)[TAG_OF_CLASS[tagged.col]]), tagged.data)
    uses *= (uses >= _LEAST_USES) & (uses >= _LEAST_SHARE * uses.sum(axis=1, keepdims=True))
    return uses


def add_forms(writer: Writer, *, from_corpora: bool = False) -> None:
    """Add the forms of each lemma and part of speech that has none yet.

    A language that has no list of its words learns them from the lists of synonyms, and with
    `from_corpora` from the corpora too.
    """
    masses = reading_weights(writer)
    if writer.language.analyses_entries:
        masses += _UNATTESTED * _listed_parts(writer)
        masses += _counted_parts(writer) if from_corpora else 0
    if isinstance(writer.language, Plain):
        add_plain_forms(writer, writer.language, masses)
        return
    ids, tags = select(writer.db, "word_id,tag", "forms")
    masses[ids, np.array(POS_OF_TAG)[tags]] = 0
    tables.insert(writer.db, "forms", **form_rows(writer, masses))


def form_rows(writer: Writer, masses: Array) -> dict[str, Array]:
    """The columns of `forms`, given how likely each word is as a lemma of each part of speech."""
    words, dictionary = writer.words(), writer.language.dictionary()
    listed = "SELECT word_id, target_id FROM word_links WHERE relation = ?"
    plurals = dict(writer.db.execute(listed, [Link.PLURAL]))
    rows: list[tuple[int, int, int, int]] = []
    for word, part in np.argwhere(masses).tolist():
        known = dictionary.get(words[word], {})
        if word in plurals:
            known = writer.language.with_plural(known, part, words[plurals[word]])
        rows += ((word, *form) for form in _forms(writer, words[word], part, known))
    ids, tags, choices, forms = np.array(rows, int).reshape(-1, 4).T
    tag_shares = np.array([writer.language.tag_shares[tag] for tag in Tag])
    mass = masses[ids, np.array(POS_OF_TAG)[tags]] * tag_shares[tags] * _LATER_CHOICE**choices
    shares = np.ceil(SCALE * mass / np.bincount(forms, mass)[forms]).astype(int)
    return {"word_id": ids, "tag": tags, "choice": choices, "form_id": forms, "share": shares}


def _forms(
    writer: Writer, lemma: str, pos: int, known: Mapping[int, Sequence[str]]
) -> Iterator[tuple[int, int, int]]:
    """Tag, choice and form id. A form that only a rule gives is stored if some source has it."""
    base, *inflected = TAGS_OF_POS[pos]
    yield base, 0, writer.ids[lemma]
    if " " in lemma or not lemma.islower():
        return
    for tag in inflected:
        if tag in known:
            yield from ((tag, i, writer.ids[form]) for i, form in enumerate(known[tag]))
        elif form := writer.ids.get(writer.language.inflect(lemma, tag) or ""):
            yield tag, 0, form


def add_corpus_spellings(writer: Writer) -> None:
    """Add each spelling that an analyser or a dictionary gave, unless it is a word itself."""
    writer.db.execute(
        """INSERT OR IGNORE INTO spellings SELECT word_id, target_id FROM word_links AS link
           WHERE relation = ? AND word_id NOT IN (SELECT word_id FROM word_counts)
           AND word_id NOT IN (SELECT word_id FROM forms)
           ORDER BY (SELECT sum(occurrences) FROM word_counts WHERE word_id = target_id) DESC""",
        [Link.SPELLING],
    )


def add_spellings(writer: Writer) -> None:
    """Pair two words when a rule turns one into the other and they share most of their senses."""
    words = writer.words()
    synsets: dict[int, set[int]] = defaultdict(set)
    for word, synset in writer.db.execute("SELECT word_id, synset_id FROM senses"):
        synsets[word].add(synset)
    for word, own in synsets.items():
        for standard in writer.language.standard_spellings(words[word]):
            other = writer.ids.get(standard, 0)
            theirs = synsets.get(other, set())
            if _SENSES_PER_SHARED * len(own & theirs) >= max(len(own), len(theirs)):
                writer.db.execute("REPLACE INTO spellings VALUES (?, ?)", [word, other])
    # Where one variant leads to another, both lead to the standard spelling at the end.
    writer.db.execute(
        """UPDATE spellings SET word_id = next.word_id FROM spellings AS next
           WHERE next.variant_id = spellings.word_id"""
    )
