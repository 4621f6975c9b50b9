"""Where datasets and runs live."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import platformdirs

PROJECT = Path(__file__).resolve().parent.parent


def home() -> Path:
    """`$WORDDEED_HOME`, else `data/` in a checkout, else the platform's folder for user data."""
    if chosen := os.environ.get("WORDDEED_HOME"):
        return Path(chosen).expanduser().resolve()
    if (PROJECT / "data" / "README.md").is_file() and (PROJECT / "Procfile").is_file():
        return PROJECT / "data"
    return platformdirs.user_data_path("worddeed")


def write_atomically(path: Path, content: bytes) -> None:
    with drafting(path) as file:
        file.write(content)


@contextmanager
def drafting(path: Path) -> Iterator[IO[bytes]]:
    """Leave either the old file or the whole new one, whenever the process or the machine stops."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        with draft.open("w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
