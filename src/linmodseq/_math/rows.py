"""Canonical forms and interpretation counts of many runs at once.

Runs are columns here, so that numpy's inner loop goes along the runs, not their few cards.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from linmodseq._math.arrays import Ints, remainder, signed_dtype, split_ids
from linmodseq._math.factors import factorize


def canonical_places(moduli: Sequence[int], ids: Ints) -> Ints:
    """For ids of shape (length, runs), give the place that each canonical card comes from."""
    length, runs = ids.shape
    places = np.arange(length, dtype=signed_dtype(2 * length + 1))[:, None]

    # A run is whole laps exactly when its step also leads from its last card to its first.
    is_lap = np.ones(runs, bool)
    for modulus, digits in zip(moduli, split_ids(ids, moduli), strict=True):
        steps = np.roll(digits, -1, axis=0) - digits
        steps = np.minimum(steps, steps + modulus)  # a negative step has wrapped to a large one
        is_lap &= (steps == steps[0]).all(axis=0)

    # The first place where a run and its reverse differ, doubled, plus 1 if the reverse is less.
    mirrored = ids[::-1]
    backwards = _first(ids != mirrored, 2 * places + (mirrored < ids), 2 * length) & 1
    origin = backwards * (length - 1)

    least = _first(ids == ids.min(axis=0), places, length)
    before, after = (
        ids.take(remainder(least + way, length).astype(np.intp) * runs + np.arange(runs))
        for way in (-1, 1)
    )
    origin = np.where(is_lap, least, origin)
    backwards = np.where(is_lap, before < after, backwards)
    return remainder(origin + (1 - 2 * backwards) * places, length)


def count_ways(modulus: int, digits: Ints) -> NDArray[np.int64]:
    """For one position's digits, of shape (length, runs) with -1 for X, count what fits."""
    length = len(digits)
    if length == 1:
        return np.where(digits[0] < 0, modulus, 1).astype(np.int64)
    dtype = signed_dtype(2 * (length + 1) * modulus)
    digits, places = digits.astype(dtype), np.arange(length, dtype=dtype)[:, None]
    natural = digits >= 0

    # One minimum finds both the place and the digit, packed into one number.
    anchor, anchor_digit = split_ids(
        _first(natural, places * modulus + digits, length * modulus), [length + 1, modulus]
    )
    distance, change = (places - anchor) * natural, (digits - anchor_digit) * natural

    ways = np.where(anchor == length, modulus, 1).astype(np.int64)
    for prime, exponent in factorize(modulus).items():
        ways *= _count_steps(prime, exponent, distance, remainder(change, prime**exponent))
    return ways


def _count_steps(prime: int, exponent: int, distance: Ints, change: Ints) -> Ints:
    """Count the steps, modulo a prime power, for which distance * step = change all the way down.

    The congruence whose distance has the fewest factors of the prime implies all the others,
    or contradicts one.
    """
    power, length = prime**exponent, len(distance)
    packed, none = distance * power + change, length * power
    # That congruence, divided by those factors. Where there is none, nothing may change.
    unit, rise = np.ones_like(distance[0]), np.zeros_like(distance[0])
    ways = np.full_like(unit, power)
    for shared in reversed([prime**times for times in range(exponent) if prime**times < length]):
        found = _first(remainder(distance, shared * prime) != 0, packed, none)
        its_distance, its_change = split_ids(found, [length + 1, power])
        exists = found < none
        unit += exists * (its_distance // shared - unit)
        rise += exists * (its_change // shared - rise)
        ways += exists * (shared - ways)
    # Cross-multiplying avoids an inverse of the unit.
    fits = (remainder(distance * rise - change * unit, power) == 0).all(axis=0)
    result: Ints = ways * fits
    return result


def _first(mask: NDArray[np.bool_], keys: Ints, none: int) -> Ints:
    """Return each column's least key where the mask holds, else ``none``, which exceeds them."""
    result: Ints = ((keys - none) * mask).min(axis=0) + none
    return result
