"""Voteview's members, rollcalls and votes files (Lewis, Poole, Rosenthal, Boche, Rudkin and Sonnet)."""

import re
from collections.abc import Iterator

import pandas as pd

from engine.dataset.checks import check, convert, need_filled
from engine.dataset.merge import Batch, among
from engine.dataset.schema import TABLES, Column
from engine.errors import UserError
from engine.sources import questions
from engine.sources.intake import Intake

_NEEDS = {
    "members": ("congress", "chamber", "icpsr", "party_code", "bioname"),
    "rollcalls": ("congress", "chamber", "rollnumber", "date"),
    "votes": ("congress", "chamber", "rollnumber", "icpsr", "cast_code"),
}
_TOLD_BY = {"votes": "cast_code", "members": "bioname", "rollcalls": "rollnumber"}
_RENAMED = {
    "members": {"state_abbrev": "state", "district_code": "district", "bioguide_id": "member_id"},
    "rollcalls": {
        "rollnumber": "roll",
        "bill_number": "bill",
        "vote_question": "question",
        "vote_desc": "description",
        "vote_result": "result",
        "majority_requirement": "required",
        "clerk_rollnumber": "official_number",
    },
}
_PARTIES = {1: "Federalist", 13: "Democratic-Republican", 29: "Whig", 100: "Democrat", 200: "Republican"}
_PARTIES |= {328: "Independent", 329: "Independent Democrat", 331: "Independent Republican"}
_CAST = {1: "yea", 2: "yea", 3: "yea", 4: "nay", 5: "nay", 6: "nay", 7: "present", 8: "present", 9: "absent"}
_CHAMBER = Column("chamber", "choice", choices={name: (name.lower(),) for name in ("House", "Senate", "President")})
# Roll calls that carry the number of a bill from another Congress: (session, chamber, bill).
_WRONG_BILLS = (("106", "Senate", "HRES611"),)
_MEASURE_TITLE = r"(?i)an? (original )?(bill|act|(joint |concurrent )?resolution)\b"
_AT_ONCE = 2_000_000
_SEAT = ["session", "chamber", "icpsr"]
_PERSON = ["session", "chamber", "member_id"]


def table_of(grid: pd.DataFrame) -> str | None:
    """Which of Voteview's files this is, if it is one."""
    return next((table for table, column in _TOLD_BY.items() if "congress" in grid and column in grid), None)


class Reader:
    """Collects the files of one import. They come in any order, and votes need the members."""

    def __init__(self, intake: Intake) -> None:
        self.intake, self.manifest, self.report = intake, intake.manifest, intake.report
        self.rows: dict[str, list[pd.DataFrame]] = {table: [] for table in _NEEDS}

    def add(self, table: str, grid: pd.DataFrame, source: str) -> None:
        if missing := [name for name in _NEEDS[table] if name not in grid]:
            raise UserError(f"{source} looks like Voteview's {table} file, but has no column {', '.join(missing)}.")
        self.intake.is_of_congress("voteview", source)
        self.report.read[table] += len(grid)
        # A few million rows at a time, so that the largest file's numbers are never all held at full width.
        for start in range(0, max(1, len(grid)), _AT_ONCE):
            self._add(table, grid.iloc[start : start + _AT_ONCE], source)

    def _add(self, table: str, grid: pd.DataFrame, source: str) -> None:
        # Voteview's own `session` is the first or second year of a Congress.
        grid = grid.assign(session=grid["congress"], chamber=convert(grid["chamber"], _CHAMBER, source=source))
        read = {"members": self._members, "rollcalls": self._rollcalls, "votes": self._votes}[table]
        self.rows[table].append(read(grid, source))

    def batches(self) -> Iterator[Batch]:
        yield from (("rollcalls", rows) for rows in self.rows["rollcalls"])
        members = pd.concat([TABLES["members"].empty(), *self.rows["members"]], ignore_index=True)
        yield "icpsr_ids", members.drop_duplicates(_SEAT, keep="last")
        ids = pd.concat([self.manifest.read("icpsr_ids"), members]).drop_duplicates(_SEAT, keep="last")
        switchers = ids[ids.duplicated(_PERSON, keep=False) & (ids["chamber"] != "President")]

        switchers_votes = []
        while self.rows["votes"]:
            for _, cast in self.rows["votes"].pop(0).groupby("session"):
                votes = self._with_members(cast, ids[[*_SEAT, "member_id", "party"]])[TABLES["votes"].names]
                switchers_votes.append(votes[votes["member_id"].isin(switchers["member_id"])])
                yield "votes", votes
        if not (len(members) or switchers_votes):
            return

        latest = self._latest_parties(switchers, switchers_votes)
        members = self.report.keep("members", members, members["chamber"] != "President", "for a president")
        earlier = among(members, switchers, _SEAT) & ~among(members, latest, _SEAT)
        members = self.report.keep("members", members, ~earlier, "for a switcher's earlier party, which the votes keep")
        # New votes alone can show that a stored member has changed party.
        known = pd.concat([members[_SEAT], self.manifest.read("members")[_SEAT]])
        yield "members", pd.concat([members, latest[~among(latest, known, _SEAT)]], ignore_index=True)

    def _checked(self, table: str, grid: pd.DataFrame, source: str) -> pd.DataFrame:
        grid = grid.rename(columns=_RENAMED[table])
        return check(TABLES[table], grid.filter(TABLES[table].names), source=source, report=self.report)

    def _members(self, grid: pd.DataFrame, source: str) -> pd.DataFrame:
        icpsr, code = (_integers(grid, name, source) for name in ("icpsr", "party_code"))
        bioguide = convert(grid.reindex(columns=["bioguide_id"])["bioguide_id"], Column("id", "label"), source=source)
        named = grid.assign(
            bioguide_id=bioguide.fillna("ICPSR" + icpsr.astype("str")),
            party=code.map(_PARTIES).fillna("Party " + code.astype("str")),
            name=grid["bioname"].map(spoken_name),
        )
        members = self._checked("members", named, source)
        return members.assign(district=members["district"].where(members["chamber"] == "House"))

    def _rollcalls(self, grid: pd.DataFrame, source: str) -> pd.DataFrame:
        rollcalls = self._checked("rollcalls", grid, source)
        wrong = pd.MultiIndex.from_frame(rollcalls[["session", "chamber", "bill"]]).isin(_WRONG_BILLS)
        rollcalls["bill"] = rollcalls["bill"].mask(wrong)
        rollcalls.loc[rollcalls["bill"].str.match(r"PN\d"), "subject"] = "nomination"
        rollcalls.loc[rollcalls["bill"].str.startswith("TREATY"), "subject"] = "treaty"
        rollcalls = questions.complete(rollcalls)
        return rollcalls.assign(kind=_senate_kinds(rollcalls))

    def _votes(self, grid: pd.DataFrame, source: str) -> pd.DataFrame:
        numbers = {name: _integers(grid, name, source) for name in ("congress", "rollnumber", "icpsr", "cast_code")}
        if (unknown := ~numbers["cast_code"].between(0, 9)).any():
            raise UserError(f"{source}, row {unknown.idxmax()}, column cast_code: a cast code runs from 0 to 9.")
        cast = pd.DataFrame(numbers).astype("int64").apply(pd.to_numeric, downcast="integer")
        cast = cast.rename(columns={"congress": "session", "rollnumber": "roll"})
        cast["chamber"] = grid["chamber"].astype("category")
        return self.report.keep("votes", cast, cast["cast_code"] != 0, "from someone not then a member")

    def _with_members(self, cast: pd.DataFrame, ids: pd.DataFrame) -> pd.DataFrame:
        cast = cast.astype({"session": "str", "chamber": "str", "roll": "Int64", "icpsr": "Int64"})
        # Told by the members file, never by size: party switchers have ids above 99000 too.
        presidents = ids.loc[ids["chamber"] == "President", "icpsr"]
        votes = cast.merge(ids, how="left", on=_SEAT)
        by_president = votes["member_id"].isna() & votes["icpsr"].isin(presidents)
        votes = self.report.keep("votes", votes, ~by_president, "giving a president's position")
        votes = self.report.keep("votes", votes, votes["member_id"].notna(), "with an ICPSR id in no members file")
        code = votes["cast_code"]
        return votes.assign(vote=code.map(_CAST).astype("str"), announced=code.between(2, 5).astype("boolean"))

    def _latest_parties(self, switchers: pd.DataFrame, new_votes: list[pd.DataFrame]) -> pd.DataFrame:
        """Of each party switcher's rows, the one under which they voted last."""
        stored = (self.manifest.read("votes", [session]) for session in switchers["session"].unique())
        votes = pd.concat([TABLES["votes"].empty(), *new_votes, *(rows.merge(switchers[_PERSON]) for rows in stored)])
        last_rolls = votes.groupby([*_PERSON, "party"], as_index=False)["roll"].max()
        ranked = switchers.merge(last_rolls, how="left").sort_values(["roll", "icpsr"], na_position="first")
        return ranked.drop_duplicates(_PERSON, keep="last").drop(columns="roll")


def spoken_name(bioname: str) -> str:
    """`McCONNELL, Addison Mitchell (Mitch)` as `Mitch McConnell`."""
    nickname = re.search(r"\((.+?)\)", bioname)
    surname, _, rest = re.sub(r"\(.*?\)", "", bioname).partition(",")
    words = rest.replace(",", " ").split()
    suffixes = [word for word in words if re.fullmatch(r"[JS]r\.?|II|III|IV", word)]
    given = nickname[1] if nickname else " ".join(word for word in words if word not in suffixes)
    surname = re.sub(r"[^\W\d_a-z]{2,}", lambda capitals: capitals[0].capitalize(), surname)
    surname = re.sub(r"\bMc([a-z])", lambda letter: "Mc" + letter[1].upper(), surname)
    return " ".join(filter(None, [given, surname.strip(), *suffixes]))


def _integers(grid: pd.DataFrame, name: str, source: str) -> pd.Series:
    numbers = convert(grid[name], Column(name, "integer"), source=source)
    need_filled(numbers.rename(name), source)
    return numbers


def _senate_kinds(rollcalls: pd.DataFrame) -> pd.Series:
    """The Senate words a motion on an amendment like one on the bill. Only the description tells them apart."""
    kind, description = rollcalls["kind"], rollcalls["description"]
    same_words = [rollcalls["session"], rollcalls["bill"].fillna(""), description.fillna("")]
    bill_votes = kind.isin(["passage", "cloture", "proceed", "conference"]).groupby(same_words).transform("any")
    amendment_votes = (kind == "amendment").groupby(same_words).transform("any")
    on_the_bill = description.str.match(_MEASURE_TITLE) | (bill_votes & ~amendment_votes)
    on_an_amendment = (rollcalls["chamber"] == "Senate") & ~on_the_bill
    return kind.mask(on_an_amendment, kind.replace({"table": "table_amendment", "motion": "amendment"}))
