"""Running a trained corrector. Text stays as it is unless the model clearly prefers a change."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ocrgen.core.errors import OcrgenError
from ocrgen.core.settings import read_yaml, validate
from ocrgen.models import hub
from ocrgen.studies.corrector.model import EXTRA, FEATURE, IGNORED, Seq2Seq
from ocrgen.studies.corrector.training import SHAPE, Shape
from ocrgen.studies.errors.pages import clusters_of, line_spans, tidied

MARGIN = 2.0
_BATCH, _AT_ONCE = 32, 512
_SLACK = 1.25  # insertions make a noisy line longer than any clean one
_MOST_RESIZED = 0.3  # of its length; a greater change is an invention or a loss, and no correction


class Proposal(NamedTuple):
    text: str
    gain: float  # its log-probability, less that of changing nothing


class Corrector:
    def __init__(self, folder: Path) -> None:
        if not (folder / SHAPE).is_file():
            raise OcrgenError(
                f"{folder} has no {SHAPE}; give a folder that `ocrgen corrector train` finished"
            )
        self.shape = validate(Shape, read_yaml(folder / SHAPE), folder / SHAPE)
        self._torch = hub.need("torch", FEATURE, EXTRA)
        self._model = Seq2Seq(str(folder))
        self._device = self._torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self._model.network.to(self._device).eval()
        self.passed_over = 0  # pieces with a character that the model cannot write

    def correct(self, texts: Iterable[str], margin: float = MARGIN) -> Iterator[str]:
        """Each text, corrected in pieces of the size that the model was taught on."""
        if not margin >= 0:
            raise OcrgenError("--margin must be at least 0")
        waiting = iter(texts)
        while taken := list(itertools.islice(waiting, _AT_ONCE)):
            cuts = [list(self._pieces(text)) for text in taken]
            proposals = iter(self.propose([tidied(piece) for cut in cuts for piece, _ in cut]))
            for cut in cuts:
                chosen = zip(cut, itertools.islice(proposals, len(cut)), strict=True)
                yield "".join((new.text if new.gain > margin else old) + gap for (old, gap), new in chosen)

    def paragraphs(self, lines: Iterable[str]) -> Iterator[str]:
        """A file's lines, in texts to correct one by one. Joined by line breaks, they are the file."""
        for _, run in itertools.groupby(lines, lambda line: not line.strip()):
            while taken := list(itertools.islice(run, self.shape.lines)):
                yield "\n".join(taken)

    def _pieces(self, text: str) -> Iterator[tuple[str, str]]:
        """Each with what follows it. A line that is too long is cut into pieces of its own."""
        widest, lines = int(_SLACK * self.shape.width) + 1, text.split("\n")
        for start in range(0, len(lines), self.shape.lines):
            page = lines[start : start + self.shape.lines]
            ending = "\n" * (start + len(page) < len(lines))
            if all(len(clusters_of(line)) <= widest for line in page):
                yield "\n".join(page), ending
                continue
            for number, line in enumerate(page, 1):
                clusters = clusters_of(line)
                spans = [*line_spans(clusters, self.shape.width), (len(clusters), 0)]
                for (first, end), (following, _) in itertools.pairwise(spans):
                    yield "".join(clusters[first:end]), "".join(clusters[end:following])
                yield "", "\n" if number < len(page) else ending

    def propose(self, texts: Sequence[str]) -> list[Proposal]:
        found = {text: Proposal(text, 0) for text in texts}
        distinct = sorted(filter(None, found), key=len)
        writable = list(itertools.compress(distinct, self._model.can_write(distinct))) if distinct else []
        self.passed_over += len(distinct) - len(writable)
        with self._torch.inference_mode():
            for start in range(0, len(writable), _BATCH):
                found |= self._proposals(writable[start : start + _BATCH])
        return [found[text] for text in texts]

    def _proposals(self, texts: Sequence[str]) -> dict[str, Proposal]:
        inputs = self._inputs(texts)
        longest = min(self._model.max_tokens - 1, int(1.5 * inputs["input_ids"].shape[1]) + 8)
        rows = self._model.network.generate(**inputs, max_new_tokens=longest, do_sample=False, num_beams=1)
        changed = {
            old: new
            for old, new in zip(texts, map(tidied, self._model.texts(rows)), strict=True)
            if new and new != old and abs(len(new) - len(old)) <= 2 + _MOST_RESIZED * len(old)
        }
        if not changed:
            return {}
        olds, news = list(changed), list(changed.values())
        gains = self._log_probabilities(olds, news) - self._log_probabilities(olds, olds)
        return dict(zip(olds, map(Proposal, news, gains.tolist()), strict=True))

    def _log_probabilities(self, sources: Sequence[str], targets: Sequence[str]) -> Any:
        inputs = self._inputs(sources, targets)
        logits, labels = self._model.network(**inputs, use_cache=False).logits, inputs["labels"]
        losses = self._torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), labels.flatten(), ignore_index=IGNORED, reduction="none"
        )
        return -losses.view_as(labels).sum(1)

    def _inputs(self, sources: Sequence[str], targets: Sequence[str] = ()) -> dict[str, Any]:
        return {
            name: tensor.to(self._device) for name, tensor in self._model.inputs(sources, targets).items()
        }
