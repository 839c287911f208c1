"""Answer `/words` and `/sug` in the form that https://www.datamuse.com/api/ describes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from lexdb import limits
from lexdb.api.lexicon import Lexicon
from lexdb.errors import LexdbError, QueryError
from lexdb.records import Association
from lexdb.web.arguments import Arguments, arguments_of, whole_number
from lexdb.web.replies import error_reply, json_reply, permitted_database, with_cors
from lexdb.web.site import Site, site_of

# These are the defaults of `max` in Datamuse's API.
_WORDS, _SUGGESTIONS = 100, 10
_SETTINGS = ("max", "db", "v")

# The tables and views that a visitor must be allowed to see, for each parameter and flag of `md`.
_SPELLINGS = ("words", "word_frequencies")
_TABLES = {
    "ml": ("synonyms", "synonym_rankings", "descriptor_rankings", "pair_counts", "vectors"),
    "sp": _SPELLINGS,
    "rel_syn": ("synonyms", "word_senses"),
    "rel_ant": ("synonyms", "word_links"),
    **dict.fromkeys(("rel_spc", "rel_gen", "rel_com", "rel_par"), ("word_senses", "synset_links")),
    **dict.fromkeys(("rel_trg", "topics"), ("pair_counts", "vectors")),
    **dict.fromkeys(("rel_jjb", "rel_jja", "rel_bga", "rel_bgb", "lc", "rc"), ("pair_counts",)),
}
_TABLES_OF_FLAG = {
    "d": ("word_senses", "known_senses", "synsets", "meanings"),
    "p": ("word_senses", "word_frequencies"),
    "f": ("word_frequencies", "word_counts"),
}


class _Query(NamedTuple):
    texts: Iterable[str]  # whose script chooses the database, if nothing else does
    tables: Iterable[str]
    answer: Callable[[Lexicon], list[Association]]


async def words(datasette: Any, request: Any) -> Any:
    return await with_cors(partial(_reply, _words), datasette, request)


async def suggestions(datasette: Any, request: Any) -> Any:
    return await with_cors(partial(_reply, _suggestions), datasette, request)


def _words(request: Any, arguments: Arguments) -> _Query:
    n = whole_number(arguments, "max", _WORDS, limits.RESULTS) or 0
    flags, echo = "".join(request.args.getlist("md")).strip(), arguments.get("qe")
    relations = {
        name: values
        for name in request.args
        if name not in (*_SETTINGS, "md", "qe")
        and (values := [value for value in request.args.getlist(name) if value.strip()])
    }
    tables = [table for name in relations for table in _TABLES.get(name, ())]
    tables += [table for flag in set(flags) for table in _TABLES_OF_FLAG.get(flag, ())]
    texts = [value for values in relations.values() for value in values]
    return _Query(
        texts, tables, lambda lexicon: lexicon.associations(relations, n=n, md=flags, qe=echo)
    )


def _suggestions(request: Any, arguments: Arguments) -> _Query:
    n = whole_number(arguments, "max", _SUGGESTIONS, limits.RESULTS) or 0
    for name in arguments:
        if name not in (*_SETTINGS, "s"):
            raise QueryError(f"{name!r} is not supported here. Use s, max and v.")
    typed = arguments.get("s", "")  # A search box asks even when it is empty.
    return _Query([typed], _SPELLINGS, lambda lexicon: lexicon.completions(typed, n=n))


def _database(site: Site, arguments: Arguments) -> str:
    """The database that `db` or `v` names, if either does. `v` may also be a language's code."""
    if "v" not in arguments:
        return arguments.get("db", "")
    for name, language in site.languages.items():
        if arguments["v"] in (name, language) and arguments.get("db", name) == name:
            return str(name)
    raise QueryError(
        "There is no such vocabulary here. Give v as the name of a database that is served or as "
        "the code of its language, or leave it out."
    )


def _item(found: Association) -> dict[str, object]:
    extras = {"tags": found.tags, "defs": found.defs, "defHeadword": found.headword}
    return {"word": found.word, "score": found.score} | {k: v for k, v in extras.items() if v}


async def _reply(read: Callable[[Any, Arguments], _Query], datasette: Any, request: Any) -> Any:
    site, arguments = site_of(datasette), arguments_of(request)
    try:
        query = read(request, arguments)
        choice = {"db": _database(site, arguments), "text": " ".join(query.texts)}
        db = await permitted_database(site, request, choice, tuple(set(query.tables)))
        found = await site.run(query.answer, site.lexicons[db])
    except LexdbError as error:
        return error_reply(error)
    return json_reply([_item(each) for each in found])
