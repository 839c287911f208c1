"""Time every query through Python, SQL, HTTP and the command line, in English and Japanese.

    python -m benchmarks.interfaces DATA_DIR [--lang en] [--only pages] [--match sug]

LEXDB_DB chooses another database than the starters. Times are in milliseconds. "First" is the very
first call, which may have to fill a cache. The next three columns are for inputs that the query
has not had before, and "Again" is the median when they are repeated.
"""

import argparse
import os
from pathlib import Path

import lexdb
from benchmarks.interfaces import calls, clients, commands, discovery, pages
from benchmarks.interfaces.samples import samples_of
from benchmarks.interfaces.timing import HEADER, Timer

PARTS = {
    "python": calls.time_python,
    "sql": calls.time_sql,
    "pages": pages.time_pages,
    "discovery": discovery.time_discovery,
    "commands": commands.time_commands,
    "clients": clients.time_clients,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", choices=("en", "ja"))
    parser.add_argument("--only", choices=PARTS, action="append", help="a part to run")
    parser.add_argument("--match", default="", help="a pattern for the names of the rows to run")
    parser.add_argument("--seconds", type=float, default=0.2, help="to spend on each row")
    given = parser.parse_args()
    codes = [lexdb.open().info().language] if os.environ.get("LEXDB_DB") else ["en", "ja"]
    for code in [given.lang] if given.lang else codes:
        print(f"\n## {code}\n\n{HEADER}")
        samples = samples_of(given.data, code)
        for part in given.only or PARTS:
            PARTS[part](samples, Timer(given.seconds, given.match))


if __name__ == "__main__":
    main()
