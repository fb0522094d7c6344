import pickle
import re
from itertools import combinations
from math import atan2, tau
from pathlib import Path

import numpy as np
import pytest
from test_drawing import apart, bounds, every_kind_of_label

from linmodseq import Gallery, Pack
from linmodseq._cards.labels import label_of
from linmodseq._drawing import svg, tiles
from linmodseq._drawing.layout import BRIDGE, POKER
from linmodseq._drawing.tiles import PALETTE

TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    "grey": [TO_XYZ[1]] * 3,
}
PACK = Pack(7, 2, wilds="gamut")


def linear(color):
    levels = np.array(list(bytes.fromhex(color[1:]))) / 255
    return np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)


def lab(color, vision):
    x, y, z = np.cbrt(TO_XYZ @ np.clip(VISION[vision] @ linear(color), 0, 1) / TO_XYZ.sum(1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize(
    ("vision", "count", "least"),
    [*((vision, 13, 17) for vision in list(VISION)[:4]), ("grey", 7, 11.5), ("grey", 13, 5.5)],
)
def test_the_colours_stay_apart(vision, count, least):
    seen = [lab(fill, vision) for fill, _ in PALETTE[:count]]
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > least


def test_every_digit_has_a_contrast_above_4_to_1():
    for pair in PALETTE:
        dark, light = sorted(TO_XYZ[1] @ linear(color) + 0.05 for color in pair)
        assert light / dark > 4.4


@pytest.mark.parametrize("size", [POKER, BRIDGE])
@pytest.mark.parametrize(("value", "dials"), [(1, False), (None, True)])
def test_tiles_keep_to_the_safe_area_and_apart(size, value, dials):
    for plain in every_kind_of_label():
        label = plain._replace(values=((value, 7),) * len(plain.digits), color=True, dials=dials)
        strokes = tiles.front(label, *size)
        boxes = np.array([bounds(each) for each in strokes])
        assert boxes.min() > 9
        assert (boxes[:, 2:] < np.array(size) - 9).all()
        grounds = [bounds(s) for s in strokes if s.path.endswith("Z") and abs(s.scale) == 1]
        assert all(apart(a, b) for a, b in combinations(grounds, 2)), label


def test_equal_steps_are_equal_turns():
    angles = []
    for card in PACK.run("14-02-60-55"):
        strokes = tiles.front(label_of(card, dials=True), *POKER)
        hands = [re.match(r"M0 0L(\S+) ([^M]+)", each.path) for each in strokes if each.pen == 22]
        angles.append([atan2(float(hand[1]), -float(hand[2])) for hand in hands[:2]])
    assert np.diff(angles, axis=0) % tau * 7 / tau == pytest.approx(
        np.array([[6, 5]] * 3), abs=0.01
    )


def test_only_a_wild_card_has_a_band_and_a_star():
    for card in PACK:
        picture = svg.card(label_of(card, color=True))
        assert ('fill="#000000"' in picture) == ('fill="currentColor"' in picture) == card.is_wild


def test_a_notebook_has_colour_only_if_asked():
    for color in (False, True):
        diagram = pickle.loads(pickle.dumps(PACK.diagram("14-02", color=color)))
        for shown in (Gallery([PACK.run("14-02")], color=color), diagram):
            assert (PALETTE[4][0] in shown._repr_html_()) == color
        assert repr(diagram).endswith("color=True)") == color
    with pytest.raises(TypeError, match="True or False"):
        Gallery([], color="red")


def test_the_picture_in_the_manual_is_what_the_library_draws():
    labels = [label_of(card, color=True, dials=True) for card in PACK.run("14-02-60-55-4X")]
    stored = Path(__file__).parents[2] / "docs" / "images" / "colour.svg"
    assert stored.read_text("utf-8").strip() == svg.picture(labels)
