"""A pile of cards, as a designer handles it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import TYPE_CHECKING, NoReturn, SupportsIndex, overload

from linmodseq._cards.card import Card, CardsLike, as_member
from linmodseq._cards.hand import Hand, hand_of
from linmodseq._cards.notation import Space
from linmodseq._support.arguments import integer, wrong_type
from linmodseq._support.errors import TooLargeError
from linmodseq._support.limits import MAX_LISTED
from linmodseq._support.wording import counted
from linmodseq.games._card_game.layout import MOST_STEPS, Layout, Stack, endless_turn
from linmodseq.games._card_game.outline import Seats

_HOW_TO_CHANGE = "change it with its give(), deal() and shuffle()"


class Pile(Sequence[Card]):
    """A hand, the stock or any other pile of a `Table`. It reads as a list whose top is last.

    It is accepted wherever a hand is. ``pile + cards`` and ``pile - cards`` give a new
    `~linmodseq.Hand`, and move nothing.

    >>> class Show(games.CardGame):
    ...     pack = Pack(3, 1)
    ...
    ...     def turn(self, table):
    ...         table.stock.deal(table.hand, 2)
    ...         print(table.hand, table.hand[-1], table.hand - "0", sep=" | ")
    ...         table.end()
    >>> state = Show().start(order="0 1 2")
    0 1 | 1 | 1
    """

    __slots__ = ("_layout", "_stack")

    def __init__(self, layout: Layout, stack: Stack, /) -> None:
        if not isinstance(stack, Stack):
            raise TypeError("a Pile is made by its table, as table.pile('discards')")
        self._layout, self._stack = layout, stack

    def give(self, cards: CardsLike, to: Pile, *, bottom: bool = False) -> None:
        """Move these cards, or this card, to the top of a pile, or to its ``bottom``.

        Of several copies, it moves the one that was read by its place, as ``pile[2]``; or else a
        hand's first, or another pile's highest.
        """
        if cards is self:
            self._layout.give_all(self._stack, stack_of(to, "to"), bottom)
            return
        read = (cards,) if type(cards) is Card else self._layout.outline.read(cards)
        self._layout.give(self._stack, read, stack_of(to, "to"), bottom, cards)

    def deal(self, to: Pile, count: SupportsIndex = 1) -> None:
        """Move cards from the top, one at a time; fewer if there are fewer."""
        number = count if type(count) is int and count >= 0 else integer("count", count, 0)
        self._layout.deal(self._stack, number, stack_of(to, "to"))

    def shuffle(self) -> None:
        """Mix the pile, so that nobody who cannot see it knows any place in it."""
        self._layout.shuffle(self._stack)

    def show(self, cards: CardsLike | None = None, to: Seats = "all") -> None:
        """Turn some or all of its cards face up, for everyone, or for one or more seats."""
        layout, stack = self._layout, self._stack
        tokens = stack.tokens if cards is None else layout.find(stack, layout.outline.read(cards))
        layout.show(stack, tokens, layout.outline.seats("to", to))

    def subsets(self, n: SupportsIndex) -> list[Hand]:
        """List its different hands of ``n`` cards, as options that may be typed in any order."""
        size = integer("n", n, 0)
        if (count := comb(len(self), size)) > MAX_LISTED:
            raise TooLargeError(
                f"{counted(len(self), 'card')} have {count:,} subsets of {size}, but at most "
                f"{MAX_LISTED:,} are listed; use games.Free('cards', check, suggest=...)"
            )
        return list(_subsets(self._layout.outline.spaces, tuple(self), size))

    def __len__(self) -> int:
        layout = self._layout
        layout.steps += 1  # as in "while pile:"
        if layout.steps > MOST_STEPS:
            raise endless_turn()
        return len(self._stack.tokens)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._layout.cards(self._stack))

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> list[Card]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Card | list[Card]:
        layout, stack = self._layout, self._stack
        if isinstance(index, slice):
            return [layout.card_at(stack, token, True) for token in stack.tokens[index]]
        try:
            token = stack.tokens[index]
        except IndexError:
            size = counted(len(self), "card")
            raise IndexError(f"{layout.title(stack)} has {size}, so no [{index}]") from None
        return layout.card_at(stack, token)

    def __contains__(self, card: object) -> bool:
        return as_member(self._layout.outline.spaces, card) in list(self)

    def index(self, card: object, start: int = 0, stop: int | None = None, /) -> int:
        """Return the first place, from the bottom, of a card, its text or its digits."""
        return super().index(as_member(self._layout.outline.spaces, card), start, stop)  # type: ignore[arg-type]

    def count(self, card: object, /) -> int:
        """Count the copies of a card, its text or its digits."""
        return super().count(as_member(self._layout.outline.spaces, card))

    if not TYPE_CHECKING:  # so that a type checker still finds these mistakes

        def __getattr__(self, name: str) -> NoReturn:
            raise AttributeError(f"a pile has no {name}; {_HOW_TO_CHANGE}")

        def __setitem__(self, index: object, card: object) -> NoReturn:
            raise TypeError(f"a pile's places cannot be set; {_HOW_TO_CHANGE}")

    def __add__(self, cards: CardsLike) -> Hand:
        return self._layout.outline.hand(self) + cards

    def __sub__(self, cards: CardsLike) -> Hand:
        return self._layout.outline.hand(self) - cards

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<{self._layout.title(self._stack)}: {self or 'empty'}>"


@lru_cache(maxsize=8)  # a turn is run again for each move that a bot tries
def _subsets(spaces: tuple[Space, ...], cards: tuple[Card, ...], size: int) -> tuple[Hand, ...]:
    return tuple(dict.fromkeys(hand_of(spaces, some) for some in combinations(cards, size)))


def stack_of(pile: Pile, name: str) -> Stack:
    """Validate an argument that should be a pile, and return what the engine holds of it."""
    if type(pile) is not Pile:
        raise wrong_type(name, "a pile, such as table.hand or table.pile('discards')", pile)
    return pile._stack  # noqa: SLF001
