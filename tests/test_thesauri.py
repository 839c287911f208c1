"""A thesaurus or dictionary is read rightly, and what is skipped is reported."""

import lzma
import string

import pytest
from conftest import run, sql

import lexdb
from lexdb import limits, loaders
from lexdb.loaders import Reading
from lexdb.loaders.readers.synonyms import formats
from lexdb.storage.codes import ADJECTIVE, ANY_POS, NOUN, VERB

DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"


def both_ways(*pairs):
    return {pair for a, b in map(str.split, pairs) for pair in ((a, b), (b, a))}


def groups(path, kind="thesaurus", **options):
    reading = Reading(**options)
    return list(formats.choose_format(kind, path, reading).read(path, reading))


def pairs(path, kind="thesaurus", **options):
    found = groups(path, kind, **options)
    return {(a, b) for group in found for a in group.words for b in group.synonyms if a != b}


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


@pytest.fixture
def dictd(saved):
    def save(name, entries):
        index, start = "", 0
        for size in (len(entry.encode()) for entry in entries):
            numbers = [DIGITS[n // 64] + DIGITS[n % 64] for n in (start, size)]
            index += "\t".join(["w", *numbers]) + "\n"
            start += size
        saved(f"{name}.index", index)
        return saved(f"{name}.dict", "".join(entries))

    return save


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    "header",
    [
        "Terms,Synonyms",
        "Word,Synonym(s)",
        "Preferred term,Alternative terms",
        "term_a,term_b",
        "Word 1,Word 2",
        "searchTerm,Aliases",
        "Product,Synonyms",
    ],
)
def test_a_header_is_not_a_pair(saved, caplog, name, header):
    assert pairs(saved(name, f"{header}\nbug,glitch\n")) == both_ways("bug glitch")
    assert not caplog.text


@pytest.mark.parametrize("row", ["word,synonym", "source,target", "word,term"])
def test_a_row_below_data_is_data(saved, caplog, row):
    file = saved("a.csv", f"bug,glitch\ncar,auto\n{row}\nfast,quick\n")
    assert pairs(file) == both_ways("bug glitch", "car auto", row.replace(",", " "), "fast quick")
    assert ("Line 3 of a.csv was read as a pair" in caplog.text) == (row == "word,synonym")
    assert pairs(file, columns="1,2") == pairs(file)


@pytest.mark.parametrize(
    ("above", "options"),
    [
        ("Exported,2024-05-01", {}),
        ("Owner,Jane\n", {}),
        ("Owner,Jane", {"columns": "term,synonym"}),
    ],
)
def test_rows_above_a_header_are_reported(saved, caplog, above, options):
    file = saved("a.csv", f"{above}\nterm,synonym\nbug,glitch\n")
    assert pairs(file, **options) == both_ways("bug glitch")
    assert "Skipped 1 of the 2 rows in a.csv: 1 above the table." in caplog.text


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "bug\tglitch, defect\ncar\tauto\n"),
        ("a.txt", "# ours, so far\nbug;glitch, defect\ncar;auto\n"),
        ("a.txt", "bug|glitch,defect\ncar|auto\n"),
        ("a.txt", '"bug","glitch,defect"\n"car","auto"\n'),
        ("a.txt", "bug => glitch|0.5, defect\nglitch,\tdefect => bug\ncar,\tauto\n"),
        ("a.csv", "bug\tglitch, defect\ncar\tauto\n"),
        ("a.csv", "bug,glitch;defect\ncar,auto\n"),
        ("a.csv", 'bug,"glitch\ndefect"\ncar,auto\n'),
        ("a.csv", "term,synonym 1,synonym 2\nbug,glitch,defect\ncar,auto,\n"),
        ("a.csv", "term,synonym\nbug,glitch|defect\nterm,synonym\ncar,auto\n"),
    ],
    ids=range(10),
)
def test_lists_of_synonyms(saved, name, text):
    assert pairs(saved(name, text)) == both_ways("bug glitch", "bug defect", "car auto")


def test_wordnet_prolog(saved):
    facts = [
        "% a comment",
        "s(100000001,1,'sofa',n,1,0).",
        "s(100000001,2,'day_bed',n,1,0).",
        "s(300000002,1,'o''er, all',s,1,0).",
        r"s(300000002, 2, 'e\'en(p)', s, 1).",
    ]
    found = groups(saved("synonyms.txt", "\n".join(facts)))
    assert [(group.synonyms, group.pos) for group in found] == [
        (["sofa", "day bed"], NOUN),
        (["o'er, all", "e'en"], ADJECTIVE),
    ]


def test_sudachi_synonyms(saved):
    words = ("本", "書籍", "図書")
    text = "".join(f"000001,1,{i},1,0,0,0,(),{word},,\n" for i, word in enumerate(words))
    assert pairs(saved("synonyms.txt", text)) == {("本", "書籍")}


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("g(100000001,'a seat, with arms').\n", "wn_s.pl"),
        ('<?xml version="1.0"?>\n<a>one, two</a>\n', "load wordnet"),
        ('[\n["bug", "glitch"],\n]', "JSON"),
        ("買 买 [mai3] /to buy, to get/\n", "load dictionary"),
        ("bug glitch\n", "no row with a term and its synonym"),
    ],
)
def test_another_format_is_refused_by_name(saved, text, saying):
    with pytest.raises(lexdb.InputError, match=saying):
        groups(saved("a.txt", text))


@pytest.mark.parametrize("dash", ["--", "-- ", "—", " — ", "–"])
def test_roget_with_any_dash(saved, dash):
    comment = f"<{dash}a, note{dash.strip()}>"
    text = f"#1. Size, &c.{dash}N.. {{ant. 2}} bulk, mass; {comment} lone.\n V. grow, swell.\n"
    found = [(group.words, group.pos) for group in groups(saved("roget.txt", text))]
    assert found == [(["bulk", "mass"], NOUN), (["grow", "swell"], VERB)]


def test_freedict_glosses_below_labels_and_notes(dictd):
    noun = "(noun (common) (futsuumeishi))"
    entries = [
        f"犬 /inu/\n{noun}\ndog (a pet, friend, etc.), hound\n",
        f"車 /k/\n1. {noun}\n{{自動車}}, {{乗用車}}\n    Note: abbreviationcar, auto\n"
        "2. wheel, caster\n3.\n    Note: archaism\n    Note: slangcart, wain\n"
        "4. (Ichidan verb)\n (transitive verb)\nto roll, to turn\n",
        "又 /m/\n(conjunction)\n  Note: of a kind that is not known\nalso, too\n",
    ]
    assert [(g.words, g.pos) for g in groups(dictd("jpn-eng", entries), "dictionary")] == [
        (["dog", "hound"], NOUN),
        (["car", "auto"], NOUN),
        (["wheel", "caster"], NOUN),
        (["roll", "turn"], VERB),
        (["also", "too"], ANY_POS),
    ]


def test_freedict_words_that_share_only_a_label_are_not_synonyms(dictd):
    entries = ["dog\n(noun)\ninu\n", "hound\n(noun)\ninu\n", "car\n(noun)\nkuruma\n"]
    assert pairs(dictd("eng-jpn", entries), "dictionary") == both_ways("dog hound")


def test_freedict_with_no_english_is_refused(dictd):
    with pytest.raises(lexdb.InputError, match="Cannot read 2 of the 3 entries"):
        groups(dictd("bul-eng", ["a\nbig, large\n", "b\nголям\n", "c\n(noun)\n"]), "dictionary")


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("solr", "bug, glitch", "bug glitch"),
        ("solr", "bug, glitch", "bug\tglitch, defect"),
        ("solr", "bug, glitch", "bug =>"),
        ("table", "bug,glitch", "bug glitch"),
        ("moby", "bug,glitch", "bug glitch"),
        ("prolog", "s(1,1,'bug',n,1,0).\ns(1,2,'glitch',n,1,0).", "hyp(1,2)."),
        ("sudachi", "1,1,0,1,0,0,0,(),bug,,\n1,1,0,1,0,0,0,(),glitch,,", "bug,glitch"),
        ("roget", "#1. Fault.--N. bug, glitch.", "#2. Size.~N. bulk, mass."),
        ("mythes", "bug|1\n(noun)|glitch", "car|1\n(noun) auto"),
        ("wiktextract", '{"word": "bug", "synonyms": [{"word": "glitch"}]}', '{"text": "a"}'),
        ("cedict", "a a [a1] /bug/glitch/", "a a a1 bug, glitch"),
        ("edict", "a [a] /bug/glitch/", "a a bug, glitch"),
    ],
)
def test_a_reader_reports_a_little_and_refuses_much(saved, caplog, name, good, bad):
    kind = "dictionary" if formats.FORMATS[name].kind == "dictionary" else "thesaurus"
    start = "UTF-8\n" * (name == "mythes") + f"{good}\n" * 20
    assert ("bug", "glitch") in pairs(saved("a", f"{start}{bad}\n"), kind, format=name)
    assert "1 not understood, starting at " in caplog.text
    with pytest.raises(lexdb.InputError, match="Cannot read 20 of the"):
        pairs(saved("a", start + f"{bad}\n" * 20), kind, format=name)


def test_a_term_without_a_synonym_is_reported(saved, caplog):
    assert pairs(saved("a.csv", "term,synonym\nbug,glitch\ncar,\n")) == both_ways("bug glitch")
    assert "Skipped 1 of the 2 rows in a.csv: 1 with no synonym." in caplog.text


def test_a_wiktionary_without_synonyms_or_definitions_says_so(saved):
    with pytest.raises(lexdb.InputError, match="1 with no synonyms"):
        groups(saved("a.jsonl", '{"word": "bugs", "senses": [{"glosses": ["plural of bug"]}]}'))


@pytest.mark.parametrize("comma", [",", ", "])
@pytest.mark.parametrize(
    ("rows", "terms", "saying"), [(1, 5000, "for one row"), (30, 900, "for each term")]
)
def test_rows_that_make_too_many_pairs_are_refused(empty_db, saved, comma, rows, terms, saying):
    lines = (comma.join(f"w{row}x{i}" for i in range(terms)) for row in range(rows))
    with pytest.raises(lexdb.InputError, match=saying):
        loaders.load(empty_db, "thesaurus", [saved("a.txt", "\n".join(lines))])


def test_a_long_one_way_rule_and_many_short_rows_load(empty_db, saved, monkeypatch):
    monkeypatch.setattr(limits, "FREE_PAIRS", 10)
    lines = [", ".join(f"w{i}" for i in range(5000)) + " => word"]
    lines += (f"a{i}, b{i}, c{i}" for i in range(1000))
    [loaded] = loaders.load(empty_db, "thesaurus", [saved("a.txt", "\n".join(lines))], defer=True)
    assert loaded.size == 5000 + 6000


def test_an_export_that_credits_roget_loads_as_solr(own_db, empty_db, saved):
    sql(own_db, "UPDATE sources SET credit = ?", "Roget's Thesaurus (1911)")
    file = saved("a.txt", run("export", "solr", "--db", own_db, "--wide").stdout)
    rules = [line.split(" => ") for line in file.read_text().splitlines()[1:]]
    assert loaders.load(empty_db, "thesaurus", [file])[0].size == sum(
        terms.count(", ") for _, terms in rules
    )


def test_the_real_roget_reads_the_same_with_em_dashes(shared, saved):
    real = shared / "data/thesauri/roget-1911.txt.xz"
    text = lzma.decompress(real.read_bytes()).decode().replace("-- N.", "--N.").replace("--", "—")
    found = groups(saved("pg22.txt", text))
    assert found == groups(real)
    assert sum(group.pos == NOUN for group in found) > 8000
