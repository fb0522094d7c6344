"""One game between bots, which its seed and seating decide."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, SupportsIndex, TypeAlias, TypedDict

import numpy as np

from linmodseq._errors import LinmodseqError, counted, quoted, wrong_type
from linmodseq._limits import in_order, integer
from linmodseq.games._bots import find_bot
from linmodseq.games._protocols import Bot, Game, M, State, V

MAX_MOVES = 10_000

Bots: TypeAlias = str | Bot[V, M] | Sequence[str | Bot[V, M]]


class Record(TypedDict):
    """One game of a playtest. ``seats`` gives the bot in each seat, by its place in the list."""

    seed: int
    seats: tuple[int, ...]
    scores: tuple[float, ...]
    winners: tuple[int, ...]
    moves: int
    stalled: bool


def check_is_game(game: object) -> None:
    if not hasattr(game, "start") or isinstance(game, type):
        raise wrong_type("game", "an object with a start(seed) method", game)


def property_fault(state: object) -> str | None:
    """A forgotten ``@property`` leaves a method, which is always true."""
    for name in ("player", "is_over", "scores", "winners"):
        if callable(getattr(state, name, None)):
            return f"{name} must be a property, not a method"
    return None


@dataclass(frozen=True)
class Match(Generic[M, V]):
    """A game and the bots that play it; all that a worker needs."""

    game: Game[M, V]
    names: tuple[str, ...]
    bots: tuple[Bot[V, M], ...]
    seats: int
    max_moves: int

    @classmethod
    def checked(cls, game: Game[M, V], bots: Bots[V, M], max_moves: SupportsIndex) -> Match[M, V]:
        """Make a match from a user's arguments."""
        check_is_game(game)
        first = game.start(0)
        if fault := property_fault(first):
            raise LinmodseqError(f"{fault}; games.check(game) finds such faults")
        seats = len(first.scores)
        given = (
            [bots]
            if isinstance(bots, str) or callable(bots)
            else in_order("bots", bots, "a list of bots", 1000)
        )
        if not given or seats % len(given):
            raise LinmodseqError(
                f"{counted(len(given), 'bot')} cannot share {counted(seats, 'seat')} equally; "
                "give one for each seat"
            )
        names, found = zip(*(find_bot(game, bot) for bot in given), strict=True)
        return cls(game, names, found, seats, integer("max_moves", max_moves, 1))

    def records(self, first_trial: int, seeds: Sequence[int]) -> list[Record]:
        return [self._record(trial, seed) for trial, seed in enumerate(seeds, first_trial)]

    def _record(self, trial: int, seed: int) -> Record:
        seats = tuple((seat - trial) % len(self.bots) for seat in range(self.seats))
        [(moves, state)] = deque(enumerate(self.states(seed, seats)), maxlen=1)
        try:
            scores, winners = tuple(state.scores), tuple(state.winners) if state.is_over else ()
        except Exception as error:
            raise _failure(seed, moves, "scoring raised", error) from error
        return {
            "seed": seed,
            "seats": seats,
            "scores": scores,
            "winners": winners,
            "moves": moves,
            "stalled": not state.is_over or getattr(state, "is_stalled", False),
        }

    def states(self, seed: int, seats: Sequence[int]) -> Iterator[State[M, V]]:
        """Yield each state of a game, from the deal to the end or the stall."""
        rngs = [np.random.default_rng([seed, seat, 1]) for seat in range(self.seats)]
        state = self.game.start(seed)
        yield state
        for number in range(1, self.max_moves + 1):
            if state.is_over:
                return
            seat, played = state.player, []
            try:
                played.append(self.bots[seats[seat]](state.view(seat), rngs[seat]))
                state = state.play(played[0])
            except Exception as error:
                with suppress(Exception):  # moves() may be what raised
                    if not state.moves():
                        return
                what = f"played {quoted(str(played[0]))}, which raised" if played else "raised"
                who = f"the bot {self.names[seats[seat]]} in seat {seat}"
                raise _failure(seed, number, f"{who} {what}", error) from error
            yield state


def _failure(seed: int, move: int, what: str, error: Exception) -> LinmodseqError:
    return LinmodseqError(
        f"at move {move} of the game with seed {seed}, {what} {type(error).__name__}: {error}"
    )
