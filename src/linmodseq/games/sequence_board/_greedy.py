"""The bot that weighs every line through a square, for its own side and against the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter

from numpy.random import Generator

from linmodseq.games.sequence_board._board import (
    CORNERS,
    LINES_THROUGH,
    ONE_EYED,
    TWO_EYED,
    each_square,
)
from linmodseq.games.sequence_board._move import PASS, SequenceBoardMove, move_of
from linmodseq.games.sequence_board._public import BotView, PublicState, public_for_bot

# The weights are those that the benchmark's section fit-greedy prints.
# The worth of adding a chip to a line is _BUILDING[chips][held]: the side has ``chips`` in the
# line already, and holds the cards of ``held`` of its other squares. A fifth chip finishes it.
_FINISHING = 266.0
_BUILDING = (*([4.07**chips * 2.17**held for held in range(5)] for chips in range(4)), [_FINISHING])
# The worth of blocking an opponent's line, by the number of their chips in it:
_SPOILING = (1.22, 2.79, 5.7, 10.1, 25.4, 0.0)
_STOPPING_A_WIN = 184.0
WINNING = 1e6
# What a jack is worth if it is kept:
_KEEPING_TWO_EYED, _KEEPING_ONE_EYED = 140.0, 47.0
# Removing a chip earns this share of the worth of placing ours there; twice if we hold its card.
_CLEARING = 0.52

WeighedMove = tuple[float, str, int]  # worth, card, square


def greedy(view: BotView, rng: Generator) -> SequenceBoardMove:
    """Exchange a dead card, or make the move that is worth most at once."""
    public = public_for_bot(view)
    if dead := public.dead_cards(view.hand):
        return move_of(dead[0])
    best = max(MoveWeigher(public, view.hand).weighed(), key=itemgetter(0), default=None)
    if best is None:
        return PASS
    _, card, square = best
    return public.plays(card, square)[0]


class MoveWeigher:
    """Weighs the moves of the player whose turn it is."""

    def __init__(self, public: PublicState, hand: Sequence[str]) -> None:
        side, covered, free = public.side, sum(public.chips), public.open_squares
        self._public, self._hand = public, hand
        self._held = public.layout.squares_of(hand) & free
        self._owned, self._opposing = public.chips[side] | CORNERS, covered - public.chips[side]
        self._locked = public.locked_squares(side)
        self._finishing = public.finishing_squares(side, free)
        # For each rival: its chips and the corners, the other sides' chips, its locked squares.
        self._rivals: list[tuple[int, int, int]] = []
        self._threats = 0  # open squares on which a rival would finish a line
        self._winning_threats = 0  # those on which a rival would win
        for rival, chips in enumerate(public.chips):
            if rival != side:
                self._rivals.append(
                    (chips | CORNERS, covered - chips, public.locked_squares(rival))
                )
                threats = public.finishing_squares(rival, free)
                self._threats |= threats
                if len(public.lines[rival]) + 1 == public.lines_to_win:
                    self._winning_threats |= threats

    def weighed(self, *, every_jack_move: bool = False) -> Iterator[WeighedMove]:
        """Yield each move with its worth. For speed, jacks are tried only on nearly full lines."""
        every_jack_move = every_jack_move or not self._held
        for square in each_square(self._held):
            yield self._worth_of_placing(square), self._public.layout.card_on[square], square
        if card := next((card for card in self._hand if card in TWO_EYED), None):
            squares = (
                self._public.open_squares if every_jack_move else self._finishing | self._threats
            )
            for square in each_square(squares):
                yield self._worth_of_placing(square) - _KEEPING_TWO_EYED, card, square
        if card := next((card for card in self._hand if card in ONE_EYED), None):
            squares = self._public.targets(card)
            for square in each_square(
                squares if every_jack_move else self._chips_worth_removing(squares)
            ):
                yield self._worth_of_removing(square) - _KEEPING_ONE_EYED, card, square

    def _chips_worth_removing(self, chips: int) -> int:
        """Pick the chips that block our line of four, or are in an opponent's line of four."""
        found = self._public.finishing_squares(self._public.side, chips)
        for square in each_square(self._threats):
            for line in LINES_THROUGH[square]:
                if (line & (self._opposing | CORNERS)).bit_count() == 4:
                    found |= line
        return found & chips

    def _worth_of_placing(self, square: int) -> float:
        public = self._public
        if square & self._finishing:
            [lines, *_] = public.outcomes(public.side, square)
            if len(lines) >= public.lines_to_win:
                return WINNING
        return self._building_worth(square) + self._spoiling_worth(square)

    def _worth_of_removing(self, square: int) -> float:
        holds_its_card = self._public.layout.card_on[square] in self._hand
        share = 2 * _CLEARING if holds_its_card else _CLEARING
        return self._spoiling_worth(square) + share * self._building_worth(square)

    def _building_worth(self, square: int) -> float:
        owned, locked, worth = self._owned, self._locked, 0.0
        opposing, held = self._opposing & ~square, self._held & ~square
        for line in LINES_THROUGH[square]:
            # A line is possible if no opposing chip is in it, and at most one locked chip.
            if not line & opposing and not (locked and (line & locked).bit_count() > 1):
                worth += _BUILDING[(line & owned).bit_count()][(line & held).bit_count()]
        return worth

    def _spoiling_worth(self, square: int) -> float:
        worth = 0.0
        for owned, opposing, locked in self._rivals:
            for line in LINES_THROUGH[square]:
                if not line & opposing and not (locked and (line & locked).bit_count() > 1):
                    chips = (line & owned).bit_count()
                    worth += _SPOILING[chips]
                    if chips == 4 and line & self._winning_threats:
                        worth += _STOPPING_A_WIN
        return worth
