"""Splitting hands and sampling deals, against milp and a Python loop."""

from collections import Counter

import numpy as np
from measure import best, row, timed, times

import linmodseq as lms

DEALS = 100


def _hands(pack, size, count):
    return [pack.deal(1, size, seed=seed)[0][0] for seed in range(count)]


def _best_melds(size):
    rules, solve = lms.Rules(lms.Pack(7, 2, wilds="gamut")), lms.hands.best_melds
    deals = _hands(rules.pack, size, DEALS)
    return timed(lambda: sum(len(hand) - len(solve(rules, hand).leftover) for hand in deals))


def _milp(size):
    """Only the solver is timed, and melds of the same cards are one column."""
    from scipy.optimize import LinearConstraint, milp

    rules, problems = lms.Rules(lms.Pack(7, 2, wilds="gamut")), []
    for hand in _hands(rules.pack, size, DEALS):
        held = Counter(hand)
        columns = {frozenset(meld) for meld in lms.hands.melds_in(rules, hand)}
        if columns:
            uses = np.array([[card in column for column in columns] for card in held], float)
            problems.append((-uses.sum(axis=0), LinearConstraint(uses, ub=list(held.values()))))
    return timed(
        lambda: sum(
            round(-milp(cost, constraints=rows, integrality=1).fun) for cost, rows in problems
        )
    )


def splits():
    """best_melds on 100 deals of mod-7-mult-2 with the gamut; the target is 10x milp in all."""
    row("cards", "best_melds", "milp", "ratio")
    results = {
        str(size): best((_best_melds, size), (_milp, size), repeats=1) for size in (10, 15, 20)
    }
    assert all(ours.value == theirs.value for ours, theirs in results.values())
    seconds = {size: np.array([each.seconds for each in pair]) for size, pair in results.items()}
    for size, (ours, theirs) in {**seconds, "all": sum(seconds.values())}.items():
        row(size, f"{ours * 1000:,.0f} ms", f"{theirs * 1000:,.0f} ms", times(theirs / ours))


def _sampled(name, size, trials):
    rules, sample = lms.Rules(lms.Pack.parse(name)), lms.odds.meld_in_hand
    return timed(lambda: sample(rules, size, trials=trials, seed=1))


def _loop(name, size, trials, deals):
    rules, melds_in = lms.Rules(lms.Pack.parse(name)), lms.hands.melds_in
    cards, rng = list(rules.pack), np.random.default_rng(1)
    hands = (
        [cards[at] for at in rng.choice(len(cards), size, replace=False)] for _ in range(trials)
    )
    if not deals:
        hands = list(map(rules.pack.hand, hands))
    return timed(lambda: sum(any(melds_in(rules, hand)) for hand in hands))


def odds():
    """meld_in_hand, 10^6 deals, against a loop that stops at a first meld; the target is 30x."""
    row("pack and cards", "time", "loop", "dealt free", "memory")
    for name, size in [
        ("mod-7-mult-2", 7),
        ("mod-7-mult-2-wilds-gamut", 7),
        ("mod-3-mult-4", 12),
        ("mod-12-mult-3", 10),
    ]:
        calls = [(_loop, name, size, 2000, deals) for deals in (True, False)]
        ours, *loops = best((_sampled, name, size, 10**6), *calls, repeats=2)
        ratios = (times(500 * loop.seconds / ours.seconds) for loop in loops)
        row(
            f"{name}, {size}",
            f"{ours.seconds * 1000:.0f} ms",
            *ratios,
            f"{ours.added / 2**20:.0f} MiB",
        )
