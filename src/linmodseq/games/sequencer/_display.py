"""Describes a Sequencer table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, TypeAlias

from linmodseq._support.wording import counted, in_words
from linmodseq.games._core.built_in import BuiltInGame
from linmodseq.games._core.description import (
    Description,
    Part,
    Score,
    Section,
    ShownPile,
    Turn,
    shown_cards,
)
from linmodseq.games._core.seats import best_seats
from linmodseq.games.sequencer._deck import listed
from linmodseq.games.sequencer._public import PublicState, TableSequence
from linmodseq.games.sequencer._rule import details_of

_Game: TypeAlias = BuiltInGame[Any, Any]


def describe(
    game: _Game, public: PublicState, seat: int | None, hand: tuple[int, ...]
) -> Description:
    parts: list[Part] = [_turn(game, public), Section("Scores", tuple(_scores(game, public)))]
    in_play = tuple(_sequence(game, each) for each in public.sequences if not each.points)
    finished = tuple(_sequence(game, each) for each in public.sequences if each.points)
    if in_play:
        parts.append(Section("In play", in_play))
    if finished:
        parts.append(Section("Finished", finished))
    if seat is not None:
        title, cards = f"Hand of {game.players[seat]}", shown_cards(hand)
        parts.append(ShownPile(title, cards, seat=seat, separator=", ", if_empty="empty"))
    return tuple(parts)


def _turn(game: _Game, public: PublicState) -> Turn:
    if public.is_over:
        names = game.teams or game.players
        best = {game.sides[seat] for seat in best_seats(public.scores(game.sides))}
        winners = in_words([names[side] for side in sorted(best)])
        ending = "everyone passed" if public.passes else "the cards ran out"
        verb = "wins" if len(best) == 1 else "share the win"
        return Turn(None, f"Game over: {ending}. {winners} {verb}.")
    name, stock = game.players[public.player], counted(public.stock_size, "card")
    passes = f" Passes in a row: {public.passes}." if public.passes else ""
    return Turn(public.player, f"{name} to play. {stock} in the deck.{passes}")


def _scores(game: _Game, public: PublicState) -> Iterator[Score]:
    scores = public.scores(game.sides)
    for side, name in enumerate(game.teams or game.players):
        seats = [seat for seat, each in enumerate(game.sides) if each == side]
        members = f" ({', '.join(game.players[seat] for seat in seats)})" if game.teams else ""
        points = scores[seats[0]]
        text = counted(points, "point")
        if not public.stock_size:
            text += f", {counted(sum(public.hand_sizes[seat] for seat in seats), 'card')} left"
        yield Score(name + members, points, text)


def _sequence(game: _Game, sequence: TableSequence) -> ShownPile:
    owner = (game.teams or game.players)[game.sides[sequence.owner]]
    return ShownPile(
        sequence.rule.wording,
        shown_cards(sequence.cards),
        note=f"{owner}, {counted(sequence.points, 'point')}" if sequence.points else owner,
        detail=_takes(sequence),
        separator=", ",
    )


def _takes(sequence: TableSequence) -> str:
    """List the cards that fit a formula or a host's rule, which others may not work out."""
    if sequence.points or details_of(sequence.rule).is_english:
        return ""
    return f"takes {listed([each for each in sequence.rule.members if each not in sequence.cards])}"
