"""A Dask cluster that stays on 127.0.0.1."""

import warnings
from contextlib import contextmanager
from unittest.mock import patch

import distributed

# Dask would otherwise learn its own address by opening a socket towards a public one.
ON_LOOPBACK = "import distributed.utils\ndistributed.utils._get_ip = lambda *_, **__: '127.0.0.1'\n"


@contextmanager
def dask_client(workers=1, processes=False):
    cluster = {
        "n_workers": workers,
        "threads_per_worker": 1,
        "processes": processes,
        "host": "127.0.0.1",
        "protocol": "tcp://",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
        "preload": [ON_LOOPBACK] if processes else [],
    }
    with (
        warnings.catch_warnings(action="ignore"),
        patch.object(distributed.utils, "_get_ip", lambda host, port, family: "127.0.0.1"),
        distributed.LocalCluster(**cluster) as local,
        distributed.Client(local) as client,
    ):
        yield client


@contextmanager
def dask_executor(workers=1, processes=False):
    with dask_client(workers, processes) as client:
        yield client.get_executor()
