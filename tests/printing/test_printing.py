import gc
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from linmodseq import CombinedPack, LinmodseqError, Pack, TooLargeError, printing
from linmodseq._cards.labels import label_of
from linmodseq._cli import main
from linmodseq._drawing.layout import Label
from linmodseq._support.files import replacing
from linmodseq.printing import _canvas, _raster
from linmodseq.printing._raster import card_image

INCH = 72
PAPERS = {"A4": (595.276, 841.890), "letter": (8.5 * INCH, 11 * INCH)}
CARDS = {"poker": (2.5 * INCH, 3.5 * INCH), "bridge": (2.25 * INCH, 3.5 * INCH)}
SMALL = Pack(2, 1)
WRITERS = [printing.pdf, printing.images, printing.tabletop]


class Page:
    """What a PDF reader finds on a page."""

    def __init__(self, page):
        self.size = page.get_size()
        self.text = page.get_textpage().get_text_bounded()
        self.boxes, self.edges = [], []
        for each in page.get_objects(max_depth=1):
            box = np.array(each.get_bounds() if hasattr(each, "get_bounds") else each.get_pos())
            self.boxes.append(box)
            if min(box[2:] - box[:2]) > 140:
                self.edges.append(box)
        self.boxes, self.edges = np.array(self.boxes), np.array(self.edges)

    @property
    def faces(self):
        return re.split(r"sheet \d+ of \d+", self.text)[1].split()


def read(path):
    with closing(pypdfium2.PdfDocument(path)) as document:
        return [Page(page) for page in document]


def pixels(path):
    with Image.open(path) as image:
        assert (image.format, image.mode) == ("PNG", "RGB")
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        return np.asarray(image)


def centres(boxes):
    return {(round((box[0] + box[2]) / 2), round((box[1] + box[3]) / 2)) for box in boxes}


@pytest.mark.parametrize("card", CARDS)
@pytest.mark.parametrize(("paper", "counts"), [("A4", [9] * 5 + [4]), ("letter", [8] * 6 + [1])])
def test_pages_and_cards_are_true_to_size(paper, counts, card, tmp_path):
    pages = read(printing.pdf(Pack(7, 2), tmp_path / "pack.pdf", paper=paper, card=card))
    assert [len(page.edges) for page in pages] == counts
    for page in pages:
        assert page.size == pytest.approx(PAPERS[paper], abs=0.01)
        for edge in page.edges:
            assert sorted(edge[2:] - edge[:2]) == pytest.approx(CARDS[card], abs=0.9)  # and a line
        assert (page.boxes[:, :2] >= INCH / 4).all()
        assert (page.boxes[:, 2:] <= np.array(page.size) - INCH / 4).all()


@pytest.mark.parametrize("paper", PAPERS)
def test_crop_marks_are_outside_the_cards_at_both_ends_of_every_cut(paper, tmp_path):
    page = read(printing.pdf(Pack(3, 2), tmp_path / "pack.pdf", paper=paper))[0]
    steps = CARDS["poker"] if paper == "A4" else CARDS["poker"][::-1]
    for axis in (0, 1):
        marks = page.boxes[page.boxes[:, axis + 2] - page.boxes[:, axis] < 1]
        cuts, ends = np.unique((marks[:, axis] + marks[:, axis + 2]) / 2, return_counts=True)
        low, high = page.edges.min(axis=0), page.edges.max(axis=0)
        assert set(ends) == {2}
        assert np.diff(cuts) == pytest.approx(steps[axis], abs=0.01)
        assert cuts[[0, -1]] == pytest.approx([low[axis], high[axis + 2]], abs=0.5)
        assert ((marks[:, 3 - axis] < low[1 - axis]) | (marks[:, 1 - axis] > high[3 - axis])).all()


@pytest.mark.parametrize(
    "pack",
    [
        Pack(7, 2, wilds="gamut"),
        Pack(3, 1, copies=3, wilds={"X": 4}),
        Pack(33, 1),
        Pack(63, 1),
        Pack.mixed(2, 40, wilds=["1.X"]),
        Pack(2, 8),
        CombinedPack(Pack(4, 3), Pack(4, 2), Pack(4, 1)),
    ],
    ids=str,
)
def test_every_card_is_printed_and_can_be_read_as_text(pack, tmp_path):
    pages = read(printing.pdf(pack, tmp_path / "pack.pdf"))
    assert [face for page in pages for face in page.faces] == [str(card) for card in pack]
    assert sum(len(page.edges) for page in pages) == pack.size


@pytest.mark.parametrize("paper", PAPERS)
def test_backs_fall_behind_their_faces_even_on_the_last_page(paper, tmp_path):
    pages = read(printing.pdf(Pack(7, 2), tmp_path / "pack.pdf", paper=paper, backs=True))
    for faces, backs in zip(pages[::2], pages[1::2], strict=True):
        flipped = backs.edges * [-1, 1, -1, 1] + [backs.size[0], 0, backs.size[0], 0]
        assert centres(flipped) == centres(faces.edges)
        assert backs.text == ""
    assert centres(pages[-1].edges) != centres(pages[-2].edges)


@pytest.mark.parametrize(
    "pack", [Pack(7, 2), Pack(63, 1), Pack(3, 4), CombinedPack(Pack(6, 2), Pack(2, 1))], ids=str
)
def test_the_reference_lists_every_sequence_clear_of_the_others(pack, tmp_path):
    pages = read(printing.pdf(pack, tmp_path / "pack.pdf", reference=True, title=""))
    pages = [page for page in pages if "reference" in page.text]
    text = re.sub(r"reference .*|mod-.*", "", "\n".join(page.text for page in pages))
    listed = re.sub("[-\x02\ufffe]\\s*", "-", text).split()  # readers mark a hyphen at a line's end
    parts = getattr(pack, "parts", [pack])
    assert sorted(listed) == sorted(str(run) for part in parts for run in part.sequences())
    for page in pages:
        assert (page.boxes[:, :2] >= INCH / 4).all()
        assert (page.boxes[:, 2:] <= np.array(page.size) - INCH / 4).all()
        lines = page.boxes[page.boxes[:, 2] - page.boxes[:, 0] > 40]
        overlap = (lines[:, None, :2] < lines[None, :, 2:]).all(axis=2)
        assert (overlap & overlap.T).sum() == len(lines)


def test_every_font_is_embedded_and_the_bytes_repeat(tmp_path):
    one, other = (
        printing.pdf(SMALL, tmp_path / name, backs=True, reference=True).read_bytes()
        for name in "ab"
    )
    assert one == other
    assert b"Helvetica" not in one
    assert one.count(b"/BaseFont") == one.count(b"/FontFile2") == 1


@pytest.mark.parametrize("title", ["<b>R&D</b> Zoë", r"(a\b) 100% “€” – {x}", "W" * 80])
def test_a_title_comes_out_as_typed(title, tmp_path):
    path = printing.pdf(SMALL, tmp_path / "pack.pdf", title=title)
    [page] = read(path)
    assert page.text.startswith(title)
    assert page.boxes[0][2] < page.boxes[1][0]
    with closing(pypdfium2.PdfDocument(path)) as document:
        assert document.get_metadata_value("Title") == title


def test_an_accent_typed_apart_joins_its_letter(tmp_path):
    assert read(printing.pdf(SMALL, tmp_path / "a", title="Zoe\u0308"))[0].text.startswith("Zoë")


@pytest.mark.parametrize(
    ("options", "size", "bleed"),
    [
        ({}, (822, 1122), 36),
        ({"shop": "thegamecrafter"}, (825, 1125), 37.5),
        ({"bleed": 0}, (750, 1050), 0),
        ({"size": (750, 1125), "bleed": 37.5}, (750, 1125), 37.5),
        ({"size": [1122, 822]}, (1122, 822), 36),
    ],
)
def test_images_have_their_size_bleed_and_safe_margin(options, size, bleed, tmp_path):
    paths = printing.images(SMALL, tmp_path / "new" / "folder", backs=True, **options)
    assert [path.name for path in paths] == ["1-0.png", "2-1.png", "back.png"]
    for path in paths:
        image = pixels(path)
        assert image.shape[1::-1] == size
        ys, xs = np.nonzero(image[..., 0] < 255)
        margin = min(xs.min(), ys.min(), size[0] - 1 - xs.max(), size[1] - 1 - ys.max())
        assert 37.5 <= margin - bleed < 60


def test_each_copy_has_an_image(tmp_path):
    paths = printing.images(Pack(2, 1, copies=2, wilds=["X"]), tmp_path, size=(250, 350), bleed=0)
    assert sorted(tmp_path.iterdir()) == [tmp_path / ".linmodseq-print", *paths]
    assert [path.stem for path in paths] == ["1-0", "2-0", "3-1", "4-1", "5-X"]
    assert len({path.read_bytes() for path in paths}) == 3


@pytest.mark.parametrize("pair", ["0O", "0D", "1I", "69", "8B", "5S", "UV", "OQ"])
def test_look_alikes_differ_in_print(pair):
    one, other = (np.asarray(card_image(Label((each,)), (250, 350))) < 128 for each in pair)
    assert (one ^ other).sum() > 0.1 * one.sum()


@pytest.mark.parametrize("label", [None, Label(("3", "6"))])
def test_a_card_is_the_same_from_either_end(label):
    image = np.asarray(card_image(label, (500, 700)), dtype=int)
    assert np.abs(image - image[::-1, ::-1]).max() < 64


@pytest.mark.parametrize(
    ("pack", "grids"),
    [
        (SMALL, [(2, 2, 2)]),
        (Pack(69, 1), [(10, 7, 69)]),
        (Pack(3, 4), [(9, 5, 41), (9, 5, 40)]),
    ],
    ids=["2", "69", "81"],
)
def test_tabletop_sheets_hold_the_cards_in_order_and_end_with_the_hidden_face(
    pack, grids, tmp_path
):
    sheets = printing.tabletop(pack, tmp_path / "new")
    assert [(sheet.width, sheet.height, sheet.number) for sheet in sheets] == grids
    assert pixels(sheets[0].back).shape == (567, 405, 3)
    cards = []
    for sheet in sheets:
        image = pixels(sheet.face)
        assert image.shape == (567 * sheet.height, 405 * sheet.width, 3)
        assert max(image.shape) <= 4096
        cells = [c for row in np.vsplit(image, sheet.height) for c in np.hsplit(row, sheet.width)]
        assert np.array_equal(cells[-1], card_image(Label(("?",)), (405, 567)))
        cards += cells[: sheet.number]
    for cell, card in zip(cards, pack, strict=True):
        assert np.array_equal(cell, card_image(label_of(card), (405, 567)))


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize(
    ("pack", "error", "message"),
    [
        (Pack(11, 4), TooLargeError, "14,641 cards, but at most 10,000"),
        (Pack(2, 1, copies=10**18), TooLargeError, "at most 10,000"),
        (Pack(2, 9), TooLargeError, "too small to read"),
        (CombinedPack(SMALL, Pack(2, 9)), TooLargeError, "too small to read"),
        ("mod-7-mult-2", TypeError, "must be a Pack"),
    ],
)
def test_a_pack_is_refused_before_anything_is_written(write, pack, error, message, tmp_path):
    with pytest.raises(error, match=message):
        write(pack, tmp_path / "new" / "out")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("write", "options", "error", "message"),
    [
        (printing.pdf, {"paper": "A5"}, LinmodseqError, "'A4' or 'letter', not 'A5'"),
        (printing.pdf, {"card": 3}, TypeError, "'poker' or 'bridge'"),
        (printing.pdf, {"backs": "no"}, LinmodseqError, "True or False.* no file no"),
        (printing.pdf, {"backs": 1}, TypeError, "True or False"),
        (printing.pdf, {"title": 7}, TypeError, "title must be text"),
        (printing.pdf, {"title": "数列"}, LinmodseqError, r"'数' \(U\+6570\)"),
        (printing.pdf, {"title": "a\nb"}, LinmodseqError, "cannot draw"),
        (printing.pdf, {"title": "a" * 81}, TooLargeError, "room for 80"),
        (printing.pdf, {"reference": True}, TooLargeError, "at most 100,000"),
        (printing.images, {"shop": "corner"}, LinmodseqError, "'thegamecrafter'"),
        (printing.images, {"size": 822}, TypeError, "a width and a height"),
        (printing.images, {"size": (1, 2, 3)}, LinmodseqError, "a width and a height"),
        (printing.images, {"size": (2.5, 3.5)}, TypeError, "in pixels"),
        (printing.images, {"size": (200, 300)}, LinmodseqError, "too little to read"),
        (printing.images, {"size": (822, 10**6)}, TooLargeError, "at most 6,000"),
        (printing.images, {"bleed": "36"}, TypeError, "a number of pixels"),
        (printing.images, {"bleed": -1}, LinmodseqError, "from 0 to"),
        (printing.images, {"bleed": float("nan")}, LinmodseqError, "from 0 to"),
        (printing.images, {"bleed": 0.125}, LinmodseqError, "300 to the inch"),
    ],
)
def test_an_option_is_refused_before_anything_is_written(write, options, error, message, tmp_path):
    with pytest.raises(error, match=message):
        write(Pack(5, 4), tmp_path / "new" / "out", **options)
    assert not list(tmp_path.iterdir())


def test_a_path_must_be_of_the_right_kind(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(LinmodseqError, match="is a folder"):
        printing.pdf(SMALL, tmp_path)
    for write in (printing.images, printing.tabletop):
        with pytest.raises(LinmodseqError, match="is a file"):
            write(SMALL, tmp_path / "file")
    for write in WRITERS:
        with pytest.raises(TypeError, match="text or a Path"):
            write(SMALL, None)
        with pytest.raises(LinmodseqError, match="is empty"):
            write(SMALL, "")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_failure_leaves_an_existing_file_whole(tmp_path, monkeypatch):
    save = _canvas.Canvas.save

    def fill_the_disk(canvas):
        save(canvas)
        raise OSError("no space left")

    path = tmp_path / "pack.pdf"
    path.write_text("mine")
    monkeypatch.setattr(_canvas.Canvas, "save", fill_the_disk)
    with pytest.raises(OSError, match="no space"):
        printing.pdf(SMALL, path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


@pytest.mark.skipif(os.name != "posix", reason="links and modes are POSIX's")
def test_a_new_file_has_normal_permissions_and_a_link_stays_a_link(tmp_path):
    plain, new, link = tmp_path / "plain", tmp_path / "a" / "b" / "new", tmp_path / "link"
    plain.touch()
    link.symlink_to(new)
    with replacing(link) as file:
        file.write(b"cards")
    assert (new.read_bytes(), new.stat().st_mode) == (b"cards", plain.stat().st_mode)
    assert link.is_symlink()


def test_the_command_reaches_every_output_and_option(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for arguments in (
        "a.pdf --paper Letter --card bridge --title Ours --backs --reference",
        "b --format images --shop thegamecrafter",
        "c --format images --size 300 400 --bleed 10 --backs",
        "d --format tabletop",
    ):
        assert main(["print", "mod-2-mult-1", *arguments.split()]) == 0
    output = re.sub("-[0-9a-f]{12}", "-ID", capsys.readouterr().out)
    assert output.replace(os.sep, "/").splitlines() == [
        *["a.pdf", "b/1-0.png", "b/2-1.png", "c/1-0.png", "c/2-1.png", "c/back.png"],
        "Face: d/sheet-1-2x2-2-cards-ID.png, Back: d/back-ID.png, Width: 2, Height: 2, Number: 2",
    ]
    same = printing.pdf(
        SMALL, "e.pdf", paper="letter", card="bridge", title="Ours", backs=True, reference=True
    )
    assert (tmp_path / "a.pdf").read_bytes() == same.read_bytes()
    assert pixels("b/1-0.png").shape == (1125, 825, 3)
    assert np.array_equal(pixels("c/back.png"), card_image(None, (300, 400), 10))


def test_the_command_refuses_an_option_of_another_format(tmp_path, capsys):
    assert main(["print", "mod-2-mult-1", str(tmp_path / "a"), "--shop", "thegamecrafter"]) == 2
    assert capsys.readouterr().err == "linmodseq: --shop does not go with --format pdf\n"


@pytest.mark.parametrize("package", ["reportlab", "matplotlib"])
@pytest.mark.parametrize("write", WRITERS)
def test_without_the_extra_the_error_says_how_to_get_it(
    write, package, tmp_path, monkeypatch, capsys
):
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ImportError, match=re.escape('pip install ".[print]"')) as caught:
        write(SMALL, tmp_path / "out")
    assert main(["print", "mod-2-mult-1", str(tmp_path / "out"), "--format", write.__name__]) == 2
    assert capsys.readouterr().err == f"linmodseq: {caught.value}\n"
    assert not list(tmp_path.iterdir())


def test_importing_does_not_load_the_extra():
    code = "import sys, linmodseq._cli; from linmodseq import printing; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "linmodseq.printing" in loaded
    assert not {"reportlab", "pypdfium2", "PIL"} & set(loaded)


@pytest.mark.parametrize("name", ["game.json", "notes", "shop/", "card.png"])
def test_a_pdf_never_takes_the_place_of_something_else(name, tmp_path):
    kept = [tmp_path / "game.json", tmp_path / "notes"]
    for path in kept:
        path.write_text("mine")
    with pytest.raises(LinmodseqError, match=r"end it in \.pdf"):
        printing.pdf(Pack(3, 1), f"{tmp_path}/{name}")
    assert {path: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys(kept, "mine")


def test_threads_write_the_same_files_as_one_thread(tmp_path):
    def write(folder):
        printing.images(Pack(3, 2), folder, size=(150, 210), bleed=0)
        printing.pdf(Pack(3, 2), folder / "pack.pdf", title="Sphinx of black quartz")
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    expected, interval = write(tmp_path / "alone"), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(write, [tmp_path / str(n) for n in range(6)]))
    finally:
        sys.setswitchinterval(interval)
    assert results == [expected] * 6


def test_pdfium_is_opened_and_closed_only_under_the_lock(monkeypatch):
    calls = []

    def watch(name):
        real = getattr(pypdfium2.raw, name)

        def watched(*arguments):
            calls.append((name, _raster._PDFIUM_LOCK.locked()))
            return real(*arguments)

        monkeypatch.setattr(pypdfium2.raw, name, watched)

    names = ["FPDF_LoadPage", "FPDF_RenderPageBitmap", "FPDF_ClosePage", "FPDF_CloseDocument"]
    gc.collect()
    for name in [*names, "FPDFBitmap_Destroy"]:
        watch(name)
    card_image(None, (150, 210))
    gc.collect()
    assert {name for name, _ in calls} >= set(names)
    assert all(is_locked for _, is_locked in calls)
