"""lexdb beside its peers, in one run: python -m benchmarks.peers DATA_DIR [PART ...]

Needs the `benchmark` extra, Debian's wordnet-base, and a clone that has the baseline's commit.
BERT_PYTHON names another interpreter to run BERT in.
"""

import argparse
import compileall
import tempfile
from pathlib import Path

import lexdb
from benchmarks.peers import graphs, loading, look_ups, rewriting, senses, substitution, unpacking
from benchmarks.peers.run import Run

PARTS = {
    "batch": substitution.batch,
    "first-query": unpacking.first_query,
    "rewrite": rewriting.english,
    "rewrite-ja": rewriting.japanese,
    "senses": senses.running_text,
    "pagerank": graphs.pagerank,
    "look-ups": look_ups.look_ups,
    "load": loading.loads,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.peers", description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--scale", type=float, default=1, help="the share of each text to use")
    parser.add_argument("--accuracy", action="store_true", help="score BERT on SemEval too")
    given = parser.parse_intermixed_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"There is no part named {min(unknown)}. Choose from {', '.join(PARTS)}.")
    compileall.compile_dir(Path(lexdb.__file__).parent, quiet=1)  # as an installed package is
    lexdb.open().info()  # unpack first
    print("| Work; peer | lexdb | Peer | Ratio |")
    with tempfile.TemporaryDirectory() as folder:
        run = Run(given.data, Path(folder), given.scale, given.accuracy)
        for name in given.parts or PARTS:
            PARTS[name](run)


if __name__ == "__main__":
    main()
