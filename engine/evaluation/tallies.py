"""Predictions counted bill by bill, from which every score and its interval follows."""

import numpy as np
import pandas as pd

from engine.evaluation.metrics import log_losses
from engine.features.docket import ABSENT, NAY, YEA

#: How often each vote (the first digit) was predicted as each (the second).
CELLS = [f"n{actual}{said}" for actual in (YEA, ABSENT, NAY) for said in (YEA, ABSENT, NAY)]
#: What is summed over bills. `ratios` is 1 where a bill's ratio was predicted, with that `squared_error`.
SUMS = [*CELLS, "loss", "squared_error", "ratios"]
#: A roll call is contested if the losing side has at least this share of its yeas and nays.
CONTESTED = 0.1


def tally(
    bills: pd.Series, item: np.ndarray, actual: np.ndarray, said: np.ndarray, p_yea: np.ndarray, among: np.ndarray
) -> pd.DataFrame:
    """A row for each of `bills` that has a ballot `among` those given. `item` is each ballot's place in `bills`."""
    item, actual, said, p_yea = item[among], actual[among], said[among], p_yea[among]
    cells = np.bincount(9 * item + 3 * actual + said, minlength=9 * len(bills)).reshape(-1, 9)
    loss = np.bincount(item, log_losses(actual == YEA, p_yea) * (actual != ABSENT), len(bills))
    table = pd.DataFrame(cells, columns=CELLS).assign(bill=bills.array, loss=loss, squared_error=0.0, ratios=0)
    return table[cells.any(axis=1)]


def scores(sums: np.ndarray) -> dict[str, np.ndarray]:
    """From the totals of `SUMS`, a row of them at a time. Macro F1 is over three votes if anyone did not vote."""
    confusion, (loss, squared_error, ratios) = sums[:, :9].reshape(-1, 3, 3), sums[:, 9:].T
    right, actual, said = confusion.diagonal(axis1=1, axis2=2), confusion.sum(axis=2), confusion.sum(axis=1)
    f1 = 2 * right / np.maximum(actual + said, 1)
    with np.errstate(invalid="ignore"):
        return {
            "accuracy": 100 * right.sum(axis=1) / actual.sum(axis=1),
            "macro_f1": 100 * f1.sum(axis=1) / (2 + (actual + said)[:, ABSENT].astype(bool)),
            "log_loss": loss / actual[:, [YEA, NAY]].sum(axis=1),
            "mse": squared_error / ratios,
        }
