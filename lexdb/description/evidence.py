"""Read the comparative expressions and the snippets in which a descriptor was seen."""

from lexdb.records import Expression, Snippet
from lexdb.text.vocabulary import Vocabulary


def expressions(vocabulary: Vocabulary, word: str, descriptor: str) -> list[Expression]:
    pair = vocabulary.id_of(word), vocabulary.id_of(descriptor)
    frames = {frame.name: frame for frame in vocabulary.language.frames.FRAMES}
    found = {
        (frame, source): Expression(
            frames[frame].filled(word, descriptor), frame, name, frequency, []
        )
        for frame, source, name, frequency in vocabulary.all(
            "SELECT frame, source_id, name, frequency "
            "FROM expressions JOIN sources ON id = source_id "
            "WHERE word_id = ? AND descriptor_id = ? ORDER BY frequency DESC",
            *pair,
        )
    }
    for frame, source, *snippet in vocabulary.all(
        "SELECT frame, s.source_id, title, url, before, expression, after "
        "FROM snippets AS s JOIN documents ON id = document_id "
        "WHERE word_id = ? AND descriptor_id = ?",
        *pair,
    ):
        found[frame, source].snippets.append(Snippet(*snippet))
    return list(found.values())
