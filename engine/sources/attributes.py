"""Columns of the user's own for the members, such as caucus."""

from pathlib import Path

import pandas as pd

from engine.dataset.schema import TABLES
from engine.dataset.storage import editing
from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.sources.files import discover
from engine.sources.grids import read_grid

MAX_ATTRIBUTES = 50

_KEYS = ("member_id", "icpsr", "name")


def add_attributes(name: str, path: str | Path, *, session: str | int | None = None) -> pd.DataFrame:
    """Store a file's other columns for the members that it names, and return how many have a value in each.

    A row holds for `session`, else for the file's own `session` column, else for every session. A blank cell removes
    a value. No run is made stale.
    """
    dataset = Dataset(name)
    with discover([Path(path)]) as (sources, _):
        tables = [source for source in sources if source.format not in (".xml", ".pkl")]
        if len(grids := [grid for grid in map(read_grid, tables) if len(grid)]) != 1:
            raise UserError(
                f"{Path(path).name} must hold one table, with a header and at least one row, as CSV, Excel or Parquet."
            )
    rows = grids[0].astype("str").apply(lambda cells: cells.str.strip()).replace("", None)
    key = next((key for key in _KEYS if key in rows), None)
    own = [column for column in rows if column not in TABLES["members"].names]
    if key is None or not 1 <= len(own) <= MAX_ATTRIBUTES:
        raise UserError(
            f"{Path(path).name} needs a column {' or '.join(_KEYS)}, and from 1 to {MAX_ATTRIBUTES} of your own, such "
            f"as caucus. Its columns are {', '.join(rows.columns[:10])}."
        )
    rows["session"] = rows["session"].map(dataset.session, na_action="ignore") if "session" in rows else None
    if session is not None:
        label = dataset.session(session)
        rows = rows[rows["session"].fillna(label) == label].assign(session=label)

    with editing(name) as manifest:
        members = manifest.read("members")
        values = _by_seat(rows, members, key, own)
        for column in own:
            members[column] = members[column] if column in members else pd.Series(dtype="str")
            members.loc[values.index, column] = _one_spelling(values[column])
        for label in members.loc[values.index, "session"].unique():
            part = members[members["session"] == label]
            kept = sorted(part.drop(columns=TABLES["members"].names).dropna(axis="columns", how="all"))
            manifest.write("members", label, part[[*TABLES["members"].names, *kept]].reset_index(drop=True))
    people = values.notna().groupby(members["member_id"]).any().sum()
    return people.rename_axis("attribute").reset_index(name="members")


def _by_seat(rows: pd.DataFrame, members: pd.DataFrame, key: str, own: list[str]) -> pd.DataFrame:
    """The rows' values, indexed as the members that they name."""

    def spelt(cells: pd.Series) -> pd.Series:
        return cells.astype("str").str.casefold().str.replace(r"\.0+$", "", regex=True)

    seats = pd.DataFrame({"_key": spelt(members[key]), "_session": members["session"], "_id": members["member_id"]})
    typed = rows[["session", *own]].assign(_key=spelt(rows[key]), _row=rows.index)
    found = typed.merge(seats.dropna().reset_index(names="_seat"))
    found = found[found["session"].isna() | (found["session"] == found["_session"])]
    faults = {
        "names no member": rows.index.difference(found["_row"]),
        "names two members. Give their member_id": found["_row"][found.groupby("_row")["_id"].transform("nunique") > 1],
    }
    found = found.assign(**{column: _one_spelling(found[column]) for column in own}).drop_duplicates(["_seat", *own])
    repeats = found["_row"][found.duplicated("_seat")]
    faults["repeats a member with another value. Give each group a column of its own"] = repeats
    for fault, numbers in faults.items():
        if len(numbers):
            raise UserError(f"Row {min(numbers)}, {rows[key][min(numbers)]!r}, {fault}. Nothing was stored.")
    if found.empty:
        raise UserError("The file has no row for this session.")
    return found.set_index("_seat")[own].astype("str")


def _one_spelling(values: pd.Series) -> pd.Series:
    """`Blue Dog` and `blue dog` are one group."""
    return values.groupby(values.astype("str").str.casefold()).transform("first")
