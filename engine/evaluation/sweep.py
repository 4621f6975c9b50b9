"""Many trials, through joblib. Each is stored as it ends, so that a sweep that was stopped resumes where it was."""

import warnings
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import joblib
import pandas as pd

from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.evaluation.forecasts import forecast_trial
from engine.evaluation.protocols import Split
from engine.evaluation.splitter import Splitter
from engine.evaluation.trial import Outcome, Trial, run_trial
from engine.features.revision import pinned_revision
from engine.home import write_atomically
from engine.models import FORECAST, NETWORKS, READ_WORDS, RULES
from engine.settings import Settings
from engine.store.jobs import Progress
from engine.store.reports import Shelf

#: Each worker holds about a gigabyte.
_MOST_JOBS = 8


@dataclass(frozen=True)
class Workers:
    """How a sweep is run. None of it changes a score."""

    #: Processes on this machine. By default, one for each core.
    jobs: int | None
    #: The address of a Dask scheduler, whose workers take their place.
    scheduler: str | None
    #: Whether to fit again what is already stored.
    fresh: bool
    keep_predictions: bool
    progress: Progress


def sweep(dataset: Dataset, settings: Settings, trials: list[Trial], workers: Workers) -> dict[Trial, Outcome]:
    """Predictions are not stored, and a model of the user's may have changed, so either is always fitted again."""
    shelf, outcomes = Shelf(dataset), {}

    def path(trial: Trial) -> Path | None:
        if not isinstance(trial.model, str):
            return None
        encodes = trial.model in (*NETWORKS, *READ_WORDS, FORECAST, "feed-forward")
        revision = pinned_revision(settings.encoder) if encodes else None
        return shelf.trial(vars(trial) | {"settings": vars(trial.settings), "revision": revision})

    for trial in [] if workers.fresh or workers.keep_predictions else trials:
        if stored := path(trial):
            with suppress(OSError, ValueError):
                outcomes[trial] = Outcome(pd.read_parquet(stored))
    missing = [trial for trial in trials if trial not in outcomes]
    if not missing:
        return outcomes

    def say(message: str) -> None:
        workers.progress(len(outcomes) / len(trials), message)

    say(f"Starting {len(missing)} fits" + f", with {len(outcomes)} already done" * bool(outcomes))
    splitter = Splitter(dataset, settings, say)

    def keep(trial: Trial, outcome: Outcome) -> None:
        outcomes[trial] = outcome
        if stored := path(trial):
            write_atomically(stored, outcome.tallies.to_parquet())
        name = getattr(trial.model, "__name__", trial.model)
        say(f"Fitted {name} for {trial.protocol} {trial.session}, seed {trial.seed}")

    # A forecast reads the dataset and the cache of runs, which a worker does not have.
    for trial in [trial for trial in missing if trial.model == FORECAST]:
        missing.remove(trial)
        keep(
            trial,
            forecast_trial(dataset, trial, splitter(trial), fresh=workers.fresh, progress=lambda _, text: say(text)),
        )
    with ExitStack() as stack:
        # joblib replaces a worker that has grown, as one does that loads a model. No trial is lost.
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "A worker stopped while some jobs")
        if workers.scheduler:
            stack.enter_context(_client(workers.scheduler))
            stack.enter_context(joblib.parallel_config("dask"))
        # A worker takes seconds to start, which a plain rule is not worth.
        slow = sum(trial.model not in RULES for trial in missing)
        jobs = -1 if workers.scheduler else max(1, min(workers.jobs or min(joblib.cpu_count(), _MOST_JOBS), slow))
        tasks = (
            joblib.delayed(_numbered)(n, trial, splitter(trial), workers.keep_predictions)
            for n, trial in enumerate(missing)
        )
        parallel = joblib.Parallel(jobs, return_as="generator_unordered", batch_size=1, max_nbytes=None)
        for number, outcome in parallel(tasks):
            keep(missing[number], outcome)
    return outcomes


def _numbered(number: int, trial: Trial, split: Split, keep_predictions: bool) -> tuple[int, Outcome]:
    return number, run_trial(trial, split, keep_predictions=keep_predictions)


def _client(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise UserError('A scheduler needs Dask. In the project\'s folder, run: pip install ".[dask]"') from None
    try:
        return Client(scheduler, timeout=10)
    except (OSError, ValueError) as error:
        raise UserError(f"No Dask scheduler answers at {scheduler}.") from error
