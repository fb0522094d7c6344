"""The reference sheet: every sequence of a pack, for novices (§2D)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil

from linmodseq._drawing.lettering import text_gap, text_width
from linmodseq._packs.pack import Pack, space_of_pack
from linmodseq._support.errors import TooLargeError
from linmodseq._support.wording import counted
from linmodseq.printing._canvas import Canvas
from linmodseq.printing._card_pages import TEXT_MARGIN, draw_heading

MAX_CARDS = 100_000

_SIZE = 7
_PITCH = 12.5
_GUTTER = 16
_INDENT = 12
_HEADING_DEPTH = 34


def check_reference(parts: Sequence[Pack]) -> None:
    cards = sum(
        period * count for part in parts for period, count in part.count_by_period().items()
    )
    if cards > MAX_CARDS:
        raise TooLargeError(
            f"the reference sheet would list {counted(cards, 'card')}, but holds at most "
            f"{MAX_CARDS:,}; leave it out, and list the sequences with 'linmodseq sequences'"
        )


def draw_reference(canvas: Canvas, parts: Sequence[Pack], title: str, has_rules: bool) -> None:
    pages = _pages(canvas, parts)
    caution = "the deck or the rules may rule out some of these; " if has_rules else ""
    for number, drawings in enumerate(pages, 1):
        with canvas.page():
            draw_heading(canvas, title, f"{caution}reference {number} of {len(pages)}")
            for draw in drawings:
                draw()


def _pages(canvas: Canvas, parts: Sequence[Pack]) -> list[list[Callable[[], None]]]:
    """Flow each period's sequences into columns, under a heading on every page they reach."""
    room, bottom = canvas.width - 2 * TEXT_MARGIN, canvas.height - TEXT_MARGIN
    pages: list[list[Callable[[], None]]] = []
    top = bottom
    for heading, sequences in _sections(parts, room):
        width = _width(sequences[0][0])
        columns = int((room + _GUTTER) // (width + _GUTTER)) if len(sequences[0]) == 1 else 1
        stride = min((room - width) / max(columns - 1, 1), width + 2 * _GUTTER)
        line_count = len(sequences[0])
        gap = 0.4 if line_count > 1 else 0  # between sequences that take several lines
        depth = (line_count + gap) * _PITCH
        while sequences:
            if top + _HEADING_DEPTH + depth > bottom:
                pages.append([])
                top = TEXT_MARGIN - 12
            pages[-1].append(partial(canvas.text, heading, TEXT_MARGIN, top + 24, 11))
            top += _HEADING_DEPTH
            rows = min(max(int((bottom - top) // depth), 1), ceil(len(sequences) / columns))
            for index, lines in enumerate(sequences[: rows * columns]):
                column, row = divmod(index, rows)
                corner = (TEXT_MARGIN + column * stride, top + row * depth)
                pages[-1].append(partial(_draw_sequence, canvas, lines, *corner))
            top += rows * depth
            sequences = sequences[rows * columns :]
    return pages


def _sections(parts: Sequence[Pack], room: float) -> Iterator[tuple[str, list[list[list[str]]]]]:
    """Give a heading for each period, and its sequences as lines of words."""
    for part in parts:
        per_line = int((room - _INDENT) // _width([f"{part.card_from_id(0)}-"]))
        for period, count in part.count_by_period().items():
            length = ceil(period / ceil(period / per_line))
            sequences = []
            for run in part.sequences(period=period):
                words = [f"{card}-" for card in run[:-1]] + [str(run[-1])]
                sequences.append([words[at : at + length] for at in range(0, period, length)])
            yield (
                f"{space_of_pack(part).name}: {counted(count, 'sequence')} of {period} cards",
                sequences,
            )


def _width(words: list[str]) -> float:
    return text_width("".join(words), _SIZE) + text_gap(_SIZE)


def _draw_sequence(canvas: Canvas, lines: list[list[str]], left: float, top: float) -> None:
    for number, words in enumerate(lines):
        x, y = left + (_INDENT if number > 0 else 0), top + number * _PITCH
        canvas.hidden_text("".join(words), x, y, _width(words), _SIZE)
        for word in words:
            canvas.stamp(word, x, y, _SIZE)
            x += _width([word])
