"""What a dataset holds, month by month, and how it came to."""

import pandas as pd

from engine.dataset.tables import Dataset


def by_month(dataset: Dataset) -> pd.DataFrame:
    """Each `month`, `table` and count of `rows`. Statements go by UTC."""
    manifest = dataset.manifest
    counts = {
        "Roll calls": manifest.read("rollcalls", columns=["date"])["date"],
        "Bills introduced": manifest.read("bills", columns=["introduced"])["introduced"],
    }
    counts = {name: dates.dt.to_period("M").value_counts() for name, dates in counts.items()}
    posts = {pd.Period(month, "M"): part.rows for month, part in manifest.parts["statements"].items()}
    counts["Statements"] = pd.Series(posts.values(), pd.PeriodIndex(list(posts), freq="M"), dtype=int)
    table = pd.concat(counts, names=["table", "month"]).reset_index(name="rows")
    return table.assign(month=pd.PeriodIndex(table["month"], freq="M").to_timestamp()).sort_values(
        "month", kind="stable"
    )


def dropped(dataset: Dataset) -> pd.DataFrame:
    """Each import's account of each table, from the latest."""
    rows = [
        {"date": each["date"], "files": each["files"], **table}
        for each in dataset.manifest.imports[::-1]
        for table in each["tables"]
    ]
    return pd.DataFrame(rows, columns=["date", "files", "table", "read", "kept", "dropped", "reasons"])


def publishers(dataset: Dataset) -> set[str]:
    return {publisher for each in dataset.manifest.imports for publisher in each["publishers"]}
