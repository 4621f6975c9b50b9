"""A session's run: its stages, each cached under a key made from all that the stage reads."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.features.revision import known_revision
from engine.home import home
from engine.settings import TEXT_SETTINGS, Settings


@dataclass(frozen=True)
class Stage:
    #: Raise it whenever the stage's code would give another result.
    version: int
    tables: tuple[str, ...] = ()
    after: str | None = None


_FITTED_ON = ("members", "rollcalls", "votes", "bills", "sponsors", "follows")

#: In the order that they are built.
STAGES = {
    "text": Stage(1, ("statements",)),
    "folds": Stage(1, _FITTED_ON, after="text"),
    "map": Stage(1, _FITTED_ON, after="text"),
    "layout": Stage(1, after="map"),
}


@dataclass(frozen=True)
class Run:
    """Where the results for this data, these settings and this seed are, or will be once they are built."""

    dataset: Dataset
    session: str
    settings: Settings
    seed: int = 0

    @classmethod
    def of(
        cls, dataset: Dataset, session: str | int, changes: Mapping[str, object] | None = None, seed: int = 0
    ) -> "Run":
        """With the dataset's own model settings, and then `changes`."""
        return cls(dataset, dataset.session(session), model_settings(dataset, changes), seed)

    @cached_property
    def root(self) -> Path:
        return home() / "runs" / self.dataset.name / _digest(self.session)[:12]

    def inputs(self, stage: str) -> dict[str, object]:
        """All that can change a stage's result. The device is not part of it."""
        about, settings = STAGES[stage], asdict(self.settings)
        return {
            "stage": stage,
            "version": about.version,
            "session": self.session,
            "tables": self.dataset.fingerprint(self.session, about.tables),
            "after": about.after and _digest(self.inputs(about.after)),
            "revision": known_revision(self.settings.encoder),
            "settings": {name: settings[name] for name in TEXT_SETTINGS} if stage == "text" else settings,
            "seed": None if stage == "text" else self.seed,
        }

    def folder(self, stage: str) -> Path:
        return self.root / f"{stage}-{_digest(self.inputs(stage))}"

    def has(self, stage: str) -> bool:
        """Whether the stage is built, with every file at the size that it was written."""
        folder = self.folder(stage)
        try:
            sizes = json.loads((folder / "stage.json").read_bytes())["files"]
            return all((folder / name).stat().st_size == size for name, size in sizes.items())
        except (OSError, ValueError, KeyError):
            return False

    def read(self, stage: str, table: str, **equal: object) -> pd.DataFrame:
        """A stage's table, or its rows with these values."""
        if not self.has(stage):
            raise UserError(f"Session {self.session} is not trained yet, or its data has changed since. Train it.")
        filters = [(column, "==", value) for column, value in equal.items()]
        return pd.read_parquet(self.folder(stage) / f"{table}.parquet", filters=filters or None)

    @contextmanager
    def writing(self, stage: str) -> Iterator[Path]:
        """A folder to fill, for whoever holds the session's job. It becomes the stage only once it is whole."""
        self.root.mkdir(parents=True, exist_ok=True)
        for abandoned in self.root.glob("draft-*"):
            shutil.rmtree(abandoned)
        with tempfile.TemporaryDirectory(prefix="draft-", dir=self.root) as scratch:
            draft = Path(scratch) / stage
            draft.mkdir()
            yield draft
            sizes = {path.name: _flushed_size(path) for path in sorted(draft.iterdir())}
            (draft / "stage.json").write_text(json.dumps(self.inputs(stage) | {"files": sizes}, indent=1))
            shutil.rmtree(self.folder(stage), ignore_errors=True)
            draft.rename(self.folder(stage))


def model_settings(dataset: Dataset, changes: Mapping[str, object] | None = None) -> Settings:
    return Settings().changed(dataset.settings.model).changed(changes or {})


def _flushed_size(path: Path) -> int:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
    return path.stat().st_size


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
