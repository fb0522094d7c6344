"""Bots meet in every seat and order, and a win rate is a share of games."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count, permutations
from math import factorial

import pytest

from linmodseq import LinmodseqError, Pack, Rules, games
from linmodseq._cli import main


@dataclass(frozen=True)
class Bids:
    """Each seat names a number. The highest wins; or, if asked, the seat after the lowest."""

    sides: tuple
    after_lowest: bool = False
    scores: tuple = ()
    player: int = 0

    def start(self, seed):
        return replace(self, scores=(0,) * len(self.sides))

    @property
    def is_over(self):
        return self.player == len(self.sides)

    @property
    def winners(self):
        seats = range(len(self.sides))
        best = [seat for seat in seats if self.scores[seat] == max(self.scores)]
        if self.after_lowest:
            best = [seat for seat in seats if self.scores[seat - 1] == min(self.scores)]
        return tuple(seat for seat in seats if self.sides[seat] in [self.sides[b] for b in best])

    def moves(self):
        return [0, 1]

    def play(self, move):
        scores = (*self.scores[: self.player], move, *self.scores[self.player + 1 :])
        return replace(self, scores=scores, player=self.player + 1)

    def view(self, seat):
        return self


def high(view, rng):
    return 1


def low(view, rng):
    return 0


def alone(seats, **options):
    return Bids(tuple(range(seats)), **options)


def rates(report):
    return [rate.value for rate in report.win_rates]


def seatings(report):
    return [record["seats"] for record in report.records()]


@pytest.mark.parametrize("bots", [1, 2, 3, 4, 5])
def test_every_order_comes_equally_often(bots):
    report = games.playtest(alone(bots), [high] * bots, trials=2 * factorial(bots), seed=1)
    assert Counter(seatings(report)) == dict.fromkeys(permutations(range(bots)), 2)


def test_two_bots_alternate():
    report = games.playtest(alone(4), [high, low], trials=4, seed=1)
    assert seatings(report) == [(0, 1, 0, 1), (1, 0, 1, 0)] * 2


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_equal_bots_come_out_equal_when_following_the_weak_one_wins(seats):
    bots = [high] * (seats - 1) + [low]
    report = games.playtest(alone(seats, after_lowest=True), bots, trials=120, seed=1)
    assert rates(report) == pytest.approx([1 / (seats - 1)] * (seats - 1) + [0])


def test_equal_bots_come_out_equal_with_too_many_orders_to_play():
    report = games.playtest(alone(12, after_lowest=True), [high] * 11 + [low], trials=2400, seed=1)
    assert all(0.03 < rate < 0.16 for rate in rates(report)[:-1])


@pytest.mark.no_cover
def test_equal_bots_come_out_equal_at_sequencer():
    bots = ["greedy", "greedy", "random"]
    first, second, _ = games.playtest(games.Sequencer(3), bots, trials=48, seed=1).win_rates
    assert 0.5 in first
    assert 0.5 in second


@pytest.mark.parametrize(
    ("sides", "bots", "expected"),
    [
        ((0, 1, 2, 3), [high, low], [1, 0]),
        ((0, 1, 2, 3), [high], [1]),
        ((0, 1, 2, 3), [high, high], [0.5, 0.5]),
        ((0, 1, 0, 1), [high, low], [1, 0]),
        ((0, 0, 1, 1), [high, low], [1, 0]),
        ((0, 1, 0, 1), [high, low, low, low], [1, 1 / 3, 1 / 3, 1 / 3]),
        ((0, 1, 2, 0, 1, 2), [low, high, high], [0, 0.5, 0.5]),
    ],
)
def test_a_win_rate_is_the_share_of_games_won(sides, bots, expected):
    assert rates(games.playtest(Bids(sides), bots, trials=24, seed=1)) == pytest.approx(expected)


@pytest.mark.parametrize("sides", [(0, 1), (0, 1, 2), (0, 1, 2, 3, 4), (0, 1, 0, 1), (7, 7, 3, 5)])
def test_one_bot_takes_each_side_in_turn_against_a_field(sides):
    report = games.playtest(Bids(sides), high, against=low, trials=30, seed=1)
    assert (report.bots, rates(report)) == (("high", "low"), [1, 0])
    assert Counter(seatings(report)) == {
        tuple(int(each != side) for each in sides): 30 // len(set(sides)) for side in sides
    }


def test_a_field_suits_variants_with_different_numbers_of_players():
    result = games.compare({"3": alone(3), "4": alone(4)}, high, against=high, trials=12)
    assert [rates(report)[0] for report in result.values()] == pytest.approx([1 / 3, 1 / 4])


def test_bots_that_share_every_team_get_a_warning():
    with pytest.warns(UserWarning, match="every team has every bot"):
        games.playtest(Bids((0, 1, 2, 0, 1, 2)), [high, low], trials=2)


def test_a_field_needs_a_seat():
    with pytest.raises(LinmodseqError, match="2 bots for 2 sides"):
        games.playtest(alone(2), [high, low], against=low)


def test_the_command_sets_a_bot_against_a_field(capsys):
    command = "playtest rummy --players 3 --bots greedy --against random --trials 6 --seed 1"
    assert main(command.split()) == 0
    game = games.Rummy(Rules(Pack(7, 2), min_length=4), 3)
    report = games.playtest(game, "greedy", against="random", trials=6, seed=1)
    assert capsys.readouterr().out == f"{report}\n"


def test_a_replay_that_differs_from_its_record_raises():
    calls = count()
    report = games.playtest(alone(2), lambda view, rng: int(next(calls) < 2), trials=1)
    with pytest.raises(LinmodseqError, match=r"scores=\(0, 0\), but the record has \(1, 1\)"):
        report.replay(report.records()[0])


def test_a_record_replays_from_json_or_from_its_seed_and_seats():
    report = games.playtest(alone(2), [high, low], trials=1)
    record = json.loads(json.dumps(report.records()[0]))
    assert report.replay(record)[-1].scores == (1, 0)
    assert report.replay({"seed": 5, "seats": (1, 0)})[-1].scores == (0, 1)
    with pytest.raises(LinmodseqError, match="the record has 3 seats"):
        report.replay({"seed": 5, "seats": (1, 0, 1)})
    with pytest.raises(LinmodseqError, match="needs 'seed' and 'seats'"):
        report.replay({})
