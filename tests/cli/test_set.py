"""``--set`` gives a setting the value that was meant, however it is typed."""

from argparse import ArgumentParser
from dataclasses import dataclass, replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from stored_games import Goal

from linmodseq import Card, CombinedPack, LinmodseqError, Pack, Rules, games
from linmodseq._cli.game_settings import add_settings, make_game

PACK, LARGER, DIE = Pack(7, 2), Pack(9, 2), Pack(6, 1)


@dataclass(frozen=True)
class Varied(games.CardGame):
    rules: Rules = Rules(PACK)
    players: int = 2
    hand_size: int = 7
    jokers: bool | None = None
    limit: "int | None" = None
    label: str | None = None
    trump: Card = PACK.card("00")
    wild: Card | None = None
    die: Card = DIE.card("0")
    weights: tuple = (1, 0.5)
    bonuses: tuple[int, ...] | None = None
    names_: tuple[str, ...] = ()
    pairs: tuple = ((1, 2),)
    extra: object = None
    goal: Goal = Goal.HIGH
    share: Fraction = Fraction(1)

    def turn(self, table): ...


MEANT = [
    ("hand_size=-2", {"hand_size": -2}),
    ("players=3", {"players": 3}),
    ("jokers=no", {"jokers": False}),
    ("limit=3", {"limit": 3}),
    ("limit=none", {"limit": None}),
    ("wild=2x", {"wild": PACK.card("2X")}),
    ("weights=0.5,-2", {"weights": (0.5, -2.0)}),
    ("bonuses=5", {"bonuses": (5,)}),
    ("goal=low", {"goal": Goal.LOW}),
    ("share=-1/3", {"share": Fraction(-1, 3)}),
    ("extra=true", {"extra": True}),
    ("extra=mod-9-mult-2", {"extra": LARGER}),
    ("extra=mod-7-mult-2+mod-7-mult-1", {"extra": CombinedPack(PACK, Pack(7, 1))}),
    ("min_period=full", {"rules": Rules(PACK, min_period="full")}),
    ("rules.ambiguity=a3", {"rules": Rules(PACK, ambiguity="A3")}),
]
STYLES = [
    str.upper,
    lambda text: text.replace("_", " "),
    lambda text: text.replace("-", "–"),
    lambda text: text.replace("=", "\u00a0= ").replace(",", " , "),
    lambda text: f"\ufeff{text}\u200b",
    lambda text: text.translate({code: code + 0xFEE0 for code in range(33, 127)}),
]


@pytest.mark.parametrize(("clean", "changes"), MEANT)
@settings(max_examples=10)
@given(st.lists(st.sampled_from(STYLES), unique=True))
def test_an_assignment_means_the_same_in_any_style(clean, changes, styles):
    typed = clean
    for style in styles:
        typed = style(typed)
    assert repr(make_game(Varied, [typed])) == repr(replace(Varied(), **changes))


@pytest.mark.parametrize(
    ("assignments", "changes"),
    [
        (["label=12", "names_=1,true"], {"label": "12", "names_": ("1", "true")}),
        (["weights=()", "names_=[]"], {"weights": (), "names_": ()}),
        (["players=Ada–Lee，Bo,"], {"players": ("Ada–Lee", "Bo")}),
        (["hand_size=1", "Hand-size=2", "hand_size=3"], {"hand_size": 3}),
        (
            ["trump=88", "die=5", "pack=mod-9-mult-2"],
            {"rules": Rules(LARGER), "trump": LARGER.card("88"), "die": DIE.card("5")},
        ),
    ],
)
def test_a_value_is_the_one_meant(assignments, changes):
    assert repr(make_game(Varied, assignments)) == repr(replace(Varied(), **changes))


@pytest.mark.parametrize("game", [games.Rummy, games.Sequencer, games.examples.Eights])
def test_a_flag_is_set_spelled_otherwise(game):
    parser = ArgumentParser()
    add_settings(parser, game)
    flagged = make_game(game, parser.parse_args(["--players", "Ada,Bo,"]).set)
    assert (flagged, flagged.names) == (make_game(game, ["players=Ada,Bo"]), ("Ada", "Bo"))


def test_a_built_in_game_takes_the_same_styles():
    typed = ["PLAYERS＝３\u200b", "min period=FULL", "pack=mod-7-mult-2＋mod-7-mult-1"]
    rules = Rules(CombinedPack(PACK, Pack(7, 1)), min_length=4, min_period="full")
    assert make_game(games.Rummy, typed) == games.Rummy(rules, 3)


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [
        ("limit=many", "a whole number"),
        ("jokers=maybe", "true or false"),
        ("players=2.5", "a whole number"),
        ("min_period=long", "a whole number, or full"),
        ("wild=88", "has the digit 8"),
        ("pairs=(1,2),(3,4)", "only in Python"),
    ],
)
def test_a_value_of_another_type_is_refused(assignment, cause):
    with pytest.raises(LinmodseqError, match=f"cannot set .*{cause}"):
        make_game(Varied, [assignment])
