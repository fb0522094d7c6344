"""The commands of the companion, which follows a game of Sequence at a real board."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from linmodseq._support.errors import LinmodseqError, NotationError, RuleError
from linmodseq._support.random import Seed, generator
from linmodseq._support.typed_text import name_key
from linmodseq._support.wording import quoted
from linmodseq.games._core.text_drawer import ruled
from linmodseq.games._play.session import Event, Session
from linmodseq.games._storage.autosave import Autosave
from linmodseq.games._trials.bots import find_bot
from linmodseq.games.sequence_board import Companion, SequenceBoard, SequenceBoardMove
from linmodseq.games.sequence_board._board import COLUMNS
from linmodseq.games.sequence_board._reading import has_square_number, lone_jack, read_cards

_COMMANDS = """\
  (Enter)      play the suggested move
  hint [BOT]   suggest a move: minimal, greedy or search
  board, table show the board and your hand
  grid         show the values that the "minimal" bot gives the squares
  history      list what has been entered
  undo         take back the last entry
  reshuffle    note that the discards went back into the stock
  forgot [WHO] note that a player forgot to draw; by default, whoever played last
  draw CARD    enter a card that you drew late
  save FILE    save now; the first file named is saved again after every entry
  quit         stop"""
_GREETING = "Type each move and each card that you draw, or help."
_USER = 0  # the user's seat


class CompanionSession(Session):
    """One person enters every player's moves, and the bot suggests that person's own.

    Unless a game is resumed, the session asks for ``hand`` and ``first`` if they are not given.
    """

    def __init__(
        self,
        game: SequenceBoard,
        autosave: Autosave,
        bot: str,
        seed: Seed,
        how_to_move: str,
        *,
        hand: str | None = None,
        first: str | None = None,
    ) -> None:
        rng = generator(seed)
        super().__init__(autosave, find_bot(game, bot)[1], rng)
        self._game, self._how_to_move = game, how_to_move
        self._is_setting_up = self.state is None
        self._hand = None if hand is None else game.companion(hand).view.hand
        self._first = first
        self._jack: str | None = None  # a jack that was typed without its square
        self._doubtful: str | None = None  # an entry that may be a drawn card or the next move
        self._suggestion: SequenceBoardMove | None = None

    @property
    def prompt(self) -> str:
        if self._is_setting_up:
            if self._hand is None:
                return f"Your {self._game.hand_size} cards"
            return f"Who starts ({self._choices()})"
        if self._jack:
            return "Where?"
        if self._doubtful:
            return f"Did you draw {read_cards('card', self._doubtful)[0]}? (yes or no)"
        if self.state.is_over:
            return "Enter to finish, or undo"
        return "Card drawn (or forgot)" if self.state.must_draw else self._next_player

    def start(self) -> list[Event]:
        if not self._is_setting_up:
            self._go_to(self.state)
            self._reply("\n".join(["Resumed.", *self.state.history[-3:]]))
            self._announce(_GREETING)
        return self._take_events()

    def show(self) -> list[Event]:
        # A wrong ``first`` raises here, as it is an argument and cannot be asked for again.
        if self._is_setting_up and self._hand is not None and self._first is not None:
            self._begin(self._hand, self._first)
        return super().show()

    def _acting_seat(self) -> int:
        return _USER

    @property
    def _next_player(self) -> str:
        return str(self._game.players[self.state.player])

    @property
    def _is_users_move(self) -> bool:
        companion: Companion = self.state
        return companion.player == _USER and not companion.must_draw and not companion.is_over

    def _show_table(self) -> None:
        if self.state.is_over or self._is_users_move:
            self._events.append(Event("table", str(self.state), _USER))

    def _bots_view(self) -> Any:
        return self.state.view if self._is_users_move else None

    def _use_bots_move(self, move: Any) -> None:
        self._suggestion = move
        self._reply(f"Suggested (Enter plays it): {move}")

    def _go_to(self, state: Any) -> None:
        if state is not self.state:
            self._suggestion = self._doubtful = None
        super()._go_to(state)

    def _stop(self, *, may_drop: bool) -> None:
        self._jack = None
        super()._stop(may_drop=may_drop)

    def _obey(self, line: str, seat: int | None) -> None:
        jack, self._jack = self._jack, None
        if self._is_setting_up:
            self._set_up(line)
        elif report := self._report(line):
            self._reply(report())
            self._jack = jack
        elif jack:
            self._place_jack(jack, line)
        elif self._doubtful:
            self._settle(self._doubtful, line)
        else:
            self._enter(line)

    def _set_up(self, line: str) -> None:
        if self._hand is None:
            self._hand = self._game.companion(line).view.hand
        else:
            self._begin(self._hand, line)

    def _begin(self, hand: tuple[str, ...], first: str) -> None:
        is_new = self.state is None
        self._go_to(self._game.companion(hand, first=self._read_seat(first, "starts")))
        self._is_setting_up = False
        if is_new:
            self._announce(_GREETING)

    def _choices(self) -> str:
        return ", ".join(f"{number} {name}" for number, name in enumerate(self._game.players, 1))

    def _read_seat(self, text: str, verb: str) -> int:
        """Read a name, a number from 1, or "me"."""
        players = self._game.players
        seats = {"me": _USER} | {str(seat + 1): seat for seat in range(len(players))}
        seats |= {name_key(name): seat for seat, name in enumerate(players)}
        for key in (name_key(text), name_key(text.strip(" ."))):
            if key in seats:
                return seats[key]
        raise LinmodseqError(f"say who {verb} by name or number: {self._choices()}")

    def _report(self, line: str) -> Callable[[], object] | None:
        """Find the command on this line, if it is one that enters nothing."""
        companion: Companion = self.state
        word, rest = _split(line)
        reports: dict[str, Callable[[], object]] = {
            "help": lambda: f"{self._how_to_move}\n{_COMMANDS}",
            "hint": lambda: self._hint(rest),
            "board": lambda: companion,
            "table": lambda: companion,
            "grid": lambda: ruled(COLUMNS, ([f"{x:g}" for x in row] for row in companion.grid())),
            "history": lambda: "\n".join(companion.history) or "Nothing has been entered.",
            "save": lambda: self._autosave.save_as(line[len(line.split()[0]) :]),
        }
        return reports.get(word)

    def _hint(self, bot: str) -> SequenceBoardMove:
        companion: Companion = self.state
        if companion.must_draw:
            raise LinmodseqError("type the card that you drew first, as in Ks; a hint needs it")
        return companion.suggest(bot or self._bot, seed=self._rng)

    def _enter(self, line: str) -> None:
        companion: Companion = self.state
        word, rest = _split(line)
        if word == "undo":
            self._undo()
        elif word == "reshuffle":
            self._go_to(companion.reshuffle())
        elif word in ("forgot", "forget"):
            self._skip_draw(rest.removeprefix("to draw").strip())
        elif word in ("draw", "drew"):
            self._go_to(companion.draw(rest))
        elif not line and companion.is_over:
            self._stop(may_drop=True)
        elif not line:
            self._go_to(companion.play(self._suggestion) if self._suggestion else companion)
        elif companion.must_draw:
            self._enter_draw(line)
        elif lone_jack(line):
            self._jack = line
        else:
            self._go_to(companion.play(line))

    def _enter_draw(self, line: str) -> None:
        """Enter the drawn card, unless the user may have forgotten it and typed the next move."""
        companion: Companion = self.state
        is_move = _is_legal(companion.skip_draw(_USER), line)
        try:
            drawn = companion.draw(line)
        except NotationError:
            if not (is_move or lone_jack(line)):
                raise
            raise RuleError(
                f"{quoted(line)} is a move, but your draw comes first; type the card that you "
                "drew, or forgot if you drew none"
            ) from None
        if is_move and has_square_number(line):
            self._doubtful = line
            self._reply(
                f"{line} could be your draw, or the next move ({self._next_player}). "
                "Answer no if it is the move, and you forgot to draw."
            )
        else:
            self._go_to(drawn)

    def _settle(self, entry: str, answer: str) -> None:
        companion: Companion = self.state
        word, _ = _split(answer)
        if word == "undo":
            self._doubtful = None
            self._reply(f"Took back {entry}.")
        elif word in ("no", "n", "forgot", "forget"):
            self._go_to(companion.skip_draw(_USER).play(entry))
            self._reply("\n".join(f"{each}." for each in self.state.history[-2:]))
        elif word in ("yes", "y", ""):
            self._go_to(companion.draw(entry))
        elif lone_jack(answer) or _is_legal(companion.draw(entry), answer):
            # Going on to the next move means yes, for those who always type a square's number.
            self._go_to(companion.draw(entry))
            self._reply(f"{self.state.history[-1]}.")
            self._enter(answer)
        else:
            raise RuleError(f"type yes if {entry} was your draw, no if it was a move, or undo")

    def _undo(self) -> None:
        if self.state.history:
            self._reply(f"Took back {self.state.history[-1]}.")
            self._go_to(self.state.undo())
        else:
            self._reply("Took back the hand.")
            self._is_setting_up, self._hand, self._first = True, None, None

    def _skip_draw(self, who: str) -> None:
        companion = self.state.skip_draw(self._read_seat(who, "forgot") if who else None)
        self._reply(f"{companion.history[-1]}.")
        self._go_to(companion)

    def _place_jack(self, jack: str, line: str) -> None:
        word, _ = _split(line)
        if not line:
            self._jack = jack
        elif word in ("undo", "reshuffle"):
            self._reply(f"Took back {jack}.")
            self._go_to(self.state if word == "undo" else self.state.reshuffle())
        else:
            self._go_to(self.state.play(f"{jack} {line}"))


def _is_legal(companion: Companion, move: str) -> bool:
    try:
        companion.play(move)
    except LinmodseqError:
        return False
    return True


def _split(line: str) -> tuple[str, str]:
    """Give a line's first word and the rest, in lower case."""
    word, _, rest = " ".join(line.lower().rstrip(".").split()).partition(" ")
    return word, rest
