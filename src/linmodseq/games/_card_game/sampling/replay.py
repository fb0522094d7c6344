"""Playing the designer's code through a script, with one guess at what was hidden."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, islice
from random import Random
from typing import Any, NamedTuple

from linmodseq._cards.card import Card
from linmodseq._support.errors import LinmodseqError
from linmodseq.games._card_game.events import Answered, Pause
from linmodseq.games._card_game.layout import first_past
from linmodseq.games._card_game.moves import (
    MOST_REMEMBERED,
    Free,
    Move,
    Question,
    as_move,
    cards_in,
)
from linmodseq.games._card_game.running import (
    NO_SUCH_VERB,
    Moment,
    Program,
    Runner,
    ended,
    options_of,
)
from linmodseq.games._card_game.sampling.draft import Draft, Misfit
from linmodseq.games._card_game.sampling.script import parts_of
from linmodseq.games._card_game.sampling.slots import Address, Slot
from linmodseq.games._card_game.table import Stop

_MOST_OF_A_SIZE = 30


class Pick(NamedTuple):
    """A guess at a secret answer. It names whatever cards are in its slots, if it can."""

    place: int
    verb: str = ""
    slots: tuple[Address, ...] = ()


class Secret:
    """Another seat's secret question, as one replay met it, and the answer's place and slots."""

    def __init__(self, at: int, pairs: list[tuple[str, Any]]) -> None:
        self.at, self.pairs, self.place = at, pairs, 0
        self.slots: list[Slot] = []

    @cached_property
    def parts(self) -> list[list[object]]:
        return [parts_of(option) for _, option in self.pairs]

    def most_like(self, parts: Iterable[object], size: int, rng: Random) -> int:
        """Find an option of about this size that has the most of these cards or other values."""
        wanted = set(parts)
        fits = [len(wanted.intersection(each)) - 2 * abs(len(each) - size) for each in self.parts]
        most = max(fits)
        return rng.choice([place for place, fit in enumerate(fits) if fit == most])


class Replay(Runner):
    """One replay. It has a ``moment`` if it reached the end of the script, and else an ``error``.

    ``picks`` are the guess's own, by position, and it adds any that are lacking. ``moves`` are
    those that the view offers now.
    """

    def __init__(
        self, game: Program, draft: Draft, picks: dict[int, Pick], moves: Sequence[Move]
    ) -> None:
        super().__init__(game, draft, ())
        self.draft, self.picks, self._moves = draft, picks, moves
        self.secrets: list[Secret] = []
        self.options = 0
        self.error: BaseException | None = None
        self._root = draft.past
        try:
            self.moment = self.run() if draft.script.events else ended(draft.start, draft.past)
        except Misfit as misfit:
            self.error = misfit
        except LinmodseqError as error:  # such as a choice with no options, in this deal
            self.error = error
            draft.faults.append(draft.fault(1))

    def sample(self) -> Moment:
        """Finish the moment. The seat keeps its memory, and the others begin with what they see."""
        moment, draft = self.moment, self.draft
        assert moment is not None
        assert self._root is not None
        self._root.memories |= first_past(draft.outline, draft.start).memories
        self._root.memories[draft.bit] = draft.script.origin
        if moment.question is None:
            return moment
        return moment._replace(start=moment.start._replace(fixed=tuple(draft.results)))

    def begin_turn(self) -> None:
        self.keeps_snapshots = self.draft.at == self.draft.script.last_turn
        super().begin_turn()

    def answer(self, seat: int, verbs: Mapping[str, object], is_secret: bool) -> Answered:
        draft = self.draft
        if draft.at == len(draft.script.events):
            return self.decide(self._question(seat, verbs, is_secret))
        answer = draft.script.events[draft.at]
        assert isinstance(answer, Answered)
        if answer.is_secret != is_secret:
            draft.diverge(None, [])
        if answer.move is None:
            return self._guessed(self._question(seat, verbs, is_secret))
        if options_of(verbs, answer.move.verb) is NO_SUCH_VERB and self.keeps_snapshots:
            draft.diverge(None, [])
        if not draft.repair:
            self._judge(answer, verbs)
        return answer

    def decide(self, question: Question) -> Answered:
        draft, pause = self.draft, self.draft.script.events[-1]
        assert isinstance(pause, Pause)
        if draft.bit == 1 << question.seat and question.moves() != self._moves:
            draft.fail(_difference(question.moves(), self._moves))
        draft.show_public(pause)
        self.moment = self.moment_of(question)
        raise Stop

    def _question(self, seat: int, verbs: Mapping[str, object], is_secret: bool) -> Question:
        question = Question(self.draft, seat, verbs, is_secret)
        self.options += len(question.pairs)
        return question

    def _judge(self, answer: Answered, verbs: Mapping[str, object]) -> None:
        """Blame a question that would not have allowed its answer, or that the seat did not get."""
        draft, (verb, option) = self.draft, answer.move
        is_slow = any(isinstance(value, Iterator | Free) for value in verbs.values())
        if answer.offered is not None and not is_slow:
            if draft.read or self.secrets:
                offered = self._pairs(answer.seat, verbs)[:MOST_REMEMBERED]
                if offered != answer.offered:
                    draft.blame(_difference(offered, answer.offered))
            return
        options = options_of(verbs, verb)
        if options is True or (type(options) is list and _is_among(option, options)):
            return
        if isinstance(options, Free):
            if not _passes(options, option):
                draft.blame(1)
            return
        pairs = [] if options is NO_SUCH_VERB else self._pairs(answer.seat, {verb: options})
        if answer.move not in {as_move(*pair) for pair in pairs}:
            others = {key: each for key, each in verbs.items() if each is not options}
            self._blame_illegal(answer, pairs + self._pairs(answer.seat, others))

    def _blame_illegal(self, answer: Answered, pairs: list[tuple[str, Any]]) -> None:
        """Suspect the cards that were on offer instead, as when a suit could have been followed."""
        draft = self.draft
        offered = {card for _, option in pairs for card in cards_in(option)}
        suspects = draft.fault(0).suspects
        hand = [draft.card_of[token] for token in draft.stacks[answer.seat].tokens]
        offenders = [slot for slot in suspects if draft.outline.cards[slot.card] in offered]
        lacking = [card for card in cards_in(answer.move.option) if card not in hand]
        numbers = [draft.outline.numbers[card] for card in lacking if card in draft.outline.numbers]
        wanted = list(zip(draft.rng.sample(suspects, len(suspects)), numbers, strict=False))
        if offered.issuperset(hand) or wanted:
            offenders = []
        draft.blame(1 + len(offenders), offenders=offenders, wanted=wanted)

    def _pairs(self, seat: int, verbs: Mapping[str, object]) -> list[tuple[str, Any]]:
        try:
            return self._question(seat, verbs, False).pairs
        except LinmodseqError:  # there are none
            return []

    def _guessed(self, question: Question) -> Answered:
        draft = self.draft
        pick = self.picks.get(draft.at) or Pick(draft.rng.randrange(len(question.pairs)))
        secret = Secret(draft.at, question.pairs + self._unsuggested(question, pick))
        place = secret.place = self._place_of(pick, secret)
        move = as_move(*secret.pairs[place])
        secret.slots = self._slots_named(question.seat, move)
        self.picks[draft.at] = Pick(place, move.verb, tuple(each.address for each in secret.slots))
        self.secrets.append(secret)
        return question.answer(move, place)

    def _unsuggested(self, question: Question, pick: Pick) -> list[tuple[str, Any]]:
        """List more answers with the seat's own cards, as a person may give any that passes."""
        verbs = {verb: free for verb, free in question.free.items() if free.kind == "cards"}
        hand = self.draft.cards(self.draft.stacks[question.seat]) if verbs else []
        sizes = (islice(combinations(hand, n), _MOST_OF_A_SIZE) for n in range(len(hand) + 1))
        options = [*chain(*sizes), tuple(self._cards_of(pick))]
        self.options += len(options) * len(verbs)
        return [(verb, each) for verb in verbs for each in options if _passes(verbs[verb], each)]

    def _cards_of(self, pick: Pick) -> list[Card]:
        mixes = self.draft.slots.mixes
        try:
            numbers = [mixes[mix][at].card if mix >= 0 else at for mix, at in pick.slots]
        except IndexError:  # this replay has shuffled less
            return []
        return [self.draft.outline.cards[number] for number in numbers]

    def _place_of(self, pick: Pick, secret: Secret) -> int:
        place, cards = pick.place % len(secret.pairs), self._cards_of(pick)
        if not cards:
            return place
        for each in chain([place], range(len(secret.pairs))):
            verb, option = secret.pairs[each]
            if verb == pick.verb and cards_in(option) == cards:
                return each
        return secret.most_like(cards, len(cards), self.draft.rng)

    def _slots_named(self, seat: int, move: Move) -> list[Slot]:
        draft, named = self.draft, []
        for card in cards_in(move.option):
            number = draft.outline.numbers.get(card)
            slots = [*draft.slots_of(draft.stacks[seat].tokens), *draft.live]
            named += [slot for slot in slots if slot.card == number and slot not in named][:1]
        return named


def _passes(free: Free[Any], option: object) -> bool:
    try:
        return free.check(option) is None
    except Exception:  # a check need not expect cards that no player would give
        return False


def _is_among(option: object, options: list[object]) -> bool:
    return any(type(each) is type(option) and each == option for each in options)


def _difference(pairs: Sequence[tuple[str, Any]], others: Sequence[tuple[str, Any]]) -> float:
    return 1 + len({as_move(*pair) for pair in pairs} ^ {as_move(*pair) for pair in others})
