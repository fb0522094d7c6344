"""How a `CardGame`'s settings and states are written in a saved game."""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from inspect import cleandoc
from math import isfinite
from numbers import Integral, Real
from typing import Any

from linmodseq._cards.card import Card, space_of
from linmodseq._packs.combined import CombinedPack, parse_pack
from linmodseq._packs.pack import Pack
from linmodseq._rules.rules import Rules, keywords_of
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import function_name, quoted, shortened
from linmodseq.games._card_game.outline import outline_of
from linmodseq.games._card_game.state import (
    CardGameState,
    dealt_in_order,
    order_of,
    position_of,
    seated,
)
from linmodseq.games._core.kind import GameKind, seating_from_json, seating_to_json
from linmodseq.games._core.seats import Seating
from linmodseq.games._core.settings import Document, Functions, Setting

CARD_GAME = "CardGame"

_HOW_TO_MOVE = "Type a move as moves lists it. You can leave its verb out if only one would fit."
_DOCTEST = re.compile(r"^ *>>>.*(\n.+)*\n*", re.MULTILINE)


class CardGameKind(GameKind):
    """The kind of one subclass of `CardGame`, whose settings are its dataclass fields."""

    def __init__(self, game_class: type[Any]) -> None:
        sheet = rule_sheet_of(game_class)
        summary = sheet.partition("\n")[0]
        super().__init__(CARD_GAME, summary=summary, how_to_move=_HOW_TO_MOVE, rule_sheet=sheet)
        self.game_class = game_class

    @property
    def settings(self) -> Sequence[Setting[Any]]:
        declared = fields(self.game_class) if is_dataclass(self.game_class) else ()
        return [_Field(each.name) for each in declared if each.init]

    def values(self, game: Any) -> Mapping[str, Any]:
        return {setting.name: getattr(game, setting.name) for setting in self.settings}

    def from_json(self, cls: type[Any], saved: Document, functions: Functions) -> Any:
        """Make the game. A setting that the class has gained since keeps its default."""
        settings = {setting.name: setting for setting in self.settings}
        if gone := saved.keys() - settings.keys():
            raise LinmodseqError(f"it has the setting {min(gone)}, which {cls.__name__} now lacks")
        try:
            return cls(**{name: settings[name].from_json(saved, functions) for name in saved})
        except _UnsavedError as error:
            raise LinmodseqError(
                f"a setting holds {error}, which cannot be stored; give an instance, as "
                f"load(path, game={cls.__name__}(...))"
            ) from None

    def is_state(self, state: object) -> bool:
        return isinstance(state, CardGameState)

    def record(self, state: Any) -> Document:
        cards = outline_of(state.game).cards
        return {
            "class": self.game_class.__name__,
            "order": [str(cards[number]) for number in order_of(state)],
            "reshuffles": _shuffles_as_text(state),
            "moves": [str(move) for move in state.history],
            **seating_to_json(self.seating(state)),
        }

    def first_state(self, game: Any, record: Document) -> Any:
        # Not game.start: if a subclass's start() plays moves, they are in the record already.
        by_text = {str(card): card for card in outline_of(game).cards}
        state = dealt_in_order(game, [by_text.get(text, text) for text in record["order"]])
        return seated(state, seating_from_json(record))

    def seating(self, state: Any) -> Seating | None:
        return position_of(state).seating

    def seated(self, state: Any, seating: Seating | None) -> Any:
        return seated(state, seating)

    def replay(self, state: Any, move: str) -> Any:
        return state.play(move)

    def check_replay(self, state: Any, record: Document) -> None:
        if _shuffles_as_text(state) != record.get("reshuffles"):
            raise LinmodseqError("its shuffles are not those that its moves make under these rules")


class KindOfSubclass:
    """A class attribute that gives each subclass its own kind."""

    def __get__(self, game: object, owner: type[Any]) -> CardGameKind:
        return CardGameKind(owner)


def rule_sheet_of(game_class: type[Any]) -> str:
    """Return the docstring that a game has or inherits, without its examples."""
    for cls in game_class.__mro__:
        if cls in (object, ABC) or cls.__module__ in ("linmodseq.games", "typing"):
            continue
        # A dataclass with no docstring is given its signature as one.
        if cls.__doc__ and not cls.__doc__.startswith(f"{cls.__name__}("):
            return _DOCTEST.sub("", cleandoc(cls.__doc__)).strip()
    return ""


def _shuffles_as_text(state: CardGameState[Any]) -> list[list[str]]:
    cards, shuffles = outline_of(state.game).cards, position_of(state).moment.now.shuffles
    return [[str(cards[number]) for number in shuffle] for shuffle in shuffles]


class _Field(Setting[Any]):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    def to_json(self, value: Any) -> Document:
        return {self.name: _encoded(value)}

    def from_json(self, saved: Document, functions: Functions) -> object:
        return _decoded(saved[self.name])


class _UnsavedError(Exception):
    """A file has only the name of this function or object."""


def is_storable(value: object) -> bool:
    """Tell whether a saved game can give a setting back, as it cannot a function."""
    try:
        _decoded(_encoded(value))
    except _UnsavedError:
        return False
    return True


def _encoded(value: Any) -> Any:
    """Write a value as JSON. What JSON lacks becomes an object whose one key names its type."""
    kind = type(value)
    if value is None or kind in (bool, int, str) or (kind is float and isfinite(value)):
        return value
    if kind is list:
        return list(map(_encoded, value))
    if kind.__module__ == "numpy" and isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else _encoded(float(value))
    if kind not in _WRITERS:
        return {"unsaved": function_name(value)}
    return {kind.__name__: _WRITERS[kind](value)}


def _decoded(saved: Any) -> Any:
    if isinstance(saved, list):
        return list(map(_decoded, saved))
    if not isinstance(saved, dict):
        return saved
    if "unsaved" in saved:
        raise _UnsavedError(shortened(str(saved["unsaved"])))
    return _decoded_object(saved)


def _decoded_object(saved: Document) -> Any:
    """Match the parts before decoding them, so that a vast range cannot stand for a list."""
    match list(saved.items()):
        case [("float", "inf" | "-inf" | "nan" as text)]:
            return float(text)
        case [("tuple", [*items])]:
            return tuple(_decoded(items))
        case [("frozenset", [*items])]:
            return frozenset(_decoded(items))
        case [("dict", [*pairs])] if all(type(pair) is list and len(pair) == 2 for pair in pairs):
            return dict(_decoded(pairs))
        case [("range", [int(start), int(stop), int(step)])] if step:
            return range(start, stop, step)
        case [("Pack" | "CombinedPack", str(pack))]:
            return parse_pack(pack)
        case [("Card", [str(pack), [*digits]])]:
            return parse_pack(pack).card(digits)
        case [("Rules", [str(pack), keywords])]:
            return Rules(parse_pack(pack), **_decoded(keywords))
    raise LinmodseqError(f"it has a setting that is damaged or of an unknown kind, {quoted(saved)}")


_WRITERS: dict[type, Any] = {
    float: repr,
    tuple: lambda value: _encoded(list(value)),
    frozenset: lambda value: sorted(_encoded(list(value)), key=str),
    dict: lambda value: _encoded(list(map(list, value.items()))),
    range: lambda value: [value.start, value.stop, value.step],
    Pack: str,
    CombinedPack: str,
    Card: lambda card: [space_of(card).name, list(card.digits)],
    Rules: lambda rules: [str(rules.pack), _encoded(keywords_of(rules))],
}
