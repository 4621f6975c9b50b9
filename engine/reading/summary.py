"""The links between posts and voted bills, counted."""

import pandas as pd

from engine.features.hashtags import hashtags
from engine.reading.talk import Talk


def link_counts(talk: Talk, mentions: pd.DataFrame) -> pd.DataFrame:
    """Each `bill` and `key`, with its commonest spelling as `term`, and its `posts` and `members`."""
    found = _voted(talk, mentions)
    spelt = (talk.tokens.phrase(start, end) for start, end in zip(found["start"], found["end"], strict=True))
    found["term"] = pd.Series(spelt, found.index, "str").mask(found["by"] == "meaning", "")
    found["term"] = found["term"].mask(found["by"].isin(["tag", "number"]), found["term"].str.replace(" ", ""))
    found["term"] = found["term"].mask(found["by"] == "tag", "#" + found["term"])
    usual = found.value_counts(["bill", "key", "term"]).reset_index().drop_duplicates(["bill", "key"])
    counts = found.groupby(["bill", "key"], as_index=False).agg(
        by=("by", "first"), score=("strength", "mean"), posts=("post", "nunique"), members=("member_id", "nunique")
    )
    return counts.merge(usual.drop(columns="count")).sort_values(["bill", "posts"], ascending=[True, False])


def hashtag_links(talk: Talk, mentions: pd.DataFrame) -> pd.DataFrame:
    """Each `bill` and `hashtag` that has one of its links' keys within it."""
    found = _voted(talk, mentions).query("by != 'meaning'")
    tags = hashtags(talk.passages["text"][found["passage"].unique()]).set_axis(["passage", "hashtag"], axis="columns")
    found = found.merge(tags)
    found = found[pd.Series(map(str.__contains__, found["hashtag"], found["key"], strict=True), found.index, bool)]
    links = found.sort_values("strength").groupby(["bill", "hashtag"], as_index=False)
    links = links.agg(score=("strength", "last"), key=("key", "last"), posts=("post", "nunique"))
    return links.sort_values(["bill", "posts"], ascending=[True, False])


def _voted(talk: Talk, mentions: pd.DataFrame) -> pd.DataFrame:
    return mentions[mentions["bill"].isin(talk.floor["bill"])].join(talk.passages[["post", "member_id"]], on="passage")
