"""Sequencer's settings on the command line."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

SUMMARY = "Plotinus's game of numbers that have something in common"
HOW_TO_MOVE = """\
Moves:
  3, 9, 18 for divisible by 3    start a sequence, with three cards or more
  add 4, 16 to powers of 2       continue or steal one; seven cards finish it
  pass
A host enters a rule that the referee does not know by its members and working parts:
  3, 8, 30 for curvy digits (members 3, 6, 8, 9, 30, 33, 36, 38, 39, 60; 1 part)
Commands:"""


def add_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--teams",
        type=_teams,
        help="a number, or teams of the names in --players: Red=Ada+Cy,Blue=Bo+Di",
    )
    add("--deck", help="the cards, as numbers and ranges: 1-100,1-20,144 (our own deck)")
    add("--max-share", type=float, help="the most of the deck's values that a rule matches (0.9)")


def _teams(text: str) -> int | dict[str, list[str]]:
    if text.strip().isdecimal():
        return int(text)
    pairs = [team.partition("=") for team in text.split(",")]
    teams = {name: players.split("+") for name, _, players in pairs if players}
    if len(teams) < len(pairs):
        raise ArgumentTypeError("give a number, or each team once, as in Red=Ada+Cy,Blue=Bo+Di")
    return teams


def make(players: int | list[str], options: dict[str, Any]) -> object:
    from linmodseq.games import Sequencer

    return Sequencer(players, **options)
