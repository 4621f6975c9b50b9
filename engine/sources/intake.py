"""What the readers of one import share."""

from dataclasses import dataclass, field, replace

import pandas as pd

from engine import congress
from engine.dataset.checks import check
from engine.dataset.merge import Batch
from engine.dataset.report import Report
from engine.dataset.schema import TABLES
from engine.dataset.storage import Manifest
from engine.errors import UserError


@dataclass
class Intake:
    manifest: Manifest
    #: Whether the user gave the time zone, which a publisher's then does not replace.
    keeps_timezone: bool = False
    report: Report = field(default_factory=Report)

    def is_of(self, legislature: str, title: str, timezone: str, *, source: str, late_cosponsors: bool = False) -> None:
        """Say which legislature a publisher's file is of. Bills' numbers and sessions' labels are each one's own."""
        settings = self.manifest.settings
        if settings.legislature == legislature:
            return
        if settings.legislature:
            raise UserError(f"{source} is of {title}, and this dataset is of {settings.title}. Import it into another.")
        zone = settings.timezone if self.keeps_timezone or settings.timezone != "UTC" else timezone
        self.manifest.settings = replace(
            settings,
            legislature=legislature,
            timezone=zone,
            title=settings.title or title,
            late_cosponsors=late_cosponsors,
        )

    def is_of_congress(self, publisher: str, source: str) -> None:
        self.is_of(congress.LEGISLATURE, "US Congress", congress.TIMEZONE, source=source)
        self.report.publishers.add(publisher)

    def checked(self, table: str, grid: pd.DataFrame, source: str, timezone: str | None = None) -> Batch:
        """Rows that have been counted as read."""
        zone = timezone or self.manifest.settings.timezone
        return table, check(TABLES[table], grid, source=source, report=self.report, timezone=zone)

    def read(self, table: str, grid: pd.DataFrame, source: str) -> Batch:
        self.report.read[table] += len(grid)
        return self.checked(table, grid, source)
