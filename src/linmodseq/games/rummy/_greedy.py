"""The greedy bot, on card numbers. It plans its turn afresh before each move."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from numpy.random import Generator

from linmodseq._search.prefixes import Automaton
from linmodseq._search.solver import Solver
from linmodseq._support.budget import Budget
from linmodseq._support.errors import RuleError
from linmodseq.games.rummy._cache import LaidMeld, MoveCache
from linmodseq.games.rummy._moves import DRAW, TAKE, RummyMove
from linmodseq.games.rummy._position import Pile, Public, discardable, replaced, with_card, without

# The card that costs most to hold counts as having this many fewer outs than the cheapest.
_OUTS_FOR_COST = 4

# The game's final score for the cards laid and the cards left.
Scoring: TypeAlias = Callable[[Pile, Pile], int]
Melds: TypeAlias = tuple[LaidMeld, ...]

_STEPS_PER_PLAN = 300_000
_MOST_POSITIONS = 200  # that a search through replacements visits


def greedy_move(
    cache: MoveCache, public: Public, hand: Pile, scoring: Scoring | None, rng: Generator
) -> RummyMove:
    """Take a discard that can be played; then go out, lay, add or replace; then discard."""
    planner = Planner(cache, public.laid[public.player], scoring)
    if not public.has_drawn:
        top = public.discards[-1]
        return TAKE if planner.has_use_for(top, with_card(hand, top), public.melds) else DRAW
    if move := planner.next_move(hand, public.melds):
        return move
    seen = sum([1 << number for number in {*hand, *public.discards}])
    worth = {  # the random fraction breaks ties
        number: _count_outs(cache.automaton, number, hand, seen) + rng.random()
        for number in discardable(public, hand)
    }
    if scoring:
        costs = planner.costs_of_holding(hand)
        least, most = min(costs.values()), max(costs.values())
        for number in worth if least < most else ():
            worth[number] -= _OUTS_FOR_COST * (costs[number] - least) / (most - least)
    return cache.discard_moves[min(worth, key=worth.__getitem__)]


def _count_outs(automaton: Automaton, number: int, hand: Pile, seen: int) -> int:
    """Count the cards, outside the mask ``seen``, that continue this card and another held."""
    empty, outs = automaton.empty, 0
    start = empty[number]
    for other in hand:
        if other != number and (start.followers >> other) & 1:
            outs |= start[other].followers | empty[other][number].followers
    return (outs & ~seen).bit_count()


class _Plan(NamedTuple):
    """The first move of the best way to lay and add cards, and the cards that it leaves."""

    move: RummyMove | None
    leftover: Pile

    @property
    def goes_out(self) -> bool:
        return len(self.leftover) <= 1  # a last card can be discarded


class Planner:
    """Plans for a player who has ``laid`` these cards so far. A hard hand gets the best found."""

    def __init__(self, cache: MoveCache, laid: Pile, scoring: Scoring | None) -> None:
        self._cache, self._laid, self._scoring = cache, laid, scoring

    def has_use_for(self, number: int, hand: Pile, melds: Melds) -> bool:
        """Whether the turn would play this card of the hand, or go out with its help."""
        plan = self._plan(hand, melds)
        if plan.leftover.count(number) < hand.count(number):
            return True
        if not plan.goes_out and self._replacement_to_go_out(hand, melds):
            return True
        return any(self._good_replacements((number,), hand, melds))

    def next_move(self, hand: Pile, melds: Melds) -> RummyMove | None:
        """Return the next move of the turn, or None if it is time to discard."""
        plan = self._plan(hand, melds)
        if not plan.goes_out and (move := self._replacement_to_go_out(hand, melds)):
            return move
        return plan.move or next(self._good_replacements(hand, hand, melds), None)

    def costs_of_holding(self, hand: Pile) -> dict[int, int]:
        """For each card, return the score without it, were the game to end now."""
        assert self._scoring
        return {number: self._scoring(self._laid, without(hand, [number])) for number in hand}

    def _plan(self, hand: Pile, melds: Melds, steps: int = _STEPS_PER_PLAN) -> _Plan:
        """Go out if possible, and otherwise play the cards that add the most to the score."""
        held = sum([1 << number for number in set(hand)])
        open_melds = {index: laid for index, laid in enumerate(melds) if laid.wanted & held}
        if not (open_melds or self._cache.might_lay(hand)):
            return _Plan(None, hand)
        if not self._scoring:
            return self._solve(hand, open_melds, None, steps)
        now = self._scoring(self._laid, hand)
        gains = {
            number: self._scoring((*self._laid, number), without(hand, [number])) - now
            for number in hand
        }
        one_card = 2 * sum([abs(gains[number]) for number in hand]) + 1  # outweighs any gains
        by_cards = {number: one_card + gain for number, gain in gains.items()}
        plan = self._solve(hand, open_melds, by_cards, steps)
        if plan.goes_out or not plan.move:
            return plan
        by_gain = {number: gain * (len(hand) + 1) + 1 for number, gain in gains.items()}
        return self._solve(hand, open_melds, by_gain, steps)

    def _solve(
        self,
        hand: Pile,
        melds: Mapping[int, LaidMeld],
        values: Mapping[int, int] | None,
        steps: int,
    ) -> _Plan:
        cache = self._cache
        add_to = [cache.meld(laid) for laid in melds.values()]
        solver = Solver(cache.finder, hand, values=values, add_to=add_to, one_end_first=True)
        solver.do_best(Budget(steps))
        move = None
        if solver.chosen:
            option = solver.chosen[0]
            run = tuple(cache.finder.numbered(option.make_meld()))
            if option.items[0] >= 0:
                move = cache.lay_move(run)
            else:
                index = list(melds)[~option.items[0]]
                move = next(self._additions(index, melds[index], run))
        return _Plan(move, tuple(solver.leftover()))

    def _additions(self, index: int, laid: LaidMeld, run: Pile) -> Iterator[RummyMove]:
        """Yield legal moves that take a meld towards a longer run; single cards come first."""
        size = len(laid.numbers)
        steps: list[tuple[Literal["before", "after"], Pile]] = []
        for start in range(len(run) - size + 1):
            if run[start : start + size] == laid.numbers:
                head, tail = run[:start], run[start + size :]
                steps += [("before", head[at:]) for at in range(len(head))]
                steps += [("after", tail[: at + 1]) for at in range(len(tail))]
        for end, played in sorted(steps, key=lambda step: len(step[1])):
            with suppress(RuleError):
                self._cache.changed(laid, end, played)
                yield RummyMove("add", self._cache.finder.cards(played), meld=index, where=end)

    def _replacement_to_go_out(self, hand: Pile, melds: Melds) -> RummyMove | None:
        """Return the first of the fewest replacements after which the hand can go out."""
        queue: list[tuple[RummyMove | None, Pile, Melds]] = [(None, hand, melds)]
        seen: set[tuple[Pile, Melds]] = set()
        for first, old_hand, old_melds in queue:  # the list grows as it is read
            for move, new_hand, new_melds in self._replacements(old_hand, old_hand, old_melds):
                if (new_hand, new_melds) in seen:
                    continue
                if len(seen) == _MOST_POSITIONS:
                    return None
                seen.add((new_hand, new_melds))
                if self._plan(new_hand, new_melds, _STEPS_PER_PLAN // 10).goes_out:
                    return first or move
                queue.append((first or move, new_hand, new_melds))
        return None

    def _good_replacements(self, cards: Pile, hand: Pile, melds: Melds) -> Iterator[RummyMove]:
        """Yield the swaps of these cards for wild ones that do not lower the score."""
        scoring, laid = self._scoring, self._laid
        for move, new_hand, _ in self._replacements(cards, hand, melds):
            if not scoring or scoring(laid, new_hand) >= scoring(laid, hand):
                yield move

    def _replacements(
        self, cards: Pile, hand: Pile, melds: Melds
    ) -> Iterator[tuple[RummyMove, Pile, Melds]]:
        """Yield each swap of one of these cards, with the hand and the melds that it leaves."""
        cache = self._cache
        if not cache.finder.rules.policy.may_replace:
            return
        for move in cache.change_moves(cards, melds):
            if move.meld is not None and isinstance(move.where, int):
                laid, played = melds[move.meld], tuple(cache.finder.numbered(move.cards))
                yield (
                    move,
                    with_card(without(hand, played), laid.numbers[move.where]),
                    replaced(melds, move.meld, cache.changed(laid, move.where, played)),
                )
