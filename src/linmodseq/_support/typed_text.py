"""Text as people type and paste it: look-alike punctuation, and characters that do not show."""

from __future__ import annotations

import re
import unicodedata

# Leftovers of copying and pasting: zero-width spaces, and the brackets that set a stretch of text's
# direction. An unclosed one would reorder the rest of a line.
_LEFTOVERS = "\u200b\u2060\ufeff\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
# Joiners and marks of direction, which can be part of a name.
_MARKS = "\u200c\u200d\u200e\u200f\u061c\u180e"
_SOFT_HYPHEN, EMOJI_STYLES = "\u00ad", "\ufe0e\ufe0f"

_WITHOUT_LEFTOVERS = str.maketrans("", "", _LEFTOVERS + _SOFT_HYPHEN)
_WITHOUT_MARKS = str.maketrans("", "", _MARKS + EMOJI_STYLES)
_QUOTES = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bb\u02bc\u2032\u00b4`\u05f3", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u05f4", '"')
)
_TO_ASCII = str.maketrans(
    dict.fromkeys(_SOFT_HYPHEN + "\u2043\u2212", "-")  # Unicode does not class these as dashes
    | dict.fromkeys(_LEFTOVERS + _MARKS, " ")
    | dict.fromkeys("\u2026\u22ef", "...")
    | {"\u3001": ","}
    # Full-width forms only: Unicode's own folding would also turn a superscript into a digit.
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
)
# `str.isprintable` rejects the tags that spell a flag such as Scotland's, and any emoji that is
# newer than this Python.
_EMOJI = "\U0001f3f4[\U000e0020-\U000e007e]+\U000e007f|[\U0001f000-\U0001faff]"


def plain(text: str) -> str:
    """Replace typographic dashes, spaces and ellipses with what a keyboard has."""
    if text.isascii():
        return text
    dashes = {ord(each): "-" for each in set(text) if unicodedata.category(each) == "Pd"}
    return text.translate(_TO_ASCII | dashes)


def with_plain_quotes(text: str) -> str:
    return text.translate(_QUOTES)


def without_leftovers(text: str) -> str:
    return text.translate(_WITHOUT_LEFTOVERS)


def name_key(name: str) -> str:
    """Return a key for comparing names, which is the same however a name was typed.

    It ignores case, spacing, normal form, invisible characters, and the style of quotes and dashes.
    """
    visible = without_leftovers(name).translate(_WITHOUT_MARKS)
    spaced = " ".join(with_plain_quotes(plain(visible)).split())
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", spaced).casefold())


def is_printable(text: str) -> bool:
    """Like `str.isprintable`, but also accept the invisible characters and emoji of names."""
    return text.isprintable() or re.sub(_EMOJI, "", text.translate(_WITHOUT_MARKS)).isprintable()
