"""A pack's moduli and notation: all that a card or a run needs to know of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod
from typing import Literal, SupportsIndex, TypeAlias

from linmodseq._support.arguments import integer, wrong_type
from linmodseq._support.errors import LinmodseqError, TooLargeError
from linmodseq._support.limits import MAX_ARRAY_CARDS, MAX_MODULUS, MAX_MULTIPLICITY
from linmodseq._support.wording import quoted

Notation: TypeAlias = Literal["character", "decimal"]
Face: TypeAlias = tuple[int | None, ...]

# X and the letters after it are left out, as X is wild.
DIGIT_CHARACTERS = "0123456789ABCDEFGHIJKLMNOPQRSTUVW"


@dataclass(frozen=True, slots=True)
class Space:
    """The modulus of each position, and whether digits are written as decimal numbers."""

    moduli: tuple[int, ...]
    decimal: bool

    @classmethod
    def checked(cls, moduli: Iterable[SupportsIndex], notation: Notation | None) -> Space:
        """Validate a user's arguments, and make a space from them."""
        numbers = tuple(map(_checked_modulus, moduli))
        integer("the number of moduli", len(numbers), 1, MAX_MULTIPLICITY)
        if not isinstance(notation, str | None):
            raise wrong_type("notation", "'character', 'decimal' or None", notation)
        if notation not in (None, "character", "decimal"):
            raise LinmodseqError(
                f"notation must be 'character', 'decimal' or None, not {quoted(notation)}"
            )
        needs_decimal = max(numbers) > len(DIGIT_CHARACTERS)
        if needs_decimal and notation == "character":
            raise LinmodseqError(
                f"one character cannot write a digit of modulus {max(numbers)}, as 0-9 and A-W "
                f"stop at modulus {len(DIGIT_CHARACTERS)}; use notation='decimal'"
            )
        return cls(numbers, needs_decimal or notation == "decimal")

    @property
    def size(self) -> int:
        """The number of different natural cards."""
        return prod(self.moduli)

    @property
    def is_mixed(self) -> bool:
        return len(set(self.moduli)) > 1

    @property
    def decimal_by_choice(self) -> bool:
        """Whether the notation is decimal although one character for each digit would do."""
        return self.decimal and max(self.moduli) <= len(DIGIT_CHARACTERS)

    @property
    def name(self) -> str:
        if self.is_mixed:
            return "mod-" + "x".join(map(str, self.moduli))
        return f"mod-{self.moduli[0]}-mult-{len(self.moduli)}"

    def source(self, *keywords: str) -> str:
        """Write the call that makes a pack of this space, for a ``repr``."""
        if self.decimal_by_choice:
            keywords += ("notation='decimal'",)
        if self.is_mixed:
            return f"Pack.mixed({', '.join([*map(str, self.moduli), *keywords])})"
        return f"Pack({', '.join([str(self.moduli[0]), str(len(self.moduli)), *keywords])})"

    def check_ids_fit(self) -> None:
        """Raise `TooLargeError` if the ids need more than the 63 bits that arrays hold."""
        if self.size > MAX_ARRAY_CARDS:
            raise TooLargeError(
                f"the ids of {self.name} need {(self.size - 1).bit_length()} bits, but arrays "
                "hold 63; iterate over a listing, or index it, to get runs instead"
            )

    def check_id(self, number: int) -> None:
        if not 0 <= number < self.size:
            raise LinmodseqError(
                f"the id {quoted(number)} is out of range: {self.name} has ids 0 to "
                f"{quoted(self.size - 1)}"
            )


def _checked_modulus(modulus: SupportsIndex) -> int:
    if isinstance(modulus, list | tuple):
        raise wrong_type("modulus", "one integer (for several, write Pack.mixed(5, 7))", modulus)
    return integer("modulus", modulus, 2, MAX_MODULUS)
