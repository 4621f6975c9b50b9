"""A session's talk: its posts as passages and words, beside the bills that came to the floor."""

from dataclasses import dataclass

import pandas as pd

from engine.dataset.deciding import standing
from engine.dataset.tables import Tables
from engine.features.hashtags import own_posts
from engine.reading.passages import passages, surname
from engine.reading.tokens import Tokens

#: A resolution that sets the terms of a debate has the words of the bill that it is for, and nobody's stance.
_RULE = r"(?i)^\W*(?:provid|waiv|relat)ing .{0,80}\b(?:consideration|concurrence)\b"


@dataclass(frozen=True)
class Talk:
    #: post, member_id, chamber, surname, time (local), day, url, text
    passages: pd.DataFrame
    tokens: Tokens
    #: The roll calls on bills themselves, and not on their amendments or their rules.
    floor: pd.DataFrame
    #: Every bill of the session, voted on or not.
    bills: pd.DataFrame

    @classmethod
    def of(cls, tables: Tables) -> Talk:
        members = tables.members.drop_duplicates("member_id", keep="last").set_index("member_id")
        posts = own_posts(tables.statements[tables.statements["member_id"].isin(members.index)])
        posts = posts.join(members[["chamber"]].assign(surname=members["name"].map(surname)), on="member_id")
        posts["time"] = posts["time"].dt.tz_convert(tables.timezone).dt.tz_localize(None)
        posts["day"] = posts["time"].dt.normalize()
        cut = passages(posts).join(posts[["member_id", "chamber", "surname", "time", "day", "url"]], on="post")
        rollcalls = tables.rollcalls
        floor = rollcalls[(standing(rollcalls) > 0) & (rollcalls["subject"] == "bill")].dropna(subset="bill")
        floor = floor[~floor["bill"].isin(floor["bill"][floor["description"].str.contains(_RULE)])]
        bills = tables.bills.merge(floor[["bill"]].drop_duplicates(), how="outer")
        return cls(cut, Tokens.of(cut["text"]), floor, bills)
