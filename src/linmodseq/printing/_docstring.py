"""A game's docstring, cut into lines for the rule sheet and shortened for the aid."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator

from linmodseq._support.wording import quoted

_LONGEST_REMINDER = 700
_LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)])\s")
_TURN = re.compile(r"(In|On) your turn")
_INDENT = "\N{NO-BREAK SPACE}" * 2


def sheet_lines(docstring: str) -> list[str]:
    return [line for passage in _passages(docstring) for line in _lines(passage)]


def aid_lines(docstring: str) -> list[str]:
    """Take the first passage, and the one about a turn, or else the second."""
    passages = _passages(docstring)
    about_turn = [each for each in passages if _TURN.match(each)] or passages[1:]
    lines: list[str] = []
    for passage in dict.fromkeys(passages[:1] + about_turn[:1]):
        if len(passage) <= _LONGEST_REMINDER:
            lines += _lines(passage)
        else:
            warnings.warn(
                f"the player's aid leaves out {quoted(passage)}, which has more than "
                f"{_LONGEST_REMINDER} characters; the rule sheet has it",
                stacklevel=5,
            )
    return lines


def _passages(docstring: str) -> list[str]:
    """Split at blank lines, but keep a list or a table with the paragraph before it."""
    passages: list[str] = []
    for paragraph in filter(None, re.split(r"\n\s*\n", docstring)):
        if passages and (_LIST_ITEM.match(paragraph) or paragraph.startswith(" ")):
            passages[-1] += "\n\n" + paragraph
        else:
            passages.append(paragraph)
    return passages


def _lines(passage: str) -> Iterator[str]:
    """Join wrapped lines. An item of a list, or an indented line outside one, starts afresh."""
    for paragraph in passage.split("\n\n"):
        lines: list[str] = []
        for line in paragraph.split("\n"):
            depth = len(line) - len(line.lstrip(" "))
            is_in_list = bool(lines and _LIST_ITEM.match(lines[-1]))
            is_after_table = bool(lines and lines[-1].startswith(_INDENT))
            if (
                not lines
                or _LIST_ITEM.match(line)
                or (not is_in_list and (depth or is_after_table))
            ):
                lines.append(_INDENT * min(depth, 8) + line.strip())
            else:
                lines[-1] += " " + line.strip()
        yield from lines
