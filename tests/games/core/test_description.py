"""One description gives text, HTML and JSON."""

import json
import re
from dataclasses import asdict
from html import unescape

import pytest

from linmodseq import Pack, Rules, games
from linmodseq.games._core.described import as_html, as_text, description_of
from linmodseq.games._core.description import (
    Score,
    Section,
    ShownPile,
    Turn,
    Words,
    shown_cards,
    shown_melds,
)

PACK = Pack(7, 2)
CARDS = list(PACK)
DESIGNED = (
    ShownPile("Stock", shown_cards([None] * 30), is_stacked=True),
    ShownPile("<Bo>", shown_cards([CARDS[1], CARDS[1], None]), seat=1),
    ShownPile("Ada", shown_cards(CARDS[7:9]), seat=0),
    *shown_melds([Rules(PACK).establish("00-01-02")]),
    Section("Scores", (Score("<Bo>", 3, "3 points"),)),
    Words("trumps: <6>"),
    Turn(1, "<Bo> to play."),
)


def words(html):
    """What is left to read with no styles and no pictures."""
    html = re.sub(r"<svg.*?<title>(.*?)</title>.*?</svg>", r"\1", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub("<[^>]*>", "", re.sub("</?div[^>]*>", " ", html))).split())


def test_named_piles_with_unknown_cards_as_text():
    assert as_text(DESIGNED).splitlines() == [
        "Stock: (30 unknown cards)",
        "<Bo>: 01 01 (1 unknown card)",
        "Ada: 10 11",
        "Meld 1: 00-01-02",
        "Scores:",
        "  <Bo>: 3 points",
        "trumps: <6>",
        "<Bo> to play.",
    ]


def test_named_piles_with_unknown_cards_as_html():
    assert words(as_html(DESIGNED)) == (
        "Stock: (30 unknown cards) <Bo>: 01 01 (1 unknown card) Ada: Hand: 2 cards 10 11 "
        "Meld 1: 3 cards 00 01 02 Scores <Bo>: 3 points trumps: <6> <Bo> to play."
    )


def test_sequencers_numbers_stay_apart_without_styles():
    state = games.Sequencer(["Ada", "Bo"], deck="1-40").start(order="1-40").play("2 4 6 for even")
    shown = words(state.view("Bo")._repr_html_())
    assert shown.endswith("even: 2 4 6 (Ada) Hand of Bo: 8 9 10 11 12 13 14")


@pytest.mark.parametrize(
    "game", [games.Rummy(Rules(PACK)), games.Sequencer(), games.SequenceBoard()]
)
def test_json_has_the_turn_and_only_the_seats_own_hand(game):
    view = game.start(seed=1).view(1)
    parts = json.loads(json.dumps([asdict(part) for part in description_of(view)]))
    [hand] = [part for part in parts if part["kind"] == "pile" and part["seat"] is not None]
    assert (hand["seat"], [card["text"] for card in hand["cards"]]) == (1, [*map(str, view.hand)])
    assert [part["seat"] for part in parts if part["kind"] == "turn"] == [0]
    assert description_of(view.sample(seed=2).view(1)) == description_of(view)
