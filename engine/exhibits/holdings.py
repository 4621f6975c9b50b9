"""The exhibits of the Data page."""

from collections.abc import Iterator

from engine import __version__
from engine.analysis import holdings
from engine.dataset.tables import Dataset
from engine.exhibits import Exhibit
from engine.figures import charts


def coverage(dataset: Dataset) -> Iterator[tuple[str, Exhibit]]:
    """One for each table that has dates, with its title."""
    counts, name = holdings.by_month(dataset), dataset.settings.title or dataset.name
    origin = {"software": f"Word & Deed {__version__}", "dataset": dataset.name}
    for table, rows in counts.groupby("table", sort=False):
        figure = charts.columns(rows, "month", "rows", dataset.settings, xaxis={}, yaxis={"title": table})
        caption = f"{table} in each month. {name}.{' Fictional data.' * dataset.settings.fictional}"
        yield table, Exhibit(f"months-{table.split()[0].lower()}", caption, rows, figure, origin=origin)
