"""A session's run: its stages, each cached under a key made from all that the stage reads."""

import hashlib
import json
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import pandas as pd

from engine.dataset.deciding import measures
from engine.dataset.masks import Mask
from engine.dataset.storage import dataset_folder
from engine.dataset.tables import Dataset, Tables
from engine.dataset.time import Window, within
from engine.errors import UserError
from engine.evaluation.splits import MIN_BILLS
from engine.features.revision import known_revision
from engine.home import home, write_atomically
from engine.models import FOLDED, MODELS
from engine.settings import GAP_SETTINGS, TEXT_SETTINGS, Settings


@dataclass(frozen=True)
class Stage:
    #: Raise it whenever the stage's code would give another result.
    version: int
    tables: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    #: The settings that it reads. One that fits a model reads all but the reader, and the seed and the mask.
    settings: tuple[str, ...] | None = None
    #: The tables that it reads of the session before.
    earlier: tuple[str, ...] = ()
    #: How many sessions back it reads those tables.
    reach: int = 1


_FITTED_ON = ("members", "rollcalls", "votes", "bills", "summaries", "sponsors", "follows")
FORECAST_TABLES = (*_FITTED_ON, "amendments", "statements")

#: In the order that they are built.
STAGES = {
    "text": Stage(3, ("statements",), settings=TEXT_SETTINGS),
    "folds": Stage(3, _FITTED_ON, after=("text",)),
    "map": Stage(3, _FITTED_ON, after=("text",)),
    "forecast": Stage(1, FORECAST_TABLES, earlier=FORECAST_TABLES, reach=sys.maxsize),
    "corpus": Stage(2, ("members", "statements"), settings=()),
    "layout": Stage(1, after=("map",)),
    "gaps": Stage(1, ("names", *_FITTED_ON[:-1], "statements"), settings=GAP_SETTINGS),
    "drivers": Stage(1, after=("folds", "gaps")),
    "within": Stage(2, _FITTED_ON, after=("text",)),
    "across": Stage(2, _FITTED_ON, earlier=(*_FITTED_ON, "statements")),
    **{f"folds.{model}": Stage(1, _FITTED_ON, after=("text",)) for model in MODELS if model not in FOLDED},
}
#: The fits of each map, the first among them, that say which of its clusters are an accident of the seed.
MAP_SEEDS = 3


@dataclass(frozen=True)
class Run:
    """Where the results for this data, these settings and this seed are, or will be once they are built."""

    dataset: Dataset
    session: str
    settings: Settings
    seed: int = 0
    window: Window | None = None
    mask: Mask = field(default_factory=Mask)

    @classmethod
    def of(
        cls, dataset: Dataset, session: str | int, changes: Mapping[str, object] | None = None, seed: int = 0
    ) -> Run:
        """With the dataset's own model settings, and then `changes`."""
        return cls(dataset, dataset.session(session), model_settings(dataset, changes), seed)

    def tables(self, *, statements: bool = False) -> Tables:
        """The session's tables, cut to the window."""
        tables = self.dataset.tables(self.session, statements=statements)
        return within(tables, self.window) if self.window else tables

    def reseeded(self) -> list[Run]:
        """This run, and the others whose maps it is checked against."""
        return [replace(self, seed=self.seed + step) for step in range(MAP_SEEDS)]

    @cached_property
    def can_look_back(self) -> bool:
        """Whether it has votes enough for hindsight. In a session's first days there is only the forecast."""
        held = self.dataset.rollcalls(self.session).query("kind != 'election'")
        return bool(self.dataset.rows("votes", self.session)) and measures(held).nunique() >= MIN_BILLS

    def for_pages(self) -> list[Task]:
        """All that the pages need, in the order that they can use it."""
        if not self.can_look_back:
            return [(self, "forecast")]
        maps = [(run, "map") for run in self.reseeded()[1:]]
        own = [(self, stage) for stage in ("folds", "forecast", "map", "gaps", "drivers", "corpus")]
        return [*own, *maps, (self, "layout"), (self, "folds.triplet")]

    @cached_property
    def root(self) -> Path:
        return runs_folder(self.dataset.name) / digest(self.session)[:12]

    def inputs(self, stage: str) -> dict[str, object]:
        """All that can change a stage's result. The device is not part of it."""
        about, sessions = STAGES[stage], self.dataset.sessions
        is_fitted, before = about.settings is None, sessions[: sessions.index(self.session)][-about.reach :]
        unread = {"reader"} if stage == "forecast" else {"reader", "forecast_joint"}
        read = (
            [name for name in vars(self.settings) if name not in unread] if about.settings is None else about.settings
        )
        return {
            "stage": stage,
            "version": about.version,
            "session": self.session,
            "tables": self.dataset.fingerprint(self.session, about.tables),
            "earlier": [self.dataset.fingerprint(session, about.earlier) for session in before if about.earlier],
            "after": [digest(self.inputs(earlier)) for earlier in about.after],
            "revision": None if about.settings == () else known_revision(self.settings.encoder),
            "settings": {name: getattr(self.settings, name) for name in read},
            "seed": self.seed if is_fitted else None,
            "window": self.window and vars(self.window),
            "mask": vars(self.mask) if is_fitted else None,
        }

    def folder(self, stage: str) -> Path:
        return self.root / f"{stage}-{digest(self.inputs(stage))}"

    def has(self, stage: str) -> bool:
        """Whether the stage is built, with every file as it was written."""
        folder = self.folder(stage)
        try:
            sums = json.loads((folder / "stage.json").read_bytes())["files"]
            return all(_checksum(folder / name) == written for name, written in sums.items())
        except OSError, ValueError, LookupError, TypeError, AttributeError:
            return False

    def is_damaged(self, stage: str) -> bool:
        return self.folder(stage).is_dir() and not self.has(stage)

    def read(self, stage: str, table: str, columns: list[str] | None = None, **equal: object) -> pd.DataFrame:
        """A stage's table, or these columns of it, or its rows with these values."""
        if not self.has(stage):
            raise UserError(f"Session {self.session} is not trained yet, or its data has changed since. Train it.")
        filters = [(column, "==", value) for column, value in equal.items()]
        return pd.read_parquet(self.folder(stage) / f"{table}.parquet", columns=columns, filters=filters or None)

    def about(self, stage: str) -> dict[str, Any]:
        """What a stage that is built wrote down of itself."""
        return json.loads((self.folder(stage) / "about.json").read_bytes())

    def remember(self, name: str, tables: tuple[str, ...], compute: Callable[[], pd.DataFrame]) -> pd.DataFrame:
        """A table that needs no model, and is too quick to be a job. Change its `name` when its code changes."""
        path = self.root / f"{digest([name, self.dataset.fingerprint(self.session, tables)])}.parquet"
        with suppress(OSError, ValueError):
            return pd.read_parquet(path)
        table = compute()
        write_atomically(path, table.to_parquet())
        return table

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
            sums = {path.name: _checksum(_flushed(path)) for path in sorted(draft.iterdir())}
            (draft / "stage.json").write_text(json.dumps(self.inputs(stage) | {"files": sums}, indent=1))
            shutil.rmtree(self.folder(stage), ignore_errors=True)
            draft.rename(self.folder(stage))


#: A stage of a run, to be built.
Task = tuple[Run, str]


def runs_folder(dataset: str) -> Path:
    return home() / "runs" / dataset_folder(dataset).name


def folds_of(model: str) -> str:
    """The stage that has a model's predictions."""
    return "folds" if model in FOLDED else f"folds.{model}"


def is_built(tasks: list[Task]) -> bool:
    return all(run.has(stage) for run, stage in tasks)


def model_settings(dataset: Dataset, changes: Mapping[str, object] | None = None) -> Settings:
    return Settings().changed(dataset.settings.model).changed(changes or {})


def _flushed(path: Path) -> Path:
    with path.open("r+b") as file:
        os.fsync(file.fileno())
    return path


def _checksum(path: Path) -> int:
    """A file is read for it once, until it is touched."""
    about = path.stat()
    return _crc(path, about.st_size, about.st_mtime_ns)


@lru_cache(4096)
def _crc(path: Path, size: int, changed: int) -> int:
    return zlib.crc32(path.read_bytes())


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]
