"""The across stage: one cold-start trial, fitted to the session before and scored on this one, as in the paper."""

from pathlib import Path

from engine.evaluation.protocols import periods
from engine.pipeline.text import topics_until
from engine.pipeline.within import write_trial
from engine.store.jobs import Progress
from engine.store.runs import Run


def build(run: Run, folder: Path, progress: Progress) -> None:
    trained, tested = periods(run.dataset, "mou-time", run.session)
    earlier = Run(run.dataset, trained.session, run.settings)
    topics = topics_until(earlier, trained.cutoff, lambda done, message: progress(0.0, message))
    write_trial(run, trained, tested, topics, folder, progress)
