"""Each mistake gets an error at the designer's own line, which a comment marks here."""

import inspect
import random
import re
import secrets
from dataclasses import dataclass
from itertools import permutations, repeat

import numpy as np
import pytest
from card_games import Shed, game_of

from linmodseq import LinmodseqError, Pack, games

COUNTS = {"turns": 0}
TRUMPS = None


def card_not_in_pile(self, table):
    table.hand.give(table.stock[0], table.pile("discards"))  # here


def no_options(self, table):
    table.choose(play=[], draw=False)  # here


def never_asks(self, table):  # here
    table.scores[0] += 1


def draws_for_ever(self, table):
    while table.hand: pass  # here  # fmt: skip  # noqa: E701


def mutable_note(self, table):
    table.notes["seen"] = (1, [2])  # here


def pile_in_a_note(self, table):
    table.notes.update(hand=table.hand)  # here


def state_on_self(self, table):
    self.turns = 1  # here


def strange_option(self, table):
    table.choose(pick=[object()])  # here


def number_for_options(self, table):
    table.choose(draw=len(table.stock))  # here


def too_many_options(self, table):
    table.choose(arrange=permutations(table.stock))  # here


def too_many_suggestions(self, table):
    table.choose(cut=games.Free("cards", str, suggest=repeat(())))  # here


def no_such_seat(self, table):
    table.next_player = 2  # here


def empty_pile(self, table):
    table.choose(take=table.pile("discards")[-1])  # here


def too_few_cards(self, table):
    table.deal(30)  # here


def text_for_a_pile(self, table):
    table.stock.deal("discards")  # here


def too_few_scores(self, table):
    table.scores = [1]  # here


def seen_by_changed(self, table):
    table.pile("crib")
    table.pile("crib", seen_by="nobody")  # here


def hidden_options(self, table):
    table.choose(steal=table.hands[1])  # here


def move_for_a_card(self, table):
    table.hand.give(games.Move("play", table.hand[0]), table.stock)  # here


def pile_as_a_list(self, table):
    table.hand.remove(table.hand[0])  # here


def pile_shuffled_by_hand(self, table):
    random.shuffle(table.stock)  # here


def player_set(self, table):
    table.player = 1  # here


def swallows_the_stop(self, table):  # here
    try:
        table.choose(go=True)
    except BaseException:
        return


def assert_blamed(turn, reason, action):
    lines, first = inspect.getsourcelines(turn)
    [number] = [first + place for place, line in enumerate(lines) if "# here" in line]
    with pytest.raises(LinmodseqError, match=f"test_mistakes.py, line {number} .*{reason}"):
        action()


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        (card_not_in_pile, "Player 1's hand has no "),
        (no_options, "no options, as play and draw gave none"),
        (never_asks, "never asks or ends"),
        (draws_for_ever, "never asks or ends"),
        (mutable_note, "the note 'seen' must be immutable"),
        (pile_in_a_note, "the note 'hand' must be immutable"),
        (state_on_self, "cannot assign to field 'turns'"),
        (strange_option, "an option must be a card"),
        (number_for_options, "draw must be True, False or a list"),
        (too_many_options, "over 250,000 options.*games.Free"),
        (too_many_suggestions, "over 250,000 options"),
        (no_such_seat, "next_player must be a seat from 0 to 1, not 2"),
        (empty_pile, re.escape("the pile 'discards' has 0 cards, so no [-1]")),
        (too_few_cards, "too few to deal 2 hands of 30"),
        (text_for_a_pile, "to must be a pile"),
        (too_few_scores, "a number for each of 2 seats"),
        (seen_by_changed, "the first use of the pile 'crib' fixed who sees it"),
        (hidden_options, "would show seat 0 cards that it cannot see"),
        (move_for_a_card, "returns .verb, option."),
        (pile_as_a_list, "a pile has no remove; change it with its give"),
        (pile_shuffled_by_hand, "and shuffle"),
        (player_set, "set table.next_player"),
        (swallows_the_stop, "not a bare 'except:'"),
    ],
)
def test_mistakes_that_show_at_once(turn, reason):
    assert_blamed(turn, reason, game_of(turn).start)


def list_on_self(self, table):
    self.played.append(table.choose(go=True))  # here


def count_in_a_global(self, table):
    table.choose(go=True)
    COUNTS["turns"] += 1  # here


def card_in_a_global(self, table):
    global TRUMPS
    TRUMPS = table.stock[0]  # here
    table.choose(go=True)


def global_random(self, table):
    table.choose(go=True)
    table.scores[0] += random.randint(1, 6)  # here


def unseeded_generator(self, table):
    table.choose(go=True)
    roll = int(np.random.default_rng().integers(6))  # here
    table.scores[0] += roll


def coin_toss(self, table):
    table.choose(go=True)
    if secrets.randbelow(2):  # here
        table.stock.deal(table.hand)


def spins(self, table):
    table.choose(go=True)
    while table.seats: pass  # here  # fmt: skip  # noqa: E701


def asks_only_when_it_can(self, table):
    table.choose(go=True)
    if any(card.digits[0] == 0 for card in table.hand):
        table.choose(knock=True, pass_=True)  # here


def asks_only_when_it_can_and_goes_on(self, table):
    table.choose(go=True)
    if any(card.digits[0] == 0 for card in table.hand):
        table.choose(knock=True, pass_=True)  # here
    table.stock.deal(table.pile("discards"))


def skips_who_cannot_play(self, table):
    if high := [card for card in table.hand if card.digits[0] > 4]:
        table.choose(show=len(high) > 0)  # here
    else:
        table.stock.deal(table.hand)


def bad_suggestion(self, table):
    table.choose(cut=games.Free("cards", lambda cards: "no", suggest=["00"]))  # here


@pytest.mark.parametrize(
    ("turn", "reason"),
    [
        (list_on_self, "keeps state on self"),
        (count_in_a_global, "changes a global"),
        (card_in_a_global, "changes a global"),
        (global_random, "chance from outside the table"),
        (unseeded_generator, "take all chance from shuffles"),
        (coin_toss, "take all chance from shuffles"),
        (spins, "never asks or ends"),
        (asks_only_when_it_can, "whether this question is asked depends on cards"),
        (asks_only_when_it_can_and_goes_on, "whether this question is asked depends on cards"),
        (skips_who_cannot_play, "whether this question is asked depends on cards"),
        (bad_suggestion, "the suggestion cut 00 fails its own check: no"),
    ],
)
def test_mistakes_that_check_finds(turn, reason):
    assert_blamed(turn, reason, lambda: games.check(game_of(turn, played=[])))


def bids_in_the_notes(self, table):
    table.notes[table.player] = table.choose_secretly(bid=range(5)).option
    if table.player:
        table.end()


def sealed_bids(self, table):
    table.notes["bids"] = tuple(table.choose_secretly(s, bid=range(5)).option for s in (0, 1))
    table.scores[0] += 1
    if table.scores[0] == 3:
        table.end()


def test_check_warns_of_a_secret_answer_in_the_notes_only_while_others_are_to_answer():
    with pytest.warns(UserWarning, match=r"test_mistakes.py, line \d+ .* read in table.notes"):
        games.check(game_of(bids_in_the_notes), trials=1)
    games.check(game_of(sealed_bids), trials=1)


def test_an_installed_package_may_change_its_own_globals():
    package = {"__name__": "tally", "calls": []}
    exec(compile("def log(): calls.append(1)", "site-packages/tally.py", "exec"), package)
    log = package["log"]

    def turn(self, table):
        table.choose(go=True)
        log()
        table.end()

    games.check(game_of(turn), trials=1)
    assert package["calls"]


def later_mistake(self, table):
    table.choose(go=True)
    table.stock.deal(table.hand, 9)
    table.hand.give(table.hand[0] if table.stock else "XX", table.pile("heap"))  # here


def test_a_playtest_names_the_move_and_the_line():
    game = game_of(later_mistake)
    assert_blamed(later_mistake, "has no XX", lambda: games.playtest(game, "random"))
    with pytest.raises(LinmodseqError, match="at move 5 of the game with seed"):
        games.playtest(game, "random")


def test_a_bots_error_is_not_caught_by_the_game_nor_blamed_on_it():
    def turn(self, table):
        try:
            table.choose(go=True)
        except Exception:
            table.end()

    with pytest.raises(LinmodseqError, match=r"the bot <lambda> in seat 0 raised ZeroDivision"):
        games.playtest(game_of(turn), lambda view, rng: 1 / 0)


def test_a_variant_that_is_not_decorated_is_told_so():
    class Short(Shed):
        hand_size: int = 3

    with pytest.raises(LinmodseqError, match="Short sets hand_size, which has no effect"):
        Short().start()


def test_a_game_that_is_not_frozen_is_told_so():
    @dataclass
    class Thawed(games.CardGame):
        pack: Pack = Pack(7, 2)
        turn = never_asks

    with pytest.raises(AttributeError, match="frozen=True"):
        Thawed()


@pytest.mark.parametrize(
    ("members", "reason"),
    [
        ({"pack": None}, "Game has no cards"),
        ({"pack": Pack(7, 30)}, "at most 5,000 cards"),
        ({"sides": (0, 1, 0)}, "a team for each of 2 seats"),
        ({"players": 0}, "players must be at least 1"),
    ],
)
def test_bad_settings(members, reason):
    with pytest.raises(LinmodseqError, match=reason):
        game_of(never_asks, **members).start()
