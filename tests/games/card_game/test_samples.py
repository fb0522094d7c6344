"""A sample is a game that could have happened, and each such deal is about as likely."""

from collections import Counter
from functools import partial
from itertools import combinations
from random import Random

import pytest
from card_games import Bids, game_of
from scipy.stats import chisquare

from linmodseq import LinmodseqError, Pack, games
from linmodseq.games._card_game.sampling import search

pytestmark = pytest.mark.no_cover  # too slow under coverage


def suit(card):
    return card.digits[0]


def follow_suit(self, table):
    trick = table.pile("trick")
    fits = [card for card in table.hand if trick and suit(card) == suit(trick[0])]
    table.hand.give(table.choose(play=fits or table.hand).option, trick)
    if len(trick) == table.seats:
        trick.give(trick, table.pile("played"))
    if not any(table.hands):
        table.end()


def dealing(size):
    return lambda self, table: table.deal(size)


def at_random(state, moves, seed=1):
    rng = Random(seed)
    for _ in range(moves):
        state = state.play(rng.choice(state.moves()))
    return state


def assert_drawn_as(view, part, weights, count=600):
    drawn = Counter(part(view.sample(seed)) for seed in range(count))
    assert drawn.keys() == weights.keys()
    expected = [count * weights[key] / sum(weights.values()) for key in drawn]
    assert chisquare(list(drawn.values()), expected).pvalue > 0.001


@pytest.mark.parametrize("moves", [9, 22, 35, 46])
def test_a_sampled_deal_allows_every_card_that_was_played(moves):
    game = game_of(follow_suit, dealing(13), pack=Pack.mixed(4, 13), players=4)
    state = at_random(game.start(moves), moves)
    for seed in range(8):
        sample = state.view(seed % 4).sample(seed)
        played = [[move.option for move in state.history[seat::4]] for seat in range(4)]
        again = game.start(order=[c for s in range(4) for c in [*played[s], *sample.view(s).hand]])
        for move in state.history:
            again = again.play(move)
        assert str(again.view(seed % 4)) == str(state.view(seed % 4))


@pytest.mark.parametrize("fresh_steps", [1000, 0])
def test_the_deals_that_fit_a_void_are_equally_likely(fresh_steps, monkeypatch):
    monkeypatch.setattr(search, "_STEPS_FOR_FRESH_GUESSES", fresh_steps)
    game = game_of(follow_suit, dealing(3), pack=Pack.mixed(2, 5))
    state = game.start(order="00 01 10  11 12 13  02 03 04 14").play("00").play("11")
    hands = combinations(["12", "13", "14"], 2)
    assert_drawn_as(
        state.view(0), lambda s: str(s.view(1).hand), {" ".join(h): 1 for h in hands}, 300
    )


def discard(self, table):
    table.hand.give(table.choose(discard=table.hand).option, table.pile("discards"))


def test_a_played_card_makes_its_copy_no_likelier():
    state = game_of(discard, dealing(2), pack=Pack(3, 1, copies=2)).start(order="0 1 1 2 0 2")
    # Of the pairs of cards that hold a 0, one has both, and four have each other number.
    weights = {"0": 1, "1": 4, "2": 4}
    assert_drawn_as(state.play("0").view(None), lambda s: str(s.view(0).hand), weights)


def test_a_card_may_have_been_held_or_have_come_from_a_reshuffle():
    def setup(self, table):
        table.stock.deal(table.hands[0])
        table.stock.deal(table.pile("seen"), 2)
        table.pile("seen").deal(table.stock, 2)
        table.stock.shuffle()
        table.stock.deal(table.hands[0])

    state = game_of(discard, setup, pack=Pack(5, 1), players=1).start(order="0 1 2 3 4").play("0")
    # If 0 was dealt, any card came next. If it was drawn, the other is one never seen.
    weights = {"1": 2, "2": 2, "3": 3, "4": 3}
    assert_drawn_as(state.view(None), lambda s: str(s.view(0).hand), weights)


def test_a_sample_agrees_with_a_score_from_hidden_cards():
    def turn(self, table):
        table.scores[table.player] = sum(map(suit, table.hand))
        table.choose(go=True)
        table.scores[table.player] = 0

    state = game_of(turn, pack=Pack(12, 1)).start(order=list(Pack(12, 1))[::-1]).play("go")
    assert {str(state.view(1).sample(seed).view(0).hand) for seed in range(5)} == {"9 A B"}


def test_a_sample_recovers_a_hand_that_was_passed_on_in_secret():
    def turn(self, table):
        picks = [table.choose_secretly(s, pick=hand).option for s, hand in enumerate(table.hands)]
        kept = [list(hand - pick) for hand, pick in zip(table.hands, picks, strict=True)]
        for seat, hand in enumerate(table.hands):
            hand.give(picks[seat], table.pile("picked"))
            hand.give(kept[seat], table.hands[seat - 1])

    state = at_random(game_of(turn, dealing(5), players=3).start(1), 7)
    assert set(state.view(0).hands[1]) == {None}
    for seed in range(10):
        sample = state.view(0).sample(seed)
        assert [sample.view(s).hand for s in (1, 2)] == [state.view(s).hand for s in (1, 2)]


def test_sealed_bids_that_are_made_public_are_found_again():
    def turn(self, table):
        bids = tuple(table.choose_secretly(seat, bid=range(500)).option for seat in range(3))
        table.notes["bids"] = bids
        table.choose(bids.index(max(bids)), go=True)
        table.scores = bids

    state = at_random(game_of(turn, players=3).start(1), 3)
    assert state.view(None).sample(1).play("go").scores == state.play("go").scores


def test_the_number_of_cards_laid_in_secret_is_found_among_many_options():
    def turn(self, table):
        options = [cards for size in (1, 2, 3) for cards in table.hand.subsets(size)]
        table.hand.give(table.choose_secretly(lay=options).option, table.pile("heap", "nobody"))

    state = game_of(turn, dealing(20)).start(1)
    view = state.play(state.moves()[0]).view(1)
    assert view.sample(1).view(0).hand_sizes == (19, 20)


def test_a_secret_answer_that_was_not_suggested_is_found():
    def turn(self, table):
        def check(cards):
            return None if Counter(cards) <= Counter(table.hand) else "those are not yours"

        heap, singles = table.pile("heap", "nobody"), [[card] for card in table.hand]
        table.hand.give(table.choose_secretly(lay=games.Free("cards", check, singles)).option, heap)
        table.choose(1, doubt=True)
        heap.show()

    view = game_of(turn).start(order=Pack(7, 2)).play("lay 02 00").play("doubt").view(1)
    assert not {"00", "02"} & {str(card) for n in range(9) for card in view.sample(n).view(0).hand}


@pytest.fixture
def _few_steps(monkeypatch):
    monkeypatch.setattr(search, "MOST_STEPS", 2000)


@pytest.mark.usefixtures("_few_steps")
def test_when_no_deal_is_found_the_sample_still_gives_the_view_back():
    def turn(self, table):
        table.notes["code"] = hash(tuple(card.digits for card in table.stock))
        discard(self, table)

    view = at_random(game_of(turn).start(1), 2).view(0)
    sample = view.sample(1)
    assert (sample.view(0), sample.view(0).sample(2)) == (view, view.sample(2))
    assert sample.play(view.moves()[0]).view(0).hand_sizes == (1, 2)


@pytest.mark.usefixtures("_few_steps")
def test_options_that_give_the_stock_away_are_a_mistake_that_check_finds():
    def turn(self, table):
        table.choose(say=[hash(tuple(card.digits for card in table.stock))])

    for action in lambda game: game.start(1).view(0).sample(1), partial(games.check, trials=1):
        with pytest.raises(LinmodseqError, match=r"test_samples.py, line \d+ .*no sample fits"):
            action(game_of(turn))


def test_a_pile_made_after_a_secret_choice_stays_face_down_in_a_sample():
    def setup(self, table):
        table.deal(3)
        table.choose_secretly(1, go=True)
        table.pile("crib", "nobody")

    def turn(self, table):
        table.stock.deal(table.pile("crib"))
        discard(self, table)

    game = game_of(turn, setup)
    assert games.playtest(game, "greedy", trials=1, max_moves=4).length.value == 4


def test_a_search_goes_on_from_its_earlier_samples():
    view = at_random(Bids().start(1), 11).view(0)
    sample = view._sampler()
    assert all(sample(seed).view(0) == view for seed in range(60))
