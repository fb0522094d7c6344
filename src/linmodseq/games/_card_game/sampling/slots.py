"""The hidden cards of one replay, which can be moved while it runs.

A *mix* is a shuffle, or the first deal of the cards that the seat does not know. It has a *slot*
for each card that comes out of it, and its *order* says which of those that went in fills each.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TypeAlias

# A slot's mix and its place there, or -1 and its card, which name it in any replay.
Address: TypeAlias = tuple[int, int]
# The cards that were at fault in each slot.
Bans: TypeAlias = Mapping[Address, set[int]]

_WEIGHT_IF_BANNED = 1e-6
_MOST_SWEEPS, _SWEEPS_TO_MIX = 40, 4


class Slot:
    """One physical card between two shuffles. Its ``mix`` is -1 if the seat knew it from the first.

    ``source`` is the slot that its card came from, and ``heir`` the one that it went on to.
    """

    __slots__ = ("card", "heir", "mix", "place", "source", "token")

    def __init__(self, card: int, mix: int = -1, place: int = 0) -> None:
        self.card, self.mix, self.place, self.token = card, mix, place, -1
        self.source: Slot | None = None
        self.heir: Slot | None = None

    @property
    def address(self) -> Address:
        return self.mix, self.place if self.mix >= 0 else self.card


class Slots:
    """Every slot so far. A *pinned* one has been seen, so must keep its card.

    Attributes:
        orders: the guess's own lists, which every swap changes.
        swaps: those made so far.
        steps: the work done, in slots looked at.
    """

    def __init__(
        self, orders: list[list[int]], bans: Bans, rng: Random, on_change: Callable[[Slot], None]
    ) -> None:
        self.orders, self._bans, self._rng, self._on_change = orders, bans, rng, on_change
        self.mixes: list[list[Slot]] = []
        self.pinned: set[Slot] = set()
        self.swaps: list[tuple[Slot, Slot]] = []
        self.steps = 0
        self._oldest: list[int] = []  # for each mix, the first that any of its cards came through

    def mix(self, inputs: Sequence[Slot | int]) -> list[Slot]:
        """Shuffle some slots and cards by the guess's next order, or by a new one."""
        number, size = len(self.mixes), len(inputs)
        if number == len(self.orders) or len(self.orders[number]) != size:
            self.orders[number : number + 1] = [self._rng.sample(range(size), size)]
        slots, oldest = [], number
        for place, index in enumerate(self.orders[number]):
            source = inputs[index]
            slot = Slot(source if isinstance(source, int) else source.card, number, place)
            if not isinstance(source, int) and source.mix >= 0:
                slot.source, source.heir = source, slot
                oldest = min(oldest, self._oldest[source.mix])
            slots.append(slot)
        self.mixes.append(slots)
        self._oldest.append(oldest)
        self.steps += size
        return slots

    def free(self, slots: Iterable[Slot]) -> list[Slot]:
        pinned = self.pinned
        return [slot for slot in slots if slot not in pinned and slot.mix >= 0]

    def pin(self, slot: Slot | None) -> None:
        while slot is not None and slot not in self.pinned:
            self.pinned.add(slot)
            slot = slot.source

    def put(self, slots: Iterable[Slot], card: int) -> Slot | None:
        """Bring a card to one of these slots, each as likely as it is to have it, if any can."""
        slots, rng, pinned = self.free(slots), self._rng, self.pinned
        if not slots:
            return None
        mixes = {slot.mix for slot in slots}
        chances: dict[int, float] = {}
        donors: dict[int, tuple[list[Slot], list[float]]] = {}
        for number in range(min(self._oldest[mix] for mix in mixes), max(mixes) + 1):
            free = self.free(self.mixes[number])
            weights = [
                slot.card == card
                if slot.source is None or slot.source in pinned
                else chances.get(slot.source.mix, 0)
                for slot in free
            ]
            chances[number], donors[number] = sum(weights) / max(len(free), 1), (free, weights)
            self.steps += len(free)
        weights = [chances[slot.mix] * self._weight(slot, card) for slot in slots]
        if not any(weights):
            return None
        [chosen] = rng.choices(slots, weights)
        route: list[tuple[Slot, Slot]] = []
        link: Slot | None = chosen
        while link is not None and link not in pinned:
            [donor] = rng.choices(*donors[link.mix])
            route.append((link, donor))
            link = donor.source
        for pair in reversed(route):
            self.swap(*pair)
        return chosen

    def put_among(self, slots: Sequence[Slot], card: int) -> Slot | None:
        """As `put`, for a card with copies, where all that was seen is that the slots have one.

        `put` would reach a deal with two copies in them in two ways, so half of those are refused.
        """
        while (chosen := self.put(slots, card)) is not None:
            others = [slot for slot in self.free(self.mixes[chosen.mix]) if slot is not chosen]
            for copy in [slot for slot in others if slot.card == card]:
                self.swap(copy, self._rng.choice(others))
            holders = [slot for slot in self.free(slots) if slot.card == card]
            if self._rng.random() * len(holders) < 1:
                return holders[0]
        return None

    def swap(self, one: Slot, other: Slot) -> None:
        """Exchange what fills two slots of a mix."""
        order = self.orders[one.mix]
        order[one.place], order[other.place] = order[other.place], order[one.place]
        one.source, other.source = other.source, one.source
        for slot, card in (one, other.card), (other, one.card):
            if slot.source is not None:
                slot.source.heir = slot
            slot.card = card
            while slot.heir is not None:
                slot = slot.heir
                slot.card = card
            self._on_change(slot)
        self.swaps.append((one, other))

    def dealt_again(self) -> list[list[int]] | None:
        """Return orders in which the unseen cards avoid the bans, or None if none are found."""
        orders = [order[:] for order in self.orders]
        for number, mix in enumerate(self.mixes):
            slots = [s for s in mix if s not in self.pinned or self._weight(s, s.card) < 1]
            banned = [self._bans.get(slot.address, set()) for slot in slots]
            if any(banned):
                if (dealt := self._avoiding(slots, banned)) is None:
                    return None
                for slot, donor in zip(slots, dealt, strict=True):
                    orders[number][slot.place] = self.orders[number][donor.place]
        return orders

    def _avoiding(self, slots: list[Slot], banned: list[set[int]]) -> list[Slot] | None:
        """Shuffle, swap until no card is banned where it lies, and swap some more to mix them."""
        size, random = len(slots), self._rng.random
        dealt = self._rng.sample(slots, size)
        wrong = sum(slot.card in cards for slot, cards in zip(dealt, banned, strict=True))
        sweeps_left = _SWEEPS_TO_MIX
        for _ in range(_MOST_SWEEPS):
            for here in range(size):
                there = int(random() * size)
                one, other = dealt[here].card, dealt[there].card
                before = (one in banned[here]) + (other in banned[there])
                after = (other in banned[here]) + (one in banned[there])
                if after <= before:
                    dealt[here], dealt[there] = dealt[there], dealt[here]
                    wrong += after - before
            self.steps += size
            sweeps_left -= not wrong
            if not sweeps_left:
                break
        return None if wrong else dealt

    def _weight(self, slot: Slot, card: int) -> float:
        is_banned = self._bans and card in self._bans.get(slot.address, ())
        return _WEIGHT_IF_BANNED if is_banned else 1
