"""What a starter keeps of a full database. It keeps no sentence, gloss, snippet or link."""

from collections.abc import Iterator

import numpy as np

from lexdb.errors import DatabaseError
from lexdb.loaders.database import tables
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.starter import descriptor_lists, sense_tables, trimming
from lexdb.loaders.starter.budgets import BUDGETS
from lexdb.loaders.starter.packed_tables import Table, where
from lexdb.loaders.starter.trimming import among_best
from lexdb.storage import blobs
from lexdb.storage.codes import MIRROR, NEARBY, SCALE, Pair
from lexdb.storage.columns import read_candidates, read_vectors, select
from lexdb.storage.figures import read_figures
from lexdb.storage.grammar_codes import FRAME_STRIDE
from lexdb.support.arrays import Array, ranks
from lexdb.support.sparse import Matrix, row_numbers, strongest, with_values

# These limits were set by eye.
ESA_COMMON_WORDS = 5000  # these keep more concepts, since they have the flattest vectors
WINDOW_NOUNS = 10  # kept for each word, for the paper's baseline
_UNLISTED_DISCOUNT = 5  # a word in no dictionary needs this many times the uses to keep concepts
_WEIGHT_STEP = 1.15  # the ratio between one rounded weight and the next
_COMMON_USES, _OVER_CHANCE = 200, 2
_MISREAD = 0.1  # the share of a word's uses that may be of any of its parts of speech
_FAMILIARITY = 0.3  # what ln(uses) adds to a candidate's evidence, when a shortlist is trimmed
_CITED_RANK, _CITED_DOCUMENTS = 10, 10  # see the query below

# A pair cites a document if it was seen twice, or is a top descriptor of a word in many documents.
_ONE_DOCUMENT_EACH = f"""(
    SELECT word_id, descriptor_id, frame, source_id, min(document_id) AS document_id
    FROM snippets JOIN expressions USING (word_id, descriptor_id, frame, source_id)
    WHERE frequency > 1 OR (word_id, descriptor_id) IN (
        SELECT word_id, descriptor_id FROM ranked_descriptors
        WHERE rank <= {_CITED_RANK}
        AND word_id IN (SELECT word_id FROM word_counts WHERE documents >= {_CITED_DOCUMENTS}))
    GROUP BY 1, 2, 3, 4
)"""
_WORD_COLUMNS = (
    "word_id",
    "synonym_id",
    "form_id",
    "variant_id",
    "descriptor_id",
    "topic_id",
    "others",
)
_WHOLE_TABLES = {
    "synsets": ("id,source_id,pos,register", 1),
    "senses": ("synset_id,position,word_id,rank,count", 2),
    "synset_links": ("relation,synset_id,target_id", 3),
    "definition_words": ("synset_id,word_id,prominence", 2),
    "word_links": ("source_id,relation,word_id,target_id", 4),
    "word_labels": ("source_id,label,pos,word_id,share", 4),
    "forms": ("word_id,tag,choice,form_id,share", 3),
}


def word_columns(name: str, table: Table) -> list[str]:
    """The columns of a packed table that hold word ids."""
    if name in ("pair_counts.document", "pair_counts.frame"):
        return ["word_id"]
    return [c for c in table if c in _WORD_COLUMNS or (name, c) == ("word_links", "target_id")]


def _coarse(weights: Array) -> Array:
    """Round to steps of 15%, which halves their bytes."""
    rounded: Array = np.rint(
        _WEIGHT_STEP ** np.rint(np.log(np.maximum(weights, 1)) / np.log(_WEIGHT_STEP))
    )
    return rounded.astype(np.int32)


class Pruner:
    """Reads a full database, and gives the part of each table that fits the budget."""

    def __init__(self, writer: Writer) -> None:
        self.db, self.language = writer.db, writer.language
        self.budget = BUDGETS[writer.language.code]
        self.corpora = corpora = CorpusCounts(writer)
        figures = read_figures(self.db)
        if figures is None or self.db.execute("SELECT 1 FROM sources WHERE frozen").fetchone():
            raise DatabaseError("Only a refreshed database that began empty can be packed.")
        self.figures = figures
        self.frequency = figures.frequency.sum(axis=1)[figures.row]
        self.commonness = np.maximum(self.frequency, corpora.occurrences)
        self.listed = np.zeros(corpora.size, bool)
        self.listed[select(self.db, "form_id", "forms")[0]] = True
        self.kept = np.ones(corpora.size, bool)
        if self.budget.trim:
            self.kept = trimming.kept_words(self.db, self.budget.trim, self.commonness)
        self.listed &= self.kept
        self.counted = self.listed | (corpora.occurrences >= self.budget.unlisted)
        self.pooled = writer.next_id("sources")

    def _read(self, table: str, columns: str) -> Table:
        return dict(zip(columns.split(","), select(self.db, columns, table), strict=True))

    def _objects(self, table: str, columns: str) -> Table:
        rows = np.array(self.db.execute(f"SELECT {columns} FROM {table}").fetchall(), object)
        return dict(
            zip(columns.split(","), rows.reshape(-1, columns.count(",") + 1).T, strict=True)
        )

    def tables(self) -> Iterator[tuple[str, Table, int]]:
        """The name of each file, its table, and how many columns make its key."""
        dictionaries = self._dictionaries()
        for name, table in dictionaries.items():
            yield name, table, _WHOLE_TABLES[name][1] if name in _WHOLE_TABLES else 2
        yield "sources", self._sources(), 1
        counts = self._read("word_counts", "source_id,word_id,occurrences,capitalised,documents")
        yield "word_counts", where(counts, self.counted[counts["word_id"]]), 2
        yield "synonym_links", self._links(), 4
        candidates, kept = self._candidates()
        yield "candidates", candidates, 3
        yield "affinities", sense_tables.affinities(self.db, kept), 2
        yield from sense_tables.meanings(
            self.db, self.pooled, self.frequency, self.counted, self.kept
        )
        merit = self.commonness
        if self.budget.trim:  # a vector does most for a word that may be a substitute
            merit = merit / np.where(
                trimming.has_synonyms(self.db, len(merit)), 1, _UNLISTED_DISCOUNT
            )
        for space, most in self.budget.vectors.items():
            words, vectors = read_vectors(self.db, space)
            if self.budget.trim:
                vectors = trimming.shortened(vectors, self.budget.trim.dimensions)
            table = {"space": np.full(len(words), space), "word_id": words, "amounts": vectors}
            yield (
                f"vectors.{space.name.lower()}",
                where(table, self.counted[words] & (ranks(words * 0, merit[words]) < most)),
                2,
            )
        for relation, least in self.budget.pairs.items():
            yield f"pair_counts.{relation.name.lower()}", self._pairs(relation, least), 4
        yield "arcs", self._arcs(), 4
        yield "pair_counts.frame", self._frames(), 4
        yield "pair_counts.window", self._window(), 4
        yield from self._descriptors(dictionaries["synsets"]["id"])
        expressions = self._expressions("expressions", "frequency")
        yield "expressions", expressions, 4
        snippets = self._expressions(_ONE_DOCUMENT_EACH, "document_id")
        if self.budget.trim:  # a document with no title, such as a chat, is not cited
            titled = select(self.db, "id", "documents WHERE title != ''")[0]
            snippets = where(snippets, np.isin(snippets["document_id"], titled))
        yield "snippets", snippets, 4
        yield from self._concepts(snippets["document_id"])

    def _dictionaries(self) -> dict[str, Table]:
        found = {name: self._read(name, columns) for name, (columns, _) in _WHOLE_TABLES.items()}
        spellings = self._read("spellings", "word_id,variant_id")
        found["spellings"] = where(spellings, self.counted[spellings["word_id"]])
        named = self._objects("sense_keys", "synset_id,position,key")
        found["sense_keys"] = named | {n: named[n].astype(int) for n in ("synset_id", "position")}
        if self.budget.trim:
            trimming.dictionaries(found, self.budget.trim, self.kept, self.commonness)
        return found

    def _expressions(self, table: str, column: str) -> Table:
        rows = self._objects(table, f"word_id,descriptor_id,source_id,{column},frame")
        rows |= {name: values.astype(int) for name, values in rows.items() if name != "frame"}
        return where(rows, self.kept[rows["word_id"]] & self.kept[rows["descriptor_id"]])

    def _descriptors(self, synsets: Array) -> Iterator[tuple[str, Table, int]]:
        budget = self.budget
        words = descriptor_lists.Standing.of(self.corpora, self.commonness, self.listed, self.kept)
        lists = descriptor_lists.pruned(
            self._read("ranked_descriptors", "word_id,sense,rank,descriptor_id,kind,basis,score"),
            words,
            budget.described,
            budget.rare_descriptors,
            budget.trim,
        )
        yield "starter_descriptors", lists | {"score": _coarse(lists["score"])}, 3
        senses = self._read("described_senses", "word_id,rank,synset_id,topic_id,sense,share")
        senses = descriptor_lists.senses_of(lists, senses, synsets)
        yield "described_senses", senses | {"share": _coarse(senses["share"])}, 3
        named = np.unique(np.append(lists["word_id"], senses["word_id"]))
        named = named[words.mentions[named] > 0]
        mentions = _coarse(words.mentions[named])
        yield "pair_counts.mention", self._pooled(Pair.MENTION, named, named, mentions), 4

    def _window(self) -> Table:
        pairs = self.corpora.pairs(
            Pair.WINDOW, self.counted & (self.commonness >= self.budget.described), self.counted
        )
        repeated = with_values(pairs, pairs.data * (pairs.data >= self.budget.window))
        pairs = strongest(repeated, WINDOW_NOUNS)
        return self._pooled(Pair.WINDOW, row_numbers(pairs), pairs.indices, np.rint(pairs.data))

    def _sources(self) -> Table:
        """The corpora keep their word counts. Their pair counts are pooled in a new source."""
        table = self._objects(
            "sources", "id,name,kind,licence,credit,weight,documents,tokens,sampling"
        )
        credit = "Word pairs and joint document counts of the corpora, pooled and pruned"
        pooled = (
            self.pooled,
            "starter",
            "corpus",
            "CC BY-SA 4.0",
            credit,
            1,
            0,
            0,
            self.budget.sampling,
        )
        table = {
            n: np.append(c, np.array([v], object))
            for (n, c), v in zip(table.items(), pooled, strict=True)
        }
        return table | {"id": table["id"].astype(int), "frozen": np.ones(len(table["id"]), int)}

    def _links(self) -> Table:
        table = self._read("synonym_links", "source_id,pos,word_id,synonym_id,weight")
        wordnets = select(self.db, "id", "sources WHERE kind = 'wordnet'")[0]
        common = self.frequency >= self.budget.linked
        keep = common[table["word_id"]] & common[table["synonym_id"]]
        table["weight"] = np.where(
            table["weight"] % SCALE, _coarse(table["weight"]), table["weight"]
        )
        is_wordnet = np.isin(table["source_id"], wordnets)
        if trim := self.budget.trim:  # unpacking makes a wordnet's links again from its synsets
            keep &= self.kept[table["word_id"]] & self.kept[table["synonym_id"]] & ~is_wordnet
            computed = select(self.db, "id", "sources WHERE kind = 'distributional'")[0]
            most = np.where(np.isin(table["source_id"], computed), trim.neighbours, trim.links)
            lists = ("source_id", "word_id", "pos")
            keep &= among_best(table, lists, table["weight"] * keep, most)
        else:
            keep |= is_wordnet
        table = where(table, keep)
        # Most links run both ways with one weight. Those are packed once, and marked.
        words, synonyms = table["word_id"], table["synonym_id"]
        same = (
            table["weight"],
            np.maximum(words, synonyms),
            np.minimum(words, synonyms),
            table["pos"],
            table["source_id"],
        )
        order = np.lexsort(same)
        starts = tables.run_starts(column[order] for column in same) if len(order) else order
        return where(table, order[starts]) | {"both_ways": np.diff(starts, append=len(order)) - 1}

    def _candidates(self) -> tuple[Table, Array]:
        """The table, and a mask of the candidates that it keeps."""
        words, pos, others, amounts = read_candidates(self.db)
        table = {"pos": pos, "word_id": words, "others": others, "amounts": amounts}
        # A word that the corpora lack keeps only the candidates that are its synonyms in a wordnet.
        backed = self.budget.rare_candidates & sense_tables.in_one_synset(self.db, words, others)
        keep = (self.frequency[words] >= self.budget.linked) | backed
        keep &= self.counted[words]
        if trim := self.budget.trim:
            uses = self.figures.frequency[self.figures.row[[words, others]], pos]
            keep &= self.kept[others] & ~trimming.are_only_alike(self.db, table)
            merit = blobs.total_evidence(amounts) + _FAMILIARITY * np.log1p(uses[1])
            merit = trimming.ranked_first(self.db, table, merit)
            places = trim.candidates * np.log2(
                2 + np.maximum(uses[0], self.frequency[words] * _MISREAD) / trim.used
            )
            keep &= among_best(table, ("word_id", "pos"), np.where(keep, merit, -np.inf), places)
        return where(table, keep), keep

    def _pooled(self, relation: Pair, words: Array, others: Array, amounts: Array) -> Table:
        constants = {"source_id": self.pooled, "relation": relation.value}
        table = {name: np.full(len(words), value, np.int32) for name, value in constants.items()}
        return table | {"word_id": words, "others": others, "amounts": amounts}

    def _pairs(self, relation: Pair, least: int) -> Table:
        """One direction only: unpacking restores the other."""
        words = self.counted if relation == Pair.NEXT else self.listed
        pooled = NEARBY if relation == Pair.NEAR else [relation]
        pairs: Matrix = sum(self.corpora.pairs(part, words, words) for part in pooled)
        table = self._pooled(relation, row_numbers(pairs), pairs.indices, np.rint(pairs.data))
        keep = pairs.data >= least
        if (
            relation == Pair.NEAR
        ):  # a rarer pair of common words is kept if chance would not give it
            ends = table["word_id"], table["others"]
            first, second = (self.figures.nearby_scale[self.figures.row[end]] for end in ends)
            common = np.minimum(*(self.frequency[end] for end in ends)) > _COMMON_USES
            keep |= (
                common & (pairs.data >= least / 2) & (pairs.data > _OVER_CHANCE * first * second)
            )
        if MIRROR.get(relation) == relation:
            keep &= table["word_id"] < table["others"]
        return where(table, keep)

    def _arcs(self) -> Table:
        arcs = self.corpora.arcs(self.counted & (self.figures.row > 0))
        table = self._pooled(Pair.NEXT, arcs.heads, arcs.dependents, np.rint(arcs.amounts))
        return where(table | {"relation": arcs.relations}, arcs.amounts >= self.budget.arcs)

    def _frames(self) -> Table:
        words, frames = self.counted & (self.figures.row > 0), np.ones(4 * FRAME_STRIDE, bool)
        counts = self.corpora.pairs(Pair.FRAME, words, frames)
        return self._pooled(Pair.FRAME, row_numbers(counts), counts.indices, np.rint(counts.data))

    def _concepts(self, cited: Array) -> Iterator[tuple[str, Table, int]]:
        """ESA vectors, and joint document counts, for the commonest lemmas."""
        table = self._read("concept_weights", "word_id,source_id,document_id,weight")
        merit = np.where(self.listed, self.commonness, self.commonness / _UNLISTED_DISCOUNT)
        merit *= np.bincount(table["word_id"], minlength=len(merit)) > 0
        chosen = np.zeros(len(merit), bool)
        chosen[np.argsort(-merit, kind="stable")[: self.budget.esa_words]] = True
        chosen &= merit > 0
        table = where(table, chosen[table["word_id"]])
        most = np.where(
            ranks(np.zeros(len(merit), int), merit) < ESA_COMMON_WORDS,
            *self.budget.concepts[::-1],
        )
        table = where(table, ranks(table["word_id"], table["weight"]) < most[table["word_id"]])
        table["weight"] = _coarse(table["weight"])
        yield "concept_weights", {"source_id": table["source_id"]} | table, 3

        documents = self._objects("documents", "id,source_id,title")
        documents |= {name: documents[name].astype(int) for name in ("id", "source_id")}
        keep = np.isin(documents["id"], np.append(table["document_id"], cited))
        keep[-1:] = True  # so that a user's documents are numbered after the sampled ones
        yield "documents", where(documents, keep), 1

        rows = self.db.execute(
            "SELECT word_id, others, amounts FROM pair_counts WHERE relation = ?", [Pair.DOCUMENT]
        )
        found = [row for row in rows if chosen[row[0]]]
        lengths, others, _ = blobs.decode_lists("pair_counts", found)
        words = np.repeat(np.array([row[0] for row in found], int), np.array(lengths, int))
        sampled = others % self.budget.sampling == 0
        words, others = words[sampled], others[sampled] // self.budget.sampling
        yield (
            "pair_counts.document",
            self._pooled(Pair.DOCUMENT, words, others, np.ones(len(words), int)),
            4,
        )
