"""A playtest that is cut short keeps its finished games, and the command stops at once."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from multiprocessing import get_context

import psutil
import pytest
from clusters import dask_client, dask_executor

from linmodseq import LinmodseqError, Pack, Rules, games
from linmodseq._cli import workers

RUMMY = games.Rummy(Rules(Pack(5, 2)), hand_size=4)
WHOLE = games.playtest(RUMMY, "random", trials=200, seed=1).records()


@dataclass(frozen=True)
class FailsAt:
    """Rummy, but for one deal."""

    trial: int
    error: BaseException

    def start(self, seed):
        if seed == WHOLE[self.trial]["seed"]:
            raise self.error
        return RUMMY.start(seed)


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
@pytest.mark.parametrize(
    "pool",
    [nullcontext, ThreadPoolExecutor, lambda: ProcessPoolExecutor(1, get_context("spawn"))],
)
def test_finished_games_are_kept_on_the_exception(pool, error):
    with pool() as executor, pytest.raises(error) as caught:
        games.playtest(FailsAt(30, error()), "random", trials=200, seed=1, executor=executor)
    kept = caught.value.partial.records()
    assert kept[:30] == WHOLE[:30]
    assert kept[30:] == [record for record in WHOLE[31:] if record in kept]
    assert ".partial" in caught.value.__notes__[-1]


def failing_bot(view, rng):
    if rng.random() < 0.002:
        raise ZeroDivisionError("a slip")
    return view.moves()[0]


def tune(game, bot, **options):
    return games.tune(lambda n: game, {"n": [1]}, goals={"turns": (1, 9)}, bot=bot, **options)


def compare(game, bot, **options):
    return games.compare({"only": game}, bot, **options)


def test_a_dask_client_is_told_to_give_its_executor():
    with dask_client() as client:
        for run in (games.playtest, compare, games.review, tune):
            with pytest.raises(TypeError, match=r"pass client\.get_executor\(\)"):
                run(RUMMY, "random", executor=client)


def test_a_bots_error_comes_through_dask_with_the_finished_games():
    with dask_executor() as executor:
        for run in (games.playtest, compare, games.review):
            with pytest.raises(LinmodseqError, match="ZeroDivisionError: a slip") as caught:
                run(RUMMY, failing_bot, seed=1, executor=executor)
            assert caught.value.partial
        with pytest.raises(LinmodseqError, match="ZeroDivisionError: a slip"):
            tune(RUMMY, failing_bot, budget=1000, seed=1, executor=executor)


def test_there_is_no_report_of_no_games():
    with pytest.raises(KeyboardInterrupt) as caught:
        games.playtest(FailsAt(0, KeyboardInterrupt()), "random", seed=1)
    assert caught.value.partial is None


@pytest.mark.parametrize("error", [KeyboardInterrupt, LinmodseqError])
def test_a_comparison_names_the_variant_and_keeps_the_others(error):
    variants = {"sound": RUMMY, "faulty": FailsAt(3, error("no deal")), "unplayed": RUMMY}
    with pytest.raises(error, match="in the variant 'faulty'") as caught:
        games.compare(variants, "random", trials=10, seed=1)
    kept = caught.value.partial
    assert {name: each.records() for name, each in kept.items()} == {
        "sound": WHOLE[:10],
        "faulty": WHOLE[:3],
    }
    assert str(kept).splitlines()[1].split() == ["games", "10", "3"]


def test_a_variant_that_cannot_begin_is_named():
    with pytest.raises(
        LinmodseqError, match="in the variant 'three', 2 bots cannot share"
    ) as caught:
        games.compare({"two": RUMMY, "three": games.Sequencer(3)}, ["random", "random"])
    assert caught.value.partial is None


# The command, with games that never end after the third, and a line to say when that is.
ENDLESS = """
import sys, time
from linmodseq._cli import main
from linmodseq.games import playtest
import linmodseq.games

played = 0

def bot(view, rng):
    while played >= 3:
        time.sleep(0.05)
    return view.moves()[0]

class Counting:
    def __init__(self, game):
        self.game = game

    def start(self, seed):
        global played
        played += seed != 0
        if played == 3:
            time.sleep(0.3)
            sys.stdout.write("stuck\\n")
            sys.stdout.flush()
        return self.game.start(seed)

if __name__ == "__main__":
    linmodseq.games.playtest = lambda game, bots, **given: playtest(Counting(game), bot, **given)
    sys.exit(main(["playtest", "rummy", "--workers", sys.argv[1]]))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize(
    ("count", "stop", "status", "line"),
    [
        (1, lambda main: main.terminate(), 143, "stopped by SIGTERM"),
        (2, lambda main: main.terminate(), 143, "stopped by SIGTERM"),
        (2, lambda main: os.killpg(main.pid, signal.SIGINT), 130, "stopped by Ctrl-C"),
        (2, lambda main: main.children(True)[-1].kill(), 2, "a worker process was killed"),
    ],
)
def test_the_command_stops_with_its_games_and_one_line(count, stop, status, line, tmp_path):
    script = tmp_path / "endless.py"
    script.write_text(f"import signal\nsignal.signal(2, signal.default_int_handler)\n{ENDLESS}")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, script, str(count)]
    with subprocess.Popen(command, **pipes, start_new_session=True) as process:
        try:
            assert [process.stdout.readline() for _ in range(count)] == ["stuck\n"] * count
            stop(psutil.Process(process.pid))
            out, err = process.communicate(timeout=60)  # a live worker would hold the pipes open
        finally:
            process.kill()
    assert (process.returncode, err.count("\n")) == (status, 1)
    assert line in err
    assert out.startswith(f"{2 * count} games")


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    asked = []
    monkeypatch.setattr(ProcessPoolExecutor, "__init__", lambda _, count, **__: asked.append(count))
    monkeypatch.setattr(ProcessPoolExecutor, "shutdown", lambda _, **__: None)
    monkeypatch.setattr(sys, "platform", "win32")
    with workers.workers(100):
        pass
    assert asked == [61]
