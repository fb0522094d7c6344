"""House rules by brute force over interpretations and orderings, and strategies to test them."""

from collections import Counter
from functools import cache
from itertools import pairwise, permutations
from math import lcm

import oracle
from hypothesis import strategies as st

from linmodseq import CombinedPack, Pack, Rules

POLICIES = ["A1", "A2", "A3", "B1", "B2", "B"]


def readings(rules, cards):
    """The interpretations that count."""
    moduli = cards[0].moduli
    least = lcm(*moduli) if rules.min_period == "full" else rules.min_period
    return [
        run
        for run in oracle.interpretations(moduli, [card.digits for card in cards])
        if oracle.period(moduli, run) >= least and (rules.repeats or len(set(run)) == len(run))
    ]


@cache
def supply(pack):
    return Counter(pack)


def allows(rules, cards):
    """Whether these cards can be laid, given an announcement where A3 needs one."""
    wild = [None in card.digits for card in cards]
    return (
        rules.min_length <= len(cards) <= (rules.max_length or len(cards))
        and len({card.moduli for card in cards}) == 1
        and all(cards.count(card) <= supply(rules.pack)[card] for card in cards)
        and (rules.max_wilds is None or sum(wild) <= rules.max_wilds)
        and (rules.adjacent_wilds or not any(a and b for a, b in pairwise(wild)))
        and (rules.ambiguity != "A1" or any(not a and not b for a, b in pairwise(wild)))
        and (count := len(readings(rules, cards))) >= 1
        and (rules.ambiguity != "A2" or count == 1)
        and all(check(cards) is None for check in rules.checks)
    )


def canonical(cards):
    return cards[0].moduli, oracle.canonical(cards[0].moduli, [card.digits for card in cards])


def melds(rules, hand):
    """Map each canonical run that can be laid to its cards."""
    orders = {each for n in range(2, len(hand) + 1) for each in permutations(hand, n)}
    return {canonical(each): Counter(each) for each in orders if allows(rules, each)}


def best_score(scored, left):
    """Try every choice of disjoint melds from a list of (cards, score)."""
    return max(
        [0] + [score + best_score(scored, left - cards) for cards, score in scored if cards <= left]
    )


def first_is_not_low(run):
    """A designer's check that cares which way round the cards lie."""
    return "it starts with a 0" if run[0].digits[0] == 0 else None


PACKS = [
    Pack(2, 2, copies=3, wilds={"XX": 2, "0X": 1}),
    Pack(3, 2),
    Pack(5, 1, copies=2, wilds={"X": 3}),
    Pack(6, 1, copies=2, wilds={"X": 2}),
    Pack(8, 1, wilds={"X": 3}),
    Pack(12, 1, wilds={"X": 2}),
    Pack(3, 2, wilds="gamut"),
    Pack(4, 2, wilds="gamut"),
    Pack.mixed(2, 3, copies=2, wilds="gamut"),
    Pack.mixed(4, 6, wilds=["XX", "0X", "X0", "X3"]),
    CombinedPack(Pack(4, 1, wilds="X"), Pack(2, 2, wilds="XX")),
]

rule_sets = st.builds(
    lambda pack, policy, options: Rules(pack, ambiguity=policy, **options),
    st.sampled_from(PACKS),
    st.sampled_from(POLICIES),
    st.lists(
        st.sampled_from(
            [
                *[("min_length", n) for n in (2, 4)],
                ("max_length", 4),
                *[("min_period", n) for n in (2, 3, 4, "full")],
                *[("max_wilds", n) for n in (0, 1, 2)],
                ("adjacent_wilds", False),
                ("repeats", False),
                ("checks", (first_is_not_low,)),
            ]
        ),
        max_size=3,
    ).map(dict),
)


@st.composite
def dealt(draw, most=6):
    """Rules, a hand in no particular order, and the rest of the pack."""
    rules = draw(rule_sets)
    cards = draw(st.randoms(use_true_random=True)).sample(list(rules.pack), len(rules.pack))
    size = draw(st.sampled_from([most, most, most - 1, 3, 2, 0]))
    return rules, cards[:size], cards[size:]
