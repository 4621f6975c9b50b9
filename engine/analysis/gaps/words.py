"""Posts set beside their author's vote, and weighed."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from engine.analysis.gaps import AFTER, BALLOT, BEFORE, SURE

#: The chance that each claim follows from its passage.
Reader = Callable[[Sequence[str], Sequence[str]], np.ndarray]

#: The passages of one case that get a second reading.
_READ_AGAIN = 5
#: The stances that are plain enough to test a link by.
_PLAIN = 0.8


def beside_votes(stances: pd.DataFrame, deeds: pd.DataFrame, reader: Reader | None) -> pd.DataFrame:
    """Each post that is near its author's deciding vote, with the `days` from the vote and its `weight` as a stance."""
    posts = stances.merge(deeds)
    posts["days"] = (posts["day"] - posts["date"]).dt.days
    posts = posts[posts["days"].between(-BEFORE, AFTER) & ((posts["by"] != "programme") | (posts["days"] >= 0))]
    posts = posts.sort_values(["time", "passage"]).drop_duplicates([*BALLOT, "text"]).reset_index(drop=True)
    # Money that has come before the bill passed, or a vote cast before it was put, was some other bill's.
    is_early = (posts["welcomes"] & (posts["days"] < 0)) | (posts["has_voted"] & (posts["day"] < posts["opened"]))
    posts.loc[is_early, "stance"] = 0.0
    posts["strength"] *= _is_trusted(posts)
    if reader is not None:
        posts["stance"] *= _upheld(posts, reader)
    posts["weight"] = posts["strength"] * posts["stance"].abs()
    return posts[posts["strength"] > 0].drop(columns=["day", "opened", "has_voted"]).reset_index(drop=True)


def is_at_odds(posts: pd.DataFrame) -> pd.Series:
    """Blaming a bill after voting for it is no kind of case."""
    return (posts["stance"] * posts["backs"] < 0) & ((posts["days"] <= 0) | (posts["stance"] > 0))


def _is_trusted(posts: pd.DataFrame) -> pd.Series:
    """Whether other members' words, by this link and on this vote, went with their votes. The author's own never count.

    Where they did not, the term is the other side's slogan or the thing that the bill repeals, or the roll call's
    direction is not what its question suggests.
    """
    read = posts[posts["stance"].abs() >= _PLAIN]

    def others(among: pd.DataFrame, group: list[str]) -> tuple[pd.Series, pd.Series]:
        """For each post, how many other members in its group took a stance, and the share of those who voted so."""
        own = (among["stance"] * among["backs"] > 0).groupby([among[name] for name in [*group, "member_id"]]).mean()
        own = own.astype(float).to_frame("agree").assign(members=1.0)
        everyone = posts[group].join(own.groupby(group).sum(), on=group)[["agree", "members"]].fillna(0)
        rest = everyone - posts.join(own, on=[*group, "member_id"])[["agree", "members"]].fillna(0)
        return rest["members"], rest["agree"] / rest["members"].clip(lower=1)

    members, share = others(read[(read["by"] != "tag") & (read["days"] <= 0)], ["bill", "chamber"])
    trusted = ~posts["kind"].isin(["motion", "table"]) | (members < 8) | (share >= 0.3)
    members, share = others(read, ["bill", "key"])
    trusted &= (posts["by"] != "tag") | ((members >= 3) & (share >= 0.8))
    members, share = others(read[read["days"] <= 0], ["bill", "key", "backs"])
    return trusted & (~posts["by"].isin(["nickname", "short"]) | (members < 2) | (share > 0.5))


def _upheld(posts: pd.DataFrame, reader: Reader) -> pd.Series:
    """How far a transformer bears out each stance that is at odds with its vote. No other passage is read."""
    weight = posts["strength"] * posts["stance"].abs()
    doubted = posts[is_at_odds(posts) & (weight >= SURE)]
    doubted = doubted.loc[weight[doubted.index].sort_values(ascending=False, kind="stable").index]
    read = doubted.groupby(BALLOT).head(_READ_AGAIN)
    bill = read["called"].where(read["by"] == "number", "the " + read["called"])
    bill = bill.mask(read["by"] == "tag", "#" + read["called"].str.replace(" ", ""))
    # Asked whether its author "opposes" the bill, the reader agrees with much that is merely angry.
    claims = ("The author supports " + bill).where(read["stance"] > 0, "The author wants " + bill + " to be defeated")
    chances = pd.Series(reader(list(read["text"]), list(claims + ".")), read.index, float)
    upheld = pd.Series(1.0, posts.index)
    upheld[doubted.index] = chances.where(chances >= 0.7).reindex(doubted.index).fillna(0)
    return upheld
