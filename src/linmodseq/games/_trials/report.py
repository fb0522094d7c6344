"""What a playtest found."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any, Generic, SupportsIndex

from linmodseq._drawing.grid import html_table, text_table
from linmodseq._support.arguments import integer, wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.estimate import Estimate, mean, share
from linmodseq._support.wording import counted, quoted, shortened
from linmodseq.games._core.protocols import M, State, V
from linmodseq.games._trials.match import RECORD_VERSION, Match, Played, Record, Trial
from linmodseq.games._trials.plots import plot, plot_rows

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_SIDE_BY_SIDE = 3
_RESULTS = ("moves", "scores", "winners", "stalled")

_SHARES = ("win_rates", "seat_win_rates", "stall_rate")
_FIGURES = ("length", "scores", *_SHARES)


class VariantRecord(Record):
    """One game of a comparison."""

    variant: str


class Report(Generic[M, V]):
    """The results of `playtest`, each an `~linmodseq.Estimate` with a 95% interval.

    It prints as a table, and displays as one in a notebook. A win shared between sides counts
    as an equal fraction for each. Reports are equal when their records are.

    >>> report = games.playtest(games.Rummy(Rules(Pack(5, 2))), "greedy", trials=10, seed=1)
    >>> len(report.win_rates), len(report.seat_win_rates), report.stall_rate.value
    (1, 2, 0.0)

    Attributes:
        bots: the bots' names, in the order given.
        win_rates: the share of games that each bot won, from any of its seats.
        seat_win_rates: the share of games won from each seat.
        scores: each bot's mean score.
        length: the mean number of moves in a game.
        stall_rate: the share of games that stalled.
    """

    bots: tuple[str, ...]
    win_rates: tuple[Estimate, ...]
    seat_win_rates: tuple[Estimate, ...]
    scores: tuple[Estimate, ...]
    length: Estimate
    stall_rate: Estimate

    def __init__(self, match: Match[M, V], records: Sequence[Played], /) -> None:
        self._match, self._records = match, tuple(records)

        def shares(figure: str, count: int) -> tuple[Estimate, ...]:
            totals = (sum(by_game(match, records, figure, at)) for at in range(count))
            return tuple(share(total, len(records)) for total in totals)

        bots = len(match.bots)
        self.bots = match.names
        self.win_rates = shares("win_rates", bots)
        self.seat_win_rates = shares("seat_win_rates", match.seats)
        self.scores = tuple(mean(by_game(match, records, "scores", bot)) for bot in range(bots))
        self.length = mean(by_game(match, records, "length"), least=0)
        [self.stall_rate] = shares("stall_rate", 1)

    def _by_seed(self, figure: str, index: SupportsIndex | str | None) -> dict[int, float]:
        at = read_index(self._match, figure, index)
        values = by_game(self._match, self._records, figure, at)
        return {record.seed: value for record, value in zip(self._records, values, strict=True)}

    def records(self) -> list[Record]:
        """Return a plain dict for each game, ready for ``pandas.DataFrame``.

        ``seats`` gives the bot in each seat, by its place in `bots`; ``moves`` is their number.
        A `CardGame`'s also has a ``version``, which `replay` needs.

        >>> report = games.playtest(games.Rummy(Rules(Pack(5, 2))), "greedy", trials=1, seed=1)
        >>> list(report.records()[0])
        ['seed', 'seats', 'scores', 'winners', 'moves', 'stalled']
        """
        return [record.record() for record in self._records]

    def replay(self, record: Record | Mapping[str, Any]) -> list[State[M, V]]:
        """Play one of the games again from its record, and return every state in turn.

        They are the game's own states, though a type checker knows them only as `State`.

        >>> report = games.playtest(games.Rummy(Rules(Pack(5, 2))), "greedy", trials=1, seed=1)
        >>> [record] = report.records()
        >>> report.replay(record)[-1].scores == record["scores"]
        True

        Raises:
            LinmodseqError: if the game does not end as the record says, as when a bot has changed.
        """
        if isinstance(record, SupportsIndex):
            raise wrong_type("record", "one of records()", record)
        if "seed" not in record or "seats" not in record:
            raise LinmodseqError(f"a record needs 'seed' and 'seats', but is {quoted(record)}")
        match = self._match
        last_bot = len(match.bots) - 1
        seats = tuple(integer("each of seats", bot, 0, last_bot) for bot in record["seats"])
        if len(seats) != match.seats:
            raise LinmodseqError(
                f"the record has {counted(len(seats), 'seat')}, but this game has {match.seats}"
            )
        trial = Trial(integer("seed", record["seed"], 0), seats)
        # A record that has been cut down may have lost its version, so is taken to be today's.
        is_old = record.get("version") != RECORD_VERSION and all(key in record for key in _RESULTS)
        states = list(match.states(trial, is_from_0_2_0=is_old))
        _check_same_result(record, match.record(trial, len(states) - 1, states[-1]).record())
        return states

    def plot(self) -> Figure:
        """Plot the win rates and the games' lengths; it needs the extra ``plot``.

        >>> report = games.playtest(games.Rummy(Rules(Pack(5, 2))), "greedy", trials=5, seed=1)
        >>> report.plot().savefig("report.png")
        """
        return _plot({"": self})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Report):
            return NotImplemented
        return (self.bots, self._records) == (other.bots, other._records)

    def __hash__(self) -> int:
        return hash((self.bots, self.win_rates, self.length))

    def __repr__(self) -> str:
        return text_table(_table({"mean (95% interval)": self}))

    def _repr_html_(self) -> str:
        return html_table(_table({"mean (95% interval)": self}))


class Comparison(Mapping[str, Report[M, V]]):
    """The results of `compare`: a `Report` for each variant's name.

    Up to three variants print and plot side by side, and more take a row each.

    >>> variants = {"A2": games.Rummy(Rules(Pack(5, 2)))}
    >>> list(games.compare(variants, "greedy", trials=5, seed=1))
    ['A2']
    """

    def __init__(self, reports: dict[str, Report[M, V]], /) -> None:
        self._reports = reports

    def difference(
        self, first: str, second: str, figure: str, index: SupportsIndex | str | None = None
    ) -> Estimate:
        """Estimate one variant's figure less another's, from pairs of games with the same seed.

        The more alike they play, the narrower the interval. If it leaves out 0, they differ.

        >>> variants = {str(n): games.Rummy(Rules(Pack(5, 2), min_length=n)) for n in (3, 4)}
        >>> result = games.compare(variants, "greedy", trials=20, seed=1)
        >>> result.difference("4", "3", "length").low > 0
        True

        Args:
            first: a variant's name.
            second: the name of the variant to subtract.
            figure: the name of a figure of `Report`, such as ``"length"`` or ``"win_rates"``.
            index: which seat or bot, if the figure has several; a bot may be given by name.
        """
        for name in (first, second):
            if name not in self._reports:
                names = shortened(", ".join(map(repr, self)))
                raise LinmodseqError(f"no variant is called {quoted(name)}; there are {names}")
        one, other = (self[name]._by_seed(figure, index) for name in (first, second))  # noqa: SLF001
        return paired_difference(one, other, figure)

    def records(self) -> list[VariantRecord]:
        """Return every variant's `Report.records`, each with the ``variant``'s name.

        >>> result = games.compare({"A2": games.Rummy(Rules(Pack(5, 2)))}, "greedy", trials=1)
        >>> list(result.records()[0])
        ['variant', 'seed', 'seats', 'scores', 'winners', 'moves', 'stalled']
        """
        return [{"variant": name, **each} for name in self for each in self[name].records()]

    def plot(self) -> Figure:
        """Plot the variants' win rates and lengths together; it needs the extra ``plot``.

        >>> result = games.compare({"A2": games.Rummy(Rules(Pack(5, 2)))}, "greedy", trials=5)
        >>> result.plot().savefig("variants.png")
        """
        return _plot(self)

    def __getitem__(self, name: str) -> Report[M, V]:
        return self._reports[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._reports)

    def __len__(self) -> int:
        return len(self._reports)

    def __repr__(self) -> str:
        return text_table(_table(self) if len(self) <= _MOST_SIDE_BY_SIDE else _rows(self))

    def _repr_html_(self) -> str:
        return html_table(_table(self) if len(self) <= _MOST_SIDE_BY_SIDE else _rows(self))


def _check_same_result(record: Mapping[str, Any], replayed: Mapping[str, Any]) -> None:
    for key in _RESULTS:
        now = replayed[key]
        # A record that has been through JSON or pandas has lists or arrays for its tuples.
        then = type(now)(record.get(key, now))
        if then != now:
            raise LinmodseqError(
                f"the replay has {key}={quoted(now)}, but the record has {quoted(then)}: the rules "
                "or a bot differ from those that played, or a bot remembers earlier games or uses "
                "chance that is not from its generator"
            )


def _rates(report: Report[Any, Any]) -> dict[str, Estimate]:
    seats = {f"seat {seat}": rate for seat, rate in enumerate(report.seat_win_rates)}
    bots = dict(zip(_labels(report), report.win_rates, strict=True)) if len(report.bots) > 1 else {}
    return bots | seats


def _labels(report: Report[Any, Any]) -> list[str]:
    names = report.bots
    return [f"{name} [{at}]" if names.count(name) > 1 else name for at, name in enumerate(names)]


def _figures(report: Report[Any, Any], write: Callable[[Estimate, str], str]) -> dict[str, str]:
    scores = zip(_labels(report), report.scores, strict=True)
    return {
        **{f"wins, {who}": write(rate, ".1%") for who, rate in _rates(report).items()},
        **{f"score, {who}": write(score, "z.2f") for who, score in scores},
        "moves in a game": write(report.length, ".1f"),
        "stalled": write(report.stall_rate, ".1%"),
    }


def _table(
    reports: Mapping[str, Report[Any, Any]], write: Callable[[Estimate, str], str] = format
) -> list[list[str]]:
    columns = [_figures(report, write) for report in reports.values()]
    trials = [len(report.records()) for report in reports.values()]
    labels = dict.fromkeys(label for column in sorted(columns, key=len)[::-1] for label in column)
    rows = [[label, *(column.get(label, "") for column in columns)] for label in labels]
    if len(set(trials)) > 1:  # a comparison that was cut short
        return [["", *map(str, reports)], ["games", *(f"{each:,}" for each in trials)], *rows]
    return [[counted(trials[0], "game"), *map(str, reports)], *rows]


def _rows(reports: Mapping[str, Report[Any, Any]]) -> list[list[str]]:
    return [list(row) for row in zip(*_table(reports, _with_margin), strict=True)]


def _with_margin(estimate: Estimate, spec: str) -> str:
    """Write an interval briefly, by its longer side."""
    margin = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return f"{estimate.value:{spec}} ±{margin:{spec}}".removesuffix("%")


def _plot(reports: Mapping[str, Report[Any, Any]]) -> Figure:
    rates = {str(name): _rates(report) for name, report in reports.items()}
    lengths = [[record["moves"] for record in report.records()] for report in reports.values()]
    if len(reports) <= _MOST_SIDE_BY_SIDE:
        return plot(rates, lengths)
    return plot_rows(rates, lengths, [report.length for report in reports.values()])


def by_game(
    match: Match[Any, Any], games: Sequence[Played], figure: str, at: int = 0
) -> list[float]:
    """Give the values whose mean is a figure of `Report`, for the bot or seat ``at``."""

    def seats_of_bot(game: Played) -> list[int]:
        return [seat for seat, sitting in enumerate(game.seats) if sitting == at]

    def win(game: Played, seats: Sequence[int]) -> float:
        return sum(game.wins[side] for side in {match.sides[s] for s in seats if s in game.winners})

    match figure:
        case "win_rates":
            return [win(game, seats_of_bot(game)) for game in games]
        case "seat_win_rates":
            return [win(game, [at]) for game in games]
        case "scores":
            return [fmean([game.scores[seat] for seat in seats_of_bot(game)]) for game in games]
        case "length":
            return [game.moves for game in games]
    return [game.stalled for game in games]


def read_index(match: Match[Any, Any], figure: str, index: SupportsIndex | str | None) -> int:
    """Validate a figure's name, and the bot or seat that it is wanted for."""
    if figure not in _FIGURES:
        known = ", ".join(_FIGURES)
        raise LinmodseqError(f"no figure is called {quoted(figure)}; there are {known}")
    if figure in ("length", "stall_rate"):
        if index is not None:
            raise LinmodseqError(f"{figure} is one figure, so it takes no index")
        return 0
    whose, count = ("seat", match.seats) if figure == "seat_win_rates" else ("bot", len(match.bots))
    if whose == "bot" and isinstance(index, str) and match.names.count(index) == 1:
        return match.names.index(index)
    if isinstance(index, str) or (index is None and count > 1):
        raise LinmodseqError(f"say which {whose}'s {figure}, with an index from 0 to {count - 1}")
    return 0 if index is None else integer("index", index, 0, count - 1)


def paired_difference(
    first: Mapping[int, float], second: Mapping[int, float], figure: str
) -> Estimate:
    """Estimate the mean difference between values with the same seed."""
    gaps = [value - second[seed] for seed, value in first.items() if seed in second]
    if not gaps:
        raise LinmodseqError("these variants finished no game with the same seed")
    plain = mean(gaps)
    if figure not in _SHARES:
        return plain
    # One more pair that differs each way allows for differences too rare to have been seen.
    padded = mean([*gaps, 1, -1])
    low, high = min(padded.low, plain.value), max(padded.high, plain.value)
    return Estimate(plain.value, max(low, -1.0), min(high, 1.0))
