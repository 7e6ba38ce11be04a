"""Tying composers to what the prepare step made: a sample's share of the pools, and the glossary."""

import contextvars
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from ocrgen.core.seeds import Chance
from ocrgen.scene.composer import Commission, Composer, Plan
from ocrgen.scene.model import Block, Scene, Sentence
from ocrgen.text.content import Voice
from ocrgen.text.translation.glossary import Glossary
from ocrgen.text.translation.service import GLOSSARY

_INDEX = contextvars.ContextVar("index", default=0)


def current_sample() -> int:
    """The index of the sample that this thread is drawing, by which pools decide what it may use."""
    return _INDEX.get()


@contextmanager
def _drawing(index: int) -> Iterator[None]:
    token = _INDEX.set(index)
    try:
        yield
    finally:
        _INDEX.reset(token)


@dataclass(frozen=True)
class SuppliedComposer:
    inner: Composer
    glossary: Glossary

    def prepare(self, langs: Sequence[str]) -> None:
        self.inner.prepare(langs)

    def plan(self, commission: Commission, chance: Chance) -> Plan:
        with _drawing(commission.index):
            return _SuppliedPlan(self.inner.plan(commission, chance), commission, self.glossary)


@dataclass(frozen=True)
class _SuppliedPlan:
    inner: Plan
    commission: Commission
    glossary: Glossary

    def __getattr__(self, name: str) -> Any:
        return getattr(self.inner, name)

    def scene(self, voice: Voice, target: Voice, like: Scene | None = None) -> Scene:
        with _drawing(self.commission.index):
            scene = self.inner.scene(voice, target, like)
        # A twin draws its translation, so changing only the label would make the two disagree.
        if self.glossary and not self.commission.twin:
            for surface in scene.surfaces:
                surface.blocks = [self._glossed(block, target.lang) for block in surface.blocks]
        return scene

    def _glossed(self, block: Block, target: str) -> Block:
        text, lookup = block.text.text, self.glossary.between(block.text.lang, target)
        sentences, start = [], 0
        for sentence in block.sentences or [Sentence(len(text), None)]:
            found = sentence.translation != "" and lookup.get(text[start : sentence.end].strip())
            sentences.append(Sentence(sentence.end, found, GLOSSARY) if found else sentence)
            start = sentence.end
        return block._replace(sentences=sentences)
