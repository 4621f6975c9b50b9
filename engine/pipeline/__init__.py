"""The stages of a run, each cached apart."""

import importlib
from collections.abc import Iterable

from engine.errors import UserError
from engine.features.revision import pinned_revision
from engine.store import jobs
from engine.store.runs import STAGES, Run, Task, is_built

# Roughly the seconds that each stage takes on a Congress, for the progress bar.
_SECONDS = {
    "text": 15,
    "folds": 45,
    "forecast": 90,
    "map": 10,
    "corpus": 10,
    "layout": 15,
    "gaps": 90,
    "drivers": 5,
    "within": 7,
    "across": 9,
}


def ensure(run: Run, stages: Iterable[str], progress: jobs.Progress = lambda done, message: None) -> Run:
    """Build whichever of these stages, and of those that they need, are not in the cache."""
    ensure_all([(run, stage) for stage in stages], progress)
    return run


def ensure_all(tasks: list[Task], progress: jobs.Progress = lambda done, message: None) -> None:
    """The same for several runs of one session, as one job."""
    if is_built(tasks):
        return
    first = tasks[0][0]
    with jobs.holding(first, progress) as report:
        if not first.dataset.rows("votes", first.session) and any(stage != "forecast" for _, stage in tasks):
            raise UserError(f"Session {first.session} has no votes. Import its members, rollcalls and votes.")
        if not first.dataset.rows("members", first.session):
            raise UserError(f"Session {first.session} has no members. Import them.")
        if any(STAGES[stage].settings != () for _, stage in tasks):
            pinned_revision(first.settings.encoder)
        needed = [(run, step) for run, stage in tasks for step in _missing(run, stage)]
        missing = {run.folder(stage): (run, stage) for run, stage in needed}.values()
        total, before = sum(_SECONDS[stage.partition(".")[0]] for _, stage in missing), 0.0
        for run, stage in missing:
            module, *arguments = stage.split(".")
            share = _SECONDS[module] / total

            def report_stage(done: float, message: str, before: float = before, share: float = share) -> None:
                report(before + done * share, message)

            if run.is_damaged(stage):
                report(before, f"Building {module} again, since a cached file of it was damaged")
            # A stage is imported when it runs, so that a cached run loads neither torch nor umap.
            with run.writing(stage) as folder:
                importlib.import_module(f"{__name__}.{module}").build(run, folder, report_stage, *arguments)
            before += share


def _missing(run: Run, stage: str) -> list[str]:
    return [] if run.has(stage) else [*(step for after in STAGES[stage].after for step in _missing(run, after)), stage]
