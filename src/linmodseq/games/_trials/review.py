"""A review: playing its games, and showing what they found."""

from __future__ import annotations

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from io import BytesIO
from textwrap import fill
from typing import TYPE_CHECKING, SupportsIndex

from linmodseq._drawing.grid import html_table, text_table
from linmodseq._support.arguments import integer
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.estimate import Estimate
from linmodseq._support.random import Seed, generator
from linmodseq._support.wording import counted, in_words, quoted
from linmodseq.games._core.protocols import Bot, Game, M, V
from linmodseq.games._trials.batches import collect
from linmodseq.games._trials.figures import figures
from linmodseq.games._trials.findings import Finding, findings, side_names, win_rates
from linmodseq.games._trials.match import MAX_MOVES, Played
from linmodseq.games._trials.playtest import attach_partial
from linmodseq.games._trials.plots import plot_review
from linmodseq.games._trials.study import (
    FIGURES,
    SEARCHED,
    UP_TO_ONE,
    Comeback,
    Duel,
    Measures,
    Outcome,
    Replayed,
    Study,
    of_kind,
    written,
)

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from matplotlib.figure import Figure

_WIDTH = 92
_NO_EVIDENCE = {
    "options": "no move was made",
    "forced": "no move was made",
    "margin": "nobody scored",
    "luck": "every random game had the same result, or there were too few",
    "comebacks": "no game had a single winner",
    "skill": "random play never lost",
    "depth": "the weaker search never lost",
}

_MOST_TRIALS = 10**6


class Review(Mapping[str, Estimate]):
    """The results of `review`: an `~linmodseq.Estimate` for each figure's name.

    It prints as a table with its findings, and has plots too in a notebook. A figure that was not
    measured, or has no meaning for the game, is absent, and its `KeyError` says why.

    >>> review = games.review(games.examples.Eights(), trials=20, seed=1)
    >>> review["forced"].high < 1, "skill" in review
    (True, False)

    Attributes:
        findings: the game's flaws, each a `Finding`, worst first.
    """

    findings: tuple[Finding, ...]

    def __init__(self, study: Study, outcomes: Sequence[Outcome], /) -> None:
        self._study, self._games = study, of_kind(Played, outcomes)
        self._figures = figures(study, outcomes)
        self._deals = len(of_kind(Replayed, outcomes))
        self._searched = Counter(duel.figure for duel in of_kind(Duel, outcomes))
        self._searched["comebacks"] = len(of_kind(Comeback, outcomes))
        self.findings = findings(study, outcomes, self._figures)

    def plot(self) -> Figure:
        """Plot the games' lengths, the sides' wins and the shares; it needs the extra ``plot``.

        >>> games.review(games.examples.Eights(), trials=20, seed=1).plot().savefig("review.png")
        """
        rates = {}
        if "seat_gap" in self:
            rates = dict(zip(side_names(self._study), win_rates(self._games), strict=True))
        return plot_review(
            [game.turns for game in self._games],
            rates,
            {name: self[name] for name in UP_TO_ONE if name in self},
            [finding.figure for finding in self.findings],
        )

    def __getitem__(self, name: str) -> Estimate:
        if name not in self._figures:
            raise KeyError(f"this review has no {quoted(name)}: {self._why_absent(name)}")
        return self._figures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._figures)

    def __len__(self) -> int:
        return len(self._figures)

    def __repr__(self) -> str:
        found = [
            fill(_with_seed(finding), _WIDTH, initial_indent="- ", subsequent_indent="  ")
            for finding in self.findings
        ]
        notes = [fill(note, _WIDTH) for note in self._notes()]
        parts = (text_table(self._table()), "\n".join(found), "\n".join(notes))
        return "\n\n".join(filter(None, parts))

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(_with_seed(finding))}</li>" for finding in self.findings)
        found = f"<ul>{items}</ul>" if items else ""
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes())
        return f"<div>{html_table(self._table())}{found}{notes}{self._picture()}</div>"

    def _picture(self) -> str:
        try:
            figure = self.plot()
        except (ImportError, LinmodseqError) as error:
            return f"<p>No plots: {escape(str(error))}</p>"
        figure.savefig(image := BytesIO(), format="png", dpi=90)
        source = f"data:image/png;base64,{b64encode(image.getvalue()).decode()}"
        return f'<img src="{source}" alt="Plots of the figures above" style="max-width:100%">'

    def _table(self) -> list[list[str]]:
        games, bot = len(self._games), self._study.match.names[0]
        title = counted(games, f"{bot} game") if games else ""
        rows = [
            [name, written(name, estimate), FIGURES[name].meaning if name in FIGURES else ""]
            for name, estimate in self.items()
        ]
        return [[title, "value (95% interval)", ""], *rows]

    def _notes(self) -> Iterator[str]:
        if self._figures and not self.findings:
            yield "No findings."
        if any(finding.figure == "seat_gap" for finding in self.findings):
            yield "Seats count from 0, so seat 0 is the first player."
        if self._deals and "luck" in self:
            yield f"luck is from {counted(self._deals, 'deal')}, each played at random."
        if searched := [name for name in SEARCHED if name in self]:
            most = max(self._searched.values())
            verb = "is" if len(searched) == 1 else "are each"
            yield f"{in_words(searched)} {verb} from {counted(most, 'game')}."
        waiting = [n for n in SEARCHED if n in self._study.names and not self._searched[n]]
        for name in dict.fromkeys((*self._study.asked, *self._study.measures)):
            if name not in self and name not in waiting:
                yield f"This review has no {name}: {self._why_absent(name)}."
        if waiting:
            yield (
                f"To measure {in_words(waiting)}, give search_trials=100 (--search-trials 100). "
                "It is slow."
            )

    def _why_absent(self, name: str) -> str:
        study = self._study
        if name in study.absent:
            return study.absent[name]
        if name in SEARCHED and not self._searched[name]:
            return "it needs search; give search_trials=, such as 100"
        if name in study.measures:
            return "it gave no number for any game"
        if name in FIGURES:
            return _NO_EVIDENCE.get(name, "no game was played for it")
        return f"it has {', '.join(self)}"


def _with_seed(finding: Finding) -> str:
    return f"{finding} See the game with seed {finding.seed}."


def review(
    game: Game[M, V],
    bot: str | Bot[V, M] = "random",
    *,
    trials: SupportsIndex = 1000,
    search_trials: SupportsIndex = 0,
    only: str | Iterable[str] | None = None,
    measures: Measures | None = None,
    seed: Seed = None,
    executor: Executor | None = None,
    max_moves: SupportsIndex = MAX_MOVES,
) -> Review:
    """Measure a game's length, choices, fairness and luck, and say what is wrong with it.

    >>> left = {"left": lambda state: state.view(None).stock_size}
    >>> review = games.review(games.examples.Eights(), trials=20, only=["turns"], measures=left)
    >>> list(review)
    ['turns', 'left']

    After an error or Ctrl-C, the exception's ``partial`` is a `Review` of the games that had
    finished, or None if there were none.

    Args:
        game: any `Game`.
        bot: a name or a function, which plays every seat.
        trials: how many games it plays. ``luck`` takes as many again, played at random.
        search_trials: how many games to give each of ``comebacks``, ``skill`` and ``depth``,
            which are slow, and absent without it.
        only: the figures to measure, which spares the work of the others.
        measures: figures of your own, by name. Each is a function of a game's last state, and
            gives a number, True or False for a share, or None to leave that game out.
        seed: one seed gives one review, whatever the executor.
        executor: any ``concurrent.futures.Executor``, to be sent batches of games.
        max_moves: a game that has not ended after this many moves is counted as stalled.
    """
    outcomes: list[Outcome] = []
    try:
        study = Study.checked(game, bot, only=only, measures=measures, max_moves=max_moves)
        plain = range(integer("trials", trials, 1, _MOST_TRIALS))
        searched = range(integer("search_trials", search_trials, 0, _MOST_TRIALS))
        slow = [name for name in SEARCHED if name in study.names]
        if slow and only is not None and not searched:
            raise LinmodseqError(
                f"to measure {in_words(slow)}, give search_trials= (--search-trials), such as 100"
            )
        root = int(generator(seed).integers(2**63))
        tasks, slow_tasks = list(study.tasks(root, plain)), list(study.search_tasks(root, searched))
        collect(outcomes, study.play, tasks, len(tasks), executor, "trials")
        collect(outcomes, study.play, slow_tasks, len(slow_tasks), executor, "search trials")
    except BaseException as error:
        finished = len({outcome.seed for outcome in outcomes})
        attach_partial(error, Review(study, outcomes) if outcomes else None, finished)
        raise
    return Review(study, outcomes)
