"""Two ways to write the rows of a box: lap by lap, or as sums from two small tables.

A lap is made from its first two cards, with no division in the inner loops. Digits lie along a
first axis, each times its place value, so that an id is just their sum. ``wraps`` holds each
modulus times that place value.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from math import isqrt, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linmodseq._math.arrays import Ints, broadcasting, changes, id_dtype, ranges, split_ids
from linmodseq._math.factors import place_values
from linmodseq._math.listing.pairs import Box, Pairs, match

# Sums are made this much at a time, so that they are still in the cache to be copied out.
_SUM_BYTES = 2**19
# Less work than this is not worth a numpy call of its own.
_LEAST_BYTES = 2**16
_PICKED_ROWS = 2**15

# Digits are worked on this many at a time, so that they stay in the cache between passes.
_BLOCK = 2**18
_LONG_ROW = 200


class LapWriter:
    """Computes each row from its first two cards, which is quicker when rows are long or few."""

    def __init__(self, moduli: tuple[int, ...], first: Ints, second: Ints) -> None:
        self._moduli, self._first, self._second = moduli, first, second

    def write(self, rows: range, out: Ints) -> None:
        chosen = slice(rows.start, rows.stop, rows.step)
        write_laps(self._moduli, self._first[chosen], self._second[chosen], out)


class _LocatedBlocks(NamedTuple):
    """Blocks, each with the row of the output at which it goes."""

    lead: Ints
    trail: Ints
    length: Ints
    top: Ints

    def only(self, chosen: Ints) -> _LocatedBlocks:
        return _LocatedBlocks(*(each[chosen] for each in self))


class TableWriter:
    """Adds a lap of the leading positions to a lap of the trailing ones.

    One leading lap goes with a whole block of trailing laps that are neighbours in their table,
    so the work is copying and adding long stretches of memory, however short the rows are.
    """

    def __init__(self, box: Box, split: int) -> None:
        moduli, length = box.family.moduli, box.family.length
        lead = box.pairs(range(split))
        trail = box.pairs(range(split, len(moduli)), lead)

        def table(moduli_here: tuple[int, ...], pairs: Pairs) -> Ints:
            laps = np.empty((len(pairs.first), length), id_dtype(moduli))
            write_laps(moduli_here, pairs.first, pairs.second, laps)
            return laps

        self._blocks = match(lead, trail)
        self._ends = np.cumsum(self._blocks.length)
        self._trails = table(moduli[split:], trail)
        longest = int(self._blocks.length.max())
        self._leads = _tile(table(moduli[:split], lead) * trail.cards, longest)

    def write(self, rows: range, out: Ints) -> None:
        if rows.step > 1:
            for top in range(0, len(rows), _PICKED_ROWS):
                self._pick(rows[top : top + _PICKED_ROWS], out[top : top + _PICKED_ROWS])
        elif out.flags.c_contiguous:
            blocks = self._write_grids(self._locate(rows), out)
            if len(blocks.top):
                self._write_singly(blocks, out)
        else:  # the rows of a reversed listing
            forwards = np.empty(out.shape, out.dtype)
            self.write(rows, forwards)
            out[...] = forwards

    def _pick(self, rows: range, out: Ints) -> None:
        chosen = np.arange(rows.start, rows.stop, rows.step)
        block = np.searchsorted(self._ends, chosen, side="right")
        lead, trail, length = (each[block] for each in self._blocks)
        trail += chosen - (self._ends[block] - length)
        np.add(self._leads[lead, 0], self._trails[trail], out=out)

    def _locate(self, rows: range) -> _LocatedBlocks:
        """Find the blocks of these rows, with the first and last cut to fit."""
        low, high = self._ends.searchsorted([rows[0], rows[-1]], side="right")
        lead, trail, length = (each[low : high + 1] for each in self._blocks)
        top = self._ends[low : high + 1] - length - rows[0]
        trail, length = trail.copy(), length.copy()
        length[-1] = len(rows) - top[-1]
        trail[0], length[0], top[0] = trail[0] - top[0], length[0] + top[0], 0
        return _LocatedBlocks(lead, trail, length, top)

    def _write_grids(self, blocks: _LocatedBlocks, out: Ints) -> _LocatedBlocks:
        """Write the blocks that form grids of leading by trailing laps, and return the rest.

        One broadcast sum does a whole grid, which saves gathering either of its sides.
        """
        rows = int(blocks.length.max())
        block_bytes, full = rows * out.strides[0], np.flatnonzero(blocks.length == rows)
        # A line is the leading laps added to one full block; a grid is consecutive equal lines.
        lines = changes(blocks.trail[full])
        widths = lines[1:] - lines[:-1]
        grids = changes(blocks.lead[full[lines[:-1]]], widths)
        edges = lines[grids]
        left = np.ones(len(blocks.top), bool)
        source = _stretches(self._trails, rows)
        for grid in np.flatnonzero((edges[1:] - edges[:-1]) * block_bytes >= _LEAST_BYTES):
            cells = full[edges[grid] : edges[grid + 1]].reshape(-1, widths[grids[grid]])
            leads = self._leads[blocks.lead[cells[0]], :rows].reshape(cells.shape[1], -1)
            trails = source[blocks.trail[cells[:, :1]]].view(out.dtype).reshape(len(cells), 1, -1)
            tops, stride = blocks.top[cells], max(_SUM_BYTES // leads.nbytes, 1)
            with broadcasting(leads.shape[1]):
                for line in range(0, len(cells), stride):
                    sums = trails[line : line + stride] + leads
                    _scatter(sums, rows, tops[line : line + stride], out)
            left[cells] = False
        return blocks.only(np.flatnonzero(left))

    def _write_singly(self, blocks: _LocatedBlocks, out: Ints) -> None:
        """Write any blocks, those of one length together."""
        blocks = _fewer_lengths(blocks, _LEAST_BYTES // out.strides[0])
        for rows in np.flatnonzero(np.bincount(blocks.length)).tolist():
            lead, trail, _, top = blocks.only(np.flatnonzero(blocks.length == rows))
            lead *= self._leads.shape[1]
            leads, trails = _stretches(self._leads, rows), _stretches(self._trails, rows)
            stride = max(_SUM_BYTES // leads.itemsize, 1)
            for first in range(0, len(top), stride):
                some = slice(first, first + stride)
                sums = trails[trail[some]].view(out.dtype)
                sums += leads[lead[some]].view(out.dtype)
                _scatter(sums, rows, top[some], out)


def _fewer_lengths(blocks: _LocatedBlocks, least_rows: int) -> _LocatedBlocks:
    """Cover blocks of a rare length with overlapping ones of a power of 4, to save numpy calls."""
    counts = np.bincount(blocks.length)
    sizes = np.arange(len(counts))
    rare = np.flatnonzero((counts > 0) & (counts * sizes < 4 * least_rows))
    if len(rare) < 6:
        return blocks
    sizes[rare] = 4 ** (np.log2(rare).astype(int) // 2)
    parts = -(-blocks.length // sizes[blocks.length])  # rounded up
    lead, trail, length, top = (each.repeat(parts) for each in blocks)
    size = sizes[length]
    offset = np.minimum(ranges(np.zeros_like(parts), parts) * size, length - size)
    return _LocatedBlocks(lead, trail + offset, size, top + offset)


def _tile(laps: Ints, times: int) -> Ints:
    """Repeat each row, by doubling: ``np.repeat`` would copy one short row at a time."""
    tiles = np.empty((len(laps), times, laps.shape[1]), laps.dtype)
    tiles[:, 0], done = laps, 1
    while done < times:
        new = min(done, times - done)
        stretches = _stretches(tiles, new)
        stretches[done::times] = stretches[::times]
        done += new
    return tiles


def _stretches(table: Ints, rows: int) -> NDArray[np.void]:
    """View a table so that item i is its ``rows`` rows from row i on, to be copied as one."""
    row_bytes = table.shape[-1] * table.itemsize
    count = table.nbytes // row_bytes - rows + 1
    return np.ndarray((count,), f"V{rows * row_bytes}", table.data, strides=(row_bytes,))


def _scatter(sums: Ints, rows: int, tops: Ints, out: Ints) -> None:
    """Copy blocks of ``rows`` rows into ``out``, each starting at its row in ``tops``."""
    target = _stretches(out, rows)
    if tops.size > 500:
        target[tops.ravel()] = sums.ravel().view(target.dtype)
    else:  # numpy keeps the GIL for 500 items or fewer, but releases it for a 2-D view
        target[:, None].view(out.dtype)[tops.ravel()] = sums.reshape(tops.size, -1)


def write_laps(moduli: Sequence[int], first: Ints, second: Ints, out: Ints) -> None:
    """Fill each row of ``out`` with the ids of the run that begins with these two cards."""
    dtype = np.min_scalar_type(2 * prod(moduli) - 1)
    weights = np.array(place_values(moduli), dtype)[:, None]
    wraps = np.array(moduli, dtype)[:, None] * weights
    width, length = len(moduli), out.shape[1]
    head = length
    if length >= _LONG_ROW:
        head = min(max(2 * isqrt(length), _BLOCK // (width * len(out))), length // 4 + 1)
    rows = max(_BLOCK // (width * head), 1)
    for top in range(0, len(out), rows):
        starts, seconds = (
            np.array(split_ids(ids[top : top + rows].astype(dtype), moduli)) * weights
            for ids in (first, second)
        )
        steps = _reduced(seconds + wraps - starts, wraps)
        digits = _walk(starts, steps, wraps, head)
        if head == length:
            out[top : top + rows] = digits.sum(axis=1, dtype=dtype).T
        else:
            leap = _reduced(_reduced(digits[-1] + steps, wraps) + wraps - starts, wraps)
            _write_long(digits, leap, wraps, out[top : top + rows])


def _walk(starts: Ints, steps: Ints, wraps: Ints, length: int) -> Ints:
    """Return digits of shape (length, positions, rows), doubling the finished part each pass."""
    digits = np.empty((length, *starts.shape), starts.dtype)
    digits[0], done = starts, 1
    while done < length:
        new = min(done, length - done)
        _reduced(digits[:new] + steps, wraps, digits[done : done + new])
        steps = _reduced(steps + steps, wraps)
        done += new
    return digits


def _write_long(heads: Ints, leap: Ints, wraps: Ints, out: Ints) -> None:
    """Fill long rows in pieces: each is the one before plus ``leap``, starting from ``heads``."""
    head, width, rows = heads.shape
    digits = np.ascontiguousarray(heads.transpose(1, 2, 0)).reshape(width, -1)
    leaps = leap.repeat(head, axis=1)
    for left in range(0, out.shape[1], head):
        block = out[:, left : left + head]
        block[...] = reduce(np.add, digits).reshape(rows, head)[:, : block.shape[1]]
        digits += leaps
        _reduced(digits, wraps)


def _reduced(sums: Ints, wraps: Ints, out: Ints | None = None) -> Ints:
    """Subtract the modulus from sums that reach it; in others the unsigned difference overflows."""
    result: Ints = np.minimum(sums, sums - wraps, out=sums if out is None else out)
    return result
