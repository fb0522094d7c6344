"""The library's errors, and how their messages quote what they received."""

from __future__ import annotations

import math

_QUOTE_WIDTH = 60


class LinmodseqError(ValueError):
    """The base of every error about a value; a wrong type is a ``TypeError``.

    >>> Pack(1, 2)
    Traceback (most recent call last):
    linmodseq.LinmodseqError: modulus must be at least 2, not 1
    """

    __module__ = "linmodseq"


class NotationError(LinmodseqError):
    """Text, digits or a card that the pack cannot read as its own.

    >>> Pack(7, 2).run("60-37")
    Traceback (most recent call last):
    linmodseq.NotationError: card 2 of '60-37' has the digit 7, but mod-7-mult-2 has digits 0 to 6
    """

    __module__ = "linmodseq"


class InvalidRunError(LinmodseqError):
    """Cards that no start and increment produce.

    >>> Pack(7, 1).run("0-1-3").increment()
    Traceback (most recent call last):
    linmodseq.InvalidRunError: 0-1-3 is not a valid run: the first digit of card 3 is 3, but ...
    """

    __module__ = "linmodseq"


class AmbiguousRunError(LinmodseqError):
    """A run that has several answers to the question asked.

    >>> Pack(8, 2).run("00-X3-26").resolve()
    Traceback (most recent call last):
    linmodseq.AmbiguousRunError: 00-X3-26 can be 00-13-26 or 00-53-26; ...
    """

    __module__ = "linmodseq"


class RuleError(LinmodseqError):
    """Something that the rules in force do not allow.

    >>> issubclass(RuleError, LinmodseqError)
    True
    """

    __module__ = "linmodseq"


class TooLargeError(LinmodseqError):
    """A request past a stated limit; the message names a way round where there is one.

    >>> Pack(7, 12).sequences().arrays()
    Traceback (most recent call last):
    linmodseq.TooLargeError: the arrays would take ...
    """

    __module__ = "linmodseq"


def shortened(text: str) -> str:
    """Cut the middle out of text too long for a message."""
    if len(text) <= _QUOTE_WIDTH:
        return text
    return f"{text[: _QUOTE_WIDTH - 20]}...{text[-17:]}"


def quoted(value: object) -> str:
    """Show a received value on one short line."""
    if isinstance(value, int) and abs(value) >= 10**30:  # repr() refuses the very largest
        return f"about {'-' * (value < 0)}10^{round(math.log10(abs(value)))}"
    return shortened(repr(value).replace("\n", " "))


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    """Make the error for an argument of the wrong type."""
    return TypeError(f"{name} must be {expected}, not {quoted(value)} ({type(value).__name__})")


def counted(count: int, noun: str) -> str:
    """Write "1 card" or "2,000 cards"."""
    number = f"{count:,}" if count < 10**30 else quoted(count)
    return f"{number} {noun}{'s' * (count != 1)}"


def function_name(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)
