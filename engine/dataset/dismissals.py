"""The cases and links that a user has dismissed. They are stored with the dataset, so no retraining touches them."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pandas as pd
from filelock import FileLock

from engine.dataset.tables import Dataset
from engine.errors import UserError
from engine.home import write_atomically

FORMAT_VERSION = 1
#: A case has a member_id and a chamber. A link has a key.
COLUMNS = ["session", "bill", "member_id", "chamber", "key", "note", "time"]
_ABOUT = COLUMNS[:-2]
_LONGEST_NOTE = 1000


def dismissals(dataset: Dataset, session: str) -> pd.DataFrame:
    table = pd.DataFrame(_stored(_path(dataset)), columns=COLUMNS).astype("str")
    return table[table["session"] == session].reset_index(drop=True)


def set_dismissed(dataset: Dataset, about: dict[str, str], note: str | None) -> None:
    """Dismiss what `about` names or, with no note, restore it."""
    if note and len(note) > _LONGEST_NOTE:
        raise UserError(f"A note has at most {_LONGEST_NOTE:,} characters.")
    path = _path(dataset)
    with FileLock(path.with_suffix(".lock")):
        kept = [entry for entry in _stored(path) if any(entry.get(name) != about.get(name) for name in _ABOUT)]
        if note is not None:
            kept.append(about | {"note": note, "time": datetime.now(UTC).isoformat(timespec="seconds")})
        write_atomically(path, json.dumps({"format_version": FORMAT_VERSION, "dismissals": kept}, indent=1).encode())


def _path(dataset: Dataset) -> Path:
    return dataset.manifest.folder / "dismissals.json"


def _stored(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    try:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise UserError(f"{path} was stored by a later Word & Deed. Upgrade to open it.")
        return [dict(entry) for entry in stored["dismissals"]]
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{path} is damaged. Restore it, or delete it to lose its dismissals.") from error
