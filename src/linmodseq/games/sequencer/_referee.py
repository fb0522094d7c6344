"""Judging a play. Each refusal starts with the rule that it breaks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from linmodseq._errors import NotationError, RuleError, counted, quoted
from linmodseq.games.sequencer._moves import SequencerMove
from linmodseq.games.sequencer._rulebook import Rulebook, SequencerRule
from linmodseq.games.sequencer._table import FEWEST_TO_START, FINISHED_LENGTH, TableSequence
from linmodseq.games.sequencer._words import listed, name_of, tidy

# A rule is played once in a game, so it names its sequence whoever is said to own it.
_OWNER = re.compile(r"(?:my|our|your|his|her|their|the|.+?(?:'s|s')) (?:own )?", re.IGNORECASE)
_SUFFIX = re.compile(r"(?:'s)? sequence$", re.IGNORECASE)


def judge_start(
    book: Rulebook, sequences: Sequence[TableSequence], move: SequencerMove
) -> SequencerRule:
    for other in sequences:
        if other.rule.wording.casefold() == tidy(move.rule).casefold():
            addition = SequencerMove(move.cards, other.rule.wording)
            advice = "finished" if other.points else f"in play, so add to it: {addition}"
            raise RuleError(
                f"no equivalent rules: {quoted(other.rule.wording)} is already {advice}"
            )
    rule = book.read(move.rule)
    name = quoted(rule.wording)
    if fault := book.fault(rule):
        raise RuleError(fault)
    for other in sequences:
        if other.rule.members == rule.members:
            advice = "which is finished" if other.points else "so add to that instead"
            raise RuleError(
                f"no equivalent rules: {name} matches the same cards as "
                f"{quoted(other.rule.wording)}, {advice}"
            )
        if other.rule.wording.casefold() == rule.wording.casefold():
            raise RuleError(f"a sequence is already called {name}; give this one another wording")
    _check_cards(book, rule, (), move.cards)
    if len(move.cards) < FEWEST_TO_START:
        raise RuleError(
            f"three cards to start: a new sequence needs at least {FEWEST_TO_START}, not "
            f"{counted(len(move.cards), 'card')}"
        )
    if len(move.cards) == FINISHED_LENGTH and (fault := book.bingo_fault(str(rule))):
        raise RuleError(fault)
    return rule


def judge_addition(book: Rulebook, sequences: Sequence[TableSequence], move: SequencerMove) -> int:
    """Return the place of the sequence that the cards go to."""
    place = _find(book, [sequence.rule for sequence in sequences], move.rule)
    sequence = sequences[place]
    if sequence.points:
        raise RuleError(
            f"seven cards finish a sequence: {quoted(sequence.rule.wording)} is finished, and "
            "cannot be added to or stolen"
        )
    _check_cards(book, sequence.rule, sequence.cards, move.cards)
    return place


def _check_cards(
    book: Rulebook, rule: SequencerRule, down: tuple[int, ...], cards: tuple[int, ...]
) -> None:
    for card, following in pairwise(sorted(down + cards)):
        if card == following:
            raise RuleError(f"no repeats: {quoted(rule.wording)} can have only one {card}")
    if strays := [card for card in cards if card in book.copies and card not in rule.members]:
        raise RuleError(
            f"every card must fit the rule: {quoted(rule.wording)} does not match "
            f"{listed(strays[:7])}"
        )


def _find(book: Rulebook, rules: list[SequencerRule], text: str) -> int:
    wordings = [rule.wording for rule in rules]
    if text in wordings:
        return wordings.index(text)
    whole = tidy(text)
    bare = _SUFFIX.sub("", whole)
    names = [whole, bare]
    names += [name[found.end() :] for name in names if (found := _OWNER.match(name))]
    folded = [wording.casefold() for wording in wordings]
    for name in names:
        if tidy(name).casefold() in folded:
            return folded.index(tidy(name).casefold())
    for name in names:
        try:
            members = book.read(name).members
        except NotationError:
            continue
        for place, rule in enumerate(rules):
            if rule.members == members:
                return place
    for name in filter(None, map(name_of, names)):
        places = [
            at for at, rule in enumerate(rules) if rule._is_hosts and name_of(rule.wording) == name
        ]
        if len(places) == 1:
            return places[0]
    nearest = get_close_matches(names[-1].casefold(), folded, n=1, cutoff=0)
    advice = f"the nearest is {quoted(nearest[0])}" if nearest else "none has been started"
    raise RuleError(f"there is no sequence {quoted(whole)} on the table to add to; {advice}")
