"""The session with a designer's game, and with one on the bare protocols."""

from dataclasses import dataclass

import numpy as np
import pytest
from card_games import Bids, Shed, Thief, Whist, game_of

from linmodseq import Pack, RuleError, Rules, games
from linmodseq.games._core.seats import Seating
from linmodseq.games._core.storable import seating_of
from linmodseq.games._play.dealt import DealtSession
from linmodseq.games._play.session import Event
from linmodseq.games._storage.autosave import Autosave


@dataclass(frozen=True)
class Heap:
    """A state that has only what the protocol demands, and prints a secret."""

    left: int = 7
    player: int = 0
    secret: str = "hidden"

    is_over = property(lambda self: self.left == 0)
    scores = property(lambda self: (0, 0))
    winners = property(lambda self: (1 - self.player,) if self.is_over else ())

    def moves(self):
        return [take for take in (2, 1) if take <= self.left]

    def play(self, take):
        return Heap(self.left - take, 1 - self.player)

    def view(self, seat):
        return HeapView(self.left)


@dataclass(frozen=True)
class HeapView:
    left: int

    def moves(self):
        return Heap(self.left).moves()


def started(state, people=1, bot="random", save=None):
    session = DealtSession(state, Autosave(save), Seating(people, bot), np.random.default_rng(1))
    session.start()
    return session


def texts(events):
    return [event.text for event in events]


@pytest.mark.parametrize("game", [Shed(), Whist(), Bids(), Thief()], ids=lambda g: type(g).__name__)
def test_a_designers_game_is_played_and_saved_with_its_seating(game, tmp_path):
    session = started(game.start(seed=1), people=2, save=tmp_path / "game.json")
    events = []
    while not session.state.is_over:
        if task := session.bot_task():
            events += session.finish(task, task.work_out)
        else:
            session.command("moves")
            events += session.command("#1")
    public = [str(move) for move in session.state.view(None).history]
    assert [event.text.partition(": ")[2] for event in events] == [
        "a secret choice" if move == "(secret)" else move for move in public
    ]
    loaded = games.load(tmp_path / "game.json", game=type(game))
    assert loaded == session.state
    assert seating_of(loaded) == seating_of(loaded.undo()) == (2, "random")


def test_a_card_is_never_taken_for_a_place_in_the_list():
    def turn(self, table):
        table.hand.give(table.choose(play=table.hand).option, table.stock)

    pack = Pack(10, 1)
    session = started(game_of(turn, pack=pack).start(order=pack), people=2)
    assert texts(session.command("moves")) == [" #1  play 0\n #2  play 1\n #3  play 2"]
    [refusal] = session.command("3")
    assert (refusal.kind, refusal.text.endswith("pick from the list, type #3")) == ("error", True)
    assert texts(session.command("2")) == ["Player 1: play 2"]
    session.command("moves")
    assert texts(session.command("#2")) == ["Player 2: play 4"]


@pytest.mark.parametrize("verb", ["save", "table", "quit", "hint"])
def test_a_verb_comes_before_a_command_of_that_name(verb):
    session = started(game_of(lambda self, table: table.choose(**{verb: True})).start(1), people=2)
    assert texts(session.command(verb)) == [f"Player 1: {verb}"]
    assert "move" not in [event.kind for event in session.command(f"/{verb}")]


def test_the_rules_are_the_docstring_without_its_examples():
    class Variant(games.examples.Eights): ...

    [event] = started(Variant().start(1)).command("rules")
    assert event.text.startswith("Be the first to shed your cards")
    assert (
        "the fewest cards win.\n\nSettings:\n- Pack: mod-8-mult-2\n- Hand size: 7\n" in event.text
    )
    nameless = game_of(lambda self, table: table.choose(go=True))
    assert started(nameless.start(1)).rules.startswith("Game has no docstring")


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        (
            games.Rummy(Rules(Pack(7, 2), min_length=4), hand_size=5),
            ["Pack: mod-7-mult-2", "Min length: 4", "Hand size: 5", "Reshuffles: 1"],
        ),
        (
            games.Sequencer(["A", "B", "C"], teams={"Red": ["A", "C"], "Blue": ["B"]}),
            ["Red: A and C", "Blue: B"],
        ),
        (games.Sequencer(), []),
    ],
)
def test_the_rules_end_with_the_settings_in_words(game, settings):
    listed = started(game.start(1)).rules.partition("\n\nSettings:")[2]
    assert listed.split("\n- ")[1:] == settings


@pytest.mark.parametrize(
    ("note", "words"),
    [
        (None, "none"),
        ((), "none"),
        (False, "no"),
        (0, "0"),
        (0.1 + 0.2, "0.3"),
        (1234567.0, "1234567"),
        ((("a", True), ("b", None)), "a yes, b none"),
        (frozenset("ba"), "a b"),
    ],
)
def test_notes_and_scores_are_not_shown_as_python(note, words):
    def turn(self, table):
        table.notes["last_bid"], table.scores[0] = note, 1234567
        table.choose(go=True)

    lines = str(game_of(turn).start(1).view(0)).splitlines()
    assert {f"Last bid: {words}", "  Player 1: 1234567"} <= set(lines)


@pytest.mark.parametrize(
    ("move", "warning"), [("draw", " That has revealed a card."), ("take", "")]
)
def test_undo_says_when_it_has_revealed_a_card(move, warning):
    first = games.Rummy(Rules(Pack(7, 2, copies=2))).start(seed=1)
    session = started(first)
    session.command(move)
    assert texts(session.command("undo", 0)) == [f"Player 1's move is taken back.{warning}"]
    assert session.state == first


def test_a_game_on_the_bare_protocols():
    session = started(Heap())
    assert texts(session.command("undo")) == ["no move has been made, so there is none to undo"]
    assert session.command("3")[0].text.startswith("'3' is not a legal move")
    assert session.command("1") == [Event("move", "Player 1: 1", mover=0)]
    assert "may have revealed" in session.command("undo")[0].text
    assert session.state == Heap()
    said = [session.command(line)[0].text for line in ("table", "hand", "rules", "help")]
    while not session.state.is_over:
        task = session.bot_task()
        said += texts(session.finish(task, task.work_out) if task else session.command("1"))
    said += texts(session.show())
    assert "The game is over. Won by Player" in said[-1]
    assert "hidden" not in "".join(said)
    assert (texts(session.quit()), session.is_closed) == (["Not saved."], True)


def test_the_rules_say_what_a_meld_is():
    rules = started(games.examples.Patience().start(1)).rules
    assert "\n\nMelds:\n- A meld is 4 or more cards in a row." in rules
    assert "\n- In 14-26-31-43, the first digit goes up by 1 and the second" in rules


def test_a_full_stop_does_not_turn_a_verb_into_quitting():
    session = started(game_of(lambda self, table: table.choose(quit=True)).start(1), people=2)
    assert texts(session.command("quit.")) == ["Player 1: quit"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("lay 00 01 09", "9"),
        ("lay 00 01 03", "not a valid run"),
        ("lay 10 11 12", "it is a meld, but not one that you can play now"),
    ],
)
def test_a_meld_is_refused_with_its_reason(typed, reason):
    rules = Rules(Pack(7, 2))
    offer = [rules.establish("00-01-02")]
    state = game_of(lambda self, table: table.choose(lay=offer), rules=rules).start(1)
    with pytest.raises(RuleError, match=f"you cannot {typed}: .*{reason}.*; you can lay 00-01-02"):
        state.play(typed)
