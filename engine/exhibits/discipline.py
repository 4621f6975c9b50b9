"""The exhibits of the Party discipline page."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.analysis.cosponsorship import STRONGEST
from engine.analysis.names import shortened
from engine.exhibits import MEMBER, WHO, Exhibit
from engine.figures import charts
from engine.figures.members import network_map
from engine.figures.style import panelled, party_looks, plain
from engine.session import Session


@dataclass(frozen=True)
class Loyalty:
    """Cohesion and deviation, in one chamber or all."""

    session: Session
    chamber: str | None = None
    contested: bool = False

    def cohesion(self) -> Exhibit:
        table, settings = self._in_chamber(self._cohesion), self.session.run.dataset.settings
        position, sessions = pd.factorize(table["session"])
        parties = party_looks(table["party"], settings)
        panels = [
            (chamber, charts.lines(rows, "position", "cohesion", "party", parties))
            for chamber, rows in table.assign(position=position).groupby("chamber")
        ]
        ticks = np.arange(len(sessions))[:: sum(len(label) + 2 for label in sessions) // 42 + 1]
        xaxis = {
            "title": "Session",
            "tickvals": ticks,
            "ticktext": list(map(plain, sessions[ticks])),
            "zeroline": False,
        }
        yaxis = {"title": "Members on their party's line", "tickformat": ".0%"}
        caption = f"The share of each party that voted with its majority, as a mean of {self._which}, with a 95% band."
        return Exhibit("cohesion", caption, table, panelled(panels, settings, height=400, xaxis=xaxis, yaxis=yaxis))

    def finding(self) -> str:
        own = self._in_chamber(self._cohesion).query("session == @self.session.run.session")
        most, least = (own.loc[pick] for pick in (own["cohesion"].idxmax(), own["cohesion"].idxmin()))
        return (
            f"In session {most['session']}, cohesion ran from {least['cohesion']:.1%} ({least['party']}, "
            f"{least['chamber']}) to {most['cohesion']:.1%} ({most['party']}, {most['chamber']})."
        )

    def spread(self) -> Exhibit:
        settings, members = self.session.run.dataset.settings, self.deviations
        top = np.ceil(max(members["deviation"].max(), 0.05) * 20) / 20
        spreads = {
            p: charts.histogram(rows, np.linspace(0, top, 26)) for p, rows in members.groupby("party")["deviation"]
        }
        table = pd.concat(spreads, names=["party"]).reset_index(level=0)
        axes = {"xaxis": {"title": "Votes against their party", "tickformat": ".0%"}, "yaxis": {"title": "Members"}}
        parties = party_looks(spreads, settings)
        figure = charts.columns(table, "middle", "count", settings, group="party", groups=parties, **axes)
        caption = f"{len(members)} members by the share of their votes that went against their party, on {self._which}."
        return Exhibit("deviation", caption, table.drop(columns="middle"), figure)

    def members(self) -> Exhibit:
        columns = MEMBER | {"deviation": ("Deviation", ".1%"), "against": ("Against", ","), "votes": ("Of", ",")}
        caption = f"Members by the share of their votes that went against their party, on {self._which}."
        return Exhibit("deviation-members", caption, self.deviations[[*WHO, *columns]], columns=columns)

    def areas(self) -> Exhibit:
        table = self.session.discipline.areas(self.chamber, contested=self.contested)
        shown = table.head(12)
        shown["row"] = shortened(shown["policy_area"], 30) + " (" + shown["bills"].astype("str") + ")"
        xaxis = {"title": "Votes against their party", "tickformat": ".0%"}
        figure = charts.bars(shown, "row", "deviation", self.session.run.dataset.settings, xaxis=xaxis)
        caption = (
            f"The policy areas with the most votes against a party, on {self._which}. Each is a mean of its bills, "
            "whose number is in brackets, with a 95% interval."
        )
        return Exhibit("deviation-areas", caption, table, figure)

    @cached_property
    def deviations(self) -> pd.DataFrame:
        return self._in_chamber(self.session.discipline.members(contested=self.contested))

    @cached_property
    def _cohesion(self) -> pd.DataFrame:
        return self.session.discipline.cohesion(contested=self.contested)

    @property
    def _which(self) -> str:
        rollcalls = f"{self.chamber} roll calls" if self.chamber else "roll calls"
        return f"{rollcalls} where the two largest parties were opposed" if self.contested else f"all {rollcalls}"

    def _in_chamber(self, table: pd.DataFrame) -> pd.DataFrame:
        return table if self.chamber is None else table[table["chamber"] == self.chamber]


def network(session: Session, chamber: str, *, colour: str = "party") -> Exhibit:
    members, ties = session.discipline.network(chamber)
    figure = network_map(members, ties, session.run.dataset.settings, colour=colour)
    caption = f"Cosponsorship in the {chamber}. Lines join each member to the {STRONGEST} whom they sign with most."
    return Exhibit("cosponsorship", caption, members[[*WHO, "community", "across", "betweenness", "x", "y"]], figure)


def ties(session: Session, chamber: str) -> Exhibit:
    caption = f"The lines of the {chamber}'s cosponsorship network, and their weights."
    return Exhibit("cosponsorship-ties", caption, session.discipline.network(chamber)[1])


def bridges(session: Session, chamber: str) -> Exhibit:
    columns = MEMBER | {"across": ("Ties to other parties", ".0%"), "betweenness": ("Paths between parties", ".1%")}
    members = session.discipline.network(chamber)[0].dropna(subset="across")
    # Every tie of a party's only member goes to another party.
    members = members[members.groupby("party")["party"].transform("size") >= 3].groupby("party").head(10)
    caption = f"Each party's members in the {chamber} who sign most with other parties."
    return Exhibit("bridges", caption, members[[*WHO, *columns]], columns=columns)


def bridges_finding(members: pd.DataFrame) -> str:
    """From the data of `bridges`."""
    first = members[members["across"] > 0].drop_duplicates("party").head(3)
    names = [f"{row.label} at {row.across:.0%}" for row in first.itertuples()]
    if not names:
        return "No member signed a bill with another party."
    return f"The greatest bridges, by their share of ties to other parties, are {' and '.join(names)}."


def communities(session: Session, chamber: str) -> Exhibit:
    columns = {"community": ("Community", "d"), "members": ("Members", ","), "parties": ("Parties", "")}
    columns["states"] = ("Commonest states", "")
    table = session.discipline.communities(chamber).reset_index()
    return Exhibit("communities", f"Louvain communities of cosponsorship in the {chamber}.", table, columns=columns)
