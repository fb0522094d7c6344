"""Arithmetic on arrays of natural cards, each given by its id, and this folder's types."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd, prod
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from linmodseq._math.factors import factorize_lcm, place_values

Indices: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Labels: TypeAlias = NDArray[np.uint64]
Counts: TypeAlias = NDArray[np.object_]  # Python integers, which cannot overflow

_CHUNK_ITEMS = 2**17  # small enough to stay in the processor's cache

_MOST_TABULATED = 1024


class Meter(Protocol):
    """What limits the work. A step is about a microsecond."""

    def spend(self, steps: int) -> None: ...

    def require(self, steps: int) -> None: ...


def scrambled(values: Indices) -> Labels:
    """Hash each integer, so that a sum of hashes identifies a multiset."""
    mixed = values.astype(np.uint64)
    mixed += np.uint64(0x9E3779B97F4A7C15)
    for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed ^= mixed >> np.uint64(31)
        mixed *= np.uint64(multiplier)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def chunks(rows: int, items_per_row: int) -> Iterator[slice]:
    """Split rows into slices that each need a bounded amount of memory."""
    step = max(1, _CHUNK_ITEMS // max(1, items_per_row))
    return (slice(start, start + step) for start in range(0, rows, step))


def starts_of(keys: Indices) -> Indices:
    """Return where each stretch of equal keys, or of equal rows, starts."""
    is_start = np.ones(len(keys), bool)
    differs = keys[1:] != keys[:-1]
    is_start[1:] = differs if keys.ndim == 1 else differs.any(axis=1)
    return np.flatnonzero(is_start)


def tally(rows: Indices, bound: int) -> Indices:
    """Count how often each number below ``bound`` occurs in each row."""
    flat = rows + bound * np.arange(len(rows))[:, None]
    return np.bincount(flat.ravel(), minlength=len(rows) * bound).reshape(len(rows), bound)


class Group:
    """The natural cards under addition."""

    def __init__(self, moduli: tuple[int, ...]) -> None:
        self.moduli, self.size = moduli, prod(moduli)
        self.ids = np.arange(self.size)
        self.units = np.array(place_values(moduli))  # the cards with one digit 1 and the rest 0
        self.digits: Indices = self.ids[:, None] // self.units % moduli
        self.periods: Indices = np.lcm.reduce(moduli // np.gcd(self.digits, moduli), axis=1)
        self._negatives = self.times(-1, self.ids)
        self._sums: Indices | None = None
        if self.size <= _MOST_TABULATED:
            self._sums = self.add(self.ids[:, None], self.ids).ravel()

    def add(self, first: Indices, second: Indices) -> Indices:
        if self._sums is not None:
            return self._sums.take(first * self.size + second)
        total = first + second
        for column, modulus, unit in zip(self.digits.T, self.moduli, self.units, strict=True):
            total -= (column[first] + column[second] >= modulus) * (modulus * unit)
        return total

    def subtract(self, first: Indices, second: Indices) -> Indices:
        return self.add(first, self._negatives.take(second))

    def times(self, factor: int | Indices, cards: Indices) -> Indices:
        digits = np.asarray(factor)[..., None] * self.digits[cards] % self.moduli
        multiples: Indices = digits @ self.units
        return multiples

    def affine_map(self, origin: Indices, columns: Indices) -> Indices:
        """Map every card, given the digits of the image of 0 and of what each unit adds to it."""
        digits = origin[:, None]  # a row for each position, and a column for each card so far
        for modulus, column in zip(self.moduli[::-1], columns[::-1], strict=True):
            multiples = np.outer(column, np.arange(modulus))
            digits = (multiples[:, :, None] + digits[:, None]).reshape(len(origin), -1)
        images: Indices = self.units @ (digits % np.array(self.moduli)[:, None])
        return images


def count_affine_maps(moduli: tuple[int, ...]) -> int:
    """Count the maps x → a + f(x) for which f is an automorphism.

    A homomorphism is a matrix, with gcd(m, n) choices for the entry that joins moduli m and n. It
    is invertible if, for each prime, each block of positions with one power of that prime is
    invertible modulo the prime.
    """
    maps = prod(moduli) * prod(gcd(m, n) for m in moduli for n in moduli)
    for prime, exponent in factorize_lcm(moduli).items():
        powers = [gcd(modulus, prime**exponent) for modulus in moduli if modulus % prime == 0]
        for index, power in enumerate(powers):
            rows = prime ** powers[: index + 1].count(power)
            maps = maps // rows * (rows - 1)
    return maps
