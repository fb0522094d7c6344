"""The validation that every kind of printing does before it writes."""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import TypeVar

import numpy as np

from linmodseq._support.arguments import wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.extras import needs_extra
from linmodseq._support.files import as_path
from linmodseq._support.wording import quoted

T = TypeVar("T")


def require_extra() -> None:
    with needs_extra("print", "printing"):
        for module in ("reportlab", "pypdfium2", "PIL", "matplotlib"):
            import_module(module)


def as_pdf(path: str | os.PathLike[str]) -> Path:
    """Validate a PDF's path, so that another kind of file is not overwritten or imitated."""
    file, typed = as_path("path", path), os.fspath(path)
    is_other = file.suffix or file.is_file() or typed.endswith(("/", os.sep))
    if file.suffix.lower() != ".pdf" and is_other:
        images = "" if file.suffix else ", or fill a folder with images() (--format images)"
        raise LinmodseqError(f"{typed} is not the name of a PDF; end it in .pdf{images}")
    return file


def back_picture(backs: bool | str | os.PathLike[str]) -> Path | None:
    """Validate ``backs=``, and return the user's picture if it names one."""
    if isinstance(backs, bool | np.bool_):
        return None
    expected = "True or False, or a picture's file"
    if not isinstance(backs, str | os.PathLike):
        raise wrong_type("backs", expected, backs)
    if not as_path("backs", backs).is_file():
        raise LinmodseqError(f"backs must be {expected}, but there is no file {os.fspath(backs)}")
    return Path(backs)


def chosen(name: str, value: str, choices: Mapping[str, T]) -> T:
    """Look up an option by its name, in either letter case."""
    expected = " or ".join(map(repr, choices))
    if not isinstance(value, str):
        raise wrong_type(name, expected, value)
    for key, choice in choices.items():
        if key.lower() == value.lower():
            return choice
    raise LinmodseqError(f"{name} must be {expected}, not {quoted(value)}")
