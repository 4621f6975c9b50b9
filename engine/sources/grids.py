"""The cells of a table, under its header. They stay text, so that `007` is not turned into 7."""

import csv
import io
import json
import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

from engine.dataset.schema import TABLES
from engine.errors import UserError
from engine.sources import aliases, limits
from engine.sources.files import JSON, Source, reading

_HEADER_WITHIN = 30
#: The encoding is judged on this much. A larger file's cells are held as categories, in a tenth of the memory.
_SAMPLE = 32 * 1024**2
# Column names that a header row has and a title does not: the plain tables', Voteview's and LegiScan's.
_KNOWN = {name for table in TABLES.values() for name in table.names} | aliases.EVERY
_KNOWN |= {"congress", "rollnumber", "cast_code", "bill_id", "people_id", "roll_call_id"}
_SPELLINGS = {name.replace("_", ""): name for name in sorted(_KNOWN, key=lambda name: name not in aliases.EVERY)}


def read_grid(source: Source) -> pd.DataFrame:
    """Indexed by row number, with column names in the schema's spelling."""
    if source.format in JSON:
        return grid_of(read_json(source), source)
    with reading(source.label):
        if source.format == ".parquet":
            return _tidied(*_read_parquet(source), source)
        return _tidied(*(_read_text(source) if source.sheet is None else _read_sheet(source)), source)


def read_json(source: Source) -> Any:
    """A file with one record a line comes back as a list."""
    content = source.content()
    with reading(source.label):
        if source.format == ".json":
            return json.loads(content)
        return [json.loads(line) for line in content.splitlines() if line.strip()]


def is_records(document: Any) -> bool:
    return isinstance(document, list) and all(isinstance(record, dict) for record in document)


def grid_of(document: Any, source: Source) -> pd.DataFrame:
    """A list of records as a grid. Anything else has no columns."""
    records = pd.DataFrame(document if is_records(document) else [], dtype=object)
    known = [name for name in records if _known_names([name])]
    return _tidied(known, 1, as_text(records[known]), source)


def as_text(records: pd.DataFrame) -> pd.DataFrame:
    """JSON's values, whatever their types."""
    return records.map(str, na_action="ignore").astype("str")


def _tidied(header: list[str], first_row: int, grid: pd.DataFrame, source: Source) -> pd.DataFrame:
    names = pd.Index([_column_name(str(name)) for name in header], dtype="str")
    if repeated := sorted(set(names[names.duplicated()]) - {""}):
        raise UserError(f"{source.label} has more than one column {', '.join(repeated)}.")
    grid = grid.set_axis(names, axis="columns").set_axis(pd.RangeIndex(first_row, first_row + len(grid)))
    grid = grid.loc[:, names != ""]
    blank = _is_blank(grid)
    return grid[~blank] if blank.any() else grid


def _column_name(written: str) -> str:
    name = re.sub(r"[\W_]+", "_", written.strip().lower()).strip("_")
    return _SPELLINGS.get(name.replace("_", ""), name)


def _known_names(row: Iterable[object]) -> int:
    return len({_column_name(str(cell)) for cell in row} & _KNOWN)


def _read_parquet(source: Source) -> tuple[list[str], int, pd.DataFrame]:
    about = pyarrow.parquet.read_metadata(source.path)
    limits.refuse_rows(source.label, about.num_rows)
    size = sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups))
    limits.refuse_bytes(source.label, size, limits.MAX_BYTES)
    grid = pyarrow.parquet.read_table(source.path).to_pandas(date_as_object=False)
    grid = grid.reset_index(drop=grid.index.names == [None])
    return list(grid.columns), 1, grid


def _read_sheet(source: Source) -> tuple[list[str], int, pd.DataFrame]:
    grid = pd.read_excel(source.path, source.sheet, header=None, dtype="str", engine="calamine", na_filter=False)
    if grid.empty:
        return [], 1, pd.DataFrame()
    position = max(range(min(_HEADER_WITHIN, len(grid))), key=lambda row: _likeness(list(grid.iloc[row])))
    return list(grid.iloc[position]), position + 2, grid.iloc[position + 1 :]


def _likeness(row: list[str]) -> tuple[int, int]:
    """To a header. Where votes have a column for each roll call, a header knows only one name, as a title might."""
    known = _known_names(row)
    return known, known and sum(bool(cell.strip()) for cell in row)


def _read_text(source: Source) -> tuple[list[str], int, pd.DataFrame]:
    with source.open() as file:
        sample, size, lines, quotes = file.read(_SAMPLE) + file.readline(_SAMPLE), 0, 0, 0
        chunk = sample
        while chunk:
            size, lines, quotes = size + len(chunk), lines + chunk.count(b"\n"), quotes + chunk.count(b'"')
            limits.refuse_bytes(source.label, size, limits.MAX_BYTES)
            limits.refuse_rows(source.label, lines - 1)
            chunk = file.read(_SAMPLE)
    decoded = charset_normalizer.from_bytes(sample, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if decoded is None:
        raise UserError(f"{source.label} is not text that can be read. Save it as CSV in UTF-8.")
    text = str(decoded)

    # The header is the row, under whichever separator, that names the most columns.
    top = list(islice(io.StringIO(text[:500_000], newline=""), _HEADER_WITHIN)) or [""]
    candidates = [
        (next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), []), position, separator)
        for position, line in enumerate(top)
        for separator in ",;\t|"
    ]
    header, position, separator = max(candidates, key=lambda candidate: _likeness(candidate[0]))
    above = "".join(top[: position + 1])
    if not _known_names(header) or not text[len(above) :].strip():
        return header, 1, pd.DataFrame(columns=range(len(header)), dtype="str")

    uneven: list[pyarrow.csv.InvalidRow] = []

    def on_uneven(row: pyarrow.csv.InvalidRow) -> str:
        if row.text.strip(separator + ' \t"'):
            uneven.append(row)
        return "error" if uneven else "skip"

    names = [str(column) for column in range(len(header))]
    cell = pa.dictionary(pa.int32(), pa.string()) if size > _SAMPLE else pa.large_string()
    try:
        with source.open() as file:
            cells = pyarrow.csv.read_csv(
                file,
                pyarrow.csv.ReadOptions(
                    column_names=names,
                    skip_rows=position + 1,
                    encoding=decoded.encoding,
                    use_threads=False,
                    block_size=1 << 24,
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=separator,
                    newlines_in_values=True,
                    ignore_empty_lines=False,
                    invalid_row_handler=on_uneven,
                ),
                pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, cell)),
            )
    except pa.ArrowInvalid:
        if not uneven:
            raise
        raise UserError(
            f"{source.label}, row {uneven[0].number} has {uneven[0].actual_columns} cells, and the "
            f"header has {len(header)}. Look for a missing quotation mark, or a {separator!r} outside them."
        ) from None
    grid = cells.to_pandas()
    # A quotation mark that opens a row's last cell and is never closed would swallow the rows below it.
    if len(grid) and (quotes - above.count('"')) % 2 and "\n" in grid.iloc[-1, -1]:
        raise UserError(f"{source.label}, row {position + 1 + len(grid)} opens a quotation mark and never closes it.")
    return header, position + 2, grid


def _is_blank(grid: pd.DataFrame) -> np.ndarray:
    blank = np.ones(len(grid), bool)
    for name in grid:
        if not blank.any():
            break
        codes, distinct = pd.factorize(grid[name].array[blank])
        # A missing cell has the last code.
        blank[blank] = np.append(pd.Series(distinct).astype("str").str.strip() == "", True)[codes]
    return blank
