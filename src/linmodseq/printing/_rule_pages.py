"""The rule sheet and the player's aids, laid out on pages."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from linmodseq._cards.labels import label_of
from linmodseq._cards.notation import Space, write_digit
from linmodseq._drawing import layout, tiles
from linmodseq._drawing.lettering import Stroke, circle, polyline, rounded_box, text_width, written
from linmodseq._rules.wording import Example, Paragraph
from linmodseq.printing._canvas import Canvas
from linmodseq.printing._card_pages import TEXT_MARGIN, draw_heading
from linmodseq.printing._rulebook import HARD_SPACE, PrintedRules

_BODY, _HEADING, _TITLE = 10, 13, 22
_LEADING = 1.4
_CARD_SCALE = 0.23
_CARD_PITCH, _CARD_DEPTH = _CARD_SCALE * layout.POKER[0] + 4, _CARD_SCALE * layout.POKER[1] + 5
_NARROWEST_CAPTION = 90
_AID_MARGIN, _AID_PADDING = 30, 16
_COLUMN = 0.64  # the width of a digit, as a share of the size of the type
_SMALLEST_ROW = 4  # points; a table that would be smaller is wrapped as text
_CELL = re.compile(r"\S+(?:\s\S+)*")
_LARGEST_CLOCK = 33  # digits; more would not fit round one
_MOST_CLOCKS = 3


class _Strip(NamedTuple):
    """Something that is never split between pages; with no ``draw``, a space."""

    depth: float
    draw: Callable[[], None] | None = None
    is_heading: bool = False


class RulePages:
    def __init__(
        self, canvas: Canvas, book: PrintedRules, title: str, color: bool, dials: bool
    ) -> None:
        self._canvas, self._book, self._title = canvas, book, title
        self._color, self._dials = color, dials

    def draw_sheet(self) -> None:
        canvas, width = self._canvas, self._canvas.width - 2 * TEXT_MARGIN
        strips = self._text(self._title, _TITLE, width)
        for heading, paragraphs in self._book.sections:
            [line] = self._text(heading, _HEADING, width)
            strips += [_Strip(6), line._replace(depth=line.depth + 3, is_heading=True)]
            strips += self._paragraphs(paragraphs, width)
        pages = _paginated(strips, canvas.height - 2 * TEXT_MARGIN)
        for number, page in enumerate(pages, 1):
            with canvas.page():
                draw_heading(canvas, self._title, f"rules {number} of {len(pages)}")
                self._stack(page, TEXT_MARGIN, TEXT_MARGIN)

    def draw_aids(self) -> None:
        """Draw four copies of the aid on a page, to be cut apart."""
        canvas = self._canvas
        width, height = canvas.width / 2 - _AID_MARGIN, canvas.height / 2 - _AID_MARGIN
        scale = 1.0
        while True:
            strips = self._aid((width - 2 * _AID_PADDING) / scale)
            if scale * sum(strip.depth for strip in strips) <= height - 2 * _AID_PADDING:
                break
            scale *= 0.95
        with canvas.page():
            for left in (_AID_MARGIN, canvas.width / 2):
                for top in (_AID_MARGIN, canvas.height / 2):
                    edge = rounded_box(left, top, left + width, top + height, 0)
                    canvas.draw([Stroke(edge, 0.4)], grey=0.6)
                    with canvas.moved(left + _AID_PADDING, top + _AID_PADDING, scale):
                        self._stack(strips, 0, 0)

    def _aid(self, width: float) -> list[_Strip]:
        strips = [*self._text(self._title, _HEADING, width), _Strip(4)]
        strips += self._paragraphs(self._book.reminders, width)
        clocks = {
            modulus: (space, position)
            for space in self._book.spaces
            for position, modulus in enumerate(space.moduli)
            if modulus <= _LARGEST_CLOCK
        }
        if 0 < len(clocks) <= _MOST_CLOCKS:
            cell = width / len(clocks)
            side = min(cell - 6, 60 + 5 * max(clocks))

            def draw_clocks() -> None:
                for index, (space, position) in enumerate(clocks.values()):
                    with self._canvas.moved((index + 0.5) * cell, side / 2 + 4, side / 200):
                        self._canvas.draw(self._clock(space, position))

            strips += self._text("Count upwards by going clockwise:", _BODY, width)
            strips.append(_Strip(side + 4, draw_clocks))
        return strips

    def _clock(self, space: Space, position: int) -> Iterator[Stroke]:
        """Put a position's digits round a ring 200 wide, with an arrow inside."""
        modulus = space.moduli[position]
        radius = min(19, 215 / modulus)
        arc = [tiles.hour(step, 48, 40) for step in range(41)]
        barbs = polyline(tiles.hour(37, 48, 48), arc[-1], tiles.hour(37, 48, 31))
        yield Stroke(polyline(*arc) + barbs, 2.5)
        for value in range(modulus):
            text, (x, y) = write_digit(space, position, value), tiles.hour(value, modulus, 80)
            size = radius * (1.1 if len(text) == 1 else 0.85)
            disc, ink = tiles.tile(value if self._color else None, circle(radius), 1.5 * radius)
            yield disc._replace(x=x, y=y)
            left = x - text_width(text, size) / 2
            yield written(text, left, y - size / 2, size)._replace(color=ink)

    def _stack(self, strips: Sequence[_Strip], left: float, top: float) -> None:
        for strip in strips:
            if strip.draw:
                with self._canvas.moved(left, top):
                    strip.draw()
            top += strip.depth

    def _paragraphs(self, paragraphs: Sequence[Paragraph], width: float) -> list[_Strip]:
        strips = []
        for each in paragraphs:
            if isinstance(each, Example):
                strips.append(self._example(each, width))
            elif 2 * HARD_SPACE in each.lstrip() and len(each) * _COLUMN * _SMALLEST_ROW <= width:
                strips.append(self._row(each, width))
            else:
                strips += self._text(each, _BODY, width)
            strips.append(_Strip(5))
        return strips

    def _text(self, text: str, size: float, width: float) -> list[_Strip]:
        lines = _wrapped(text, lambda line: self._canvas.fonts.width(line, size) <= width)
        return [
            _Strip(_LEADING * size, partial(self._canvas.text, x, 0, size, size)) for x in lines
        ]

    def _row(self, row: str, width: float) -> _Strip:
        """Start each cell of a table in the column where it was typed."""
        canvas, cells = self._canvas, list(_CELL.finditer(row))
        widths = (canvas.fonts.width(cell[0], 1) / (len(cell[0]) + 1) for cell in cells)
        column = max(_COLUMN, *widths)
        size = min(_BODY, width / (column * len(row)))

        def draw() -> None:
            for cell in cells:
                canvas.text(cell[0], cell.start() * column * size, _BODY, size)

        return _Strip(_BODY, draw)

    def _example(self, example: Example, width: float) -> _Strip:
        """Picture the cards, with the verdict beside them if there is room, and else below."""
        canvas, across = self._canvas, int(width // _CARD_PITCH)
        labels = [label_of(card, color=self._color, dials=self._dials) for card in example.meld]
        left, depth = len(labels) * _CARD_PITCH + 8, ceil(len(labels) / across) * _CARD_DEPTH
        is_beside = width - left >= _NARROWEST_CAPTION
        words = f"{example.verdict}: {example.reason}"
        lines = self._text(words, _BODY - 1, width - left if is_beside else width)
        tall = sum(line.depth for line in lines)
        left, top = (left, max(depth - 5 - tall, 0) / 2) if is_beside else (0, depth)

        def draw() -> None:
            for index, label in enumerate(labels):
                row, column = divmod(index, across)
                with canvas.moved(column * _CARD_PITCH, row * _CARD_DEPTH, _CARD_SCALE):
                    canvas.draw([Stroke(layout.outline(*layout.POKER), 2.4)], grey=0.5)
                    canvas.draw(tiles.front(label, *layout.POKER))
            self._stack(lines, left, top)

        return _Strip(max(depth, top + tall), draw)


def _wrapped(text: str, fits: Callable[[str], bool]) -> list[str]:
    """Break lines at spaces, and anywhere in a word too long for a line, as in Chinese."""
    lines = [""]
    for word in re.findall(r"[^ ]+ *", text):
        for piece in [word] if fits(word.rstrip(" ")) else word:
            if lines[-1] and not fits((lines[-1] + piece).rstrip(" ")):
                lines.append("")
            lines[-1] += piece
    return [line.rstrip(" ") for line in lines if line]


def _paginated(strips: Sequence[_Strip], room: float) -> list[list[_Strip]]:
    pages: list[list[_Strip]] = [[]]
    used = 0.0
    for strip in strips:
        needed = strip.depth + (3 * _LEADING * _BODY if strip.is_heading else 0)
        if used + needed > room and strip.draw:
            pages.append([])
            used = 0
        pages[-1].append(strip)
        used += strip.depth
    return pages
