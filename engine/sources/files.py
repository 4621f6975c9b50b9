"""Find the files that the user means, in folders and zips."""

import bz2
import csv
import gzip
import lzma
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from python_calamine import CalamineError, CalamineWorkbook

from engine.dataset.schema import TABLES
from engine.errors import UserError
from engine.sources import limits

TEXT = (".csv", ".tsv", ".txt")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
FORMATS = (*TEXT, *WORKBOOKS, *JSON, ".parquet", ".xml", ".pkl")
PACKED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_UNREADABLE = (OSError, EOFError, ValueError, RuntimeError, SyntaxError, csv.Error, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class Source:
    """A file, or one sheet of a workbook."""

    path: Path
    #: Its name in messages, starting from the path that the user gave.
    label: str
    #: The sheet's name and the file's, which may say which table it is. So may its folders', from the nearest.
    names: tuple[str, ...]
    folders: tuple[str, ...]
    sheet: str | None = None

    @property
    def format(self) -> str:
        return _format(self.path)

    def open(self) -> IO[bytes]:
        return PACKED.get(self.path.suffix.lower(), open)(self.path, "rb")

    def content(self) -> bytes:
        with reading(self.label), self.open() as file:
            content = file.read(limits.MAX_DOCUMENT + 1) if self.path.suffix.lower() in PACKED else file.read()
        limits.refuse_bytes(self.label, len(content), limits.MAX_DOCUMENT)
        return content


@contextmanager
def discover(paths: Iterable[Path], within: str = "") -> Iterator[tuple[list[Source], list[str]]]:
    """The sources in these files, folders and zips, and the names of the files of no known format.

    Of a zip, only the files whose paths match the pattern `within` are unpacked.
    """
    sources: list[Source] = []
    others: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:

        def visit(path: Path, label: Path, *, unpacked: bool = False) -> None:
            if path.is_dir():
                for child in sorted(path.iterdir()):
                    if not child.name.startswith((".", "~$", "__MACOSX")):
                        visit(child, label / child.name, unpacked=unpacked)
            elif path.suffix.lower() == ".zip" and not unpacked:
                folder = Path(tempfile.mkdtemp(dir=scratch)) / path.stem.lstrip(".")
                visit(_unzip(path, folder, within), label, unpacked=True)
            elif _format(path) in FORMATS:
                sources.extend(_sources_in(path, str(label)))
            else:
                others.append(str(label))

        for path in paths:
            if not path.exists():
                raise UserError(f"There is no file or folder {path}.")
            visit(path, Path(path.resolve().name))
        yield sources, others


def table_named(name: str) -> str | None:
    """The table that a file, folder or sheet is named after: `votes`, `Roll calls`, `votes_2020 (1)`."""
    words = re.findall(r"[a-z]+", re.sub(r"roll[ _-]call", "rollcall", name.lower()).replace("tweets", "statements"))
    tables = {word for word in words if word in TABLES and TABLES[word].plain}
    return tables.pop() if len(tables) == 1 else None


@contextmanager
def reading(label: str) -> Iterator[None]:
    try:
        yield
    except (*_UNREADABLE, CalamineError, zipfile.BadZipFile) as error:
        raise UserError(f"{label} cannot be read: {str(error).partition(chr(10))[0][:200]}") from error


@contextmanager
def shaped_as(publisher: str, label: str) -> Iterator[None]:
    """For the picking apart of a publisher's document, in which a field may be missing or of another type."""
    try:
        yield
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        problem = f"it has no field {error}" if isinstance(error, KeyError) else "a field is not as expected"
        raise UserError(f"{label} looks like {publisher}, but {problem}. Download it again.") from error


def _format(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in PACKED else path).suffix.lower()


def _unzip(path: Path, folder: Path, within: str) -> Path:
    """`extractall` keeps every entry inside the folder, and reads no more of one than it declares."""
    folder.mkdir(exist_ok=True)
    with reading(path.name), zipfile.ZipFile(path) as archive:
        entries = [entry for entry in archive.infolist() if re.search(within, entry.filename)]
        limits.refuse_bytes(path.name, sum(entry.file_size for entry in entries), limits.MAX_UNPACKED)
        for entry in entries:
            limits.refuse_bytes(f"{path.name}/{entry.filename}", entry.file_size, limits.MAX_BYTES)
        if len(entries) > limits.MAX_FILES:
            raise UserError(f"{path.name} is over the limit of {limits.MAX_FILES:,} files. Split it into several.")
        archive.extractall(folder, entries)
    return folder


def _sources_in(path: Path, label: str) -> list[Source]:
    is_whole = _format(path) not in (*TEXT, ".parquet")
    limits.refuse_bytes(label, path.stat().st_size, limits.MAX_DOCUMENT if is_whole else limits.MAX_BYTES)
    folders = tuple(folder.name for folder in path.absolute().parents[: max(1, len(Path(label).parts) - 1)])
    if _format(path) not in WORKBOOKS:
        return [Source(path, label, (path.stem,), folders)]
    with reading(label):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                limits.refuse_bytes(label, sum(entry.file_size for entry in archive.infolist()), limits.MAX_DOCUMENT)
        sheets = CalamineWorkbook.from_path(path).sheet_names
    return [Source(path, f"{label}, sheet {sheet}", (sheet, path.stem), folders, sheet) for sheet in sheets]
