"""The fonts of a PDF. It imports reportlab, so import it inside a function."""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from itertools import groupby
from pathlib import Path
from threading import Lock
from typing import NamedTuple

import matplotlib
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from linmodseq._support.errors import LinmodseqError
from linmodseq._support.files import as_path
from linmodseq._support.wording import quoted

# To embed a font, reportlab reads it through one cursor, which all documents share.
FONT_LOCK = Lock()

DEJAVU = TTFont(
    "linmodseq-DejaVu", str(Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"))
)
registerFont(DEJAVU)

# The Indic scripts, Tibetan, Myanmar and Khmer, whose letters must be joined and reordered.
_SHAPED = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]")


class Fonts(NamedTuple):
    """Fonts in order of preference: each character is set in the first that has it."""

    choices: tuple[TTFont, ...] = (DEJAVU,)

    def runs(self, text: str) -> Iterator[tuple[TTFont, str]]:
        for font, characters in groupby(text, self.font_for):
            yield font or DEJAVU, "".join(characters)

    def width(self, text: str, size: float) -> float:
        return sum(font.stringWidth(run, size) for font, run in self.runs(text))

    def font_for(self, character: str) -> TTFont | None:
        return next((f for f in self.choices if f.face.charToGlyph.get(ord(character))), None)


def fonts_for(texts: Mapping[str, str], path: str | os.PathLike[str] | None) -> Fonts:
    """Choose fonts for some texts, given by what to call them, or say which cannot be drawn."""
    fonts = Fonts() if path is None else Fonts((_users_font(path), DEJAVU))
    for name, text in texts.items():
        for character in dict.fromkeys(text):
            if reason := _why_undrawable(character, fonts, path):
                raise LinmodseqError(f"{name} has {character!r} (U+{ord(character):04X}), {reason}")
    return fonts


def _why_undrawable(character: str, fonts: Fonts, path: object) -> str | None:
    if unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp"):
        return "which a font cannot draw; keep to one line of visible characters"
    if unicodedata.bidirectional(character) in ("R", "AL") or _SHAPED.match(character):
        return (
            "whose script is written from right to left or has letters that change shape; "
            "it would come out wrong, even with font="
        )
    if not fonts.font_for(character):
        lacking = "the built-in font cannot" if path is None else f"the font {path} cannot"
        return f"which {lacking} draw; give font= (--font) a TrueType file that has it"
    return None


def _users_font(path: str | os.PathLike[str]) -> TTFont:
    file = as_path("font", path)
    if not file.is_file():
        raise LinmodseqError(f"font= takes a font's file, not its name; there is no file {file}")
    data = file.read_bytes()
    try:
        return _registered(data)
    except Exception as error:  # reportlab raises all kinds for a damaged file
        raise LinmodseqError(
            f"font= needs a TrueType file (.ttf or .ttc) that may be embedded, and cannot use "
            f"{os.fspath(path)}: {quoted(str(error))}"
        ) from None


@lru_cache(maxsize=8)
def _registered(data: bytes) -> TTFont:
    digest = sha256(data).hexdigest()[:8]
    font = TTFont(f"linmodseq-{digest}", BytesIO(data))
    font.face.makeSubset(list(font.face.charToGlyph)[-64:])  # fails if the file is cut short
    # reportlab would take two files whose fonts have one name for the same font.
    font.face.name += f"-{digest}".encode()
    with FONT_LOCK:
        registerFont(font)
    return font
