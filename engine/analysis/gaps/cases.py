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


def with_kinds(posts: pd.DataFrame, leaders: pd.DataFrame) -> pd.DataFrame:
    """Scored posts with the `kind` of case that each makes. One that contradicts a vote and makes none has no stance.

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
    kind = pd.Series(np.select([is_switch, is_credit], ["procedural", "credit"], "reversal"), odds.index, "str")
    # After the vote a hashtag is a topic again, and a failed bill's nickname passes to the next attempt.
    is_late = (odds["days"] > 0) & ((odds["by"] == "tag") | (~odds["survived"] & ~odds["by"].isin(["number", "name"])))
    posts = posts.assign(kind=kind[((odds["reading"] >= _LISTED) & ~is_late) | is_switch].reindex(posts.index))
    stands = posts["kind"].notna() | ((posts["stance"] * posts["backs"] > 0) & (posts["weight"] >= SURE))
    return posts.assign(stance=posts["stance"].where(stands, 0.0), weight=posts["weight"].where(stands, 0.0))


def list_cases(posts: pd.DataFrame) -> pd.DataFrame:
    """For each vote that posts of some kind are at odds with, the best of them, with their number and its score."""
    odds = posts[posts["kind"].notna()].sort_values("score", ascending=False, kind="stable")
    best = odds.assign(posts=odds.groupby(BALLOT)["score"].transform("size")).drop_duplicates(BALLOT)
    return best.assign(score=best["score"] * (0.85 + 0.05 * (best["posts"] - 1).clip(upper=3)))


def is_marked(values: pd.Series) -> pd.Series:
    """Whether each cell of a user's column says yes."""
    return values.astype("str").str.strip().str.lower().isin(_YES)
