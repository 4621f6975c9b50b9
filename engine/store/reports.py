"""A dataset's benchmarks on disk: each trial's tallies, and each experiment's report."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from engine.dataset.tables import Dataset
from engine.features.revision import known_revision
from engine.home import write_atomically
from engine.store.runs import digest, model_settings, runs_folder

#: Raise it whenever a model, a protocol or a score would give another result.
_VERSION = 2
#: The reports that come with the project.
SHIPPED = Path(__file__).parent / "shipped"


@dataclass(frozen=True)
class Report:
    """An experiment's summary, with all that it takes to make it again."""

    experiment: str
    summary: pd.DataFrame
    command: str
    #: The dataset's title, or else its name.
    data: str
    fictional: bool
    sessions: dict[str, list[str]]
    seeds: int
    settings: dict[str, object]
    hardware: list[str]
    #: The sum over its fits, each of which had one thread.
    fit_seconds: float
    date: str
    software: str

    def save(self, path: Path) -> None:
        rows = self.summary.round(6).to_csv(index=False).splitlines()
        write_atomically(path, (json.dumps(vars(self) | {"summary": rows}, indent=1) + "\n").encode())

    @classmethod
    def load(cls, path: Path) -> Report | None:
        try:
            stored = json.loads(path.read_bytes())
            return cls(
                **stored | {"summary": pd.read_csv(io.StringIO("\n".join(stored["summary"])), dtype={"model": str})}
            )
        except OSError, ValueError, KeyError, TypeError:
            return None


@dataclass(frozen=True)
class Shelf:
    """Where they are. Any change to the dataset's rows puts them all out of date."""

    dataset: Dataset

    @cached_property
    def root(self) -> Path:
        return runs_folder(self.dataset.name) / "benchmarks"

    def trial(self, about: Mapping[str, object]) -> Path:
        return self.root / "trials" / f"{digest([self._data, about])}.parquet"

    def report(self, experiment: str) -> Path:
        """Under the dataset's own settings."""
        settings = model_settings(self.dataset)
        return self.root / f"{experiment}-{digest([self._data, vars(settings), known_revision(settings.encoder)])}.json"

    def has(self, experiment: str, seeds: int) -> bool:
        report = Report.load(self.report(experiment))
        return report is not None and report.seeds >= seeds

    @cached_property
    def _data(self) -> str:
        parts = {
            table: {label: part.digest for label, part in each.items()}
            for table, each in self.dataset.manifest.parts.items()
        }
        return digest([_VERSION, parts, self.dataset.settings.timezone, self.dataset.settings.legislature])
