"""Which derived tables a change reaches, and in what order they are made."""

import json

import numpy as np

from lexdb.arrays import Array
from lexdb.errors import InputError
from lexdb.loaders import tables
from lexdb.loaders.derive import (
    descriptors,
    forms,
    iwf,
    layout,
    rankings,
    shortlists,
    tagging,
    vectors,
)
from lexdb.loaders.derive.lexical import Lexical
from lexdb.loaders.derive.totals import Totals
from lexdb.loaders.writer import Writer
from lexdb.progress import progress
from lexdb.substitution import blend


def refresh(
    writer: Writer, touched: Array | None, kind: str | None = None, *, refit: bool = False
) -> None:
    """Bring the derived rows of some words up to date, or of all. `kind` is what was loaded."""
    db = writer.db
    began_as_starter = bool(db.execute("SELECT 1 FROM sources WHERE frozen").fetchone())
    if refit and began_as_starter:
        raise InputError(
            "LSA is never fitted from the starter's pruned counts. Start from: lexdb init --empty"
        )
    with progress("Word forms"):
        if not began_as_starter:
            db.execute("DELETE FROM forms")
        forms.add_forms(writer)
        if kind in (None, "wordnet"):
            forms.add_spellings(writer)
        forms.add_corpus_spellings(writer)
        totals = Totals(writer)
        if (
            db.execute("SELECT min(kind = 'concepts') FROM sources").fetchone()[0]
            and kind == "concepts"
        ):
            db.execute("DELETE FROM arrays")
            rankings.store_norms(writer, totals)  # nothing else derives from concepts alone
            return
        if not began_as_starter:
            tagging.fit_tags(writer, totals)
    if not began_as_starter and (refit or _vectors_outgrown(writer, totals)):
        with progress("Word vectors"):
            vectors.fit_vectors(writer, totals)
        writer.set("lsa_tokens", str(sum(totals.tokens.values())))
        touched = None
    with progress("Candidates"):
        arrays = layout.lay_out(
            writer, totals, tables.select(db, "word_id,synonym_id", "synonym_links")
        )
        layout.store_layout(writer, arrays)
        weights = blend.weights_of(writer.get("blend"))
        writer.set("blend", json.dumps(weights))
        lexical = Lexical(writer, totals, arrays)
        mask = np.full(totals.size, touched is None or not began_as_starter)
        if touched is not None:
            mask[touched] = mask[arrays.word[lexical.row[touched]]] = True
        shortlists.store_shortlists(lexical, weights, mask)
    del lexical
    with progress("Descriptors"):
        iwf.store_iwf(writer, totals)
        descriptors.store_descriptors(writer, totals, arrays)
    with progress("Rankings"):
        rankings.store_joint_documents(writer, totals, *rankings.store_rankings(writer, arrays))


def _vectors_outgrown(writer: Writer, totals: Totals) -> bool:
    """Vectors are fitted again when there are none, or the corpora have doubled or shrunk."""
    fitted, now = int(writer.get("lsa_tokens") or 0), sum(totals.tokens.values())
    return now != fitted and not fitted <= now < 2 * fitted
