"""A whole diagram, as HTML for a notebook, as an SVG file, and as text."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import product
from textwrap import wrap

from linmodseq._drawing.diagram import grid, marks
from linmodseq._drawing.diagram.figure import Digits, Figure, Grid, Mark, moves, wraps
from linmodseq._drawing.diagram.marks import Picture
from linmodseq._drawing.notebook import block, caption
from linmodseq._support.wording import in_words

_MARGIN = 14
_LINE = 19
_LETTER = 7  # no less than the average width of a letter in a caption
_NARROWEST = 460

_LAYOUTS = {
    1: "the digits go round a ring",
    2: "digit 1 is the row, and digit 2 the column",
    3: "digit 1 is the grid, digit 2 the row, and digit 3 the column",
    4: "digits 1 and 2 choose a grid, and digits 3 and 4 its row and column",
}
_DIRECTIONS = {1: [("clockwise", "anticlockwise")], 2: [("down", "up"), ("right", "left")]}


def html(figures: Sequence[Figure]) -> str:
    """Draw in the page's colours. Without its SVG, the captions and a text grid are left."""
    parts = []
    for figure in figures:
        # A browser does not show <desc>, but a notebook that strips SVG keeps what is inside it.
        fallback = f"<desc><pre>{escape(text_grid(figure))}</pre></desc>"
        parts += [caption(title(figure)), _inline(_picture(figure), figure.name, fallback)]
        parts += [caption(line, bullet=colour) for line, colour in _notes(figure)]
        extras = "".join(
            f"<div>{caption(name)}{_inline(picture, name)}</div>"
            for name, picture in _extras(figure)
        )
        parts.append(f'<div style="display:flex;flex-wrap:wrap;column-gap:28px">{extras}</div>')
    return block(*parts)


def text(figures: Sequence[Figure]) -> str:
    blocks = (
        [title(figure), text_grid(figure)] + [legend(figure, mark) for mark in figure.marks]
        for figure in figures
    )
    return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks)


def document(figures: Sequence[Figure]) -> str:
    """Draw in black on white, with the captions, as a file cannot inherit a page's colours."""
    pictures = [(figure, _picture(figure), _extras(figure)) for figure in figures]
    widths = [max(main.width, sum(map(_slot, extras))) for _, main, extras in pictures]
    sheet = _Sheet(max(_NARROWEST, *widths))
    for figure, main, extras in pictures:
        sheet.write(title(figure))
        sheet.draw([("", main)])
        for line, colour in _notes(figure):
            sheet.write(line, colour)
        sheet.draw(extras)
    width, height = sheet.width + 2 * _MARGIN, sheet.height + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" color="#111" font-family="sans-serif" font-size="13">'
        f"<title>{escape(' + '.join(figure.name for figure in figures))}</title>"
        f'<rect width="{width}" height="{height}" rx="6" fill="#fff"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN})">{sheet.body}</g></svg>\n'
    )


class _Sheet:
    """A page that is filled from the top."""

    def __init__(self, width: int) -> None:
        self.width, self.height, self.body = width, 0, ""

    def write(self, text: str, bullet: str = "") -> None:
        indent = 14 if bullet else 0
        if bullet:
            self.body += f'<circle cx="5" cy="{self.height + 9}" r="4.5" fill="{bullet}"/>'
        for line in wrap(text, (self.width - indent) // _LETTER):
            self.body += self._text(line, indent)
            self.height += _LINE

    def draw(self, pictures: Sequence[tuple[str, Picture]]) -> None:
        """Put pictures side by side, each under its name if it has one."""
        left, bottom = 0, self.height
        for name, picture in pictures:
            top = self.height + (_LINE if name else 0)
            shift = f'transform="translate({left - picture.left:.1f} {top - picture.top:.1f})"'
            self.body += self._text(name, left) + marks.group(marks.pen(picture.body), shift)
            left, bottom = left + _slot((name, picture)), max(bottom, top + picture.height)
        self.height = bottom + 6

    def _text(self, line: str, left: int) -> str:
        return f'<text x="{left}" y="{self.height + 13}">{escape(line)}</text>' if line else ""


def _slot(named: tuple[str, Picture]) -> int:
    name, picture = named
    return max(picture.width, _LETTER * len(name)) + 20


def _picture(figure: Figure) -> Picture:
    return grid.draw_ring(figure) if len(figure.moduli) == 1 else grid.draw_grids(figure)


def _notes(figure: Figure) -> list[tuple[str, str]]:
    """List the lines under a picture, each with its mark's colour if it has one."""
    lines = [(legend(figure, mark), colour) for mark, colour in figure.coloured()]
    return [line for line in [*lines, (note(figure), "")] if line[0]]


def _extras(figure: Figure) -> list[tuple[str, Picture]]:
    """List the small pictures: the two halves of a grid of grids, and the wild cards."""
    extras = []
    if len(figure.moduli) > 2 and figure.paths():
        extras.append(("From grid to grid", _picture(figure.only(slice(-2)))))
        extras.append(("Within a grid", _picture(figure.only(slice(-2, None)))))
    if figure.wilds:
        extras.append(("Wild cards", marks.wild_cards(figure)))
    return extras


def _inline(picture: Picture, name: str, fallback: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(name)}" '
        f'width="{picture.width}" height="{picture.height}" style="max-width:100%;height:auto" '
        f'viewBox="{picture.left:.1f} {picture.top:.1f} {picture.width} {picture.height}">'
        f"{fallback}{marks.pen(picture.body)}</svg>"
    )


def title(figure: Figure) -> str:
    return f"{figure.name}: {_LAYOUTS[len(figure.moduli)]}"


def legend(figure: Figure, mark: Mark) -> str:
    """Name a mark and, if it is a path of equal steps, say which way they go."""
    steps = set(moves(mark.cards, figure.moduli)) if mark.is_path else set()
    if len(steps) != 1:
        return mark.legend
    [move] = steps
    if not any(move):
        return f"{mark.legend}: every step stays on the same card"
    increment = ", ".join(str(d % m) for d, m in zip(move, figure.moduli, strict=True))
    adds = f"adds ({increment})" if len(move) > 1 else f"adds {increment}"
    if len(move) not in _DIRECTIONS:
        return f"{mark.legend}: every step {adds}"
    ways = [
        f"{abs(distance)} {forwards if distance > 0 else backwards}"
        for distance, (forwards, backwards) in zip(move, _DIRECTIONS[len(move)], strict=True)
        if distance
    ]
    return f"{mark.legend}: every step goes {in_words(ways)}, so it {adds}"


def note(figure: Figure) -> str:
    """Explain what happens at an edge, if any path reaches one."""
    steps = (step for mark, _ in figure.paths() for step in grid.steps_of(figure, mark))
    if len(figure.moduli) == 1 or not any(wraps(*step) for step in steps):
        return ""
    if len(figure.moduli) > 2:
        return "A dotted step wraps round an edge, as the small pictures show."
    if grid.beyond_the_edges(figure):
        return "Past an edge the cards repeat, so the path comes back from the opposite side."
    return "The edges join, so a path that leaves by one side comes back by the other."


def text_grid(figure: Figure) -> str:
    """Write the cards as they lie, with brackets round the marked ones; omit a grid of dots."""
    marked = {card for mark in figure.marks for card in mark.cards}

    def cell(card: Digits) -> str:
        return f"[{figure.text(card)}]" if card in marked else f" {figure.text(card)} "

    if len(figure.moduli) == 1:
        cells = list(map(cell, figure.cards()))
        return "\n".join("".join(cells[at : at + 20]).rstrip() for at in range(0, len(cells), 20))
    places, count = Grid(figure), len(figure.moduli)
    if not places.is_labelled:
        return ""
    lines = []
    for down, row in product(range(places.grids_down), range(places.rows)):
        blocks = (
            "".join(cell((down, across, row, column)[-count:]) for column in range(places.columns))
            for across in range(places.grids_across)
        )
        lines.append(("\n" if down and not row else "") + "  ".join(blocks).rstrip())
    return "\n".join(lines)
