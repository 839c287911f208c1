"""Add the arcs of the user's corpora to the starter's collocates and counts of lemmas."""

import numpy as np

from lexdb.collocations.relations import LinkName, link_names
from lexdb.loaders.database import tables
from lexdb.loaders.derive import collocations as whole
from lexdb.loaders.derive.corpus_counts import CorpusCounts
from lexdb.loaders.layers.layer import Layer
from lexdb.storage.codes import POS
from lexdb.storage.grammar_codes import AND_OF_POS, FIRST_LINK, LINKS
from lexdb.support.arrays import Array, look_up

# A pair that the starter lacks gets a row if it has this prominence in the user's corpora, so one
# sighting is enough for a word with up to 100 arcs there. It was set by eye.
_LEAST_PROMINENCE = 0.1


def merge_collocates(layer: Layer) -> None:
    """A row has the sums of both layers. Rows that the user's text lacks stay as they were."""
    db, own = layer.writer.db, layer.corpora
    if not own.weights:
        return
    names = link_names(layer.writer.language.prepositions)
    triples = whole.triples(names, layer.arcs, own.size)
    earlier, by_link = _in_starter(layer, names, triples)
    np.add.at(by_link, (triples.links, triples.words), triples.amounts)
    in_relation, anywhere = np.zeros(len(earlier)), np.zeros((len(POS), own.size), np.float32)
    collocate_pos = np.zeros(LINKS, int)
    for relation in whole.relations(names):
        links = [name.link for name in relation]
        sums, at = by_link[links].sum(axis=0), np.isin(triples.links, links)
        in_relation[at] = sums[triples.words[at]]
        anywhere[relation[0].pos] += sums
        collocate_pos[links] = [name.collocate_pos for name in relation]
    amounts = triples.amounts + earlier
    theirs = anywhere[collocate_pos[triples.links], triples.collocates]
    triples = triples._replace(amounts=amounts, scores=whole.log_dice(amounts, in_relation, theirs))
    keep = (earlier > 0) | (triples.prominence >= _LEAST_PROMINENCE)
    rows = whole.columns(whole.Triples(*(column[keep] for column in triples)))
    whole.store_link_names(db, names, rows["link"])
    tables.replace(db, "ranked_collocates", **rows)
    uses = whole.lemma_counts(own)
    words, pos = np.nonzero(uses)
    counts = uses[words, pos].astype(int)
    tables.add(db, "lemma_counts", "occurrences", word_id=words, pos=pos, occurrences=counts)


def _in_starter(layer: Layer, names: list[LinkName], triples: whole.Triples) -> tuple[Array, Array]:
    """The starter's count of each triple, and [link, word]: that of all the arcs of their words."""
    corpora, size = CorpusCounts(layer.writer), layer.corpora.size
    wanted = np.bincount(triples.words, minlength=size) > 0
    counts, by_link = np.zeros(len(triples.words), np.float32), np.zeros((LINKS, size), np.float32)
    counted = layer.sources("frozen AND EXISTS (SELECT 1 FROM pair_counts WHERE source_id = id)")
    for link in (name.link for name in names):
        at = np.flatnonzero(triples.links == link)
        keys = triples.words[at].astype(np.int64) << 32 | triples.collocates[at]
        is_and = link // 2 in AND_OF_POS  # both of its orders go under its first link
        for stored in (link, link + 1)[: 2 * (link % 2 == 0) if is_and else 1]:
            for source in counted:
                for words, others, amounts in corpora.blocks(source, FIRST_LINK + stored, wanted):
                    by_link[link] += np.bincount(words, amounts, size)
                    counts[at] += look_up(words.astype(np.int64) << 32 | others, amounts, keys)
    return counts, by_link
