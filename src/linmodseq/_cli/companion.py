"""The command that follows a game of Sequence at a real board."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from linmodseq._support.errors import LinmodseqError


def add_commands(add: Callable[..., ArgumentParser]) -> None:
    summary = "follow a game of Sequence at a real board, and suggest moves"
    parser = add("companion", help=summary, description=summary, add_options=_add_options)
    parser.set_defaults(command=_companion)


def _add_options(parser: ArgumentParser) -> None:
    from linmodseq._cli.game_settings import add_settings
    from linmodseq.games import SequenceBoard

    option = parser.add_argument
    option("--hand", nargs="+", metavar="CARD", help="your cards, such as Ks 10d (else asked for)")
    option(
        "--first", metavar="PLAYER", help="who starts: me, a name, or a place from 1 (else asked)"
    )
    option(
        "--bot", default="greedy", help="the bot that suggests: minimal, greedy or search (greedy)"
    )
    option("--seed", type=int, help="to repeat a run")
    option("--save", type=Path, metavar="FILE", help="save here after every entry")
    option("--resume", type=Path, metavar="FILE", help="go on with a saved companion")
    add_settings(parser, SequenceBoard)
    parser.epilog = "Give your own name first in --players."


def _companion(options: Namespace) -> None:
    from linmodseq._cli.game_settings import make_game, refuse_settings
    from linmodseq.games._core.about import about
    from linmodseq.games._core.seats import read_players
    from linmodseq.games._play import terminal
    from linmodseq.games._storage.autosave import Autosave
    from linmodseq.games.sequence_board import Companion, SequenceBoard
    from linmodseq.games.sequence_board._companion_session import CompanionSession

    if options.resume:
        given = [f"--{flag}" for flag in ("hand", "first") if getattr(options, flag) is not None]
        refuse_settings(given + options.set)
    autosave = Autosave(options.save, options.resume)
    game = autosave.state.game if options.resume else make_game(SequenceBoard, options.set)
    if options.resume and not isinstance(autosave.state, Companion):
        raise LinmodseqError(
            f"{options.resume} is a dealt game; go on with it by: "
            f"linmodseq play {about(game).name} --resume"
        )
    if not options.resume and game.names == read_players(len(game.names)):
        others = game.names[1:] if len(game.names) > 2 else ["Opponent"]
        game = replace(game, players=["You", *others])
    hand, how_to_move = options.hand and " ".join(options.hand), about(game).how_to_move
    session = CompanionSession(
        game, autosave, options.bot, options.seed, how_to_move, hand=hand, first=options.first
    )
    terminal.run(session)
