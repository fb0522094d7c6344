import re
from itertools import combinations, product
from pathlib import Path
from xml.etree import ElementTree

import pytest

from linmodseq import Pack, TooLargeError
from linmodseq._cards.labels import label_of
from linmodseq._cards.notation import DIGIT_CHARACTERS
from linmodseq._drawing import layout, notebook, svg
from linmodseq._drawing.layout import BRIDGE, POKER, Label
from linmodseq._drawing.lettering import written

SVG = "{http://www.w3.org/2000/svg}"
DOCS_CARDS = [
    Pack(7, 1).card("4"),
    Pack(7, 2).card("36"),
    Pack(7, 2).card("X6"),
    Pack(11, 2).card("0A"),
    Pack(7, 3).card("604"),
    Pack(7, 4).card("1523"),
    Pack.mixed(5, 7).card("46"),
]


def bounds(stroke):
    """Return a box round a stroke's ink: a curve keeps within its control points."""
    numbers = [float(each) for each in re.findall(r"-?[\d.]+", stroke.path)]
    xs = [stroke.x + stroke.scale * x for x in numbers[::2]]
    ys = [stroke.y + stroke.scale * y for y in numbers[1::2]]
    reach = abs(stroke.scale) * stroke.pen / 2
    return min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach


def apart(one, other):
    return one[2] < other[0] or other[2] < one[0] or one[3] < other[1] or other[3] < one[1]


def every_kind_of_label():
    for count in range(1, 9):
        yield Label(("W",) * count)
        yield Label(("Q",) * count, "", (33,) * count)
        for wide, place in product(range(1, 12 - count), {0, count - 1}):
            widths = [wide if each == place else 1 for each in range(count)]
            digits = tuple("8" * width for width in widths)
            yield Label(digits, ".")
            yield Label(digits, ".", tuple(10**width for width in widths))
    yield Label(("88",) * 5, ".")


@pytest.mark.parametrize(
    ("card", "label"),
    [
        (Pack(11, 3).card("2ax"), Label(("2", "A", "X"))),
        (Pack.mixed(5, 7).card("46"), Label(("4", "6"), "", (5, 7))),
        (Pack(63, 1).card("4"), Label(("04",), ".")),
        (Pack.mixed(5, 40).card("4.x"), Label(("4", "XX"), ".", (5, 40))),
    ],
)
def test_a_label_says_what_the_card_does(card, label):
    assert label_of(card) == label._replace(values=(*zip(card.digits, card.moduli, strict=True),))
    assert label.text == str(card)


def test_every_character_has_a_shape_of_its_own():
    assert len({written(each, 0, 0, 1).path for each in DIGIT_CHARACTERS + "X."}) == 35


def test_the_digits_are_in_four_places_and_two_sizes():
    strokes = layout.front(Label(("6",)), *POKER)
    small, large, *turned = [each for each in strokes if each.path == written("6", 0, 0, 1).path]
    assert large.scale > 2 * small.scale > 0
    assert [(180 - each.x, 252 - each.y, -each.scale) for each in turned] == [
        pytest.approx((each.x, each.y, each.scale)) for each in (small, large)
    ]
    assert max(bounds(small)) < 36
    underscore = bounds(strokes[2])
    assert 0 < underscore[1] - bounds(large)[3] < 10
    assert underscore[::2] == pytest.approx(bounds(large)[::2], abs=0.1)


def test_a_mixed_pack_has_each_modulus_under_its_digit():
    strokes = {each.path: each for each in layout.front(Label(("1", "2"), "", (5, 7)), *POKER)[:7]}
    face, five, seven = (bounds(strokes[written(text, 0, 0, 1).path]) for text in ("12", "5", "7"))
    assert face[0] < five[0] < 90 < seven[0] < face[2]
    assert five[1] == seven[1] > face[3]


@pytest.mark.parametrize("size", [POKER, BRIDGE])
def test_faces_are_legible_within_the_safe_margin_and_nothing_touches(size):
    for label in every_kind_of_label():
        boxes = [bounds(each) for each in layout.front(label, *size)]
        assert min(min(box[:2]) for box in boxes) > 9, label
        assert all(box[2] < size[0] - 9 and box[3] < size[1] - 9 for box in boxes), label
        assert all(apart(*pair) for pair in combinations(boxes, 2)), label
        small, large = (boxes[at][3] - boxes[at][1] for at in (0, len(label.digits)))
        assert 6 < small < large, label


def test_the_large_digits_are_one_size_throughout_a_pack():
    faces = [layout.front(label_of(card), *POKER) for card in Pack(33, 2, wilds="gamut")]
    assert len({face[2][2:] for face in faces}) == 1


@pytest.mark.parametrize("pack", [Pack(2, 9), Pack(100, 6), Pack(2**31 - 1, 64)])
def test_a_face_too_long_to_read_is_refused(pack):
    label = label_of(pack.card_from_id(0))
    assert not label.is_legible
    with pytest.raises(TooLargeError, match="too small to read"):
        svg.card(label)


def test_a_card_is_titled_and_takes_its_colour_from_the_page():
    text = svg.card(Label(("3", "6")), height=130)
    root = ElementTree.fromstring(text)
    assert (root.get("role"), root.get("width"), root.get("height")) == ("img", "94", "130")
    assert root.findtext(f"{SVG}title") == "36"
    assert set(re.findall(r'(?:fill|stroke|color)="(.*?)"', text)) == {"none", "currentColor"}
    assert not re.search(r" id=|<style|<text|font", text)
    assert len(text) < 2500


def test_svg_draws_the_shared_layout():
    label = Label(("4", "39"), ".", (5, 40))
    paths = ElementTree.fromstring(svg.card(label)).iter(f"{SVG}path")
    for path, stroke in zip(paths, layout.front(label, *POKER), strict=True):
        matrix = [float(each) for each in path.get("transform")[7:-1].split()]
        assert path.get("d") == stroke.path
        assert matrix == pytest.approx([stroke.scale, 0, 0, stroke.scale, *stroke[2:4]], rel=0.005)


def test_a_row_wraps_and_marks_the_cards_that_differ():
    row = ElementTree.fromstring(
        notebook.row(map(label_of, Pack(8, 2).run("00-13-26")), 3, marked={1})
    )
    assert "flex-wrap:wrap" in row.get("style")
    assert [card.findtext(f"{SVG}title") for card in row] == ["00", "13 (marked)", "26"]
    assert [card.find(f".//{SVG}rect").get("fill") for card in row] == [None, "currentColor", None]


def test_a_picture_brings_its_own_paper_and_ink():
    root = ElementTree.fromstring(svg.picture([Label(("1",)), Label(("2",))]))
    assert root.findtext(f"{SVG}title") == "1 2"
    cards = root.findall(f"{SVG}g")
    assert [(card.get("color"), card[0].get("fill")) for card in cards] == [("#111", "#fff")] * 2


def test_the_picture_in_the_docs_is_what_the_library_draws():
    stored = Path(__file__).parents[2] / "docs" / "images" / "cards.svg"
    assert stored.read_text().strip() == svg.picture([label_of(card) for card in DOCS_CARDS])
