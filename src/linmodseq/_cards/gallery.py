"""Several runs or hands, shown as cards."""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sized
from functools import partial
from itertools import islice, tee
from typing import Any, SupportsIndex, TypeVar

from linmodseq._cards.card import Card
from linmodseq._support.arguments import flag, integer, wrong_type
from linmodseq._support.errors import TooLargeError
from linmodseq._support.limits import MAX_LISTED
from linmodseq._support.wording import counted

Row = TypeVar("Row", bound=Collection[Card])
Caption = TypeVar("Caption")

_MOST_PREVIEWED = 10


class Gallery:
    """Runs, hands or melds, which a notebook displays as rows of cards.

    >>> print(Gallery(Pack(7, 2).sequences(), max_rows=2))
    00-01-02-03-04-05-06
    00-02-04-06-01-03-05
    ... and 166 more
    >>> print(Gallery({"a line": Pack(7, 2).run("04-32-60")}))
    a line: 04-32-60

    Args:
        rows: any iterable of them, or a mapping from a caption to each.
        max_rows: how many to show. Of a lazy iterable, only one more than this is read.
        color: give each digit value a colour, and mark wild cards; see :ref:`colour`.
        dials: draw a dial under each digit.
    """

    __slots__ = ("_color", "_dials", "_more", "_rows")

    def __init__(
        self,
        rows: Iterable[Collection[Card] | Card] | Mapping[Caption, Collection[Card] | Card],
        *,
        max_rows: SupportsIndex = 24,
        color: bool = False,
        dials: bool = False,
    ) -> None:
        limit = integer("max_rows", max_rows, 1, MAX_LISTED)
        self._color, self._dials = flag("color", color), flag("dials", dials)
        if isinstance(rows, str) or not isinstance(rows, Iterable):
            raise wrong_type("rows", "runs, hands or melds, in a list or a dict", rows)
        named = rows.items() if isinstance(rows, Mapping) else (("", row) for row in rows)
        read = [(str(name), _checked(row)) for name, row in islice(named, limit + 1)]
        self._rows, self._more = read[:limit], ""
        if len(read) > limit:
            size = getattr(rows, "size", None) or (len(rows) if isinstance(rows, Sized) else 0)
            self._more = f"... and {size - limit:,} more" if size else "... and more"

    def __repr__(self) -> str:
        lines = [f"{name}: {_text(row)}" if name else _text(row) for name, row in self._rows]
        return "\n".join([*lines, self._more] if self._more else lines)

    def _repr_html_(self) -> str:
        return _html("", self._rows, self._more, color=self._color, dials=self._dials)


class Previewed(Generator[Row, None, None]):
    """A generator of runs; a notebook shows the next few, and uses none.

    ``count`` gives their number, or raises `TooLargeError` if that would be slow.
    """

    __slots__ = ("_count", "_noun", "_rows", "_taken")

    def __init__(self, rows: Iterator[Row], count: Callable[[], int], noun: str) -> None:
        self._rows, self._count, self._noun, self._taken = rows, count, noun, 0

    def send(self, value: None, /) -> Row:
        row = next(self._rows)
        self._taken += 1
        return row

    def throw(self, *error: Any) -> Row:
        """End the runs, and raise the error as a spent generator does. ``close`` calls this."""
        self._rows, self._count = iter(()), lambda: self._taken
        no_rows: tuple[Row, ...] = ()
        return (row for row in no_rows).throw(*error)

    @property
    def _left(self) -> int | None:
        try:
            return self._count() - self._taken
        except TooLargeError:
            return None

    def __repr__(self) -> str:
        left = self._left
        amount = f"{self._noun}s" if left is None else counted(left, self._noun)
        return f"<iterator of {amount}>"

    def _repr_html_(self) -> str:
        self._rows, ahead = tee(self._rows)
        if (left := self._left) is None:
            return Gallery(ahead, max_rows=_MOST_PREVIEWED)._repr_html_()
        return preview_html(ahead, left, self._noun)


def preview_html(rows: Iterable[Collection[Card]], size: int, noun: str) -> str:
    """Show how many rows there are, and the first few."""
    from linmodseq._drawing import notebook

    shown = []
    for row in islice(rows, _MOST_PREVIEWED):
        shown.append(("", row))
        if len(row) > notebook.MOST_READ:  # each of the others would be slow to make
            break
    return _html(notebook.tally(size, noun, len(shown)), shown)


def _checked(row: Collection[Card] | Card) -> Collection[Card]:
    cards = [row] if isinstance(row, Card) else row
    if not isinstance(cards, Collection) or not all(isinstance(c, Card) for c in islice(cards, 99)):
        raise wrong_type("each row", "a run, a hand or a meld, as from pack.run()", row)
    return cards


def _text(row: Collection[Card]) -> str:
    return " ".join(map(str, row)) if isinstance(row, list | tuple | set | frozenset) else str(row)


def _html(
    heading: str,
    rows: Iterable[tuple[str, Collection[Card]]],
    footing: str = "",
    *,
    color: bool = False,
    dials: bool = False,
) -> str:
    from linmodseq._cards.labels import label_of
    from linmodseq._drawing import notebook

    label = partial(label_of, color=color, dials=dials)
    labelled = [(name, map(label, row), len(row)) for name, row in rows]
    return notebook.gallery(heading, labelled, footing)
