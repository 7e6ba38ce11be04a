import json
import re

import numpy as np
import pytest
from evaluation_kit import refused, scored, write_rows

import ocrgen
from ocrgen.cli.main import run
from ocrgen.evaluate import cards, scoring
from ocrgen.evaluate.source import EvaluationSet
from ocrgen.evaluate.tasks import ASKED, Answer, Scorer
from ocrgen.models.engines import Engine, Reading
from ocrgen.shards.access import StoredDataset
from ocrgen.shards.export.chat import exchanges


def made(factory, recipe, count, **options):
    folder = factory.mktemp(recipe) / "data"
    ocrgen.generate(recipe, folder, count, workers=1, shard_size=5, **options)
    return folder, [StoredDataset(folder).record(index) for index in range(count)]


@pytest.fixture(scope="module")
def signs(tmp_path_factory):
    return made(tmp_path_factory, "signs", 12, lang="en,ja", degrade="heavy", set=["labels.marker=<?>"])


@pytest.fixture(scope="module")
def boxed(tmp_path_factory):
    return made(tmp_path_factory, "signs", 3, lang="en", degrade="none", tasks="spot,region,locate")


def truth(records):
    return [
        {"key": f"{r['index']:09d}", "text": r["text"], "translation": r["translation"]["text"]}
        for r in records
    ]


def test_the_labels_score_perfectly_with_or_without_illegible_words(signs, tmp_path, capsys):
    folder, records = signs
    everything = [
        {**row, "text": "\n".join(line["text"] for line in record["lines"])}
        for row, record in zip(truth(records), records, strict=True)
    ]
    for rows in (truth(records), everything):
        result = scored(capsys, folder, "--predictions", write_rows(tmp_path / "p.jsonl", rows))
        assert [result[name] for name in ("completeness", "hallucination", "bleu1", "cer", "wer")] == [
            1,
            0,
            1,
            0,
            0,
        ]
    assert result["intervals"]["completeness"] == [1, 1]
    assert {tag: group["samples"] for tag, group in result["by"]["language"].items()} == {
        tag: sum(record["lang"] == tag for record in records) for tag in ("en", "ja")
    }


def test_missing_predictions_are_empty_and_counted(signs, tmp_path, capsys, monkeypatch):
    folder, records = signs
    rows = [{"key": row["key"], "text": row["text"]} for row in truth(records)]
    gone = write_rows(tmp_path / "a.jsonl", rows[3:])
    empty = write_rows(tmp_path / "b.jsonl", [{**row, "text": ""} for row in rows[:3]] + rows[3:])
    first, second = (scored(capsys, folder, "--predictions", path) for path in (gone, empty))
    assert (first["missing"], second["missing"], first["bleu1"]) == (3, 0, None)
    assert first["intervals"]["completeness"][0] < first["completeness"] == second["completeness"] < 1
    monkeypatch.setattr(scoring, "_PIECE", 5)
    assert scored(capsys, folder, "--predictions", gone, "--workers", 2) == first
    gone.write_bytes(b"\xef\xbb\xbf" + gone.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert scored(capsys, folder, "--predictions", gone) == first
    assert scored(capsys, folder, "--predictions", gone, "--lang", "JA")["by"]["language"] == {
        "ja": first["by"]["language"]["ja"]
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"key": "000000012", "text": ""}, "unknown key '000000012'"),
        ({"key": 0, "text": ""}, "repeated key"),
        ({"key": "000000000", "task": "read", "answer": ""}, "repeated key"),
        ({"key": 1, "prediction": "a"}, "no prediction"),
        ({"key": 1, "text": 5}, "must be a string"),
        ({"key": 1, "text": "a" * 200_001}, "at most"),
        ({"key": 1, "task": "tabel", "answer": ""}, "did you mean 'table'"),
        ({"key": 1, "boxes": [[1, 2, 3]]}, "must list boxes"),
        ({"key": 1, "text": "", "twin": True}, "--twins"),
        ({"key": 1, "boxes": [], "frame": [0, 5]}, '"frame" must be'),
        ([], "one JSON object"),
    ],
)
def test_a_bad_line_is_named(signs, tmp_path, capsys, row, message):
    path = write_rows(tmp_path / "p.jsonl", [{"key": "000000000", "text": ""}, row])
    said = refused(capsys, signs[0], "--predictions", path)
    assert "line 2" in said
    assert message in said


def test_options_that_cannot_work_are_refused(signs, tmp_path, capsys):
    folder, path = signs[0], write_rows(tmp_path / "p.jsonl", [])
    assert "either" in refused(capsys, folder)
    assert "no twins" in refused(capsys, folder, "--predictions", path, "--twins")
    assert "--tasks table" in refused(capsys, folder, "--predictions", path, "--tasks", "table")
    assert "did you mean 'tesseract'" in refused(capsys, folder, "--engine", "teseract")
    assert "between" in refused(capsys, folder, "--engine", "tesseract", "--sizes", "100000")


def test_comparing_pairs_the_samples(signs, tmp_path, capsys):
    folder, records = signs
    half, whole = (
        write_rows(tmp_path / "a.jsonl", truth(records)[::2]),
        write_rows(tmp_path / "b.jsonl", truth(records)),
    )
    result = scored(capsys, folder, half, whole, command="compare")
    assert result["difference"]["completeness"] == pytest.approx(1 - result["first"]["completeness"])
    assert result["difference"]["intervals"]["completeness"][0] > 0
    assert scored(capsys, folder, half, half, command="compare")["difference"]["intervals"]["cer"] == [0, 0]
    assert run(["compare", str(folder), str(half), str(whole)]) == 0
    assert "second - first" in capsys.readouterr().out


def test_the_report_shows_wrong_samples_and_keeps_text_as_text(signs, tmp_path, capsys):
    folder, records = signs
    rows = truth(records)
    rows[4]["text"] = "<script>alert(1)</script>"
    path, report = write_rows(tmp_path / "p.jsonl", rows), tmp_path / "r.html"
    assert run(["evaluate", str(folder), "--predictions", str(path), "--report", str(report)]) == 0
    assert "hallucination" in capsys.readouterr().out
    page = report.read_text("utf-8")
    assert (page.count("<article>"), "<script" in page, "000000004" in page) == (1, False, True)


def test_the_report_marks_whole_syllables_and_no_line_breaks():
    assert cards._marked("कि a\nb", "का a b") == ["<mark>कि</mark> a\nb", "<mark>का</mark> a b"]


@pytest.mark.slow
@pytest.mark.parametrize("recipe", ["receipts", "forms", "tables", "formulas", "documents"])
def test_every_stored_answer_scores_perfectly(tmp_path_factory, tmp_path, capsys, recipe):
    folder, records = made(tmp_path_factory, recipe, 3, lang="en", degrade="light", tasks=",".join(ASKED))
    rows = [
        {"key": r["index"], "task": q["task"], "answer": f"{q['reasoning']}\nAnswer: {q['answer']}"}
        for r in records
        for q in r["questions"]
    ]
    result = scored(capsys, folder, "--predictions", write_rows(tmp_path / "p.jsonl", rows), "--cot")
    assert result["by"]["task"].keys() == {row["task"] for row in rows}
    for task, group in result["by"]["task"].items():
        for name in group["intervals"]:
            assert group[name] == (name not in ("hallucination", "cer", "wer")), (task, name)


def test_leaving_out_the_layout_changes_no_count(signs):
    source = EvaluationSet(signs[0])
    brief, whole = (list(source.records(source.indices, layout)) for layout in (False, True))
    assert any("blocks" not in record for record in brief)
    for one, other in zip(brief, whole, strict=True):
        answer = Answer(" ".join(line["text"][1:] for line in other["lines"]))
        for task in ("read", "translate"):
            assert Scorer().counts(one, task, answer) == Scorer().counts(other, task, answer)


def test_boxes_in_thousandths_are_scored_as_exports_write_them(boxed, tmp_path, capsys):
    folder, records = boxed
    rows = [
        {"key": record["index"], "task": one.task, "answer": one.reply}
        for record in records
        for one in exchanges(record, "1000")
    ]
    rows += [
        {"key": row["key"], "boxes": [piece["box"] for piece in json.loads(row["answer"])]}
        for row in rows
        if row["task"] == "spot"
    ]
    path = write_rows(tmp_path / "p.jsonl", rows)
    result = scored(capsys, folder, "--predictions", path, "--boxes", 1000)
    assert [result[name] for name in ("spot_f1", "locate_iou", "detection_f1")] == [1, 1, 1]
    assert scored(capsys, folder, "--predictions", path)["locate_iou"] < 0.9
    framed = write_rows(tmp_path / "framed.jsonl", [{**row, "frame": [1000, 1000]} for row in rows])
    assert scored(capsys, folder, "--predictions", framed) == result
    assert "scale of boxes" in refused(capsys, folder, "--predictions", path, "--boxes", "percent")


class Oracle(Engine):
    """Knows one record, and speaks of boxes in pixels of the image that it is shown, or in thousandths."""

    follows_prompts = True

    def answer(self, request):
        height, width = (1000, 1000) if self.boxes == "1000" else request.image.shape[:2]
        scale = np.array([width / self.record["width"], height / self.record["height"]] * 2)
        _, region, locate = self.record["questions"]
        if request.prompt == locate["question"]:
            return Reading(json.dumps((json.loads(locate["answer"]) * scale).tolist()))
        asked, stored = (
            json.loads(re.search(r"\[.*\]", one)[0]) for one in (request.prompt, region["question"])
        )
        return Reading(region["answer"] * bool(np.abs(stored * scale - asked).max() < 1.01))


@pytest.mark.parametrize(("boxes", "other"), [("pixels", "1000"), ("1000", "pixels")])
def test_boxes_scale_with_the_image_on_the_ladder(boxed, tmp_path, capsys, boxes, other):
    folder, Oracle.record, Oracle.boxes = boxed[0], boxed[1][0], boxes
    out, report = tmp_path / "out.jsonl", tmp_path / "r.html"
    options = (
        "--engine",
        f"{__name__}:Oracle",
        "--tasks",
        "region,locate",
        "--sizes",
        "300,2048",
        "--out",
        out,
    )
    result = scored(capsys, folder, "--limit", 1, *options, "--boxes", boxes)
    assert [(size, one["exact"], one["locate_accuracy"]) for size, one in result["by"]["size"].items()] == [
        ("300", 1, 1),
        ("2048", 1, 1),
    ]
    assert scored(capsys, folder, "--limit", 1, "--predictions", out, "--report", report) == result
    assert report.read_text("utf-8").count("<rect") == 2
    assert "another engine" in refused(capsys, folder, *options, "--boxes", other)


def test_twins_show_a_model_that_reads_what_it_expects(tmp_path_factory, tmp_path, capsys):
    folder, records = made(
        tmp_path_factory, "receipts", 4, lang="en", degrade="none", set=["counterfactual=true"]
    )
    twins = [json.loads(StoredDataset(folder).members(index)["twin.json"]) for index in range(4)]
    path = write_rows(tmp_path / "p.jsonl", truth(records[:1] + twins[1:]))
    result = scored(capsys, folder, "--predictions", path, "--twins")
    assert (result["expected_rate"], result["printed_rate"]) == (0.25, 0.75)
    assert result["by"]["surprise"].keys() == {twin["surprise"]["kind"] for twin in twins}
