"""Dave Barber's LINMODSEQ playing cards: any pack, every sequence, exact wild cards.

>>> import linmodseq as lms
>>> lms.Pack(7, 2).count_sequences()
168
"""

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
from linmodseq._listing import SequenceListing
from linmodseq._pack import Pack
from linmodseq._period_table import PeriodTable
from linmodseq._run import Run

__version__ = "0.1.0"

__all__ = [
    "AmbiguousRunError",
    "Card",
    "CombinedPack",
    "Estimate",
    "InvalidRunError",
    "LinmodseqError",
    "NotationError",
    "Pack",
    "PeriodTable",
    "RuleError",
    "Run",
    "SequenceListing",
    "TooLargeError",
    "batch",
]
