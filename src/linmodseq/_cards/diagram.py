"""A picture of a pack, with runs and hands on it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from operator import methodcaller
from pathlib import Path
from typing import cast

import numpy as np

from linmodseq._cards.card import Card, CardsLike, read_unordered
from linmodseq._cards.figures import Shown, figure_of
from linmodseq._cards.hand import Hand, hand_of
from linmodseq._cards.run import Run, read_run
from linmodseq._cards.space import Space
from linmodseq._drawing.diagram import pages
from linmodseq._support.arguments import flag
from linmodseq._support.errors import LinmodseqError, TooLargeError
from linmodseq._support.files import as_path, replacing
from linmodseq._support.wording import counted, quoted

_MOST_MARKED = 2000


class Diagram:
    """A pack drawn with runs and hands on it; :meth:`Pack.diagram` makes one.

    A notebook displays it as a picture, and ``print`` as text.

    >>> print(Pack(3, 2).diagram("01-12-20"))
    mod-3-mult-2: digit 1 is the row, and digit 2 the column
     00 [01] 02
     10  11 [12]
    [20] 21  22
    01-12-20: every step goes 1 down and 1 right, so it adds (1, 1)
    """

    __slots__ = ("_color", "_figures", "_pack", "_runs")

    def __init__(
        self,
        pack: object,
        wilds: dict[Space, Iterable[Card]] | None = None,
        runs: Sequence[CardsLike] = (),
        color: bool = False,
        /,
    ) -> None:
        if not isinstance(wilds, dict):
            raise TypeError("a Diagram is made by its pack, as Pack(7, 2).diagram('04-32-60')")
        runs = [tuple(each) if isinstance(each, Iterator | np.ndarray) else each for each in runs]
        shown = [_read(tuple(wilds), each) for each in runs]
        cards = sum(len(each if isinstance(each, Hand) else each[0]) for each in shown)
        if cards > _MOST_MARKED:
            raise TooLargeError(
                f"that is {counted(cards, 'card')} to mark, but a diagram has room for "
                f"{_MOST_MARKED:,}; draw fewer runs at a time"
            )
        self._pack, self._runs, self._color = pack, runs, flag("color", color)
        self._figures = [
            figure_of(space, faces, shown)._replace(color=color) for space, faces in wilds.items()
        ]

    def svg(self) -> str:
        """Return the picture and its captions as an SVG document, in black on white.

        >>> Pack(7, 2).diagram("04-32-60").svg()
        '<svg xmlns=...'
        """
        return pages.document(self._figures)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write :meth:`svg` to a file whose name ends in ``.svg``, and return its path.

        >>> Pack(7, 2).diagram("04-32-60").save("line.svg").name
        'line.svg'
        """
        target = as_path("path", path)
        if target.suffix.lower() != ".svg":
            raise LinmodseqError(
                f"a diagram is saved as SVG, so {quoted(os.fspath(path))} must end in .svg"
            )
        with replacing(target) as file:
            file.write(self.svg().encode())
        return target

    def __str__(self) -> str:
        return pages.text(self._figures)

    def __repr__(self) -> str:
        arguments = [*map(repr, self._runs), *(["color=True"] if self._color else [])]
        return f"{self._pack!r}.diagram({', '.join(arguments)})"

    def __reduce__(self) -> tuple[Callable[[object], Diagram], tuple[object]]:
        return methodcaller("diagram", *self._runs, color=self._color), (self._pack,)

    def _repr_html_(self) -> str:
        return pages.html(self._figures)


def _read(spaces: tuple[Space, ...], cards: CardsLike) -> Shown:
    """Read a hand; or a run, and what it was announced as if it is a meld."""
    if isinstance(cards, Hand | Set | Card):
        return hand_of(spaces, read_unordered(spaces, cast("CardsLike", cards)))
    first = cards[0] if isinstance(cards, Sequence) and cards else None
    if isinstance(first, Run | Hand) or hasattr(first, "announced"):  # a Meld is in a later layer
        raise TypeError("give each run or hand as its own argument, as in pack.diagram(*runs)")
    run = read_run(spaces, cards)
    return run, read_run(spaces, getattr(cards, "announced", None) or run)
