"""Noticing when a view holds a part of the deal that it should hide."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from inspect import ismemberdescriptor, ismodule, isroutine
from numbers import Number
from typing import Any, TypeAlias

from numpy import ndarray

from linmodseq._cards.card import Card
from linmodseq._cards.hand import Hand
from linmodseq._cards.run import Run
from linmodseq._support.wording import counted, in_words
from linmodseq.games._core.protocols import Game, State

# What one part, such as ``hands[1]``, holds in each deal.
Column: TypeAlias = tuple[tuple[str, ...] | None, ...]

_DEALS = 8
_DEEPEST = 8
_MOVES_BETWEEN_LOOKS = (1, 1, 2, 4, 8)
_PLAIN = (Card, str, bytes, Number, type(None))
_COLLECTIONS = (tuple, list, set, frozenset, ndarray, Hand, Run)
_HAND_OF_SEAT = re.compile(r"hands?\[(\d+)\]", re.IGNORECASE)
_SECRET_NAME = re.compile(r"stock|deck|draw_?pile|secret|hidden|seed", re.IGNORECASE)


def find_leak(game: Game[Any, Any]) -> str | None:
    """Describe a part of the deal that a view should not hold, if one is found.

    Nothing says what a game's rules keep secret. So this reports a view that holds everything
    that the seed decides, or a part whose name suggests a secret, in each of several deals.
    """
    states = [game.start(seed) for seed in range(_DEALS)]
    leak, moves = _leak_in(states, game), 0
    for more in _MOVES_BETWEEN_LOOKS:
        for _ in range(more):
            states = [each if each.is_over else each.play(each.moves()[-1]) for each in states]
        moves += more
        if leak or any(state.is_over for state in states):  # an ended game may show everything
            break
        if leak := _leak_in(states, game):
            leak = f"after {counted(moves, 'move')}, {leak}"
    return leak


def _leak_in(states: Sequence[State[Any, Any]], game: Game[Any, Any]) -> str | None:
    dealt = {path: each for path, each in _columns(states, game).items() if len(set(each)) > 1}
    seats = range(len(states[0].scores))
    sides = getattr(game, "sides", seats)
    for seat in [*seats, None]:
        shown = set(_columns([state.view(seat) for state in states], game).values())
        is_alone = seat is not None and len(seats) == 1
        if dealt and not is_alone and shown.issuperset(dealt.values()):
            return f"view({seat}) holds the whole deal"
        own = [each for each in seats if seat is not None and sides[each] == sides[seat]]
        if leaks := [path for path in dealt if _is_leak(path, dealt[path], shown, own)]:
            return f"view({seat}) holds {in_words([f'state{path}' for path in leaks[:3]])}"
    return None


def _is_leak(path: str, column: Column, shown: set[Column], own_seats: Sequence[int]) -> bool:
    if hand := _HAND_OF_SEAT.search(path):
        is_dealt = len(set(_sorted(column))) > 1
        return is_dealt and int(hand[1]) not in own_seats and _sorted(column) in map(_sorted, shown)
    return bool(_SECRET_NAME.search(path)) and column in shown


def _sorted(column: Column) -> Column:
    return tuple(part and tuple(sorted(part)) for part in column)


def _columns(values: Sequence[object], game: object) -> dict[str, Column]:
    deals = [dict(_parts(value, "", (game,))) for value in values]
    return {path: tuple(deal.get(path) for deal in deals) for path in deals[0]}


def _parts(
    value: object, path: str, enclosing: tuple[object, ...]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield the path and the content of each plain value, or collection of them, in a value."""
    if isinstance(value, ndarray):
        value = value.tolist()
    if isinstance(value, _PLAIN):
        yield path, (str(value),)
    elif isinstance(value, _COLLECTIONS) and all(isinstance(each, _PLAIN) for each in value):
        yield path, tuple(map(str, value))
    elif len(enclosing) <= _DEEPEST and not any(value is each for each in enclosing):
        for step, member in _members(value):
            yield from _parts(member, path + step, (*enclosing, value))


def _members(value: Any) -> list[tuple[str, object]]:
    if isinstance(value, Mapping):
        return [(f"[{key!r}]", member) for key, member in value.items()]
    if isinstance(value, _COLLECTIONS) and not hasattr(value, "_fields"):
        return [(f"[{place}]", member) for place, member in enumerate(value)]
    if isinstance(value, type) or ismodule(value) or isroutine(value):
        return []
    kind = type(value)
    slots = [name for name in dir(kind) if ismemberdescriptor(getattr(kind, name, None))]
    names = [*getattr(value, "_fields", ()), *getattr(value, "__dict__", ()), *slots]
    return [(f".{name}", getattr(value, name, None)) for name in names]
