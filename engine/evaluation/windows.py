"""Yang et al.'s protocol: in the largest chamber, train on four years and test on the fifth, with three labels."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, lru_cache

import numpy as np
import pandas as pd

from engine.dataset.deciding import measures
from engine.dataset.schema import TABLES
from engine.dataset.tables import DAY, Dataset
from engine.dataset.time import as_of
from engine.errors import UserError
from engine.evaluation.protocols import Split, last_rollcalls
from engine.evaluation.published import YANG_YEARS
from engine.evaluation.splits import MIN_BILLS, draw
from engine.features.docket import Evidence, Record, build_record, joined, signatures_without

_TRAINING_YEARS = 4
_VALIDATION = 0.2
#: The paper's Table 3 is of this share of members, among those with more than this many votes.
_DISSENTERS, _MIN_VOTES = 0.05, 50


class Windows:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._session: Callable[[str], tuple[Record, pd.DataFrame]] = lru_cache(4)(self._read)

    @cached_property
    def chamber(self) -> str:
        return self.dataset.table("members")["chamber"].mode()[0]

    @cached_property
    def rollcalls(self) -> pd.DataFrame:
        """Each bill's last roll call in the chamber, with its `year`, and a `measure` that no other session has."""
        every = self.dataset.rollcalls()
        held = [
            last_rollcalls(rows)
            for session, rows in every[every["chamber"] == self.chamber].groupby("session")
            if self.dataset.rows("votes", session)
        ]
        last = pd.concat([every.head(0), *held], ignore_index=True)
        return last.assign(year=last["date"].dt.year, measure=measures(last) + " " + last["session"])

    @cached_property
    def years(self) -> list[str]:
        """All that can be tested."""
        bills = self.rollcalls["year"].value_counts().sort_index()
        return [
            str(year)
            for year in bills.index
            if year - _TRAINING_YEARS >= bills.index[0]
            and bills.loc[year - _TRAINING_YEARS : year - 1].sum() >= MIN_BILLS
        ]

    def test_years(self, typed: list[str] | None = None) -> list[str]:
        """Years, or ranges such as 1997-2000. By default, the paper's if the dataset has them, and else all."""
        if not self.years:
            raise UserError(f"yang needs roll calls on bills over five years, and {self.dataset.name} has too few.")
        if not typed:
            return list(YANG_YEARS) if set(YANG_YEARS) <= set(self.years) else self.years
        ranges = [[end.strip() for end in piece.split("-")] for piece in typed]
        if unknown := [end for ends in ranges for end in ends if end not in self.years]:
            raise UserError(f"yang tests a year from {self.years[0]} to {self.years[-1]}, and not {unknown[0]!r}.")
        return [year for year in self.years if any(min(ends) <= year <= max(ends) for ends in ranges)]

    def split(self, year: str, seed: int) -> Split:
        first, every = int(year) - _TRAINING_YEARS, self.rollcalls
        before, tested = every[every["year"].between(first, int(year) - 1)], every[every["year"] == int(year)]
        validates = draw(before["measure"], seed=seed, session=year) >= 1 - _VALIDATION
        training, validation, test = map(self._record, (before[~validates], before[validates], tested))

        signed = pd.concat(self._session(session)[1] for session in before["session"].unique())
        signed = signed[~(signed["date"] < f"{first}-01-01") & ~(signed["date"] >= f"{year}-01-01")]
        held_out = pd.concat([before["measure"][validates], tested["measure"]])
        # A withdrawal in the test year is not known yet.
        signed = signed.assign(withdrawn=signed["withdrawn"].where(signed["withdrawn"] < f"{year}-01-01"))
        evidence = Evidence(training, validation, signatures_without(signed, held_out), None, TABLES["follows"].empty())
        return Split(evidence, test, {"dissenters": dissenters(joined([training, validation, test]), test)})

    def _record(self, rollcalls: pd.DataFrame) -> Record:
        # The latest session comes first, so that a member's latest seat stands for them.
        sessions = [session for session in self.dataset.sessions[::-1] if session in set(rollcalls["session"])]
        records = [self._session(session)[0] for session in sessions]
        return joined([record.only(record.docket.items["measure"].isin(rollcalls["measure"])) for record in records])

    def _read(self, session: str) -> tuple[Record, pd.DataFrame]:
        """Each bill as it stood on the day of its vote, and the session's sponsors."""
        rollcalls = self.rollcalls[self.rollcalls["session"] == session]
        visible = as_of(self.dataset.tables(session), rollcalls["date"].max() + DAY)
        visible = replace(visible, members=visible.members[visible.members["chamber"] == self.chamber])
        record = build_record(visible, rollcalls, three_way=True)
        record.docket.items["measure"] = rollcalls["measure"].array
        sponsors = visible.sponsors[visible.sponsors["member_id"].isin(visible.members["member_id"])]
        return record, sponsors.assign(bill=sponsors["bill"] + " " + session)


def dissenters(record: Record, test: Record) -> set[str]:
    """Of those in the test, the members who most often left their party's commonest vote, as in section 6.5.

    Not voting is one of the three votes here, so a member who is often away is among them.
    """
    docket, votes = record.three_way()
    bench = docket.ballots.groupby(["item", "party"]).ngroup().to_numpy()
    counts = np.bincount(3 * bench + votes, minlength=3 * bench.max() + 3).reshape(-1, 3)
    left = pd.Series(votes != counts.argmax(axis=1)[bench]).groupby(docket.ballots["member_id"]).agg(["mean", "size"])
    left = left[(left["size"] > _MIN_VOTES) & left.index.isin(test.docket.ballots["member_id"].unique())]
    return set(left["mean"].nlargest(math.ceil(_DISSENTERS * len(left))).index)
