"""The colours of a back, against values worked out from the standards' formulas."""

import struct
from itertools import product

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from linmodseq import LinmodseqError, Pack, printing

D50 = (0.9642, 1, 0.8249)


def fixed(*numbers):
    return b"".join(struct.pack(">i", round(number * 65536)) for number in numbers)


def xyz(*numbers):
    return b"XYZ " + bytes(4) + fixed(*numbers)


def profile(kind, space, connection, **tags):
    """An ICC profile of version 2."""
    tags["wtpt"] = xyz(*D50)
    start, table, body = 132 + 12 * len(tags), b"", b""
    for name, data in tags.items():
        table += name.encode() + struct.pack(">II", start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    header = struct.pack(">I4xI", start + len(body), 0x02100000) + kind + space + connection
    header += bytes(12) + b"acsp" + bytes(28) + fixed(*D50)
    return header.ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


SRGB_CURVE = b"para" + bytes(4) + b"\0\3\0\0" + fixed(2.4, 0.9479, 0.0521, 0.0774, 0.04045)
DISPLAY_P3 = profile(
    *(b"mntr", b"RGB ", b"XYZ "),
    rXYZ=xyz(0.5151, 0.2412, -0.0011),
    gXYZ=xyz(0.2920, 0.6922, 0.0419),
    bXYZ=xyz(0.1571, 0.0666, 0.7841),
    **dict.fromkeys(["rTRC", "gTRC", "bTRC"], SRGB_CURVE),
)
LINEAR_GREY = profile(b"mntr", b"GRAY", b"XYZ ", kTRC=b"curv" + bytes(8))


def grey_press():
    """A CMYK profile in which cyan prints as the grey of lightness 50, and other inks as black."""
    lightness = {(0, 0, 0, 0): 255, (1, 0, 0, 0): 128}
    grid = b"".join(bytes([lightness.get(inks, 0), 128, 128]) for inks in product((0, 1), repeat=4))
    ramp = bytes(range(256))
    table = b"mft1" + bytes([0, 0, 0, 0, 4, 3, 2, 0]) + fixed(*np.eye(3).flat)
    return profile(b"prtr", b"CMYK", b"Lab ", A2B0=table + ramp * 4 + grid + ramp * 3)


def flat(mode, colour):
    return Image.new(mode, (50, 70), colour)


def printed(path):
    options = {"cards": (), "backs": path, "size": (150, 210), "bleed": 0}
    [back] = printing.images(Pack(2, 1), path.parent / "out", **options)
    with Image.open(back) as image:
        assert set(image.info) == {"dpi"}
        return image.getpixel((75, 105))


P3_ORANGE, ORANGE = (200, 100, 50), (215, 93, 31)


@pytest.mark.parametrize(
    ("mode", "colour", "suffix", "icc", "expected"),
    [
        ("RGB", P3_ORANGE, "jpg", DISPLAY_P3, ORANGE),
        ("RGB", P3_ORANGE, "webp", DISPLAY_P3, ORANGE),
        ("P", P3_ORANGE, "png", DISPLAY_P3, ORANGE),
        ("RGBA", (*P3_ORANGE, 128), "png", DISPLAY_P3, (235, 174, 143)),
        ("L", 128, "png", DISPLAY_P3, 128),
        ("I;16", 32896, "png", DISPLAY_P3, 128),
        ("L", 128, "jpg", LINEAR_GREY, 188),
        ("LA", (128, 128), "png", LINEAR_GREY, 221),
        ("I;16", 100, "png", LINEAR_GREY, 5),
        ("I;16B", 32896, "tif", LINEAR_GREY, 188),
        ("F", 0.5, "tif", LINEAR_GREY, 188),
        ("CMYK", (255, 0, 0, 0), "jpg", grey_press(), 119),
        ("CMYK", (255, 0, 0, 0), "tif", grey_press(), 119),
    ],
    ids=lambda value: "profile" if isinstance(value, bytes) else str(value),
)
def test_a_profile_is_converted_to_srgb(mode, colour, suffix, icc, expected, tmp_path):
    flat(mode, colour).save(path := tmp_path / f"back.{suffix}", icc_profile=icc)
    assert printed(path) == pytest.approx(np.broadcast_to(expected, 3), abs=2)


def test_the_pdf_and_the_deck_have_the_converted_colours(tmp_path):
    flat("RGB", P3_ORANGE).save(back := tmp_path / "mine.png", icc_profile=DISPLAY_P3)
    with Image.open(printing.tabletop(Pack(2, 1), tmp_path, backs=back)[0].back) as image:
        assert image.getpixel((9, 9)) == pytest.approx(ORANGE, abs=1)
    document = pypdfium2.PdfDocument(printing.pdf(Pack(3, 2), tmp_path / "a.pdf", backs=back))
    assert document[1].render().to_pil().getpixel((300, 400))[:3] == pytest.approx(ORANGE, abs=1)
    document.close()


@pytest.mark.parametrize(
    ("mode", "level", "expected"),
    [
        ("I", 128, 128),
        ("I", 2**15, 128),
        ("I", 2**30, 128),
        ("I", 0, 0),
        ("I;16", 200, 0),
        ("F", 0.5, 128),
        ("F", 1.2, 255),
        ("F", -0.2, 0),
        ("F", 128, 128),
        ("F", 2**15, 128),
        ("F", np.nan, 0),
        ("F", np.inf, 255),
        ("LAB", (128, 128, 128), 119),
    ],
)
def test_grey_of_any_depth_keeps_its_lightness(mode, level, expected, tmp_path):
    flat(mode, level).save(path := tmp_path / "back.tif")
    assert printed(path) == pytest.approx([expected] * 3, abs=1)


def test_a_tiffs_tags_say_what_its_numbers_mean(tmp_path):
    def retagged(image, tag, before, after):
        image.save(path := tmp_path / "back.tif")
        entries = (struct.pack("<HHIH", tag, 3, 1, value) for value in (before, after))
        path.write_bytes(path.read_bytes().replace(*entries))
        return printed(path)[0]

    unsigned = retagged(flat("I", -(2**30)), 339, 2, 1)
    white_is_zero = retagged(flat("I;16", 2**14), 262, 1, 0)
    assert (unsigned, white_is_zero) == pytest.approx((191, 191), abs=1)


@pytest.mark.parametrize(("mode", "level"), [("I;16", 0), ("L", 0), ("RGB", (0, 0, 0))])
def test_a_transparent_level_is_white(mode, level, tmp_path):
    flat(mode, level).save(path := tmp_path / "back.png", transparency=level)
    assert printed(path) == (255, 255, 255)


@pytest.mark.parametrize(
    "icc",
    [b"junk", DISPLAY_P3[:200], LINEAR_GREY, grey_press()],
    ids=["junk", "cut short", "grey", "CMYK"],
)
def test_a_profile_that_cannot_be_applied_is_refused(icc, tmp_path):
    flat("RGB", "red").save(path := tmp_path / "back.png", icc_profile=icc)
    with pytest.raises(LinmodseqError, match=r"colour profile in .*back\.png is damaged"):
        printed(path)
    assert list(tmp_path.iterdir()) == [path]
