"""Diagrams of packs, and galleries of runs."""

import pickle
import re
import subprocess
import sys
from collections.abc import Iterator
from itertools import count, pairwise
from math import dist, isclose
from xml.etree import ElementTree

import oracle
import pytest
from helpers import card, moduli, runs
from hypothesis import given, settings
from hypothesis import strategies as st

from linmodseq import (
    CombinedPack,
    Diagram,
    Gallery,
    LinmodseqError,
    NotationError,
    Pack,
    Rules,
    TooLargeError,
)
from linmodseq._drawing.diagram import grid
from linmodseq._drawing.diagram.figure import moves

SVG = "{http://www.w3.org/2000/svg}"
PACK = Pack(7, 2)
DRAWABLE = moduli(60).filter(lambda of: len(of) <= 4)


def chips(diagram):
    """The centre of each card that a path visits, in order."""
    boxes = ElementTree.fromstring(diagram.svg()).iter(f"{SVG}rect")
    return [
        tuple(
            float(box.get(a)) + float(box.get(b)) / 2 for a, b in (("x", "width"), ("y", "height"))
        )
        for box in boxes
        if box.get("stroke") == "none"
    ]


def marked(diagram):
    return re.findall(r"\[(.*?)\]", str(diagram))


def stripped(value):
    return " ".join(re.sub(r"<[^>]*>", " ", value._repr_html_()).split())


def titles(value):
    return [each.text for each in ElementTree.fromstring(value._repr_html_()).iter(f"{SVG}title")]


def test_the_tutorial_run_is_a_straight_line():
    diagram = PACK.diagram("04-32-60")
    first, middle, last = chips(diagram)
    assert dist(middle, [(a + b) / 2 for a, b in zip(first, last, strict=True)]) < 0.2
    assert first[0] > last[0]
    assert first[1] < last[1]
    assert str(diagram).endswith("04-32-60: every step goes 3 down and 2 left, so it adds (3, 5)")


def test_equal_steps_round_a_ring_are_equal_chords():
    lengths = [dist(*pair) for pair in pairwise(chips(Pack(12, 1).diagram("0-5-A-3")))]
    assert lengths == pytest.approx([lengths[0]] * 3, abs=0.3)


@given(
    st.tuples(st.integers(2, 12), st.integers(2, 12)).flatmap(
        lambda of: st.tuples(st.just(of), card(of), card(of))
    )
)
def test_a_step_wraps_round_the_edges_in_parallel_pieces(case):
    of, start, step = case
    cards = oracle.walk(of, start, step, 4)
    [move] = set(moves(cards, of))
    for before, after in pairwise(cards):
        pieces = list(grid.pieces(before, move, of))
        assert (pieces[0][0], pieces[-1][1]) == (before, after)
        assert isclose(sum(dist(*piece) for piece in pieces), dist(move, (0, 0)))
        for end in (end for piece in pieces for end in piece):
            assert all(-0.501 < at < m - 0.499 for at, m in zip(end, of, strict=True))


@settings(max_examples=60)
@given(DRAWABLE.flatmap(lambda of: st.tuples(st.just(of), runs(of))))
def test_any_run_is_drawn_on_its_cards(case):
    of, cards = case
    pack = Pack.mixed(*of, wilds="gamut")
    diagram = pack.diagram(cards)
    readings = oracle.interpretations(of, cards)[:4] or [[c for c in cards if None not in c]]
    assert set(marked(diagram)) <= {str(pack.card(each)) for run in readings for each in run}
    drawn = {each for mark in diagram._figures[0].marks for each in mark.cards}
    assert drawn == {each for run in readings for each in run}
    for markup in (diagram.svg(), diagram._repr_html_()):
        assert ElementTree.fromstring(markup).find(f".//{SVG}path") is not None


def test_a_hand_is_marked_with_its_copies_and_wild_cards():
    pack = Pack(3, 2, copies=2, wilds=["XX", "0X"])
    diagram = pack.diagram(pack.hand("00 00 21 XX"))
    assert (marked(diagram), chips(diagram)) == (["00", "21"], [])
    assert diagram.svg().count('stroke="#2f74e0"') == 4
    assert "4 cards: 00 00 21 XX Wild cards" in stripped(diagram)
    assert marked(pack.diagram({"11", "00"}, pack.card("22"))) == ["00", "11", "22"]


def test_the_legend_explains_wild_and_invalid_runs():
    pack = Pack(8, 2, wilds="gamut")
    assert "00-X3-26 as 00-53-26 (2 of 2 interpretations)" in str(pack.diagram("00-X3-26"))
    meld = Rules(pack, ambiguity="A3").establish("00-X3-26", announce="00-53-26")
    assert marked(pack.diagram(meld)) == ["00", "26", "53"]
    assert "00-11-23 is not a valid run" in str(pack.diagram("00-11-23"))
    assert "stays on the same card" in str(pack.diagram("43-43-43"))


def test_each_part_of_a_combined_pack_has_its_own_picture():
    pack = CombinedPack(Pack(4, 3), Pack(4, 2), Pack(4, 1))
    diagram = pack.diagram("00-11-22", pack.hand("123 3"))
    assert marked(diagram) == ["123", "00", "11", "22", "3"]
    assert all(str(part) in diagram.svg() for part in pack.parts)


@pytest.mark.parametrize("pack", [Pack(10, 4), Pack(12, 3), Pack(150, 2), Pack(150, 1)], ids=str)
def test_the_largest_packs_stay_small(pack):
    diagram = pack.diagram(pack.run_from_ids([1, 140]).continued(after=5))
    assert len(chips(diagram)) >= 7
    assert len(diagram._repr_html_()) < 500_000


def test_without_svg_the_grid_and_the_legend_are_left():
    words = stripped(PACK.diagram("04-32-60"))
    assert "00 01 02 03 [04] 05 06 10 11" in words
    assert "3 down and 2 left" in words


def test_a_display_takes_the_colour_of_the_page_and_a_file_has_its_own(tmp_path):
    diagram = PACK.diagram("04-32-60-25")
    assert "#111" not in diagram._repr_html_()
    saved = diagram.save(tmp_path / "new" / "line.SVG").read_text("utf-8")
    assert saved == diagram.svg()
    assert ElementTree.fromstring(saved).get("color") == "#111"
    with pytest.raises(LinmodseqError, match=r"must end in \.svg"):
        diagram.save(tmp_path / "line.png")
    assert not (tmp_path / "line.png").exists()


def test_a_diagram_is_rebuilt_by_its_repr_and_by_pickle():
    diagram = PACK.diagram("04-32", PACK.hand("11"))
    stored = pickle.dumps(diagram)
    assert b"._" not in stored
    assert eval(repr(diagram)).svg() == pickle.loads(stored).svg() == diagram.svg()


@pytest.mark.parametrize(
    ("work", "error", "message"),
    [
        (lambda: Pack(2, 5).diagram(), TooLargeError, "5 positions"),
        (lambda: Pack(2**31 - 1, 2).diagram(), TooLargeError, "room for 150"),
        (lambda: PACK.diagram(*["00-01"] * 1001), TooLargeError, "2,002 cards to mark"),
        (lambda: PACK.diagram(PACK.sequences()), TypeError, r"diagram\(\*runs\)"),
        (lambda: PACK.diagram("00-19"), NotationError, "digit 9"),
        (lambda: Diagram("04-32"), TypeError, "made by its pack"),
        (lambda: Gallery("04-32"), TypeError, "in a list or a dict"),
        (lambda: Gallery(["04-32"]), TypeError, r"pack\.run\(\)"),
    ],
)
def test_what_cannot_be_drawn(work, error, message):
    with pytest.raises(error, match=message):
        work()


def test_pictures_and_larger_listings_are_loaded_only_when_used():
    script = """
import sys, linmodseq
later = ("diagram", "gallery", "cosets", "subgroups", "calls", "batch")
print([name for name in sys.modules if name.startswith("linmodseq") and name.endswith(later)])
print(linmodseq.Diagram, linmodseq.batch.__name__)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert printed == ["[]", "<class 'linmodseq.Diagram'> linmodseq.batch"]


def test_a_gallery_shows_runs_hands_and_melds_with_their_captions():
    meld = Rules(PACK).establish("00-11-22")
    gallery = Gallery({"<b>": PACK.run("60-3X"), 2: PACK.hand("26 00"), "meld": meld})
    assert titles(gallery) == ["60", "3X", "00", "26", "00", "11", "22"]
    assert stripped(gallery).startswith("&lt;b&gt; 60 3X 2 00 26")


def test_a_gallery_reads_only_what_it_shows():
    numbers = count()
    assert stripped(Gallery(map(PACK.card_from_id, numbers), max_rows=2)) == "00 01 ... and more"
    assert next(numbers) == 3
    assert "and 13,684,373,669,051,794,776 more" in repr(Gallery(Pack(7, 12).sequences()))


def test_interpretations_are_displayed_without_being_used_up():
    options = Pack(8, 2).run("00-X3-26").interpretations()
    assert isinstance(options, Iterator)
    assert stripped(options) == stripped(options) == "2 interpretations 00 13 26 00 53 26"
    assert str(next(options)) == "00-13-26"
    assert stripped(options) == "1 interpretation 00 53 26"
    assert (list(map(str, options)), repr(options)) == (
        ["00-53-26"],
        "<iterator of 0 interpretations>",
    )
    assert len(titles(Pack(7, 8).run(["X" * 8] * 2).interpretations())) == 20
