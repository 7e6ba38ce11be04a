"""Stands in for `make training` in tesstrain, whose Makefile and scripts are in no package.

It runs Tesseract's own programs with that Makefile's arguments, and the real programs do all the learning.
"""

import re
import subprocess
import sys
from pathlib import Path

from PIL import Image

ITERATIONS = 100
NETWORK = "[1,36,0,1 Ct3,3,16 Mp3,3 Lfys48 Lfx96 Lrx96 Lfx192 O1c{}]"
RECODERS = {"": [], "Indic": ["--pass_through_recoder"], "RTL": ["--pass_through_recoder", "--lang_is_rtl"]}


def run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stderr


variables = dict(word.split("=", 1) for word in sys.argv[2:])
lang_type, name = variables["LANG_TYPE"], variables["MODEL_NAME"]
images, texts = sorted(Path(variables["GROUND_TRUTH_DIR"]).glob("*.png")), []
for image in images:
    texts.append(text := image.with_suffix(".gt.txt").read_text("utf-8").strip())
    box = "0 0 {} {} 0".format(*Image.open(image).size)
    if lang_type:
        from bidi.algorithm import get_display

        rows = f"WordStr {box} #{get_display(text)}\n"
    else:
        rows = "".join(f"{letter} {box}\n" for letter in text)
    image.with_suffix(".box").write_text(f"{rows}\t {box}\n", "utf-8")
    run("tesseract", image, image.with_suffix(""), "--psm", 13, "lstm.train")
made = [str(path) for image in images if (path := image.with_suffix(".lstmf")).exists()]
Path("list").write_text("\n".join(made) + "\n")
Path("all-gt").write_text("\n".join(texts) + "\n", "utf-8")
Path("radical-stroke.txt").write_text("19968 1\n")  # the real table matters only for Han characters
mode = 3 if lang_type == "RTL" else 2
run("unicharset_extractor", "--output_unicharset", "unicharset", "--norm_mode", mode, "all-gt")
folders = "--script_dir", ".", "--output_dir", "."
run("combine_lang_model", "--input_unicharset", "unicharset", *folders, "--lang", name, *RECODERS[lang_type])
log = run(
    *("lstmtraining", "--traineddata", f"{name}/{name}.traineddata", "--model_output", name),
    *("--net_spec", NETWORK.format(Path("unicharset").read_text("utf-8").split()[0])),
    *("--learning_rate", 0.002, "--train_listfile", "list", "--max_iterations", ITERATIONS),
)
skipped = re.findall(r"skip ratio=([\d.]+)%", log)[-1]
print(f"RESULT LANG_TYPE={lang_type}: {len(made)} of {len(images)}, {ITERATIONS} steps: {skipped}% skipped")
