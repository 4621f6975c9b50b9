"""The process that a page starts, to build the tasks in an order."""

import os
import sys
from pathlib import Path

from engine.pipeline import ensure_all
from engine.store.jobs import ordered

# Whoever is using the pages comes first.
if hasattr(os, "nice"):
    os.nice(10)
ensure_all(ordered(Path(sys.argv[1])))
