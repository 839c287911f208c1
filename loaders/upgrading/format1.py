"""What is particular to format 1, and how such a file becomes format 2."""

import json

from lexdb.loaders.database import identity
from lexdb.loaders.database.writer import Writer
from lexdb.storage.origins import digest

# The sources of each language's starter, by kind. Every one had a weight of 1.
STARTER_SOURCES = {
    "en": {
        "wordnet": "wordnet",
        "thesaurus": "moby roget",
        "dictionary": "cedict edict fin-eng eng-fin pol-eng eng-bul ell-eng eng-jpn epo-eng",
        "corpus": "wikipedia simple-wikipedia fiction wikinews textbooks reports stories starter",
        "concepts": "wikipedia simple-wikipedia",
        "distributional": "distributional",
    },
    "ja": {
        "wordnet": "wordnet",
        "corpus": "aozora wikipedia starter",
        "distributional": "distributional",
    },
}
_TAG_SPACE = 1  # the rows of `vectors` that the tagger of format 1 read
# Format 1 stored lexdb's own weights in every database. These are the digests of their JSON: for
# substitution, for English descriptors and for Japanese ones. Any others were fitted by the user.
_SHIPPED_WEIGHTS = (
    "c9b22b15e9f6c9375736e693b7cfb6e0",
    "0ddc52b7a9732f49230e01e5573738de",
    "0bb157cfb77fcab3338a2c7b761e0e0e",
)


def convert(writer: Writer) -> None:
    writer.db.execute("DELETE FROM vectors WHERE space = ?", [_TAG_SPACE])
    for derived in ("starter_descriptors", "ranked_descriptors"):
        writer.db.execute(f"DROP TABLE {derived}")
    for setting in ("blend", "descriptors"):
        weights = json.loads(writer.get(setting) or "null")
        if digest(json.dumps(weights, sort_keys=True)) in _SHIPPED_WEIGHTS:
            writer.table("settings").delete(setting)
    identity.mark_outdated(writer, "corpus")  # arcs can be counted only from the text
