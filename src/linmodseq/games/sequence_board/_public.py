"""What every player sees, and the rules of a move. A dealt game and the companion share it.

The built-in bots know nothing that a user's bot could not, but read these bits for speed.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple, Protocol

from linmodseq._support.errors import RuleError
from linmodseq.games.sequence_board._board import (
    CORNERS,
    JACKS,
    LINE_CALLED,
    LINE_NAME,
    LINES_THROUGH,
    ONE_EYED,
    PLAYABLE,
    SQUARE_AT,
    TWO_EYED,
    each_square,
    fifth_squares,
)
from linmodseq.games.sequence_board._layout import STANDARD, BoardLayout
from linmodseq.games.sequence_board._move import PASS, SequenceBoardMove, move_of

# The game is then drawn. With no limit, reshuffled jacks could remove chips for ever.
MOST_TURNS = 1000

Lines = tuple[int, ...]


class PublicState(NamedTuple):
    """All that everybody sees. ``chips`` and the finished ``lines`` have an item for each side."""

    seats: int
    player: int
    chips: tuple[int, ...]
    lines: tuple[Lines, ...]
    discards: tuple[str, ...] = ()
    has_exchanged: bool = False
    passes: int = 0
    turns: int = 0
    winner: int | None = None
    layout: BoardLayout = STANDARD
    # Only at a real board: a seat appears here once for each draw that it forgot.
    missed_draws: tuple[int, ...] = ()

    @classmethod
    def empty(cls, seats: int, sides: int, layout: BoardLayout, first: int = 0) -> PublicState:
        return cls(seats, player=first, chips=(0,) * sides, lines=((),) * sides, layout=layout)

    @property
    def side(self) -> int:
        return self.player % len(self.chips)

    @property
    def lines_to_win(self) -> int:
        return 2 if len(self.chips) == 2 else 1

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.passes == self.seats or self.turns == MOST_TURNS

    @property
    def scores(self) -> tuple[int, ...]:
        # The sides take the seats in turn, so their scores repeat.
        return tuple(map(len, self.lines)) * (self.seats // len(self.lines))

    @property
    def winners(self) -> tuple[int, ...]:
        return () if self.winner is None else tuple(range(self.winner, self.seats, len(self.chips)))

    @property
    def open_squares(self) -> int:
        return PLAYABLE ^ sum(self.chips)

    def locked_squares(self, side: int) -> int:
        squares = 0
        for line in self.lines[side]:
            squares |= line
        return squares

    def targets(self, card: str) -> int:
        """Return the squares on which the player could play a card."""
        if card in ONE_EYED:
            others = (side for side in range(len(self.chips)) if side != self.side)
            return sum(self.chips[side] & ~self.locked_squares(side) for side in others)
        return (
            self.open_squares if card in TWO_EYED else self.open_squares & self.layout.squares[card]
        )

    def dead_cards(self, hand: Sequence[str]) -> list[str]:
        """List the cards that the player could exchange now."""
        if self.has_exchanged:
            return []
        free, squares = self.open_squares, self.layout.squares
        return [card for card in hand if not squares[card] & free and card not in JACKS]

    def outcomes(self, side: int, square: int) -> list[Lines]:
        """List each set of finished lines that a chip on a square could leave a side with.

        The list is empty if the chip finishes no new line.
        """
        lacking = ~(self.chips[side] | CORNERS | square)
        made = [line for line in LINES_THROUGH[square] if not line & lacking]
        if not made:
            return []
        # Any two lines that share at most one square count, even if neither is the line that was
        # locked. So nine in a row is always two lines.
        whole = [*self.lines[side], *(line for line in LINE_NAME if not line & lacking)]
        for one, other in combinations(whole, 2):
            if (one & other).bit_count() <= 1:
                return [(one, other)]
        if self.lines[side]:
            return []
        return [(line,) for line in (made if self.lines_to_win == 2 else made[:1])]

    def finishing_squares(self, side: int, among: int) -> int:
        """Return the squares in ``among`` on which a side's chip would finish a line."""
        squares = fifth_squares(self.chips[side] | CORNERS) & among
        if not squares:
            return 0
        return sum(square for square in each_square(squares) if self.outcomes(side, square))

    def plays(self, card: str, square: int) -> list[SequenceBoardMove]:
        """List the ways to play a card on a square: one, or one for each five that could lock."""
        outcomes = [] if card in ONE_EYED else self.outcomes(self.side, square)
        if len(outcomes) < 2:
            return [move_of(card, square, 0, self.layout)]
        return [move_of(card, square, line, self.layout) for (line,) in outcomes]

    def moves(self, hand: Sequence[str]) -> tuple[SequenceBoardMove, ...]:
        if self.is_over:
            return ()
        cards = list(dict.fromkeys(hand))
        moves = [move_of(card) for card in self.dead_cards(cards)]
        fifths = fifth_squares(self.chips[self.side] | CORNERS)
        for card in cards:
            for square in each_square(self.targets(card)):
                if square & fifths:
                    moves += self.plays(card, square)
                else:
                    moves.append(move_of(card, square, 0, self.layout))
        return tuple(moves) or (PASS,)

    def after(
        self, move: SequenceBoardMove, hand: Sequence[str] | None
    ) -> tuple[PublicState, SequenceBoardMove]:
        """Validate a move, and return the next state and the move as `moves` lists it.

        ``hand`` is None if the player's hand is unknown.
        """
        card = move.card
        if card is None:
            if hand is not None and (first := self.moves(hand)[0]) != PASS:
                raise RuleError(f"a player passes only with no legal move, and {first} is one")
            return self._next_turn(self.chips, self.lines, None), move
        if hand is not None and card not in hand:
            raise RuleError(f"{card} is not in the hand, which is {' '.join(hand)}")
        if move.square is None:
            return self._exchange(card), move
        square, side = SQUARE_AT[move.square], self.side
        if not square & self.targets(card):
            raise RuleError(self._why_not_playable(card, square))
        if card in ONE_EYED:
            if move.locking:
                raise RuleError("a one-eyed jack removes a chip, so it locks no line")
            kept = tuple([chips & ~square for chips in self.chips])
            return self._next_turn(kept, self.lines, card), move
        chips, lines = list(self.chips), list(self.lines)
        chips[side] |= square
        outcomes = self.outcomes(side, square)
        if outcomes or move.locking:
            lines[side] = self._lines_after(move, square, outcomes)
            move = move if len(outcomes) > 1 else move_of(card, square, 0, self.layout)
        return self._next_turn(tuple(chips), tuple(lines), card), move

    def _next_turn(
        self, chips: tuple[int, ...], lines: tuple[Lines, ...], card: str | None
    ) -> PublicState:
        side = self.side
        return PublicState(  # by position, as keywords would slow every move
            self.seats,
            (self.player + 1) % self.seats,
            chips,
            lines,
            (*self.discards, card) if card else self.discards,
            False,  # has_exchanged
            0 if card else self.passes + 1,
            self.turns + 1,
            side if len(lines[side]) >= self.lines_to_win else None,  # winner
            self.layout,
            self.missed_draws,
        )

    def _exchange(self, card: str) -> PublicState:
        if self.has_exchanged:
            raise RuleError("only one dead card may be exchanged in a turn")
        if card in JACKS:
            raise RuleError("only a dead card may be exchanged, and a jack is never dead")
        if free := self.targets(card):
            label = self.layout.label[next(each_square(free))]
            raise RuleError(f"only a dead card may be exchanged, and {label} is open")
        return self._replace(discards=(*self.discards, card), has_exchanged=True)

    def _lines_after(self, move: SequenceBoardMove, square: int, outcomes: list[Lines]) -> Lines:
        """Pick the outcome that the move names, or raise if it must name one and does not."""
        if move.locking:
            line = LINE_CALLED[move.locking]
            if not outcomes or line & ~(self.chips[self.side] | CORNERS) != square:
                label = self.layout.label[square]
                raise RuleError(f"{move.locking} is not a new line that {label} finishes")
            return (line,) if len(outcomes) > 1 else outcomes[0]
        if len(outcomes) > 1:
            choices = " or ".join(f"{move} locking {LINE_NAME[line]}" for (line,) in outcomes)
            raise RuleError(f"that makes more than five in a row; say which five lock: {choices}")
        return outcomes[0]

    def _why_not_playable(self, card: str, square: int) -> str:
        label = self.layout.label[square]
        if card not in ONE_EYED:
            return f"{label} is taken, and a chip goes only on an open square"
        if square & self.open_squares:
            return f"a one-eyed jack removes an opposing chip, but {label} is open"
        if square & self.chips[self.side]:
            return f"a one-eyed jack removes an opposing chip, but {label} is the player's side's"
        return f"{label} is in a finished line, so its chip cannot be removed"


class BotView(Protocol):
    """A `SequenceBoardView`, which the bots cannot import because its module imports them."""

    @property
    def seat(self) -> int | None: ...

    @property
    def hand(self) -> tuple[str, ...]: ...

    @property
    def _public(self) -> PublicState: ...


def public_of(view: BotView) -> PublicState:
    return view._public  # noqa: SLF001


def public_for_bot(view: BotView) -> PublicState:
    """Return the public state, or raise if the view's seat has no move to make."""
    public = public_of(view)
    if view.seat != public.player or public.is_over:
        raise RuleError("a bot needs the view of the player whose turn it is, before the end")
    return public
