"""What a plain pack and a combined pack both do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator

from linmodseq._card import Card, CardLike, CardsLike, as_member, read_card
from linmodseq._limits import as_length
from linmodseq._run import Run, read_run
from linmodseq._space import Space


class BasePack(ABC):
    """A supply of cards, in one space or several. Its name says all there is to know of it."""

    __slots__ = ()

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of cards, with copies and wild cards."""

    @property
    @abstractmethod
    def _spaces(self) -> tuple[Space, ...]: ...

    @abstractmethod
    def _supply(self, card: Card) -> int:
        """Return how many of this face the pack holds."""

    @abstractmethod
    def __iter__(self) -> Iterator[Card]: ...

    def card(self, card: CardLike) -> Card:
        """Read one card from its text or digits; the pack need not hold it.

        >>> Pack(7, 2).card("2x")
        Pack(7, 2).card('2X')
        >>> print(Pack(11, 2).card((2, 10)))
        2A
        """
        return read_card(self._spaces, card)

    def run(self, cards: CardsLike) -> Run:
        """Read a run from text or cards; neither its validity nor the supply is checked.

        >>> print(Pack(7, 2).run("53, 25 60;32"))
        53-25-60-32
        """
        return read_run(self._spaces, cards)

    def __contains__(self, card: object) -> bool:
        face = as_member(self._spaces, card)
        return face is not None and self._supply(face) > 0

    def __len__(self) -> int:
        return as_length(self.size, "card", "or a for loop")

    def __bool__(self) -> bool:
        return True

    def __eq__(self, other: object) -> bool:
        return str(self) == str(other) if isinstance(other, BasePack) else NotImplemented

    def __hash__(self) -> int:
        return hash(str(self))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)
