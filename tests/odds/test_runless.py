from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from symmetry_oracle import has_run, runless

from linmodseq import CombinedPack, LinmodseqError, Pack, TooLargeError, odds
from linmodseq._math.symmetry import runless as search
from linmodseq.odds import _runless

pytestmark = pytest.mark.no_cover  # too slow under coverage

# From Donald Knuth's program SETSET-ALL: hands of the SET deck with no set, by size.
KNUTH = [1, 81, 3240, 84240, 1579500, 22441536, 247615056, 2144076480, 14587567020, 77541824880]

SMALL = [
    *[(of, 1) for of in [(5,), (9,), (10,), (11,), (3, 3), (2, 4), (2, 5)]],
    *[(of, 2) for of in [(2,), (3,), (4,), (5,), (6,), (2, 2), (2, 3)]],
    *[(of, 3) for of in [(2,), (3,), (4,), (2, 2)]],
    ((2,), 5),
]


def test_runless_hands_of_the_set_deck_are_knuths():
    assert odds.runless_hands(Pack(3, 4), length=3, max_size=9) == KNUTH


def test_the_largest_runless_hands_are_those_of_oeis_a090245():
    assert [len(odds.runless_hands(Pack(3, k))) - 1 for k in (1, 2, 3)] == [2, 4, 9]
    assert [len(odds.largest_runless_hand(Pack(3, k))) for k in (1, 2, 3)] == [2, 4, 9]


def test_the_largest_runless_hands_are_those_of_oeis_a341584():
    sizes = [len(odds.largest_runless_hand(Pack(n, 1))) for n in range(2, 21)]
    assert sizes == [2, 2, 2, 2, 4, 3, 4, 4, 4, 4, 4, 4, 6, 4, 6, 5, 8, 6, 8]


@pytest.mark.parametrize(
    ("of", "length", "max_size"),
    [
        *[(of, n, 20) for of in [(2, 2, 2), (7,), (12,), (3, 3), (2, 6)] for n in (2, 3, 4, 5)],
        ((4, 4), 3, 20),
        ((4, 4), 4, 6),
        ((5, 5), 3, 5),
        ((7, 7), 3, 3),
        ((6, 6), 3, 4),
        ((6, 6), 4, 4),
        ((4, 12), 3, 3),
    ],
)
@pytest.mark.parametrize("few", [0, 24])
def test_runless_hands_match_brute_force(of, length, max_size, few, monkeypatch):
    monkeypatch.setattr(_runless, "_FEW_CARDS", few)
    counts = odds.runless_hands(Pack.mixed(*of), length, max_size=max_size)
    assert counts == runless(of, length, max_size)


@settings(max_examples=30)
@given(st.sampled_from(SMALL), st.integers(2, 7), st.booleans())
def test_counts_and_largest_hands_with_copies_match_brute_force(shape, length, poor_guess):
    of, copies = shape
    pack, expected = Pack.mixed(*of, copies=copies), runless(of, length, 20, copies)
    assert odds.runless_hands(pack, length) == expected
    with pytest.MonkeyPatch.context() as patch:
        if poor_guess:  # which leaves the exact search to find the hand
            patch.setattr(search, "_GUESSES_TRIED", 1)
        hand = odds.largest_runless_hand(pack, length)
    assert len(pack.hand(hand)) == len(expected) - 1
    assert not has_run(of, [card.digits for card in hand], length)


def test_the_exact_search_beats_a_poor_guess(monkeypatch):
    monkeypatch.setattr(search, "_GUESSES_TRIED", 1)
    hand = odds.largest_runless_hand(Pack(7, 2))
    assert len(hand) == 10
    assert not has_run((7, 7), [card.digits for card in hand], 3)


def test_copies_make_more_runs():
    assert odds.runless_hands(Pack(2, 1, copies=2)) == [1, 4, 6]  # 0-1-0
    copies = 2**62
    assert odds.runless_hands(Pack(2, 1, copies=copies)) == [1, 2 * copies, comb(2 * copies, 2)]


def test_runs_of_five_in_mod_5_mult_2():
    """A run is a whole line, and the fewest cards that meet all 30 lines are 2 * 5 - 1."""
    counts = odds.runless_hands(Pack(5, 2), 5)
    assert counts[5:7] == [comb(25, 5) - 30, comb(25, 6) - 30 * 20]
    assert len(counts) - 1 == 25 - 9


def test_a_million_runless_hands():
    assert odds.runless_hands(Pack(20, 1), length=20) == [comb(20, size) for size in range(20)]


def test_runless_hands_of_a_combined_pack():
    pack = CombinedPack(Pack(3, 1), Pack(2, 2))
    assert odds.runless_hands(pack) == [
        comb(7, size) - (comb(4, size - 3) if size >= 3 else 0) for size in range(7)
    ]
    assert sorted(len(card.digits) for card in odds.largest_runless_hand(pack)) == [1, 1, *[2] * 4]


def test_a_hopeless_count_is_refused():
    with pytest.raises(TooLargeError, match="max_steps="):
        odds.runless_hands(Pack(3, 5), max_steps=10**7)


@pytest.mark.parametrize("function", [odds.runless_hands, odds.largest_runless_hand])
def test_what_cannot_be_settled_is_refused(function):
    with pytest.raises(TooLargeError, match="different cards"):
        function(Pack(7, 10))
    with pytest.raises(TooLargeError, match="max_steps="):
        function(Pack(3, 4), max_steps=50_000)
    with pytest.raises(TooLargeError):
        function(Pack(2, 64))
    with pytest.raises(LinmodseqError, match="has wild cards"):
        function(Pack(3, 2, wilds="XX"))
    with pytest.raises(LinmodseqError, match="length must be at least 2"):
        function(Pack(3, 2), 1)
