"""Printing into a folder that already has files."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

from linmodseq import LinmodseqError, Pack, printing
from linmodseq._cli import main
from linmodseq.printing import _raster

TWO, THREE = Pack(2, 1), Pack(3, 1)
RECORD, DECK = ".linmodseq-print", "linmodseq-deck.json"
images = partial(printing.images, size=(150, 210), bleed=0)
posix = pytest.mark.skipif(os.name != "posix", reason="making links needs no privilege on POSIX")


def names(folder):
    return {path.name for path in folder.iterdir() if not path.name.startswith(".")}


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def addresses(folder):
    [deck] = json.loads((folder / DECK).read_text())["ObjectStates"]
    return deck["CustomDeck"]["1"]["FaceURL"], deck["CustomDeck"]["1"]["BackURL"]


def deck_files(folder):
    return {DECK, *(address.rpartition("/")[2] for address in addresses(folder))}


def assert_refused(folder, message, write, pack=THREE, **options):
    before = contents(folder)
    with pytest.raises(LinmodseqError, match=message):
        write(pack, folder, **options)
    assert contents(folder) == before


@pytest.mark.parametrize("clean", [None, True, False])
def test_own_and_edited_files_are_named_and_nothing_is_written(clean, tmp_path):
    images(TWO, tmp_path)
    (tmp_path / "2-1.png").write_bytes(b"retouched")
    (tmp_path / "3-2.png").mkdir()
    (tmp_path / "back.png").write_bytes(b"mine")
    message = "replace 2-1.png, 3-2.png and back.png in"
    assert_refused(tmp_path, message, images, backs=True, color=True, clean=clean)


@pytest.mark.parametrize("pattern", ["sheet-*", "back-*", DECK])
def test_an_edited_deck_is_not_replaced(pattern, tmp_path):
    printing.tabletop(THREE, tmp_path)
    [path] = tmp_path.glob(pattern)
    path.write_bytes(b"retouched")
    assert_refused(tmp_path, path.name, printing.tabletop)


def test_names_that_differ_only_in_case_are_one_name(tmp_path):
    (tmp_path / "Back.PNG").write_bytes(b"mine")
    assert_refused(tmp_path, "replace Back.PNG", images, backs=True)


@posix
@pytest.mark.parametrize("name", ["1-0.png", RECORD])
@pytest.mark.parametrize("is_dangling", [False, True])
def test_nothing_is_written_through_a_link(name, is_dangling, tmp_path):
    images(TWO, folder := tmp_path / "shop")
    (folder / name).rename(outside := tmp_path / "outside")
    (folder / name).symlink_to(outside)
    if is_dangling:
        outside.unlink()
    assert_refused(folder, f"replace {name}", images, color=True)


@posix
def test_a_link_to_the_right_bytes_stays_and_the_folder_may_be_a_link(tmp_path):
    images(TWO, tmp_path / "real")
    (folder := tmp_path / "shop").symlink_to("real")
    (folder / "2-1.png").rename(tmp_path / "outside")
    (folder / "2-1.png").symlink_to(tmp_path / "outside")
    images(THREE, folder)
    with pytest.warns(UserWarning, match="also has 2-1.png,"):
        images(THREE, folder, cards="0")
    assert names(folder) == {"1-0.png", "2-1.png"}
    assert (folder / "2-1.png").is_symlink()


@pytest.mark.parametrize("damage", [b"", b"\xff\x00 junk\n", b"0" * 64 + b"  1-0.png\n"])
def test_a_damaged_record_loses_nothing_and_the_same_print_mends_it(damage, tmp_path):
    images(THREE, tmp_path)
    (tmp_path / RECORD).write_bytes(damage)
    assert_refused(tmp_path, "1-0.png, 2-1.png and 3-2.png", images, color=True)
    images(THREE, tmp_path)
    images(TWO, tmp_path, color=True)
    assert names(tmp_path) == {"1-0.png", "2-1.png"}


def test_only_unchanged_files_of_an_earlier_print_are_removed(tmp_path):
    images(Pack(5, 1), folder := tmp_path / "shop", backs=True)
    (folder / "3-2.png").write_bytes(b"retouched")
    shutil.copy(folder / "1-0.png", folder / "9-9.png")
    (folder / "notes.txt").write_text("mine")
    (folder / "4-3.png").rename(outside := tmp_path / "4-3.png")
    (folder / RECORD).write_text((folder / RECORD).read_text().replace("  4-3", "  ../4-3"))
    with pytest.warns(UserWarning, match="also has 3-2.png and 9-9.png,") as caught:
        images(TWO, folder)
    assert caught[0].filename == __file__
    assert names(folder) == {"1-0.png", "2-1.png", "3-2.png", "9-9.png", "notes.txt"}
    assert outside.exists()


def test_images_and_a_deck_share_a_folder_unless_it_is_cleaned(tmp_path):
    images(THREE, tmp_path, backs=True)
    printing.tabletop(THREE, tmp_path)
    printing.tabletop(TWO, tmp_path)
    assert names(tmp_path) == {"1-0.png", "2-1.png", "3-2.png", "back.png", *deck_files(tmp_path)}
    images(TWO, tmp_path)
    assert names(tmp_path) == {"1-0.png", "2-1.png", *deck_files(tmp_path)}
    images(TWO, tmp_path, clean=True)
    assert names(tmp_path) == {"1-0.png", "2-1.png"}


def test_the_command_keeps_cleans_and_refuses(tmp_path, capsys):
    def run(pack, *options):
        return main(["print", pack, str(tmp_path), "--format", *options])

    assert run("mod-3-mult-1", "images") == run("mod-2-mult-1", "images", "--no-clean") == 0
    assert names(tmp_path) == {"1-0.png", "2-1.png", "3-2.png"}
    assert run("mod-2-mult-1", "tabletop", "--clean") == 0
    assert names(tmp_path) == deck_files(tmp_path)
    (tmp_path / "back.png").write_bytes(b"mine")
    assert run("mod-2-mult-1", "images", "--backs") == 2
    assert capsys.readouterr().err.startswith("linmodseq: the print would replace back.png in")


def test_the_backs_picture_may_be_in_the_folder(tmp_path):
    *_, back = images(TWO, tmp_path, backs=True)
    picture = back.read_bytes()
    assert_refused(tmp_path, "your picture", images, backs=back, size=(200, 280))
    printing.tabletop(TWO, tmp_path, backs=back, clean=True)
    assert names(tmp_path) == {"back.png", *deck_files(tmp_path)}
    assert back.read_bytes() == picture


def test_a_print_interrupted_while_drawing_changes_nothing(tmp_path, monkeypatch):
    def interrupt_at_the_back(label, *arguments, draw=_raster.card_image):
        if label is None:
            raise KeyboardInterrupt
        return draw(label, *arguments)

    images(THREE, tmp_path)
    before = contents(tmp_path)
    monkeypatch.setattr(_raster, "card_image", interrupt_at_the_back)
    with pytest.raises(KeyboardInterrupt):
        images(TWO, tmp_path, color=True, backs=True)
    assert contents(tmp_path) == before


def test_a_print_killed_between_two_files_is_no_obstacle(tmp_path):
    images(Pack(4, 1), tmp_path)
    code = """if True:
        import os, sys
        from linmodseq import Pack, printing
        def kill(event, arguments):
            if event == "os.rename" and str(arguments[1]).endswith("2-1.png"):
                os._exit(9)
        sys.addaudithook(kill)
        printing.images(Pack(3, 1), sys.argv[1], size=(200, 280), bleed=0)
    """
    assert subprocess.run([sys.executable, "-c", code, tmp_path], timeout=120).returncode == 9
    images(TWO, tmp_path, color=True)
    assert names(tmp_path) == {"1-0.png", "2-1.png"}


@pytest.fixture
def old(tmp_path):
    """A deck, and then images with a back, as version 0.2.0 printed them."""
    return shutil.copytree(Path(__file__).parents[1] / "data" / "print-0.2.0", tmp_path / "old")


def test_a_folder_from_0_2_0_is_replaced_format_by_format(old):
    printing.tabletop(THREE, old)
    assert names(old) == {"1-0.png", "2-1.png", "back.png", *deck_files(old)}
    images(TWO, old, cards="0", color=True)
    assert names(old) == {"1-0.png", *deck_files(old)}


def test_a_deck_from_0_2_0_keeps_its_back_until_it_is_replaced(old):
    images(TWO, old, cards="1")
    assert names(old) == {"1-1.png", *deck_files(old)}
    (old / "1-1.png").unlink()
    printing.tabletop(THREE, old)
    assert names(old) == deck_files(old)


def test_a_folder_from_0_2_0_is_cleaned_but_for_what_was_edited(old):
    (old / "2-1.png").write_bytes(b"retouched")
    assert_refused(old, "replace 2-1.png in", images, backs=True)
    with pytest.warns(UserWarning, match="also has 2-1.png,"):
        images(TWO, old, cards="1", clean=True)
    assert names(old) == {"1-1.png", "2-1.png"}


@pytest.mark.parametrize("base_url", [None, "https://example.org/cards"])
def test_a_tabletop_image_has_a_new_address_exactly_when_it_changes(base_url, tmp_path):
    def printed(**options):
        printing.tabletop(TWO, tmp_path / "deck", base_url=base_url, **options)
        assert names(tmp_path / "deck") == deck_files(tmp_path / "deck")
        return addresses(tmp_path / "deck")

    results = [printed(), printed(cards="1 0"), printed(color=True)]
    for colour in ("red", "blue"):
        Image.new("RGB", (50, 70), colour).save(tmp_path / "mine.png")
        results.append(printed(backs=tmp_path / "mine.png"))
    faces, backs = zip(*results, strict=True)
    assert [faces.index(face) for face in faces] == [0, 1, 2, 0, 0]
    assert [backs.index(back) for back in backs] == [0, 0, 0, 3, 4]
