"""The cards and the board. A set of squares is an int, with a bit for each, in reading order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

_PRINTED = """
**  2s  3s  4s  5s  6s  7s  8s  9s  **
6c  5c  4c  3c  2c  Ah  Kh  Qh  10h 10s
7c  As  2d  3d  4d  5d  6d  7d  9h  Qs
8c  Ks  6c  5c  4c  3c  2c  8d  8h  Ks
9c  Qs  7c  6h  5h  4h  Ah  9d  7h  As
10c 10s 8c  7h  2h  3h  Kh  10d 6h  2d
Qc  9s  9c  8h  9h  10h Qh  Qd  5h  3d
Kc  8s  10c Qc  Kc  Ac  Ad  Kd  4h  4d
Ac  7s  6s  5s  4s  3s  2s  2h  3h  5d
**  Ad  Kd  Qd  10d 9d  8d  7d  6d  **
"""
COLUMNS = "abcdefghij"
SIZE = 10
LINE_LENGTH = 5
# A spare bit after each row stops a shifted line from wrapping round the edge.
_STRIDE = SIZE + 1
_STEPS = (1, _STRIDE - 1, _STRIDE, _STRIDE + 1)

FACES = tuple(f"{rank}{suit}" for suit in "shdc" for rank in (*range(2, 11), *"JQKA"))
DECK = FACES * 2
TWO_EYED = ("Jd", "Jc")
ONE_EYED = ("Js", "Jh")
JACKS = ONE_EYED + TWO_EYED
place_in_hand = {card: place for place, card in enumerate(FACES)}.__getitem__


def each_square(squares: int) -> Iterator[int]:
    while squares:
        square = squares & -squares
        yield square
        squares ^= square


ROWS = tuple(tuple(1 << row * _STRIDE + column for column in range(SIZE)) for row in range(SIZE))
SQUARE_AT = {
    f"{column}{number}": square
    for number, row in enumerate(ROWS, 1)
    for column, square in zip(COLUMNS, row, strict=True)
}
COORDINATE = {square: name for name, square in SQUARE_AT.items()}
CARD_ON = dict(zip(COORDINATE, _PRINTED.split(), strict=True))
BOARD = sum(COORDINATE)
CORNERS = sum(square for square, card in CARD_ON.items() if card == "**")
SQUARES_OF = {face: sum(at for at, card in CARD_ON.items() if card == face) for face in FACES}
LABEL = dict.fromkeys(each_square(CORNERS), "**") | {
    square: f"{card}{number}"
    for card, squares in SQUARES_OF.items()
    for number, square in enumerate(each_square(squares), 1)
}


def _lines() -> Iterator[tuple[str, int]]:
    for start in COORDINATE:
        for step in _STEPS:
            squares = [start << step * place for place in range(LINE_LENGTH)]
            if all(square & BOARD for square in squares):
                yield f"{COORDINATE[start]}-{COORDINATE[squares[-1]]}", sum(squares)


LINE_CALLED = dict(_lines())
LINE_NAME = {line: name for name, line in LINE_CALLED.items()}
LINES_THROUGH = {at: tuple(line for line in LINE_NAME if line & at) for at in COORDINATE}


def squares_of(cards: Iterable[str]) -> int:
    squares = 0
    for card in cards:
        squares |= SQUARES_OF[card]
    return squares


def fifth_squares(owned: int) -> int:
    """Find the squares that lie in a line whose other four are owned."""
    found = 0
    for step in _STEPS:
        # Squares with at least one, two and three owned in a row before them, and after them.
        before1, after1 = owned << step, owned >> step
        before2, after2 = before1 & before1 << step, after1 & after1 >> step
        before3, after3 = before1 & before2 << step, after1 & after2 >> step
        found |= before3 & (before3 << step | after1) | after3 & (after3 >> step | before1)
        found |= before2 & after2
    return found & BOARD
