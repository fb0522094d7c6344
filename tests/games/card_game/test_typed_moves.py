"""Whatever its options are, a move's text is that move, however a person types it."""

import numpy as np
import pytest
from browsing import session_of
from card_games import game_of
from hypothesis import example, given, settings
from hypothesis import strategies as st

from linmodseq import LinmodseqError, Pack, RuleError, Rules, games

PACK = Pack(7, 2)
MELD = Rules(PACK).establish("00-11-22")
ANY_CARDS = games.Free("cards", lambda cards: None, ["66"])


def asking(**verbs):
    return game_of(lambda self, table: table.choose(**verbs)).start(1)


SINGLE = st.sampled_from(
    [
        *(PACK.card("10"), PACK.hand("01 02"), MELD, -1, 1, 0.5, 1e22, np.int64(3)),
        *("red", "Red", "off", "a b", "a-b", "a  b", " a", "O’Neil", "O'Neil", "-", "!", "…", "５"),
    ]
)
OPTIONS = st.lists(SINGLE | st.tuples(SINGLE, SINGLE), min_size=1, max_size=3, unique_by=repr)
VERBS = st.dictionaries(
    st.sampled_from(["lay", "lay_off", "layoff", "Lay", "pass_", "é"]),
    st.sampled_from([True, ANY_CARDS]) | OPTIONS,
    min_size=1,
    max_size=3,
)


@settings(max_examples=60)
@given(VERBS)
@example({"lay": ["off"], "lay_off": True})
@example({"lay": ["a  b", "a b", "…", "-"], "Lay": ANY_CARDS})
@example({"lay": [*range(8), np.int64(9), (1, 2)], "pass_": [(3, 4)]})
def test_a_move_is_found_by_its_text_and_by_its_value(verbs):
    state = asking(**verbs)
    for move in state.moves():
        assert state.play(str(move)).history[0] is move
        assert state.play(tuple(move)).history[0] is move
    with pytest.raises(LinmodseqError, match="'dance' is not a move; you can "):
        state.play("dance")


def test_of_two_similar_verbs_the_one_typed_exactly_is_meant():
    state = asking(cut=ANY_CARDS, Cut=ANY_CARDS)
    assert [state.play(f"{verb} 12").history[0].verb for verb in ("cut", "Cut")] == ["cut", "Cut"]
    with pytest.raises(RuleError, match="'CUT' could be cut or Cut; say which"):
        state.play("CUT 12")


def test_a_sign_is_no_part_of_a_verb():
    assert asking(draw=[-2], draw_2=True).play("Draw –2").history == (("draw", -2),)


@pytest.mark.parametrize(
    ("options", "typed", "reason"),
    [
        ([1, "1"], "bid 1", "the text of both 1 and '1'; the game must offer options that print"),
        ([-1, 1], "bid - 1", "could be bid -1 or bid 1; say which"),
        ([1], "bid \udc80", r"you cannot bid '\\udc80'"),
    ],
)
def test_an_unclear_move_is_not_guessed(options, typed, reason):
    with pytest.raises(RuleError, match=reason):
        asking(bid=options).play(typed)


def test_melds_that_are_no_list_are_named():
    with pytest.raises(TypeError, match="the option must be a list of melds, not None"):
        asking(build=games.Free("melds", lambda melds: None), pass_=True).play(games.Move("build"))


STYLES = [
    str.upper,
    lambda text: f"\t{text} ",
    lambda text: f"\u2066{text}\u2069",
    lambda text: text.replace(" ", ", ", 1),
    lambda text: text.replace(" ", "\u00a0 "),
    lambda text: text.replace("-", " – "),
    lambda text: text.translate({code: code + 0xFEE0 for code in range(33, 127)}),
]
STATES = [
    games.examples.Eights(Pack(40, 2)).start(1),
    games.examples.Gin().start(1).play("draw"),
    games.examples.Patience(Rules(PACK)).start(1),
    games.examples.Carousel(Rules(PACK), hand_size=8).start(order=PACK),
    asking(cut=ANY_CARDS, lay_off=[(MELD, 2)]),
]


@settings(max_examples=60)
@given(st.sampled_from(STATES), st.lists(st.sampled_from(STYLES), unique=True), st.data())
def test_a_line_is_the_same_move_in_any_style(state, styles, data):
    move = data.draw(st.sampled_from(state.moves()))
    line, session = str(move), session_of(state.game, state=state, people="all")
    for style in sorted(styles, key=STYLES.index, reverse=True):
        line = style(line)
    session.start()
    assert [event.kind for event in session.command(f"{line} 99 99")] == ["error"]
    assert session.state == state
    session.command(line)
    assert session.state.history == (*state.history, move)
