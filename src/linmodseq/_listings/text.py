"""A listing as lines of text, written by numpy."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from linmodseq._cards.notation import DIGIT_CHARACTERS, Space
from linmodseq._listings.runs import Listing, space_of_listing
from linmodseq._math.arrays import Ints, split_ids
from linmodseq._support.limits import MAX_ARRAY_CARDS

_CHUNK_CARDS = 2**16


def lines(listing: Listing) -> Iterator[tuple[int, bytes]]:
    """Yield pieces of ASCII text, one run to a line, each after its number of newlines."""
    space = space_of_listing(listing)
    if space.size > MAX_ARRAY_CARDS:
        yield from ((1, f"{run}\n".encode()) for run in listing)
        return
    table = _write_cards(space, np.arange(space.size)) if space.size <= _CHUNK_CARDS else None
    for chunk in listing.chunks(_CHUNK_CARDS):
        rows, length = chunk.shape
        for left in range(0, length, _CHUNK_CARDS):  # more than once only for one very long row
            ids = chunk[:, left : left + _CHUNK_CARDS]
            text = (
                _write_cards(space, ids.astype(np.int64))
                if table is None
                else table.take(ids, axis=0)
            )
            ends_line = left + _CHUNK_CARDS >= length
            if ends_line:
                text[:, -1, -1] = ord("\n")
            yield (rows if ends_line else 0), text.tobytes()


def _write_cards(space: Space, ids: Ints) -> NDArray[np.uint8]:
    """Give each card's characters and a hyphen along a new last axis."""
    characters = np.frombuffer(DIGIT_CHARACTERS.encode(), np.uint8)
    columns: list[NDArray[np.uint8]] = []
    for modulus, digits in zip(space.moduli, split_ids(ids, space.moduli), strict=True):
        if space.decimal:
            columns += [
                characters[each] for each in split_ids(digits, [10] * len(str(modulus - 1)))
            ]
            columns.append(np.full(ids.shape, ord("."), np.uint8))
        else:
            columns.append(characters[digits])
    hyphen = np.full(ids.shape, ord("-"), np.uint8)
    return np.stack([*(columns[:-1] if space.decimal else columns), hyphen], axis=-1)
