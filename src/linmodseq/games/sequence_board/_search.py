"""Monte Carlo search, tuned for Sequence.

Whole playouts are too noisy to tell good moves apart, so they stop early, and
`chance_of_winning` estimates the result.
"""

from __future__ import annotations

from collections.abc import Sequence
from heapq import nlargest
from math import exp, fsum, log1p, sqrt
from operator import itemgetter, mul

from linmodseq.games._core.protocols import State
from linmodseq.games._trials.bots import SearchBot
from linmodseq.games.sequence_board._board import (
    CORNERS,
    JACKS,
    LINE_NAME,
    ONE_EYED,
    TWO_EYED,
)
from linmodseq.games.sequence_board._greedy import WINNING, MoveWeigher, greedy
from linmodseq.games.sequence_board._move import SequenceBoardMove
from linmodseq.games.sequence_board._public import BotView, PublicState, public_for_bot, public_of

_CANDIDATES = 4
# An unblocked line is worth _PROMISE[chips][held]: the side has ``chips`` in it, and holds the
# cards of ``held`` of its open squares.
_PROMISE = [[3.5**chips * 2.8**held for held in range(6)] for chips in range(6)]
# Log-odds of winning for each term of `_strength`, by the lines still needed; they come from a
# logistic regression on games of greedy against itself, the benchmark `fit-search`.
_WEIGHTS = {
    2: (0.0, 1.11, 0.78, 0.52, 0.05, 0.69, 0.09),
    1: (1.77, 1.02, 1.24, 0.63, 0.11, 3.04, 1.74),
}


def shortlist(view: BotView) -> list[SequenceBoardMove]:
    """List the moves that greedy rates nearly as high as its best.

    Once one more line could win the game, add the best move for each kind of jack. The list is
    empty if greedy's move needs no search: an exchange, a pass or a win.
    """
    public = public_for_bot(view)
    moves = list(MoveWeigher(public, view.hand).weighed(every_jack_move=True))
    best = nlargest(_CANDIDATES, moves, key=itemgetter(0))
    if public.dead_cards(view.hand) or not best:
        return []
    best_worth, best_card, _ = best[0]
    if best_worth > WINNING / 2:
        return []
    least_worth = best_worth - abs(best_worth) / 2
    kept = [(worth, card, square) for worth, card, square in best if worth >= least_worth]
    if any(public.lines) or public.lines_to_win == 1:
        if best_card in JACKS:
            kept = best
        for jacks in (ONE_EYED, TWO_EYED):
            kept += nlargest(1, (move for move in moves if move[1] in jacks), key=itemgetter(0))
    return [move for _, card, square in dict.fromkeys(kept) for move in public.plays(card, square)]


def chance_of_winning(state: State[SequenceBoardMove, BotView], seat: int) -> float:
    """Estimate a seat's chance, from the board and the hand of each side's next player."""
    public = public_of(state.view(None))
    sides = len(public.chips)
    if public.is_over:
        return float(seat in public.winners) if public.winners else 1 / sides
    odds = {}
    for ahead in range(sides):
        player = (public.player + ahead) % public.seats
        side = player % sides
        odds[side] = exp(_strength(public, side, state.view(player).hand))
    return odds[seat % sides] / sum(odds.values())


def _strength(public: PublicState, side: int, hand: Sequence[str]) -> float:
    """Return a side's log-odds of winning, up to a constant that all sides share."""
    owned, opposing = public.chips[side] | CORNERS, sum(public.chips) - public.chips[side]
    held, locked = public.layout.squares_of(hand) & public.open_squares, public.locked_squares(side)
    promise = sum(
        _PROMISE[(line & owned).bit_count()][(line & held).bit_count()]
        for line in LINE_NAME
        if not line & opposing and not (locked and (line & locked).bit_count() > 1)
    )
    finishing = public.finishing_squares(side, public.open_squares)
    two_eyed_jacks = sum(map(hand.count, TWO_EYED))
    terms = (
        1,
        log1p(promise),
        two_eyed_jacks,
        sum(map(hand.count, ONE_EYED)),
        sqrt(finishing.bit_count()),
        bool(finishing & held),
        bool(finishing and two_eyed_jacks),
    )
    return fsum(map(mul, _WEIGHTS[public.lines_to_win - len(public.lines[side])], terms))


SEARCH = SearchBot(120, policy=greedy, depth=2, value=chance_of_winning, shortlist=shortlist)
