import errno
import io
import json
import os
import random
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from helpers import DATA, saved_play

from linmodseq import LinmodseqError, Pack, Rules, games
from linmodseq._cli import main

VERSION_1 = DATA / "rummy-v1.json"
GAME = games.Rummy(
    Rules(Pack(4, 2, wilds="gamut"), ambiguity="A3", min_length=4),
    ["Zoë", "<b>"],
    hand_size=8,
    reshuffles=3,
)


def states(seed):
    state, choose = GAME.start(seed), random.Random(seed).choice
    yield state
    while not state.is_over:
        yield (state := state.play(choose(state.moves())))


def test_a_game_saved_after_any_move_goes_on_the_same_in_a_fresh_process(tmp_path):
    played = next(all_ for seed in range(99) if (all_ := list(states(seed)))[-1]._log.reshuffles)
    for number, state in enumerate(played):
        games.save(state, tmp_path / f"{number}.json")
        assert games.load(tmp_path / f"{number}.json") == state
    code = """if True:
        import sys
        from linmodseq import games
        moves = sys.stdin.read().splitlines()
        for number in range(len(moves) + 1):
            state = games.load(f"{number}.json")
            print(state.player, *state.moves(), end=" ")
            for move in moves[number:]:
                state = state.play(move)
            print(state.scores, state.winners)
    """
    moves, end = "\n".join(map(str, played[-1].history)), played[-1]
    output = subprocess.check_output(
        [sys.executable, "-c", code], input=moves, cwd=tmp_path, text=True
    )
    assert output.splitlines() == [
        " ".join(map(str, [state.player, *state.moves(), end.scores, end.winners]))
        for state in played
    ]


def test_a_version_1_file_opens_whole(tmp_path):
    state, stored = games.load(VERSION_1), json.loads(VERSION_1.read_bytes())
    assert state.game == GAME
    assert [str(move) for move in state.history] == stored["moves"]
    assert stored["reshuffles"]
    assert state.is_over
    games.save(state, tmp_path / "again.json")
    assert saved_play(tmp_path / "again.json") == saved_play(VERSION_1)
    assert games.load(tmp_path / "again.json") == state


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_editors_layout_and_encoding_do_not_matter(encoding, tmp_path):
    text = json.dumps(
        json.loads(VERSION_1.read_bytes()), indent=1, sort_keys=True, ensure_ascii=False
    )
    (tmp_path / "game.json").write_text(text, encoding, newline="\r\n")
    assert games.load(tmp_path / "game.json") == games.load(VERSION_1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:300], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: "[1, 2]", "not a saved game"),
        (lambda text: text.replace('"draw"', '"take"', 1), "edited"),
        (lambda text: text.replace("<b>", "Bo"), "edited"),
        (lambda text: text.replace('"version": 1', '"version": 4'), "version 4, from a newer"),
    ],
)
def test_a_damaged_file_gets_a_clear_error(change, message, tmp_path):
    (tmp_path / "game.json").write_text(change(VERSION_1.read_text("utf-8")), "utf-8")
    with pytest.raises(LinmodseqError, match=f"cannot load .*game.json: .*{message}"):
        games.load(tmp_path / "game.json")


def test_functions_are_asked_for_again(tmp_path):
    def anything(run):
        return None

    def laid(laid, left):
        return len(laid)

    path, game = (
        tmp_path / "game.json",
        games.Rummy(Rules(Pack(5, 2), checks=[anything]), scoring=laid),
    )
    games.save(game.start(seed=1), path)
    with pytest.raises(LinmodseqError, match=r"checks= \(anything\).*load\(path, checks=...\)"):
        games.load(path, scoring=laid)
    assert games.load(path, checks=[anything], scoring=laid) == game.start(seed=1)
    with pytest.raises(LinmodseqError, match="played without scoring="):
        games.load(VERSION_1, scoring=laid)
    with pytest.raises(LinmodseqError, match="keeps its settings; leave out hand_size="):
        games.load(VERSION_1, hand_size=3)


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "new" / "game.json"
    games.save(GAME.start(seed=1), path)
    with pytest.raises(LinmodseqError, match="no history"):
        games.save(GAME.start(seed=2).view(0).sample(), path)
    monkeypatch.setattr(Path, "replace", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        games.save(GAME.start(seed=2), path)
    assert (games.load(path), list(path.parent.iterdir())) == (GAME.start(seed=1), [path])


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_saving_keeps_the_mode_and_syncs_before_the_rename(mode, tmp_path, monkeypatch):
    path, synced = tmp_path / "game.json", []
    path.write_text("old")
    path.chmod(mode)
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file), path.read_text())))
    games.save(GAME.start(seed=1), path)
    (draft, content), *_ = synced
    assert (draft.st_size, content) == (path.stat().st_size, "old")
    assert (path.stat().st_mode & 0o777, draft.st_mode & 0o777 & ~mode) == (mode, 0)


def test_an_error_names_the_users_file(tmp_path, monkeypatch):
    def full(file):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    Path("plain").touch()
    for name in ("game.json", "plain/game.json"):
        with pytest.raises(OSError, match=f"'{name}'$"):
            games.save(GAME.start(seed=1), name)
    assert os.listdir() == ["plain"]


class HouseRummy(games.Rummy):
    pass


class HouseSequencer(games.Sequencer):
    pass


class HouseSequence(games.SequenceBoard):
    pass


class Handicapped(games.Rummy):
    def __init__(self, handicap, players=2):
        super().__init__(Rules(Pack(7, 2)), players, scoring=max)
        self.handicap = handicap


@pytest.mark.parametrize("game", [HouseRummy(Rules(Pack(7, 2))), HouseSequencer(), HouseSequence()])
def test_a_subclass_loads_only_as_itself(game, tmp_path):
    path, cls, state = tmp_path / "game.json", type(game), game.start(seed=1)
    games.save(state := state.play(state.moves()[0]), path)
    for wrong in (None, cls.__base__, Handicapped):
        with pytest.raises(LinmodseqError, match=rf"load\(path, game={cls.__name__}\)"):
            games.load(path, game=wrong)
    for right in (cls, game):
        loaded = games.load(path, game=right)
        assert (type(loaded.game), loaded) == (cls, state)


def test_a_subclass_with_its_own_arguments_needs_an_instance(tmp_path):
    games.save(Handicapped(5).start(seed=1), path := tmp_path / "game.json")
    assert games.load(path, game=Handicapped(5)).game.handicap == 5
    with pytest.raises(LinmodseqError, match="give an instance"):
        games.load(path, game=Handicapped, scoring=max)
    with pytest.raises(LinmodseqError, match="saved with players="):
        games.load(path, game=Handicapped(5, players=3))


def test_a_version_1_file_loads_as_any_subclass_of_its_game():
    state = games.load(VERSION_1, game=HouseRummy)
    assert (type(state.game), state.history) == (HouseRummy, games.load(VERSION_1).history)
    assert state.game != GAME
    with pytest.raises(LinmodseqError, match="of Rummy, not of Sequencer"):
        games.load(VERSION_1, game=games.Sequencer)
    with pytest.raises(TypeError, match="game must be"):
        games.load(VERSION_1, game="rummy")


def test_a_version_2_file_of_a_subclass_opens_whole(tmp_path):
    stored = VERSION_1.with_name("subclass-v2.json")
    games.save(state := games.load(stored, game=HouseRummy), tmp_path / "again.json")
    assert games.load(tmp_path / "again.json", game=HouseRummy) == state
    assert saved_play(tmp_path / "again.json") == saved_play(stored)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_an_editors_normal_form_does_not_matter(form, tmp_path):
    mixed, edited = tmp_path / "mixed.json", tmp_path / "edited.json"
    games.save(games.Sequencer(["Zoë", "Rene\u0301"]).start(seed=1), mixed)
    for path in (VERSION_1, VERSION_1.with_name("decomposed-name-v1.json"), mixed):
        edited.write_text(unicodedata.normalize(form, path.read_text("utf-8")), "utf-8")
        assert games.load(edited) == games.load(path)
        assert games.load(edited).view("Zoe\u0308").seat == games.load(edited).view("Zoë").seat == 0


def test_a_version_1_file_with_one_name_in_both_forms_opens():
    game = games.load(VERSION_1.with_name("lookalike-names-v1.json")).game
    assert (game.players, game.sides) == (("Zoë", "Zoe\u0308 (2)"), (1, 0))


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(arguments, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        status = main(arguments.split())
        return status, "".join(capsys.readouterr())

    return run


def test_a_person_plays_saves_and_resumes(play):
    status, shown = play(
        "play rummy --seed 1 --save g.json",
        "drwa",
        "1",
        "moves",
        "99",
        "hand player 2",
        "help",
        "draw",
    )
    assert status == 0
    assert all(
        words in shown
        for words in ["not a move", "see it first", "numbered 1 to 2", "secret", "Saved in g.json"]
    )
    assert [str(move) for move in games.load("g.json").history] == ["draw"]
    play("play rummy --resume g.json", "undo", "take", "moves", "hint", "quit")
    assert [str(move) for move in games.load("g.json").history] == ["take"]
    assert "Won by" in play("play rummy --resume g.json", *["moves", "1"] * 200)[1]
    assert games.load("g.json").is_over


def test_an_unsaved_game_is_not_dropped_without_a_word(play):
    assert "not saved" in play("play rummy", "draw", "quit", "save late.json", "quit")[1]
    assert len(games.load("late.json").history) == 1


def test_a_move_may_be_signed_in_any_normal_form(play):
    play(
        "play sequencer --players Zoë,Bo:b --people all --save g.json",
        "ZOE\u0308 : pass",
        "bo:b: pass",
    )
    assert len(games.load("g.json").history) == 2


def test_the_last_move_can_be_undone_and_a_copy_stays_a_copy(play):
    start = "play sequencer --players Ada,Bo --people all --save g.json"
    shown = play(start, "Bo: pass", "ada: pass", "save copy.json", "pass", "hint")[1]
    assert "it is Ada's turn, not Bo's" in shown
    assert (games.load("g.json").is_over, len(games.load("copy.json").history)) == (True, 1)
    play("play sequencer --resume g.json", "undo")
    assert games.load("g.json") == games.load("copy.json")


def test_a_bot_stays_a_bot_when_the_file_goes_through_python(play):
    play("play sequencer --players Ada,Bo,Cy --bot random --save g.json")
    games.save(games.load("g.json").play("pass").undo().play("pass"), "g.json")
    assert json.loads(Path("g.json").read_bytes())["seating"] == {"people": 1, "bot": "random"}
    assert "Hand of Bo" not in play("play sequencer --resume g.json")[1]


def test_a_finished_game_gives_its_result_once_and_has_no_moves(play):
    start = "play sequencer --players Ada,Bo,Cy --people all"
    shown = play(start, "pass", "pass", "pass", "moves", "1", "hint")[1]
    assert shown.count("Ada, Bo and Cy share the win.") == 1
    assert (shown.count("the game is over"), "Won by" in shown) == (3, False)


def test_no_bot_takes_a_persons_turn_on_resuming(play):
    play("play rummy --people 2 --players 3 --min-length 7 --save g.json", "draw", "moves", "1")
    play("play rummy --resume g.json")
    assert len(games.load("g.json").history) == 2
    games.save(GAME.start(seed=1).play("draw"), "named.json")
    assert (
        "<b>> "
        in play(
            "play rummy --resume named.json", "moves", str(len(games.load("named.json").moves()))
        )[1]
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play rummy --save g.json", "exists"),
        ("play rummy --resume g.json --hand-size 5", "leave out --hand-size"),
        ("play sequencer --resume g.json", "a game of rummy"),
        ("play rummy --resume lost.json", "linmodseq: lost.json: No such file"),
        ("play rummy --people 3", "1 to 2"),
        ("play rummy --people 0", "1 to 2"),
        ("play rummy --bot clever", "no bot is called"),
        ("playtest rummy --players 0", "at least 1"),
        ("playtest rummy --min-period long", "--min-period"),
    ],
)
def test_the_commands_mistakes(play, arguments, cause):
    games.save(GAME.start(seed=1), "g.json")
    status, shown = play(arguments)
    assert (status, shown.count("\n")) == (2, 1)
    assert cause in shown
    assert games.load("g.json") == GAME.start(seed=1)


def test_the_playtest_command_prints_the_report(play):
    game = games.Rummy(Rules(Pack(5, 2), min_length=4), 3, hand_size=6)
    report = games.playtest(game, "greedy", trials=9, seed=1)
    options = "--pack mod-5-mult-2 --min-length 4 --players 3 --hand-size 6 --trials 9 --seed 1"
    assert play(f"playtest rummy {options}") == (0, f"{report}\n")
