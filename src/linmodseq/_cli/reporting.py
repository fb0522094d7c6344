"""Running many games for a command, and printing their report however the work ends."""

from __future__ import annotations

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, NoReturn

from linmodseq._support.arguments import integer
from linmodseq._support.errors import LinmodseqError

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Terminated(KeyboardInterrupt):
    """SIGTERM, raised so that it stops the work as Ctrl-C does."""


def print_report(work: Callable[[Executor | None], object], processes: int) -> None:
    """Print what ``work`` returns or, if it is cut short, what it had finished."""
    from concurrent.futures import BrokenExecutor

    from linmodseq._cli.workers import workers

    count = integer("--workers", processes, 1, 256)
    with _raising_on_sigterm(), workers(count) if count > 1 else nullcontext() as executor:
        try:
            report = work(executor)
        except BaseException as error:
            if finished := getattr(error, "partial", None):
                print(finished)
            if isinstance(error, BrokenExecutor):
                raise LinmodseqError("stopped, as a worker process was killed or crashed") from None
            raise
    print(report)


@contextmanager
def _raising_on_sigterm() -> Iterator[None]:
    def stop(*_: object) -> NoReturn:
        raise Terminated

    if current_thread() is not main_thread():  # only that one may set a handler
        yield
        return
    before = signal.signal(signal.SIGTERM, stop)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
