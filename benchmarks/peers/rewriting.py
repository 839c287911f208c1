"""`rewrite` and `augment` of running text, against the baseline's `rewrite`."""

from benchmarks.inputs import LEXDB, paragraphs, timed
from benchmarks.peers.run import BASELINE, Run, report


def _compare(run: Run, lang: str, size: int) -> None:
    """Each is a whole process on one core, with its defaults. A row has one paragraph."""
    texts = paragraphs(run.data, lang, size)
    prose, small = run.folder / "prose.txt", run.folder / "small.txt"
    prose.write_text("\n\n".join(texts) + "\n", encoding="utf-8")
    small.write_text(texts[0], encoding="utf-8")
    table = run.saved("table.jsonl", ({"text": text} for text in texts))
    seconds, edits = [], []
    for command in ((LEXDB,), run.baseline):
        timed(*command, "rewrite", small, "--lang", lang)  # unpack first
        took, _, listed = timed(
            *command, "rewrite", prose, "--lang", lang, "--edits", one_core=True
        )
        seconds.append(took)
        edits.append(len(listed.splitlines()) - 1)
    augment = (LEXDB, "augment", table, "--text-column", "text", "--lang", lang)
    work = f"{size / 1e6:g} MB ({lang}), one core; rewrite at {BASELINE}"
    report(f"rewrite of {work}", *seconds, "s")
    report(f"augment of {work}", timed(*augment, one_core=True)[0], seconds[1], "s")
    print(f"rewrite made {edits[0]:,} edits, and {edits[1]:,} at {BASELINE}")
    print(f"On all cores, augment takes {timed(*augment)[0]:.1f} s")


def english(run: Run) -> None:
    _compare(run, "en", run.scaled(1_000_000))


def japanese(run: Run) -> None:
    _compare(run, "ja", run.scaled(1_000_000))
