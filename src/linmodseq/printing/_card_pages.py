"""Cards set edge to edge on pages, so that one cut separates two of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import ceil
from typing import NamedTuple

from PIL import Image

from linmodseq._drawing import layout, tiles
from linmodseq._drawing.lettering import Stroke, polyline
from linmodseq._support.progress import progress
from linmodseq.printing._canvas import Canvas

TEXT_MARGIN = 48

_UNPRINTABLE = 18  # the quarter of an inch at the edge that a home printer may not reach
_MARK_GAP, _MARK_END = 2, 9
_HAIRLINE = 0.4
_HEADING_SIZE = 7
_BLEED = 0.03  # of a card, so about 2 mm


class Backs(NamedTuple):
    """The user's picture, if any, and how far right and down to move each page, in points."""

    image: Image.Image | None
    offset: tuple[float, float]


def draw_cards(
    canvas: Canvas,
    labels: Sequence[layout.Label],
    card: tuple[int, int],
    title: str,
    backs: Backs | None,
) -> None:
    grid = max(_Grid(canvas, card, False), _Grid(canvas, card, True), key=lambda each: each.size)
    back_layers = _back_layers(canvas, card, backs.image) if backs else []
    edge = [Stroke(layout.outline(*card), _HAIRLINE)]
    pages = ceil(len(labels) / grid.size)
    with progress(len(labels), "cards") as done:
        for page in range(pages):
            batch = labels[page * grid.size : (page + 1) * grid.size]
            cells = [divmod(index, grid.columns) for index in range(len(batch))]
            with canvas.page():
                draw_heading(canvas, title, f"sheet {page + 1} of {pages}")
                canvas.draw(grid.crop_marks(cells))
                for label, cell in zip(batch, cells, strict=True):
                    with grid.card_at(*cell):
                        canvas.draw(edge, grey=0.75)
                        canvas.draw(tiles.front(label, *card))
                        canvas.hidden_text(label.text, card[0] / 4, 60, card[0] / 2, 30)
            if backs:
                # No edges or marks: the sides never line up exactly, and cuts follow the fronts.
                with canvas.page():
                    for draw in back_layers:
                        for row, column in cells:
                            with grid.card_at(row, grid.columns - 1 - column, backs.offset):
                                draw()
            done(len(batch))


def _back_layers(
    canvas: Canvas, card: tuple[int, int], image: Image.Image | None
) -> list[Callable[[], None]]:
    """A picture has no white border, so larger copies under it bleed past the outer cuts."""
    if image is None:
        return [partial(canvas.draw, layout.back(*card))]
    picture = partial(canvas.picture, "back", image, *card)

    def enlarged() -> None:
        with canvas.moved(-_BLEED * card[0], -_BLEED * card[1], 1 + 2 * _BLEED):
            picture()

    return [enlarged, picture]


def draw_heading(canvas: Canvas, title: str, note: str) -> None:
    """Head a page, above any crop marks; a wide title is set smaller."""
    left, baseline = TEXT_MARGIN, _UNPRINTABLE + _HEADING_SIZE - 0.5
    note_left = canvas.width - left - canvas.fonts.width(note, _HEADING_SIZE)
    room = note_left - left - 12
    title_size = room / max(canvas.fonts.width(title, 1), room / _HEADING_SIZE)
    canvas.text(title, left, baseline, title_size)
    canvas.text(note, note_left, baseline, _HEADING_SIZE)


class _Grid:
    """As many cells as leave room for crop marks, centred so that the backs fall behind them."""

    def __init__(self, canvas: Canvas, card: tuple[int, int], sideways: bool) -> None:
        self._canvas, self._sideways = canvas, sideways
        self._width, self._height = card[::-1] if sideways else card
        margins = 2 * (_UNPRINTABLE + _MARK_END)
        self.columns = int((canvas.width - margins) // self._width)
        rows = int((canvas.height - margins) // self._height)
        self.size = self.columns * rows
        self._left = (canvas.width - self.columns * self._width) / 2
        self._top = (canvas.height - rows * self._height) / 2

    @contextmanager
    def card_at(
        self, row: int, column: int, offset: tuple[float, float] = (0, 0)
    ) -> Iterator[None]:
        x = self._left + column * self._width + offset[0]
        y = self._top + row * self._height + offset[1]
        if self._sideways:
            y += self._height
        with self._canvas.moved(x, y, degrees=-90 if self._sideways else 0):
            yield

    def crop_marks(self, cells: Sequence[tuple[int, int]]) -> list[Stroke]:
        """Mark both ends of every cut, just outside the cells in use."""
        rows, columns = (max(indices) + 1 for indices in zip(*cells, strict=True))
        xs = [self._left + column * self._width for column in range(columns + 1)]
        ys = [self._top + row * self._height for row in range(rows + 1)]
        marks = []
        for end, outwards in ((0, -1), (-1, 1)):
            near, far = outwards * _MARK_GAP, outwards * _MARK_END
            marks += [polyline((x, ys[end] + near), (x, ys[end] + far)) for x in xs]
            marks += [polyline((xs[end] + near, y), (xs[end] + far, y)) for y in ys]
        return [Stroke(mark, _HAIRLINE) for mark in marks]
