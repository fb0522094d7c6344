"""Arguments that several commands take."""

from __future__ import annotations

PACK_HELP = "a pack's name, such as mod-7-mult-2 or mod-5x7"


def number_or_names(text: str) -> int | list[str]:
    try:
        return int(text)
    except ValueError:
        return text.split(",")
