"""`discovered`: gather what each kind of evidence finds in the user's corpora."""

from lexdb.loaders.database.writer import Writer


def store_discoveries(writer: Writer) -> None:
    writer.db.execute("DELETE FROM discovered")
