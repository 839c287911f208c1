"""Descriptors are derived for one sense at a time, and for names, verbs and adjectives."""

import json

import pytest
from conftest import sql

import lexdb
from lexdb import loaders

# A synset's members, its part of speech, its definition, and its links.
SYNSETS = {
    "bird": ("bird", "n", "a creature with feathers", {"mero_part": "beak"}),
    "beak": ("beak", "n", "a hard mouth", {}),
    "wader": ("crane", "n", "a tall bird that wades in a marsh", {"hypernym": "bird"}),
    "machine": ("machine", "n", "an engine that does work", {}),
    "hoist": ("crane", "n", "a machine that lifts a load with a cable", {"hypernym": "machine"}),
    "kiwi": ("kiwi", "n", "a shy bird", {"hypernym": "bird"}),
    "hot": ("hot", "a", "giving heat", {}),
}
TEXTS = [
    "The tall bird wades in the marsh. A bird has feathers and a beak. A shy kiwi wades too.",
    "The machine lifts a load with a cable. Its engine does the work. The crane is a machine.",
    "The crane wades in the marsh. The baker kneads the dough gently. Bakers knead dough.",
    "It was as hot as an oven. She drank hot soup, and he ate a hot pie.",
    "The sculptor Ines Marrow carved a gate. Marrow carved a fountain too. We like Marrow.",
]
ARTICLES = {
    "Ines Marrow": "Ines Marrow is a sculptor who works in granite. She carved a fountain.",
    "Kiwi (ferry)": "The Kiwi is a ferry that crosses a harbor. It carries passengers.",
}


def wordnet():
    entries = {}
    for name, (word, pos, _, _) in SYNSETS.items():
        sense = f'<Sense id="s-{name}" synset="{name}"><Count>3</Count></Sense>'
        entries.setdefault((word, pos), []).append(sense)
    lines = [
        f'<LexicalEntry id="e-{word}"><Lemma writtenForm="{word}" partOfSpeech="{pos}"/>'
        f"{''.join(senses)}</LexicalEntry>"
        for (word, pos), senses in entries.items()
    ]
    for name, (_, pos, gloss, links) in SYNSETS.items():
        linked = "".join(f'<SynsetRelation relType="{r}" target="{t}"/>' for r, t in links.items())
        lines.append(
            f'<Synset id="{name}" ili="" partOfSpeech="{pos}">'
            f"<Definition>{gloss}</Definition>{linked}</Synset>"
        )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n<LexicalResource>\n'
        '<Lexicon id="t" label="t" language="en" email="a@example.com" license="CC0" version="1">\n'
        + "\n".join(lines)
        + "\n</Lexicon>\n</LexicalResource>\n"
    )


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("topics")
    loaders.init(db := folder / "own.db", empty=True)
    (folder / "wordnet.xml").write_text(wordnet())
    loaders.load(db, "wordnet", [folder / "wordnet.xml"], defer=True)
    documents = [{"text": text} for text in TEXTS * 4]
    documents += [{"title": title, "text": text} for title, text in ARTICLES.items()]
    (folder / "texts.jsonl").write_text("".join(json.dumps(each) + "\n" for each in documents))
    loaders.load(db, "corpus", [folder / "texts.jsonl"])
    return lexdb.open(db)


def kinds(found):
    return {each.descriptor: each.kind for each in found.descriptors}


def test_the_classes_of_two_senses_are_in_two_lists(lexicon):
    senses = [kinds(sense) for sense in lexicon.describe("crane", n=20).senses]
    (wader,), (hoist,) = ([s for s in senses if s.get(w) == "broader"] for w in ("bird", "machine"))
    assert wader is not hoist
    assert "cable" in hoist and "cable" not in wader
    assert "marsh" in wader and "marsh" not in hoist


def test_a_name_has_the_class_that_its_article_gives(lexicon):
    found = lexicon.describe("Ines Marrow")
    assert (found.descriptors[0].descriptor, found.descriptors[0].kind) == ("sculptor", "broader")
    assert "article" in found.descriptors[0].basis
    assert kinds(found)["carve"] == "action"


def test_a_short_name_has_the_list_of_its_long_form(lexicon):
    assert lexicon.describe("Marrow").senses[0].label == "Ines Marrow"
    query = "SELECT descriptor FROM descriptor_rankings WHERE word = 'Marrow' AND rank = 1"
    assert sql(lexicon.path, query) == [("sculptor",)]


def test_an_article_about_something_else_is_not_mixed_into_a_word(lexicon):
    assert kinds(lexicon.describe("Kiwi (ferry)"))["ferry"] == "broader"
    assert "ferry" not in kinds(lexicon.describe("kiwi", n=40))


def test_a_verb_has_who_does_it_to_what_and_how(lexicon):
    found = kinds(lexicon.describe("knead"))
    assert (found["baker"], found["dough"], found["gently"]) == ("subject", "object", "manner")


def test_an_adjective_has_what_has_it_and_what_it_is_like(lexicon):
    found = kinds(lexicon.describe("hot"))
    assert (found["soup"], found["oven"]) == ("bearer", "metaphor")


def test_a_part_is_not_inherited_without_evidence(starter):
    assert "antler" not in kinds(starter.describe("lion", n=40))
    for name in ("Newton", "Mozart", "Napoleon"):
        assert not {"cell", "tissue", "organism"} & set(kinds(starter.describe(name, n=40)))


@pytest.mark.parametrize("group", ["homosexual", "Muslim", "African", "Irish", "immigrant"])
def test_a_group_of_people_is_not_described_by_crimes_or_animals(starter, group):
    found = {d for sense in starter.describe(group, n=40).senses[:2] for d in kinds(sense)}
    assert found
    assert not found & {"prostitute", "rape", "extremist", "terrorist", "gorilla", "criminal"}
