"""The default deck, and reading and writing its cards and other typed text."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from linmodseq._support.arguments import in_order, integer
from linmodseq._support.errors import NotationError, TooLargeError
from linmodseq._support.typed_text import is_printable, plain, with_plain_quotes
from linmodseq._support.wording import quoted

_LONGEST_TEXT = 20_000
MOST_LISTED = 2000

CardsLike: TypeAlias = Iterable[SupportsIndex | str] | str

HAND_SIZE = 7
LARGEST_CARD = 10**6

# The game's rules specify no deck. This one has ten or more of each kind of number they mention.
OUR_DECK = (
    *range(1, 82),
    *range(1, 17),
    *(84, 89, 90, 97, 99, 100, 101, 120, 121, 125, 128, 144, 165, 169, 196),
    *(216, 220, 225, 233, 256, 343, 360, 377, 512, 610, 720, 729, 987, 999, 1000),
)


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


def as_hand(cards: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(cards))


def read_cards(name: str, cards: CardsLike) -> tuple[int, ...]:
    """Read the argument called ``name``. It may be a set, unless it is the ``order`` of a deal."""
    numbers: list[SupportsIndex] = []
    given = [cards] if isinstance(cards, str) else cards
    if isinstance(given, set | frozenset) and name != "order":
        given = list(given)
    for each in in_order(name, given, "a list of numbers", MOST_LISTED):
        numbers += read_numbers(name, each) if isinstance(each, str) else [each]
        check_count(name, len(numbers))
    return tuple(integer(f"a number in {name}", each, 0, LARGEST_CARD) for each in numbers)
