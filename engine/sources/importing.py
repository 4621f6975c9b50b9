"""Import files into a dataset: all of them, or none."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import pandas as pd

from engine import congress
from engine.dataset.merge import Batch, merge
from engine.dataset.report import Report
from engine.dataset.schema import TABLES
from engine.dataset.storage import Manifest, editing
from engine.errors import UserError
from engine.sources import plain, voteview
from engine.sources.demo import DEMO
from engine.sources.files import Source, discover, read_grid


def import_files(
    name: str,
    paths: Iterable[str | Path],
    *,
    timezone: str | None = None,
    progress: Callable[[str], None] = lambda message: None,
) -> Report:
    """Add files, folders and zips to the dataset `name`, which is made if it is new.

    `timezone` becomes the dataset's. Times written without an offset are read in it.
    """
    if name.casefold() == DEMO:
        raise UserError(f"{DEMO} is the built-in fictional legislature. Import into a dataset of another name.")
    report = Report()
    with discover(map(Path, paths)) as (sources, others), editing(name) as manifest:
        if timezone:
            manifest.settings = manifest.settings.with_value("timezone", timezone)
        merge(manifest, _read(sources, others, manifest, report, progress, timezone), report, progress)
        if report.read and not report.read.total():
            raise UserError(f"There are no rows to import in {_some([source.label for source in sources])}.")
        if not report.read:
            tables = ", ".join(name for name in TABLES if name != "icpsr_ids")
            seen = f" in {_some(others)}" if others else ""
            raise UserError(f"Found no table{seen}. Import Voteview's files, or files named after a table: {tables}.")
    if others:
        report.note(f"Passed over, as no known table: {_some(others)}.")
    return report


def _read(
    sources: list[Source],
    others: list[str],
    manifest: Manifest,
    report: Report,
    progress: Callable[[str], None],
    timezone: str | None,
) -> Iterator[Batch]:
    from_voteview = voteview.Reader(manifest, report)
    plain_grids: list[tuple[str, Source, pd.DataFrame]] = []
    for source in sources:
        progress(f"Reading {source.label}")
        grid = read_grid(source)
        if table := voteview.table_of(grid):
            from_voteview.add(table, grid, source.label)
            if manifest.settings.legislature != congress.LEGISLATURE:
                zone = timezone or (manifest.settings.timezone.replace("UTC", "") or congress.TIMEZONE)
                title = manifest.settings.title or "US Congress"
                manifest.settings = replace(
                    manifest.settings, legislature=congress.LEGISLATURE, timezone=zone, title=title
                )
        elif (table := plain.table_of(source, grid)) and not (source.sheet and grid.empty):
            plain_grids.append((table, source, grid))
        else:
            others.append(source.label)
    yield from from_voteview.batches()
    # Last, because Voteview's files may have set the time zone, and so that the user's own rows win.
    while plain_grids:
        table, source, grid = plain_grids.pop(0)
        progress(f"Checking {source.label}")
        yield plain.read(table, grid, source=source.label, report=report, timezone=manifest.settings.timezone)


def _some(names: list[str]) -> str:
    return ", ".join(names[:5]) + (f" and {len(names) - 5:,} more" if len(names) > 5 else "")
