"""What the built-in games share: the deal, and a log from which they can be replayed."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, TypeVar, cast

from linmodseq._support.errors import LinmodseqError, RuleError
from linmodseq._support.random import Seed, shuffled
from linmodseq._support.wording import function_name
from linmodseq.games._core.dealing import check_no_seed, check_whole_deck
from linmodseq.games._core.protocols import M
from linmodseq.games._core.seats import Seating, players_argument, read_players
from linmodseq.games._core.settings import arguments_of, notable_arguments, setting, settings_of
from linmodseq.games._core.storable import Document, StorableGame, StorableState

C = TypeVar("C", bound=Hashable)
S = TypeVar("S", bound=StorableState)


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


def players_setting() -> Any:
    return setting(2, read=read_players, argument=lambda game: list(game.players))


class BuiltInGame(StorableGame, Generic[C, S]):
    """A game with its own engine, for cards of type ``C`` and states of type ``S``.

    A subclass is a frozen dataclass with ``eq=False`` and ``repr=False``, a `setting` for each
    field, and an `About`. Games with equal settings are equal.
    """

    if TYPE_CHECKING:  # each game declares these, as fields in its own order

        @property
        def players(self) -> tuple[str, ...]: ...
        @property
        def teams(self) -> tuple[str, ...]: ...

    def __post_init__(self) -> None:
        for name, each in settings_of(self).items():
            if each.read:
                self._keep(name, each.read(getattr(self, name)))

    def _keep(self, name: str, value: object) -> None:
        vars(self)[name] = value

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat; the same as `players`."""
        return self.players

    @property
    def sides(self) -> tuple[int, ...]:
        """Each seat's team, as an index into `teams`; with no teams, the seat itself."""
        return tuple(range(len(self.players)))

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

    def _first_state(self, record: Document) -> S:
        return BuiltInGame.start(self, order=record["order"])

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and arguments_of(self) == arguments_of(other)

    def __hash__(self) -> int:
        return hash(self.players)

    def __repr__(self) -> str:
        arguments = notable_arguments(self) | {"players": players_argument(self.players)}
        keywords = {each.name for each in fields(cast("Any", self)) if each.kw_only}
        texts = [
            (f"{name}=" if name in keywords else "")
            + (function_name(value) if callable(value) else repr(value))
            for name, value in arguments.items()
        ]
        return f"{type(self).__name__}({', '.join(texts)})"

    def __getstate__(self) -> dict[str, Any]:
        """Leave out what is cached."""
        cached = [n for n in vars(self) if isinstance(getattr(type(self), n, 0), cached_property)]
        return {name: value for name, value in vars(self).items() if name not in cached}


class BuiltInState(StorableState, Generic[M]):
    """A state with a log of its deal and its moves."""

    __slots__ = ()

    game: BuiltInGame[Any, Any]
    _log: Log[M] | None

    @abstractmethod
    def play(self, move: M | str, /) -> Self:
        """Return the state after a move, or its text."""

    def _replay(self, move: M | str, place: object = None) -> Self:
        return self.play(move)

    def _record(self) -> Document:
        log = self._whole_log
        return {
            "order": [str(card) for card in log.order],
            "reshuffles": [[str(card) for card in stock] for stock in log.reshuffles],
            "moves": [str(move) for move in log.moves],
        }

    @property
    def _whole_log(self) -> Log[M]:
        if self._log is None:
            raise LinmodseqError("this state was made up by sample(), so it has no history")
        return self._log

    @property
    def _seating(self) -> Seating | None:
        return self._whole_log.seating

    def _seated(self, seating: Seating | None) -> Self:
        log = replace(self._whole_log, seating=seating)
        return replace(self, _log=log)  # type: ignore[type-var]  # every state is a dataclass

    @abstractmethod
    def view(self, player: SupportsIndex | str | None, /) -> Any:
        """Return what a player knows, by seat or name; None gives the public table."""

    @property
    def history(self) -> tuple[M, ...]:
        """The moves so far.

        >>> print(*games.Rummy(Rules(Pack(7, 2))).start().play("draw").history)
        draw
        """
        return self._whole_log.moves

    def undo(self) -> Self:
        """Return the state before the last move.

        >>> state = games.Rummy(Rules(Pack(7, 2))).start()
        >>> state.play("draw").undo() == state
        True
        """
        log = self._whole_log
        if not log.moves:
            raise RuleError("no move has been made, so there is none to undo")
        state: Self = self.game._deal(log.order)  # noqa: SLF001
        for move in log.moves[:-1]:
            state = state._replay(move)
        return state._seated(log.seating)  # noqa: SLF001

    def __repr__(self) -> str:
        return repr(self.view(None))

    def _repr_html_(self) -> str:
        html: str = self.view(None)._repr_html_()
        return html
