"""How clicks make the moves of a `CardGame`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import chain, groupby, islice
from typing import Any

from linmodseq._rules.meld import Meld
from linmodseq.games._card_game.moves import SECRET, Move, cards_in
from linmodseq.games._card_game.outline import outline_of
from linmodseq.games._card_game.state import CardGameState, progress_of
from linmodseq.games._core.about import title_of
from linmodseq.games._core.controls import (
    MOST_OFFERS,
    STOCK,
    Controls,
    Form,
    Offer,
    meld_place,
    pile_place,
)
from linmodseq.games._core.described import description_of
from linmodseq.games._core.description import ShownPile


class CardGameControls(Controls):
    def __init__(self, state: CardGameState[Any]) -> None:
        super().__init__(state)
        question = progress_of(state).moment.question
        assert question
        self._question = question
        by_verb = groupby(state.moves(), key=lambda move: move.verb)
        self.moves = [move for _, moves in by_verb for move in islice(moves, MOST_OFFERS)]
        piles = [part for part in description_of(self.view) if isinstance(part, ShownPile)]
        self._piles = [pile.title for pile in piles if pile.seat is None and not pile.is_stock]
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
                named = named or self._piles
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

    @staticmethod
    def in_words(move: Move[Any], before: Any) -> str:
        if move == SECRET:
            return "a secret choice"
        option = move.option
        if isinstance(option, tuple) and all(isinstance(each, Meld) for each in option):
            option = tuple(meld for meld in option if meld not in before.view(None).melds)
        return str(Move(move.verb.replace("_", " "), option))
