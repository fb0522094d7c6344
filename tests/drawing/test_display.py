import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from linmodseq import CombinedPack, Meld, Pack, Rules, games, hands
from linmodseq._cards.labels import label_of
from linmodseq._drawing import notebook, svg
from linmodseq._drawing.layout import Label

SVG = "{http://www.w3.org/2000/svg}"
LARGEST = 2**31 - 1
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61)


def page(value):
    return ElementTree.fromstring(value._repr_html_())


def rows(value):
    """Read each row of cards back from its picture, with * after a marked card."""

    def read(card):
        if card.tag == "span":
            return card.text + "*" * (card.get("title") == "marked")
        return card.findtext(f"{SVG}title").replace(" (marked)", "*")

    found = [div for div in page(value).iter("div") if "align-items" in div.get("style", "")]
    return [" ".join(map(read, row)) for row in found]


def captions(value):
    return [div.text for div in page(value).iter("div") if div.text]


def grid(table):
    return [[" ".join(cell.itertext()) for cell in line] for line in page(table).iter("tr")]


def plain_text(value):
    written = []
    value._repr_pretty_(SimpleNamespace(text=written.append), False)
    return "".join(written)


def test_a_card_and_a_run_show_their_cards():
    assert rows(Pack(11, 2).card("ax")) == ["AX"]
    run = Pack(7, 2).run("60-3X-04")
    assert (captions(run), rows(run)) == (["3 cards"], ["60 3X 04"])


def test_an_invalid_run_says_so():
    assert captions(Pack(6, 2).run("00-XX-10")) == ["3 cards: not a valid run"]


def test_an_ambiguous_run_marks_the_cards_that_differ():
    run = Pack(8, 2).run("00-X3-26-XX-44")
    assert rows(run) == ["00 X3 26 XX 44", "00 13* 26 31* 44", "00 53* 26 71* 44"]
    assert captions(run)[1].startswith("2 interpretations;")
    assert rows(Pack(8, 1).run("0-X-2-X-X"))[1] == "0 1* 2 3* 4"
    assert rows(Pack(2, 2).run("1X")) == ["1X", "10*", "11*"]


def test_marks_cover_the_interpretations_that_are_not_shown():
    run = Pack(7, 1).run("X-X")
    assert rows(run) == ["X X", "0* 0*", "0* 1*", "0* 2*", "0* 3*"]
    assert captions(run)[1].startswith("49 interpretations, starting with these 4;")


def test_cards_too_long_to_draw_are_written():
    assert rows(Pack(2, 9).run("00000000X")) == ["00000000X", "000000000*", "000000001*"]


def test_a_meld_shows_its_announcement():
    rules = Rules(Pack(8, 2, wilds="gamut"), ambiguity="A3")
    meld = rules.establish("00-X3-26", announce="00-53-26")
    assert rows(meld) == ["00 X3 26", "00 53* 26"]
    assert "announced as" in captions(meld)


def test_a_meld_offers_no_interpretation_that_its_rules_may_forbid():
    rules = Rules(Pack(6, 2, wilds="gamut"), ambiguity="B", min_period="full")
    assert rows(rules.establish("00-XX-22")) == ["00 XX 22"]


def test_a_split_shows_its_melds_and_what_is_left():
    rules = Rules(Pack(7, 2))
    assert rows(hands.best_melds(rules, "00 11 22 56")) == ["00 11 22", "56"]
    assert captions(hands.best_melds(rules, "")) == ["0 melds", "Left over: 0 cards"]


def test_a_hand_shows_its_cards_in_order():
    assert rows(Pack(7, 2, copies=2).hand("26 00 26")) == ["00 26 26"]
    assert captions(Pack(7, 2).hand()) == ["Hand: 0 cards"]


@pytest.mark.parametrize(
    "pack",
    [
        Pack(7, 2, wilds="gamut"),
        Pack(5, 2, copies=2),
        Pack(63, 1),
        CombinedPack(Pack(4, 3), Pack(4, 2), Pack(4, 1)),
    ],
    ids=str,
)
def test_a_small_pack_is_shown_whole(pack):
    assert rows(pack) == [" ".join(map(str, pack))]
    assert captions(pack) == [f"{pack}: {pack.size} cards"]


def test_a_large_pack_shows_its_start_and_size():
    assert rows(Pack(11, 2)) == ["00 01 02 03 04 05 06 07 08 09 …"]
    assert captions(Pack(11, 2)) == ["mod-11-mult-2: 121 cards"]


@pytest.mark.parametrize("part", [slice(None), slice(52, 56), slice(None, None, -40), slice(0)])
def test_a_listing_shows_its_first_sequences(part):
    listing = Pack(6, 2).sequences()[part]
    assert rows(listing) == [" ".join(map(str, run)) for run in listing[:5]]
    assert captions(listing)[0].startswith(f"mod-6-mult-2: {listing.size} sequences")


def test_a_lap_too_long_to_build_shows_its_start_and_length():
    listing = Pack(LARGEST, 1).sequences()[1:]
    assert rows(listing)[0] == " ".join(f"{2 * place:010}" for place in range(10)) + " …"
    assert captions(listing)[1] == "2,147,483,647 cards"


def test_a_listing_of_too_many_periods_shows_its_size():
    pack = Pack.mixed(*PRIMES)
    assert rows(pack.sequences()) == []
    assert captions(pack.sequences()) == [f"{pack}: {pack.count_sequences():,} sequences"]
    assert len(rows(pack.sequences(period=6))) == 5


def test_the_period_table_is_the_grid_of_the_report():
    lines = grid(Pack(6, 2).period_table())
    assert lines[:2] == [["digit 1", "digit 2"], ["1", "2", "3", "6"]]
    assert lines[2] == ["1", "0", "18 00-03", "12 00-02-04", "6 00-01-02-03-04-05"]
    assert [cell.split()[0] for cell in lines[4]] == ["3", "12", "6", "24", "12"]


def test_a_period_table_has_any_multiplicity():
    assert grid(Pack(9, 1).period_table()) == [
        ["digit 1", "sequences"],
        ["1", "0"],
        ["3", "3 0-3-6"],
        ["9", "3 0-1-2-3-4-5-6-…"],
    ]
    table = Pack.mixed(2, 3, 4).period_table()
    assert {
        (int(first), int(second), last): int(cell.split()[0])
        for first, second, *cells in grid(table)[2:]
        for last, cell in zip((1, 2, 4), cells, strict=True)
    } == dict(table)


def test_a_large_period_table_says_how_much_is_shown():
    assert "(128 of 57,600 cells)" in captions(Pack(720720, 2).period_table())[0]


def test_a_million_cards_are_neither_solved_nor_written_out():
    run = Pack(2, 1).run_from("0", increment=(1,), length=10**6)
    for value in (run, Meld(run, run)):
        assert captions(value)[0] == "1,000,000 cards"
        assert set(rows(value)) == {"0 1 0 1 0 1 0 1 0 1 …"}
    assert plain_text(run) == "<Run of 1,000,000 cards: 0 1 0 1 0 1 0 1 0 1 ...>"
    assert plain_text(Meld(run)).startswith("<Meld of 1,000,000 cards")
    assert run._solved is None


def test_the_text_beside_a_small_value_is_its_repr():
    pack = Pack(7, 2)
    for value in (pack.run("00-11"), pack.hand("00"), Meld(pack.run("00-11-22"))):
        assert plain_text(value) == repr(value)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Pack(7, 64, wilds="gamut"),
        lambda: Pack(LARGEST, 64, copies=2**62),
        lambda: Pack(7, 64).sequences(),
        lambda: Pack(LARGEST, 64).sequences()[::-1],
        lambda: Pack(735134400, 64).sequences()[::-1],
        lambda: Pack(7, 2).sequences(period=10**40 + 1),
        lambda: Pack(2, 16).period_table(),
        lambda: Pack(LARGEST, 16).period_table(),
        lambda: Pack(LARGEST, 64).run([(None,) * 64] * 1000),
        lambda: Pack(7, 2, copies=10**4).hand(["26"] * 10**4),
    ],
)
def test_a_huge_value_has_a_small_display(make):
    value = make()
    assert captions(value)
    assert len(value._repr_html_()) < 150_000


def test_text_stays_text():
    text = "<b>R&D</b>"
    html = notebook.loose_cards(text, [Label((text, text))], 1)
    assert list(ElementTree.fromstring(html).itertext()) == [f"{text}: 1 card", text * 2]
    assert ElementTree.fromstring(notebook.caption(text)).text == text


def test_drawing_is_loaded_only_to_display_and_needs_no_extra():
    script = """
import sys, linmodseq
assert not any(name.startswith("linmodseq._drawing") for name in sys.modules)
linmodseq.Pack(7, 2)._repr_html_()
print(sorted({"IPython", "PIL", "matplotlib", "pandas", "reportlab"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_the_picture_of_a_run_is_what_the_library_draws():
    stored = Path(__file__).parents[2] / "docs" / "images" / "run.svg"
    run = Pack(7, 2).run("60-32").sequence()
    assert stored.read_text().strip() == svg.picture([label_of(card) for card in run])


def untrusted(value):
    """Read the words left with no pictures and no styles, when only blocks part the text."""
    blocks_apart = re.sub(r"</?(div|td|th)\b[^>]*>", " ", value._repr_html_())
    return " ".join(re.sub(r"<[^>]*>", "", blocks_apart).split())


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (Pack(7, 2).run("60-32").sequence(), "7 cards 04 32 60 25 53 11 46"),
        (Pack(8, 2).run("00-X3-26"), "00 13 (marked) 26 00 53 (marked) 26"),
        (Pack(2, 9).run("000000000-000000001"), "000000000 000000001"),
        (Pack.mixed(5, 40).hand("0.07 4.39"), "0.07 4.39"),
        (Pack(11, 2), "08 09 &#8230;"),
        (Pack(3, 2).sequences(), "00 01 02 00 10 20"),
        (Pack(6, 2).period_table(), "18 00-03 12 00-02-04"),
        (hands.best_melds(Rules(Pack(7, 2)), "00 11 22 56 64"), "22 Left over: 2 cards 56 64"),
        (games.Rummy(Rules(Pack(7, 2))).start(order=Pack(7, 2)).view(0), "00 01 02 03 04 05 06"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_display_can_be_read_in_a_notebook_that_is_not_trusted(value, words):
    assert words in untrusted(value)


def test_melds_are_shown_and_not_used_up():
    melds = Rules(Pack(7, 2)).melds(3)
    assert repr(melds) == "<iterator of 1,176 melds>"
    assert "1,176 melds, starting with these 10" in melds._repr_html_()
    assert str(next(melds)) == "00-01-02"


def test_melds_that_are_slow_to_count_are_shown_without_their_number():
    melds = Rules(Pack(7, 4), checks=[lambda run: None]).melds(3)
    assert repr(melds) == "<iterator of melds>"
    assert "... and more" in melds._repr_html_()
    assert str(next(melds)) == "0000-0001-0002"


def test_melds_given_to_a_diagram_as_one_argument_are_explained():
    with pytest.raises(TypeError, match=r"diagram\(\*runs\)"):
        Pack(3, 1).diagram(Rules(Pack(3, 1)).melds(3))
