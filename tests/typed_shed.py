"""A designer's script. It is not run: CI checks that strict mypy finds no ``Any`` in it."""

from collections.abc import Sized
from dataclasses import dataclass
from typing import assert_type

from numpy.random import Generator, default_rng

import linmodseq as lms
from linmodseq import games, printing
from linmodseq.games.examples import Gin


@dataclass(frozen=True)
class Shed(games.CardGame):
    """Play a card that shares a digit with the top discard, or draw. Fewest cards wins."""

    pack: lms.Pack = lms.Pack(7, 2)
    players: int = 2
    hand_size: int = 7

    def setup(self, table: games.Table) -> None:
        table.deal(self.hand_size)
        table.stock.deal(table.pile("discards"))

    def turn(self, table: games.Table) -> None:
        discards = table.pile("discards")
        top = discards[-1].digits
        fits = [card for card in table.hand if card.digits[0] == top[0] or card.digits[1] == top[1]]
        match table.choose(play=fits, draw=True):
            case "play", card:
                table.hand.give(card, discards)
            case "draw", _:
                table.stock.deal(table.hand)
        if not table.hand or not table.stock:
            table.scores[:] = [-len(hand) for hand in table.hands]
            table.end()


games.check(Shed())
print(games.playtest(Shed(), ["search", "random"]).win_rates[0].low)


def is_two(items: Sized) -> str | None:
    return None if len(items) == 2 else "name two"


@dataclass(frozen=True)
class Bids(games.CardGame):
    """Its verbs have options of several types, and it keeps notes."""

    rules: lms.Rules = lms.Rules(lms.Pack(7, 2))

    def turn(self, table: games.Table) -> None:
        notes: dict[str, int] = table.notes
        assert_type(table.choose(bid=range(3), pass_=True).option, int)
        assert_type(table.choose_secretly(0, lay=table.hand.subsets(3)).option, lms.Hand)
        two = games.Free("cards", is_two, ["00 11"])
        assert_type(table.choose(name=two).option, tuple[lms.Card, ...])
        melds = games.Free("melds", is_two, [table.melds])
        table.rearrange(table.choose(play=melds).option)
        verb, _ = table.choose(draw=True, pass_=True)
        assert_type(verb, str)
        match table.choose(bid=range(3), play=table.hand):
            case "bid", int(bid):
                notes["bid"] = bid
            case "play", lms.Card() as card:
                table.hand.give(card, table.stock)


def first(view: games.CardGameView[Shed], rng: Generator) -> games.Move:
    return view.moves()[0]


def cards_left(state: games.CardGameState[Shed]) -> float:
    return state.view(None).stock_size


assert_type(Shed().start().play(games.Move("draw")).history[0].option, object)
assert_type(Shed().bots["greedy"](Shed().start().view(0), default_rng()).verb, str)
assert_type(games.playtest(Shed(), first, against="random").length.high, float)
comparison = games.compare({"short": Shed(hand_size=3), "long": Shed()}, "random")
assert_type(comparison.difference("short", "long", "length"), lms.Estimate)
assert_type(comparison.records()[0]["variant"], str)
review = games.review(Shed(), first, only=["turns"], measures={"left": cards_left})
assert_type(review["left"].value, float)
assert_type(review.findings[0].replay()[-1].winners, tuple[int, ...])
tuning = games.tune(Shed(), {"hand_size": [3, 5]}, goals={"turns": (10, 20)})
assert_type(tuning.game, Shed)
print(tuning.settings, tuning.records(), Gin().start().moves())
games.play(tuning.game, ["greedy"], people=1)
games.save(Shed().start(), "shed.json")
printing.pdf(Shed().pack, "box.pdf", rules=Shed(), color=True, back_offset=(0.5, 0))
