"""Where LoRA goes in a vision-language model: the language model and the connector, and nowhere else."""

import re
from typing import Any

import peft
import torch

from ocrgen.core.errors import OcrgenError
from ocrgen.train.settings import Tuning

_CONNECTOR = re.compile(r"merger|projector|connector")  # Qwen-VL keeps its own inside the vision encoder
_AUDIO = re.compile(r"audio|speech")


def with_lora(model: Any, tuning: Tuning) -> Any:
    """The model with a new adapter, whose weights alone require a gradient."""
    encoder = model.get_encoder(modality="image")
    if encoder is model or encoder is model.base_model:
        raise OcrgenError(f"cannot find the vision encoder of {type(model).__name__}; choose another --model")
    frozen = {layer for name, layer in encoder.named_modules() if not _CONNECTOR.search(name)}
    frozen.add(model.get_output_embeddings())
    layers = {name: one for name, one in model.named_modules() if not (one in frozen or _AUDIO.search(name))}
    linear = [name for name, layer in layers.items() if isinstance(layer, torch.nn.Linear)]
    bare = [  # Gemma 3's connector is a matrix, and no linear layer
        f"{name}.{key}"
        for name, layer in layers.items()
        for key, weight in layer.named_parameters(recurse=False)
        if _CONNECTOR.search(name) and key.endswith("projection_weight") and weight.ndim == 2
    ]
    if bare and tuning.dropout:
        raise OcrgenError(
            f"PEFT has no dropout for the connector of {type(model).__name__}; leave out --dropout"
        )
    config = peft.LoraConfig(
        r=tuning.rank,
        lora_alpha=tuning.alpha or 2 * tuning.rank,
        lora_dropout=tuning.dropout,
        # A pattern, because PEFT would match a list of names by their ends, in the vision encoder too.
        target_modules="|".join(map(re.escape, linear)),
        target_parameters=bare or None,
    )
    return peft.get_peft_model(model, config)
