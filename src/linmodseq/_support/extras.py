"""Optional dependencies, imported when they are used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Around some imports, turn a missing package into an error that names its extra."""
    try:
        yield
    except ImportError as error:
        raise ImportError(
            f"{purpose} needs the extra '{extra}' ({error}); install linmodseq again with "
            f'[{extra}] after its path, as in a clone: pip install ".[{extra}]"'
        ) from error
