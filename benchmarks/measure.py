"""Timing in fresh processes, so that nothing is cached and peak memory is the work's own."""

import pickle
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

MIB = 2**20


class Result(NamedTuple):
    seconds: float
    peak: int
    added: int
    value: object


def peak_bytes():
    """Linux's own figure; that of getrusage starts from the parent process's."""
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def timed(work):
    """Time a call; its result is freed only after the clock stops."""
    before, start = peak_bytes(), time.perf_counter()
    value = work()
    seconds = time.perf_counter() - start
    return Result(
        seconds, peak_bytes(), peak_bytes() - before, value if isinstance(value, int) else None
    )


def fresh(function, *arguments):
    """Call a function in a new process."""
    code = (
        "import pickle, sys; function, arguments = pickle.load(sys.stdin.buffer); "
        "pickle.dump(function(*arguments), sys.stdout.buffer)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=pickle.dumps((function, arguments)),
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parent,
        check=True,
    )
    return pickle.loads(done.stdout)


def best(*calls, repeats=5):
    """Give each (function, arguments...) its best time. They take turns, to share any noise."""
    rounds = [[fresh(*call) for call in calls] for _ in range(repeats)]
    return [
        min(results, key=lambda result: result.seconds) for results in zip(*rounds, strict=True)
    ]


def row(first, *others):
    print(f"{first:<44}", *(f"{each:>11}" for each in others), flush=True)


def times(ratio):
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.2f}x" if ratio < 2 else f"{ratio:.1f}x"
