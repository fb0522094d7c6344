"""The setting ``layout``: how a board's layout is shown, saved and read from a file."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from linmodseq._support.errors import LinmodseqError
from linmodseq.games._core.settings import Document, Functions, Option, Setting
from linmodseq.games.sequence_board._board import CORNERS, SQUARE_AT
from linmodseq.games.sequence_board._layout import STANDARD, BoardLayout
from linmodseq.games.sequence_board._layout_reading import LONGEST_LAYOUT


class LayoutSetting(Setting[dict[str, str | None]]):
    """Stores a `BoardLayout`. The standard one is left out of ``repr`` and of saved files."""

    def __init__(self, doc: str) -> None:
        help = "another board's cards, a row on each line"
        option = Option("--layout", help, type=Path, metavar="FILE")
        super().__init__(doc, option, attribute=_cards_by_square, omit=STANDARD)

    def to_source(self, value: BoardLayout) -> str:
        return repr(value.rows())

    def to_json(self, value: BoardLayout) -> Document:
        return {} if value is STANDARD else {self.name: value.rows()}

    def from_json(self, saved: Document, functions: Functions) -> object:
        return saved.get(self.name)

    def from_options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        return {self.name: _read_file(given[self.name])} if self.name in given else {}


def _cards_by_square(layout: BoardLayout) -> dict[str, str | None]:
    return {
        name: None if square & CORNERS else layout.card_on[square]
        for name, square in SQUARE_AT.items()
    }


def _read_file(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return file.read(LONGEST_LAYOUT + 1)
    except UnicodeDecodeError:
        raise LinmodseqError(f"{path} is not UTF-8 text; save the layout as that") from None
