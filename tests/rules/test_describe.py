import re

import pytest

from linmodseq import CombinedPack, Pack, Rules
from linmodseq._drawing.tiles import PALETTE

WILD = Pack(8, 2, wilds="gamut")


def every_digit_moves(run):
    return None if all(run.increment()) else "a digit <b>stays</b>"


def text_of(rules):
    return " ".join(str(rules.describe()).split())


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        (Rules(Pack(7, 2)), ["49 cards", "3 or more", "after 6 comes 0", "its step", "too few"]),
        (Rules(Pack(2, 1), min_length=2, max_length=2), ["A meld is 2 cards", "is legal"]),
        (Rules(Pack(12, 1, copies=2), repeats=False), ["A is 10", "a card appears twice"]),
        (Rules(Pack(6, 2), min_period="full"), ["at least 6 different", "reach only 3"]),
        (Rules(Pack(10**6, 1), max_length=4), ["3 to 4 cards", "too many"]),
        (Rules(Pack.mixed(5, 7)), ["the second from 0 to 6", "its highest value"]),
        (Rules(CombinedPack(Pack(4, 3), Pack(4, 1))), ["the same number of digits"]),
        (Rules(Pack(7, 2), checks=every_digit_moves), ["rule: every digit moves", "<b>stays"]),
        (Rules(WILD, ambiguity="A1"), ["17 wild cards", "at least one is wild"]),
        (Rules(WILD), ["it can only be", "only one way", "not legal: it can be"]),
        (Rules(WILD, ambiguity="A3"), ["binding", "the player says"]),
        (Rules(WILD, ambiguity="B1"), ["cards may be added", "none of its", "is legal: it can be"]),
        (Rules(WILD, ambiguity="B2"), ["no card may be added", "with fewer Xs"]),
        (Rules(WILD, max_wilds=0), ["no wild cards", "it has 1 wild card"]),
        (Rules(WILD, max_wilds=2, adjacent_wilds=False), ["has 3 wild", "has 2 wild cards side"]),
    ],
    ids=lambda each: repr(each) if isinstance(each, Rules) else "",
)
def test_each_rule_is_told_and_every_example_is_true(rules, says):
    text = text_of(rules)
    assert [words for words in says if words not in text] == []
    examples = re.findall(r"(\S+) is (not )?legal:(?:[^:]* says ([^.]+))?", text)
    assert examples
    for run, is_refused, announced in examples:
        assert bool(rules.violations(run, announce=announced or None)) == bool(is_refused)


def test_rules_that_allow_nothing_or_only_long_melds_get_no_false_example():
    assert "is legal" not in text_of(Rules(Pack(3, 1), min_length=4))
    assert "legal:" not in text_of(Rules(Pack(3, 1, wilds="X"), min_length=10**6))


def test_a_check_is_told_by_its_docstring():
    def check(run):
        """No meld may start with 1."""

    assert "No meld may start with 1." in text_of(Rules(Pack(7, 2), checks=check))


def test_a_notebook_gets_pictures_and_text_stays_text():
    rules = Rules(Pack(7, 2), checks=every_digit_moves)
    plain, colored = (rules.describe(color=color)._repr_html_() for color in (False, True))
    assert "<title>14</title>" in plain
    assert "&lt;b&gt;stays" in plain
    assert PALETTE[1][0] in colored
    assert PALETTE[1][0] not in plain
