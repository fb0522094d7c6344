"""What is printed on a card."""

from __future__ import annotations

from typing import Protocol

from linmodseq._cards.notation import Face, Space, write_digit
from linmodseq._drawing.layout import Label


class _Card(Protocol):
    """The parts of Card that are used here; importing it would make a circle of imports."""

    _space: Space

    @property
    def digits(self) -> Face: ...


def label_of(card: _Card, *, color: bool = False, dials: bool = False) -> Label:
    """Label a card in its pack's notation, with the moduli if they differ (§7, mixed moduli)."""
    space = card._space  # noqa: SLF001
    digits = tuple(
        write_digit(space, position, digit) for position, digit in enumerate(card.digits)
    )
    return Label(
        digits,
        separator="." if space.decimal else "",
        moduli=space.moduli if space.is_mixed else (),
        values=tuple(zip(card.digits, space.moduli, strict=True)),
        color=color,
        dials=dials,
    )
