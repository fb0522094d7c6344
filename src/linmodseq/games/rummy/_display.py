"""Describes a rummy table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from linmodseq._cards.card import Card
from linmodseq._rules.meld import Meld
from linmodseq._support.wording import in_words
from linmodseq.games._core.description import (
    CardCounts,
    Description,
    Part,
    ShownPile,
    Turn,
    Words,
    shown_cards,
    shown_melds,
)
from linmodseq.games.rummy._position import Public

DISCARDS = "Discards"
_ENDINGS = {
    "out": "{} has gone out.",
    "stock": "The stock has run out.",
    "stall": "The game has stalled.",
}


def describe(
    public: Public,
    counts: CardCounts,
    melds: Iterable[Meld],
    discards: Sequence[Card],
    seat: int | None,
    hand: Iterable[Card],
) -> Description:
    parts: list[Part] = [counts, *shown_melds(melds)]
    pile = ShownPile(DISCARDS, shown_cards(discards), is_stacked=True, aside=", the top last")
    parts.append(replace(pile, is_only_a_place=not discards))
    if seat is not None:
        parts.append(ShownPile(f"{counts.players[seat]} holds", shown_cards(hand), seat=seat))
    return (*parts, _turn(public, counts.players[public.player]))


def describe_result(players: Sequence[str], scores: Sequence[int], winners: Iterable[int]) -> Words:
    listed = ", ".join(f"{name} {score}" for name, score in zip(players, scores, strict=True))
    won_by = in_words([players[seat] for seat in winners]) or "nobody"
    return Words(f"Scores: {listed}. Won by {won_by}.")


def _turn(public: Public, name: str) -> Turn:
    if public.ending:
        return Turn(None, _ENDINGS[public.ending].format(name))
    to_do = "lay, add or discard" if public.has_drawn else "draw or take"
    return Turn(public.player, f"{name} to {to_do}.")
