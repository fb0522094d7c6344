"""Cards that make no move together get a reason, and are never taken for a fault in the game."""

from types import SimpleNamespace

import pytest
from browsing import session_of
from hypothesis import given, settings
from hypothesis import strategies as st

from linmodseq import CombinedPack, Pack, RuleError, Rules, games
from linmodseq.games._play.browser_table import BrowserTable
from linmodseq.games._play.members import read_move

LONG, SHORT = Pack(4, 2), Pack(4, 1)
RULES = Rules(CombinedPack(LONG, SHORT))
ORDER = [*list(LONG)[:5], *SHORT, *list(LONG)[5:]]
RUMMY = games.Rummy(RULES).start(order=ORDER).play("draw").play("lay 00-01-02")
CAROUSEL = games.examples.Carousel(RULES, hand_size=7).start(order=ORDER)


def reply_to(state, kind, **fields):
    """Send one message, and check that the table changes only if it is obeyed."""
    table = BrowserTable(session_of(state.game, state=state, people="all"))
    table.start()
    shown = table.show(0)
    reply = table.receive(0, {"type": kind, "version": shown["version"], **fields})
    assert (table.show(0) == shown) == bool(reply)
    return reply.get("refused", "")


@settings(max_examples=15)
@given(st.lists(st.sampled_from(["03", "10", "0", "1"]), min_size=2, max_size=4))
def test_cards_of_two_multiplicities_are_no_meld(cards):
    is_mixed = len(set(map(len, cards))) > 1
    refusals = [
        reply_to(RUMMY, "form", verb="lay", cards=cards, place="", words=""),
        reply_to(CAROUSEL, "melds", verb="play", groups=[cards]),
        reply_to(CAROUSEL, "arrange", groups=[cards]),
    ]
    assert ["keeps to one multiplicity" in each for each in refusals] == [is_mixed] * 3


def test_a_card_of_another_multiplicity_is_not_added():
    refusal = reply_to(RUMMY, "form", verb="add", cards=["0"], place="meld 0", words="")
    assert "keeps to one multiplicity" in refusal


def test_two_cards_are_not_played_as_the_first():
    state = games.SequenceBoard().start(1)
    move = state.moves()[0]
    fields = {"verb": "play", "place": f"square {move.square}", "words": ""}
    assert reply_to(state, "form", cards=[move.card], **fields) == ""
    assert reply_to(state, "form", cards=[move.card] * 2, **fields) == "pick just one card to play"


def test_a_bare_games_move_is_not_guessed():
    state = SimpleNamespace(is_over=False, moves=lambda: ["take a", "take A"])
    assert read_move(state, "take A") == "take A"
    with pytest.raises(RuleError, match="'TAKE A' could be take a or take A; say which"):
        read_move(state, "TAKE A")
