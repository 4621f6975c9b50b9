"""The stages of a run, each cached apart."""

import importlib
from collections.abc import Iterable

from engine.errors import UserError
from engine.features.revision import pinned_revision
from engine.store import jobs
from engine.store.runs import STAGES, Run

# Roughly each stage's share of the time, for the progress bar.
_SHARES = {"text": 0.15, "folds": 0.45, "map": 0.15, "layout": 0.25}


def ensure(run: Run, stages: Iterable[str] = STAGES, progress: jobs.Progress = lambda done, message: None) -> Run:
    """Build whichever of these stages, and of those that they need, are not in the cache."""
    wanted = set(stages)
    for stage in reversed(STAGES):
        if stage in wanted and not run.has(stage) and (earlier := STAGES[stage].after):
            wanted.add(earlier)
    if all(run.has(stage) for stage in wanted):
        return run

    with jobs.holding(run, progress) as report:
        if not run.dataset.rows("votes", run.session):
            raise UserError(f"Session {run.session} has no votes. Import its members, rollcalls and votes.")
        pinned_revision(run.settings.encoder)
        missing = [stage for stage in STAGES if stage in wanted and not run.has(stage)]
        total, before = sum(_SHARES[stage] for stage in missing), 0.0
        for stage in missing:
            share = _SHARES[stage] / total

            def report_stage(done: float, message: str, before: float = before, share: float = share) -> None:
                report(before + done * share, message)

            # A stage is imported when it runs, so that a cached run loads neither torch nor umap.
            with run.writing(stage) as folder:
                importlib.import_module(f"{__name__}.{stage}").build(run, folder, report_stage)
            before += share
    return run
