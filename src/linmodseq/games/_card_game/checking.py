"""The part of `check` that is particular to a `CardGame`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

import numpy as np

from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import shortened
from linmodseq.games._card_game.blame import Line, blaming_designer, current_line, line_of
from linmodseq.games._card_game.bots import greedy
from linmodseq.games._card_game.events import Answered, Event, Moved, Pause
from linmodseq.games._card_game.moves import Question
from linmodseq.games._card_game.old_games import layout_of
from linmodseq.games._card_game.outline import outline_of
from linmodseq.games._card_game.running import UNREPEATABLE, Moment, Runner, UnrepeatableError
from linmodseq.games._card_game.sampling.script import scripts
from linmodseq.games._card_game.sampling.search import Guess, Search
from linmodseq.games._card_game.state import CardGameState, memory_of, progress_of
from linmodseq.games._card_game.tracing import Caught, Watcher
from linmodseq.games._trials.bots import random_bot

AnyState = CardGameState[Any]

_MOST_MOVES = {random_bot: 150, greedy: 40}
_TRIES_AT_EACH_MOVE = 6


def check_card_game(game: Any, seeds: Sequence[int]) -> str | None:
    """Play the start of some games, and raise for a mistake or return what to warn of.

    The last game is the greedy bot's, as it meets other questions.
    """
    watcher, leak = Watcher(game), None
    outline_of(game)  # so that making it is not taken for a change to the game
    for seed, bot in [*((seed, random_bot) for seed in seeds), (seeds[0], greedy)]:
        rng, number = np.random.default_rng(seed), 0
        try:
            state = _watched(watcher, partial(game.start, seed), game)
            sealed: list[int] = []
            for number in range(1, _MOST_MOVES[bot] + 1):
                if state.is_over:
                    break
                _check_suggestions(state)
                _check_question(state, int(rng.integers(len(state.scores))), seed + number)
                sealed = _round_of_secrets(state, sealed)
                if sealed and not leak:
                    leak = _published_secret(state, sealed)
                move = bot(state.view(state.player), rng)
                state = _watched(watcher, partial(state.play, move), game)
        except (LinmodseqError, Caught) as error:
            where = f"move {number}" if number else "the start"
            raise LinmodseqError(f"at {where} of the game with seed {seed}, {error}") from error
    return leak


def _watched(watcher: Watcher, step: Callable[[], AnyState], game: Any) -> AnyState:
    """Take a step twice, and raise if it changes more than the table, or does not repeat."""
    with suppress(UnrepeatableError):
        state, again = watcher.watch(step), step()
        if (_now(state), state.moves()) == (_now(again), again.moves()):
            return state
    raise LinmodseqError(
        f"{_first_difference(watcher, step) or line_of(game.turn)}: {UNREPEATABLE}"
    )


def _now(state: AnyState) -> object:
    return progress_of(state).moment.now


def _first_difference(watcher: Watcher, step: Callable[[], AnyState]) -> Line | None:
    first: list[tuple[Line, object]] = []
    for _ in range(50):
        trace: list[tuple[Line, object]] = []
        watcher.trace = trace
        with suppress(LinmodseqError):
            watcher.watch(step)
        first = first or trace
        for place, (one, other) in enumerate(zip(first, trace, strict=False)):
            if one != other:
                return first[place - 1][0] if one[0] != other[0] else one[0]
    return None


def _check_suggestions(state: AnyState) -> None:
    question = progress_of(state).moment.question
    for move in state.moves()[:100]:
        if question and (free := question.free.get(move.verb)):
            with blaming_designer(free.check):
                reason = free.check(move.option)
            if reason is not None:
                raise LinmodseqError(
                    f"{_line_of_question(state)}: the suggestion {shortened(str(move))} fails its "
                    f"own check: {reason}"
                )


def _check_question(state: AnyState, seat: int, seed: int) -> None:
    """See whether, with other hidden cards, the same public play would not ask this seat now."""
    outline = outline_of(state.game)
    memory = memory_of(progress_of(state).moment, outline.bit(seat))
    [script], asked = scripts(outline, memory, is_quick=True), memory.picture.pause
    search = Search(state.game, script, state.view(seat).moves(), Random(seed))
    for _ in range(_TRIES_AT_EACH_MOVE):
        draft = search.replayed(Guess([], {})).draft
        if (other := draft.instead) is None or draft.at < len(script.events) - 1:
            continue
        is_first_thing = draft.at == 0 and _public(script.picture.pause) == _public(asked)
        if isinstance(other, Pause) and other[:2] == asked[:2]:
            continue
        is_alike = isinstance(other, Pause) and _public(other) == _public(asked)
        if is_first_thing or is_alike or _gist(other) in _what_follows(state, seat):
            raise LinmodseqError(
                f"{_line_of_question(state)}: whether this question is asked depends on cards "
                f"that seat {seat} cannot see, so asking gives them away. Ask it always, or "
                "add its verb to the question before; only the options may depend on them"
            )


def _what_follows(state: AnyState, seat: int) -> list[object]:
    """List the first thing that a seat sees after each of a few answers."""
    bit, following = outline_of(state.game).bit(seat), []
    for move in state.moves()[:_TRIES_AT_EACH_MOVE]:
        links = memory_of(progress_of(state.play(move)).moment, bit).backwards()
        first = next(each for each in links if isinstance(each.events[0], Answered))
        following.append(_gist(first.events[1]))
    return following


def _gist(event: Event) -> object:
    if isinstance(event, Pause):
        return event[:2], _public(event)
    return (event.key, event.to, event.size) if isinstance(event, Moved) else event


def _public(pause: Pause) -> object:
    return pause.scores, pause.notes, pause.sizes


def _round_of_secrets(state: AnyState, sealed: list[int]) -> list[int]:
    """List the seats that are choosing in secret together, up to the one that is asked now."""
    question = progress_of(state).moment.question
    if question is None or not question.is_secret:
        return []
    return [question.seat] if question.seat in sealed[:-1] else [*sealed, question.seat]


def _published_secret(state: AnyState, sealed: list[int]) -> str | None:
    """Report a secret answer that a seat can read off the table before it has given its own."""
    moves = state.moves()
    after = [state.play(move) for move in moves[:: max(len(moves) // _TRIES_AT_EACH_MOVE, 1)]]
    if len(after) < 2 or any(each.is_over or each.player in sealed for each in after):
        return None
    for part in "notes", "scores":
        if len({getattr(progress_of(each).moment.now, part) for each in after}) == len(after):
            return (
                f"{_line_of_question(state)}: this secret answer can be read in table.{part}, "
                "which everyone sees, while others are still to answer. Ask them all in one turn, "
                "and keep the answers in a variable until the last is given"
            )
    return None


class _LineFinder(Runner):
    line: Line | None = None

    def decide(self, question: Question) -> Answered:
        self.line = current_line()
        return super().decide(question)


def _line_of_question(state: AnyState) -> Line | None:
    moment: Moment = progress_of(state).moment
    layout = layout_of(outline_of(state.game), moment.start, moment.before)
    finder = _LineFinder(state.game, layout, moment.answers)
    finder.run()
    return finder.line
