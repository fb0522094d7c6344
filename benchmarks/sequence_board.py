"""How well the bots play Sequence."""

import time
from concurrent.futures import ProcessPoolExecutor

from measure import row

from linmodseq import games

PAIRINGS = (("minimal", "random", 1000), ("greedy", "minimal", 1000), ("search", "greedy", 800))


def strength():
    """Games of Sequence won by the first bot, with two players who take turns to start."""
    row("", "games", "won", "95% from", "to", "seconds")
    with ProcessPoolExecutor(2) as pool:
        for bot, opponent, trials in PAIRINGS:
            start = time.perf_counter()
            report = games.playtest(
                games.SequenceBoard(), [bot, opponent], trials=trials, seed=1, executor=pool
            )
            won, seconds = report.win_rates[0], time.perf_counter() - start
            shares = (f"{share:.1%}" for share in (won.value, won.low, won.high))
            row(f"{bot} against {opponent}", f"{trials:,}", *shares, f"{seconds:.0f}")
