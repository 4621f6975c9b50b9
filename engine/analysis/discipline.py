"""How far members keep to their party's line."""

import pandas as pd

from engine.analysis.rollcall import cast


def party_deviation(votes: pd.DataFrame, *, min_votes: int = 30) -> pd.Series:
    """Share of each member's votes cast against their party's majority (Yang et al. 2020, section 6.5).

    From the highest, by chamber and member. A party needs three voters and no tie to have a majority.
    """
    votes = cast(votes)
    yea = votes["vote"] == "yea"
    party = yea.groupby([votes["chamber"], votes["roll"], votes["party"]])
    share = party.transform("mean")
    against = (yea != (share > 0.5))[(share != 0.5) & (party.transform("size") >= 3)]
    members = against.groupby([votes["chamber"], votes["member_id"]])
    return members.mean()[members.size() >= min_votes].sort_values(ascending=False, kind="stable").rename("deviation")
