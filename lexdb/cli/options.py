"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Db = Annotated[
    Path | None, Option("--db", help="The database. Default: $LEXDB_DB, else a built-in one.")
]
OwnDb = Annotated[Path, Option("--db", envvar="LEXDB_DB", help="The database to change.")]
Lang = Annotated[
    str | None, Option(help="Which built-in database: en or ja. Default: by the query's script.")
]
LangOrEnglish = Annotated[
    str | None, Option(help="Which built-in database: en or ja. Default: en.")
]
Count = Annotated[int, Option("-n", help="How many to give.")]
Pos = Annotated[
    str | None,
    Option(help="n (noun), v (verb), a (adjective) or r (adverb), or a Penn or Universal tag."),
]
Offensive = Annotated[bool, Option("--offensive", help="Allow obscenities and slurs.")]
Batch = Annotated[
    str | None, Option(metavar="FILE", help="Answer JSON Lines from FILE; - is standard input.")
]
Jobs = Annotated[int | None, Option(min=1, help="How many processes. Default: one for each core.")]
Rate = Annotated[float, Option(help="The share of its confident edits to make.")]
Threshold = Annotated[float, Option(help="The confidence that an edit needs.")]
Seed = Annotated[int, Option(help="The same seed gives the same output.")]
Keep = Annotated[
    list[str] | None, Option(help='Words or phrases to leave alone, as in "bank,hard drive".')
]
Simpler = Annotated[bool, Option("--simpler", help="Use only commoner words.")]
Encoding = Annotated[str | None, Option(help="The input's encoding. Default: UTF-8.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Nl = Annotated[bool, Option("--nl", help="Print JSON Lines.")]
Csv = Annotated[bool, Option("--csv", help="Print CSV.")]
Tsv = Annotated[bool, Option("--tsv", help="Print TSV.")]


def kept_phrases(keep: list[str] | None) -> list[str]:
    return [phrase.strip() for phrases in keep or () for phrase in phrases.split(",")]
