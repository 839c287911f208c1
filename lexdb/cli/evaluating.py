"""`lexdb evaluate`: the commands that score against gold sets."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import lexdb
from lexdb import limits
from lexdb.cli import options as shared
from lexdb.cli import output, substituting
from lexdb.errors import QueryError

app = typer.Typer()
evaluate = typer.Typer(help="Score the database against a gold set.", no_args_is_help=True)
app.add_typer(evaluate, name="evaluate")

Gold = Annotated[Path, Argument(help="The gold file.")]
Norms = Annotated[Path, Argument(help="Feature norms: a concept and a feature on each line.")]
Treebank = Annotated[Path, Argument(help="An English treebank in CoNLL-U.")]


def _report(scores: dict[str, float], json: bool) -> None:
    rows = [{"measure": name, "value": str(value)} for name, value in scores.items()]
    output.emit("json" if json else "table", scores, rows, ("measure", "value"))


def _has_its_gold(path: Path) -> bool:
    """Swords, marked sentences and JSON Lines hold both their items and their gold."""
    from lexdb.loaders.training.gold import read_text
    from lexdb.loaders.training.judged import judged_items

    # Looking into a pipe would use it up.
    return not path.is_fifo() and bool(judged_items(path, read_text(path)))


def gold_sets(files: list[Path]) -> list[tuple[Path, Path]]:
    """Pair each file of items with its gold. A file that holds both may be given once or twice."""
    pairs, rest = [], list(files)
    while rest:
        items = rest.pop(0)
        if _has_its_gold(items) and rest[:1] != [items]:
            pairs.append((items, items))
        elif rest:
            pairs.append((items, rest.pop(0)))
        elif items.is_fifo():
            raise QueryError(f"{items} is a pipe. Give a gold file after it, or save it to a file.")
        else:
            raise QueryError(f"{items} has no gold substitutes in it. Give its gold file after it.")
    return pairs


@evaluate.command("substitution")
def evaluate_substitution(
    items: Annotated[
        Path,
        Argument(
            help="SemEval's XML, CoInCo's sentences, Swords' JSON, marked sentences or JSON Lines."
        ),
    ],
    gold: Annotated[Path | None, Argument(help="The gold file, for SemEval and CoInCo.")] = None,
    tags: Annotated[bool, Option(help="Give each target's lemma and part of speech.")] = True,
    method: substituting.ByMethod = "blend",
    graph: substituting.ByGraph = "directed",
    similarity: substituting.BySimilarity = "esa",
    sources: substituting.Sources = None,
    min_sources: substituting.MinSources = 1,
    spelling: substituting.BySpelling = "auto",
    db: shared.Db = None,
    lang: shared.LangOrEnglish = None,
    json: shared.Json = False,
) -> None:
    """Print best, oot, P@1 and GAP, in percent.

    Example: lexdb evaluate substitution lexsub_test.xml gold
    """
    from lexdb.evaluation import runs, scores
    from lexdb.loaders.training import gold as files

    answers = files.read_gold(gold or gold_sets([items])[0][1])
    asked = [item for item in files.read_items(items) if item.id in answers]
    if not asked:
        raise QueryError(
            f"No item of {items} is in {gold}. Give the gold file that goes with it."
            if gold
            else f"No item of {items} has a gold substitute. Check the file."
        )
    rankings = runs.substitutes(
        lexdb.open(db, lang or (None if db else "en")),
        asked,
        tags=tags,
        n=limits.RESULTS,  # GAP reads the whole ranking
        method=method,
        graph=graph,
        similarity=similarity,
        sources=sources,
        min_sources=min_sources,
        spelling=spelling,
    )
    _report(scores.score(rankings, answers), json)


@evaluate.command("senses")
def evaluate_senses(
    data: Annotated[Path, Argument(help="The XML of Raganato et al., or other sense-tagged text.")],
    keys: Annotated[
        Path | None, Argument(help="Its keys. Default: X.gold.key.txt beside X.data.xml.")
    ] = None,
    format: Annotated[
        str | None, Option(help="semcor, glosstag or raganato, if the file does not show which.")
    ] = None,
    db: shared.Db = None,
    json: shared.Json = False,
) -> None:
    """Print the F1 of the likeliest sense, in percent, beside that of each lemma's first sense.

    Example: lexdb evaluate senses ALL.data.xml ALL.gold.key.txt
    """
    from lexdb.evaluation import senses
    from lexdb.loaders.readers.files import Reading
    from lexdb.loaders.readers.tagged.formats import read_tagged

    texts = list(read_tagged(data, Reading(format), keys))
    rows = senses.score(list(senses.answers(lexdb.open(db, "en"), texts)))
    if not rows[0]["attempted"]:
        raise QueryError(
            f"The database has no senses for the words of {data}. Add some with: lexdb load wordnet"
        )
    output.emit("json" if json else "table", rows, rows, list(rows[0]), decimals=2)


@evaluate.command("answers")
def evaluate_answers(
    answers: Annotated[Path, Argument(help="Lines such as: bright.a 1 :: clever;smart")],
    gold: Gold,
    json: shared.Json = False,
) -> None:
    """Score any system's answers as SemEval-2007 does.

    Example: lexdb evaluate answers BL.out gold.trial
    """
    from lexdb.evaluation import scores
    from lexdb.loaders.training import gold as files

    _report(scores.score(files.read_answers(answers), files.read_gold(gold), None), json)


@evaluate.command("similarity")
def evaluate_similarity(
    pairs: Annotated[Path, Argument(help="Two words and a rating on each line.")],
    db: shared.Db = None,
    lang: shared.Lang = None,
    json: shared.Json = False,
) -> None:
    """Print Spearman's correlation with people's ratings.

    Example: lexdb evaluate similarity ws353.tsv
    """
    from lexdb.evaluation import runs
    from lexdb.loaders.training import gold

    rows = runs.spearman(lexdb.open(db, lang), gold.read_pairs(pairs))
    output.emit("json" if json else "table", rows, rows, list(rows[0]))


@evaluate.command("descriptors")
def evaluate_descriptors(
    norms: Norms,
    db: shared.Db = None,
    json: shared.Json = False,
) -> None:
    """Print each method's precision, relative recall and MRR against human feature norms.

    Example: lexdb evaluate descriptors mcrae.tsv
    """
    from lexdb.evaluation import norms as scoring
    from lexdb.loaders.training.feature_norms import read_norms

    rows = scoring.score_methods(lexdb.open(db, "en"), read_norms(norms))
    output.emit("json" if json else "table", rows, rows, list(rows[0]))


@evaluate.command("examples")
def evaluate_examples(
    norms: Norms,
    features: Annotated[
        int, Option(min=1, max=limits.DESCRIPTORS, help="How many to draw for each concept.")
    ] = 3,
    seed: Annotated[int, Option(help="The same seed draws the same features.")] = 0,
    db: shared.Db = None,
    json: shared.Json = False,
) -> None:
    """Print how often a concept is found from some of its features, beside the window baseline.

    Example: lexdb evaluate examples mcrae.tsv
    """
    from lexdb.evaluation import reverse

    riddles = reverse.riddles_of_norms(norms, features, seed)
    rows = reverse.score_examples(lexdb.open(db, "en").path, riddles)
    output.emit("json" if json else "table", rows, rows, list(rows[0]))


@evaluate.command("kinds")
def evaluate_kinds(
    relations: Annotated[Path, Argument(help="BLESS: concept, relatum and relation.")],
    db: shared.Db = None,
    json: shared.Json = False,
) -> None:
    """Print how often a descriptor's kind agrees with BLESS.

    Example: lexdb evaluate kinds bless.tsv
    """
    from lexdb.evaluation import norms

    rows = norms.score_kinds(lexdb.open(db, "en"), relations)
    output.emit("json" if json else "table", rows, rows, list(rows[0]))


@evaluate.command("analysis")
def evaluate_analysis(
    treebank: Treebank,
    model: Annotated[
        Path | None, Option("--tagger", help="A file from `lexdb fit tagger`, in place of lexdb's.")
    ] = None,
    json: shared.Json = False,
) -> None:
    """Print how well English tokens, tags and arcs agree with a treebank, in percent.

    Example: lexdb evaluate analysis en_ewt-ud-dev.conllu
    """
    from lexdb.evaluation.analysis import score_analyser
    from lexdb.loaders.training.treebank import read_treebank
    from lexdb.text.english.analyser import Analyser
    from lexdb.text.english.tagger import MODEL, read_tagger

    rows = score_analyser(Analyser(read_tagger(model or MODEL)), read_treebank(treebank))
    output.emit("json" if json else "table", rows, rows, list(rows[0]))
