"""Sequencer's own bots."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Protocol

from numpy.random import Generator

from linmodseq.games._core.protocols import Bot
from linmodseq.games._trials.bots import SearchBot
from linmodseq.games.sequencer._moves import SequencerMove

# The value of a win, in points. It is more than any lead that a few more turns could give.
_WIN = 30
_SHORTLISTED_PLAYS = 5


# The game imports its bots, so these protocols describe the members that the bots use.
class _View(Protocol):
    def _suggest_best(self, count: int) -> tuple[SequencerMove, ...]: ...


class _Game(Protocol):
    @property
    def sides(self) -> tuple[int, ...]: ...


class _State(Protocol):
    @property
    def game(self) -> _Game: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def is_over(self) -> bool: ...


def _best_moves(view: _View, count: int) -> tuple[SequencerMove, ...]:
    # A user's bot gets the same moves from view.suggest(). That builds a move for every play,
    # which makes greedy games take 1.4 times as long.
    return view._suggest_best(count)  # noqa: SLF001


def greedy(view: _View, rng: Generator) -> SequencerMove:
    return _best_moves(view, 1)[0]


def _shortlist(view: _View) -> tuple[SequencerMove, ...]:
    return _best_moves(view, _SHORTLISTED_PLAYS)


def _lead(state: _State, seat: int) -> float:
    """Return a seat's lead over the best other side, with a bonus or penalty at the game's end."""
    scores, sides = state.scores, state.game.sides
    others = [score for score, side in zip(scores, sides, strict=True) if side != sides[seat]]
    lead = scores[seat] - max(others, default=0)
    if state.is_over and others and lead != 0:
        return lead + _WIN if lead > 0 else lead - _WIN
    return lead


BOTS: Mapping[str, Bot[_View, SequencerMove]] = MappingProxyType(
    {
        "greedy": greedy,
        "search": SearchBot(60, policy=greedy, depth=2, value=_lead, shortlist=_shortlist),
    }
)
