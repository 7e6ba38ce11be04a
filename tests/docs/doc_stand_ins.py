"""Tiny stand-ins for the files, models and variables that the manual's examples take the reader to have."""

import importlib
import json
import re
import runpy
from pathlib import Path

from form_kit import blank_form
from PIL import Image

import ocrgen

TESTS = Path(__file__).parents[1]
ENGLISH = "the door is open"  # all that the tiny translator knows


def _text(text):
    return lambda path: path.write_text(text, "utf-8")


def _dataset(count):
    return lambda path: ocrgen.generate("words", str(path), count, workers=1, lang="en,ja")


def _image(recipe):
    return ocrgen.Dataset(recipe, lang="en", degrade="none")[0].image


def _photos(path):
    path.mkdir()
    Image.fromarray(_image("signs")).save(path / "sign.png")


def _walls(path):
    path.mkdir()
    sample = ocrgen.Dataset("signs", lang="en", degrade="none", masks=True)[0]
    Image.fromarray(sample.clean).save(path / "wall.png")


def _articles(path):
    path.mkdir()
    (path / "door.md").write_text(f"# Doors\n\nNow **{ENGLISH}**.\n", "utf-8")


def _crops(path):
    Image.fromarray(_image("words")).save(path.with_name("word.png"))
    path.write_text("word.png\tword\n")


def _examples(path):
    path.mkdir()
    for number, sample in enumerate(ocrgen.Dataset("words", lang="en", degrade="none").samples(range(24))):
        Image.fromarray(sample.image).save(path / f"{number}.png")
        (path / f"{number}.txt").write_text(sample.text, "utf-8")


def _chats(path):
    Image.fromarray(_image("words")).save("word.png")
    path.write_text(json.dumps({"images": ["word.png"], "messages": []}))


def _model(file, maker, *arguments):
    return lambda path: runpy.run_path(str(TESTS / file))[maker](path, *arguments)


def _byte_t5(path):
    import transformers

    sizes = {"d_model": 8, "d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2}
    config = transformers.T5Config(vocab_size=384, decoder_start_token_id=0, **sizes)
    transformers.T5ForConditionalGeneration(config).save_pretrained(path)
    transformers.ByT5Tokenizer().save_pretrained(path)


# A folder of a model's name is taken in place of the model on the hub.
_FILES = {
    "articles/": _articles,
    "blank.png": lambda path: blank_form(path.parent),
    "bucket/data": _dataset(40),
    "clean.txt": _text(f"{ENGLISH}\n" * 30),
    "data/documents": _dataset(4),
    "data/signs": _dataset(18),
    "english.txt": _text(f"{ENGLISH}\n"),
    "examples/": _examples,
    "google/flan-t5-small": _byte_t5,
    "google-t5/t5-small": _model("models/tiny_models.py", "many_to_many", False),
    "HuggingFaceTB/SmolVLM-256M-Instruct": _model("train/tiny_vlms.py", "save"),
    "letters.txt": _text("αβγ"),
    "mine.jsonl": _text('{"key": "000000000", "text": "Total"}\n'),
    "my-crops/labels.tsv": _crops,
    "photos/": _walls,
    "recipe.yaml": _text("extends: words\nlang: en\n"),
    "scanned.txt": _text("the d0or\n"),
    "signs/": _photos,
    "stabilityai/sd-turbo": _model("models/tiny_models.py", "stable_diffusion"),
    "test-set": _dataset(2),
    "train.jsonl": _chats,
}
_DEFAULTS = {"claim.yaml": "blank.png", "corrector train": "google/flan-t5-small"}


def provide(code):
    """Makes what the code reads, unless an earlier example has."""
    code += "".join(f" {name}" for command, name in _DEFAULTS.items() if command in code)
    for name, make in _FILES.items():
        read = re.search(rf"(?<!--out )(?<!init )(?<![\w./-]){re.escape(name)}(?![\w.-])", code)
        if read and not Path(name).exists():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            make(Path(name))


class Names(dict):
    """A page's variables, and those that its fragments leave to the reader."""

    def __missing__(self, name):
        if name in ("datasets", "glob", "webdataset", "wids"):
            return importlib.import_module(name)
        if name == "rgb":
            return _image("lines")
        return {"batches_taken_in_this_epoch": 1, "rank": 0, "world_size": 1}[name]
