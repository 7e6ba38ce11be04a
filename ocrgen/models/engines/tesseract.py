"""The `tesseract` program. `tesseract:ara+eng` fixes its languages; otherwise each request's is used."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.core.unicode.locales import locale
from ocrgen.models.engines.base import Engine, EngineSettings, Reading, Request

_MODES = {"character": 10, "word": 8, "line": 7, "page": 3}
_COLUMN_MODE = 5
_CHINESE = {"Hans": "chi_sim", "Hant": "chi_tra"}


class Tesseract(Engine):
    usual_concurrency = min(8, os.cpu_count() or 1)

    def __init__(self, model: str, settings: EngineSettings) -> None:
        super().__init__(model, settings)
        if not shutil.which("tesseract"):
            raise OcrgenError("tesseract is not on the PATH; install it, as with: apt install tesseract-ocr")
        self.installed = set(self._run("--list-langs").splitlines()[1:])

    def pack_for(self, tag: str) -> str:
        return self.model or _CHINESE.get(language(tag).script) or locale(tag).getISO3Language()

    def check_languages(self, tags: Sequence[str]) -> None:
        if absent := sorted(
            {part for tag in tags for part in self.pack_for(tag).split("+")} - self.installed
        ):
            remedy = "install it, pick languages with --lang, or fix one, as with --engine tesseract:eng"
            raise OcrgenError(f"tesseract has no data for {', '.join(absent)}; {remedy}")

    def answer(self, request: Request) -> Reading:
        self.check_languages([request.lang])
        pack, mode = self.pack_for(request.lang), _MODES[request.unit]
        height, width = request.image.shape[:2]
        if request.unit in ("word", "line") and height > 1.5 * width and f"{pack}_vert" in self.installed:
            pack, mode = f"{pack}_vert", _COLUMN_MODE
        with tempfile.TemporaryDirectory() as folder:
            picture = Path(folder, "image.ppm")
            Image.fromarray(request.image).save(picture)
            # Without this variable it writes a space after every Chinese, Japanese or Thai letter.
            options = f"--psm {mode} -c preserve_interword_spaces=1 txt tsv".split()
            self._run(str(picture), str(picture.with_suffix("")), "-l", pack, *options)
            text, table = (picture.with_suffix(end).read_text("utf-8", "replace") for end in (".txt", ".tsv"))
        text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
        return Reading(text, _line_boxes(table) if request.unit == "page" else None)

    def _run(self, *arguments: str) -> str:
        try:
            done = subprocess.run(
                ["tesseract", *arguments],
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=self.settings.timeout,
                env={**os.environ, "OMP_THREAD_LIMIT": "1"},
            )
        except subprocess.TimeoutExpired:
            raise OcrgenError("tesseract took too long over one image; raise --timeout") from None
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"
            raise OcrgenError(f"tesseract failed ({cause}); check its installation")
        return done.stdout


def _line_boxes(table: str) -> list[list[float]]:
    """The boxes of lines that hold a word. Tesseract lists rules and pictures as lines too."""
    rows = [row.split("\t") for row in table.split("\n")[1:] if row]
    worded = {tuple(row[1:5]) for row in rows if row[0] == "5" and row[-1].strip()}
    found = (map(float, row[6:10]) for row in rows if row[0] == "4" and tuple(row[1:5]) in worded)
    return [[x, y, x + width, y + height] for x, y, width, height in found]
