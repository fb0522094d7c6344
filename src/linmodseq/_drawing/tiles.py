"""A card whose digits stand on tiles, with colours or dials, and whose wildness is marked."""

from __future__ import annotations

from math import cos, sin, tau

from linmodseq._drawing import layout
from linmodseq._drawing.layout import MARGIN, Box, Label
from linmodseq._drawing.lettering import (
    INK,
    Stroke,
    circle,
    polyline,
    rounded_box,
    text_width,
    with_turned,
    written,
)

BLACK, WHITE = "#000000", "#ffffff"

# Each is a tile, and the ink that shows on it. They differ in lightness, which is all that grey
# printing keeps: the first seven are 12 apart in L*, and the rest lie halfway between them.
PALETTE = (
    ("#fdeb4e", BLACK),
    ("#0368c1", WHITE),
    ("#fb8817", BLACK),
    ("#990237", WHITE),
    ("#71d2fc", BLACK),
    ("#159968", BLACK),
    ("#252671", WHITE),
    ("#fe97b7", BLACK),
    ("#a36c05", WHITE),
    ("#96ec7b", BLACK),
    ("#642f00", WHITE),
    ("#9b9950", BLACK),
    ("#5c5575", WHITE),
)

_CLEARANCE = 7
_LARGEST = 56
_BAND = 11  # half the height of the band across a wild card
_MOST_TICKS = 16

# These are multiples of a digit's height.
_PADDING = 0.18
_TILE = 1.5
_GAP = 0.08
_DIAL = 0.78
_MODULUS = 0.28


def colors_of(value: int) -> tuple[str, str]:
    """Return a digit's tile and ink. More colours could not be told apart, so they repeat."""
    return PALETTE[value % len(PALETTE)]


def front(label: Label, width: float, height: float) -> list[Stroke]:
    """Lay out any card's front: on tiles if the label asks for colour or dials, else plain."""
    if not (label.color or label.dials):
        return layout.front(label, width, height)
    layout.check_legible(label)
    small, right, bottom = _corner_index(label, height)
    side, middle = right + _CLEARANCE, height / 2 - _BAND - 5
    boxes = (
        Box(width - 2 * side, MARGIN, middle),
        Box(width - 2 * MARGIN, bottom + _CLEARANCE, middle),
    )
    lines, box = max(
        ((lines, box) for lines in layout.line_breaks(label) for box in boxes),
        key=lambda choice: _size(*choice) / len(choice[0]) ** 0.4,
    )
    size, large = _size(lines, box), []
    top = (box.top + box.bottom - _depth(lines) * size) / 2
    for line in lines:
        large += _line(line, width / 2, top, size)
        top += (_depth([line]) + _GAP) * size
    if not _is_wild(label):
        return with_turned(small + large, width, height)
    inset = side if bottom > middle else MARGIN
    return with_turned(small + large, width, height) + _wild_band(inset, width, height)


def _dial(value: int | None, modulus: int, x: float, y: float, radius: float) -> list[Stroke]:
    """Draw a clock with ``modulus`` hours and 0 at the top. A wild digit's has no hand."""
    marked = range(modulus) if modulus <= _MOST_TICKS else (0,)
    ticks = "".join(polyline(hour(each, modulus, 78), hour(each, modulus, 100)) for each in marked)
    strokes = [Stroke(circle(100) + ticks, 7, x, y, radius / 100)]
    if value is not None:
        hand = polyline((0, 0), hour(value, modulus, 88)) + circle(7)
        strokes.append(Stroke(hand, 22, x, y, radius / 100))
    return strokes


def hour(value: int, modulus: int, radius: float) -> tuple[float, float]:
    angle = tau * value / modulus
    return radius * sin(angle), -radius * cos(angle)


def tile(value: int | None, box: str, size: float) -> tuple[Stroke, str]:
    """Return a tile in a value's colour, or empty for None, and the colour to write on it."""
    if value is None:
        return Stroke(box, 0.04 * size), ""
    fill, ink = colors_of(value)
    return Stroke(box, 0, fill=fill), ink


def _colored_value(label: Label, position: int) -> int | None:
    return label.values[position][0] if label.color else None


def _is_wild(label: Label) -> bool:
    return any(value is None for value, _ in label.values)


def _tile_width(digit: str) -> float:
    return text_width(digit, 1) + 2 * _PADDING


def _corner_index(label: Label, height: float) -> tuple[list[Stroke], float, float]:
    """Stack tiles down the edge, and then a star if wild; also return their right and bottom."""
    longest = max(label.digits, key=len)
    rows, columns = len(label.digits) + _is_wild(label), len(longest)
    pitch = min(23, 11 + 14 / columns, 0.5 * height / (rows * columns**0.5))
    size = 0.68 * pitch
    left, top = MARGIN - 2, MARGIN - 2.0
    right = left + _tile_width(longest) * size
    strokes = []
    for position, digit in enumerate(label.digits):
        box = rounded_box(left, top, right, top + 0.94 * pitch, 0.15 * size)
        ground, ink = tile(_colored_value(label, position), box, size)
        start = (left + right - text_width(digit, size)) / 2
        strokes += [ground, written(digit, start, top + 0.13 * pitch, size)._replace(color=ink)]
        top += pitch
    if _is_wild(label):
        star = polyline(*(hour(point, 10, 42 if point % 2 else 100) for point in range(10))) + "Z"
        strokes.append(
            Stroke(star, 0, (left + right) / 2, top + pitch / 2, 0.0054 * size, fill=INK)
        )
        top += pitch
    return strokes, right, top


def _depth(lines: list[Label]) -> float:
    each = _TILE + _GAP
    if lines[0].dials:
        each += _DIAL + 2 * _GAP
    if lines[0].moduli:
        each += _MODULUS + 2 * _GAP
    return len(lines) * each - _GAP


def _line_width(line: Label) -> float:
    return sum(_tile_width(digit) + _GAP for digit in line.digits) - _GAP


def _size(lines: list[Label], box: Box) -> float:
    widest = max(map(_line_width, lines))
    return min(_LARGEST, box.width / widest, (box.bottom - box.top) / _depth(lines))


def _line(line: Label, centre: float, top: float, size: float) -> list[Stroke]:
    """Draw a row of underscored digits on tiles, with any dial and modulus under each."""
    left, strokes = centre - _line_width(line) * size / 2, []
    for position, digit in enumerate(line.digits):
        right, bottom = left + _tile_width(digit) * size, top + _TILE * size
        box = rounded_box(left, top, right, bottom, size / 8)
        ground, ink = tile(_colored_value(line, position), box, size)
        inset, y = (_PADDING + 0.035) * size, top + 1.32 * size
        strokes += [
            ground,
            written(digit, left + _PADDING * size, top + 0.15 * size, size)._replace(color=ink),
            Stroke(polyline((left + inset, y), (right - inset, y)), 0.07 * size, color=ink),
        ]
        x, y = (left + right) / 2, bottom + 2 * _GAP * size
        if line.dials:
            strokes += _dial(*line.values[position], x, y + _DIAL * size / 2, _DIAL * size / 2)
            y += (_DIAL + 2 * _GAP) * size
        if line.moduli:
            mark, small = str(line.moduli[position]), _MODULUS * size
            strokes.append(written(mark, x - text_width(mark, small) / 2, y, small))
        left = right + _GAP * size
    return strokes


def _wild_band(inset: float, width: float, height: float) -> list[Stroke]:
    """Draw a black band that says WILD to each end. Its outline shows on a dark page."""
    middle, room = height / 2, width / 2 - inset
    band = rounded_box(inset, middle - _BAND, width - inset, middle + _BAND, 4)
    size = min(14, 0.78 * room / text_width("WILD", 1))
    word = written("WILD", inset + (room - text_width("WILD", size)) / 2, middle - size / 2, size)
    return [Stroke(band, 1, fill=BLACK), *with_turned([word._replace(color=WHITE)], width, height)]
