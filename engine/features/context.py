"""What the sponsor list says outright, and a mean over neighbours would blur: how many signed, and from which side.

Nothing here names a party, so what a model learns from it holds when a chamber changes hands.
"""

import numpy as np
import pandas as pd

from engine.features.docket import Docket

#: The number of features of a pair of seat and bill.
TIES = 6


def in_majority(seats: pd.DataFrame, roster: pd.DataFrame) -> np.ndarray:
    """Whether each seat's party is the largest in its chamber, in its session."""
    sizes = roster.groupby(["session", "chamber", "party"]).size()
    largest = sizes.index[sizes == sizes.groupby(["session", "chamber"]).transform("max")]
    return pd.MultiIndex.from_frame(seats[["session", "chamber", "party"]]).isin(largest)


def sponsor_context(
    docket: Docket, seats: pd.DataFrame, signs: np.ndarray, leads: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Features of each bill, and of each pair of seat and bill. `signs` and `leads` are seats by bills."""
    party, parties = pd.factorize(seats["party"])
    belongs = np.eye(len(parties), dtype=np.float32)[party]
    signed, led = belongs.T @ signs, np.minimum(belongs.T @ leads, 1)
    total = signed.sum(0)

    floors = pd.DataFrame({"party": parties}).merge(docket.items[["session", "chamber"]], how="cross")
    rules = in_majority(floors, docket.roster).reshape(signed.shape)
    majority, minority = (signed * rules).sum(0), (signed * ~rules).sum(0)
    at_home = seats["chamber"].to_numpy()[:, None] == docket.items["chamber"].to_numpy()
    bills = [
        np.log1p(majority),
        np.log1p(minority),
        minority > 0,
        minority / np.maximum(total, 1),
        (led * rules).max(0, initial=0),
        (led * ~rules).max(0, initial=0),
        (leads * at_home).max(0, initial=0),
        total <= 1,
        docket.items["chamber"].map(docket.roster["chamber"].value_counts(normalize=True)).fillna(0),
    ]
    ties = [
        pd.DataFrame(signs).groupby(seats["member_id"]).transform("max"),
        led[party],
        (signed / np.maximum(total, 1))[party],
        np.log1p(signed)[party] / 3,
        ((signed == 0) & (total > 0))[party],
        rules[party],
    ]
    return np.stack(bills, axis=1).astype(np.float32), np.stack(ties).astype(np.float32)
