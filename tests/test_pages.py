"""The home, word and describe pages, as a visitor uses them in a browser."""

from itertools import combinations

import httpx
import pytest
from conftest import address, fits_the_screen, served, sql, write_corpus
from test_harvest import service  # noqa: F401
from test_web import plain

import lexdb
from lexdb import loaders
from lexdb.loaders import web

LABELS = """() => [...document.querySelectorAll('.picture g text')].map(label => ({
    text: [...label.children].map(line => line.textContent).join(' '),
    box: label.getBoundingClientRect().toJSON(),
    card: label.closest('figure').getBoundingClientRect().toJSON(),
    size: parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a,
}))"""
BARS = """() => [...document.querySelectorAll('#comparison .bar')].map(
    bar => bar.getBoundingClientRect().width)"""


def follow(page, selector):
    with page.expect_navigation():
        page.click(selector)


def send(page, field, text):
    page.fill(f"[name={field}]", text)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("recieve", "receive"),
        ("Tommorow", "tomorrow"),
        ("shakespear", "Shakespeare"),
        ("ice creem", "ice cream"),
        ("gnowledge", "knowledge"),
    ],
)
def test_near_spellings_put_the_likeliest_first(starter, typed, meant):
    assert starter.near_spellings(typed, 1) == [meant]


def test_near_spellings_are_other_words_and_never_offensive(starter):
    assert "snow" not in starter.near_spellings("snow")
    assert starter.near_spellings("  ") == starter.near_spellings("qqqqqqqq") == []
    for typed in ("shitt", "bulshit", "fukc"):
        assert not any(map(starter.is_offensive, starter.near_spellings(typed, 50)))
    with pytest.raises(lexdb.QueryError, match="limit of 200"):
        starter.near_spellings("a" * 201)


def test_each_part_of_the_sketch_links_to_its_rows(url, page):
    page.goto(address(url, "word", word="Lions"))
    assert fits_the_screen(page)
    sketch = httpx.get(address(url, "word.json", word="Lions")).json()
    assert {"word", "senses", "similar", "concepts", "descriptors", "note"} <= set(sketch)

    def rows(part, column):
        link = page.locator(f"{part} .rows").first.get_attribute("href")
        as_json = link.replace("?", ".json?_shape=array&_size=max&_nofacet=1&")
        reply = httpx.get(url + as_json, timeout=30)
        return [row[column] for row in reply.json()]

    assert texts(page, "#senses .label")[0] in rows("#senses", "label")
    assert sketch["senses"][0]["synonyms"][0] in rows("#similar", "synonym")
    subjects = "[data-relation=subject_of]"
    assert "roar" in texts(page, f"{subjects} li a")
    assert set(texts(page, f"{subjects} li a")) <= set(rows(subjects, "collocate"))
    first = "#descriptors > ol > li:first-child"
    assert set(texts(page, f"{first} .chips a")) <= set(rows(first, "descriptor"))
    assert set(rows(first, "sense")) == {1}
    assert sketch["concepts"][0]["concept"] in rows("#concepts", "concept")


@pytest.mark.parametrize(
    ("view", "part", "section"),
    [
        ("collocations", "collocations", "collocations"),
        ("esa_vectors", "concepts", "concepts"),
        ("descriptor_rankings", "descriptors", "descriptors"),
        ("descriptors_by_sense", "described_senses", "descriptors"),
    ],
)
def test_the_sketch_leaves_out_what_the_visitor_may_not_see(starter, view, part, section):
    rules = {"databases": {"en": {"tables": {view: {"allow": False}}}}}
    html, data = plain(
        [starter.path], "/-/word?word=lion", "/-/word.json?word=lion", metadata=rules
    )
    assert data.json()[part] == []
    assert f"/en/{view}" not in html.text
    sections = {"senses", "collocations", "concepts", "descriptors"}
    assert {name for name in sections if f'id="{name}"' in html.text} == sections - {section}


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("describe", {"word": "snow"}),
        ("describe", {"word": "Einstein"}),
        ("describe", {"word": "林檎"}),
        (
            "substitute",
            {
                "text": "The international establishment misunderstood the circumstances.",
                "word": "establishment",
                "method": "pagerank",
            },
        ),
    ],
)
def test_a_drawing_fits_a_phone_with_whole_labels(url, page, name, query):
    page.goto(address(url, name, **query))
    page.wait_for_selector(".picture", state="attached")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    labels = page.evaluate(LABELS)
    assert len(labels) > 5
    assert fits_the_screen(page)
    for label in labels:
        assert "…" not in label["text"]
        assert label["size"] >= 10
        assert label["card"]["left"] <= label["box"]["left"]
        assert label["box"]["right"] <= label["card"]["right"]
    for a, b in combinations((label["box"] for label in labels), 2):
        sides = (("left", "right"), ("top", "bottom"))
        assert any(min(a[far], b[far]) <= max(a[near], b[near]) + 1 for near, far in sides)


@pytest.mark.parametrize(
    ("name", "field"), [("lexdb", "q"), ("word", "word"), ("describe", "word")]
)
def test_whatever_is_typed_gets_an_answer_or_a_next_step(url, page, name, field):
    def ask(text):
        page.goto(address(url, name))
        send(page, field, text)
        assert "lexdb " not in page.inner_text("main").replace("lexdb answers", "")
        return page.inner_text("main")

    assert "Type a word" in ask("   ")
    assert "was looked up as “bright”" in ask("bright,")
    assert page.locator("#descriptors").count() == 1
    assert "nothing on “elephnat”" in ask("elephnat")
    follow(page, ".advice >> text='elephant'")
    assert "trunk" in page.inner_text("#descriptors")
    assert "If it is a name" in ask("Jane Q Zorblax")
    assert "Jane" in texts(page, ".advice .chips a")
    ask("Martin Luther King")
    assert page.locator("#descriptors").count() == 1
    ask("xqzzt")
    follow(page, "text=Find the word from its description")
    assert page.locator("[name=description]").is_visible()
    ask("lion wolf")
    assert {"lion", "wolf"} <= set(texts(page, ".advice .chips a"))
    follow(page, "text=Compare “lion” with “wolf”")
    assert page.locator("#both li").count() > 0


def test_a_word_that_is_known_with_its_punctuation_keeps_it(url):
    assert "was looked up as" not in httpx.get(address(url, "word", word="a.m.")).text


def test_a_japanese_phrase_is_offered_one_word_at_a_time(url, page):
    page.goto(address(url, "word", word="白いパンを食べました"))
    follow(page, ".advice >> text='パン'")
    assert page.locator("#collocations").count() == 1


def test_a_misspelling_in_a_comparison_is_mended_in_place(url, page):
    page.goto(address(url, "describe", word="lion", other="tigerr"))
    follow(page, ".advice >> text='tiger'")
    assert texts(page, "#comparison h2") == ["Both", "Only lion", "Only tiger"]


def test_the_kind_is_kept_and_a_comparison_heeds_it(url, page, starter):
    def parts(word):
        return {found.descriptor for found in starter.describe(word, kind="part", n=99).descriptors}

    page.goto(address(url, "describe", word="lion"))
    page.select_option("[name=kind]", "part")
    follow(page, "button")
    assert "mane" in texts(page, "#descriptors li a")
    assert set(texts(page, "#descriptors li a")) <= parts("lion")
    send(page, "other", "horse")
    assert page.input_value("[name=kind]") == "part"
    assert "mane" in texts(page, "#both li a")
    assert set(texts(page, "#comparison li a")) <= parts("lion") | parts("horse")

    page.goto(address(url, "describe", word="lion", kind="manner", pos="n"))
    assert "lexdb " not in page.inner_text("main")
    follow(page, ".advice >> text='part'")
    assert "mane" in texts(page, "#descriptors li a")


def test_two_words_are_compared_on_one_scale(url, page):
    query = {"word": "lion", "other": "wolf"}
    found = httpx.get(address(url, "describe.json", **query)).json()["comparison"]
    shares = [each[side] for each in found["shared"] for side in ("share1", "share2")]
    shares += [each["share"] for each in found["only1"] + found["only2"]]
    for width in (390, 1200):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(address(url, "describe", **query))
        bars = page.evaluate(BARS)
        assert bars == pytest.approx([max(bars) * share / max(shares) for share in shares], abs=3)
        assert fits_the_screen(page)
    listed = texts(page, "#comparison li a")
    assert len(listed) == len(set(listed))
    assert "mane" in texts(page, "#first li a")
    assert "howl" in texts(page, "#second li a")


def test_a_sense_is_chosen_by_a_sentence_or_a_click_and_lasts_until_the_word_changes(url, page):
    page.goto(address(url, "describe", word="bank"))
    send(page, "context", "They fished from the muddy bank of the river.")
    assert "in your sentence" in page.inner_text(".chosen")
    assert "money" not in texts(page, "#descriptors li a")
    label = texts(page, "#senses li b")[0]
    follow(page, "#senses li a")
    follow(page, "button")
    assert page.inner_text(".chosen b") == label
    assert "that you chose" in page.inner_text(".chosen")
    send(page, "word", "snow")
    assert "that you chose" not in page.inner_text(".chosen")
    page.select_option("[name=method]", "murasaki")
    follow(page, "button")
    assert "was set aside" in page.inner_text("main")
    assert "white" in texts(page, "#descriptors li a")


def test_the_home_page_finds_a_word_from_its_description_by_keyboard(url, page):
    page.goto(url)
    page.focus("[name=q]")
    page.keyboard.type("a person who fixes teeth")
    with page.expect_navigation():
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
    assert texts(page, "#found li a")[0] == "dentist"
    assert fits_the_screen(page)
    send(page, "description", "a persn who fixes teeth")
    follow(page, "[role=status] >> text=a person who fixes teeth")
    follow(page, "#found li a")
    assert page.inner_text("h1") == "dentist"


@pytest.mark.parametrize("button", ["look", "find"])
def test_a_draft_from_the_home_page_is_in_no_address(url, page, button):
    draft, asked = " ".join(["The secret plan was a bright idea."] * 100), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url)
    page.fill("[name=q]", draft)
    follow(page, f"[value={button}]")
    assert page.input_value("[name=q], [name=text]") == draft
    links = page.eval_on_selector_all("a", "links => links.map(link => link.href)")
    assert [link for link in asked + links if "plan+was" in link] == []


def test_a_chosen_database_is_shown_and_does_not_follow_the_visitor_home(url, page):
    page.goto(f"{url}/en/word_frequencies?word=snow")
    follow(page, "td >> text='snow'")
    assert "Only the database en" in page.inner_text("#database")
    send(page, "word", "林檎")
    follow(page, "text=Look it up in the database ja")
    assert "赤い" in page.inner_text("#descriptors")
    follow(page, "#database a")
    assert "db=" not in page.url
    for start in (address(url, "word", word="snow", db="en"), address(url, "lexdb", db="en")):
        page.goto(start)
        if "word=" in start:
            follow(page, ".brand")
        follow(page, "text=林檎")
        assert "赤い" in texts(page, "#descriptors li a")


def test_the_users_snippets_come_first_and_a_harvest_is_shown(own_db, tmp_path, page, service):  # noqa: F811
    db = own_db
    for i in range(3):
        text = write_corpus(tmp_path / f"old{i}.jsonl", [f"{i} was as white as snow."] * 9)
        loaders.load(db, "corpus", [text], defer=True)
    sql(db, "UPDATE snippets SET before = NULL, expression = NULL, after = NULL")  # as in a starter
    mine = write_corpus(tmp_path / "mine.jsonl", ["My cat is as white as snow today."])
    loaders.load(db, "corpus", [mine])
    with served("--db", db) as own:
        page.goto(address(own, "describe", word="snow"))
        first = page.locator("#evidence li").first
        assert "in mine" in first.locator("p").first.inner_text()
        assert "My cat is as white as snow today" in first.inner_text()
        assert not all(f"in old{i}" in first.inner_text() for i in range(3))
        first.locator("summary").press("Enter")
        assert all(f"in old{i}" in first.inner_text() for i in range(3))

        web.harvest(db, ["snow"], searxng=service.url, delay=0)
        page.reload()
        quoted = page.locator("#evidence blockquote", has_text="Her hands were")
        assert quoted.locator("mark").inner_text() == "as cold as snow"
        assert quoted.locator("a").get_attribute("href") == "https://example.org/Hands"
        assert page.locator("#descriptors li:has-text('cold') .bar:not(.inferred)").count() == 1
