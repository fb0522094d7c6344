"""Measure the library beside its yardsticks: ``python benchmarks [SECTION ...]``."""

import argparse
import compileall
import os
import platform

import bulk
import listing
import melds
import numpy as np
import rummy
import sequence_board
import sequencer

import linmodseq

SECTIONS = {
    "arrays": listing.arrays,
    "chunks": listing.chunks,
    "slices": listing.slices,
    "batch": bulk.batch,
    "command": bulk.command,
    "splits": melds.splits,
    "odds": melds.odds,
    "rummy-speed": rummy.speed,
    "rummy": rummy.strength,
    "sequencer": sequencer.strength,
    "sequence": sequence_board.strength,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    chosen = parser.parse_args().sections or SECTIONS
    if unknown := set(chosen) - set(SECTIONS):
        parser.error(f"no section is called {', '.join(unknown)}")
    print(
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} processors, "
        f"Python {platform.python_version()}, numpy {np.__version__}"
    )
    compileall.compile_dir(linmodseq.__path__[0], quiet=1)  # as installing a wheel does
    for name in chosen:
        print(f"\n{name}: {SECTIONS[name].__doc__}\n")
        SECTIONS[name]()


if __name__ == "__main__":
    main()
