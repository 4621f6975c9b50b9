"""What sets one member apart, and who is like them."""

import numpy as np
import pandas as pd


def neighbours(vectors: pd.DataFrame, member_id: str, chamber: str) -> pd.DataFrame:
    """The chamber's other members from the nearest, by distance in the full space and not on the map.

    Two chambers vote on different roll calls, so distances between them say little.
    """
    colleagues = vectors.xs(chamber, level="chamber")
    distance = np.linalg.norm(colleagues - colleagues.loc[member_id], axis=1)
    nearest = pd.Series(distance, colleagues.index, name="distance").drop(member_id).sort_values(kind="stable")
    return nearest.reset_index().assign(chamber=chamber)


def top_topics(nodes: pd.DataFrame, uses: pd.DataFrame, member_id: str) -> pd.DataFrame:
    """A member's most used hashtags or key phrases, with the number of members who used each."""
    own = uses[uses["member_id"] == member_id].sort_values("count", ascending=False, kind="stable")
    users = uses.groupby("topic").size()
    table = {
        "topic": own["topic"].map(nodes["topic"]).astype("str"),
        "statements": own["count"],
        "members": own["topic"].map(users),
    }
    return pd.DataFrame(table).reset_index(drop=True)


def closest_cosponsors(sponsors: pd.DataFrame, member_id: str) -> pd.DataFrame:
    """Who signed the same bills, ranked by the share of the pair's bills that both signed (Jaccard's index).

    A plain count would rank first whoever signs the most.
    """
    signed = sponsors.loc[sponsors["withdrawn"].isna(), ["bill", "member_id"]].drop_duplicates()
    own = signed.loc[signed["member_id"] == member_id, "bill"]
    shared = signed[signed["bill"].isin(own)].groupby("member_id").size().drop(member_id, errors="ignore")
    overlap = shared / (len(own) + signed.groupby("member_id").size()[shared.index] - shared)
    table = pd.DataFrame({"bills": shared, "overlap": overlap})
    return table.sort_values("overlap", ascending=False, kind="stable").reset_index()
