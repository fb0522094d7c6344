"""Rules as designers lay them out in a docstring."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linmodseq._support.prose import passages

LONG = "This line is long enough that an editor has wrapped it"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Deal a market of\n5. Then play.", ["text 0 Deal a market of 5. Then play."]),
        ("It costs\n- or not - one.", ["text 0 It costs - or not - one."]),
        ("Stop.  Then\n  go.  Now.", ["text 0 Stop.  Then", "text 2 go.  Now."]),
        ("Setup\n-----\nDeal.", ["heading 0 Setup", "text 0 Deal."]),
        ("Do:\n– a\n– b", ["text 0 Do:", "item 0 – a", "item 0 – b"]),
        ("2. Pick:\n   - a\n     b\n3. c", ["item 0 2. Pick:", "item 3 - a b", "item 0 3. c"]),
        ("- Score:\n    3 cards   1", ["item 0 - Score:", "row 4 3 cards   1"]),
        ("- Score:\n    3 = 1\n    4 = 3", ["item 0 - Score:", "text 4 3 = 1", "text 4 4 = 3"]),
        (f"- a\n\n  {LONG}\n  here.", ["item 0 - a", f"text 2 {LONG} here."]),
    ],
)
def test_layout(text, expected):
    blocks = [block for passage in passages(text) for block in passage]
    assert [" ".join(map(str, block)) for block in blocks] == expected


def test_a_list_or_a_table_stays_with_the_text_before_it():
    text = "Goal\n====\nWin.\n\nDo:\n\n1. a\n\n   b  c\n\nEnd."
    found = [[block.text for block in passage] for passage in passages(text)]
    assert found == [["Goal"], ["Win."], ["Do:", "1. a", "b  c"], ["End."]]


@given(st.lists(st.sampled_from(["a", "1.", "- ", ":", " ", "   ", "\n", "\n\n", "\t", "\xa0"])))
def test_no_word_is_lost(parts):
    text = "".join(parts)
    words = [word for each in passages(text) for block in each for word in block.text.split()]
    assert words == text.split()
