"""Hashtags' valence, tone and life (Mou et al. 2021, sections 2.1 and 5.3).

`uses` has a row for each post and tag: post, tag, member_id, time, tone.
"""

import re

import numpy as np
import pandas as pd

TONES = ("negative", "neutral", "positive")


def tag_valence(uses: pd.DataFrame, sides: pd.Series) -> pd.Series:
    """2r/(r+l) - 1, where r and l are a tag's share of all uses by the right and by the left (Conover et al. 2011).

    `sides` is below zero for each member on the left, and above it on the right.
    """
    side = uses["member_id"].map(sides)
    left, right = (on.groupby(uses["tag"]).sum() / (on.sum() or np.nan) for on in (side < 0, side > 0))
    return (2 * right / (right + left) - 1).rename("valence")


def member_valence(uses: pd.DataFrame, valence: pd.Series) -> pd.DataFrame:
    """The mean over each member's uses, and their number."""
    return uses["tag"].map(valence).groupby(uses["member_id"]).agg(valence="mean", uses="count").dropna()


def correlations(members: pd.DataFrame, x: str, y: str) -> pd.DataFrame:
    """Pearson's r in each chamber, and in each of its parties, with Fisher's 95% interval. It needs five members."""
    known = members.dropna(subset=[x, y])
    groups = pd.concat([known.assign(party="All"), known]).groupby(["chamber", "party"], sort=False)
    rows = [(*key, len(group), group[[x, y]].corr().iloc[0, 1]) for key, group in groups if len(group) >= 5]
    table = pd.DataFrame(rows, columns=["chamber", "party", "members", "r"]).astype({"members": int, "r": float})
    z, error = np.arctanh(table["r"].clip(-0.999999, 0.999999)), 1.96 / np.sqrt(table["members"] - 3)
    return table.assign(low=np.tanh(z - error), high=np.tanh(z + error)).sort_values("chamber", kind="stable")


def tone_of(uses: pd.DataFrame) -> pd.Series:
    return np.sign(uses["tone"]).map(dict(zip((-1, 0, 1), TONES, strict=True)))


def tag_summary(uses: pd.DataFrame) -> pd.DataFrame:
    """Each tag's reach, its days from first use to last, and its commoner tone's share of the posts that have one."""
    marked = uses.assign(positive=uses["tone"] > 0, negative=uses["tone"] < 0).groupby("tag")
    tags = marked.agg(uses=("post", "size"), members=("member_id", "nunique"), first=("time", "min"))
    tones = marked[["positive", "negative"]].sum()
    tags["days"] = (marked["time"].max() - tags["first"]).dt.days
    tags["one_tone"] = tones.max(axis=1) / tones.sum(axis=1)
    return tags.sort_values(["members", "uses"], ascending=False, kind="stable")


def by_side(uses: pd.DataFrame, supports: pd.Series) -> pd.DataFrame:
    """The share of a bill's supporters, and of its opponents, who used each tag. `supports` is by member."""
    users = uses.loc[uses["member_id"].isin(supports.index), ["tag", "member_id"]].drop_duplicates()
    backs = users["member_id"].map(supports).astype(bool)
    table = pd.DataFrame({"supporters": backs, "opponents": ~backs}).groupby(users["tag"]).sum()
    table = table[table.sum(axis=1) >= 2]
    for side, count in {"supporters": supports.sum(), "opponents": (~supports).sum()}.items():
        table[f"share_of_{side}"] = table[side] / max(1, count)
    lead = table["share_of_supporters"] - table["share_of_opponents"]
    return table.assign(lead=lead).sort_values("lead", ascending=False, kind="stable").reset_index()


def mentions_bill(texts: pd.Series, number: str, name: str, other_names: pd.Series) -> pd.Series:
    """Whether each text has a bill's number, or two of the rarest words of its name, or the one that it has."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    spelt = r"\.? ?".join(map(re.escape, "".join(filter(str.isalpha, number))))
    digits = re.escape("".join(filter(str.isdigit, number)))
    cites = texts.str.contains(rf"(?i)(?:^|[^\pL'\x{{2019}}]){spelt}\.? ?{digits}\b") & bool(spelt and digits)
    words = set(re.findall(r"[^\W\d_]{4,}", name.lower())) - ENGLISH_STOP_WORDS
    lower, names = texts.str.lower(), other_names.dropna().str.lower()
    commonness = pd.Series({word: names.str.contains(word, regex=False).mean() for word in sorted(words)}, dtype=float)
    rare = commonness[commonness <= 0.1].nsmallest(5).index
    found = sum(lower.str.contains(word, regex=False).astype(int) for word in rare)
    return cites | (found >= np.clip(len(rare), 1, 2))
