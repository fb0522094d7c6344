"""The figures of a review: their names, in the order shown, and how each is written."""

from __future__ import annotations

from typing import NamedTuple

from linmodseq._support.estimate import Estimate


class Entry(NamedTuple):
    format: str
    meaning: str


FIGURES = {
    "turns": Entry(".1f", "turns in a game"),
    "shortest_tenth": Entry(".0f", "a tenth of games take this many turns or fewer"),
    "longest_tenth": Entry(".0f", "a tenth take this many or more"),
    "options": Entry(".2f", "legal moves at a decision"),
    "forced": Entry(".1%", "moves that were the only one"),
    "wins": Entry(".1%", "games won"),
    "seat_gap": Entry(".1%", "best side's win rate, less the worst's"),
    "ties": Entry(".1%", "games with a shared win, or no winner"),
    "stalls": Entry(".1%", "games that stalled"),
    "margin": Entry(".2f", "gap in score between first and second"),
    "luck": Entry("z.2f", "how far the cards fix the result, from 0 to 1"),
    "comebacks": Entry(".1%", "winners who were not the favourite half-way"),
    "skill": Entry("z.2f", "what search gains on random play, up to 1"),
    "depth": Entry("z.2f", "what four times the search gains, up to 1"),
}
SEARCHED = ("comebacks", "skill", "depth")
UP_TO_ONE = ("forced", "wins", "seat_gap", "ties", "stalls", "luck", *SEARCHED)
OF_RIVALS = ("seat_gap", "ties", "margin", "comebacks")
SERIOUS_STALLS = 0.05


def written(name: str, estimate: Estimate) -> str:
    """Write a figure, or one of the designer's own measures, with its interval."""
    return format(estimate, FIGURES[name].format if name in FIGURES else "")
