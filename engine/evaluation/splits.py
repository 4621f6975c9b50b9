"""Which bills are held out. A hash decides, so that no vote and no order of rows can."""

import hashlib

import numpy as np
import pandas as pd

FOLDS = 5
#: Fewer cannot fill the folds.
MIN_BILLS = 5


def draw(bills: pd.Series, *, seed: int, session: str) -> pd.Series:
    """Each bill's place in a shuffle of the distinct bills, from 0 up to but not including 1."""
    order = sorted(set(bills), key=lambda bill: hashlib.sha256(f"{seed}|{session}|{bill}".encode()).digest())
    return bills.map(dict(zip(order, np.arange(len(order)) / max(1, len(order)), strict=True)))
