"""The process that a page starts, to build the tasks in an order."""

import sys
from pathlib import Path

from engine.pipeline import ensure_all
from engine.store.jobs import ordered

ensure_all(ordered(Path(sys.argv[1])))
