"""How each kind of value looks in a notebook. Labels come lazily, and only those shown are read."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Sequence
from html import escape
from itertools import islice

from linmodseq._drawing import svg
from linmodseq._drawing.layout import Label
from linmodseq._support.wording import counted, shortened

LARGE, SMALL = 112, 78  # heights of a card, in pixels
START = 10  # how many cards are shown of a row that is too long
LINE = "1px solid #8886"  # translucent grey shows on both light and dark pages

MOST_READ = 1000  # the most cards that a display will solve or write out
MOST_SEQUENCES = 5
LONGEST_LAP = 12

_MOST_INTERPRETATIONS = 4
_MOST_MELDS = 8
_MOST_LOOSE_CARDS = 84  # enough for the report's combined pack


def block(*parts: str) -> str:
    return f'<div class="linmodseq">{"".join(parts)}</div>'


def caption(text: str, *, bullet: str = "") -> str:
    """Write a line of text, after a dot of the colour ``bullet`` if there is one."""
    dot = f'<span style="color:{bullet}">&#9679;</span> ' if bullet else ""
    style = "font-size:90%;margin:6px 0 2px;overflow-wrap:anywhere"
    return f'<div style="{style}">{dot}{escape(text)}</div>'


def heading(text: str) -> str:
    return f'<div style="font-size:115%;font-weight:bold;margin:12px 0 4px">{escape(text)}</div>'


def paragraph(text: str) -> str:
    return f'<div style="max-width:44em;margin:6px 0">{escape(text)}</div>'


def beside(picture: str, lead: str, text: str) -> str:
    """Put some words, of which the first are bold, beside a picture that is HTML already."""
    style = "display:flex;flex-wrap:wrap;align-items:center;column-gap:14px;margin-left:14px"
    words = f'<div style="max-width:26em"><b>{escape(lead)}:</b> {escape(text)}</div>'
    return f'<div style="{style}">{picture}{words}</div>'


def row(
    labels: Iterable[Label],
    size: int,
    *,
    most: int = 20,
    marked: Container[int] = (),
    height: int = LARGE,
) -> str:
    """Lay out cards that wrap as words do: all ``size``, or the first few if above ``most``.

    ``marked`` holds the places, from 0, of cards to highlight, as in an ambiguous run (§6B).
    """
    shown = enumerate(islice(labels, size if size <= most else START))
    # An untrusted notebook keeps only each picture's title, so spaces must separate them.
    cards = " ".join(_card(label, place in marked, height) for place, label in shown)
    more = " <span>&#8230;</span>" if size > most else ""
    style = "display:flex;flex-wrap:wrap;align-items:center;gap:4px;margin:4px 0 8px"
    return f'<div style="{style}">{cards}{more}</div>'


def _card(label: Label, marked: bool, height: int) -> str:
    if label.is_legible:
        return svg.card(label, marked=marked, height=height)
    edge = "2px solid;background:#8883" if marked else LINE
    style = f"font-family:monospace;overflow-wrap:anywhere;padding:2px 6px;border:{edge}"
    title = ' title="marked"' if marked else ""
    return f'<span{title} style="{style};border-radius:4px">{escape(label.text)}</span>'


def card(label: Label) -> str:
    return block(row([label], 1))


def run(labels: Iterable[Label], size: int, *, is_invalid: bool = False) -> str:
    verdict = ": not a valid run" if is_invalid else ""
    return block(caption(counted(size, "card") + verdict), row(labels, size))


def ambiguous_run(
    labels: Iterable[Label],
    size: int,
    interpretations: Iterable[Iterable[Label]],
    count: int,
    differing: Container[int],
) -> str:
    shown = islice(interpretations, _MOST_INTERPRETATIONS)
    heading = tally(count, "interpretation", _MOST_INTERPRETATIONS)
    return block(
        run(labels, size),
        caption(f"{heading}; the cards that differ are marked"),
        *(row(each, size, marked=differing, height=SMALL) for each in shown),
    )


def meld(labels: Iterable[Label], size: int, announced: Iterable[Label]) -> str:
    """Show a meld and, unless it is empty, the announcement, with the wild cards' places marked."""
    laid, meant = list(islice(labels, MOST_READ)), list(islice(announced, MOST_READ))
    if not meant:
        return run(laid, size)
    pairs = enumerate(zip(laid, meant, strict=False))
    wild = {place for place, (played, natural) in pairs if played != natural}
    announcement = row(meant, size, marked=wild, height=SMALL)
    return block(run(laid, size), caption("announced as"), announcement)


def loose_cards(name: str, labels: Iterable[Label], size: int) -> str:
    """Show a hand or a pack."""
    height = LARGE if size <= START else SMALL
    return block(
        caption(f"{shortened(name)}: {counted(size, 'card')}"),
        row(labels, size, most=_MOST_LOOSE_CARDS, height=height),
    )


def split(melds: Iterable[str], count: int, leftover: Iterable[Label], left: int) -> str:
    """Show melds, which are HTML already, side by side above the cards left over."""
    shown = "".join(islice(melds, _MOST_MELDS))
    return block(
        caption(tally(count, "meld", _MOST_MELDS)),
        f'<div style="display:flex;flex-wrap:wrap;column-gap:28px">{shown}</div>',
        loose_cards("Left over", leftover, left),
    )


def listing(
    name: str, size: int, runs: Sequence[tuple[Iterable[Label], int]], noun: str = "sequence"
) -> str:
    """Show the first runs, each of which comes with its length."""
    rows = []
    for labels, length in runs:
        if length > LONGEST_LAP:
            rows.append(caption(counted(length, "card")))
        rows.append(row(labels, length, most=LONGEST_LAP, height=SMALL))
    return block(caption(f"{shortened(name)}: {tally(size, noun, len(runs))}"), *rows)


def gallery(heading: str, rows: Iterable[tuple[str, Iterable[Label], int]], footing: str) -> str:
    """Show rows of cards side by side; each comes with its caption, if any, and its size."""
    shown = "".join(
        f"<div>{caption(name) if name else ''}{row(labels, size, most=30, height=SMALL)}</div>"
        for name, labels, size in rows
    )
    return block(
        caption(heading) if heading else "",
        f'<div style="display:flex;flex-wrap:wrap;column-gap:36px">{shown}</div>',
        caption(footing) if footing else "",
    )


def plain_text(cards: Collection[object]) -> str:
    """Write the text that a notebook stores beside the picture: the repr, unless it is huge."""
    if len(cards) <= MOST_READ:
        return repr(cards)
    start = shortened(" ".join(map(str, islice(cards, START))))
    return f"<{type(cards).__name__} of {counted(len(cards), 'card')}: {start} ...>"


def tally(count: int, noun: str, shown: int) -> str:
    total = counted(count, noun)
    return f"{total}, starting with these {shown}" if 0 < shown < count else total
