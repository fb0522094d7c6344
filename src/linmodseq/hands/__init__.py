"""What a hand can do under a set of rules.

Each function takes a `~linmodseq.Hand`, cards or text, in any order, and checks it against the
pack. Every answer is exact: a function raises `~linmodseq.TooLargeError` if the hand has over
200 cards, or the search would take over ``max_steps``. A step is about a microsecond, and the
default is 5,000,000. With ``max_steps=None`` there is no limit, and a long search shows a progress
bar. Whether a call is refused depends on its arguments alone.
"""

from linmodseq._support.publishing import publish as _publish
from linmodseq.hands._best import Split, best_melds
from linmodseq.hands._melds import extensions, melds_in, outs, replacements

__all__ = ["Split", "best_melds", "extensions", "melds_in", "outs", "replacements"]

_publish(__name__)
