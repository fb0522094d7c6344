"""A session needs no terminal: commands go in, and events come out."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from linmodseq import Pack, Rules, games
from linmodseq.games._core.seats import Seating
from linmodseq.games._play.dealt import DealtSession
from linmodseq.games._play.session import Event
from linmodseq.games._storage.autosave import Autosave
from linmodseq.games.sequence_board._companion_session import CompanionSession

PACK = Pack(7, 2)
HAND = "Ks 2h 7c 7c 9d Qd Jc"


@pytest.fixture(autouse=True)
def _nothing_is_printed(capsys):
    yield
    assert capsys.readouterr() == ("", "")


def dealt(state=None, people=1, save=None):
    state = state or games.Rummy(Rules(PACK), ["Ada", "Bo"]).start(order=PACK)
    rng = np.random.default_rng(1)
    session = DealtSession(state, Autosave(save), Seating(people, "greedy"), rng)
    session.start()
    return session


def companion(**given):
    session = CompanionSession(games.SequenceBoard(), Autosave(), "greedy", 1, "", **given)
    session.start()
    session.show()
    return session


def at_bots_turn():
    session = dealt()
    assert session.command("DRAW") + session.command("discard 00") == [
        Event("move", "Ada: draw", mover=0),
        Event("move", "Ada: discard 00", mover=0),
    ]
    return session


@pytest.mark.parametrize(
    "game", [games.Rummy(Rules(PACK)), games.Sequencer(), games.SequenceBoard()]
)
def test_a_whole_game_is_played_and_saved(game, tmp_path):
    path = tmp_path / "game.json"
    session = dealt(game.start(seed=1), save=path)
    while not session.state.is_over:
        if task := session.bot_task():
            [event] = session.finish(task, task.work_out)
            assert (event.text.startswith("Player 2: "), event.seat) == (True, None)
        else:
            [hint] = session.command("hint", 0)
            assert session.command(hint.text, 0) == [
                Event("move", f"Player 1: {hint.text}", mover=0)
            ]
    assert session.show() == [Event("table", str(session.state))]
    assert games.load(path) == session.state
    assert (session.quit(), session.is_closed) == ([Event("message", f"Saved in {path}.")], True)


def test_the_table_is_shown_once_and_only_to_its_seat():
    session = dealt()
    assert session.show() == [Event("table", str(session.state.view(0)), 0)]
    assert session.show() == at_bots_turn().show() == []


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("line", ["hand", "hint", "moves", "discard 66"])
def test_a_reply_that_may_name_cards_is_for_one_seat(line, seat):
    session = dealt(people=2)
    session.command("draw")
    assert [event.seat for event in session.command(line, seat)] == [0]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        *((line, "it is Ada's turn, not Bo's") for line in ("take", "Ada: take", "hint", "moves")),
        ("1", "it is Ada's turn, not Bo's"),
        ("quit", "it is Ada's turn, not Bo's"),
        ("hand Ada", "Ada's hand is secret"),
        ("undo", "only the host can do that, as it affects every player"),
        ("save", "only the host can do that, as it affects every player"),
    ],
)
def test_a_seat_cannot_act_for_another(line, reason):
    session = dealt(people=2)
    before = session.state
    assert session.command(line, 1) == [Event("error", reason, 1)]
    assert (session.state is before, session.is_closed) == (True, False)
    assert session.command("hand", 1) == [Event("message", "10 11 12 13 14 15 16", 1)]


def test_a_bots_move_is_worked_out_apart_and_used_once():
    session = at_bots_turn()
    before, task = session.state, session.bot_task()
    assert session.bot_task() is None
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(task.work_out)
    assert session.state is before
    assert session.finish(task, future.result) == [Event("move", f"Bo: {future.result()}", mover=1)]
    assert session.finish(task, future.result) == []
    assert session.state == before.play(future.result())


def test_a_bots_move_is_dropped_after_an_undo():
    session = at_bots_turn()
    task = session.bot_task()
    session.command("undo")
    assert (session.finish(task, task.work_out), len(session.state.history)) == ([], 1)


def test_a_failed_bot_is_asked_again_only_on_request():
    session = at_bots_turn()
    [event] = session.finish(session.bot_task(), lambda: 1 / 0)
    assert event == Event("error", "ZeroDivisionError: division by zero", 1)
    assert session.bot_task() is None
    assert session.prompt.startswith("The bot has not moved for Bo.")
    session.command("")
    assert session.bot_task().state is session.state


def test_only_a_second_quit_drops_an_unsaved_game():
    session = at_bots_turn()
    for stop in (session.quit, session.interrupt, session.interrupt):
        [warning] = stop()
        assert warning.text.startswith("This game is not saved")
        assert not session.is_closed
    assert (session.command("Quit."), session.is_closed) == ([Event("message", "Not saved.")], True)


def test_the_companion_asks_one_question_at_a_time():
    session, starts = companion(), "Who starts (1 Player 1, 2 Player 2)"
    for line, prompt in [
        ("Ks", "Your 7 cards"),
        (HAND, starts),
        ("nobody", starts),
        ("2", "Player 2"),
        ("undo", "Your 7 cards"),
        (HAND, starts),
        ("me", "Player 1"),
        ("Jc", "Where?"),
        ("history", "Where?"),
        ("", "Where?"),
        ("b4", "Card drawn (or forgot)"),
        ("8s", "Player 2"),
    ]:
        session.command(line)
        assert session.prompt == prompt
    assert session.state.history == ("Player 1: Jc on Ks1", "Player 1: draw 8s")


def test_the_companions_bot_only_suggests():
    session = companion(hand=HAND, first="me")
    move, task = session.state.suggest(seed=1), session.bot_task()
    [event] = session.finish(task, task.work_out)
    assert (event.text, session.state.history) == (f"Suggested (Enter plays it): {move}", ())
    assert session.command("") + session.command("") == []
    assert session.state.history == (f"Player 1: {move}",)
