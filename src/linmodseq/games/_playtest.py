"""Playing many games between bots."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, SupportsIndex

from linmodseq._errors import LinmodseqError, wrong_type
from linmodseq._limits import integer
from linmodseq._progress import progress
from linmodseq._random import Seed, generator
from linmodseq.games._match import MAX_MOVES, Bots, Match, Record
from linmodseq.games._protocols import Game, M, V
from linmodseq.games._report import Comparison, Report

if TYPE_CHECKING:
    from concurrent.futures import Executor

_MOST_TRIALS = 10**7
_BATCHES = 64
_LARGEST_BATCH = 500


def playtest(
    game: Game[M, V],
    bots: Bots[V, M],
    *,
    trials: SupportsIndex = 1000,
    seed: Seed = None,
    executor: Executor | None = None,
    max_moves: SupportsIndex = MAX_MOVES,
) -> Report[M, V]:
    """Play a game many times, with the bots taking each seat in turn, and report on it.

    >>> game = games.Rummy(Rules(Pack(5, 2)))
    >>> report = games.playtest(game, ["greedy", "random"], trials=50, seed=1)
    >>> report.win_rates[0].low > 0.5
    True

    Args:
        game: any `Game`.
        bots: names or functions, one for each seat; or one, or a number that divides the
            seats, to be repeated round the table.
        trials: how many games to play.
        seed: one seed gives one report, whatever the executor.
        executor: any ``concurrent.futures.Executor``, to be sent batches of games.
        max_moves: a game that has not ended after this many moves is counted as stalled.
    """
    match = Match.checked(game, bots, max_moves)
    seeds = (
        generator(seed).integers(2**53, size=integer("trials", trials, 1, _MOST_TRIALS)).tolist()
    )
    records: list[Record] = []
    with (
        progress(len(seeds), "games") as done,
        closing(_batches(match, seeds, executor)) as batches,
    ):
        for batch in batches:
            records += batch
            done(len(batch))
    return Report(match, records)


def compare(
    variants: Mapping[str, Game[M, V]],
    bots: Bots[V, M],
    *,
    trials: SupportsIndex = 1000,
    seed: Seed = None,
    executor: Executor | None = None,
    max_moves: SupportsIndex = MAX_MOVES,
) -> Comparison[M, V]:
    """Playtest named variants with the same bots and seeds; the keywords are those of `playtest`.

    >>> variants = {str(n): games.Rummy(Rules(Pack(5, 2), min_length=n)) for n in (3, 4)}
    >>> result = games.compare(variants, "greedy", trials=20, seed=1)
    >>> result["3"].length.value < result["4"].length.value
    True
    """
    if not isinstance(variants, Mapping):
        raise wrong_type("variants", "a dict from names to games", variants)
    if not variants:
        raise LinmodseqError("variants is empty; give at least one game, with its name")
    for game in variants.values():  # so that a mistake does not wait for the others' games
        Match.checked(game, bots, max_moves)
    shared = seed if isinstance(seed, SupportsIndex) else generator(seed).integers(2**63)
    play = partial(playtest, trials=trials, seed=shared, executor=executor, max_moves=max_moves)
    return Comparison({name: play(game, bots) for name, game in variants.items()})


def _batches(
    match: Match[M, V], seeds: list[int], executor: Executor | None
) -> Generator[list[Record], None, None]:
    size = 1 if executor is None else min(-(-len(seeds) // _BATCHES), _LARGEST_BATCH)
    firsts = range(0, len(seeds), size)
    if executor is None:
        yield from (match.records(first, seeds[first : first + size]) for first in firsts)
        return
    if not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    # Dask merges calls with equal arguments; each batch has its own first trial.
    futures = [
        executor.submit(match.records, first, seeds[first : first + size]) for first in firsts
    ]
    try:
        yield from (future.result() for future in futures)
    finally:
        for future in futures:
            future.cancel()
