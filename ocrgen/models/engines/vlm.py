"""A vision-language model run by `transformers`, greedily and in batches."""

import itertools
from collections.abc import Iterable, Iterator, Sequence

from ocrgen.core.errors import OcrgenError, unknown
from ocrgen.models import hub
from ocrgen.models.engines import chat
from ocrgen.models.engines.base import Engine, EngineSettings, Reading, Request

_PRECISIONS = ("auto", "float32", "bfloat16")


class LocalModel(Engine):
    follows_prompts = True
    usual_concurrency = 4

    def __init__(self, model: str, settings: EngineSettings) -> None:
        super().__init__(model, settings)
        precision = settings.precision or "auto"
        if precision not in _PRECISIONS:
            raise unknown("precision", precision, _PRECISIONS)
        self._torch = torch = hub.need("torch", "the engine hf", "train")
        hub.need("transformers", "the engine hf", "train").logging.disable_progress_bar()
        device = torch.accelerator.current_accelerator(check_available=True)
        self._processor = chat.load_processor(model, settings.max_side)
        if precision == "auto" and not device:
            precision = "float32"  # most CPUs only imitate half precision, slowly
        loaded = chat.load_model(model, settings.adapter, precision)
        self._network = loaded.to(device or "cpu").eval()

    def answer(self, request: Request) -> Reading:
        return self._batch([request])[0]

    def read_all(self, requests: Iterable[Request]) -> Iterator[Reading]:
        waiting = iter(requests)
        while batch := list(itertools.islice(waiting, self.concurrency)):
            yield from self._batch(batch)

    def _batch(self, requests: Sequence[Request]) -> list[Reading]:
        processor, network = self._processor, self._network
        texts = [chat.chat_text(processor, request.prompt, request.system) for request in requests]
        inputs = chat.encode(
            processor, [request.image for request in requests], texts, self.settings.max_side
        )
        try:
            tokens = network.generate(
                **inputs.to(network.device, network.dtype),
                do_sample=False,
                max_new_tokens=self.settings.max_tokens,
                pad_token_id=processor.tokenizer.pad_token_id,
            )
        except self._torch.OutOfMemoryError:
            raise OcrgenError("the model ran out of memory; lower --concurrency or --max-side") from None
        replies = tokens[:, inputs["input_ids"].shape[1] :].tolist()
        return [Reading(chat.reply_text(processor, *pair)) for pair in zip(texts, replies, strict=True)]
