"""The datasets in this home: listing them, opening one, and changing its settings."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
from filelock import FileLock

from engine.dataset.storage import dataset_folder, editing, is_stored, stored_names
from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.home import home
from engine.session import Session
from engine.settings import Settings
from engine.sources.demo import DEMO
from engine.store import jobs
from engine.store.jobs import Progress
from engine.store.runs import Run, model_settings, runs_folder

_COUNTED = ("members", "bills", "rollcalls", "votes", "statements")


def dataset_names() -> list[str]:
    """The user's own datasets, and then the demo."""
    return [name for name in stored_names() if name != DEMO] + [DEMO]


def open_dataset(name: str) -> Dataset:
    """The demo is made the first time that it is opened."""
    if name == DEMO and not is_stored(DEMO):
        from engine.sources.demo.generate import store_demo

        store_demo()
    return Dataset(name)


def open_session(
    dataset: str,
    session: str | int,
    *,
    settings: Mapping[str, object] | None = None,
    seed: int = 0,
    progress: Progress = lambda done, message: None,
) -> Session:
    """A session to question. `settings` changes the dataset's model settings for this session object alone."""
    return Session(Run.of(open_dataset(dataset), session, settings, seed), progress=progress)


def contents(dataset: Dataset) -> pd.DataFrame:
    """The rows that each session has in the main tables."""
    rows = [(dataset.name, label, *(dataset.rows(name, label) for name in _COUNTED)) for label in dataset.sessions]
    return pd.DataFrame(rows, columns=["dataset", "session", *_COUNTED])


def datasets() -> pd.DataFrame:
    """One row for each session of each dataset."""
    return pd.concat([contents(open_dataset(name)) for name in dataset_names()], ignore_index=True)


def delete_dataset(name: str) -> None:
    """With its dismissals and its runs. What was downloaded for it stays."""
    if not is_stored(name):
        raise UserError(f"There is no dataset {name!r}.")
    clear_runs(name)
    folder = dataset_folder(name)
    with FileLock(folder / "lock"):
        # Once this is gone there is no dataset, however far the rest gets.
        (folder / "manifest.json").unlink(missing_ok=True)
    shutil.rmtree(folder)


def cache_sizes(name: str) -> pd.DataFrame:
    """Of a dataset's runs, and of the downloads and encoded texts that all datasets share."""
    folders = {"runs": runs_folder(name), "downloads": home() / "downloads", "encoders": home() / "encoders"}
    sizes = dict.fromkeys(folders, 0)
    for kind, folder in folders.items():
        for path in folder.rglob("*.*"):
            # A job may be moving it.
            with suppress(FileNotFoundError):
                sizes[kind] += path.stat().st_size
    return pd.DataFrame(
        [(kind, sizes[kind] / 1e6, str(folder)) for kind, folder in folders.items()],
        columns=["cache", "megabytes", "folder"],
    )


def clear_runs(name: str) -> None:
    """Stop a dataset's jobs, and delete all that training and benchmarks have cached."""
    runs = runs_folder(name)
    for record in runs.glob("*/job.json"):
        jobs.cancel(SimpleNamespace(root=record.parent))
    shutil.rmtree(runs, ignore_errors=True)


def configure(name: str, changes: Mapping[str, str] | None = None) -> pd.DataFrame:
    """Store changes to a dataset's settings, and return them all. An empty value restores a model setting."""
    open_dataset(name)
    if changes:
        with editing(name) as manifest:
            settings = manifest.settings
            for key, value in changes.items():
                if key in ("encoder", "reader") and value and Path(value).expanduser().is_dir():
                    value = str(Path(value).expanduser().resolve())
                if key in ("preset", *vars(Settings())):
                    model = {known: typed for known, typed in (settings.model | {key: value}).items() if typed}
                    settings = replace(settings, model=model)
                else:
                    settings = settings.with_value(key, value)
            Settings().changed(settings.model)
            manifest.settings = settings

    dataset = open_dataset(name)
    values = {"title": dataset.settings.title, "timezone": dataset.settings.timezone}
    for party, about in dataset.settings.parties.items():
        values |= {f"party.{party}.{key}": value for key, value in asdict(about).items()}
    for key, setting in asdict(model_settings(dataset)).items():
        values[key] = ",".join(setting) if isinstance(setting, tuple) else str(setting)
    return pd.DataFrame(values.items(), columns=["setting", "value"])
