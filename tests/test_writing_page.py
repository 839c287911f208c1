"""The writing page in a browser, with its script (`tab`) and without it (`plain`)."""

import asyncio
import re
from itertools import combinations
from urllib.parse import urlencode

import httpx
import pytest
from conftest import address, fits_the_screen
from datasette.app import Datasette
from playwright.sync_api import expect

BANK = {"text": "She paid the money into her account at the bank.", "word": "bank"}
FIRM, SLOPE = "bank%1:14:00::", "bank%1:17:01::"
LETTER = "😀 It was a huge dog.\n\nShe purchased food. The show begins at noon. He is a bright boy."
LONG = "It rained on the old road all night. " * 86 + "The car is red."


@pytest.fixture
def plain(browser):
    return browser.new_page(viewport={"width": 390, "height": 760}, java_script_enabled=False)


@pytest.fixture
def tab(browser, url):
    """The empty page. The script may raise no error, and the policy may refuse it nothing."""
    page, faults = browser.new_page(viewport={"width": 1200, "height": 800}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: "Policy" in message.text and faults.append(message.text))
    page.goto(address(url))
    yield page
    assert faults == []


def send(page, button="#show"):
    with page.expect_navigation():
        page.click(button)


def place(page, word):
    """The middle of a word on the screen, by the copy of the draft that lies behind the box."""
    return page.evaluate(
        """word => {
            const walker = document.createTreeWalker(marks, NodeFilter.SHOW_TEXT);
            while (!walker.nextNode().data.includes(word));
            const [node, range] = [walker.currentNode, new Range()];
            range.setStart(node, node.data.indexOf(word));
            range.setEnd(node, range.startOffset + word.length);
            scrollBy(0, range.getBoundingClientRect().top - 250);
            const box = range.getBoundingClientRect();
            return [box.left + box.width / 2, box.top + box.height / 2];
        }""",
        word,
    )


def pick(page, word):
    page.mouse.click(*place(page, word))
    expect(page.locator("#panel h2")).to_contain_text(word)


def offered(page):
    return page.locator("#panel .choice .pill").all_text_contents()


def has_draft(page, text):
    expect(page.locator("textarea")).to_have_value(text)


def changes(page):
    return page.locator("#marks .changed").all_text_contents()


def test_a_click_shows_substitutes_by_sense_and_another_applies_one(tab, starter):
    tab.fill("textarea", LETTER)
    pick(tab, "huge")
    found = starter.substitute(LETTER, "huge", by_sense=True, n=6)
    assert offered(tab) == [s.replacement for s in found.substitutes]
    assert tab.locator("#panel h3 .label").first.inner_text() == found.senses[0].label
    word, panel = (tab.locator(name).bounding_box() for name in ("#marks .target", "#panel"))
    assert panel["x"] > word["x"] and panel["y"] <= word["y"] <= panel["y"] + 50
    tab.click("#panel .pill >> text=an enormous")
    has_draft(tab, new := LETTER.replace("a huge", "an enormous"))
    assert changes(tab) == ["an enormous"]
    tab.click("#undo")
    has_draft(tab, LETTER)
    assert changes(tab) == []
    tab.click("#redo")
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.click("#copy")
    expect(tab.locator("#status")).to_contain_text("on the clipboard")
    assert tab.evaluate("navigator.clipboard.readText()") == new


def test_marks_follow_typing_and_a_word_can_be_put_back(tab):
    tab.fill("textarea", "It was a huge dog.")
    pick(tab, "huge")
    tab.click("#panel .pill >> text=an enormous")
    tab.keyboard.press("Control+Home")
    tab.keyboard.type("😀 Oh. ")
    assert changes(tab) == ["an enormous"]
    pick(tab, "enormous")
    tab.click("#panel .pill >> text=a large")
    pick(tab, "large")
    tab.click("text=Put back “a huge”")
    has_draft(tab, "😀 Oh. It was a huge dog.")
    assert changes(tab) == []


def test_the_keyboard_alone_is_enough(tab):
    tab.fill("textarea", "She purchased")
    tab.keyboard.press("Control+Enter")
    expect(tab.locator("#panel .pill:focus")).to_have_text("bought")
    second = offered(tab)[1]
    for key in ("ArrowRight", "Enter"):
        tab.keyboard.press(key)
    tab.keyboard.type(" it")
    has_draft(tab, f"She {second} it")
    for key in ("Control+z", "Control+z", "Control+Enter"):
        tab.keyboard.press(key)
    has_draft(tab, "She purchased")
    expect(tab.locator("#panel .pill:focus")).to_have_text("bought")
    tab.keyboard.press("Escape")
    expect(tab.locator("#panel")).to_be_hidden()
    expect(tab.locator("textarea")).to_be_focused()


def test_japanese_on_a_phone(browser, url):
    page = browser.new_page(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True)
    page.goto(address(url))
    page.fill("textarea", "𠮷田さんは😀新しい車を買った。")
    page.touchscreen.tap(*place(page, "買っ"))
    expect(page.locator("#marks .target")).to_have_text("買った")
    word, panel = (page.locator(name).bounding_box() for name in ("#marks .target", "#panel"))
    assert 0 <= panel["y"] - word["y"] - word["height"] < 30
    assert fits_the_screen(page)
    page.tap("#panel >> text=Scores, reasons")
    expect(page.locator("#panel")).to_be_hidden()
    assert fits_the_screen(page)
    page.tap("text=in the draft")
    page.tap("#panel .pill >> text=購入した")
    has_draft(page, "𠮷田さんは😀新しい車を購入した。")


def test_the_part_of_speech_and_the_sense_can_be_corrected(tab, starter):
    text = BANK["text"]
    tab.fill("textarea", text)
    pick(tab, "bank")
    tab.click("text=Other senses")
    tab.click(f"#panel h3 button[value*='{urlencode({'sense': SLOPE})}']")
    expect(tab.locator("#panel h3 [aria-current]")).to_be_visible()
    assert offered(tab) == [
        s.replacement for s in starter.substitute(**BANK, sense=SLOPE).substitutes
    ]
    tab.click("#panel .pill >> text=verb")
    expect(tab.locator("#panel .pill[aria-current]")).to_have_text("verb")
    verbs = starter.substitute(**BANK, pos="v", by_sense=True, n=6).substitutes
    assert offered(tab) == [s.replacement for s in verbs] != []
    pick(tab, "money")
    assert tab.locator("[name=pos], [name=sense]").count() == 0


def test_stepping_through_the_edits_of_rewrite(tab, starter):
    first, second, third, *others = starter.rewrite(LETTER, rate=1)[0].edits
    tab.fill("textarea", LETTER)
    tab.click("text=Suggest edits")
    expect(tab.locator("#progress")).to_have_text(f"1 of {3 + len(others)}")
    for key in ("a", "a", "Control+z", "r"):
        tab.keyboard.press(key)
    expect(tab.locator("#marks .target")).to_have_text(third.original)
    tab.click("#panel button >> text=Accept")
    for _ in others:
        tab.click("#panel button >> text=Refuse")
    expect(tab.locator("#status")).to_contain_text("You accepted 2")
    text = LETTER
    for edit in (third, first):
        text = text[: edit.start] + edit.replacement + text[edit.end :]
    has_draft(tab, text)
    assert second.original in text
    assert changes(tab) == [first.replacement, third.replacement]
    tab.click("text=Suggest edits")
    expect(tab.locator("#status")).to_contain_text("No edit is sure enough")


def test_a_reply_to_an_older_text_is_dropped(tab):
    held = []
    tab.fill("textarea", "The car is red.")
    tab.route("**/-/substitute", lambda route: held.append(route), times=1)
    with tab.expect_request("**/-/substitute"):
        tab.mouse.click(*place(tab, "car"))
    with tab.expect_event("requestfailed"):
        tab.fill("textarea", "The carpet is red.")
        held[0].continue_()
    expect(tab.locator("#panel")).to_be_hidden()
    pick(tab, "carpet")
    assert "rug" in offered(tab)
    tab.keyboard.type("x")
    assert tab.locator("[name=use]").count() == 0


def test_nothing_is_lost_and_no_address_has_the_draft(tab, url):
    asked = []
    tab.on("request", lambda request: asked.append(request.url))
    tab.fill("textarea", LETTER)
    pick(tab, "purchased")
    tab.click("#panel .best")
    new = LETTER.replace("purchased", "bought")
    tab.click("text=Options")
    tab.select_option("[name=method]", "degree")
    tab.select_option("[name=graph]", "reversed")
    pick(tab, "bright")
    before = offered(tab)
    for leave_and_return in (tab.reload, lambda: (tab.click(".brand"), tab.go_back())):
        leave_and_return()
        expect(tab.locator("#panel .verdict")).to_contain_text("reversed graph")
        has_draft(tab, new)
        assert (tab.input_value("[name=graph]"), offered(tab)) == ("reversed", before)
        assert changes(tab) == ["bought"]
    assert [address for address in asked if "?" in address] == []
    tab.goto(address(url, **BANK))
    expect(tab.locator("#status")).to_contain_text("Undo brings back")
    expect(tab.locator("#ranking")).to_be_visible()
    tab.click("#undo")
    has_draft(tab, new)
    tab.context.set_offline(True)
    tab.mouse.click(*place(tab, "dog"))
    expect(tab.locator("#status")).to_contain_text("Your draft is safe")


def test_a_long_draft_is_kept_whole(tab):
    text = (LONG.removesuffix("The car is red.") * 7)[:19_982] + ". The car is red."
    tab.focus("textarea")
    tab.keyboard.insert_text(text)
    pick(tab, "car")
    tab.click("#panel .pill >> text=automobile")
    has_draft(tab, text.replace("car", "automobile"))
    expect(tab.locator("#count.over")).to_have_text("20,006 / 20,000")
    tab.mouse.click(*place(tab, "red"))
    expect(tab.locator("#panel [role=alert]")).to_contain_text("limit of 20,000")


def test_a_substitutes_senses_and_the_way_back(tab, plain, url):
    for page in (tab, plain):
        page.goto(address(url, text="He is a bright boy.", word="bright"))
        if page is tab:
            expect(tab.locator("#panel")).to_be_visible()
        page.click("text=Senses of “intelligent”")
        expect(page.locator("#looked-up .choices li").first).to_contain_text("%")
        page.click("text=Back to the substitutes")
        expect(page.locator("#looked-up")).to_have_count(0)
        expect(page.locator("#ranking h2")).to_contain_text("Substitutes for “bright”")
        has_draft(page, "He is a bright boy.")


DEAD_ENDS = [  # a text, its word, its sources, what the page says, and the step that it offers
    ("A beautifull day.", "beautifull", "", "Did you mean", "beautiful"),
    ("A bright boy.", "bright boy", "", "Choose one of its words", "boy"),
    ("I met Mr Baker.", "Baker", "", "“Baker” looks like a name", "noun"),
    ("The laptop is here.", "laptop", "roget", "none from the sources", "Use every source"),
]


def test_a_dead_end_offers_a_next_step(tab, plain, url):
    for page, where in ((tab, "#panel"), (plain, "#results")):
        for text, word, sources, said, step in DEAD_ENDS:
            page.goto(address(url, text=text, word=word, sources=sources))
            expect(page.locator(f"{where} .offer")).to_contain_text(said)
            page.click(f"{where} .offer button >> text='{step}'")
            if step == "beautiful":
                has_draft(page, "A beautiful day.")
            else:
                expect(page.locator("#ranking h2")).to_contain_text(f"“{word.split()[-1]}”")
        assert not page.is_checked("[value=roget]")


def test_punctuation_spaces_and_unknown_words(tab, plain, url):
    plain.goto(address(url, text="A bright, kind boy.", word="bright,"))
    assert "Substitutes for “bright”" in plain.inner_text("#ranking h2")
    plain.goto(address(url, text="A qxzqxzq boy.", word="qxzqxzq"))
    assert "is not in the database. Choose another word." in plain.inner_text(".offer")
    plain.goto(address(url, text="A boy.", word="girl"))
    assert "not in the text" in plain.inner_text("[role=alert]")
    assert plain.locator(".sentence button").all_inner_texts() == ["boy"]
    for name in ("substitute", "senses"):
        plain.goto(address(url, name))
        plain.fill("textarea", "   ")
        send(plain, "#draft button")
        assert "only spaces" in plain.inner_text("[role=status]:visible")
    tab.fill("textarea", "   ")
    tab.click("text=Suggest edits")
    expect(tab.locator("#status")).to_contain_text("only spaces")


def test_the_plain_forms_go_from_the_home_page_to_an_edit(url, plain):
    plain.goto(url)
    plain.fill("[name=q]", "It was a huge dog.")
    plain.keyboard.press("Enter")
    send(plain, ".sentence >> text=huge")
    assert plain.locator(".layers .candidate li").count() > 1
    assert "Its chief advantage is that" in plain.inner_text(".verdict")
    plain.click("text=Options")
    plain.select_option("[name=method]", "pagerank")
    plain.check("[value=wordnet]")
    send(plain)
    assert plain.locator("svg:visible .candidate").count() > 1
    assert plain.locator("svg:visible .context").count() == 1
    assert "stops there most often" in plain.inner_text(".verdict")
    assert fits_the_screen(plain)
    send(plain, "#substitutes >> text=an immense")
    assert plain.inner_text(".sentence") == "It was an immense dog."
    assert plain.locator(".sentence .changed").all_inner_texts() == ["immense"]
    links = [link.get_attribute("href") for link in plain.locator("a").all()]
    assert [link for link in (plain.url, *links) if "dog" in link] == []
    send(plain, "#text >> text=Undo")
    has_draft(plain, "It was a huge dog.")


def test_the_plain_form_takes_3200_characters(url, plain):
    plain.goto(address(url))
    plain.focus("textarea")
    plain.keyboard.insert_text(LONG + "...")
    send(plain)
    send(plain, ".sentence >> text=car")
    send(plain, "#substitutes >> text=automobile")
    has_draft(plain, LONG.replace("car", "automobile") + "...")


@pytest.mark.parametrize("button", ["#show", "#substitutes >> text=automobile"])
def test_an_edited_word_gets_substitutes_of_its_own(url, plain, button):
    plain.goto(address(url, text="The car is red.", word="car"))
    plain.fill("textarea", "The carpet is red.")
    send(plain, button)
    has_draft(plain, "The carpet is red.")
    send(plain, "#substitutes li > button >> text='rug'")
    has_draft(plain, "The rug is red.")


def test_typing_is_kept_and_offsets_survive_emoji_and_crlf(url, plain):
    text = "😀 A car.\r\n\r\nThe car is red."
    plain.goto(address(url, text=text, start=text.rindex("car")))
    plain.fill("textarea", "My car.\n😀 A car.\n\nThe car is red.\nIt is a car.")
    send(plain, "#substitutes >> text=automobile")
    has_draft(plain, "My car.\n😀 A car.\n\nThe automobile is red.\nIt is a car.")


def test_the_plain_form_makes_the_ticked_edits(url, plain, starter):
    plain.goto(address(url, text=LETTER))
    send(plain, "text=Suggest edits")
    for box in plain.locator("#edits input").all():
        box.check()
    send(plain, "text=Make the ticked edits")
    has_draft(plain, starter.rewrite(LETTER, rate=1)[0].text)


def test_options_are_kept_and_agree_with_the_results_after_back(url, plain, starter):
    def shown():
        menus = {name: plain.input_value(f"[name={name}]") for name in options}
        return menus, plain.locator("#substitutes li > button").all_inner_texts()

    def expected(**changed):
        found = starter.substitute(**BANK, **options | changed).substitutes
        return {k: str(v) for k, v in (options | changed).items()}, [s.replacement for s in found]

    options = {"method": "pagerank", "graph": "directed", "similarity": "lsa", "spelling": "uk"}
    options |= {"n": 5, "min_sources": 2}
    plain.goto(address(url, **BANK, **options))
    for graph in ("reversed", "undirected"):
        plain.select_option("[name=graph]", graph)
        send(plain)
        assert shown() == expected(graph=graph)
    for changed in ({"graph": "reversed"}, {}):
        plain.go_back()
        assert shown() == expected(**changed)


def posted(db, *requests, **options):
    """The replies of a plain Datasette to a visitor who has a cookie, and so needs a CSRF token."""

    async def post():
        datasette = Datasette([str(db)], **options)
        await datasette.invoke_startup()
        transport = httpx.ASGITransport(datasette.app())
        async with httpx.AsyncClient(transport=transport, cookies={"a": "b"}) as client:
            return [await client.post(f"http://localhost{p}", data=data) for p, data in requests]

    return asyncio.run(post())


def test_posting_under_a_base_url_with_cookies_and_permissions(small_db):
    lamp = {"text": "A bright lamp.", "word": "bright"}
    paths = ("/in/-/substitute", "/in/-/substitute.json", "/in/-/senses", "/in/-/messages")
    html, json, senses, other = posted(
        small_db, *((path, lamp) for path in paths), settings={"base_url": "/in/"}
    )
    assert [r.status_code for r in (html, json, senses, other)] == [200, 200, 200, 403]
    assert json.json()["substitutes"]
    targets = re.findall('(?:action|src)="([^"]*)', html.text + senses.text)
    assert {target[:6] for target in targets} == {"/in/-/"}
    (nonce,) = re.findall('<script type="module" nonce="([^"]+)"', html.text)
    assert f"script-src 'nonce-{nonce}';" in html.headers["content-security-policy"]
    rules = {"databases": {"small": {"tables": {"synonyms": {"allow": False}}}}}
    (refused,) = posted(small_db, ("/-/substitute", lamp | {"review": 1}), metadata=rules)
    assert refused.status_code == 403


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"use": "[2]"}, "[start, end, text]"),
        ({"use": '[2,99,"x"]'}, "within the text"),
        ({"at": "99"}, "whole number up to 7"),
        ({"review": "1", "spelling": "x"}, "Unknown spelling"),
        ({"text": "é" * 20_001}, "limit of 20,000"),
    ],
    ids=range(5),
)
def test_a_bad_form_gets_a_clear_400_and_keeps_the_draft(small_url, fields, saying):
    fields = {"text": "A lamp."} | fields
    reply = httpx.post(f"{small_url}/-/substitute", data=fields)
    assert reply.status_code == 400
    assert saying in reply.text
    assert f"{fields['text']}</textarea>" in reply.text


def test_the_page_and_its_json_give_the_sense_and_the_reasons(url, plain):
    found = httpx.get(address(url, "substitute.json", **BANK)).json()
    sense = found["senses"][0]
    assert sense["key"] == FIRM
    assert {"money", "account"} & set(sense["clues"])
    plain.goto(address(url, **BANK))
    assert plain.inner_text("#sense .label") == sense["label"]
    percent = re.search(r"(\d+)%", plain.inner_text("#sense"))[1]
    assert int(percent) == pytest.approx(100 * sense["probability"], abs=1)
    assert plain.locator("#sense mark").all_inner_texts() == sense["clues"]
    rows = plain.locator("#substitutes li").all_inner_texts()
    for row, each in zip(rows, found["substitutes"], strict=True):
        said = [each["replacement"], each["label"], *each["reasons"], *each["objections"]]
        assert [words for words in said if words not in row] == []
        assert ("Against:" in row) == bool(each["objections"])
    assert found["substitutes"][0]["reasons"]


def test_grouping_choosing_a_sense_and_going_back(url, plain, starter):
    def listed():
        return plain.locator("#substitutes li > button").all_inner_texts()

    def expected(**options):
        return [s.replacement for s in starter.substitute(**BANK, **options).substitutes]

    plain.goto(address(url, **BANK))
    send(plain, "text=Group by sense")
    senses = starter.substitute(**BANK, by_sense=True, n=4).senses
    assert plain.locator(".group h3 .label").all_inner_texts() == [s.label for s in senses]
    assert listed() == expected(by_sense=True, n=4)
    assert fits_the_screen(plain)
    send(plain, f".group h3 button[value*='{urlencode({'sense': SLOPE})}']")
    plain.wait_for_selector("text=The sense that you chose")
    assert listed() == expected(sense=SLOPE) != expected()
    plain.click("text=Options")
    plain.check("[value=wordnet]")
    send(plain)
    assert listed() == expected(sense=SLOPE, sources=["wordnet"])
    plain.click("text=Back to all senses")
    plain.wait_for_selector("text=The likeliest sense")
    assert listed() == expected(sources=["wordnet"])
    assert plain.locator("#senses button[value*='sense=']").count() == len(
        starter.senses(**BANK).senses
    )


def test_a_sense_that_no_longer_applies_is_set_aside(url, plain):
    plain.goto(address(url, text="They saw the bank.", word="bank", sense=SLOPE))
    plain.fill("[name=text]", "They did not bank the money.")
    send(plain)
    plain.wait_for_selector("text=it was set aside")
    assert plain.locator("#substitutes li").count() > 1

    plain.goto(address(url, **BANK, sense=SLOPE))
    plain.click(".sentence >> text=money")
    plain.wait_for_selector("text=Substitutes for “money”")
    assert plain.locator("[name=sense]").count() == 0

    for choice in ({"sense": SLOPE}, {"by_sense": 1}):
        plain.goto(address(url, **BANK, **choice))
        plain.click("text=Options")
        plain.select_option("[name=method]", "degree")
        send(plain)
        plain.wait_for_selector("svg .candidate")
        assert plain.locator("#senses, [role=alert]").count() == 0


LABEL_BOXES = """() => [...document.querySelectorAll('.layers li, .layers h3')].map(label => {
    const range = document.createRange();
    range.selectNodeContents(label);
    return [range, label, label.closest('figure')].map(e => e.getBoundingClientRect().toJSON());
})"""


def is_inside(inner, outer):
    return all(inner[side] >= outer[side] - 1 for side in ("left", "top")) and all(
        inner[side] <= outer[side] + 1 for side in ("right", "bottom")
    )


def overlap(a, b):
    return all(
        min(a[far], b[far]) > max(a[near], b[near]) + 1
        for near, far in (("left", "right"), ("top", "bottom"))
    )


@pytest.mark.parametrize("width", [390, 1200])
def test_the_graph_of_senses_has_whole_labels_that_lie_apart(url, plain, width):
    plain.set_viewport_size({"width": width, "height": 800})
    long = "The telecommunications establishment misunderstood its internationalization."
    for query in (
        BANK,
        {"text": "She runs a small company that makes toys.", "word": "runs", "by_sense": 1},
        {"text": long, "word": "establishment"},
        {"text": "bank", "word": "bank"},
        {"text": "母は毎朝おいしい食事を用意してくれる。", "word": "用意"},
    ):
        plain.goto(address(url, **query))
        boxes = plain.evaluate(LABEL_BOXES)
        assert len(boxes) > 5
        assert all(is_inside(text, box) and is_inside(box, card) for text, box, card in boxes)
        assert not any(overlap(a[1], b[1]) for a, b in combinations(boxes, 2))
        assert min(gap.bounding_box()["width"] for gap in plain.locator(".arrows").all()) >= 20
        assert fits_the_screen(plain)


def test_the_arrows_join_the_words_that_they_name(url, plain, starter):
    plain.goto(address(url, **BANK))
    arrows = plain.evaluate("""() => [...document.querySelectorAll('.layers line')].map(line => {
        const {left, right, top} = line.ownerSVGElement.getBoundingClientRect();
        const at = (x, y) => [...document.querySelectorAll('.layers li')].find(label => {
            const box = label.getBoundingClientRect();
            return box.left < x && x < box.right && box.top < y && y < box.bottom;
        })?.firstChild.textContent.trim();
        const tail = at(left - 5, top + line.y1.baseVal.value);
        return [tail, at(right + 5, top + line.y2.baseVal.value), line.textContent];
    })""")
    assert [title for tail, head, title in arrows if f"{tail} → {head}: " not in title] == []
    tails = {head: tail for tail, head, _ in arrows}
    for found in starter.substitute(**BANK).substitutes:
        assert found.label.startswith(tails[found.lemma])
    assert "money" in [tail for tail, *_ in arrows]


def test_the_senses_page_leads_to_substitutes(url, plain):
    one = httpx.get(address(url, "senses.json", **BANK)).json()
    every = httpx.get(address(url, "senses.json", text=BANK["text"])).json()
    assert one["senses"][0]["key"] == FIRM
    assert every[-1] == one
    plain.goto(address(url, "senses"))
    plain.fill("[name=text]", BANK["text"])
    send(plain, "#draft button")
    assert plain.locator("section.card").count() == len(every) > 1
    assert fits_the_screen(plain)
    send(plain, f"button[value*='{urlencode({'sense': FIRM})}']")
    plain.wait_for_selector("text=The sense that you chose")
    assert plain.inner_text("#sense .label") == one["senses"][0]["label"]
