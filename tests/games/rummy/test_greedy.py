import numpy as np
import pytest

from linmodseq import Pack, Rules, games
from linmodseq._support.budget import Budget
from linmodseq.games.rummy import _cache, _greedy

SEVEN = Rules(Pack(7, 2))


def pips(cards):
    return sum(digit or 0 for card in cards for digit in card.digits)


def greedy_turn(state):
    seat, rng = state.player, np.random.default_rng(1)
    while True:
        move = state.game.bots["greedy"](state.view(seat), rng)
        state = state.play(move)
        if state.is_over or move.action == "discard":
            return state


def can_go_out(state, seen):
    """Try every series of moves in the turn. Drawing is a gamble, so it does not count."""
    view = state.view(state.player)
    if len(view.hand) <= 1 and state.moves()[:1] != (state.game.start().moves()[0],):
        return True
    if (key := (view.hand, frozenset(view.melds))) in seen:
        return False
    seen.add(key)
    moves = [move for move in state.moves() if move.action not in ("draw", "discard")]
    return any(can_go_out(state.play(move), seen) for move in moves)


def dealt(game, top):
    cards = list(game.rules.pack.run(top))
    return game.start(order=cards + [card for card in game.rules.pack if card not in cards])


@pytest.mark.parametrize("scoring", [None, lambda laid, left: pips(laid) - 3 * len(laid)])
@pytest.mark.parametrize(
    "rules",
    [SEVEN]
    + [
        Rules(Pack(6, 2, wilds="gamut"), ambiguity=policy, min_length=length)
        for policy, length in [("A1", 3), ("A2", 4), ("B2", 3), ("B", 4)]
    ],
    ids=repr,
)
def test_greedy_goes_out_whenever_it_can(rules, scoring):
    game, chances = games.Rummy(rules, hand_size=5, scoring=scoring), 0
    for seed in range(10):
        state = game.start(seed)
        while not state.is_over:
            for start in (state, state.play("draw")):
                if can_go_out(start, set()):
                    chances += 1
                    assert not greedy_turn(start).view(state.player).hand
            state = greedy_turn(state)
    assert chances >= 3


def test_greedy_adds_to_the_table_where_laying_would_strand_a_card():
    state = games.Rummy(SEVEN).start(seed=8)
    for move in ("take", "lay 16-53-20", "discard 33", "take"):
        state = state.play(move)
    assert not greedy_turn(state).view(1).hand


def test_greedy_replaces_a_wild_card_to_go_out():
    game = games.Rummy(Rules(Pack(8, 2, wilds="XX"), ambiguity="B2"), 1, hand_size=7)
    state = dealt(game, "00 XX 26 13 41 42 43 77 45").play("draw").play("lay 00-XX-26")
    assert not greedy_turn(state).view(0).hand


@pytest.mark.parametrize(("sign", "laid"), [(1, "02-34-66"), (-1, "00-01-02")])
def test_greedy_lays_the_meld_that_scores_most(sign, laid):
    game = games.Rummy(
        SEVEN, 1, hand_size=4, scoring=lambda laid, left: 20 * len(laid) + sign * pips(laid)
    )
    state = greedy_turn(dealt(game, "00 01 02 34 15 66").play("draw"))
    assert [str(meld) for meld in state.view(0).melds] == [laid]


def test_greedy_discards_the_card_that_costs_most():
    for costly in ("00", "12", "45"):
        game = games.Rummy(SEVEN, 1, hand_size=2, scoring=lambda _, left, c=costly: -left.count(c))
        state = greedy_turn(dealt(game, "00 12 66 45").play("draw"))
        assert str(state.view(0).discards[-1]) == costly


def test_greedy_adds_several_cards_where_a_check_refuses_one():
    rules = SEVEN.changed(checks=lambda run: "it is even" if len(run) % 2 == 0 else None)
    state = dealt(games.Rummy(rules, 1, hand_size=5), "00 01 02 03 04 55 61")
    assert not greedy_turn(state.play("draw").play("lay 00-01-02")).view(0).hand


@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_a_hard_hand_ends_no_game(bot, monkeypatch):
    monkeypatch.setattr(_cache, "Budget", lambda steps=1000: Budget(steps))
    monkeypatch.setattr(_greedy, "Budget", lambda steps: Budget(steps // 100))
    game = games.Rummy(Rules(Pack(3, 4, wilds="gamut")), hand_size=12)
    lays = [move for move in game.start(1).play("draw").moves() if move.action == "lay"]
    assert {len(move.cards) for move in lays} == {3}
    assert games.playtest(game, bot, trials=1, seed=1).length.value > 4
