"""The game, its state, its view and its companion, whose types all refer to one another.

The rules are in `_public` and, for the companion, `_real_board`.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import chain
from typing import Any, NamedTuple, SupportsIndex, cast

from linmodseq._support.arguments import integer, wrong_type
from linmodseq._support.errors import LinmodseqError, RuleError
from linmodseq._support.random import Seed, generator, shuffled
from linmodseq.games._core.about import About
from linmodseq.games._core.built_in import BuiltInGame, BuiltInState, Log, logged, players_setting
from linmodseq.games._core.dealing import dealt, reshuffled, secret_of
from linmodseq.games._core.described import Described, description_of
from linmodseq.games._core.description import Description, Words
from linmodseq.games._core.protocols import Bot
from linmodseq.games._core.seats import PlayersLike, TeamNames, as_given, read_seat
from linmodseq.games._core.settings import Converted, setting
from linmodseq.games._core.storable import Document, StorableState
from linmodseq.games._trials.bots import find_bot
from linmodseq.games.sequence_board._board import (
    COORDINATE,
    DECK,
    LINE_NAME,
    Cards,
    as_hand,
    each_square,
    without,
)
from linmodseq.games.sequence_board._controls import SequenceBoardControls
from linmodseq.games.sequence_board._display import MARKS, describe
from linmodseq.games.sequence_board._greedy import greedy
from linmodseq.games.sequence_board._layout import STANDARD, BoardLayout
from linmodseq.games.sequence_board._layout_reading import LayoutLike, read_layout, text_of_file
from linmodseq.games.sequence_board._minimal import MinimalBot, grid
from linmodseq.games.sequence_board._move import SequenceBoardMove
from linmodseq.games.sequence_board._public import PublicState, public_of
from linmodseq.games.sequence_board._reading import read_cards, read_move
from linmodseq.games.sequence_board._real_board import NOTHING_TO_DRAW, RealBoard, check_first_hand
from linmodseq.games.sequence_board._search import SEARCH

_HAND_SIZES = {2: 7, 3: 6, 4: 6, 6: 5, 8: 4, 9: 4, 10: 3, 12: 3}
_HOW_TO_MOVE = """\
  Ks1, b4              a card on its first square in reading order, or a column and a row
  Jc on 10d1           a two-eyed jack (Jc, Jd) on any open square
  Js removes 2h2       a one-eyed jack (Js, Jh) on an opposing chip
  Ks1 locking b2-b6    which five lock, where there are more in a row
  exchange Ks, pass    change a dead card; pass when there is no other move
On the board, * marks your cards' squares, (X) is a chip, and [X] a chip in a finished line."""
_RULE_SHEET = """\
Make lines of five chips: across, down or diagonally.

In your turn, play a card, put a chip on an open square that shows it, and draw. The corners count
for every side. A two-eyed jack (clubs or diamonds) puts a chip on any open square. A one-eyed jack
(spades or hearts) removes an opponent's chip, unless it is in a finished line. Once in a turn, you
may exchange a card whose squares are both covered.

With two sides, the first to make two lines wins; they may share one chip. With three sides, one
line wins."""


@dataclass(frozen=True, eq=False, repr=False)
class SequenceBoard(BuiltInGame[str, "SequenceBoardState"]):
    """Sequence, the board game: cover squares with chips to make lines of five.

    >>> game = games.SequenceBoard(6, teams=3)
    >>> game.teams, game.sides, game.hand_size
    (('X', 'O', 'V'), (0, 1, 2, 0, 1, 2), 5)

    Args:
        players: 2, 3, 4, 6, 8, 9, 10 or 12, or that many names.
        teams: 2 or 3 equal sides, in alternating seats; by default 2, or 3 for 3 or 9 players. The
            attribute has their names, which are the marks of their chips.
        layout: the cards of another edition's board: ten rows, as text or lists, or a dict like
            the attribute, which has the card on each square from ``"a1"``, and None on a corner.
    """

    players: Converted[PlayersLike, tuple[str, ...]] = players_setting()
    _: KW_ONLY
    teams: Converted[SupportsIndex | None, tuple[str, ...]] = setting(
        None, "2 or 3", argument=lambda game: len(game.teams)
    )
    layout: Converted[LayoutLike | None, dict[str, str | None]] = setting(
        None,
        "a file with another board's cards, a row on each line",
        parse=text_of_file,
        argument=lambda game: None if game._layout is STANDARD else game._layout.rows(),  # noqa: SLF001
        worded=lambda rows: (),  # the board is in sight
        is_minor=True,
    )

    _about = About(
        "sequence",
        _HOW_TO_MOVE,
        _RULE_SHEET,
        summary="Sequence, the board game: lines of five chips",
        title="Sequence",
        has_fixed_moves=True,
        controls=SequenceBoardControls,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        seats, teams = len(self.players), as_given(self.teams)
        if seats not in _HAND_SIZES:
            raise LinmodseqError(
                "Sequence is for two or three equal teams, so for 2, 3, 4, 6, 8, 9, 10 or 12 "
                f"players, not {seats}"
            )
        usual_teams = 3 if seats % 2 else 2
        count = usual_teams if teams is None else integer("teams", teams, 2, 3)
        if seats % count:
            raise LinmodseqError(f"{seats} players cannot make {count} equal teams")
        layout = STANDARD if self.layout is None else read_layout(self.layout)
        self._keep("teams", TeamNames.of(MARKS[:count], teams))
        self._keep("layout", layout.by_square())
        self._keep("_board_layout", layout)

    @property
    def _layout(self) -> BoardLayout:
        return cast("BoardLayout", vars(self)["_board_layout"])

    @property
    def sides(self) -> tuple[int, ...]:
        """Each seat's team, as an index into `teams`."""
        return tuple(seat % len(self.teams) for seat in range(len(self.players)))

    @property
    def hand_size(self) -> int:
        """The number of cards in a hand."""
        return _HAND_SIZES[len(self.players)]

    @property
    def bots(self) -> Mapping[str, Bot[SequenceBoardView, SequenceBoardMove]]:
        """The bots ``"minimal"``, ``"greedy"`` and ``"search"``."""
        return {"minimal": MinimalBot(), "greedy": greedy, "search": SEARCH}

    def companion(self, hand: str | Iterable[str], *, first: SupportsIndex | str = 0) -> Companion:
        """Follow a game at a real board, for the player in seat 0.

        >>> game = games.SequenceBoard(["Me", "Bo"])
        >>> game.companion(hand="Ks 2h 2h 7c 9d Qd Jc", first="Bo").play("10d1").view.chips
        {'h6': 1}

        Args:
            hand: the cards that were dealt to that player.
            first: the seat or the name of the player who starts.
        """
        cards, seat = as_hand(read_cards("hand", hand)), read_seat(self.players, first)
        if seat is None:
            raise wrong_type("first", "a seat or a player's name", first)
        check_first_hand(cards, len(self.players), self.hand_size)
        public = PublicState.empty(len(self.players), len(self.teams), self._layout, seat)
        return Companion(SequenceBoardView(self, public, 0, cards))

    def _first_state(self, record: Document) -> Any:
        if "companion" in record:
            return SequenceBoard.companion(self, **record["companion"])
        return super()._first_state(record)

    def _deck(self) -> Sequence[str]:
        return DECK

    def _read_order(self, order: Any) -> Sequence[str]:
        return read_cards("order", order)

    def _deal(self, order: tuple[str, ...]) -> SequenceBoardState:
        seats = len(self.players)
        hands, stock = dealt(order, [self.hand_size] * seats)
        public, held = (
            PublicState.empty(seats, len(self.teams), self._layout),
            tuple(map(as_hand, hands)),
        )
        return SequenceBoardState(self, public, held, stock, secret_of(order), Log(order))


@dataclass(frozen=True, repr=False)
class _StateOrView:
    """The members that a state and a view share."""

    game: SequenceBoard
    _public: PublicState

    @property
    def player(self) -> int:
        """The seat whose turn it is."""
        return self._public.player

    @property
    def scores(self) -> tuple[int, ...]:
        """The number of lines that each seat's side has finished."""
        return self._public.scores


@dataclass(frozen=True, repr=False)
class SequenceBoardState(_StateOrView, BuiltInState[SequenceBoardMove]):
    """A whole position, from `SequenceBoard.start`. It prints as the public table.

    >>> state = games.SequenceBoard().start(seed=1)
    >>> state = state.play(state.moves()[0])
    >>> state.player, state.scores, state.is_over
    (1, (0, 0), False)
    """

    _hands: tuple[Cards, ...]
    _stock: Cards
    _secret: bytes
    _log: Log[SequenceBoardMove] | None

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        return self._public.is_over

    @property
    def is_stalled(self) -> bool:
        """Whether the game is drawn."""
        return self.is_over and not self.winners

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats of the side that won, if one has."""
        return self._public.winners

    def moves(self) -> tuple[SequenceBoardMove, ...]:
        """List every legal move.

        >>> len(games.SequenceBoard().start().moves()) > 1
        True
        """
        return self._public.moves(self._hands[self.player])

    def play(self, move: SequenceBoardMove | str, /) -> SequenceBoardState:
        """Return the state after a move, or its text, and the draw that follows it.

        >>> games.SequenceBoard().start().play("pass")
        Traceback (most recent call last):
        linmodseq.RuleError: a player passes only with no legal move, and ... is one
        """
        seat, hands, stock = self._public.player, list(self._hands), self._stock
        public, move = self._public.after(read_move(move, self._public, hands[seat]), hands[seat])
        new_stock: Cards = ()
        if move.card:
            if not stock:
                stock = new_stock = reshuffled(public.discards, self._secret)
                public = public._replace(discards=())
            hands[seat] = as_hand((*without(hands[seat], move.card), stock[0]))
            stock = stock[1:]
        log = logged(self._log, move, new_stock)
        return SequenceBoardState(self.game, public, tuple(hands), stock, self._secret, log)

    def view(self, player: SupportsIndex | str | None, /) -> SequenceBoardView:
        """Return what a seat or a named player may know; None gives the public table.

        >>> len(games.SequenceBoard(["Ada", "Bo", "Cy"]).start().view("Bo").hand)
        6
        """
        seat = read_seat(self.game.players, player)
        return SequenceBoardView(
            self.game, self._public, seat, () if seat is None else self._hands[seat]
        )

    def cards(self) -> Cards:
        """List every card: in the hands, the stock and the discards.

        >>> len(games.SequenceBoard().start().cards())
        104
        """
        return (*chain(*self._hands), *self._stock, *self._public.discards)


@dataclass(frozen=True, repr=False)
class SequenceBoardView(_StateOrView, Described):
    """What one player may know, and all that a bot is given. It prints as the board and the hand.

    >>> view = games.SequenceBoard().companion(hand="Ks Ks 2h 3h 4h 5h 6h").play("Ks1").view
    >>> view.chips, view.lines, view.discards
    ({'b4': 0}, ((), ()), ('Ks',))
    """

    seat: int | None
    hand: Cards

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        full, missed = self.game.hand_size, self._public.missed_draws
        return tuple(
            len(self.hand) if seat == self.seat else full - missed.count(seat)
            for seat in range(self._public.seats)
        )

    @property
    def stock_size(self) -> int:
        """How many cards are left to draw."""
        return len(DECK) - sum(self.hand_sizes) - len(self.discards)

    @property
    def chips(self) -> dict[str, int]:
        """The side whose chip is on each covered square."""
        by_side = enumerate(self._public.chips)
        return {
            COORDINATE[square]: side for side, chips in by_side for square in each_square(chips)
        }

    @property
    def lines(self) -> tuple[tuple[str, ...], ...]:
        """Each side's finished lines, by their ends, such as ``"b2-b6"``."""
        return tuple(tuple(LINE_NAME[line] for line in lines) for lines in self._public.lines)

    @property
    def discards(self) -> Cards:
        """The cards played or exchanged since the stock was last refilled, oldest first."""
        return self._public.discards

    def moves(self) -> tuple[SequenceBoardMove, ...]:
        """List every legal move, or none if it is not this player's turn.

        >>> games.SequenceBoard().start().view(1).moves()
        ()
        """
        return self._public.moves(self.hand) if self.seat == self.player else ()

    def sample(self, seed: Seed = None) -> SequenceBoardState:
        """Make up a whole state that fits this view, by dealing the unseen cards at random.

        >>> view = games.SequenceBoard().start().view(0)
        >>> view.sample(seed=1).view(0) == view
        True
        """
        rng = generator(seed)
        unseen = list(DECK)
        for card in self.hand + self.discards:
            unseen.remove(card)
        others = [size for seat, size in enumerate(self.hand_sizes) if seat != self.seat]
        hands, stock = dealt(shuffled(unseen, rng), others)
        if self.seat is not None:
            hands.insert(self.seat, self.hand)
        held = tuple(map(as_hand, hands))
        return SequenceBoardState(self.game, self._public, held, stock, rng.bytes(8), None)

    def _describe(self) -> Description:
        return describe(self._public, self.game.players, self.seat, self.hand)


class _Entry(NamedTuple):
    """A line of a companion's history. The action names no player, and is saved as its ``str``."""

    before: SequenceBoardView
    action: SequenceBoardMove | str


@dataclass(frozen=True, repr=False)
class Companion(Described, StorableState):
    """A real board, from `SequenceBoard.companion`. Like a state, it never changes.

    >>> companion = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc")
    >>> companion = companion.play("Ks1").draw("10d1").play("2h2")
    >>> companion.history
    ('Player 1: Ks1', 'Player 1: draw 10d', 'Player 2: 2h2')

    Attributes:
        view: the board and the hand, as a `SequenceBoardView` from seat 0.
        history: what has been entered, in words.
    """

    view: SequenceBoardView
    history: tuple[str, ...] = ()
    _entries: tuple[_Entry, ...] = field(default=(), compare=False)

    @property
    def game(self) -> SequenceBoard:
        """The game that is being followed."""
        return self.view.game

    @property
    def player(self) -> int:
        """The seat whose move is next; 0 is the user."""
        return self.view.player

    @property
    def must_draw(self) -> bool:
        """Whether the user's draw has to be entered before the next move."""
        return self._board.must_draw

    @property
    def is_over(self) -> bool:
        """Whether the game is won or drawn."""
        return public_of(self.view).is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats of the side that won, if one has."""
        return public_of(self.view).winners

    def play(self, move: SequenceBoardMove | str, /) -> Companion:
        """Enter the move of the player whose turn it is, whoever that is.

        >>> companion = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc")
        >>> companion.play("Ks1").draw("10d").play("remove Ks1").view.chips
        {}
        """
        self._refuse_before_draw()
        board, move = self._board.after_move(move)
        return self._with_entry(board, move, f"{self.game.players[self.player]}: {move}")

    def draw(self, card: str, /) -> Companion:
        """Enter the card that the user drew, even late. A square's number after it is ignored.

        >>> companion = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc")
        >>> print(*companion.play("2h1").draw("10d1").view.hand)
        Ks 3h 9d 10d Qd 7c Jc
        """
        board, card = self._board.after_draw(card)
        return self._with_entry(board, f"draw {card}", f"{self.game.players[0]}: draw {card}")

    def skip_draw(self, player: SupportsIndex | str | None = None, /) -> Companion:
        """Enter that a player forgot to draw, and goes on with one card fewer.

        >>> companion = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc")
        >>> companion.play("Ks1").skip_draw().play("2h2").view.hand_sizes
        (6, 7)

        Args:
            player: a seat or a name; by default, whoever played or exchanged the last card.
        """
        seats_that_played = [
            entry.before.player
            for entry in self._entries
            if isinstance(entry.action, SequenceBoardMove) and entry.action.card
        ]
        if self.is_over or not seats_that_played:
            raise RuleError(NOTHING_TO_DRAW)
        seat = read_seat(self.game.players, player)
        if seat is None:
            seat = seats_that_played[-1]
        name = self.game.players[seat]
        board = self._board.after_missed_draw(seat, name, seats_that_played.count(seat))
        return self._with_entry(board, f"forgot {seat}", f"{name}: forgot to draw")

    def reshuffle(self) -> Companion:
        """Enter that the discards were shuffled into the stock before it ran out by our count.

        >>> companion = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc")
        >>> companion.play("Ks1").reshuffle().view.discards
        ()
        """
        return self._with_entry(self._board.after_reshuffle(), "reshuffle", "reshuffle")

    def undo(self) -> Companion:
        """Take back the last entry.

        >>> companion = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc")
        >>> companion.play("Ks2").undo() == companion
        True
        """
        if not self._entries:
            raise RuleError("nothing has been entered, so there is nothing to undo")
        return Companion(self._entries[-1].before, self.history[:-1], self._entries[:-1])

    def suggest(
        self, bot: str | Bot[SequenceBoardView, SequenceBoardMove] = "greedy", *, seed: Seed = None
    ) -> SequenceBoardMove:
        """Ask any bot for the user's move, without playing it.

        >>> print(games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc").suggest())
        3h1
        """
        _, choose = find_bot(self.game, bot)
        self._refuse_before_draw()
        if self.is_over:
            raise RuleError("the game is over")
        if self.player != 0:
            raise RuleError(f"the move of {self.game.players[self.player]} comes first")
        return choose(self.view, generator(seed))

    def grid(self) -> tuple[tuple[float, ...], ...]:
        """Return the rows of values that ``"minimal"`` uses.

        Own chips and corners are 1, opposing chips -1, open squares of a held card 0.33, the
        side's own finished lines -2, and the rest 0.

        >>> games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd 2s").grid()[0][:3]
        (1.0, 0.33, 0.0)
        """
        return grid(public_of(self.view), 0, self.view.hand)

    def _describe(self) -> Description:
        parts = description_of(self.view)
        return (*parts, Words("The card that was drawn comes next.")) if self.must_draw else parts

    def _record(self) -> Document:
        start = self._entries[0].before if self._entries else self.view
        return {
            "companion": {"hand": start.hand, "first": start.player},
            "moves": [str(entry.action) for entry in self._entries],
        }

    def _replay(self, move: str, place: object = None) -> Companion:
        word, _, rest = move.partition(" ")
        if word == "draw":
            return self.draw(rest)
        if word == "forgot" and rest.isdecimal():
            return self.skip_draw(int(rest))
        return self.reshuffle() if move == "reshuffle" else self.play(move)

    @property
    def _board(self) -> RealBoard:
        return RealBoard(public_of(self.view), self.view.hand, self.game.hand_size)

    def _refuse_before_draw(self) -> None:
        if self.must_draw:
            raise RuleError("the card that was drawn comes first; enter it with draw, or skip_draw")

    def _with_entry(
        self, board: RealBoard, action: SequenceBoardMove | str, words: str
    ) -> Companion:
        view = SequenceBoardView(self.game, board.public, 0, board.hand)
        entries = (*self._entries, _Entry(self.view, action))
        return Companion(view, (*self.history, words), entries)
