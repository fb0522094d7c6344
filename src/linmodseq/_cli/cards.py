"""The commands about packs and runs."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from linmodseq._listings.text import lines
from linmodseq._packs.combined import parse_pack, parts_of
from linmodseq._support.progress import progress

PACK_HELP = "a pack's name, such as mod-7-mult-2 or mod-5x7"


def add_commands(add: Callable[..., ArgumentParser]) -> None:
    for name, command, summary in (
        ("count", _count, "print the number of sequences in a pack"),
        ("sequences", _sequences, "print every sequence of a pack, one to a line"),
        ("resolve", _resolve, "print every interpretation of a run, one to a line"),
    ):
        parser = add(name, help=summary, description=summary)
        parser.set_defaults(command=command)
        parser.add_argument("pack", metavar="PACK", help=PACK_HELP)
        if command is _resolve:
            parser.add_argument("run", metavar="RUN", nargs="+", help="cards, such as 00-X3-26")


def _count(options: Namespace) -> None:
    print(parse_pack(options.pack).count_sequences())


def _sequences(options: Namespace) -> None:
    pack = parse_pack(options.pack)
    # A bar would be torn apart by lines scrolling past on the same terminal.
    with progress(
        pack.count_sequences(), "sequences", False if sys.stdout.isatty() else None
    ) as done:
        for part in parts_of(pack):
            for count, text in lines(part.sequences()):
                sys.stdout.buffer.write(text)
                done(count)


def _resolve(options: Namespace) -> None:
    run = parse_pack(options.pack).run(" ".join(options.run))
    for interpretation in run.interpretations() if run.is_valid else [run.resolve()]:
        print(interpretation)
