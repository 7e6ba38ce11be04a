"""Where LoRA goes in a vision-language model: the language model and the connector, and nowhere else."""

import re
from typing import Any

import peft
import torch

from ocrgen.core.errors import OcrgenError
from ocrgen.train.settings import Tuning

_CONNECTOR = re.compile(r"merger|projector|connector")  # Qwen-VL keeps its own inside the vision encoder


def with_lora(model: Any, tuning: Tuning) -> Any:
    encoder = model.get_encoder(modality="image")
    if encoder is model or encoder is model.base_model:
        raise OcrgenError(f"cannot find the vision encoder of {type(model).__name__}; choose another --model")
    frozen = {layer for name, layer in encoder.named_modules() if not _CONNECTOR.search(name)}
    frozen.add(model.get_output_embeddings())
    targets = [
        name
        for name, layer in model.named_modules()
        if isinstance(layer, torch.nn.Linear) and layer not in frozen
    ]
    config = peft.LoraConfig(
        r=tuning.rank,
        lora_alpha=tuning.alpha or 2 * tuning.rank,
        lora_dropout=tuning.dropout,
        # A pattern, because PEFT would match a list of names by their ends, in the vision encoder too.
        target_modules="|".join(map(re.escape, targets)),
    )
    return peft.get_peft_model(model, config)
