"""The canonical runs of one length and one period, described position by position.

A run is named by its key: the digits of its first card, then those of its second. Keys in
lexicographic order are the listing. A sequence is a run whose length is its period.

The state carried from position to position is the period of the increment so far. A step that
multiplies it by ``growth`` leaves the first card least in its lap exactly when that card's digit
is below ``modulus // growth``. Only whole laps must start at their least card.

Which of a run's two directions is canonical is judged one position at a time. Each rule compares
two cards that lie ``gap`` steps apart. They agree for as long as the period of the increment so far
divides ``gap``; the first position at which it does not decides.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import gcd
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linmodseq._math import counting
from linmodseq._math.arrays import Ints, remainder
from linmodseq._math.factors import divisors, inclusion_exclusion, totient

# A Python int, or an array of int64 or of Python ints, with one entry for each run.
Numbers: TypeAlias = Any

# Pairs (divisor, weight): a first digit loses ``weight * (digit // divisor)`` of a move's steps.
Losses = tuple[tuple[int, int], ...]

Key = tuple[int, ...]
# For each position, and one past the last: how many ways a run can be finished from each state.
Endings = list[dict[int, Numbers]]


def lesser(one: Numbers, other: Numbers) -> Numbers:
    if isinstance(one, int) and isinstance(other, int):
        return one if one < other else other
    return np.minimum(one, other)


def is_below(numbers: Numbers, bound: Numbers) -> Numbers:
    """Return 1 or 0, in the numbers' own type, so that any count can be multiplied by it."""
    if isinstance(numbers, int):
        return int(numbers < bound)
    return (numbers < bound).astype(numbers.dtype)


def sum_of_quotients(count: Numbers, divisor: int) -> Numbers:
    """Return the sum of ``n // divisor`` for n in ``range(count)``."""
    whole = count // divisor
    return whole * count - whole * (whole + 1) // 2 * divisor


def floor_sum(count: Numbers, slope: int, offset: Numbers, divisor: int) -> Numbers:
    """Return the sum of ``(slope * n + offset) // divisor`` for n in ``range(count)``.

    That counts the lattice points under a line. Swapping the axes counts the same points under a
    line with smaller terms, as in Euclid's algorithm.
    """
    total = 0
    while divisor:
        total += count * (count - 1) // 2 * (slope // divisor) + count * (offset // divisor)
        slope %= divisor
        top = slope * count + offset % divisor
        count, offset, slope, divisor = top // divisor, top % divisor, divisor, slope
    return total


def spaced_below(digit: Numbers, first: Numbers, spacing: int) -> Numbers:
    """Count the digits below ``digit`` that differ from ``first`` by a multiple of ``spacing``."""
    return digit if spacing == 1 else first // spacing - (first - digit) // spacing


@dataclass(frozen=True)
class ByNeighbours:
    """For runs that close up: the card after the first must not exceed the card before it."""

    gap: int = 2

    def allows(self, first: Ints, second: Ints, modulus: int) -> NDArray[np.bool_]:
        return second <= remainder(2 * first - second, modulus)

    def allowed_below(self, digit: Numbers, first: Numbers, spacing: int, modulus: int) -> Numbers:
        """Count those digits of `spaced_below` that are allowed as second digits."""
        # They lie in two stretches: up to half of `mirror`, and from it to halfway on to the end.
        mirror = 2 * first % modulus
        edges = mirror // 2, mirror, (mirror + modulus) // 2
        stop, start, end = (spaced_below(lesser(digit, e + 1), first, spacing) for e in edges)
        return stop + end - start

    def allowed_steps(self, steps: int, *_: int) -> tuple[int, Losses]:
        """Of a step and its negative, exactly one is allowed, whatever the first digit."""
        return steps // 2, ()


@dataclass(frozen=True)
class ByEnds:
    """For other runs: the first card must be less than the last."""

    gap: int

    def allows(self, first: Ints, second: Ints, modulus: int) -> NDArray[np.bool_]:
        last = remainder(first + self.gap % modulus * (second - first), modulus)
        return first <= last

    def allowed_below(self, digit: Numbers, first: Numbers, spacing: int, modulus: int) -> Numbers:
        """Count those digits of `spaced_below` that are allowed as second digits."""
        # The last digit is the lesser when adding the whole distance to `first` wraps round.
        count, gap = spaced_below(digit, first, spacing), self.gap % modulus
        slope, distance = gap * spacing % modulus, gap * (first % spacing - first) % modulus
        wraps = floor_sum(count, slope, distance + first, modulus)
        return count - wraps + floor_sum(count, slope, distance, modulus)

    def allowed_steps(
        self, steps: int, spacing: int, order: int, modulus: int
    ) -> tuple[int, Losses]:
        """A first digit of 0 allows every step, and a higher one loses those that wrap round."""
        losses = []
        for factor, sign in inclusion_exclusion(order):
            # These steps put the last digit on each multiple of `divisor` equally often.
            divisor = gcd(self.gap * spacing * factor, modulus)
            if divisor < modulus:
                losses.append((divisor, sign * divisor // (spacing * factor)))
        return steps, tuple(losses)


Direction = ByNeighbours | ByEnds


class Move(NamedTuple):
    """The steps of one position that take one state to ``reached``.

    They are the multiples of ``spacing`` whose multiplier is prime to ``order``. A first digit
    below ``bound`` can take ``steps`` of them, less its ``losses``.
    """

    reached: int
    spacing: int
    order: int
    bound: int
    steps: int
    losses: Losses

    def steps_from(self, first: Numbers, modulus: int) -> Numbers:
        if self.bound < modulus:
            return self.steps * is_below(first, self.bound)
        steps = self.steps
        for divisor, weight in self.losses:
            steps = steps - weight * (first // divisor)
        return steps

    def pairs_below(self, digit: int) -> int:
        """Count the pairs of a first digit below this one and a step that it can take."""
        pairs = self.steps * min(digit, self.bound)
        for divisor, weight in self.losses:
            pairs -= weight * sum_of_quotients(digit, divisor)
        return pairs


@dataclass(frozen=True)
class Family:
    """The runs of one period and length, or only those whose positions have ``periods``."""

    moduli: tuple[int, ...]
    period: int
    length: int
    periods: tuple[int, ...] | None = None

    @cached_property
    def size(self) -> int:
        if self.periods:
            increments = counting.count_increments_of_cell(self.moduli, self.periods)
        else:
            increments = counting.count_increments(self.moduli, self.period)
        return counting.count_canonical(self.moduli, increments, self.period, self.length)

    @property
    def is_whole_laps(self) -> bool:
        return self.length % self.period == 0

    @cached_property
    def direction(self) -> Direction:
        closes = self.length % self.period <= 1
        return ByNeighbours() if closes else ByEnds(self.length - 1)

    @cached_property
    def cycles(self) -> tuple[int, ...]:
        """The longest period that each position can have; the others divide it."""
        return self.periods or tuple(gcd(m, self.period) for m in self.moduli)

    @cached_property
    def moves(self) -> list[dict[int, list[Move]]]:
        """For each position, the moves from each state, without those that lead nowhere."""
        rules = bool(self.periods), self.is_whole_laps, self.direction
        every, states = [], {1}
        for modulus, cycle in zip(self.moduli, self.cycles, strict=True):
            every.append({state: _moves(state, modulus, cycle, *rules) for state in states})
            states = {move.reached for moves in every[-1].values() for move in moves}
        live, states = [], {self.period}
        for options in reversed(every):
            kept = {
                state: [move for move in moves if move.reached in states]
                for state, moves in options.items()
            }
            live.append({state: moves for state, moves in kept.items() if moves})
            states = set(live[-1])
        return live[::-1]

    @cached_property
    def totals(self) -> Endings:
        """The endings for all first cards together."""
        totals = [{self.period: 1}]
        for modulus, options in zip(self.moduli[::-1], self.moves[::-1], strict=True):
            after = totals[-1]
            totals.append(
                {
                    state: sum([move.pairs_below(modulus) * after[move.reached] for move in moves])
                    for state, moves in options.items()
                }
            )
        return totals[::-1]

    def endings(self, start: Sequence[Numbers]) -> Endings:
        """Count the increments that make a canonical run from this first card."""
        endings = [{self.period: 1}]
        for position in reversed(range(len(self.moduli))):
            first, modulus, after = start[position], self.moduli[position], endings[-1]
            endings.append(
                {
                    state: sum([m.steps_from(first, modulus) * after[m.reached] for m in moves])
                    for state, moves in self.moves[position].items()
                }
            )
        return endings[::-1]


@lru_cache(maxsize=4096)
def _moves(
    state: int, modulus: int, cycle: int, is_exact: bool, is_whole_laps: bool, direction: Direction
) -> list[Move]:
    """List the moves whose steps have a period that divides ``cycle``, or is exactly that."""
    shared, moves = gcd(state, cycle), []
    for growth in [cycle // shared] if is_exact else divisors(cycle // shared):
        spacing, order = modulus // (shared * growth), cycle if is_exact else growth
        steps = modulus // (spacing * order) * totient(order)
        losses: Losses = ()
        if direction.gap % state == 0 and direction.gap % (state * growth):
            steps, losses = direction.allowed_steps(steps, spacing, order, modulus)
        bound = modulus // growth if is_whole_laps else modulus
        moves.append(Move(state * growth, spacing, order, bound, steps, losses))
    return moves
