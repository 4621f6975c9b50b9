"""The votes that words are set against."""

import pandas as pd

from engine.dataset.deciding import deciding_votes, standing, yea_opposes
from engine.dataset.schema import is_cast
from engine.dataset.tables import Tables


def deeds(tables: Tables) -> pd.DataFrame:
    """Each yea or nay that was cast on a bill's deciding vote, and what else bears on it.

    `backs` is 1 for the bill and -1 against it. `wavered` says that the member took the other side in another vote that
    passed or blocked it. `left_party` says that most of their party backed it, and they joined those who blocked it.
    """
    rollcalls = tables.rollcalls[(tables.rollcalls["subject"] == "bill") & tables.rollcalls["bill"].notna()]
    deciding = deciding_votes(rollcalls)
    deciding = deciding[(deciding["standing"] == 2) | deciding["kind"].isin(["table", "cloture", "proceed"])]
    cast = tables.votes[is_cast(tables.votes) & ~tables.votes["announced"].fillna(False)]
    votes = _ballots(deciding, cast)

    votes = votes.join(rollcalls.groupby(["bill", "chamber"])["date"].min().rename("opened"), on=["bill", "chamber"])
    others = _ballots(rollcalls[standing(rollcalls) == 2], cast)[["member_id", "bill", "chamber", "backs"]]
    opposite = others.drop_duplicates().assign(backs=lambda rows: -rows["backs"], wavered=True)
    votes["wavered"] = votes.merge(opposite, how="left")["wavered"].notna()

    rollcall = [votes["chamber"], votes["roll"]]
    carried = votes["passed"].fillna((votes["vote"] == "yea").groupby(rollcall).transform("mean") > 0.5)
    votes["survived"] = (carried != yea_opposes(votes)).astype(bool)
    party_backs = votes["backs"].groupby([*rollcall, votes["party"]]).transform("mean")
    votes["left_party"] = (votes["backs"] < 0) & ~votes["survived"] & (party_backs > 0)
    yeas = (votes["vote"] == "yea").groupby(rollcall).transform("sum")
    votes["tally"] = yeas.astype("str") + "-" + (votes["vote"].groupby(rollcall).transform("size") - yeas).astype("str")
    return votes.drop(columns="passed")


def _ballots(rollcalls: pd.DataFrame, cast: pd.DataFrame) -> pd.DataFrame:
    votes = rollcalls[["chamber", "roll", "bill", "date", "kind", "passed"]].merge(
        cast[["chamber", "roll", "member_id", "party", "vote"]]
    )
    return votes.assign(backs=2 * ((votes["vote"] == "yea") != yea_opposes(votes)).astype(int) - 1)
