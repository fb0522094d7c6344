"""Estimates beside plain numbers."""

from linmodseq import Estimate, Pack, Rules, odds


def test_an_exact_estimate_holds_its_own_fraction():
    for modulus in range(3, 12):
        chance = odds.meld_in_hand(Rules(Pack(modulus, 2)), 3, exact=True)
        assert chance.fraction in chance
        assert chance.fraction * 2 not in chance


def test_only_an_exact_estimate_equals_a_number():
    certain = odds.meld_in_hand(Rules(Pack(3, 2)), 5)
    assert certain == 1
    assert certain in {1.0}
    assert certain != 0
    assert certain != "1"
    assert Estimate(1, 0.9, 1) != 1
