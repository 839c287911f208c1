"""Each command, from a cold process."""

import tempfile
from pathlib import Path

from benchmarks.inputs import LEXDB, timed
from benchmarks.interfaces.samples import Samples
from benchmarks.interfaces.timing import Timer, print_row, processor_seconds


def time_command(timer: Timer, name: str, *arguments: object) -> None:
    if timer.wants(f"Command {name}"):
        began = processor_seconds()
        seconds = timed(LEXDB, *arguments)[0]
        processor = 1000 * (processor_seconds() - began)
        print_row(f"Command {name}", 1, (1000 * seconds, None, None, processor, None))


def time_commands(samples: Samples, timer: Timer) -> None:
    text, word, other, draft, _ = samples.cases[0]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "draft.md").write_text(draft, encoding="utf-8")
        commands = {
            "substitute": ("substitute", text, word),
            "substitute, pagerank": ("substitute", text, word, "--method", "pagerank"),
            "substitute, every word of a draft": ("substitute", draft),
            "senses": ("senses", text, word),
            "senses, every word of a draft": ("senses", draft),
            "rewrite, a draft": ("rewrite", Path(folder, "draft.md")),
            "synonyms": ("synonyms", word),
            "similarity": ("similarity", word, other),
            "collocations": ("collocations", word),
            "describe": ("describe", word),
            "describe, in context": ("describe", word, "--context", text),
            "compare": ("compare", word, other),
            "examples": ("examples", text),
            "expand": ("expand", word),
            "sql": ("sql", "SELECT 1"),
            "export solr": ("export", "solr"),
        }
        for name, arguments in commands.items():
            time_command(timer, name, *arguments, "--lang", samples.lang)
