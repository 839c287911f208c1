"""The engine that answers queries, over a database that is open for fitting."""

from lexdb.errors import InputError
from lexdb.loaders.database.writer import Writer
from lexdb.senses.ranking import SenseRanker
from lexdb.similarity.relatedness import Relatedness
from lexdb.substitution.substituter import Substituter
from lexdb.text.vocabulary import Vocabulary


def substituter_of(writer: Writer) -> Substituter:
    vocabulary = Vocabulary(writer.db)
    if not vocabulary.counts.figures:
        raise InputError("The database is empty. Load sources into it first.")
    return Substituter(vocabulary, Relatedness(vocabulary), SenseRanker(vocabulary))
