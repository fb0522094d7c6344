"""Seating people and bots at a game, for any front."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias

from numpy.random import Generator

from linmodseq._support.arguments import in_order, integer
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.wording import counted
from linmodseq.games._core.protocols import Bot
from linmodseq.games._core.seats import Seating
from linmodseq.games._core.storable import seating_of
from linmodseq.games._play.dealt import DealtSession
from linmodseq.games._play.members import can_be_saved, default_bot
from linmodseq.games._storage.autosave import Autosave
from linmodseq.games._trials.bots import find_bot

Bots: TypeAlias = str | Bot[Any, Any] | Sequence[str | Bot[Any, Any]]
People: TypeAlias = SupportsIndex | Literal["all"]


def new_session(
    game: Any,
    state: Any,
    autosave: Autosave,
    rng: Generator,
    *,
    people: People | None,
    bots: Bots | None,
) -> DealtSession:
    """Make a session that is yet to start. What is not given is as the state was saved."""
    if autosave.path and not can_be_saved(state):
        raise LinmodseqError("only a CardGame or a built-in game can be saved")
    usual, seats = seating_of(state) or Seating(1, default_bot(game)), len(state.scores)
    people = usual.people if people is None else people
    count = seats if people == "all" else integer("people", people, 1, seats)
    found = [find_bot(game, bot) for bot in _listed(usual.bot if bots is None else bots, seats)]
    if len(found) not in (1, max(seats - count, 1)):
        raise LinmodseqError(
            f"bots play {counted(seats - count, 'seat')}, so give one bot for all or one for "
            f"each, not {len(found)}"
        )
    seating = Seating(count, ",".join(name for name, _ in found))
    by_seat = [bot for _, bot in found] * (seats if len(found) == 1 else 1)
    return DealtSession(state, autosave, seating, rng, game=game, bots=by_seat)


def _listed(bots: Bots, seats: int) -> Sequence[str | Bot[Any, Any]]:
    if isinstance(bots, str):
        return bots.split(",")
    return [bots] if callable(bots) else in_order("bots", bots, "a bot or a list of bots", seats)
