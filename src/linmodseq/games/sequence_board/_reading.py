"""Cards and moves, read as people type them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from linmodseq._support.arguments import in_order, wrong_type
from linmodseq._support.errors import NotationError, RuleError, TooLargeError
from linmodseq._support.typed_text import EMOJI_STYLES, plain, with_plain_quotes
from linmodseq._support.wording import quoted
from linmodseq.games.sequence_board._board import (
    COORDINATE,
    DECK,
    JACKS,
    LINE_CALLED,
    ONE_EYED,
    SQUARE_AT,
    TWO_EYED,
    each_square,
)
from linmodseq.games.sequence_board._layout import BoardLayout
from linmodseq.games.sequence_board._move import PASS, SequenceBoardMove, move_of, refuse_corner
from linmodseq.games.sequence_board._public import PublicState

_LONGEST_TEXT = 5000
_SIGNS = str.maketrans("\u2660\u2664\u2665\u2661\u2666\u2662\u2663\u2667", "sshhddcc", EMOJI_STYLES)
_PUNCTUATION = re.compile(r"""[-\s,;:.!()"']+""")
_SUIT_WORD = re.compile(r" ?(?:of )?(spade|heart|diamond|club)s?")
_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = dict(zip(_RANK_NAMES.split(), "23456789tjqka", strict=True))
_RANK_WORD = re.compile(rf"\b({'|'.join(_RANKS)})(?= [shdc] ?[12]?\b)")

_CARD = "(?:10|[2-9tjqka]) ?[shdc]"
_SQUARE = f"(?:[a-j] ?(?:10|[1-9])|{_CARD}(?: ?[12])?)"
_LISTED_CARD = re.compile(f" ?({_CARD})(?: ?[12](?! ?[0shdc]))?")
_EXCHANGE = re.compile(f"(?:exchange|dead|discard|swap) ?({_CARD})(?: ?[12])?")
_PLAY = re.compile(
    f"(?:play )?(?:(?P<card>{_CARD})|(?P<wild>wild|jack))?? ?"
    f"(?:(?P<removes>removes?)|on|at)? ?(?P<square>{_SQUARE})"
    f"(?: ?lock(?:s|ing)? ?(?P<start>{_SQUARE}) ?(?:to )?(?P<end>{_SQUARE}))?"
)


def _normalized(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise TooLargeError(f"{quoted(text)} is over {_LONGEST_TEXT:,} characters long")
    text = _PUNCTUATION.sub(" ", with_plain_quotes(plain(text)).translate(_SIGNS).lower()).strip()
    text = _SUIT_WORD.sub(lambda word: f" {word[1][0]}", text)
    return _RANK_WORD.sub(lambda word: _RANKS[word[1]], text)


def _card(text: str) -> str:
    return text[:-1].strip().upper().replace("T", "10") + text[-1]


def read_cards(name: str, cards: str | Iterable[str]) -> list[str]:
    """Read cards from text or a list. A square's number after a card is ignored."""
    if not isinstance(cards, str):
        words = in_order(name, cards, "text or a list of cards", len(DECK))
        if wrong := [word for word in words if not isinstance(word, str)]:
            raise wrong_type("a card", "text, such as 'Ks'", wrong[0])
        cards = " ".join(words)
    text, found, index = _normalized(cards).replace(" and ", " "), [], 0
    while index < len(text):
        match = _LISTED_CARD.match(text, index)
        if not match:
            word = text[text.rfind(" ", 0, index + 1) + 1 :].split()[0]
            raise NotationError(
                f"{quoted(word)} is not a card; write a rank and then a suit, as in Ks, 10d or 2h"
            )
        found.append(_card(match[1]))
        index = match.end()
    return found


def has_square_number(text: str) -> bool:
    """Tell whether text is one card and the number of a square, such as "2h2"."""
    return bool(re.fullmatch(f"{_CARD} ?[12]", _normalized(text)))


def lone_jack(text: str) -> bool:
    """Tell whether text names a jack, or what one does, with no square."""
    return bool(re.fullmatch("(play )?(j ?[shdc] ?[12]?|wild|jack|removes?)", _normalized(text)))


def read_move(
    move: SequenceBoardMove | str, public: PublicState, available: Sequence[str]
) -> SequenceBoardMove:
    """Parse the next move.

    If the text does not say which square or which jack, the board and ``available``, the cards
    that the player may hold, decide.
    """
    if public.is_over:
        raise RuleError("the game is over")
    layout = public.layout
    if isinstance(move, SequenceBoardMove):
        is_for_this_board = move._layout is layout  # noqa: SLF001
        return move if is_for_this_board else replace(move, _layout=layout)
    if not isinstance(move, str):
        raise wrong_type("move", "a SequenceBoardMove or its text", move)
    text = _normalized(move)
    if text == "pass":
        return PASS
    if match := _EXCHANGE.fullmatch(text):
        return move_of(_card(match[1]))
    if lone_jack(move):
        raise NotationError("a jack needs a square, as in: Jc on Ks1, or Js removes Ks1")
    if not (match := _PLAY.fullmatch(text)):
        raise NotationError(
            f"{quoted(move)} is not a move; write one like Ks1, b4, Jc on 10d1, Js removes 2h2, "
            "exchange Ks or pass"
        )
    return _matched_play(move, match, public, available)


def _matched_play(
    typed: str, match: re.Match[str], public: PublicState, available: Sequence[str]
) -> SequenceBoardMove:
    layout = public.layout
    squares = _squares(match["square"], layout)
    card = _card_played(match, squares, available, layout)
    line = 0
    if match["start"]:
        line = _line(_squares(match["start"], layout), _squares(match["end"], layout))
    possible = list(each_square(squares & public.targets(card)))
    # If the player lacks the card, `PublicState.after` says so, which helps more.
    if len(possible) > 1 and card in available:
        choices = (
            f"{move_of(card, square, 0, layout)} ({COORDINATE[square]})" for square in possible
        )
        raise NotationError(f"{quoted(typed)} could be {' or '.join(choices)}; say which")
    return move_of(card, possible[0] if possible else next(each_square(squares)), line, layout)


def _squares(text: str, layout: BoardLayout) -> int:
    """Parse a square. A card with no number means both of its squares."""
    text = text.replace(" ", "")
    if text in SQUARE_AT:
        return SQUARE_AT[text]
    card = _card(text.rstrip("12"))
    if card in JACKS:
        raise NotationError(f"the board shows no jacks, so {card} names no square")
    both = layout.squares[card]
    return list(each_square(both))[int(text[-1]) - 1] if text[-1].isdigit() else both


def _card_played(
    match: re.Match[str], squares: int, available: Sequence[str], layout: BoardLayout
) -> str:
    refuse_corner(squares)
    if match["card"]:
        card = _card(match["card"])
        if match["removes"] and card not in ONE_EYED:
            raise RuleError(f"only a one-eyed jack, Js or Jh, removes a chip; {card} does not")
        return card
    if not (match["wild"] or match["removes"]):
        return layout.card_on[next(each_square(squares))]
    kind, jacks = ("one", ONE_EYED) if match["removes"] else ("two", TWO_EYED)
    for jack in jacks:
        if jack in available:
            return jack
    raise RuleError(f"that needs a {kind}-eyed jack, {' or '.join(jacks)}, and the player has none")


def _line(starts: int, ends: int) -> int:
    for start in each_square(starts):
        for end in each_square(ends):
            name = f"{COORDINATE[min(start, end)]}-{COORDINATE[max(start, end)]}"
            if name in LINE_CALLED:
                return LINE_CALLED[name]
    raise NotationError("after locking, give the two ends of five in a row, as in: locking b2-b6")
