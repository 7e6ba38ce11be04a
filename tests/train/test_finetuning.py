import collections
import itertools
import json
import os
import subprocess
import sys

import numpy as np
import pytest
import tiny_vlms
import torch
from PIL import Image
from safetensors.torch import load_file

import ocrgen
from ocrgen.cli.main import run
from ocrgen.models.engines import chat
from ocrgen.tasks.prompts import SYSTEM_PROMPT
from ocrgen.tasks.wordings import wordings
from ocrgen.train.examples import IGNORED, Examples, answer_loss
from ocrgen.train.finetuning import finetune
from ocrgen.train.lora import with_lora
from ocrgen.train.mixing import TrainingMix
from ocrgen.train.settings import Tuning

pytestmark = pytest.mark.slow
END = tiny_vlms.END


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    return tiny_vlms.save(tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    out = str(tmp_path_factory.mktemp("data") / "asked")
    options = "--count 6 --shard-size 4 --lang en --tasks read,locate --workers 1"
    assert run(["generate", "words", "--out", out, *options.split()]) == 0
    return out


def labelled(folder, *texts):
    folder.mkdir()
    for number in range(len(texts)):
        Image.new("RGB", (40, 16), (60 * number, 90, 200)).save(folder / f"{number}.png")
    (folder / "labels.tsv").write_text("".join(f"{n}.png\t{text}\n" for n, text in enumerate(texts)), "utf-8")
    return str(folder)


def first_batch(model, data, context=2048, **tuning):
    """The batch, each row's whole text, and the part of it that has a loss."""
    processor = chat.load_processor(model)
    batch = next(Examples(TrainingMix([data]), processor, Tuning(**tuning), context).batches())
    texts = processor.tokenizer.batch_decode(batch.inputs["input_ids"])
    return batch, texts, [processor.tokenizer.decode(row[row != IGNORED]) for row in batch.inputs["labels"]]


def adapter(folder):
    return load_file(folder / "adapter_model.safetensors")


def test_the_loss_is_on_the_answer_alone(model, tmp_path):
    batch, texts, answers = first_batch(model, labelled(tmp_path / "d", "Exit", "出口 2"), batch_size=2)
    assert sorted(answers) == [f" Exit{END}", f" 出口 2{END}"]
    processor = chat.load_processor(model)
    asked = [
        wording.format(kind=kind)
        for wording in wordings("en")["read"]
        for kind in ("word", "line of text", "page")
    ]
    prompts = [chat.chat_text(processor, wording).split("<image>")[1] for wording in asked]
    for text, answer in zip(texts, answers, strict=True):
        assert any(prompt + answer in text for prompt in prompts)
    assert batch.size == 6 + 10
    network = chat.load_model(model)
    reference = network(**batch.inputs).loss.item()
    assert answer_loss(network, batch.inputs).item() / batch.size == pytest.approx(reference, rel=1e-5)


def test_stored_questions_are_chosen_by_task_and_may_come_with_reasoning(model, asked):
    stored = [one for sample in ocrgen.load(asked) for one in sample.to_dict()["questions"]]
    wanted = {f" {q['reasoning']}\nAnswer: {q['answer']}{END}" for q in stored if q["task"] == "locate"}
    _, texts, answers = first_batch(model, asked, tasks="locate", cot=True)
    assert set(answers) <= wanted
    assert all(SYSTEM_PROMPT in text for text in texts)


@pytest.mark.parametrize("limit", [{"max_tokens": 10}, {"context": 130}])
def test_a_long_answer_is_skipped_and_counted(model, tmp_path, limit):
    data = labelled(tmp_path / "d", "Exit", "long " * 20)
    batch, _, answers = first_batch(model, data, batch_size=3, **limit)
    assert answers == [f" Exit{END}"] * 3
    assert batch.counts["too_long"] == sum(batch.place) - 3 >= 2


def test_labelled_crops_can_teach_reasoning_but_no_tag(model, tmp_path):
    batch, _, answers = first_batch(model, labelled(tmp_path / "d", "Exit", "an <image> tag"), cot=True)
    assert all(answer.startswith(" 1.") and answer.endswith(f"Answer: Exit{END}") for answer in answers)
    assert not any("English" in answer for answer in answers)  # the labels do not say their language
    assert batch.counts["holds_tag"] >= 3


def test_lora_is_on_the_language_model_and_the_connector_only(model):
    network = with_lora(chat.load_model(model), Tuning())
    trained = [name for name, weight in network.named_parameters() if weight.requires_grad]
    assert all(".lora_" in name for name in trained)
    assert collections.Counter(name.split(".")[3] for name in trained) == {"text_model": 14, "connector": 2}


def test_the_mix_follows_its_weights_and_ranks_share_no_sample(asked, tmp_path):
    data = [asked, labelled(tmp_path / "d", "a", "b", "c", "d")]
    *_, (_, place) = itertools.islice(TrainingMix(data, [1, 3]).samples(), 200)
    assert 35 < place[0] < 65
    for one, count in zip(data, (6, 4), strict=True):
        shares = (
            itertools.islice(TrainingMix([one], (), 0, rank, 2).samples(), count // 2) for rank in (0, 1)
        )
        assert sorted(s.to_dict()["index"] for share in shares for s, _ in share) == list(range(count))


def test_a_resumed_run_equals_an_unbroken_one(model, asked, tmp_path):
    def interrupt(step):
        if step.step == 5:
            raise KeyboardInterrupt

    data = [asked, labelled(tmp_path / "d", "Exit", "Way out", "long " * 20)]
    options = {
        "steps": 7,
        "batch_size": 2,
        "accumulate": 2,
        "dropout": 0.1,
        "max_tokens": 40,
        "save_every": 3,
    }
    whole = finetune(data, model, tmp_path / "whole", **options)
    with pytest.raises(KeyboardInterrupt):
        finetune(data, model, tmp_path / "broken", report=interrupt, **options)
    taken = []
    assert finetune(data, model, tmp_path / "broken", report=taken.append, recompute=True, **options) == whole
    assert [step.step for step in taken] == [4, 5, 6, 7]
    assert whole.counts["too_long"]
    torch.testing.assert_close(adapter(tmp_path / "broken"), adapter(tmp_path / "whole"), rtol=0, atol=0)
    assert all(weight.any() for weight in adapter(tmp_path / "whole").values())


def test_two_processes_learn_what_one_learns_from_the_same_samples(model, tmp_path):
    data = labelled(tmp_path / "d", "Exit", "A much longer way out")
    finetune([data], model, tmp_path / "one", steps=3, batch_size=2, precision="float32")
    launch = [sys.executable, "-m", "torch.distributed.run", "--standalone", "--local-addr", "127.0.0.1"]
    command = ["-m", "ocrgen", "finetune", data, "--model", model, "--out", tmp_path / "two"]
    done = subprocess.run(
        [*launch, "--nproc-per-node", "2", *command, "--steps", "3", "--batch-size", "1"],
        capture_output=True,
        text=True,
        timeout=300,
        env={**os.environ, "CUDA_VISIBLE_DEVICES": ""},
    )
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("3 steps on 6 samples") == 1
    torch.testing.assert_close(adapter(tmp_path / "two"), adapter(tmp_path / "one"), rtol=0, atol=1e-5)


def test_evaluate_reads_what_the_adapter_was_taught(model, tmp_path, capsys):
    def completeness(*options):
        capsys.readouterr()
        assert (
            run(["evaluate", data, "--engine", f"hf:{model}", "--max-tokens", "9", "--json", *options]) == 0
        )
        result = json.loads(capsys.readouterr().out)
        return result["completeness"], result["cer"] == 0

    data, out = labelled(tmp_path / "d", "Exit"), str(tmp_path / "adapter")
    options = "--steps 60 --batch-size 1 --learning-rate 0.01 --precision bfloat16"
    assert run(["finetune", data, "--model", model, "--out", out, *options.split()]) == 0
    assert completeness() == (0, False)
    assert completeness("--adapter", out) == (1, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--weights 1,2", "2 weights for 1 datasets"),
        ("--weights much", "takes a number"),
        ("--boxes inches", "boxes"),
        ("--weights 0", "above 0"),
        ("--tasks raed", "did you mean 'read'"),
        ("--tasks table", "generate them with --tasks table"),
        ("--max-tokens 2", "raise --max-tokens"),
        ("--steps 2 --epochs 1", "either --steps"),
        ("--learning-rate nan", "learning_rate"),
        ("--batch-size 0", "batch_size"),
        ("--save-every 0", "at least 1"),
    ],
)
def test_bad_input_gets_one_line(model, tmp_path, capsys, options, message):
    data = labelled(tmp_path / "d", "Exit")
    assert run(["finetune", data, "--model", model, "--out", str(tmp_path / "out"), *options.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_long_line_is_not_stretched_to_fill_a_tile(model):
    processor, line = chat.load_processor(model), np.full((8, 128, 3), 255, np.uint8)
    line[2:5] = 0
    seen = chat.encode(processor, [line], [chat.chat_text(processor, "Read.")])["pixel_values"][0, -1, 0]
    inked = (seen < seen.max() - 0.2).any(1)
    assert inked[:4].any() and not inked[6:].any()  # of 32 rows, which the line would have filled


def test_the_adapter_names_no_local_path_and_its_owners_files_stay(model, tmp_path):
    data, out = labelled(tmp_path / "d", "Exit"), tmp_path / "out"
    out.mkdir()
    (out / "run.json").write_text('{"mine": 1}')
    with pytest.raises(ocrgen.OcrgenError, match="other files"):
        finetune([data], str(model), out, steps=1, batch_size=1)
    (out / "run.json").unlink()
    finetune([data], str(model), out, steps=1, batch_size=1)
    assert not [path for path in out.iterdir() if os.path.dirname(model).encode() in path.read_bytes()]
    (out / "README.md").write_text("Mine.")
    finetune([data], str(model), out, steps=1, batch_size=1)
    assert (out / "README.md").read_text() == "Mine."
