"""One game between bots, which its seed and seating decide."""

from __future__ import annotations

import warnings
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from math import isfinite
from typing import Generic, NamedTuple, NotRequired, SupportsIndex, TypeAlias, TypedDict

import numpy as np

from linmodseq._support.arguments import in_order, integer, wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import counted, quoted
from linmodseq.games._analysis.bots import find_bot, quick_play_out
from linmodseq.games._analysis.lineups import lineups
from linmodseq.games._core.protocols import Bot, Game, M, State, V

MAX_MOVES = 10_000
RECORD_VERSION = 2

Bots: TypeAlias = str | Bot[V, M] | Sequence[str | Bot[V, M]]


class Record(TypedDict):
    """One game of a playtest. ``seats`` gives the bot in each seat, by its place in the list.

    A `CardGame`'s has ``version`` 2. One without is from 0.2.0, whose shuffles were different.
    """

    seed: int
    seats: tuple[int, ...]
    scores: tuple[float, ...]
    winners: tuple[int, ...]
    moves: int
    stalled: bool
    version: NotRequired[int]


class Trial(NamedTuple):
    """All that decides one game: its seed, and the bot in each seat."""

    seed: int
    seats: tuple[int, ...]


def check_is_game(game: object) -> None:
    if hasattr(game, "start") and isinstance(game, type):
        raise wrong_type("game", f"an instance, such as {game.__name__}()", game)
    if not hasattr(game, "start"):
        raise wrong_type("game", "an object with a start(seed) method", game)


def property_fault(state: object) -> str | None:
    """A forgotten ``@property`` leaves a method, which is always true."""
    for name in ("player", "is_over", "scores", "winners"):
        if callable(getattr(state, name, None)):
            return f"{name} must be a property, not a method"
    return None


@dataclass(frozen=True)
class Match(Generic[M, V]):
    """A game and the bots that play it; all that a worker needs.

    ``sides`` numbers each seat's team from 0. Seats with the same one of ``places`` share a bot.
    """

    game: Game[M, V]
    names: tuple[str, ...]
    bots: tuple[Bot[V, M], ...]
    sides: tuple[int, ...]
    places: tuple[int, ...]
    max_moves: int

    @classmethod
    def checked(
        cls,
        game: Game[M, V],
        bots: Bots[V, M],
        against: str | Bot[V, M] | None,
        max_moves: SupportsIndex,
    ) -> Match[M, V]:
        """Make a match from a user's arguments."""
        check_is_game(game)
        first = game.start(0)
        if fault := property_fault(first):
            raise LinmodseqError(f"{fault}; games.check(game) finds such faults")
        teams = list(getattr(game, "sides", range(len(first.scores))))
        sides = tuple(map(list(dict.fromkeys(teams)).index, teams))
        given = (
            (bots,)
            if isinstance(bots, str) or callable(bots)
            else in_order("bots", bots, "a list of bots", 1000)
        )
        if against is None:
            places = _repeated_round_table(len(given), sides)
        else:
            _check_room_for_field(len(given), max(sides) + 1)
            given, places = (*given, against), sides
        names, found = zip(*(find_bot(game, bot) for bot in given), strict=True)
        return cls(game, names, found, sides, places, integer("max_moves", max_moves, 1))

    @property
    def seats(self) -> int:
        return len(self.sides)

    def trials(self, seeds: Sequence[int]) -> Iterator[Trial]:
        rng = np.random.default_rng([seeds[0], 2])
        return map(Trial, seeds, lineups(self.places, len(self.bots), rng))

    def play(self, trial: Trial) -> Record:
        record = self.record(trial, *self.last_state(trial))
        check_finite(record)
        return record

    def last_state(self, trial: Trial) -> tuple[int, State[M, V]]:
        """Play a game, and return the number of moves and the state that they lead to."""
        seed, seats = trial
        first, fault = self.game.start(seed), None
        if play_out := quick_play_out(first):
            try:
                bots = [self.bots[bot] for bot in seats]
                last, moves = play_out(bots, self._generators(seed), self.max_moves)
            except Exception as error:  # playing it again, move by move, says where and who
                fault = error
            else:
                return moves, last
        [(moves, last)] = deque(enumerate(self._states_from(first, seed, seats)), maxlen=1)
        if fault:
            raise LinmodseqError(f"in the game with seed {seed}, {fault!r} was raised") from fault
        return moves, last

    def _generators(self, seed: int) -> list[np.random.Generator]:
        return [np.random.default_rng([seed, seat, 1]) for seat in range(self.seats)]

    def record(self, trial: Trial, moves: int, state: State[M, V]) -> Record:
        """Sum up a game from its last state."""
        seed, seats = trial
        try:
            scores, winners = tuple(state.scores), tuple(state.winners) if state.is_over else ()
        except Exception as error:
            raise _failure(seed, moves, "scoring raised", error) from error
        record: Record = {
            "seed": seed,
            "seats": seats,
            "scores": scores,
            "winners": winners,
            "moves": moves,
            "stalled": not state.is_over or getattr(state, "is_stalled", False),
        }
        if hasattr(state, "_as_0_2_0_dealt"):
            record["version"] = RECORD_VERSION
        return record

    def states(
        self, seed: int, seats: Sequence[int], is_from_0_2_0: bool = False
    ) -> Iterator[State[M, V]]:
        """Yield each state of a game, from the deal to the end or the stall."""
        first = self.game.start(seed)
        if is_from_0_2_0 and (dealt_again := getattr(first, "_as_0_2_0_dealt", None)):
            first = dealt_again()
        return self._states_from(first, seed, seats)

    def _states_from(
        self, state: State[M, V], seed: int, seats: Sequence[int]
    ) -> Iterator[State[M, V]]:
        rngs = self._generators(seed)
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


def check_finite(record: Record) -> None:
    if not all(map(isfinite, record["scores"])):
        raise LinmodseqError(
            f"the game with seed {record['seed']} has the scores {quoted(record['scores'])}, but "
            "a mean needs finite ones; use a large number, or name the winners"
        )


def _repeated_round_table(bots: int, sides: Sequence[int]) -> tuple[int, ...]:
    """Give each bot whole teams if they can be shared equally, and else single seats."""
    seats = len(sides)
    if not bots or seats % bots:
        raise LinmodseqError(
            f"{counted(bots, 'bot')} cannot share {counted(seats, 'seat')} equally; give one for "
            "each seat, or set one against a field of another with against= (--against)"
        )
    if len(set(sides)) % bots == 0:
        return tuple(side % bots for side in sides)
    places = tuple(seat % bots for seat in range(seats))
    if len(set(zip(sides, places, strict=True))) == len(set(sides)) * bots:
        warnings.warn(
            "every team has every bot, so each bot shares every win; to compare bots, give one "
            "for each team, or use against= (--against)",
            stacklevel=4,
        )
    return places


def _check_room_for_field(bots: int, sides: int) -> None:
    if not 0 < bots < sides:
        raise LinmodseqError(
            f"with against=, each bot takes one side and the field takes the rest, which cannot be "
            f"done with {counted(bots, 'bot')} for {counted(sides, 'side')}"
        )


def _failure(seed: int, move: int, what: str, error: Exception) -> LinmodseqError:
    return LinmodseqError(
        f"at move {move} of the game with seed {seed}, {what} {type(error).__name__}: {error}"
    )
