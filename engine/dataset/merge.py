"""Add checked rows to a stored dataset. A row replaces the one with its key."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import pandas as pd

from engine.dataset.report import UNKNOWN_HANDLES, Report
from engine.dataset.schema import TABLES
from engine.dataset.storage import WHOLE, Manifest
from engine.errors import UserError

#: A table's name and some checked rows of it.
Batch = tuple[str, pd.DataFrame]
#: With a tweet's number, its address. Archives spell a tweet's text in their own ways, and this tells it in all.
TWEET = "https://twitter.com/i/web/status/"


def merge(manifest: Manifest, batches: Iterable[Batch], report: Report, progress: Callable[[str], None]) -> None:
    incoming: dict[str, list[pd.DataFrame]] = defaultdict(list)
    for table, rows in batches:
        incoming[table] += [_compact(rows)] * (len(rows) > 0 or table in report.read)

    spellings = _Spellings(manifest)
    for table in [name for name in TABLES if incoming.get(name)]:
        progress(f"Storing {table}")
        partitions: dict[str, list[pd.DataFrame]] = defaultdict(list)
        accounts, strangers = manifest.read("accounts"), set[str]()
        while incoming[table]:
            rows = spellings.respell(table, _expanded(incoming[table].pop(0)))
            if table == "statements":
                rows = _with_authors(rows, accounts, strangers, report)
            for label, part in _partition(table, rows):
                partitions[label].append(_compact(part))
        for label in sorted(partitions):
            _merge_part(
                manifest, table, label, pd.concat(map(_expanded, partitions.pop(label)), ignore_index=True), report
            )
            report.sessions[table].add(label)
        if strangers:
            report.note(f"{UNKNOWN_HANDLES}: {', '.join(sorted(strangers)[:10])}{' and more' * (len(strangers) > 10)}.")
        if report.read[table] and report.dropped[table].total() == report.read[table]:
            reasons = " or ".join(report.dropped[table])
            cure = " Import the accounts first, or with them." * bool(strangers)
            raise UserError(f"None of the {report.read[table]:,} rows of {table} can be kept: {reasons}.{cure}")

    manifest.settings = manifest.settings.with_parties(spellings.parties())


def _compact(rows: pd.DataFrame) -> pd.DataFrame:
    """Millions of votes wait here to be stored, and have few distinct values."""
    return rows.astype(dict.fromkeys(rows.select_dtypes("str"), "category")) if "vote" in rows else rows


def _expanded(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.astype(dict.fromkeys(rows.select_dtypes("category"), "str"))


class _Spellings:
    """One spelling for each session, chamber, party and member id, whatever its letter case in each file."""

    def __init__(self, manifest: Manifest) -> None:
        self.known: dict[str, dict[str, str]] = defaultdict(dict)
        self.members: set[str] = set()
        self.respell("members", manifest.read("members"))

    def parties(self) -> list[str]:
        return list(self.known["party"].values())

    def respell(self, table: str, rows: pd.DataFrame) -> pd.DataFrame:
        for column in rows.columns.intersection(["session", "chamber", "party"]):
            known = self.known[column]
            written = sorted(rows[column].value_counts().items(), key=_most_usual_first)
            spelt = {value: known.setdefault(value.casefold().rstrip("."), value) for value, _ in written}
            rows = _replaced(rows, column, spelt)
        known = self.known["member_id"]
        if table == "members":
            # Two ids in the roster that differ only by case are two people.
            self.members.update(rows["member_id"])
            known.update({member.casefold(): member for member in rows["member_id"]})
        for column in rows.columns.intersection(["member_id", "follower_id", "followed_id"]):
            strangers = set(rows[column].dropna().unique()) - self.members
            rows = _replaced(rows, column, {value: known.get(value.casefold(), value) for value in strangers})
        if "handle" in rows:
            rows = rows.assign(handle=rows["handle"].str.lstrip("@").str.lower())
        return rows


def _most_usual_first(spelling: tuple[str, int]) -> tuple[int, bool, int]:
    value, count = spelling
    return -count, not value.istitle(), len(value)


def _replaced(rows: pd.DataFrame, column: str, spelt: dict[str, str]) -> pd.DataFrame:
    changes = {written: value for written, value in spelt.items() if written != value}
    return rows.assign(**{column: rows[column].map(changes).fillna(rows[column]).astype("str")}) if changes else rows


def _with_authors(
    statements: pd.DataFrame, accounts: pd.DataFrame, strangers: set[str], report: Report
) -> pd.DataFrame:
    """A user id is surer than a handle, which can change hands. Those that name nobody join `strangers`."""
    statements = statements.reindex(columns=[*TABLES["statements"].names, "user_id"]).astype({"user_id": "str"})
    authors = statements["member_id"]
    for column in ("user_id", "handle") if authors.hasnans else ():
        owners = accounts.dropna(subset=column).drop_duplicates(column).set_index(column)["member_id"]
        authors = authors.fillna(statements[column].map(owners).astype("str"))
    strangers.update(statements["handle"].fillna(statements.pop("user_id"))[authors.isna()].dropna())
    reason = "with no member_id and no handle that is in accounts"
    return report.keep("statements", statements.assign(member_id=authors), authors.notna(), reason)


def _partition(table: str, rows: pd.DataFrame) -> Iterable[tuple[str, pd.DataFrame]]:
    if table == "statements":
        months = rows.groupby(rows["time"].dt.year * 100 + rows["time"].dt.month)
        return ((f"{month // 100}-{month % 100:02d}", part) for month, part in months)
    if "session" in rows:
        return rows.groupby("session")
    return [(WHOLE, rows)] if len(rows) else []


def _merge_part(manifest: Manifest, table: str, label: str, rows: pd.DataFrame, report: Report) -> None:
    key, stored = list(TABLES[table].key), manifest.read(table, [label])
    if lasting := list(TABLES[table].lasting):
        same = list(dict.fromkeys([*key, "member_id"]))
        filled = pd.concat([stored, rows], ignore_index=True).groupby(same)[lasting].ffill()
        rows[lasting] = filled.tail(len(rows)).set_axis(rows.index)
    if rows.duplicated(key).any():
        rows = report.keep(table, rows, ~rows.duplicated(keep="last"), "repeating another row")
        rows = report.keep(table, rows, ~rows.duplicated(key, keep="last"), "replaced by a later row with the same key")
    if table == "votes":
        rows = _of_known(rows, manifest.read("rollcalls", [label]), manifest.read("members", [label]), report)
    if rows.empty:
        return
    if len(stored):
        # The user's own columns outlive a refresh from a file that lacks them.
        rows = (
            rows.merge(stored[[*key, *stored.columns.difference(rows.columns)]], how="left")
            if TABLES[table].open
            else rows
        )
        rows = pd.concat([stored, rows], ignore_index=True).drop_duplicates(key, keep="last")
    if table == "statements":
        rows = rows[~(rows["url"].str.startswith(TWEET) & rows.duplicated("url", keep="last"))]
    own = [name for name in rows if name not in TABLES[table].names]
    rows = (
        rows[[*TABLES[table].names, *sorted(own)]].astype(dict.fromkeys(own, "str")).sort_values(key, ignore_index=True)
    )
    if not rows.equals(stored):
        manifest.write(table, label, rows)
        report.changed = True


def _of_known(votes: pd.DataFrame, rollcalls: pd.DataFrame, members: pd.DataFrame, report: Report) -> pd.DataFrame:
    """A committee may be of both chambers."""
    votes = report.keep(
        "votes", votes, among(votes, rollcalls, ["chamber", "roll"]), "naming a roll call missing from rollcalls"
    )
    sits = among(votes, members, ["chamber", "member_id"])
    if not sits.all():
        sits |= among(votes, rollcalls.dropna(subset="committee"), ["chamber", "roll"]) & among(
            votes, members, ["member_id"]
        )
    return report.keep("votes", votes, sits, "naming a member missing from members")


def among(rows: pd.DataFrame, others: pd.DataFrame, columns: list[str]) -> pd.Series:
    """Whether each row has a match among `others` in these columns."""
    found = rows[columns].merge(others[columns].drop_duplicates().assign(found=True), how="left")["found"]
    return found.notna().set_axis(rows.index)


def note_gaps(manifest: Manifest, report: Report) -> None:
    """Rows that name something the dataset lacks. They are kept, since a later import may bring it."""
    if {"bills", "rollcalls"} & set(report.read) and manifest.parts["bills"]:
        voted = manifest.read("rollcalls").query("subject == 'bill'").drop_duplicates(["session", "bill"])
        if count := (~among(voted, manifest.read("bills"), ["session", "bill"])).sum():
            report.note(f"{count:,} voted bills have no row in bills. Their roll calls' descriptions stand in.")
    members = manifest.read("members")
    for table, columns in (
        ("sponsors", ["session", "member_id"]),
        ("amendments", ["session", "member_id"]),
        ("statements", ["member_id"]),
    ):
        parts = [
            manifest.read(table, [label], columns=columns) for label in manifest.parts[table] if table in report.read
        ]
        if count := sum((~among(part, members, columns)).sum() for part in parts):
            whose = "that session's members" if "session" in columns else "the members"
            report.note(f"{count:,} rows of {table} name someone who is not among {whose}. Models pass over them.")
    if missing := [name for name in ("members", "rollcalls", "votes") if not manifest.parts[name]]:
        report.note(f"The dataset still needs {' and '.join(missing)} before it can be trained.")
