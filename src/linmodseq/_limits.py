"""The stated limits, and the checks that hold arguments to them."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from typing import SupportsIndex, TypeVar

import numpy as np

from linmodseq._errors import LinmodseqError, TooLargeError, counted, quoted, wrong_type

T = TypeVar("T")

MAX_MODULUS = 2**31 - 1
MAX_MULTIPLICITY = 64
MAX_COPIES = 2**63 - 1
MAX_RUN_LENGTH = 10**6
MAX_LISTED = 100_000
MAX_ARRAY_CARDS = 2**63
MAX_BYTES = 2 * 2**30

# What one card of a run takes as Python objects, beside its digits.
_CARD_BYTES = 120


def integer(
    name: str, value: SupportsIndex, least: int | None = None, most: int | None = None
) -> int:
    """Return an argument as a Python int, which cannot overflow as numpy's do."""
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "an integer", value) from None
    if isinstance(value, bool):
        raise wrong_type(name, "an integer", value)
    if least is not None and number < least:
        raise LinmodseqError(f"{name} must be at least {least}, not {quoted(number)}")
    if most is not None and number > most:
        raise TooLargeError(f"{name} must be at most {most:,}, not {quoted(number)}")
    return number


def flag(name: str, value: bool) -> bool:
    """Return an argument that must be True or False; any text, even "no", would count as true."""
    if not isinstance(value, bool | np.bool_):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def in_order(name: str, values: Iterable[T], expected: str, most: int) -> tuple[T, ...]:
    """Return the items of an argument whose order matters, or ``most + 1`` if it has more."""
    if isinstance(values, str | bytes | bytearray | Set | Mapping):
        raise wrong_type(name, expected, values)
    try:
        items = iter(values)
    except TypeError:
        raise wrong_type(name, expected, values) from None
    return tuple(islice(items, most + 1))


def check_run_length(length: int, what: str = "the run", instead: str = "use fewer") -> None:
    """Refuse to build a run past the limit."""
    if length > MAX_RUN_LENGTH:
        raise TooLargeError(
            f"{what} has {counted(length, 'card')}, but a run holds at most "
            f"{MAX_RUN_LENGTH:,}; {instead}"
        )


def check_listed(periods: int) -> None:
    """Refuse to go on listing periods."""
    if periods > MAX_LISTED:
        raise TooLargeError(
            f"this would list more than {MAX_LISTED:,} periods; ask about one at a time, as "
            "sequences(period=...) does, or for the total, with count_sequences()"
        )


def check_bytes(needed: int, max_bytes: SupportsIndex, what: str, instead: str) -> None:
    """Refuse to fill more memory than the caller allows."""
    allowed = integer("max_bytes", max_bytes, 0)
    if needed > allowed:
        raise TooLargeError(
            f"{what} would take {counted(needed, 'byte')}, more than max_bytes={allowed:,}; "
            f"{instead}"
        )


def card_bytes(cards: int, moduli: Sequence[int]) -> int:
    """Estimate the memory that this many cards take as objects; Python shares small integers."""
    return cards * (_CARD_BYTES + 8 * len(moduli) + 32 * sum([m > 256 for m in moduli]))


def as_length(size: int, noun: str, instead: str) -> int:
    """Return a size for ``len()``; ``list()`` asks too, and so is refused before it starts."""
    if size > sys.maxsize:
        raise TooLargeError(
            f"{counted(size, noun)} are too many for len() or a list; use .size, {instead}"
        )
    return size
