"""Party discipline and cosponsorship. None of it needs a model."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from engine.analysis import cosponsorship, discipline, projection
from engine.store.runs import Run
from engine.studies.paths import other_runs

if TYPE_CHECKING:
    from engine.session import Session

#: Yang et al.'s least number of votes, for a member's deviation to be shown.
MIN_VOTES = 50
_VOTED_ON = ("members", "rollcalls", "votes")


@dataclass(frozen=True)
class Discipline:
    """With `contested`, each question counts only the roll calls on which the two largest parties were opposed."""

    session: Session

    def cohesion(self, *, contested: bool = False) -> pd.DataFrame:
        """By session, chamber and party, over the whole dataset."""
        tables = {run.session: _cohesion(run, contested) for run in other_runs(self.session.run)}
        return pd.concat(tables, names=["session"]).reset_index(level=0).reset_index(drop=True)

    def members(self, *, contested: bool = False) -> pd.DataFrame:
        """From the one who deviates most. Where a chamber voted little, half of its most active member's votes do."""
        run, lines = self.session.run, self._own_lines(contested)
        table = run.remember(
            f"deviations {contested}", _VOTED_ON, lambda: discipline.deviations(_votes(run), lines).reset_index()
        )
        enough = table["votes"] >= (table.groupby("chamber")["votes"].transform("max") / 2).clip(upper=MIN_VOTES)
        return table[enough].merge(self.session.directory.members)

    def areas(self, chamber: str | None = None, *, contested: bool = False) -> pd.DataFrame:
        directory = self.session.directory
        lines = self._own_lines(contested).merge(directory.rollcalls[["chamber", "roll", "measure"]])
        lines = lines if chamber is None else lines[lines["chamber"] == directory.chamber(chamber)]
        return discipline.area_deviation(lines.join(directory.bills["policy_area"], on="measure"))

    def network(self, chamber: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        """A chamber's members who signed a bill with another, from the greatest bridge, and their strongest ties."""
        run, members = self.session.run, self.session.directory.members
        chamber = self.session.directory.chamber(chamber)
        parties = members[members["chamber"] == chamber].set_index("member_id")["party"]

        def together() -> np.ndarray:
            return cosponsorship.affinity(run.dataset.table("sponsors", run.session), parties.index)

        remember = partial(run.remember, tables=("members", "sponsors"))
        ties = remember(f"ties {chamber}", compute=lambda: cosponsorship.strongest_ties(together(), parties.index))
        if ties.empty:
            return members.head(0), ties
        nodes = remember(f"network {chamber}", compute=lambda: cosponsorship.positions(together(), parties))
        nodes = nodes.merge(members[members["chamber"] == chamber])
        lean = projection.leaning(nodes, run.dataset.settings).to_numpy()
        nodes = nodes.assign(**projection.left_to_right(nodes[["x", "y"]], lean))
        return nodes.sort_values(["across", "betweenness"], ascending=False, ignore_index=True), ties

    def communities(self, chamber: str) -> pd.DataFrame:
        """Each community's size, and the party and the states that it has most of."""
        groups = self.network(chamber)[0].groupby("community")
        return groups.agg(members=("name", "size"), parties=("party", _commonest), states=("state", _commonest))

    def _own_lines(self, contested: bool) -> pd.DataFrame:
        return _only(_lines(self.session.run), contested)


def _lines(run: Run) -> pd.DataFrame:
    return run.remember("party lines", _VOTED_ON, lambda: discipline.party_lines(_votes(run)))


def _cohesion(run: Run, contested: bool) -> pd.DataFrame:
    return run.remember(f"cohesion {contested}", _VOTED_ON, lambda: discipline.cohesion(_only(_lines(run), contested)))


def _votes(run: Run) -> pd.DataFrame:
    """Without elections, whose yeas and nays are candidates' names."""
    rollcalls = run.dataset.table("rollcalls", run.session)
    return run.dataset.votes(run.session).merge(rollcalls.loc[rollcalls["kind"] != "election", ["chamber", "roll"]])


def _only(lines: pd.DataFrame, contested: bool) -> pd.DataFrame:
    return lines[lines["contested"]] if contested else lines


def _commonest(values: pd.Series) -> str:
    return ", ".join(f"{value} {count}" for value, count in values.value_counts().head(3).items())
