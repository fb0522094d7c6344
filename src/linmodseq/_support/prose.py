"""The layout of rules written as plain text: paragraphs, headings, lists and tables."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple, TypeAlias

_ITEM = re.compile(r"([-*•\N{EN DASH}]|\d+[.)]|[a-z]\)) +")
_UNDERLINE = re.compile(r"[-=~]{3,}")
_COLUMN_GAP = re.compile(r"[^ .!?] {2,}[^ ]| {3,}")  # some people put two spaces after a sentence
_SHORTEST_WRAPPED = 45  # an indented line shorter than this was ended on purpose

Kind: TypeAlias = Literal["text", "heading", "item", "row"]


class Block(NamedTuple):
    """Text that starts on a new line. Only a row of a table keeps its spacing."""

    kind: Kind
    indent: int
    text: str


def passages(text: str) -> list[list[Block]]:
    """Split at blank lines and headings, but keep a list or a table with the text before it."""
    found: list[list[Block]] = []
    for paragraph in re.split(r"\n\s*\n", text):
        for place, block in enumerate(_blocks(paragraph)):
            is_attached = place > 0 or block.indent > 0 or block.kind != "text"
            if found and is_attached and "heading" not in (block.kind, found[-1][-1].kind):
                found[-1].append(block)
            else:
                found.append([block])
    return found


def _blocks(paragraph: str) -> list[Block]:
    blocks: list[Block] = []
    previous = ""
    for line in filter(str.strip, paragraph.split("\n")):
        words, indent = line.strip(), len(line) - len(line.lstrip())
        last = blocks[-1] if blocks else None
        if last and _UNDERLINE.fullmatch(words) and last.text == previous.strip():
            blocks[-1] = last if last.kind == "row" else last._replace(kind="heading")
        elif _starts_item(words, last):
            blocks.append(Block("item", indent, words))
        elif _COLUMN_GAP.search(words) and (indent or not last or last.kind == "row"):
            blocks.append(Block("row", indent, words))
        elif last and _continues(last, previous, indent):
            blocks[-1] = last._replace(text=f"{last.text} {words}")
        else:
            blocks.append(Block("text", indent, words))
        previous = line
    return blocks


def _starts_item(words: str, last: Block | None) -> bool:
    """A number or a dash in mid-sentence may have been wrapped to the start of a line."""
    is_mid_sentence = last and last.kind == "text" and last.text[-1] not in ".:!?"
    item = _ITEM.match(words)
    return bool(item and (not is_mid_sentence or item[1] in ("1.", "1)", "*", "•")))


def _continues(last: Block, previous: str, indent: int) -> bool:
    """Tell whether a line is the rest of the one before it."""
    if last.kind == "item":
        is_listed = last.text.endswith(":") and indent > last.indent + last.text.index(" ") + 1
        return not is_listed
    if last.kind != "text" or indent != last.indent:
        return False
    return indent == 0 or len(previous) >= _SHORTEST_WRAPPED
