"""A move, and how it is written."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

from linmodseq._support.arguments import wrong_type
from linmodseq._support.errors import NotationError, RuleError
from linmodseq._support.wording import quoted
from linmodseq.games.sequence_board._board import (
    COORDINATE,
    CORNERS,
    DISTINCT_CARDS,
    JACKS,
    LINE_CALLED,
    LINE_NAME,
    SQUARE_AT,
    TWO_EYED,
)
from linmodseq.games.sequence_board._layout import STANDARD, BoardLayout


@dataclass(frozen=True, slots=True)
class SequenceBoardMove:
    """A card played on a square. With no square the card is exchanged; with no card, it is a pass.

    >>> move = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc").suggest()
    >>> print(move, move.card, move.square)
    3h1 3h f6

    Attributes:
        card: such as ``"Ks"`` or ``"10d"``.
        square: a column from ``a`` to ``j`` and a row from 1, at the top, to 10.
        locking: the five that lock, by their ends, such as ``"b2-b6"``, where there is a choice.
    """

    card: str | None = None
    square: str | None = None
    locking: str | None = None
    _layout: BoardLayout = field(default=STANDARD, repr=False, compare=False, kw_only=True)

    def __post_init__(self) -> None:
        for name, value, known, example in (
            ("card", self.card, DISTINCT_CARDS, "Ks"),
            ("square", self.square, SQUARE_AT, "b4"),
            ("locking", self.locking, LINE_CALLED, "b2-b6"),
        ):
            if not isinstance(value, str | None):
                raise wrong_type(name, "text or None", value)
            if value is not None and value not in known:
                raise NotationError(f"{name} must be written like {example}, not {quoted(value)}")
        if (self.square and not self.card) or (self.locking and not self.square):
            raise NotationError("a move with a square needs a card, and one that locks a square")
        if self.square:
            square = SQUARE_AT[self.square]
            refuse_corner(square)
            if self.card not in (self._layout.card_on[square], *JACKS):
                raise RuleError(
                    f"{self.square} shows {self._layout.card_on[square]}, not {self.card}"
                )

    def __str__(self) -> str:
        if not self.square:
            return f"exchange {self.card}" if self.card else "pass"
        text = self._layout.label[SQUARE_AT[self.square]]
        if self.card in JACKS:
            text = f"{self.card} {'on' if self.card in TWO_EYED else 'removes'} {text}"
        return f"{text} locking {self.locking}" if self.locking else text


PASS = SequenceBoardMove()


def refuse_corner(square: int) -> None:
    if square & CORNERS:
        raise RuleError(f"{COORDINATE[square]} is a corner, which counts for all and takes no chip")


@cache
def move_of(
    card: str, square: int = 0, line: int = 0, layout: BoardLayout = STANDARD
) -> SequenceBoardMove:
    """Make a move from a square and a line as bits. Cached, as playouts repeat the same few."""
    return SequenceBoardMove(card, COORDINATE.get(square), LINE_NAME.get(line), _layout=layout)
