"""A few training steps on each export, started by its own train.sh, as a Markdown table.

python benchmarks/trainers.py --out /tmp/trainers --torch VENV --llama-factory VENV \\
    --paddle VENV --paddle-configs FOLDER

`--torch` has torch, torchvision, python-doctr, trl and python-bidi. `--paddle` has paddlepaddle and
paddleocr==2.10.0. `--paddle-configs` holds PaddleOCR's PP-OCRv5_mobile_rec.yml and PP-OCRv5_mobile_det.yml.
Tesseract's training programs must be on the PATH. TRL and LLaMA-Factory run as they are. The other trainers'
scripts are in no package, so those in trainer_stand_ins/ take their place.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import ocrgen
from ocrgen.shards.export.exporting import export

STAND_INS = Path(__file__).parent / "trainer_stand_ins"
DATASETS = {
    "lines": ("lines", 120, {"lang": "en,de,ar,ja"}),
    "words": ("words", 60, {"lang": "en,de,ru"}),
    "other words": ("words", 30, {"lang": "en,el", "split": "validation"}),
    "scenes": ("receipts", 6, {"lang": "en", "tasks": "read,spot", "set": ["counterfactual=true"]}),
    **{lang: ("lines", 20, {"lang": lang}) for lang in ("en", "hi", "ar")},
}
SMALL_PADDLE = "Train.loader.num_workers=0", "Eval.loader.num_workers=0"
SMALL_TRL = [
    "--max_steps",
    "3",
    "--per_device_train_batch_size",
    "1",
    "--use_cpu",
    "--bf16",
    "false",
    "--save_strategy",
    "no",
]


class Case(NamedTuple):
    format: str
    dataset: str
    venv: Path
    arguments: list
    script: str = "train.sh"


def exported(out: Path, dataset: str, format: str) -> Path:
    recipe, count, overrides = DATASETS[dataset]
    ocrgen.generate(recipe, out / dataset, count, workers=1, **overrides)
    if not (folder := out / f"{dataset} as {format}").exists():
        export(out / dataset, format, folder)
    return folder


def trainer_folder(out: Path) -> Path:
    """Each stand-in, where the script that it stands for would lie."""
    folder = out / "trainer"
    places = {"tools": "paddle", "references/detection": "doctr", "references/recognition": "doctr"}
    for place, name in places.items():
        (folder / place).mkdir(parents=True, exist_ok=True)
        shutil.copy(STAND_INS / f"{name}_train.py", folder / place / "train.py")
    (folder / "make").write_text(f'#!/bin/sh\nexec python "{STAND_INS.resolve()}/tesstrain_make.py" "$@"\n')
    (folder / "make").chmod(0o755)
    return folder


def tiny_model(out: Path) -> str:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "train"))
    import tiny_vlms

    return tiny_vlms.save(out / "model", "qwen2_5_vl")


def cases(options: argparse.Namespace, out: Path) -> list[Case]:
    found = []
    if options.paddle:
        rec, det = (options.paddle_configs.resolve() / f"PP-OCRv5_mobile_{end}.yml" for end in ("rec", "det"))
        for script in ("train.sh", "train_rtl.sh"):
            arguments = [rec, "Train.sampler.first_bs=16", *SMALL_PADDLE]
            found.append(Case("paddleocr-rec", "lines", options.paddle, arguments, script))
        found.append(Case("paddleocr-det", "scenes", options.paddle, [det, *SMALL_PADDLE]))
    if venv := options.torch:
        words, pages = exported(out, "other words", "doctr-rec"), exported(out, "scenes", "doctr-det")
        model = ["--model_name_or_path", tiny_model(out), *SMALL_TRL]
        found += [
            Case("doctr-rec", "words", venv, ["crnn_mobilenet_v3_small", "--val_path", words]),
            Case("doctr-det", "scenes", venv, ["db_mobilenet_v3_large", "--val_path", pages]),
            *(Case("tesstrain", lang, venv, [f"MODEL_NAME={lang}"]) for lang in ("en", "hi", "ar")),
            *(Case(format, "scenes", venv, model) for format in ("messages", "preferences")),
        ]
    if options.llama_factory:
        config = {"stage": "sft", "do_train": True, "finetuning_type": "lora", "template": "qwen2_vl"}
        config |= {"max_steps": 3, "per_device_train_batch_size": 1, "use_cpu": True, "report_to": "none"}
        config |= {"model_name_or_path": tiny_model(out), "output_dir": "tuned", "overwrite_output_dir": True}
        (path := out / "llama-factory.yaml").write_text(json.dumps(config))
        found.append(Case("sharegpt", "scenes", options.llama_factory, [path]))
    return found


def result(case: Case, out: Path) -> str:
    folder = trainer_folder(out)
    path = os.pathsep.join([str(folder), str(case.venv.resolve() / "bin"), os.environ["PATH"]])
    done = subprocess.run(
        ["sh", exported(out, case.dataset, case.format) / case.script, *case.arguments],
        cwd=folder,
        env={**os.environ, "PATH": path, "HF_HUB_OFFLINE": "1", "NO_ALBUMENTATIONS_UPDATE": "1"},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{case.format} failed:\n{done.stderr[-3000:]}")
    return re.findall(r"(?<=RESULT ).*|'train_loss': [^,]*", done.stdout + done.stderr)[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("out", "torch", "llama-factory", "paddle", "paddle-configs"):
        parser.add_argument(f"--{name}", type=Path, required=name == "out")
    parser.add_argument("--only", default="", help="a pattern for the formats")
    options = parser.parse_args()
    out = options.out.resolve()
    print("| Format | Data | Script | Result |\n|---|---|---|---|")
    for case in cases(options, out):
        if re.search(options.only, case.format):
            print(f"| {case.format} | {case.dataset} | {case.script} | {result(case, out)} |", flush=True)


if __name__ == "__main__":
    main()
