"""A pack laid out: one position as a ring, two as a grid whose edges join, three as grids."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise, product
from math import floor, hypot

from linmodseq._drawing.diagram import marks
from linmodseq._drawing.diagram.figure import Digits, Figure, Grid, Mark, Point, Ring, moves, wraps
from linmodseq._drawing.diagram.marks import Picture

_CLEARANCE = 20  # a chord that stays nearer the ring is bowed inwards, off the cards it passes

_MOST_UNROLLED = 2  # with more paths, the copies beyond the edges would be a tangle
_DASHED = 'stroke-dasharray="2 5"'

Step = tuple[Digits, Digits, Digits]  # a card, the move from it, and the card that it reaches


def draw_ring(figure: Figure) -> Picture:
    ring = Ring(figure)
    band = f'<circle r="{ring.radius:.1f}" stroke-width="{ring.cell[1]}" stroke-opacity=".07"/>'
    paths = ""
    for mark, colour in figure.paths():
        steps = dict.fromkeys(pairwise(map(ring.centre, mark.cards)))
        chords = "".join(_chord(ring, start, end) for start, end in steps if start != end)
        paths += marks.group(chords, f'color="{colour}" stroke="{colour}" stroke-width="2.2"')
    body = band + marks.plain_cards(figure, ring) + paths + marks.path_cards(figure, ring)
    reach = ring.radius + ring.cell[0] / 2 + 6
    return Picture(body, -reach, -reach, reach, reach)


def _chord(ring: Ring, start: Point, end: Point) -> str:
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    depth = hypot(x, y)
    if depth < ring.radius - _CLEARANCE:
        return marks.line(start, end) + marks.arrowhead(start, end, ring.chip)
    inwards = 1 - min(50, 0.4 * ring.radius) / depth
    bend = (x * inwards, y * inwards)
    return marks.line(start, end, bend=bend) + marks.arrowhead(bend, end, ring.chip)


def draw_grids(figure: Figure) -> Picture:
    grid = Grid(figure)
    overshoots = beyond_the_edges(figure)
    surround = _surround(figure, grid, overshoots)
    frame = 'stroke-opacity=".45" fill="currentColor" fill-opacity=".04"'
    frames = "".join(marks.box(grid.middle(*each), grid.inner, frame, 2) for each in grid.grids())
    paths = ""
    for mark, colour in figure.paths():
        arrows = "".join(
            _direct_arrow(grid, *step)
            if grid.is_nested
            else _wrapped_arrow(figure, grid, step, unrolled=bool(overshoots))
            for step in steps_of(figure, mark)
        )
        paths += marks.group(arrows, f'color="{colour}" stroke="{colour}" stroke-width="2.2"')
    axes = _axes(figure, grid, surround)
    body = frames + marks.plain_cards(figure, grid) + paths + marks.path_cards(figure, grid)
    return axes._replace(body=axes.body + surround.body + body)


def steps_of(figure: Figure, mark: Mark) -> list[Step]:
    """List the different steps of a path that go anywhere."""
    steps = zip(mark.cards, moves(mark.cards, figure.moduli), mark.cards[1:], strict=False)
    return [step for step in dict.fromkeys(steps) if any(step[1])]


def beyond_the_edges(figure: Figure) -> list[Digits]:
    """List where steps would land if the grid went on, when there is room to show that."""
    paths = figure.paths()
    if len(figure.moduli) != 2 or len(paths) > _MOST_UNROLLED or not Grid(figure).is_labelled:
        return []
    steps = [step for mark, _ in paths for step in steps_of(figure, mark)]
    return [_moved(card, move) for card, move, after in steps if wraps(card, move, after)]


def pieces(card: Digits, move: Digits, moduli: Digits) -> Iterator[list[tuple[float, ...]]]:
    """Cut a step where it crosses an edge, and yield the ends of each piece, inside the grid."""
    crossings = {
        (edge - digit) / distance
        for digit, distance, modulus in zip(card, move, moduli, strict=True)
        for edge in (-0.5, modulus - 0.5)
        if distance and 0 < (edge - digit) / distance < 1
    }
    for start, end in pairwise(sorted({0, 1, *crossings})):
        origin = [
            digit - modulus * floor((digit + 0.5 + distance * (start + end) / 2) / modulus)
            for digit, distance, modulus in zip(card, move, moduli, strict=True)
        ]
        yield [tuple(a + t * d for a, d in zip(origin, move, strict=True)) for t in (start, end)]


def _moved(card: Digits, move: Digits) -> Digits:
    return tuple(digit + distance for digit, distance in zip(card, move, strict=True))


def _wrapped_arrow(figure: Figure, grid: Grid, step: Step, *, unrolled: bool) -> str:
    card, move, after = step
    lines = [[grid.centre(end) for end in piece] for piece in pieces(card, move, figure.moduli)]
    arrow = "".join(marks.line(start, end) for start, end in lines)
    arrow += marks.arrowhead(lines[-1][0], lines[-1][1], grid.chip)
    if not (unrolled and wraps(*step)):
        return arrow
    edge, copy = lines[0][1], grid.centre(_moved(card, move))
    return (
        arrow
        + marks.line(edge, marks.short_of(edge, copy, grid.chip), _DASHED)
        + marks.arrowhead(edge, copy, grid.chip)
        + marks.box(copy, grid.chip, 'stroke-width="1.5"')
        + marks.lettered(figure.text(after), copy, grid.letter_size)
    )


def _direct_arrow(grid: Grid, card: Digits, move: Digits, after: Digits) -> str:
    start, end = grid.centre(card), grid.centre(after)
    style = _DASHED if wraps(card, move, after) else ""
    return marks.line(start, end, style) + marks.arrowhead(start, end, grid.chip)


def _surround(figure: Figure, grid: Grid, overshoots: list[Digits]) -> Picture:
    """Repeat the pack faintly beyond its edges, as far as any step overshoots them."""
    if not overshoots:
        return Picture("", 0, 0, grid.width, grid.height)
    rows, columns = (
        range(min(0, *reached), max(modulus - 1, *reached) + 1)
        for modulus, reached in zip(figure.moduli, zip(*overshoots, strict=True), strict=True)
    )
    copies = "".join(
        marks.lettered(figure.text(card), grid.centre(spot), grid.letter_size)
        for spot in product(rows, columns)
        if spot != (card := (spot[0] % grid.rows, spot[1] % grid.columns))
        and spot not in overshoots
    )
    return Picture(
        marks.group(copies, 'stroke-opacity=".2"'),
        *grid.centre((rows.start - 0.5, columns.start - 0.5)),
        *grid.centre((rows.stop - 0.5, columns.stop - 0.5)),
    )


def _axes(figure: Figure, grid: Grid, inside: Picture) -> Picture:
    """Label the top and the left, from the inside outwards: rows and columns, and then grids."""
    left, top, count = inside.left, inside.top, len(figure.moduli)
    body = ""
    if not grid.is_labelled:
        left, top = left - 18, top - 14
        # Three figures are wider than a column.
        stride = 1 if len(figure.symbols[-1][0]) < 3 else 5
        for across, column in product(range(grid.grids_across), range(0, grid.columns, stride)):
            x = grid.centre((across, 0, column))[0]
            body += marks.lettered(figure.symbols[-1][column], (x, top + 6), 7)
        for down, row in product(range(grid.grids_down), range(grid.rows)):
            y = grid.centre((down, 0, row, 0))[1]
            body += marks.lettered(figure.symbols[-2][row], (left + 8, y), 7)
    if count > 2:
        top -= 18
        for across, symbol in enumerate(figure.symbols[-3]):
            body += marks.lettered(symbol, (grid.middle(0, across)[0], top + 7), 11)
    if count > 3:
        left -= 22
        for down, symbol in enumerate(figure.symbols[-4]):
            body += marks.lettered(symbol, (left + 10, grid.middle(down, 0)[1]), 11)
    # The headings name the outermost digits. Three positions have none of those at the left.
    body += marks.heading(figure.first_position + (count != 3), (grid.width / 2, top - 11))
    if count != 3:
        body += marks.heading(figure.first_position, (left - 11, grid.height / 2), upright=True)
    return Picture(
        marks.group(body, 'stroke-opacity=".75"'),
        left - 22,
        top - 22,
        inside.right + 4,
        inside.bottom + 4,
    )
