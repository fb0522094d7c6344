"""The ``linmodseq`` command: it reads arguments, calls the library and prints."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from linmodseq import __version__
from linmodseq._cli import cards, games, printing, sequence_board
from linmodseq._errors import LinmodseqError


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LinmodseqError(f"{message} (see '{self.prog} --help')")


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    parser = _Parser(prog="linmodseq", description="Work with LINMODSEQ playing cards.")
    parser.add_argument("--version", action="version", version=f"linmodseq {__version__}")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")
    cards.add_commands(commands.add_parser)
    printing.add_commands(commands.add_parser)
    games.add_commands(commands.add_parser)
    sequence_board.add_commands(commands.add_parser)
    try:
        options = parser.parse_args(arguments)
        options.command(options)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python flushes again as it exits, which must not meet the closed pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (LinmodseqError, OSError, ImportError) as error:
        print("linmodseq:", *_reason(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
