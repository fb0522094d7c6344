"""Games whose files are kept in ``data``. A change to their rules would stop those loading."""

import enum
from dataclasses import dataclass
from fractions import Fraction

import linmodseq as lms
from linmodseq import games


class Goal(enum.Enum):
    HIGH = 1
    LOW = -1


@dataclass(frozen=True)
class Pips(games.CardGame):
    """Shuffle and turn up a card, six times."""

    goal: object = Goal.HIGH
    barred: object = frozenset()
    share: object = Fraction(1)
    pack = lms.Pack(10, 1)

    def turn(self, table):
        table.choose(go=True)
        table.stock.shuffle()
        table.stock.deal(table.pile("seen"))
        [pips] = table.pile("seen")[-1].digits
        if pips not in self.barred:
            table.scores[table.player] += float(pips * self.goal.value * self.share)
        if len(table.pile("seen")) == 6:
            table.end()


@dataclass(frozen=True)
class Twins(games.CardGame):
    """Move copies about, in the open and in secret, and shuffle them."""

    pack = lms.Pack(3, 1, copies=4)

    def setup(self, table):
        table.deal(4)

    def turn(self, table):
        hand, other, heap = table.hand, table.hands[table.next_player], table.pile("heap")
        ask = table.choose_secretly if table.notes.get("turns", 0) % 3 == 2 else table.choose
        match ask(play=hand, bury=hand, pass_=hand, take=bool(heap), steal=bool(other), draw=True):
            case "play", card:
                hand.give(card, heap)
            case "bury", card:
                hand.give(card, table.stock, bottom=True)
            case "pass", card:
                hand.give(card, other)
            case "take", _:
                heap.deal(hand)
            case "steal", _:
                other.deal(hand)
            case "draw", _:
                table.stock.deal(hand)
        table.notes["turns"] = table.notes.get("turns", 0) + 1
        if table.notes["turns"] % 8 == 0:
            table.stock.give(table.stock[:1], other)
            other.shuffle()
        if table.notes["turns"] == 60:
            table.scores = [sum(card.digits[0] for card in each) for each in table.hands]
            table.end()
