"""Sequence on the command line: its settings, and the companion for a real board."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from linmodseq._cli.arguments import number_or_names

if TYPE_CHECKING:
    from linmodseq.games.sequence_board import SequenceBoard

SUMMARY = "Sequence, the board game: lines of five chips"
HOW_TO_MOVE = """\
  Ks1, b4              a card on its first square in reading order, or a column and a row
  Jc on 10d1           a two-eyed jack (Jc, Jd) on any open square
  Js removes 2h2       a one-eyed jack (Js, Jh) on an opposing chip
  Ks1 locking b2-b6    which five lock, where there are more in a row
  exchange Ks, pass    change a dead card; pass when there is no other move
On the board, * marks your cards' squares, (X) is a chip, and [X] a chip in a finished line."""


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--teams", type=int, help="2 or 3 (2, or 3 for 3 or 9 players)")


def make(players: int | list[str], options: dict[str, Any]) -> SequenceBoard:
    from linmodseq.games.sequence_board import SequenceBoard

    return SequenceBoard(players, **options)


def add_commands(add: Callable[..., ArgumentParser]) -> None:
    summary = "follow a game of Sequence at a real board, and suggest moves"
    parser = add("companion", help=summary, description=summary)
    parser.set_defaults(command=_companion)
    option = parser.add_argument
    option("--hand", nargs="+", metavar="CARD", help="your cards, such as Ks 10d (else asked for)")
    option(
        "--first", metavar="PLAYER", help="who starts: me, a name, or a place from 1 (else asked)"
    )
    option(
        "--bot", default="greedy", help="the bot that suggests: minimal, greedy or search (greedy)"
    )
    option("--seed", type=int, help="to repeat a run")
    option("--players", default="2", help="a number (2), or names with commas between, yours first")
    add_options(parser)


def _companion(options: Namespace) -> None:
    from linmodseq.games.sequence_board._keyboard import Keyboard, named_game

    players = number_or_names(options.players)
    keyboard = Keyboard(named_game(players, options.teams), options.bot, options.seed, HOW_TO_MOVE)
    keyboard.run(options.hand and " ".join(options.hand), options.first)
