"""Two ways to write the rows of a box: lap by lap, or as sums from two small tables."""

from __future__ import annotations

import numpy as np

from linmodseq._math.arrays import Ints, id_dtype
from linmodseq._math.laps import write_laps
from linmodseq._math.pairs import Box, Pairs, match

# Rows are summed this many bytes at a time, so that every pass but the last is in the cache.
_BLOCK_BYTES = 2**21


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
        if rows.step == 1:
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

        tiles = self._tiles_for(lead, int(length.max()), len(out))
        for rows in np.flatnonzero(np.bincount(length)).tolist():
            alike = np.flatnonzero(length == rows)
            sums = _stretches(self._trails, rows)[trail[alike]]
            ids = sums.view(out.dtype)
            if tiles is None:
                ids += _tile(self._leads[lead[alike]], rows).ravel()
            else:
                tile_tops = (lead[alike] - self._tiled.start) * tiles.shape[1]
                ids += _stretches(tiles, rows)[tile_tops].view(out.dtype)
            _stretches(out, rows)[tops[alike]] = sums

    def _tiles_for(self, lead: Ints, rows: int, out_rows: int) -> Ints | None:
        """Keep these leading laps repeated, for the next blocks too, unless that is too large."""
        low, high = int(lead.min()), int(lead.max())
        if low not in self._tiled or high not in self._tiled or self._tiles.shape[1] < rows:
            if (high - low + 1) * rows > 2 * out_rows:
                return None
            self._tiled = range(low, high + 1)
            self._tiles = _tile(self._leads[low : high + 1], rows)
        return self._tiles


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
