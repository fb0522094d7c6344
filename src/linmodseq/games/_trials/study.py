"""The figures of a review, the games that it plays for them, and what it keeps of each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import isfinite
from numbers import Real
from statistics import fmean
from typing import Any, NamedTuple, SupportsIndex, TypeAlias, TypeVar

import numpy as np

from linmodseq._support.arguments import wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.estimate import Estimate
from linmodseq._support.wording import quoted
from linmodseq.games._core.about import about
from linmodseq.games._core.protocols import Bot, Game, State
from linmodseq.games._trials.bots import SearchBot, find_bot, random_bot
from linmodseq.games._trials.match import MAX_MOVES, Match, Played, Trial

# Each side's share of one game's win; all are 0 if nobody won.
Wins: TypeAlias = tuple[float, ...]

Measures: TypeAlias = Mapping[str, Callable[[Any], float | None]]

_PLAYS_OF_A_DEAL = 4
_PLAYOUTS_FOR_FAVOURITE = 50
_USUAL_GAMES = {"skill": 8, "depth": 1}  # random games are cheap; searched ones are not
_GAMES = {
    "game": 1,
    "luck": _PLAYS_OF_A_DEAL,
    "comebacks": 1 + _PLAYOUTS_FOR_FAVOURITE,
    **{figure: 1 + games for figure, games in _USUAL_GAMES.items()},
}


class Entry(NamedTuple):
    format: str
    meaning: str


FIGURES = {
    "turns": Entry(".1f", "turns in a game"),
    "shortest_tenth": Entry(".0f", "a tenth of games take this many turns or fewer"),
    "longest_tenth": Entry(".0f", "a tenth take this many or more"),
    "options": Entry(".2f", "legal moves at a decision"),
    "forced": Entry(".1%", "moves that were the only one"),
    "wins": Entry(".1%", "games won"),
    "seat_gap": Entry(".1%", "best side's win rate, less the worst's"),
    "ties": Entry(".1%", "games with a shared win, or no winner"),
    "stalls": Entry(".1%", "games that stalled"),
    "margin": Entry(".2f", "gap in score between first and second"),
    "luck": Entry("z.2f", "how far the cards fix the result, from 0 to 1"),
    "comebacks": Entry(".1%", "winners who were not the favourite half-way"),
    "skill": Entry("z.2f", "what search gains on random play, up to 1"),
    "depth": Entry("z.2f", "what four times the search gains, up to 1"),
}
SEARCHED = ("comebacks", "skill", "depth")
UP_TO_ONE = ("forced", "wins", "seat_gap", "ties", "stalls", "luck", *SEARCHED)
OF_RIVALS = ("seat_gap", "ties", "margin", "comebacks")
SERIOUS_STALLS = 0.05


def written(name: str, estimate: Estimate) -> str:
    """Write a figure, or one of the designer's own measures, with its interval."""
    return format(estimate, FIGURES[name].format if name in FIGURES else "")


class Replayed(NamedTuple):
    """One deal, played several times at random."""

    seed: int
    wins: tuple[Wins, ...]


class Comeback(NamedTuple):
    """How far a game's winner was not the favourite half-way; None if no one side won."""

    seed: int
    share: float | None


class Duel(NamedTuple):
    """What a side won with the better bot, and on the same deal with the others' bot."""

    figure: str
    seed: int
    side: int
    better: float
    usual: float


Outcome: TypeAlias = Played | Replayed | Comeback | Duel
Kind = TypeVar("Kind", bound=Outcome)


def of_kind(kind: type[Kind], outcomes: Iterable[Outcome]) -> list[Kind]:
    return [outcome for outcome in outcomes if isinstance(outcome, kind)]


def duels_of(figure: str, outcomes: Iterable[Outcome]) -> list[Duel]:
    return [duel for duel in of_kind(Duel, outcomes) if duel.figure == figure]


class Task(NamedTuple):
    """One trial: a plain ``"game"``, or one for the figure so named, with a side for search."""

    kind: str
    seed: int
    side: int = 0

    @property
    def games(self) -> int:
        """The most games that it plays, whole or in part."""
        return _GAMES[self.kind]


@dataclass(frozen=True)
class Study:
    """A game, its bot and the figures wanted; all that a worker needs.

    ``names`` are the standard figures to measure. ``absent`` says why each other one is not.
    ``asked`` are those that the user named, and so would miss.
    """

    match: Match[Any, Any]
    names: tuple[str, ...]
    absent: Mapping[str, str]
    measures: Measures
    asked: tuple[str, ...]

    @classmethod
    def checked(
        cls,
        game: Game[Any, Any],
        bot: str | Bot[Any, Any] = "random",
        *,
        only: str | Iterable[str] | None = None,
        measures: Measures | None = None,
        max_moves: SupportsIndex = MAX_MOVES,
    ) -> Study:
        """Make a study from a user's arguments. ``only`` may name measures, which are all taken."""
        if not isinstance(bot, str) and not callable(bot):
            raise wrong_type("bot", "one name or function, which plays every seat", bot)
        match = Match.checked(game, bot, None, max_moves)
        own = read_measures(measures)
        wanted = FIGURES if only is None else read_names(only, own)
        absent = {name: "only= left it out" for name in FIGURES if name not in wanted}
        absent |= _meaningless(match)
        names = tuple(name for name in FIGURES if name not in absent)
        return cls(match, names, absent, own, () if only is None else tuple(wanted))

    @property
    def sides(self) -> int:
        return max(self.match.sides) + 1

    def tasks(self, root: int, numbers: range) -> Iterator[Task]:
        """Yield a game for each number, and as many games again if ``luck`` is wanted."""
        needs_games = bool(self.measures or set(self.names) - {"luck", *SEARCHED})
        for number in numbers:
            seed = _seed(root, number)
            if needs_games:
                yield Task("game", seed)
            if "luck" in self.names and number % _PLAYS_OF_A_DEAL == 0:
                yield Task("luck", seed)

    def search_tasks(self, root: int, numbers: range) -> Iterator[Task]:
        """Yield a trial of each wanted figure that needs search, for each number."""
        for number in numbers:
            for name in SEARCHED:
                if name in self.names:
                    yield Task(name, _seed(root, number), number % self.sides)

    def play(self, task: Task) -> Outcome:
        match task.kind:
            case "game":
                return self._game(task.seed)
            case "luck":
                return self._replayed(task.seed)
            case "comebacks":
                return self._comeback(task.seed)
        return self._duel(task)

    def first_game(self, task: Task) -> tuple[Match[Any, Any], Trial]:
        """Give the bots and the seating of the game with which a task begins."""
        match, seats = self.match, (0,) * self.match.seats
        if task.kind == "luck":
            match = replace(match, names=("random",), bots=(random_bot,))
        elif task.kind in _USUAL_GAMES:
            search: Any = find_bot(match.game, "search")[1]
            if task.kind == "skill":
                match = replace(match, names=("random", "search"), bots=(random_bot, search))
            else:
                weaker = replace(search, playouts=max(search.playouts // 4, 1))
                match = replace(match, names=("search", "search"), bots=(weaker, search))
            seats = tuple(int(side == task.side) for side in match.sides)
        return match, Trial(task.seed, seats)

    def _game(self, seed: int) -> Played:
        tally = _Tally(counts_options="options" in self.names or "forced" in self.names)
        played, last = self.match.play_out(Trial(seed, (0,) * self.match.seats), tally.add)
        return played._replace(
            turns=tally.turns if self.match.seats > 1 else played.moves,
            options=tally.options,
            forced=tally.forced,
            margin=self._margin(played.scores) if "margin" in self.names else None,
            measures=tuple(_measured(*measure, last, seed) for measure in self.measures.items()),
        )

    def _margin(self, scores: Sequence[float]) -> float | None:
        """Give the first side's lead on the second, or None if nobody has scored."""
        if not any(scores):
            return None
        by_side: list[list[float]] = [[] for _ in range(self.sides)]
        for side, score in zip(self.match.sides, scores, strict=True):
            by_side[side].append(score)
        combine = sum if about(self.match.game).adds_scores else fmean
        *_, second, first = sorted(float(combine(each)) for each in by_side)
        return first - second

    def _replayed(self, seed: int) -> Replayed:
        first = self.match.game.start(seed)
        return Replayed(seed, self._playouts(first, random_bot, seed, _PLAYS_OF_A_DEAL))

    def _comeback(self, seed: int) -> Comeback:
        match, trial = self.first_game(Task("comebacks", seed))
        record = match.play(trial)
        if 1 not in (wins := record.wins):
            return Comeback(seed, None)
        half_way = next(islice(match.states(trial), record.moves // 2, None))
        bot = match.bots[0]
        if isinstance(bot, SearchBot):
            bot = bot.policy or random_bot
        # From the next seed, so that no playout repeats the choices of the game itself.
        playouts = self._playouts(half_way, bot, seed, _PLAYOUTS_FOR_FAVOURITE, skip=1)
        chances = np.sum(playouts, axis=0)
        favourites = np.isclose(chances, chances.max())
        return Comeback(seed, float(1 - favourites[wins.index(1)] / favourites.sum()))

    def _duel(self, task: Task) -> Duel:
        match, trial = self.first_game(task)
        better = match.play(trial).wins[task.side]
        first = match.game.start(task.seed)
        usual = self._playouts(first, match.bots[0], task.seed, _USUAL_GAMES[task.kind])
        return Duel(*task, better, fmean(wins[task.side] for wins in usual))

    def _playouts(
        self, state: State[Any, Any], bot: Bot[Any, Any], seed: int, count: int, skip: int = 0
    ) -> tuple[Wins, ...]:
        """Play on from one state several times. Only the bot's choices differ."""
        match, seats = replace(self.match, bots=(bot,)), (0,) * self.match.seats
        return tuple(match.play(Trial(seed, seats, state, skip + n)).wins for n in range(count))


@dataclass(slots=True)
class _Tally:
    """Totals over a game's moves. A turn is a stretch of moves by one seat."""

    counts_options: bool
    turns: int = 0
    options: int = 0
    forced: int = 0
    last_seat: int | None = None

    def add(self, seat: int, move: object, moves: Callable[[], Sequence[object]]) -> None:
        self.turns += seat != self.last_seat
        self.last_seat = seat
        if self.counts_options:
            self.options += (options := len(moves()))
            self.forced += options == 1


def _seed(root: int, number: int) -> int:
    """Derive a game's seed, small enough for JSON and pandas to keep exactly."""
    return int(np.random.SeedSequence([root, number]).generate_state(1, np.uint64)[0]) >> 12


def read_names(only: str | Iterable[str], measures: Iterable[str]) -> list[str]:
    """Validate the names of some figures or measures."""
    if not isinstance(only, Iterable):
        raise wrong_type("only", "a list of figures' names", only)
    names, known = [only] if isinstance(only, str) else list(only), [*FIGURES, *measures]
    for name in names:
        if name not in known:
            raise LinmodseqError(
                f"no figure is called {quoted(name)}; there are {', '.join(known)}"
            )
    if not names and len(known) == len(FIGURES):
        raise LinmodseqError("only is empty; name a figure, or leave it out to get them all")
    return names


def read_measures(measures: Measures | None) -> Measures:
    if measures is None:
        return {}
    if not isinstance(measures, Mapping):
        raise wrong_type("measures", "a dict from names to functions of the last state", measures)
    for name, measure in measures.items():
        if not isinstance(name, str):
            raise wrong_type("a measure's name", "text", name)
        if name in FIGURES:
            raise LinmodseqError(f"a review has its own {quoted(name)}; rename your measure")
        if not callable(measure):
            raise wrong_type(f"the measure {quoted(name)}", "a function of the last state", measure)
    return dict(measures)


def _meaningless(match: Match[Any, Any]) -> dict[str, str]:
    """Say why each figure that cannot apply to a game does not."""
    if max(match.sides):
        reasons = {"wins": "it is for games with one side; see seat_gap"}
    else:
        reasons = dict.fromkeys(OF_RIVALS, "the game has only one side")
    if not isinstance(find_bot(match.game, "search")[1], SearchBot):
        reasons["depth"] = "the game's search bot is not a SearchBot, so has no playouts to cut"
    elif not hasattr(match.game.start(0).view(0), "sample"):
        reasons |= dict.fromkeys(("skill", "depth"), "search needs views that have sample()")
    return reasons


def _measured(
    name: str, measure: Callable[[Any], object], state: State[Any, Any], seed: int
) -> float | None:
    where = f"in the game with seed {seed}, the measure {quoted(name)}"
    try:
        value = measure(state)
    except Exception as error:
        raise LinmodseqError(f"{where} raised {type(error).__name__}: {error}") from error
    if value is None:
        return None
    if isinstance(value, bool | np.bool_):
        return bool(value)
    if not isinstance(value, Real) or not isfinite(value):
        raise LinmodseqError(f"{where} gave {quoted(value)}, not a finite number or None")
    return float(value)
