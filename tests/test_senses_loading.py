"""Each kind of source that speaks of senses loads into any database, and comes out again."""

import json
import shutil
import string

import pytest
from conftest import FIXTURES, dump, sql, write_corpus
from test_wordnets import entry, lexicon, saved, synset

import lexdb
from lexdb import loaders
from lexdb.loaders.readers.files import Reading
from lexdb.loaders.starter.pack import pack
from lexdb.storage import starters

MONEY, RIVER = "bank%1:14:00::", "bank%1:17:01::"
BY_THE_HERON = "The heron waded near the bank."
SYNSETS = {
    "money": ("a firm that keeps money and makes loans", "bank lender"),
    "river": ("sloping land beside a river", "bank shore"),
    "pole": ("an upright piece of timber set in the ground", "post pole"),
    "mail": ("letters and parcels that are delivered", "post mail"),
}
KEYS = {"money": "1:14:00::", "river": "1:17:01::", "pole": "1:06:00::", "mail": "1:10:00::"}
TRACES = (b"vexnorth", b"quillwort")


def wordnet(path, name="w", *, keys="identifier", synsets=SYNSETS, defined=True, example=""):
    """`keys` says where the sense keys are: in an "identifier", in each "id", or nowhere."""
    senses, parts = {}, []
    for label, (gloss, words) in synsets.items():
        for word in words.split():
            key, ours = KEYS.get(label, "1:99:00::"), f"{name}-{label}"
            named = {
                "identifier": f'id="{ours}-{word}" dc:identifier="{word.lower()}%{key}"',
                "id": f'id="{name}-{word}__{key.replace(":", ".")}"',
            }.get(keys, f'id="{ours}-{word}"')
            senses.setdefault(word, []).append(f'<Sense {named} synset="{ours}"/>')
        cited = f"<Example>{example}</Example>" if example and label == "river" else ""
        written = synset(f"{name}-{label}", gloss if defined else "")
        parts.append(written.replace("</Synset>", f"{cited}</Synset>"))
    entries = [
        f'<LexicalEntry id="{name}-{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f"{''.join(own)}</LexicalEntry>"
        for word, own in senses.items()
    ]
    text = saved(path, lexicon(name, *entries, *parts)).read_text()
    namespace = 'xmlns:dc="https://globalwordnet.github.io/schemas/dc/"'
    path.write_text(text.replace("<LexicalResource>", f"<LexicalResource {namespace}>"))
    return path


def tagged_sentences():
    return [("The heron waded near the bank of Vexnorth", RIVER)] * 4 + [
        ("She paid the cheque into the bank with a quillwort", MONEY)
    ] * 5


def semcor(folder, sentences=None):
    lines = ["<contextfile concordance=brown>", "<context filename=a paras=yes>"]
    for text, key in sentences or tagged_sentences():
        tag = f"cmd=done pos=NN lemma=bank wnsn=1 lexsn={key.partition('%')[2]}"
        words = (f"<wf {tag if w == 'bank' else 'cmd=ignore'}>{w}</wf>" for w in text.split())
        lines += ["<s snum=1>", *words, "<punc>.</punc>", "</s>"]
    (folder / "tagged.sgml").write_text("\n".join([*lines, "</context>", "</contextfile>"]))
    return "senses", folder / "tagged.sgml", {}


def raganato(folder):
    lines, keys = ['<corpus lang="en">', '<text id="d0">'], []
    for i, (text, key) in enumerate(tagged_sentences()):
        instance = f'<instance id="t{i}" lemma="bank" pos="NOUN">bank</instance>'
        words = (instance if w == "bank" else f"<wf>{w}</wf>" for w in text.split())
        lines += [f'<sentence id="s{i}">', *words, "<wf>.</wf>", "</sentence>"]
        keys.append(f"t{i} {key}\n")
    (folder / "tagged.gold.key.txt").write_text("".join(keys))
    (folder / "tagged.data.xml").write_text("\n".join([*lines, "</text>", "</corpus>"]))
    return "senses", folder / "tagged.data.xml", {}


def wiktextract(folder):
    senses = [
        {"glosses": ["An upright piece of timber that is set in the ground."]},
        {
            "glosses": ["A message on a forum such as Vexnorth."],
            "topics": ["computing"],
            "synonyms": [{"word": "quillwort"}],
        },
    ]
    (folder / "wikt.jsonl").write_text(
        json.dumps({"word": "post", "pos": "noun", "senses": senses})
    )
    return "thesaurus", folder / "wikt.jsonl", {}


def twsi(folder):
    (folder / "twsi.csv").write_text(
        "bank\t1\tlender:40, quillwort:12\nbank\t2\tshore:30, vexnorth:9\n"
    )
    return "thesaurus", folder / "twsi.csv", {}


def freedict(folder):
    entries = [
        "bank <n>\n1. pankki\na firm that keeps money\n2. ranta\nsloping land beside a river\n",
        "quillwort <n>\npankki\n",
        "vexnorth <n>\nranta\n",
    ]
    digits = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
    index, start = "", 0
    for size in map(len, entries):
        index += "\t".join(["w", *(digits[n // 64] + digits[n % 64] for n in (start, size))]) + "\n"
        start += size
    (folder / "eng-fin.index").write_text(index)
    (folder / "eng-fin.dict").write_text("".join(entries))
    return "dictionary", folder / "eng-fin.dict", {}


def later_wordnet(folder):
    more = SYNSETS | {"blog": ("a message on a forum such as Vexnorth", "post quillwort")}
    return "wordnet", wordnet(folder / "later.xml", "later", keys="id", synsets=more), {}


def additions(folder):
    return *later_wordnet(folder)[:2], {"reading": Reading("additions")}


SOURCES = [semcor, raganato, wiktextract, twsi, freedict, later_wordnet, additions]


def add(db, source, **options):
    kind, path, own = source(db.parent)
    return loaders.load(db, kind, path, name="added", **own, **options)[0]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder with a wordnet alone, and with a starter that was packed from it and a corpus."""
    folder = tmp_path_factory.mktemp("built")
    loaders.init(folder / "empty.db", empty=True)
    source = wordnet(folder / "w.xml", example="the otter slid down the bank")
    loaders.load(folder / "empty.db", "wordnet", source)
    full = shutil.copy(folder / "empty.db", folder / "full.db")
    texts = ["The bank or lender sent mail by post.", "A pole stood on the shore by an otter."] * 50
    loaders.load(full, "corpus", write_corpus(folder / "c.jsonl", texts), defer=True)
    loaders.load(full, "corpus", FIXTURES / "articles.jsonl")
    pack(full, folder / "en")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(starters, "PACKED", folder)
        patch.setenv("LEXDB_DATA_DIR", str(folder / "data"))
        loaders.init(folder / "starter.db")
    return folder


@pytest.fixture
def db(built, tmp_path):
    return shutil.copy(built / "empty.db", tmp_path / "own.db")


@pytest.fixture
def copy(built, tmp_path):
    return shutil.copy(built / "starter.db", tmp_path / "copy.db")


@pytest.fixture(params=["db", "copy"])
def either(request):
    return request.getfixturevalue(request.param)


def ranked(db, text=BY_THE_HERON, word="bank"):
    with lexdb.open(db) as opened:
        return opened.senses(text, word, pos="n").senses


def chance(db, key):
    return next(sense.probability for sense in ranked(db) if sense.key == key)


def listing(db, word):
    with lexdb.open(db) as opened:
        return [sense for sense in opened.synonyms(word).senses if sense.key]


def answers(db):
    with lexdb.open(db) as opened:
        return [
            answer
            for text, word in ((BY_THE_HERON, "bank"), ("He read the post on a forum.", "post"))
            for answer in (
                opened.senses(text, word),
                opened.substitute(text, word),
                opened.synonyms(word, all_sources=True),
            )
        ]


def traces(db):
    return [trace for trace in TRACES if trace in db.read_bytes().lower()]


def assert_in_step(db):
    """A word with several senses has an affinity for each of them with each of its candidates."""
    expected = sql(
        db,
        """SELECT word, c.pos, count(*) * length(others) / 4 FROM candidates AS c
           JOIN words ON words.id = c.word_id
           JOIN known_senses AS k ON lemma = word AND k.pos = c.pos
           GROUP BY 1, 2 HAVING count(*) > 1""",
    )
    stored = sql(db, "SELECT word, pos, length(amounts) FROM affinities JOIN words ON id = word_id")
    assert sorted(stored) == sorted(expected) != []


@pytest.mark.parametrize("source", [semcor, raganato])
def test_tagged_text_changes_the_sense_that_is_chosen(db, source):
    texts = (BY_THE_HERON, "She paid the cheque into the bank.")
    assert len({ranked(db, text)[0].key for text in texts}) == 1
    assert add(db, source) == loaders.Loaded("added", "added", 9, "sense tags")
    assert [ranked(db, text)[0].key for text in texts] == [RIVER, MONEY]
    assert lexdb.open(db).substitute(BY_THE_HERON, "bank").substitutes[0].lemma == "shore"


def test_tagged_text_needs_no_wordnet(empty_db):
    add(empty_db, semcor)
    assert [(s.key, s.definition) for s in ranked(empty_db)] == [(RIVER, None), (MONEY, None)]
    loaders.load(empty_db, "wordnet", wordnet(empty_db.parent / "w.xml"))
    assert [(s.key, s.definition) for s in ranked(empty_db)] == [
        (RIVER, SYNSETS["river"][0]),
        (MONEY, SYNSETS["money"][0]),
    ]


def test_a_weight_multiplies_tagged_text_but_not_its_counts(either):
    def of_the_river(folder):
        return semcor(folder, tagged_sentences()[:1])

    chances = [chance(either, RIVER)]
    for weight in (0.2, 1, 20):
        add(either, of_the_river, weight=weight)
        chances.append(chance(either, RIVER))
        assert {s.key: s.count for s in listing(either, "bank")} == {RIVER: 1, MONEY: 0}
    assert chances == sorted(set(chances))


def test_a_dictionary_adds_only_the_sense_that_the_wordnet_lacks(either):
    add(either, wiktextract)
    senses = listing(either, "post")
    assert [s.key for s in senses] == ["post%1:06:00::", "post%1:10:00::", "post#n3"]
    assert "upright piece of timber" in senses[0].gloss
    assert (senses[2].source, senses[2].synonyms) == ("added", ["quillwort"])
    assert senses[2].gloss == "A message on a forum such as Vexnorth."
    found = lexdb.open(either).substitute("Read the post.", "post", sense="post#n3")
    assert found.substitutes[0].lemma == "quillwort"


@pytest.mark.parametrize("source", [twsi, freedict])
def test_meanings_bring_candidates_to_their_own_senses(db, source):
    add(db, source)
    assert len(ranked(db)) == 2
    found = lexdb.open(db).substitute(BY_THE_HERON, "bank").substitutes
    senses = {s.lemma: s.sense for s in found}
    assert (senses["quillwort"], senses["vexnorth"]) == (MONEY, RIVER)


def test_a_dictionary_that_its_index_no_longer_fits_is_refused(db):
    kind, path, _ = freedict(db.parent)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(lexdb.InputError, match="line endings"):
        loaders.load(db, kind, path)


def test_additions_keep_only_what_is_new(either):
    assert add(either, additions).size == 1
    assert [s.synonyms for s in listing(either, "post")] == [["pole"], ["mail"], ["quillwort"]]
    assert len(listing(either, "bank")) == 2
    assert sql(either, "SELECT licence FROM sources WHERE name = 'added'") == [("CC0",)]


def test_additions_to_nothing_are_the_whole_wordnet(empty_db):
    add(empty_db, additions)
    assert [s.synonyms for s in listing(empty_db, "bank")] == [["lender"], ["shore"]]


def test_an_unknown_format_of_wordnet_is_refused(empty_db, tmp_path):
    with pytest.raises(lexdb.InputError, match=r"'addition'.*additions"):
        loaders.load(empty_db, "wordnet", wordnet(tmp_path / "w.xml"), reading=Reading("addition"))


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("identifier", [MONEY, RIVER]),
        ("id", [MONEY, RIVER]),
        (None, ["bank#w-money", "bank#w-river"]),
    ],
)
def test_where_sense_keys_come_from(empty_db, tmp_path, keys, expected):
    loaders.load(empty_db, "wordnet", wordnet(tmp_path / "w.xml", keys=keys))
    assert [sense.key for sense in listing(empty_db, "bank")] == expected


def test_words_that_share_a_key_each_show_their_sense(empty_db, tmp_path):
    synsets = {"planet": ("the third planet", "Earth earth globe")}
    loaders.load(empty_db, "wordnet", wordnet(tmp_path / "w.xml", synsets=synsets))
    for word, other in (("Earth", "earth"), ("earth", "Earth")):
        assert [set(s.synonyms) for s in listing(empty_db, word)] == [{other, "globe"}]


@pytest.mark.parametrize("keys", ["id", None])
def test_two_wordnets_give_a_sense_once_with_its_definition(empty_db, tmp_path, keys):
    loaders.load(empty_db, "wordnet", wordnet(tmp_path / "a.xml", defined=False))
    loaders.load(empty_db, "wordnet", wordnet(tmp_path / "b.xml", "b", keys=keys))
    assert [(s.key, s.synonyms, s.gloss) for s in listing(empty_db, "bank")] == [
        (MONEY, ["lender"], SYNSETS["money"][0]),
        (RIVER, ["shore"], SYNSETS["river"][0]),
    ]


def test_senses_with_no_key_and_no_synonym_are_told_apart_by_definition(empty_db, tmp_path):
    glosses = ["a row of similar switches", "sloping land beside a river", "a store of blood"]
    for name, own in (("a", glosses[:2]), ("b", glosses[:0:-1])):
        synsets = {f"s{i}": (gloss, "bank") for i, gloss in enumerate(own)}
        file = wordnet(tmp_path / f"{name}.xml", name, keys=None, synsets=synsets)
        loaders.load(empty_db, "wordnet", file)
    assert [sense.gloss for sense in listing(empty_db, "bank")] == glosses


def test_an_extension_adds_its_synonym_to_the_sense(empty_db, tmp_path):
    more = lexicon(
        "x", entry("riverside", "w-river"), '<ExternalSynset id="w-river"/>', extends="w"
    )
    loaders.load(
        empty_db, "wordnet", [wordnet(tmp_path / "w.xml"), saved(tmp_path / "x.xml", more)]
    )
    assert [s.synonyms for s in listing(empty_db, "bank")] == [["lender"], ["shore", "riverside"]]
    assert [s.synonyms for s in listing(empty_db, "riverside")] == [["bank", "shore"]]


def test_the_starters_own_wordnet_adds_only_its_definitions(copy, built):
    tables = ("SELECT * FROM candidates", "SELECT * FROM affinities")
    before = [sql(copy, table) for table in tables], ranked(copy, "An otter slid down the bank.")
    loaders.load(copy, "wordnet", built / "w.xml")
    after = ranked(copy, "An otter slid down the bank.")
    assert [sql(copy, table) for table in tables] == before[0]
    assert [s.definition for s in after] == [SYNSETS["river"][0], SYNSETS["money"][0]]
    assert [s.probability for s in after] == pytest.approx(
        [s.probability for s in before[1]], abs=0.002
    )


def test_a_wordnet_of_format_1_has_no_keys_but_matches_each_sense(copy, built):
    loaders.load(copy, "wordnet", built / "w.xml", defer=True)
    sql(copy, "DELETE FROM sense_keys WHERE synset_id IN (SELECT id FROM synsets WHERE gloss > '')")
    loaders.refresh(copy)
    assert [(s.key, s.synonyms, s.gloss) for s in listing(copy, "bank")] == [
        (MONEY, ["lender"], SYNSETS["money"][0]),
        (RIVER, ["shore"], SYNSETS["river"][0]),
    ]


def test_a_sense_whose_key_and_members_changed_is_known_by_its_definition(either, tmp_path):
    synsets = {"edge": ("the sloping land beside a river", "bank riverside")}
    loaders.load(either, "wordnet", wordnet(tmp_path / "b.xml", "b", synsets=synsets))
    assert [s.synonyms for s in listing(either, "bank")] == [["lender"], ["shore", "riverside"]]


def test_a_wordnet_defines_the_senses_that_a_starter_has_as_its_additions(
    built, tmp_path, monkeypatch
):
    full = shutil.copy(built / "full.db", tmp_path / "full.db")
    file = wordnet(tmp_path / "b.xml", "b", synsets=SYNSETS | {"blog": ("a white lamp", "post")})
    loaders.load(full, "wordnet", file, reading=Reading("additions"))
    pack(full, tmp_path / "en")
    monkeypatch.setattr(starters, "PACKED", tmp_path)
    monkeypatch.setenv("LEXDB_DATA_DIR", str(tmp_path / "data"))
    loaders.init(db := tmp_path / "own.db")
    assert [sense.definition for sense in ranked(db, "A post.", "post")] == [None] * 3
    loaders.load(db, "wordnet", file)
    assert sorted(sense.definition for sense in ranked(db, "A post.", "post")) == [
        "a white lamp",
        SYNSETS["pole"][0],
        SYNSETS["mail"][0],
    ]
    assert_in_step(db)


def test_a_sense_that_only_its_definition_shows_to_be_new_gets_affinities(built, tmp_path):
    """The members of its synset are those of one of the starter's."""
    twice = SYNSETS | {"other": ("a ridge under the sea", "bank shore")}
    db = shutil.copy(built / "starter.db", tmp_path / "own.db")
    loaders.load(db, "wordnet", wordnet(tmp_path / "b.xml", "b", synsets=twice), name="added")
    assert len(ranked(db)) == 3
    assert_in_step(db)
    loaders.unload(db, "added")
    assert len(ranked(db)) == 2
    assert_in_step(db)


@pytest.mark.parametrize("source", SOURCES)
def test_unloading_restores_every_answer_and_leaves_no_trace(either, source):
    before = answers(either)
    add(either, source)
    assert traces(either)
    assert answers(either) != before
    assert_in_step(either)
    loaders.unload(either, "added")
    assert traces(either) == []
    assert answers(either) == before
    assert_in_step(either)


def test_later_sources_keep_their_senses_when_words_are_renumbered(either, tmp_path):
    plain = shutil.copy(either, tmp_path / "plain.db")
    (tmp_path / "first.csv").write_text("zymurgy,vexnorth\nheron,aardwolf\nquillwort,forum\n")
    loaders.load(either, "thesaurus", tmp_path / "first.csv", defer=True)
    for path in (either, plain):
        for source in (semcor, twsi, wiktextract):
            loaders.load(path, *source(tmp_path)[:2], defer=True)
    loaders.unload(either, "first")
    loaders.refresh(plain)
    clues = """SELECT meaning_id, own.word, clue, other.word, count FROM clues
        JOIN meanings ON meanings.id = meaning_id JOIN words AS own ON own.id = meanings.word_id
        JOIN words AS other ON other.id = clues.word_id ORDER BY 1, 2, 3, 4"""
    assert sql(either, clues) == sql(plain, clues)
    assert b"zymurgy" not in either.read_bytes()
    assert_in_step(either)
    assert ranked(either) == ranked(plain)
    ours, theirs = (lexdb.open(p).substitute(BY_THE_HERON, "bank") for p in (either, plain))
    assert {s.lemma: s.sense for s in ours.substitutes} == {
        s.lemma: s.sense for s in theirs.substitutes
    }


@pytest.mark.parametrize("source", SOURCES)
def test_a_deferred_load_and_a_refresh_are_the_same_as_a_load(either, tmp_path, source):
    deferred = shutil.copy(either, tmp_path / "deferred.db")
    add(either, source)
    add(deferred, source, defer=True)
    assert "refresh" in lexdb.open(deferred).senses(BY_THE_HERON, "bank").note
    loaders.refresh(deferred)
    assert answers(deferred) == answers(either)
    assert set(dump(deferred)) == set(dump(either))


def test_terms_leave_the_senses_alone_and_come_first(copy, tmp_path):
    add(copy, later_wordnet)
    sql(copy, "UPDATE known_senses SET label = 'kept'")
    (tmp_path / "terms.csv").write_text("bank,moneybox\n")
    loaders.load(copy, "thesaurus", tmp_path / "terms.csv")
    assert {sense.label for sense in ranked(copy)} == {"kept"}
    assert lexdb.open(copy).substitute(BY_THE_HERON, "bank").substitutes[0].lemma == "moneybox"
    assert_in_step(copy)
