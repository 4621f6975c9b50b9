"""Which roll call stands for a bill."""

import numpy as np
import pandas as pd

_FINAL = ("passage", "suspension", "concur", "conference", "override", "nomination", "treaty", "conviction")
_GATES = ("cloture", "proceed")
#: On these a yea is a vote against the bill.
HOSTILE = ("table", "recommit")


def measures(rollcalls: pd.DataFrame) -> pd.Series:
    """What each roll call is on: its bill, or the roll call itself where it names none."""
    return rollcalls["bill"].fillna(rollcalls["chamber"] + " roll " + rollcalls["roll"].astype("str"))


def yea_opposes(rollcalls: pd.DataFrame) -> pd.Series:
    return rollcalls["kind"].isin(HOSTILE)


def standing(rollcalls: pd.DataFrame) -> pd.Series:
    """How much each roll call says about its bill: 2 it passed or blocked it, 1 it was on the bill, 0 a side issue.

    This reads the recorded result and never the votes, so no vote can change which roll call is shown.
    """
    kind = rollcalls["kind"]
    passed, failed = rollcalls["passed"].fillna(False), ~rollcalls["passed"].fillna(True)
    # A bare motion that carries is mostly one to concur. A string of them in one day instruct conferees or waive rules.
    motions = (
        (kind == "motion").groupby([measures(rollcalls), rollcalls["chamber"], rollcalls["date"]]).transform("sum")
    )
    decided = kind.isin(_FINAL) | (kind.isin(_GATES) & failed) | ((kind == "motion") & passed & (motions < 5))
    # Tabling ends a bill only if the chamber has not passed it already. After that it is housekeeping.
    ever_decided = decided.groupby([measures(rollcalls), rollcalls["chamber"]]).transform("any")
    decided |= (kind == "table") & passed & ~ever_decided & rollcalls["bill"].notna()
    on_the_bill = kind.isin((*_GATES, "previous_question", "motion", "table", "other"))
    return pd.Series(np.select([decided.to_numpy(bool), on_the_bill.to_numpy(bool)], [2, 1], 0), index=rollcalls.index)


def deciding_votes(rollcalls: pd.DataFrame) -> pd.DataFrame:
    """For each measure and chamber, the last roll call that passed or blocked it, or the nearest thing to one."""
    ranked = rollcalls.assign(measure=measures(rollcalls), standing=standing(rollcalls))
    last = ranked.sort_values(["standing", "date", "roll"]).drop_duplicates(["measure", "chamber"], keep="last")
    return last.sort_values(["date", "chamber", "roll"], ignore_index=True)
