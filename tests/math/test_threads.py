"""Work shared between threads finishes, and reports its errors."""

import threading

import pytest

from linmodseq._math.listing import enumeration


def test_a_failure_on_any_thread_reaches_the_caller():
    def fail():
        raise MemoryError("no room")

    with pytest.raises(MemoryError, match="no room"):
        enumeration.run_all(iter([fail]), 3)


def test_threads_have_all_finished_when_the_work_returns():
    caller, both_busy, finished = threading.current_thread(), threading.Barrier(2), []

    def task():
        both_busy.wait(10)
        if threading.current_thread() is not caller:
            threading.Event().wait(0.05)
        finished.append(True)

    enumeration.run_all(iter([task, task]), 2)
    assert finished == [True, True]
