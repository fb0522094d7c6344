"""Where the ink goes on a card, in points from its top left corner."""

from __future__ import annotations

from math import cos, sin, tau
from typing import NamedTuple

from linmodseq._drawing.lettering import (
    Stroke,
    circle,
    polyline,
    rounded_box,
    text_gap,
    text_width,
    with_turned,
    written,
)
from linmodseq._support.errors import TooLargeError
from linmodseq._support.wording import shortened

POKER = (180, 252)
BRIDGE = (162, 252)
CORNER_RADIUS = 9
MAX_DIGITS = 8
MAX_FIGURES = 10

MARGIN = 13  # card shops need 9 points free of ink, as their cut may be off
_CLEARANCE = 14
_LARGEST = 58

# These are multiples of a large digit's height, measured down from its top.
_UNDERSCORE = 1.17
_UNDERSCORE_PEN = 0.07
_MODULUS_TOP = 1.32
_MODULUS_SIZE = 0.28
_LEADING = 0.2


class Label(NamedTuple):
    """What a card says: each digit as written, what joins them, and any moduli to mark.

    For ``color`` and ``dials``, ``values`` has each digit's value, or None, and its modulus.
    """

    digits: tuple[str, ...]
    separator: str = ""
    moduli: tuple[int, ...] = ()
    values: tuple[tuple[int | None, int], ...] = ()
    color: bool = False
    dials: bool = False

    @property
    def text(self) -> str:
        return self.separator.join(self.digits)

    @property
    def is_legible(self) -> bool:
        return len(self.digits) <= MAX_DIGITS and sum(map(len, self.digits)) <= MAX_FIGURES


def check_legible(label: Label) -> None:
    if not label.is_legible:
        raise TooLargeError(
            f"{shortened(label.text)} would be too small to read: a card has room for "
            f"{MAX_DIGITS} digits, or {MAX_FIGURES} figures in all in decimal notation"
        )


def outline(width: float, height: float) -> str:
    return rounded_box(0, 0, width, height, CORNER_RADIUS)


def front(label: Label, width: float, height: float) -> list[Stroke]:
    """Lay out a card's front as §1 shows it: a corner index and large underscored digits, twice."""
    check_legible(label)
    small, right, bottom = _corner_index(label, height)
    middle = height / 2 - 14
    side = right + _CLEARANCE
    boxes = (
        Box(width - 2 * side, MARGIN + 6, middle),  # beside the corner index
        Box(width - 2 * (MARGIN + 4), bottom + _CLEARANCE, middle),  # below it
    )
    # A number is easier to read on one line, so two lines must allow much larger digits.
    lines, box = max(
        ((lines, box) for lines in line_breaks(label) for box in boxes),
        key=lambda choice: _size(*choice) / len(choice[0]) ** 0.4,
    )
    size = _size(lines, box)
    tall = _depth(lines) * size
    top = min(max(0.31 * height - tall / 2, box.top), box.bottom - tall)
    large = []
    for line in lines:
        large += _underscored(line, width / 2, top, size)
        top += (_depth([line]) + _LEADING) * size
    return with_turned(small + large, width, height)


def back(width: float, height: float) -> list[Stroke]:
    """Lay out a back, the same either way up; its stars are sequences stepping round a circle."""
    x, y = width / 2, height / 2
    frames = [
        Stroke(rounded_box(inset, inset, width - inset, height - inset, radius), pen)
        for inset, radius, pen in ((MARGIN + 1, 7, 2), (MARGIN + 5, 3.5, 0.6))
    ]
    radius = min(x - MARGIN - 12, 0.25 * height)
    rosette = [
        Stroke(circle(radius), 1.6, x, y),
        Stroke(_star(36, 13, radius), 0.6, x, y),
        Stroke(_star(8, 3, 0.33 * radius), 1.1, x, y),
    ]
    row = (MARGIN + 5 + y - radius) / 2
    stars = [
        Stroke(_star(8, 3, size), 0.8, x + side * 0.68 * radius, row)
        for side, size in ((-1, 9), (0, 14), (1, 9))
    ]
    return frames + rosette + with_turned(stars, width, height)


class Box(NamedTuple):
    width: float
    top: float
    bottom: float


def _corner_index(label: Label, height: float) -> tuple[list[Stroke], float, float]:
    """Stack the digits down the edge that shows in a fan; also return their right and bottom."""
    longest = max(label.digits, key=len)
    rows, columns = len(label.digits), len(longest)
    # A stack that is tall, wide or both is set smaller, to leave room for the large digits.
    pitch = min(22, 12 + 14 / columns, 0.5 * height / (rows * columns**0.5))
    size = 0.77 * pitch
    right = MARGIN + text_width(longest, size)
    strokes = [
        written(digit, MARGIN, MARGIN + position * pitch, size)
        for position, digit in enumerate(label.digits)
    ]
    return strokes, right, MARGIN + (rows - 1) * pitch + size


def line_breaks(label: Label) -> list[list[Label]]:
    """List the layouts: the digits on one line and, if several, on two of similar length."""
    half = min(
        range(len(label.digits), 0, -1),
        key=lambda at: max(len("".join(label.digits[:at])), len("".join(label.digits[at:]))),
    )
    halves = [
        label._replace(
            digits=label.digits[part], moduli=label.moduli[part], values=label.values[part]
        )
        for part in (slice(half), slice(half, None))
    ]
    return [[label], halves] if len(label.digits) > 1 else [[label]]


def _depth(lines: list[Label]) -> float:
    each = _MODULUS_TOP + _MODULUS_SIZE if lines[0].moduli else _UNDERSCORE + _UNDERSCORE_PEN / 2
    return len(lines) * (each + _LEADING) - _LEADING


def _size(lines: list[Label], box: Box) -> float:
    widest = max(text_width(line.text, 1) for line in lines)
    return min(_LARGEST, box.width / widest, (box.bottom - box.top) / _depth(lines))


def _underscored(line: Label, centre: float, top: float, size: float) -> list[Stroke]:
    """Write one line; in a mixed pack (§7) each digit has its own underscore and modulus."""
    left = centre - text_width(line.text, size) / 2
    strokes = [written(line.text, left, top, size)]
    pen, y = _UNDERSCORE_PEN * size, top + _UNDERSCORE * size
    for position, piece in enumerate(line.digits if line.moduli else [line.text]):
        width = text_width(piece, size)
        strokes.append(Stroke(polyline((0, 0), (width - pen, 0)), pen, left + pen / 2, y))
        if line.moduli:
            mark, small = str(line.moduli[position]), _MODULUS_SIZE * size
            start = left + (width - text_width(mark, small)) / 2
            strokes.append(written(mark, start, top + _MODULUS_TOP * size, small))
        left += text_width(piece + line.separator, size) + text_gap(size)
    return strokes


def _star(modulus: int, increment: int, radius: float) -> str:
    angles = [tau * step * increment / modulus for step in range(modulus)]
    return polyline(*[(radius * sin(angle), radius * cos(angle)) for angle in angles]) + "Z"
