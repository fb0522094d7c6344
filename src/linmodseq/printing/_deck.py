"""What is to be printed and how, validated before anything is written."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

import numpy as np

from linmodseq._cards.card import Card, CardsLike, read_unordered, space_of
from linmodseq._cards.labels import label_of
from linmodseq._cards.notation import Space
from linmodseq._drawing.layout import Label, check_legible
from linmodseq._packs.base import spaces_of
from linmodseq._packs.combined import CombinedPack, parts_of
from linmodseq._packs.pack import Pack
from linmodseq._support.arguments import flag, wrong_type
from linmodseq._support.errors import LinmodseqError, TooLargeError, needs_extra
from linmodseq._support.files import as_path
from linmodseq._support.wording import counted, quoted, shortened

MAX_CARDS = 10_000

T = TypeVar("T")


class Game(Protocol):
    """A `CardGame` or a built-in game. The games are slow to import, so that is done on use."""

    @property
    def names(self) -> tuple[str, ...]: ...


Printable: TypeAlias = Pack | CombinedPack | Game


class Deck(NamedTuple):
    """Some cards, and their name. ``cards`` is the pack itself unless a game has changed it."""

    name: str
    spaces: tuple[Space, ...]
    cards: Pack | CombinedPack | tuple[Card, ...]


def is_game(value: object) -> bool:
    return hasattr(value, "_about") and not isinstance(value, type)


def deck_of(source: Printable) -> Deck:
    if isinstance(source, Pack | CombinedPack):
        return Deck(shortened(str(source)), spaces_of(source), source)
    if not is_game(source):
        raise wrong_type("pack", "a Pack, a CombinedPack or a game, such as Shed()", source)
    from linmodseq.games._core.about import about, rules_in

    name, rules = about(source).title, rules_in(source)
    pack = getattr(source, "pack", None) or (rules and rules.pack)
    own_deck = getattr(source, "deck", None)
    given: Any = own_deck() if callable(own_deck) else pack or ()
    if isinstance(given, Pack | CombinedPack):
        return Deck(name, spaces_of(given), given)
    if isinstance(pack, Pack | CombinedPack):
        cards = read_unordered(spaces_of(pack), given)
    else:
        cards = tuple(islice(given, MAX_CARDS + 1))
    if not cards or not all(isinstance(card, Card) for card in cards):
        raise LinmodseqError(f"{name} is not played with LINMODSEQ cards, so it cannot be printed")
    return Deck(name, tuple(dict.fromkeys(map(space_of, cards))), cards)


def plain_packs(deck: Deck) -> tuple[Pack, ...]:
    """Return the packs whose sequences a deck's cards can make."""
    if not isinstance(deck.cards, tuple):
        return parts_of(deck.cards)
    return tuple(
        Pack.mixed(*space.moduli, notation="decimal" if space.decimal else None)
        for space in deck.spaces
    )


def labels_to_print(deck: Deck, cards: CardsLike | None, color: bool, dials: bool) -> list[Label]:
    """Label the chosen cards, or else every card, with its copies and wild cards."""
    color, dials = flag("color", color), flag("dials", dials)
    for space in deck.spaces:
        check_legible(label_of(Card(space, (0,) * len(space.moduli))))
    printed = deck.cards if cards is None else read_unordered(deck.spaces, cards)
    size = len(printed) if isinstance(printed, tuple) else printed.size
    if size > MAX_CARDS:
        raise TooLargeError(
            f"{deck.name if cards is None else 'cards='} has {counted(size, 'card')}, but at most "
            f"{MAX_CARDS:,} can be printed; choose a smaller pack"
        )
    if cards is not None:
        _check_held(deck, printed)
    return [label_of(card, color=color, dials=dials) for card in printed]


def _check_held(deck: Deck, chosen: Iterable[Card]) -> None:
    held = set(deck.cards) if isinstance(deck.cards, tuple) else deck.cards
    for card in chosen:
        if card not in held:
            raise LinmodseqError(f"cards= has {card}, but {deck.name} has no such card")


def require_extra() -> None:
    with needs_extra("print", "printing"):
        for module in ("reportlab", "pypdfium2", "PIL", "matplotlib"):
            import_module(module)


def as_pdf(path: str | os.PathLike[str]) -> Path:
    """Validate a PDF's path, so that another kind of file is not overwritten or imitated."""
    file, typed = as_path("path", path), os.fspath(path)
    is_other = file.suffix or file.is_file() or typed.endswith(("/", os.sep))
    if file.suffix.lower() != ".pdf" and is_other:
        images = "" if file.suffix else ", or fill a folder with images() (--format images)"
        raise LinmodseqError(f"{typed} is not the name of a PDF; end it in .pdf{images}")
    return file


def back_picture(backs: bool | str | os.PathLike[str]) -> Path | None:
    """Validate ``backs=``, and return the user's picture if it names one."""
    if isinstance(backs, bool | np.bool_):
        return None
    expected = "True or False, or a picture's file"
    if not isinstance(backs, str | os.PathLike):
        raise wrong_type("backs", expected, backs)
    if not as_path("backs", backs).is_file():
        raise LinmodseqError(f"backs must be {expected}, but there is no file {os.fspath(backs)}")
    return Path(backs)


def chosen(name: str, value: str, choices: Mapping[str, T]) -> T:
    """Look up an option by its name, in either letter case."""
    expected = " or ".join(map(repr, choices))
    if not isinstance(value, str):
        raise wrong_type(name, expected, value)
    for key, choice in choices.items():
        if key.lower() == value.lower():
            return choice
    raise LinmodseqError(f"{name} must be {expected}, not {quoted(value)}")
