"""People who share a terminal see neither each other's hands nor each other's typing."""

import io
import sys
from itertools import count
from types import SimpleNamespace

import pytest
from browsing import session_of
from card_games import Shed, game_of

from linmodseq import Pack
from linmodseq.games._play import terminal
from linmodseq.games._storage.autosave import Autosave

CLEAR = "\x1b[H\x1b[2J\x1b[3J"
ADA, BO = "00 01 02 03 04 05 06", "10 11 12 13 14 15 16"


@pytest.fixture
def screens(monkeypatch, capsys, tmp_path):
    """Play, and return what the terminal held before each time that it was cleared, and at last."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(terminal, "monotonic", count().__next__)

    def screens(*lines, game=None, people=2, save=None):
        typed = io.StringIO("".join(f"{line}\n" for line in lines))

        def echoed():
            print(end=(line := typed.readline()))
            return line

        monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True, readline=echoed))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        game = game or Shed(players=["Ada", "Bo", "Cy"])
        state, bots = game.start(order=Pack(7, 2)), lambda view, rng: "draw"
        terminal.run(
            session_of(game, state=state, people=people, bots=bots, autosave=Autosave(save))
        )
        return capsys.readouterr().out.split(CLEAR)

    return screens


def hands_on(screens):
    return [[hand for hand in (ADA, BO) if hand in screen] for screen in screens]


def test_each_person_sees_their_hand_after_enter_and_the_moves_that_they_missed(screens, tmp_path):
    shown = screens("", "draw", "", "draw", "", save=tmp_path / "g.json")
    assert hands_on(shown) == [[], [ADA], [BO], [ADA], []]
    assert "Ada: draw\nPass the keyboard to Bo, who presses Enter> \n" in shown[2]
    assert shown[3].startswith("Ada: draw\nBo: draw\nCy: draw\nPass the keyboard to Ada")
    assert shown[4] == f"Saved in {tmp_path / 'g.json'}.\n"


def test_a_hand_that_is_asked_for_out_of_turn_is_shown_alone(screens):
    shown = screens("", "hand Bo", "", "", "")
    assert hands_on(shown) == [[], [ADA], [BO], [], [ADA], []]
    assert f"Pass the keyboard to Bo, who presses Enter> \n{BO}" in shown[2]


def test_no_command_shows_a_card_before_enter(screens):
    waiting = ["hand", "hint", "moves", "play 66", "quit now", "draw", "table", "save g.json"]
    shown = screens("", "draw", *waiting)
    assert hands_on(shown) == [[], [ADA], []]
    assert shown[2].count("Pass the keyboard to Bo") == len(waiting) + 1
    assert shown[2].endswith("Saved in g.json.\n")


@pytest.mark.parametrize("between", [[], [""]])
def test_undo_hands_the_keyboard_back(screens, between):
    shown = screens("", "draw", *between, "undo", "")
    assert hands_on(shown) == [[], [ADA], [BO] if between else [], [ADA], []]
    assert "Ada's move is taken back" in shown[3]


def test_a_secret_answer_is_cleared_even_if_it_ends_the_game(screens):
    def turn(self, table):
        for seat in (0, 1):
            table.choose_secretly(seat, bid=[777, 888])
        table.end([0])

    shown = screens("", "bid 777", "", "bid 888", game=game_of(turn, players=2))
    assert ["bid 777" in screen for screen in shown] == [False, True, False, False]
    assert ["bid 888" in screen for screen in shown] == [False, False, True, False]
    assert "Player 2: a secret choice" in shown[3]


def test_enter_pressed_twice_shows_no_hand(screens, monkeypatch):
    monkeypatch.setattr(terminal, "monotonic", iter([0, 5, 9, 9.1, 9.1, 20, 20]).__next__)
    assert hands_on(screens("", "draw", "")) == [[], [ADA], []]


def test_one_person_is_never_asked_to_pass_the_keyboard(screens, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: sys.stdin.readline() or "quit")
    [shown] = screens("draw", people=1)
    assert ("Bo: draw" in shown, "keyboard" in shown) == (True, False)


def test_piped_input_needs_no_extra_lines(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("draw\ndraw\n"))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    terminal.run(session := session_of(Shed(), people=2))
    assert (len(session.state.history), CLEAR in capsys.readouterr().out) == (2, False)
