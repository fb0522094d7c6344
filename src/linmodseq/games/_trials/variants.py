"""The variants that tuning has tried, and playing more games of them."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from linmodseq._support.estimate import Estimate
from linmodseq.games._trials.batches import run_trials
from linmodseq.games._trials.catalogue import SEARCHED
from linmodseq.games._trials.figures import figures
from linmodseq.games._trials.study import Outcome, Study, Task

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Trials are added this many at a time, as `luck` plays one deal for each such block.
BLOCK = Task("luck", 0).games
_MOST_SENT = 32  # variants in one job, as every batch of its games carries them all


@dataclass
class Variant:
    """Some settings and their games so far. One that failed has an ``error``."""

    settings: dict[str, Any]
    study: Study | None = None
    error: str | None = None
    blocks: int = 0
    games: int = 0
    outcomes: list[Outcome] = field(default_factory=list)

    def figures(self) -> dict[str, Estimate]:
        return figures(self.study, self.outcomes) if self.study and not self.error else {}


def described(error: Exception) -> str:
    return f"{type(error).__name__}: {error}"


def games_in_block(names: Collection[str]) -> int:
    """Count the games that a block of trials takes to measure these figures and ``stalls``."""
    searched = sum(Task(name, 0).games for name in SEARCHED if name in names)
    return BLOCK * (1 + ("luck" in names) + searched)


def play_more(
    variants: Sequence[Variant],
    blocks: int,
    root: int,
    executor: Executor | None,
    done: Callable[[int], object],
) -> None:
    """Give each variant some more blocks of trials, on the deals that ``root`` fixes."""

    def keep(results: Iterable[tuple[int, int, Outcome | str]]) -> None:
        for place, games, outcome in results:
            variant = variants[place]
            variant.games += games
            if isinstance(outcome, str):
                variant.error = variant.error or outcome
            else:
                variant.outcomes.append(outcome)
            done(games)

    sound = [(place, each.study) for place, each in enumerate(variants) if each.study]
    for first in range(0, len(sound), _MOST_SENT):
        studies, tasks = dict(sound[first : first + _MOST_SENT]), []
        for place, study in studies.items():
            start = BLOCK * variants[place].blocks
            numbers = range(start, start + BLOCK * blocks)
            for task in (*study.tasks(root, numbers), *study.search_tasks(root, numbers)):
                tasks.append((place, task))
        run_trials(partial(_play, studies), tasks, len(tasks), executor, keep)
    for variant in variants:
        variant.blocks += blocks


def _play(studies: dict[int, Study], job: tuple[int, Task]) -> tuple[int, int, Outcome | str]:
    place, task = job
    try:
        return place, task.games, studies[place].play(task)
    except Exception as error:
        return place, task.games, described(error)
