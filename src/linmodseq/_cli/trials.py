"""The commands in which bots play many games: ``playtest`` and ``review``."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from functools import partial
from typing import Any

from linmodseq import games
from linmodseq._cli.workers import print_report
from linmodseq.games._play.members import default_bot


def add_playtest_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--bots", help="one for each seat, with commas between, or one for all (greedy)")
    add(
        "--against",
        default=None,
        metavar="BOT",
        help="give each of --bots one seat or team, and this bot all the others",
    )
    add("--trials", type=int, default=1000, help="how many games (1000)")
    add("--workers", type=int, default=1, help="how many processes (1)")


def playtest(game: Any, options: Namespace) -> None:
    bots = (default_bot(game) if options.bots is None else options.bots).split(",")
    given = {name: getattr(options, name) for name in ("against", "trials", "seed")}
    play = partial(games.playtest, game, bots, **given)
    print_report(lambda executor: play(executor=executor), options.workers)


def add_review_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--bot", default="random", help="the bot in every seat (random)")
    add("--trials", type=int, default=1000, help="how many games (1000)")
    add(
        "--search-trials",
        type=int,
        default=0,
        help="how many games for each of comebacks, skill and depth, which are slow (0)",
    )
    add("--only", default=None, metavar="FIGURES", help="measure only these, with commas between")
    add("--workers", type=int, default=1, help="how many processes (1)")


def review(game: Any, options: Namespace) -> None:
    only = None if options.only is None else options.only.lower().replace(",", " ").split()
    given = {name: getattr(options, name) for name in ("trials", "search_trials", "seed")}
    work = partial(games.review, game, options.bot, only=only, **given)
    print_report(lambda executor: work(executor=executor), options.workers)
