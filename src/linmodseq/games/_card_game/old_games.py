"""Going on with a game that 0.2.0 saved or recorded, if its deck has copies.

That release moved the copy that most seats knew, by its own count of who knew what. The choice
decides the order of a pile, and so later shuffles and random moves. No view depends on the count.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from linmodseq._cards.card import Card
from linmodseq.games._card_game.events import Answered
from linmodseq.games._card_game.knowledge import Past
from linmodseq.games._card_game.layout import Layout, Snapshot, Stack
from linmodseq.games._card_game.outline import Outline


def layout_of(outline: Outline, start: Snapshot, past: Past | None = None) -> Layout:
    return (LayoutOfOldGame if start.known else Layout)(outline, start, past)


class LayoutOfOldGame(Layout):
    """``known`` has a mask of seats for each token."""

    def __init__(self, outline: Outline, start: Snapshot, past: Past | None) -> None:
        super().__init__(outline, start, past)
        self.known = list(start.known)
        self.begin_turn()

    def begin_turn(self) -> None:
        super().begin_turn()
        self._last_read: dict[object, int] = {}
        self._said: Sequence[Card] = ()
        self._follows_secret = False

    def frozen(self) -> Snapshot:
        return super().frozen()._replace(known=tuple(self.known))

    def card_at(self, stack: Stack, token: int, is_in_slice: bool = False) -> Card:
        if not (stack.is_hand or is_in_slice):
            self._last_read[stack.key] = token
        return super().card_at(stack, token)

    def find_copy(self, stack: Stack, card: Card, used: list[int]) -> int | None:
        copies = [t for t in stack.tokens if self.card_of[t] == card and t not in used]
        if self._last_read.get(stack.key) in copies:
            return self._last_read[stack.key]
        in_turn = copies if stack.is_hand else reversed(copies)
        return max(in_turn, key=lambda token: self.known[token].bit_count(), default=None)

    def give(
        self, source: Stack, cards: Sequence[Card], to: Stack, bottom: bool, given: object = None
    ) -> None:
        tokens, others = self.find(source, cards), self._others(source, to)
        is_picked = tokens == [self._last_read.get(source.key)] and not self._follows_secret
        super().give(source, cards, to, bottom, given)
        if all(card in self._said for card in cards):
            self._tell(tokens, others)
        elif not is_picked and len(source.tokens) > (len(tokens) if source is to else 0):
            self._forget({*source.tokens, *tokens}, others)

    def give_all(self, source: Stack, to: Stack, bottom: bool) -> None:
        self.give(source, self.cards(source), to, bottom)

    def deal(self, source: Stack, count: int, to: Stack) -> None:
        if source.is_hand and 0 < count < len(source.tokens):
            self._forget(source.tokens, self._others(source, to))
        super().deal(source, count, to)

    def move(self, source: Stack, tokens: list[int], to: Stack, *how: bool) -> None:
        super().move(source, tokens, to, *how)
        self._tell(tokens, to.seen_by)

    def show(self, stack: Stack, tokens: list[int], seats: int, is_named: bool = False) -> None:
        super().show(stack, tokens, seats, is_named)
        if not is_named:
            self._tell(tokens, seats)

    def answered(self, answer: Answered, cards: Sequence[Card], pile: Stack | None) -> None:
        super().answered(answer, cards, pile)
        self._said, self._follows_secret = () if answer.is_secret else cards, answer.is_secret
        used: list[int] = []
        for card in self._said:
            copies = [
                (self.known[token].bit_count(), -place, token)
                for stack in self.stacks.values()
                if stack.seen_by >> answer.seat & 1
                for place, token in enumerate(stack.tokens)
                if self.card_of[token] == card and token not in used
            ]
            used += [max(copies)[-1]] if copies else []
            self._tell(used, self.outline.everyone)

    def shuffle(self, stack: Stack) -> None:
        super().shuffle(stack)
        self._forget(stack.tokens, self.outline.everyone)
        self._tell(stack.tokens, stack.seen_by)

    def _others(self, source: Stack, to: Stack) -> int:
        return self.outline.everyone & ~(source.seen_by | to.seen_by)

    def _tell(self, tokens: Iterable[int], seats: int) -> None:
        for token in tokens:
            self.known[token] |= seats

    def _forget(self, tokens: Iterable[int], seats: int) -> None:
        for token in tokens:
            self.known[token] &= ~seats
