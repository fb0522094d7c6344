import pickle
import random
import re
from pathlib import Path

import pytest
from helpers import DATA, saved_play

from linmodseq import LinmodseqError, RuleError, games
from linmodseq._cli import main
from linmodseq.games.sequence_board import SequenceBoardMove

STANDARD = games.SequenceBoard()
CARDS = list(STANDARD.layout.values())[::-1]
ROWS = [CARDS[at : at + 10] for at in range(0, 100, 10)]
TEXT = "\n".join(" ".join(card or "**" for card in row) for row in ROWS)
TURNED = games.SequenceBoard(layout=TEXT)
HAND = "Ks 2h 3h 7c 9d Qd Jc"
CSV = TEXT.replace(" ", ",")
LINES = TEXT.splitlines()
NUMBERED = "\n".join(f"{number} {line}" for number, line in enumerate(LINES, 1))


@pytest.mark.parametrize(
    "layout",
    [
        ROWS,
        LINES,
        dict(zip(STANDARD.layout, CARDS, strict=True)),
        TEXT.replace("**", "").replace(" ", ",").replace("\n", "\r\n"),
        TEXT.replace("**", "Free").replace(" ", ";").upper() + "\n;;;\n",
        "# My board\n\n" + TEXT.replace(" ", "\t").replace("s", "♠").replace("10", "T"),
        TEXT.replace("h", " of hearts"),
        "\n".join(str(TURNED.start().view(None)).splitlines()[:11]),
        "sep=;\n" + TEXT.replace(" ", ";"),
        "Gran's board as of 2019: 2D,,,\n,,,\nLeft,,,Right\n" + CSV + "\nCopied by Ada",
        f"```csv\n{CSV}\n```",
        "Board\n*****\n" + TEXT.replace("h", " of hearts").replace("d ", " ♦ "),
        "Row A B C D E F G H I J\n" + NUMBERED.replace("**", "★"),
        "1 2 3 4 5 6 7 8 9 10\n" + TEXT.replace(" ", ""),
        TEXT.replace(" ", " | ").replace("\n", "\n|---|---|\n"),
        [["Our board"], *ROWS],
    ],
)
def test_a_layout_as_people_copy_it(layout):
    game = games.SequenceBoard(layout=layout)
    assert (list(game.layout.values()), game) == (CARDS, TURNED)


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        ("", "this has 0"),
        (ROWS[:9], "this has 9"),
        ({"k1": "2s"}, "'a1' to 'j10'"),
        (TEXT * 100, "at most 10,000"),
    ],
    ids=range(4),
)
def test_a_wrong_layout_says_where(layout, reason):
    with pytest.raises(LinmodseqError, match=reason):
        games.SequenceBoard(layout=layout)


@pytest.mark.parametrize(
    ("board", "reason"),
    [
        (TEXT.replace("5d ", "", 1), "row 2 of the layout (line 4) has 9 cards, not 10"),
        (TEXT.replace("**", "2s", 1), "(line 3) has 9 cards between its corners"),
        (TEXT.replace("** 6d", "6d **"), "(line 3) has a corner that is not at an end"),
        (TEXT.replace("6d", "6x", 1), "in row 1 of the layout (line 3), '6x' is not a card"),
        (TEXT.replace("6d", "7d", 1), "6d is on d8 (line 10); 7d is on b1 (line 3), c1 (line 3),"),
        (TEXT.replace("6d", "Jd", 1), "Jd is on b1 (line 3)"),
        (TEXT.replace(LINES[4], ""), "this has 9, from line 3 to line 12"),
        (TEXT.replace(LINES[4], "5d 3h"), "row 5 of the layout (line 7) has 2 cards"),
        (TEXT.replace(LINES[0], "** D6 D7 D8 D9 **"), "line 3 is not a row of cards"),
        (TEXT.replace(LINES[9], "** S9 S8 S7 S6 **"), "line 12 is not a row of cards"),
        (TEXT.replace("5d", "#REF!", 1), "line 4 is not a row of cards like Ks or 10d: '#REF! 3h"),
        (TEXT.replace("\n", "\nturn\n", 1), "line 4 is not a row of cards like Ks or 10d: 'turn'"),
        (f"{LINES[0].replace('6d', '6x')}\n{TEXT}", "this has 11, from line 3 to line 13"),
        (f"{TEXT}\nAnother\n{TEXT}", "this has 21"),
        ("j i h g f e d c b a\n" + TEXT, "line 3 of the layout has the columns out of order"),
        ("10 9 8 7 6 5 4 3 2 1\n" + TEXT, "they must run from 1 to 10"),
        ("\n".join(NUMBERED.splitlines()[::-1]), "row 1 of the layout (line 3)"),
    ],
    ids=range(17),
)
def test_a_damaged_board_under_a_title_names_its_line(board, reason):
    with pytest.raises(LinmodseqError, match=re.escape(reason)):
        games.SequenceBoard(layout=f"Our board\n\n{board}")


@pytest.mark.parametrize("bot", ["random", "minimal", "greedy"])
def test_every_move_on_a_shuffled_board_covers_its_own_card(bot):
    squares = [at for at, card in STANDARD.layout.items() if card]
    cards = random.Random(1).sample([STANDARD.layout[at] for at in squares], len(squares))
    layout = dict(zip(squares, cards, strict=True))
    game = games.SequenceBoard(layout=layout)
    report = games.playtest(game, bot, trials=1, seed=1)
    *_, end = report.replay(report.records()[0])
    for move in end.history:
        if move.square and move.card[0] != "J":
            both = [at for at in squares if layout[at] == move.card]
            assert str(move).split()[0] == f"{move.card}{both.index(move.square) + 1}"
    assert end.winners
    assert pickle.loads(pickle.dumps(end)) == end


def test_the_companion_goes_by_its_own_board():
    table = TURNED.companion(HAND)
    assert table.suggest("search", seed=1) in table.view.moves()
    assert table.play(SequenceBoardMove("Jc", "a7")).history == ("Player 1: Jc on Ks1",)
    with pytest.raises(RuleError, match="b4 shows 5h, not Ks"):
        table.play(SequenceBoardMove("Ks", "b4"))
    assert eval(repr(TURNED), vars(games)) == TURNED != STANDARD
    assert games.SequenceBoard(layout=STANDARD.layout) == STANDARD


def test_a_version_2_file_with_a_layout_opens_whole(tmp_path):
    stored = DATA / "sequence-layout-v2.json"
    games.save(state := games.load(stored), tmp_path / "again.json")
    assert (state.game, len(state.history)) == (TURNED, 6)
    assert games.load(tmp_path / "again.json") == state
    assert saved_play(tmp_path / "again.json") == saved_play(stored)


def test_the_commands_read_a_layout(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.input", lambda prompt: "quit")
    Path("board.csv").write_text(f"sep=,\n{CSV}", "utf-8-sig")
    for command in (["companion", "--hand", HAND, "--first", "me"], ["play", "sequence"]):
        assert main([*command, "--layout", "board.csv", "--save", command[0]]) == 0
        assert games.load(command[0]).game.layout == TURNED.layout
    Path("board.csv").write_text(TEXT, "utf-16")
    assert main(["companion", "--layout", "board.csv"]) == 2
    assert "board.csv is not UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["a.csv", "board", "my board.txt", "boards/old", r"C:\b\2s.csv"])
def test_a_files_name_is_told_to_be_its_text(name):
    with pytest.raises(LinmodseqError, match="looks like a file's name; pass the file's text"):
        games.SequenceBoard(layout=name)
    with pytest.raises(TypeError, match="not a path; pass the file's text"):
        games.SequenceBoard(layout=Path(name))
