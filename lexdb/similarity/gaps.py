"""What a database lacks, when a measure of likeness has nothing to go on."""

from lexdb.text.vocabulary import Vocabulary


def why_no_edges(vocabulary: Vocabulary, similarity: str) -> str:
    """Why a graph that is weighted by "esa" or "lsa" has no edges, and what would give it some."""
    opening = "The graph has no edges, so the order means nothing:"
    if similarity == "esa" and not vocabulary.one("SELECT 1 FROM concept_weights"):
        return f"{opening} the database has no concepts. Add some with: lexdb load concepts"
    if not vocabulary.one("SELECT 1 FROM sources WHERE kind = 'corpus'"):
        return f"{opening} the database has no corpus. Add one with: lexdb load corpus"
    return f"{opening} no two of its words were seen together. Use --method blend."
