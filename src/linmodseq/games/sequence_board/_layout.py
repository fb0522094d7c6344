"""Which card is printed on each square. Editions of the game differ in this."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from linmodseq.games.sequence_board._board import (
    CORNERS,
    DISTINCT_CARDS,
    PLAYABLE,
    ROWS,
    SQUARE_AT,
    each_square,
)

_STANDARD = """
    2s  3s  4s  5s  6s  7s  8s  9s
6c  5c  4c  3c  2c  Ah  Kh  Qh  10h 10s
7c  As  2d  3d  4d  5d  6d  7d  9h  Qs
8c  Ks  6c  5c  4c  3c  2c  8d  8h  Ks
9c  Qs  7c  6h  5h  4h  Ah  9d  7h  As
10c 10s 8c  7h  2h  3h  Kh  10d 6h  2d
Qc  9s  9c  8h  9h  10h Qh  Qd  5h  3d
Kc  8s  10c Qc  Kc  Ac  Ad  Kd  4h  4d
Ac  7s  6s  5s  4s  3s  2s  2h  3h  5d
    Ad  Kd  Qd  10d 9d  8d  7d  6d
"""


class BoardLayout:
    """Maps cards to squares and back. `layout_of` caches them, so compare them with ``is``."""

    def __init__(self, cards: tuple[str, ...]) -> None:
        self._cards = cards
        corners = dict.fromkeys(each_square(CORNERS), "**")
        self.card_on = corners | dict(zip(each_square(PLAYABLE), cards, strict=True))
        self.squares = {
            card: sum(square for square, shown in self.card_on.items() if shown == card)
            for card in DISTINCT_CARDS
        }
        self.label = corners | {
            square: f"{card}{number}"
            for card, squares in self.squares.items()
            for number, square in enumerate(each_square(squares), 1)
        }

    def squares_of(self, cards: Iterable[str]) -> int:
        found, squares = 0, self.squares
        for card in cards:
            found |= squares[card]
        return found

    def by_square(self) -> dict[str, str | None]:
        return {name: None if at & CORNERS else self.card_on[at] for name, at in SQUARE_AT.items()}

    def rows(self) -> list[str]:
        return [" ".join(self.card_on[square] for square in row) for row in ROWS]

    def __reduce__(self) -> tuple[object, ...]:
        return layout_of, (self._cards,)


@cache
def layout_of(cards: tuple[str, ...]) -> BoardLayout:
    """Return the layout with these cards in reading order, corners left out."""
    return BoardLayout(cards)


STANDARD = layout_of(tuple(_STANDARD.split()))
