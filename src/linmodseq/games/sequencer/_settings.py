"""Validating a game's teams and deck."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Real
from typing import SupportsIndex, TypeAlias

from linmodseq._support.arguments import in_order, integer, wrong_type
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.typed_text import plain
from linmodseq._support.wording import counted, quoted
from linmodseq.games._core.seats import read_players, read_seat
from linmodseq.games.sequencer._deck import HAND_SIZE
from linmodseq.games.sequencer._rulebook import FEWEST_MEMBERS

TeamsLike: TypeAlias = SupportsIndex | Mapping[str, Iterable[str | SupportsIndex]]


def members_of(
    players: tuple[str, ...], teams: tuple[str, ...], sides: tuple[int, ...]
) -> dict[str, list[str]] | None:
    seats = list(zip(players, sides, strict=True))
    return {team: [name for name, s in seats if s == n] for n, team in enumerate(teams)} or None


def parse_teams_option(text: str) -> int | dict[str, list[str]]:
    if plain(text).strip().isdecimal():
        return int(plain(text))
    pairs = [team.partition("=") for team in text.split(",")]
    teams = {name: players.split("+") for name, _, players in pairs if players}
    if len(teams) < len(pairs):
        raise LinmodseqError("give a number, or each team once, as in Red=Ada+Cy,Blue=Bo+Di")
    return teams


def read_teams(
    players: tuple[str, ...], teams: TeamsLike | None
) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Return the teams' names, and each seat's side."""
    seats = range(len(players))
    if teams is None:
        return (), tuple(seats)
    if isinstance(teams, SupportsIndex):
        count = integer("teams", teams, 1)
        if count > len(players):
            raise LinmodseqError(
                f"{counted(len(players), 'player')} cannot make {quoted(count)} teams"
            )
        teams = {f"Team {side + 1}": seats[side::count] for side in range(count)}
    if not isinstance(teams, Mapping):
        raise wrong_type("teams", "a number, or a dict from teams' names to their players", teams)
    sides: dict[int | None, int] = {}
    for side, (team, members) in enumerate(teams.items()):
        named = in_order(f"team {quoted(team)}", members, "a list of players", len(players))
        if not named:
            raise LinmodseqError(f"team {quoted(team)} has no players")
        for member in named:
            seat = _seat_of(players, member)
            if seat in sides:
                raise LinmodseqError(f"{quoted(member)} is listed twice in the teams")
            sides[seat] = side
    if missing := [players[seat] for seat in seats if seat not in sides]:
        raise LinmodseqError(f"every player needs a team, but {missing[0]} has none")
    return read_players(list(teams)), tuple(sides[seat] for seat in seats)


def _seat_of(players: tuple[str, ...], member: str | SupportsIndex) -> int | None:
    player = member if isinstance(member, str) else integer("seat", member)
    try:
        return read_seat(players, player)
    except LinmodseqError as error:
        raise LinmodseqError(
            f"{error}. Teams only group the players: name them with players=, or "
            "--players on the command line"
        ) from None


def check_deck(cards: tuple[int, ...], player_count: int, max_share: float) -> None:
    """Raise an error unless the deck can deal every hand, and allows some rule to be played."""
    if isinstance(max_share, bool) or not isinstance(max_share, Real | float):
        raise wrong_type("max_share", "a number", max_share)
    if not 0 < max_share <= 1:
        raise LinmodseqError(f"max_share must be above 0 and at most 1, not {quoted(max_share)}")
    if len(cards) < HAND_SIZE * player_count:
        raise LinmodseqError(
            f"a deck of {counted(len(cards), 'card')} cannot deal {HAND_SIZE} to each of "
            f"{counted(player_count, 'player')}"
        )
    if FEWEST_MEMBERS / len(set(cards)) > max_share:
        raise LinmodseqError(
            f"no rule could be played: it must match {FEWEST_MEMBERS} different values, but at "
            f"most max_share={max_share} of the deck's {len(set(cards))}"
        )
