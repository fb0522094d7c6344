"""Summing up a review's games, each figure with a 95% interval."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import permutations
from math import ceil, comb, fsum, hypot, inf, log, sqrt
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from linmodseq._support.estimate import Estimate, mean, share
from linmodseq.games._trials.match import Played
from linmodseq.games._trials.study import (
    Comeback,
    Duel,
    Outcome,
    Replayed,
    Study,
    duels_of,
    of_kind,
)

_TAIL = 0.025
_Z = NormalDist().inv_cdf(1 - _TAIL)


def figures(study: Study, outcomes: Sequence[Outcome]) -> dict[str, Estimate]:
    """Estimate each of a study's figures and measures for which there is evidence."""
    games = of_kind(Played, outcomes)
    found: dict[str, Estimate | None] = {}
    for name in study.names:
        if name in _OF_OTHER_TRIALS:
            found[name] = _OF_OTHER_TRIALS[name](outcomes)
        elif games:
            found[name] = _OF_GAMES[name](games)
    for place, name in enumerate(study.measures):
        found[name] = _measure([game.measures[place] for game in games])
    return {name: estimate for name, estimate in found.items() if estimate is not None}


def _share(values: Sequence[float]) -> Estimate:
    return share(fsum(values), len(values))


def _per_move(totals: Sequence[int], games: Sequence[Played], **limits: float) -> Estimate | None:
    """Average over moves. Those of one game are not independent, so games are the trials."""
    moves = [game.moves for game in games]
    return ratio(totals, moves, cases=sum(moves), **limits) if any(moves) else None


def _margin(games: Sequence[Played]) -> Estimate | None:
    if all(game.margin is None for game in games):
        return None
    return mean([game.margin or 0 for game in games], least=0)


def _measure(results: Sequence[float | None]) -> Estimate | None:
    values = [value for value in results if value is not None]
    if not values:
        return None
    return _share(values) if all(isinstance(value, bool) for value in values) else mean(values)


def _luck(outcomes: Sequence[Outcome]) -> Estimate | None:
    deals = [deal.wins for deal in of_kind(Replayed, outcomes)]
    return share_between_groups(deals) if deals else None


def _comebacks(outcomes: Sequence[Outcome]) -> Estimate | None:
    decided = [game.share for game in of_kind(Comeback, outcomes) if game.share is not None]
    return _share(decided) if decided else None


def _gain(duels: Sequence[Duel]) -> Estimate | None:
    """Estimate the share of the usual bot's losses that the better bot turns into wins."""
    gains, losses = [duel.better - duel.usual for duel in duels], [1 - duel.usual for duel in duels]
    return ratio(gains, losses, cases=fsum(losses), most=1) if any(losses) else None


_OF_GAMES: dict[str, Callable[[Sequence[Played]], Estimate | None]] = {
    "turns": lambda games: mean([game.turns for game in games], least=0),
    "shortest_tenth": lambda games: percentile([game.turns for game in games], 10),
    "longest_tenth": lambda games: percentile([game.turns for game in games], 90),
    "options": lambda games: _per_move([game.options for game in games], games, least=1),
    "forced": lambda games: _per_move([game.forced for game in games], games, least=0, most=1),
    "wins": lambda games: _share([game.wins[0] for game in games]),
    "seat_gap": lambda games: widest_gap([game.wins for game in games]),
    "ties": lambda games: _share([game.is_tied for game in games]),
    "stalls": lambda games: _share([game.stalled for game in games]),
    "margin": _margin,
}
_OF_OTHER_TRIALS: dict[str, Callable[[Sequence[Outcome]], Estimate | None]] = {
    "luck": _luck,
    "comebacks": _comebacks,
    "skill": lambda outcomes: _gain(duels_of("skill", outcomes)),
    "depth": lambda outcomes: _gain(duels_of("depth", outcomes)),
}


def percentile(values: Sequence[int], percent: int) -> Estimate:
    """Estimate a percentile of counts, between two order statistics; any distribution will do."""
    ordered, count, chance = [0, *sorted(values), inf], len(values), percent / 100
    below = np.arange(count)
    steps = np.log((count - below) / (below + 1) * chance / (1 - chance))
    binomial = np.exp(count * log(1 - chance) + np.concatenate([[0], steps.cumsum()]))
    low, high = np.searchsorted(binomial.cumsum(), [_TAIL, 1 - _TAIL]).tolist()
    value = ordered[ceil(count * percent / 100)]
    return Estimate(float(value), float(ordered[low]), float(ordered[high + 1]))


def ratio(
    tops: ArrayLike, bottoms: ArrayLike, *, cases: float, least: float = -inf, most: float = inf
) -> Estimate:
    """Estimate one mean divided by another, from independent pairs, by the delta method.

    That alone misses whatever is too rare to have been seen. So the interval is also at least as
    wide as Wilson's for an event that did not happen in ``cases`` trials.
    """
    top, bottom = np.asarray(tops, float), np.asarray(bottoms, float)
    value = float(top.sum() / bottom.sum())
    residual = mean(((top - value * bottom) / bottom.mean()).tolist())
    margin = hypot(residual.high - residual.value, _Z**2 / cases)
    ends = (value, value - margin, value + margin)
    value, low, high = (float(min(max(each, least), most)) for each in ends)
    return Estimate(value, low, high)


def widest_gap(wins: ArrayLike) -> Estimate:
    """Estimate the highest win rate less the lowest, given a row of shares for each game.

    Chance makes some pair of sides differ, so the lower end allows for every pair (Bonferroni).
    The upper end needs only the truly widest pair to be right. Each side of a pair is given one
    more win, which keeps the interval sound when one side wins nearly always.
    """
    shares = np.asarray(wins, float)
    games, sides = shares.shape
    totals, products = shares.sum(axis=0), shares.T @ shares
    strict = NormalDist().inv_cdf(1 - _TAIL / comb(sides, 2))
    value = float(np.ptp(totals)) / games
    low, high = 0.0, value
    for one, other in permutations(range(sides), 2):
        gap = float(totals[one] - totals[other]) / (games + 2)
        squares = products[one, one] + products[other, other] - 2 * products[one, other] + 2
        error = sqrt((squares / (games + 2) - gap**2) / (games + 1))
        low, high = max(low, gap - strict * error), max(high, gap + _Z * error)
    return Estimate(value, low, min(high, 1.0))


def share_between_groups(groups: ArrayLike) -> Estimate | None:
    """Estimate how much of some vectors' variance lies between equal groups of them.

    Part of the variance of the groups' means is only that within them, and is taken off, as in a
    one-way analysis of variance. It gives None if there is one group, or nothing varies.
    """
    values = np.asarray(groups, float)
    count, size, _ = values.shape
    if count < 2 or not np.ptp(values, axis=(0, 1)).any():
        return None
    within = values.var(axis=1, ddof=1).sum(axis=1)
    means = values.mean(axis=1)
    spread = ((means - means.mean(axis=0)) ** 2).sum(axis=1) * count / (count - 1)
    between = spread - within / size
    total = between + within
    # The variance is about the share of games with an unusual result, and only those inform.
    return ratio(between, total, cases=float(total.sum()), least=0, most=1)
