"""Arithmetic on Python ranges of any size."""

from __future__ import annotations


def size_of(ranks: range) -> int:
    """Return ``len(ranks)``, which Python itself refuses for a large range."""
    return ranks.index(ranks[-1]) + 1 if ranks else 0


def places_within(ranks: range, low: int, high: int) -> slice:
    """Return the slice of a range that lies from ``low`` up to ``high``."""
    near, far = (low, high) if ranks.step > 0 else (high - 1, low - 1)
    return slice(*(max(-((ranks.start - edge) // ranks.step), 0) for edge in (near, far)))


def shifted(ranks: range, by: int) -> range:
    return range(ranks.start + by, ranks.stop + by, ranks.step)
