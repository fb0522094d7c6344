"""How clicks make moves in each kind of game. The page knows only cards, places and buttons.

A *place* is something on the table that can be clicked: ``"stock"``, or what `pile_place`,
`meld_place` and `square_place` return.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from typing import Any, Literal

from linmodseq._cards.card import Card, space_of
from linmodseq._cards.run import read_run
from linmodseq._rules.meld import Meld
from linmodseq._rules.rules import Rules
from linmodseq._support.errors import RuleError
from linmodseq.games._card_game.moves import Move, cards_in
from linmodseq.games._card_game.outline import outline_of
from linmodseq.games._card_game.state import CardGameState, progress_of
from linmodseq.games._core.about import title_of
from linmodseq.games._core.described import description_of
from linmodseq.games._core.description import ShownPile
from linmodseq.games._play.melding import at_the_ends, in_order
from linmodseq.games.rummy._display import DISCARDS
from linmodseq.games.rummy._game import RummyState
from linmodseq.games.rummy._moves import RummyMove
from linmodseq.games.sequence_board._board import JACKS, SQUARE_AT
from linmodseq.games.sequence_board._display import move_in_words
from linmodseq.games.sequence_board._game import SequenceBoardState
from linmodseq.games.sequence_board._move import SequenceBoardMove
from linmodseq.games.sequencer._game import SequencerState
from linmodseq.games.sequencer._moves import SequencerMove

STOCK = "stock"
_MOST_OFFERS = 2000


def pile_place(title: str) -> str:
    return f"pile {title}"


def meld_place(index: int) -> str:
    return f"meld {index}"


def square_place(name: str) -> str:
    return f"square {name}"


@dataclass(frozen=True)
class Offer:
    """A legal move, as the cards to pick and then a button or a place to click.

    Attributes:
        verb: the `Form` that this move makes needless, once its cards are picked.
        is_shortcut: whether a click on the place makes the move with no card picked.
    """

    label: str
    verb: str = ""
    cards: tuple[str, ...] = ()
    place: str | None = None
    is_shortcut: bool = False


@dataclass(frozen=True)
class Form:
    """A way to try any cards: for moves that are not listed, and to learn why one is not legal.

    Attributes:
        places: where the cards may go. With none, the form is a button.
        asks: the label of a box for words, if the move needs some.
        rearranges: whether the move is all the melds as they will be afterwards.
        takes_any: whether any card in sight may be picked, and not only those of the hand.
    """

    verb: str
    places: tuple[str, ...] = ()
    asks: str = ""
    rearranges: bool = False
    takes_any: bool = False


class Controls:
    """The controls of the seat whose turn it is. These suit a game on the bare protocols.

    Attributes:
        picking: ``"instant"`` if a click plays a card that has only one move; else whether
            ``"one"`` card or ``"many"`` can be picked.
        moves: those to offer. Any others are made with a form, or typed.
        cards: those that can be picked, by their text.
    """

    picking: Literal["instant", "one", "many"] = "instant"

    def __init__(self, state: Any) -> None:
        self.state, self.view = state, state.view(state.player)
        self.moves = list(islice(state.moves(), _MOST_OFFERS))
        self.cards = {str(card): card for card in hand_of(self.view)}

    def offer(self, move: Any) -> Offer:
        text = str(move)
        return Offer(text, cards=(text,)) if text in self.cards else Offer(text)

    def forms(self) -> list[Form]:
        return []

    def move(self, verb: str, cards: Sequence[Any], place: str, words: str) -> Any:
        """Return the move that a form stands for, legal or not."""
        raise NotImplementedError

    def read(self, texts: Iterable[str]) -> list[Any]:
        try:
            return [self.cards[text] for text in texts]
        except KeyError:
            raise RuleError("that card is not one that you can pick") from None


class _CardGameControls(Controls):
    def __init__(self, state: CardGameState[Any]) -> None:
        super().__init__(state)
        question = progress_of(state).moment.question
        assert question
        self._question = question
        by_verb = groupby(state.moves(), key=lambda move: move.verb)
        self.moves = [move for _, moves in by_verb for move in islice(moves, _MOST_OFFERS)]
        piles = [part for part in description_of(self.view) if isinstance(part, ShownPile)]
        self._piles = [pile.title for pile in piles if pile.seat is None]
        self._in_sight = Counter(card.text for pile in piles for card in pile.cards if card)
        self._held = Counter(self.view.hand)
        in_melds = set(map(str, chain(*self.view.melds)))
        self.cards = {
            text: card
            for card in outline_of(state.game).cards
            if (text := str(card)) in self._in_sight or text in in_melds
        }
        if question.free or any(len(cards_in(move.option)) > 1 for move in self.moves):
            self.picking = "many"

    def offer(self, move: Move[Any]) -> Offer:
        cards, place = Counter(cards_in(move.option)), self._place(move)
        label = str(move._replace(verb=move.verb.replace("_", " ")))
        melds = self.view.melds
        if self._is_whole_table(move.option):
            cards -= Counter(chain(*melds))
            label = str(Move(move.verb, tuple(each for each in move.option if each not in melds)))
        elif not cards <= self._held:
            for index, meld in enumerate(melds):
                if Counter(meld) < cards:
                    cards, place = cards - Counter(meld), meld_place(index)
                    break
        texts = tuple(map(str, cards.elements()))
        if not Counter(texts) <= self._in_sight:  # such as a card to ask for
            texts = ()
        return Offer(label, move.verb, texts, place, is_shortcut=not texts)

    def _is_whole_table(self, option: object) -> bool:
        are_melds = isinstance(option, tuple) and all(isinstance(each, Meld) for each in option)
        return are_melds and Counter(chain(*self.view.melds)) <= Counter(cards_in(option))

    def _place(self, move: Move) -> str | None:
        """Find the pile that a move names, as in ``play 26 on 2``, ``discard 26`` and ``take``."""
        match move.verb, move.option:
            case "draw", None:
                return STOCK
            case "take", None:
                named = [title for title in self._piles if title.startswith("Discard")]
                named = named or [title for title in self._piles if title != "Stock"]
            case _, (*_, "on" | "onto" | "to", str() | int() as name):
                title = title_of(str(name))
                named = [each for each in self._piles if f" {each}".endswith(f" {title}")]
            case verb, _:
                titles = (title_of(verb), title_of(f"{verb}s"))
                named = [title for title in self._piles if title in titles]
        return pile_place(named[0]) if len(named) == 1 else None

    def forms(self) -> list[Form]:
        question = self._question
        free = [
            Form(verb, rearranges=each.kind == "melds", takes_any=each.kind == "cards")
            for verb, each in question.free.items()
        ]
        listed = [move.verb for move in self.moves if self.offer(move).cards]
        unplayable = [
            verb for verb, each in question.verbs.items() if type(each) is list and not each
        ]
        verbs = dict.fromkeys(verb.removesuffix("_") for verb in listed or unplayable)
        return free + [Form(verb) for verb in verbs if verb not in question.free]

    def move(self, verb: str, cards: Sequence[Any], place: str, words: str) -> Move | str:
        if verb in self._question.free:
            return Move(verb, tuple(cards))
        return " ".join([verb, *map(str, cards)])


class _RummyControls(Controls):
    def __init__(self, state: RummyState) -> None:
        super().__init__(state)
        has_drawn = all(move.cards for move in self.moves)
        self.picking = "many" if has_drawn else "instant"

    def offer(self, move: RummyMove) -> Offer:
        places = {"draw": STOCK, "take": pile_place(DISCARDS), "discard": pile_place(DISCARDS)}
        place = places.get(move.action) if move.meld is None else meld_place(move.meld)
        cards = tuple(map(str, move.cards))
        return Offer(str(move), move.action, cards, place, is_shortcut=not cards)

    def forms(self) -> list[Form]:
        melds = tuple(map(meld_place, range(len(self.view.melds))))
        return [Form("lay"), *([Form("add", melds)] if melds else []), Form("discard")]

    def move(self, verb: str, cards: Sequence[Card], place: str, words: str) -> Any:
        rules = self.state.game.rules
        if verb == "lay":
            meld = as_meld(rules, cards)
            return RummyMove("lay", tuple(meld), announced=meld.announced)
        if verb == "discard":
            if len(cards) > 1:
                raise RuleError("pick just one card to discard")
            return RummyMove("discard", tuple(cards))
        index = list(map(meld_place, range(len(self.view.melds)))).index(place)
        _check_one_multiplicity([*self.view.melds[index], *cards])
        before, after = at_the_ends(rules, self.view.melds[index], cards)
        if before and after:
            raise RuleError("those cards go at both ends; add to one end at a time")
        return RummyMove("add", tuple(before or after), index, "before" if before else "after")


class _SequencerControls(Controls):
    picking = "many"

    def __init__(self, state: SequencerState) -> None:
        super().__init__(state)
        rules = [each.rule for each in self.view.sequences if not each.points]
        self._open = {pile_place(rule.wording): rule for rule in rules}

    def offer(self, move: SequencerMove) -> Offer:
        cards = tuple(map(str, move.cards))
        if move.starts or not cards:
            return Offer(str(move), cards=cards)
        places = (at for at, rule in self._open.items() if move.rule in (str(rule), rule.wording))
        return Offer(str(move), "add", cards, next(places, None))

    def forms(self) -> list[Form]:
        start = Form("start", asks="Rule, such as multiples of 3")
        return [start, Form("add", tuple(self._open))] if self._open else [start]

    def move(self, verb: str, cards: Sequence[int], place: str, words: str) -> Any:
        if verb == "add":
            return SequencerMove(tuple(cards), self._open[place].wording)
        if not words.strip():
            raise RuleError("write the rule that these cards fit")
        return SequencerMove(tuple(cards), words.strip(), starts=True)


class _SequenceBoardControls(Controls):
    picking = "one"

    def offer(self, move: SequenceBoardMove) -> Offer:
        label, cards = move_in_words(move), (move.card,) if move.card else ()
        if not move.square:
            return Offer(label, cards=cards)
        place = square_place(move.square)
        return Offer(label, "play", cards, place, is_shortcut=move.card not in JACKS)

    def forms(self) -> list[Form]:
        return [Form("play", tuple(map(square_place, SQUARE_AT)))]

    def move(self, verb: str, cards: Sequence[str], place: str, words: str) -> str:
        if len(cards) > 1:
            raise RuleError("pick just one card to play")
        return f"{cards[0]} {place.removeprefix(square_place(''))}"


_CONTROLS: dict[type, type[Controls]] = {
    CardGameState: _CardGameControls,
    RummyState: _RummyControls,
    SequencerState: _SequencerControls,
    SequenceBoardState: _SequenceBoardControls,
}


def controls_of(state: Any) -> Controls:
    return _CONTROLS.get(type(state), Controls)(state)


def as_meld(rules: Rules | None, cards: Sequence[Card]) -> Meld:
    """Put picked cards in order, whether or not the rules allow them."""
    _check_one_multiplicity(cards)
    return in_order(rules, cards)


def _check_one_multiplicity(cards: Sequence[Card]) -> None:
    """Refuse cards from several parts of a combined pack, which no `Run` can hold."""
    read_run(tuple(dict.fromkeys(map(space_of, cards))), cards)


def hand_of(view: object) -> list[Any]:
    """Return a view's ``hand``, if it has one that is a collection."""
    hand = getattr(view, "hand", ())
    return list(hand) if isinstance(hand, Iterable) and not isinstance(hand, str) else []


def rules_of(state: object) -> Rules | None:
    rules = getattr(getattr(state, "game", None), "rules", None)
    return rules if isinstance(rules, Rules) else None
