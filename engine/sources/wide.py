"""Votes with a row for each member and a column for each roll call."""

import re

import pandas as pd

from engine.dataset.checks import convert
from engine.dataset.merge import Batch
from engine.dataset.schema import ROLLCALL_KEY, TABLES, Column
from engine.errors import UserError
from engine.sources import aliases
from engine.sources.intake import Intake

#: `12`, `Roll 12`, `V12`, and R's `X12`.
_ROLL = re.compile(r"(?:(?:roll_?call|roll|rc|vote|v|x|r)_?(?:no_?)?)?(\d{1,12})(?:_0)?")
_VOTE = next(column for column in TABLES["votes"].columns if column.name == "vote")


def is_wide(grid: pd.DataFrame) -> bool:
    names = set(aliases.renamed("votes", grid.head(0)))
    return bool({"member_id", "name"} & names) and not {"roll", "vote"} & names and any(map(_ROLL.fullmatch, names))


def read(grid: pd.DataFrame, source: str, intake: Intake) -> Batch:
    """The dataset must already hold the members and roll calls, which say each vote's session and chamber."""
    grid = aliases.renamed("votes", grid)
    rolls = {name: int(found[1]) for name in grid if (found := _ROLL.fullmatch(name))}
    if strays := [name for name in grid if name not in rolls and name not in TABLES["members"].names]:
        intake.report.note(f"{source}: columns that name no roll call were left out: {', '.join(strays[:10])}.")
    cells = {name: convert(grid[name], Column(name, "choice", choices=_VOTE.choices), source=source) for name in rolls}
    votes = pd.DataFrame(cells).rename_axis("row").melt(var_name="column", value_name="vote", ignore_index=False)
    votes = votes.reset_index().assign(roll=lambda rows: rows["column"].map(rolls))
    intake.report.read["votes"] += len(votes)
    votes = intake.report.keep("votes", votes, votes["vote"].notna(), "with no vote")

    known = [name for name in ("session", "chamber", "member_id" if "member_id" in grid else "name") if name in grid]
    typed = pd.DataFrame({name: convert(grid[name], Column(name, "label"), source=source) for name in known})
    members = intake.manifest.read("members")
    seats = _folded(typed).rename_axis("row").reset_index().merge(_folded(members[known]).reset_index(names="seat"))
    seats = seats[["row"]].join(members.loc[seats["seat"], ["session", "chamber", "member_id"]].set_axis(seats.index))
    found = votes.merge(seats).merge(intake.manifest.read("rollcalls", columns=ROLLCALL_KEY))
    if len(twice := found[found.duplicated(["row", "column"])]):
        cure = "session and chamber" if "member_id" in grid else "member_id, session and chamber"
        raise UserError(
            f"{source}, row {twice['row'].iloc[0]}, column {twice['column'].iloc[0]}: this fits more than one member, "
            f"session or chamber. Add the columns {cure}."
        )
    if lost := len(votes) - len(found):
        intake.report.dropped["votes"]["naming a member or a roll call that the dataset lacks"] += lost
    return intake.checked("votes", found[[*ROLLCALL_KEY, "member_id", "vote"]], source)


def _folded(names: pd.DataFrame) -> pd.DataFrame:
    return names.apply(lambda cells: cells.astype("str").str.normalize("NFKC").str.casefold())
