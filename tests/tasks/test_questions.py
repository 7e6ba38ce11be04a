import collections
import json
import re
import unicodedata

import numpy as np
import pytest
from kit import from_template, record_words

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.core.language_data import file_hashes
from ocrgen.core.languages import BUILT_IN
from ocrgen.core.seeds import stream
from ocrgen.tasks.evidence import Subject
from ocrgen.tasks.prompts import ABSTENTION, final_answer, with_reasoning
from ocrgen.tasks.questions import TASKS, questions
from ocrgen.tasks.wordings import asking_language, language_name, wordings
from ocrgen.text.content import Content, Literal


class Cafe:
    def __call__(self, writer):
        prices = {"Tea": 250, "Soup": 900, "Cake": 400}
        fields = {
            "items": [
                {"name": Literal(name), "price": Literal(f"{n / 100:.2f}")} for name, n in prices.items()
            ],
            "total": {"key": Literal("Total:"), "value": Literal("15.50")},
        }
        return Content(fields, "cafe", {f"items.{at}.price": n for at, n in enumerate(prices.values())})


def asked(tmp_path, task, price="ink", total="ink", count=24):
    rows = [
        {"repeat": "items", "each": [{"row": [{"text": "name"}, {"text": "price", "colour": price}]}]},
        {"row": [{"text": "total.key"}, {"text": "total.value", "colour": total}]},
    ]
    template = {"content": f"{__name__}:Cafe", "structure": "json", "layout": {"pad": 1, "stack": rows}}
    dataset = from_template(tmp_path, template, tasks=task)
    return [question for index in range(count) for question in dataset[index].to_dict()["questions"]]


def test_ask_knows_the_total_the_prices_and_the_dearest_and_cheapest_item(tmp_path):
    known = {"dearest|highest|expensive": "Soup", "cheapest|lowest": "Tea", "[Tt]otal|come to": "15.50"}
    known |= {"“Tea”": "2.50", "“Soup”": "9.00", "“Cake”": "4.00"}
    for question in (questions := asked(tmp_path, "ask", count=40)):
        assert [question["answer"]] == [
            one for sign, one in known.items() if re.search(sign, question["question"])
        ]
    assert {question["answer"] for question in questions} > {"Soup", "Tea", "15.50"}
    assert len({question["question"] for question in questions}) > 15


@pytest.mark.parametrize(
    ("lang", "lines", "answer"),
    [
        ("en", "Main Street,\nOxford", "Main Street, Oxford"),
        ("en", "Stoke-on-\nTrent", None),
        ("th", "ฉันรัก\nแมว", None),
        ("ko", "서울특\n별시", None),
        ("zh", "小麦粉，\n白砂糖", None),
    ],
)
def test_an_answer_that_wraps_gains_no_space_that_was_never_written(lang, lines, answer):
    block = {"role": "text", "legible": True}
    blocks = [{**block, "field": "a.key", "text": "To:"}, {**block, "field": "a.value", "text": lines}]
    draft = TASKS["ask"](Subject({"lang": lang, "blocks": blocks, "lines": []}, "", {}, stream(0)))
    assert (draft and draft.answer) == answer


def test_no_question_rests_on_what_cannot_be_read(tmp_path):
    assert {question["answer"] for question in asked(tmp_path, "ask,extract", price="ground")} == {"15.50"}
    assert asked(tmp_path, "ask,extract", price="ground", total="ground") == []


@pytest.mark.parametrize(
    ("lost", "sign"), [("total", "[Tt]otal|come to"), ("price", "price.*(Tea|Soup|Cake)")]
)
def test_abstain_asks_for_a_value_that_was_drawn_and_cannot_be_read(tmp_path, lost, sign):
    questions = asked(tmp_path, "abstain", count=6, **{lost: "ground"})
    assert [question["answer"] for question in questions] == [ABSTENTION] * 6
    for question in questions:
        assert re.search(sign, question["question"])
        assert re.search("4. I can read “(Total:|Tea|Soup|Cake)”, but not", question["reasoning"])
        assert not re.search(r"\d\.\d", question["reasoning"])


def test_with_nothing_lost_abstain_is_rare_and_asks_for_something_absent():
    record = ocrgen.Dataset("words", lang="en")[0].to_dict()
    found = [one for seed in range(4000) for one in questions(["abstain"], record, "", {}, (seed,))]
    assert 0 < len(found) < 20
    assert all(re.search("address|phone", question["question"]) for question in found)


@pytest.mark.parametrize(("marker", "hint"), [("<?>", r"<\?>"), ("", "(Leave out|Skip) any")])
def test_some_read_questions_say_what_to_do_at_a_gap(marker, hint):
    dataset = ocrgen.Dataset("words", lang="en", tasks="read", labels={"marker": marker})
    put = [sample.to_dict()["questions"][0]["question"] for sample in dataset.samples(range(30))]
    assert 5 < sum(bool(re.search(hint, question)) for question in put) < 25


@pytest.mark.parametrize("tag", BUILT_IN)
def test_each_language_has_every_wording_with_its_slots(tag):
    def slots(wording):
        return set(re.findall(r"{(\w+)}", wording)) - {"kind"}

    assert asking_language(tag) == tag
    assert f"questions/{tag}.toml" in file_hashes()
    assert wordings(tag).keys() == wordings("en").keys()
    for key, own in wordings(tag).items():
        for wording in own:
            assert slots(wording) in list(map(slots, wordings("en")[key])), wording
            assert not re.search("[<|>]|  ", wording) and unicodedata.is_normalized("NFC", wording), wording


def test_questions_in_the_pictures_language_change_nothing_else():
    options = {"lang": "ja", "to": "de"}
    plain, english, native = (
        ocrgen.Dataset("signs", **options, **more)[0]
        for more in ({}, {"tasks": "all"}, {"tasks": "all", "native_questions": 1})
    )
    assert (plain.image == native.image).all()
    assert {**plain.to_dict(), "questions": []} == {**native.to_dict(), "questions": []}
    for one, other in zip(english.to_dict()["questions"], native.to_dict()["questions"], strict=True):
        assert (one["answer"], one["reasoning"]) == (other["answer"], other["reasoning"])
        assert re.search("ください|か。", other["question"]) and not re.search(
            "ください|か。", one["question"]
        )
    assert language_name("de", "ja") == "ドイツ語"
    assert [asking_language(tag) for tag in ("pt-PT", "zh-TW", "sv")] == ["pt", "zh-Hant", "en"]


def test_extract_names_the_keys_and_gives_no_value_away(tmp_path):
    for question in asked(tmp_path, "extract", count=4):
        assert (
            '{"items": [{"name": "", "price": ""}], "total": {"key": "", "value": ""}}'
            in question["question"]
        )


class Card:
    def __call__(self, writer):
        lines = {
            "phone": "Tel. (020) 555-0134",
            "mail": "Write to ann.lee@example.org",
            "web": "www.example.org",
        }
        return Content({name: Literal(text) for name, text in lines.items()}, "office")


def test_what_abstain_asks_for_is_answered_where_it_is_printed(tmp_path):
    rows = [{"text": name} for name in ("phone", "mail", "web")]
    template = {"content": f"{__name__}:Card", "layout": {"pad": 1, "stack": rows}}
    dataset = from_template(tmp_path, template, tasks="ask,abstain")
    questions = [question for index in range(16) for question in dataset[index].to_dict()["questions"]]
    assert {(re.search("phone|e-mail|web", one["question"])[0], one["answer"]) for one in questions} == {
        ("phone", "(020) 555-0134"),
        ("e-mail", "ann.lee@example.org"),
        ("web", "www.example.org"),
    }


@pytest.mark.slow
def test_every_task_is_asked_of_the_default_mix_and_agrees_with_the_labels():
    dataset, seen = ocrgen.Dataset("default", lang="en,ar,ja", tasks="all"), collections.Counter()
    for record in (dataset[index].to_dict() for index in range(120)):
        pieces = {piece["text"] for piece in (*record["lines"], *record_words(record)) if piece["legible"]}
        for question in record["questions"]:
            task, answer = question["task"], question["answer"]
            seen[task] += 1
            assert [step[:2] for step in question["reasoning"].split("\n")] == ["1.", "2.", "3.", "4.", "5."]
            shown = " ".join(record["text"].split())
            quotes = re.findall("“([^“”]*?)…?”", question["reasoning"]) * (not re.search("[“”]", shown))
            assert all(quote in shown for quote in quotes)
            assert quotes or not record["text"] or re.search("[“”]", shown)
            assert final_answer(with_reasoning(question["reasoning"], answer)) == answer
            match task:
                case "read":
                    assert answer == record["text"]
                case "translate":
                    assert record["translation"]["complete"]
                    assert answer == record["translation"]["text"]
                case "spot":
                    assert "".join(piece["text"] for piece in json.loads(answer)).replace(" ", "") == "".join(
                        record["text"].replace("[illegible]", "").split()
                    )
                case "region":
                    assert answer in pieces
                case "locate":
                    left, top, right, bottom = json.loads(answer)
                    assert 0 <= left < right <= record["width"]
                    assert 0 <= top < bottom <= record["height"]
                case "extract" | "table" | "formula" | "markdown":
                    assert answer == record["structure"]
    assert seen.keys() >= TASKS.keys() - {"abstain"}


def test_a_misspelt_task_is_refused():
    with pytest.raises(OcrgenError, match="did you mean 'translate'"):
        ocrgen.Dataset("signs", tasks="read,translat")


@pytest.mark.parametrize(
    ("recipe", "lang"), [("receipts", "en"), ("receipts", "ar"), ("menus", "ja"), ("words", "de")]
)
def test_a_counterfactual_twin_differs_in_one_legible_word(recipe, lang):
    dataset = ocrgen.Dataset(recipe, lang=lang, counterfactual=True, tasks="read", degrade="light")
    for sample in map(dataset.__getitem__, range(5)):
        twin = sample.twin.to_dict()
        _, printed, expected = twin["surprise"].values()
        assert sample.to_dict()["surprise"] == {"kind": "", "printed": "", "expected": ""}
        assert expected in sample.text
        assert printed not in sample.text
        assert printed in twin["questions"][0]["answer"]
        assert not twin["translation"]["complete"]
        if recipe != "words":
            difference = np.abs(sample.image.astype(int) - sample.twin.image).max(2)
            assert difference.max() > 25  # faded print differs by little
            assert (difference > 40).mean() < 0.02


@pytest.mark.parametrize(
    ("task", "legible", "answer"), [("ask", True, "wool"), ("abstain", False, ABSTENTION)]
)
def test_the_next_word_is_asked_for_by_the_words_that_lead_up_to_it(task, legible, answer):
    text = "their weavers dye their wool"
    words = [{"text": word, "legible": legible or word != "wool"} for word in text.split()]
    part = {"text": text, "legible": legible}
    record = {"lang": "en", "words_lost": not legible, "lines": [{**part, "block": 0, "words": words}]}
    record["blocks"] = [{**part, "role": "text", "field": "note"}]
    drafts = filter(None, (TASKS[task](Subject(record, "", {}, stream(seed))) for seed in range(100)))
    found = {draft.slots["text"]: draft.answer for draft in drafts}
    assert found["weavers dye their"] == answer
    assert "their" not in found
