"""The one interface through which saving and the command line use a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from inspect import signature
from typing import Any

from linmodseq._support.arguments import integer
from linmodseq.games._core.seats import Seating
from linmodseq.games._core.settings import Document, Functions, Option, Setting


class GameKind(ABC):
    """A game's class, as saving and the command line see it. The class holds it as ``_kind``.

    A subclass says where a game keeps its settings and how its states are recorded. Everything
    else is derived from the settings.

    Attributes:
        name: the game's name in saved files and on the command line.
        summary: one line for ``--help``.
        how_to_move: what ``help`` prints during play, above the list of commands.
        rule_sheet: what ``rules`` prints during play.
        game_class: the class that declared this kind. Users' subclasses inherit the kind.
    """

    game_class: type[Any]
    _positional: Sequence[str] = ()

    def __init__(self, name: str, *, summary: str, how_to_move: str, rule_sheet: str) -> None:
        self.name, self.summary = name, summary
        self.how_to_move, self.rule_sheet = how_to_move, rule_sheet

    def __set_name__(self, owner: type, name: str) -> None:
        self.game_class, self._signature = owner, signature(owner)
        parameters = self._signature.parameters.values()
        self._positional = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]

    @property
    @abstractmethod
    def settings(self) -> Sequence[Setting[Any]]:
        """The settings, in the order of the constructor's arguments."""

    @abstractmethod
    def values(self, game: Any) -> Mapping[str, Any]:
        """Return a game's settings by name."""

    @abstractmethod
    def is_state(self, state: object) -> bool:
        """Tell whether `record` accepts this object."""

    @abstractmethod
    def record(self, state: Any) -> Document:
        """Return what a file needs to reach a state again, with its moves as text in "moves"."""

    @abstractmethod
    def first_state(self, game: Any, record: Document) -> Any:
        """Return the state before a record's first move."""

    @abstractmethod
    def replay(self, state: Any, move: str, place: object = None) -> Any:
        """Return the state after a recorded move, which had any ``place`` among the legal ones."""

    @abstractmethod
    def seating(self, state: Any) -> Seating | None:
        """Return the seating that `seated` gave a state or an earlier one."""

    @abstractmethod
    def seated(self, state: Any, seating: Seating | None) -> Any:
        """Return an equal state that is saved with a seating, as are the states after it."""

    def check_replay(self, state: Any, record: Document) -> None:  # noqa: B027
        """Raise if the state after the last move disagrees with the rest of the record."""

    def to_json(self, game: Any) -> Document:
        """Return a game's settings as they are saved."""
        values, saved = self.values(game), {}
        for setting in self.settings:
            saved.update(setting.to_json(values[setting.name]))
        return saved

    def functions(self, game: Any) -> Functions:
        """Return the user's functions among a game's settings."""
        values = self.values(game)
        return {
            keyword: function
            for setting in self.settings
            for keyword, function in setting.functions(values[setting.name]).items()
        }

    def from_json(self, cls: type[Any], saved: Document, functions: Functions) -> Any:
        """Make a game of `game_class`, or of a subclass, from its saved settings."""
        arguments = {each.name: each.from_json(saved, functions) for each in self.settings}
        positional = [arguments.pop(name) for name in self._positional]
        return cls(*positional, **arguments)

    def to_source(self, game: Any) -> str:
        """Write the call that makes a game."""
        values, arguments = self.values(game), []
        for setting in self.settings:
            name, value = setting.name, values[setting.name]
            if value != setting.omit:
                text = setting.to_source(value)
                arguments.append(text if name in self._positional else f"{name}={text}")
        return f"{self.game_class.__name__}({', '.join(arguments)})"

    def options(self) -> list[Option]:
        """List the options as ``--help`` does: the players, each setting's first, then the rest."""
        settings = sorted(self.settings, key=lambda setting: setting.name != "players")
        first = [option for setting in settings for option in setting.options[:1]]
        return first + [option for setting in settings for option in setting.options[1:]]

    def from_options(self, given: Mapping[str, Any]) -> Any:
        """Make a game from the options that were given, by their ``dest``."""
        return self.game_class(**self.arguments(given))

    def arguments(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Turn the options that were given into the constructor's keywords."""
        arguments: dict[str, Any] = {}
        for setting in self.settings:
            arguments.update(setting.from_options(given))
        return arguments


def seating_to_json(seating: Seating | None) -> Document:
    return {"seating": seating._asdict()} if seating else {}


def seating_from_json(record: Document) -> Seating | None:
    if "seating" not in record:
        return None
    people, bot = record["seating"]["people"], record["seating"]["bot"]
    return Seating(integer("the number of people", people, 1), str(bot))


def kind_of(game: object) -> GameKind:
    """Return the kind of a game, or of a game's class."""
    kind: GameKind = game._kind  # type: ignore[attr-defined]  # noqa: SLF001
    return kind


def has_kind(game: object) -> bool:
    """Tell whether an object is a game that can be saved, or the class of one."""
    return isinstance(getattr(game, "_kind", None), GameKind)
