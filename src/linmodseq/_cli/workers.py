"""Worker processes that end as soon as the command does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread

from linmodseq._cli.game_files import run_file, running_file

_MOST_ON_WINDOWS = 61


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
