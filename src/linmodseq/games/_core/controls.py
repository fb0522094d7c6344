"""How clicks make moves. The page knows only cards, places and buttons.

A *place* is something on the table that can be clicked: ``"stock"``, or what `pile_place`,
`meld_place` and `square_place` return.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from linmodseq._support.errors import RuleError

STOCK = "stock"
MOST_OFFERS = 2000


def pile_place(title: str) -> str:
    return f"pile {title}"


def meld_place(index: int) -> str:
    return f"meld {index}"


def square_place(name: str) -> str:
    return f"square {name}"


@dataclass(frozen=True)
class Offer:
    """A legal move, as the cards to pick and then a button or a place to click.

    Attributes:
        verb: the `Form` that this move makes needless, once its cards are picked.
        is_shortcut: whether a click on the place makes the move with no card picked.
    """

    label: str
    verb: str = ""
    cards: tuple[str, ...] = ()
    place: str | None = None
    is_shortcut: bool = False


@dataclass(frozen=True)
class Form:
    """A way to try any cards: for moves that are not listed, and to learn why one is not legal.

    Attributes:
        places: where the cards may go. With none, the form is a button.
        asks: the label of a box for words, if the move needs some.
        rearranges: whether the move is all the melds as they will be afterwards.
        takes_any: whether any card in sight may be picked, and not only those of the hand.
    """

    verb: str
    places: tuple[str, ...] = ()
    asks: str = ""
    rearranges: bool = False
    takes_any: bool = False


class Controls:
    """The controls of the seat whose turn it is. These suit a game on the bare protocols.

    Attributes:
        picking: ``"instant"`` if a click plays a card that has only one move; else whether
            ``"one"`` card or ``"many"`` can be picked.
        moves: those to offer. Any others are made with a form, or typed.
        cards: those that can be picked, by their text.
    """

    picking: Literal["instant", "one", "many"] = "instant"

    def __init__(self, state: Any) -> None:
        self.state, self.view = state, state.view(state.player)
        self.moves = list(islice(state.moves(), MOST_OFFERS))
        self.cards = {str(card): card for card in hand_of(self.view)}

    def offer(self, move: Any) -> Offer:
        text = str(move)
        return Offer(text, cards=(text,)) if text in self.cards else Offer(text)

    def forms(self) -> list[Form]:
        return []

    def move(self, verb: str, cards: Sequence[Any], place: str, words: str) -> Any:
        """Return the move that a form stands for, legal or not."""
        raise NotImplementedError

    @staticmethod
    def in_words(move: Any, before: Any) -> str:
        """Write a move for the log, given the state before it."""
        return str(move)

    def read(self, texts: Iterable[str]) -> list[Any]:
        try:
            return [self.cards[text] for text in texts]
        except KeyError:
            raise RuleError("that card is not one that you can pick") from None


def hand_of(view: object) -> list[Any]:
    """Return a view's ``hand``, if it has one that is a collection."""
    hand = getattr(view, "hand", ())
    return list(hand) if isinstance(hand, Iterable) and not isinstance(hand, str) else []
