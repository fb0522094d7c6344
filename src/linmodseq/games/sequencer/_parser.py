"""Reading a rule, by recursive descent. A method that finds nothing gives None."""

from __future__ import annotations

import re
from collections.abc import Callable
from difflib import get_close_matches
from itertools import accumulate
from typing import TypeVar

from linmodseq._errors import NotationError, RuleError, TooLargeError, quoted
from linmodseq.games.sequencer import _vocabulary as known
from linmodseq.games.sequencer._conditions import Condition, HasForm, Not, Passes, joined, leaves
from linmodseq.games.sequencer._expressions import VARIABLE, Expression, combined, constant
from linmodseq.games.sequencer._words import words_of

T = TypeVar("T")

LONGEST_RULE = 300
_MOST_WORDS = 100
_DEEPEST = 6
_LETTER = "[a-z]"
_BOUNDARY = r"(?=$|and |or |\) |, )"
_EXCEPTION = r"\b(except|excluding|(other than|apart from|besides|without) \d+ (?!s |' s ))"
_EXAMPLES = (
    *(test.example for test in known.TESTS if test is not known.ANYTHING),
    *(f"{name} is 3" for name in known.TRANSFORMS),
    "multiples of 3",
    "prime mod 7",
)


def exception_error(rule: str) -> RuleError:
    return RuleError(
        f"no exceptions: {quoted(rule)} singles out a number, but a sequence has all the numbers "
        "that naturally belong to it and no others"
    )


def parse(rule: str) -> Condition:
    if len(rule) > LONGEST_RULE:
        raise TooLargeError(f"a rule may have {LONGEST_RULE} characters, not {len(rule):,}")
    words = words_of(rule)
    if words.count(" ") > _MOST_WORDS:
        raise TooLargeError(f"a rule may have {_MOST_WORDS} words, numbers and signs at most")
    if max(accumulate((each == "(") - (each == ")") for each in words), default=0) > _DEEPEST:
        raise TooLargeError(f"a rule may nest brackets {_DEEPEST} deep at most")
    if re.search(_EXCEPTION, words):
        raise exception_error(rule)
    if found := re.search(r"\b0[0-9]+", words):
        raise NotationError(f"{found[0]} has a leading zero; for 'ends in 05', write '5 mod 100'")
    if not words and re.search("number|integer|card", rule):
        return Passes(VARIABLE, known.ANYTHING)
    parser = _Parser(re.sub(r"(?<=. )(' s )?(sequence |series )?$", "", words))
    condition = parser.either()
    if condition is None or parser.rest:
        raise NotationError(
            f"{quoted(rule)} is not a rule that the referee knows; the nearest is "
            f"{_nearest(rule)!r}. A host can enter any rule by its members, as in "
            "'curvy digits (members 3, 6, 8, 9, 30, ...; 1 part)'"
        )
    for leaf in leaves(condition):
        if isinstance(leaf, Passes) and (leaf.subject, leaf.test) == (VARIABLE, known.EQUAL):
            raise exception_error(rule)
    return condition


def _nearest(rule: str) -> str:
    def outline(text: str) -> str:
        return re.sub(r"[0-9]+", "#", text.replace(" numbers", ""))

    examples = {outline(example): example for example in _EXAMPLES}
    [nearest] = get_close_matches(outline(rule), examples, n=1, cutoff=0)
    numbers = re.findall(r"[0-9]+", rule)
    if numbers and len(numbers) == nearest.count("#"):
        return nearest.replace("#", "{}").format(*numbers)
    return examples[nearest]


class _Parser:
    def __init__(self, words: str) -> None:
        self.rest = words
        self.letters: set[str] = set()
        self.last_subject = VARIABLE

    def take(self, pattern: str) -> re.Match[str] | None:
        """Move past whole words that match; ``#`` is a number."""
        found = re.match(f"(?:{pattern.replace('#', '([0-9]+)')}) ", self.rest)
        if found:
            self.rest = self.rest[found.end() :]
        return found

    def sees(self, pattern: str) -> bool:
        return re.match(pattern, self.rest) is not None

    def attempt(self, read: Callable[[], T | None]) -> T | None:
        before = self.rest, self.last_subject
        found = read()
        if found is None:
            self.rest, self.last_subject = before
        return found

    def either(self) -> Condition | None:
        return self.series("or", "(, )?or", lambda: self.series("and", "(, )?and|,", self.phrase))

    def series(
        self, word: str, link: str, read: Callable[[], Condition | None]
    ) -> Condition | None:
        found: list[Condition] = []
        while not found or (not self.sees(", or " if word == "and" else "$") and self.take(link)):
            if (condition := read()) is None:
                return None
            found.append(condition)
        return joined(word, found)

    def phrase(self) -> Condition | None:
        """Read clauses side by side, as in "odd squares with 2 digits"."""
        found: list[Condition] = []
        while not found or not self.sees(rf"{_BOUNDARY}|\("):
            if found:
                self.last_subject = VARIABLE
            if (condition := self.clause()) is None:
                return None
            found.append(condition)
        # In "all odd numbers", "all" is not a working part.
        tests = [each for each in found if each != Passes(VARIABLE, known.ANYTHING)]
        return joined("and", tests or found[:1])

    def clause(self) -> Condition | None:
        if found := self.take(f"with #(?= {_BOUNDARY})"):
            return Passes(VARIABLE, known.CONTAINS, (int(found[1]),))
        self.take("(?:with|is)(?: with| is)*")
        if self.take("not"):
            inner = self.clause()
            return inner and Not(inner)
        if found := self.take(rf"# (<=?) {_LETTER} (<=?) #"):
            ends = int(found[1]) + (found[2] == "<"), int(found[4]) - (found[3] == "<")
            return Passes(VARIABLE, known.BETWEEN, ends) if ends[0] <= ends[1] else None
        if found := self.take(rf"# (?:\||divides) {_LETTER}"):
            return Passes(VARIABLE, known.DIVISIBLE, (int(found[1]),))
        if found := self.take("(?:without|no) (?:digit #|#(?: ')? s)"):
            return Not(Passes(VARIABLE, known.CONTAINS, (int(found[1] or found[2]),)))
        if found := self.take(f"# (?:-|to|through) #(?= {_BOUNDARY})"):
            return Passes(VARIABLE, known.BETWEEN, (int(found[1]), int(found[2])))
        for read in (self.bracketed, self.statement, self.closed_form, self.bare_test):
            if condition := self.attempt(read):
                return condition
        return None

    def bracketed(self) -> Condition | None:
        inner = self.take(r"\(") and self.either()
        self.last_subject = VARIABLE
        return inner if inner and self.take(r"\)") and self.sees(_BOUNDARY) else None

    def statement(self) -> Condition | None:
        """Read "the digit sum of n^2 is less than 5"."""
        subject = self.formula()
        if subject is None or not subject.varies:
            return None
        self.last_subject = subject
        self.take("is|of|with")
        negated = self.take("not")
        condition = self.attempt(self.closed_form) if subject == VARIABLE else None
        condition = condition or self.predicate(subject)
        return Not(condition) if condition and negated else condition

    def closed_form(self) -> Condition | None:
        self.take(rf"(?:of |in )?form(?: of)?|[ft] \( {_LETTER} \) is")
        form = self.formula()
        if form and form.varies and form.is_arithmetic and self.sees(_BOUNDARY):
            return HasForm(form)
        return None

    def bare_test(self) -> Condition | None:
        """Read "prime", or "prime digit sum", whose subject comes last."""
        start, earlier = self.rest, self.last_subject
        if (condition := self.predicate(VARIABLE)) is None:
            return None
        if name := self.transform():
            if self.sees(_BOUNDARY):
                end, self.rest = self.rest, start
                condition = self.predicate(combined(name, VARIABLE))
                self.rest, self.last_subject = end, VARIABLE
                return condition
            self.rest = start
            return self.predicate(VARIABLE)
        if earlier == VARIABLE:
            return condition
        if isinstance(condition, Passes) and condition.test in known.COMPARISONS:
            self.rest = start
            return self.predicate(earlier)
        raise NotationError(
            f"{quoted(start.strip())} could be about the card or about what was made from it; "
            "name its subject, as in 'digit sum is 9 and n is even'"
        )

    def predicate(self, subject: Expression) -> Condition | None:
        """Read a test of the subject, with whatever shifts or reduces the subject first."""
        if found := self.take("# (more|greater|less|fewer) than"):
            sign = "-" if found[2] in ("more", "greater") else "+"
            return self.predicate(combined(sign, subject, constant(int(found[1]))))
        if found := self.take("twice|# times"):
            return self.predicate(combined("/", subject, constant(int(found[1] or 2))))
        for pattern, name in known.ENDS_OR_STARTS.items():
            if self.take(f"{pattern}(?! (?:digits? )?[0-9])"):
                condition = self.predicate(combined(name, subject))
                self.take("digit")
                return condition
        for test in known.TESTS:
            if found := self.take(test.pattern):
                numbers = tuple(int(each) for each in found.groups() if each)
                word, choices = self.alternatives(test, numbers)
                if found := self.take(r"mod #|\( mod # \)"):
                    subject = combined("mod", subject, constant(int(found[1] or found[2])))
                return joined(word, [_passes(subject, test, each) for each in choices])
        return None

    def alternatives(
        self, test: known.Test, numbers: tuple[int, ...]
    ) -> tuple[str, list[tuple[int, ...]]]:
        """Read the rest of "divisible by 3 or 5"."""
        ending = rf"{_BOUNDARY}|mod |\( mod " if test is known.EQUAL else _BOUNDARY
        word, choices = "or", [numbers]
        while len(numbers) == 1 and (
            found := self.take(rf"(?:(?:, )?(and|or)|,) (?:by )?#(?= (?:{ending}))")
        ):
            word = found[1] or word
            choices.append((int(found[2]),))
        return "or" if test is known.EQUAL else word, choices

    def transform(self) -> str | None:
        names = (name for name, each in known.TRANSFORMS.items() if self.take(each.pattern))
        return next(names, None)

    def formula(self) -> Expression | None:
        self.letters = set()
        formula = self.remainder()
        if len(self.letters) > 1:
            raise NotationError(
                f"a formula may have one variable, not {' and '.join(sorted(self.letters))}; "
                "a host can enter any other rule by its members"
            )
        return formula

    def remainder(self) -> Expression | None:
        return self.chain("mod", lambda: self.chain("[-+]|plus|minus", self.product))

    def product(self) -> Expression | None:
        return self.chain(r"[*/]|times", self.power, implied=rf"{_LETTER} |\( (?!mod )")

    def chain(
        self, signs: str, read: Callable[[], Expression | None], implied: str = "(?!)"
    ) -> Expression | None:
        left = read()
        while left and ((sign := self.take(signs)) or self.sees(implied)):
            operator = sign[0].strip() if sign else "*"
            operator = {"plus": "+", "minus": "-", "times": "*"}.get(operator, operator)
            right = read()
            left = right and combined(operator, left, right)
        return left

    def power(self) -> Expression | None:
        if self.take("-"):
            negated = self.power()
            return negated and combined("*", constant(-1), negated)
        base = self.atom()
        if base and self.take("!"):
            base = combined("!", base)
        if base and (found := self.take("(squared)|cubed")):
            return combined("^", base, constant(2 if found[1] else 3))
        if base and self.take(r"\^|to power(?: of)?"):
            exponent = self.power()
            return exponent and combined("^", base, exponent)
        return base

    def atom(self) -> Expression | None:
        if found := self.take("#"):
            return constant(int(found[1]))
        if found := self.take(_LETTER):
            self.letters.add(found[0].strip())
            return VARIABLE
        if self.take(r"\("):
            inner = self.remainder()
            return inner if self.take(r"\)") else None
        if found := self.take("(?:(square)|cube) of"):
            base = self.atom()
            return base and combined("^", base, constant(2 if found[1] else 3))
        if name := self.transform():
            # "digit sum of 9" gives the sum, where "digit sum of 9n" gives what is summed.
            if self.take(f"of(?! [0-9]+ (?:{_BOUNDARY}|mod ))"):
                argument = self.product()
            else:
                argument = self.atom() if self.sees(r"\( ") else VARIABLE
            return argument and combined(name, argument)
        return None


def _passes(subject: Expression, test: known.Test, numbers: tuple[int, ...]) -> Passes:
    """Make "3 mod 7" and "n mod 7 is 3" the one test that they are."""
    if test is known.EQUAL and subject.operator == "mod":
        inner, modulus = subject.operands
        if modulus.operator == "number":
            return Passes(inner, known.RESIDUE, (*numbers, modulus.number))
    return Passes(subject, test, numbers)
