"""A dataset on disk: Parquet parts named by their content, and one manifest that lists them.

Parts are never changed. A write adds parts and then replaces the manifest, so a reader sees the whole of the old
dataset or the whole of the new one.
"""

import hashlib
import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock

from engine.dataset.schema import TABLES
from engine.dataset.settings import DatasetSettings
from engine.errors import UserError
from engine.home import home, write_atomically

FORMAT_VERSION = 1
#: The partition of a table that has no session and no time.
WHOLE = "all"

_DATED_BY = {"rollcalls": "date", "bills": "introduced", "sponsors": "date", "statements": "time", "follows": "date"}


@dataclass(frozen=True)
class Part:
    """One session of a table, or one month of statements."""

    digest: str
    rows: int
    first: str | None
    last: str | None


@dataclass
class Manifest:
    folder: Path
    settings: DatasetSettings = field(default_factory=DatasetSettings)
    parts: dict[str, dict[str, Part]] = field(default_factory=lambda: {name: {} for name in TABLES})
    #: The account of each import that changed it.
    imports: list[dict[str, Any]] = field(default_factory=list)
    #: The version of each download that it has had.
    fetched: dict[str, str] = field(default_factory=dict)

    @classmethod
    def load(cls, folder: Path) -> Manifest:
        path = folder / "manifest.json"
        try:
            stored = json.loads(path.read_bytes())
            if stored["format_version"] > FORMAT_VERSION:
                raise UserError(f"The dataset {folder.name} was stored by a later Word & Deed. Upgrade to open it.")
            parts = {
                name: {label: Part(**part) for label, part in stored["tables"].get(name, {}).items()} for name in TABLES
            }
            settings = DatasetSettings.from_json(stored["settings"])
            return cls(folder, settings, parts, stored.get("imports", []), stored.get("fetched", {}))
        except (ValueError, KeyError, TypeError) as error:
            raise UserError(f"{path} is damaged. Restore it, or delete its folder and import again.") from error

    def dump(self) -> bytes:
        tables = {name: {label: asdict(part) for label, part in parts.items()} for name, parts in self.parts.items()}
        stored = {"format_version": FORMAT_VERSION, "settings": asdict(self.settings), "tables": tables}
        stored |= {"imports": self.imports, "fetched": self.fetched}
        return json.dumps(stored, indent=1, sort_keys=True).encode()

    def read(
        self,
        table: str,
        partitions: Iterable[str] | None = None,
        *,
        columns: list[str] | None = None,
        where: dict[str, object] | None = None,
    ) -> pd.DataFrame:
        """`where` keeps the rows that have these values."""
        filters = [(column, "==", value) for column, value in (where or {}).items()] or None
        parts = self.parts[table]
        labels = sorted(parts) if partitions is None else [label for label in partitions if label in parts]
        frames = [self._read_part(table, parts[label], columns, filters) for label in labels]
        return pd.concat(frames, ignore_index=True) if frames else TABLES[table].empty()[columns or TABLES[table].names]

    def write(self, table: str, partition: str, rows: pd.DataFrame) -> None:
        """Store a part. Nobody sees it until the manifest is saved."""
        content = io.BytesIO()
        rows.to_parquet(content, index=False, compression="zstd")
        dates = rows[_DATED_BY[table]].dropna() if table in _DATED_BY else pd.Series()
        first, last = (dates.min().isoformat(), dates.max().isoformat()) if len(dates) else (None, None)
        part = Part(hashlib.sha256(content.getbuffer()).hexdigest()[:24], len(rows), first, last)
        write_atomically(self._path(table, part), content.getvalue())
        self.parts[table][partition] = part

    def files(self) -> set[Path]:
        return {self._path(table, part) for table, parts in self.parts.items() for part in parts.values()}

    def _path(self, table: str, part: Part) -> Path:
        return self.folder / "parts" / f"{table}-{part.digest}.parquet"

    def _read_part(self, table: str, part: Part, columns: list[str] | None, filters: list | None) -> pd.DataFrame:
        path = self._path(table, part)
        try:
            return pd.read_parquet(path, columns=columns, filters=filters)
        except (OSError, ValueError) as error:
            raise UserError(f"{path} is missing or damaged. Restore it, or import into a new dataset.") from error


def dataset_folder(name: str) -> Path:
    if not re.fullmatch(r"\w[\w-]{0,63}", name):
        raise UserError(f"{name!r} cannot name a dataset. Use up to 64 letters, digits, - and _.")
    return home() / "datasets" / name


def is_stored(name: str) -> bool:
    return (dataset_folder(name) / "manifest.json").is_file()


def stored_names() -> list[str]:
    return sorted(path.parent.name for path in (home() / "datasets").glob("*/manifest.json"))


@contextmanager
def editing(name: str) -> Iterator[Manifest]:
    """Change a dataset, one writer at a time. The changes show only if the block runs to its end."""
    folder = dataset_folder(name)
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        manifest = Manifest.load(folder) if is_stored(name) else Manifest(folder)
        before = manifest.dump()
        # Replaced parts stay until the next write, so that a run which is reading them can finish.
        for path in set((folder / "parts").glob("*")) - manifest.files():
            path.unlink()
        yield manifest
        if manifest.dump() != before:
            write_atomically(folder / "manifest.json", manifest.dump())
