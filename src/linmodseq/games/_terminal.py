"""A built-in game at the keyboard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from numpy.random import Generator

from linmodseq._errors import LinmodseqError, RuleError
from linmodseq.games._bots import find_bot
from linmodseq.games._built_in import log_of
from linmodseq.games._saving import save
from linmodseq.games._seats import Seating, players_argument

_COMMANDS = """\
  moves        list legal moves, numbered; then a number plays one
  hint         suggest a move
  table        show the public table
  hand [NAME]  show the hand of a person at this keyboard
  undo         take back the last move that a person made
  save FILE    save now; the first file goes on being saved after every move
  quit         stop"""
_MOST_LISTED = 60


@dataclass
class Terminal:
    """States and views print themselves, so this knows no game."""

    state: Any
    seating: Seating
    rng: Generator
    how_to_move: str
    path: Path | None = None
    _listed: Any = None

    def run(self) -> None:
        _, bot = find_bot(self.state.game, self.seating.bot)
        self._go_to(self.state._seated(self.seating))
        print("Type a move, or help.")
        shown, warned = None, False
        while True:
            seat = self.state.player
            name = self.state.game.players[seat]
            if seat >= self.seating.people and not self.state.is_over:
                move = bot(self.state.view(seat), self.rng)
                print(f"{name}: {move}")
                self._go_to(self.state.play(move))
                continue
            if shown is not self.state:
                shown = self.state
                print(f"\n{shown if shown.is_over else shown.view(seat)}")
            try:
                # The prompt outlasts the game, as its last move may have been a mistake.
                line = input("undo or quit> " if shown.is_over else f"{name}> ").strip()
            except EOFError:
                line, warned = "quit", True
            if line.lower() not in ("quit", "exit"):
                try:
                    self._obey(line)
                except (LinmodseqError, OSError) as error:
                    print(error)
            elif self.path or warned or shown.is_over or not shown.history:
                print(f"Saved in {self.path}." if self.path else "Not saved.")
                return
            else:
                print("This game is not saved: type save FILE to keep it, or quit again.")
                warned = True

    def _unsigned(self, line: str) -> str:
        """Take off a leading "Name:", which must be that of the player whose turn it is."""
        players = self.state.game.players
        for name in players:
            if line.casefold().startswith(f"{name.casefold()}:"):
                if name != players[self.state.player]:
                    raise RuleError(f"it is {players[self.state.player]}'s turn, not {name}'s")
                return line.split(":", name.count(":") + 1)[-1]
        return line

    def _obey(self, line: str) -> None:
        word, _, rest = " ".join(line.split()).partition(" ")
        commands: dict[str, Callable[[], object]] = {
            "": lambda: None,
            "help": lambda: print(f"{self.how_to_move}\n{_COMMANDS}"),
            "moves": self._list_moves,
            "hint": self._hint,
            "table": lambda: print(self.state),
            "board": lambda: print(self.state),
            "hand": lambda: self._show_hand(rest),
            "undo": self._undo,
            "save": lambda: self._save_as(line[len(word) :].strip().strip("\"'")),
        }
        if self.state.is_over and (word.lower() in ("moves", "hint") or line.isdigit()):
            raise RuleError("the game is over")
        if word.lower() in commands:
            commands[word.lower()]()
        elif line.isascii() and line.isdigit() and len(line) < 9:
            if self._listed is not self.state:  # cards are numbers too
                raise RuleError("a number picks from the list of moves; type moves to see it first")
            moves = self.state.moves()
            if not 1 <= int(line) <= len(moves):
                raise RuleError(f"the moves are numbered 1 to {len(moves)}")
            print(moves[int(line) - 1])
            self._go_to(self.state.play(moves[int(line) - 1]))
        else:
            self._go_to(self.state.play(self._unsigned(line)))

    def _go_to(self, state: Any) -> None:
        if self.path:
            save(state, self.path)
        self.state = state

    def _list_moves(self) -> None:
        moves, self._listed = self.state.moves(), self.state
        for number, move in enumerate(moves[:_MOST_LISTED], 1):
            print(f"{number:3}  {move}")
        if len(moves) > _MOST_LISTED:
            print(f"     and {len(moves) - _MOST_LISTED:,} more")

    def _hint(self) -> None:
        _, bot = find_bot(self.state.game, "greedy")
        print(bot(self.state.view(self.state.player), self.rng))

    def _show_hand(self, name: str) -> None:
        view = self.state.view(name or self.state.player)
        if view.seat >= self.seating.people:
            raise RuleError(f"{name} is a bot, whose hand is secret")
        print(*view.hand)

    def _undo(self) -> None:
        state = self.state.undo()
        while state.player >= self.seating.people:
            state = state.undo()
        self._go_to(state)

    def _save_as(self, name: str) -> None:
        path = Path(name).expanduser() if name else self.path
        if path is None:
            raise LinmodseqError("give a file's name, as in: save game.json")
        if path != self.path:
            refuse_to_overwrite(path)
        save(self.state, path)
        self.path = self.path or path
        print(f"Saved in {path}. Every move from here on is saved in {self.path}.")


def seating_of(state: Any) -> Seating:
    """Seat a saved game. If it began in Python, no bot may take the turn of a named player."""
    players = state.game.players
    people = 1 if isinstance(players_argument(players), int) else len(players)
    return log_of(state).seating or Seating(people, "greedy")


def refuse_to_overwrite(path: Path) -> None:
    if path.exists():
        raise LinmodseqError(f"{path} exists; go on with it by --resume, or choose another name")
