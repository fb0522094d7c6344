"""How a `CardGame`'s settings and states are written in a saved game."""

from __future__ import annotations

import re
import warnings
from abc import ABC
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import reduce
from inspect import cleandoc
from typing import Any

from linmodseq._support.errors import LinmodseqError
from linmodseq._support.typed_text import name_key
from linmodseq._support.wording import in_words, quoted
from linmodseq.games._card_game.events import Answered
from linmodseq.games._card_game.layout import Deal, with_shuffle
from linmodseq.games._card_game.outline import outline_of
from linmodseq.games._card_game.running import Moment
from linmodseq.games._card_game.state import (
    CardGameState,
    deal_of,
    dealt,
    progress_of,
    read_order,
    seated,
)
from linmodseq.games._card_game.stored_values import (
    NeedsInstanceError,
    could_be,
    decoded,
    encoded,
    is_same,
    is_storable,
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
        self._check_none_gone(saved)
        defaults = [type(each.default) for each in fields(cls)] if is_dataclass(cls) else []
        nearby = [vars(each) for each in cls.__mro__] + [getattr(cls.turn, "__globals__", {})]
        known = defaults + [value for names in nearby for value in names.values()]
        try:
            return cls(**{name: decoded(value, known) for name, value in saved.items()})
        except NeedsInstanceError as error:
            raise LinmodseqError(
                f"a setting holds {error}, which cannot be stored; give an instance, as "
                f"load(path, game={cls.__name__}(...))"
            ) from None

    def check_settings(self, game: Any, saved: Document, version: int) -> None:
        """Raise unless a game has the saved settings, and the defaults of any gained since."""
        self._check_none_gone(saved)
        declared = fields(game) if is_dataclass(game) else ()
        defaults = {each.name: each.default for each in declared if each.default is not MISSING}
        unchecked = []
        for name, value in self.values(game).items():
            if name not in saved and (name not in defaults or value is defaults[name]):
                continue
            then = saved[name] if name in saved else encoded(defaults[name])
            try:
                now = encoded(value)
            except LinmodseqError:
                now = {"object": [type(value).__name__, None]}
            if is_same(then, now) or (name == "players" and _are_same_players(then, now)):
                continue
            if version > 2 or not could_be(then, now):
                raise LinmodseqError(
                    f"it was saved with {name}={quoted(then)}, but game= has {quoted(now)}"
                )
            unchecked.append(name)
        if unchecked:
            warnings.warn(
                f"could not check the setting {in_words(unchecked)}, as this file from 0.2.0 has "
                "only the name of its type; make sure that game= has the same value as it had then",
                stacklevel=6,
            )

    def _check_none_gone(self, saved: Document) -> None:
        if gone := saved.keys() - {setting.name for setting in self.settings}:
            name = self.game_class.__name__
            raise LinmodseqError(f"it has the setting {min(gone)}, which {name} now lacks")

    def is_state(self, state: object) -> bool:
        return isinstance(state, CardGameState)

    def record(self, state: Any) -> Document:
        cards, deal = outline_of(state.game).cards, deal_of(state)
        moves, places = _written(progress_of(state).moment)
        has_code = not all(map(is_storable, self.values(state.game).values()))
        return {
            "class": self.game_class.__name__,
            "order": [str(cards[number]) for number in deal.order],
            "chance": deal.chance,
            "shuffles": progress_of(state).moment.now.shuffles,
            "moves": moves,
            "places": places,
            **({"result": _result(state)} if has_code else {}),
            **seating_to_json(self.seating(state)),
        }

    def first_state(self, game: Any, record: Document) -> Any:
        # Not game.start: if a subclass's start() plays moves, they are in the record already.
        by_text = {str(card): card for card in outline_of(game).cards}
        order = read_order(game, [by_text.get(text, text) for text in record["order"]])
        chance = record.get("chance")
        state = dealt(game, Deal(order, None if chance is None else str(chance)))
        return seated(state, seating_from_json(record))

    def seating(self, state: Any) -> Seating | None:
        return progress_of(state).seating

    def seated(self, state: Any, seating: Seating | None) -> Any:
        return seated(state, seating)

    def replay(self, state: Any, move: str, place: object = None) -> Any:
        """Play a move by its text. Its place in the list tells it from others that print alike."""
        moves = state.moves()
        is_there = isinstance(place, int) and 0 <= place < len(moves) and str(moves[place]) == move
        return state.play(moves[place] if is_there else move)

    def check_replay(self, state: Any, record: Document) -> None:
        if list(progress_of(state).moment.now.shuffles) != _shuffles_in(record, state.game):
            raise LinmodseqError("its shuffles are not those that its moves make under these rules")
        if record.get("result", _result(state)) != _result(state):
            raise LinmodseqError(
                "its scores or winners are not those that its moves give with game=; give the "
                "functions and objects that it was played with"
            )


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


def _written(moment: Moment) -> tuple[list[str], list[int | None]]:
    """Give each move's text and place. Only the turns since the last save are worked out."""
    assert moment.before is not None
    written: tuple[list[str], list[int | None]] = [], []
    links = []
    for link in moment.before.backwards():
        if link.written:
            written, link.written = link.written, None
            break
        links.append(link)
    answers = [answer for link in reversed(links) for answer in link.answer()]
    moment.before.written = written = _with(written, answers)
    return _with(written, moment.answers)


def _with(
    written: tuple[list[str], list[int | None]], answers: Sequence[Answered]
) -> tuple[list[str], list[int | None]]:
    moves, places = written
    return moves + [str(each.move) for each in answers], places + [each.place for each in answers]


def _shuffles_in(record: Document, game: Any) -> object:
    """Give the count and digest of a file's shuffles. Format 2 lists their cards instead."""
    if "reshuffles" not in record:
        return record.get("shuffles")
    numbers = {str(card): number for card, number in outline_of(game).numbers.items()}
    results = [tuple(numbers.get(text, -1) for text in cards) for cards in record["reshuffles"]]
    return list(reduce(with_shuffle, results, (0, 0)))


def _result(state: CardGameState[Any]) -> Document:
    scores = [f"{float(score):.9g}" for score in state.scores]
    return {"scores": scores, "winners": list(state.winners)}


def _are_same_players(one: object, other: object) -> bool:
    return name_key(str(one)) == name_key(str(other))


class _Field(Setting[Any]):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    def to_json(self, value: Any) -> Document:
        try:
            return {self.name: encoded(value)}
        except LinmodseqError as error:
            raise LinmodseqError(
                f"the setting {self.name} cannot be stored, as {error}; make it a number, text, an "
                "Enum or a dataclass"
            ) from None
