"""What a load stores does not depend on how its work is spread over processes."""

import shutil

import pytest
from conftest import dump, write_corpus
from test_senses_loading import add, freedict, semcor, wiktextract, wordnet

from lexdb import loaders
from lexdb.errors import InputError
from lexdb.loaders.counting import uses
from lexdb.loaders.readers.corpus import documents

TEXTS = {
    "a": ["The cat chased a red ball.", "Snow is as white as milk.", "A cat slept."],
    "b": ["Dogs chase cats."],
    "c": ["The baker sold fresh bread.", "Fresh snow fell."],
}


@pytest.fixture
def files(tmp_path):
    return [write_corpus(tmp_path / f"{name}.jsonl", texts) for name, texts in TEXTS.items()]


@pytest.mark.parametrize("kind", ["corpus", "concepts"])
def test_sources_loaded_together_equal_those_loaded_in_turn(empty_db, files, kind, monkeypatch):
    monkeypatch.setattr(documents, "SHARD_CHARACTERS", 200)
    in_turn = shutil.copy(empty_db, empty_db.with_name("in-turn.db"))
    given = [*files[:2], files[0], files[2]]
    expected = [loaders.load(in_turn, kind, file, jobs=1, defer=True)[0] for file in given]
    assert [one.outcome for one in expected] == ["added", "added", "unchanged", "added"]
    assert loaders.load(empty_db, kind, given, jobs=2, defer=True) == expected
    assert dump(empty_db) == dump(in_turn)


@pytest.mark.parametrize(
    ("contents", "saying"), [("", "Found no tokens in b.jsonl"), ("{", "b.jsonl, line 1")]
)
def test_a_fault_among_several_corpora_names_its_file(empty_db, files, contents, saying):
    files[1].write_text(contents)
    before = dump(empty_db)
    with pytest.raises(InputError, match=saying):
        loaders.load(empty_db, "corpus", files, jobs=2)
    assert dump(empty_db) == before


def test_a_corpus_is_replaced_beside_a_new_one(empty_db, files):
    loaders.load(empty_db, "corpus", files[1], defer=True)
    write_corpus(files[1], ["Dogs chase quick hares."])
    loaded = loaders.load(empty_db, "corpus", files[:2], jobs=2)
    assert [(one.name, one.outcome, one.size) for one in loaded] == [
        ("a", "added", 18),
        ("b", "replaced", 5),
    ]


def test_clues_found_in_workers_equal_those_found_in_one_batch(empty_db, tmp_path, monkeypatch):
    file = wordnet(tmp_path / "w.xml", example="They sat on the bank and fished.")

    def contents(db, jobs):
        loaders.load(db, "wordnet", file, jobs=jobs, defer=True)
        for source in (semcor, wiktextract, freedict):
            add(db, source, jobs=jobs, defer=True)
        return [line for line in dump(db) if not line.startswith('INSERT INTO "sources"')]

    expected = contents(shutil.copy(empty_db, tmp_path / "one.db"), 1)
    assert sum(line.startswith('INSERT INTO "clues"') for line in expected) > 50
    monkeypatch.setattr(uses, "_CHARACTERS_AT_ONCE", 1)
    assert contents(empty_db, 2) == expected
