"""The flow engine: a story's parts run through its columns, under its head and round its floats."""

import contextlib
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ocrgen.compose.documents.context import Context, Piece, Rect, Sheet, TooWide
from ocrgen.compose.documents.paragraphs import Lines
from ocrgen.compose.documents.pieces import gap_between, lay, lay_all, stack
from ocrgen.compose.documents.themes import Theme
from ocrgen.core.errors import NoRoom, Rejected
from ocrgen.text.documents.model import Beside, Formula, Gap, Node, Text
from ocrgen.text.styles import StyledText, spans_within

_SHRINK, _SMALLEST = 0.94, 0.55  # each step, and the last, by which a story shrinks to fit
_UNDER_HEADING = 3  # ems that must be left for the text after a heading
_MOST_SKIPPED = 12  # parts in a row


class Float(NamedTuple):
    """A part at the top or the foot of some columns."""

    node: Node
    first: int
    columns: int
    at_top: bool = True


class Story(NamedTuple):
    """A rectangle of a page, and what is read in it."""

    rect: Rect
    body: Iterable[Node]  # it may be endless, unless it is `whole`
    head: Sequence[Node] = ()  # across all its columns
    columns: int = 1
    floats: Sequence[Float] = ()
    notes: Sequence[Node] = ()  # at the foot of its last column
    whole: bool = False  # all of it must be shown, in its order
    theme: Theme | None = None  # if not the page's
    scale: float = 1  # of the page's em
    vertical: bool = False
    gutter: float = 1.5  # ems between its columns
    ruled: bool = False  # with a line in each gutter
    centred: bool = False  # from top to bottom, if it is one column


@dataclass(slots=True)
class _Frame:
    """Room for lines: from `start` to `end` along them, and `first` to `last` across them."""

    start: float
    end: float
    first: float
    last: float
    narrowed: bool = False  # by a part beside it; the next frame goes on from where its text ends


class Flow:
    """One story, laid out at one size. `shown` is the story with only what found room."""

    def __init__(self, context: Context, story: Story, name: str) -> None:
        self._context, self._story, self._name = context, story, name
        self._placed: list[tuple[Piece, float, float, float]] = []  # with its start, end and first
        self._rules: list[Rect] = []
        length, depth = context.extent(story.rect)
        top, head = self._head(length, depth)
        gutter = story.gutter * context.em
        pitch = (length + gutter) / story.columns
        frames = [_Frame(at * pitch, (at + 1) * pitch - gutter, top, depth) for at in range(story.columns)]
        floats = [
            one for at, one in enumerate(story.floats) if self._float(one, f"{name}.floats.{at}", frames)
        ]
        notes = self._notes(frames[-1])
        # Only a float at the start of the first column is read before the body.
        early = bool(head) + sum(one.at_top and not one.first for one in floats[:1])
        self._placed, later = self._placed[:early], self._placed[early:]
        for left, right in zip(frames, frames[1:] if story.ruled else (), strict=False):
            middle, first, last = (
                left.end + gutter / 2,
                max(left.first, right.first),
                min(left.last, right.last),
            )
            self._rules.append(context.part(story.rect, middle, middle + context.hairline, first, last))
        self._frames, self._at, self._after = deque(frames), frames[0].first, 0.0
        body = self._fill()
        self._spare = (depth - self._at) / 2 if story.centred and self._frames else 0
        self._placed += later
        self.shown = story._replace(body=body, head=head, floats=floats, notes=notes, whole=True)

    @classmethod
    def fitted(cls, context: Context, story: Story, name: str) -> "Flow":
        """A story that must be whole shrinks until it is. If it never is, its end is left off."""
        em = context.em
        while story.whole:
            with contextlib.suppress(NoRoom):
                return cls(context, story, name)
            if context.em * _SHRINK < max(_SMALLEST * em, 0.8 * context.least):
                break
            context = context._replace(em=context.em * _SHRINK)
        return cls(context, story._replace(whole=False), name)

    def draw(self, sheet: Sheet) -> None:
        context = self._context
        for rule in self._rules:
            sheet.fill(rule, context.theme.colour("muted"))
        for piece, start, end, first in self._placed:
            first += self._spare
            piece.draw(sheet, context.part(self._story.rect, start, end, first, first + piece.depth))

    def _optional(self) -> contextlib.suppress:
        """Unless the story must be whole, it does without what has no room, or no font."""
        return contextlib.suppress(*(() if self._story.whole else (NoRoom, Rejected)))

    def _head(self, length: float, depth: float) -> tuple[float, list[Node]]:
        pieces, nodes = list[Piece](), []
        for at, node in enumerate(self._story.head):
            with self._optional():
                piece = lay(self._context, node, f"{self._name}.head.{at}", length)
                if stack(self._context, [*pieces, piece]).depth > depth:
                    raise NoRoom
                pieces.append(piece)
                nodes.append(node)
        if not pieces:
            return 0, nodes
        head = stack(self._context, pieces)
        self._placed.append((head, 0, length, 0))
        return head.depth + max(head.after, 0.4 * self._context.em), nodes

    def _float(self, one: Float, field: str, frames: Sequence[_Frame]) -> bool:
        spanned = frames[one.first : one.first + one.columns]
        with self._optional():
            start, end = spanned[0].start, spanned[-1].end
            first, last = max(frame.first for frame in spanned), min(frame.last for frame in spanned)
            piece = lay(self._context, one.node, field, end - start)
            if (taken := piece.depth + self._context.em) > 0.8 * (last - first):
                raise NoRoom
            self._placed.append((piece, start, end, first if one.at_top else last - piece.depth))
            for frame in spanned:
                frame.first, frame.last = (
                    (first + taken, frame.last) if one.at_top else (frame.first, last - taken)
                )
            return True
        return False

    def _notes(self, frame: _Frame) -> Sequence[Node]:
        context, length = self._context, frame.end - frame.start
        with self._optional():
            if notes := self._story.notes:
                piece = lay_all(context, notes, f"{self._name}.notes", length)
                if (top := frame.last - piece.depth) - context.em < frame.first:
                    raise NoRoom
                self._placed.append((piece, frame.start, frame.end, top))
                rule, frame.last = top - 0.4 * context.em, top - context.em
                line = frame.start, frame.start + length / 3, rule, rule + context.hairline
                self._rules.append(context.part(self._story.rect, *line))
                return notes
        return ()

    def _fill(self) -> list[Node]:
        shown: list[Node] = []
        waiting: tuple[Node, str, _Frame] | None = None  # for the next column, while text fills this one
        skipped = 0
        for at, node in enumerate(self._story.body):
            field = f"{self._name}.{at}"
            try:
                if not self._frames:
                    raise NoRoom
                if isinstance(node, Text):
                    shown += self._put_text(node, field)
                elif self._put(node, field, self._story.whole or isinstance(node, Formula | Gap)):
                    shown.append(node)
                else:
                    waiting = waiting or (node, field, self._frames[0])
                if waiting and self._frames and self._frames[0] is not waiting[2]:
                    (node, field, _), waiting = waiting, None
                    shown += [node] * self._put(node, field, False)
                skipped = 0
            except (NoRoom, Rejected) as fault:
                skipped += 1
                if self._story.whole or (isinstance(fault, Rejected) and skipped > _MOST_SKIPPED):
                    raise
            if not self._story.whole and (not self._frames or skipped > _MOST_SKIPPED):
                break
        return shown

    def _top_for(self, piece: Piece) -> float:
        return self._at + (gap_between(self._after, piece) if self._at > self._frames[0].first else 0)

    def _place(self, piece: Piece) -> None:
        frame, top = self._frames[0], self._top_for(piece)
        self._placed.append((piece, frame.start, frame.end, top))
        self._at, self._after = top + piece.depth, piece.after

    def _next_frame(self) -> None:
        narrowed = self._frames.popleft().narrowed
        if self._frames:
            self._at = max(self._at, self._frames[0].first) if narrowed else self._frames[0].first

    def _put(self, node: Node, field: str, moves_on: bool) -> bool:
        """Place a part that is not cut. If it has no room here, it `moves_on` to later frames or is left."""
        while self._frames:
            frame = self._frames[0]
            if frame.narrowed and not isinstance(node, Formula) and moves_on:
                self._next_frame()
                continue
            try:
                if isinstance(node, Beside) and not frame.narrowed:
                    if self._put_beside(node, field):
                        return True
                elif (
                    self._top_for(piece := lay(self._context, node, field, frame.end - frame.start))
                    + piece.depth
                    <= frame.last
                ):
                    self._place(piece)
                    return True
            except TooWide:
                if not frame.narrowed:
                    raise
            if not moves_on:
                return False
            self._next_frame()
        raise NoRoom

    def _put_beside(self, node: Beside, field: str) -> bool:
        frame, em = self._frames[0], self._context.em
        width = node.share * (frame.end - frame.start)
        piece = lay(self._context, node.node, field, width)
        top = self._top_for(piece._replace(before=0))
        if (bottom := top + piece.depth + 0.9 * em) > frame.last:
            return False
        start = frame.end - width if node.at_end else frame.start
        self._placed.append((piece, start, start + width, top + 0.3 * em))
        along = (frame.start, start - em) if node.at_end else (start + width + em, frame.end)
        self._frames[0] = _Frame(frame.start, frame.end, bottom, frame.last)
        self._frames.appendleft(_Frame(*along, top, min(bottom + 1.2 * em, frame.last), narrowed=True))
        self._at = top
        return True

    def _put_text(self, text: Text, field: str) -> list[Node]:
        """Place a text, over as many frames as it takes. Gives as much of it as is shown."""
        context, start = self._context, 0
        part: Lines | None = None
        while self._frames:
            frame = self._frames[0]
            try:
                lines = Lines.of(context, text, field, frame.end - frame.start, start)
            except TooWide:
                if frame.narrowed:
                    self._next_frame()
                    continue
                if start and not self._story.whole:
                    break
                raise
            piece, total = lines.piece(), len(lines.wrapped.lines)
            room = frame.last - self._top_for(piece)
            leads_text = bool(text.level) and not self._story.centred  # nothing follows a title on a banner
            if piece.depth + _UNDER_HEADING * context.em * leads_text <= room + 0.01:
                self._place(piece)
                return [text]
            count = 0 if text.level else min(int(room / lines.wrapped.pitch), total - 1)
            # No line is left alone at the end or the start of a column.
            count -= total - count == 1 and count > 2 and not frame.narrowed
            if count > (not frame.narrowed) and (cut := lines.first(count)):
                self._place(cut.piece(runs_on=cut.end == lines.wrapped.lines[count - 1][1]))
                part, start = cut, cut.end + (cut.wrapped.shaped.text[cut.end] == " ")
            self._next_frame()
        if self._story.whole:
            raise NoRoom
        return [_beginning(part)] if part else []


def _beginning(part: Lines) -> Text:
    """A text up to the end of these of its lines."""
    text, shaped, ends = part.text, part.wrapped.shaped, [one.end for one in part.paragraph.sentences]
    if part.end in ends:
        return text._replace(sentences=text.sentences[: ends.index(part.end) + (not part.label)])
    spans = spans_within(shaped.spans, part.label, part.end)
    return text._replace(
        sentences=[StyledText((shaped.label or shaped.text)[part.label : part.end], spans, shaped.lang)]
    )
