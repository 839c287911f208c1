"""A language that has no package of its own gets no English rule, and no invented form."""

import shutil
from http.server import BaseHTTPRequestHandler

import pytest
from conftest import assert_refused, dump, run, serving, sql, write_corpus

import lexdb
from lexdb import loaders
from lexdb.text.languages import language

# Each synset is a part of speech and its entries. An entry is a lemma and then its forms, and a
# form may have tags after colons.
GERMAN = [
    (
        "n",
        "Auto,Autos:nom:pl,Autos:gen:sg",
        "Wagen,Wagen:nom:pl,Wagens:gen:sg",
        "Pkw,Pkws:pl:nom,Pkws:sg:gen",
        "Karre",
    ),
    ("n", "Arzt,Ärzte:nom:pl,Arztes:gen:sg", "Doktor,Doktors:gen:sg,Doktoren:nom:pl"),
    ("n", "Essen", "Mahlzeit"),
    ("n", "Haus,Häuser,Hauses", "Gebäude,Gebäudes,Gebäuden"),
    ("v", "essen", "speisen"),
    ("a", "schnell,schnelle,schnellen", "rasch,raschen,rasche", "flink,flinken"),
]
SPANISH = [
    ("n", "coche,coches", "automóvil,automóviles", "carro"),
    ("n", "rosa", "flor", "Rosalía"),
    ("a", "rápido,rápidas,rápidos", "ligero,ligeros,ligeras", "veloz"),
]


def write_wordnet(path, code, synsets):
    def form(text):
        written, *tags = text.split(":")
        inner = "".join(f'<Tag category="grammar">{tag}</Tag>' for tag in tags)
        return f'<Form writtenForm="{written}">{inner}</Form>'

    entries = [
        f'<LexicalEntry id="e{i}-{j}"><Lemma writtenForm="{lemma}" partOfSpeech="{pos}"/>'
        f'{"".join(map(form, forms))}<Sense id="e{i}-{j}-1" synset="s{i}"/></LexicalEntry>'
        for i, (pos, *members) in enumerate(synsets)
        for j, (lemma, *forms) in enumerate(member.split(",") for member in members)
    ]
    rows = [f'<Synset id="s{i}" ili="" partOfSpeech="{s[0]}"/>' for i, s in enumerate(synsets)]
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n'
        '<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">\n'
        f'<Lexicon id="tiny" label="Tiny" language="{code}" email="a@example.org" license="CC0" '
        f'version="1">\n{"".join(entries + rows)}</Lexicon></LexicalResource>',
        encoding="utf-8",
    )
    return path


def with_wordnet(folder, code, synsets):
    loaders.init(db := folder / f"{code}.db", empty=True, lang=code)
    loaders.load(db, "wordnet", write_wordnet(folder / "wordnet.xml", code, synsets))
    return db


def with_thesaurus(folder, code, name, text):
    loaders.init(db := folder / f"{code}.db", empty=True, lang=code)
    (folder / name).write_text(text, encoding="utf-8")
    loaders.load(db, "thesaurus", folder / name)
    return db


def offered(db, text, word, **options):
    return {s.replacement for s in lexdb.open(db).substitute(text, word, **options).substitutes}


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german")
    db = with_wordnet(folder, "de", GERMAN)
    texts = ["Das Auto ist schnell.", "Der Wagen ist rasch.", "Wir essen, und der Arzt kommt."]
    loaders.load(db, "corpus", write_corpus(folder / "texte.jsonl", texts * 5))
    return db


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    return with_wordnet(tmp_path_factory.mktemp("spanish"), "es", SPANISH)


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Mein Auto ist rot.", "Auto", "Wagen Pkw Karre"),
        ("Mein Wagen ist rot.", "Wagen", "Auto Pkw Karre"),
        ("MEIN AUTO IST ROT.", "AUTO", "WAGEN PKW KARRE"),
        ("Die Ärzte kommen.", "Ärzte", "Doktoren"),
        ("Die Doktoren kommen.", "Doktoren", "Ärzte"),
        ("Der Rat des Arztes.", "Arztes", "Doktors"),
        ("Die Farbe des Wagens.", "Wagens", "Autos Pkws"),
        ("Die Autos sind rot.", "Autos", "Pkws"),  # "Wagen" and "Wagens" each fit only one reading
        ("Die Häuser sind rot.", "Häuser", ""),
        ("Der schnelle Zug.", "schnelle", "rasche"),
        ("Die schnellen Züge.", "schnellen", "raschen flinken"),
        ("Er kam. Schnell ging er.", "Schnell", "Rasch Flink"),
        ("Wir essen heute.", "essen", "speisen"),
        ("Wir warten auf das Essen.", "Essen", "Mahlzeit"),
    ],
)
def test_german(german, text, word, expected):
    assert offered(german, text, word) == set(expected.split())


@pytest.mark.parametrize(
    ("text", "word", "expected"),
    [
        ("Tengo un coche.", "coche", "automóvil carro"),
        ("Tengo dos coches.", "coches", "automóviles"),
        ("¿Coches aquí?", "Coches", "Automóviles"),
        ("Tengo dos carros.", "carros", ""),
        ("Voy a coche.", "coche", "automóvil carro"),
        ("Son motos rápidas.", "rápidas", "ligeras"),
        ("Es una rosa.", "rosa", "flor"),
        ("Vino con Rosa.", "Rosa", ""),
    ],
)
def test_spanish(spanish, text, word, expected):
    assert offered(spanish, text, word) == set(expected.split())


def test_a_lemma_from_the_caller_invents_no_form(german, spanish):
    assert offered(german, "Die Ärzte kommen.", "Ärzte", lemma="Arzt") == {"Doktoren"}
    assert offered(spanish, "Tengo dos carros.", "carros", lemma="carro", pos="n") == set()


def test_the_papers_method_offers_german_nouns(german):
    assert offered(german, "Der Arzt kommt.", "Arzt", method="degree") == {"Doktor"}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("terms.csv", "term,synonym\nAuto,Wagen\nessen,speisen\n"),
        ("terms.txt", "Auto, Wagen\nessen, speisen\n"),
        ("th.dat", "UTF-8\nAuto|1\n-|Wagen\nessen|1\n(verb)|speisen\nEssen|1\n-|Mahlzeit\n"),
        ("th.dat", "UTF-8\nAuto|1\n-|Wagen\nessen|1\n-|speisen\nEssen|1\n-|Mahlzeit\n"),
    ],
)
def test_a_thesaurus_is_enough(tmp_path, name, text):
    db = with_thesaurus(tmp_path, "de", name, text)
    assert offered(db, "Mein Auto ist rot.", "Auto") == {"Wagen"}
    assert offered(db, "Wir essen heute.", "essen") == {"speisen"}
    assert offered(db, "Die Autos sind rot.", "Autos") == set()
    assert [sense.synonyms for sense in lexdb.open(db).synonyms("Auto").senses] == [["Wagen"]]


@pytest.mark.parametrize(
    ("code", "terms", "text", "word", "expected"),
    [
        ("tr", "ılık,iyi", "Ilık bir gün.", "Ilık", "İyi"),
        ("tr", "ılık,iyi", "İyi bir gün.", "İyi", "Ilık"),
        ("el", "δρόμος,οδός", "Δρόμος είναι.", "Δρόμος", "Οδός"),
        ("ru", "дом,здание", "Дом стоит.", "Дом", "Здание"),
        ("hi", "किताब,पुस्तक", "किताबें और किताब।", "किताब", "पुस्तक"),
        ("nl", "vlijtig,ijverig", "Vlijtig is hij.", "Vlijtig", "IJverig"),
        ("zh", "高兴,快乐", "我很高兴。", "高兴", "快乐"),
    ],
)
def test_other_scripts(tmp_path, code, terms, text, word, expected):
    db = with_thesaurus(tmp_path, code, "terms.txt", terms)
    (found,) = lexdb.open(db).substitute(text, word).substitutes
    assert (found.replacement, found.start) == (expected, text.rindex(word))


@pytest.mark.parametrize(
    "text",
    [
        "İstanbul'da ışık .",
        "ο δρο\u0301μος \u037e",
        "за\u0301мок м’ята !",
        "हिन्दी की किताबें ।",
        "தமிழ் كِتَاب می\u200cروم",
        "E-Mail Ge\u00adbäude col·legi 3,5",
    ],
)
def test_words_are_not_cut(text):
    joined = text.replace(" .", ".").replace(" ।", "।").replace(" !", "!")
    found = language("und").analyse(joined)
    assert [joined[a:b] for a, b in zip(found.starts, found.ends, strict=True)] == text.split()


def test_rewriting_keeps_capitals_and_forms(german):
    (found,) = lexdb.open(german).rewrite("Die Ärzte und die Häuser.", rate=1, threshold=0)
    assert found.text == "Die Doktoren und die Häuser."


def test_synonyms_and_exports_keep_capitals(german, tmp_path):
    assert lexdb.open(german).synonyms("Ärzte").senses[0].synonyms == ["Doktor"]
    assert "Arzt => Arzt, Doktor\n" in run("export", "solr", "--db", german, "--wide").stdout


def test_a_users_terms_join_the_wordnets_nouns(german, tmp_path):
    db = shutil.copy(german, tmp_path / "own.db")
    (tmp_path / "terms.txt").write_text("Arzt, Mediziner\n")
    loaders.load(db, "thesaurus", tmp_path / "terms.txt")
    assert offered(db, "Der Arzt kommt.", "Arzt") == {"Doktor", "Mediziner"}
    senses = lexdb.open(db).synonyms("Arzt").senses
    assert [sense.synonyms for sense in senses] == [["Mediziner"], ["Doktor"]]


def test_unloading_leaves_the_forms_of_other_sources(german, tmp_path):
    db = shutil.copy(german, tmp_path / "own.db")
    more = [("n", "Klinik,Kliniken:nom:pl", "Spital,Spitäler:nom:pl")]
    loaders.load(db, "wordnet", write_wordnet(tmp_path / "more.xml", "de", more), name="more")
    loaders.unload(db, "wordnet")
    assert offered(db, "Die Kliniken helfen.", "Kliniken") == {"Spitäler"}
    assert not [line for line in dump(db) if "doktor" in line.lower()]


def test_a_corpus_alone_loads(tmp_path):
    loaders.init(db := tmp_path / "hi.db", empty=True, lang="hi")
    loaders.load(db, "corpus", write_corpus(tmp_path / "a.jsonl", ["मेरी किताब।", "किताब"]))
    assert dict(sql(db, "SELECT * FROM document_frequencies")) == {"मेरी": 1, "किताब": 2}


@pytest.mark.parametrize(("given", "code"), [("DE", "de"), ("pt-BR", "pt"), ("en_GB", "en")])
def test_a_code_may_have_a_region(given, code):
    assert language(given).code == code


@pytest.mark.parametrize("code", ["german", "d", "../de", "12", ""])
def test_a_nonsense_code_makes_no_file(tmp_path, code):
    assert_refused(run("init", tmp_path / "a.db", "--empty", "--lang", code), "Unknown language")
    assert not list(tmp_path.iterdir())


def test_a_plain_language_has_no_starter(tmp_path):
    for arguments in (("synonyms", "Auto"), ("init", tmp_path / "a.db")):
        assert_refused(run(*arguments, "--lang", "de"), "--empty --lang de")
    assert not list(tmp_path.iterdir())


def test_a_plain_language_has_no_frames(german):
    assert "no comparative frames" in lexdb.open(german).describe("Zug").note
    with serving(BaseHTTPRequestHandler) as address:
        result = run("harvest", "Zug", "--db", german, "--searxng", address)
    assert_refused(result, "no comparative frames")
