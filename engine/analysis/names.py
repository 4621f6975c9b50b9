"""Members, bills and roll calls as people name them."""

from dataclasses import dataclass

import pandas as pd

from engine import congress
from engine.dataset.deciding import measures, standing
from engine.dataset.schema import bill_id
from engine.dataset.tables import Dataset
from engine.errors import UserError


@dataclass(frozen=True)
class Directory:
    """A session's members, bills and roll calls, each with its `label`. It needs no run."""

    session: str
    members: pd.DataFrame
    #: Indexed by measure: every bill, and every roll call that names none.
    bills: pd.DataFrame
    rollcalls: pd.DataFrame

    def measure(self, typed: str) -> str:
        """The measure that the user means by `S. 2223`, `s2223` and so on."""
        for spelling in (typed, bill_id(typed)):
            if spelling in self.bills.index:
                return spelling
        raise UserError(f"Session {self.session} has no bill {typed!r}.")

    def member(self, member_id: str, chamber: str | None = None) -> pd.Series:
        """A member's row. For one who sat in both chambers, `chamber` says which."""
        seats = self.members[self.members["member_id"] == member_id]
        if seats.empty:
            raise UserError(f"Session {self.session} has no member {member_id!r}.")
        return seats.iloc[int((seats["chamber"] == chamber).argmax())]

    def chamber(self, typed: str) -> str:
        chambers = sorted(self.members["chamber"].unique())
        for chamber in chambers:
            if chamber.casefold() == typed.strip().casefold():
                return chamber
        raise UserError(f"There is no chamber {typed!r}. The chambers are {', '.join(chambers)}.")


def directory(dataset: Dataset, session: str) -> Directory:
    members, rollcalls = dataset.table("members", session), dataset.table("rollcalls", session)
    rollcalls = rollcalls.assign(measure=measures(rollcalls), standing=standing(rollcalls))
    rollcalls["label"], rollcalls["url"] = rollcalls["chamber"] + " roll " + rollcalls["roll"].astype("str"), None
    in_congress = dataset.is_congress(session)
    if in_congress:
        rows = list(rollcalls[["chamber", "roll", "official_number", "date", "label"]].itertuples(index=False))
        rollcalls["url"] = [congress.rollcall_url(int(session), row.chamber, row.roll) for row in rows]
        rollcalls["label"] = [
            row.label
            if pd.isna(row.official_number)
            else congress.cite_rollcall(int(session), row.chamber, row.official_number, row.date)
            for row in rows
        ]

    # A vote on an amendment has the amendment's description, and so may cloture. Of the rest, the fullest is best.
    on_the_bill = rollcalls["standing"] > 0
    rank = on_the_bill.astype(int) + (on_the_bill & (rollcalls["kind"] != "cloture"))
    ranked = rollcalls.assign(rank=rank, length=rollcalls["description"].str.len())
    described = ranked.sort_values(["rank", "length"]).groupby("measure")
    voted = described[["description", "question"]].last().assign(rollcalls=described.size())
    bills = dataset.table("bills", session).set_index("bill").rename_axis("measure").join(voted, how="outer")
    bills["rollcalls"] = bills["rollcalls"].fillna(0).astype(int)
    bills["number"] = bills.index.map(congress.cite_bill) if in_congress else bills.index
    bills["name"] = bills["short_title"].fillna(bills["title"]).fillna(bills["description"]).fillna(bills["question"])
    bills["label"] = (bills["number"].astype("str") + ", " + shortened(bills["name"], 90)).fillna(bills["number"])
    return Directory(session, members.assign(label=member_labels(members, dataset)), bills, rollcalls)


def member_labels(members: pd.DataFrame, dataset: Dataset) -> pd.Series:
    """`Harry Reid (D-NV)`."""
    short = members["party"].map({name: party.short for name, party in dataset.settings.parties.items()})
    return members["name"] + " (" + short.astype("str") + ("-" + members["state"]).fillna("") + ")"


def shortened(texts: pd.Series, length: int) -> pd.Series:
    cut = texts.str.slice(0, length).str.replace(r"[\s,;:]+\S*$", "", regex=True) + "…"
    return texts.mask(texts.str.len() > length, cut)
