"""Card sheets for Tabletop Simulator.

The saved object follows Berserk Games' "Save File Format".
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import pairwise
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from linmodseq._cards.card import CardsLike
from linmodseq._drawing.layout import Label
from linmodseq._support.arguments import wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.progress import progress
from linmodseq._support.wording import quoted
from linmodseq.printing._deck import (
    Printable,
    back_picture,
    deck_of,
    labels_to_print,
    require_extra,
)
from linmodseq.printing._folder import Folder

if TYPE_CHECKING:
    from PIL import Image

_FACE_DOWN = {
    part + axis: number
    for part, numbers in {"pos": (0, 1, 0), "rot": (0, 180, 180), "scale": (1, 1, 1)}.items()
    for axis, number in zip("XYZ", numbers, strict=True)
}
_COMMON = {
    "Transform": _FACE_DOWN,
    "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
    "HideWhenFaceDown": True,
    "SidewaysCard": False,
}

_COLUMNS, _ROWS = 10, 7
_CELL = (405, 567)  # the largest poker-shaped cell of which 10 by 7 fit in 4096 pixels
_HIDDEN = Label(("?",))


class Sheet(NamedTuple):
    path: Path
    columns: int
    rows: int
    cards: Sequence[str]


def checked_base_url(base_url: str | None) -> str | None:
    if base_url is None:
        return None
    if not isinstance(base_url, str):
        raise wrong_type("base_url", "text", base_url)
    if not re.fullmatch(r"https?://[^/?#\s][^?#\n]*", base_url.strip(), re.IGNORECASE):
        raise LinmodseqError(
            "base_url must be the address of a folder, such as https://example.org/cards, with "
            f"no ? or #, not {quoted(base_url)}"
        )
    return base_url.strip().rstrip("/").replace(" ", "%20")


def saved_object(name: str, sheets: Sequence[Sheet], back: Path, base_url: str | None) -> bytes:
    """Describe one deck. A card's id is 100 times its sheet's key, plus its cell."""
    images = {
        str(key): {
            "FaceURL": _url(sheet.path, base_url),
            "BackURL": _url(back, base_url),
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            "BackIsHidden": False,
            "UniqueBack": False,
        }
        for key, sheet in enumerate(sheets, 1)
    }
    cards = [
        {"Name": "Card", "Nickname": text, "CardID": 100 * key + cell, "Hands": True, **_COMMON}
        for key, sheet in enumerate(sheets, 1)
        for cell, text in enumerate(sheet.cards)
    ]
    deck = {
        "Name": "DeckCustom",
        "Nickname": name,
        **_COMMON,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": images,
        "ContainedObjects": cards,
    }
    return json.dumps({"SaveName": name, "ObjectStates": [deck]}, indent=2).encode()


def _url(path: Path, base_url: str | None) -> str:
    # The program's own saves give a local path as it is, with no percent escapes.
    local = f"file:///{(path.parent.resolve() / path.name).as_posix().removeprefix('/')}"
    return local if base_url is None else f"{base_url}/{path.name}"


@dataclass(frozen=True, slots=True)
class TabletopSheet:
    """What to enter in Tabletop Simulator's Custom Deck dialog; `tabletop` makes these.

    >>> [sheet] = printing.tabletop(Pack(2, 2), "cards")
    >>> print(sheet)
    Face: ...sheet-1-3x2-4-cards-....png, Back: ...back-....png, Width: 3, Height: 2, Number: 4
    """

    face: Path
    """The sheet of faces."""
    back: Path
    """The back of every card."""
    width: int
    """The cells across."""
    height: int
    """The cells down."""
    number: int
    """The cards on the sheet, without the hidden face."""

    def __str__(self) -> str:
        return (
            f"Face: {self.face}, Back: {self.back}, "
            f"Width: {self.width}, Height: {self.height}, Number: {self.number}"
        )


def tabletop(
    pack: Printable,
    folder: str | os.PathLike[str],
    *,
    base_url: str | None = None,
    backs: bool | str | os.PathLike[str] = True,
    cards: CardsLike | None = None,
    color: bool = False,
    dials: bool = False,
    clean: bool | None = None,
) -> list[TabletopSheet]:
    """Write card sheets, a back and a saved object for Tabletop Simulator, and return the sheets.

    A sheet holds up to 69 cards, as its last cell is the face that other players see. The saved
    object, ``linmodseq-deck.json``, loads all the sheets as one deck.

    >>> [sheet] = printing.tabletop(Pack(3, 2), "cards")
    >>> sheet.width, sheet.height, sheet.number
    (5, 2, 9)

    Args:
        pack: a pack, or a game for its deck; from 2 to 10,000 cards.
        folder: where the files go.
        base_url: the web folder where you will put the images. Without it, the saved object names
            local files, which other players cannot see.
        backs: your picture's file, in place of the usual back; a deck always has one.
        cards: print only these, in this order, each as often as it is given.
        color: give each digit value a colour, and mark wild cards.
        dials: draw a dial under each digit.
        clean: which unchanged files of earlier prints to remove: by default, those that
            `tabletop` wrote; if True, those of either format; if False, none.
    """
    deck, picture = deck_of(pack), back_picture(backs)
    labels = labels_to_print(deck, cards, color, dials)
    if len(labels) < 2:
        raise LinmodseqError("a deck in Tabletop Simulator needs at least 2 cards")
    target, base_url = Folder(folder, "tabletop", clean, picture), checked_base_url(base_url)
    require_extra()
    from linmodseq.printing._backs import back_image
    from linmodseq.printing._raster import card_image

    back_drawn = back_image(picture, _CELL) if picture else card_image(None, _CELL)
    # Shared out evenly, so that no sheet is left with one card, which would not be a deck.
    count = ceil(len(labels) / (_COLUMNS * _ROWS - 1))
    ends = [ceil(len(labels) * sheet / count) for sheet in range(count + 1)]
    sheets = []
    with target.printing() as add, progress(len(labels), "cards") as done:
        for number, (start, stop) in enumerate(pairwise(ends), 1):
            sheets.append(_add_sheet(add, f"{number:0{len(str(count))}}", labels[start:stop]))
            done(stop - start)
        back = _add_image(add, "back", back_drawn)
        add("linmodseq-deck.json", saved_object(deck.name, sheets, back, base_url))
    return [TabletopSheet(s.path, back, s.columns, s.rows, len(s.cards)) for s in sheets]


def _add_sheet(add: Callable[[str, bytes], Path], number: str, labels: list[Label]) -> Sheet:
    from linmodseq.printing._raster import blank_image, card_image

    rows = max(ceil((len(labels) + 1) / _COLUMNS), 2)
    columns = ceil((len(labels) + 1) / rows)
    image = blank_image(columns * _CELL[0], rows * _CELL[1])
    for cell, label in [*enumerate(labels), (columns * rows - 1, _HIDDEN)]:
        row, column = divmod(cell, columns)
        image.paste(card_image(label, _CELL), (column * _CELL[0], row * _CELL[1]))
    path = _add_image(add, f"sheet-{number}-{columns}x{rows}-{len(labels)}-cards", image)
    return Sheet(path, columns, rows, [label.text for label in labels])


def _add_image(add: Callable[[str, bytes], Path], stem: str, image: Image.Image) -> Path:
    """Name an image by its pixels, as Tabletop Simulator never loads an address twice."""
    from linmodseq.printing._raster import png

    return add(f"{stem}-{sha256(image.tobytes()).hexdigest()[:12]}.png", png(image))
