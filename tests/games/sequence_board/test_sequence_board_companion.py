import io
import pickle
from itertools import pairwise

import pytest
from helpers import DATA, saved_play

from linmodseq import LinmodseqError, RuleError, games
from linmodseq._cli import main

GAME = games.SequenceBoard()
HAND = "Ks 2h 7c 7c 9d Qd Jc"


@pytest.fixture
def typed(monkeypatch, capsys):
    def run(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(arguments) == 0
        return capsys.readouterr().out

    return run


def real_game(game, bot, trials):
    """Yield each move of the longest of some games, with seat 0's draw and the states around."""
    report = games.playtest(game, bot, trials=trials, seed=1)
    states = report.replay(max(report.records(), key=lambda record: record["moves"]))
    for before, state in pairwise(states):
        move, drawn = state.history[-1], list(state.view(0).hand)
        for card in before.view(0).hand:
            if card in drawn:
                drawn.remove(card)
        is_drawing = before.player == 0 and move.card and not state.is_over
        yield before, str(move), (drawn or [move.card])[0] if is_drawing else None, state


@pytest.mark.parametrize("players", [2, 3, 12])
def test_the_companion_keeps_the_same_table_as_a_dealt_game(players):
    game, table = games.SequenceBoard(players), None
    for before, move, drawn, state in real_game(game, "random", 20):
        table = table or game.companion(before.view(0).hand)
        assert table.view == before.view(0)
        table = table.play(move).draw(drawn) if drawn else table.play(move)
        assert (table.is_over, table.winners) == (state.is_over, state.winners)
    assert pickle.loads(pickle.dumps(table)).undo() == table.undo()


def test_playing_one_of_two_equal_cards_keeps_the_other():
    assert GAME.companion(HAND).play("7c1").view.hand.count("7c") == 1


@pytest.mark.parametrize("bot", ["random", "minimal", "greedy", "search"])
def test_a_drawn_card_is_never_played_on_a_taken_square(bot):
    table = GAME.companion(HAND).play("Ks1").draw("Ks1").play("2h2")
    assert not {"b4", "h9"} & {move.square for move in table.view.moves()}
    assert table.suggest(bot, seed=1) in table.view.moves()
    assert (table.grid()[3][1], table.grid()[3][9], table.grid()[8][7]) == (1, 0.33, -1)


@pytest.mark.parametrize(("drawn", "value"), [("Ks", 0.33), ("3s", 0)])
def test_the_opponent_may_start_and_may_remove_a_chip(drawn, value):
    table = GAME.companion(HAND, first=1).play("10d1").play("Ks1").draw(drawn)
    assert table.grid()[3][1] == 1
    assert table.play("Jh removes Ks1").grid()[3][1] == value


def test_a_finished_line_is_minus_two():
    table = GAME.companion("2s 3s 4s 5s 6s 7s 8s")
    for number in range(2, 6):
        table = table.play(f"{number}s1").draw(f"{number}d").play(f"{number}c1")
    assert table.grid()[0] == (-2, -2, -2, -2, -2, 0.33, 0.33, 0.33, 0, 1)


def test_entries_out_of_turn_are_refused():
    table = GAME.companion(HAND)
    for call, reason in (
        (lambda: table.draw("2s"), "no card to draw"),
        (table.undo, "nothing to undo"),
        (lambda: table.play("Ks1").play("2h2"), "drawn comes first"),
        (lambda: table.play("Ks1").suggest(), "drawn comes first"),
        (lambda: table.play("Ks1").draw("2s 3s"), "one card"),
        (lambda: table.play("Ks1").draw("2s").suggest(), "Player 2 comes first"),
    ):
        with pytest.raises(RuleError, match=reason):
            call()


def test_a_third_copy_is_refused_until_a_reshuffle():
    table = GAME.companion(HAND).play("7c1")
    with pytest.raises(RuleError, match="third 7c"):
        table.draw("7c")
    assert table.reshuffle().draw("7c").view.hand.count("7c") == 2


@pytest.mark.parametrize("bot", ["random", "minimal", "greedy", "search"])
def test_players_who_forgot_to_draw_go_on_with_fewer_cards(bot):
    table = GAME.companion(HAND).play("Ks1").skip_draw().play("2h2").skip_draw()
    assert (table.view.hand_sizes, table.view.stock_size, table.must_draw) == ((6, 6), 90, False)
    assert table.view.sample(1).view(0) == table.view
    assert sorted(table.view.sample(1).cards()) == sorted(GAME.start().cards())
    after = table.play(table.suggest(bot, seed=1)).draw("3s")
    assert (after.view.hand_sizes, after.must_draw) == ((6, 6), False)
    assert after.draw("4s").view.hand_sizes == (7, 6)
    assert table.undo().view.hand_sizes == (6, 7)


def test_a_player_who_forgot_every_draw_passes():
    table = games.SequenceBoard(12).companion("2s 3s 4s")
    others = (at for at, card in list(GAME.layout.items())[50:] if card and card[-1] != "s")
    for card in ("2s1", "3s1", "4s1"):
        table = table.play(card).skip_draw().reshuffle()
        for seat in range(1, 12):
            table = table.play(next(others) if seat % 3 == 0 else "pass")
    assert {str(table.suggest(bot)) for bot in ("minimal", "greedy", "search")} == {"pass"}


def test_only_a_draw_that_is_due_can_be_forgotten():
    table = GAME.companion(HAND).play("Ks1")
    for call in (
        GAME.companion(HAND).skip_draw,
        table.draw("2s").skip_draw,
        table.skip_draw().skip_draw,
        lambda: table.skip_draw("Player 2"),
    ):
        with pytest.raises(RuleError, match=r"no (card to )?draw"):
            call()


def test_forgetting_at_the_keyboard(typed):
    lines = ["2h2", "Ks1", "forgot", "3s1", "forgot to draw", "forgot zoë", "draw 4s", "history"]
    options = ["--players", "Al,Zoe\u0308", "--first", "Zoë", "--hand", HAND]
    output = typed(["companion", *options], *lines)
    assert "Al: forgot to draw\nZoe\u0308: 3s1\n" in output
    assert "Zoe\u0308: forgot to draw\n" * 2 + "Al: draw 4s\n" in output


@pytest.mark.parametrize(
    ("lines", "history"),
    [
        (["2h2"], []),
        (["2h2", "no"], ["You: forgot to draw", "Opponent: 2h2"]),
        (["2h2", "board", "what", "Forgot."], ["You: forgot to draw", "Opponent: 2h2"]),
        (["2h2", "yes"], ["You: draw 2h"]),
        (["2h2", ""], ["You: draw 2h"]),
        (["2h2", "3s1"], ["You: draw 2h", "Opponent: 3s1"]),
        (["2h2", "Jd", "b1"], ["You: draw 2h", "Opponent: Jd on 2s1"]),
        (["2h2", "undo", "3s"], ["You: draw 3s"]),
        (["Ks1"], ["You: draw Ks"]),  # the square is taken, so this is no move
        (["Ks"], ["You: draw Ks"]),
    ],
)
def test_a_move_is_not_mistaken_for_a_drawn_card(typed, tmp_path, lines, history):
    path = tmp_path / "game.json"
    options = ["--first", "me", "--hand", HAND, "--save", str(path)]
    output = typed(["companion", *options], "Ks1", *lines)
    assert ("Did you draw 2h? (yes or no)>" in output) == (lines[0] == "2h2")
    assert games.load(path).history == ("You: Ks1", *history)


@pytest.mark.parametrize("move", ["h9", "Jd on 2h2", "remove Ks1", "wild"])
def test_a_move_before_the_draw_is_told_about_forgot(typed, move):
    output = typed(["companion", "--first", "me", "--hand", HAND], "Ks1", move)
    assert f"{move!r} is a move, but your draw comes first" in output


def test_your_own_move_after_an_exchange_is_not_mistaken_for_a_draw(typed):
    lines = ["Jc on 7c1", "3s", "Jd on 7c2", "exchange 7c", "Ks1", "no", "history"]
    output = typed(["companion", "--first", "me", "--hand", HAND], *lines)
    assert "You: exchange 7c\nYou: forgot to draw\nYou: Ks1\n" in output


def test_a_companion_saved_after_any_entry_loads_whole(tmp_path):
    stored, again = DATA / "companion-v2.json", tmp_path / "again.json"
    table = games.load(stored)
    assert (table.view.hand_sizes, table.view.chips) == ((7, 6), {"b4": 1, "e6": 0})
    games.save(table, again)
    assert saved_play(again) == saved_play(stored)
    while table.history:
        games.save(table := table.undo(), again)
        assert games.load(again) == table
    assert table == games.SequenceBoard(["Zoë", "Bo"]).companion(HAND, first="Bo")


def test_a_guess_at_a_jacks_suit_gives_way():
    table = GAME.companion(HAND).play("Ks1").draw("Js").play("remove Ks1").play("2h1").draw("Js")
    assert sorted(table.view.sample(1).cards()) == sorted(GAME.start().cards())


@pytest.mark.parametrize("hand", ["KS,2H;7c\n7c 9d1 and Q♦ jc.", "Ks2h7c7c9dQdJc", HAND.split()])
def test_a_hand_as_people_type_it(hand):
    assert GAME.companion(hand) == GAME.companion(HAND)


@pytest.mark.parametrize(
    ("hand", "reason"),
    [("Ks", "has 7 cards"), ("Ks 11d", "'11d' is not a card"), ("Ks " * 7, "7 copies of Ks")],
)
def test_a_wrong_hand_says_why(hand, reason):
    with pytest.raises(LinmodseqError, match=reason):
        GAME.companion(hand)


def test_the_command_survives_typos(typed):
    lines = ["Ks 2h", "Ks 2h 2h 7c 9d Qd Js", "me", "undo", HAND, "nobody", "1", "Kz1", "Ks1"]
    lines += ["1d", "10d1", "2h1", "undo", "2h2", "hint x", "hint minimal", "", "3s", "Js", "b4"]
    output = typed(["companion"], *lines, "grid", "help", "board", "history", "quit")
    for text in ("has 7 cards", "'Kz1' is not a move", "'1d' is not a card", "Where?", "0.33"):
        assert text in output
    assert "You: Ks1\nYou: draw 10d\nOpponent: 2h2\n" in output
    assert "You: draw 3s\nOpponent: Js removes Ks1\n" in output


def test_commands_work_at_every_prompt(typed):
    lines = ["Jc", "undo", "Jc", "history", "", "table", "b4", "hint", "eight of spades", "history"]
    output = typed(["companion", "--first", "me", "--hand", HAND], *lines)
    assert "Took back Jc." in output
    assert "Where?> Nothing has been entered." in output
    assert "Card drawn (or forgot)> type the card that you drew" in output
    assert "You: Jc on Ks1\nYou: draw 8s\n" in output
    assert "not a move" not in output


def test_ranks_in_words():
    words = "King of spades, two of hearts, seven clubs, Seven of Clubs, nine of diamonds, Qd, Jc"
    assert GAME.companion(words) == GAME.companion(HAND)


def test_the_command_follows_a_game_to_its_end(typed):
    steps = list(real_game(GAME, "greedy", 1))
    lines = [line for _, move, drawn, _ in steps for line in (move, drawn) if line]
    hand = steps[0][0].view(0).hand
    output = typed(["companion", "--first", "me", "--hand", *hand], *lines, "undo", lines[-1], "")
    assert output.count("has won") == 2


@pytest.mark.parametrize("option", [["--hand", "Ks"], ["--bot", "x"], ["--players", "5"]])
def test_a_wrong_option_is_one_line(option, capsys):
    assert main(["companion", *option]) == 2
    assert capsys.readouterr().err.count("\n") == 1


def test_play_and_playtest(typed):
    assert "has won (Player " in typed(
        ["play", "sequence", "--seed", "1", "--bot", "minimal"], *["moves", "1"] * 200
    )
    options = ["--players", "6", "--teams", "3", "--trials", "3"]
    assert "seat 5" in typed(["playtest", "sequence", *options])
