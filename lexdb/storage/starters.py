"""Where each language's starter is packed, and where it is unpacked to."""

import os
import zlib
from pathlib import Path

import platformdirs

from lexdb import queries
from lexdb.errors import QueryError

PACKED = Path(__file__).parents[1] / "starters"
_SCHEMA = Path(__file__).parents[1] / "loaders/database/schema.sql"


def data_folder() -> Path:
    return Path(os.environ.get("LEXDB_DATA_DIR") or platformdirs.user_data_dir("lexdb"))


def is_starter(path: Path) -> bool:
    folder = path.resolve().parent
    return folder.name.startswith("starter-") and folder.parent == data_folder().resolve()


def unpacked_path(code: str) -> Path:
    """The folder is named for the data, the tables and the views, so an upgrade unpacks afresh."""
    if not (PACKED / code).is_dir():
        raise QueryError(
            f"There is no starter for {code!r}. Make a database, load it, and give it as --db: "
            f"lexdb init {code}.db --empty --lang {code}"
        )
    digest = (PACKED / code / "digest").read_text(encoding="ascii").strip()
    views = zlib.crc32(
        "".join(queries.statements("views").values()).encode() + _SCHEMA.read_bytes()
    )
    return data_folder() / f"starter-{digest}{views:08x}" / f"{code}.db"


def is_whole(path: Path) -> bool:
    """Whether the file is there, and is as long as its header says (sqlite.org/fileformat.html)."""
    try:
        with path.open("rb") as file:
            header = file.read(32)
    except OSError:
        return False
    return 0 < int.from_bytes(header[16:18]) * int.from_bytes(header[28:32]) == path.stat().st_size
