"""Describes the table of a `CardGame`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from linmodseq._cards.card import Card
from linmodseq._cards.explain import either
from linmodseq._support.wording import in_words
from linmodseq.games._card_game.events import STOCK, UNKNOWN
from linmodseq.games._card_game.knowledge import Sight
from linmodseq.games._card_game.outline import Outline
from linmodseq.games._core.about import as_text, for_players, title_of
from linmodseq.games._core.description import (
    CardCounts,
    Description,
    Part,
    Score,
    Section,
    ShownPile,
    Turn,
    Words,
    shown_cards,
    shown_melds,
)

_LONGEST_SPREAD = 8


def as_cards(outline: Outline, numbers: Iterable[int]) -> tuple[Card | None, ...]:
    return tuple([None if number == UNKNOWN else outline.cards[number] for number in numbers])


def describe(outline: Outline, sight: Sight, seat: int | None) -> Description:
    names, piles = outline.names, dict(sight.piles)
    sizes = tuple(len(piles[each]) for each in range(len(names)))
    parts: list[Part] = [CardCounts(names, sizes, len(piles[STOCK]))]
    if any(sight.pause.scores):
        pairs = zip(names, sight.pause.scores, strict=True)
        scores = tuple(
            Score(name, float(score), for_players(float(score))) for name, score in pairs
        )
        parts.append(Section("Scores", scores))
    for key, value in sight.pause.notes:
        parts.append(Words(f"{title_of(as_text(key))}: {for_players(value)}"))
    parts += [*shown_melds(sight.pause.melds), *_piles(outline, sight, seat)]
    if seat is not None:
        hand = shown_cards(as_cards(outline, piles[seat]))
        parts.append(ShownPile(f"{names[seat]} holds", hand, seat=seat, if_empty="nothing"))
    return (*parts, _turn(names, sight))


def _piles(outline: Outline, sight: Sight, seat: int | None) -> Iterator[ShownPile]:
    """Describe the named piles; and the stock and the other hands, if a card there is known."""
    for key, numbers in sight.piles:
        cards = shown_cards(as_cards(outline, numbers))
        if isinstance(key, int):
            if key != seat and any(cards):
                yield ShownPile(f"{outline.names[key]} holds", cards, seat=key)
        elif key != STOCK or any(cards):
            is_stacked = len(cards) > _LONGEST_SPREAD and cards[-1] is not None
            yield ShownPile(
                title_of(key), cards, is_stacked=is_stacked, is_stock=key == STOCK, if_empty="empty"
            )
    for key, numbers in sight.shown:
        where = f"{outline.names[key]}'s hand" if isinstance(key, int) else key.replace("_", " ")
        yield ShownPile(f"Seen earlier in {where}", shown_cards(as_cards(outline, numbers)))


def _turn(names: Sequence[str], sight: Sight) -> Turn:
    if sight.pause.winners is not None:
        winners = in_words([names[seat] for seat in sight.pause.winners]) or "nobody"
        return Turn(None, f"The game is over. Won by {winners}.")
    verbs = [verb.replace("_", " ") for verb in dict.fromkeys(move.verb for move in sight.moves)]
    to_do = either(verbs, len(verbs)) if verbs else "choose"
    return Turn(sight.pause.seat, f"{names[sight.pause.seat]} to {to_do}.")
