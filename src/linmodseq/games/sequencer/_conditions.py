"""What a parsed rule is, and which numbers it matches.

A set of numbers is an int, with a bit for each place in the ``numbers`` that were asked about.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_
from typing import TypeAlias

from linmodseq.games.sequencer._expressions import VARIABLE, Expression, image, polynomial
from linmodseq.games.sequencer._vocabulary import FITTING, LARGEST_CHOICE, RESIDUE, Test

_MOST_COEFFICIENTS = 4


@dataclass(frozen=True)
class Passes:
    """The card, or something made from it, passes a test."""

    subject: Expression
    test: Test
    numbers: tuple[int, ...] = ()


@dataclass(frozen=True)
class HasForm:
    """The card is the value of a closed form at some integer."""

    form: Expression


@dataclass(frozen=True)
class Not:
    condition: Condition


@dataclass(frozen=True)
class Joined:
    word: str
    conditions: tuple[Condition, ...]


Condition: TypeAlias = Passes | HasForm | Not | Joined


def joined(word: str, conditions: Sequence[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else Joined(word, tuple(conditions))


def leaves(condition: Condition) -> Iterator[Passes | HasForm]:
    match condition:
        case Not(inner):
            yield from leaves(inner)
        case Joined(_, conditions):
            for each in conditions:
                yield from leaves(each)
        case _:
            yield condition


def working_parts(condition: Condition) -> int:
    return sum(
        1 + leaf.subject.parts() if isinstance(leaf, Passes) else 1 for leaf in leaves(condition)
    )


def is_fitted(condition: Condition) -> bool:
    """Whether the rule has so much to choose that one of its kind could be made for any hand."""
    for leaf in leaves(condition):
        formula = leaf.subject if isinstance(leaf, Passes) else leaf.form
        if formula.coefficients() > _MOST_COEFFICIENTS:
            return True
        if isinstance(leaf, Passes) and leaf.test in FITTING and leaf.numbers[0] > LARGEST_CHOICE:
            return True
    return False


def bits(truths: Iterable[bool]) -> int:
    return sum(1 << place for place, truth in enumerate(truths) if truth)


def matches(condition: Condition, numbers: Sequence[int]) -> int:
    match condition:
        case Passes(subject, test, chosen):
            return _passing([subject.at(number) for number in numbers], test, chosen)
        case HasForm(form):
            return bits(map(image(form, max(numbers)), numbers))
        case Not(inner):
            return matches(inner, numbers) ^ ((1 << len(numbers)) - 1)
        case Joined(word, conditions):
            sets = [matches(each, numbers) for each in conditions]
            return reduce(and_ if word == "and" else or_, sets)


def _passing(values: Sequence[int | None], test: Test, chosen: tuple[int, ...]) -> int:
    return bits(value is not None and test.holds(value, *chosen) for value in values)


def family(condition: Condition, numbers: Sequence[int]) -> set[int]:
    """Give what the rule matches under every choice of the numbers in its one or two tests."""
    match condition:
        case Passes(subject, test, chosen) if test.family:
            values = [subject.at(number) for number in numbers]
            choices = test.family(sorted({value for value in values if value is not None}))
            return {_passing(values, test, each) for each in (chosen, *choices)}
        case HasForm(form) if len(polynomial(form) or ()) == 2:
            return family(Passes(VARIABLE, RESIDUE, (0, 2)), numbers)
        case Not(inner):
            return {each ^ ((1 << len(numbers)) - 1) for each in family(inner, numbers)}
        case Joined(word, (first, second)):
            join, others = and_ if word == "and" else or_, family(second, numbers)
            return {join(one, other) for one in family(first, numbers) for other in others}
    return {matches(condition, numbers)}
