"""What the built-in games share, so that one program can serve all three."""

import inspect
import pickle
import random
from dataclasses import replace

import pytest

from linmodseq import LinmodseqError, Pack, Rules, games

NAMES = ["Ada", "Bo", "Cy", "Di"]
GAMES = [
    games.Rummy(Rules(Pack(5, 2, copies=2)), NAMES, hand_size=5),
    games.Sequencer(NAMES, teams=2, deck="1-50"),
    games.SequenceBoard(NAMES, teams=2),
]
STATE_MEMBERS = "cards game history is_over is_stalled moves play player scores undo view winners"


def states(game):
    state, choose = game.start(seed=1), random.Random(1).choice
    yield state
    while not state.is_over:
        yield (state := state.play(choose(state.moves())))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: type(game).__name__)
class TestEachGame:
    def test_states_have_the_same_members_and_no_others(self, game):
        assert [name for name in dir(game.start()) if name[0] != "_"] == STATE_MEMBERS.split()

    def test_the_deal_is_as_the_game_says(self, game):
        state = game.start()
        assert game.names == game.players == tuple(NAMES)
        assert game.sides == ((0, 1, 0, 1) if game.teams else (0, 1, 2, 3))
        assert {"greedy", "search"} <= set(game.bots)
        assert state.view(None).hand_sizes == (game.hand_size,) * 4
        face_up = len(getattr(state.view(None), "discards", ()))
        assert state.view(None).stock_size == len(state.cards()) - 4 * game.hand_size - face_up

    def test_each_argument_is_a_read_only_attribute(self, game):
        for name in inspect.signature(type(game)).parameters:
            value = getattr(game, name)
            with pytest.raises(AttributeError, match=name):
                setattr(game, name, value)

    def test_replace_makes_a_variant(self, game):
        assert replace(game) == game
        assert replace(game, players=2).sides == (0, 1)

    def test_repr_rebuilds_the_game(self, game):
        assert eval(repr(game), {"Pack": Pack, "Rules": Rules, **vars(games)}) == game

    def test_every_view_agrees_with_the_state(self, game):
        for state in states(game):
            public, views = state.view(None), [state.view(name) for name in NAMES]
            sizes = tuple(len(view.hand) for view in views)
            stock = state._position.stock if isinstance(game, games.Rummy) else state._stock
            assert isinstance(state.moves(), tuple)
            assert not public.hand
            for seat, view in [(None, public), *enumerate(views)]:
                assert (view.game, view.seat, view.player) == (game, seat, state.player)
                assert (view.hand_sizes, view.stock_size) == (sizes, len(stock))
                assert view.moves() == (state.moves() if seat == state.player else ())
                assert getattr(view, "scores", state.scores) == state.scores

    def test_states_views_and_moves_are_values(self, game):
        *_, state, _ = states(game)
        for value in (game, state, state.view(state.player), state.moves()[0]):
            assert {pickle.loads(pickle.dumps(value))} == {value}


@pytest.mark.parametrize("game", GAMES[1:])
def test_a_side_is_a_place_among_the_teams_names(game):
    first, second = game.teams
    assert [game.teams[side] for side in game.sides] == [first, second, first, second]
    assert {type(first), type(second)} == {str}


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Zoe\u0308", " zoë"),
        ("\U0001f469\u200d\U0001f4bb", "\U0001f469\u200d\U0001f4bb"),
        ("\u0639\u0644\u06cc\u200c\u0631\u0636\u0627", "\u0639\u0644\u06cc\u0631\u0636\u0627"),
    ],
)
def test_a_name_is_kept_as_given_and_found_as_typed(name, typed):
    game = games.Sequencer(["Ada", name], teams={"A": [typed], "B": ["Ada"]})
    assert (game.players[1], game.sides, game.start().view(typed).seat) == (name, (1, 0), 1)
    with pytest.raises(LinmodseqError, match="two players are called"):
        games.Sequencer([name, typed])


@pytest.mark.parametrize("name", ["\u200d", " \u200c ", "A\x1b[2J", "A\u202eB"])
def test_a_name_must_be_visible(name):
    with pytest.raises(LinmodseqError, match="printable"):
        games.Sequencer(["Ada", name])


def test_a_built_in_game_is_tuned_as_any_other():
    space = {"min_length": [3, 4], "hand_size": [5]}
    tuning = games.tune(GAMES[0], space, goals={"turns": (0, 1)}, bot="greedy", budget=40, seed=1)
    assert tuning.game == GAMES[0]


def test_a_finished_rummy_shows_who_went_out_and_the_scores():
    pack = Pack(7, 2)
    state = games.Rummy(Rules(pack), ["<Ada>", "Bo"]).start(order=pack).play("draw")
    state = state.play("lay 00 01 02 03 04 05 06").play("discard 21")
    assert str(state).endswith("<Ada> has gone out.\nScores: <Ada> 0, Bo -7. Won by <Ada>.")
    assert "Scores: &lt;Ada&gt; 0, Bo -7." in state._repr_html_()
    assert "<Ada>" not in state._repr_html_()


def test_only_a_move_that_changes_a_meld_names_one():
    pack = Pack(7, 2)
    state = games.Rummy(Rules(pack)).start(order=pack)
    for move in ("draw", "lay 00 01 02", "add 03 to meld 1", "discard 21"):
        state = state.play(move)
    assert [move.meld for move in state.history] == [None, None, 0, None]


def test_a_companion_counts_the_card_that_is_still_to_be_drawn():
    table = games.SequenceBoard().companion(hand="Ks 2h 3h 7c 9d Qd Jc").play("Ks1")
    assert (table.view.hand_sizes, table.view.stock_size) == ((6, 7), 90)
    assert (table.draw("2s").view.hand_sizes, table.draw("2s").view.stock_size) == ((7, 7), 89)
