"""How well Sequencer's bots play."""

from concurrent.futures import ProcessPoolExecutor

from measure import row

from linmodseq import games


def strength():
    """Sequencer for two, with our deck: the first bot's share of wins, with its 95% interval."""
    row("", "games", "wins", "low", "high", "lead")
    with ProcessPoolExecutor(2) as pool:
        for bots, trials in ((["greedy", "random"], 1000), (["search", "greedy"], 150)):
            report = games.playtest(games.Sequencer(), bots, trials=trials, seed=1, executor=pool)
            wins, lead = report.win_rates[0], report.scores[0].value - report.scores[1].value
            shares = (f"{share:.1%}" for share in (wins.value, wins.low, wins.high))
            row(" against ".join(bots), f"{trials:,}", *shares, f"{lead:+.1f}")
