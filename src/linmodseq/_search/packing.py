"""Choosing disjoint melds for the highest score, by branch and bound.

A split's *loss* is how far it falls short of the price of all the cards (see ``prices``): the price
of each card left over, plus each meld's price less its score. The search looks for the least loss
below a limit. It always decides next the card that has the fewest melds left.

A multiset of items is one integer, with a field of bits that counts each. A set of options is a
mask, and they are numbered from the least loss, so those within a limit are its low bits.

The bound comes from prices. If every meld scores at most the sum of its cards' prices, no split
scores more than the price of the whole hand. Prices are integers, in units of ``1 / scale`` of a
point, so the bound is exact.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil, gcd, lcm
from random import Random
from typing import NamedTuple

import numpy as np

from linmodseq._rules.meld import Meld
from linmodseq._support.budget import Budget

_PRECISION = 2**24
_TOLERANCE = 1e-9
_PIVOTS_PER_ITEM = 30

_FEW_OPTIONS = 40  # so few that aiming at the ceiling first saves nothing
_QUICK_STEPS = 4_000
_FIRST_ROUND_STEPS = 30_000
_STEPS_PER_REPAIR = 3_000
_BITS_PER_COUNT = 8
_COUNT = 2**_BITS_PER_COUNT - 1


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


class Packing:
    """The best choice of options found so far, which is kept if a budget runs out.

    There are ``copies`` of each item, of which at most ``spare`` may be left over. The ``chosen``
    options must respect that, and are replaced only by better ones. ``values`` may give each
    item's share of the score of every option.
    """

    def __init__(
        self,
        copies: Mapping[int, int],
        spare: Mapping[int, int],
        chosen: Sequence[Candidate],
        values: Mapping[int, int] | None,
    ) -> None:
        self.copies, self.spare, self._values = copies, spare, values
        self.chosen = chosen

    @property
    def score(self) -> int:
        return sum([option.score for option in self.chosen])

    def try_for(self, target: int, options: Sequence[Candidate], budget: Budget) -> None:
        """Search briefly for a split that scores ``target``."""
        search = _BranchAndBound(self, options, self._quick_prices(options), budget)
        with budget.attempt(_QUICK_STEPS + 10 * len(options)) as part:
            search.reach(target, part)

    def solve(self, options: Sequence[Candidate], most_melds: int, budget: Budget) -> None:
        """Choose the best of these options, which can make at most so many new melds."""
        if not options:
            return
        prices = self._quick_prices(options)
        search = _BranchAndBound(self, options, prices, budget)
        for target in (search.ceiling, None) if len(options) > _FEW_OPTIONS else (None,):
            with budget.attempt(_QUICK_STEPS + 5 * len(options)) as part:
                search.reach(target, part)
            if self.score >= search.ceiling:
                return
        bound = Fraction(prices.total(self.copies), prices.scale)
        options = self._with_slots(options, most_melds)
        required = {item for item, spare in self.spare.items() if not spare}
        least = least_prices(options, self.copies, required, budget)
        if Fraction(least.total(self.copies), least.scale) < bound:
            search = _BranchAndBound(self, options, least, budget, search.ceiling)
        self._close_gap(search, budget)

    def _with_slots(self, options: Sequence[Candidate], slots: int) -> Sequence[Candidate]:
        """Make each new meld take one of a few slots, so that no price counts on half a meld."""
        if not slots:
            return options
        slot = min(0, *self.copies) - 1
        self.copies, self.spare = {**self.copies, slot: slots}, {**self.spare, slot: slots}
        return [
            Candidate((*items, slot) if items[0] >= 0 else items, score, make_meld)
            for items, score, make_meld in options
        ]

    def _close_gap(self, search: _BranchAndBound, budget: Budget) -> None:
        """Take turns to lower the ceiling and to raise the score, until they meet."""
        steps, stride, random = _FIRST_ROUND_STEPS, 0, Random(0)
        while self.score < search.ceiling:
            with budget.attempt(steps) as part:
                while self.score < search.ceiling:
                    search.reach(search.ceiling - stride // 2 * search.unit, part)
                    stride += 1 + stride // 3
            with budget.attempt(steps // 2) as part:
                while self.score < search.ceiling:
                    search.repair(random, part)
            search.shuffle(random)
            steps += steps // 4

    def _quick_prices(self, options: Sequence[Candidate]) -> Prices:
        if self._values is None:
            return shared_prices(options, self.copies)
        usable = set().union(*[option.items for option in options])
        prices = {
            item: max(value, 0) if self.spare[item] else value
            for item, value in self._values.items()
        }
        return Prices({item: prices[item] if item in usable else 0 for item in prices}, 1)


class _BranchAndBound:
    """A search at fixed prices. No split of its options scores more than ``ceiling``."""

    def __init__(
        self,
        packing: Packing,
        options: Sequence[Candidate],
        prices: Prices,
        budget: Budget,
        ceiling: int | None = None,
    ) -> None:
        budget.spend(len(options) * (5 + len(options) // 10_000))
        self._packing, self._prices = packing, prices
        price_of, scale = prices.of_item.__getitem__, prices.scale
        losses = [sum(map(price_of, items)) - score * scale for items, score, _ in options]
        order = sorted(range(len(options)), key=losses.__getitem__)
        self._options = [options[index] for index in order]
        self._losses = [losses[index] for index in order]
        self._shifts = {item: _BITS_PER_COUNT * field for field, item in enumerate(packing.copies)}
        # For each item and count, the options that need more copies than that.
        self._needing = {item: [0] * copies for item, copies in packing.copies.items()}
        for index, option in enumerate(self._options):
            bit = 1 << index
            for item in option.items:
                needing, count = self._needing[item], 0
                while needing[count] >> index:
                    count += 1
                needing[count] |= bit
        self._items = [
            (needing[0], item, self._shifts[item])
            for item, needing in self._needing.items()
            if needing[0]
        ]
        self._floors: dict[int, int] = {}  # for a multiset, a loss that no split of it is below
        self._limit = 0
        self._path: list[Candidate] = []
        self._steps_per_item = 0.3 + len(options) / 8_000

        self._usable = {item: packing.copies[item] for _, item, _ in self._items}
        self._total = sum([price_of(item) * copies for item, copies in self._usable.items()])
        # Every score is a multiple of this.
        self.unit = gcd(*[option.score for option in options]) or 1
        self.ceiling = self._total // scale // self.unit * self.unit
        if ceiling is not None:
            self.ceiling = min(self.ceiling, ceiling)

    def reach(self, target: int | None, budget: Budget) -> None:
        """Find the best split, if it scores at least ``target``; and lower the ceiling."""
        least = self._packing.score + self.unit
        least = least if target is None else max(least, target)
        if least <= self.ceiling:
            self._improve([], least, budget)
            self.ceiling = max(self._packing.score, least - self.unit)

    def repair(self, random: Random, budget: Budget) -> None:
        """Break up a few of the chosen melds, and split their cards and the leftovers afresh."""
        chosen = self._packing.chosen
        broken = random.randint(2, 3 + len(chosen) // 2)
        kept = random.sample(chosen, max(len(chosen) - broken, 0))
        self.shuffle(random)
        with budget.attempt(_STEPS_PER_REPAIR) as part:
            # An equal score is accepted too, so that the next repair starts somewhere new.
            self._improve(kept, self._packing.score, part)

    def shuffle(self, random: Random) -> None:
        """Break ties differently from now on."""
        random.shuffle(self._items)

    def _improve(self, kept: Iterable[Candidate], least: int, budget: Budget) -> None:
        """Search the splits that include the ``kept`` options and score at least ``least``."""
        budget.spend(10 + len(self._items))
        cards = sum([copies << self._shifts[item] for item, copies in self._usable.items()])
        alive, loss, self._path = (1 << len(self._options)) - 1, 0, list(kept)
        for items, score, _ in self._path:
            cards, alive = self._without(items, cards, alive)
            loss += sum([self._prices.of_item[item] for item in items]) - score * self._prices.scale
        self._limit = self._limit_for(least)
        self._branch(cards, alive, self._items, loss, budget)

    def _limit_for(self, score: int) -> int:
        """Return the loss that a split must stay below, to score this much."""
        return self._total - score * self._prices.scale + 1

    def _without(self, items: Iterable[int], cards: int, alive: int) -> tuple[int, int]:
        for item in items:
            shift = self._shifts[item]
            cards -= 1 << shift
            alive &= ~self._needing[item][(cards >> shift) & _COUNT]
        return cards, alive

    def _branch(  # noqa: C901 - the innermost loop, which is kept free of calls
        self, cards: int, alive: int, items: list[tuple[int, int, int]], loss: int, budget: Budget
    ) -> bool:
        """Search the splits of ``cards``, and return whether one has reached the ceiling."""
        budget.spend(8 + int(len(items) * self._steps_per_item))
        prices, spare, losses = self._prices.of_item, self._packing.spare, self._losses
        alive &= (1 << bisect_left(losses, self._limit - loss)) - 1
        first_cards, first_loss = cards, loss
        undecided, fewest, hardest = [], 0, None
        for entry in items:
            holders, item, shift = entry
            if count := (holders & alive).bit_count():
                undecided.append(entry)
                if spare[item] and loss + prices[item] < self._limit:
                    count = 2 * count + 1  # leaving it over is a large branch
                if count < fewest or not fewest:
                    fewest, hardest = count, entry
            elif copies := (cards >> shift) & _COUNT:
                loss += copies * prices[item]
                if copies > spare[item] or loss >= self._limit:
                    return False
                cards -= copies << shift
        if loss + self._floors.get(cards, 0) >= self._limit:
            return False
        if hardest is None:
            self._packing.chosen = [*self._path]
            self._limit = self._limit_for(self._packing.score + self.unit)
            return self._packing.score >= self.ceiling

        holders, item, shift = hardest
        choices = holders & alive
        while choices:
            bit = choices & -choices
            choices ^= bit
            index = bit.bit_length() - 1
            greater = loss + losses[index]
            if greater >= self._limit:
                break
            option = self._options[index]
            budget.steps -= 3
            rest, still_alive = self._without(option.items, cards, alive)
            if greater + self._floors.get(rest, 0) < self._limit:
                self._path.append(option)
                if self._branch(rest, still_alive, undecided, greater, budget):
                    return True
                self._path.pop()
        copies = (cards >> shift) & _COUNT
        greater = loss + copies * prices[item]
        if copies <= spare[item] and greater < self._limit:
            rest = cards - (copies << shift)
            if self._branch(rest, alive & ~holders, undecided, greater, budget):
                return True
        self._floors[cards] = self._limit - loss
        self._floors[first_cards] = self._limit - first_loss
        return False
