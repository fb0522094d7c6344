"""The wild cards of a pack."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from math import prod
from typing import SupportsIndex, TypeAlias

from linmodseq._cards.card import Card, CardLike, as_member, read_card, read_unordered, sort_key
from linmodseq._cards.notation import Face, Space, split_cards
from linmodseq._math.factors import to_digits
from linmodseq._support.arguments import integer, wrong_type
from linmodseq._support.errors import LinmodseqError, NotationError
from linmodseq._support.limits import MAX_COPIES, as_length
from linmodseq._support.wording import quoted

WildsLike: TypeAlias = (
    str
    | Card
    | Iterable[CardLike]
    | Face
    | Mapping[str, SupportsIndex]
    | Mapping[Card, SupportsIndex]
    | Mapping[Face, SupportsIndex]
    | None
)


class Wilds(Mapping[Card, int]):
    """Each wild face, in order, and how many the pack has. The gamut is computed, not stored."""

    __slots__ = ("_counts", "_space", "size")

    def __init__(self, space: Space, counts: Mapping[Card, int] | None) -> None:
        """Hold these counts; None means the gamut, which is one of each wild face."""
        gamut_size = prod(modulus + 1 for modulus in space.moduli) - space.size
        self._space = space
        self.size = gamut_size if counts is None else sum(counts.values())
        self._counts = None
        # One of every wild face is the gamut, even when it was given as a list.
        if counts is not None and (len(counts), self.size) != (gamut_size, gamut_size):
            self._counts = {card: counts[card] for card in sorted(counts, key=sort_key)}

    @classmethod
    def checked(cls, space: Space, wilds: WildsLike) -> Wilds:
        """Parse a ``wilds`` argument; text has the form that follows ``-wilds-`` in a name."""
        if isinstance(wilds, Wilds) and wilds.is_gamut and wilds.space.moduli == space.moduli:
            return cls(space, None)
        if isinstance(wilds, str) and wilds.strip().lower() == "gamut":
            return cls(space, None)
        if not isinstance(wilds, Iterable | Card | None):
            raise wrong_type("wilds", "'gamut', or faces such as ['0X'] or {'XX': 2}", wilds)
        counts: Counter[Card] = Counter()
        try:
            for card, copies in _read_counts(space, () if wilds is None else wilds):
                if not card.wildness:
                    raise LinmodseqError(
                        f"{card} is in wilds but has no X; use copies= for more natural cards"
                    )
                counts[card] += integer(f"the number of {card}", copies, 0, MAX_COPIES)
        except NotationError as error:
            raise NotationError(f"wilds must be 'gamut' or wild cards, and {error}") from None
        return cls(space, {card: copies for card, copies in counts.items() if copies})

    @property
    def space(self) -> Space:
        return self._space

    @property
    def is_gamut(self) -> bool:
        return self._counts is None

    @property
    def faces(self) -> int:
        """The number of different wild cards."""
        return self.size if self._counts is None else len(self._counts)

    @property
    def name(self) -> str:
        if self.is_gamut:
            return "gamut"
        return ",".join(f"{card}*{n}" if n > 1 else str(card) for card, n in self.items())

    def __getitem__(self, card: CardLike) -> int:
        member = as_member([self._space], card)
        if self._counts is not None:
            if member in self._counts:
                return self._counts[member]
        elif member is not None and member.moduli == self._space.moduli and member.wildness:
            return 1
        raise KeyError(card)

    def __iter__(self) -> Iterator[Card]:
        if self._counts is not None:
            return iter(self._counts)
        return self._gamut()

    def _gamut(self) -> Iterator[Card]:
        *leading, last = self._space.moduli
        radices = [modulus + 1 for modulus in leading]
        for number in range(prod(radices)):
            digits = zip(to_digits(number, radices), leading, strict=True)
            head = tuple(None if digit == modulus else digit for digit, modulus in digits)
            if None in head:
                for digit in range(last):
                    yield Card(self._space, (*head, digit))
            yield Card(self._space, (*head, None))

    def __len__(self) -> int:
        return as_length(self.faces, "wild card", "or a for loop")

    def __bool__(self) -> bool:
        return self.size > 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Wilds) and self.is_gamut:
            return other.is_gamut and self._space.moduli == other.space.moduli
        if not isinstance(other, Mapping):
            return NotImplemented
        faces = other.faces if isinstance(other, Wilds) else len(other)
        return self.faces == faces and dict(self) == dict(other)

    def __hash__(self) -> int:
        return hash(self.size)

    @property
    def argument(self) -> str | dict[str, int]:
        """The value of ``wilds=`` that makes these wild cards."""
        return "gamut" if self.is_gamut else {str(card): n for card, n in self.items()}

    def __repr__(self) -> str:
        return self._space.source(f"wilds={self.argument!r}") + ".wilds"


def _read_counts(space: Space, wilds: WildsLike) -> Iterator[tuple[Card, SupportsIndex]]:
    if isinstance(wilds, Mapping):
        yield from ((read_card([space], card), copies) for card, copies in wilds.items())
    elif isinstance(wilds, str):
        for word in split_cards(re.sub(r"[- ]?\*[- ]?", "*", wilds)):
            text, star, copies = word.partition("*")
            if star and not re.fullmatch("[0-9]{1,30}", copies):
                raise NotationError(f"{quoted(word)} needs a number after its *, as in XX*4")
            yield read_card([space], text), int(copies or 1)
    elif wilds is not None:
        yield from ((card, 1) for card in read_unordered([space], wilds))
