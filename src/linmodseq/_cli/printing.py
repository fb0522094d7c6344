"""The command that prints a pack."""

from __future__ import annotations

import re
import sys
import warnings
from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from functools import partial
from typing import Any

from linmodseq._cli.cards import PACK_HELP
from linmodseq._packs.combined import parse_pack
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import quoted

_SHARED = {"backs", "cards", "color", "dials"}
_OPTIONS = {
    "pdf": _SHARED | {"paper", "card", "title", "reference", "back_offset", "font"},
    "images": _SHARED | {"shop", "size", "bleed", "clean"},
    "tabletop": _SHARED | {"base_url", "clean"},
}


def add_commands(add: Callable[..., ArgumentParser]) -> None:
    summary = (
        "write a pack or a game as a PDF, as images for a card shop, or for Tabletop Simulator"
    )
    # Options that are not given stay out of the namespace, so the library's defaults hold.
    parser = add("print", help=summary, description=summary, argument_default=SUPPRESS)
    parser.set_defaults(command=_print)
    parser.add_argument("pack", metavar="PACK", help=f"{PACK_HELP}; or a game, as gin or shed.py")
    parser.add_argument("path", metavar="PATH", help="the PDF file, or the folder for images")
    parser.add_argument("--format", choices=_OPTIONS, default="pdf", help="pdf if not given")
    shared = parser.add_argument
    shared("--backs", action="store_true", help="add backs to a PDF or to images")
    shared("--back-image", metavar="FILE", help="add backs with your own picture")
    shared("--cards", help='print only these cards, as "00 14 XX"')
    shared("--color", action="store_true", help="colour each digit, and mark wild cards")
    shared("--dials", action="store_true", help="draw a dial under each digit")
    shared(
        "--clean",
        action=BooleanOptionalAction,
        help="remove the unchanged files of earlier prints in both formats, or in neither; "
        "if not given, in this format",
    )
    shared("--set", nargs="+", action="extend", metavar="NAME=VALUE", help="the game's settings")
    pdf = parser.add_argument_group("for pdf").add_argument
    pdf("--paper", help="A4 (the default) or letter")
    pdf("--card", help="poker (the default) or bridge")
    pdf("--title", help="text to head each page")
    pdf("--reference", action="store_true", help="add a list of the pack's sequences")
    pdf("--back-offset", type=float, nargs=2, metavar=("RIGHT", "DOWN"), help="in millimetres")
    pdf("--font", metavar="FILE", help="a TrueType font for the title and the rules")
    images = parser.add_argument_group(
        "for images", "Check the size against the shop's template before you order."
    ).add_argument
    images("--shop", help="makeplayingcards (the default) or thegamecrafter")
    images("--size", type=int, nargs=2, metavar=("WIDTH", "HEIGHT"), help="in pixels, with bleed")
    images("--bleed", type=float, metavar="PIXELS", help="how much is cut off each edge")
    tabletop = parser.add_argument_group(
        "for tabletop", "The saved object linmodseq-deck.json loads the whole deck."
    ).add_argument
    tabletop("--base-url", metavar="URL", help="the web folder where you will put the images")


def _print(options: Namespace) -> None:
    from linmodseq import printing

    known = set().union(*_OPTIONS.values())
    given = {name: value for name, value in vars(options).items() if name in known}
    if stray := given.keys() - _OPTIONS[options.format]:
        flag = min(stray).replace("_", "-")
        raise LinmodseqError(f"--{flag} does not go with --format {options.format}")
    if "back_image" in options:
        given["backs"] = options.back_image
    write = partial(getattr(printing, options.format), **given)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        written = _write(write, options)
    print(*(written if isinstance(written, list) else [written]), sep="\n")
    for warning in caught:
        print(f"linmodseq: warning: {warning.message}", file=sys.stderr)


def _write(write: Callable[[Any, str], object], options: Namespace) -> object:
    """Print a pack or a game. The games are slow to import, so a pack's name is tried first."""
    is_file = re.search(r"\.py(:|$)", options.pack, re.IGNORECASE)
    if not is_file and re.search(r"\d", options.pack):
        if "set" in options:
            raise LinmodseqError("--set changes a game, so it does not go with a pack")
        return write(parse_pack(options.pack), options.path)
    from linmodseq._cli.game_files import find_game, named_games, showing_designers_line
    from linmodseq._cli.game_settings import make_game

    if not is_file and options.pack.lower() not in named_games():
        raise LinmodseqError(
            f"{quoted(options.pack)} is not {PACK_HELP}; nor a game: {', '.join(named_games())}, "
            "or a file such as shed.py"
        )
    found = find_game(options.pack)
    with showing_designers_line():
        return write(make_game(found, getattr(options, "set", ())), options.path)
