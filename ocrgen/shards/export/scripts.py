"""An export's `train.sh`: it starts the format's usual trainer with the settings that this data needs.

A trainer's stock settings would drop, cut or shrink a part of the data, mostly without a word.
"""

import math
import textwrap
from dataclasses import dataclass

PYTHON = "${PYTHON:-python}"  # may name a launcher, with its arguments
_LLAMA_FACTORY_LEAST = 32 * 32  # it enlarges an image with fewer pixels
_PATCH = 28  # the side of what one token shows in Qwen2.5-VL
_TILED_TOKENS = 13 * 256  # the most for one image in InternVL
_TEMPLATE_TOKENS = 256


@dataclass(frozen=True)
class Script:
    arguments: str  # what the user gives it
    place: str  # where it is run
    body: str  # shell commands; `$here` is the export's folder

    def text(self, name: str) -> str:
        return (
            f"#!/bin/sh\n# Run it {self.place}: sh path/to/{name} {self.arguments}\n"
            f'set -e\nhere=$(CDPATH= cd "$(dirname "$0")" && pwd)\n{textwrap.dedent(self.body).strip()}\n'
        )


def paddle(overrides: list[str], edits: list[str]) -> Script:
    """`overrides` are for `-o`. That cannot reach into a list, so `sed` makes `edits` to a copy."""
    listed = "".join(f'  "{override}" \\\n' for override in overrides)
    program = "; ".join(edits)
    return Script(
        "CONFIG.yml [KEY=VALUE ...]",
        "in PaddleOCR's folder",
        "work=$(mktemp -d)\ntrap 'rm -r \"$work\"' EXIT\n"
        f'sed -E \'{program}\' "${{1:?name one of the configs of PaddleOCR}}" > "$work/config.yml"\nshift\n'
        f'{PYTHON} tools/train.py -c "$work/config.yml" -o \\\n{listed}  "$@"',
    )


def doctr_detection() -> Script:
    return Script(
        "ARCH --val_path OTHER_EXPORT",
        "in docTR's folder",
        f'{PYTHON} references/detection/train.py --train_path "$here" "$@"',
    )


def doctr_recognition() -> Script:
    return Script(
        "ARCH --val_path OTHER_EXPORT",
        "in docTR's folder",
        f"""
        # The trainer takes only a vocabulary that has a name. This one covers each export that is named.
        {PYTHON} -c '
        import pathlib, runpy, sys
        from doctr.datasets import VOCABS
        files = [pathlib.Path(word.removeprefix("--val_path="), "vocab.txt") for word in sys.argv[1:]]
        letters = "".join(file.read_text("utf-8") for file in files if file.is_file())
        VOCABS["ocrgen"] = "".join(sorted(set(letters)))
        print("vocabulary:", VOCABS["ocrgen"])
        sys.path.insert(0, "references/recognition")
        runpy.run_path("references/recognition/train.py", run_name="__main__")
        ' --train_path "$here" --vocab ocrgen "$@"
        """,
    )


def tesstrain(lang_type: str) -> Script:
    return Script(
        "MODEL_NAME=NAME",
        "in tesstrain's folder",
        f'make training "GROUND_TRUTH_DIR=$here/ground-truth" LANG_TYPE={lang_type} "$@"',
    )


def trl(command: str) -> Script:
    return Script(
        "--model_name_or_path MODEL",
        "where TRL is installed",
        f"""
        out=$PWD/trl-output
        cd "$here"  # the images' paths are relative
        trl {command} --dataset_name "$here" --output_dir "$out" --max_length none "$@"
        """,
    )


def llama_factory(sizes: set[tuple[int, int]], longest: int) -> Script:
    """No image of these sizes is resized, and no exchange of up to `longest` bytes is cut."""
    areas = [width * height for width, height in sizes]
    patches = max(math.ceil(width / _PATCH) * math.ceil(height / _PATCH) for width, height in sizes)
    # No tokeniser makes more than a token of a byte.
    tokens = max(patches, _TILED_TOKENS) + longest + _TEMPLATE_TOKENS
    return Script(
        "CONFIG.yaml [KEY=VALUE ...]",
        "where LLaMA-Factory is installed",
        f"""
        config=${{1:?name one of the configs of LLaMA-Factory}}
        shift
        llamafactory-cli train "$config" "dataset_dir=$here" dataset=ocrgen cutoff_len={tokens} \\
          image_max_pixels={max(areas)} image_min_pixels={min(*areas, _LLAMA_FACTORY_LEAST)} "$@"
        """,
    )
