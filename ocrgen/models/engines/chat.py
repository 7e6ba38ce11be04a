"""Loading a vision-language model and wording its turns, in one way for training and for reading."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ocrgen.core.errors import OcrgenError
from ocrgen.models import hub
from ocrgen.models.engines.base import capped

_FEATURE, _EXTRA = "a vision-language model", "train"


def load_processor(name: str, max_side: int = 0) -> Any:
    transformers = hub.need("transformers", _FEATURE, _EXTRA)
    with hub.loading(name, hub.hub_remedy(name)):
        processor = transformers.AutoProcessor.from_pretrained(os.path.expanduser(name))
    if not (hasattr(processor, "image_processor") and getattr(processor, "chat_template", None)):
        raise OcrgenError(
            f"{name} takes no images in a chat; name an instruction-tuned vision-language model"
        )
    images = processor.image_processor
    if max_side and hasattr(images, "do_image_splitting") and images.size.get("longest_edge"):
        # SmolVLM and its kin would enlarge a capped image again, and cut it into many tiles.
        images.size["longest_edge"] = min(max_side, images.size["longest_edge"])
    return processor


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
        images=[[Image.fromarray(capped(image, max_side))] for image in images],
        text=list(texts),
        padding=True,
        padding_side=padding_side,
        add_special_tokens=not (start and texts[0].startswith(start)),
        return_tensors="pt",
    )
