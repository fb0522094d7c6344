"""Rummy's speed beside gin rummy in RLCard and OpenSpiel, and the strength of its bots."""

from concurrent.futures import ProcessPoolExecutor
from contextlib import nullcontext
from random import Random

from measure import best, row, timed, times

from linmodseq import Pack, Rules, games

MOVES = 200_000


def _rummy():
    return games.Rummy(Rules(Pack(7, 2)), players=2, hand_size=7)


def _ours(choice):
    game = _rummy()

    def play(seed):
        state, moves = game.start(seed), 0
        while not state.is_over:
            state, moves = state.play(choice(state.moves())), moves + 1
        return moves

    return play


def _rlcard(choice):
    """The game alone, without the environment that encodes observations."""
    from rlcard.games.gin_rummy.game import GinRummyGame

    game = GinRummyGame()

    def play(_):
        game.init_game()
        moves = 0
        while not game.is_over():
            game.step(choice(game.judge.get_legal_actions()))
            moves += 1
        return moves

    return play


def _open_spiel(choice):
    """Its chance nodes, which deal and draw, are nobody's moves."""
    import pyspiel

    game = pyspiel.load_game("gin_rummy")

    def play(_):
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
        return moves

    return play


def _random_play(make):
    play = make(Random(1).choice)

    def work():
        moves = 0
        while moves < MOVES:
            moves += play(moves)
        return moves

    return timed(work)


def _playtest(workers):
    def work():
        with ProcessPoolExecutor(workers) if workers > 1 else nullcontext() as pool:
            games.playtest(_rummy(), "random", trials=8000, seed=1, executor=pool)

    return timed(work)


def speed():
    """Random play, in moves a second; the targets are 1x each peer, and 1.7x on two workers."""
    results = best(*((_random_play, make) for make in (_ours, _rlcard, _open_spiel)), repeats=2)
    rates = [result.value / result.seconds for result in results]
    for name, rate in zip(["Rummy", "RLCard gin rummy", "OpenSpiel gin rummy"], rates, strict=True):
        row(name, f"{rate:,.0f}", times(rates[0] / rate))
    one, two = best((_playtest, 1), (_playtest, 2), repeats=2)
    row("a playtest on two processes, against one", times(one.seconds / two.seconds))


def strength():
    """Rummy's bots; each whole 95% interval should be above 50%."""
    with ProcessPoolExecutor(2) as pool:
        for bots, trials in ((["greedy", "random"], 1000), (["search", "greedy"], 300)):
            report = games.playtest(_rummy(), bots, trials=trials, seed=1, executor=pool)
            row(f"{' against '.join(bots)}, {trials:,} games", f"{report.win_rates[0]:.1%}")
