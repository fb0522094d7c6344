"""The batch functions, the command and the import, against plain Python."""

import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import plain
from measure import best, row, timed, times

import linmodseq as lms

PLAIN_ROWS = 50_000


def _runs(pack, rows, wild):
    """Valid runs of 7 cards, as int64; in count_interpretations, 30% of the digits are wild."""
    rng, modulus = np.random.default_rng(1), pack.moduli[0]
    start, step = rng.integers(modulus, size=(2, rows, 1, len(pack.moduli)), dtype=np.int8)
    digits = (start + step * np.arange(7, dtype=np.int8)[:, None]) % modulus
    if not wild:
        return lms.batch.to_ids(pack, digits).astype(np.int64)
    digits[rng.integers(10, size=digits.shape, dtype=np.int8) < 3] = -1
    return digits.astype(np.int64)


def _library(name, function, rows):
    runs = _runs(lms.Pack.parse(name), rows, wild=function != "canonicalize")
    return timed(lambda: getattr(lms.batch, function)(lms.Pack.parse(name), runs))


def _loop(name, function):
    pack = lms.Pack.parse(name)
    moduli, runs = pack.moduli, _runs(pack, PLAIN_ROWS, wild=function != "canonicalize").tolist()
    cards, answers = list(product(*map(range, moduli))), []
    if function == "canonicalize":
        result = timed(
            lambda: answers.extend(plain.canonicalize(moduli, cards, each) for each in runs)
        )
    else:
        result = timed(
            lambda: answers.extend(plain.count_interpretations(moduli, each) for each in runs)
        )
    assert answers == getattr(lms.batch, function)(pack, runs).tolist()
    return result


def batch():
    """A million rows of 7 cards; the targets are 50x a loop, and 13x for ten times the rows."""
    row("function", "time", "loop", "10^6/10^5", "10^7/10^6")
    for function, name in product(
        ["canonicalize", "count_interpretations"], ["mod-7-mult-4", "mod-12-mult-3"]
    ):
        calls = [(_library, name, function, 10**power) for power in (5, 6, 7)]
        small, usual, large, loop = (
            each.seconds for each in best(*calls, (_loop, name, function), repeats=3)
        )
        ratios = (loop * 10**6 / PLAIN_ROWS / usual, usual / small, large / usual)
        row(f"{function}, {name}", f"{usual * 1000:.0f} ms", *map(times, ratios))


# The yardstick has the library's ids for nothing, and each card's text ready: it only joins.
JOIN = """
import sys, linmodseq
pack = linmodseq.Pack(7, 4)
names = [str(card) for card in pack]
for chunk in pack.sequences().chunks():
    sys.stdout.writelines("-".join([names[each] for each in row]) + "\\n" for row in chunk.tolist())
"""
STR = "import linmodseq\nfor run in linmodseq.Pack(7, 4).sequences(): print(run)"
IN_PROCESS = "from linmodseq._cli import main; main(['sequences', 'mod-7-mult-4'])"


def _process(*arguments):
    with TemporaryDirectory() as folder, Path(folder, "out").open("wb") as file:
        return timed(lambda: subprocess.run([sys.executable, *arguments], stdout=file, check=True))


def _after_imports(code):
    with TemporaryDirectory() as folder, Path(folder, "out").open("w") as file:
        stdout, sys.stdout = sys.stdout, file
        try:
            return timed(lambda: exec(code, {}))
        finally:
            sys.stdout = stdout


def _import(module):
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    return timed(int)._replace(seconds=float(subprocess.check_output([sys.executable, "-c", code])))


def command():
    """linmodseq sequences mod-7-mult-4 to a file (target: 5x), and the import (target: 1.3x)."""
    row("yardstick", "whole", "no start-up")
    whole = best(
        (_process, "-m", "linmodseq", "sequences", "mod-7-mult-4"),
        (_process, "-c", STR),
        (_process, "-c", JOIN),
        repeats=3,
    )
    work = best(*((_after_imports, code) for code in (IN_PROCESS, STR, JOIN)), repeats=3)
    row("the command", *(f"{results[0].seconds * 1000:.0f} ms" for results in (whole, work)))
    for place, label in enumerate(["print(run) for each sequence", "joining ready-made names"], 1):
        row(
            label,
            *(times(results[place].seconds / results[0].seconds) for results in (whole, work)),
        )
    library, numpy = best((_import, "linmodseq"), (_import, "numpy"), repeats=15)
    row("import linmodseq / import numpy", times(library.seconds / numpy.seconds))
