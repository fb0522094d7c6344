"""`games.play`, in a terminal and in a notebook."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from card_games import Shed, game_of

from linmodseq import LinmodseqError, games


class Countdown:
    """A game on the bare protocols, whose state is its own view. Whoever reaches 0 wins."""

    scores = (0, 0)

    def __init__(self, left=3, player=0):
        self.left, self.player, self.is_over = left, player, left == 0
        self.winners = (1 - player,) if self.is_over else ()

    def moves(self):
        return ["count"]

    def play(self, move):
        return Countdown(self.left - 1, 1 - self.player)

    def view(self, seat):
        return self


@pytest.fixture
def typed(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    lines = []
    monkeypatch.setattr("builtins.input", lambda prompt: lines.pop(0) if lines else "quit")
    return lines


def draws(view, rng):
    return "draw"


def test_each_bot_plays_its_seat(typed, capsys):
    asked = []

    def watching(view, rng):
        asked.append(view.seat)
        return view.moves()[-1]

    typed.append("draw")
    last = games.play(Shed(players=3), [draws, watching], seed=1)
    assert ([str(move) for move in last.history], asked) == (["draw"] * 3, [2])
    assert "Player 2: draw\nPlayer 3: draw\n" in capsys.readouterr().out


def test_a_card_shown_as_the_game_ends_reaches_the_person(typed, capsys):
    def turn(self, table):
        table.choose(duel=True)
        table.hands[1].show("04", to=0)
        table.end()

    game = game_of(turn)
    typed.append("duel")
    games.play(game.start(order=game.pack))
    assert "Player 2 holds: 04" in capsys.readouterr().out


def test_a_loaded_game_goes_on_in_its_file_with_its_seating(typed):
    typed.append("draw")
    first = games.play(Shed(), people="all", save="g.json")
    typed.append("draw")
    last = games.play(games.load("g.json", game=Shed), save="g.json")
    assert games.load("g.json", game=Shed) == last == first.play("draw")
    for other in (first, Shed()):
        with pytest.raises(LinmodseqError, match=r"g\.json exists; to go on with it"):
            games.play(other, save="g.json")
    assert games.load("g.json", game=Shed) == last


@pytest.mark.parametrize("given", [Countdown(), SimpleNamespace(start=lambda seed: Countdown())])
def test_a_game_on_the_bare_protocols_is_played_but_not_saved(typed, given):
    typed += ["count", "COUNT"]
    assert games.play(given).winners == (0,)
    with pytest.raises(LinmodseqError, match="only a CardGame or a built-in game can be saved"):
        games.play(given, save="g.json")


@pytest.mark.parametrize(
    ("game", "keywords", "error", "cause"),
    [
        (Shed, {}, TypeError, r"a game, such as Shed\(\)"),
        (Shed(), {"people": 3}, LinmodseqError, "people must be"),
        (Shed(), {"people": "two"}, TypeError, "people"),
        (Shed(), {"bots": "clever"}, LinmodseqError, "no bot is called"),
        (Shed(), {"bots": []}, LinmodseqError, "one bot for all or one for each, not 0"),
        (Shed(), {"save": "."}, LinmodseqError, "folder"),
    ],
)
def test_a_mistake_names_its_cause(typed, game, keywords, error, cause):
    with pytest.raises(error, match=cause):
        games.play(game, **keywords)


def test_a_notebook_gets_a_table_or_the_name_of_its_extra(monkeypatch):
    import anywidget
    import IPython

    with monkeypatch.context() as patch:
        patch.setattr(IPython, "get_ipython", lambda: SimpleNamespace(kernel=None))
        table = games.play(Shed())
        assert isinstance(table, anywidget.AnyWidget)
        table.close()
        patch.setitem(sys.modules, "anywidget", None)
        with pytest.raises(ImportError, match="needs the extra 'notebook'"):
            games.play(Shed())


def test_the_terminal_needs_no_extra():
    extras = "{'starlette', 'uvicorn', 'anywidget', 'IPython'}"
    code = f"import sys, linmodseq._cli.play; sys.exit(bool({extras} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
