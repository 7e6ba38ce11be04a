"""From samples to batches of tokens, worded as the `hf` engine words them, with the answers marked."""

import collections
import itertools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch

from ocrgen.core.errors import OcrgenError
from ocrgen.core.sample import Sample
from ocrgen.core.seeds import stream
from ocrgen.models.engines import chat
from ocrgen.shards.export.chat import exchanges
from ocrgen.train.loop import Batch
from ocrgen.train.mixing import TrainingMix
from ocrgen.train.settings import Tuning

IGNORED = -100
SKIPS = {"too_long": "too long", "no_question": "with no question", "holds_tag": "with a tag such as <image>"}
_PATIENCE = 2000  # samples in a row that may be skipped


class Example(NamedTuple):
    image: np.ndarray
    text: str  # the whole exchange
    answer_tokens: int  # its last tokens: the answer and the end of the turn


@dataclass(frozen=True)
class Examples:
    mix: TrainingMix
    processor: Any
    tuning: Tuning
    context: int  # the most tokens that the model takes, an image's too

    def batches(self, place: Sequence[int] | None = None) -> Iterator[Batch]:
        """Always full, so that no process waits for another: the next sample replaces a skipped one."""
        chosen: list[Example] = []
        skipped: collections.Counter[str] = collections.Counter()
        patience = min(_PATIENCE, 50 * len(self.mix))
        for sample, after in self.mix.samples(place):
            found = self._example(sample, sum(after))
            if isinstance(found, Example):
                chosen.append(found)
            else:
                skipped[found] += 1
            if len(chosen) == self.tuning.batch_size:
                inputs = self._encoded(chosen)
                lengths = inputs["attention_mask"].sum(1).tolist()
                fitting = [one for one, length in zip(chosen, lengths, strict=True) if length <= self.context]
                if len(fitting) == len(chosen):
                    tokens = sum(one.answer_tokens for one in chosen)
                    yield Batch(inputs, tokens, after, {"samples": len(chosen), "tokens": tokens, **skipped})
                    chosen, skipped = [], collections.Counter()
                else:
                    skipped["too_long"] += len(chosen) - len(fitting)
                    chosen = fitting
            if skipped.total() > patience * (len(chosen) + 1):
                raise self._nothing_to_learn(skipped)

    def _example(self, sample: Sample, turn: int) -> Example | str:
        """One of the sample's questions, or the reason to skip it."""
        tuning = self.tuning
        asked = exchanges(sample.to_dict(), tuning.boxes, tuning.cot)
        asked = [one for one in asked if not tuning.tasks or one.task in tuning.tasks]
        if not asked:
            return "no_question"
        one = stream(self.mix.seed, self.mix.rank, turn, "question").pick(asked)
        if one.holds_tag:
            return "holds_tag"
        prompt = chat.chat_text(self.processor, one.question, one.system)
        text = chat.chat_text(self.processor, one.question, one.system, one.reply).rstrip("\n")
        before, whole = self.processor.tokenizer([prompt, text], add_special_tokens=False)["input_ids"]
        # Counted from the end, because the processor will put many tokens in the image's place.
        tokens = len(whole) - sum(itertools.takewhile(bool, map(operator.eq, before, whole)))
        return Example(sample.image, text, tokens) if tokens <= tuning.max_tokens else "too_long"

    def _encoded(self, examples: Sequence[Example]) -> dict[str, torch.Tensor]:
        images, texts, answers = zip(*examples, strict=True)
        inputs = dict(chat.encode(self.processor, images, texts, self.tuning.max_side, "right"))
        ends, places = (
            inputs["attention_mask"].sum(1, keepdim=True),
            torch.arange(inputs["input_ids"].shape[1]),
        )
        answer = (places >= ends - torch.tensor(answers)[:, None]) & (places < ends)
        return {**inputs, "labels": inputs["input_ids"].where(answer, IGNORED)}

    def _nothing_to_learn(self, skipped: collections.Counter[str]) -> OcrgenError:
        if skipped["too_long"]:
            limits = f"{self.tuning.max_tokens} tokens for the answer, {self.context} with the image"
            return OcrgenError(
                f"the samples are too long ({limits}); raise --max-tokens, or lower --max-side"
            )
        tasks = ",".join(self.tuning.tasks) or "read"
        return OcrgenError(f"the samples have no question to learn from; generate them with --tasks {tasks}")


def answer_loss(model: Any, batch: dict[str, torch.Tensor]) -> torch.Tensor:
    """The summed cross-entropy of the answers' tokens. No logits are made before the first answer."""
    inputs = dict(batch)
    labels = inputs.pop("labels")
    targets = labels[:, int((labels != IGNORED).any(0).nonzero()[0]) :]
    kept = targets.shape[1] + 1
    logits = model(**inputs, logits_to_keep=kept, use_cache=False).logits[:, -kept:-1]
    return torch.nn.functional.cross_entropy(
        logits[targets != IGNORED].float(), targets[targets != IGNORED], reduction="sum"
    )
