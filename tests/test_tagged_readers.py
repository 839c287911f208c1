"""Sense-tagged text, dictionaries' meanings and judged items. The fixtures are model-labelled."""

import gzip
import io
import json
import lzma
import string
import tarfile

import pytest

import lexdb
from lexdb import limits
from lexdb.loaders.readers.files import Reading
from lexdb.loaders.readers.synonyms.formats import FORMATS, choose_format
from lexdb.loaders.readers.synonyms.groups import Meaning
from lexdb.loaders.readers.tagged.formats import read_tagged
from lexdb.loaders.readers.tagged.prose import as_prose
from lexdb.loaders.training import gold
from lexdb.storage.codes import ADJECTIVE, NOUN, VERB
from lexdb.storage.labels import Label

SEMCOR = """<contextfile concordance=brown>
<context filename=br-x01 paras=yes>
<p pnum=1>
<s snum=1>
<wf cmd=done rdf=person pos=NNP lemma=person wnsn=1 lexsn=1:03:00:: pn=person>Zoë_Lee</wf>
<wf cmd=ignore pos=MD>can</wf>
<wf cmd=done pos=RB lemma=n't wnsn=0 lexsn=4:02:00::>n't</wf>
<wf cmd=done pos=VB lemma=take_off wnsn=3;1 lexsn=2:38:02::;2:38:00::>take_off</wf>
<punc>.</punc>
</s>
<s snum=2>
<punc>``</punc>
<wf cmd=done pos=JJ lemma=previous wnsn=1 lexsn=5:00:00:preceding(a):00>Previous</wf>
<wf cmd=done rdf=foot pos=NN lemma=foot wnsn=0;1 lexsn=1:08:09::;1:08:01::>feet</wf>
<punc>''</punc>
<punc>.</punc>
</s>
</p>
</context>
</contextfile>
"""
GLOSSTAG = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE wordnet SYSTEM "glosstag.dtd">
<wordnet ver="3.0">
<synset id="v1" pos="v"><keys><sk>jut%2:42:00::</sk></keys>
<gloss desc="orig"><orig>not read</orig></gloss>
<gloss desc="wsd">
<classif><wf sep="">(</wf><wf sep="">law</wf><wf>)</wf></classif>
<def>
<cf coll="a,b"><glob coll="a"><id lemma="stick out" sk="stick_out%2:42:01::"/></glob>
<glob coll="b"><id lemma="stick up" sk="stick_up%2:42:00::"/></glob>stick</cf>
<cf coll="a">out</cf><wf>or</wf><cf coll="b">up</cf>
<wf><id lemma="purposefully ignored" sk="purposefully_ignored%0:00:00::"/>when</wf>
<wf sep=""><id lemma="scanty" sk="scanty%3:00:00:meager:00"/>scanty</wf><wf>;</wf>
</def>
<ex><qf rend="dq"><wf>The</wf><qf rend="sq"><wf sep="-">café</wf><wf sep="">bar</wf></qf>
<wf sep=""><id lemma="jut" sk="jut%2:42:00::"/>juts</wf></qf><wf>-</wf><wf>Anon</wf></ex>
</gloss></synset>
</wordnet>
"""
RAGANATO = """<?xml version="1.0" encoding="UTF-8" ?>
<corpus lang="en">
<text id="d0"><sentence id="d0.s0">
<wf>Zoë</wf><wf>&apos;s</wf>
<instance id="d0.s0.t0" lemma="corner_shop" pos="NOUN">corner shop</instance>
<instance id="d0.s0.t1" lemma="run" pos="VERB">runs</instance><wf>.</wf>
</sentence><sentence id="d0.s1"><wf>Yes</wf><wf>!</wf></sentence></text>
<text id="d1"><sentence id="d1.s0"><instance id="d1.s0.t0" lemma="go">Go</instance></sentence>
</text>
</corpus>
"""
KEYS = "d0.s0.t0 corner_shop%1:06:00::\nd0.s0.t1 run%2:41:00:: run%2:35:00::\n"
TWSI = "bank\t1\tlender:12, savings bank:3\nbank\t2\tshore:8, lender:1, bank:2\ncar\t1\tauto:5\n"
MARKED = (
    "# Verbs\nrun.v\tZoë [runs] a shop.\tmanage;co-own\tkeep; manage\n\nbig.a\t[Big] cat\tlarge\t\n"
)


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        compress = {".gz": gzip.compress, ".xz": lzma.compress}.get(path.suffix, bytes)
        path.write_bytes(compress(text.encode()))
        return path

    return save


def tagged(path, keys=None, **options):
    return list(read_tagged(path, Reading(**options), keys))


def tags(found):
    return [(found.text[tag.start : tag.end], tag.lemma, tag.pos, *tag.keys) for tag in found.tags]


def groups(path, kind="thesaurus"):
    return list(choose_format(kind, path, Reading()).read(path, Reading()))


def archive(path, members):
    with tarfile.open(path, "w:xz" if path.suffix == ".xz" else "w") as tar:
        for name, text in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            tar.addfile(entry, io.BytesIO(text.encode()))
    return path


@pytest.mark.parametrize(
    ("tokens", "expected"),
    [
        ("`` I do n't , '' he said -LRB- twice -RRB- .", '"I don\'t," he said (twice).'),
        ("a `` fair `` deal -- at $ 5 , or 3 %", 'a "fair" deal — at $5, or 3%'),
        ("the boys ' dog 's ' odd ' 10 - hour nap", "the boys' dog's 'odd' 10-hour nap"),
        ("it won n't , ca n't and/or a .22 gun", "it won't, can't and/or a .22 gun"),
        ("a cafe\u0301_bar", "a caf\u00e9 bar"),
    ],
)
def test_tokens_are_spaced_as_prose(tokens, expected):
    assert as_prose([tokens.split()])[0] == expected


def test_semcor(saved, caplog):
    [found] = tagged(saved("br-x01", SEMCOR))
    assert found.text == 'Zoë Lee can\'t take off.\n\n"Previous feet".'
    assert tags(found) == [
        ("take off", "take off", VERB, "take_off%2:38:02::", "take_off%2:38:00::"),
        ("Previous", "previous", ADJECTIVE, "previous%5:00:00:preceding:00"),
        ("feet", "foot", NOUN, "foot%1:08:01::"),
    ]
    assert "Skipped 2 of 5 sense tags" in caplog.text


def test_semcor_as_xml(saved):
    word = '<wf lemma="r&amp;d" wnsn="1" lexsn="1:04:00::">R&amp;D</wf>'
    [found] = tagged(saved("a.xml", f"<contextfile><context><s>{word}</s></context></contextfile>"))
    assert tags(found) == [("R&D", "r&d", NOUN, "r&d%1:04:00::")]


def test_an_archive_and_a_folder_are_read_in_the_same_order(saved, tmp_path, caplog):
    members = {
        "s/b/1": SEMCOR.replace("Zoë", "Bo"),
        "s/README": "About <contextfile>.",
        "s/a/._2": "hidden",
        "s/a/2": SEMCOR.replace("Zoë", "Al"),
        "s/notes.txt": "Something else.",
        "s/x.gold.key.txt": KEYS,
        "s/x.data.xml": RAGANATO,
    }
    for name, text in members.items():
        saved(name, text)
    found = tagged(archive(tmp_path / "s.tar.xz", members))
    assert [each.text[:2] for each in found] == ["Al", "Bo", "Zo", "Go"]
    assert "Skipped 1 of the files" in caplog.text
    assert tagged(tmp_path / "s") == found
    assert tagged(tmp_path / "s", format="semcor") == found[:2]


def test_a_cut_archive_is_refused(tmp_path):
    path = archive(tmp_path / "s.tar", {"a": SEMCOR})
    path.write_bytes(path.read_bytes()[:700])
    with pytest.raises(lexdb.InputError, match="not a whole tar archive"):
        tagged(path)


def test_tagged_glosses(saved):
    definition, example = tagged(saved("verb.xml.xz", GLOSSTAG))
    assert definition.text == "stick out or up when scanty"
    assert (definition.defines, definition.is_example) == ("jut%2:42:00::", False)
    assert tags(definition) == [
        ("stick", "stick up", VERB, "stick_up%2:42:00::"),
        ("stick out", "stick out", VERB, "stick_out%2:42:01::"),
        ("scanty", "scanty", ADJECTIVE, "scanty%5:00:00:meager:00"),
    ]
    assert (example.text, example.defines, example.is_example) == ("The 'café-bar' juts", "", True)
    assert tags(example) == [("juts", "jut", VERB, "jut%2:42:00::")]


def test_an_all_words_set(saved, caplog):
    path = saved("Mine.data.xml.gz", RAGANATO)
    with pytest.raises(lexdb.InputError, match=r"no mine\.gold\.key\.txt beside it"):
        tagged(path)
    first, second = tagged(path, saved("other/keys", KEYS))
    assert first.text == "Zoë's corner shop runs.\n\nYes!"
    assert tags(first) == [
        ("corner shop", "corner shop", NOUN, "corner_shop%1:06:00::"),
        ("runs", "run", VERB, "run%2:41:00::", "run%2:35:00::"),
    ]
    assert [tag.id for tag in first.tags] == ["d0.s0.t0", "d0.s0.t1"]
    assert "1 with no key" in caplog.text
    saved("Mine.gold.key.txt", KEYS)
    assert tagged(path) == [first, second]


@pytest.mark.parametrize(
    ("keys", "saying"),
    [("d0.s0.t0 bn:001n\n", "line 1: expected"), ("d9 go%2:38:00::\n", "keys that goes with it")],
)
def test_the_wrong_keys_are_refused(saved, keys, saying):
    with pytest.raises(lexdb.InputError, match=saying):
        tagged(saved("a.xml", RAGANATO), saved("keys", keys))


@pytest.mark.parametrize(
    ("text", "options", "saying"),
    [
        ("Plain words.", {}, "Cannot tell what"),
        ("", {}, "Cannot tell what"),
        (SEMCOR, {"format": "conll"}, "Unknown format"),
        (SEMCOR, {"encoding": "nothing"}, "Unknown encoding"),
        (SEMCOR[:400], {}, "ends before </context>"),
        (SEMCOR.replace("lexsn=", "lexsn=x"), {}, "malformed sense key.*line 8"),
        (GLOSSTAG[:600], {}, "not well-formed XML"),
        (GLOSSTAG.replace("SYSTEM", '[<!ENTITY a "b">] SYSTEM'), {}, "entities"),
        (GLOSSTAG.replace("<sk>jut%", "<sk>"), {}, "v1 has no sense key"),
        (RAGANATO, {"format": "glosstag"}, "no words tagged"),
    ],
)
def test_bad_tagged_text_is_refused_by_its_cause(saved, text, options, saying):
    with pytest.raises(lexdb.InputError, match=saying):
        tagged(saved("a", text), **options)


@pytest.mark.parametrize("text", [SEMCOR, GLOSSTAG])
def test_a_tagged_document_has_a_limit(saved, monkeypatch, text):
    monkeypatch.setattr(limits, "TAGGED_CHARACTERS", 300)
    with pytest.raises(lexdb.InputError, match="over the limit"):
        tagged(saved("a", text))


@pytest.fixture
def meanings(saved):
    def read(*senses, pos="noun"):
        entries = [
            {"word": "post", "pos": pos, "senses": senses},
            {"word": "bug", "senses": [{"glosses": ["An insect."]}]},
        ]
        return groups(saved("a.jsonl", "\n".join(map(json.dumps, entries))))[0].meanings

    return read


def test_a_wiktionary_sense_is_a_meaning(meanings, caplog):
    sense = {
        "glosses": ["A message.", "A message in a forum."],
        "examples": [{"text": "Her post spread."}, {"ref": "1999"}],
        "synonyms": [{"word": "entry"}, {"word": "screed", "tags": ["derogatory"]}],
        "tags": ["countable", "Internet", "informal", "of a person", "US"],
        "topics": ["computing"],
    }
    assert meanings(sense, {"glosses": ["Synonym of mail."]}) == [
        Meaning(
            "A message in a forum.",
            ("Her post spread.",),
            {"entry": 1},
            {Label.COUNTABLE: 1},
            ("computing", "Internet"),
        ),
        Meaning("Synonym of mail.", synonyms={"mail": 1}),
    ]
    assert not caplog.text
    assert not meanings(sense, pos="name")


@pytest.mark.parametrize(
    ("gloss", "is_kept"),
    [
        ("plural of pole", False),
        ("third-person singular simple present indicative form of pose", False),
        ("Alternative letter-case form of Post", False),
        ("UK, Ireland and India standard spelling of poste", False),
        ("Short for postscript.", False),
        ("A form of mail.", True),
        ("The plural of a noun.", True),
        ("Expressing or indicative of haste.", True),
        ("Involving the contraction of a muscle.", True),
    ],
)
def test_only_a_definition_is_a_meaning(meanings, gloss, is_kept):
    assert bool(meanings({"glosses": [gloss]})) == is_kept
    assert not meanings({"glosses": [gloss], "form_of": [{"word": "pose"}]})


@pytest.mark.parametrize(
    ("written", "is_marginal"),
    [
        ("now rare", True),
        ("UK dialectal", True),
        ("chiefly Scotland", True),
        ("Southern US", True),
        ("Northern-England", True),
        ("New England", True),
        ("Australia,US", False),
        ("originally Australia", False),
        ("British slang", False),
    ],
)
def test_marginal_senses(meanings, written, is_marginal):
    [found] = meanings({"glosses": ["A pole."], "tags": written.split(",")})
    assert (found.is_marginal, found.topics) == (is_marginal, ())


def test_freedict_meanings_share_translations(saved):
    entries = [
        "post /p/ <n>\n1. tolppa, paalu 2.\nsports: goal pole\n 3.\nlong stake\n"
        "2. [[uusi]] [[viesti]]\n(dated, countable) message\n",
        "pole <n>\ntolppa, paalu\n",
        "stake <n>\npaalu\n",
        "prop <v>\npaalu\n",
        "Post <pn>\ntolppa\na newspaper\n",
    ]
    digits = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
    index, start = "", 0
    for size in map(len, entries):
        index += "\t".join(["w", *(digits[n // 64] + digits[n % 64] for n in (start, size))]) + "\n"
        start += size
    saved("eng-fin.index", index)
    found = groups(saved("eng-fin.dict", "".join(entries)), "dictionary")
    defined = {group.words[0]: group for group in found if group.meanings}
    assert list(defined) == ["post", "pole", "stake"]
    assert (defined["post"].pos, defined["post"].synonyms) == (NOUN, [])
    assert defined["post"].meanings == [
        Meaning(
            "goal pole; long stake",
            synonyms={"pole": 1 + 2**-0.5, "stake": 2**-0.5},
            topics=("sports",),
        ),
        Meaning("message", labels={Label.COUNTABLE: 1}, is_marginal=True),
    ]


@pytest.mark.parametrize("name", ["inventory.csv.xz", "a.txt"])
def test_twsi(saved, name):
    path = saved(name, TWSI.replace("savings ", "savings\xa0"))
    assert choose_format("thesaurus", path, Reading()) is FORMATS["twsi"]
    found = groups(path)
    assert {group.pos for group in found} == {NOUN}
    assert [(g.words, [m.synonyms for m in g.meanings]) for g in found if not g.synonyms] == [
        (["bank"], [{"lender": 12, "savings bank": 3}, {"shore": 8, "lender": 1}]),
        (["car"], [{"auto": 5}]),
    ]
    assert [(*g.words, *g.synonyms, g.weight) for g in found if g.synonyms] == [
        ("bank", "lender", 1.3),
        ("bank", "savings bank", 0.3),
        ("bank", "shore", 0.8),
        ("car", "auto", 0.5),
    ]


def test_twsi_reports_a_bad_line(saved, caplog):
    groups(saved("a.csv", TWSI + "van\t1\ttruck\n"))
    assert "1 not understood, starting at line 4" in caplog.text


def swords(offset=4):
    labels = {
        "co-own": ["TRUE"] * 4 + ["FALSE"] * 4 + ["UNSURE"] * 2,
        "keep": ["TRUE", "FALSE", "FALSE"],
        "jog": ["FALSE"] * 3,
        "do": ["UNSURE"] * 3,
    }
    target = {"context_id": "c", "target": "runs", "offset": offset, "pos": "VERB"}
    return json.dumps(
        {
            "contexts": {"c": {"context": "She runs it."}},
            "targets": {"t": target, "u": target | {"extra": {"coinco_lemma": "run"}}},
            "substitutes": {word: {"target_id": "t", "substitute": word} for word in labels},
            "substitute_labels": labels,
        }
    )


def test_swords(saved):
    path = saved("swords.json.gz", swords())
    assert gold.read_items(path) == [
        gold.Item("t", None, "v", "She runs it.", 4, 8),
        gold.Item("u", "run", "v", "She runs it.", 4, 8),
    ]
    assert gold.read_gold(path) == {"t": {"co own": 4, "keep": 3}}
    assert gold.read_swords_labels(path)["t"] == {"co own": 0.5, "keep": 1 / 3, "jog": 0}


def test_marked_sentences(saved):
    path = saved("a.tsv", MARKED)
    assert gold.read_items(path) == [
        gold.Item("2", "run", "v", "Zoë runs a shop.", 4, 8),
        gold.Item("4", "big", "a", "Big cat", 0, 3),
    ]
    assert gold.read_gold(path) == {"2": {"manage": 4, "co own": 3, "keep": 2}, "4": {"large": 4}}


def test_items_as_json_lines(saved):
    path = saved("a.jsonl", '{"text": "A big cat", "start": 2, "end": 5, "good": ["large"]}\n')
    assert gold.read_items(path) == [gold.Item("1", None, None, "A big cat", 2, 5)]
    assert gold.read_gold(path) == {"1": {"large": 2}}


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        (MARKED + "cat.n\tA cat.\tpet\n", "line 5: put one target"),
        (MARKED + "cat\tA [cat].\tpet\n", "line 5: begin with a lemma"),
        (MARKED + "cat.n\tA [cat].\t\tpet\n", "line 5: give at least one best"),
        (MARKED + "cat.n A [cat]. pet\n", "line 5: .* tabs"),
        ('{"text": "A", "start": 0, "end": 5, "good": []}', "line 1: .* within the text"),
        ('{"text": "A", "start": 0, "end": 1, "good": "an"}', 'line 1: .* list of "good"'),
        ('{"text": "A"', "line 1: give one whole JSON object"),
        (swords(offset=5), "not at its offset"),
        (swords(offset="4"), "an integer as its offset"),
        (swords()[:-9], "not a whole Swords file"),
    ],
)
def test_bad_items_are_refused_by_their_cause(saved, text, saying):
    with pytest.raises(lexdb.InputError, match=saying):
        gold.read_items(saved("a", text))
