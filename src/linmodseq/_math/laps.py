"""Whole laps as rows of ids, from their first two cards, with no division in the inner loops.

Digits lie along a first axis, each times its place value, so that an id is just their sum.
``wraps`` holds each modulus times that place value.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import isqrt, prod

import numpy as np

from linmodseq._math.arrays import Ints, split_ids, unbuffered
from linmodseq._math.factors import place_values

# Digits are worked on this many at a time, so that they stay in the cache between passes.
_BLOCK = 2**19
_LONG_ROW = 128


def write_laps(moduli: Sequence[int], first: Ints, second: Ints, out: Ints) -> None:
    """Fill each row of ``out`` with the ids of the run that begins with these two cards."""
    dtype = np.min_scalar_type(2 * prod(moduli) - 1)
    weights = np.array(place_values(moduli), dtype)[:, None]
    wraps = np.array(moduli, dtype)[:, None] * weights
    length = out.shape[1]
    head = length if length < _LONG_ROW else 3 * isqrt(length)
    rows = max(_BLOCK // (len(moduli) * head), 1)
    for top in range(0, len(out), rows):
        starts, seconds = (
            np.array(split_ids(ids[top : top + rows].astype(dtype), moduli)) * weights
            for ids in (first, second)
        )
        steps = _reduced(seconds + wraps - starts, wraps)
        if head == length:
            out[top : top + rows] = _walk(starts, steps, wraps, length).sum(axis=1, dtype=dtype).T
            continue
        # A long row is its head again and again, moved on by a leap each time.
        heads = _walk(starts, steps, wraps, head + 1)
        leap = _reduced(heads[-1] + wraps - starts, wraps)
        leaps = _walk(np.zeros_like(leap), leap, wraps, -(-length // head))
        _write_long(heads[:-1], leaps, wraps, out[top : top + rows])


def _walk(starts: Ints, steps: Ints, wraps: Ints, length: int) -> Ints:
    """Return digits of shape (length, positions, rows), doubling those finished each time."""
    digits = np.empty((length, *starts.shape), starts.dtype)
    digits[0], done = starts, 1
    while done < length:
        new = min(done, length - done)
        _reduced(digits[:new] + steps, wraps, digits[done : done + new])
        steps = _reduced(steps + steps, wraps)
        done += new
    return digits


def _write_long(heads: Ints, leaps: Ints, wraps: Ints, out: Ints) -> None:
    head, width, _ = heads.shape
    heads, leaps = (np.ascontiguousarray(each.transpose(1, 2, 0)) for each in (heads, leaps))
    repeats = min(max(_BLOCK // (width * head), 1), leaps.shape[2])
    rows = max(_BLOCK // (width * head * repeats), 1)
    for top in range(0, len(out), rows):
        some = slice(top, top + rows)
        for left in range(0, leaps.shape[2], repeats):
            block = out[some, left * head : (left + repeats) * head]
            with unbuffered():
                sums = heads[:, some, None] + leaps[:, some, left : left + repeats, None]
                digits = _reduced(sums.reshape(width, -1), wraps).reshape(width, len(block), -1)
            block[...] = reduce(np.add, digits)[:, : block.shape[1]]


def _reduced(sums: Ints, wraps: Ints, out: Ints | None = None) -> Ints:
    """Subtract the modulus where it fits; elsewhere the unsigned difference is the larger."""
    result: Ints = np.minimum(sums, sums - wraps, out=sums if out is None else out)
    return result
