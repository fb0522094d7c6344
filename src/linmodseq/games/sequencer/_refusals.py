"""What the referee says of a wording that it will not read."""

from __future__ import annotations

import re
from difflib import get_close_matches

from linmodseq._errors import NotationError, RuleError, quoted
from linmodseq.games.sequencer import _vocabulary as known

_BY_MEMBERS = (
    "A host can enter any rule by its members, as in "
    "'curvy digits (members 3, 6, 8, 9, 30, ...; 1 part)'"
)
_EXAMPLES = (
    *(test.example for test in known.TESTS if test is not known.ANYTHING),
    *(f"{name} is 3" for name in known.TRANSFORMS),
    "multiples of 3",
    "prime mod 7",
)


def exception_error(rule: str) -> RuleError:
    return RuleError(
        f"no exceptions: {quoted(rule)} singles out a number, but a sequence has all the numbers "
        "that naturally belong to it and no others"
    )


def unknown_error(rule: str) -> NotationError:
    nearest = _nearest(re.split(r"[.!?] ", rule)[0])  # a second sentence is likely to be chat
    hint = f"; the nearest is {nearest!r}" if nearest else ""
    return NotationError(
        f"{quoted(rule)} is not a rule that the referee knows{hint}. {_BY_MEMBERS}"
    )


def plural_error(number: str) -> NotationError:
    return NotationError(
        f"{quoted(number + 's')} could mean multiples, digits or a range; say which, as in "
        f"'multiples of 20', 'contains a 2' or 'between 20 and 29'. {_BY_MEMBERS}"
    )


def ambiguity_error(doubt: str, one: str, other: str) -> NotationError:
    return NotationError(
        f"the rule could mean two things: {doubt}; say which, as in {one!r} or {other!r}"
    )


def _nearest(rule: str) -> str | None:
    def outline(text: str) -> str:
        return re.sub(r"[0-9]+", "#", text.replace(" numbers", ""))

    examples = {outline(example): example for example in _EXAMPLES}
    close = get_close_matches(outline(rule), examples, n=1, cutoff=0.5)
    if not close:
        return None
    nearest, numbers = close[0], re.findall(r"[0-9]+", rule)
    if numbers and len(numbers) == nearest.count("#"):
        return nearest.replace("#", "{}").format(*numbers)
    return examples[nearest]
