import json

import pytest

from ocrgen.core.errors import OcrgenError
from ocrgen.studies.corrector.correcting import Corrector
from ocrgen.studies.corrector.scoring import Score
from ocrgen.studies.corrector.training import read_examples, train
from ocrgen.studies.errors.contamination import Contamination, write_pairs

TAUGHT = [("b1ue", "blue"), ("blue", "blue"), ("r3d", "red"), ("red", "red"), ("r3d\nb1ue", "red\nblue")]
OPTIONS = {"steps": 200, "batch_size": 5, "learning_rate": 0.02}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A tiny ByT5 in `base`, and in `model` what it became on `pairs.jsonl`."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("corrector")
    torch.manual_seed(0)
    sizes = {"d_model": 48, "d_kv": 12, "d_ff": 64, "num_layers": 1, "num_heads": 4}
    config = transformers.T5Config(vocab_size=384, decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder / "base")
    transformers.ByT5Tokenizer().save_pretrained(folder / "base")
    (folder / "pairs.jsonl").write_text("\n".join(json.dumps({"noisy": a, "clean": b}) for a, b in TAUGHT))
    train(folder / "pairs.jsonl", folder / "model", str(folder / "base"), **OPTIONS)
    return folder


def test_the_score_counts_mending_and_damage():
    score = Score()
    score.add("the b1ue sky", "the blue shy", "the blue sky")
    score.add("all is well", "all is well", "all is well")
    score.add("fine", "fin", "fine")
    found = score.result()
    assert (found["cer_before"], found["cer_after"]) == (1 / 27, 2 / 27)
    assert (found["wer_before"], found["wer_after"]) == (1 / 7, 2 / 7)
    assert (found["mended_words"], found["wrong_words"]) == (1, 1)
    assert (found["damaged_words"], found["right_words"]) == (2, 6)
    assert (found["damaged_texts"], found["right_texts"]) == (1, 2)


def test_a_specialist_sees_only_its_own_errors(tmp_path, passages):
    (tmp_path / "t.txt").write_text("\n".join(passages(10)), "utf-8")
    write_pairs(tmp_path / "t.txt", tmp_path, Contamination(rates={"under_segmentation": 0.2, "column": 1}))
    examples = read_examples(tmp_path, ["under_segmentation"], "utf-8")
    assert all(noisy.replace(" ", "") == clean.replace(" ", "") for noisy, clean in examples)
    assert any(noisy != clean for noisy, clean in examples)


@pytest.mark.slow
def test_it_learns_and_is_scored(command, home):
    found = json.loads(command(f"corrector run {home} --model {home}/model --json")[1])
    assert found["cer_before"] > found["cer_after"] == found["damaged_words"] == 0


@pytest.mark.slow
def test_plain_text_keeps_its_layout(command, home, tmp_path):
    (tmp_path / "a.txt").write_text("r3d\nb1ue\n\n\nb1ue red r3d\n")
    assert command(f"corrector run a.txt --model {home}/model --out b.txt")[0] == 0
    assert (tmp_path / "b.txt").read_text() == "red\nblue\n\n\nblue red red\n"


@pytest.mark.slow
def test_a_wide_margin_changes_nothing(home):
    texts = ["b1ue", "", "  odd   spacing in a long line ", "a\n\nb\nकिताब किताब\n"]
    assert list(Corrector(home / "model").correct(texts, margin=1e9)) == texts


@pytest.mark.slow
def test_a_stopped_run_resumes_to_the_same_weights(home, tmp_path):
    def stop(step):
        if step.step == 3:
            raise KeyboardInterrupt

    def run(name, **more):
        options = {"steps": 5, "batch_size": 2, "save_every": 2, **more}
        train(home / "pairs.jsonl", tmp_path / name, str(home / "base"), **options)
        return (tmp_path / name / "model.safetensors").read_bytes()

    with pytest.raises(KeyboardInterrupt):
        run("stopped", report=stop)
    assert run("stopped") == run("whole")
    with pytest.raises(OcrgenError, match="another run"):
        run("whole", batch_size=3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("train empty.csv --out m", "holds no pairs"),
        ("train same.csv --out m", "no OCR error"),
        ("train same.csv --out m --only column", "does not list its errors"),
        ("train same.csv --out m --steps 0", "steps"),
        ("train same.csv --out m --steps 1 --epochs 1", "either"),
        ("run empty.txt --model m --out b.txt", "holds no text"),
        ("run same.csv --model m", "corrector train"),
        ("run same.csv --model m --out same.csv", "also an input"),
    ],
)
def test_bad_input(refused, tmp_path, options, message):
    for name, text in ("empty.csv", ""), ("empty.txt", "\n"), ("same.csv", "ocr,truth\na,a"):
        (tmp_path / name).write_text(text)
    assert message in refused(f"corrector {options}")
