"""Loading a vision-language model and wording its turns, in one way for training and for reading."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from ocrgen.core.errors import OcrgenError
from ocrgen.models import hub
from ocrgen.models.engines.base import capped

_FEATURE, _EXTRA = "a vision-language model", "train"
_MOST_STRETCH = 2


def load_processor(name: str, max_side: int = 0) -> Any:
    transformers = hub.need("transformers", _FEATURE, _EXTRA)
    with hub.loading(name, hub.hub_remedy(name)):
        processor = transformers.AutoProcessor.from_pretrained(os.path.expanduser(name))
    if not (hasattr(processor, "image_processor") and getattr(processor, "chat_template", None)):
        raise OcrgenError(
            f"{name} takes no images in a chat; name an instruction-tuned vision-language model"
        )
    images = processor.image_processor
    if max_side and _tile(images):
        # It would enlarge a capped image again, and cut it into many tiles.
        images.size["longest_edge"] = min(max_side, images.size["longest_edge"])
    return processor


def _tile(images: Any) -> int:
    """The side of the square tiles to which SmolVLM and its kin stretch an image, or 0 for other models."""
    tiles = getattr(images, "max_image_size", None) if hasattr(images, "do_image_splitting") else None
    return int(tiles["longest_edge"]) if tiles and images.size.get("longest_edge") else 0


def _unstretched(image: np.ndarray, images: Any) -> np.ndarray:
    """A line that is stretched to fill a tile cannot be read, so it gets a margin in its own colour."""
    height, width = image.shape[:2]
    if not (tile := _tile(images)):
        return image
    least = int(max(width, height) * min(1, tile / images.size["longest_edge"]) / _MOST_STRETCH)
    if min(width, height) >= least:
        return image
    ground = np.median(image, axis=(0, 1)).tolist()
    below, beside = max(0, least - height), max(0, least - width)
    return cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_CONSTANT, value=ground)


def load_model(name: str, adapter: str = "", dtype: Any = "auto") -> Any:
    """The model on the CPU, with the adapter merged into it."""
    folder = Path(os.path.expanduser(adapter))
    if adapter and not (folder / "adapter_config.json").is_file():
        raise OcrgenError(f"{adapter} has no adapter_config.json; name a folder that `ocrgen finetune` wrote")
    models = hub.need("transformers", _FEATURE, _EXTRA).AutoModelForImageTextToText
    with hub.loading(name, hub.hub_remedy(name)):
        model = models.from_pretrained(os.path.expanduser(name), dtype=dtype)
    if not adapter:
        return model
    peft = hub.need("peft", "an adapter", _EXTRA)
    with hub.loading(adapter, "give the model that this adapter was trained on"):
        return peft.PeftModel.from_pretrained(model, str(folder)).merge_and_unload()


def chat_text(processor: Any, prompt: str, system: str = "", answer: str | None = None) -> str:
    """One image and a prompt, up to where the answer starts; or with the answer and its end of turn."""

    def said(text: str) -> dict[str, str]:
        for token in processor.tokenizer.all_special_tokens:  # a page that shows `<image>` adds no image
            text = text.replace(token, f"{token[0]} {token[1:]}")
        return {"type": "text", "text": text}

    turns = [{"role": "system", "content": [said(system)]}] if system else []
    turns.append({"role": "user", "content": [{"type": "image"}, said(prompt)]})
    if answer is not None:
        turns.append({"role": "assistant", "content": [said(answer)]})
    return processor.apply_chat_template(turns, add_generation_prompt=answer is None, tokenize=False)


def encode(
    processor: Any,
    images: Sequence[np.ndarray],
    texts: Sequence[str],
    max_side: int = 0,
    padding_side: str = "left",
) -> Any:
    """A padded batch of tensors, from RGB images and the `chat_text` of each."""
    start = processor.tokenizer.bos_token
    return processor(
        images=[
            [Image.fromarray(_unstretched(capped(image, max_side), processor.image_processor))]
            for image in images
        ],
        text=list(texts),
        padding=True,
        padding_side=padding_side,
        add_special_tokens=not (start and texts[0].startswith(start)),
        return_tensors="pt",
    )
