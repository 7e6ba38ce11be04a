"""A filled-in blank: its printed words among the drawn ones, with questions linked to their answers."""

import functools
import itertools
import math
from collections.abc import Sequence

from ocrgen.compose.templates.pictures import Prepared, line_block
from ocrgen.core.geometry import bounds
from ocrgen.scene.model import Block

Run = tuple[int, int, int]  # a line's number, and a range of its words
Question = tuple[
    str, tuple[str, ...], tuple[float, float]
]  # a field, its wordings, and where its answer goes


class Page:
    """A blank, and the `questions` that may be printed on it. `missing` names those that are not."""

    def __init__(self, blank: Prepared, questions: Sequence[Question], clusters: bool) -> None:
        self.blank, self._clusters = blank, clusters
        self._fields: dict[Run, str] = {}
        for field, wordings, answer in questions:
            runs = [run for wording in wordings for run in self._runs(wording) if self._is_free(run)]
            if runs:
                self._fields[min(runs, key=functools.partial(self._distance, answer))] = field
        self.missing = [field for field, _, _ in questions if field not in self._fields.values()]
        self.blocks = functools.cache(self._blocks)

    def _runs(self, wording: str) -> list[Run]:
        """Where printed words spell a text, whatever their case, spaces and punctuation."""
        wanted, runs = _letters(wording), []
        for number, line in enumerate(self.blank.lines):
            words = [_letters(word.text) for word in line]
            for start in (at for at, word in enumerate(words) if word and wanted.startswith(word)):
                ends = [end for end in range(start, len(words) + 1) if "".join(words[start:end]) == wanted]
                runs += [(number, start, end) for end in ends[-1:]]
        return runs

    def _is_free(self, run: Run) -> bool:
        return not any(
            line == run[0] and start < run[2] and run[1] < end for line, start, end in self._fields
        )

    def _distance(self, answer: tuple[float, float], run: Run) -> float:
        left, top, right, bottom = bounds(self.blank.lines[run[0]][run[2] - 1].quad)
        return math.hypot((left + right) / 2 - answer[0], 3 * ((top + bottom) / 2 - answer[1]))

    def _blocks(self, lang: str) -> list[Block]:
        """A block for each printed line. A question is cut out of its line, to be a block of its own."""
        blocks = []
        for number, line in enumerate(self.blank.lines):
            cuts = sorted({0, len(line), *(at for run in self._fields if run[0] == number for at in run[1:])})
            for start, end in itertools.pairwise(cuts):
                field = self._fields.get((number, start, end), "")
                blocks.append(line_block(line[start:end], lang, self._clusters, field))
        return blocks


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def in_reading_order(blocks: Sequence[Block], rtl: bool) -> list[Block]:
    """Row by row from the top, and along each row."""
    firsts = [(bounds(block.text.lines[0].quad), block) for block in blocks]
    rows: list[tuple[float, list[tuple[float, Block]]]] = []
    for (left, top, right, bottom), block in sorted(firsts, key=lambda one: one[0][1] + one[0][3]):
        if not rows or top + 0.25 * (bottom - top) > rows[-1][0]:
            rows.append((bottom, []))
        rows[-1][1].append((-right if rtl else left, block))
    return [block for _, row in rows for _, block in sorted(row, key=lambda one: one[0])]
