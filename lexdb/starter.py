"""Find the starter database for a language, unpacking it on first use."""

import os
from pathlib import Path

import platformdirs

from lexdb.errors import DatabaseError
from lexdb.languages import language

PACKED = Path(__file__).parent / "starters"


def data_folder() -> Path:
    return Path(os.environ.get("LEXDB_DATA_DIR") or platformdirs.user_data_dir("lexdb"))


def is_starter(path: Path) -> bool:
    folder = path.resolve().parent
    return folder.name.startswith("starter-") and folder.parent == data_folder().resolve()


def starter_path(code: str) -> Path:
    """The folder is named for the packed data's hash, so an upgrade unpacks afresh."""
    packed = PACKED / language(code).code
    digest = (packed / "digest").read_text(encoding="ascii").strip()
    path = data_folder() / f"starter-{digest}" / f"{code}.db"
    try:
        if path.is_file():
            return path
        path.parent.mkdir(parents=True, exist_ok=True)
        from lexdb.loaders.unpack import unpack

        unpack(packed, path, code)
        path.chmod(0o444)
    except (OSError, DatabaseError) as error:
        raise DatabaseError(
            f"Cannot unpack the starter into {data_folder()}. "
            "Set LEXDB_DATA_DIR to a writable folder with 1 GB free."
        ) from error
    return path
