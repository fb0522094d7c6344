"""Small tools for arrays, and for Python ranges of any size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]


def id_dtype(moduli: Sequence[int]) -> np.dtype[np.integer[Any]]:
    """Return the smallest unsigned type that holds every id."""
    return np.min_scalar_type(prod(moduli) - 1)


def signed_dtype(largest: int) -> np.dtype[np.integer[Any]]:
    """Return the smallest type that holds every number from ``-largest`` to ``largest``."""
    return np.min_scalar_type(-largest - 1)


def remainder(values: Ints, modulus: int) -> Ints:
    """Return ``values % modulus``; numpy divides by a scalar many times faster than it does %."""
    return values - values // modulus * modulus


def split_ids(ids: Ints, moduli: Sequence[int]) -> list[Ints]:
    """Return the digits of an array of ids, as one array for each position."""
    digits = []
    for modulus in reversed(moduli[1:]):
        quotient = ids // modulus
        digits.append(ids - quotient * modulus)
        ids = quotient
    return [ids, *reversed(digits)]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Concatenate ``range(start, start + length)`` for each start and length."""
    shifts = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    shifts += np.arange(len(shifts))
    return shifts


def changes(*columns: Ints) -> Ints:
    """Return the index at which each group of equal neighbours starts, then the total length."""
    differs = np.ones(len(columns[0]) + 1, bool)
    differs[1:-1] = reduce(np.logical_or, [column[1:] != column[:-1] for column in columns])
    return np.flatnonzero(differs)


def groups(values: Ints) -> list[tuple[int, Ints | slice]]:
    """List each of a few different values with the indices at which it stands."""
    present = set(values.tolist())
    if len(present) == 1:
        return [(present.pop(), slice(None))]
    return [(value, np.flatnonzero(values == value)) for value in present]


@contextmanager
def broadcasting(row: int) -> Iterator[None]:
    """Keep numpy from copying a broadcast into its buffer, which pays only if rows are short."""
    with np.errstate():  # restores the buffer's size, and only this thread sees the change
        if row >= 1000:
            np.setbufsize(64)
        yield


def keep_scratch_memory(cards: int) -> None:
    """Let temporary arrays reuse memory, which makes large work up to four times as fast.

    glibc returns large freed arrays to the system, so each block of work would page them in
    again. It stops doing so once it has freed a still larger array, so this allocates and frees
    one. That array is never touched, so it costs nothing.
    """
    if cards >= 2**20:
        np.empty(2**24, np.uint8)


def size_of(ranks: range) -> int:
    """Return ``len(ranks)``, even for a range so large that ``len`` would overflow."""
    return ranks.index(ranks[-1]) + 1 if ranks else 0


def slice_within(ranks: range, low: int, high: int) -> slice:
    """Return the slice of a range that lies from ``low`` up to ``high``."""
    near, far = (low, high) if ranks.step > 0 else (high - 1, low - 1)
    # Negating twice makes the division round up.
    start, stop = (-((ranks.start - edge) // ranks.step) for edge in (near, far))
    return slice(max(start, 0), max(stop, 0))


def shifted(ranks: range, by: int) -> range:
    return range(ranks.start + by, ranks.stop + by, ranks.step)
