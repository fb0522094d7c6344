"""Two ways to write the rows of a box: lap by lap, or as sums from two small tables."""

from __future__ import annotations

import numpy as np

from linmodseq._math.arrays import Ints, id_dtype, ranges
from linmodseq._math.laps import write_laps
from linmodseq._math.pairs import Box, Pairs, match

# Blocks are grouped by length within this much of the output, and summed a cacheful at a time.
_BLOCK_BYTES = 2**24
_SUM_BYTES = 2**20
# A length is rare if its blocks have less than this part of the rows.
_RARE = 32


class LapWriter:
    """Computes each row from its first two cards, which pays when rows are long or few."""

    def __init__(self, moduli: tuple[int, ...], first: Ints, second: Ints) -> None:
        self._moduli, self._first, self._second = moduli, first, second

    def write(self, rows: range, out: Ints) -> None:
        chosen = slice(rows.start, rows.stop, rows.step)
        write_laps(self._moduli, self._first[chosen], self._second[chosen], out)


class TableWriter:
    """Adds a lap of the leading positions to a lap of the trailing ones.

    One leading lap goes with a whole block of trailing laps that are neighbours in their table,
    so the work is copying and adding long stretches of memory, however short the rows are.
    """

    def __init__(self, box: Box, split: int) -> None:
        moduli, period = box.family.moduli, box.family.period
        lead, trail = box.pairs(range(split)), box.pairs(range(split, len(moduli)))

        def table(moduli_here: tuple[int, ...], pairs: Pairs) -> Ints:
            laps = np.empty((len(pairs.first), period), id_dtype(moduli))
            write_laps(moduli_here, pairs.first, pairs.second, laps)
            return laps

        self._leads = table(moduli[:split], lead) * trail.cards
        self._trails = table(moduli[split:], trail)
        self._blocks = match(lead, trail)
        self._ends = np.cumsum(self._blocks.length)
        self._tiled, self._tiles = range(0), self._leads

    def write(self, rows: range, out: Ints) -> None:
        if not out.flags.c_contiguous:  # the rows of a reversed listing
            forwards = np.empty(out.shape, out.dtype)
            self.write(rows, forwards)
            out[...] = forwards
        elif rows.step == 1:
            stride = max(_BLOCK_BYTES // out.strides[0], 1)
            for top in range(0, len(rows), stride):
                self._write_blocks(rows[top], out[top : top + stride])
        else:
            chosen = np.arange(rows.start, rows.stop, rows.step)
            block = np.searchsorted(self._ends, chosen, side="right")
            lead, trail, length = (each[block] for each in self._blocks)
            np.add(
                self._leads[lead],
                self._trails[trail + length - self._ends[block] + chosen],
                out=out,
            )

    def _write_blocks(self, start: int, out: Ints) -> None:
        low, high = np.searchsorted(self._ends, [start, start + len(out) - 1], side="right")
        lead, trail, length = (each[low : high + 1] for each in self._blocks)
        # The first and last blocks are cut to fit.
        ends = self._ends[low : high + 1] - start
        tops = np.maximum(ends - length, 0)
        trail = trail + tops - (ends - length)
        length = np.minimum(ends, len(out)) - tops

        lead, trail, tops, length = _fewer_lengths(lead, trail, tops, length)

        tiles = self._tiles_for(lead, int(length.max()), len(out))
        for rows in np.flatnonzero(np.bincount(length))[::-1].tolist():
            alike = np.flatnonzero(length == rows)
            self._add(rows, lead[alike], trail[alike], tops[alike], tiles, out)

    def _add(
        self, rows: int, lead: Ints, trail: Ints, tops: Ints, tiles: Ints | None, out: Ints
    ) -> None:
        """Write blocks that all have the same number of rows."""
        source, target = _stretches(self._trails, rows), _stretches(out, rows)
        if tiles is not None:
            repeated, tile_tops = (
                _stretches(tiles, rows),
                (lead - self._tiled.start) * tiles.shape[1],
            )
        stride = max(_SUM_BYTES // source.itemsize, 1)
        for first in range(0, len(tops), stride):
            some = slice(first, first + stride)
            sums = source[trail[some]]
            ids = sums.view(out.dtype)
            if tiles is None:
                ids += _tile(self._leads[lead[some]], rows).ravel()
            else:
                ids += repeated[tile_tops[some]].view(out.dtype)
            target[tops[some]] = sums

    def _tiles_for(self, lead: Ints, rows: int, out_rows: int) -> Ints | None:
        """Keep these leading laps repeated, for the next blocks too, unless that is too large."""
        low, high = int(lead.min()), int(lead.max())
        if low not in self._tiled or high not in self._tiled or self._tiles.shape[1] < rows:
            if (high - low + 1) * rows > min(
                2 * out_rows, _BLOCK_BYTES // 4 // self._leads.strides[0]
            ):
                return None
            self._tiled = range(low, high + 1)
            self._tiles = _tile(self._leads[low : high + 1], rows)
        return self._tiles


def _fewer_lengths(lead: Ints, trail: Ints, tops: Ints, length: Ints) -> tuple[Ints, ...]:
    """Cover blocks of a rare length with overlapping ones of a power of 4, to save numpy calls."""
    rows = np.bincount(length) * np.arange(length.max() + 1)
    rare = np.flatnonzero((rows > 0) & (rows * _RARE < rows.sum()))
    if len(rare) < 4:
        return lead, trail, tops, length
    sizes = np.arange(len(rows))
    sizes[rare] = 4 ** (np.log2(rare).astype(int) // 2)
    size = sizes[length]
    parts = ((np.arange(len(rows)) - 1) // np.maximum(sizes, 1) + 1)[length]
    block = np.repeat(np.arange(len(length)), parts)
    size = size[block]
    offset = np.minimum(ranges(np.zeros_like(parts), parts) * size, length[block] - size)
    return lead[block], trail[block] + offset, tops[block] + offset, size


def _tile(laps: Ints, times: int) -> Ints:
    """Repeat each row, by doubling: ``np.repeat`` would copy one short row at a time."""
    tiles = np.empty((len(laps), times, laps.shape[1]), laps.dtype)
    tiles[:, 0] = laps
    done = 1
    while done < times:
        new = min(done, times - done)
        _stretches(tiles, new)[done::times] = _stretches(tiles, new)[::times]
        done += new
    return tiles


def _stretches(table: Ints, rows: int) -> np.typing.NDArray[np.void]:
    """View a table so that item i is its ``rows`` rows from row i on, to be copied as one."""
    row_bytes = table.shape[-1] * table.itemsize
    count = table.nbytes // row_bytes - rows + 1
    return np.ndarray((count,), f"V{rows * row_bytes}", table.data, strides=(row_bytes,))
