"""The text of a layout, in one language."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ocrgen.core.errors import Rejected
from ocrgen.core.geometry import bounds
from ocrgen.core.languages import language
from ocrgen.core.seeds import Chance
from ocrgen.core.unicode.cleaning import clean
from ocrgen.scene import wording
from ocrgen.scene.composer import Studio
from ocrgen.scene.model import Block, Sentence
from ocrgen.scene.templates.binding import Element
from ocrgen.scene.templates.boxes import Box, TooBig
from ocrgen.scene.wording import Said, Slip, Worded
from ocrgen.text.content import Furigana, Passage, Phrase, Voice
from ocrgen.typeset import wrapping
from ocrgen.typeset.handwriting import by_hand
from ocrgen.typeset.ink import SetText
from ocrgen.typeset.placing import place
from ocrgen.typeset.wrapping import Setting, Wrapped

_SMALLEST_SHARE = 0.55  # of its size, to which one text shrinks before the whole layout does
_LONGEST_COLUMN = 12  # ems, for vertical text in a box of no fixed height
_RUBY_SIZE = 0.42


class Voices(NamedTuple):
    first: Voice
    target: Voice
    second: str = ""
    paired: bool = False  # draw only what the translation's language can say too, as a twin needs
    slip: Slip | None = None


class Texts:
    """Shapes each element once, however often the layout is tried."""

    def __init__(self, studio: Studio, voices: Voices) -> None:
        self._studio = studio
        self._voices = voices
        self.mirrored = language(voices.first.lang).rtl
        self._worded: dict[Element, Worded | None] = {}

    def worded(self, element: Element) -> Worded | None:
        """None if the language has nothing to say here."""
        if element not in self._worded:
            try:
                self._worded[element] = self._word(element)
            except Rejected:
                # The user's fonts may have no digits or Latin letters, and a page can do without these.
                if not (element.second or element.role == "page_number"):
                    raise
                self._worded[element] = None
        return self._worded[element]

    def natural_width(self, element: Element, em: float) -> float:
        if not (worded := self.worded(element)):
            return 0
        wrapped = wrapping.wrap(worded.shaped, _setting(element, worded, em))
        return (wrapped.depth if worded.shaped.vertical else wrapped.length) + 1

    def lay(self, element: Element, em: float, width: float, room: float) -> Box:
        if not (worded := self.worded(element)):
            return Box(width, 0)
        shaped, setting = worded.shaped, _setting(element, worded, em)
        limit, depth = (min(room, _LONGEST_COLUMN * em), width) if shaped.vertical else (width, math.inf)
        if isinstance(element.value, Passage) and not shaped.vertical:
            wrapped = wrapping.cut(
                shaped, setting, limit, room, [sentence.end for sentence in worded.sentences]
            )
        else:
            wrapped = wrapping.fit(shaped, setting, limit, depth, element.look.lines, _SMALLEST_SHARE * em)
        if wrapped is None or (not shaped.vertical and wrapped.depth > room):
            raise TooBig
        box = self._box(element, wrapped, width, worded.sentences)
        if (
            isinstance(element.value, Furigana)
            and shaped.lang == "ja"
            and len(wrapped.lines) == 1
            and not shaped.vertical
        ):
            return self._with_ruby(element, wrapped, box, room)
        return box

    def formula(self, element: Element, em: float) -> Box:
        """A formula in a box of its own size. It reads the same in every language."""
        from ocrgen.typeset.formula import set_formula

        look = element.look
        hand = self._studio.fonts.choose(look.wish, "en", "x1", keep_case=True) if look.hand else None
        text = set_formula(element.value, em, self._voices.first.lang, hand, element.paint.bleed(em))
        left, top, right, bottom = bounds(text.quad)

        def block(x: float, y: float) -> Block:
            moved = text.moved((1, 0, 0, 1, x - left, y - top))
            return self._block(element, moved, [Sentence(len(text.text), text.text)], cursive=True)._replace(
                role="formula"
            )

        return Box(right - left, bottom - top, [(0, 0, block)], -top)

    def _block(
        self, element: Element, text: SetText, sentences: Sequence[Sentence], cursive: bool = False
    ) -> Block:
        if element.look.hand:
            text = by_hand(text, element.look.hand, Chance(element.seed), cursive)
        kept = [sentence for sentence in sentences if sentence.end <= len(text.text)]
        return Block(text, element.paint, "second" if element.second else element.role, element.path, kept)

    def _word(self, element: Element) -> Worded | None:
        first, target, second, paired, slip = self._voices
        if element.second and not second:
            return None
        voice, look, value = Voice(second) if element.second else first, element.look, element.value
        phrases: Sequence[Phrase] = (
            value.sentences
            if isinstance(value, Passage)
            else [value.phrase if isinstance(value, Furigana) else value]
        )
        if element.second and all(phrase.say(voice) == phrase.say(first) for phrase in phrases):
            return None
        said = wording.say(phrases, voice, target, look.case)
        said = [one for one in said if one.translation or not paired]
        if not said:
            if phrases and not paired:
                raise Rejected(
                    "no text", f"{element.path} has no wording in '{voice.lang}'; give it with --text"
                )
            return None
        before, after = element.box.get("before", ""), element.box.get("after", "")
        if before or after:
            said[0] = _affixed(said[0], before, "")
            said[-1] = _affixed(said[-1], "", after)
        slip = slip if slip and slip.field == element.path else None
        return wording.word(
            said, voice.lang, look.wish, self._studio.fonts, look.tracking, look.vertical, slip=slip
        )

    def _box(self, element: Element, wrapped: Wrapped, width: float, sentences: Sequence[Sentence]) -> Box:
        shaped = wrapped.shaped
        wrapped = wrapped._replace(
            setting=wrapped.setting._replace(bleed=element.paint.bleed(wrapped.setting.size))
        )

        def block(x: float, y: float) -> Block:
            limit = wrapped.length if shaped.vertical else width
            text = place(wrapped, x, y, limit, self.mirrored, self._studio.clusters)
            return self._block(element, text, sentences, "script" in shaped.face.tags)

        if shaped.vertical:
            return Box(width, wrapped.length, [((width - wrapped.depth) / 2, 0, block)])
        return Box(width, wrapped.depth, [(0, 0, block)], wrapped.baseline)

    def _with_ruby(self, element: Element, base: Wrapped, box: Box, room: float) -> Box:
        """The reading, centred over its word. It is read first, and needs no translation."""
        reading, size = element.value.reading, _RUBY_SIZE * base.setting.size
        worded = wording.word([Said(reading, "", "")], "ja", element.look.wish, self._studio.fonts, 0.1)
        ruby = wrapping.wrap(worded.shaped, Setting(size, leading=1, align="center"))
        left = (box.width - base.length) * {"center": 0.5, "end": 1}.get(base.setting.align, 0)
        overhang = (ruby.length - base.length) / 2
        if ruby.depth + box.height > room or overhang > min(left, box.width - left - base.length):
            return box
        ruby_element = Element("text", element.look, {}, path=element.path, role="ruby", paint=element.paint)
        above = self._box(ruby_element, ruby, base.length, worded.sentences)
        parts = [(left, 0, above), (0, above.height, box)]
        return Box(box.width, above.height + box.height, parts, above.height + base.baseline)


def _affixed(said: Said, before: str, after: str) -> Said:
    translation = said.translation and clean(before + said.translation + after)
    return Said(clean(before + said.text + after), translation, said.by)


def _setting(element: Element, worded: Worded, em: float) -> Setting:
    look = element.look
    return Setting(em, look.leading, look.align, worded.stretch, worded.slant, look.indent)
