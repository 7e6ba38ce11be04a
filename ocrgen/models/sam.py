"""SAM 2, prompted with boxes."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any

import cv2
import numpy as np

from ocrgen.core.cache import Cache
from ocrgen.core.geometry import window_round
from ocrgen.models import hub

DEFAULT = "facebook/sam2.1-hiera-tiny"
_EXTRA = "sam2"


class Sam:
    def __init__(self, name: str, cache: Cache, feature: str = "photos.segmenter=sam2") -> None:
        self._name, self._cache, self._feature = name or DEFAULT, cache, feature

    @functools.cached_property
    def _source(self) -> hub.ModelSource:
        for module in ("torch", "transformers"):
            hub.need(module, self._feature, _EXTRA)
        return hub.locate(self._name, "config.json", self._cache, _EXTRA)

    @property
    def identity(self) -> hub.ModelIdentity:
        return self._source.identity

    @functools.cached_property
    def _model(self) -> Any:
        source, torch = self._source, hub.need("torch", self._feature, _EXTRA)
        with hub.loading(self._name, hub.hub_remedy(source.place)):
            kind = hub.need("transformers", self._feature, _EXTRA).Sam2Model
            model = kind.from_pretrained(source.place, revision=source.commit)
        return model.eval().to("cuda" if torch.cuda.is_available() else "cpu")

    def masks(self, rgb: np.ndarray, quads: Sequence[np.ndarray]) -> Iterator[list[np.ndarray]]:
        """For each quad, the model's three guesses, as masks of the picture from 0 to 255."""
        if not quads:
            return
        torch, model = hub.need("torch", self._feature, _EXTRA), self._model
        side = model.config.prompt_encoder_config.image_size
        # Its masks have a quarter of its input's resolution, so it is shown only the part with text.
        whole = 0, 0, rgb.shape[1], rgb.shape[0]
        left, top, right, bottom = window_round(np.array(quads), 16, whole[2:]) or whole
        size = right - left, bottom - top
        seen = hub.standardised(cv2.resize(rgb[top:bottom, left:right], (side, side)))

        def tensor(array: np.ndarray) -> Any:
            return torch.from_numpy(array.astype(np.float32)).to(model.device)

        with torch.inference_mode():
            embeddings = model.get_image_embeddings(tensor(seen.transpose(2, 0, 1)[None]))
        for quad in quads:
            box = (np.array([quad.min(0), quad.max(0)]) - (left, top)) * side / size
            with torch.inference_mode():
                guessed = model(image_embeddings=embeddings, input_boxes=tensor(box.reshape(1, 1, 4)))
            masks = np.zeros((3, *rgb.shape[:2]), np.uint8)
            for mask, logits in zip(masks, guessed.pred_masks[0, 0].float().cpu().numpy(), strict=False):
                mask[top:bottom, left:right][cv2.resize(logits, size) > 0] = 255
            yield list(masks)
