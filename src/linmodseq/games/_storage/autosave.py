"""Saves a game after every move, for any user interface."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from linmodseq._support.errors import LinmodseqError
from linmodseq._support.files import is_read_only, locked, replacing
from linmodseq.games._core.storable import StorableState
from linmodseq.games._storage.recording import AnyGame
from linmodseq.games._storage.saving import from_bytes, read, to_bytes


class Autosave:
    """Holds a state or a companion, and saves each new one without overwriting anyone's moves.

    It reads no input and prints nothing: its methods return what the players should be told.

    Args:
        save: a new file to save to.
        resume: a file to load `state` from, which is saved to unless ``save`` is given.
        game: the class or the game that ``resume`` needs, as `load` takes it.
    """

    def __init__(
        self,
        save: Path | None = None,
        resume: Path | None = None,
        game: AnyGame | None = None,
    ) -> None:
        self.state: Any = None
        self.path = save or resume
        self._permissions_from = resume  # a new file reveals the same cards as this one
        self._saved: Any = None
        self._on_disk: bytes | None = None
        self._has_failed = False
        self._untold: list[str] = []
        if save and not _same_file(save, resume):
            _refuse_to_overwrite(save)
        if resume:
            data = read(resume)
            self.state = from_bytes(data, resume, game)
            self._untold += [
                f"{other} has moves of this game that {resume} lacks; resume it to go on from them."
                for other in takewhile(Path.exists, _numbered(resume))
                if _has_other_moves(other, data)
            ]
            if _same_file(resume, self.path):
                self._saved, self._on_disk = self.state, data

    @property
    def is_saved(self) -> bool:
        return self.state is not None and self._saved is self.state

    @property
    def is_at_risk(self) -> bool:
        """Whether stopping now would lose moves. A finished game counts if it was to be saved."""
        can_be_saved = isinstance(self.state, StorableState)
        if self.is_saved or not can_be_saved or not self.state.history:
            return False
        return self.path is not None or not self.state.is_over

    def keep(self, state: Any) -> str | None:
        """Make a state the current one and save it. If saving fails, it is still current."""
        self.state = state
        notices, self._untold = self._untold, []
        if self.path is not None and not self.is_saved:
            try:
                notices.append(self._save(self.path))
            except (LinmodseqError, OSError) as error:
                self._has_failed = True
                notices.append(f"{_failure(self.path, error)}. Each move tries again.")
        return " ".join(filter(None, notices)) or None

    def set_aside(self) -> Path:
        """Copy the game to a new file that is never saved to again, and return that file."""
        path = self.path
        assert path is not None
        copies = (path.with_stem(f"{path.stem}-game-{number}") for number in count(1))
        try:
            data = to_bytes(self.state)
            return next(copy for copy in copies if self._write(copy, data, None))
        except (LinmodseqError, OSError) as error:
            raise LinmodseqError(f"{_failure(f'a copy of {path}', error)}.") from None

    def save_as(self, name: str) -> str:
        """Save now. Later moves go to this file too, unless the current file is up to date."""
        name = name.strip().strip("\"'")
        path = Path(os.path.expanduser(name)) if name else self.path
        if path is None:
            raise LinmodseqError("give a file's name, as in: save game.json")
        try:
            if _same_file(path, self.path):
                return self._save(path) or f"Saved in {path}, as is every move from here on."
            data = to_bytes(self.state)
            if not self._write(path, data, None):
                _refuse_to_overwrite(path)
        except OSError as error:
            raise LinmodseqError(f"{_failure(path, error)}.") from None
        if not self.is_saved or (self.path and is_read_only(self.path)):
            self._note_saved(path, data)
        return f"Saved in {path}. Every move from here on is saved in {self.path}."

    def _save(self, path: Path) -> str:
        data, had_failed = to_bytes(self.state), self._has_failed
        if self._write(path, data, self._on_disk):
            self._note_saved(path, data)
            return f"Saving works again: every move is in {path}." if had_failed else ""
        self._note_saved(next(new for new in _numbered(path) if self._write(new, data, None)), data)
        why = "is read-only" if is_read_only(path) else "was changed by another terminal or program"
        return (
            f"{path} {why}, and is left as it is. This game is saved in {self.path} from here on."
        )

    def _note_saved(self, path: Path, data: bytes) -> None:
        self.path, self._permissions_from, self._on_disk, self._saved = path, path, data, self.state
        self._has_failed = False

    def _write(self, path: Path, data: bytes, expected: bytes | None) -> bool:
        """Write a file, unless it is read-only or holds something other than ``expected``."""
        with locked(path):
            if is_read_only(path):
                return False
            if path.exists():
                # Finding ``data`` itself means that an interrupted save had gone through.
                known = [data] if expected is None else [data, expected]
                if not path.is_file() or path.stat().st_size not in map(len, known):
                    return False
                if path.read_bytes() not in known:
                    return False
            with replacing(path, like=self._permissions_from) as file:
                file.write(data)
        return True


def _numbered(path: Path) -> Iterator[Path]:
    """Yield the files that a game goes to if it cannot stay in ``path``."""
    return (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def _has_other_moves(other: Path, data: bytes) -> bool:
    """Tell whether a file holds the same deal as ``data``, with moves that ``data`` lacks."""
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError, LinmodseqError):
        ours, theirs = json.loads(data), json.loads(read(other))
        deal = "order" if "order" in ours else "companion"
        if theirs[deal] == ours[deal]:
            return bool(theirs["moves"] != ours["moves"][: len(theirs["moves"])])
    return False


def _same_file(one: Path, other: Path | None) -> bool:
    return other is not None and os.path.realpath(one) == os.path.realpath(other)


def _refuse_to_overwrite(path: Path) -> None:
    if path.is_dir():
        raise LinmodseqError(f"{path} exists as a folder; give the name of a file")
    if path.exists():
        raise LinmodseqError(f"{path} exists; go on with it by --resume, or choose another name")


def _failure(path: Path | str, error: Exception) -> str:
    return f"Could not save {path}: {getattr(error, 'strerror', None) or error}"
