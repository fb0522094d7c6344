"""An image for each card, as card shops want them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from numbers import Real
from pathlib import Path
from typing import SupportsIndex

from linmodseq._cards.card import CardsLike
from linmodseq._support.arguments import in_order, integer, wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.progress import progress
from linmodseq._support.wording import quoted
from linmodseq.printing._deck import (
    Printable,
    back_picture,
    chosen,
    deck_of,
    labels_to_print,
    require_extra,
)
from linmodseq.printing._folder import Folder

_BLEEDS = {"makeplayingcards": 36, "thegamecrafter": 37.5}
_POKER_PIXELS = (750, 1050)
_MIN_CARD_PIXELS = 150
_MAX_PIXELS = 6000
_MAX_BLEED = 600


def images(
    pack: Printable,
    folder: str | os.PathLike[str],
    *,
    shop: str = "makeplayingcards",
    size: Iterable[SupportsIndex] | None = None,
    bleed: float | None = None,
    backs: bool | str | os.PathLike[str] = False,
    cards: CardsLike | None = None,
    color: bool = False,
    dials: bool = False,
    clean: bool | None = None,
) -> list[Path]:
    """Write a PNG at 300 dpi for each card, and return their paths in the pack's order.

    The shops' sizes are second-hand: check them against the shop's template before you order.

    >>> [path.name for path in printing.images(Pack(2, 2), "cards", backs=True)]
    ['1-00.png', '2-01.png', '3-10.png', '4-11.png', 'back.png']

    Args:
        pack: a pack, or a game for its deck; at most 10,000 cards.
        folder: where the images go.
        shop: ``"makeplayingcards"`` (822 by 1122 pixels) or ``"thegamecrafter"`` (825 by 1125).
        size: the width and height of the whole image in pixels, bleed included; if not given,
            those of a poker card and its bleed.
        bleed: the pixels to be cut off each edge; if not given, the shop's.
        backs: add ``back.png``, the one back of all the cards: True, or your picture's file.
        cards: print only these, in this order, each as often as it is given.
        color: give each digit value a colour, and mark wild cards.
        dials: draw a dial under each digit.
        clean: which unchanged files of earlier prints to remove: by default, those that
            `images` wrote; if True, those of either format; if False, none.
    """
    labels = labels_to_print(deck_of(pack), cards, color, dials)
    picture = back_picture(backs)
    if not labels and not backs:
        raise LinmodseqError("cards= is empty, so there is nothing to print")
    target = Folder(folder, "images", clean, picture)
    shop_bleed = chosen("shop", shop, _BLEEDS)
    cut = shop_bleed if bleed is None else _checked_bleed(bleed)
    pixels = _checked_size(size, cut)
    require_extra()
    from linmodseq.printing._backs import back_image
    from linmodseq.printing._raster import card_image, png

    back = picture and back_image(picture, pixels)
    figures, paths = len(str(len(labels))), []
    with target.printing() as add, progress(len(labels), "cards") as done:
        for number, label in enumerate(labels, 1):
            name = f"{number:0{figures}}-{label.text}.png"
            paths.append(add(name, png(card_image(label, pixels, cut))))
            done(1)
        if backs:
            paths.append(add("back.png", png(back or card_image(None, pixels, cut))))
    return paths


def _checked_bleed(bleed: object) -> float:
    if isinstance(bleed, bool) or not isinstance(bleed, Real):
        raise wrong_type("bleed", "a number of pixels", bleed)
    if bleed < 0 or not bleed <= _MAX_BLEED:  # "not <=" also catches NaN
        raise LinmodseqError(f"bleed must be from 0 to {_MAX_BLEED} pixels, not {quoted(bleed)}")
    if 0 < float(bleed) < 1:
        raise LinmodseqError(f"bleed is in pixels, 300 to the inch, so {bleed} would not show")
    return float(bleed)


def _checked_size(size: Iterable[SupportsIndex] | None, bleed: float) -> tuple[int, int]:
    if size is None:
        size = [pixels + round(2 * bleed) for pixels in _POKER_PIXELS]
    expected = "a width and a height in pixels, such as (822, 1122)"
    sides = in_order("size", size, expected, 2)
    if len(sides) != 2:
        raise LinmodseqError(f"size must be {expected}, not {quoted(size)}")
    width, height = (integer("each side of size, in pixels,", n, 1, _MAX_PIXELS) for n in sides)
    if min(width, height) - 2 * bleed < _MIN_CARD_PIXELS:
        raise LinmodseqError(
            f"size {width} by {height} with a bleed of {bleed:g} leaves too little to read; a "
            f"card needs at least {_MIN_CARD_PIXELS} pixels each way inside its bleed"
        )
    return width, height
