"""A figure with its uncertainty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum, inf, sqrt

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval, which has no width if the value is exact.

    A share has Wilson's interval, which stays sound near 0 and 1; a mean has the normal one.

    >>> chance = Estimate(0.5, 0.47, 0.53)
    >>> print(chance)
    0.5 (0.47 to 0.53)
    >>> f"{chance:.0%}", 0.52 in chance
    ('50% (47% to 53%)', True)

    Attributes:
        value: the estimate itself, which ``float()`` gives too.
        low: the lower end of the interval.
        high: its upper end.
        is_exact: whether every case was counted.
    """

    value: float
    low: float
    high: float
    is_exact: bool = False

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        value, low, high = (
            format(each, spec or ".4g") for each in (self.value, self.low, self.high)
        )
        return f"{value} (exact)" if self.is_exact else f"{value} ({low} to {high})"

    def __str__(self) -> str:
        return format(self)

    def _repr_html_(self) -> str:
        return f"<span>{self}</span>"


def share(successes: float, trials: int) -> Estimate:
    """Estimate a probability from independent trials."""
    value, pull = successes / trials, _Z**2 / trials
    centre = (value + pull / 2) / (1 + pull)
    margin = sqrt(pull * (value * (1 - value) + pull / 4)) / (1 + pull)
    low = 0.0 if value == 0 else centre - margin
    return Estimate(value, low, 1.0 if value == 1 else centre + margin)


def mean(values: Sequence[float]) -> Estimate:
    """Estimate a mean from independent values."""
    count = len(values)
    value = fsum(values) / count
    if count == 1:
        return Estimate(value, -inf, inf)
    margin = _Z * sqrt(fsum((each - value) ** 2 for each in values) / (count - 1) / count)
    return Estimate(value, value - margin, value + margin)
