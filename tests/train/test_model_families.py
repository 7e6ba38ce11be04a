"""Tuning and reading with each architecture that people use, on tiny random models."""

import json
import re

import numpy as np
import pytest
import tiny_vlms
import torch
from PIL import Image
from safetensors.torch import load_file

from ocrgen.core.errors import OcrgenError
from ocrgen.models import hub
from ocrgen.models.engines import chat, open_engine
from ocrgen.models.engines.base import Request
from ocrgen.shards.export.chat import exchanges
from ocrgen.shards.labelled import LabelledDataset
from ocrgen.train.examples import IGNORED, Examples, answer_loss
from ocrgen.train.finetuning import finetune
from ocrgen.train.mixing import TrainingMix
from ocrgen.train.settings import Tuning

pytestmark = pytest.mark.slow
# The modules that get an adapter besides the language model, and what is learnt for the label "Exit".
EXPECTED = {
    "qwen2_5_vl": ({"visual.merger"}, "Exit<|im_end|>"),
    "qwen3_vl": ({"visual.merger", "visual.deepstack_merger_list"}, "</think> Exit<|im_end|>"),
    "internvl": ({"multi_modal_projector"}, "Exit<|im_end|>"),
    "gemma3": ({"multi_modal_projector"}, "Exit<end_of_turn>"),
    "gemma4": ({"embed_vision"}, "Exit<turn|>"),
}
IMAGES = [np.random.default_rng(0).integers(256, size=(40, width, 3), dtype=np.uint8) for width in (40, 120)]
each_family = pytest.mark.parametrize("family", EXPECTED)


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return {family: tiny_vlms.save(tmp_path_factory.mktemp(family), family) for family in EXPECTED}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crops")
    for number, image in enumerate(IMAGES):
        Image.fromarray(image).save(folder / f"{number}.png")
    (folder / "labels.tsv").write_text("0.png\tExit\n1.png\tExit\n")
    return str(folder)


@each_family
def test_the_answer_is_learnt_after_the_prompt_that_reading_uses(models, data, family):
    processor = chat.load_processor(models[family])
    batch = next(Examples(TrainingMix([data]), processor, Tuning(batch_size=2), 2048).batches())
    learnt = [processor.tokenizer.decode(row[row != IGNORED]) for row in batch.inputs["labels"]]
    assert learnt == [EXPECTED[family][1]] * 2
    asked, whole = (chat.chat_text(processor, "Read.", "Be exact.", answer) for answer in (None, "Exit"))
    assert whole == f"{asked}{learnt[0]}\n"
    network = chat.load_model(models[family])
    reference = network(**batch.inputs).loss.item()
    assert answer_loss(network, batch.inputs).item() / batch.size == pytest.approx(reference, rel=1e-4)


@each_family
def test_only_the_language_model_and_connector_learn_with_or_without_recompute(
    models, data, tmp_path, family
):
    adapters = []
    for recompute in (False, True):
        out = tmp_path / str(recompute)
        finetune([data], models[family], out, steps=2, batch_size=2, recompute=recompute)
        adapters.append(load_file(out / "adapter_model.safetensors"))
    parts = {re.match(r"base_model\.model\.model\.((visual\.)?\w+)", name)[1] for name in adapters[0]}
    assert parts == {"language_model", *EXPECTED[family][0]}
    assert [name for name, weight in adapters[0].items() if not weight.any()] == []
    torch.testing.assert_close(*adapters, rtol=0, atol=1e-6)


@each_family
def test_the_engine_reads_what_was_taught(models, data, tmp_path, family):
    # A tiny random model knows no wording but those that it was taught.
    taught = [exchanges(LabelledDataset(data)[number].to_dict())[0].question for number in range(2)]
    requests = [Request(image, prompt=prompt) for image, prompt in zip(IMAGES, taught, strict=True)]
    finetune([data], models[family], tmp_path, steps=50, batch_size=2, learning_rate=0.005)
    for adapter in ("", str(tmp_path)):
        engine = open_engine(f"hf:{models[family]}", adapter=adapter, max_tokens=12)
        assert [one.text == "Exit" for one in engine.read_all(requests)] == [bool(adapter)] * 2


@pytest.mark.parametrize(
    ("family", "reply", "reading"),
    [
        ("qwen3_vl", "It says Exit.\n</think>\n\nExit<|im_end|><pad>", "Exit"),
        ("qwen3_vl", "It seems to say", ""),
        ("qwen2_5_vl", "<think>Hm.</think>Exit<|im_end|>", "Exit"),
        ("qwen2_5_vl", "<think>Hm", ""),
        ("gemma4", "<|channel>thought\nHm.<channel|>Exit<turn|>", "Exit"),
        ("gemma4", "<|channel>thought\nHm", ""),
        ("gemma4", "I thought so<turn|>", "I thought so"),
    ],
)
def test_thoughts_are_no_part_of_a_reading(models, family, reply, reading):
    processor = chat.load_processor(models[family])
    tokens = processor.tokenizer.encode(reply, add_special_tokens=False)
    assert chat.reply_text(processor, chat.chat_text(processor, "Read."), tokens) == reading


def test_thinking_is_turned_off_or_closed_before_a_taught_answer(models):
    assert chat.chat_text(chat.load_processor(models["gemma4"]), "Read.").endswith("thought\n<channel|>")
    processor = chat.load_processor(models["qwen3_vl"])
    processor.chat_template = tiny_vlms.chatml(tiny_vlms.QWEN_IMAGE, new="<think>\n")
    assert chat.chat_text(processor, "Read.", answer="Exit").endswith("<think>\n</think>Exit<|im_end|>\n")


def test_a_dropout_that_cannot_work_is_refused(models, data, tmp_path):
    with pytest.raises(OcrgenError, match="leave out --dropout"):
        finetune([data], models["gemma3"], tmp_path, steps=1, dropout=0.1)


@pytest.mark.parametrize(
    ("config", "remedy"),
    [
        ({"model_type": "of_next_year"}, "upgrade it"),
        ({"model_type": "internvl_chat", "auto_map": {"AutoConfig": "own.Config"}}, "ends in -hf"),
    ],
)
def test_a_model_that_transformers_lacks_gets_its_own_remedy(tmp_path, config, remedy):
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(OcrgenError, match=remedy):
        chat.load_model(str(tmp_path))


def test_a_processor_that_needs_torchvision_says_so(tmp_path):
    import transformers

    if transformers.utils.is_torchvision_available():
        pytest.skip("torchvision is installed")
    tiny_vlms.save(tmp_path, "gemma3")
    path = tmp_path / "processor_config.json"
    path.write_text(path.read_text().replace("Gemma3ImageProcessor", "Llama4ImageProcessor"))
    with pytest.raises(OcrgenError, match="needs a torchvision"):
        chat.load_processor(str(tmp_path))


def test_a_torchvision_for_another_torch_is_not_taken_for_a_missing_extra(tmp_path, monkeypatch):
    failure = "raise ImportError('no model') from RuntimeError('operator torchvision::nms does not exist')"
    (tmp_path / "uses_vision.py").write_text(failure)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(OcrgenError, match="install the two together"):
        hub.need("uses_vision", "fine-tuning", "train")
