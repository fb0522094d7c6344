"""Running a designer's ``setup`` and ``turn`` from one question to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from linmodseq._support.errors import LinmodseqError
from linmodseq.games._card_game.blame import blamed
from linmodseq.games._card_game.events import Answered
from linmodseq.games._card_game.knowledge import Past
from linmodseq.games._card_game.layout import Layout, Snapshot
from linmodseq.games._card_game.moves import Move, Question, cards_in
from linmodseq.games._card_game.pile import Pile, stack_of
from linmodseq.games._card_game.table import Stop, Table

_MOST_SILENT_TURNS = 1000
NO_SUCH_VERB = object()

_SWALLOWED = (
    "this code caught the signal by which choose() and end() stop it; write 'except Exception:', "
    "not a bare 'except:'"
)
UNREPEATABLE = (
    "the same moves went differently a second time. Keep all that changes on the table, in piles, "
    "scores and notes, not on self or in a global; and take all chance from shuffles"
)


class UnrepeatableError(LinmodseqError):
    """A turn went differently when it was run again."""


class Program(Protocol):
    """The two methods that a designer writes."""

    def setup(self, table: Table, /) -> None: ...
    def turn(self, table: Table, /) -> None: ...


class Moment(NamedTuple):
    """A point in a turn: how the turn began, the answers since, and the open question.

    ``before`` leads up to ``start``, and ``past`` to ``now``. Random play records no events, so it
    leaves ``past`` None, and ``answers`` has all since ``start``, which may be many turns back.
    """

    start: Snapshot
    before: Past | None
    answers: tuple[Answered, ...]
    now: Snapshot
    past: Past | None
    question: Question | None
    moves: tuple[Move, ...]


class Runner:
    """Gives a game some answers that are already known to be legal, and stops at its next question.

    Subclasses answer that question too, in `decide`.
    """

    keeps_snapshots = True

    def __init__(self, game: Program, layout: Layout, script: Sequence[Answered]) -> None:
        self.game, self.layout = game, layout
        self.table = Table(layout, self._ask)
        self.answers: list[Answered] = []
        self.moment: Moment | None = None
        self._script = list(reversed(script))
        self._start, self._before = layout.start, layout.past
        self._silent_turns = 0

    def run(self) -> Moment | None:
        """Play until `Stop`, and return that moment unless a subclass stopped without one."""
        game, layout, table = self.game, self.layout, self.table
        seats = len(layout.outline.names)
        try:
            while True:
                self.begin_turn()
                if layout.is_set_up:
                    layout.next_player = (layout.player + 1) % seats
                    game.turn(table)
                else:
                    game.setup(table)
                    layout.is_set_up = True
                if self.moment or layout.winners is not None:
                    raise LinmodseqError(_SWALLOWED)
                layout.player = layout.next_player
                if layout.past is not None:
                    layout.pause("turn", layout.player)
        except Stop:
            pass
        except Exception as error:
            raise blamed(error, game.turn if layout.is_set_up else game.setup) from error
        if self.moment or layout.winners is None:
            return self.moment
        return self._ending()

    def _ending(self) -> Moment:
        try:
            if self._script:
                raise UnrepeatableError(UNREPEATABLE)
            layout = self.layout
            if layout.past is None:
                answers = tuple(self.answers)
                return Moment(self._start, self._before, answers, layout.frozen(), None, None, ())
            layout.pause("end", layout.player)
            return ended(layout.frozen(), layout.past)
        except LinmodseqError as error:
            raise blamed(error, self.game.turn) from error

    def begin_turn(self) -> None:
        layout = self.layout
        self._silent_turns += 1
        if self._silent_turns > _MOST_SILENT_TURNS:
            raise LinmodseqError(
                f"{_MOST_SILENT_TURNS:,} turns have gone by, but this turn never asks or ends; "
                "call table.choose() or table.end()"
            )
        layout.begin_turn()
        if self.keeps_snapshots and layout.past is not None:
            self.answers.clear()
            self._start, self._before = layout.frozen(), layout.past

    def _ask(self, seat: int, verbs: Mapping[str, object], is_secret: bool) -> Move:
        layout = self.layout
        self._silent_turns = layout.steps = 0
        if layout.past is not None:
            layout.pause("question", seat)
        answer = self.answer(seat, verbs, is_secret)
        move: Move = answer.move
        self.answers.append(answer)
        if layout.past is not None or layout.start.known:
            options = options_of(verbs, move.verb)
            pile = stack_of(options, move.verb) if type(options) is Pile else None
            layout.answered(answer, cards_in(move.option), pile)
            layout.named.clear()
        elif not layout.placed:
            return move
        return Move(move.verb, layout.as_given(move.option, is_named=not is_secret))

    def answer(self, seat: int, verbs: Mapping[str, object], is_secret: bool) -> Answered:
        """Give a known answer, without the cost of listing the options; or else `decide`."""
        if not self._script:
            return self.decide(Question(self.layout, seat, verbs, is_secret))
        answer: Answered = self._script.pop()
        is_same = (answer.seat, answer.is_secret) == (seat, is_secret)
        if not is_same or options_of(verbs, answer.move.verb) is NO_SUCH_VERB:
            raise UnrepeatableError(UNREPEATABLE)
        return answer

    def decide(self, question: Question) -> Answered:
        self.moment = self.moment or self.moment_of(question)
        raise Stop

    def moment_of(self, question: Question) -> Moment:
        now, past, answers = self.layout.frozen(), self.layout.past, tuple(self.answers)
        return Moment(self._start, self._before, answers, now, past, question, question.moves())


def options_of(verbs: Mapping[str, object], verb: str) -> object:
    return verbs[verb] if verb in verbs else verbs.get(f"{verb}_", NO_SUCH_VERB)


def ended(last: Snapshot, past: Past | None) -> Moment:
    return Moment(last, past, (), last, past, None, ())
