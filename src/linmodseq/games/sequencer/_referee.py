"""Taking a turn, and checking its play. Each error starts with the rule that it breaks."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from linmodseq._support.errors import NotationError, RuleError
from linmodseq._support.typed_text import name_key
from linmodseq._support.wording import counted, in_words, quoted
from linmodseq.games.sequencer._deck import HAND_SIZE, as_hand, listed, tidy
from linmodseq.games.sequencer._language.spelling import respellings
from linmodseq.games.sequencer._language.words import stem_of
from linmodseq.games.sequencer._moves import SequencerMove
from linmodseq.games.sequencer._public import (
    FEWEST_TO_START,
    FINISHED_LENGTH,
    PublicState,
    TableSequence,
    points_for,
)
from linmodseq.games.sequencer._rule import SequencerRule, details_of
from linmodseq.games.sequencer._rulebook import Rulebook, is_exception

Hands: TypeAlias = tuple[tuple[int, ...], ...]

# The owner in "Ada's primes" is ignored: a rule is played once, so it identifies its sequence.
_OWNER = re.compile(r"(?:my|our|your|his|her|their|the|.+?(?:'s|s')) (?:own )?", re.IGNORECASE)
_SUFFIX = re.compile(r"(?:'s)? sequence$", re.IGNORECASE)


def play_to_sequence(
    book: Rulebook, public: PublicState, move: SequencerMove, *, is_recorded: bool
) -> tuple[SequencerMove, tuple[TableSequence, ...]]:
    """Check a play. Return the move as it is to be saved, and the sequences after it."""
    sequences = public.sequences
    if move.starts:
        rule = judge_start(book, sequences, move, is_recorded=is_recorded)
        index, cards = len(sequences), move.cards
    else:
        index = judge_addition(book, sequences, move)
        rule = sequences[index].rule
        cards = tuple(sorted(sequences[index].cards + move.cards))
    played = TableSequence(rule, cards, public.player, points_for(len(cards), move.starts))
    return (
        replace(move, rule=str(rule) if move.starts else rule.wording),
        (*sequences[:index], played, *sequences[index + 1 :]),
    )


def refill(
    hand: tuple[int, ...], played: tuple[int, ...], stock: tuple[int, ...], name: str
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Replace the cards that ``name`` played from the stock. Return the new hand and stock."""
    if missing := [card for card in played if card not in hand]:
        raise RuleError(
            f"cards come from the hand: {name} does not hold {listed(missing[:HAND_SIZE])}"
        )
    kept = list(hand)
    for card in played:
        kept.remove(card)
    return as_hand([*kept, *stock[: len(played)]]), stock[len(played) :]


def next_player(hands: Hands, seat: int) -> int:
    """Return the next seat that holds cards, or this seat if there is no other."""
    later = (*range(seat + 1, len(hands)), *range(seat))
    return next((each for each in later if hands[each]), seat)


def judge_start(
    book: Rulebook, sequences: Sequence[TableSequence], move: SequencerMove, *, is_recorded: bool
) -> SequencerRule:
    """Check a play that starts a sequence, and return the sequence's rule.

    A move from a saved game (``is_recorded``) is not checked again for exceptions or against a
    bingo's limits, since an older version may have allowed it.
    """
    # Version 0.1.0 allowed two wordings that differ only in their Unicode normal form.
    key = str.casefold if is_recorded else name_key
    typed = key(tidy(move.rule))
    for other in sequences:
        if key(other.rule.wording) == typed:
            addition = SequencerMove(move.cards, other.rule.wording)
            advice = "finished" if other.points else f"in play, so add to it: {addition}"
            raise RuleError(
                f"no equivalent rules: {quoted(other.rule.wording)} is already {advice}"
            )
    rule = book.read_saved(move.rule) if is_recorded else book.read(move.rule)
    if fault := book.fault(rule):
        raise RuleError(fault)
    _check_is_new(rule, sequences, key)
    if not is_recorded:
        _check_exceptions(book, rule, sequences)
    _check_cards(book, rule, (), move.cards)
    if len(move.cards) < FEWEST_TO_START:
        raise RuleError(
            f"three cards to start: a new sequence needs at least {FEWEST_TO_START}, not "
            f"{counted(len(move.cards), 'card')}"
        )
    is_bingo = len(move.cards) == FINISHED_LENGTH
    if is_bingo and not is_recorded and (fault := book.bingo_fault(str(rule))):
        raise RuleError(fault)
    return rule


def judge_addition(book: Rulebook, sequences: Sequence[TableSequence], move: SequencerMove) -> int:
    """Check a play that adds to a sequence, and return the sequence's index."""
    index = _find_sequence(book, [sequence.rule for sequence in sequences], move.rule)
    sequence = sequences[index]
    if sequence.points:
        raise RuleError(
            f"seven cards finish a sequence: {quoted(sequence.rule.wording)} is finished, and "
            "cannot be added to or stolen"
        )
    _check_cards(book, sequence.rule, sequence.cards, move.cards)
    return index


def _check_is_new(
    rule: SequencerRule, sequences: Sequence[TableSequence], key: Callable[[str], str]
) -> None:
    name, own_key = quoted(rule.wording), key(rule.wording)
    for other in sequences:
        if other.rule.members == rule.members:
            advice = "which is finished" if other.points else "so add to that instead"
            raise RuleError(
                f"no equivalent rules: {name} matches the same cards as "
                f"{quoted(other.rule.wording)}, {advice}"
            )
        if key(other.rule.wording) == own_key:
            raise RuleError(f"a sequence is already called {name}; give this one another wording")


def _check_exceptions(
    book: Rulebook, rule: SequencerRule, sequences: Sequence[TableSequence]
) -> None:
    mask = book.members_mask(rule)
    for other in sequences:
        if is_exception(mask, book.members_mask(other.rule)):
            left_out = [str(each) for each in other.rule.members if each not in rule.members]
            advice = "that sequence is finished" if other.points else "add to that instead"
            raise RuleError(
                f"no exceptions: {quoted(rule.wording)} is {quoted(other.rule.wording)} without "
                f"{in_words(left_out)}; {advice}"
            )


def _check_cards(
    book: Rulebook, rule: SequencerRule, on_table: tuple[int, ...], cards: tuple[int, ...]
) -> None:
    for card, following in pairwise(sorted(on_table + cards)):
        if card == following:
            raise RuleError(f"no repeats: {quoted(rule.wording)} can have only one {card}")
    if unmatched := [card for card in cards if card in book.copies and card not in rule.members]:
        raise RuleError(
            f"every card must fit the rule: {quoted(rule.wording)} does not match "
            f"{listed(unmatched[:7])}"
        )


def _find_sequence(book: Rulebook, rules: list[SequencerRule], text: str) -> int:
    """Return the index of the rule that the text names.

    It tries the wording, then a rule with the same members, then a listed rule's stem.
    """
    wordings = [rule.wording for rule in rules]
    if text in wordings:
        return wordings.index(text)
    whole = tidy(text)
    bare = _SUFFIX.sub("", whole)
    names = [whole, bare]
    names += [name[found.end() :] for name in names if (found := _OWNER.match(name))]
    keys = [details_of(rule).key for rule in rules]
    for name in names:
        if name_key(tidy(name)) in keys:
            return keys.index(name_key(tidy(name)))
    for name in names:
        try:
            members = book.read(name).members
        except NotationError:
            continue
        for index, rule in enumerate(rules):
            if rule.members == members:
                return index
    for stem in filter(None, map(stem_of, names)):
        indexes = [
            index
            for index, rule in enumerate(rules)
            if details_of(rule).is_listed and stem_of(rule.wording) == stem
        ]
        if len(indexes) == 1:
            return indexes[0]
    advice = _advice(names, wordings)
    raise RuleError(f"there is no sequence {quoted(whole)} on the table to add to; {advice}")


def _advice(names: list[str], wordings: list[str]) -> str:
    """Suggest the sequence whose name was misspelt, or else list them all."""
    if not wordings:
        return "none has been started"
    by_stem = {stem_of(wording): wording for wording in wordings}
    words = set(re.findall("[a-z]+", " ".join(wordings).lower()))
    for name in names:
        for spelling in respellings(name.lower(), words):
            if nearest := by_stem.get(stem_of(spelling)):
                return f"the nearest is {quoted(nearest)}"
    return f"the table has {in_words([quoted(wording) for wording in wordings])}"
