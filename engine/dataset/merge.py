"""Add checked rows to a stored dataset. A row replaces the one with its key."""

from collections import defaultdict
from collections.abc import Callable, Iterable

import pandas as pd

from engine.dataset.report import Report
from engine.dataset.schema import TABLES
from engine.dataset.storage import WHOLE, Manifest
from engine.errors import UserError

#: A table's name and some checked rows of it.
Batch = tuple[str, pd.DataFrame]

# For each table, the rows that it cannot be read without: (their table, the columns that name them).
_REFERS_TO = {
    "votes": (("rollcalls", ["chamber", "roll"]), ("members", ["chamber", "member_id"])),
}
_SINGULAR = {"rollcalls": "roll call", "members": "member"}


def merge(manifest: Manifest, batches: Iterable[Batch], report: Report, progress: Callable[[str], None]) -> None:
    incoming: dict[str, list[pd.DataFrame]] = defaultdict(list)
    for table, rows in batches:
        incoming[table].append(rows)

    spellings = _Spellings(manifest)
    for table in [name for name in TABLES if name in incoming]:
        progress(f"Storing {table}")
        partitions: dict[str, list[pd.DataFrame]] = defaultdict(list)
        while incoming[table]:
            rows = spellings.respell(table, incoming[table].pop(0))
            if table == "statements":
                rows = _with_authors(rows, manifest, report)
            for label, part in _partition(table, rows):
                partitions[label].append(part)
        for label in sorted(partitions):
            _merge_part(manifest, table, label, pd.concat(partitions.pop(label), ignore_index=True), report)
        if report.read[table] and report.dropped[table].total() == report.read[table]:
            reasons = " or ".join(report.dropped[table])
            raise UserError(f"None of the {report.read[table]:,} rows of {table} can be kept: {reasons}.")

    manifest.settings = manifest.settings.with_parties(spellings.parties())
    _note_gaps(manifest, report)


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


def _with_authors(statements: pd.DataFrame, manifest: Manifest, report: Report) -> pd.DataFrame:
    if not statements["member_id"].hasnans:
        return statements
    owners = manifest.read("accounts").set_index("handle")["member_id"]
    authors = statements["member_id"].fillna(statements["handle"].map(owners)).astype("str")
    if unknown := sorted(statements.loc[authors.isna(), "handle"].dropna().unique()):
        report.note(f"Handles with no row in accounts: {', '.join(unknown[:10])}{' and more' * (len(unknown) > 10)}.")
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
    key = list(TABLES[table].key)
    if rows.duplicated(key).any():
        rows = report.keep(table, rows, ~rows.duplicated(keep="last"), "repeating another row")
        rows = report.keep(table, rows, ~rows.duplicated(key, keep="last"), "replaced by a later row with the same key")
    for other, columns in _REFERS_TO.get(table, ()):
        known = among(rows, manifest.read(other, [label]), columns)
        rows = report.keep(table, rows, known, f"naming a {_SINGULAR[other]} missing from {other}")
    if rows.empty:
        return
    stored = manifest.read(table, [label])
    if len(stored):
        # The user's own columns outlive a refresh from a file that lacks them.
        rows = (
            rows.merge(stored[[*key, *stored.columns.difference(rows.columns)]], how="left")
            if TABLES[table].open
            else rows
        )
        rows = pd.concat([stored, rows], ignore_index=True).drop_duplicates(key, keep="last")
    own = [name for name in rows if name not in TABLES[table].names]
    rows = (
        rows[[*TABLES[table].names, *sorted(own)]].astype(dict.fromkeys(own, "str")).sort_values(key, ignore_index=True)
    )
    if not rows.equals(stored):
        manifest.write(table, label, rows)
        report.changed = True


def among(rows: pd.DataFrame, others: pd.DataFrame, columns: list[str]) -> pd.Series:
    """Whether each row has a match among `others` in these columns."""
    found = rows[columns].merge(others[columns].drop_duplicates().assign(found=True), how="left")["found"]
    return found.notna().set_axis(rows.index)


def _note_gaps(manifest: Manifest, report: Report) -> None:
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
