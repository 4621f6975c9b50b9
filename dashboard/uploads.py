"""Files that a user uploads, as files on disk."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from streamlit.runtime.uploaded_file_manager import UploadedFile

from engine import UserError


@contextmanager
def saved(uploads: Sequence[UploadedFile]) -> Iterator[list[Path]]:
    """In one folder, which lasts as long as the block."""
    names = [Path(upload.name.replace("\\", "/")).name.lstrip(".") or "file" for upload in uploads]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise UserError(f"Two files are called {repeated[0]}. Rename one, or upload them in a zip of folders.")
    with tempfile.TemporaryDirectory() as folder:
        for name, upload in zip(names, uploads, strict=True):
            (Path(folder) / name).write_bytes(upload.getbuffer())
        yield [Path(folder) / name for name in names]
