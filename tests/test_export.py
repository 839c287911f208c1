import os
import shutil
import subprocess
from pathlib import Path

import networkx as nx
import pytest
from conftest import FIXTURES, assert_refused, run, sql, with_discoveries, write_corpus

import lexdb
from lexdb import loaders

LUCENE = [
    jar
    for name in ("core", "analyzers-common", "analyzers-kuromoji")
    for jar in sorted(Path("/usr/share/java").glob(f"lucene-{name}-8*.jar"))[:1]
]
AWKWARD = {
    "C++": "cpp",
    ".NET": "dotnet",
    "C#": "csharp",
    "$": "dollar",
    "IT": "information technology",
    "point of sale": "POS",
    "it's": "its",
    "AT&T": "telco",
    "802.11": "wifi",
    "twelve": "dozen",
    "👍": "thumbs up",
    "__": "dunder",
}
USABLE = {"TCP/IP": "internet protocol suite", "node.js": "nodejs", "3D": "three-dimensional"}


@pytest.fixture(scope="module")
def lucene(tmp_path_factory):
    """Run fixtures/CheckSynonyms.java, and return the lines that it prints."""
    if not (shutil.which("javac") and len(LUCENE) == 3):
        pytest.skip("needs a JDK and liblucene8-java")
    folder = tmp_path_factory.mktemp("lucene")
    classes = ["-cp", os.pathsep.join(map(str, [folder, *LUCENE]))]
    subprocess.run(["javac", *classes, "-d", folder, FIXTURES / "CheckSynonyms.java"], check=True)

    def check(*arguments):
        java = ["java", "-Dfile.encoding=UTF-8", *classes, "CheckSynonyms", *arguments]
        return subprocess.check_output(java, encoding="utf-8").splitlines()

    return check


def rules_of(text):
    sides = (line.split(" => ") for line in text.splitlines()[1:])
    return {word: terms.split(", ")[1:] for word, terms in sides}


def saved(path, text):
    path.write_text(text, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def general(starter):
    return rules_of(starter.export_solr())


def test_the_starters_rules_have_their_inflections(general):
    assert general["film"] == ["movie"]
    assert general["films"] == ["movies"]
    assert general["vanished"] == ["disappeared"]
    assert len(general) > 1000


def test_spellings_are_joined_unless_one_is_also_another_word(general):
    assert (general["tumour"], general["tumors"]) == (["tumor"], ["tumours"])
    assert not {"tyre", "tire", "cheque", "check", "storey"} & general.keys()
    assert rules_of(lexdb.open(lang="ja").export_solr())["ソファ"] == ["ソファー"]


@pytest.mark.parametrize(
    "word", ["the", "12", "twelfth", "women", "python", "client", "mouse", "bank", "leaves", "hot"]
)
def test_the_starter_has_no_rule_for_a_stop_word_a_number_or_an_ambiguous_word(general, word):
    assert word not in general


def test_the_starter_gives_no_class_or_rare_sense(general):
    assert general["car"] == ["automobile"]  # neither "vehicle" nor "railcar"
    assert "picture" not in general["movie"]  # a search for it would find paintings


def test_the_number_and_the_score_narrow_the_rules(starter, general):
    assert max(map(len, general.values())) > 1
    assert max(map(len, rules_of(starter.export_solr(n=1)).values())) == 1
    assert set() < rules_of(starter.export_solr(min_score=0.4)).keys() < general.keys()
    assert_refused(run("export", "solr", "--min-score", 70), "from 0 to 1")


def test_a_corpus_limits_the_rules_to_its_own_words_and_the_users_terms(own_db, tmp_path):
    terms = saved(tmp_path / "terms.txt", "tv => television, telly, tube, box\n")
    loaders.load(own_db, "thesaurus", [terms])
    found = [("boy", "lad", "sense", 700), ("client", "server", "usage", 699)]
    lexicon = lexdb.open(with_discoveries(own_db, [*found, ("heavy snow", "", "term", 900)]))
    rules = rules_of(lexicon.export_solr())
    assert rules.keys() - {"boys"} == {"boy", "tv"}
    assert sorted(rules["tv"]) == ["box", "television", "telly", "tube"]
    assert rules_of(lexicon.export_solr(min_score=0.5))["client"] == ["server"]
    assert rules_of(lexicon.export_solr(wide=True)).keys() >= {"boy", "tv", "lamp"}
    lexicon.export_mythes(tmp_path / "th.dat")
    assert "\nboy|1\n(noun)|lad" in (tmp_path / "th.dat").read_text()


@pytest.fixture
def awkward_db(own_db):
    pairs = (AWKWARD | USABLE).items()
    rows = [(*pair[::way], "alias", 900) for pair in pairs for way in (1, -1)]
    return with_discoveries(own_db, rows)


def test_terms_that_an_analyzer_would_change_are_left_out_with_a_warning(awkward_db):
    result = run("export", "solr", "--db", awkward_db)
    assert rules_of(result.stdout).keys() == {*USABLE, *USABLE.values()}
    assert "--verbatim" in result.stderr
    verbatim = run("export", "solr", "--db", awkward_db, "--verbatim")
    assert rules_of(verbatim.stdout).keys() >= {*AWKWARD, *USABLE}
    assert not verbatim.stderr


def test_lucene_rejects_only_the_verbatim_awkward_terms(awkward_db, lucene, tmp_path):
    lexicon = lexdb.open(awkward_db)
    assert lucene("rules", "en", saved(tmp_path / "safe.txt", lexicon.export_solr())) == []
    verbatim = saved(tmp_path / "verbatim.txt", lexicon.export_solr(verbatim=True))
    rejected = {
        tuple(line.split(" => ")[0].split("\t")) for line in lucene("rules", "en", verbatim)
    }
    assert rejected >= {("standard", "$"), ("stop", "IT"), ("stop", "point of sale")}
    harmful = saved(tmp_path / "harmful.txt", "C++ => C++, cpp")
    assert lucene("expand", harmful, "vitamin C") == ["c cpp vitamin"]
    assert lucene("expand", tmp_path / "safe.txt", "vitamin C", "NodeJS") == [
        "c vitamin",
        "node.js nodejs",
    ]


def test_lucene_reads_what_was_discovered_in_an_awkward_corpus(empty_db, lucene, tmp_path):
    texts = [
        f"In shop {i}, the point of sale (POS) runs on a local area network (LAN), as information "
        f"technology (IT) does. C++, also known as cpp, costs {i} $ on .NET (also called dotnet). "
        f"Room {i} has 802.11, also known as wifi 👍."
        for i in range(6)
    ]
    loaders.load(empty_db, "corpus", [write_corpus(tmp_path / "shop.jsonl", texts)])
    text = lexdb.open(empty_db).export_solr()
    assert rules_of(text)["LAN"] == ["local area network"]
    assert lucene("rules", "en", saved(tmp_path / "rules.txt", text)) == []


@pytest.mark.parametrize("code", ["en", "ja"])
def test_lucene_reads_the_starters_rules(code, lucene, tmp_path):
    lexicon = lexdb.open(lang=code)
    texts = lexicon.export_solr(), lexicon.export_solr(wide=True, min_score=0.3)
    assert all(len(rules_of(text)) > 200 for text in texts)
    files = [saved(tmp_path / f"{i}.txt", text) for i, text in enumerate(texts)]
    assert lucene("rules", code, *files) == []


def test_solr_rules_keep_the_word_and_escape_commas(own_db):
    sql(own_db, "UPDATE words SET word = 'lan,te=>rn' WHERE word = 'lantern'")
    lines = run("export", "solr", "--db", own_db, "--min-score", 0, "--wide").stdout.splitlines()
    (rule,) = [line for line in lines if line.startswith("lamp =>")]
    assert rule.startswith("lamp => lamp, ")
    assert r"lan\,te\=>rn" in rule


def test_graphml_is_the_querys_graph(small_db, tmp_path):
    run("export", "graphml", "A bright boy.", "bright", "--db", small_db, "-o", tmp_path / "g.xml")
    with lexdb.open(small_db) as lexicon:
        edges = set(lexicon.graph("A bright boy.", "bright").edges)
    assert edges
    assert set(nx.read_graphml(tmp_path / "g.xml").edges) == edges


@pytest.mark.skipif(
    not (shutil.which("g++") and Path("/usr/include/mythes.hxx").exists()),
    reason="needs g++ and libmythes-dev",
)
def test_the_mythes_library_reads_the_export(small_db, tmp_path):
    with lexdb.open(small_db) as lexicon:
        lexicon.export_mythes(tmp_path / "th.dat", n=3, min_score=0)
    subprocess.run(
        ["g++", FIXTURES / "mythes_lookup.cpp", "-o", tmp_path / "look", "-lmythes-1.2"], check=True
    )
    for word in ("bright", "lamp", "put off", "smart"):
        printed = subprocess.check_output(
            [tmp_path / "look", tmp_path / "th.idx", tmp_path / "th.dat", word], text=True
        )
        ranked = sql(
            small_db, "SELECT synonym FROM synonym_rankings WHERE word = ? AND rank <= 3", word
        )
        assert sorted(printed.splitlines()) == sorted(synonym for (synonym,) in ranked) != []
