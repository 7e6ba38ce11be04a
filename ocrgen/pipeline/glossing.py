"""Putting the user's glossary ahead of any other translation of a scene's sentences."""

from ocrgen.scene.model import Block, Scene
from ocrgen.text.translation.glossary import Glossary
from ocrgen.text.translation.service import GLOSSARY
from ocrgen.typeset.paragraphs import Sentence


def apply_glossary(scene: Scene, glossary: Glossary, target: str) -> None:
    """Give each sentence that the glossary holds its translation into `target`."""
    for surface in scene.surfaces:
        surface.blocks = [_glossed(block, glossary, target) for block in surface.blocks]


def _glossed(block: Block, glossary: Glossary, target: str) -> Block:
    text, lookup = block.text.text, glossary.between(block.text.lang, target)
    sentences, start = [], 0
    for sentence in block.sentences or [Sentence(len(text), None)]:
        found = sentence.translation != "" and lookup.get(text[start : sentence.end].strip())
        sentences.append(Sentence(sentence.end, found, GLOSSARY) if found else sentence)
        start = sentence.end
    return block._replace(sentences=sentences)
