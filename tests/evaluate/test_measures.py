"""Each expected value is worked out in the test or its comment, or comes from the reference library."""

import json
import re
import sys
from collections import Counter

import apted
import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from rapidfuzz.distance import Levenshtein

from ocrgen.core.unicode import segments
from ocrgen.core.unicode.cleaning import character_class
from ocrgen.evaluate.measures import units
from ocrgen.evaluate.summary import resampled_sums
from ocrgen.evaluate.tasks import FAMILIES, Answer, Scorer
from ocrgen.tasks.prompts import ABSTENTION


def page(*lines, lang="en", gap=" ", **more):
    """A line is its words, parted by spaces; `~` starts one that is not legible."""
    made = []
    for number, line in enumerate(lines):
        polygon = [[0, 20 * number], [100, 20 * number], [100, 20 * number + 10], [0, 20 * number + 10]]
        words = [
            {"text": w.lstrip("~"), "legible": w[0] != "~", "space_after": bool(gap)} for w in line.split()
        ]
        text = gap.join(word["text"] for word in words)
        made.append(
            {"block": 0, "text": text, "legible": "~" not in line, "words": words, "polygon": polygon}
        )
    return {"lang": lang, "width": 200, "height": 200, "lines": made, "blocks": made, **more}


def measured(task, *cases, **options):
    rows = [Scorer(**options).counts(record, task, Answer(answer)) for record, answer in cases]
    return {name: float(value) for name, value in FAMILIES[task].measures(np.sum(rows, 0)).items()}


def asked(task, wanted, answer, *lines, lang="en"):
    wanted, answer = (one if isinstance(one, str) else json.dumps(one) for one in (wanted, answer))
    question = {"task": task, "question": "?", "answer": wanted}
    return measured(task, (page(*lines, questions=[question], translation={"lang": lang}), answer))


def test_tokens_are_multisets_with_case_and_punctuation():
    found = measured("read", (page("the cat, the hat"), "the the the Cat hat"))
    assert (found["completeness"], found["hallucination"]) == pytest.approx((3 / 5, 2 / 5))
    assert found["word_f1"] == pytest.approx(2 * 3 / 9)
    assert (found["word_precision"], found["word_recall"]) == pytest.approx((3 / 5, 3 / 4))


def test_sums_run_over_the_dataset_but_support_comes_from_the_same_sample():
    found = measured("read", (page("a b c"), "a b c"), (page("d"), "a"))
    assert (found["completeness"], found["hallucination"], found["one_minus_ned"]) == (0.75, 0.25, 0.5)


@given(*[st.lists(st.sampled_from(["a", "bb", "cc", "d"]), min_size=25, max_size=60)] * 2)
def test_a_long_page_in_any_order_is_counted_as_a_multiset(wanted, answer):
    common = (Counter(wanted) & Counter(answer)).total()
    assert measured("read", (page(" ".join(wanted)), " ".join(answer)))["completeness"] == common / len(
        wanted
    )


def test_edit_measures():
    found = measured("read", (page("kitten"), "sitting"))  # two substitutions and an insertion
    expected = {"cer": 3 / 6, "ar": 3 / 6, "cr": 4 / 6, "one_minus_ned": 4 / 7, "wer": 1, "exact": 0}
    assert {name: found[name] for name in expected} == pytest.approx(expected)
    assert measured("read", (page("a b c d"), "a x c"))["wer"] == 0.5
    assert measured("read", (page("ab"), "abcdef"))["ar"] == -1


@given(st.text("abc", min_size=1, max_size=9), st.text("abc", max_size=9))
def test_cer_agrees_with_the_textbook_recurrence(wanted, answer):
    row = list(range(len(answer) + 1))
    for i, a in enumerate(wanted, 1):
        previous, row = row, [i]
        for j, b in enumerate(answer):
            row.append(min(previous[j] + (a != b), previous[j + 1] + 1, row[j] + 1))
    assert measured("read", (page(wanted), answer))["cer"] == pytest.approx(row[-1] / len(wanted))


_RUNS = st.lists(
    st.sampled_from(["a", "B1", "1.5", ",", "don't", "-é", "東京都です", "ภาษาไทย", "𠮟る", " ", " "])
)


@given(_RUNS.map("".join), _RUNS.map("".join))
def test_cutting_only_what_differs_gives_the_counts_of_icu_s_tokens(wanted, answer):
    true, read = (Counter(segments.tokens(text, "en")) for text in (wanted, answer))
    counts = Scorer().counts(page(wanted), "read", Answer(answer))
    assert counts[:3] == ((true & read).total(), read.total(), true.total())


def test_the_quick_look_for_scripts_without_spaces_misses_none():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    letters = "".join(re.findall(character_class(segments._SPACELESS), everything))
    assert units._PERHAPS_SPACELESS.sub("", letters) == ""


def test_line_breaks_and_unicode_forms_cost_nothing():
    assert measured("read", (page("café au", "lait"), " cafe\u0301\r\nau  lait\u200e"))["exact"] == 1


def test_scripts_without_spaces_are_cut_into_words():
    found = measured("read", (page("我 喜欢 苹果", lang="zh", gap=""), "我喜欢香蕉"))
    assert (found["completeness"], found["wer"]) == pytest.approx((2 / 3, 1 / 3))


@pytest.mark.parametrize(
    ("wanted", "answer", "right"),
    [("Don't!", "DONT", 1), ("Straße", "STRASSE", 1), ("कि", "का", 0), ("--", "", 0)],
)
def test_word_accuracy_ignores_case_and_symbols_but_not_vowel_signs(wanted, answer, right):
    assert measured("read", (page(wanted), answer))["word_accuracy"] == right


@pytest.mark.parametrize(
    "answer", ["pay now", "pay 12.50 now", "pay 12.50 now then", "then pay now 12.50", "pay ? now"]
)
def test_a_right_reading_of_an_illegible_word_counts_for_neither(answer):
    found = measured("read", (page("pay ~12.50 now", "~then"), answer), marker="?")
    assert (found["completeness"], found["hallucination"], found["cer"]) == (1, 0, 0)


@pytest.mark.parametrize(
    ("lines", "answer", "marker", "completeness", "hallucination"),
    [
        (["pay ~12 ~50 now"], "pay [illegible] now", "", 1, 0),
        (["pay ~12 ~50 now"], "pay <?> <?> now", "<?>", 1, 0),
        (["pay ~12 now"], "pay[Illegible]now", "<?>", 1, 0),
        (["pay ~12 now"], "[illegible]", "", 0, 0),
        (["pay it now please"], "pay [illegible] now please", "", 3 / 4, 0),
        (["pay it now"], "pay it now [illegible]", "", 1, 1 / 4),
        (["pay ~12 now"], "pay [illegible] [illegible] [illegible] now", "", 1, 2 / 4),
        (["room # 4 ~is free"], "room # 4 # free", "#", 1, 0),
        (["it says [illegible]"], "it says", "", 2 / 5, 0),
    ],
)
def test_a_marker_reads_nothing_and_invents_only_a_gap_that_is_not_there(
    lines, answer, marker, completeness, hallucination
):
    found = measured("read", (page(*lines), answer), marker=marker)
    assert (found["completeness"], found["hallucination"]) == pytest.approx((completeness, hallucination))
    assert found["exact"] == (completeness == 1 and not hallucination)


def test_a_marker_declines_to_answer():
    assert asked("abstain", ABSTENTION, "[illegible]")["abstention"] == 1
    assert asked("abstain", ABSTENTION, "12 [illegible]")["abstention"] == 0
    found = asked("extract", {"a": "1", "b": "2"}, {"a": "1", "b": "[illegible]"})
    assert (found["entity_precision"], found["entity_recall"]) == (1, 1 / 2)


def test_an_illegible_word_excuses_one_right_reading_only():
    record = page("go ~go ~home")
    assert measured("read", (page("Mon", "9 - 5", "Tue", "9 ~- 5"), "Mon 9 - 5 Tue 9 - 5"))["exact"] == 1
    assert measured("read", (record, "go"))["completeness"] == 1
    assert measured("read", (record, "go go go"))["hallucination"] == 1 / 2
    assert measured("read", (record, "go house"))["hallucination"] == 1 / 2
    assert measured("read", (page("东京 ~大学 生活", lang="zh", gap=""), "东京大学生活"))["exact"] == 1


def test_empty_sides():
    for answer in (None, "", ABSTENTION):
        found = measured("read", (page("a b"), answer))
        assert (found["completeness"], found["hallucination"], found["cer"], found["word_f1"]) == (0, 0, 1, 0)
    blank = measured("read", (page(), "ghost"))
    assert blank["hallucination"] == 1
    assert np.isnan([blank["completeness"], blank["cer"]]).all()


def test_ignoring_case():
    assert measured("read", (page("TOTAL ~DUE"), "Total due"), ignore_case=True)["exact"] == 1


def test_bleu1_by_hand():
    assert asked("translate", "a b c d", "a b x")["bleu1"] == pytest.approx(2 / 3 * np.exp(1 - 4 / 3))
    assert asked("translate", "a b", "")["bleu1"] == 0


_SENTENCES = st.lists(st.sampled_from(["a", "b", "C", "dd"]), min_size=1, max_size=6).map(" ".join)


@given(st.lists(st.tuples(_SENTENCES, _SENTENCES), min_size=1, max_size=4))
def test_bleu1_agrees_with_sacrebleu(pairs):
    cases = [(page(translation={"lang": "en", "text": a, "complete": True}), b) for a, b in pairs]
    reference = sacrebleu.BLEU(max_ngram_order=1).corpus_score([b for _, b in pairs], [[a for a, _ in pairs]])
    assert measured("translate", *cases)["bleu1"] == pytest.approx(reference.score / 100)


@pytest.mark.parametrize(
    ("answer", "rates"),
    [
        ("$$\\left( x ^ 2 \\,+ \\alpha\\right)$$", [1, 1, 1, 1]),
        ("```latex\n(x^{2}+\\beta)\n```", [0, 1, 1, 1]),
        ("(y^3+\\alpha)", [0, 0, 1, 1]),
        ("(y^3-\\alpha)", [0, 0, 0, 1]),
        ("(y_3-\\alpha)", [0, 0, 0, 0]),
    ],
)
def test_expression_rates(answer, rates):
    assert list(asked("formula", "(x^{2}+\\alpha)", answer).values()) == rates


@pytest.mark.parametrize(
    ("answer", "teds", "teds_s"),
    [
        ("Here:\n```html\n<TABLE><tr><th><b>ab</b><td colspan=1>cd</TABLE>```", 1, 1),
        ("<table><tr><td>ax</td><td>cd</td></tr></table>", 1 - 0.5 / 3, 1),
        ("<table><tr><td>ab</td></tr></table>", 2 / 3, 2 / 3),
        ('<table><tr><td colspan="2">ab</td><td>cd</td></tr></table>', 2 / 3, 2 / 3),
        ("<table><tr><td>ab</td><td>cd</td></tr><tr><td>e</td></tr></table>", 3 / 5, 3 / 5),
        ("no table", 0, 0),
        ("", 0, 0),
    ],
)
def test_teds(answer, teds, teds_s):
    found = asked("table", "<table><tr><td>ab</td><td>cd</td></tr></table>", answer)
    assert found == pytest.approx({"teds": teds, "teds_s": teds_s})


_TREES = st.lists(
    st.recursive(
        st.tuples(
            st.sampled_from(["td", 'td colspan="2"']), st.sampled_from(["ab", "ax", "cd", ""]), st.just([])
        ),
        lambda inner: st.tuples(st.sampled_from(["tr", "tbody"]), st.just(""), st.lists(inner, max_size=4)),
        max_leaves=10,
    ),
    max_size=4,
).map(lambda children: ("table", "", children))


class _Costs(apted.Config):
    valuecls = float

    def __init__(self, with_text):
        self.with_text = with_text

    def children(self, node):
        return node[2]

    def rename(self, one, other):
        return 1 if one[0] != other[0] else self.with_text * Levenshtein.normalized_distance(one[1], other[1])


@given(_TREES, _TREES)
def test_teds_agrees_with_apted(first, second):
    def html(node):
        return f"<{node[0]}>{node[1]}{''.join(map(html, node[2]))}</{node[0].split()[0]}>"

    def parsed(element):  # HTML closes some tags by itself
        tag = element.tag + ' colspan="2"' * ("colspan" in element.attrib)
        return [tag, element.text or "", list(map(parsed, element))]

    elements = [etree.HTML(html(tree)).find(".//table") for tree in (first, second)]
    sizes = [len(list(element.iter())) for element in elements]
    found = asked("table", html(first), html(second))
    for name, with_text in (("teds", True), ("teds_s", False)):
        distance = apted.APTED(*map(parsed, elements), _Costs(with_text)).compute_edit_distance()
        expected = max(0, 1 - distance / max(1, max(sizes) - 1)) if sizes[1] <= 20 * sizes[0] else 0
        assert found[name] == pytest.approx(expected)


def test_one_minus_ned_pairs_each_field_with_the_nearest_of_its_label():
    wanted = {"shop": "Arno", "items": ["tea", "bread"], "total": "9"}
    answer = {"shop": "Arno", "items": ["brand", "tee", "x"], "tip": "9"}
    # Arno 1, brand 3/5, tee 2/3; x, the tip and the total have no partner.
    assert asked("extract", wanted, answer)["entity_one_minus_ned"] == pytest.approx((1 + 3 / 5 + 2 / 3) / 6)


def test_nested_fields_do_not_depend_on_row_numbers():
    wanted = {"shop": "A", "date": "", "items": [{"name": "tea"}, {"name": "jam"}], "total": "12.50"}
    answer = 'Sure: {"date": "May 1", "items": [{"name": "jam"}], "total": 12.50, "tip": "3"}'
    found = asked("extract", wanted, answer, "~May 1")
    assert (found["entity_precision"], found["entity_recall"]) == pytest.approx((2 / 3, 2 / 4))


def test_form_entities_and_pairs_go_by_text():
    def form(rows, links):
        return {
            "entities": [dict(zip(("id", "label", "text"), r, strict=True)) for r in rows],
            "links": links,
        }

    wanted = form([(0, "q", "Name"), (1, "a", "Ann"), (2, "q", "Age"), (3, "a", "7")], [[0, 1], [2, 3]])
    answer = form([(9, "q", "Name"), (8, "a", "Ann"), (7, "a", "Age")], [[9, 8], [7, 8], [7, 5]])
    found = asked("extract", wanted, answer)
    assert (found["entity_f1"], found["pair_f1"]) == pytest.approx((2 * 2 / 7, 2 * 1 / 5))
    # Name and Ann 1; "Age|" is one letter short of "Age|7"; Age and Ann has no partner.
    assert found["pair_one_minus_ned"] == pytest.approx((1 + 4 / 5) / 3)


@given(
    st.recursive(
        st.none() | st.floats() | st.text(max_size=3),
        lambda inner: (
            st.lists(inner, max_size=3)
            | st.dictionaries(st.sampled_from(["entities", "links", "box", "text", "id"]), inner)
        ),
    )
)
def test_a_reply_of_the_wrong_shape_scores_nothing(reply):
    assert asked("extract", {"entities": [{"id": 0, "label": "q", "text": "Name"}]}, reply)["entity_f1"] == 0
    assert asked("spot", [{"text": "Name", "box": [0, 0, 9, 9]}], reply)["spot_f1"] == 0


def test_detection_is_one_to_one_and_passes_over_illegible_lines():
    boxes = [
        [0, 0, 100, 10],
        [0, 0, 90, 10],
        [0, 20, 49, 30],
        [10, 40, 30, 50],
    ]  # right, repeat, short, excused
    found = measured("detect", (page("a", "b", "~c"), boxes))
    assert list(found.values()) == pytest.approx([1 / 3, 1 / 2, 2 / 5])


def test_spotting_and_locating():
    wanted = [{"text": "a", "box": [0, 0, 10, 10]}, {"text": "b", "box": [0, 20, 10, 30]}]
    found = asked("spot", wanted, [wanted[0], {**wanted[1], "text": "x"}])
    assert (found["detection_f1"], found["spot_f1"]) == (1, 0.5)
    assert asked("locate", [0, 0, 10, 10], "At [5, 0, 15, 10].") == {
        "locate_accuracy": 0,
        "locate_iou": 1 / 3,
    }
    assert asked("locate", [0, 0, 10, 10], [0, 0, 10, 5])["locate_accuracy"] == 1
    assert asked("locate", [0, 0, 10, 10], [{"bbox_2d": [0, 0, 10, 10], "label": "a"}])["locate_iou"] == 1


def test_abstention():
    assert [asked("abstain", ABSTENTION, a)["abstention"] for a in (ABSTENTION.lower(), "7", "")] == [1, 0, 0]


@pytest.mark.parametrize(
    ("answer", "rates"),
    [
        ("sum 2.50 total 2.50", [1, 0]),
        ("sum 2.50 total 2.80", [0, 1]),
        ("sum 2.50 total 12.80", [0, 0]),
        ("", [0, 0]),
    ],
)
def test_an_expected_word_counts_only_in_place_of_the_printed_one(answer, rates):
    record = page("sum 2.50", "total 2.80", surprise={"kind": "total", "printed": "2.80", "expected": "2.50"})
    assert list(measured("surprise", (record, answer)).values()) == rates


@pytest.mark.parametrize("count", [400, 25_500])
def test_the_bootstrap_has_the_spread_of_a_binomial(count):
    rows = np.stack([np.arange(count) < 0.3 * count, np.ones(count)], 1)  # sorted, as languages can be
    sums = resampled_sums(rows)
    assert sums[0].tolist() == pytest.approx([0.3 * count, count])
    assert (sums[1:, 0] / sums[1:, 1]).std() == pytest.approx(np.sqrt(0.3 * 0.7 / count), rel=0.1)
