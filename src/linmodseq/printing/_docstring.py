"""A game's docstring, as lines for the rule sheet, and shortened for the aid."""

from __future__ import annotations

import warnings

from linmodseq._support.prose import Block
from linmodseq._support.wording import quoted

HARD_SPACE = "\N{NO-BREAK SPACE}"
_LONGEST_REMINDER = 700


def sheet_lines(passages: list[list[Block]]) -> list[str]:
    return [_line(block) for passage in passages for block in passage]


def aid_lines(passages: list[list[Block]]) -> list[str]:
    """Take the first passage, and the one about a turn, or else the second."""
    found = [tuple(each) for each in passages if each[0].kind != "heading"]
    about_turn = [p for p in found if p[0].text.startswith(("In your turn", "On your turn"))]
    lines: list[str] = []
    for passage in dict.fromkeys(found[:1] + (about_turn or found[1:])[:1]):
        if sum(len(block.text) for block in passage) <= _LONGEST_REMINDER:
            lines += map(_line, passage)
        else:
            warnings.warn(
                f"the player's aid leaves out {quoted(passage[0].text)}, which has more than "
                f"{_LONGEST_REMINDER} characters; the rule sheet has it",
                stacklevel=5,
            )
    return lines


def _line(block: Block) -> str:
    """Write an indent, and all the spaces of a table's row, as spaces that are not collapsed."""
    if block.kind == "row":
        return HARD_SPACE * block.indent + block.text.replace(" ", HARD_SPACE)
    return HARD_SPACE * 2 * min(block.indent, 8) + block.text
