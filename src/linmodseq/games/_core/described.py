"""A base class that turns one description into both text and HTML."""

from __future__ import annotations

from abc import ABC, abstractmethod

from linmodseq.games._core.description import Description, ShownPile
from linmodseq.games._core.html_drawer import as_html
from linmodseq.games._core.text_drawer import as_text


class Described(ABC):
    """A view, or a state, that prints and displays itself. A dataclass needs ``repr=False``."""

    __slots__ = ()

    @abstractmethod
    def _describe(self) -> Description:
        """Say what to show, from top to bottom."""

    def _parts_to_read(self) -> Description:
        parts = self._describe()
        return tuple(p for p in parts if not (isinstance(p, ShownPile) and p.is_only_a_place))

    def __repr__(self) -> str:
        return as_text(self._parts_to_read())

    def _repr_html_(self) -> str:
        return as_html(self._parts_to_read())


def description_of(shown: Described) -> Description:
    return shown._describe()  # noqa: SLF001
