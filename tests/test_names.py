"""Names, terms and articles are counted whole, with their short forms joined to them."""

import pytest

from lexdb.loaders.counting.shards import ShardCounts, count_shard
from lexdb.loaders.readers.corpus.documents import Document
from lexdb.storage.codes import OF_ARTICLES, Pair

PHYSICIST = (
    "Nora Ellen Quist (born 3 May 1950; pronounced kwist) is a Swedish physicist and writer. "
    "She discovered a comet. Quist founded a laboratory in Uppsala. "
    "Her brother Anders Lind is a painter. Lind moved abroad. She sold the house."
)


def counted(*documents: str | tuple[str, str], code: str = "en") -> ShardCounts:
    """Each document is a text, or a title and a text."""
    pairs = [(None, one) if isinstance(one, str) else one for one in documents]
    read = [Document(title=title, url=None, text=text) for title, text in pairs]
    return count_shard(code, lambda: read, sightings=False)


def row(counts: ShardCounts, relation: Pair, word: str) -> dict[str, int]:
    cells = zip(*counts.pairs[relation], strict=True)
    return {counts.words[other]: int(n) for own, other, n in cells if counts.words[own] == word}


def rows(counts: ShardCounts, relation: Pair) -> set[str]:
    return {counts.words[word] for word in counts.pairs[relation].rows}


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Vincent van Gogh", "Vincent van Gogh"),
        ("the Library of Alexandria", "Library of Alexandria"),
        ("Henry VIII", "Henry VIII"),
        ("Mr. Baker", "Baker"),
        ("President Nora Quist", "Nora Quist"),
        ("General Motors", "General Motors"),
    ],
)
def test_a_name_is_whole_and_has_no_title(written, name):
    counts = counted(f"They wrote about {written} again. " * 3)
    assert rows(counts, Pair.MENTION) == {name}


def test_what_is_said_of_a_name_is_not_said_of_the_common_noun():
    counts = counted("Last year Apple bought a factory. The apple fell. " * 3)
    assert row(counts, Pair.DOES, "Apple") == {"buy": 3}
    assert row(counts, Pair.DOES, "apple") == {"fall": 3}


def test_a_rare_name_is_kept_only_if_it_has_a_class():
    counts = counted("We met Anders Lind there. We met the physicist Nora Quist there.")
    assert rows(counts, Pair.MENTION) == {"Nora Quist"}
    assert "Anders Lind" not in counts.words


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("We met the physicist Nora Quist.", {"physicist": 1}),
        ("Nora Quist, a Swedish physicist, agreed.", {"physicist": 1}),
        ("We met Senator Nora Quist.", {"senator": 1}),
        ("We left the village of Nora Quist.", {"village": 1}),
        ("For Nora Quist, the result was a surprise.", {}),
    ],
)
def test_a_noun_beside_a_name_is_its_class(text, classes):
    assert row(counted(text), Pair.APPOSED, "Nora Quist") == classes


def test_a_term_is_counted_under_its_lemma_and_is_not_described_by_itself():
    counts = counted("The black holes swallow stars. A black hole is a region. " * 2)
    assert row(counts, Pair.DOES, "black hole") == {"swallow": 2}
    assert row(counts, Pair.IS_A, "black hole") == {"region": 2}
    assert row(counts, Pair.IS_A, "hole") == {"region": 2}
    assert row(counts, Pair.IS, "black hole") == {}


def test_a_short_form_joins_the_only_long_form_in_its_document():
    counts = counted(
        "We met Nora Quist. Then Quist spoke. Then Quist left.",
        "We met Nora Quist and Anders Quist. Then Quist sang. Then Quist ate. Then Quist slept.",
        "The World Chess Union met. Then the WCU voted. Then the WCU closed.",
    )
    assert row(counts, Pair.MENTION, "Nora Quist") == {"Nora Quist": 2, "Quist": 2}
    assert row(counts, Pair.MENTION, "Quist") == {"Quist": 3}
    assert row(counts, Pair.MENTION, "World Chess Union") == {"World Chess Union": 1, "WCU": 2}


def test_an_article_describes_its_title():
    counts = counted(("Nora Quist", PHYSICIST))
    assert row(counts, Pair.ARTICLE_CLASS, "Nora Quist") == {"physicist": 10, "writer": 8}
    assert row(counts, Pair.MENTION, "Nora Quist") == {"Nora Ellen Quist": 1, "Quist": 1}
    opening = row(counts, Pair.ARTICLE_OPENING, "Nora Quist")
    assert opening["Swedish"] > opening["comet"] >= opening["Uppsala"]
    assert not {"pronounce", "Nora Quist", "painter"} & set(opening)
    assert "painter" in row(counts, Pair.ARTICLE_WORDS, "Nora Quist")


def test_a_pronoun_stands_for_the_title_until_another_name_is_the_subject():
    counts = counted(("Nora Quist", PHYSICIST))
    assert row(counts, Pair.DOES, "Nora Quist") == {"discover": 1, "found": 1}
    says = row(counts, Pair.ARTICLE_SAYS, "Nora Quist")
    assert {"comet", "laboratory"} <= set(says)
    assert not {"painter", "house"} & set(says)


@pytest.mark.parametrize(
    ("opening", "first"),
    [
        ("Zorvik is one of the largest lakes in Norway.", "lake"),
        ("Zorvik is a genus of small frogs.", "frog"),
        ("Zorvik is the name of a sword.", "sword"),
        ("Zorvik refers to a dance from Poland.", "dance"),
        ("Zorvik is the capital of Norway.", "capital"),
        ("Zorvik is a 1990 film directed by Nora Quist.", "film"),
        ("Zorvik is Norway's oldest newspaper.", "newspaper"),
        ("Zorvik was the King of Norway.", "king"),
    ],
)
def test_the_first_class_is_the_head_of_the_definition(opening, first):
    assert row(counted(("Zorvik", opening)), Pair.ARTICLE_CLASS, "Zorvik")[first] == 10


def test_in_an_encyclopedia_an_odd_article_takes_its_class_from_elsewhere():
    counts = counted(
        *((name, f"{name} is a town.") for name in ("Alvik", "Belvik", "Corvik", "Dalvik")),
        ("Zorvik", "Zorvik was born in Oslo. He was a sailor."),
        ("Torvik (novel)", "The story begins at sea."),
        ("Lind Highway", "The Lind Highway runs north."),
    )
    assert row(counts, Pair.ARTICLE_CLASS, "Zorvik").keys() == {"sailor"}
    assert row(counts, Pair.ARTICLE_CLASS, "Torvik (novel)").keys() == {"novel"}
    assert row(counts, Pair.ARTICLE_CLASS, "Lind Highway").keys() == {"highway"}


@pytest.mark.parametrize(
    ("title", "text", "word"),
    [
        ("Otters", "Otters are mammals. Most otters swim.", "otter"),
        ("Soil science", "Soil science is a study. We teach soil science.", "soil science"),
        ("Trust (law)", "A trust is an arrangement.", "trust (law)"),
        ("Ruby (language)", "Ruby is a language. Many people use Ruby.", "Ruby (language)"),
        ("Alvik, Norway", "Alvik is a village.", "Alvik, Norway"),
    ],
)
def test_a_title_is_lowered_only_if_it_is_a_common_noun(title, text, word):
    assert rows(counted((title, text)), Pair.ARTICLE_CLASS) == {word}


def test_the_bare_name_counts_for_a_title_with_a_qualifier():
    counts = counted(("Alvik, Norway", "Alvik is a village. The village has a church."))
    assert row(counts, Pair.MENTION, "Alvik, Norway") == {"Alvik": 1}
    assert row(counts, Pair.HAS, "Alvik, Norway") == {"church": 1}


@pytest.mark.parametrize(
    "title", ["Quist wins prize for comet", "notes/nora_quist.txt", "Chapter 3", "", "?"]
)
def test_a_headline_or_a_file_is_no_article(title):
    counts = counted((title, PHYSICIST))
    assert not any(rows(counts, relation) for relation in OF_ARTICLES)


@pytest.mark.parametrize("code", ["en", "ja", "de"])
@pytest.mark.parametrize("documents", [[], [("Oslo", "")], [("Oslo", "Oslo")], ["( ) ."]])
def test_a_shard_with_nothing_to_say_has_no_classes(code, documents):
    counts = counted(*documents, code=code)
    assert not rows(counts, Pair.ARTICLE_CLASS) | rows(counts, Pair.APPOSED)


def test_a_japanese_article_has_the_last_nouns_of_its_opening_as_classes():
    text = "山田 一郎（やまだ いちろう）は、江戸時代後期の儒学者、公卿。一郎は塾を開いた。"
    counts = counted(("山田一郎", text), code="ja")
    assert row(counts, Pair.ARTICLE_CLASS, "山田一郎") == {"儒学者": 10, "公卿": 8}
    assert row(counts, Pair.MENTION, "山田一郎") == {"山田一郎": 1, "一郎": 1}
    assert "塾" in row(counts, Pair.ARTICLE_SAYS, "山田一郎")


@pytest.mark.parametrize(
    ("text", "name", "noun"),
    [
        ("東京という都市に住む。", "東京", "都市"),
        ("首都東京に住む。", "東京", "首都"),
        ("作家の夏目漱石が来た。", "夏目漱石", "作家"),
    ],
)
def test_japanese_apposition(text, name, noun):
    assert row(counted(text, code="ja"), Pair.APPOSED, name) == {noun: 1}
