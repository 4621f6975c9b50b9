"""Find the files that the user means, and read the grid of cells in each."""

import bz2
import csv
import gzip
import io
import lzma
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

import charset_normalizer
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet
from python_calamine import CalamineError, CalamineWorkbook

from engine.dataset.schema import TABLES
from engine.errors import UserError

#: Of one file or one zip, unpacked.
MAX_BYTES = 2 * 1024**3

_TEXT = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_PACKED: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_HEADER_WITHIN = 30
_UNREADABLE = (OSError, EOFError, ValueError, csv.Error, zlib.error, lzma.LZMAError, CalamineError)
# Column names that a header row has and a title does not: the plain tables' and Voteview's.
_KNOWN = {name for table in TABLES.values() for name in table.names} | {"congress", "rollnumber", "cast_code"}
_SPELLINGS = {name.replace("_", ""): name for name in _KNOWN}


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


@contextmanager
def discover(paths: Iterable[Path]) -> Iterator[tuple[list[Source], list[str]]]:
    """The sources in these files, folders and zips, and the names of the files that hold no table."""
    sources: list[Source] = []
    others: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:

        def visit(path: Path, label: Path, *, unpacked: bool = False) -> None:
            if path.is_dir():
                for child in sorted(path.iterdir()):
                    if not child.name.startswith((".", "~$", "__MACOSX")):
                        visit(child, label / child.name, unpacked=unpacked)
            elif path.suffix.lower() == ".zip" and not unpacked:
                folder = Path(tempfile.mkdtemp(dir=scratch)) / path.stem
                visit(_unzip(path, folder), label, unpacked=True)
            elif _format(path) in (*_TEXT, *_WORKBOOKS, ".parquet"):
                sources.extend(_sources_in(path, str(label)))
            else:
                others.append(str(label))

        for path in paths:
            if not path.exists():
                raise UserError(f"There is no file or folder {path}.")
            visit(path, Path(path.resolve().name))
        yield sources, others


def read_grid(source: Source) -> pd.DataFrame:
    """The cells under the header, indexed by row number, with column names in the schema's spelling.

    Cells of text files and workbooks stay text, so that `007` is not turned into 7.
    """
    with _reading(source.label):
        if _format(source.path) == ".parquet":
            grid = pyarrow.parquet.read_table(source.path).to_pandas(date_as_object=False)
            grid = grid.reset_index(drop=grid.index.names == [None])
            header, first_row = list(grid.columns), 1
        else:
            header, first_row, grid = _read_text(source) if source.sheet is None else _read_sheet(source)
    names = [_column_name(str(name)) for name in header]
    if repeated := sorted({name for name in names if name and names.count(name) > 1}):
        raise UserError(f"{source.label} has more than one column {', '.join(repeated)}.")
    grid = grid.set_axis(names, axis="columns").set_axis(pd.RangeIndex(first_row, first_row + len(grid)))
    grid = grid.loc[:, [bool(name) for name in names]]
    return grid[~_is_blank(grid)]


def table_named(name: str) -> str | None:
    """The table that a file, folder or sheet is named after: `votes`, `Roll calls`, `votes_2020 (1)`."""
    words = re.findall(r"[a-z]+", re.sub(r"roll[ _-]call", "rollcall", name.lower()))
    tables = {word for word in words if word in TABLES}
    return tables.pop() if len(tables) == 1 else None


@contextmanager
def _reading(label: str) -> Iterator[None]:
    try:
        yield
    except (*_UNREADABLE, zipfile.BadZipFile, RuntimeError) as error:
        raise UserError(f"{label} cannot be read: {str(error).partition(chr(10))[0][:200]}") from error


def _format(path: Path) -> str:
    return (path.with_suffix("") if path.suffix.lower() in _PACKED else path).suffix.lower()


def _refuse_if_large(label: str, size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"{label} is over the limit of {MAX_BYTES // 1024**3} GB unpacked. Split it into several files."
        )


def _unzip(path: Path, folder: Path) -> Path:
    folder.mkdir()
    with _reading(path.name), zipfile.ZipFile(path) as archive:
        _refuse_if_large(path.name, sum(entry.file_size for entry in archive.infolist()))
        archive.extractall(folder)
    return folder


def _sources_in(path: Path, label: str) -> list[Source]:
    _refuse_if_large(label, path.stat().st_size)
    folders = tuple(folder.name for folder in path.absolute().parents[: max(1, len(Path(label).parts) - 1)])
    if _format(path) not in _WORKBOOKS:
        return [Source(path, label, (path.stem,), folders)]
    with _reading(label):
        sheets = CalamineWorkbook.from_path(path).sheet_names
    return [Source(path, f"{label}, sheet {sheet}", (sheet, path.stem), folders, sheet) for sheet in sheets]


def _column_name(written: str) -> str:
    name = re.sub(r"[\W_]+", "_", written.strip().lower()).strip("_")
    return _SPELLINGS.get(name.replace("_", ""), name)


def _known_names(row: Iterable[object]) -> int:
    return len({_column_name(str(cell)) for cell in row} & _KNOWN)


def _read_sheet(source: Source) -> tuple[list[str], int, pd.DataFrame]:
    grid = pd.read_excel(source.path, source.sheet, header=None, dtype="str", engine="calamine", na_filter=False)
    if grid.empty:
        return [], 1, pd.DataFrame()
    position = max(range(min(_HEADER_WITHIN, len(grid))), key=lambda row: _known_names(grid.iloc[row]))
    return list(grid.iloc[position]), position + 2, grid.iloc[position + 1 :]


def _read_text(source: Source) -> tuple[list[str], int, pd.DataFrame]:
    file: IO[bytes]
    with _PACKED.get(source.path.suffix.lower(), open)(source.path, "rb") as file:
        content = file.read(MAX_BYTES + 1)
    _refuse_if_large(source.label, len(content))
    decoded = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise UserError(f"{source.label} is not text that can be read. Save it as CSV in UTF-8.")
    text = str(decoded)

    # The header is the row, under whichever separator, that names the most columns.
    top = list(islice(io.StringIO(text[:200_000], newline=""), _HEADER_WITHIN)) or [""]
    candidates = [
        (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []), position, separator)
        for position, line in enumerate(top)
        for separator in ",;\t|"
    ]
    header, position, separator = max(candidates, key=lambda candidate: _known_names(candidate[0]))
    body = text[sum(map(len, top[: position + 1])) :].encode()
    del content, decoded, text
    if not _known_names(header) or not body.strip():
        return header, 1, pd.DataFrame(columns=range(len(header)), dtype="str")

    uneven: list[pyarrow.csv.InvalidRow] = []

    def on_uneven(row: pyarrow.csv.InvalidRow) -> str:
        if row.text.strip(separator + ' \t"'):
            uneven.append(row)
        return "error" if uneven else "skip"

    names = [str(column) for column in range(len(header))]
    try:
        cells = pyarrow.csv.read_csv(
            pa.BufferReader(body),
            pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=1 << 24),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=on_uneven
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        if not uneven:
            raise
        raise UserError(
            f"{source.label}, row {position + 1 + uneven[0].number} has {uneven[0].actual_columns} cells, and the "
            f"header has {len(header)}. Look for a missing quotation mark, or a {separator!r} outside them."
        ) from None
    grid = cells.to_pandas()
    # A quotation mark that opens a row's last cell and is never closed would swallow the rows below it.
    if len(grid) and body.count(b'"') % 2 and "\n" in grid.iloc[-1, -1]:
        raise UserError(f"{source.label}, row {position + 1 + len(grid)} opens a quotation mark and never closes it.")
    return header, position + 2, grid


def _is_blank(grid: pd.DataFrame) -> pd.Series:
    blank = pd.Series(True, index=grid.index)
    for name in grid:
        cells = grid.loc[blank, name]
        if cells.empty:
            break
        blank[cells.index] = cells.isna() | (cells.astype("str").str.strip() == "")
    return blank
