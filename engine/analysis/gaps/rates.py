"""How often words and votes do not match, among the votes on which a member took a stance."""

import numpy as np
import pandas as pd

from engine.analysis.gaps import BALLOT

_Z = 1.96


def stances(posts: pd.DataFrame) -> pd.DataFrame:
    """Each vote that has a readable stance beside it. `said` is their weighted mean, from -1 (against) to 1 (for)."""
    read = posts[posts["weight"] > 0]
    read = read.assign(said=read["stance"] * read["weight"])
    votes = read.groupby([*BALLOT, "roll", "party", "vote", "backs"], as_index=False).agg(
        said=("said", "sum"), weight=("weight", "sum"), posts=("weight", "size")
    )
    return votes.assign(said=votes["said"] / votes.pop("weight"))


def rates(votes: pd.DataFrame, by: str) -> pd.DataFrame:
    """Each group's `cases` among its `stances`, with a 95% interval. `votes` has `bill` and `is_case`.

    The interval is Wilson's. Cases come in clusters on one bill, so the count is first divided by the design effect.
    """
    bills = votes.groupby([by, "bill"])["is_case"].agg(cases="sum", stances="size").astype(int)
    table = bills.groupby(by).sum().assign(bills=bills.groupby(by).size())
    rate = table["cases"] / table["stances"]
    residuals = bills["cases"] - bills["stances"].mul(rate, level=by)
    design_effect = (residuals**2).groupby(by).sum() / (table["stances"] * rate * (1 - rate))
    n = table["stances"] / design_effect.fillna(1).clip(lower=1)
    centre, reach = rate + _Z**2 / (2 * n), _Z * np.sqrt(rate * (1 - rate) / n + _Z**2 / (4 * n**2))
    low, high = (((centre + sign * reach) / (1 + _Z**2 / n)).clip(0, 1) for sign in (-1, 1))
    return table.assign(rate=rate, low=np.minimum(low, rate), high=np.maximum(high, rate)).reset_index()
