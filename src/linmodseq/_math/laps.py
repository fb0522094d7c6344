"""Whole laps as rows of ids, from their first two cards."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from linmodseq._math.arrays import Ints, split_ids
from linmodseq._math.factors import place_values

# Digits are worked on this many at a time, so that they stay in the cache between passes.
_BLOCK = 2**20


def write_laps(moduli: Sequence[int], first: Ints, second: Ints, out: Ints) -> None:
    """Fill each row of ``out`` with the ids of the run that begins with these two cards."""
    wraps = np.array(moduli)[:, None, None]
    columns = min(out.shape[1], _BLOCK // len(moduli))
    rows = _BLOCK // (len(moduli) * columns)
    for top in range(0, len(out), rows):
        starts, seconds = (
            np.array(split_ids(ids[top : top + rows, None], moduli)) for ids in (first, second)
        )
        steps = seconds - starts
        for left in range(0, out.shape[1], columns):
            block = out[top : top + rows, left : left + columns]
            _write_block(moduli, starts, steps, block)
            if block.shape[1] == columns < out.shape[1]:
                starts = (starts + columns * steps) % wraps


def _write_block(moduli: Sequence[int], starts: Ints, steps: Ints, out: Ints) -> None:
    """Double the finished columns again and again, with no division among them."""
    rows, columns = out.shape
    # A digit is kept times its place value, so that an id is just the sum of its digits.
    dtype = np.min_scalar_type(2 * prod(moduli) - 1)
    weights = np.array(place_values(moduli), dtype)[:, None, None]
    wraps = np.array(moduli, dtype)[:, None, None] * weights
    jump = steps.astype(dtype) * weights
    jump = np.minimum(jump, jump + wraps)

    # numpy is fast only along a long axis, so short rows are worked on as columns.
    in_place = len(moduli) == 1 and dtype == out.dtype and columns >= rows
    if in_place:
        digits = out[None]
    elif columns >= rows:
        digits = np.empty((len(moduli), rows, columns), dtype)
    else:
        digits = np.empty((len(moduli), columns, rows), dtype).swapaxes(1, 2)

    digits[:, :, :1] = starts.astype(dtype) * weights
    done = 1
    while done < columns:
        new = min(done, columns - done)
        _reduce(digits[:, :, :new] + jump, wraps, digits[:, :, done : done + new])
        _reduce(jump + jump, wraps, jump)
        done += new
    if not in_place:
        out[...] = digits.sum(axis=0, dtype=dtype)


def _reduce(sums: Ints, wraps: Ints, out: Ints) -> None:
    """Subtract the modulus where it fits; elsewhere the unsigned difference is the larger."""
    np.minimum(sums, sums - wraps, out=out)
