"""A board's layout, read as people copy it from a real board."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from linmodseq._support.arguments import in_order, wrong_type
from linmodseq._support.errors import NotationError, TooLargeError
from linmodseq._support.wording import counted, quoted
from linmodseq.games.sequence_board._board import (
    COLUMNS,
    COORDINATE,
    DISTINCT_CARDS,
    JACKS,
    PLAYABLE,
    ROWS,
    SIZE,
    SQUARE_AT,
    each_square,
)
from linmodseq.games.sequence_board._layout import BoardLayout, layout_of
from linmodseq.games.sequence_board._reading import read_cards

LayoutLike: TypeAlias = str | Iterable[str | Iterable[str | None]] | Mapping[str, str | None]

LONGEST_LAYOUT = 10_000
_CORNER = r"(?:[*\u2605\u2606]+|\b(?:free|corner|wild|joker|xx?)\b)"
_CORNERS = re.compile(rf"^{_CORNER}|{_CORNER}$", re.IGNORECASE)
# One word, or one line that has a folder or ends in an extension.
_FILE_NAME = re.compile(r"[\w-]+|.*[/\\].*|.*\.\w+")
_NOT_A_FILE = "pass the file's text, as in layout=Path(name).read_text(encoding='utf-8-sig')"
_SEPARATORS = re.compile(r"""[\s,;|"']+""")
_FEWEST_CARDS = 5  # in a line that is taken for a row; a title may have a few, such as "as" or "2D"


class _Line(NamedTuple):
    number: int
    text: str


def read_layout(layout: LayoutLike) -> BoardLayout:
    """Read ten rows of cards, as text or lists, or a dict such as `SequenceBoard.layout`."""
    rows = _find_rows(_lines(layout))
    cards = tuple(card for number, row in enumerate(rows, 1) for card in _read_row(number, row))
    _check_pairs(cards, rows)
    return layout_of(cards)


def text_of_file(path: str) -> str:
    try:
        with open(path, encoding="utf-8-sig") as file:
            return file.read(LONGEST_LAYOUT + 1)
    except UnicodeDecodeError:
        raise NotationError(f"{path} is not UTF-8 text; save the layout as that") from None


def _lines(layout: LayoutLike) -> list[str]:
    if isinstance(layout, str):
        if len(layout) > LONGEST_LAYOUT:
            raise TooLargeError(f"a layout has at most {LONGEST_LAYOUT:,} characters")
        if _FILE_NAME.fullmatch(layout):
            raise NotationError(
                f"a layout is {SIZE} rows of cards, but {quoted(layout)} looks like a file's "
                f"name; {_NOT_A_FILE}"
            )
        return layout.splitlines()
    if isinstance(layout, os.PathLike):
        raise TypeError(f"a layout is {SIZE} rows of cards, not a path; {_NOT_A_FILE}")
    if isinstance(layout, Mapping):
        if layout.keys() - SQUARE_AT.keys():
            raise NotationError("the keys of a layout must be squares, from 'a1' to 'j10'")
        return [_joined([layout.get(COORDINATE[square]) for square in row]) for row in ROWS]
    rows = in_order("layout", layout, "text, a list of rows or a dict of squares", len(SQUARE_AT))
    return [row if isinstance(row, str) else _joined(row) for row in rows]


def _joined(row: Iterable[str | None]) -> str:
    cells = in_order("a row of the layout", row, "text or a list of cards", len(SQUARE_AT))
    if wrong := [cell for cell in cells if not isinstance(cell, str | None)]:
        raise wrong_type("a card", "text, such as 'Ks'", wrong[0])
    return " ".join(filter(None, cells))


def _find_rows(texts: Iterable[str]) -> list[_Line]:
    """Return the board's lines, without any title above them or notes below."""
    lines, comments = [], []
    for number, text in enumerate(texts, 1):
        text = _SEPARATORS.sub(" ", text).strip()
        if text.startswith("#"):
            comments.append(_Line(number, text))
        elif re.search(r"\w", text) and text.lower().split() != [*COLUMNS]:
            lines.append(_Line(number, text))
    found = [at for at, line in enumerate(lines) if _is_row(line.text)]
    rows = lines[found[0] : found[-1] + 1] if found else []
    others = [line for at, line in enumerate(lines) if at not in found]
    for line in others:
        _check_column_order(line)
    if len(rows) == SIZE:
        return rows
    fault = f"a layout has {SIZE} rows, one on each line, but this has {len(rows)}"
    if rows:
        fault += f", from line {rows[0].number} to line {rows[-1].number}"
    # A spreadsheet's error, such as #REF!, makes a comment of its row.
    suspects = others + comments if len(rows) < SIZE else [line for line in others if line in rows]
    if suspects:
        line = max(suspects, key=lambda line: len(line.text.split()))
        fault += f"; line {line.number} is not a row of cards like Ks or 10d: {quoted(line.text)}"
    raise NotationError(fault)


def _is_row(text: str) -> bool:
    """Tell whether a line is meant as a row, even if some of its words are not cards."""
    whole = _count_cards(_CORNERS.sub("", _unnumbered(text, r"\d+")))
    return max(whole, sum(map(_count_cards, text.split()))) >= _FEWEST_CARDS


def _count_cards(text: str) -> int:
    try:
        return len(read_cards("layout", text))
    except NotationError:
        return 0


def _check_column_order(line: _Line) -> None:
    """Refuse a heading of columns out of order, as skipping it would give another board."""
    words = line.text.lower().split()
    for labels in ([*COLUMNS], [str(number) for number in range(1, SIZE + 1)]):
        if set(labels) <= set(words) and " ".join(labels) not in " ".join(words):
            raise NotationError(
                f"line {line.number} of the layout has the columns out of order; they must run "
                f"from {labels[0]} to {labels[-1]}"
            )


def _unnumbered(text: str, number: str) -> str:
    # The row's own number may lead it, as on a printed board, but "2 of hearts" is a card.
    suit = r"of|[shdc]\b|[\u2660-\u2667]|spade|heart|diamond|club"
    return re.sub(rf"(?i)^{number}[.:]? (?!{suit})", "", text)


def _read_row(number: int, line: _Line) -> list[str]:
    where, has_corners = f"row {number} of the layout (line {line.number})", number in (1, SIZE)
    text = _unnumbered(line.text, str(number))
    if has_corners:
        text = _CORNERS.sub("", text)
    if any(_CORNERS.fullmatch(word) for word in text.split()):
        raise NotationError(f"{where} has a corner that is not at an end of the first or last row")
    try:
        cards = read_cards("layout", text)
    except NotationError as error:
        raise NotationError(f"in {where}, {error}") from None
    if len(cards) != (needed := SIZE - 2 if has_corners else SIZE):
        between = " between its corners" if has_corners else ""
        raise NotationError(f"{where} has {counted(len(cards), 'card')}{between}, not {needed}")
    return cards


def _check_pairs(cards: tuple[str, ...], rows: Sequence[_Line]) -> None:
    line_of = {s: line.number for row, line in zip(ROWS, rows, strict=True) for s in row}
    places = [f"{COORDINATE[square]} (line {line_of[square]})" for square in each_square(PLAYABLE)]
    faults = []
    for card in DISTINCT_CARDS:
        found = [place for place, shown in zip(places, cards, strict=True) if shown == card]
        if len(found) != (0 if card in JACKS else 2):
            faults.append(f"{card} is on {', '.join(found) or 'no square'}")
    if faults:
        raise NotationError(
            f"a layout shows no jack and every other card twice, but {'; '.join(faults[:4])}"
        )
