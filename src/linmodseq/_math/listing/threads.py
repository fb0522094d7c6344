"""Running numpy work, which releases the GIL, on several threads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice


def run_all(tasks: Iterator[Callable[[], None]], threads: int) -> None:
    """Call every task. One is made only as another finishes, which bounds their memory."""
    if threads <= 1:
        for task in tasks:
            task()
        return

    from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

    with ThreadPoolExecutor(threads) as pool:
        running = {pool.submit(task) for task in islice(tasks, threads + 1)}
        while running:
            done, running = wait(running, return_when=FIRST_COMPLETED)
            for future in done:
                future.result()
            running |= {pool.submit(task) for task in islice(tasks, len(done))}
