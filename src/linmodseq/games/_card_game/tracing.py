"""Following a designer's code line by line, for the mistakes that raise no error by themselves."""

from __future__ import annotations

import random
import sys
from collections import deque
from collections.abc import Callable, Mapping
from inspect import ismodule, isroutine
from itertools import count, islice
from pathlib import Path
from types import CodeType, FrameType
from typing import Any, TypeVar

import numpy as np

from linmodseq._cards.card import Card
from linmodseq.games._card_game.blame import Line, is_designers
from linmodseq.games._card_game.table import Table

T = TypeVar("T")

_MOST_LINES = 300_000
_MOST_LINES_COMPARED = 1000
_MOST_ITEMS = 1000
_GLOBAL_RANDOM = (random.Random, np.random.RandomState)


class Caught(BaseException):
    """A mistake. It is no ``Exception``, so that the designer's code does not catch it."""


class Watcher:
    """Catches code that changes something outside the table, or that loops for ever.

    Attributes:
        trace: if it is a list, each line that has run is added, with the values that it left.
    """

    def __init__(self, game: Any) -> None:
        self.trace: list[tuple[Line, object]] | None = None
        self._game, self._lines = game, 0
        self._is_designers: dict[CodeType, bool] = {}
        methods = (getattr(method, "__closure__", None) for method in (game.setup, game.turn))
        self._cells = [cell for cells in methods for cell in cells or ()]

    def watch(self, step: Callable[[], T]) -> T:
        # One frame sets and restores the tracer, as coverage.py's crashes if its calls and returns
        # do not pair up.
        before, self._lines = sys.gettrace(), 0
        sys.settrace(self._on_call)
        try:
            return step()
        finally:
            sys.settrace(before)

    def _on_call(self, frame: FrameType, event: str, _: object) -> Callable[..., Any] | None:
        code = frame.f_code
        if code not in self._is_designers:
            self._is_designers[code] = is_designers(frame) and not self._is_third_party(frame)
        if not self._is_designers[code]:
            frame.f_trace = None  # a generator may still have the other tracer
            return None
        line, outside = Line(code.co_filename, frame.f_lineno), self._outside(frame)

        def on_line(frame: FrameType, event: str, _: object) -> Callable[..., Any]:
            nonlocal line
            self._lines += 1
            if self._lines > _MOST_LINES:
                raise Caught(f"{line}: this turn never asks or ends; is it in an endless loop?")
            if self._lines < _MOST_LINES_COMPARED and (now := self._outside(frame)) != outside:
                raise Caught(f"{line}: {next(what for what in now if now[what] != outside[what])}")
            if self.trace is not None:
                self.trace.append((line, _digest(frame.f_locals)))
            line = Line(code.co_filename, frame.f_lineno)
            return on_line

        return on_line

    def _is_third_party(self, frame: FrameType) -> bool:
        """Another package may change its own globals, as when a notebook prints."""
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        own = {cls.__module__.partition(".")[0] for cls in type(self._game).__mro__}
        folders = Path(frame.f_code.co_filename).parts
        return package not in own and not {"site-packages", "dist-packages"}.isdisjoint(folders)

    def _outside(self, frame: FrameType) -> dict[str, object]:
        """Sum up what lies outside the table, under the message for a change to it."""
        game, names = self._game, frame.f_code.co_names
        used = [frame.f_globals.get(name) for name in names]
        own = [vars(game), vars(type(game))]
        owners = [getattr(value, "__self__", None) for value in used]
        may_roll = "random" in names or any(isinstance(each, _GLOBAL_RANDOM) for each in owners)
        return {
            _STATE_ON_SELF: _digest([place.get(name) for place in own for name in names]),
            _OUTSIDE_CHANCE: may_roll and _state_of_global_random(),
            _STATE_IN_GLOBAL: _digest([*used, *[cell.cell_contents for cell in self._cells]]),
        }


_STATE_ON_SELF = "this keeps state on self, which every game shares; keep it in table.notes"
_OUTSIDE_CHANCE = "this takes chance from outside the table; shuffle a pile, and deal from it"
_STATE_IN_GLOBAL = (
    "this changes a global, which every game shares; keep state in table.notes, take chance from "
    "shuffles, and use functools.cache for a cache"
)


def _digest(value: Any, depth: int = 4) -> object:
    """Return something that differs once the value, or what it holds, has been changed."""
    if value is None or isinstance(value, int | float | str | Card):
        return value
    if isinstance(value, np.ndarray):
        return value.tobytes()
    if isinstance(value, random.Random | np.random.Generator | count):
        return _state_of_stream(value)
    if not depth or ismodule(value) or isroutine(value):
        return None
    if isinstance(value, Table):
        value = [value.scores, value.notes, list(map(str, [value.stock, *value.hands]))]
    elif type(value).__module__.startswith("linmodseq"):  # immutable, though it may hold a cache
        return None
    elif not isinstance(value, Mapping | list | tuple | set | deque):
        value = {k: v for k, v in getattr(value, "__dict__", {}).items() if not k.startswith("_")}
    items = value.items() if isinstance(value, Mapping) else value
    inner = depth if isinstance(value, Mapping) else depth - 1
    return len(value), [_digest(item, inner) for item in islice(items, _MOST_ITEMS)]


def _state_of_global_random() -> object:
    return random.getstate(), _digest(np.random.get_state())  # noqa: NPY002


def _state_of_stream(stream: Any) -> object:
    if isinstance(stream, np.random.Generator):
        return str(stream.bit_generator.state)
    return stream.getstate() if type(stream) is random.Random else repr(stream)
