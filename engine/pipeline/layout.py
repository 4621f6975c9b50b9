"""The layout stage: UMAP, which is too slow to load for any page to wait on it."""

from pathlib import Path

from engine.analysis.projection import umap_layout
from engine.models import NETWORKS
from engine.store.jobs import Progress
from engine.store.runs import Run


def build(run: Run, folder: Path, progress: Progress) -> None:
    for done, name in enumerate(NETWORKS):
        progress(done / len(NETWORKS), "Laying out the UMAP view")
        umap_layout(run.read("map", name), seed=run.seed).to_parquet(folder / f"{name}.parquet")
