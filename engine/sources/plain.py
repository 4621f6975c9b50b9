"""The plain tables, as CSV, Excel, Parquet or JSON."""

import pandas as pd

from engine.dataset.merge import Batch
from engine.dataset.schema import TABLES
from engine.sources import aliases, questions, statements, wide
from engine.sources.files import Source, table_named
from engine.sources.intake import Intake


def table_of(source: Source, grid: pd.DataFrame) -> str | None:
    """The table that a source is named after, else the only one whose columns it has, else its folder's."""
    if named := next(filter(None, map(table_named, source.names)), None):
        return named
    columns = {name: set(aliases.renamed(name, grid.head(0))) for name, table in TABLES.items() if table.plain}
    fitting = [name for name, own in columns.items() if set(TABLES[name].required) <= own]
    # These need only columns that other tables have as well.
    fitting = [
        name
        for name in fitting
        if name not in ("bills", "amendments", "titles") or columns[name] <= set(TABLES[name].names)
    ]
    for preferred in ("statements", "bills"):
        fitting = [preferred] if preferred in fitting and set(fitting) <= {preferred, "accounts", "titles"} else fitting
    if len(fitting) == 1:
        return fitting[0]
    if not fitting and wide.is_wide(grid):
        return "votes"
    named = next(filter(None, map(table_named, source.folders)), None)
    return named if named and columns[named] & set(TABLES[named].names) else None


def read(table: str, grid: pd.DataFrame, source: str, intake: Intake) -> Batch:
    if table == "statements":
        return statements.read(grid, source, intake)
    _, rows = intake.read(table, aliases.renamed(table, grid), source)
    return table, questions.complete(rows) if table == "rollcalls" else rows
