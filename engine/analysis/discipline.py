"""How far members keep to their party's line (Yang et al. 2020, section 6.5).

A party has a line on a roll call if at least three of its members voted yea or nay, and they did not tie.
"""

import numpy as np
import pandas as pd

from engine.analysis.rollcall import cast

_ROLL = ["chamber", "roll"]


def party_lines(votes: pd.DataFrame) -> pd.DataFrame:
    """For each roll call and party with a line: its `votes`, whether the line was `yea`, and the votes `against` it.

    A roll call is `contested` if the two parties that cast the most votes took opposite lines.
    """
    votes = cast(votes)
    lines = votes.assign(yea=votes["vote"] == "yea").groupby([*_ROLL, "party"])["yea"].agg(yeas="sum", votes="size")
    lines = lines[(lines["votes"] >= 3) & (2 * lines["yeas"] != lines["votes"])].reset_index()
    lines["yea"] = 2 * lines["yeas"] > lines["votes"]
    lines["against"] = np.minimum(lines["yeas"], lines["votes"] - lines["yeas"])
    largest = lines.sort_values("votes", kind="stable").groupby(_ROLL).tail(2)
    contested = (largest.groupby(_ROLL)["yea"].nunique() > 1).rename("contested")
    return lines.drop(columns="yeas").join(contested, on=_ROLL)


def cohesion(lines: pd.DataFrame) -> pd.DataFrame:
    """Each party's share of members on its line, as a mean of roll calls, with that mean's 95% interval."""
    parties = (1 - lines["against"] / lines["votes"]).groupby([lines["chamber"], lines["party"]])
    table = parties.agg(cohesion="mean", rollcalls="size")
    return with_interval(table, "cohesion", parties.sem()).reset_index()


def deviations(votes: pd.DataFrame, lines: pd.DataFrame) -> pd.DataFrame:
    """By chamber and member, their `votes` where the party of their day had a line, and those `against` it."""
    votes = cast(votes)[[*_ROLL, "member_id", "party", "vote"]].merge(lines[[*_ROLL, "party", "yea"]])
    against = (votes["vote"] == "yea") != votes["yea"]
    members = against.groupby([votes["chamber"], votes["member_id"]]).agg(votes="size", against="sum", deviation="mean")
    return members.sort_values("deviation", ascending=False, kind="stable")


def party_deviation(votes: pd.DataFrame, *, min_votes: int = 30) -> pd.Series:
    """Share of each member's votes cast against their party's line, from the highest."""
    members = deviations(votes, party_lines(votes))
    return members["deviation"][members["votes"] >= min_votes]


def area_deviation(lines: pd.DataFrame, *, min_bills: int = 3) -> pd.DataFrame:
    """Each `policy_area`'s mean over its bills of the share of votes against a party's line. `lines` name both."""
    bills = lines.groupby(["policy_area", "measure"])[["against", "votes"]].sum()
    areas = (bills["against"] / bills["votes"]).groupby("policy_area")
    table = with_interval(areas.agg(deviation="mean", bills="size"), "deviation", areas.sem())
    return table[table["bills"] >= min_bills].sort_values("deviation", ascending=False).reset_index()


def with_interval(table: pd.DataFrame, share: str, error: pd.Series) -> pd.DataFrame:
    """With the ends of a mean share's 95% interval."""
    reach = 1.96 * error.fillna(0)
    return table.assign(low=(table[share] - reach).clip(0), high=(table[share] + reach).clip(upper=1))
