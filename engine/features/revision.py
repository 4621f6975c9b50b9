"""Which weights an encoder's name stands for. Pages ask this too, so it loads no model."""

import hashlib
from pathlib import Path

from engine.errors import UserError
from engine.home import home, write_atomically
from engine.settings import HASHING


def known_revision(encoder: str) -> str | None:
    """The encoder's revision, with no network. A hub model that this home has never used has none yet."""
    if encoder == HASHING:
        return "hashing-1"
    if (folder := Path(encoder).expanduser()).is_dir():
        files = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(folder.glob("*.*"))]
        return _digest(repr(files))
    return _pin(encoder).read_text() if _pin(encoder).is_file() else None


def pinned_revision(encoder: str) -> str:
    """The encoder's revision. A hub model is pinned at its first use, so that its next release spoils no run."""
    if revision := known_revision(encoder):
        return revision
    from huggingface_hub import hf_hub_download

    try:
        revision = Path(hf_hub_download(encoder, "config.json")).parent.name
    except (OSError, ValueError) as error:
        raise unavailable(encoder) from error
    write_atomically(_pin(encoder), revision.encode())
    return revision


def unavailable(encoder: str) -> UserError:
    return UserError(
        f"{encoder!r} is neither a model's folder nor a model that huggingface.co could supply. "
        f"Check the name and the connection, or choose the encoder {HASHING!r}, which needs no download."
    )


def _pin(encoder: str) -> Path:
    return home() / "encoders" / f"{_digest(encoder)}.revision"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:24]
