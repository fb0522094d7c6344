"""The cards that one player holds."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from linmodseq._cards.card import Card, CardLike, CardsLike, as_member, read_unordered, sort_key
from linmodseq._cards.notation import Space
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import shortened


class Hand:
    """An immutable multiset of cards, kept in sorted order; :meth:`Pack.hand` makes one.

    ``+`` and ``-`` take a card or cards, as text or digits too, and give a new hand. Adding does
    not check the pack's supply; the functions of `linmodseq.hands` do.

    >>> hand = Pack(7, 2, copies=2).hand("26 00 26")
    >>> print(hand - "26" + "13")
    00 13 26
    """

    __slots__ = ("_cards", "_spaces")

    def __init__(self, spaces: tuple[Space, ...], sorted_cards: tuple[Card, ...] = (), /) -> None:
        if not (isinstance(spaces, tuple) and spaces and isinstance(spaces[0], Space)):
            raise TypeError("a Hand is made by its pack, as Pack(7, 2).hand('00 26')")
        self._spaces = spaces
        self._cards = sorted_cards

    def count(self, card: CardLike, /) -> int:
        """Count the copies of a card in the hand.

        >>> Pack(7, 2, copies=2).hand("26 00 26").count("26")
        2
        """
        return self._cards.count(as_member(self._spaces, card))

    def __add__(self, cards: CardsLike) -> Hand:
        return hand_of(self._spaces, self._cards + read_unordered(self._spaces, cards))

    def __sub__(self, cards: CardsLike) -> Hand:
        left = Counter(self._cards)
        for card in read_unordered(self._spaces, cards):
            if not left[card]:
                other = "other " if card in self._cards else ""
                raise LinmodseqError(f"the hand {shortened(str(self))} has no {other}{card}")
            left[card] -= 1
        return Hand(self._spaces, tuple(left.elements()))

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards)

    def __contains__(self, card: object) -> bool:
        return as_member(self._spaces, card) in self._cards

    def __eq__(self, other: object) -> bool:
        return self._cards == other._cards if isinstance(other, Hand) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cards)

    def __reduce__(self) -> tuple[type[Hand], tuple[tuple[Space, ...], tuple[Card, ...]]]:
        return Hand, (self._spaces, self._cards)

    def __str__(self) -> str:
        return " ".join(map(str, self._cards))

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        """Write the call that makes this hand from the smallest pack that holds it."""
        parts = []
        for space in self._spaces:
            held = Counter(card for card in self._cards if card.moduli == space.moduli)
            copies = max((n for card, n in held.items() if not card.wildness), default=1)
            wilds = {str(card): n for card, n in held.items() if card.wildness}
            keywords = [f"copies={copies}"] if copies > 1 else []
            if wilds:
                keywords.append(f"wilds={wilds}")
            parts.append(space.source(*keywords))
        pack = parts[0] if len(parts) == 1 else f"CombinedPack({', '.join(parts)})"
        return f"{pack}.hand({str(self)!r})"

    def _repr_html_(self) -> str:
        from linmodseq._cards.labels import label_of
        from linmodseq._drawing import notebook

        return notebook.loose_cards("Hand", map(label_of, self), len(self))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        from linmodseq._drawing import notebook

        printer.text(notebook.plain_text(self))


def hand_of(spaces: tuple[Space, ...], cards: Iterable[Card]) -> Hand:
    return Hand(spaces, tuple(sorted(cards, key=sort_key)))
