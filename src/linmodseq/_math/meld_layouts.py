"""Counting and listing melds with any wild cards: place those first, then the natural cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import gcd, lcm, prod
from typing import NamedTuple, TypeAlias

from linmodseq._math.congruences import Fit
from linmodseq._math.factors import divisors
from linmodseq._math.meld_conditions import Conditions, Spend

# A card's digits with the modulus in place of X, so that these sort as cards do.
Key: TypeAlias = tuple[int, ...]
_NATURAL: Key = ()


class Placing(NamedTuple):
    """The wild cards of a run at their places, with () for each natural card still to choose."""

    cards: tuple[Key, ...]
    fits: tuple[Fit, ...]

    @property
    def natural_places(self) -> list[int]:
        return [place for place, card in enumerate(self.cards) if card == _NATURAL]


def layouts(
    conditions: Conditions, wilds: Callable[[], Iterable[tuple[Key, int]]], spend: Spend
) -> Iterator[Placing]:
    """Yield each valid way to place some wild cards, in one of its two directions.

    ``wilds()`` yields each wild face, in order, with its supply.
    """
    length, most_natural = conditions.length, conditions.most_natural

    def longer(layout: Placing, wild: int) -> Iterator[tuple[Placing, int]]:
        place = len(layout.cards)
        spend(2 + place // 50)
        if place - wild.bit_count() < most_natural:
            yield Placing((*layout.cards, _NATURAL), layout.fits), wild
        wild |= 1 << place
        for card, supply in wilds() if conditions.allows_wilds(wild) else ():
            spend(1 + len(card) + place // 50)
            if layout.cards.count(card) < supply and (fits := _through(layout.fits, place, card)):
                yield Placing((*layout.cards, card), fits), wild

    spend(length**2 // 100)  # the cost of one layout, so that a huge length is refused at once
    stack = [longer(Placing((), tuple(map(Fit, conditions.moduli))), 0)]
    while stack:
        for layout, wild in stack[-1]:
            if len(layout.cards) < length:
                stack.append(longer(layout, wild))
                break
            if wild and layout.cards <= layout.cards[::-1]:
                yield layout
        else:
            stack.pop()


def _through(fits: Sequence[Fit], place: int, card: Key) -> tuple[Fit, ...] | None:
    narrowed = []
    for fit, digit in zip(fits, card, strict=True):
        found = fit if digit == fit.modulus else fit.through(place, digit)
        if found is None:
            return None
        narrowed.append(found)
    return tuple(narrowed)


def count_in_layout(conditions: Conditions, layout: Placing, spend: Spend) -> int:
    """Count the melds that have this layout, or its reverse."""
    places, length = layout.natural_places, conditions.length
    cap = max(length, conditions.least_period)
    each_ways = [_ways(fit, places) for fit in layout.fits]
    ways = prod(each_ways)
    # Interpretations differ by an increment whose period divides this.
    spread = lcm(*map(gcd, each_ways, conditions.moduli))
    by_period = {1: 1}
    for fit in layout.fits:
        own = _count_by_period(fit)
        spend(4 + len(by_period) * len(own))
        joined: dict[int, int] = {}
        for period, count in by_period.items():
            for other, times in own.items():
                both = min(lcm(period, other), cap)
                joined[both] = joined.get(both, 0) + count * times
        by_period = joined

    spend(len(by_period) * (2 + length // 2))
    is_symmetric, total = layout.cards == layout.cards[::-1], 0
    for period, count in by_period.items():
        if period < length:
            copies = Counter(place % period for place in places)
            if max(copies.values(), default=0) > conditions.copies:
                continue
        # In a symmetric layout, a run's reverse is counted too, unless it is a palindrome.
        is_paired = is_symmetric and any((length - 1 - 2 * place) % period for place in places)
        weight = conditions.weight(period, lcm(period, spread), ways)
        total += count * weight * (1 if is_paired else 2)
    return total // (2 * ways)


def _ways(fit: Fit, places: Sequence[int]) -> int:
    """Count the progressions that still fit once these places have digits too."""
    if not places:
        return fit.ways
    anchor = places[0] if fit.place is None else fit.place
    return gcd(fit.modulus // fit.spacing, *[place - anchor for place in places])


@lru_cache(maxsize=4096)
def _count_by_period(fit: Fit) -> dict[int, int]:
    counts: dict[int, int] = {}
    for period in divisors(fit.modulus):
        shorter = sum(count for other, count in counts.items() if period % other == 0)
        if count := fit.ways_dividing(period) - shorter:
            counts[period] = count
    return counts


def fillings(layout: Placing) -> Iterator[tuple[Key, ...]]:
    """Yield each valid run that has this layout, whatever the supply of natural cards."""
    places = layout.natural_places
    if not places:
        yield layout.cards
        return
    cards = list(layout.cards)
    for columns in _fill_positions(layout.fits, places):
        for place, card in zip(places, zip(*columns, strict=True), strict=True):
            cards[place] = card
        yield tuple(cards)


def _fill_positions(fits: Sequence[Fit], places: Sequence[int]) -> Iterator[tuple[list[int], ...]]:
    """Yield the digits at these places, for each position. `itertools.product` is not lazy."""
    if not fits:
        yield ()
        return
    *earlier, fit = fits
    modulus, first = fit.modulus, places[0]
    # Steps that differ by a multiple of this give the same digits.
    stop = modulus // _ways(fit, places)
    for columns in _fill_positions(earlier, places):
        for digit in fit.digits_at(first):
            anchored = fit.through(first, digit)
            assert anchored is not None
            for step in range(anchored.step, stop, anchored.spacing):
                yield (*columns, [(digit + (place - first) * step) % modulus for place in places])
