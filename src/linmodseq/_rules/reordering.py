"""Finding an order in which refused cards would make a meld."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from linmodseq._cards.card import Card
from linmodseq._cards.run import Run, fits_of
from linmodseq._math.congruences import Fit
from linmodseq._rules.meld import Meld, Violation
from linmodseq._rules.referee import Referee
from linmodseq._support.errors import LinmodseqError

# A suggestion only improves a message, so the search gives up early. A step is about a microsecond.
_MOST_STEPS = 200_000
_MOST_CARDS = 64
_BROKEN_IN_ANY_ORDER = {"pack", "min_length", "max_length", "max_wilds"}


def order_to_lay(referee: Referee, refused: Meld, broken: Sequence[Violation]) -> Meld | None:
    """Return a meld of the same cards that the rules allow, if one is found quickly."""
    run, rules = refused.run, {each.rule for each in broken}
    announces = referee.policy.needs_announcement
    about_announcing = {"announce", "ambiguity"} if announces else {"announce"}
    if not _is_worth_trying(refused, broken) or rules <= about_announcing:
        return None
    search = _OrderSearch(referee)
    for cards in search.orders([*map(Fit, run[0].moduli)], range(len(run)), Counter(run)):
        meld = Meld(Run(cards))
        options = [meld]
        if announces:
            if refused.announced:
                options.insert(0, Meld(meld.run, refused.announced))
            options += [Meld(meld.run, each) for each in islice(referee.interpretations(meld), 1)]
        if allowed := next(filter(search.allows, options), None):
            return allowed
    return None


def order_to_add(
    referee: Referee, old: Meld, added: Sequence[Card], refused: Meld, broken: Sequence[Violation]
) -> Meld | None:
    """Return an allowed meld that keeps the old one intact, with the added cards at its ends."""
    fits = fits_of(old.announced or old.run)
    if not fits or not _is_worth_trying(refused, broken):
        return None
    search = _OrderSearch(referee)
    for before in range(len(added) + 1):
        after = len(added) - before
        places = [*range(-before, 0), *range(len(old), len(old) + after)]
        for cards in search.orders(fits, places, Counter(added)):
            run = Run((*cards[:before], *old.run, *cards[before:]))
            meld = Meld(run, old.announced and old.announced.continued(before, after))
            if search.allows(meld):
                return meld
    return None


def _is_worth_trying(refused: Meld, broken: Sequence[Violation]) -> bool:
    is_hopeless = any(each.rule in _BROKEN_IN_ANY_ORDER for each in broken)
    return len(refused) <= _MOST_CARDS and not is_hopeless


class _OrderSearch:
    """A depth-first search, which finds nothing more once its steps are spent."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._steps = _MOST_STEPS

    def orders(
        self, fits: Sequence[Fit], places: Sequence[int], cards: Counter[Card]
    ) -> Iterator[tuple[Card, ...]]:
        """Yield each way to put the cards at these places that keeps the run valid."""
        if not places:
            yield ()
            return
        self._steps -= 10 + len(cards) + 4 * len(fits)
        place = places[0]
        allowed = [fit.digits_at(place) for fit in fits]
        for card, copies in cards.items():
            if self._steps < 0:
                return
            if copies and (narrowed := _through(fits, allowed, place, card)):
                cards[card] -= 1
                yield from ((card, *rest) for rest in self.orders(narrowed, places[1:], cards))
                cards[card] += 1

    def allows(self, meld: Meld) -> bool:
        cost = 50 + 10 * len(meld) * len(meld.run[0].moduli)
        with suppress(LinmodseqError):  # an order that cannot be judged is not suggested
            # A check may be tried on every interpretation.
            self._steps -= cost * (1 + len(self._referee.checks) * self._referee.count(meld))
            return self._steps >= 0 and not self._referee.violations(meld)
        return False


def _through(
    fits: Sequence[Fit], allowed: Sequence[range], place: int, card: Card
) -> list[Fit] | None:
    """Narrow the fits to a card at a place, where each position has the ``allowed`` digits."""
    for digit, digits in zip(card.digits, allowed, strict=True):
        if digit is not None and digit not in digits:
            return None
    narrowed = (
        fit if digit is None else fit.through(place, digit)
        for fit, digit in zip(fits, card.digits, strict=True)
    )
    return [fit for fit in narrowed if fit]
