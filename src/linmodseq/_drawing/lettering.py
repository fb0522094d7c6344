"""The one kind of shape that every picture is made of, and an alphabet drawn with it."""

from __future__ import annotations

import re
from typing import NamedTuple

INK = "currentColor"  # black on paper, and the colour of the text in a page

_PEN = 15
_HEIGHT = 100 + _PEN
_WIDTHS = {".": 0, "-": 26}
_WIDTH = 56
_GAP = 15

# The pen's centre keeps to a box 56 wide and 100 high, but for the widest letters. Look-alikes
# are set apart: 0 is slashed and O square, I has two bars, 5 has corners and B a flat back.
_ROUND = "M28 0C8 0 -2 12 -2 32L-2 68C-2 88 8 100 28 100C48 100 58 88 58 68L58 32C58 12 48 0 28 0Z"
_BOWL = "M2 100L2 0L27 0C46 0 56 11 56 28C56 45 46 56 27 56L2 56"
_GLYPHS = {
    "0": "M28 0C9 0 0 20 0 50C0 80 9 100 28 100C47 100 56 80 56 50C56 20 47 0 28 0ZM22 63L34 37",
    "1": "M6 21L31 0L31 100M6 100L54 100",
    "2": "M2 21C5 8 15 0 28 0C43 0 54 10 54 26C54 39 47 48 36 60L1 100L56 100",
    "3": "M3 15C8 5 17 0 28 0C42 0 52 9 52 23C52 38 40 47 23 47C43 47 56 57 56 73"
    "C56 90 44 100 28 100C15 100 5 94 0 83",
    "4": "M43 100L43 0L39 0L-2 72L58 72",
    "5": "M51 0L9 0L4 47C10 41 18 38 27 38C44 38 56 50 56 69C56 88 44 100 27 100C15 100 5 94 1 84",
    "6": "M43 0C17 7 0 34 0 68C0 88 11 100 28 100C45 100 56 88 56 70C56 52 45 41 29 41"
    "C13 41 0 52 0 68",
    "7": "M0 0L56 0L18 100",
    "8": "M28 46C13 46 4 37 4 23C4 9 14 0 28 0C42 0 52 9 52 23C52 37 43 46 28 46"
    "C11 46 0 57 0 73C0 89 11 100 28 100C45 100 56 89 56 73C56 57 45 46 28 46Z",
    "9": "M13 100C39 93 56 66 56 32C56 12 45 0 28 0C11 0 0 12 0 30C0 48 11 59 27 59"
    "C43 59 56 48 56 32",
    "A": "M-2 100L26 0L30 0L58 100M7 71L49 71",
    "B": "M2 47L27 47C43 47 52 38 52 23C52 8 43 0 27 0L2 0L2 100L29 100C46 100 56 90 56 73"
    "C56 57 46 47 27 47",
    "C": "M56 16C51 6 42 0 31 0C10 0 0 20 0 50C0 80 10 100 31 100C42 100 51 94 56 84",
    "D": "M1 0L20 0C45 0 57 19 57 50C57 81 45 100 20 100L1 100Z",
    "E": "M54 0L4 0L4 100L54 100M4 48L45 48",
    "F": "M55 0L5 0L5 100M5 50L46 50",
    "G": "M55 15C50 6 42 0 31 0C10 0 -1 20 -1 50C-1 80 9 100 31 100C42 100 51 96 56 90L56 54L33 54",
    "H": "M1 0L1 100M55 0L55 100M1 48L55 48",
    "I": "M7 0L49 0M28 0L28 100M7 100L49 100",
    "J": "M20 0L52 0L52 70C52 89 42 100 26 100C13 100 4 93 1 80",
    "K": "M3 0L3 100M53 0L3 62M21 42L56 100",
    "L": "M5 0L5 100L55 100",
    "M": "M-3 100L-3 0L0 0L28 62L56 0L59 0L59 100",
    "N": "M1 100L1 0L3 0L53 100L55 100L55 0",
    "O": _ROUND,
    "P": _BOWL,
    "Q": _ROUND + "M31 72L59 106",
    "R": _BOWL + "M29 56L55 100",
    "S": "M53 15C48 5 39 0 28 0C13 0 3 9 3 24C3 39 14 44 28 49C43 54 55 60 55 75"
    "C55 91 44 100 28 100C15 100 5 94 0 83",
    "T": "M-1 0L57 0M28 0L28 100",
    "U": "M1 0L1 70C1 89 11 100 28 100C45 100 55 89 55 70L55 0",
    "V": "M-2 0L26 100L30 100L58 0",
    "W": "M-5 0L8 100L10 100L28 38L46 100L48 100L61 0",
    "X": "M1 0L55 100M55 0L1 100",
    "?": "M3 20C6 8 15 0 28 0C43 0 53 9 53 24C53 46 27 46 27 69M27 99L27 100",
    ".": "M0 99L0 100",
    "-": "M3 54L23 54",
}


class Stroke(NamedTuple):
    """A path drawn with a round pen, after scaling it and moving its origin to (x, y).

    The path is SVG path data with absolute M, L, C and Z only, and y runs down the page. The pen
    is scaled with the path. A negative scale turns it upside down. A pen of 0 draws only the
    fill. Colours are "#rrggbb" or `INK`.
    """

    path: str
    pen: float
    x: float = 0
    y: float = 0
    scale: float = 1
    color: str = ""
    fill: str = ""


def polyline(*points: tuple[float, float]) -> str:
    return "M" + "L".join(_point(*point) for point in points)


def rounded_box(left: float, top: float, right: float, bottom: float, radius: float) -> str:
    handle = 0.448 * radius  # from the corner, for a Bézier curve closest to a quarter circle
    corners = (
        (right, top, (-1, 0), (0, 1)),
        (right, bottom, (0, -1), (-1, 0)),
        (left, bottom, (1, 0), (0, -1)),
        (left, top, (0, 1), (1, 0)),
    )
    sides = []
    for x, y, before, after in corners:
        steps = ((before, radius), (before, handle), (after, handle), (after, radius))
        start, *curve = (_point(x + dx * far, y + dy * far) for (dx, dy), far in steps)
        sides.append(f"{start}C{' '.join(curve)}")
    return f"M{'L'.join(sides)}Z"


def circle(radius: float) -> str:
    return rounded_box(-radius, -radius, radius, radius, radius)


def with_turned(strokes: list[Stroke], width: float, height: float) -> list[Stroke]:
    """Add a copy of the strokes, turned upside down about the card's centre."""
    return strokes + [
        each._replace(x=width - each.x, y=height - each.y, scale=-each.scale) for each in strokes
    ]


def _point(x: float, y: float) -> str:
    return f"{round(x, 2):g} {round(y, 2):g}"


def text_width(text: str, size: float) -> float:
    """Measure text whose letters are ``size`` high."""
    return (sum(map(_advance, text)) - _GAP) * size / _HEIGHT


def text_gap(size: float) -> float:
    """Measure the space between two letters."""
    return _GAP * size / _HEIGHT


def written(text: str, left: float, top: float, size: float) -> Stroke:
    """Write text with letters ``size`` high, from the top left corner of its ink."""
    paths, offset = [], 0
    for character in text:
        paths.append(_shifted(_GLYPHS[character], offset))
        offset += _advance(character)
    scale = size / _HEIGHT
    inset = _PEN / 2 * scale
    return Stroke("".join(paths), _PEN, left + inset, top + inset, scale)


def _advance(character: str) -> int:
    return _WIDTHS.get(character, _WIDTH) + _PEN + _GAP


def _shifted(path: str, offset: int) -> str:
    return re.sub(r"(-?\d+) (-?\d+)", lambda point: f"{int(point[1]) + offset} {point[2]}", path)
