"""Nothing that happens at a terminal loses a move, in a dealt game or a companion."""

import errno
import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Barrier

import pytest

from linmodseq import games
from linmodseq._cli import main
from linmodseq._support import files as _files
from linmodseq.games._storage.autosave import Autosave

NEW = {
    "play sequence": "play sequence --seed 1 --people all",
    "companion": "companion --hand 2h3h4h5h6h7h8h --first 2",
}
either_loop = pytest.mark.parametrize("command", NEW)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Run a command. A function among the lines is called while the prompt waits."""
    monkeypatch.chdir(tmp_path)

    def run(arguments, *lines):
        waiting = list(lines)

        def read(prompt):
            print(prompt)
            while waiting and callable(waiting[0]):
                waiting.pop(0)()
            if not waiting:
                raise EOFError
            return waiting.pop(0)

        monkeypatch.setattr("builtins.input", read)
        status = main(arguments.split())
        assert not waiting
        return status, "".join(capsys.readouterr())

    return run


def first_moves(command):
    if command == "companion":
        return "Ks1", "Ks2"
    return [str(move) for move in games.SequenceBoard().start(seed=1).moves()[:2]]


def saved(name):
    state = games.load(name)
    return [str(move).removeprefix("Opponent: ") for move in state.history]


def listed():
    return sorted(set(os.listdir()) - {".linmodseq-saving.lock"})


def ctrl_c(*_):
    raise KeyboardInterrupt


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@either_loop
def test_two_terminals_on_one_file_keep_both_games(run, command):
    mine, theirs = first_moves(command)
    run(f"{NEW[command]} --save g.json")
    Path("g.json").chmod(0o600)
    Path("g-2.json").write_text("something else")

    def other_terminal():
        other = Autosave(resume=Path("g.json"))
        assert other.keep(other.state.play(theirs)) is None

    _, shown = run(f"{command} --resume g.json", other_terminal, mine, "save copy.json")
    assert "g.json was changed by another terminal" in shown
    assert shown.endswith("Saved in g-3.json.\n")
    assert (saved("g.json"), saved("g-3.json"), saved("copy.json")) == ([theirs], [mine], [mine])
    assert Path("g-2.json").read_text() == "something else"
    assert len({os.stat(name).st_mode for name in ("g.json", "g-3.json", "copy.json")}) == 1


def test_saves_at_the_same_moment_are_all_kept(tmp_path):
    start, path, barrier = games.SequenceBoard().start(seed=1), tmp_path / "g.json", Barrier(6)
    games.save(start, path)
    states = [start.play(move) for move in start.moves()[:6]]

    def terminal(state):
        autosave = Autosave(resume=path)
        barrier.wait()
        autosave.keep(state)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(terminal, states))
    assert {games.load(each) for each in tmp_path.glob("*.json")} == set(states)


def test_a_save_that_cannot_get_the_lock_fails_and_is_made_up_for(run, monkeypatch):
    monkeypatch.setattr(_files, "_LOCK_WAIT_SECONDS", 0)
    with ExitStack() as other:
        lines = [lambda: other.enter_context(_files.locked(Path("g.json"))), "draw", other.close]
        _, shown = run("play rummy --save g.json", *lines)
    assert "Could not save g.json: Another program is saving in that folder" in shown
    assert "Type save FILE" in shown
    assert ("Saving works again" in shown, saved("g.json")) == (True, ["draw"])


@either_loop
@pytest.mark.parametrize(
    ("flags", "lines", "name"),
    [("", [], "g-2.json"), ("--save n.json", [], "n.json"), ("", ["save n.json"], "n.json")],
)
def test_a_read_only_game_goes_on_in_another_file(run, command, flags, lines, name):
    one, other = first_moves(command)
    run(f"{NEW[command]} --save g.json")
    Path("g.json").chmod(0o444)
    _, shown = run(f"{command} --resume g.json {flags}", *lines, one, "undo", other)
    assert (saved("g.json"), saved(name), listed()) == ([], [other], sorted(["g.json", name]))
    assert ("g.json is read-only" in shown) == (name == "g-2.json")


@either_loop
def test_resuming_names_a_file_that_has_moves_that_this_one_lacks(run, command):
    move, _ = first_moves(command)
    run(f"{NEW[command]} --save g.json", "save g-2.json")
    run("play rummy --save g-3.json", "draw")
    Path("g-4.json").write_text("something else")
    run(f"{command} --resume g.json --save g-5.json", move)
    _, shown = run(f"{command} --resume g.json")
    assert re.findall(r"(\S+) has moves of this game that g.json lacks", shown) == ["g-5.json"]


@either_loop
def test_a_failed_save_keeps_the_move(run, command, monkeypatch):
    move, _ = first_moves(command)

    def sync_by(function):
        return lambda: monkeypatch.setattr(os, "fsync", function)

    lines = [sync_by(disk_full), move, "quit", sync_by(os.fsync), "save other.json", "quit"]
    status, shown = run(f"{NEW[command]} --save g.json", *lines)
    assert "Could not save g.json: No space left on device" in shown
    assert shown.endswith("Saved in other.json.\n")
    assert (status, saved("g.json"), saved("other.json")) == (0, [], [move])


@either_loop
def test_ctrl_c_ends_only_a_saved_game(run, command):
    move, _ = first_moves(command)
    status, shown = run(NEW[command], move, ctrl_c, ctrl_c, "save g.json", ctrl_c)
    assert (status, shown.count("is not saved"), saved("g.json")) == (130, 2, [move])


@either_loop
def test_quitting_warns_again_after_more_moves(run, command):
    one, other = first_moves(command)
    status, shown = run(NEW[command], one, "quit", "undo", other, "quit", "quit")
    assert (status, shown.count("is not saved"), os.listdir()) == (0, 2, [])


@pytest.mark.parametrize("is_renamed", [False, True])
def test_ctrl_c_during_a_save_finishes_it(run, monkeypatch, is_renamed):
    rename = Path.replace

    def interrupted(draft, target):
        monkeypatch.setattr(Path, "replace", rename)
        if is_renamed:
            rename(draft, target)
        raise KeyboardInterrupt

    lines = [lambda: monkeypatch.setattr(Path, "replace", interrupted), "draw"]
    assert run("play rummy --save g.json", *lines)[0] == 130
    assert (listed(), saved("g.json")) == (["g.json"], ["draw"])


@pytest.mark.parametrize("fault", [ctrl_c, lambda: 1 / 0, lambda: "no move"])
@pytest.mark.parametrize("start", ["play sequence --seed 1", NEW["companion"]])
def test_a_fault_in_a_bot_does_not_end_the_game(run, monkeypatch, start, fault):
    faults = [fault]

    def bot(view, rng):
        return faults.pop()() if faults else view.moves()[0]

    monkeypatch.setattr(games.SequenceBoard, "bots", {"greedy": bot})
    move, _ = first_moves(start.split()[0])
    status, shown = run(start, move, "save g.json", "moves", "hand", "")
    assert (status, saved("g.json")[0]) == (0, move)
    if start.startswith("play"):
        assert (shown.count("whose hand is secret"), len(saved("g.json"))) == (2, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("companion --save companion", "exists"),
        ("companion --save .", "a folder"),
        ("companion --resume companion --players 3", "leave out --players"),
        ("companion --resume dealt", "linmodseq play sequence --resume"),
        ("play sequence --resume companion", "linmodseq companion --resume"),
    ],
)
def test_a_mistake_with_a_companions_file(run, arguments, cause):
    run(f"{NEW['companion']} --save companion")
    run("play sequence --save dealt")
    status, shown = run(arguments)
    assert (status, shown.count("\n"), cause in shown) == (2, 1, True)
