"""Finding runs that show a rule. Whether each is legal is always the referee's answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice
from random import Random

from linmodseq._cards.card import Card
from linmodseq._cards.run import Run, natural_run
from linmodseq._packs.base import copies_in
from linmodseq._packs.combined import parts_of
from linmodseq._packs.pack import Pack, space_of_pack
from linmodseq._rules.meld import Meld
from linmodseq._rules.referee import Referee

_LONGEST = 16  # cards in an example
_STRAIGHT_RUNS = 150
_MOST_TRIED = 300  # for each example; a rule that none of them shows goes without one
_MOST_PATTERNS = 32


class Examples:
    """Tries the same candidates in the same order each time, so that a sheet never changes.

    If a game's ``deck`` is not the whole pack, examples use only its cards.
    """

    def __init__(self, referee: Referee, deck: Counter[Card] | None) -> None:
        self._referee, self._deck = referee, deck
        self._parts = sorted(parts_of(referee.pack), key=lambda part: abs(part.multiplicity - 2))
        self.length = min(max(referee.min_length, 3), referee.max_length or _LONGEST)

    def first(
        self, runs: Iterable[Run], breaking: str = "", where: Callable[[Run], object] = bool
    ) -> Meld | None:
        """Find a run that breaks only the given rule, or no rule."""
        wanted = {breaking} if breaking else set()
        for run in islice(runs, _MOST_TRIED):
            if self._is_in_deck(run) and where(run):
                meld = self._referee.as_meld(run)
                if {each.rule for each in self._referee.violations(meld)} == wanted:
                    return meld
        return None

    def _is_in_deck(self, cards: Iterable[Card]) -> bool:
        deck = self._deck
        return deck is None or all(deck[card] >= count for card, count in Counter(cards).items())

    def natural(self, length: int) -> Iterator[Run]:
        """Yield valid runs with no wild card. The first has small steps, and wraps round."""
        if not 1 <= length <= _LONGEST:
            return
        random = Random(0)
        for attempt in range(_STRAIGHT_RUNS):
            for part in self._parts:
                moduli = part.moduli
                if attempt == 0:
                    step = tuple(1 + place % (m - 1) for place, m in enumerate(moduli))
                    start = (*(1 for _ in moduli[1:]), -step[-1] * 3 // 2 % moduli[-1])
                else:
                    # In a large pack, chance alone would never give a short period.
                    choices = [(0, m // 2) if attempt % 5 == 0 else range(m) for m in moduli]
                    step = tuple(map(random.choice, choices))
                    start = tuple(map(random.randrange, moduli))
                yield natural_run(space_of_pack(part), start, step, length)

    def uneven(self) -> Iterator[Run]:
        """Yield runs whose last digit is one too high."""
        for run in self.natural(max(self.length, 3)):
            *others, last = run[-1].digits
            wrong = (*others, ((last or 0) + 1) % run[-1].moduli[-1])
            yield self._referee.pack.run([*run[:-1], wrong])

    def wild(self, count: int) -> Iterator[Run]:
        """Yield valid runs with this many of the pack's wild cards."""
        lengths = range(max(self.length, count), max(self.length, count) + 3)
        for runs in zip(*(self.natural(n) for n in lengths if n <= _LONGEST), strict=True):
            for run in runs:
                inner_first = [*range(1, len(run)), 0]
                apart = combinations(range(0, len(run), 2), count)
                for places in [*islice(combinations(inner_first, count), 3), *islice(apart, 1)]:
                    if cards := self._with_wilds(run, places):
                        yield self._referee.pack.run(cards)

    def _with_wilds(self, run: Run, places: Sequence[int]) -> list[Card] | None:
        part = next(part for part in self._parts if part.moduli == run[0].moduli)
        cards = list(run)
        for place in places:
            faces = (card for card in _wilds_for(part, run[place]) if self._is_in_deck([card]))
            spare = next(
                (card for card in faces if copies_in(part, card) > cards.count(card)), None
            )
            if spare is None:
                return None
            cards[place] = spare
        return cards


def _wilds_for(pack: Pack, card: Card) -> Iterator[Card]:
    """Yield wild cards that could stand for a card, the wildest first."""
    patterns = {
        tuple(digit is None for digit in wild.digits) for wild in islice(pack.wilds, _MOST_PATTERNS)
    }
    for pattern in sorted(patterns, key=lambda pattern: (-sum(pattern), pattern)):
        pairs = zip(pattern, card.digits, strict=True)
        yield pack.card(tuple(None if is_wild else digit for is_wild, digit in pairs))
