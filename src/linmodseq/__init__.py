"""Dave Barber's LINMODSEQ playing cards: any pack, every sequence, exact wild cards.

>>> import linmodseq as lms
>>> lms.Pack(7, 2).count_sequences()
168
"""

from importlib import import_module as _import_module
from types import ModuleType as _ModuleType
from typing import TYPE_CHECKING

from linmodseq import batch
from linmodseq._card import Card
from linmodseq._combined import CombinedPack
from linmodseq._errors import (
    AmbiguousRunError,
    InvalidRunError,
    LinmodseqError,
    NotationError,
    RuleError,
    TooLargeError,
)
from linmodseq._estimate import Estimate
from linmodseq._hand import Hand
from linmodseq._listing import SequenceListing
from linmodseq._meld import Meld, Violation
from linmodseq._pack import Pack
from linmodseq._period_table import PeriodTable
from linmodseq._rules import Rules
from linmodseq._run import Run

__version__ = "0.1.0"

__all__ = [
    "AmbiguousRunError",
    "Card",
    "CombinedPack",
    "Estimate",
    "Hand",
    "InvalidRunError",
    "LinmodseqError",
    "Meld",
    "NotationError",
    "Pack",
    "PeriodTable",
    "RuleError",
    "Rules",
    "Run",
    "SequenceListing",
    "TooLargeError",
    "Violation",
    "batch",
    "hands",
    "odds",
]

if TYPE_CHECKING:
    from linmodseq import hands, odds
else:

    def __getattr__(name: str) -> _ModuleType:
        """Load the larger modules when they are first used, to keep the import quick."""
        if name in ("hands", "odds", "games", "printing"):
            return _import_module(f"linmodseq.{name}")
        raise AttributeError(f"module 'linmodseq' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
