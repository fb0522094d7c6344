"""Plain words for what a run's digits allow."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice
from math import lcm, prod

from linmodseq._cards.card import Card
from linmodseq._cards.notation import Space, ordinal, write_digit
from linmodseq._math.congruences import Break, Fit
from linmodseq._support.wording import counted, shortened

_MAX_ALTERNATIVES = 4
_MAX_CARDS_SHOWN = 12


def abridged(cards: Sequence[Card]) -> str:
    """Write a run for a message, leaving out the middle of a long one."""
    if len(cards) <= _MAX_CARDS_SHOWN:
        return "-".join(shortened(str(card)) for card in cards)
    return f"{abridged(cards[:4])}-...-{abridged(cards[-2:])} ({len(cards):,} cards)"


def either(options: Sequence[str], total: int) -> str:
    """Join the first few of some alternatives, and say how many are left out."""
    if total > len(options):
        return f"{', '.join(options)} or {counted(total - len(options), 'other')}"
    if len(options) == 1:
        return options[0]
    return f"{', '.join(options[:-1])} or {options[-1]}"


def describe_break(space: Space, position: int, broken: Break) -> str:
    expected = [
        write_digit(space, position, digit) for digit in broken.expected[:_MAX_ALTERNATIVES]
    ]
    return (
        f"the {ordinal(position)} digit of card {broken.place + 1} is "
        f"{write_digit(space, position, broken.digit)}, but the cards before it need "
        f"{either(expected, len(broken.expected))}"
    )


def describe_options(cards: Sequence[Card], options: Iterable[Sequence[Card]], count: int) -> str:
    if len(cards) > _MAX_CARDS_SHOWN:
        return f"has {counted(count, 'interpretation')}"
    return f"can be {either([abridged(each) for each in islice(options, 2)], count)}"


def describe_remedy(cards: Sequence[Card], fits: Sequence[Fit]) -> str:
    """Say which wild digits, made natural, would leave one interpretation."""
    needs = []
    for position, fit in enumerate(fits):
        if fit.place is None:
            where = "cards 1 and 2" if len(cards) > 1 else "card 1"
        elif fit.ways > 1 and len(cards) > 1:
            # A neighbour of a natural digit fixes the step, so here both neighbours are wild.
            where = f"card {fit.place + 2 if fit.place + 1 < len(cards) else fit.place}"
        else:
            continue
        needs.append(f"a natural {ordinal(position)} digit on {where}")
    if len(needs) > _MAX_ALTERNATIVES:
        return "two adjacent natural cards would settle it"
    return f"{' and '.join(needs)} would settle it"


def explain(space: Space, cards: Sequence[Card], fits: Sequence[Fit | Break]) -> str:
    """Give the verdict on a run, then a line for each position."""
    lines = [f"{abridged(cards)} {_verdict(len(cards), fits)}."]
    for position, fit in enumerate(fits):
        if isinstance(fit, Break):
            finding = f"breaks, as {describe_break(space, position, fit)}"
        elif len(cards) == 1:
            finding = "natural" if fit.place is not None else f"wild, with {fit.modulus:,} values"
        elif fit.place is None:
            finding = f"all wild, so any start and any step fit: {fit.ways:,} ways"
        elif fit.ways == 1:
            finding = f"steps by {fit.step}, with period {fit.longest_period}"
        else:
            steps = either([str(step) for step in fit.steps[:_MAX_ALTERNATIVES]], fit.ways)
            finding = f"steps by {steps}: {fit.ways:,} ways"
        label = f"{ordinal(position).capitalize()} digit (mod {space.moduli[position]})"
        lines.append(f"{label}: {finding}.")
    return "\n".join(lines)


def _verdict(length: int, results: Sequence[Fit | Break]) -> str:
    fits = [fit for fit in results if isinstance(fit, Fit)]
    if len(fits) < len(results):
        return "is not a valid run"
    if length == 1:
        count = prod(fit.modulus for fit in fits if fit.place is None)
        return f"is a single card, so it has no increment, and {counted(count, 'interpretation')}"
    count = prod(fit.ways for fit in fits)
    if count > 1:
        return f"is valid but ambiguous, with {counted(count, 'interpretation')}"
    return f"is valid and unambiguous, with period {lcm(*(fit.longest_period for fit in fits))}"
