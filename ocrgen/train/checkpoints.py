"""A training run's folder: what the run is, its latest checkpoint, and a line for each step."""

import itertools
import json
import os
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ocrgen.core.cache import atomic
from ocrgen.core.errors import OcrgenError
from ocrgen.core.privacy import public_name

RUN, CHECKPOINT, LOG = "run.json", "checkpoint.pt", "log.jsonl"


@dataclass(frozen=True)
class RunFolder:
    path: Path

    def check(self, identity: Mapping[str, Any]) -> None:
        """Refuse a folder that holds anything but this same run."""
        if not (self.path / RUN).exists():
            if self.path.exists() and any(not file.name.startswith(".") for file in self.path.iterdir()):
                raise OcrgenError(f"{self.path} holds other files; give an empty or a new folder as --out")
            return
        try:
            saved = dict(json.loads((self.path / RUN).read_bytes()))
        except (ValueError, TypeError):
            raise OcrgenError(f"{self.path / RUN} is damaged; start again with a new --out") from None
        if not {"steps", "processes"} <= saved.keys():  # another program's
            raise OcrgenError(f"{self.path} holds other files; give an empty or a new folder as --out")
        given = json.loads(json.dumps(identity))
        changes = [f"{key} was {saved.get(key)}" for key, value in given.items() if saved.get(key) != value]
        # A run that failed before its first checkpoint, as for want of memory, has nothing to lose.
        if changes and (self.path / CHECKPOINT).exists():
            raise OcrgenError(
                f"{self.path} holds another run ({', '.join(changes)}); repeat its command, or change --out"
            )

    def begin(self, identity: Mapping[str, Any], step: int) -> None:
        """Steps that were logged after the checkpoint will be taken again, so their lines go."""
        with atomic(self.path / RUN) as partial:
            partial.write_text(json.dumps(identity, indent=1) + "\n", "ascii")
        with (self.path / LOG).open("a+b") as log:
            log.seek(0)
            log.truncate(sum(map(len, itertools.islice(log, step))))

    def log(self, row: Mapping[str, Any]) -> None:
        with (self.path / LOG).open("a", encoding="ascii") as log:
            log.write(json.dumps(row) + "\n")

    def save(self, checkpoint: Mapping[str, Any]) -> None:
        with atomic(self.path / CHECKPOINT) as partial, partial.open("wb") as file:
            torch.save(checkpoint, file)

    def publish(self, base: str, *savers: Callable[[str], object]) -> None:
        """Add what each `save_pretrained` writes, less the local path of the `base` model.

        A README that is there stays, since its owner is meant to fill it in.
        """
        place, name = os.path.expanduser(base), public_name(base)
        with tempfile.TemporaryDirectory(prefix=".", dir=self.path) as staged:
            for save in savers:
                save(staged)
            for file in Path(staged).iterdir():
                if "/" in place.strip("./") and name != base and file.name.endswith(("config.json", ".md")):
                    text = file.read_text("utf-8")
                    for spelt in (json.dumps(place)[1:-1], place, str(Path(place))):
                        text = text.replace(spelt, name)
                    file.write_text(text, "utf-8")
                if not (file.suffix == ".md" and (self.path / file.name).exists()):
                    file.replace(self.path / file.name)

    def load(self) -> dict[str, Any] | None:
        path = self.path / CHECKPOINT
        if not path.exists():
            return None
        try:
            return torch.load(path, map_location="cpu", weights_only=True)
        except Exception:  # torch raises many kinds for a damaged file
            raise OcrgenError(f"{path} is damaged; copy it again, or delete it to start afresh") from None
