"""Hypothesis strategies, and conversions between the library's values and the oracle's."""

import json
from math import prod
from pathlib import Path

import oracle
from hypothesis import strategies as st

import linmodseq

SOURCE = Path(linmodseq.__file__).parent
MODULES = {
    ".".join(path.relative_to(SOURCE.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(SOURCE.rglob("*.py"))
}
DATA = Path(__file__).parent / "data"

PRIME = [(2,), (7,), (2, 2), (2, 2, 2, 2, 2), (3, 3, 3), (5, 5), (7, 7)]
PRIME_POWER = [(4,), (27,), (4, 4), (4, 4, 4), (8, 8), (9, 9)]
COMPOSITE = [(6,), (60,), (6, 6), (10, 10), (12, 12)]
MIXED = [(5, 7), (2, 4, 8), (8, 2, 4), (4, 6), (6, 4, 3), (2, 3, 2, 3), (2, 45), (45, 2), (9, 6, 2)]
SMALL = PRIME + PRIME_POWER + COMPOSITE + MIXED


def saved_play(path):
    """The part of a saved game that every format writes alike."""
    rest = ("version", "settings", "functions", "checksum")
    return {key: value for key, value in json.loads(path.read_bytes()).items() if key not in rest}


def moduli(most_cards=100):
    drawn = st.lists(st.integers(2, 16), min_size=1, max_size=5).map(tuple)
    fitting = drawn.map(
        lambda all_: max((all_[:n] for n in range(6) if prod(all_[:n]) <= most_cards), key=len)
    )
    return st.sampled_from([each for each in SMALL if prod(each) <= most_cards]) | fitting


def huge_moduli(most_bits=200):
    """Packs too large for the oracle to list, but with short sequences among their others."""
    modulus = st.sampled_from([2, 3, 4, 6, 7, 12, 30, 720720, 2**30, 3**19, 2**31 - 2])
    drawn = st.lists(modulus, min_size=1, max_size=24).map(tuple)
    return drawn.map(
        lambda all_: max((all_[:n] for n in range(25) if prod(all_[:n]) <= 2**most_bits), key=len)
    )


def card(of):
    return st.tuples(*(st.integers(0, m - 1) for m in of))


@st.composite
def runs(draw, of, length=None, wild=True):
    """Runs that are mostly valid or one digit from it, as random digits almost never are."""
    length = length or draw(st.integers(1, 12))
    run = [list(each) for each in oracle.walk(of, draw(card(of)), draw(card(of)), length)]
    places = st.tuples(st.integers(0, length - 1), st.integers(0, len(of) - 1))
    for place, position in draw(st.lists(places, max_size=2)) if draw(st.booleans()) else []:
        run[place][position] = draw(st.integers(0, of[position] - 1))
    for position in range(len(of)) if wild else []:
        kept = draw(st.sets(st.integers(0, length - 1), max_size=3) | st.just(range(length)))
        for place in set(range(length)) - set(kept):
            run[place][position] = None
    return tuple(map(tuple, run))


def moduli_and_run(most_cards=64, **options):
    return moduli(most_cards).flatmap(lambda of: st.tuples(st.just(of), runs(of, **options)))


def digits(run):
    return tuple(each.digits for each in run)


def rows(arrays):
    return [row for array in arrays for row in array.tolist()]


def id_rows(of, runs):
    return [[oracle.card_id(of, each) for each in run] for run in runs]
