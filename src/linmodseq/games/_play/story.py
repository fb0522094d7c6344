"""The words round a table: its title and rules, the latest moves, and how the game ended."""

from __future__ import annotations

from typing import Any

from linmodseq._support.prose import passages
from linmodseq._support.wording import in_words
from linmodseq.games._core.about import for_players
from linmodseq.games._play.dealt import DealtSession
from linmodseq.games._play.members import can_be_saved
from linmodseq.games._play.scene import Json

_MOST_LOGGED = 30


def of(session: DealtSession, view: Any) -> Json:
    """Tell the story as one view knows it. A state's scores may be secret until the end."""
    state = session.state
    scores = state.scores if state.is_over else getattr(view, "scores", ())
    return {
        "title": session.title,
        "rules": [block._asdict() for passage in passages(session.rules) for block in passage],
        "points": [for_players(float(score)) for score in scores],
        "log": _log(session, view),
        "ending": _ending(session) if state.is_over else None,
    }


def _log(session: DealtSession, view: Any) -> list[Json]:
    """List the latest moves. They are secret unless the view, or a game that is saved, says not."""
    state, earlier = session.state, session.earlier
    history = list(getattr(view, "history", state.history if can_be_saved(state) else ()))
    told = session.controls.in_words
    return [
        {
            "number": max(len(earlier), len(history)) - back + 1,
            "seat": int(earlier[-back].player),
            "text": told(history[-back], earlier[-back]) if back <= len(history) else "a move",
        }
        for back in range(min(len(earlier), _MOST_LOGGED), 0, -1)
    ]


def _ending(session: DealtSession) -> Json:
    winners = [int(seat) for seat in session.state.winners]
    names = in_words([session.names[seat] for seat in winners]) or "Nobody"
    return {"winners": winners, "text": f"{names} {'win' if len(winners) > 1 else 'wins'}"}
