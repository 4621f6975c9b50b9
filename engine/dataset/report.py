"""The account that an import gives of every row."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import pandas as pd

from engine.dataset.schema import TABLES


@dataclass
class Report:
    """Rows read and dropped, by table. Every row that is read is either kept or dropped with a reason."""

    read: Counter[str] = field(default_factory=Counter)
    dropped: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    notes: list[str] = field(default_factory=list)
    changed: bool = False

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
                name,
                self.read[name],
                self.read[name] - self.dropped[name].total(),
                self.dropped[name].total(),
                "; ".join(f"{count:,} {reason}" for reason, count in self.dropped[name].most_common()),
            )
            for name in TABLES
            if name in self.read
        ]
        return pd.DataFrame(rows, columns=["table", "read", "kept", "dropped", "reasons"])
