"""The two-rule bot, and the grid of values that it uses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from numpy.random import Generator

from linmodseq._support.arguments import in_order, integer
from linmodseq._support.errors import LinmodseqError
from linmodseq.games.sequence_board._board import (
    CORNERS,
    JACKS,
    ROWS,
    SIZE,
    TWO_EYED,
    each_square,
)
from linmodseq.games.sequence_board._move import PASS, SequenceBoardMove, move_of
from linmodseq.games.sequence_board._public import BotView, PublicState, public_for_bot

# In hundredths, so that equal sums are exactly equal.
_OWN, _HELD, _OPPOSING, _FINISHED = 100, 33, -100, -200


def _values(public: PublicState, side: int, hand: Sequence[str]) -> dict[int, int]:
    """Map each value other than 0 to the squares that have it."""
    finished = public.locked_squares(side)
    return {
        _OWN: (public.chips[side] | CORNERS) & ~finished,
        _HELD: public.layout.squares_of(hand) & public.open_squares,
        _OPPOSING: sum(public.chips) - public.chips[side],
        _FINISHED: finished,
    }


def grid(public: PublicState, side: int, hand: Sequence[str]) -> tuple[tuple[float, ...], ...]:
    values = _values(public, side, hand).items()
    found = {square: value / 100 for value, squares in values for square in each_square(squares)}
    return tuple(tuple(found.get(square, 0.0) for square in row) for row in ROWS)


@cache
def _boxes(least: int, most: int) -> dict[int, int]:
    """Map each square to the squares from ``least`` to ``most`` rows and columns away."""

    def near(index: int) -> slice:
        return slice(max(index + least, 0), index + most + 1)

    return {
        ROWS[row][column]: sum(sum(each[near(column)]) for each in ROWS[near(row)])
        for row in range(SIZE)
        for column in range(SIZE)
    }


@dataclass(frozen=True)
class MinimalBot:
    """The bot named ``"minimal"``, which has two rules and never defends.

    It plays a two-eyed jack if and only if that finishes a line. Otherwise it plays the card
    whose square has the highest sum of positive values in the box around it.

    >>> from linmodseq.games.sequence_board import MinimalBot
    >>> companion = games.SequenceBoard().companion(hand="2s 3s 9h 5h 4h 6h Kd")
    >>> print(companion.suggest("minimal"), companion.suggest(MinimalBot(box=(0, 1))))
    Kd1 2s1

    Args:
        box: how far the box reaches from its square, in rows and in columns alike.
    """

    box: tuple[int, int] = (-2, 1)

    def __post_init__(self) -> None:
        ends = in_order("box", self.box, "two offsets, such as (-2, 1)", 2)
        box = tuple(integer("an offset of box", end, 1 - SIZE, SIZE - 1) for end in ends)
        if len(box) != 2 or not box[0] <= 0 <= box[1]:
            raise LinmodseqError(f"box must be two offsets around 0, such as (-2, 1), not {box}")
        object.__setattr__(self, "box", box)

    def __call__(self, view: BotView, rng: Generator) -> SequenceBoardMove:
        public, hand = public_for_bot(view), view.hand
        if dead := public.dead_cards(hand):
            return move_of(dead[0])
        values, boxes = _values(public, public.side, hand), _boxes(*self.box)

        def best(squares: int) -> int:
            return max(each_square(squares), key=score)

        def score(square: int) -> int:
            own, held = values[_OWN] & boxes[square], values[_HELD] & boxes[square]
            return _OWN * own.bit_count() + _HELD * held.bit_count()

        wild = next((card for card in hand if card in TWO_EYED), None)
        if wild and (squares := public.finishing_squares(public.side, public.open_squares)):
            return public.plays(wild, best(squares))[0]
        if values[_HELD]:
            square = best(values[_HELD])
            return public.plays(public.layout.card_on[square], square)[0]
        for card in hand:
            if card in JACKS and (squares := public.targets(card)):
                return public.plays(card, best(squares))[0]
        return PASS
