"""Exact odds by classes of hands: the longest meld, any meld, and any function."""

import copy
import pickle
import re
from collections import Counter
from fractions import Fraction
from functools import partial
from itertools import combinations
from math import comb

import pytest
import rules_oracle as brute
import symmetry_oracle
from hypothesis import given, settings
from hypothesis import strategies as st

from linmodseq import Estimate, LinmodseqError, Pack, Rules, TooLargeError, hands, odds
from linmodseq._rules import referee
from linmodseq._search import sieve
from linmodseq._support.budget import Budget
from linmodseq.odds import _dealing, _deals

PLAIN, GAMUT = Pack(7, 2), Pack(7, 2, wilds="gamut")


def fractions(estimates):
    return {value: estimate.fraction for value, estimate in estimates.items()}


def by_brute_force(pack, size, of):
    tally = Counter()
    for cards, count in Counter(combinations(pack, size)).items():
        tally[of(cards)] += count
    return {value: Fraction(count, tally.total()) for value, count in tally.items()}


def fitting(pack, size, most):
    return max(n for n in range(size + 1) if 0 < comb(pack.size, n) <= most)


def longest_by_oracle(rules):
    return lambda cards: max(
        (used.total() for used in brute.melds(rules, cards).values()), default=0
    )


def longest_by_finder(rules):
    return lambda cards: max(map(len, hands.melds_in(rules, cards)), default=0)


def pip_sum(hand):
    return sum(digit or 0 for card in hand for digit in card.digits)


@pytest.fixture
def classes_even_for_few_hands(monkeypatch):
    monkeypatch.setattr(_deals, "_PILOT_HANDS", 10)


@pytest.mark.usefixtures("classes_even_for_few_hands")
@settings(max_examples=20)
@given(brute.rule_sets)
def test_exact_odds_match_the_oracle(rules):
    size = fitting(rules.pack, 4, 220)
    expected = by_brute_force(rules.pack, size, longest_by_oracle(rules))
    assert fractions(odds.longest_meld(rules, size)) == expected
    assert odds.meld_in_hand(rules, size, exact=True).fraction == 1 - expected.get(0, 0)


@pytest.mark.usefixtures("classes_even_for_few_hands")
@settings(max_examples=25)
@given(
    brute.rule_sets, st.integers(5, 6), st.sampled_from([2**22, 3000]), st.sampled_from([6000, 30])
)
def test_the_longest_meld_of_larger_hands_matches_the_finder(rules, size, room, runs):
    size = fitting(rules.pack, size, 800)
    expected = by_brute_force(rules.pack, size, longest_by_finder(rules))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sieve, "_MOST_CANDIDATES", room)
        patch.setattr(sieve, "_MOST_RUNS_IN_A_HAND", runs)
        assert fractions(odds.longest_meld(rules, size)) == expected


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        (Rules(Pack(5, 1, wilds={"X": 2}), ambiguity="B", adjacent_wilds=False), 4),
        (Rules(Pack(6, 1, wilds="X"), ambiguity="A2", min_period=6), 3),
        (Rules(Pack(4, 1, copies=2, wilds="X"), ambiguity="A2", min_period=2), 3),
        (Rules(Pack(2, 1, copies=2, wilds="X"), ambiguity="A2", min_period=2), 3),
    ],
    ids=repr,
)
def test_exact_odds_obey_the_rules_on_wild_cards(rules, size):
    expected = by_brute_force(rules.pack, size, longest_by_oracle(rules))
    assert fractions(odds.longest_meld(rules, size)) == expected


def test_a_hand_may_be_the_whole_pack():
    assert fractions(odds.longest_meld(Rules(Pack(5, 1)), 5)) == {5: 1}


@pytest.mark.usefixtures("classes_even_for_few_hands")
def test_a_rule_that_only_the_referee_knows_is_not_taken_to_be_symmetric(monkeypatch):
    def has_zero(cards):
        return "is new" if any(card.digits == (0,) for card in cards) else None

    pack = Pack(7, 1, wilds="X")
    expected = by_brute_force(pack, 4, longest_by_oracle(Rules(pack, checks=has_zero)))
    monkeypatch.setitem(referee.RULES, "new", referee.Rule("new", lambda _, m: has_zero(m.run)))
    assert fractions(odds.longest_meld(Rules(pack), 4)) == expected


def test_a_meld_in_seven_cards():
    rules = Rules(PLAIN)
    assert odds.meld_in_hand(rules, 7, exact=True).fraction == Fraction(479253, 511313)
    sampled = odds.meld_in_hand(rules, 7, seed=1)
    assert 0.937 in sampled
    assert sampled.fraction is None
    longest = fractions(odds.longest_meld(rules, 7))
    assert list(longest) == [0, 3, 4, 5, 6, 7]
    assert (longest[0], longest[7]) == (1 - Fraction(479253, 511313), Fraction(56, comb(49, 7)))


def test_the_longest_meld_with_the_gamut_agrees_with_a_sample():
    rules = Rules(GAMUT, ambiguity="B")
    exact = odds.longest_meld(rules, 5)
    sampled = odds.longest_meld(rules, 5, exact=False, trials=20_000, seed=1)
    assert list(exact) == list(sampled) == [0, 3, 4, 5]
    assert sum(fractions(exact).values()) == 1
    for length, chance in sampled.items():
        assert not chance.is_exact
        assert abs(exact[length].value - chance.value) < chance.high - chance.low


def test_the_longest_meld_is_sampled_when_counting_would_be_slow():
    first, second = (odds.longest_meld(Rules(GAMUT), 7, max_steps=10**5, seed=1) for _ in "12")
    assert first == second
    assert set(fractions(first).values()) == {None}
    assert fractions(odds.longest_meld(Rules(Pack(7, 30)), 2)) == {0: 1}


def test_a_sample_of_hard_hands_is_refused(monkeypatch):
    def lengths(self, deals):
        self.steps += 500_000 * deals.shape[1]
        return deals[0] * 0

    monkeypatch.setattr(sieve.Sieve, "lengths", lengths)
    with pytest.raises(TooLargeError, match=r"max_steps=.*trials="):
        odds.longest_meld(Rules(GAMUT), 25)


def test_the_default_sample_has_as_many_hands_as_the_steps_allow(monkeypatch):
    def lengths(self, deals):
        self.steps += 100 * deals.shape[1]
        return deals[0] % 2 * 3

    monkeypatch.setattr(sieve.Sieve, "lengths", lengths)
    ask = partial(odds.longest_meld, Rules(GAMUT), 7, exact=False, seed=1)
    assert ask(max_steps=100 * 2500) == ask(trials=2500)


def test_a_sample_too_small_to_be_useful_must_be_asked_for():
    with pytest.raises(TooLargeError, match=r"max_steps=.*trials="):
        odds.longest_meld(Rules(GAMUT), 7, max_steps=1000)
    sampled = odds.longest_meld(Rules(GAMUT), 7, max_steps=1000, trials=50, seed=1)
    assert sum(map(float, sampled.values())) == pytest.approx(1)


@pytest.mark.parametrize("ask", [odds.meld_in_hand, odds.longest_meld])
def test_an_exact_count_past_the_limit_is_refused(ask):
    for rules, size in [(Rules(GAMUT), 12), (Rules(PLAIN, checks=brute.first_is_not_low), 6)]:
        with pytest.raises(TooLargeError, match=r"max_steps=.*exact=False"):
            ask(rules, size, exact=True)
    with pytest.raises(TooLargeError, match="in 10 steps"):
        ask(Rules(PLAIN), 5, exact=True, max_steps=10)
    assert ask(Rules(PLAIN), 5, exact=True, max_steps=None) == ask(Rules(PLAIN), 5, exact=True)
    with pytest.raises(TypeError, match="exact must be True or False"):
        ask(Rules(PLAIN), 5, exact="no")


@pytest.mark.parametrize("pack", brute.PACKS, ids=str)
def test_distributions_match_brute_force(pack):
    def pattern(hand):
        cards = list(hand)
        wilds = sum(card.wildness > 0 for card in cards)
        return wilds, len(set(cards)), len(list(hands.melds_in(Rules(pack), cards)))

    for size in (0, fitting(pack, 4, 400)):
        found = odds.distribution(pack, size, of=pip_sum)
        assert list(fractions(found).items()) == sorted(by_brute_force(pack, size, pip_sum).items())
        found = odds.distribution(pack, size, of=pattern, symmetric=True, trials=1)
        assert fractions(found) == by_brute_force(pack, size, pattern)
        bound = _dealing.fewest_classes(pack, size, Budget())
        assert bound <= len(odds.hand_classes(pack, size))


@pytest.mark.parametrize("pack", [Pack(7, 1), Pack(5, 1, copies=2, wilds={"X": 3})], ids=str)
def test_the_bound_on_classes_is_the_different_hands_over_the_symmetries(pack):
    symmetries = len(symmetry_oracle.symmetries(pack))
    for size in range(8):
        different = len(set(combinations(pack, size)))
        assert _dealing.fewest_classes(pack, size, Budget()) == different // symmetries


def test_a_distribution_is_sampled_past_its_trials():
    exact = odds.distribution(PLAIN, 2, of=pip_sum, trials=1176)
    sampled = odds.distribution(PLAIN, 2, of=pip_sum, trials=1175, seed=1)
    assert (exact[12].is_exact, sampled[12].is_exact) == (True, False)
    assert exact[12].value in sampled[12]
    assert sampled == odds.distribution(PLAIN, 2, of=pip_sum, trials=1175, seed=1)


def test_a_false_promise_is_shown_with_two_hands():
    with pytest.raises(LinmodseqError, match="pip_sum is not symmetric") as caught:
        odds.distribution(PLAIN, 5, of=pip_sum, symmetric=True)
    shown = re.findall(r"(\d+) for (\d\d(?: \d\d){4})", str(caught.value))
    assert len({value for value, _ in shown}) == 2
    assert all(pip_sum(PLAIN.hand(cards)) == int(value) for value, cards in shown)


def test_values_need_not_sort():
    found = odds.distribution(Pack(3, 1), 1, of=lambda hand: pip_sum(hand) or None)
    assert fractions(found) == dict.fromkeys([None, 1, 2], Fraction(1, 3))


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"of": "sum"}, TypeError, "of must be a function"),
        ({"of": list}, TypeError, "the result of list must be hashable"),
        ({"of": lambda hand: float("nan")}, LinmodseqError, "not equal to itself"),
        ({"of": len, "size": 50}, LinmodseqError, "too few"),
        ({"of": len, "size": 20, "symmetric": True}, TooLargeError, "max_steps="),
    ],
)
def test_a_distribution_refuses_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        odds.distribution(PLAIN, **{"size": 2} | options)


def test_estimates_sort_by_value():
    low, high = Estimate(0.2, 0.1, 0.9), Estimate(0.3, 0.0, 0.4)
    assert sorted([high, low]) == [low, high]
    assert 0 < low <= 0.2 < Fraction(1, 4) < high
    assert high >= Estimate(0.3, 0.3, 0.3) >= high != Estimate(0.3, 0.3, 0.3)
    assert not low > low
    with pytest.raises(TypeError, match="not supported"):
        sorted([low, "0.3"])


def test_the_fraction_is_kept_but_is_no_part_of_the_value():
    exact, plain = odds.meld_in_hand(Rules(Pack(3, 4)), 3), Estimate(*[1 / 79] * 3, True)
    assert (exact, hash(exact), repr(exact)) == (plain, hash(plain), repr(plain))
    for twin in (exact, copy.copy(exact), pickle.loads(pickle.dumps(exact))):
        assert twin.fraction == Fraction(1, 79)
