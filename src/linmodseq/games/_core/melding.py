"""Help with melds: cards that are clicked have no order, and steps are hard to see."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from linmodseq._cards.card import Card, space_of
from linmodseq._cards.run import Run, read_run
from linmodseq._packs.base import copies_in
from linmodseq._rules.meld import Meld
from linmodseq._rules.reordering import order_to_add, order_to_lay
from linmodseq._rules.rules import Rules, extended, referee_of
from linmodseq._support.errors import LinmodseqError


class Outlook(NamedTuple):
    """A meld's step in words, and the natural card that may go at each end, if one may."""

    step: str
    before: Card | None = None
    after: Card | None = None


def outlook(rules: Rules | None, meld: Meld) -> Outlook:
    run = meld.announced or meld.run
    try:
        step, longer = run.increment(), run.continued(1, 1)
    except LinmodseqError:
        return Outlook("step not fixed" if run.is_valid else "")
    ends = {}
    for end, card in (("before", longer[0]), ("after", longer[-1])):
        with suppress(Exception):  # a refusal, or a designer's check that fails
            if rules is None or _may_extend(rules, meld, end, card):
                ends[end] = card
    return Outlook("step " + " ".join(f"+{each}" for each in step), **ends)


def _may_extend(rules: Rules, meld: Meld, end: str, card: Card) -> bool:
    extended(referee_of(rules), meld, **{end: card}, suggest=False)  # it raises if refused
    return copies_in(rules.pack, card) > meld.run.count(card)


def in_order(rules: Rules | None, cards: Sequence[Card]) -> Meld:
    """Return the cards in an order that the rules allow or, failing that, as they were given."""
    meld = Meld(Run(tuple(cards)))
    if rules is None or not (broken := rules.violations(meld)):
        return meld
    if better := order_to_lay(referee_of(rules), meld, broken):
        return better
    announced = (Meld(meld.run, each) for each in rules.interpretations(meld))
    first = next(announced, meld)
    return meld if rules.violations(first) else first


def at_the_ends(rules: Rules, meld: Meld, cards: Sequence[Card]) -> tuple[Sequence[Card], ...]:
    """Split cards into those to put before a meld and those to put after it, each in order."""
    refused = Meld(Run((*meld, *cards)))
    longer = order_to_add(referee_of(rules), meld, cards, refused, ())
    if longer is None:
        return (), cards
    old, new = tuple(meld), tuple(longer)
    start = next(at for at in range(len(cards) + 1) if new[at : at + len(old)] == old)
    return new[:start], new[start + len(old) :]


def as_meld(rules: Rules | None, cards: Sequence[Card]) -> Meld:
    """Put picked cards in order, whether or not the rules allow them."""
    check_one_multiplicity(cards)
    return in_order(rules, cards)


def check_one_multiplicity(cards: Sequence[Card]) -> None:
    """Refuse cards from several parts of a combined pack, which no `Run` can hold."""
    read_run(tuple(dict.fromkeys(map(space_of, cards))), cards)
