"""Pointing an error at the line of the designer's code that caused it."""

from __future__ import annotations

import linecache
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from inspect import currentframe
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import NamedTuple

from linmodseq._support.errors import LinmodseqError

_OTHERS = sys.stdlib_module_names | {"numpy"}


class Line(NamedTuple):
    file: str
    number: int

    def __str__(self) -> str:
        code = linecache.getline(self.file, self.number).strip()
        return f"{Path(self.file).name}, line {self.number}" + (f" ({code})" if code else "")


def is_designers(frame: FrameType) -> bool:
    """Tell a game's own code from that of the library, Python itself and numpy."""
    module = str(frame.f_globals.get("__name__"))
    if module.startswith(("linmodseq.", "namedtuple_")):
        return module.startswith("linmodseq.games.examples")
    is_generated = frame.f_code.co_name in ("__setattr__", "__delattr__")  # by a dataclass
    return not is_generated and module.partition(".")[0] not in _OTHERS


def _first_of_designer(frames: Iterable[tuple[FrameType, int]]) -> Line | None:
    lines = (Line(frame.f_code.co_filename, n) for frame, n in frames if is_designers(frame))
    return next(lines, None)


def current_line() -> Line | None:
    """Return the line of the designer's code that is running."""
    return _first_of_designer(walk_stack(currentframe()))


def line_of(function: object) -> Line | None:
    code = getattr(function, "__code__", None)
    return code and Line(code.co_filename, code.co_firstlineno)


def blamed(error: Exception, function: object) -> LinmodseqError:
    """Restate an error with its innermost line of the designer's, or else the function's first."""
    line = _first_of_designer(reversed(list(walk_tb(error.__traceback__)))) or line_of(function)
    if isinstance(error, LinmodseqError):
        return type(error)(f"{line}: {error}")
    return LinmodseqError(f"{line}: {type(error).__name__}: {error}")


@contextmanager
def blaming_designer(function: object) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise blamed(error, function) from error
