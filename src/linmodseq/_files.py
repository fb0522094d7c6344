"""Writing a file so that a failure loses nothing."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from linmodseq._errors import LinmodseqError, wrong_type


def as_path(name: str, path: str | os.PathLike[str]) -> Path:
    """Read a user's argument that names a file or a folder."""
    if not isinstance(path, str | os.PathLike):
        raise wrong_type(name, "text or a Path", path)
    if path == "":
        raise LinmodseqError(f"{name} is empty; give a name")
    return Path(path)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Give a file that takes the place of ``path`` only once the block has succeeded."""
    target = Path(os.path.realpath(as_path("path", path)))  # write through a link
    if target.exists() and not target.is_file():
        raise LinmodseqError(f"{os.fspath(path)} is a folder or a device; give the name of a file")
    target.parent.mkdir(parents=True, exist_ok=True)
    # Not tempfile, whose files only their owner can read.
    draft = target.with_name(f".linmodseq-{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            yield file
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
