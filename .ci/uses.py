"""`uses.py NAME` makes one real use of the core, an extra or `all`, in the empty folder where it starts."""

import importlib
import importlib.metadata
import json
import os
import signal
import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

from PIL import Image

import ocrgen

COMMAND = Path(sysconfig.get_path("scripts"), "ocrgen")
TESTS = Path(__file__).parents[1] / "tests"
sys.path += [str(TESTS / "models"), str(TESTS / "train")]  # for their tiny models


def command(line: str, **environment: str) -> None:
    subprocess.run(
        [COMMAND, *line.split()], env=os.environ | environment, stdout=subprocess.DEVNULL, check=True
    )


def words(out: str, options: str = "") -> None:
    command(f"generate words --lang en --count 4 --workers 1 --out {out} {options}")


def sign() -> None:
    Image.fromarray(ocrgen.Dataset("signs", lang="en", degrade="none")[0].image).save("sign.png")


def core() -> None:
    """Two workers, in a Python that has no `fork`, as on Windows."""
    Path("no-fork").mkdir()
    Path("no-fork/sitecustomize.py").write_text("import os\ndel os.fork, os.forkpty, os.register_at_fork\n")
    command("generate default --count 24 --shard-size 12 --workers 2 --out data", PYTHONPATH="no-fork")
    command("verify data --workers 2", PYTHONPATH="no-fork")
    assert sum(sample.image.ndim == 3 for sample in ocrgen.load("data")) == 24


def argos() -> None:
    """A real use needs a model from its own site."""
    importlib.import_module("argostranslate.package")


def diffusion() -> None:
    importlib.import_module("tiny_models").stable_diffusion(Path("painter"))
    settings = (
        "--set diffusion=painter --set backgrounds.diffusion.pool=2 --set backgrounds.diffusion.steps=2"
    )
    command(f"generate signs --lang en --count 1 --out painted {settings}")


def export() -> None:
    words("exported")
    for name in "lmdb", "parquet":
        command(f"export exported --format {name} --out {name}")


def insitu() -> None:
    from ocrgen.models.rapid import RapidOcr

    sign()
    command("translate-image sign.png --to es --out translated")
    assert len(RapidOcr().detect(ocrgen.Dataset("signs", lang="en", degrade="none")[0].image)[0])
    if sys.platform == "linux":
        assert "libGL" not in Path("/proc/self/maps").read_text(), "servers often lack libGL"


def ray() -> None:
    words("on-ray", "--executor ray")


def sam2() -> None:
    sign()
    command("translate-image sign.png --to es --segmenter sam2 --masks --out segmented")


def serve() -> None:
    with subprocess.Popen([COMMAND, "serve", "words", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().split()[1].decode()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<title>" in direct.open(address, timeout=60).read()
        finally:
            server.send_signal(signal.SIGTERM)


def slurm() -> None:
    """A real use needs a cluster."""
    for module in "submitit", "ocrgen.run.on_slurm":
        importlib.import_module(module)


def train() -> None:
    importlib.import_module("tiny_vlms").save("reader")
    words("lessons")
    command("finetune lessons --model reader --steps 1 --out tuned")


def translate() -> None:
    english, german = "the door is open", "die tür ist offen"
    importlib.import_module("tiny_models").marian(Path("marian"), "en", "de", english, german)
    Path("english.txt").write_text(english)
    command("generate lines --text english.txt --lang en --to de --translator hf:marian --count 4 --out de")
    assert german in json.dumps([sample.to_dict() for sample in ocrgen.load("de")], ensure_ascii=False)


if __name__ == "__main__":
    # Every build of OpenCV writes the same cv2 folder, and the others need libGL.
    assert importlib.metadata.packages_distributions()["cv2"] == ["opencv-python-headless"]
    in_all = core, diffusion, export, insitu, ray, sam2, serve, slurm, train, translate
    uses = {use.__name__: [use] for use in (argos, *in_all)}
    for use in in_all if sys.argv[1] == "all" else uses[sys.argv[1]]:
        use()
