"""Rummy's moves, and how to parse what players type."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from linmodseq._cards.card import Card
from linmodseq._cards.run import Run
from linmodseq._packs.base import BasePack
from linmodseq._support.arguments import integer, wrong_type
from linmodseq._support.errors import LinmodseqError, NotationError
from linmodseq._support.typed_text import plain
from linmodseq._support.wording import quoted

_ACTIONS = ("draw", "take", "lay", "add", "replace", "discard")


@dataclass(frozen=True, slots=True)
class RummyMove:
    """A move, as ``moves()`` lists it. Its ``str`` is what a player types.

    >>> state = games.Rummy(Rules(Pack(7, 2))).start(order=Pack(7, 2)).play("draw")
    >>> move = state.moves()[0]
    >>> print(move, move.action, len(move.cards))
    lay 00-01-02 lay 3

    Attributes:
        action: ``"draw"``, ``"take"``, ``"lay"``, ``"add"``, ``"replace"`` or ``"discard"``.
        cards: the cards that leave the hand.
        meld: the index on the table, from 0, of any meld that changes. Text counts from 1.
        where: for ``add``, ``"before"``, ``"after"`` or None for whichever fits; for
            ``replace``, the card's place in the meld, from 0.
        announced: the interpretation announced with ``lay``, under A3.
    """

    action: Literal["draw", "take", "lay", "add", "replace", "discard"]
    cards: tuple[Card, ...] = ()
    meld: int | None = None
    where: Literal["before", "after"] | int | None = None
    announced: Run | None = None

    def __post_init__(self) -> None:
        action, cards = self.action, self.cards
        if action not in _ACTIONS:
            raise LinmodseqError(
                f"action must be one of {', '.join(_ACTIONS)}, not {quoted(action)}; "
                "play() takes a move's text as it is"
            )
        if not (isinstance(cards, Collection) and all(isinstance(each, Card) for each in cards)):
            raise wrong_type("cards", "a tuple of Cards, which pack.card() makes", cards)
        if action in ("add", "replace"):
            integer("meld", self.meld)  # type: ignore[arg-type]  # it raises for None
        elif self.meld is not None:
            raise LinmodseqError(f"only add and replace name a meld, not {action}")
        if action == "replace" and not isinstance(self.where, int):
            raise wrong_type("where", "the place of the card to replace", self.where)
        if action == "add" and self.where not in ("before", "after", None):
            raise LinmodseqError(
                f"where must be 'before', 'after' or None, not {quoted(self.where)}"
            )

    def __str__(self) -> str:
        cards = "-".join(map(str, self.cards))
        if self.meld is None:
            announcement = f" as {self.announced}" if self.announced else ""
            return f"{self.action} {cards}".strip() + announcement
        if isinstance(self.where, int):
            return f"replace card {self.where + 1} of meld {self.meld + 1} with {cards}"
        return f"add {cards} {self.where or 'to'} meld {self.meld + 1}"


DRAW, TAKE = RummyMove("draw"), RummyMove("take")

_MELD = r"(?:meld )?#?([0-9]{1,9})"


def read_move(pack: BasePack, text: str) -> RummyMove:
    said = " ".join(plain(text).lower().split()).rstrip(".!")
    if re.fullmatch(r"draw( a card)?( from the stock)?", said):
        return DRAW
    if re.fullmatch(r"take( the discard)?|draw from the discards?", said):
        return TAKE
    if words := re.fullmatch(r"(?:lay down|lay|meld) (.+?)(?: as (.+))?", said):
        announced = pack.run(words[2]) if words[2] else None
        return RummyMove("lay", tuple(pack.run(words[1])), announced=announced)
    if words := re.fullmatch(rf"add (.+) (before|after|to) {_MELD}", said):
        end: Literal["before", "after"] = "before" if words[2] == "before" else "after"
        cards = tuple(pack.run(words[1]))
        return RummyMove("add", cards, int(words[3]) - 1, None if words[2] == "to" else end)
    if words := re.fullmatch(
        rf"replace card ([0-9]{{1,9}}) (?:of|in) {_MELD} (?:with|by) (.+)", said
    ):
        return RummyMove("replace", (pack.card(words[3]),), int(words[2]) - 1, int(words[1]) - 1)
    if words := re.fullmatch(r"discard (.+)", said):
        return RummyMove("discard", (pack.card(words[1]),))
    raise NotationError(
        f"{quoted(text)} is not a move; say draw, take, lay 00-11-22, add 33 after meld 1, "
        "replace card 2 of meld 1 with 13, or discard 26"
    )
