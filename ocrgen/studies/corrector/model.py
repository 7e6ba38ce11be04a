"""A sequence-to-sequence model with its tokenizer, and the texts that they can write."""

from collections.abc import Sequence
from typing import Any

from ocrgen.core.cache import Cache
from ocrgen.core.errors import OcrgenError
from ocrgen.models import hub

FEATURE, EXTRA = "the corrector", "train"
MAX_TOKENS = 1024
IGNORED = -100  # a label that no loss counts
_LINE_BREAK = "<line>"  # most tokenizers would turn a line break into a space


class Seq2Seq:
    def __init__(self, name: str) -> None:
        transformers = hub.need("transformers", FEATURE, EXTRA)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        source = hub.locate(name, "config.json", Cache.at(None), EXTRA)
        self.revision = source.identity.revision
        with hub.loading(name, hub.hub_remedy(source.place)):
            config = transformers.AutoConfig.from_pretrained(source.place, revision=source.commit)
            if not config.is_encoder_decoder:
                raise OcrgenError(f"{name} is not a sequence-to-sequence model; name one such as T5 or ByT5")
            # Pairs cost nothing to make, so none need be seen often enough to be learnt by heart.
            config.update({key: 0.0 for key in ("dropout", "dropout_rate") if hasattr(config, key)})
            self.tokenizer = transformers.AutoTokenizer.from_pretrained(source.place, revision=source.commit)
            self.network = transformers.AutoModelForSeq2SeqLM.from_pretrained(
                source.place, revision=source.commit, config=config, dtype="float32"
            )
        self.tokenizer.add_tokens([_LINE_BREAK])
        if len(self.tokenizer) > self.network.get_input_embeddings().num_embeddings:
            self.network.resize_token_embeddings(len(self.tokenizer))
        self.max_tokens = min(MAX_TOKENS, getattr(config, "max_position_embeddings", MAX_TOKENS))

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        return self.tokenizer([text.replace("\n", _LINE_BREAK) for text in texts]).input_ids

    def texts(self, rows: Any) -> list[str]:
        decoded = self.tokenizer.batch_decode(
            rows, skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
        return ["\n".join(line.strip() for line in text.split(_LINE_BREAK)) for text in decoded]

    def can_write(self, texts: Sequence[str]) -> list[bool]:
        """Whether each comes back whole from the tokenizer, and is short enough."""
        rows = self.tokens(texts)
        returned = zip(texts, self.texts(rows), rows, strict=True)
        return [text == back and len(row) <= self.max_tokens for text, back, row in returned]

    def inputs(self, sources: Sequence[str], targets: Sequence[str] = ()) -> dict[str, Any]:
        batch = self._padded(sources)
        if targets:
            wanted = self._padded(targets)
            batch["labels"] = wanted["input_ids"].masked_fill(wanted["attention_mask"] == 0, IGNORED)
        return batch

    def _padded(self, texts: Sequence[str]) -> dict[str, Any]:
        rows = [row[: self.max_tokens] for row in self.tokens(texts)]
        return dict(self.tokenizer.pad({"input_ids": rows}, return_tensors="pt"))
