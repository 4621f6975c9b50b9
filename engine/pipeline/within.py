"""The within stage: one cold-start trial, scored on held-out bills of the same session."""

from pathlib import Path

import pandas as pd

from engine.evaluation.cold_start import masked_predictions, trial_scores
from engine.evaluation.protocols import Period, periods
from engine.evaluation.splits import masked_members
from engine.features.topics import Topics
from engine.pipeline.text import read_topics
from engine.store.jobs import Progress
from engine.store.runs import Run


def build(run: Run, folder: Path, progress: Progress) -> None:
    write_trial(run, *periods(run.dataset, "mou-random", run.session), read_topics(run), folder, progress)


def write_trial(run: Run, trained: Period, tested: Period, topics: Topics, folder: Path, progress: Progress) -> None:
    members = pd.concat([period.visible.members["member_id"] for period in (trained, tested)])
    masked = masked_members(run.mask, members, seed=run.seed)
    progress(0.1, f"Fitting with {len(masked)} members masked, seed {run.seed}")
    test, predictions = masked_predictions(trained, tested, topics, masked, run.settings, run.seed)
    trial_scores(test, predictions, masked).to_parquet(folder / "scores.parquet")
