"""What a forecast says of one question: its odds, its whip count, and its reasons."""

import json
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from engine.dataset.majorities import Majority
from engine.features.forecast import REASONS, SIMILAR_COLUMNS

#: Each band of the whip count, with the least chance of a yea in it.
BANDS = {"Firm yea": 0.9, "Leans yea": 0.65, "Toss-up": 0.35, "Leans nay": 0.1, "Firm nay": 0.0}
#: The share of tallies that an interval is to hold.
COVERAGE = 0.8


@dataclass(frozen=True)
class Odds:
    #: A row of an outlook's questions.
    question: pd.Series
    majority: Majority

    @cached_property
    def tallies(self) -> pd.DataFrame:
        """Each draw's `yeas` and `nays`, whether it `carries`, and its `chance`."""
        asked = self.question
        carries = self.majority.carries(asked["yeas"], asked["nays"], asked["seated"], asked["executive_backs"])
        chance = asked["weights"].astype(float)
        return pd.DataFrame(
            {"yeas": asked["yeas"], "nays": asked["nays"], "carries": carries, "chance": chance / chance.sum()}
        )

    @property
    def chance(self) -> float:
        """Of passing."""
        return min(1.0, float(self.tallies["chance"] @ self.tallies["carries"]))

    @property
    def yeas(self) -> int:
        """The median."""
        return self._quantile(self.question["yeas"], 0.5)

    @property
    def interval(self) -> tuple[int, int]:
        """Of the yeas, both ends included. Counts are whole, so each end leaves out as near its share as it can."""
        chances, tail = np.bincount(self.question["yeas"], self.question["weights"]), (1 - COVERAGE) / 2
        counts, reached = np.flatnonzero(chances), chances[chances > 0].cumsum()
        below, above = np.r_[0, reached[:-1]], 1 - reached
        return int(counts[np.abs(below - tail).argmin()]), int(counts[np.abs(above - tail).argmin()])

    @property
    def needed(self) -> int:
        """At the likeliest turnout."""
        return int(self.majority.needed(np.array(self.voting), self.question["seated"]))

    @property
    def voting(self) -> int:
        return self._quantile(self.question["yeas"] + self.question["nays"], 0.5)

    def _quantile(self, values: np.ndarray, share: float) -> int:
        return int(np.quantile(values, share, weights=self.question["weights"].astype(float), method="inverted_cdf"))


def percent(chance: float) -> str:
    """No forecast is certain."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"{chance:.0%}"


def bands(p_yea: pd.Series) -> pd.Series:
    return pd.cut(p_yea, [*sorted(BANDS.values()), np.inf], right=False, labels=list(BANDS)[::-1]).astype("str")


def deciders(members: pd.DataFrame, needed: int, count: int) -> pd.DataFrame:
    """Lined up from the likeliest yea, those nearest to the vote that makes the majority, and each one's `place`."""
    line = members.sort_values("p_yea", ascending=False, kind="stable")
    line = line.assign(place=line["turnout"].cumsum().round().astype(int))
    line = line[line["pinned"].isna()]
    return line.loc[(line["place"] - needed).abs().nsmallest(count).index].sort_values("place", kind="stable")


def main_reasons(members: pd.DataFrame) -> pd.Series:
    """The two groups of inputs that most push each member the way that they are forecast to vote."""
    push = members[list(REASONS)].to_numpy() * np.where(members["p_yea"] >= 0.5, 1, -1)[:, None]
    names = np.array([name[0].lower() + name[1:] for name in REASONS.values()])
    push[members["pinned"].notna()] = 0
    best = [names[[n for n in np.argsort(-row)[:2] if row[n] >= 0.05]] for row in push]
    return pd.Series(["; ".join(each).capitalize() for each in best], members.index, dtype="str")


def similar_votes(question: pd.Series, member: pd.Series) -> pd.DataFrame:
    """The past roll calls that are most like the question, with the member's `vote` on each if they cast one."""
    past = pd.DataFrame(json.loads(question["similar"]), columns=SIMILAR_COLUMNS)
    return past.assign(vote=[{1: "yea", -1: "nay"}.get(member[f"similar_{n}"]) for n in past.index])
