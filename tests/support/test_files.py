"""Replacing a file, and the lock on its folder."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from linmodseq._support import files
from linmodseq._support.files import locked, replacing

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs file modes and folder handles")
WRITER = """
import pathlib, sys
from linmodseq._support.files import locked, replacing
path = pathlib.Path(sys.argv[1])
with locked(path), replacing(path) as file:
    file.write(b"theirs")
    print(flush=True)
    sys.stdin.read()
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_LOCK_WAIT_SECONDS", 0)
    return tmp_path / "game.json"


@pytest.fixture
def writer(path):
    """Another process, which is in the middle of a save until its input is closed."""
    command = [sys.executable, "-c", WRITER, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield process


def write(path, **keywords):
    with replacing(path, **keywords) as file:
        file.write(b"ours")


def names_beside(path):
    return sorted(name for name in os.listdir(path.parent) if "saving" not in name)


def test_a_live_writer_keeps_its_lock_and_its_draft_however_old(path, writer):
    with pytest.raises(TimeoutError, match="Another program is saving"), locked(path):
        pytest.fail("the lock was taken")
    for each in path.parent.iterdir():
        os.utime(each, (0, 0))
    write(path.with_name("other"))
    writer.communicate()
    assert (path.read_text(), names_beside(path)) == ("theirs", ["game.json", "other"])


def test_a_killed_writer_leaves_no_lock_and_its_draft_is_cleared(path, writer):
    writer.kill()
    writer.wait()
    assert any(name.endswith(".tmp") for name in names_beside(path))
    with locked(path):
        write(path)
    assert names_beside(path) == ["game.json"]


def test_what_version_0_2_0_left_is_no_obstacle(path):
    kept = [f".linmodseq-{'0' * 16}.tmp", ".linmodseq-mine.tmp", ".linmodseq.lock"]
    for name in [*kept, f".linmodseq-{'1' * 16}.tmp"]:
        path.with_name(name).touch(0o444 if name == ".linmodseq.lock" else 0o644)
        os.utime(path.with_name(name), (0, 0))
    path.with_name(kept[0]).touch()  # it may still be writing this one
    with locked(path):
        write(path)
    assert names_beside(path) == [*kept, "game.json"]


def test_a_folder_is_listed_once_for_many_files(path, monkeypatch):
    listed = []
    monkeypatch.setattr(os, "listdir", lambda folder: listed.append(folder) or [])
    for name in "abc":
        write(path.with_name(name))
    assert len(listed) == 1


@posix_only
def test_users_share_a_lock_unless_they_cannot_replace_each_others_files(path):
    with locked(path):
        [lock] = path.parent.iterdir()
        assert stat.S_IMODE(lock.stat().st_mode) == 0o666
        path.parent.chmod(0o1777)
        with locked(path):
            assert path.with_name(f".linmodseq-saving-{os.getuid()}.lock").exists()


@posix_only
def test_the_file_is_synced_before_the_rename_and_the_folder_after(path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda at: synced.append((os.fstat(at).st_ino, path.exists())))
    write(path)
    assert synced == [(path.stat().st_ino, False), (path.parent.stat().st_ino, True)]


def test_a_refused_rename_is_tried_again_but_not_for_ever(path, monkeypatch):
    rename, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 8

    def as_on_windows(draft, target):
        if refusals:
            raise refusals.pop()
        return rename(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)
    path.write_text("old")
    with pytest.raises(PermissionError, match=r"Access is denied: .*game\.json"):
        write(path)
    assert (path.read_text(), names_beside(path), len(refusals)) == ("old", ["game.json"], 2)
    write(path)
    assert path.read_text() == "ours"


def test_a_read_only_file_is_kept_and_a_file_like_it_can_be_written(path):
    path.write_text("old")
    path.chmod(0o400)
    with pytest.raises(PermissionError, match=r"read-only: .*game\.json"):
        write(path)
    copy = path.with_name("copy")
    write(copy, like=path)
    write(copy)
    assert (path.read_text(), copy.stat().st_mode & 0o077) == ("old", path.stat().st_mode & 0o077)
