"""The SQL files: views, which every database stores, and canned queries."""

from functools import cache
from pathlib import Path


@cache
def statements(folder: str) -> dict[str, str]:
    """The SELECT statement of each file in `views` or `canned`, by name."""
    files = sorted((Path(__file__).parent / folder).glob("*.sql"))
    return {file.stem: file.read_text(encoding="utf-8").strip() for file in files}
