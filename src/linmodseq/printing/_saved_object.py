"""A deck as a saved object of Tabletop Simulator, after Berserk Games' "Save File Format"."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from linmodseq._support.arguments import wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import quoted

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
