"""Predictions counted bill by bill, from which every score and its interval follows."""

import numpy as np
import pandas as pd

from engine.evaluation.metrics import log_losses
from engine.features.docket import ABSENT, NAY, YEA

#: How often each vote (the first digit) was predicted as each (the second).
CELLS = [f"n{actual}{said}" for actual in (YEA, ABSENT, NAY) for said in (YEA, ABSENT, NAY)]
#: For each tenth of the range of chances, the sum of the chances given less the number of yeas.
GAPS = [f"gap{tenth}" for tenth in range(10)]
#: Of a forecast: the `intervals` given and those that `covered` the yeas, and the known `results` with the squared
#: errors of its chance of passing and of the base rate.
ODDS = ["intervals", "covered", "results", "brier", "base_brier"]
#: What is summed over bills. `ratios` is 1 where a bill's ratio was predicted, with that `squared_error`.
SUMS = [*CELLS, "loss", "squared_error", "ratios", *ODDS, *GAPS]
#: A roll call is contested if the losing side has at least this share of its yeas and nays.
CONTESTED = 0.1


def tally(
    bills: pd.Series, item: np.ndarray, actual: np.ndarray, said: np.ndarray, p_yea: np.ndarray, among: np.ndarray
) -> pd.DataFrame:
    """A row for each of `bills` that has a ballot `among` those given. `item` is each ballot's place in `bills`."""
    item, actual, said, p_yea = item[among], actual[among], said[among], p_yea[among]
    cells = np.bincount(9 * item + 3 * actual + said, minlength=9 * len(bills)).reshape(-1, 9)
    loss = np.bincount(item, log_losses(actual == YEA, p_yea) * (actual != ABSENT), len(bills))
    gaps = np.bincount(10 * item + tenth(p_yea), (p_yea - (actual == YEA)) * (actual != ABSENT), 10 * len(bills))
    table = pd.DataFrame(cells, columns=CELLS).assign(loss=loss, **dict(zip(GAPS, gaps.reshape(-1, 10).T, strict=True)))
    return table.reindex(columns=SUMS, fill_value=0).assign(bill=bills.array)[cells.any(axis=1)]


def tenth(p_yea: np.ndarray) -> np.ndarray:
    return np.minimum(10 * p_yea, 9).astype(int)


def scores(sums: np.ndarray) -> dict[str, np.ndarray]:
    """From the totals of `SUMS`, a row of them at a time. Macro F1 is over three votes if anyone did not vote."""
    confusion, total, gaps = sums[:, :9].reshape(-1, 3, 3), dict(zip(SUMS, sums.T, strict=True)), sums[:, -10:]
    right, actual, said = confusion.diagonal(axis1=1, axis2=2), confusion.sum(axis=2), confusion.sum(axis=1)
    f1 = 2 * right / np.maximum(actual + said, 1)
    cast = actual[:, [YEA, NAY]].sum(axis=1)
    with np.errstate(invalid="ignore"):
        return {
            "accuracy": 100 * right.sum(axis=1) / actual.sum(axis=1),
            "macro_f1": 100 * f1.sum(axis=1) / (2 + (actual + said)[:, ABSENT].astype(bool)),
            "log_loss": total["loss"] / cast,
            "mse": total["squared_error"] / total["ratios"],
            "calibration_error": np.abs(gaps).sum(axis=1) / cast,
            "yea_rate": actual[:, YEA] / cast,
            "mean_chance": (actual[:, YEA] + gaps.sum(axis=1)) / cast,
            "rollcalls": np.where(total["intervals"] > 0, total["intervals"], np.nan),
            "coverage": 100 * total["covered"] / total["intervals"],
            "brier": total["brier"] / total["results"],
            "base_brier": total["base_brier"] / total["results"],
        }
