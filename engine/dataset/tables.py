"""Reading a stored dataset, a session at a time."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import pandas as pd

from engine import congress
from engine.dataset.dates import localise
from engine.dataset.schema import ROLLCALL_KEY, TABLES
from engine.dataset.settings import DatasetSettings
from engine.dataset.storage import Manifest, dataset_folder, is_stored, stored_names
from engine.errors import UserError

DAY = pd.Timedelta(days=1)
#: All that a model may read of the members.
MEMBER_INPUTS = ["session", "chamber", "member_id", "party", "state"]
_ROSTERS = {"members": MEMBER_INPUTS, "names": ["member_id", "name"]}


@dataclass(frozen=True)
class Tables:
    """One session's tables. Votes always carry the party of their day."""

    members: pd.DataFrame
    rollcalls: pd.DataFrame
    votes: pd.DataFrame
    bills: pd.DataFrame
    summaries: pd.DataFrame
    sponsors: pd.DataFrame
    amendments: pd.DataFrame
    statements: pd.DataFrame
    follows: pd.DataFrame
    timezone: str


@dataclass(frozen=True)
class Span:
    """The days whose statements belong to a session, both included. A dataset's first session has no first day."""

    first: pd.Timestamp | None
    last: pd.Timestamp


@lru_cache
def start_of(day: pd.Timestamp, timezone: str) -> pd.Timestamp:
    return localise(pd.Series([day]), timezone).iloc[0]


class Dataset:
    """A dataset as it stood when it was opened."""

    def __init__(self, name: str) -> None:
        if not is_stored(name):
            others = f" The datasets are {', '.join(stored_names())}." if stored_names() else ""
            raise UserError(f"There is no dataset {name!r}.{others} `worddeed import` makes one.")
        self.name = name
        self.manifest = Manifest.load(dataset_folder(name))
        # A page asks for these of every earlier session, each time that it reads a stage.
        self._digests: dict[tuple[str, str], list[str]] = {}

    def __repr__(self) -> str:
        return f"Dataset({self.name!r})"

    @property
    def settings(self) -> DatasetSettings:
        return self.manifest.settings

    @cached_property
    def sessions(self) -> list[str]:
        """Labels in order of date. Sessions with no dates yet come last."""
        parts = self.manifest.parts

        def begins(label: str) -> str:
            dated = (parts[table][label].first for table in ("rollcalls", "bills") if label in parts[table])
            return next(filter(None, dated), "9999")

        return sorted(set(parts["members"]) | set(parts["rollcalls"]), key=lambda label: (begins(label), label))

    def session(self, typed: str | int) -> str:
        """The label of the session that the user means."""
        for label in self.sessions:
            if label.casefold() == str(typed).strip().casefold():
                return label
        raise UserError(f"{self.name} has no session {typed!r}. Its sessions are {', '.join(self.sessions) or 'none'}.")

    def sessions_in(self, typed: str) -> list[str]:
        """The sessions that `112,114` or `112-115` names. A label may have a hyphen of its own."""
        labels: list[str] = []
        for piece in (piece.strip() for piece in typed.split(",")):
            ranges = [(piece[:cut].strip(), piece[cut + 1 :].strip()) for cut, mark in enumerate(piece) if mark == "-"]
            ends = next((ends for ends in ranges if set(ends) <= set(self.sessions)), None)
            if piece in self.sessions or ends is None:
                labels.append(self.session(piece))
            else:
                first, last = sorted(map(self.sessions.index, ends))
                labels += self.sessions[first : last + 1]
        return labels

    def span(self, session: str) -> Span | None:
        """From the end of the session before to the last roll call, or a Congress's term."""
        rollcalls = self.manifest.parts["rollcalls"]
        term = congress.term(int(session)) if self.is_congress(session) else None
        if session not in rollcalls:
            return term and Span(*map(pd.Timestamp, term))
        first, last = pd.Timestamp(rollcalls[session].first), pd.Timestamp(rollcalls[session].last)
        if term:
            return Span(min(first, pd.Timestamp(term[0])), max(last, pd.Timestamp(term[1])))
        earlier = [pd.Timestamp(part.last) for part in rollcalls.values() if pd.Timestamp(part.first) < first]
        return Span(min(first, max(earlier) + DAY) if earlier else None, last)

    def is_congress(self, session: str) -> bool:
        return self.settings.legislature == congress.LEGISLATURE and session.isdecimal()

    def table(self, name: str, session: str | None = None) -> pd.DataFrame:
        """A whole table, or one session's rows of it."""
        if name not in TABLES:
            raise UserError(f"There is no table {name!r}. The tables are {', '.join(TABLES)}.")
        if session is None:
            return self.manifest.read(name)
        session = self.session(session)
        rows = self.manifest.read(name, self._partitions(name, session))
        if name == "statements" and len(rows):
            begins, ends = self._instants(session)
            rows = rows[(rows["time"] >= begins) & (rows["time"] < ends)].reset_index(drop=True)
        return rows

    def tables(self, session: str, *, statements: bool = False, committees: bool = False) -> Tables:
        """A session's tables, as models get them. Statements are the bulk of them, and are read only when asked for.

        With `committees`, their roll calls come too, as those of chambers of their own.
        """
        frames = {
            name: self.table(name, session) for name in ("members", "bills", "summaries", "amendments", "follows")
        }
        frames |= {"rollcalls": self.rollcalls(session), "votes": self.votes(session)}
        if committees and len((held := self.committee_votes(session))[0]):
            for name, rows in zip(("rollcalls", "votes"), held, strict=True):
                frames[name] = pd.concat(
                    [frames[name], rows.assign(chamber=rows["chamber"] + " committee")], ignore_index=True
                )
        sponsors = self.table("sponsors", session)
        if self.settings.late_cosponsors:
            sponsors = sponsors[(sponsors["role"] == "sponsor") | sponsors["date"].notna()]
        posts = self.table("statements", session) if statements else TABLES["statements"].empty()
        return Tables(**frames, sponsors=sponsors, statements=posts, timezone=self.settings.timezone)

    def rollcalls(self, session: str | None = None) -> pd.DataFrame:
        """Those held on the floor."""
        rollcalls = self.table("rollcalls", session)
        return rollcalls[rollcalls["committee"].isna()].reset_index(drop=True)

    def votes(self, session: str) -> pd.DataFrame:
        """A session's votes on the floor, each with the party of its day."""
        votes, rollcalls = self._votes(session), self.table("rollcalls", session)
        return votes.merge(self.rollcalls(session)[ROLLCALL_KEY]) if rollcalls["committee"].notna().any() else votes

    def committee_votes(self, session: str) -> tuple[pd.DataFrame, pd.DataFrame]:
        """A session's roll calls in committee, and their votes."""
        rollcalls = self.table("rollcalls", session).dropna(subset="committee")
        return rollcalls, self._votes(session).merge(rollcalls[ROLLCALL_KEY]) if len(rollcalls) else TABLES[
            "votes"
        ].empty()

    def _votes(self, session: str) -> pd.DataFrame:
        votes = self.table("votes", session)
        if votes["party"].hasnans:
            members = self.table("members", session)
            listed = votes[["chamber", "member_id"]].merge(members, how="left")["party"]
            votes["party"] = (
                votes["party"]
                .fillna(listed)
                .fillna(votes["member_id"].map(members.groupby("member_id")["party"].last()))
            )
        return votes

    def rows(self, name: str, session: str) -> int:
        if name != "statements":
            return sum(self.manifest.parts[name][label].rows for label in self._partitions(name, session))
        return self._statement_counts[session]

    @cached_property
    def _statement_counts(self) -> dict[str, int]:
        return {session: self._count_statements(session) for session in self.sessions}

    def _count_statements(self, session: str) -> int:
        count, name = 0, "statements"
        for month in self._partitions(name, session):
            part, (begins, ends) = self.manifest.parts[name][month], self._instants(session)
            whole = begins <= pd.Timestamp(part.first) and pd.Timestamp(part.last) < ends
            times = None if whole else self.manifest.read(name, [month], columns=["time"])["time"]
            count += part.rows if times is None else int(times.between(begins, ends, inclusive="left").sum())
        return count

    def yearly(self, name: str) -> pd.Series:
        """How many `statements` were made, or `bills` introduced, in each year. Statements go by UTC."""
        if name == "statements":
            months = pd.Series({month: part.rows for month, part in self.manifest.parts[name].items()}, dtype=int)
            return months.groupby(lambda month: int(month[:4])).sum()
        years = self.manifest.read(name, columns=["introduced"])["introduced"].dropna().dt.year
        return years.value_counts().sort_index()

    def last_date(self, name: str) -> pd.Timestamp | None:
        """The day of a table's latest row."""
        dates = [pd.Timestamp(part.last) for part in self.manifest.parts[name].values() if part.last]
        if not dates:
            return None
        last = max(dates)
        return (last.tz_convert(self.settings.timezone).tz_localize(None) if last.tzinfo else last).normalize()

    def fingerprint(self, session: str, names: Iterable[str]) -> dict[str, object]:
        """Changes whenever the rows that a session has in these tables may have. Of members' columns, only the inputs
        count, or under `names` their names.
        """
        digests = {}
        for name in names:
            if (session, name) not in self._digests:
                self._digests[session, name] = self._digests_of(session, name)
            digests[name] = self._digests[session, name]
        return {"span": str(self.span(session)), "timezone": self.settings.timezone, **digests}

    def _digests_of(self, session: str, name: str) -> list[str]:
        if name not in _ROSTERS:
            return [self.manifest.parts[name][label].digest for label in self._partitions(name, session)]
        roster = self.manifest.read("members", [session], columns=_ROSTERS[name])
        return [hashlib.sha256(roster.to_csv().encode()).hexdigest()[:24]]

    def _instants(self, session: str) -> tuple[pd.Timestamp, pd.Timestamp]:
        span, zone = self.span(session), self.settings.timezone
        assert span is not None
        begins = pd.Timestamp("1700-01-01", tz="UTC") if span.first is None else start_of(span.first, zone)
        return begins, start_of(span.last + DAY, zone)

    def _partitions(self, name: str, session: str) -> list[str]:
        parts = self.manifest.parts[name]
        if "session" in TABLES[name].key:
            return [session] if session in parts else []
        if name != "statements":
            return list(parts)
        if self.span(session) is None:
            return []
        begins, ends = self._instants(session)
        return [
            month
            for month, part in sorted(parts.items())
            if pd.Timestamp(part.first) < ends and pd.Timestamp(part.last) >= begins
        ]
