"""Fill `known_senses`, `meaning_senses` and `sense_profiles`."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CountedArcs
from lexdb.loaders.derive.senses import labels
from lexdb.loaders.derive.senses.collocates import collocates_of
from lexdb.loaders.derive.senses.evidence import Evidence, Surroundings
from lexdb.loaders.derive.senses.inventory import Clues, Inventory
from lexdb.loaders.derive.senses.matching import match_meanings
from lexdb.loaders.derive.senses.profiles import Profiler
from lexdb.storage.grammar import Grammar
from lexdb.storage.sense_codes import Clue
from lexdb.substitution.blend.synonym_sources import SynonymSources

TABLES = ("known_senses", "meaning_senses", "sense_profiles")
_LEAST_TOKENS = 10_000  # less text cannot tell which words are rare; set by eye


class MergedSenses:
    """The senses of all the sources. `order` and `ranks` are those of `Inventory.in_order`.

    The sources' weights multiply the `evidence`, but not the `counts` of tagged uses.
    """

    def __init__(
        self,
        writer: Writer,
        sources: SynonymSources,
        grammar: Grammar,
        arcs: CountedArcs,
        clues: Clues,
    ) -> None:
        self.inventory = inventory = Inventory(writer.db, writer.language, list(writer.ids), clues)
        around = Surroundings(sources)
        if sources.figures.tokens < _LEAST_TOKENS:
            around.rarity[:] = 1
        match_meanings(writer.db, inventory, around, clues)
        senses, tags = inventory.senses(), inventory.clues(clues.where(clues.clue == Clue.TAGGED))
        self.counts = np.maximum(senses.tagged, Evidence(around, senses, tags).total(Clue.TAGGED))
        self.evidence = Evidence(around, senses, inventory.clues(clues.weighted(writer.db)))
        self.order, self.ranks = inventory.in_order()
        self.profiler = Profiler(self.evidence, grammar, self.order, self.ranks)
        self.collocates = collocates_of(
            self.evidence, grammar, arcs, self.order, self.profiler.senses
        )

    @cached_property
    def lemmas(self) -> list[str]:
        """That of each sense in `order`."""
        names = [lemma for lemma, _ in self.inventory.entries]
        return [names[entry] for entry in self.evidence.senses.entry[self.order].tolist()]


def store_senses(writer: Writer, merged: MergedSenses) -> None:
    db, evidence, order = writer.db, merged.evidence, merged.order
    for table in TABLES:
        db.execute(f"DELETE FROM {table}")
    if not len(order):
        return
    _store_known(writer, merged)
    lemmas, pos = merged.lemmas, evidence.senses.pos[order].tolist()
    rows = (
        (lemmas[first], pos[first], *profile.encode())
        for first, profile in merged.profiler.profiles(merged.collocates)
    )
    db.executemany("INSERT INTO sense_profiles VALUES (?,?,?,?,?)", rows)
    numbers = np.zeros(len(merged.inventory.keys) + 1, int)  # the last is that of no sense
    numbers[order] = np.arange(1, len(order) + 1)
    matched = numbers[merged.inventory.sense_of_meaning]
    meanings = np.flatnonzero(matched)
    tables.insert(db, "meaning_senses", meaning_id=meanings, sense_id=matched[meanings])


def _store_known(writer: Writer, merged: MergedSenses) -> None:
    evidence, order, inventory = merged.evidence, merged.order, merged.inventory
    senses, definitions = evidence.senses, _definitions(writer, inventory)
    listed, words = labels.listed_synonyms(evidence, order), list(writer.ids)
    for own, sense in zip(listed, order.tolist(), strict=True):
        own += (words[word] for word in inventory.added.get(sense, ()))
    for place, word in _unfamiliar_synonyms(merged):
        listed[place].append(words[word])
    sources = senses.source.copy()  # a sense is credited to the wordnet that defines it
    of_synsets = dict(writer.db.execute("SELECT id, source_id FROM synsets WHERE gloss NOT NULL"))
    for sense, synset in inventory.defining_synset.items():
        sources[sense] = of_synsets[synset]
    keys = zip(merged.lemmas, order.tolist(), strict=True)
    with tables.without_index(writer.db, "known_senses_by_lemma"):
        tables.insert(
            writer.db,
            "known_senses",
            id=np.arange(1, len(order) + 1),
            lemma=merged.lemmas,
            pos=senses.pos[order],
            rank=merged.ranks + 1,
            key=[lemma.replace(" ", "_") + inventory.keys[sense] for lemma, sense in keys],
            word_id=senses.word[order],
            synset_id=senses.synset[order],
            source_id=sources[order],
            marks=senses.marks[order],
            count=merged.counts[order].astype(int),
            label=labels.labels(evidence, order, merged.collocates),
            listed=["\n".join(own) or None for own in listed],
            definition=list(map(definitions.get, order.tolist())),
        )


def _unfamiliar_synonyms(merged: MergedSenses) -> Iterator[tuple[int, int]]:
    """The words that a dictionary lists for a sense in no wordnet, but that have no figures.

    Each comes after the place of its sense in `order`.
    """
    evidence = merged.evidence
    given = evidence.clues.where(evidence.clues.clue == Clue.SUBSTITUTE)
    places = np.full(evidence.shape[0], -1)
    places[merged.order] = np.arange(len(merged.order))
    keep = (evidence.senses.synset[given.owner] == 0) & (places[given.owner] >= 0)
    keep &= evidence.around.sources.row[given.word] == 0
    pairs = zip(places[given.owner[keep]].tolist(), given.word[keep].tolist(), strict=True)
    return iter(dict.fromkeys(pairs))


def _definitions(writer: Writer, inventory: Inventory) -> dict[int, str]:
    """A sense has the first definition that a wordnet gives it, or else a dictionary's."""
    listed = writer.db.execute(
        "SELECT meanings.id, gloss FROM meanings JOIN sources ON sources.id = source_id "
        "WHERE gloss NOT NULL ORDER BY kind = 'dictionary' DESC, meanings.id DESC"
    )
    senses = inventory.sense_of_meaning.tolist()
    found = {senses[meaning]: gloss for meaning, gloss in listed}
    glosses = dict(writer.db.execute("SELECT id, gloss FROM synsets WHERE gloss NOT NULL"))
    return found | {sense: glosses[synset] for sense, synset in inventory.defining_synset.items()}
