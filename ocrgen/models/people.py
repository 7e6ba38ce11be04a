"""Finding people and animals with DETR. Its published weights are run in NumPy, so it needs no torch."""

import functools
import itertools
from collections.abc import Mapping

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ocrgen.models import hub

NAME, _COMMIT = "facebook/detr-resnet-50", "1d5f47bd3bdd2c4bbfa585418ffe6da5028b4c0b"
IDENTITY = hub.ModelIdentity(_COMMIT, {NAME: "apache-2.0"})
_PERSON, _ANIMALS = 1, slice(16, 26)  # among COCO's classes
_LEAST_PERSON, _LEAST_ANIMAL = 0.4, 0.9  # scores; a person who is missed matters more than some lost room
_AREA = 512 * 512  # pixels that the model sees
_HEADS = 8
_RESNET = "model.backbone.conv_encoder.model."
_REMEDY = "check the network or, if your backgrounds show nobody, say so: --set backgrounds.people=false"


class PeopleFinder:
    """The weights (167 MB) are fetched at the first search."""

    @functools.cached_property
    def _network(self) -> "Detr":
        from huggingface_hub import hf_hub_download

        load_file = hub.need("safetensors.numpy", "finding people in backgrounds", "insitu").load_file
        with hub.loading(NAME, _REMEDY):
            return Detr(load_file(hf_hub_download(NAME, "model.safetensors", revision=_COMMIT)))

    def boxes(self, rgb: np.ndarray) -> np.ndarray:
        """Left, top, right and bottom of each person or animal, in the picture's pixels."""
        size = np.array(rgb.shape[1::-1])
        seen = np.maximum(32, size * np.sqrt(_AREA / size.prod())).astype(int)
        small = cv2.resize(rgb, seen.tolist(), interpolation=cv2.INTER_AREA)
        scores, boxes = self._network(hub.standardised(small))
        living = (scores[:, _PERSON] > _LEAST_PERSON) | (scores[:, _ANIMALS].sum(1) > _LEAST_ANIMAL)
        middles, extents = np.hsplit(boxes[living], 2)
        return np.hstack([(middles - extents / 2) * size, (middles + extents / 2) * size])


class Detr:
    """The forward pass of DETR (Carion et al., 2020), on weights as `transformers` saved them."""

    def __init__(self, weights: Mapping[str, np.ndarray]) -> None:
        self._weights = weights

    def __call__(self, image: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each query, its classes' probabilities, and its box's middle and size as shares."""
        features = self._linear(self._resnet(image.astype(np.float32)), "model.input_projection")
        places, memory = _places(*features.shape), features.reshape(-1, features.shape[2])
        for layer in self._layers("model.encoder.layers"):
            memory = self._attend(memory, places, memory, places, f"{layer}.self_attn")
            memory = self._feed_forward(memory, layer)
        queries = self._weights["model.query_position_embeddings.weight"]
        found = np.zeros_like(queries)
        for layer in self._layers("model.decoder.layers"):
            found = self._attend(found, queries, found, queries, f"{layer}.self_attn")
            found = self._attend(found, queries, memory, places, f"{layer}.encoder_attn")
            found = self._feed_forward(found, layer)
        boxes = found = self._normalised(found, "model.decoder.layernorm")
        for number, layer in enumerate(self._layers("bbox_predictor.layers")):
            boxes = self._linear(boxes.clip(0) if number else boxes, layer)
        return _softmax(self._linear(found, "class_labels_classifier")), 1 / (1 + np.exp(-boxes))

    def _layers(self, prefix: str) -> list[str]:
        names = (f"{prefix}.{number}" for number in itertools.count())
        return list(itertools.takewhile(lambda name: any(k.startswith(name) for k in self._weights), names))

    def _resnet(self, x: np.ndarray) -> np.ndarray:
        x = _windows(self._convolved(x, "conv1", "bn1", 2).clip(0), 3, 2).max((3, 4))
        for stage in range(1, 5):
            for number, path in enumerate(self._layers(f"{_RESNET}layer{stage}")):
                block, stride = path.removeprefix(_RESNET), 2 if stage > 1 and not number else 1
                y = self._convolved(x, f"{block}.conv1", f"{block}.bn1").clip(0)
                y = self._convolved(y, f"{block}.conv2", f"{block}.bn2", stride).clip(0)
                if not number:
                    x = self._convolved(x, f"{block}.downsample.0", f"{block}.downsample.1", stride)
                x = (x + self._convolved(y, f"{block}.conv3", f"{block}.bn3")).clip(0)
        return x

    def _convolved(self, x: np.ndarray, name: str, norm: str, stride: int = 1) -> np.ndarray:
        kernel = self._weights[f"{_RESNET}{name}.weight"]
        gain, bias, mean, variance = (
            self._weights[f"{_RESNET}{norm}.{part}"]
            for part in ("weight", "bias", "running_mean", "running_var")
        )
        y = np.tensordot(_windows(x, kernel.shape[2], stride), kernel, ((3, 4, 2), (2, 3, 1)))
        return np.asarray((y - mean) * (gain / np.sqrt(variance + 1e-5)) + bias)

    def _linear(self, x: np.ndarray, name: str) -> np.ndarray:
        return np.asarray(x @ self._weights[f"{name}.weight"].squeeze().T + self._weights[f"{name}.bias"])

    def _normalised(self, x: np.ndarray, name: str) -> np.ndarray:
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
        return np.asarray(x * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"])

    def _attend(
        self, x: np.ndarray, places: np.ndarray, other: np.ndarray, other_places: np.ndarray, name: str
    ) -> np.ndarray:
        query, key, value = (
            self._linear(given, f"{name}.{part}_proj").reshape(len(given), _HEADS, -1).swapaxes(0, 1)
            for given, part in ((x + places, "q"), (other + other_places, "k"), (other, "v"))
        )
        mixed = _softmax(query @ key.swapaxes(1, 2) * query.shape[2] ** -0.5) @ value
        x = x + self._linear(mixed.swapaxes(0, 1).reshape(x.shape), f"{name}.out_proj")
        return self._normalised(x, f"{name}_layer_norm")

    def _feed_forward(self, x: np.ndarray, layer: str) -> np.ndarray:
        x = x + self._linear(self._linear(x, f"{layer}.fc1").clip(0), f"{layer}.fc2")
        return self._normalised(x, f"{layer}.final_layer_norm")


def _windows(x: np.ndarray, side: int, stride: int) -> np.ndarray:
    padded = np.pad(x, [(side // 2,) * 2] * 2 + [(0, 0)]) if side > 1 else x
    return sliding_window_view(padded, (side, side), (0, 1))[::stride, ::stride]


def _softmax(x: np.ndarray) -> np.ndarray:
    powers = np.exp(x - x.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))


def _places(rows: int, columns: int, depth: int) -> np.ndarray:
    """The sine code of each cell's place."""
    shares = (np.indices((rows, columns)).reshape(2, -1).T + 1) / (rows, columns)
    angles = 2 * np.pi * shares[..., None] / 10_000 ** (np.arange(depth // 4) / (depth // 4))
    return np.stack([np.sin(angles), np.cos(angles)], -1).reshape(-1, depth).astype(np.float32)
