"""Members, bills and roll calls as people name them."""

import re
from dataclasses import dataclass

import pandas as pd

from engine import congress
from engine.dataset.deciding import measures, standing
from engine.dataset.schema import TABLES, bill_id
from engine.dataset.tables import Dataset
from engine.errors import UserError

# Before the user's own columns, any of which may share a name with one that an analysis adds.
_OWN = "own_"


@dataclass(frozen=True)
class Directory:
    """A session's members, bills and roll calls, each with its `label`. It needs no run."""

    session: str
    members: pd.DataFrame
    #: Indexed by measure: every bill, and every roll call that names none.
    bills: pd.DataFrame
    rollcalls: pd.DataFrame

    def measure(self, typed: str) -> str:
        """The measure that the user means in any letter case, with or without stops and spaces."""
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

    def find_member(self, typed: str) -> str:
        """The id of the one member who has this id, ICPSR number or name, or these words in their name."""
        members, wanted = self.members, typed.strip().casefold()
        if typed in set(members["member_id"]):
            return typed
        words = set(re.findall(r"\w+", wanted))
        tests = [members[column].astype("str").str.casefold() == wanted for column in ("member_id", "icpsr", "name")]
        tests.append(
            members["label"].map(lambda label: bool(words) and words <= set(re.findall(r"\w+", label.casefold())))
        )
        for matches in tests:
            found = members[matches].drop_duplicates("member_id")
            if len(found) > 1:
                choices = ", ".join((found["label"] + " is " + found["member_id"]).head(8))
                raise UserError(f"{typed!r} names {len(found)} members. Give an id: {choices}.")
            if len(found):
                return found["member_id"].item()
        raise UserError(f"Session {self.session} has no member {typed!r}.")

    def chamber(self, typed: str) -> str:
        return _one_of(self.members["chamber"], "chamber", "chambers", typed)

    def party(self, typed: str) -> str:
        return _one_of(self.members["party"], "party", "parties", typed)

    def policy_area(self, typed: str) -> str:
        return _one_of(self.bills["policy_area"], "policy area", "policy areas", typed)

    @property
    def chambers(self) -> list[str]:
        return sorted(self.members["chamber"].unique())

    @property
    def attributes(self) -> dict[str, str]:
        """The user's own columns that any member has a value in, and their names."""
        own = [name for name in self.members if name.startswith(_OWN) and self.members[name].notna().any()]
        return {column: column.removeprefix(_OWN).replace("_", " ").capitalize() for column in own}


def _one_of(column: pd.Series, noun: str, plural: str, typed: str) -> str:
    values = sorted(column.dropna().unique())
    for value in values:
        if value.casefold() == typed.strip().casefold():
            return value
    raise UserError(f"There is no {noun} {typed!r}. The {plural} are {', '.join(values) or 'none'}.")


def directory(dataset: Dataset, session: str) -> Directory:
    members, rollcalls = dataset.table("members", session), dataset.rollcalls(session)
    rollcalls = rollcalls.assign(measure=measures(rollcalls), standing=standing(rollcalls))
    rollcalls["label"], rollcalls["url"] = rollcalls["chamber"] + " roll " + rollcalls["roll"].astype("str"), None
    rollcalls["official_url"] = None
    in_congress = dataset.is_congress(session)
    if in_congress:
        rows = list(rollcalls[["chamber", "roll", "official_number", "date", "label"]].itertuples(index=False))
        rollcalls["url"] = [congress.rollcall_url(int(session), row.chamber, row.roll) for row in rows]
        rollcalls["official_url"] = [
            None
            if pd.isna(row.official_number)
            else congress.official_url(int(session), row.chamber, row.official_number, row.date)
            for row in rows
        ]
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
    bills["titles"] = joined(dataset.table("titles", session), "bill", "title").reindex(bills.index)
    bills["label"] = (bills["number"].astype("str") + ", " + shortened(bills["name"], 90)).fillna(bills["number"])
    members = members.rename(columns=lambda name: name if name in TABLES["members"].names else attribute_column(name))
    return Directory(session, members.assign(label=member_labels(members, dataset)), bills, rollcalls)


def joined(rows: pd.DataFrame, by: str, column: str) -> pd.Series:
    """The texts of each group, as one."""
    return (rows[column] + " ").groupby(rows[by]).sum().astype("str")


def attribute_column(name: str) -> str:
    return _OWN + name


def with_own_names(table: pd.DataFrame) -> pd.DataFrame:
    """With attributes under the names that the user gave them, where those are free."""
    return table.rename(columns=lambda name: name if name.removeprefix(_OWN) in table else name.removeprefix(_OWN))


def member_labels(members: pd.DataFrame, dataset: Dataset) -> pd.Series:
    """Each name, with its party and state in brackets."""
    short = members["party"].map({name: party.short for name, party in dataset.settings.parties.items()})
    return members["name"] + " (" + short.astype("str") + ("-" + members["state"]).fillna("") + ")"


def shortened(texts: pd.Series, length: int) -> pd.Series:
    cut = texts.str.slice(0, length).str.replace(r"[\s,;:]+\S*$", "", regex=True) + "…"
    return texts.mask(texts.str.len() > length, cut)
