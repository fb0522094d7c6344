"""Cleaning up typed text, and reading and writing lists of numbers."""

from __future__ import annotations

import re

from linmodseq._support.errors import NotationError, TooLargeError
from linmodseq._support.typed_text import is_printable, plain, with_plain_quotes
from linmodseq._support.wording import quoted

_LONGEST_TEXT = 20_000
MOST_LISTED = 2000


def tidy(text: str) -> str:
    """Normalize punctuation and spaces, and strip outer quotes and a final full stop."""
    if len(text) > _LONGEST_TEXT:
        raise TooLargeError(f"the text has {len(text):,} characters; the most is {_LONGEST_TEXT:,}")
    text = " ".join(with_plain_quotes(plain(text)).split())
    if not is_printable(text):
        raise NotationError(f"{quoted(text)} has a character that cannot be printed")
    text = text.lstrip("\"' ").rstrip("\"'. ")
    # Strip a final "!" after a word or a number. After a variable or a bracket, it is a factorial.
    return re.sub(r"(?<=[a-zA-Z]{2})![!\"'. ]*$|(?<=\d)![!\"'. ]*$", "", text)


def read_numbers(what: str, text: str) -> list[int]:
    """Read a list such as ``1-20, 25 and 36``."""
    numbers: list[int] = []
    spaced = re.sub(r" ?- ?", "-", tidy(text).strip("[]{}()"))
    for word in re.findall(r"[^ ,;]+", spaced):
        if word.lower() == "and":
            continue
        found = re.fullmatch(r"([0-9]{1,12})(?:-([0-9]{1,12}))?", word)
        span = range(int(found[1]), int(found[2] or found[1]) + 1) if found else None
        if not span:
            raise NotationError(
                f"{what} must be whole numbers or ranges, as in '1-20, 25, 36', not {quoted(word)}"
            )
        check_count(what, len(numbers) + len(span))
        numbers += span
    return numbers


def check_count(what: str, count: int) -> None:
    if count > MOST_LISTED:
        raise TooLargeError(f"{what} may list at most {MOST_LISTED:,} numbers")


def listed(numbers: tuple[int, ...] | list[int]) -> str:
    return ", ".join(map(str, numbers))
