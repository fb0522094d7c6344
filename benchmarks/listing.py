"""Listing sequences, against the time that np.full takes to write the same output."""

from itertools import islice

import numpy as np
import plain
from measure import MIB, best, fresh, row, timed, times

from linmodseq import Pack

TARGETS = {
    3: "7-mult-5 3-mult-9 11-mult-4 5-mult-6 10007-mult-1",
    8: "12-mult-4 10-mult-4 6-mult-5 100-mult-2 2-mult-13",
    15: "8x9x10x14 5040-mult-1 8x9x10x7 2x2x2x2x3x3x5x7 2x3x5x7x11x3 2x5003 5003x2 2x2520 2520x2 "
    "2x2x313x2x2 2-mult-14 3x2x2x2x2x2x2x2x2x2x2x2 2x2x2x2x2x2x2x2x2x2x5",
}


def _floor(name, shapes):
    dtype = np.min_scalar_type(Pack.parse(name).size - 1)
    return timed(lambda: [np.full(shape, 1, dtype) for shape in shapes])


def _arrays(name, threads=None):
    return timed(lambda: Pack.parse(name).sequences().arrays(threads=threads))


def _plain(name):
    """Plain Python would take minutes, so it is timed on its first 200,000 cards."""

    def work():
        cards = 0
        for lap in plain.sequences(Pack.parse(name).moduli):
            if (cards := cards + len(lap)) >= 200_000:
                break
        return cards

    return timed(work)


def _shapes(name):
    return [(count, period) for period, count in Pack.parse(name).count_by_period().items()]


def _cards(name):
    return sum(count * period for count, period in _shapes(name))


def arrays():
    """sequences().arrays(), as multiples of the floor; peak memory beyond the imports."""
    row("pack", "floor", "target", "library", "one thread", "Python", "output", "peak", "allowed")
    for target, names in TARGETS.items():
        for name in (f"mod-{each}" for each in names.split()):
            floor, library, single = best(
                (_floor, name, _shapes(name)), (_arrays, name), (_arrays, name, 1), repeats=4
            )
            python, size = fresh(_plain, name), 2 * _cards(name)
            seconds = [
                library.seconds,
                single.seconds,
                python.seconds * _cards(name) / python.value,
            ]
            row(
                name,
                f"{floor.seconds * 1000:.0f} ms",
                f"{target}x",
                *(times(each / floor.seconds) for each in seconds),
                *(
                    f"{each / MIB:.0f} MiB"
                    for each in (size, library.added, 1.25 * size + 64 * MIB)
                ),
            )


def _chunks(name):
    return timed(lambda: sum(chunk.size for chunk in Pack.parse(name).sequences().chunks()))


def chunks():
    """All of mod-7-mult-6 in chunks(); the targets are 2x for each card, and 256 MiB."""
    large, small = best((_chunks, "mod-7-mult-6"), (_chunks, "mod-7-mult-5"), repeats=2)
    [whole] = best((_arrays, "mod-7-mult-5", 1))
    assert large.value == 7 * 988_654_968
    each = large.seconds / large.value
    row("time for each card", f"{each * 1e9:.2f} ns")
    row("  against chunks() of mod-7-mult-5", times(each / (small.seconds / small.value)))
    row("  against its arrays(threads=1)", times(each / (whole.seconds / small.value)))
    row("peak memory, imports and all", f"{large.peak / MIB:.0f} MiB")


def _slice(name, filters, share, rows, way):
    def work():
        listing = Pack.parse(name).sequences(**filters)
        start = (listing.size - rows) * share // 100
        part = listing[start : start + rows]
        return part.arrays(threads=1) if way == "arrays" else list(islice(part.chunks(), rows))

    return timed(work)


def slices():
    """listing[a:b], by where it starts; the time should follow the rows alone."""
    row("listing and rows", "start", "middle", "end", "chunks()")
    for name, filters in [
        ("mod-7-mult-6", {}),
        ("mod-7-mult-20", {}),
        ("mod-12-mult-8", {"period": 6}),
        ("mod-12-mult-8", {"periods": (4, 3) * 4}),
    ]:
        for rows in (10**3, 10**5, 10**7):
            calls = [(_slice, name, filters, share, rows, "arrays") for share in (0, 50, 100)]
            results = best(*calls, (_slice, name, filters, 50, rows, "chunks"), repeats=3)
            label = " ".join([name, *filters, f"{rows:,}"])
            row(label, *(f"{result.seconds * 1000:.1f} ms" for result in results))
