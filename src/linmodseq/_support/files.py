"""Writing a file so that a failure loses nothing."""

from __future__ import annotations

import errno
import os
import re
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import BinaryIO

from linmodseq._support.arguments import wrong_type
from linmodseq._support.errors import LinmodseqError

_LOCK_WAIT_SECONDS = 3
_RENAME_WAITS_SECONDS = (0.01, 0.03, 0.1, 0.3, 0.5)
_DRAFT = re.compile(r"\.linmodseq-[0-9a-f]{16}\.tmp")
_DAY_SECONDS = 24 * 60 * 60


def as_path(name: str, path: str | os.PathLike[str]) -> Path:
    """Validate a user's argument that names a file or a folder."""
    if not isinstance(path, str | os.PathLike):
        raise wrong_type(name, "text or a Path", path)
    if path == "":
        raise LinmodseqError(f"{name} is empty; give a name")
    return Path(path)


def is_read_only(path: Path) -> bool:
    """Go by a file's mode, as a rename ignores it, and so does root."""
    return path.is_file() and not path.stat().st_mode & 0o222


@contextmanager
def replacing(path: str | os.PathLike[str], *, like: Path | None = None) -> Iterator[BinaryIO]:
    """Yield a file that replaces ``path`` only once the block has succeeded.

    It keeps the permissions of the file that it replaces, which must not be read-only. A new file
    takes those of ``like``, but its owner can always write to it.
    """
    target = Path(os.path.realpath(as_path("path", path)))  # replace a link's target, not the link
    # tempfile is not used, as it makes files that only their owner can read.
    draft = target.parent / f".linmodseq-{os.urandom(8).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise LinmodseqError(
                f"{os.fspath(path)} is a folder or a device; give the name of a file"
            )
        if is_read_only(target):
            raise PermissionError(errno.EACCES, "The file is read-only")
        _make_folder(target.parent)
        _clear_dead_drafts(target.parent)
        model = next((each for each in (target, like) if each and each.is_file()), None)
        mode = (stat.S_IMODE(model.stat().st_mode) | stat.S_IWUSR) if model else 0o666
        with _owning(draft):
            with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if model:
                with suppress(OSError):  # some file systems have no modes
                    draft.chmod(mode)  # the umask may have narrowed it
            _rename(draft, target)
        _sync_folder(target.parent)
    except OSError as error:
        ours = (draft, _lock_of(draft), target, target.parent)
        if error.errno is None or str(error.filename or draft) not in map(str, ours):
            raise
        # Name the user's path in the message, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a lock, shared between processes, on the folder that holds ``path``."""
    from filelock import FileLock, Timeout

    folder = Path(os.path.realpath(path)).parent
    _make_folder(folder)
    # In a folder such as /tmp, users can replace only their own files, and cannot share a lock.
    user = f"-{os.getuid()}" if folder.stat().st_mode & stat.S_ISVTX else ""
    # Not .linmodseq.lock, which version 0.2.0 deletes whoever holds it.
    lock = FileLock(folder / f".linmodseq-saving{user}.lock", _LOCK_WAIT_SECONDS, mode=0o666)
    try:
        with lock:
            yield
    except Timeout:
        raise TimeoutError(
            errno.ETIMEDOUT, "Another program is saving in that folder, and has not finished"
        ) from None


def _lock_of(draft: Path) -> Path:
    return draft.with_suffix(".lock")


@contextmanager
def _owning(draft: Path) -> Iterator[None]:
    """Mark a draft as in use until the block or the process ends; delete it after the block."""
    from filelock import FileLock

    lock = FileLock(_lock_of(draft), timeout=0)
    lock.acquire()
    try:
        yield
    finally:
        with suppress(OSError):
            draft.unlink()
        lock.release()
        with suppress(OSError):
            _lock_of(draft).unlink()


@cache  # once in a process, as the folder may be large
def _clear_dead_drafts(folder: Path) -> None:
    names: list[str] = []
    with suppress(OSError):
        names = os.listdir(folder)
    for name in filter(_DRAFT.fullmatch, names):
        draft = folder / name
        with suppress(OSError):  # it is in use, or is another user's
            # Version 0.2.0 locks no draft, so only age shows that one of its own is dead.
            if _lock_of(draft).exists() or time.time() - draft.stat().st_mtime > _DAY_SECONDS:
                with _owning(draft):
                    pass


def _rename(draft: Path, target: Path) -> None:
    """Windows refuses while a reader, such as a virus scanner, has either file open."""
    for seconds in _RENAME_WAITS_SECONDS:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(seconds)
    draft.replace(target)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some file systems cannot."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(folder)) from None
