"""The user's Markdown, set as pages."""

import csv
import http.server
import json
import tempfile
import threading
from pathlib import Path

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from kit import record_words, share_inside
from markdown_kit import blocks_of, blocks_of_pages, pages_of
from PIL import Image

import ocrgen
from ocrgen.core.errors import OcrgenError
from ocrgen.text.corpus.sources import text_files
from ocrgen.text.documents import reading

WORDS = {
    "en": "the river bank opens at nine and closes late (sometimes) 3.5 kg, isn't A&B",
    "ar": "النهر يفتح في الصباح ويغلق متأخرا، 35 Linux",
    "hi": "नदी सुबह खुलती है और देर से बंद होती 35",
    "ja": "川は 朝に 開いて、 遅く 閉まる。 「カタカナ」 35",
}
ESCAPED = [r"\*", r"\_x\_", r"\[1\]", r"\#", r"\<b\>", r"\$5", r"1\.", r"\-", r"\\", r"\`", "&amp;lt;", r"\!"]
STYLED = ["**{}**", "*{}*", "***{}***", "~~{}~~", "[{}](x)", "`{}`", "<sup>{}</sup>", "<sub>{}</sub>"]
LATEX = ["x^2", r"\frac{a}{b}", r"a_i<\sqrt{n}", r"\sum_{i=1}^n i"]
DIGITAL = {"captures": {"digital": 1}}
RICH = """# Rivers

Some **bold** and *italic* words, `a_name()`, H<sub>2</sub>O and $x^2$.[^1]

1. First
   - nested

| Town | Depth |
|---|---|
| Basel | 3 |

$$a = b$$

[^1]: A note.
"""


@st.composite
def documents(draw, lang):
    word = st.sampled_from(WORDS[lang].split())
    words = st.lists(word, min_size=1, max_size=5).map(" ".join)
    styled = st.builds(str.format, st.sampled_from(STYLED), words)
    maths = st.sampled_from(LATEX).map("${}$".format)
    line = st.lists(words | styled | maths | st.sampled_from(ESCAPED), min_size=1, max_size=5).map(" ".join)

    def within(sign, margin):
        return lambda blocks: sign + "\n\n".join(blocks).replace("\n", f"\n{margin}")

    cells = st.lists(st.tuples(words, maths | words), min_size=2, max_size=4)
    leaf = st.one_of(
        line,
        line.map("{}  \nagain".format),
        st.builds("{} {}".format, st.sampled_from(["#", "##", "###", "######"]), line),
        st.sampled_from(LATEX).map("$${}$$".format),
        st.sampled_from(["```\nif a < b:\n    go(`x`)\n\nend\n```", "![](missing.png)", "___"]),
        cells.map(
            lambda rows: "|{}|{}|\n|-|-|".format(*rows[0]) + "".join(f"\n|{a}|{b}|" for a, b in rows[1:])
        ),
        words.map('<table><tr><td rowspan="2">{}</td><td>1</td></tr><tr><td>2</td></tr></table>'.format),
    )

    def containers(inner):
        blocks = st.lists(inner, min_size=1, max_size=2)
        items = (
            st.lists(blocks.map(within(sign, " " * len(sign))), min_size=1, max_size=3)
            for sign in ("- ", "1. ")
        )
        return st.one_of(blocks.map(within("> ", "> ")), *(one.map("\n".join) for one in items))

    block = leaf | containers(leaf | containers(leaf))
    return "\n\n".join([draw(words), *draw(st.lists(block, min_size=1, max_size=5))])


def write(folder, text, name="a.md", **options):
    (path := Path(folder) / name).write_text(text, **{"encoding": "utf-8"} | options)
    return path


def structures(path, **overrides):
    return [page.to_dict()["structure"] for page in pages_of(path, **{"lang": "en", **overrides})]


@given(
    st.sampled_from(list(WORDS)).flatmap(lambda lang: st.tuples(st.just(lang), documents(lang))),
    st.integers(0, 99),
)
@example(("en", "a\n\n1. ```\n   x\n   ```\n2. 1. $$x$$\n\n      b"), 0)
@settings(max_examples=25)
def test_the_pages_give_back_the_blocks_in_order(document, seed):
    lang, text = document
    with tempfile.TemporaryDirectory() as folder:
        pages = pages_of(write(folder, text), lang=lang, seed=seed, pages=DIGITAL)
    source = blocks_of(text)
    assert blocks_of_pages(pages, source) == source


def test_a_long_document_flows_over_pages_whose_heads_and_numbers_are_no_markdown(tmp_path):
    sentences = [f"Sentence {at} has **some bold words** and runs on for a while." for at in range(240)]
    text = "\n\n".join(["# Rivers", " ".join(sentences[:150]), "## Lakes", *sentences[150:]])
    pages, source = pages_of(write(tmp_path, text), lang="en", pages=DIGITAL), blocks_of(text)
    assert len(pages) > 3
    assert blocks_of_pages(pages, source) == source
    for number, page in enumerate(pages[1:], 2):
        by_role = {block["role"]: block["text"] for block in page.to_dict()["blocks"]}
        assert (by_role["header"], by_role["page_number"]) == ("Rivers", str(number))
        assert "Rivers" in page.text


def test_a_long_table_repeats_its_header_and_a_footnote_follows_its_mark(tmp_path):
    rows = "".join(f"| town{at} | {at} |\n" for at in range(150))
    found = structures(write(tmp_path, f"Start.[^a]\n\n| Town | Depth |\n|-|-|\n{rows}\n[^a]: The note."))
    assert len(found) > 1
    assert all("<thead><tr><td>Town</td><td>Depth</td></tr></thead>" in page for page in found)
    assert [cell.partition("<")[0] for cell in "".join(found).split("<td>town")[1:]] == list(
        map(str, range(150))
    )
    assert [page.endswith("[^1]: The note.") for page in found] == [True] + [False] * (len(found) - 1)


@pytest.mark.parametrize(("lang", "vertical"), [("en", 0), ("ar", 0), ("hi", 0), ("ja", 1)])
def test_each_style_changes_the_ink_and_stays_in_its_polygons(tmp_path, lang, vertical):
    first, second, third, *_ = WORDS[lang].split()
    book, inks = DIGITAL | {"genres": {"book": 1}, "vertical": vertical}, set()
    for at, style in enumerate(["{}", *STYLED, "{} $x^2$"]):
        path = write(tmp_path, f"{first} {style.format(second)} {third}", f"{at}.md")
        (page,) = pages_of(path, lang=lang, masks=True, pages=book)
        record = page.to_dict()
        assert share_inside(page.mask, [word["polygon"] for word in record_words(record)]) > 0.99
        assert any(line["direction"] == "ttb" for line in record["lines"]) == bool(vertical)
        assert not set(page.text) & set("*~`[<")
        inks.add(page.mask.sum())
    assert len(inks) == len(STYLED) + 2


def test_files_as_people_save_them_and_a_table_s_column_give_the_same_page(tmp_path):
    with (tmp_path / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["id", "markdown"], [1, RICH]])
    (plain,) = pages_of(write(tmp_path, RICH), lang="en")
    assert blocks_of(plain.to_dict()["structure"]) == blocks_of(RICH)
    for encoding in ("utf-8-sig", "utf-16"):
        (saved,) = pages_of(
            write(tmp_path, RICH, f"{encoding}.md", encoding=encoding, newline="\r\n"), lang="en"
        )
        assert np.array_equal(saved.image, plain.image)
    rows = write(tmp_path, json.dumps({"text": RICH}), "t.jsonl")
    marked = structures(rows, text={"files": [str(rows)], "markdown": True})
    assert structures(tmp_path / "t.csv") == marked == [plain.to_dict()["structure"]]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("a <!-- b --> <script>c()</script> <blink>d</blink>", "a d"),
        ("---\ntitle: b\n---\n\na", "a"),
        ("It costs $10 or $20.", r"It costs \$10 or \$20."),
        ("- [ ] a\n- [x] b", "- ☐ a\n- ☑ b"),
        (r"a $\boxed{x} + \color{red}{y} \label{z}$", "a ${x} + {y}$"),
        (
            r"$$\begin{array}{c|c} a & b \\ \hline c & d \end{array}$$",
            r"$$\begin{array}{cc} a & b \\ c & d \end{array}$$",
        ),
        (r"$$x \tag{3}$$", "$$x$$\n\n(3)"),
        ("a\n\n$$ x + \n\nb", "a\n\nb"),
    ],
)
def test_a_label_holds_only_what_is_drawn(tmp_path, text, label):
    assert structures(write(tmp_path, text)) == [label]


def test_what_cannot_be_drawn_is_passed_over_and_counted(tmp_path):
    endless = "+".join(["x"] * 400)
    (folder := tmp_path / "in").mkdir()
    write(folder, r"Before $\nosuch{x}$ after." + f"\n\n$$\\frac{{$$\n\n$${endless}$$\n\nEnd.", "a.md")
    write(folder, "![](only-a-figure.png)", "b.md")
    ocrgen.generate("documents", tmp_path / "out", 2, text=str(folder), lang="en", degrade="none", workers=1)
    assert [page.to_dict()["structure"] for page in ocrgen.load(tmp_path / "out")] == [
        "Before after.\n\nEnd."
    ] * 2
    passed_over = json.loads((tmp_path / "out/manifest.json").read_bytes())["passed_over"]
    assert passed_over["markdown"] == {
        "formulas": 4,
        "blocks that no page can hold": 2,
        "pages with no text": 1,
    }


def test_only_a_picture_in_the_file_s_folder_is_opened(tmp_path):
    asked = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    (folder := tmp_path / "doc").mkdir()
    Image.new("RGB", (90, 60), (0, 255, 0)).save(folder / "own.png")
    Image.new("RGB", (90, 60), (255, 0, 255)).save(outside := tmp_path / "outside.png")
    (folder / "link.png").symlink_to(outside)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        others = [
            "../outside.png",
            outside,
            outside.as_uri(),
            "link.png",
            f"http://127.0.0.1:{server.server_port}/a.png",
        ]
        text = "\n\n".join(["Figures", "![](own.png)", *(f"![]({address})" for address in others)])
        (page,) = pages_of(write(folder, text), lang="en", pages=DIGITAL)
        server.shutdown()
    assert not asked
    assert page.to_dict()["structure"].count("![]()") == 6
    assert (page.image == (0, 255, 0)).all(2).sum() > 5000
    assert not (page.image == (255, 0, 255)).all(2).any()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.html", "<p>Hello</p>", "pandoc"),
        ("a.md", "<!DOCTYPE html>\n<html><body>Hello</body></html>", "pandoc"),
        ("a.md", ">" * 200 + " deep", "limit of 8 levels"),
        ("a.md", "".join("  " * at + "- deep\n" for at in range(9)), "limit of 8 levels"),
        ("a.md", "word\n" * (reading.MAX_CHARACTERS // 5 + 9), "limit of 5,000,000 characters"),
        ("a.md", r"$$\nosuch$$", r"nothing that can be drawn \(formulas 1"),
    ],
    ids=["html", "html as md", "quotes", "lists", "size", "no text"],
)
def test_bad_input_is_refused_in_one_line(tmp_path, name, text, message):
    with pytest.raises(OcrgenError, match=message) as caught:
        pages_of(write(tmp_path, text, name), lang="en")
    assert "\n" not in str(caught.value)


def test_a_title_that_is_too_tall_for_a_banner_is_set_without_one(tmp_path):
    (tmp_path / "talk.md").write_text("# A talk\n\nA short text.\n")
    pages = {"genres": {"slide": 1}, **DIGITAL}
    dataset = ocrgen.Dataset("documents", lang="en", text=tmp_path / "talk.md", pages=pages, degrade="none")
    for sample in dataset.samples(range(24)):
        assert sample.to_dict()["structure"].startswith("# A talk\n")
        assert not sample.rejections


def test_a_held_out_page_takes_its_paragraphs_with_it(tmp_path):
    (tmp_path / "one.md").write_text("# Bees\n\n" + "".join(f"Hive {n} is full.\n\n" for n in range(30)))
    answers = []
    for split in "train", "validation", "test":
        try:
            options = {"text": tmp_path / "one.md", "holdout": "text", "split": split, "pages": DIGITAL}
            sample = ocrgen.Dataset("documents", lang="en", degrade="none", **options)[0]
            answers.append(sample.to_dict()["structure"][:22])
        except OcrgenError as error:
            answers.append("refused" if "holds no text in this split" in str(error) else error)
    assert sorted(answers) == ["# Bees\n\nHive 0 is full", "refused", "refused"]


def test_figures_are_not_counted_as_files_that_are_not_read(tmp_path):
    Image.new("RGB", (80, 60), "teal").save(tmp_path / "hive.png")
    (tmp_path / "one.md").write_text("Bees live here.\n\n![A hive](hive.png)\n")
    (tmp_path / "other.docx").touch()
    assert text_files([tmp_path]) == ([tmp_path / "one.md"], 1)


def test_a_word_that_is_one_level_hairline_is_legible(tmp_path):
    (tmp_path / "one.md").write_text("他们构建了一道网，一会儿这样，一会儿那样。" * 60, "utf-8")
    dataset = ocrgen.Dataset("documents", lang="zh", text=tmp_path / "one.md", pages=DIGITAL, degrade="none")
    records = [sample.to_dict() for sample in dataset.samples(range(12))]
    assert "Noto Serif SC" in {line["font"] for record in records for line in record["lines"]}
    assert all(word["legible"] for record in records for word in record_words(record))
