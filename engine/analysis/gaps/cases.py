"""Each mismatch, with its kind and its score."""

import numpy as np
import pandas as pd

from engine import congress
from engine.analysis.gaps import BALLOT, BEFORE, SURE
from engine.analysis.gaps.doubts import DOUBTS
from engine.analysis.gaps.words import is_at_odds

#: The least `reading` at which a member is named. A floor leader's switch has the vote itself to bear it out.
_LISTED = 0.35
_YES = ("yes", "y", "true", "1", "1.0", "x")


def scored(posts: pd.DataFrame, doubts: pd.DataFrame) -> pd.DataFrame:
    """Posts with the names of their `doubts`, how sure their `reading` is, and their `score` after every doubt."""
    # Angry words beside a bill's name are more often misread than glad ones.
    reading = posts["weight"] * np.where(posts["stance"] < 0, 0.9, 1)
    # Words from months before are likelier to be about an earlier draft.
    rest = 1 - 0.4 * np.sqrt((-posts["days"]).clip(lower=0) / BEFORE)
    for name, doubt in DOUBTS.items():
        factor = np.where(doubts[name], doubt.leaves, 1)
        reading, rest = (reading * factor, rest) if doubt.about == "reading" else (reading, rest * factor)
    names = [" ".join(doubts.columns[row]) for row in doubts.to_numpy(bool)]
    return posts.assign(reading=reading, score=reading * rest, doubts=pd.Series(names, posts.index, "str"))


def list_cases(posts: pd.DataFrame, leaders: pd.DataFrame) -> pd.DataFrame:
    """A row for each vote that scored posts are at odds with, from the highest score, as its best post's row.

    `leaders` has the member_id and chamber of floor leaders, beside those of the US Congress.
    """
    odds = posts[is_at_odds(posts) & (posts["weight"] >= SURE)]
    seats = set(zip(leaders["member_id"], leaders["chamber"], strict=True))
    leads = [
        (post.member_id, post.chamber) in seats or congress.is_floor_leader(post.member_id, post.chamber, post.date)
        for post in odds.itertuples()
    ]
    is_switch = odds["left_party"] & np.array(leads, bool)
    is_credit = odds["survived"] & ((odds["days"] > 0) | odds["welcomes"])
    odds = odds.assign(kind=pd.array(np.select([is_switch, is_credit], ["procedural", "credit"], "reversal"), "str"))
    # After the vote a hashtag is a topic again, and a failed bill's nickname passes to the next attempt.
    is_late = (odds["days"] > 0) & ((odds["by"] == "tag") | (~odds["survived"] & ~odds["by"].isin(["number", "name"])))
    odds = odds[((odds["reading"] >= _LISTED) & ~is_late) | is_switch]
    odds["posts"] = odds.groupby(BALLOT)["score"].transform("size")
    best = odds.sort_values("score", ascending=False, kind="stable").drop_duplicates(BALLOT)
    best["score"] *= 0.85 + 0.05 * (best["posts"] - 1).clip(upper=3)
    return best.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def is_marked(values: pd.Series) -> pd.Series:
    """Whether each cell of a user's column says yes."""
    return values.astype("str").str.strip().str.lower().isin(_YES)
