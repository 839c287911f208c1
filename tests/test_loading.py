import math
from collections import Counter

import numpy as np
import pytest
from conftest import FIXTURES, dump, sql, write_corpus
from hypothesis import given
from hypothesis import strategies as st

import lexdb
from lexdb import loaders
from lexdb.loaders.counting import spill
from lexdb.loaders.readers.corpus import documents
from lexdb.loaders.starter import packed_tables
from lexdb.loaders.starter.pack import pack
from lexdb.loaders.starter.unpack import unpack
from lexdb.storage.blobs import decode_lists
from lexdb.storage.codes import Pair
from lexdb.support import arrays
from lexdb.text.languages import language

WORDS = ["cat", "dog", "sun", "the", "and", "red", "é", "."]
texts = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=12), min_size=1, max_size=12)


def pair_counts(db, relation):
    words = dict(sql(db, "SELECT id, word FROM words"))
    found = Counter()
    query = "SELECT word_id, others, amounts FROM pair_counts WHERE relation = ?"
    for word, *blobs in sql(db, query, int(relation)):
        for other, amount in zip(*decode_lists("pair_counts", [blobs])[1:], strict=True):
            found[words[word], words[other]] += amount
    return found


@given(texts, st.integers(1, 600), st.integers(1, 40))
def test_counts_equal_a_naive_count_for_any_shards(tmp_path_factory, corpus, shard, cells):
    folder = tmp_path_factory.mktemp("shards")
    loaders.init(folder / "a.db", empty=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(documents, "SHARD_CHARACTERS", shard)
        patch.setattr(spill, "CELLS_IN_MEMORY", cells)
        patch.setattr(spill, "_INDEX_STEP", 3)
        file = write_corpus(folder / "a.jsonl", map(" ".join, corpus))
        loaders.load(folder / "a.db", "corpus", [file], jobs=1, defer=True)
    frequencies = Counter(word for text in corpus for word in set(text) - {"."})
    assert dict(sql(folder / "a.db", "SELECT * FROM document_frequencies")) == frequencies
    following = Counter((text[i], text[i + 1]) for text in corpus for i in range(len(text) - 1))
    assert pair_counts(folder / "a.db", Pair.NEXT) == following
    assert pair_counts(folder / "a.db", Pair.PREVIOUS) == {p[::-1]: n for p, n in following.items()}


def test_joint_counts_do_not_depend_on_how_documents_are_grouped(own_db, monkeypatch):
    query = "SELECT * FROM joint_documents"
    before = sql(own_db, query), sql(own_db, "SELECT * FROM word_norms")
    monkeypatch.setattr("lexdb.loaders.derive.joint_counts._DOCUMENTS_AT_ONCE", 2)
    monkeypatch.setattr("lexdb.loaders.derive.corpus_counts._BYTES_AT_ONCE", 1)
    monkeypatch.setattr("lexdb.loaders.counting.spill.CELLS_IN_MEMORY", 3)
    loaders.refresh(own_db)
    assert before[0]
    assert (sql(own_db, query), sql(own_db, "SELECT * FROM word_norms")) == before


def test_dsim_uses_exact_joint_counts(empty_db, tmp_path):
    file = write_corpus(
        tmp_path / "a.jsonl", ["cats chase mice", "a cat", "the cat", "mouse mouse"]
    )
    for kind in ("corpus", "concepts"):
        loaders.load(empty_db, kind, [file])
    pair = lexdb.open(empty_db).similarity("cat", "mouse")
    both, twice = 3**-0.5, 1 + math.log(2)  # squared weights: among three words, and said twice
    assert pair.esa == pytest.approx(both / math.sqrt((both + 2) * (both + twice)), abs=1e-3)
    assert (pair.dsim, pair.dsim_reverse) == pytest.approx((pair.esa / 3, pair.esa / 2), abs=1e-6)


@pytest.mark.parametrize(
    ("kind", "name", "text", "pairs"),
    [
        (
            "dictionary",
            "cedict.txt",
            "# x\n買 买 [mai3] /to buy/to purchase (sth)/CL:個|个[ge4]/\n",
            {("buy", "v", "purchase")},
        ),
        (
            "dictionary",
            "edict",
            "早い [はやい] /(adj-i) (1) fast/quick/(adj-i) (2) early/(P)/\n",
            {("fast", "a", "quick")},
        ),
        (
            "thesaurus",
            "roget.txt",
            "  #1. Size. -- N. bulk, mass &c. 192, moles[Lat]; lone.\n V. grow, swell.\n",
            {("bulk", "n", "mass"), ("grow", "v", "swell")},
        ),
    ],
)
def test_synonym_formats(empty_db, tmp_path, kind, name, text, pairs):
    (tmp_path / name).write_text(text, encoding="euc_jp" if name == "edict" else "utf-8")
    loaders.load(empty_db, kind, [tmp_path / name])
    found = set(sql(empty_db, "SELECT word, pos, synonym FROM synonyms"))
    assert found == pairs | {pair[::-1] for pair in pairs}


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("fin-eng", ["iso /x/ <adj>\nbig, large\n"]),
        ("eng-fin", ["big <adj>\niso\n", "large <adj>\n1. iso\nof size\n"]),
    ],
)
def test_freedict_round_trips(empty_db, tmp_path, name, entries):
    digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
    starts = np.cumsum([0, *map(len, entries)])
    index = [
        f"w\t{digits[start]}\t{digits[len(e)]}\n" for start, e in zip(starts, entries, strict=False)
    ]
    (tmp_path / f"{name}.index").write_text("".join(index))
    (tmp_path / f"{name}.dict").write_text("".join(entries))
    loaders.load(empty_db, "dictionary", [tmp_path / f"{name}.dict"])
    assert sql(empty_db, "SELECT pos, synonym FROM synonyms WHERE word = 'big'") == [("a", "large")]


def test_a_failed_load_changes_nothing(own_db, tmp_path):
    before = dump(own_db)
    good = write_corpus(tmp_path / "good.jsonl", ["new words"])
    (tmp_path / "bad.jsonl").write_text('{"text": "fine"}\n{"text": \n')
    with pytest.raises(lexdb.InputError, match="line 2"):
        loaders.load(own_db, "corpus", [good, tmp_path / "bad.jsonl"])
    assert dump(own_db) == before


def test_an_open_lexicon_sees_a_load(empty_db):
    lexicon = lexdb.open(empty_db)
    assert not lexicon.substitute("A bright boy.", "bright").substitutes
    loaders.load(empty_db, "wordnet", [FIXTURES / "wordnet.xml"])
    assert lexicon.substitute("A bright boy.", "bright").substitutes


@given(
    st.sets(st.tuples(st.integers(0, 5), st.integers(0, 2**30), st.integers(0, 300)), min_size=1)
)
def test_a_packed_table_comes_back(rows):
    a, b, c = np.array(list(rows)).T
    table = packed_tables.decode(
        packed_tables.encode({"a": a, "b": b, "c": c, "d": np.c_[-c, a]}, 3)
    )
    assert list(zip(table["a"], table["b"], table["c"], strict=True)) == sorted(rows)
    assert (table["d"] == np.c_[-table["c"], table["a"]]).all()


def test_packing_is_repeatable_and_keeps_no_text(small_db, tmp_path):
    for folder in "ab":
        pack(small_db, tmp_path / folder)
    assert all(
        f.read_bytes() == (tmp_path / "b" / f.name).read_bytes() for f in (tmp_path / "a").iterdir()
    )
    unpack(tmp_path / "a", tmp_path / "a.db", "en")
    links = "SELECT * FROM synonyms WHERE source = 'wordnet'"
    assert sorted(sql(tmp_path / "a.db", links)) == sorted(sql(small_db, links))
    contents = (tmp_path / "a.db").read_bytes()
    assert not [
        text for text in (b"quick to learn", b"The field was", b"example.org") if text in contents
    ]


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(-2, 2))), st.integers(1, 3))
def test_top_keeps_what_ranks_would(cells, k):
    groups, scores = np.array(sorted(cells, key=lambda cell: cell[0]), int).reshape(-1, 2).T
    places = [
        sum(
            g == group and (-s, j) < (-score, i)
            for j, (g, s) in enumerate(zip(groups, scores, strict=True))
        )
        for i, (group, score) in enumerate(zip(groups, scores, strict=True))
    ]
    assert arrays.ranks(groups, scores).tolist() == places
    assert arrays.top(groups, scores, k).tolist() == [place < k for place in places]


@pytest.mark.parametrize(
    ("clause", "kept"),
    [
        ("certainly not", []),
        ("a region without any rain", ["region"]),
        ("a region with heavy rain", ["region", "heavy", "rain"]),
    ],
)
def test_a_definition_does_not_offer_what_it_denies(clause, kept):
    assert list(language("en").defining_words(clause)) == kept
