"""A docket's seats, and matrices with a row for each."""

import numpy as np
import pandas as pd
from scipy import sparse

from engine.features.context import in_majority
from engine.features.docket import Docket
from engine.features.topics import Topics

#: A member has one node for each chamber and party that they sat for. The nodes share an id.
SEAT = ["member_id", "chamber", "party"]


def seats_of(docket: Docket) -> pd.DataFrame:
    """The roster's seats, then those that only a ballot has: a switcher's earlier party."""
    earlier = (
        docket.ballots[["session", *SEAT]].drop_duplicates().merge(docket.roster.drop(columns="party"), how="left")
    )
    seats = pd.concat([docket.roster.assign(on_roster=True), earlier.sort_values(SEAT).assign(on_roster=False)])
    return seats.assign(in_majority=in_majority(seats, docket.roster)).drop_duplicates(SEAT, ignore_index=True)


def seat_numbers(seats: pd.DataFrame, rows: pd.DataFrame) -> np.ndarray:
    return rows[SEAT].merge(seats[SEAT].reset_index(names="seat"), how="left")["seat"].to_numpy()


def by_seat(
    seats: pd.DataFrame, members: pd.Series, columns: np.ndarray, width: int, counts: np.ndarray | None = None
) -> sparse.csr_array:
    """Counts with a row for each seat, from entries that name a member. Those who have no seat drop out."""
    entries = pd.DataFrame({"member_id": members.array, "column": columns, "count": 1 if counts is None else counts})
    entries = entries.merge(seats[["member_id"]].reset_index(names="seat"))
    return sparse.csr_array((entries["count"], (entries["seat"], entries["column"])), (len(seats), width), np.float32)


def sponsorship(docket: Docket, seats: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Who signed each item, and who is its main sponsor, as seats by items."""
    # Someone who sat in both chambers signs once.
    first_seats = seats[["member_id"]].drop_duplicates().reset_index(names="seat")
    sponsors = docket.sponsors.merge(first_seats)
    signs, leads = np.zeros((2, len(seats), len(docket.items)), dtype=np.float32)
    signs[sponsors["seat"], sponsors["item"]] = 1
    main = sponsors[sponsors["role"] == "sponsor"]
    leads[main["seat"], main["item"]] = 1
    return signs, leads


def cosponsorship(seats: pd.DataFrame, signatures: pd.DataFrame) -> sparse.csr_array:
    """How many bills each pair of seats both signed."""
    bill, bills = pd.factorize(signatures["bill"])
    signed = by_seat(seats, signatures["member_id"], bill, len(bills))
    return signed @ signed.T


def topic_uses(seats: pd.DataFrame, topics: Topics) -> sparse.csr_array:
    uses = topics.uses
    return by_seat(seats, uses["member_id"], uses["topic"].to_numpy(), len(topics.nodes), uses["count"].to_numpy())
