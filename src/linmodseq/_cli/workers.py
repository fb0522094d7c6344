"""Running a command's games, on processes that end when it does, and printing their report."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from threading import Thread, current_thread, main_thread
from typing import NoReturn

from linmodseq._cli.game_files import run_file, running_file
from linmodseq._support.arguments import integer
from linmodseq._support.errors import LinmodseqError, Terminated

_MOST_ON_WINDOWS = 61


def print_report(work: Callable[[Executor | None], object], processes: int) -> None:
    """Print what ``work`` returns or, if it is cut short, what it had finished."""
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


@contextmanager
def workers(count: int) -> Iterator[ProcessPoolExecutor]:
    """Give a process pool that does not wait for unfinished work when the block ends."""
    others = set(multiprocessing.active_children())
    allowed = min(count, _MOST_ON_WINDOWS) if sys.platform == "win32" else count
    pool = ProcessPoolExecutor(allowed, initializer=_start_worker, initargs=(running_file(),))
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
            worker.join()


def _start_worker(game_file: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches every process; one answers it
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    if game_file != running_file() and game_file:  # a forked worker has it already
        run_file(game_file)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
