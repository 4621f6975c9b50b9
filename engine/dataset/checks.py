"""Turn a table as it was read into the schema's types, or say which cell is wrong."""

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_float_dtype, is_numeric_dtype

from engine.dataset.dates import AmbiguousDates, localise, parse_dates, parse_times
from engine.dataset.report import Report
from engine.dataset.schema import DTYPES, Column, Table, bill_id
from engine.errors import UserError

_FLAGS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)
# What R, Stata and spreadsheets write for a missing value.
_MISSING = ("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "None", "NaT", ".", "-")
_EXPECTED = {
    "integer": "a whole number",
    "number": "a number",
    "flag": "true or false",
    "date": "a date such as 2020-03-25",
    "time": "a time such as 2020-03-25 14:30",
}


def check(table: Table, raw: pd.DataFrame, *, source: str, report: Report, timezone: str = "UTC") -> pd.DataFrame:
    """The rows of `raw` in the schema's columns and types. Its index holds each row's number in `source`."""
    if missing := [name for name in table.required if name not in raw]:
        raise UserError(f"{source} has no column {', '.join(missing)}. It needs {', '.join(table.required)}.")
    own = [name for name in raw if name not in table.names]
    if own and not table.open:
        report.note(f"{table.name}: columns that are not part of the table were left out: {', '.join(own)}.")
    columns = [*table.columns, *(Column(name) for name in own if table.open)]
    checked = pd.DataFrame(
        {
            column.name: convert(raw[column.name], column, source=source, timezone=timezone).array
            if column.name in raw
            else pd.Series(index=raw.index, dtype=DTYPES[column.type]).array
            for column in columns
        },
        raw.index,
    )
    for column in columns:
        if column.skip_blank:
            checked = report.keep(table.name, checked, checked[column.name].notna(), f"with no {column.name}")
    for name in table.required:
        need_filled(checked[name], source)
    return checked


def need_filled(cells: pd.Series, source: str) -> None:
    if cells.hasnans:
        place = _place(source, cells.index, int(cells.isna().argmax()))
        raise UserError(f"{place}: {cells.name} is empty, and every row needs one.")


def convert(cells: pd.Series, column: Column, *, source: str, timezone: str = "UTC") -> pd.Series:
    """One column in its type. Each distinct value is read once, which is what makes millions of votes quick."""
    dtype = DTYPES[column.type]
    if column.type == "text":
        return _as_text(cells)
    if column.type in ("date", "time") and is_datetime64_any_dtype(cells):
        if column.type == "date":
            return cells.dt.tz_localize(None).dt.normalize().astype(dtype)
        return (cells.dt.tz_convert("UTC") if cells.dt.tz else localise(cells, timezone)).astype(dtype)

    codes, distinct = pd.factorize(cells)
    written = _as_text(pd.Series(distinct)).str.normalize("NFKC")
    # A member's party may really be NA or None.
    if not (column.name == "party" and column.required):
        written = written.mask(written.isin(_MISSING))
    written = written.dropna()

    def refuse(position: int, problem: str) -> UserError:
        place = _place(source, cells.index, int(np.argmax(codes == position)))
        return UserError(f"{place}, column {column.name}: {written[position][:60]!r} {problem}.")

    try:
        values = _read(written, column, timezone)
    except AmbiguousDates as doubt:
        raise refuse(doubt.position, "may have its day or its month first. Write dates as 2020-03-25") from None
    if values.hasnans:
        expected = _EXPECTED.get(column.type) or "one of " + ", ".join(column.choices)
        raise refuse(values.isna().idxmax(), f"is not {expected}")
    values = values.astype(dtype).reindex(range(len(distinct)))
    return pd.Series(values.array.take(codes, allow_fill=True), index=cells.index)


def _place(source: str, rows: pd.Index, position: int) -> str:
    """Rows that were gathered from many files are indexed by `file`."""
    return rows[position] if rows.name == "file" else f"{source}, row {rows[position]}"


def _as_text(cells: pd.Series) -> pd.Series:
    if is_float_dtype(cells) and (cells.dropna() % 1 == 0).all():
        cells = cells.astype("Int64")
    text = cells.astype("str")
    if not (is_numeric_dtype(cells) or is_bool_dtype(cells)):
        text = text.str.strip()
    return text.mask(text == "")


def _read(written: pd.Series, column: Column, timezone: str) -> pd.Series:
    match column.type:
        case "label":
            return written.str.replace(r"^(\d+)\.0$", r"\1", regex=True)
        case "bill":
            return written.map(bill_id)
        case "choice":
            spellings = {typed: value for value, others in column.choices.items() for typed in (value, *others)}
            return written.str.lower().map(spellings)
        case "flag":
            return written.str.lower().map(_FLAGS)
        case "integer":
            ungrouped = written.str.replace(r"^([1-9]\d{0,2})[,. ']([0-9]{3})$", r"\1\2", regex=True)
            number = pd.to_numeric(ungrouped, errors="coerce")
            return number.where((number % 1 == 0) & (number.abs() < 2**53))
        case "number":
            # These columns lie between -1 and 1, so a comma can only be a decimal mark.
            number = pd.to_numeric(written.str.replace(",", ".").str.replace("\u2212", "-"), errors="coerce")
            return number.where(number.abs() < np.inf)
        case "date":
            return parse_dates(written)
        case _:
            return parse_times(written, timezone)
