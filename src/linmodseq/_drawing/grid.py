"""Tables as text and HTML: of figures, and of periods (§5B). Users' text stays text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from html import escape
from itertools import islice, product
from math import lcm, prod

from linmodseq._drawing.notebook import LINE, block, caption
from linmodseq._support.wording import counted, shortened

Cell = tuple[int, ...]

_MOST_ROWS = 16
_MOST_COLUMNS = 8
_EXAMPLE_CARDS = 7
_STYLE = f"border:{LINE};padding:4px 8px;text-align:center;vertical-align:middle"


def period_table(
    name: str,
    length: int | None,
    axes: Sequence[Sequence[int]],
    count: Callable[[Cell], int],
    example: Callable[[Cell, int], object],
) -> str:
    """Tabulate the periods that each position can have, for sequences or for runs of a length.

    ``example`` gets a cell and a number of cards.
    """
    title, rows, across = _shown(name, length, axes)
    lines = _heading(len(rows[0]), across, _subject(length)) + [
        "".join(map(_header, left))
        + "".join(_cell(left + top, length, count(left + top), example) for top in across)
        for left in rows
    ]
    body = "".join(f'<tr style="background:none">{line}</tr>' for line in lines)
    table = f'<table style="border-collapse:collapse;table-layout:auto;margin:0">{body}</table>'
    return block(caption(title), f'<div style="overflow-x:auto;font-size:90%">{table}</div>')


def period_table_text(
    name: str, length: int | None, axes: Sequence[Sequence[int]], count: Callable[[Cell], int]
) -> str:
    title, rows, across = _shown(name, length, axes)
    width = len(rows[0])
    columns = [f"digit {width + 1}: {top[0]}" if top else _subject(length) for top in across]
    lines = [[*_digit_names(width), *columns]]
    lines += [[*map(str, left), *(f"{count(left + top):,}" for top in across)] for left in rows]
    return f"{title}\n{text_table(lines)}"


def text_table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _subject(length: int | None) -> str:
    return "sequences" if length is None else f"runs of {counted(length, 'card')}"


def _shown(
    name: str, length: int | None, axes: Sequence[Sequence[int]]
) -> tuple[str, list[Cell], list[Cell]]:
    """Give the title, and the periods that head each row and each column that there is room for."""
    across: list[Cell] = [(each,) for each in axes[-1][:_MOST_COLUMNS]] if len(axes) > 1 else [()]
    down = axes[:-1] if len(axes) > 1 else axes
    rows = list(islice(product(*down), _MOST_ROWS))
    cells, shown = prod(map(len, axes)), len(rows) * len(across)
    extent = f" ({shown} of {counted(cells, 'cell')})" if shown < cells else ""
    return (
        f"{shortened(name)}: {_subject(length)} by the period of each digit{extent}",
        rows,
        across,
    )


def _digit_names(positions: int) -> list[str]:
    return [f"digit {position + 1}" for position in range(positions)]


def _heading(positions_down: int, across: Sequence[Cell], subject: str) -> list[str]:
    names = _digit_names(positions_down)
    if not across[0]:
        return ["".join(map(_header, [*names, subject]))]
    left = "".join(_header(name, rows=2) for name in names)
    top = _header(f"digit {positions_down + 1}", columns=len(across))
    return [left + top, "".join(_header(period) for (period,) in across)]


def _header(text: object, rows: int = 1, columns: int = 1) -> str:
    style = f"{_STYLE};background:#8882;white-space:nowrap"
    return f'<th rowspan="{rows}" colspan="{columns}" style="{style}">{text}</th>'


def _cell(
    cell: Cell, length: int | None, count: int, example: Callable[[Cell, int], object]
) -> str:
    cards, sample = length or lcm(*cell), ""
    if count:
        text = str(example(cell, min(cards, _EXAMPLE_CARDS)))
        if cards > _EXAMPLE_CARDS:
            text += "-…"
        sample = f'<div style="font-family:monospace;font-size:85%">{escape(text)}</div>'
    return f'<td style="{_STYLE}"><b>{count:,}</b>{sample}</td>'


def html_table(rows: Sequence[Sequence[str]]) -> str:
    def line(row: Sequence[str], tag: str) -> str:
        cells = (
            f'<{tag} style="text-align:left;padding:.2em .8em">{escape(cell)}</{tag}>'
            for cell in row
        )
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line(row, "td") for row in rows[1:])
    return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"
