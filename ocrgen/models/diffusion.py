"""Any text-to-image model that `diffusers` can load, on the best device at hand."""

import functools
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np
from pydantic import Field

from ocrgen.core.cache import Cache
from ocrgen.core.settings import ModelName, Settings
from ocrgen.models import hub

_DISTILLED = ("turbo", "schnell", "lightning", "lcm")  # made for a few steps, without guidance


class DiffusionSettings(Settings):
    model: ModelName = Field(
        "", description="A text-to-image model, on the hub or in a folder; empty for none."
    )
    pool: int = Field(96, ge=1, le=100_000, description="How many pictures are generated, and then reused.")
    size: int = Field(0, ge=0, le=4096, multiple_of=8, description="Their side; 0 is the model's own.")
    steps: int = Field(0, ge=0, le=1000, description="Denoising steps; 0 is 4 if distilled, else 25.")
    guidance: float = Field(-1, ge=-1, description="-1 is none if distilled, else the model's own.")
    batch: int = Field(4, ge=1, le=64, description="Pictures generated at once.")


class Diffuser:
    def __init__(self, settings: DiffusionSettings, cache: Cache) -> None:
        self._settings = settings
        self._cache = cache

    @functools.cached_property
    def source(self) -> hub.ModelSource:
        self._need("diffusers")
        return hub.locate(self._settings.model, "model_index.json", self._cache, "diffusion")

    def paint(self, prompts: Sequence[str], seeds: Sequence[int], unwanted: str) -> list[np.ndarray]:
        """An RGB picture for each prompt. Noise is drawn on the CPU, so it is the same on any device."""
        settings, pipeline, torch = self._settings, self._pipeline, self._need("torch")
        distilled = any(word in settings.model.rstrip("/").rpartition("/")[2].lower() for word in _DISTILLED)
        # A consistency model takes guidance as an input, and was not trained on 0.
        embedded = hasattr(pipeline, "unet") and pipeline.unet.config.get("time_cond_proj_dim")
        guidance = settings.guidance if settings.guidance >= 0 else 0 if distilled and not embedded else None
        wishes = {
            # A negative prompt acts through guidance, so a distilled model has no use for one.
            "negative_prompt": [unwanted] * len(prompts) if guidance is None or guidance > 1 else None,
            "num_inference_steps": settings.steps or (4 if distilled else 25),
            "guidance_scale": guidance,
            "width": settings.size or None,
            "height": settings.size or None,
        }
        taken = inspect.signature(pipeline.__call__).parameters
        options = {name: value for name, value in wishes.items() if name in taken and value is not None}
        generators = [torch.Generator().manual_seed(seed) for seed in seeds]
        remedy = "try: --set backgrounds.diffusion.batch=1, or another backgrounds.diffusion.size or .steps"
        with hub.explained(f"{settings.model} failed", remedy):
            made = pipeline(prompt=list(prompts), generator=generators, output_type="np", **options).images
        return list((np.nan_to_num(made).clip(0, 1) * 255).round().astype(np.uint8))

    def _need(self, module: str) -> Any:
        return hub.need(module, "backgrounds.diffusion", "diffusion")

    @functools.cached_property
    def _pipeline(self) -> Any:
        torch, diffusers, source = self._need("torch"), self._need("diffusers"), self.source
        for library in diffusers, self._need("transformers"):
            library.utils.logging.set_verbosity_error()
            library.utils.logging.disable_progress_bar()
        if torch.cuda.is_available():
            native = torch.cuda.is_bf16_supported(including_emulation=False)
            device, precision = "cuda", torch.bfloat16 if native else torch.float16
        elif torch.backends.mps.is_available():
            device, precision = "mps", torch.float16
        else:
            device, precision = "cpu", torch.float32
        load = functools.partial(
            diffusers.AutoPipelineForText2Image.from_pretrained,
            source.place,
            revision=source.commit,
            dtype=precision,
        )
        with hub.loading(self._settings.model, hub.hub_remedy(source.place)):
            try:
                pipeline = load(variant="fp16")  # half the download, and all that some models have
            except (ValueError, OSError, IndexError):  # the last, for a file with no suffix
                pipeline = load()
        with hub.explained(f"{self._settings.model} does not load onto {device}", "name a smaller model"):
            pipeline.to(device)
        pipeline.set_progress_bar_config(disable=True)
        return pipeline
