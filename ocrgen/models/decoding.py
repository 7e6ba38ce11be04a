"""Running a CTranslate2 model over many sentences, so that none depends on the others in its batch."""

import functools
import itertools
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal

import loky
from pydantic import Field

from ocrgen.core.settings import Settings
from ocrgen.models import hub

Tokens = list[str]

_MAX_TOKENS = 500  # within the positions of every supported kind of model
_BATCH = 64


class DecodingSettings(Settings):
    beams: int = Field(1, ge=1, le=16, description="The width of the translator's beam search.")
    precision: Literal["int8", "float32"] = Field("int8", description="Of the translator's weights.")


class Decoder:
    """On a GPU if one works, else on the CPU. `OMP_NUM_THREADS` limits the cores that it uses."""

    def __init__(
        self, folder: Path, settings: DecodingSettings, remedy: str, log: Callable[[str], None]
    ) -> None:
        ctranslate2 = hub.need("ctranslate2", "machine translation", "translate")
        cores = os.environ.get("OMP_NUM_THREADS", "")
        threads = int(cores) if cores.isdecimal() else loky.cpu_count()
        load = functools.partial(
            ctranslate2.Translator, str(folder), compute_type=settings.precision, intra_threads=threads
        )
        self._beams, self._remedy = settings.beams, remedy
        if ctranslate2.get_cuda_device_count():
            try:
                self._model = load(device="cuda")
                # It looks for its own version of CUDA's libraries only when it first computes.
                self._model.translate_batch([["</s>"]], max_decoding_length=2)
            except (RuntimeError, ValueError) as error:
                log(f"translating on the CPU, since the GPU failed ({hub.first_line(error)})")
            else:
                self._remedy = f"set CUDA_VISIBLE_DEVICES=-1 to use the CPU, or {remedy}"
                return
        with hub.loading(str(folder), remedy):
            self._model = load(device="cpu")

    def decode(self, sources: Sequence[Tokens], prefix: Tokens) -> list[Tokens | None]:
        """Each result without `prefix`, or None where it is too long or never came to its end."""
        results: list[Tokens | None] = [None] * len(sources)
        by_length = sorted(range(len(sources)), key=lambda n: len(sources[n]))
        # Padding changes the rounding, and so now and then a word: a batch holds one length only.
        for length, group in itertools.groupby(by_length, lambda n: len(sources[n])):
            if not 0 < length <= _MAX_TOKENS:
                continue
            members, limit = list(group), min(3 * length + 16, _MAX_TOKENS)
            with hub.explained("the translator failed", self._remedy):
                found = self._model.translate_batch(
                    [sources[n] for n in members],
                    target_prefix=[prefix] * len(members) if prefix else None,
                    max_batch_size=_BATCH,
                    beam_size=self._beams,
                    max_input_length=0,
                    max_decoding_length=limit,
                )
            for n, result in zip(members, found, strict=True):
                tokens = result.hypotheses[0]
                results[n] = tokens[len(prefix) :] if len(tokens) < limit else None
        return results
