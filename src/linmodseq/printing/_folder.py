"""A folder of printed files, whose record tells them from the user's own."""

from __future__ import annotations

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import file_digest, sha256
from pathlib import Path
from tempfile import TemporaryFile

from linmodseq._support.arguments import flag
from linmodseq._support.errors import LinmodseqError
from linmodseq._support.files import as_path, replacing
from linmodseq._support.wording import in_words

# A line for each file: its SHA-256, two spaces and its name. Every release must read this format.
_RECORD = ".linmodseq-print"
_NAMES = {
    "images": re.compile(r"\d+-[0-9A-X.]+\.png"),
    "tabletop": re.compile(
        r"(sheet-\d+-\d+x\d+-\d+-cards(-[0-9a-f]{12})?|back-[0-9a-f]{12})\.png|linmodseq-deck\.json"
    ),
}
_MOST_NAMED = 10


class Folder:
    """Where a print goes. ``source`` is the back's picture, which may be in the folder."""

    def __init__(
        self, path: str | os.PathLike[str], format: str, clean: bool | None, source: Path | None
    ) -> None:
        self.path, self._source = as_path("folder", path), source
        if clean is None:
            self._formats_to_clean = {format}
        else:
            self._formats_to_clean = set(_NAMES) if flag("clean", clean) else set()
        if self.path.is_file():
            raise LinmodseqError(f"{self.path} is a file, but the images need a folder")

    @contextmanager
    def printing(self) -> Iterator[Callable[[str, bytes], Path]]:
        """Yield a function that adds a file. The folder changes only once the block succeeds."""
        new: dict[str, str] = {}
        sizes: dict[str, int] = {}
        with TemporaryFile() as spool:  # the largest prints would not fit in memory

            def add(name: str, data: bytes) -> Path:
                new[name], sizes[name] = sha256(data).hexdigest(), spool.write(data)
                return self.path / name

            yield add
            earlier = self._unchanged_files()
            self._refuse_obstacles(new, earlier)
            # Both versions are recorded first, in case the print is killed between two files.
            self._write_record(earlier.items() | new.items())
            spool.seek(0)
            for name, size in sizes.items():
                data = spool.read(size)
                if _digest(self.path / name) != new[name]:
                    with replacing(self.path / name) as file:
                        file.write(data)
        self._clean(new, earlier)

    def _unchanged_files(self) -> dict[str, str]:
        """Return the digests of what earlier prints wrote. A damaged line matches no file."""
        record = self.path / _RECORD
        text = record.read_text("utf-8", "replace") if record.is_file() else ""
        files = {path.name: path for path in self._listing() if not path.is_symlink()}
        return {
            name: digest
            for digest, name in re.findall(r"([0-9a-f]{64})  (.+)", text)
            if name in files and _digest(files[name]) == digest
        }

    def _refuse_obstacles(self, new: Mapping[str, str], earlier: Mapping[str, str]) -> None:
        # Back.png is back.png on macOS and Windows, where the folder may be now or later.
        wanted = {name.casefold(): digest for name, digest in new.items()}
        obstacles = [_RECORD] if (self.path / _RECORD).is_symlink() else []
        for path in self._listing():
            digest = wanted.get(path.name.casefold())
            is_replaceable = path.name in earlier and not self._is_source(path)
            if digest and not is_replaceable and _digest(path) != digest:
                if self._is_source(path):
                    raise LinmodseqError(
                        f"the print would replace your picture {path}; move it, or rename it"
                    )
                obstacles.append(path.name)
        if obstacles:
            raise LinmodseqError(
                f"the print would replace {_listed(obstacles)} in {self.path}, which no print is "
                "recorded as writing or which you have changed; nothing was written, so move what "
                "you want to keep and delete the rest, or print into another folder"
            )

    def _clean(self, new: Mapping[str, str], earlier: Mapping[str, str]) -> None:
        kept, doubtful = {**earlier, **new}, []
        back_formats = _formats_using_back(earlier)
        for path in self._listing():
            formats = back_formats if path.name == "back.png" else _formats_of(path.name)
            is_left_over = path.name not in new and not self._is_source(path)
            if is_left_over and formats and formats <= self._formats_to_clean:
                if path.name in earlier:
                    path.unlink()
                    del kept[path.name]
                elif path.name != "back.png":
                    doubtful.append(path.name)
        self._write_record(kept.items())
        if doubtful:
            warnings.warn(
                f"{self.path} also has {_listed(doubtful)}, which no print is recorded as writing "
                "or which you have changed; check that nothing old goes out with the new print",
                stacklevel=5,
            )

    def _listing(self) -> list[Path]:
        return sorted(self.path.iterdir()) if self.path.exists() else []

    def _is_source(self, path: Path) -> bool:
        return self._source is not None and path.exists() and path.samefile(self._source)

    def _write_record(self, entries: Iterable[tuple[str, str]]) -> None:
        with replacing(self.path / _RECORD) as file:
            file.write("".join(f"{digest}  {name}\n" for name, digest in sorted(entries)).encode())


def _formats_of(name: str) -> set[str]:
    return {format for format, pattern in _NAMES.items() if pattern.fullmatch(name)}


def _formats_using_back(names: Iterable[str]) -> set[str]:
    """A deck by 0.2.0, whose sheets have no digest in their names, uses back.png too."""
    if any(name.endswith("-cards.png") for name in names):
        return {format for name in names for format in _formats_of(name)}
    return {"images"}


def _digest(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _listed(names: list[str]) -> str:
    more = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return in_words(names[:_MOST_NAMED] + more)
