"""What is printed on a card."""

from __future__ import annotations

from linmodseq._card import Card
from linmodseq._drawing.layout import Label
from linmodseq._notation import write_digit


def label_of(card: Card) -> Label:
    """Label a card in its pack's notation, marking the moduli if they differ (§7)."""
    space = card._space
    digits = tuple(write_digit(space, *each) for each in enumerate(card.digits))
    return Label(digits, "." if space.decimal else "", space.moduli if space.is_mixed else ())
