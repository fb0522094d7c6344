"""Settings shared by the tests and the examples in docstrings and docs."""

import pytest
from hypothesis import HealthCheck, settings

import linmodseq
from linmodseq import games

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _public_names(doctest_namespace):
    doctest_namespace.update({name: getattr(linmodseq, name) for name in linmodseq.__all__})
    doctest_namespace["games"] = games
