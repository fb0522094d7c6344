"""Prices for cards, which bound the score of any choice of melds.

If every meld scores at most the sum of its cards' prices, no split scores more than the price of
the whole hand. Prices are integers, in units of ``1 / scale`` of a point, so the bound is exact.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from math import ceil, lcm
from typing import NamedTuple

import numpy as np

from linmodseq._rules.meld import Meld
from linmodseq._support.budget import Budget

_PRECISION = 2**24
_TOLERANCE = 1e-9
_PIVOTS_PER_ITEM = 30


class Candidate(NamedTuple):
    """A meld that may be chosen. Its ``items`` are card numbers, and any meld that it extends."""

    items: tuple[int, ...]
    score: int
    make_meld: Callable[[], Meld]


class Prices(NamedTuple):
    of_item: Mapping[int, int]
    scale: int

    def total(self, copies: Mapping[int, int]) -> int:
        return sum([price * copies[item] for item, price in self.of_item.items()])


def shared_prices(options: Sequence[Candidate], items: Collection[int]) -> Prices:
    """Price each item at the highest score per item of any option that holds it."""
    scale = lcm(*{len(option.items) for option in options})
    prices = dict.fromkeys(items, 0)
    for held, score, _ in options:
        share = score * scale // len(held)
        for item in held:
            prices[item] = max(prices[item], share)
    return Prices(prices, scale)


def least_prices(
    options: Sequence[Candidate],
    copies: Mapping[int, int],
    required: Collection[int],
    budget: Budget,
) -> Prices:
    """Find the prices with the lowest total: the dual of choosing melds in fractions.

    A ``required`` item is never left over, so its price may be negative. Floating point only
    proposes the prices: they are rounded, and then raised until they hold exactly.
    """
    top = max(abs(option.score) for option in options) or 1
    proposed = _simplex(options, top, copies, required, budget)
    prices = {}
    for item, price in zip(copies, proposed, strict=True):
        rounded = ceil(price * _PRECISION) * top
        prices[item] = rounded if item in required else max(rounded, 0)
    budget.spend(4 * len(options))
    for items, score, _ in options:
        shortfall = score * _PRECISION - sum([prices[item] for item in items])
        if shortfall > 0:
            prices[items[0]] += shortfall
    return Prices(prices, _PRECISION)


def _simplex(
    options: Sequence[Candidate],
    top: int,
    copies: Mapping[int, int],
    required: Collection[int],
    budget: Budget,
) -> list[float]:
    """Run the revised simplex method, on scores divided by ``top``, from leaving all over."""
    size, rows = len(copies), {item: row for row, item in enumerate(copies)}
    columns = [[rows[item] for item in option.items] for option in options]
    columns += [[row] for row in range(size)]
    width = max(map(len, columns))
    # Short columns are padded with an extra row, whose price stays 0.
    table = np.array([column + [size] * (width - len(column)) for column in columns]).T.copy()
    left_over = [-float(size) if item in required else 0.0 for item in copies]
    gains = np.array([option.score / top for option in options] + left_over)
    prices, inverse = np.array([*left_over, 0.0]), np.eye(size)
    # Amounts that differ slightly avoid ties, on which the method could go round in a circle.
    amounts = np.array([*copies.values()]) + np.sqrt(np.arange(2, size + 2)) % 1 * 1e-4
    for _ in range(_PIVOTS_PER_ITEM * size):
        budget.spend(40 + table.size // 400 + size * size // 300)
        profits = gains - prices.take(table).sum(axis=0)
        entering = int(profits.argmax())
        if profits[entering] < _TOLERANCE:
            break
        change = inverse[:, columns[entering]].sum(axis=1)
        ratios = np.where(change > _TOLERANCE, amounts / np.maximum(change, _TOLERANCE), np.inf)
        leaving = int(ratios.argmin())
        if ratios[leaving] == np.inf:  # only through rounding errors
            break
        pivot_row = inverse[leaving] / change[leaving]
        inverse -= np.outer(change, pivot_row)
        amounts -= change * ratios[leaving]
        inverse[leaving], amounts[leaving] = pivot_row, ratios[leaving]
        prices[:size] += profits[entering] * pivot_row
    return [float(price) for price in prices[:size]]
