"""PaddleOCR's recognition format: labels, the dictionary that covers them, and a config that fits both.

PaddleOCR reads from left to right, and reverses what it read if its dictionary's path holds "arabic".
So right-to-left text is a set of its own, whose labels that reversal turns into logical order.
"""

import itertools
import re
from dataclasses import dataclass, field

from ocrgen.core.errors import OcrgenError
from ocrgen.core.languages import language
from ocrgen.core.unicode.segments import has_right_to_left, starts_right_to_left
from ocrgen.shards.export.base import Crop
from ocrgen.shards.export.paddle_lists import LabelLists
from ocrgen.shards.export.recognition import Recognition

_TRIGGER = "arabic"
_MOVES_AS_ONE = re.compile(r"[a-zA-Z0-9 :*./%+-]+|.")
_SPECIAL_TOKENS = 2  # the attention heads count a start and an end within `max_text_length`
_STOCK_LENGTH = 25
_COLUMNS = 40  # that the backbones of PP-OCRv4 and v5 give in training, whatever the image's width


def reversed_as_paddle_does(text: str) -> str:
    """Its own inverse."""
    return "".join(reversed(_MOVES_AS_ONE.findall(text)))


def _is_for_reversing(text: str, lang: str) -> bool:
    """Right-to-left text, and the numbers and plain Latin words that stand among it."""
    return has_right_to_left(text) or (
        language(lang).rtl and (starts_right_to_left(text, True) or reversed_as_paddle_does(text) == text)
    )


@dataclass
class _Set:
    lists: LabelLists
    letters: set[str] = field(default_factory=set)
    longest: int = 0


class PaddleRecognition(Recognition):
    """`images/`, `labels.txt`, `train.txt`, `val.txt`, `dict.txt` and `config.yml`.

    `config.yml` holds the settings of `train.sh`, with absolute paths, for a config that you edit by hand;
    change `max_text_length` there at its anchor.
    """

    usual_unit = "line"
    turns_crops = True

    def start(self) -> None:
        self._sets: dict[bool, _Set] = {}
        self._crowded = 0
        translated = self.options.twins and not self.manifest.recipe.get("counterfactual")
        self._only_rtl = not translated and all(language(tag).rtl for tag in self.manifest.languages)
        if _TRIGGER in str(self.home) and not self._only_rtl:
            raise OcrgenError(
                f"PaddleOCR would reverse left-to-right text, as {self.home} holds '{_TRIGGER}'; "
                "choose another --out"
            )

    def fault(self, text: str, lang: str) -> str:
        if self._only_rtl and not _is_for_reversing(text, lang):
            return "of left-to-right text that PaddleOCR would reverse"
        return ""

    def add_crop(self, crop: Crop) -> None:
        text = crop.text
        rtl = _is_for_reversing(text, crop.lang)
        if rtl not in self._sets:
            tag = "_rtl" * (rtl and not self._only_rtl)
            self._sets[rtl] = _Set(LabelLists(self, tag))
        chosen = self._sets[rtl]
        chosen.lists.add(crop, reversed_as_paddle_does(text) if rtl else text)
        # CTC needs a column for each character, and one more between two that are the same.
        self._crowded += len(text) + sum(a == b for a, b in itertools.pairwise(text)) > _COLUMNS
        chosen.letters.update(text)
        chosen.longest = max(chosen.longest, len(text))

    def finish(self) -> None:
        for rtl, one in self._sets.items():
            letters = "".join(f"{letter}\n" for letter in sorted(one.letters - {" "}))
            dictionary = self.save(f"{_TRIGGER}_dict.txt" if rtl else "dict.txt", letters.encode())
            length = max(one.longest + _SPECIAL_TOKENS, _STOCK_LENGTH)
            # At its anchor, so that the copies in the heads and the transforms follow.
            edit = rf"s/(max_text_length: +(&[A-Za-z_]+ +)?)[0-9]+/\1{length}/"
            one.lists.finish({"max_text_length": length, "use_space_char": True}, dictionary, [edit])
        if self._crowded:
            self.summary.warnings.append(
                f"{self._crowded:,} labels need more than the {_COLUMNS} columns that PP-OCRv4 and v5 train "
                "with, and teach their CTC head nothing; for those models, generate shorter lines or "
                "give --unit word"
            )
