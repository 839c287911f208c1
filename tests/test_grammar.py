"""A substitute fits, or is repaired, or is not offered. The expectations are model-labelled."""

import json
import random
import re

import pytest
from conftest import sentences


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The lesson has already, I think, [started].", "The lesson has already, I think, begun."),
        ("The guests have, he said, [picked] a wine.", "The guests have, he said, chosen a wine."),
        ("All that I have, he said, [started] there.", "All that I have, he said, began there."),
        ("We [entered] the hall.", "We went into the hall."),
        ("They [await] your reply.", "They wait for your reply."),
        ("We [discussed] the budget.", "We talked about the budget."),
        ("They [live] in a valley.", "They inhabit a valley."),
        ("He [asked] for a refund.", "He requested a refund."),
        ("The delay [led] to a fine.", "The delay resulted in a fine."),
        ("She was [accused] of fraud.", "She was charged with fraud."),
        ("They [accused] the clerk of fraud.", "They charged the clerk with fraud."),
        ("It [depends] heavily on luck.", "It relies heavily on luck."),
        ("They [let] us stay.", "They permitted us to stay."),
        ("They [allowed] the boy to stay.", "They let the boy stay."),
        ("She [turned] the offer down.", "She rejected the offer."),
        ("She [turned] it down at once.", "She refused it at once."),
        ("He [filled] the form in.", "He completed the form."),
        ("She [took] on the job.", "She undertook the job."),
        ("I [enjoy] swimming.", "I like swimming."),
        ("It was the most [difficult] climb.", "It was the hardest climb."),
        ("It is a more [simple] plan.", "It is an easier plan."),
        ("More [difficult] than that?", "Harder than that?"),
        ("It is more [difficult] and dangerous.", "It is harder and more dangerous."),
        ("She ran more [quickly] than me.", "She ran faster than me."),
        ("We want a [bigger] table.", "We want a larger table."),
        ("Has the board [picked] a name?", "Has the board chosen a name?"),
        ("He packed a [suitcase].", "He packed luggage."),
        ("She gave me some [advice].", "She gave me some suggestions."),
        ("Plan A [helps] us.", "Plan A aids us."),
        ("It was a <em>[huge]</em> hall.", "It was an <em>enormous</em> hall."),
        ("It was a **[huge]** hall.", "It was an **enormous** hall."),
        ("It was a&nbsp;[huge] hall.", "It was an&nbsp;enormous hall."),
        ("It was a\u00a0[huge] hall.", "It was an\u00a0enormous hall."),
        ("It was a [diffi\u00adcult] task.", "It was a hard task."),
        ("It was a [diffi-\ncult] task.", "It was a hard task."),
        ("We met in a [café].", "We met in a restaurant."),
        ("They [possess] a boat.", "They have a boat."),
        ("They [have] a boat.", "They own a boat."),
        ("I [love] chess.", "I am fond of chess."),
        ("Bad luck [forced] us to stay.", "Bad luck made us stay."),
        ("Tech stocks posted strong [gains].", "Tech stocks posted strong growth."),
    ],
)
def test_it_is_made_to_fit(starter, marked, expected):
    assert expected in sentences(starter, marked)


@pytest.mark.parametrize(
    ("marked", "substitute"),
    [
        # What follows is an adjunct.
        ("The service was [interrupted] by the storm.", "stopped"),
        ("The chairman will [step down] in March.", "quit"),
        ("He [turned up] an hour late.", "appeared"),
        ("He [swore] loudly when he fell.", "cursed"),
        ("A ranger [guided] us through the caves.", "led"),
        ("He [made up] the whole story to impress her.", "invented"),
        # The clause belongs to the construction.
        ("I was so [tired] that I fell asleep.", "exhausted"),
        ("Is it [true] that you are moving?", "correct"),
        ("[Forget] what I said.", "Ignore"),
        # The substitute has the frame, though seldom.
        ("[Fill] the cracks with plaster.", "Plug"),
        ("[Divide] the dough into eight pieces.", "Cut"),
        ("We are [pleased] with the results.", "happy"),
        ("The dog dug a [hole] in the yard.", "pit"),
        ("Can you [guess] how many there are?", "estimate"),
        ("He [admitted] that he had lied.", "accepted"),
        # A phrase has a sense with no object, or has room for one.
        ("These shoes won't [last] through the winter.", "hold up"),
        ("I'll [manage] on my own.", "get by"),
        ("You must [consider] the cost.", "take into account"),
        # Idioms hide that a noun is counted, or an adjective is seldom a predicate.
        ("The shop was a [cover] for fraud.", "front"),
        ("The router has a [range] of fifty meters.", "reach"),
        ("Which [part] of the city is it?", "area"),
        ("That band is really [big].", "huge"),
        # The analyser's frame is not the target's.
        ("What does this symbol [mean]?", "signify"),
        ("We [collected] over $2,000 for charity.", "raised"),
        ("She [learned] Italian in Rome.", "studied"),
        ("The coach [yelled] at us for being late.", "screamed"),
        ("[Trade] between the two nations has doubled.", "Commerce"),
    ],
)
def test_it_is_not_withheld(starter, marked, substitute):
    assert re.sub(r"\[.*\]", substitute, marked) in sentences(starter, marked, n=100)


def test_a_pronoun_goes_inside_an_idiom(starter):
    found = sentences(starter, "You must [consider] it.", n=100)
    assert "You must take it into account." in found


@pytest.mark.parametrize(
    ("marked", "wrong"),
    [
        ("We [reached] the coast.", r"\b(arrived|came|went) the"),
        ("They [raised] prices.", r"\brose prices"),
        ("The baby [slept].", r"(put|laid|spent)\."),
        ("I [enjoy] swimming.", r"\b(want|wish|desire) swimming"),
        ("She [wants] to leave.", r"(enjoys|demands|misses) to"),
        ("She [gave] him a book.", r"(donated|contributed|said) him a"),
        ("They [let] us stay.", r"(allow|permit) us stay"),
        ("He [told] us to sit.", r"(said|explained|reported|spoke) us"),
        ("He [said] that it rained.", r"(spoke|talked|uttered) that"),
        ("He is [able] to swim.", r"capable to"),
        ("The [frightened] child ran.", r"afraid child"),
        ("The point is [important].", r"is (main|chief)\."),
        ("He made a [suggestion].", r"an advice"),
        ("These [facts] are wrong.", r"These information"),
        ("We have too much [furniture].", r"much (chair|table|cabinet|sofa)s?\."),
        ("The [luggage] is heavy.", r"(bags|things|suitcases) is"),
        ("Most [young] people agree.", r"^\w+est people"),
        ("It is more [difficult].", r"more (hard|tough)\."),
        ("It is a [larger] room.", r"more (big|great|wid|broad)\w*er room"),
        ("He [handed] the form in.", r"(transferred|submitted) the form in"),
        ("I [want] you to come.", r"(think|believe) you to"),
        ("She [asked] him a question.", r"(inquired|demanded) him a"),
        ("I [need] help.", r"I (must|will) help"),
        ("She is [older] than me.", r"more (former|past) than"),
        ("She sings [better] than me.", r"more good"),
        ("He read a [book].", r"read work"),
        ("Group A [eats] first.", r"Group An"),
        ("Let's [discuss] this.", r"(talk|speak) this"),
        ("He [told] her that it rained.", r"(revealed|said|reported) her"),
        ("Can I [talk] to the manager?", r"say to"),
        ("Towns are [preparing] for the storm.", r"making for"),
        ("She applied for a [job] there.", r"a work there"),
        ("An injury [prevented] him from playing.", r"made him from"),
        ("They [allowed] the boy to stay.", r"(made|let) the boy to"),
        ("She [turned] the offer down.", r"(rejected|refused|changed) the offer down"),
    ],
)
def test_it_is_not_offered(starter, marked, wrong):
    found = sentences(starter, marked, n=100)
    assert found
    assert not [text for text in found if re.search(wrong, text)]


@pytest.mark.parametrize(
    ("text", "is_name"),
    [
        ("Rose walked home.", True),
        ("Faith answered the phone.", True),
        ("Mark opened the door.", True),
        ("Hope faded.", False),
        ("Loneliness tore through him.", False),
        ("Exercise benefits the heart.", False),
        ("Research shows that it works.", False),
    ],
)
def test_a_name_that_opens_a_sentence_is_left_alone(starter, text, is_name):
    result = starter.substitute(text, start=0)
    assert ("a name" in (result.note or "")) == is_name
    assert bool(result.substitutes) != is_name


@pytest.mark.parametrize(
    ("marked", "lemma", "pos"),
    [
        ("It was the cry of a [tormented] rooster.", "tormented", "a"),
        ("The guards [tormented] him.", "torment", "v"),
        ("They read the [remaining] pages.", "remaining", "a"),
        ("She [bathed] the baby.", "bathe", "v"),
        ("She has [undergone] a change.", "undergo", "v"),
        ("He left the trash [can] at the door.", "can", "n"),
        ("He has a strong [will].", "will", "n"),
        ("The truth, [though], is simple.", "though", "r"),
        ("They [have] a dog.", "have", "v"),
    ],
)
def test_a_word_is_read_by_its_neighbours(starter, marked, lemma, pos):
    result = starter.substitute(re.sub(r"[][]", "", marked), start=marked.index("["))
    assert (result.lemma, result.pos, result.note) == (lemma, pos, None)


@pytest.mark.parametrize(
    "marked",
    [
        "There [are] two roads.",
        "A firm [can] at any time withdraw.",
        "They [have] gone.",
        "He came, [though] it rained.",
    ],
)
def test_a_function_word_is_not_taken_for_its_namesake(starter, marked):
    result = starter.substitute(re.sub(r"[][]", "", marked), start=marked.index("["))
    assert "a function word" in result.note


def test_the_grammar_cases(starter, shared):
    for line in (shared / "cases/grammar.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        result = starter.substitute(case["text"], case["word"])
        found = [substitute.apply(case["text"]) for substitute in result.substitutes]
        if "accept" in case:
            assert set(found) & set(case["accept"]) if case["accept"] else not found, case
        assert not [text for text in found if re.search(case.get("reject", "^$"), text)], case
        assert not re.search(case.get("reject_first", "^$"), found[0] if found else "-"), case


def test_the_papers_methods_withhold_nothing_for_its_grammar(starter):
    options = {"method": "degree", "sources": ["wordnet"], "n": 100}
    assert "They spoke the truth." in sentences(starter, "They [talked] the truth.", **options)
    assert "We arrive the coast." not in sentences(starter, "We [reach] the coast.", n=100)


def test_a_word_is_found_through_a_soft_hyphen_or_an_accent(starter):
    assert starter.substitute("A diffi\u00adcult task.", "difficult").word == "diffi\u00adcult"
    assert starter.substitute("He is naïve.", "naive").word == "naïve"


def test_a_long_text_is_read_as_its_sentence_is(starter):
    sentence, filler = "She turned the offer down. ", "It rained all day long. "
    for repeats in (100, 166, 167, 400):  # the target is on both sides of a passage's end
        text = filler * repeats + sentence + filler * 50
        first = starter.substitute(text, "turned").substitutes[0]
        assert text[first.start : first.end] == "turned the offer down"
    words = [found.start for found in starter.suggest(filler * 400, n=1) if found.word == "rained"]
    assert words == [3 + len(filler) * i for i in range(400)]


def test_reading_ahead_changes_no_answer(starter):
    texts = ["We reached the coast.", "", "They reached out to us", "He has reached 50!"]
    alone = [starter.substitute(text + " ", "reached") for text in texts if text]
    starter.read_ahead([*texts, None, "\ud800"])
    assert [starter.substitute(text, "reached") for text in texts if text] == alone


def test_any_span_of_any_text_gives_edits_that_cover_it(starter):
    pieces = [
        "a",
        "an",
        "A",
        "more",
        "most",
        "the",
        "to",
        "of",
        "up",
        "down",
        "it",
        ",",
        "'",
        "<b>",
        "*",
        "\n",
        "turned",
        "let",
        "big",
        "jobs",
        "asked",
        "é",
        "-",
    ]
    chance = random.Random(13)
    for _ in range(300):
        text = "".join(chance.choice(pieces) + chance.choice(["", " ", " ", " "]) for _ in range(8))
        for word in re.finditer("turned|let|big|jobs|asked", text):
            result = starter.substitute(text, start=word.start(), end=word.end(), n=30)
            for found in result.substitutes:
                assert 0 <= found.start <= result.start < result.end <= found.end <= len(text)
                assert found.replacement
