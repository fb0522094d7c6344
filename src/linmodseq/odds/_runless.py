"""The hands that hold no run: how many there are, and a largest."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate
from math import lcm
from typing import SupportsIndex

import numpy as np

from linmodseq._cards.card import Card
from linmodseq._cards.hand import Hand, hand_of
from linmodseq._math.symmetry.group import Group
from linmodseq._math.symmetry.runless import (
    check_affordable,
    count_runless_subsets,
    count_safe_cards,
    largest_runless,
    runless_classes,
)
from linmodseq._packs.base import spaces_of
from linmodseq._packs.combined import CombinedPack, parts_of
from linmodseq._packs.pack import Pack
from linmodseq._support.arguments import integer
from linmodseq._support.budget import Budget
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.limits import check_run_length
from linmodseq._support.wording import shortened
from linmodseq.odds._classes import MAX_STEPS, classifier_of

_FEW_CARDS = 24


def runless_hands(
    pack: Pack | CombinedPack,
    length: SupportsIndex = 3,
    *,
    max_size: SupportsIndex | None = None,
    max_steps: SupportsIndex | None = MAX_STEPS,
) -> list[int]:
    """Count the hands that hold no run of ``length`` cards, exactly, by hand size from 0.

    Trailing zeros are dropped. The pack may have no wild cards. Copies count as different cards,
    and make more runs: with two copies, 0-3-0 is a run modulo 6, and with three, so is 0-0-0.

    >>> odds.runless_hands(Pack(3, 2), length=3)
    [1, 9, 36, 72, 54]
    >>> odds.runless_hands(Pack(3, 4), max_size=5)[-1]
    22441536

    Raises:
        TooLargeError: as `hand_classes` does.
    """
    cards, parts = integer("length", length, 2), natural_parts(pack, "runless_hands")
    largest = pack.size if max_size is None else integer("max_size", max_size, 0)
    advice = "lower max_size=, or estimate with meld_in_hand"
    totals = np.ones(1, object)
    with Budget(max_steps, subject=shortened(str(pack)), advice=advice) as budget:
        for part in parts:
            counts = _count(part, cards, min(largest, part.size), budget)
            budget.spend(len(totals) * len(counts) // 2)
            totals = np.convolve(totals, np.array(counts, object))[: largest + 1]
    return [count for count in totals.tolist() if count]


def natural_parts(pack: Pack | CombinedPack, function: str) -> tuple[Pack, ...]:
    """Validate a pack that may have no wild cards, and return its parts."""
    parts = parts_of(pack)
    if any(part.wilds for part in parts):
        raise LinmodseqError(
            f"{shortened(str(pack))} has wild cards, which {function} does not take; "
            "meld_in_hand gives the odds for any pack"
        )
    return parts


def has_runs(pack: Pack, length: int) -> bool:
    return length <= lcm(*pack.moduli) * pack.copies


def _count(pack: Pack, length: int, largest: int, budget: Budget) -> list[int]:
    if largest < length or not has_runs(pack, length):
        budget.spend(largest * largest * pack.size.bit_length() // 1000)
        sizes = range(largest)
        return list(accumulate(sizes, lambda n, k: n * (pack.size - k) // (k + 1), initial=1))
    if length == 2:
        return [1, pack.size]
    if pack.copies == 1 and pack.size <= _FEW_CARDS:
        return count_runless_subsets(Group(pack.moduli), length, budget)

    classifier, counts = classifier_of(pack, budget), [1]
    check_affordable(classifier, length, largest - 1, budget)
    for classes, allowed in runless_classes(classifier, length, budget):
        # Each hand of the next size is one of these and a card, in a way for each of its cards.
        cards = count_safe_cards(classes.hands, allowed, pack.copies).astype(object)
        counts.append(int(classes.counts @ cards) // len(counts))
        if len(counts) > largest:
            break
    return counts


def largest_runless_hand(
    pack: Pack | CombinedPack,
    length: SupportsIndex = 3,
    *,
    max_steps: SupportsIndex | None = MAX_STEPS,
) -> Hand:
    """Find a hand with no run of ``length`` cards, and prove that no such hand is larger.

    So any hand with one card more holds a run. The pack and the runs are as for `runless_hands`.

    >>> len(odds.largest_runless_hand(Pack(7, 2), length=3))
    10
    >>> len(odds.largest_runless_hand(Pack(7, 1, copies=2)))
    6

    Raises:
        TooLargeError: as `hand_classes` does.
    """
    cards, parts = integer("length", length, 2), natural_parts(pack, "largest_runless_hand")
    with Budget(max_steps, subject=shortened(str(pack)), advice="use a smaller pack") as budget:
        held = [card for part in parts for card in _largest(part, cards, budget)]
    return hand_of(spaces_of(pack), held)


def _largest(pack: Pack, length: int, budget: Budget) -> Iterable[Card]:
    if not has_runs(pack, length):
        check_run_length(pack.size, "the largest hand", "it is the whole pack, which has no run")
        budget.spend(5 * pack.size)
        return pack
    if length == 2:
        return [pack.card_from_id(0)]
    faces = largest_runless(classifier_of(pack, budget), length, budget)
    return map(pack.card_from_id, faces)
