"""The account that an import gives of every row."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from engine.dataset.schema import TABLES

UNKNOWN_HANDLES = "Handles with no row in accounts"


@dataclass
class Report:
    """Rows read and dropped, by table. Every row that is read is either kept or dropped with a reason."""

    read: Counter[str] = field(default_factory=Counter)
    dropped: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    notes: list[str] = field(default_factory=list)
    changed: bool = False
    #: Whose files were read, and the sessions that each table was given rows of.
    publishers: set[str] = field(default_factory=set)
    sessions: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))

    def add(self, later: Report) -> None:
        """Count a later import too. Its notes are left out, since each tells of a dataset that was not yet whole."""
        self.read.update(later.read)
        for table, reasons in later.dropped.items():
            self.dropped[table].update(reasons)
        self.changed |= later.changed
        self.notes += [note for note in later.notes if note.startswith(UNKNOWN_HANDLES)]

    def record(self, files: str) -> dict[str, Any]:
        about = {"date": f"{pd.Timestamp.now():%Y-%m-%d}", "files": files, "publishers": sorted(self.publishers)}
        return about | {"tables": self.table().to_dict("records"), "notes": self.notes}

    def keep(self, table: str, rows: pd.DataFrame, kept: pd.Series, reason: str) -> pd.DataFrame:
        """The rows where `kept` holds. The others are counted under `reason`."""
        if kept.all():
            return rows
        self.dropped[table][reason] += int((~kept).sum())
        return rows[kept]

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def table(self) -> pd.DataFrame:
        rows = [
            (
                name.replace("offers", "amendments"),
                self.read[name],
                self.read[name] - self.dropped[name].total(),
                self.dropped[name].total(),
                "; ".join(f"{count:,} {reason}" for reason, count in self.dropped[name].most_common()),
            )
            for name in TABLES
            if name in self.read and name != "icpsr_ids"
        ]
        return pd.DataFrame(rows, columns=["table", "read", "kept", "dropped", "reasons"])
