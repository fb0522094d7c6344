"""Which of many hands hold a meld, and how long a one, decided for all of them at once.

Runs are grown a card at a time, and a hand drops out once it has a meld as long as the *goal*.
The few hands that arrays cannot decide are marked *doubtful*, and go to the meld finder one by
one. A *slot* is a card's index in its hand, and a wild digit is stored as -1.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from linmodseq._cards.card import Card
from linmodseq._math import rows
from linmodseq._math.arrays import Ints, remainder, signed_dtype, split_ids
from linmodseq._packs.combined import CombinedPack, parts_of
from linmodseq._packs.pack import Pack, space_of_pack, wilds_of
from linmodseq._rules.compiled import UNLIMITED, CompiledRules
from linmodseq._search.finder import finder_for
from linmodseq._support.budget import Budget
from linmodseq._support.errors import TooLargeError
from linmodseq._support.limits import MAX_LISTED
from linmodseq._support.wording import counted, shortened

_MOST_CARDS = 10**7

Flags = NDArray[np.bool_]

_MOST_CANDIDATES = 2**22
# The finder merges the many orders of wild cards, so it is quicker for a hand with more runs.
_MOST_RUNS_IN_A_HAND = 6000
# Work is counted in cells: one digit of one candidate for a run.
_CELLS_PER_STEP = 400
_CELLS_TO_JUDGE_A_CARD = 20
_KNOWN_RULES = frozenset(
    {"pack", "valid", "min_length", "max_length", "max_wilds", "adjacent_wilds", "min_period"}
    | {"repeats", "natural_pair", "unambiguous", "announce", "must_announce"}
)


class IndexedPack:
    """For each part, ``digits`` has a row for each position and a column for each card; X is -1."""

    def __init__(self, pack: Pack | CombinedPack) -> None:
        self.parts = parts_of(pack)
        wild_faces = max(wilds_of(part).faces for part in self.parts)
        if pack.size > _MOST_CARDS or wild_faces > MAX_LISTED:
            raise TooLargeError(
                f"{shortened(str(pack))} has {counted(pack.size, 'card')}, but "
                f"hands are dealt from at most {_MOST_CARDS:,}, with {MAX_LISTED:,} wild faces"
            )
        self.digits = list(map(_digits_of, self.parts))
        self.card = lru_cache(maxsize=2**16)(self._card)

    def _card(self, index: int) -> Card:
        for part, part_digits in zip(self.parts, self.digits, strict=True):
            if index < part.size:
                face = tuple(
                    None if digit < 0 else digit for digit in part_digits[:, index].tolist()
                )
                return Card(space_of_pack(part), face)
            index -= part.size
        raise IndexError(index)


def _digits_of(pack: Pack) -> Ints:
    dtype = signed_dtype(4 * max(pack.moduli))
    ids = np.arange(space_of_pack(pack).size, dtype=np.uint32)
    natural = np.array(split_ids(ids, pack.moduli), dtype).repeat(pack.copies, axis=1)
    faces = [[-1 if digit is None else digit for digit in card.digits] for card in pack.wilds]
    wild = np.array(faces, dtype).reshape(-1, len(pack.moduli))
    return np.hstack([natural, wild.repeat(list(pack.wilds.values()), axis=0).T])


class _Runs(NamedTuple):
    """Runs in many hands: each one's hand, and its cards' slots there, a row for each place."""

    hand: Ints
    slots: Ints

    def only(self, chosen: Flags) -> _Runs:
        kept = np.flatnonzero(chosen)
        return _Runs(self.hand[kept], self.slots.take(kept, axis=1))


class Sieve:
    """Finds each hand's longest meld; or, without ``longest``, stops at its first meld.

    ``steps`` counts the work so far. The finder may take ``max_steps`` for each hand.
    """

    def __init__(self, rules: CompiledRules, max_steps: int, longest: bool) -> None:
        self._rules, self._pack = rules, IndexedPack(rules.pack)
        self._max_steps, self._wants_longest = max_steps, longest
        self.steps = 0

    def lengths(self, deals: Ints) -> Ints:
        """Return the length of each hand's meld, or 0; a hand is a column of indexes."""
        rules, (slots, hands) = self._rules, deals.shape
        goal = min(slots, rules.max_length) if self._wants_longest else rules.min_length
        best, doubtful = np.zeros(hands, np.uint8), np.zeros(hands, bool)
        offset = 0
        for part, part_digits in zip(self._pack.parts, self._pack.digits, strict=True):
            indexes, offset = deals.astype(np.intp) - offset, offset + part.size
            present = (indexes >= 0) & (indexes < part.size)
            digits = part_digits.take(indexes, axis=1, mode="clip")
            search = _Pass(rules, part.moduli, digits, present, goal, best, doubtful)
            search.run()
            self.steps += 1 + search.cells * len(part.moduli) // _CELLS_PER_STEP
        for hand in np.flatnonzero(doubtful & (best < goal)):
            best[hand] = self._ask_finder(deals[:, hand].tolist(), goal)
        return best

    def _ask_finder(self, indexes: list[int], goal: int) -> int:
        cards, budget = list(map(self._pack.card, indexes)), Budget(self._max_steps)
        finder, best = finder_for(self._rules, cards), 0
        for run in finder.find(finder.numbered(cards), budget, one_order=True):
            best = max(best, len(run))
            if best >= goal:
                break
        self.steps += 3 * len(cards) + self._max_steps - budget.steps
        return best


@dataclass(slots=True)
class _Pass:
    """One part of the pack in a block of hands; ``digits`` is (positions, slots, hands)."""

    rules: CompiledRules
    moduli: tuple[int, ...]
    digits: Ints
    present: Flags
    goal: int
    best: Ints
    doubtful: Flags
    cells: int = 0

    @property
    def _undecided(self) -> Flags:
        return (self.best < self.goal) & ~self.doubtful

    def run(self) -> None:
        slots = len(self.present)
        if self.rules.min_length == 2:
            for first in range(slots - 1):
                fits = self.present[first + 1 :] & self.present[first] & (self.best == 0)
                second, hand = np.nonzero(fits)
                self._judge(
                    _Runs(hand, np.array([np.full_like(second, first), second + first + 1]))
                )
        growing, size = [], 0
        for first in range(slots - 1):
            for ends in np.array_split(np.arange(first + 1, slots), 1 + slots // 40):
                growing.append(self._judge(self._triples(first, ends)))
                size += len(growing[-1].hand)
                if size * slots > _MOST_CANDIDATES:
                    self._mark_doubtful(growing)
                    size = 0
        if growing:
            hand, forwards = (np.concatenate(each, axis=-1) for each in zip(*growing, strict=True))
            self._grow(_Runs(np.tile(hand, 2), np.hstack([forwards, forwards[::-1]])))

    def _mark_doubtful(self, growing: list[_Runs]) -> None:
        while growing:
            self.doubtful[growing.pop().hand] = True

    def _triples(self, first: int, ends: Ints) -> _Runs:
        """List the candidate runs of three from one slot to later ones, in undecided hands."""
        hands = np.flatnonzero(self._undecided & self.present[first])
        digits, present = self.digits.take(hands, axis=2), self.present.take(hands, axis=1)
        fits = present[ends, None] & present
        self.cells += fits.size
        fits[:, first] = fits[np.arange(len(ends)), ends] = False
        for modulus, column in zip(self.moduli, digits, strict=True):
            fits &= _steps_evenly(modulus, column[first], column, column[ends, None])
        end, middle, hand = (
            split_ids(np.flatnonzero(fits), fits.shape) if fits.size else [hands[:0]] * 3
        )
        return _Runs(hands[hand], np.array([np.full_like(end, first), middle, ends[end]]))

    def _grow(self, runs: _Runs) -> None:
        """Add a card at a time to the runs of undecided hands, until none is left."""
        while True:
            if len(runs.hand) > _MOST_RUNS_IN_A_HAND:
                self.doubtful[np.flatnonzero(np.bincount(runs.hand) > _MOST_RUNS_IN_A_HAND)] = True
            runs = runs.only(self._undecided[runs.hand])
            if not len(runs.hand):
                return
            if len(runs.hand) * len(self.present) > _MOST_CANDIDATES:
                self._grow_by_halves(runs)
                return
            each = np.arange(len(runs.hand))
            fits = self.present.take(runs.hand, axis=1)
            self.cells += 4 * fits.size
            fits[runs.slots, each] = False
            for modulus, column in zip(
                self.moduli, self.digits.take(runs.hand, axis=2), strict=True
            ):
                fits &= _steps_evenly(
                    modulus, column[runs.slots[-2], each], column[runs.slots[-1], each], column
                )
            slot, run = np.nonzero(fits)
            runs = self._judge(_Runs(runs.hand[run], np.vstack([runs.slots[:, run], slot])))

    def _grow_by_halves(self, runs: _Runs) -> None:
        first, last = runs.hand.min(), runs.hand.max()
        if first == last:
            self._mark_doubtful([runs])
        else:
            is_early = runs.hand <= (first + last) // 2
            self._grow(runs.only(is_early))
            self._grow(runs.only(~is_early))

    def _judge(self, runs: _Runs) -> _Runs:
        """Mark the hands whose runs are melds, and return the runs that might yet become one."""
        rules, length = self.rules, len(runs.slots)
        cells = runs.slots * len(self.best) + runs.hand
        self.cells += _CELLS_TO_JUDGE_A_CARD * cells.size
        digits = self.digits.reshape(len(self.moduli), -1).take(cells, axis=1)
        least = max(rules.period_needed(self.moduli), 1 if rules.repeats else length)
        solved = [
            rows.solve(m, column, least > 1) for m, column in zip(self.moduli, digits, strict=True)
        ]
        ways = np.prod([np.minimum(count, 3) for count, _ in solved], axis=0)
        viable = (ways > 0) & (length <= rules.max_length)
        if least > 1:
            viable &= np.lcm.reduce([longest for _, longest in solved]) >= least
        wild = digits.min(axis=0) < 0
        if rules.max_wilds != UNLIMITED:
            viable &= wild.sum(axis=0) <= rules.max_wilds
        if not rules.adjacent_wilds:
            viable &= ~(wild[1:] & wild[:-1]).any(axis=0)
        if length < rules.min_length:
            return runs.only(viable)

        accepted = viable.copy()
        if rules.policy.needs_natural_pair:
            accepted &= ~(wild[1:] | wild[:-1]).all(axis=0)
        if rules.policy.needs_one_interpretation:
            accepted &= ways == 1
            # A limit on the period can leave one of two interpretations, but never one of more.
            if least > 1:
                self.doubtful[runs.hand[viable & (ways == 2)]] = True
        lucky = runs.hand[accepted]
        if rules.needs_referee(_KNOWN_RULES):
            self.doubtful[lucky] = True
        else:
            self.best[lucky] = np.maximum(self.best[lucky], length)
        if self.goal > rules.min_length:
            return runs.only(viable)
        # Unless one interpretation is needed, every longer meld contains a shortest one.
        return runs.only(viable & ~accepted & rules.policy.needs_one_interpretation)


def _steps_evenly(modulus: int, first: Ints, middle: Ints, last: Ints) -> Flags:
    """Whether three digits step evenly, or one is wild. Every valid run passes this test."""
    ends, doubled = remainder(first + last, modulus), remainder(2 * middle, modulus)
    fits: Flags = ends == doubled
    fits |= (first < 0) | (last < 0)
    fits |= middle < 0
    return fits
