"""Letting bots answer ``choose`` directly, which is several times as fast as making states."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from numpy.random import Generator

from linmodseq.games._card_game.answers import accepted
from linmodseq.games._card_game.events import Answered
from linmodseq.games._card_game.history import History
from linmodseq.games._card_game.layout import Layout
from linmodseq.games._card_game.moves import Move, Question, as_move
from linmodseq.games._card_game.old_games import layout_of
from linmodseq.games._card_game.outline import outline_of
from linmodseq.games._card_game.running import Moment, Program, Runner
from linmodseq.games._card_game.table import Stop
from linmodseq.games._trials.bots import random_bot
from linmodseq.games._trials.shortcuts import Observer

# A turn that makes a list of its options makes it again for each move that is tried.
_MOST_OPTIONS_MADE = 10**8


class RandomRunner(Runner):
    """Plays on from a moment as `random_bot` would."""

    def __init__(
        self,
        game: Program,
        layout: Layout,
        moment: Moment,
        rngs: Sequence[Generator],
        most_moves: int,
    ) -> None:
        super().__init__(game, layout, moment.answers)
        self.played: list[Answered] = []
        self.observer: Observer | None = None
        self._before, self._rngs, self._most_moves = moment.before, rngs, most_moves

    def decide(self, question: Question) -> Answered:
        if len(self.played) == self._most_moves:
            return super().decide(question)
        pairs = question.pairs
        place = int(self._rngs[question.seat].random() * len(pairs))
        verb, option = pairs[place]
        return self._noted(question, question.answer(as_move(verb, option), place))

    def _noted(self, question: Question, answer: Answered) -> Answered:
        self.played.append(answer)
        if self.observer:
            self.observer(question.seat, answer.move, question.pairs.copy)
        return answer


class BotsRunner(RandomRunner):
    """Plays with any bots. ``make_view`` is given the game, a moment, the history and a seat."""

    def __init__(
        self,
        game: Program,
        layout: Layout,
        moment: Moment,
        rngs: Sequence[Generator],
        most_moves: int,
        bots: Sequence[Callable[[Any, Generator], object]],
        history: History,
        make_view: Callable[[Any, Moment, History, int], object],
    ) -> None:
        super().__init__(game, layout, moment, rngs, most_moves)
        self._bots, self._make_view = bots, make_view
        self._history, self._moves_in_history = history, 0
        self._error: Exception | None = None

    def run(self) -> Moment | None:
        moment = super().run()
        if self._error:
            raise self._error
        return moment

    def decide(self, question: Question) -> Answered:
        seat = question.seat
        if self._bots[seat] is random_bot or len(self.played) == self._most_moves:
            return super().decide(question)
        moment = self.moment_of(question)
        self._history = self._history.extended(self.played[self._moves_in_history :])
        self._moves_in_history = len(self.played)
        try:
            view = self._make_view(self.game, moment, self._history, seat)
            chosen = self._bots[seat](view, self._rngs[seat])
            answer = accepted(self.layout.outline, question, moment.moves, chosen)
        except Exception as error:  # the designer's code must not catch it, nor be blamed for it
            self._error = error
            raise Stop from None
        return self._noted(question, answer)


class _OneMove(Runner):
    """Stops at the next question, without the cost of listing its options."""

    def answer(self, seat: int, verbs: Mapping[str, object], is_secret: bool) -> Answered:
        if not self._script:
            raise Stop
        return super().answer(seat, verbs, is_secret)


def winning_moves(game: Program, moment: Moment) -> Iterator[Move]:
    """Yield the moves after which the side that is asked has won, and no other side has."""
    question, outline = moment.question, outline_of(game)
    assert question is not None
    lists = [each for each in question.verbs.values() if isinstance(each, list | tuple | set)]
    for move in moment.moves[: _MOST_OPTIONS_MADE // max(sum(map(len, lists)), 1)]:
        layout = layout_of(outline, moment.start)
        _OneMove(game, layout, [*moment.answers, question.answer(move, None)]).run()
        if {outline.sides[seat] for seat in layout.winners or ()} == {outline.sides[question.seat]}:
            yield move
