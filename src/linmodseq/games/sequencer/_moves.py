"""Moves, and reading them as players write them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from linmodseq._support.arguments import in_order, integer, wrong_type
from linmodseq._support.errors import NotationError
from linmodseq._support.wording import quoted
from linmodseq.games.sequencer._deck import MOST_LISTED, listed, tidy

_SPEAKER = r"(?:(?:i|we)(?:'?m| am|'re| are|'ll| will|'d like to)? )?"
_STARTING = r"(?:play(?:ing)?|start(?:ing)?|bingo)[:!,]?"
_ADDING = r"(?:add(?:ing)?|steal(?:ing)?|continu(?:e|ing)|extend(?:ing)?|finish(?:ing)?):?"
_CARD = r"(?:(?:an?|the|my) )?[0-9]++"
_CARDS = rf"[\[({{]? ?(?P<cards>{_CARD}(?:(?:[ ,;&+]|and|-(?=[0-9]))++{_CARD})*+)[ ,\])}}]*"
_RULE = r" ?(?P<rule>.+)"
# Pairs of whether the move starts a sequence, and a pattern for it. The first match is used.
_FORMS = (
    (True, rf"(?:{_STARTING} ?)?{_CARDS}(?:for\b|as\b|are(?: all)?\b|:|- ){_RULE}"),
    (False, rf"(?:(?:{_ADDING}|{_STARTING}) ?)?{_CARDS}(?:to|onto|into|on|for)\b{_RULE}"),
    (True, rf"{_STARTING} {_RULE} with {_CARDS}"),
    (False, rf"{_ADDING} {_RULE} (?:with|by adding) {_CARDS}"),
    (True, rf"(?:{_STARTING} ?)?{_CARDS}\((?P<rule>.+)\)"),
    (True, rf"(?:{_STARTING} ?)?(?=[\[({{]){_CARDS}(?<=[\])}}]){_RULE}"),
    (False, rf"{_ADDING} (?:to )?{_RULE}: ?{_CARDS}"),
    (True, rf"(?:{_STARTING} )?{_RULE}: ?{_CARDS}"),
)
_PASSING = (
    rf"{_SPEAKER}(?:(?:have|going) to )?pass(?:ing)?(?: (?:this|my) (?:turn|time|round)| for now)?"
)
_FORUM_TAG = re.compile(r"\[/?(?:b|i|u|colou?r|size)(?:=[^\[\]]*)?\]", re.IGNORECASE)
# Markdown emphasis. Stars after a letter, a digit or a bracket are arithmetic, as in n**2.
_EMPHASIS = re.compile(r"(?<![\w)*])(\*{1,3}|__?)(?![\s*_])(.{1,1000}?)(?<![\s*])\1(?![\w(*])")
# "3-9" could be a range or two cards. Three or more numbers joined by dashes are always a list.
_DASHED_PAIR = re.compile(r"(?<![0-9-])([0-9]+) ?-([0-9]+)(?![0-9-])")


@dataclass(frozen=True, slots=True)
class SequencerMove:
    """Cards played to a sequence, or a pass if there are none. It prints as a player says it.

    >>> [move] = games.Sequencer(deck="1-40").start(order="1-40").play("Evens: 6 2 4").history
    >>> print(move, move.cards, move.starts)
    2, 4, 6 for evens (2, 4, 6) True

    Attributes:
        cards: the cards played, in rising order.
        rule: the text of the sequence's rule.
        starts: whether the sequence is a new one.
    """

    cards: tuple[int, ...] = ()
    rule: str = ""
    starts: bool = False

    def __post_init__(self) -> None:
        cards = in_order("cards", self.cards, "a list of numbers", MOST_LISTED)
        object.__setattr__(self, "cards", tuple(sorted([integer("a card", c) for c in cards])))
        if not isinstance(self.rule, str):
            raise wrong_type("rule", "text", self.rule)
        if bool(cards) != bool(self.rule) or (self.starts and not cards):
            raise NotationError("a move needs both cards and a rule, or neither for a pass")

    def __str__(self) -> str:
        if self.starts:
            return f"{listed(self.cards)} for {self.rule}"
        return f"add {listed(self.cards)} to {self.rule}" if self.cards else "pass"


PASS = SequencerMove()


def read_move(move: SequencerMove | str) -> SequencerMove:
    if isinstance(move, SequencerMove):
        return move
    if not isinstance(move, str):
        raise wrong_type("move", "a SequencerMove or text", move)
    text = tidy(_EMPHASIS.sub(r"\2", _FORUM_TAG.sub("", tidy(move))))
    if re.fullmatch(_PASSING, text, re.IGNORECASE):
        return PASS
    for starts, form in _FORMS:
        if found := re.fullmatch(_SPEAKER + form, text, re.IGNORECASE):
            return SequencerMove(_read_played_cards(found["cards"], move), found["rule"], starts)
    raise NotationError(
        f"cannot read {quoted(move)} as a move; write '3, 9, 18 for divisible by 3', "
        "'add 4, 16 to powers of 2' or 'pass'"
    )


def _read_played_cards(text: str, move: str) -> tuple[int, ...]:
    without_thousands_comma = re.sub(r"(?<=\d),(?=000\b)", "", text)
    cards = re.findall("[0-9]+", without_thousands_comma)
    if max(map(len, cards)) > 12:
        raise NotationError(f"{quoted(move)} has a number too long to be a card")
    for first, last in _DASHED_PAIR.findall(text):
        if int(last) > int(first) + 1:
            raise NotationError(
                f"'{first}-{last}' could be two cards or all from {first} to {last}; "
                "list each card, as in '1, 2, 3'"
            )
    return tuple(map(int, cards))
