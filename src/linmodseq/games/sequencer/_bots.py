"""Finding plays for a hand and ranking them, and the bots that choose among them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain
from math import comb
from operator import itemgetter
from types import MappingProxyType
from typing import Protocol, TypeAlias

from numpy.random import Generator

from linmodseq.games._core.protocols import Bot
from linmodseq.games._trials.bots import SearchBot
from linmodseq.games.sequencer._deck import HAND_SIZE
from linmodseq.games.sequencer._moves import PASS, SequencerMove
from linmodseq.games.sequencer._public import (
    FEWEST_TO_START,
    FINISHED_LENGTH,
    PublicState,
    points_for,
)
from linmodseq.games.sequencer._rule import SequencerRule, details_of
from linmodseq.games.sequencer._rulebook import Rulebook, is_exception

# A play's rank, and the cards, rule and ``starts`` of its move. The rank is the points that it
# scores, and then an estimate of how good it is for later turns.
_Play: TypeAlias = tuple[tuple[int, float], tuple[int, ...], str, bool]

# The value of drawing one card, on a scale where letting the next player finish a sequence is -1.
_DRAWN_CARD_VALUE = 0.03

# The value of a win, in points. It is more than any lead that a few more turns could give.
_WIN = 30
_SHORTLISTED_PLAYS = 5


def suggestions(
    book: Rulebook, public: PublicState, hand: tuple[int, ...], most: int | None = None
) -> tuple[SequencerMove, ...]:
    """List all plays or the ``most`` best, the best first, and then the pass."""
    plays = sorted(_plays(book, public, hand), key=itemgetter(0), reverse=True)[:most]
    moves = [SequencerMove(cards, wording, starts) for _, cards, wording, starts in plays]
    return (*moves, PASS)


def unseen(book: Rulebook, public: PublicState, hand: tuple[int, ...]) -> Counter[int]:
    """Count the cards that are neither on the table nor in the hand."""
    cards = book.copies.copy()
    cards.subtract(_seen(public, hand))
    return cards


def _seen(public: PublicState, hand: tuple[int, ...]) -> Counter[int]:
    return Counter(chain(hand, *[sequence.cards for sequence in public.sequences]))


def _rules_to_start(
    book: Rulebook, public: PublicState, held: int
) -> list[tuple[SequencerRule, int]]:
    """List the suggested rules, with their masks, that the held cards could legally start."""
    used_masks = {book.members_mask(sequence.rule) for sequence in public.sequences}
    used_keys = {details_of(sequence.rule).key for sequence in public.sequences}
    return [
        (rule, mask)
        for rule, mask in book.suggested
        if (mask & held).bit_count() >= FEWEST_TO_START
        and mask not in used_masks
        and details_of(rule).key not in used_keys
        and not any(is_exception(mask, other) for other in used_masks)
    ]


def _plays(book: Rulebook, public: PublicState, hand: tuple[int, ...]) -> Iterator[_Play]:
    """For each rule and number of cards, yield the play that keeps the most useful cards."""
    cards = sorted(set(hand), key=lambda card: (book.usefulness[card], card))
    seen = _seen(public, hand)
    all_copies_seen = [book.bit[card] for card, count in seen.items() if count >= book.copies[card]]
    hidden = book.in_deck - sum(all_copies_seen)
    pool = hidden.bit_count()
    # Each has a rule, the mask of the values that it still accepts, and its cards on the table.
    targets = [
        (each.rule, book.members_mask(each.rule) & ~book.mask_of(each.cards), len(each.cards))
        for each in public.sequences
        if not each.points
    ]
    targets += [
        (rule, mask, 0) for rule, mask in _rules_to_start(book, public, book.mask_of(cards))
    ]
    for rule, wanted, length in targets:
        starts = length == 0
        needed = FINISHED_LENGTH - length
        fitting = tuple([card for card in cards if wanted & book.bit[card]])
        outs = (wanted & hidden).bit_count()
        # A risk is the chance that the next player can finish the sequence.
        risk_before = 0 if starts else _chance(pool, outs, needed)
        for count in range(FEWEST_TO_START if starts else 1, len(fitting) + 1):
            points = points_for(length + count, starts)
            if points and starts and book.bingo_fault(rule.wording):
                continue
            risk = 0 if points else _chance(pool, outs, needed - count)
            can_finish_next_turn = _chance(pool, outs, needed - len(fitting), count)
            outlook = (
                risk_before - risk + (1 - risk) * can_finish_next_turn + _DRAWN_CARD_VALUE * count
            )
            yield (points, outlook), fitting[:count], rule.wording, starts


@lru_cache(maxsize=2**16)
def _chance(pool: int, outs: int, needed: int, drawn: int = HAND_SIZE) -> float:
    """Return the chance of drawing at least ``needed`` of the ``outs`` useful cards in a pool."""
    drawn = min(drawn, pool)
    enough = range(max(needed, 0), drawn + 1)
    return sum(comb(outs, k) * comb(pool - outs, drawn - k) for k in enough) / comb(pool, drawn)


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
    # A user's bot gets the same moves from view.suggest(). That is slower: it builds a move
    # for every play.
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
