"""Rules as they apply to one deck: what they match, and whether they may be played."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from linmodseq._support.errors import LinmodseqError, NotationError, RuleError, TooLargeError
from linmodseq._support.typed_text import name_key
from linmodseq._support.wording import counted, quoted
from linmodseq.games.sequencer._deck import HAND_SIZE, listed, read_cards, tidy
from linmodseq.games.sequencer._language import conditions
from linmodseq.games.sequencer._language.errors import exception_error
from linmodseq.games.sequencer._language.meaning import Meaning, closed_form_in, meaning_of
from linmodseq.games.sequencer._language.parser import check_length
from linmodseq.games.sequencer._language.vocabulary import TESTS
from linmodseq.games.sequencer._language.words import clarified, words_of
from linmodseq.games.sequencer._rule import RuleDetails, SequencerRule, details_of

FEWEST_MEMBERS = 10
_MOST_PARTS = 2
_MOST_EXCEPTIONS = 2
_LARGEST_FAMILY_SHARE = 1 / 64
# Only this many of a family's largest sets are counted: they cover nearly all the hands it fits.
_LARGEST_SETS = 1000

_SUGGESTED = (
    *(test.example for test in TESTS if test.is_suggested and not test.family),
    *(f"divisible by {divisor}" for divisor in range(3, 13)),
    *(f"powers of {base}" for base in (2, 3)),
    *(
        f"{words} {digit}"
        for words in ("ends in", "starts with", "contains")
        for digit in range(10)
    ),
    *(f"{residue} mod {modulus}" for modulus in range(3, 8) for residue in range(1, modulus)),
    *(f"digit sum is {total}" for total in range(2, 16)),
    *(f"less than {bound}" for bound in (20, 30, 50)),
    *(f"greater than {bound}" for bound in (50, 100)),
    "digit sum is prime",
    "factors of 720",
    "prime mod 7",
)

_SAMPLE_SIZE = 2**16

_COUNT = "[0-9]{1,3}|(?a:one|two|three|four|five|six|seven|eight|nine|ten)"
_BY_MEMBERS = re.compile(
    r"(?:[(\[{] ?members\b:?|\{)(?P<members>[^(\[{]*?)"
    rf"(?:[;,] ?(?:(?P<parts>{_COUNT}) (?:working )?parts?|parts:? ?(?P<after>{_COUNT})) ?)?"
    r"[)\]}]$",
    re.IGNORECASE,
)
_TRIVIAL = re.compile(
    r"\b(random(ly)?|arbitrary)\b|^(all|any|every) (integer|number|card)s?$", re.IGNORECASE
)
# Braces hold a list, unless they hold a variable or start with a word.
_FORMULA_IN_BRACES = re.compile(
    r"\{ ?(?!members)(?:[a-z]|.*(?<![a-z])[a-z](?![a-z]))", re.IGNORECASE
)


class Rulebook:
    """Reads and checks rules for one deck, and caches the results.

    A set of numbers is a bit mask. It has a bit for each value of the deck, and for each other
    number from 1 to 100, because a bingo's limit is also tested on those.
    """

    def __init__(self, deck: tuple[int, ...], max_share: float) -> None:
        self.deck, self.max_share = deck, max_share
        self.values, self.copies = sorted(set(deck)), Counter(deck)
        self._numbers = [*self.values, *sorted(set(range(1, 101)) - set(deck))]
        self.bit = {number: 1 << index for index, number in enumerate(self._numbers)}
        self.in_deck = self.mask_of(deck)
        self._to_100 = self.mask_of(range(1, 101))
        self.read = lru_cache(maxsize=1024)(self._read)
        self.read_saved = lru_cache(maxsize=1024)(self._read_saved)
        self.bingo_fault = lru_cache(maxsize=1024)(self._bingo_fault)

    def mask_of(self, numbers: Iterable[int]) -> int:
        return sum({self.bit.get(number, 0) for number in numbers})

    def members_mask(self, rule: SequencerRule) -> int:
        return details_of(rule).mask & self.in_deck

    @cached_property
    def suggested(self) -> tuple[tuple[SequencerRule, int], ...]:
        """The suggested rules that this deck allows, each with the mask of its members.

        Those with the fewest members come first. Of equivalent rules, only the first is kept.
        """
        rules: dict[tuple[int, ...], SequencerRule] = {}
        for rule in map(self.read, _SUGGESTED):
            if not self.fault(rule):
                rules.setdefault(rule.members, rule)
        ordered = sorted(rules.values(), key=lambda rule: len(rule.members))
        return tuple((rule, self.members_mask(rule)) for rule in ordered)

    @cached_property
    def usefulness(self) -> dict[int, int]:
        """How many suggested rules match each value."""
        return {
            value: sum(1 for _, mask in self.suggested if mask & self.bit[value])
            for value in self.values
        }

    def _read(self, text: str) -> SequencerRule:
        text = tidy(text)
        if listed := split_listed_rule(text):
            return self.hosts_rule(*listed)
        return self._parsed_rule(text)

    def _read_saved(self, text: str) -> SequencerRule:
        """Read a saved game's rule with the meaning that it had, even in an older version."""
        if listed := split_listed_rule(text):
            return self._listed_rule(*listed)
        text = text.lower()
        try:
            return self._rule_from(text, meaning_of(text))
        except LinmodseqError:
            if form := closed_form_in(text):
                return self._rule_from(text, form)
            raise

    def _parsed_rule(self, text: str) -> SequencerRule:
        text = clarified(text.lower())
        return self._rule_from(text, meaning_of(text))

    def _rule_from(self, text: str, meaning: Meaning) -> SequencerRule:
        mask = conditions.matches(meaning.condition, self._numbers)
        if meaning.restated:
            restated = conditions.matches(meaning.restated, self._numbers)
            if differing := self._members(mask ^ restated):
                raise RuleError(
                    f"a closed form must match its English: in {quoted(text)}, only one of them "
                    f"has {differing[0]}"
                )
        parts = conditions.working_parts(meaning.condition)
        members = self._members(mask)
        details = RuleDetails(mask, name_key(text), is_listed=False, is_english=meaning.is_english)
        return SequencerRule(text, members, parts, _text=text, _details=details)

    def hosts_rule(self, wording: str, members: Iterable[int], parts: int) -> SequencerRule:
        """Make a rule from a host's list, unless the referee can parse its wording."""
        wording, members = tidy(wording), sorted(set(members))
        check_listed_rule(wording, members, parts)
        return self._parsed_and_compared(wording, members) or self._listed_rule(
            wording, members, parts
        )

    def _listed_rule(self, wording: str, members: list[int], parts: int) -> SequencerRule:
        text = listed_rule_text(wording, members, parts)
        mask = self.mask_of(members)
        # If only the deck's values are listed, the rest of 1 to 100 is assumed to match.
        if not mask & ~self.in_deck:
            mask |= self._to_100 & ~self.in_deck
        details = RuleDetails(mask, name_key(wording), is_listed=True, is_english=False)
        return SequencerRule(wording, self._members(mask), parts, _text=text, _details=details)

    def _parsed_and_compared(self, wording: str, members: list[int]) -> SequencerRule | None:
        """Parse the wording if possible, so that adding a list cannot bypass any limit."""
        try:
            rule = self._parsed_rule(wording)
        except (NotationError, TooLargeError):
            return None
        if differing := self._members(details_of(rule).mask ^ self.mask_of(members)):
            fault = "leaves out" if differing[0] in rule.members else "has"
            raise RuleError(
                f"a list must match its wording: the referee reads {quoted(wording)}, and the "
                f"list wrongly {fault} {differing[0]}; drop the list, or give another wording"
            )
        return rule

    def _members(self, mask: int) -> tuple[int, ...]:
        return tuple(value for value in self.values if mask & self.bit[value])

    def fault(self, rule: SequencerRule) -> str | None:
        """Return why a rule can never start a sequence with this deck, or None if it can."""
        count = len(rule.members)
        found = f"{quoted(rule.wording)} matches {count} of the deck's {len(self.values)} values"
        if count < FEWEST_MEMBERS:
            return f"ten matching values: {found}, but a rule needs at least {FEWEST_MEMBERS}"
        if count / len(self.values) > self.max_share:
            return (
                f"no trivial rules: {found}, over {self.max_share * 100:g}%, so it is a variant "
                "of 'all integers'"
            )
        return None

    def _bingo_fault(self, text: str) -> str | None:
        """Return why a rule cannot be a bingo, or None if it can."""
        rule = self.read(text)
        name, instead = quoted(rule.wording), "start it with 3 to 6 cards instead"
        if rule.parts > _MOST_PARTS:
            return (
                f"a bingo has at most two working parts: {name} has {rule.parts}, counting each "
                f"transform and each test; {instead}"
            )
        if self._is_common(details_of(rule).mask):
            return (
                f"a bingo matches at most half the deck: {name} matches {len(rule.members)} of "
                f"its {len(self.values)} values, and is not within 50 of 1 to 100; {instead}"
            )
        share = self.family_share(rule)
        if share > _LARGEST_FAMILY_SHARE:
            fitted = "almost any hand" if share == 1 else f"about {share:.1%} of hands"
            return (
                f"a bingo's family fits at most 1/64 of hands: with other numbers in it, {name} "
                f"would make a bingo of {fitted}; {instead}"
            )
        return None

    def _is_common(self, mask: int) -> bool:
        """Whether it matches over half of the deck's values, and also over half of 1 to 100."""
        over_half = 2 * (mask & self.in_deck).bit_count() > len(self.values)
        return over_half and (mask & self._to_100).bit_count() > 50

    def family_share(self, rule: SequencerRule) -> float:
        """Estimate the share of hands that are a bingo for some rule of this rule's family.

        The family is the rule with other numbers in its tests. With no family, the share is 0.
        """
        if details_of(rule).is_listed:
            return 0
        condition = meaning_of(rule.wording).condition
        if conditions.can_fit_any_hand(condition):
            return 1
        family = conditions.family(condition, self._numbers)
        if len(family) == 1:
            return 0
        allowed = [
            (count, members)
            for members in {each & self.in_deck for each in family if not self._is_common(each)}
            if FEWEST_MEMBERS <= (count := members.bit_count()) <= self.max_share * len(self.values)
        ]
        largest = [members for _, members in sorted(allowed)[-_LARGEST_SETS:]]
        bit_indexes = tuple(self.bit[card].bit_length() - 1 for card in self.deck)
        return share_of_hands(bit_indexes, largest)


def is_exception(mask: int, other: int) -> bool:
    """Whether one mask of members is the other with one or two values removed."""
    is_subset = (mask & other) == mask
    return is_subset and 0 < (other ^ mask).bit_count() <= _MOST_EXCEPTIONS


@lru_cache(maxsize=16)
def rulebook(deck: tuple[int, ...], max_share: float) -> Rulebook:
    """Return one shared rulebook for equal games, since a worker process unpickles many copies."""
    return Rulebook(deck, max_share)


def share_of_hands(deck: tuple[int, ...], masks: Sequence[int]) -> float:
    """Estimate the share of hands that have seven different values, all in one of the masks.

    ``deck`` has each card as the index of its value's bit in a mask.
    """
    hands_with, without_repeats = _sample_hands(deck)
    covered = np.zeros_like(without_repeats)
    for mask in masks:
        is_outside = [not (mask >> index) & 1 for index in range(len(hands_with))]
        covered |= ~np.bitwise_or.reduce(hands_with[is_outside])
    return int.from_bytes((covered & without_repeats).tobytes()).bit_count() / _SAMPLE_SIZE


@lru_cache(maxsize=4)
def _sample_hands(deck: tuple[int, ...]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """Return the hands that hold each value, and the hands that repeat no value.

    Each set of hands is a packed array, with one bit for each hand of the sample.
    """
    # A hash replaces numpy's generator, so that every version of numpy allows the same bingos.
    noise = np.frombuffer(shake_128(b"sequencer").digest(4 * HAND_SIZE * _SAMPLE_SIZE), "<u4")
    drawn = np.empty((0, _SAMPLE_SIZE), np.int64)
    for count, row in enumerate(noise.reshape(HAND_SIZE, _SAMPLE_SIZE)):
        # Choose among the cards that are left, then step over those already drawn.
        cards = row.astype(np.int64) % (len(deck) - count)
        for taken in drawn:
            cards += cards >= taken
        drawn = np.sort(np.vstack([drawn, cards]), axis=0)
    values = np.array(deck)[drawn]
    hands_with = [np.packbits((values == index).any(axis=0)) for index in range(max(deck) + 1)]
    return np.array(hands_with), np.packbits((values[1:] != values[:-1]).all(axis=0))


def split_listed_rule(text: str) -> tuple[str, list[int], int] | None:
    """Return the wording, members and number of working parts, or None if there is no list."""
    found = _BY_MEMBERS.search(text)
    if not found or _FORMULA_IN_BRACES.match(found[0]):
        return None
    parts = int(words_of(found["parts"] or found["after"] or "1"))
    members = sorted(set(read_cards("members", found["members"])))
    return tidy(text[: found.start()]), members, parts


def listed_rule_text(wording: str, members: list[int], parts: int) -> str:
    """Write a rule in the form that `split_listed_rule` reads."""
    return f"{wording} (members {listed(members)}; {counted(parts, 'part')})"


def check_listed_rule(wording: str, members: list[int], parts: int) -> None:
    """Raise an error if the rule is incomplete, states an exception or is worded as trivial."""
    check_length(wording)
    if not any(map(str.isalpha, wording)) or not members or not parts:
        raise NotationError(
            "a host's rule needs its wording in English, its members and at least one working "
            "part, as in 'curvy digits (members 3, 6, 8, 9, 30, ...; 1 part)'"
        )
    if re.search(r"\b(except|excluding)( for)? \d", wording, re.IGNORECASE):
        raise exception_error(wording)
    if _TRIVIAL.search(wording):
        raise RuleError(
            f"no trivial rules: {quoted(wording)} is a variant of 'all integers', whatever "
            "members it lists"
        )
