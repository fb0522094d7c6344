"""Cards as SVG. There are no ids, fonts or style sheets, so any number can share a page."""

from __future__ import annotations

from collections.abc import Container, Sequence
from html import escape

from linmodseq._drawing.layout import CORNER_RADIUS, POKER, Label
from linmodseq._drawing.lettering import Stroke
from linmodseq._drawing.tiles import front

_WIDTH, _HEIGHT = POKER
_BORDER = 4  # room round a card for its outline
_PITCH = _WIDTH + 16


def card(label: Label, *, marked: bool = False, height: int = 112) -> str:
    """Draw a card, ``height`` pixels high, in the colour of the text around it."""
    return _document(_card(label, marked), _title(label, marked), _WIDTH, height)


def picture(labels: Sequence[Label], *, marked: Container[int] = (), height: int = 140) -> str:
    """Draw cards in black on white, for a separate file, which cannot inherit a page's colours."""
    paper = f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="{CORNER_RADIUS}" fill="#fff"/>'
    cards = "".join(
        f'<g transform="translate({place * _PITCH})" color="#111">'
        f"{paper}{_card(label, place in marked)}</g>"
        for place, label in enumerate(labels)
    )
    title = " ".join(_title(label, place in marked) for place, label in enumerate(labels))
    return _document(cards, title, (len(labels) - 1) * _PITCH + _WIDTH, height)


def _title(label: Label, marked: bool) -> str:
    return f"{label.text} (marked)" if marked else label.text


def _document(body: str, title: str, width: int, pixels_high: int) -> str:
    wide, high = width + 2 * _BORDER, _HEIGHT + 2 * _BORDER
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{round(pixels_high * wide / high)}" height="{pixels_high}" '
        f'viewBox="{-_BORDER} {-_BORDER} {wide} {high}"><title>{escape(title)}</title>{body}</svg>'
    )


def _card(label: Label, marked: bool) -> str:
    edge = (
        'stroke-width="7" fill="currentColor" fill-opacity=".14"'
        if marked
        else 'stroke-width="2.4" stroke-opacity=".5"'
    )
    return (
        '<g fill="none" stroke="currentColor" stroke-linecap="round" stroke-linejoin="round">'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="{CORNER_RADIUS}" {edge}/>'
        f"{''.join(map(path, front(label, _WIDTH, _HEIGHT)))}</g>"
    )


def path(stroke: Stroke) -> str:
    data, pen, x, y, scale, color, fill = stroke
    matrix = f"{scale:.3g} 0 0 {scale:.3g} {x:.4g} {y:.4g}"
    paint = (f' stroke="{color}"' if color else "") + (f' fill="{fill}"' if fill else "")
    return f'<path transform="matrix({matrix})" stroke-width="{pen:.3g}"{paint} d="{data}"/>'
