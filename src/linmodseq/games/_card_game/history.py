"""The moves so far, and what each seat knows of them. Adding one takes constant time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from linmodseq.games._card_game.moves import SECRET, Move

# A seat, its move, and whether the choice was secret.
Answer: TypeAlias = tuple[int, Move, bool]
# A linked list: None, or a pair of the earlier links and the latest answer.
_Links: TypeAlias = Any


class History:
    """The public list of answers, and another for each seat that has made a secret choice."""

    __slots__ = ("_own", "_public", "length")

    def __init__(self, public: _Links, own: Mapping[int, _Links], length: int) -> None:
        self._public, self._own, self.length = public, own, length

    def extended(self, answers: Iterable[tuple[Any, ...]]) -> History:
        public, own, length = self._public, dict(self._own), self.length
        for whole in answers:
            seat, _, is_secret = answer = whole[:3]
            if is_secret:
                own.setdefault(seat, public)
            for other in own:
                own[other] = own[other], masked(answer, other)
            public = public, (masked(answer, None) if is_secret else answer)
            length += 1
        return History(public, own, length)

    def known_to(self, seat: int | None) -> History:
        own = {each: links for each, links in self._own.items() if each == seat}
        return History(self._public, own, self.length)

    def answers(self) -> list[Answer]:
        """List the answers, with every secret that this history holds."""
        own = {seat: _unlinked(links) for seat, links in self._own.items()}
        return [
            own[answer[0]][place] if answer[0] in own else answer
            for place, answer in enumerate(_unlinked(self._public))
        ]

    def latest_in_public(self) -> Move:
        move: Move = self._public[1][1]
        return move

    def moves(self) -> tuple[Move, ...]:
        return tuple([move for _, move, _ in self.answers()])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, History) and self.answers() == other.answers()

    def __hash__(self) -> int:
        return self.length

    def __reduce__(self) -> tuple[object, ...]:
        return history_of, (self.answers(),)  # pickling the links would recurse too deeply


def history_of(answers: Iterable[tuple[Any, ...]]) -> History:
    return History(None, {}, 0).extended(answers)


def masked(answer: Answer, observer: int | None) -> Answer:
    seat, _, is_secret = answer
    return (seat, SECRET, True) if is_secret and seat != observer else answer


def _unlinked(links: _Links) -> list[Answer]:
    answers = []
    while links:
        links, answer = links
        answers.append(answer)
    return answers[::-1]
