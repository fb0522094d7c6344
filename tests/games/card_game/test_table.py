"""The table's members, and who knows what."""

import pickle
from collections import Counter
from dataclasses import replace
from math import inf

import numpy as np
import pytest
from card_games import Bids, Shed, Whist, game_of

import linmodseq as lms
from linmodseq import LinmodseqError, Pack, games
from linmodseq.games._trials.match import Trial

PACK = Pack(7, 2)


def after(action, **members):
    """Deal 00 01 02 and 03 04 05, do something, and stop at a question."""

    def turn(self, table):
        action(table)
        table.choose(go=True)

    game = game_of(turn, **members)
    return game.start(order=game.deck())


def text(cards):
    return " ".join("?" if card is None else str(card) for card in cards)


def test_the_first_card_given_is_dealt_first():
    view = Shed(hand_size=2).start(order=PACK).view(1)
    assert (str(view.hand), text(view.pile("discards"))) == ("02 03", "04")
    assert (view.hand_sizes, view.stock_size, view.pile("unmade")) == ((2, 2), 44, ())


def test_settings_make_variants_and_stay_as_given():
    game = replace(Shed(), players=["Ada", "Bo", "Cy"])
    assert (game.players, game.names) == (["Ada", "Bo", "Cy"], ("Ada", "Bo", "Cy"))
    assert (Shed().players, Shed().names) == (2, ("Player 1", "Player 2"))
    assert game.start(1).view("cy").seat == 2
    assert {game.start(1)} == {pickle.loads(pickle.dumps(game)).start(1)}
    assert (Whist().teams, Shed().teams) == (("Team 1", "Team 2"), ())


def test_deck_may_give_other_cards():
    state = after(lambda table: None, deck=lambda self: ["00"] * 6 + ["XX"])
    assert Counter(map(str, state.cards())) == {"00": 6, "XX": 1}


def test_a_pile_reads_as_a_list_and_is_accepted_as_a_hand():
    def action(table):
        hand = table.hand
        assert (len(hand), str(hand[-1]), text(hand[:2]), hand.index("01")) == (3, "02", "00 01", 1)
        assert ("01" in hand, (0, 2) in hand, "03" in hand, hand.count("00")) == (1, 1, 0, 1)
        assert PACK.hand(hand) == hand + "06" - "06"
        assert str(lms.hands.best_melds(lms.Rules(PACK), hand).melds[0]) == "00-01-02"
        assert list(map(str, hand.subsets(2))) == ["00 01", "00 02", "01 02"]
        for card in hand:
            hand.give(card, table.pile("heap"), bottom=True)
        table.hands[1].deal(table.pile("heap"), 5)

    assert text(after(action).view(None).pile("heap")) == "02 01 00 05 04 03"


def test_melds_are_laid_and_rearranged():
    def action(table):
        table.lay("00 01 02")
        table.rearrange(["00-01-02-03"], source=table.hands[1])
        table.rearrange(["01-02-03"])

    view = after(action, rules=lms.Rules(PACK)).view(1)
    assert (str(*view.melds), list(map(text, view.hands))) == ("01-02-03", ["00", "04 05"])


def test_gather_takes_everything_back():
    def action(table):
        table.lay("00 01 02")
        table.hands[1].show()
        table.gather()

    view = after(action).view(1)
    assert (view.melds, view.hand_sizes, view.pile("stock")) == ((), (0, 0), (None,) * 49)


@pytest.mark.parametrize(
    ("seen_by", "seen"), [("all", "++"), ("nobody", "--"), (1, "-+"), ((0, 1), "++")]
)
def test_a_pile_is_seen_as_fixed_at_first(seen_by, seen):
    def action(table):
        table.pile("heap", seen_by)
        table.stock.deal(table.pile("heap"))

    piles = [text(after(action).view(seat).pile("heap")) for seat in (0, 1)]
    assert piles == ["06" if sign == "+" else "?" for sign in seen]


def take_a_discard(table):
    table.stock.deal(table.pile("discards"))
    table.pile("discards").deal(table.hand)


def test_a_taken_discard_stays_known_and_stays_put():
    view = after(take_a_discard).view(1)
    assert text(view.hands[0]) == "06 ? ? ?"
    samples = [view.sample(seed).view(0).hand for seed in range(20)]
    assert all("06" in hand for hand in samples)
    assert len(set(samples)) == 20


@pytest.mark.parametrize(
    ("then", "hand"),
    [
        (lambda table: table.hand.give("00", table.pile("discards")), "06 ? ?"),
        (lambda table: table.hand.give("00", table.pile("down", "nobody")), "? ? ?"),
        (lambda table: table.hand.deal(table.stock), "? ? ?"),
        (lambda table: table.hand.shuffle(), "? ? ? ?"),
        (lambda table: table.hand.show("02", to=1), "02 06 ? ?"),
        (lambda table: table.hand.show(to=0), "06 ? ? ?"),
    ],
)
def test_what_is_remembered_and_forgotten(then, hand):
    assert text(after(lambda table: (take_a_discard(table), then(table))).view(1).hands[0]) == hand


def test_whole_hands_that_are_passed_round_stay_known():
    def action(table):
        for _ in range(2):
            piles = [table.pile(f"from {seat}", "nobody") for seat in range(3)]
            for hand, pile in zip(table.hands, piles, strict=True):
                hand.give(hand, pile)
            for seat, hand in enumerate(table.hands):
                piles[seat - 1].deal(hand, 3)

    view = after(action, players=3).view(0)
    assert list(map(text, view.hands)) == ["03 04 05", "06 10 11", "00 01 02"]
    assert view.sample(1).view(0) == view


@pytest.mark.parametrize(("how", "grid"), [("choose", "06 ?"), ("choose_secretly", "? ?")])
def test_a_face_up_card_stays_up_when_another_is_openly_picked(how, grid):
    def action(table):
        pile = table.pile("grid", "nobody")
        table.stock.deal(pile, 3)
        pile.show(pile[0])
        pile.give(pile[getattr(table, how)(take=range(3)).option], table.hand)

    view = after(action).play("take 2").view(1)
    assert (text(view.pile("grid")), view.sample(1).view(1)) == (grid, view)


def test_a_card_shown_under_the_stock_stays_known_as_others_are_dealt():
    view = after(lambda table: (table.stock.show("66"), table.deal(2))).view(None)
    assert text(view.pile("stock")[:2]) == "66 ?"


@pytest.mark.parametrize(("place", "stock"), [(0, "66 ? ?"), (-1, "? ? 66")])
def test_a_card_read_by_its_place_is_not_confused_with_a_copy(place, stock):
    deck = "00 01 02 03 04 05 66 66 66"
    state = after(lambda table: table.stock.show(table.stock[place]), deck=lambda self: deck)
    assert text(state.view(0).pile("stock")) == stock


def test_playing_a_known_card_does_not_show_that_its_copy_is_held():
    def action(table):
        take_a_discard(table)
        table.hand.give("00", table.pile("discards"))

    state = after(action, deck=lambda self: "00 01 02 03 04 05 00 06")
    assert text(state.view(1).hands[0]) == "? ? ?"


@pytest.mark.parametrize(
    ("how", "hand", "move"),
    [("choose", "01 ? ?", "declare 01"), ("choose_secretly", "? ? ?", "(secret)")],
)
def test_only_an_open_choice_shows_its_card(how, hand, move):
    state = after(lambda table: getattr(table, how)(declare=table.hand)).play("declare 01")
    view = state.view(1)
    assert (text(view.hands[0]), str(*view.history), view.moves()) == (hand, move, ())
    assert str(*state.view(0).history) == str(*state.history) == "declare 01"


def test_naming_a_card_that_one_cannot_see_does_not_find_it():
    state = after(lambda table: table.choose(guess=PACK)).play("guess 04")
    assert text(state.view(0).hands[1]) == "? ? ?"


def test_a_sample_redraws_secret_answers():
    state = Bids(players=2).start(seed=1)
    view = state.play(state.moves()[0]).view(1)
    received = {view.sample(seed).play(view.moves()[0]).view(1).hand for seed in range(10)}
    assert len(received) > 5


def test_a_sample_does_not_keep_what_a_shuffle_in_this_turn_hid():
    def action(table):
        for hand in table.hands:
            hand.show()
        table.gather()
        table.deal(10)

    view = after(action).view(0)
    held = Counter(card for seed in range(195) for card in view.sample(seed).view(1).hand)
    assert held.keys() == set(PACK) - set(view.hand)
    assert 25 < min(held.values()) <= max(held.values()) < 75  # 50 is expected


def test_a_card_shown_after_a_secret_choice_reaches_the_seat_until_it_answers():
    def action(table):
        table.choose_secretly(1, wait=True)
        table.hands[1].show("04", to=0)

    state = after(action).play("wait")
    view = state.view(0)
    assert (text(view.hands[1]), view.shown) == ("? ? ?", ((1, (PACK.card("04"),)),))
    assert "Seen earlier in Player 2's hand: 04" in str(view)
    assert state.view(None).shown == state.play("go").view(0).shown == ()
    assert "04" in view.sample(1).view(1).hand


def test_cards_that_are_gathered_as_soon_as_they_are_turned_up_reach_the_seats():
    def action(table):
        table.hand.show()
        table.stock.deal(table.pile("cut"))
        table.gather()

    shown = after(action).view(1).shown
    assert [(key, text(cards)) for key, cards in shown] == [(0, "00 01 02"), ("cut", "06")]


def test_a_shown_card_that_is_followed_is_not_listed_again():
    def action(table):
        table.hands[1].show()
        table.hands[1].give("04", table.pile("won"))

    assert after(action).view(0).shown == ()


def test_a_card_named_aloud_is_followed_face_down():
    def action(table):
        table.hand.give(table.choose(pass_=table.hand).option, table.hands[1])

    assert text(after(action).play("pass 01").view(None).hands[1]) == "01 ? ? ?"


def test_a_card_that_only_happens_to_be_the_one_named_is_not_followed():
    def action(table):
        table.choose(declare=table.hand)
        table.hand.give(max(table.hand), table.hands[1])

    assert text(after(action).play("declare 02").view(None).hands[1]) == "? ? ? ?"


def test_naming_a_card_in_another_hand_does_not_show_ones_own_copy():
    def action(table):
        table.hands[1].show(to=0)
        table.choose(point=table.hands[1])

    state = after(action, deck=lambda self: "00 01 02 00 04 05").play("point 00")
    assert text(state.view(None).hands[0]) == "? ? ?"


def test_an_empty_pile_does_not_give_a_secret_choice_away():
    def action(table):
        if table.choose_secretly(make=True, leave=True).verb == "make":
            table.pile("trap")

    state = after(action)
    one, other = (state.play(move).view(1) for move in ("make", "leave"))
    assert (one, str(one), one.sample(1)) == (other, str(other), other.sample(1))


@pytest.mark.parametrize(
    ("scores", "given", "winners"),
    [
        ([3, 2, 0, 2], None, (1, 3)),
        ([3, 2, 1, 2], None, (0, 1, 2, 3)),
        ([3, 2, 0, 2], (), ()),
        ([3, 2, 0, 2], [2], (0, 2)),
        ([3, 2, 0, 2], 0, (0, 2)),
    ],
)
def test_partners_win_together(scores, given, winners):
    def action(table):
        table.scores[:] = scores
        table.end(given)

    assert after(action, players=4, sides=(0, 1, 0, 1)).winners == winners


def test_play_passes_on_unless_the_next_player_is_set():
    def turn(self, table):
        if table.choose(again=True, pass_=True).verb == "again":
            table.next_player = table.player

    state = game_of(turn, players=3).start()
    assert [state.play(move).player for move in ("again", "pass")] == [0, 1]


def test_a_view_prints_what_it_knows_and_names_stay_text():
    def action(table):
        take_a_discard(table)
        table.scores[1], table.notes["<i>"] = 2, "<u>"

    view = after(action, players=["<b>x", "Bo"]).view(1)
    assert repr(view).splitlines() == [
        "<b>x has 4 cards, Bo has 3 cards, and the stock 42.",
        "Scores:",
        "  <b>x: 0",
        "  Bo: 2",
        "<i>: <u>",
        "<b>x holds: 06 (3 unknown cards)",
        "Discards: empty",
        "Bo holds: 03 04 05",
        "<b>x to choose.",
    ]
    assert not any(tag in view._repr_html_() for tag in ("<b>x", "<i>", "<u>"))


def test_greedy_uses_evaluate_and_takes_a_win():
    def turn(self, table):
        verb, number = table.choose(add=[1, 5, 3], win=table.scores[table.player] > 0)
        if verb == "win":
            table.end(table.player)
        table.scores[table.player] += number

    def moves(game):
        report = games.playtest(game, "greedy", trials=1, max_moves=3)
        return list(map(str, report.replay(report.records()[0])[-1].history))

    assert moves(game_of(turn)) == ["add 5", "add 5", "win"]
    assert moves(game_of(turn, evaluate=lambda _, table, seat: -table.scores[seat]))[0] == "add 1"


@pytest.mark.parametrize("bot", ["greedy", "search", games.SearchBot(8)])
@pytest.mark.parametrize("options", [range(1000), list(range(1000))])
def test_bots_find_the_one_win_among_many_moves(bot, options):
    def turn(self, table):
        number = table.choose(say=options).option
        if number == 777:
            table.end(table.player)
        table.end([0, 1] if number % 2 else [])

    assert games.playtest(game_of(turn), bot, trials=1, seed=1).seat_win_rates[0].value == 1


def test_bots_judge_infinite_scores_but_a_report_refuses_them():
    def turn(self, table):
        table.scores[table.choose(oust=[0, 1]).option] = -inf
        if table.player:
            table.end()

    game, rng = game_of(turn), np.random.default_rng(1)
    assert str(game.bots["greedy"](game.start().view(0), rng)) == "oust 1"
    assert str(games.SearchBot(8, depth=0)(game.start().view(0), rng)) == "oust 1"
    for judge in games.playtest, games.review:
        with pytest.raises(LinmodseqError, match=r"has the scores .*-inf.* needs finite ones"):
            judge(game, "random", trials=8)


def high_card(self, table):
    table.choose(deal=True)
    table.gather()
    table.deal(1)
    table.scores[table.hands[1][0] > table.hands[0][0]] += 1
    if sum(table.scores) == 9:
        table.end()


def test_later_shuffles_have_chance_of_their_own():
    game = game_of(high_card, lambda self, table: None, pack=Pack(3, 1))

    def futures(start):
        states = [start(seed) for seed in range(40)]
        for _ in range(9):
            states = [state.play("deal") for state in states]
        return len({(state.scores, state.cards()) for state in states})

    assert futures(game.start) > 6
    assert futures(lambda seed: game.start(seed, order="0 1 2")) > 6
    assert futures(lambda seed: game.start(order="0 1 2")) == 1
    rate = games.playtest(game, "random", trials=1000, seed=1).seat_win_rates[0]
    assert rate.value == pytest.approx(0.5, abs=0.05)


def test_a_new_record_replays_whole_or_cut_down():
    game = game_of(high_card, lambda self, table: None, pack=Pack(3, 1))
    report = games.playtest(game, "random", trials=5, seed=1)
    for record in report.records():
        for given in record, {key: record[key] for key in ("seed", "seats")}:
            assert report.replay(given)[-1].scores == record["scores"]


def test_a_game_of_ten_thousand_moves_pickles_and_undoes():
    report = games.playtest(game_of(lambda self, table: table.choose(go=True)), "random", trials=1)
    played, last = report._match.play_out(Trial(1, (0, 0)))
    assert (played.moves, report.stall_rate.value, len(last.undo().history)) == (10_000, 1, 9_999)
    assert pickle.loads(pickle.dumps(last._progress.history)) == last._progress.history
