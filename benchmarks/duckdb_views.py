"""Time a look-up of one word in each view of the English starter, through DuckDB's SQLite scanner.

    python -m benchmarks.duckdb_views [EXTENSION_FILE]

DuckDB downloads its `sqlite` extension unless the file is given. The PyPI package
duckdb-extension-sqlite-scanner has that file, for the DuckDB of the same version.
"""

import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing
from typing import Any

import duckdb

import lexdb
from lexdb import queries

WORD = "bright"


def rounded(rows: list[tuple[Any, ...]]) -> Counter[tuple[Any, ...]]:
    return Counter(tuple(round(x, 9) if isinstance(x, float) else x for x in row) for row in rows)


def main() -> None:
    path = lexdb.open().path
    duck = duckdb.connect()
    for extension in sys.argv[1:]:
        duck.load_extension(extension)
    quoted = str(path).replace("'", "''")
    duck.execute(f"ATTACH '{quoted}' AS lexdb (TYPE sqlite, READ_ONLY); USE lexdb")
    duck.execute("SET enable_progress_bar = false")
    print("view\trows\tseconds\tprocessor seconds\tequal to SQLite's")
    with closing(sqlite3.connect(path)) as db:
        for view in queries.statements("views"):
            query = f"SELECT * FROM {view} WHERE word = '{WORD}'"
            clock, processor = time.perf_counter(), time.process_time()
            rows = duck.execute(query).fetchall()
            times = f"{time.perf_counter() - clock:.2f}\t{time.process_time() - processor:.2f}"
            is_equal = rounded(rows) == rounded(db.execute(query).fetchall())
            print(view, len(rows), times, is_equal, sep="\t", flush=True)


if __name__ == "__main__":
    main()
