"""Training as a job: one at a time for a session, with its progress on disk where any page can read it.

A job is alive while it holds the session's lock. The system frees the lock however the process ends, so a job
that was killed is never taken for one that is running.
"""

import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Literal, Protocol

from filelock import FileLock, Timeout

from engine.dataset.masks import Mask
from engine.dataset.tables import Dataset
from engine.dataset.time import Window
from engine.errors import UserError
from engine.home import home, write_atomically
from engine.settings import Settings
from engine.store.runs import Run, Task

#: Told the share of the work that is done, and what is being done now.
Progress = Callable[[float, str], None]

_SECONDS_TO_START = 60


class Place(Protocol):
    """What has one job at a time: a session's run, or a dataset's benchmarks."""

    @property
    def root(self) -> Path: ...


@dataclass(frozen=True)
class Job:
    state: Literal["idle", "starting", "running", "cancelled", "failed"]
    message: str = ""
    done: float = 0.0
    pid: int | None = None
    since: float = field(default_factory=time.time)

    @property
    def active(self) -> bool:
        return self.state in ("starting", "running")


def status(run: Place) -> Job:
    # A job may end between the two reads, so it counts as dead only if its record is the same after the lock was free.
    job, locked, again = _recorded(run), _is_locked(run), _recorded(run)
    overdue = job.state == "running" or (job.state == "starting" and time.time() - job.since > _SECONDS_TO_START)
    if overdue and not locked and job == again:
        return Job("failed", "Training stopped before it finished. The stages that it completed are kept.")
    return again


def start(tasks: list[Task]) -> None:
    """Build tasks of one session, in a process that outlives the page and the server."""
    run = tasks[0][0]
    if status(run).active:
        return
    order = [
        {field.name: getattr(each, field.name) for field in fields(each)}
        | {"dataset": each.dataset.name, "stage": stage}
        for each, stage in tasks
    ]
    write_atomically(run.root / "order.json", json.dumps(order, default=vars).encode())
    launch(run, "engine.pipeline", run.root / "order.json")


def launch(run: Place, module: str, *arguments: str | Path) -> None:
    """Start a module that will hold the job."""
    if status(run).active:
        return
    _record(run, Job("starting", "Starting"))
    with (run.root / "job.log").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=os.environ | {"WORDDEED_HOME": str(home()), "PYTHONPATH": os.pathsep.join(sys.path)},
            # Ctrl-C does not reach a group of its own. In a session of its own, Linux would ignore its low priority.
            process_group=0,
        )
    # It takes far longer than this to load, and so cannot have recorded anything yet.
    _record(run, Job("starting", "Starting", pid=process.pid))


def ordered(path: Path) -> list[Task]:
    """The tasks that `start` wrote down."""
    order = json.loads(path.read_bytes())
    dataset = Dataset(order[0]["dataset"])

    def run(task: dict[str, Any]) -> Run:
        settings, window = Settings.from_json(task["settings"]), task["window"] and Window(**task["window"])
        return Run(dataset, task["session"], settings, task["seed"], window, Mask(**task["mask"]))

    return [(run(task), task["stage"]) for task in order]


def cancel(run: Place) -> None:
    job = status(run)
    if job.active and job.pid:
        with suppress(ProcessLookupError):
            os.kill(job.pid, signal.SIGTERM)
        with suppress(Timeout), _lock(run).acquire(timeout=10):
            _record(run, Job("cancelled"))


@contextmanager
def holding(run: Place, progress: Progress) -> Iterator[Progress]:
    """Be the session's job, once any other has ended. What is told to the yielded function reaches pages too."""

    def report(done: float, message: str) -> None:
        _record(run, Job("running", message, done, os.getpid()))
        progress(done, message)

    if _is_locked(run):
        progress(0.0, "Waiting for another run to end")
    with _lock(run):
        try:
            report(0.0, "Starting")
            yield report
        except KeyboardInterrupt:
            _record(run, Job("cancelled"))
            raise
        except Exception as error:
            _record(run, Job("failed", str(error) if isinstance(error, UserError | OSError) else repr(error)))
            raise
        _record(run, Job("idle"))


def _lock(run: Place) -> FileLock:
    run.root.mkdir(parents=True, exist_ok=True)
    return FileLock(run.root / "job.lock")


def _is_locked(run: Place) -> bool:
    try:
        with _lock(run).acquire(blocking=False):
            return False
    except Timeout:
        return True


def _recorded(run: Place) -> Job:
    try:
        return Job(**json.loads((run.root / "job.json").read_bytes()))
    except OSError, ValueError, TypeError:
        return Job("idle")


def _record(run: Place, job: Job) -> None:
    write_atomically(run.root / "job.json", json.dumps(asdict(job)).encode())
