"""The queries that run in this process: the methods of `Lexicon`, and SQL."""

import sqlite3
from contextlib import closing

import lexdb
from benchmarks.interfaces.samples import Samples
from benchmarks.interfaces.timing import Timer
from lexdb import queries


def time_python(samples: Samples, timer: Timer) -> None:
    with lexdb.open(lang=samples.lang) as lexicon:
        calls = {
            "substitute": lambda c: lexicon.substitute(c.text, c.word),
            "substitute, by sense": lambda c: lexicon.substitute(c.text, c.word, by_sense=True),
            "substitute, simpler": lambda c: lexicon.substitute(c.text, c.word, simpler=True),
            "substitute, pagerank": lambda c: lexicon.substitute(c.text, c.word, method="pagerank"),
            "substitute, in a draft": lambda c: lexicon.substitute(c.draft, start=c.start),
            "suggest, a sentence": lambda c: lexicon.suggest(c.text),
            "senses": lambda c: lexicon.senses(c.text, c.word),
            "senses, a sentence": lambda c: lexicon.senses(c.text),
            "rewrite, a sentence": lambda c: lexicon.rewrite(c.text),
            "synonyms": lambda c: lexicon.synonyms(c.word),
            "similarity": lambda c: lexicon.similarity(c.word, c.other),
            "collocations": lambda c: lexicon.collocations(c.word),
            "collocations, all": lambda c: lexicon.collocations(c.word, n=1000),
            "describe": lambda c: lexicon.describe(c.word),
            "describe, in context": lambda c: lexicon.describe(c.word, context=c.text),
            "describe, with evidence": lambda c: lexicon.describe(c.word, evidence=True),
            "describe, window": lambda c: lexicon.describe(c.word, method="window"),
            "compare": lambda c: lexicon.compare(c.word, c.other),
            "examples, two words": lambda c: lexicon.examples(c.word, c.other),
            "examples, a sentence": lambda c: lexicon.examples(c.text),
            "expand": lambda c: lexicon.expand(c.word),
            "near spellings": lambda c: lexicon.near_spellings(c.word + c.word[-1]),
        }
        timer.rows("Python", calls, samples.cases)


def time_sql(samples: Samples, timer: Timer) -> None:
    statements = {
        "substitute()": "SELECT substitute(:text, :word)",
        "senses()": "SELECT senses(:text, :word)",
        "describe()": "SELECT describe(:word)",
        "examples()": "SELECT examples(:text)",
        "dsim()": "SELECT dsim(:word, :other)",
    }
    for view in queries.statements("views"):
        statements[view] = f"SELECT * FROM {view} WHERE word = :word"
    with lexdb.open(lang=samples.lang) as lexicon, closing(sqlite3.connect(lexicon.path)) as db:
        lexdb.register(db, lexicon)
        calls = {
            name: lambda case, select=select: db.execute(select, case._asdict()).fetchall()
            for name, select in statements.items()
        }
        timer.rows("SQL", calls, samples.cases)
