"""Random play of a `CardGame`, with the changes that a review needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from linmodseq.games._card_game.events import Answered
from linmodseq.games._card_game.layout import Layout, Stack
from linmodseq.games._card_game.moves import Question
from linmodseq.games._card_game.old_games import layout_of
from linmodseq.games._card_game.outline import outline_of
from linmodseq.games._card_game.playing_out import RandomRunner
from linmodseq.games._card_game.state import CardGameState, progress_of


class _WatchedRunner(RandomRunner):
    """Reports each move's seat and number of options, with no need of a view."""

    watch: Callable[[int, int], object]

    def decide(self, question: Question) -> Answered:
        answer = super().decide(question)
        self.watch(question.seat, len(question.pairs))
        return answer


class _FixedShuffles(Layout):
    """Each shuffle puts a pile's cards in an order that the deal's seed fixes for the whole deck.

    A usual shuffle depends on the order of the pile, so any earlier move would change all of it.
    """

    seed: int

    def next_shuffle(self, stack: Stack) -> tuple[int, ...]:
        deck = self.outline.deck
        wanted, order = Counter(self.numbers[token] for token in stack.tokens), []
        rng = np.random.default_rng([self.seed, self.shuffles[0], 3])
        # Which copies are taken is settled first, so that their places stay uniformly random.
        for number, place in zip(deck, rng.permutation(len(deck)).tolist(), strict=True):
            if wanted[number]:
                wanted[number] -= 1
                order.append((place, number))
        return tuple(number for _, number in sorted(order))


def watched_at_random(
    first: CardGameState[Any], seed: int, most_moves: int, watch: Callable[[int, int], object]
) -> CardGameState[Any]:
    """Play as a `Match` of random bots would, and return the last state."""
    layout = layout_of(outline_of(first.game), progress_of(first).moment.start)
    return _played(first, layout, seed, most_moves, watch)


def winners_with_fixed_shuffles(
    first: CardGameState[Any], deal_seed: int, seed: int, most_moves: int
) -> tuple[int, ...]:
    layout = _FixedShuffles(outline_of(first.game), progress_of(first).moment.start)
    layout.seed = deal_seed
    return _played(first, layout, seed, most_moves, lambda *_: None).winners


def _played(
    first: CardGameState[Any],
    layout: Layout,
    seed: int,
    most_moves: int,
    watch: Callable[[int, int], object],
) -> CardGameState[Any]:
    if first.is_over:
        return first
    progress = progress_of(first)
    rngs = [np.random.default_rng([seed, seat, 1]) for seat in range(len(first.scores))]
    runner = _WatchedRunner(first.game, layout, progress.moment, rngs, most_moves)
    runner.watch = watch
    last = runner.run()
    assert last is not None
    history = progress.history.extended(runner.played)
    return CardGameState(first.game, replace(progress, moment=last, history=history))
