"""Dealing hands, and shuffling again in a way that a saved game can repeat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import islice
from typing import TypeVar

from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import quoted

C = TypeVar("C")


def check_no_seed(seed: object) -> None:
    if seed is not None:
        raise LinmodseqError("give seed= or order=, not both: an order leaves nothing to chance")


def check_whole_deck(order: Sequence[object], deck: Sequence[object]) -> None:
    for fault, wrong in (
        ("has too many of", Counter(order) - Counter(deck)),
        ("lacks", Counter(deck) - Counter(order)),
    ):
        if wrong:
            listed = quoted(" ".join(map(str, wrong)))
            raise LinmodseqError(f"order must be the whole deck, but it {fault} {listed}")


def dealt(cards: Iterable[C], sizes: Iterable[int]) -> tuple[list[tuple[C, ...]], tuple[C, ...]]:
    """Deal a whole hand of each size from the front; return the hands and the stock."""
    pile = iter(cards)
    return [tuple(islice(pile, size)) for size in sizes], tuple(pile)


def reshuffled(cards: Iterable[C], secret: bytes) -> tuple[C, ...]:
    """Shuffle by hashing, so that a saved game continues the same way with any numpy version."""
    pile = list(cards)
    salt = secret + " ".join(map(str, pile)).encode()
    order = sorted(range(len(pile)), key=lambda index: sha256(salt + b" %d" % index).digest())
    return tuple(pile[index] for index in order)


def shuffled_by_card(cards: Iterable[int], secret: bytes) -> tuple[int, ...]:
    """As `reshuffled`, but a card's turn does not depend on the others or on their order.

    So games with one deal and different moves still have much the same luck, as a review needs.
    """
    copies = [(card, copy) for card, count in Counter(cards).items() for copy in range(count)]
    copies.sort(key=lambda each: sha256(secret + b"%d %d" % each).digest())
    return tuple([card for card, _ in copies])


def secret_of(order: Iterable[object]) -> bytes:
    """Derive the secret for `reshuffled` from a deck's order, which no player knows."""
    return sha256(" ".join(map(str, order)).encode()).digest()
