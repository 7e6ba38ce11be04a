import base64
import io
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2
import numpy as np
import pytest
from evaluation_kit import refused, scored, write_rows
from PIL import Image, ImageDraw, ImageFont

from ocrgen.core.errors import OcrgenError
from ocrgen.models.engines import Request, open_engine
from ocrgen.recipe import Recipe
from ocrgen.run.listings import open_fonts
from ocrgen.tasks.prompts import READ_PROMPT, SYSTEM_PROMPT

KEY = "sk-made-up-for-this-test"
needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not installed")


@pytest.fixture
def crops(tmp_path):
    """Six flat images, each labelled with its grey level, which the mock server reads."""
    for level in range(6):
        Image.new("L", (64, 32), level).save(tmp_path / f"{level}.png")
    (tmp_path / "labels.tsv").write_text("".join(f"{level}.png\tgrey {level}\n" for level in range(6)))
    return tmp_path


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        url = body["messages"][-1]["content"][0]["image_url"]["url"]
        image = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2])))
        self.server.seen.append(
            {"path": self.path, "key": self.headers["Authorization"], "size": image.size, **body}
        )
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        if self.server.together:
            self.server.together.wait(20)
        text = self.server.wording.format(image.getpixel((0, 0))[0]) if image.width > 16 else ""
        reply = {"choices": [{"message": {"content": text}}]} if status == 200 else {"error": f"bad {KEY}"}
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as mock:
        vars(mock).update(seen=[], statuses=[], wording="grey {}", together=None)
        mock.options = "--engine", "openai:mock", "--url", f"http://127.0.0.1:{mock.server_port}/v1/"
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


def test_a_server_is_asked_concurrently(server, crops, capsys):
    server.together = threading.Barrier(3)
    assert scored(capsys, crops, *server.options, "--concurrency", 3)["exact"] == 1
    first = server.seen[0]
    assert (first["path"], first["key"], first["model"]) == ("/v1/chat/completions", f"Bearer {KEY}", "mock")
    assert first["messages"][0]["content"][1]["text"] == READ_PROMPT


def test_passing_faults_are_retried(server, crops, capsys):
    server.statuses = [429, 200, 503]
    assert scored(capsys, crops, *server.options, "--concurrency", 1)["exact"] == 1
    assert len(server.seen) == 8


def test_a_broken_run_resumes_and_no_file_holds_the_key(server, crops, capsys):
    out = crops / "out.jsonl"
    options = crops, *server.options, "--concurrency", 1, "--out", out
    server.statuses, server.wording = [200, 200, 400], "grey {} " + KEY
    said = refused(capsys, *options)
    assert "400" in said
    assert len(out.read_text().splitlines()) == 2
    out.write_bytes(out.read_bytes()[:-9])  # as if killed while writing
    result = scored(capsys, *options, "--report", crops / "r.html")
    assert (result["completeness"], result["missing"]) == (1, 0)
    assert KEY not in said + out.read_text() + (crops / "r.html").read_text("utf-8")
    server.seen.clear()
    assert scored(capsys, *options) == result == scored(capsys, crops, "--predictions", out)
    assert not server.seen
    assert "another engine" in refused(capsys, *options, "--cot")


def test_out_never_harms_another_file(server, crops, capsys):
    (crops / "notes").write_text("mine\nunfinished")
    assert "another --out" in refused(capsys, crops, *server.options, "--out", crops / "notes")
    assert (crops / "notes").read_text() == "mine\nunfinished"


def test_refusals_say_why_without_the_key(server, crops, capsys, monkeypatch):
    options = crops, *server.options, "--limit", 1, "--retries", 1
    for statuses, cause in (([401], "refused the API key"), ([500, 500], "500"), ([307], "307")):
        server.statuses = statuses
        said = refused(capsys, *options)
        assert (cause in said, KEY in said) == (True, False)
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\nmore")
    assert KEY not in refused(capsys, *options)


def test_cot_sends_the_steps_and_scores_the_final_answer(server, crops, capsys):
    server.wording = "1. A flat card.\nAnswer: grey {}"
    assert scored(capsys, crops, *server.options, "--cot")["exact"] == 1
    assert server.seen[0]["messages"][0] == {"role": "system", "content": SYSTEM_PROMPT}


def test_the_ladder_shows_each_size(server, crops, capsys):
    result = scored(capsys, crops, *server.options, "--limit", 1, "--ladder", "--sizes", 16)
    sides = [16, 128, 256, 512, 1024, 2048]
    assert sorted(one["size"] for one in server.seen) == [(side, side // 2) for side in sides]
    assert {size: one["completeness"] for size, one in result["by"]["size"].items()} == {
        str(side): side > 16 for side in sides
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", [pytest.param("tesseract", marks=needs_tesseract), "rapidocr"])
def test_ocr_engines_read_a_page_and_a_crop(name, tmp_path, capsys):
    if name == "rapidocr":
        pytest.importorskip("rapidocr")
    image, items = np.full((300, 400, 3), 255, np.uint8), []
    for text, y in (("Garden street", 100), ("Market hall", 200)):
        cv2.putText(image, text, (30, y), cv2.FONT_HERSHEY_DUPLEX, 1.4, (0, 0, 0), 2, cv2.LINE_AA)
        left, top, width, height = cv2.boundingRect(255 - image[y - 50 : y + 20, :, 0])
        quad = np.array([[0, 0], [width, 0], [width, height], [0, height]]) + [left, top + y - 50]
        items.append({"text": text, "quad": quad.tolist()})
    Image.fromarray(image).save(tmp_path / "a.png")
    write_rows(tmp_path / "annotations.jsonl", [{"file": "a.png", "items": items}])
    result = scored(capsys, tmp_path, "--engine", name, "--sizes", 800, "--concurrency", 1)
    assert (result["exact"], result["detection_f1"]) == (1, 1)
    assert open_engine(name, concurrency=1).read(image[50:120], unit="line") == ("Garden street", None)


@needs_tesseract
def test_tesseract_says_what_it_cannot_do(crops, capsys):
    assert "no data for haw" in refused(capsys, crops, "--engine", "tesseract", "--lang", "haw")
    assert "only reads" in refused(capsys, crops, "--engine", "tesseract", "--cot")


def line_image(text, family="Arimo"):
    """Glyphs from left to right, with no shaping."""
    fonts = {one.name: one for one in open_fonts(Recipe()).families}
    font = ImageFont.truetype(
        fonts[family].nearest(400, False).path, 36, layout_engine=ImageFont.Layout.BASIC
    )
    image = Image.new("RGB", (int(font.getlength(text)) + 24, 64), "white")
    ImageDraw.Draw(image).text((12, 32), text, "black", font, "lm")
    return np.asarray(image)


@needs_tesseract
@pytest.mark.parametrize(
    ("name", "lang"), [("tesseract", "he"), ("tesseract:heb", "en"), ("tesseract", "ja")]
)
def test_tesseract_neither_drops_nor_adds_spaces(name, lang):
    engine = open_engine(name)
    if engine.pack_for(lang) not in engine.installed:
        pytest.skip("tesseract lacks the language")
    if lang == "ja":
        image = line_image(text := "今日は天気がいいです", "Noto Sans JP")
    else:
        image = line_image((text := "הילד קורא ספר חדש")[::-1])
    assert engine.read(image, lang, unit="line").text == text


@needs_tesseract
@pytest.mark.slow
def test_tesseract_reads_a_mixed_batch_as_it_reads_each_image():
    blank = Request(np.full((30, 90, 3), 255, np.uint8), unit="line")
    first, second = (Request(line_image(text), unit="line") for text in ("Garden street", "Market hall"))
    requests = [blank, first, first._replace(unit="page"), blank, second._replace(unit="word"), second, blank]
    engine = open_engine("tesseract")
    batched = list(engine.read_all(requests))
    assert batched == list(map(engine.answer, requests))
    assert (batched[1].text, batched[5].text) == ("Garden street", "Market hall")


def tiny_model(folder):
    import tokenizers
    import transformers

    special = ["<pad>", "<end>", "<unk>", "<image>", "<fake_token_around_image>", "<global-img>"]
    vocabulary = {token: n for n, token in enumerate(special + list("abcdefghijklmnopqrstuvwxyz:"))}
    letters = tokenizers.Tokenizer(tokenizers.models.BPE(vocabulary, [], unk_token="<unk>"))
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=letters, pad_token="<pad>", eos_token="<end>", unk_token="<unk>"
    )
    template = (
        "{% for m in messages %}{{ m.role }}:{% for c in m.content %}{{ c.text or '<image>' }}{% endfor %}"
        "<end>{% endfor %}{% if add_generation_prompt %}assistant:{% endif %}"
    )
    images = transformers.Idefics3ImageProcessorPil(
        size={"longest_edge": 64}, max_image_size={"longest_edge": 32}
    )
    processor = transformers.Idefics3Processor(images, tokenizer, image_seq_len=4, chat_template=template)
    small = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.Idefics3Config(
        vision_config={**small, "image_size": 32, "patch_size": 8},
        text_config={**small, "vocab_size": len(tokenizer), "pad_token_id": 0, "initializer_range": 0.5},
        image_token_id=3,
        pad_token_id=0,
    )
    transformers.set_seed(0)
    model = transformers.Idefics3ForConditionalGeneration(config)
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    return model


@pytest.mark.slow
def test_a_local_model_reads_in_batches_and_takes_an_adapter(crops, capsys):
    peft = pytest.importorskip("peft")
    from ocrgen.models.engines import chat

    folder, adapter = str(crops / "model"), str(crops / "adapter")
    lora = peft.LoraConfig(target_modules=["q_proj", "down_proj"], init_lora_weights=False, lora_alpha=200)
    peft.get_peft_model(tiny_model(folder), lora).save_pretrained(adapter)
    image = np.random.default_rng(0).integers(256, size=(40, 90, 3), dtype=np.uint8)
    requests = [
        Request(image, prompt="read"),
        Request(image[:, :20], prompt="where is <image> here", system="be"),
    ]
    plain = open_engine(f"hf:{folder}", max_tokens=8)
    alone = [plain.answer(request) for request in requests]
    assert 0 < max(len(reading.text.split()) for reading in alone) <= 8, alone
    assert list(plain.read_all(requests)) == alone
    assert list(open_engine(f"hf:{folder}", max_tokens=8, adapter=adapter).read_all(requests)) != alone
    halved = open_engine(f"hf:{folder}", max_tokens=8, adapter=adapter, precision="bfloat16")
    assert [str(one._network.dtype) for one in (plain, halved)] == ["torch.float32", "torch.bfloat16"]
    assert all(reading.text for reading in halved.read_all(requests))
    with pytest.raises(OcrgenError, match="unknown precision"):
        open_engine(f"hf:{folder}", precision="int4")
    with pytest.raises(OcrgenError, match="adapter_config"):
        open_engine(f"hf:{folder}", adapter=folder)

    def tiles(side):
        processor = chat.load_processor(folder, side)
        assert chat.chat_text(processor, "a", answer="b") == chat.chat_text(processor, "a") + "b<end>"
        return chat.encode(processor, [image], [chat.chat_text(processor, "a")], side)["pixel_values"].shape[
            1
        ]

    assert tiles(32) == 1 < tiles(0)
    result = scored(capsys, crops, "--engine", f"hf:{folder}", "--adapter", adapter, "--max-tokens", 3)
    assert (result["samples"], result["missing"], result["completeness"]) == (6, 0, 0)
