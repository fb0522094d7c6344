"""The companion at the keyboard."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from linmodseq._errors import LinmodseqError
from linmodseq._random import Seed, generator
from linmodseq.games._bots import find_bot
from linmodseq.games.sequence_board._companion import Companion
from linmodseq.games.sequence_board._display import ruled
from linmodseq.games.sequence_board._game import SequenceBoard
from linmodseq.games.sequence_board._move import SequenceBoardMove
from linmodseq.games.sequence_board._reading import lone_jack

T = TypeVar("T")

_COMMANDS = """\
  (Enter)      play the suggested move
  hint [BOT]   suggest a move: minimal, greedy or search
  board, table show the board and your hand
  grid         show the values that the bot minimal goes by
  history      list what has been entered
  undo         take back the last entry
  reshuffle    note that the discards went back into the stock
  quit         stop"""


def named_game(players: int | list[str], teams: int | None) -> SequenceBoard:
    """Make a game in which seat 0 is called You, unless the players have names."""
    game = SequenceBoard(players, teams=teams)
    if isinstance(players, list):
        return game
    return SequenceBoard(["You", *(game.players[1:] if players > 2 else ["Opponent"])], teams=teams)


class Keyboard:
    """Asks for what happens at a real board, and says what to play."""

    def __init__(self, game: SequenceBoard, bot: str, seed: Seed, how_to_move: str) -> None:
        self._game, self._rng, self._how_to_move = game, generator(seed), how_to_move
        _, self._bot = find_bot(game, bot)
        self._suggestion: SequenceBoardMove | None = None

    def run(self, hand: str | None, first: str | None) -> None:
        """Follow one game; a hand or a starter that is not given is asked for."""
        with suppress(EOFError):
            table = self._set_up(hand, first)
            print("Type each move and each card that you draw, or help.")
            while True:
                table = self._follow(table) or self._set_up(None, None)

    def _set_up(self, hand: str | None, first: str | None) -> Companion:
        game = self._game
        if hand is None:
            table = _ask(f"Your {game.hand_size} cards> ", game.companion)
        else:
            table = game.companion(hand)

        def started_by(text: str) -> Companion:
            name = text.strip(" .")
            names = [each.casefold() for each in game.players]
            aliases = {str(seat): each for seat, each in enumerate(names, 1)} | {"me": names[0]}
            name = name.casefold() if name.casefold() in names else aliases.get(name.lower(), "")
            if not name:
                raise LinmodseqError(f"say who starts by name or number: {choices}")
            return game.companion(table.view.hand, first=name)

        choices = ", ".join(f"{seat} {name}" for seat, name in enumerate(game.players, 1))
        return _ask(f"Who starts ({choices})> ", started_by) if first is None else started_by(first)

    def _follow(self, table: Companion) -> Companion | None:
        """Give the table after one more entry, or None if the hand itself is taken back."""
        players = self._game.players
        self._suggestion = None
        if table.is_over:
            print(f"\n{table}")
            prompt = "Enter to finish, or undo> "
        elif table.must_draw:
            prompt = "Card drawn> "
        else:
            prompt = f"{players[table.player]}> "
            if table.player == 0:
                self._suggestion = table.suggest(self._bot, seed=self._rng)
                print(f"\n{table}\nSuggested (Enter plays it): {self._suggestion}")
        while (after := _ask(prompt, lambda line: self._obey(table, line))) is table:
            pass
        return after

    def _reported(self, table: Companion, line: str) -> bool:
        """Obey a command that only shows something, if the line is one."""
        word, rest = _command(line)
        if word == "hint" and table.must_draw:
            raise LinmodseqError("type the card that you drew first, as in Ks; a hint needs it")
        reports: dict[str, Callable[[], object]] = {
            "help": lambda: f"{self._how_to_move}\n{_COMMANDS}",
            "hint": lambda: table.suggest(rest or self._bot, seed=self._rng),
            "board": lambda: table,
            "table": lambda: table,
            "grid": lambda: ruled((f"{value:g}" for value in row) for row in table.grid()),
            "history": lambda: "\n".join(table.history) or "Nothing has been entered.",
        }
        if word in reports:
            print(reports[word]())
        return word in reports

    def _obey(self, table: Companion, line: str) -> Companion | None:
        if self._reported(table, line):
            return table
        word, rest = _command(line)
        if word == "undo":
            print(f"Took back {table.history[-1] if table.history else 'the hand'}.")
            return table.undo() if table.history else None
        if word == "reshuffle":
            return table.reshuffle()
        if not line:
            if table.is_over:
                raise EOFError
            return table.play(self._suggestion) if self._suggestion else table
        if table.must_draw:
            return table.draw(rest if word in ("draw", "drew") else line)
        return self._place_jack(table, line) if lone_jack(line) else table.play(line)

    def _place_jack(self, table: Companion, jack: str) -> Companion:
        while not (line := _read("Where?> ")) or self._reported(table, line):
            pass
        word, _ = _command(line)
        if word in ("undo", "reshuffle"):
            print(f"Took back {jack}.")
            return table if word == "undo" else table.reshuffle()
        return table.play(f"{jack} {line}")


def _command(line: str) -> tuple[str, str]:
    word, _, rest = " ".join(line.lower().rstrip(".").split()).partition(" ")
    return word, rest


def _read(prompt: str) -> str:
    line = input(prompt).strip()
    if line.lower().rstrip(".") in ("quit", "exit"):
        raise EOFError
    return line


def _ask(prompt: str, read: Callable[[str], T]) -> T:
    """Ask until the answer is accepted."""
    while True:
        try:
            return read(_read(prompt))
        except LinmodseqError as error:
            print(error)
