"""The Datamuse routes, through the python-datamuse client and on small databases."""

import re
from fnmatch import fnmatchcase

import httpx
import pytest
from conftest import FIXTURES, write_corpus
from datamuse import Datamuse
from hypothesis import given, settings, strategies
from test_web import plain

import lexdb
from lexdb import loaders
from lexdb.collocations.patterns import Letters, parse


def client_of(url):
    client = Datamuse()
    client.api_root = url
    return client


def words(items):
    return [item["word"] for item in items]


def found(db, **relations):
    return [each.word for each in lexdb.open(db).associations(relations)]


@pytest.mark.parametrize(
    ("asked", "wanted", "unwanted"),
    [
        ({"ml": "spoon", "sp": "*a"}, "spatula", "ladle"),
        ({"sp": "t??k"}, "talk", "think"),
        ({"sp": "hipopatamus"}, "hippopotamus", "hipopatamus"),
        ({"sp": "l?b?n?n"}, "Lebanon", "lebanon"),
        ({"sp": "w*", "lc": "drink", "max": 5}, "water", "who"),
        ({"rel_jjb": "ocean", "topics": "temperature", "max": 8}, "warm", "great"),
        ({"rel_jja": "gradual"}, "increase", "and"),
        ({"rel_jja": "yellow"}, "flowers", "green"),
        ({"rel_spc": "gondola"}, "boat", "gondola"),
        ({"rel_gen": "boats"}, "gondola", "vessel"),
        ({"rel_com": "car"}, "accelerator", "elevator"),
        ({"rel_par": "trunk"}, "tree", "bark"),
        ({"rel_bga": "wreak"}, "havoc", "to"),
        ({"rel_bgb": "havoc"}, "wreak", "the"),
        ({"rel_syn": ["big", "great"]}, "large", "outstanding"),
        ({"rel_gen": "national capital", "rel_bga": "in"}, "London", "london"),
        ({"rel_gen": "果物", "sp": "*ゴ", "md": "pf", "qe": "sp"}, "リンゴ", "バナナ"),
        ({"rel_spc": "りんご"}, "果物", "リンゴ"),
        ({"sp": "？？", "v": "ja"}, "こと", "of"),
    ],
)
def test_constraints(url, asked, wanted, unwanted):
    answer = words(client_of(url).words(**asked))
    assert wanted in answer
    assert unwanted not in answer


def test_a_constraint_is_whole_before_the_others_apply(url):
    """Thousands of words follow "the" more often than this one does."""
    assert words(client_of(url).words(rel_jja="the", sp="zeb*", max=1)) == ["zebra"]


def test_a_pattern_gives_the_commonest_words_first(url):
    answer = client_of(url).words(sp="b??????", md="f", max=1000)
    rates = [float(item["tags"][0].removeprefix("f:")) for item in answer]
    assert len({word.lower() for word in words(answer)}) == 1000
    assert rates == sorted(rates, reverse=True)


def test_the_part_of_speech_that_fits_the_query_is_first(url):
    tags = [
        client_of(url).words(ml=word, sp="refus?", md="p")[0]["tags"] for word in ("deny", "trash")
    ]
    assert [each[0] for each in tags] == ["v", "n"]


@pytest.mark.parametrize(
    ("typed", "word"),
    [("volc", "volcano"), ("rawand", "Rwanda"), ("hot d", "hot dog"), ("たべ", "食べる")],
)
def test_suggestions(url, typed, word):
    answer = words(client_of(url).suggest(typed))
    assert word in answer
    assert len(answer) <= 10


def test_no_pattern_reaches_a_slur(url):
    client = client_of(url)
    answer = words(client.words(sp="*f?ck*") + client.words(sp="negro*") + client.suggest("nigg"))
    assert "fickle" in answer
    assert not [word for word in answer if re.search("fuck|negro|nigge", word.lower())]
    assert "swank" in words(client.words(sp="?wank"))


TEXTS = ["tract", "trait", "absolute", "scrabble", "water", "spoon", "spine", "banana", "a-b", "c#"]


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("tra#t", "tract"),
        ("tra@t", "trait"),
        ("?????, *o*", "spoon"),
        ("//soulbeat", "absolute"),
        ("//blabrcs//e", "scrabble"),
        ("//we???", "water"),
        ("*//noo//", "spoon"),
        ("sp???-ei", "spoon"),
        ("*+ban", "banana"),
        ("?-?", "a-b"),
        (r"*\-b", "a-b"),
        (r"?\#", "c#"),
        ("*語", ""),
        ("*a" * 99, ""),
    ],
    ids=lambda value: value[:12],
)
def test_wildcards(pattern, matches):
    assert [TEXTS[i] for i in Letters(TEXTS).matching(parse(pattern))] == matches.split()


few_letters = strategies.lists(strategies.text("ab語", min_size=1, max_size=6), max_size=20)


@settings(max_examples=200)
@given(few_letters, strategies.text("ab語*?", min_size=1, max_size=6))
def test_stars_and_question_marks_match_as_in_a_shell(texts, pattern):
    wanted = [i for i, text in enumerate(texts) if fnmatchcase(text, pattern)]
    assert sorted(Letters(texts).matching(parse(pattern))) == wanted


@pytest.mark.parametrize("typed", ["abcd", "acbd", "abd", "abxcd", "axcd"])
def test_a_beginning_may_have_one_mistake(typed):
    assert Letters(["abcdef", "aefghi", "xbcdef"]).nearly_beginning(typed).tolist() == [0]


def test_an_echo_comes_once_with_its_lemmas_definitions(small_url):
    client = client_of(small_url)
    first, *others = client.words(sp="lamps", qe="sp", md="dp")
    assert (first["word"], first["tags"], first["defHeadword"]) == ("lamps", ["query", "n"], "lamp")
    assert first["defs"] == ["n\ta device that gives light"]
    assert "lamps" not in words(others)
    assert first["score"] > others[0]["score"]
    assert client.words(rel_spc="lamp") == [{"word": "device", "score": 1000}]
    assert client.words(sp="zzzz", qe="sp", md="dpf")[0]["tags"] == ["query", "u", "f:0.000000"]


def test_an_empty_search_box_has_no_suggestions(small_url):
    assert client_of(small_url).suggest("") == []


def test_answers_follow_a_load(empty_db, tmp_path):
    lexicon = lexdb.open(empty_db)
    asked = [{"sp": "*"}, {"sp": "lamp"}, {"topics": "lamp"}, {"rel_bgb": "a"}, {"rel_gen": "a"}]
    assert not any(lexicon.associations(each, md="dpf") for each in asked)
    assert lexicon.completions("lamp") == []
    loaders.load(empty_db, "wordnet", [FIXTURES / "wordnet.xml"])
    assert set(found(empty_db, rel_gen="device")) == {"lamp", "lantern"}
    texts = ["The kubelet starts. The kubelet stops. The kubeconfig is read."]
    loaders.load(empty_db, "corpus", [write_corpus(tmp_path / "a.jsonl", texts)])
    assert [each.word for each in lexicon.completions("Kube")] == ["kubelet", "kubeconfig"]
    assert found(empty_db, rel_bga="kubelet", sp="*ps") == ["stops"]


def test_a_language_without_rules_of_its_own(tmp_path):
    db = tmp_path / "de.db"
    loaders.init(db, empty=True, lang="de")
    texts = ["Die Bäume sind grün. Die Bäume sind groß. Die Bären sind braun."]
    loaders.load(db, "corpus", [write_corpus(tmp_path / "a.jsonl", texts)])
    spelt, following, absent = plain(
        [db], "/words?sp=BÄ*&md=dpf&v=de", "/words?rel_bga=Bäume", "/words?sp=a*&v=es"
    )
    assert words(spelt.json()) == ["bäume", "bären"]
    assert words(following.json()) == ["sind"]
    assert absent.status_code == 400


@pytest.mark.parametrize(
    ("path", "saying"),
    [
        *(
            (f"/words?{name}=lamp", "about sound")
            for name in ("sl", "rel_rhy", "rel_hom", "rel_cns")
        ),
        ("/words?sp=lamp&md=fr", "about sound"),
        ("/words?sp=lamp&md=s", "about sound"),
        ("/words?sp=lamp&md=x", "d (definitions)"),
        ("/words?rel_xyz=lamp", "Use one or more of"),
        ("/words?md=d", "Use one or more of"),
        ("/words?sp=lamp&qe=ml", "qe=sp"),
        ("/words?sp=a*&sp=b*", "only once"),
        ("/words?topics=a,b,c,d,e,f", "at most 5"),
        ("/words?sp=*,*,*,*,*,*", "at most 5"),
        ("/words?sp=//a*", "may include ?"),
        ("/words?sp=" + "*" * 201, "limit of 200"),
        ("/words?" + "rel_syn=a&" * 11, "at most 10"),
        ("/words?sp=a*&v=enwiki", "no such vocabulary"),
        ("/sug?s=a&max=0", "between 1 and"),
        ("/sug?q=a", "Use s"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_request_gets_a_clear_400(small_url, path, saying):
    response = httpx.get(small_url + path)
    assert response.status_code == 400
    assert saying in response.json()["error"]


@pytest.mark.parametrize(
    ("hidden", "refused"),
    [
        ("synsets", ["md=d"]),
        ("word_senses", ["md=d", "rel_spc=lamp"]),
        ("pair_counts", ["rel_bga=the", "topics=lamp"]),
        ("word_counts", ["md=f"]),
    ],
)
def test_a_parameter_needs_the_tables_that_it_draws_on(small_db, hidden, refused):
    rules = {"databases": {"small": {"tables": {hidden: {"allow": False}}}}}
    asked = ["max=5", "md=d", "md=f", "rel_spc=lamp", "rel_bga=the", "topics=lamp"]
    replies = plain([small_db], *(f"/words?sp=*&{each}" for each in asked), metadata=rules)
    assert [reply.status_code for reply in replies] == [403 if a in refused else 200 for a in asked]


def test_a_private_database_gives_no_suggestions(small_db):
    rules = {"databases": {"small": {"allow": False}}}
    replies = plain([small_db], "/sug?s=la", "/sug?s=la&v=en", "/words?sp=*", metadata=rules)
    assert {reply.status_code for reply in replies} == {403}
