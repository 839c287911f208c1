"""`lexdb fit`: the commands that fit weights."""

import json as json_module
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexdb
from lexdb.cli import options as shared
from lexdb.cli.evaluating import Treebank, gold_sets
from lexdb.storage.outputs import check_output, writing_output

app = typer.Typer()
fit = typer.Typer(help="Fit weights to gold sets.", no_args_is_help=True)
app.add_typer(fit, name="fit")

Save = Annotated[Path | None, Option("--output", help="Also write the weights here, as JSON.")]


def _check_output(path: Path | None, db: Path | None, inputs: list[Path]) -> None:
    if path:
        with lexdb.open(db) as lexicon:
            lexicon.check_output(path)
        check_output(path, inputs)


def _save(weights: Mapping[str, object], path: Path | None) -> None:
    """Each signal has one line, so that a change to the weights is easy to read."""
    lines = (f"  {json_module.dumps(name)}: {json_module.dumps(w)}" for name, w in weights.items())
    text = "{\n" + ",\n".join(lines) + "\n}"
    if path:
        with writing_output(path) as file:
            file.write(f"{text}\n".encode())
    else:
        print(text)


@fit.command("tagger")
def fit_tagger(
    treebank: Treebank,
    path: Annotated[Path, Option("--output", help="Write the tagger here, as a .npz file.")],
    db: shared.Db = None,
) -> None:
    """Fit the English tagger to a treebank. The database's corpora give it its word list.

    Example: lexdb fit tagger en_ewt-ud-train.conllu --output tagger.npz --db full.db
    """
    from lexdb.loaders.training import tagger

    _check_output(path, db, [treebank])
    with lexdb.open(db, "en") as lexicon, lexicon._session() as session:
        model = tagger.fit_tagger(treebank, session.vocabulary)
    with writing_output(path) as file:
        model.save(file)


@fit.command("descriptors")
def fit_descriptors(
    norms: Annotated[list[Path], Argument(help="Feature norms. Every second concept is held out.")],
    db: shared.OwnDb,
    path: Save = None,
    every: Annotated[bool, Option("--all", help="Hold no concept out.")] = False,
) -> None:
    """Fit the weights of description, and rank the database's descriptors by them.

    Example: lexdb fit descriptors mcrae.tsv --db full.db
    """
    from lexdb.loaders.training.description import refit_descriptors

    _check_output(path, db, norms)
    _save(refit_descriptors(db, norms, every), path)


@fit.command("senses")
def fit_senses(
    tagged: Annotated[Path, Argument(help="Sense-tagged text that the database has loaded.")],
    db: shared.OwnDb,
    path: Save = None,
) -> None:
    """Fit the weights that choose among a word's senses, and store them in the database.

    Example: lexdb fit senses semcor3.0.tar.xz --db full.db
    """
    from lexdb.loaders.training.senses import refit_senses

    _check_output(path, db, [tagged])
    _save(refit_senses(db, tagged), path)


@fit.command("rewriting")
def fit_rewriting(
    swords: Annotated[Path, Argument(help="Swords' JSON, which calibrates the confidence.")],
    edits: Annotated[list[Path], Argument(help="Labelled edits, as in benchmarks/everyday.")],
    db: shared.OwnDb,
    path: Save = None,
) -> None:
    """Fit the confidence of `rewrite` and `augment`, and store it in the database.

    Example: lexdb fit rewriting swords-v1.1_dev.json.gz edits.tsv --db full.db
    """
    from lexdb.loaders.training.rewriting import refit_rewriting

    _check_output(path, db, [swords, *edits])
    _save(refit_rewriting(db, swords, edits), path)


@fit.command("simplicity")
def fit_simplicity(
    gold: Annotated[Path, Argument(help="Ranked simpler words, in the form of BenchLS.")],
    db: shared.OwnDb,
    path: Save = None,
) -> None:
    """Fit the weights of --simpler, and store them in the database.

    Example: lexdb fit simplicity BenchLS.txt --db full.db
    """
    from lexdb.loaders.training.simplicity import refit_simplicity

    _check_output(path, db, [gold])
    _save(refit_simplicity(db, gold), path)


@fit.command("substitution")
def fit_substitution(
    files: Annotated[
        list[Path],
        Argument(
            help="Items, then their gold file, for each gold set. "
            "Swords' JSON, marked sentences and JSON Lines hold both, so give those alone."
        ),
    ],
    db: shared.OwnDb,
    path: Save = None,
) -> None:
    """Fit the weights of substitution, and rank the database's candidates by them.

    Example: lexdb fit substitution dev.tsv dev.gold lexsub_trial.xml gold.trial --db full.db
    """
    from lexdb.loaders.training.substitution import refit

    pairs = gold_sets(files)
    _check_output(path, db, files)
    _save(refit(db, pairs), path)
