"""A set of rules, explained for a terminal or a notebook."""

from __future__ import annotations

from textwrap import fill

from linmodseq._cards.labels import label_of
from linmodseq._drawing import markup
from linmodseq._rules.referee import Referee
from linmodseq._rules.wording import Example, Paragraph, sections
from linmodseq._support.arguments import flag

_WIDTH = 79


class RuleSheet:
    """Rules in plain English, with examples; :meth:`Rules.describe` makes one.

    A notebook pictures the examples as cards, and ``print`` writes them as text.

    >>> print(Rules(Pack(7, 2)).describe())
    The cards
    49 cards show 2 digits from 0 to 6. Every combination appears once.
    ...
    """

    __slots__ = ("_color", "_dials", "_sections")

    def __init__(self, referee: object, color: bool = False, dials: bool = False, /) -> None:
        if not isinstance(referee, Referee):
            raise TypeError("a RuleSheet is made by its rules, as Rules(pack).describe()")
        self._color, self._dials = flag("color", color), flag("dials", dials)
        self._sections = sections(referee, dials=self._dials)

    def __repr__(self) -> str:
        return "\n\n".join(
            "\n".join([title, *map(_text, paragraphs)]) for title, paragraphs in self._sections
        )

    def _repr_html_(self) -> str:
        parts = []
        for title, paragraphs in self._sections:
            parts += [markup.heading(title), *map(self._html, paragraphs)]
        return markup.block(*parts)

    def _html(self, paragraph: Paragraph) -> str:
        if isinstance(paragraph, str):
            return markup.paragraph(paragraph)
        labels = [label_of(card, color=self._color, dials=self._dials) for card in paragraph.meld]
        cards = markup.row(labels, len(labels), height=markup.SMALL)
        return markup.beside(cards, paragraph.verdict, paragraph.reason)


def _text(paragraph: Paragraph) -> str:
    if isinstance(paragraph, Example):
        line = f"{paragraph.meld.run} is {paragraph.verdict.lower()}: {paragraph.reason}"
        return fill(
            line, _WIDTH, initial_indent="  ", subsequent_indent="    ", break_on_hyphens=False
        )
    return fill(paragraph, _WIDTH)
