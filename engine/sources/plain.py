"""The plain tables, as CSV, Excel or Parquet."""

import pandas as pd

from engine.dataset.checks import check
from engine.dataset.merge import Batch
from engine.dataset.report import Report
from engine.dataset.schema import TABLES
from engine.errors import UserError
from engine.sources import questions
from engine.sources.files import Source, table_named


def table_of(source: Source, grid: pd.DataFrame) -> str | None:
    """The table that a source is named after, else the only one whose columns it has, else its folder's."""
    if named := next(filter(None, map(table_named, source.names)), None):
        return named
    fitting = [name for name, table in TABLES.items() if set(table.required) <= set(grid) and name != "icpsr_ids"]
    # These two need only columns that other tables have as well.
    fitting = [name for name in fitting if name not in ("bills", "amendments") or set(grid) <= set(TABLES[name].names)]
    if len(fitting) == 1:
        return fitting[0]
    named = next(filter(None, map(table_named, source.folders)), None)
    return named if named and set(grid) & set(TABLES[named].names) else None


def read(table: str, grid: pd.DataFrame, *, source: str, report: Report, timezone: str) -> Batch:
    if table == "statements" and not {"member_id", "handle"} & set(grid):
        raise UserError(f"{source} needs a column member_id or handle, to say who made each statement.")
    report.read[table] += len(grid)
    rows = check(TABLES[table], grid, source=source, report=report, timezone=timezone)
    return table, questions.complete(rows) if table == "rollcalls" else rows
