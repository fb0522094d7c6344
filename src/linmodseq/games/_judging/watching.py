"""Counting a game's turns and options as it is played, in constant memory."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from numpy.random import Generator

from linmodseq.games._analysis.bots import random_bot
from linmodseq.games._analysis.match import Match, Trial
from linmodseq.games._card_game.state import CardGameState
from linmodseq.games._core.protocols import State
from linmodseq.games._judging.at_random import watched_at_random


@dataclass(slots=True)
class Tally:
    """Totals over a game's moves. A turn is a stretch of moves by one seat."""

    moves: int = 0
    turns: int = 0
    options: int = 0
    forced: int = 0
    last_seat: int | None = None

    def add(self, seat: int, options: int) -> None:
        self.moves += 1
        self.turns += seat != self.last_seat
        self.options += options
        self.forced += options == 1
        self.last_seat = seat


def watched(
    match: Match[Any, Any], seed: int, *, counts_options: bool
) -> tuple[Tally, State[Any, Any]]:
    """Play a game of a match that has one bot, and return its tally and its last state."""
    if match.bots[0] is random_bot and isinstance(first := match.game.start(seed), CardGameState):
        with suppress(Exception):  # playing it again, below, says where and who
            tally = Tally()
            return tally, watched_at_random(first, seed, match.max_moves, tally.add)
    tally, seats = Tally(), tuple(range(match.seats))

    def watcher(seat: int, view: Any, rng: Generator) -> Any:
        move = match.bots[0](view, rng)
        tally.add(seat, len(view.moves()) if counts_options else 0)
        return move

    watchers = tuple(partial(watcher, seat) for seat in seats)
    seated = replace(match, bots=watchers, names=match.names * match.seats)
    return tally, seated.last_state(Trial(seed, seats))[1]
