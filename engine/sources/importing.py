"""Import files into a dataset: all of them, or none."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pandas as pd

from engine.dataset.merge import Batch, merge, note_gaps
from engine.dataset.report import Report
from engine.dataset.schema import TABLES
from engine.dataset.storage import editing
from engine.errors import UserError
from engine.sources import accounts, bill_status, plain, roster, statements, voteview, wide
from engine.sources.demo import DEMO
from engine.sources.files import JSON, Source, discover
from engine.sources.grids import grid_of, is_records, read_grid, read_json
from engine.sources.intake import Intake
from engine.sources.legiscan import forms as legiscan


class NoRows(UserError):
    """The files are of known kinds, and empty."""


def import_files(
    name: str,
    paths: Iterable[str | Path],
    *,
    timezone: str | None = None,
    within: str = "",
    progress: Callable[[str], None] = lambda message: None,
) -> Report:
    """Add files, folders and zips to the dataset `name`, which is made if it is new.

    `timezone` becomes the dataset's. Times written without an offset are read in it. `within` is a pattern for the
    paths to read of a zip.
    """
    need_own_name(name)
    given = [Path(paths)] if isinstance(paths, str | Path) else list(map(Path, paths))
    names = _some([path.resolve().name for path in given])
    with discover(given, within) as (sources, others), editing(name) as manifest:
        if timezone:
            manifest.settings = manifest.settings.with_value("timezone", timezone)
        readers = _Readers(Intake(manifest, keeps_timezone=bool(timezone)), progress)
        report = readers.intake.report
        others += [source.label for source in sources if not readers.add(source)]
        merge(manifest, readers.batches(), report, progress)
        merge(manifest, readers.later_batches(), report, progress)
        if not report.read.total() and (report.read or not others):
            raise NoRows(f"There are no rows to import in {names}.")
        if not report.read:
            tables = ", ".join(name for name, table in TABLES.items() if table.plain)
            raise UserError(
                f"Found no table{f' in {_some(others)}' if others else ''}. Import the files of Voteview, GovInfo or "
                f"LegiScan, or files named after a table: {tables}."
            )
        note_gaps(manifest, report)
        if others:
            report.note(f"Passed over, as no known table: {_some(others)}.")
        if report.changed:
            manifest.imports.append(report.record(names))
    return report


def need_own_name(name: str) -> None:
    if name.casefold() == DEMO:
        raise UserError(f"{DEMO} is the built-in fictional legislature. Choose another name.")


class _Readers:
    """Hands each file to its publisher's reader, whatever it is called."""

    def __init__(self, intake: Intake, progress: Callable[[str], None]) -> None:
        self.intake, self.progress = intake, progress
        self._voteview, self._bills = voteview.Reader(intake), bill_status.Reader(intake)
        self._legiscan = legiscan.Reader(intake)
        self._pickles: dict[str, Source] = {}
        self._read: list[Batch] = []
        self._plain: list[tuple[str, pd.DataFrame, str]] = []
        self._wide: list[tuple[pd.DataFrame, str]] = []

    def add(self, source: Source) -> bool:
        """Whether it is of a known kind."""
        # Publishers' zips hold thousands of these, which are too many to name.
        self.progress(f"Reading {Path(source.label).parts[0] if source.format in ('.xml', '.json') else source.label}")
        if source.format == ".xml":
            return self._bills.add(source)
        if source.format == ".pkl":
            self._pickles |= {name: source for name in accounts.PICKLES if source.path.name.startswith(name)}
            return source in self._pickles.values()
        if source.format not in JSON:
            return self._add_grid(read_grid(source), source)
        document = read_json(source)
        for is_it, read in (
            (roster.is_roster, roster.read),
            (accounts.is_account_list, accounts.read_account_list),
            (statements.is_press, statements.read_press),
        ):
            if is_records(document) and is_it(document):
                self._read.append(read(document, source.label, self.intake))
                return True
        return (
            document == []
            or self._legiscan.add_document(document, source)
            or self._add_grid(grid_of(document, source), source)
        )

    def batches(self) -> Iterator[Batch]:
        for reader in (self._voteview, self._bills, self._legiscan):
            yield from reader.batches()
        yield from accounts.read_pickles(self._pickles, self.intake)
        while self._read:
            yield self._read.pop(0)
        # Last, because a publisher's files may have set the time zone, and so that the user's own rows win.
        while self._plain:
            table, grid, label = self._plain.pop(0)
            self.progress(f"Checking {label}")
            yield plain.read(table, grid, label, self.intake)

    def later_batches(self) -> Iterator[Batch]:
        """Those that are made from what the dataset holds by now."""
        manifest, report = self.intake.manifest, self.intake.report
        yield from (wide.read(grid, label, self.intake) for grid, label in self._wide)
        if sessions := report.sessions["offers"] | report.sessions["rollcalls"]:
            yield bill_status.amendments(manifest, sessions)

    def _add_grid(self, grid: pd.DataFrame, source: Source) -> bool:
        if table := voteview.table_of(grid):
            self._voteview.add(table, grid, source.label)
        elif self._legiscan.add_grid(grid, source):
            pass
        elif (table := plain.table_of(source, grid)) is None or (source.sheet and grid.empty):
            return False
        elif table == "votes" and wide.is_wide(grid):
            self._wide.append((grid, source.label))
        else:
            self._plain.append((table, grid, source.label))
        return True


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
