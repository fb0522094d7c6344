import pytest

from linmodseq._drawing.tiles import PALETTE
from linmodseq._support.random import generator
from linmodseq.games import examples
from linmodseq.games._play.browser_table import BrowserTable
from linmodseq.games._play.play import new_session
from linmodseq.games._storage.autosave import Autosave


@pytest.mark.parametrize("color", [False, True])
def test_the_table_has_colour_only_if_asked(color):
    game = examples.Eights()
    session = new_session(game, game.start(1), Autosave(), generator(1), people="all", bots=None)
    table = BrowserTable(session, color=color)
    table.start()
    shown = str(table.show(0))
    table.close()
    assert any(fill in shown for fill, _ in PALETTE) == color
