"""Whole laps as rows of ids, from their first two cards."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import prod

import numpy as np

from linmodseq._math.arrays import Ints, split_ids
from linmodseq._math.factors import place_values

# Digits are worked on this many at a time, so that they stay in the cache between passes.
_BLOCK = 2**20
# numpy is fast only along a long axis, so rows shorter than this are worked on as columns.
_LONG_ROW = 400
# numpy copies rows shorter than its buffer into that buffer first, which here only costs time.
_BUFFER = 256


def write_laps(moduli: Sequence[int], first: Ints, second: Ints, out: Ints) -> None:
    """Fill each row of ``out`` with the ids of the run that begins with these two cards."""
    # A digit is kept times its place value, so that an id is just the sum of its digits.
    dtype = np.min_scalar_type(2 * prod(moduli) - 1)
    weights = np.array(place_values(moduli), dtype)[:, None, None]
    wraps = np.array(moduli, dtype)[:, None, None] * weights
    columns = min(out.shape[1], max(_BLOCK // len(moduli), 1))
    rows = max(_BLOCK // (len(moduli) * columns), 1)
    with np.errstate():
        np.setbufsize(_BUFFER)
        for top in range(0, len(out), rows):
            starts, seconds = (
                np.array(split_ids(ids[top : top + rows, None].astype(dtype), moduli)) * weights
                for ids in (first, second)
            )
            steps = seconds + wraps - starts
            _reduce(steps, wraps, steps)
            for left in range(0, out.shape[1], columns):
                block = out[top : top + rows, left : left + columns]
                starts = _write_block(starts, steps, wraps, block)


def _write_block(starts: Ints, steps: Ints, wraps: Ints, out: Ints) -> Ints:
    """Double the finished columns again and again, and return the digits that come next."""
    (rows, columns), width, dtype = out.shape, len(wraps), wraps.dtype
    in_place = width == 1 and dtype == out.dtype and columns >= _LONG_ROW
    if in_place:
        digits = out[None]
    elif columns >= min(rows, _LONG_ROW):
        digits = np.empty((width, rows, columns), dtype)
    else:
        digits = np.empty((width, columns, rows), dtype).swapaxes(1, 2)

    digits[:, :, :1] = starts
    done, jump = 1, steps.copy()
    while done < columns:
        new = min(done, columns - done)
        _reduce(digits[:, :, :new] + jump, wraps, digits[:, :, done : done + new])
        _reduce(jump + jump, wraps, jump)
        done += new
    if not in_place:
        out[...] = reduce(np.add, digits)
    following = digits[:, :, -1:] + steps
    _reduce(following, wraps, following)
    return following


def _reduce(sums: Ints, wraps: Ints, out: Ints) -> None:
    """Subtract the modulus where it fits; elsewhere the unsigned difference is the larger."""
    np.minimum(sums, sums - wraps, out=out)
