"""Which runs a listing's filters let through."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import lcm
from typing import TYPE_CHECKING, Literal, SupportsIndex

from linmodseq._cards.notation import Space
from linmodseq._math import counting
from linmodseq._support.arguments import in_order, integer
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.limits import MAX_MULTIPLICITY
from linmodseq._support.wording import counted, quoted

if TYPE_CHECKING:
    from linmodseq._math.listing.family import Family


def read_min_period(value: SupportsIndex | Literal["full"]) -> int | Literal["full"]:
    """Validate ``min_period``: an integer, or "full" for the longest period that a pack has."""
    if not isinstance(value, str):
        return integer("min_period", value, 1)
    if value != "full":
        raise LinmodseqError(f"min_period must be an integer or 'full', not {quoted(value)}")
    return value


@dataclass(frozen=True)
class Selection:
    """The runs that a listing's filters let through, before any slicing.

    Without a ``length`` they are sequences, each as long as its period.
    """

    moduli: tuple[int, ...]
    period: int | None = None
    min_period: int = 2
    periods: tuple[int, ...] | None = None
    length: int | None = None
    copies: int = 1

    @classmethod
    def checked(
        cls,
        space: Space,
        period: SupportsIndex | None,
        min_period: SupportsIndex | Literal["full"],
        periods: Iterable[SupportsIndex] | None,
        shortest: int = 2,
    ) -> Selection:
        """Validate a user's arguments, and make a selection from them."""
        cell = None
        if periods is not None:
            given = in_order("periods", periods, "one period for each position", MAX_MULTIPLICITY)
            cell = tuple(integer("each of periods", each, 1) for each in given)
            if len(cell) != len(space.moduli):
                raise LinmodseqError(
                    f"periods has {counted(len(cell), 'number')}, but {space.name} has "
                    f"{counted(len(space.moduli), 'position')}; give one period for each"
                )
        only = None if period is None else integer("period", period, 1)
        least = read_min_period(min_period)
        least = lcm(*space.moduli) if least == "full" else max(least, shortest)
        return cls(space.moduli, only, least, cell)

    @property
    def least_period(self) -> int:
        """The shortest period that the filter allows and the copies can supply."""
        return max(self.min_period, -(-(self.length or 1) // self.copies))

    @cached_property
    def size(self) -> int:
        if self.period or self.periods:
            return self.offsets[-1]
        if self.length:
            return counting.count_runs(self.moduli, self.length, self.copies, self.min_period)
        return counting.count_sequences(self.moduli, self.min_period)

    @cached_property
    def blocks(self) -> list[Family]:
        """The families that are not empty, by period."""
        from linmodseq._math.listing.family import Family

        only, least = lcm(*self.periods) if self.periods else self.period, self.least_period
        if only is None:
            periods = counting.list_periods(self.moduli, least, 1 if self.length == 1 else None)
        else:
            passes = only >= least and self.period in (None, only)
            periods = [only] if passes and (self.length != 1 or only == 1) else []
        families = (Family(self.moduli, p, self.length or p, self.periods) for p in periods)
        return [family for family in families if family.size]

    @cached_property
    def offsets(self) -> list[int]:
        """The rank at which each family starts, and the total."""
        return [0, *accumulate(family.size for family in self.blocks)]

    def source(self, space: Space) -> str:
        """Write the calls that make this selection, for a ``repr``."""
        least = self.min_period if self.min_period > (1 if self.length else 2) else None
        filters = {"period": self.period, "min_period": least, "periods": self.periods}
        arguments = [f"{key}={value}" for key, value in filters.items() if value]
        pack = space.source(f"copies={self.copies}") if self.copies > 1 else space.source()
        if self.length:
            return f"{pack}.runs({', '.join([str(self.length), *arguments])})"
        return f"{pack}.sequences({', '.join(arguments)})"
