"""Word & Deed: where legislators stand, from their votes and their public statements.

import engine

engine.open_session("demo", "2023-24").predict("SB151")
"""

import importlib
import os
from typing import TYPE_CHECKING, Any

from engine.errors import UserError

if TYPE_CHECKING:
    from engine.catalogue import configure, datasets, delete_dataset, open_dataset, open_session
    from engine.dataset.masks import Mask
    from engine.evaluation.benchmark import benchmark, experiment
    from engine.export.session import export_session
    from engine.fetching import fetch
    from engine.sources.attributes import add_attributes
    from engine.sources.importing import import_files

# By default an idle thread spins for milliseconds. Two trainings at once then each take tens of times as long, as they
# wait on each other's spinning. These shorter waits cost one training nothing. Each library reads its own as it loads.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "14")

__version__ = "0.1.0"
__all__ = [
    "Mask",
    "UserError",
    "add_attributes",
    "benchmark",
    "configure",
    "datasets",
    "delete_dataset",
    "experiment",
    "export_session",
    "fetch",
    "import_files",
    "open_dataset",
    "open_session",
]

_ELSEWHERE = {
    "Mask": "dataset.masks",
    "add_attributes": "sources.attributes",
    "benchmark": "evaluation.benchmark",
    "experiment": "evaluation.benchmark",
    "export_session": "export.session",
    "fetch": "fetching",
    "import_files": "sources.importing",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `worddeed --help` does not wait for pandas.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_ELSEWHERE.get(name, 'catalogue')}"), name)
