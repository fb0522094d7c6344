"""What the built-in games share: the deal, and a log from which they can be replayed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Generic, Self, SupportsIndex, TypeVar

from linmodseq._support.errors import LinmodseqError, RuleError
from linmodseq._support.random import Seed, shuffled
from linmodseq.games._core.dealing import check_no_seed, check_whole_deck
from linmodseq.games._core.kind import GameKind, seating_from_json, seating_to_json
from linmodseq.games._core.protocols import M
from linmodseq.games._core.seats import PlayersLike, Seating, read_players
from linmodseq.games._core.settings import Document, PlayersSetting, Setting

C = TypeVar("C", bound=Hashable)
S = TypeVar("S")
B = TypeVar("B", bound="BuiltInState[Any]")


@dataclass(slots=True, unsafe_hash=True)  # immutable in use; frozen=True would slow each move
class Log(Generic[M]):
    """The deck as it was dealt, the moves since, and each stock that a reshuffle made.

    Cards and moves are saved as their ``str``.
    """

    order: tuple[object, ...]
    moves: tuple[M, ...] = ()
    reshuffles: tuple[tuple[object, ...], ...] = ()
    seating: Seating | None = field(default=None, compare=False)


def logged(log: Log[M] | None, move: M, reshuffle: tuple[object, ...] = ()) -> Log[M] | None:
    """Add a move, and any reshuffle that it caused. A sampled state has no log to add to."""
    if log is None:
        return None
    reshuffles = (*log.reshuffles, reshuffle) if reshuffle else log.reshuffles
    return Log(log.order, (*log.moves, move), reshuffles, log.seating)


class BuiltInGame(ABC, Generic[C, S]):
    """A game that can be saved, with cards of type ``C`` and states of type ``S``.

    A subclass declares a `BuiltInKind`, and a `Setting` for each argument of its constructor,
    which stores the validated arguments in ``_values``. Games with equal settings are equal.
    """

    __slots__ = ("_values",)

    _kind: ClassVar[BuiltInKind]

    players = PlayersSetting("The players' names, by seat.")

    def __init__(self, players: PlayersLike) -> None:
        self._values: dict[str, Any] = {"players": read_players(players)}

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat; the same as `players`."""
        return self.players

    @property
    def teams(self) -> tuple[str, ...]:
        """The teams' names, if there are teams."""
        return ()

    @property
    def sides(self) -> tuple[int, ...]:
        """Each seat's team, as an index into `teams`; with no teams, the seat itself."""
        return tuple(range(len(self.players)))

    @property
    @abstractmethod
    def hand_size(self) -> int:
        """The number of cards dealt to each player."""

    @abstractmethod
    def _deck(self) -> Sequence[C]:
        """List every card, always in the same order."""

    @abstractmethod
    def _read_order(self, order: Any) -> Sequence[C]:
        """Parse ``order=``, whose cards may be given as text."""

    @abstractmethod
    def _deal(self, order: tuple[C, ...]) -> S:
        """Deal a whole hand at a time from the front, and start a `Log`."""

    def start(self, seed: Seed = None, *, order: Iterable[C | str] | str | None = None) -> S:
        """Deal a game. With no seed, the deal is unpredictable.

        ``order`` gives the whole deck instead, from the top; it is dealt a whole hand at a time.

        >>> game = games.Rummy(Rules(Pack(5, 2)), hand_size=3)
        >>> print(game.start(order=Pack(5, 2)).view(1).hand)
        03 04 10
        """
        deck = self._deck()
        if order is None:
            return self._deal(shuffled(deck, seed))
        check_no_seed(seed)
        cards = tuple(self._read_order(order))
        check_whole_deck(cards, deck)
        return self._deal(cards)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BuiltInGame):
            return NotImplemented
        return type(self) is type(other) and self._values == other._values

    def __hash__(self) -> int:
        return hash((self._kind.name, self.players))

    def __repr__(self) -> str:
        return self._kind.to_source(self)


class BuiltInState(ABC, Generic[M]):
    """A state with a log of its deal and its moves."""

    __slots__ = ()

    game: BuiltInGame[Any, Any]
    _log: Log[M] | None

    @abstractmethod
    def play(self, move: M | str, /) -> Self:
        """Return the state after a move, or its text."""

    def _replay(self, move: M | str) -> Self:
        """Play a recorded move, which the rules of an older version may have allowed."""
        return self.play(move)

    @abstractmethod
    def view(self, player: SupportsIndex | str | None, /) -> Any:
        """Return what a player knows, by seat or name; None gives the public table."""

    @property
    def history(self) -> tuple[M, ...]:
        """The moves so far.

        >>> print(*games.Rummy(Rules(Pack(7, 2))).start().play("draw").history)
        draw
        """
        return log_of(self).moves

    def undo(self) -> Self:
        """Return the state before the last move.

        >>> state = games.Rummy(Rules(Pack(7, 2))).start()
        >>> state.play("draw").undo() == state
        True
        """
        log = log_of(self)
        if not log.moves:
            raise RuleError("no move has been made, so there is none to undo")
        state: Self = self.game._deal(log.order)  # noqa: SLF001
        for move in log.moves[:-1]:
            state = _replayed(state, move)
        return seated(state, log.seating)

    def __repr__(self) -> str:
        return repr(self.view(None))

    def _repr_html_(self) -> str:
        html: str = self.view(None)._repr_html_()
        return html


def log_of(state: BuiltInState[M]) -> Log[M]:
    log = state._log  # noqa: SLF001
    if log is None:
        raise LinmodseqError("this state was made up by sample(), so it has no history")
    return log


def seated(state: B, seating: Seating | None) -> B:
    """Note who plays at the terminal, to be saved with this state and those after it."""
    log = replace(log_of(state), seating=seating)
    return replace(state, _log=log)  # type: ignore[type-var]  # every state is a dataclass


def _replayed(state: B, move: object) -> B:
    return state._replay(move)  # noqa: SLF001


class BuiltInKind(GameKind):
    """A `BuiltInGame`: its settings are class attributes, and its states are saved as their log."""

    @cached_property
    def settings(self) -> Sequence[Setting[Any]]:
        return [getattr(self.game_class, name) for name in self._signature.parameters]

    def values(self, game: BuiltInGame[Any, Any]) -> Mapping[str, Any]:
        return {setting.name: setting.stored(game) for setting in self.settings}

    def is_state(self, state: object) -> bool:
        return isinstance(state, BuiltInState)

    def record(self, state: Any) -> Document:
        log = log_of(state)
        return {
            "order": [str(card) for card in log.order],
            "reshuffles": _reshuffles_as_text(log),
            "moves": [str(move) for move in log.moves],
            **seating_to_json(log.seating),
        }

    def first_state(self, game: Any, record: Document) -> Any:
        # Not game.start: if a subclass's start() plays moves, they are in the record already.
        state = BuiltInGame.start(game, order=record["order"])
        return seated(state, seating_from_json(record))

    def seating(self, state: Any) -> Seating | None:
        return log_of(state).seating

    def seated(self, state: Any, seating: Seating | None) -> Any:
        return seated(state, seating)

    def replay(self, state: Any, move: str, place: object = None) -> Any:
        return _replayed(state, move)

    def check_replay(self, state: Any, record: Document) -> None:
        if _reshuffles_as_text(log_of(state)) != record.get("reshuffles"):
            raise LinmodseqError("its reshuffles are not those that its moves make")


def _reshuffles_as_text(log: Log[Any]) -> list[list[str]]:
    return [[str(card) for card in stock] for stock in log.reshuffles]
