"""Bring the derived tables up to date, or clear them, in either sort of database.

Only this module asks whether a database began as the starter. If it did, the user's layer is merged
into the starter's. If it began empty, every table is derived from all the sources.
"""

from lexdb.errors import InputError
from lexdb.loaders.database.writer import Writer
from lexdb.loaders.layers import merging
from lexdb.storage.database import REFRESH_DUE


def has_starter(writer: Writer) -> bool:
    return bool(writer.db.execute("SELECT 1 FROM sources WHERE frozen").fetchone())


def refresh(writer: Writer, kind: str | None = None, *, refit: bool = False) -> None:
    """`kind` is the kind of source that was added, or None if anything may have changed.

    With `refit`, the word vectors are fitted again.
    """
    kind = None if writer.get(REFRESH_DUE) else kind
    writer.unset(REFRESH_DUE)
    if not has_starter(writer):
        from lexdb.loaders.derive import running  # a merge does without most of what this imports

        running.run_steps(writer, kind, refit=refit)
    elif refit:
        raise InputError(
            "LSA is never fitted from the starter's pruned counts. Start from: lexdb init --empty"
        )
    else:
        merging.merge(writer, kind)


def defer(writer: Writer) -> None:
    """Leave the derived tables as they are, and tell queries that they are out of date."""
    writer.set(REFRESH_DUE, "1")


def clear(writer: Writer) -> int:
    """Delete all that was derived from the user's sources. A refresh has to follow.

    Returns the id of the starter's last word, or 0. Those words come before all others.
    """
    if has_starter(writer):
        return merging.take_out(writer)
    from lexdb.loaders.derive import running

    running.clear(writer)
    return 0
