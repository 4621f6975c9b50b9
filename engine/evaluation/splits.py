"""Which bills are held out, and which members are masked. A hash decides, so that no vote and no order of rows can."""

import hashlib

import numpy as np
import pandas as pd

from engine.dataset.masks import Mask
from engine.errors import UserError

FOLDS = 5
#: Fewer cannot fill the folds.
MIN_BILLS = 5


def need_bills(measures: pd.Series, what: str) -> None:
    if (count := measures.nunique()) < MIN_BILLS:
        raise UserError(f"{what} has roll calls on {count} bills. Training needs at least {MIN_BILLS}.")


def draw(bills: pd.Series, *, seed: int, session: str) -> pd.Series:
    """Each bill's place in a shuffle of the distinct bills, from 0 up to but not including 1."""
    order = sorted(set(bills), key=lambda bill: hashlib.sha256(f"{seed}|{session}|{bill}".encode()).digest())
    return bills.map(dict(zip(order, np.arange(len(order)) / max(1, len(order)), strict=True)))


def masked_members(mask: Mask, members: pd.Series, *, seed: int) -> set[str]:
    """Under one seed, a larger share masks everyone that a smaller one does."""
    masked = set(members[draw(members, seed=seed, session="mask") < mask.share]) | set(mask.members)
    if masked and members.isin(masked).all():
        raise UserError("That masks every member, and leaves nobody to learn from.")
    return masked
